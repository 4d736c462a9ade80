// A chassis on two sprung, driven wheels. For a vehicle named `car`, the wheels are `carRearWheel`
// and `carFrontWheel`, and their joints `carRear` and `carFront`.
#pragma once

#include "exhibit.hpp"

namespace fulcrum::kit {

struct Vehicle {
    static constexpr double wheelShare = 0.05; ///< of the whole mass, in each wheel
    static constexpr double radius = 0.42;
    static constexpr double ride = 0.45; ///< from the axles up to the chassis's origin

    std::string name{};
    Vec2 position{}; ///< on the road, midway between the wheels
    double mass = 400;
    double wheelbase = 2.2;
    double torque = 500; ///< at each wheel
    double frequency = 4;
    std::uint32_t colour = palette::red;
    std::vector<ShapeDef> shapes{}; ///< of the chassis
};

inline void addVehicle(World& world, const Vehicle& vehicle) {
    const Vec2 axles = vehicle.position + Vec2{0, Vehicle::radius};
    const BodyId chassis = addBody(
        world, vehicle.name, axles + Vec2{0, Vehicle::ride}, vehicle.colour, vehicle.shapes,
        {.mass = (1 - 2 * Vehicle::wheelShare) * vehicle.mass, .customCentre = Vec2{0, -0.1}});
    for (const auto& [end, side] : {std::pair{"Rear", -0.5}, std::pair{"Front", 0.5}}) {
        const Vec2 hub = axles + Vec2{side * vehicle.wheelbase, 0};
        const BodyId wheel = addBody(world, vehicle.name + end + "Wheel", hub, palette::steel,
                                     {disc(Vehicle::radius, {.friction = 1.2})},
                                     {.mass = Vehicle::wheelShare * vehicle.mass});
        join(world, vehicle.name + end,
             Wheel{.suspensionFrequency = vehicle.frequency,
                   .limit = true,
                   .min = -0.15,
                   .max = 0.35,
                   .motor = true,
                   .maxMotorTorque = vehicle.torque},
             chassis, wheel, {.anchor = hub, .ignore = true});
    }
}

/// Stands a vehicle on its wheels, at rest, over a point of the scene as built.
inline void placeVehicle(World& world, const std::string& vehicle, Vec2 position) {
    const Vec2 chassis = position + Vec2{0, Vehicle::radius + Vehicle::ride};
    place(world, vehicle, chassis);
    for (const char* end : {"Rear", "Front"}) {
        if (const auto joint = world.findJoint(vehicle + end)) {
            const Vec2 hub = world.def(*joint).anchorA.value_or(Vec2{}) / unitOf(world);
            place(world, vehicle + end + "Wheel", chassis + hub);
        }
    }
}

/// Drives to the right at `speed`, in m/s of the scene as built, or coasts if that is unset.
inline void drive(World& world, const std::string& vehicle, std::optional<double> speed) {
    for (const char* end : {"Rear", "Front"}) {
        retune<Wheel>(world, vehicle + end, [&](Wheel& wheel) {
            wheel.motor = speed.has_value();
            wheel.motorSpeed = -speed.value_or(0) / Vehicle::radius;
        });
    }
}

} // namespace fulcrum::kit
