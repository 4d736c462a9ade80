// A ragdoll of 11 bodies. For one named `blue`, they are `blueHead` and so on, and its joints
// `blueNeck` and so on. A motor with a speed of zero gives each joint its friction.
#pragma once

#include "exhibit.hpp"

namespace fulcrum::kit {

/// A capsule from its joint to its tip, in a doll that stands on the origin and faces right.
struct Limb {
    const char* name;
    const char* parent;
    const char* joint;
    Vec2 from;
    Vec2 to;
    double radius;
    double min; ///< degrees
    double max;
};
inline constexpr std::array<Limb, 11> limbs{{
    {"Pelvis", nullptr, nullptr, {0, 0.95}, {0, 1.1}, 0.13, 0, 0},
    {"Chest", "Pelvis", "Waist", {0, 1.17}, {0, 1.4}, 0.14, -50, 20},
    {"Head", "Chest", "Neck", {0, 1.55}, {0.02, 1.7}, 0.13, -40, 30},
    {"LeftThigh", "Pelvis", "LeftHip", {0, 0.92}, {0.12, 0.5}, 0.085, -35, 100},
    {"LeftShin", "LeftThigh", "LeftKnee", {0.12, 0.5}, {0.16, 0.07}, 0.07, -130, 5},
    {"RightThigh", "Pelvis", "RightHip", {0, 0.92}, {-0.08, 0.5}, 0.085, -15, 120},
    {"RightShin", "RightThigh", "RightKnee", {-0.08, 0.5}, {-0.2, 0.07}, 0.07, -130, 5},
    {"LeftArm", "Chest", "LeftShoulder", {0, 1.42}, {-0.16, 1.15}, 0.06, -30, 190},
    {"LeftForearm", "LeftArm", "LeftElbow", {-0.16, 1.15}, {-0.24, 0.85}, 0.05, -10, 125},
    {"RightArm", "Chest", "RightShoulder", {0, 1.42}, {0.18, 1.16}, 0.06, -90, 130},
    {"RightForearm", "RightArm", "RightElbow", {0.18, 1.16}, {0.42, 0.97}, 0.05, -15, 120},
}};

/// Dolls differ in `index`, since a doll's own limbs pass through one another.
inline void addDoll(World& world, const std::string& doll, int index, std::uint32_t colour) {
    for (const Limb& limb : limbs) {
        const ShapeDef flesh{.density = 80, .friction = 0.3, .group = -1 - index};
        ShapeDef shape = rod({}, limb.to - limb.from, limb.radius, flesh);
        if (std::string_view(limb.name) == "Head") {
            shape.geometry = Circle{limb.radius};
            shape.offset = limb.to - limb.from;
        }
        const BodyId body = addBody(world, doll + limb.name, limb.from, colour, {shape});
        if (limb.parent != nullptr) {
            pin(world, doll + limb.joint, world.findBody(doll + limb.parent).value_or(ground), body,
                limb.from, {.min = radians(limb.min), .max = radians(limb.max), .motor = true});
        }
    }
}

/// Puts a doll's feet somewhere, turned by `angle`, unless the user has hold of it. `velocity`
/// gives each limb's from where it starts in a doll that stands on the origin.
template <class Velocity>
void throwDoll(World& world, const std::string& doll, Vec2 feet, double angle,
               const Velocity& velocity) {
    std::vector<std::string> names(limbs.size());
    std::ranges::transform(limbs, names.begin(),
                           [&](const Limb& limb) { return doll + limb.name; });
    if (isAnyHeld(world, names)) {
        return;
    }
    for (const Limb& limb : limbs) {
        place(world, doll + limb.name, feet + rotate(rotation(angle), limb.from), angle,
              velocity(limb.from));
    }
}

/// What holds all of a doll's joints.
struct Muscles {
    double tone = 8;
    bool limited = true;

    void declare(sdk::Parameters& parameters) {
        parameters.add("tone", tone,
                       {.label = "Joint friction",
                        .unit = "N·m",
                        .min = 0.1,
                        .max = 300,
                        .log = true,
                        .help = "The torque that every joint resists with."});
        parameters.add("limited", limited,
                       {.label = "Limits", .help = "Keeps every joint within a human range."});
    }

    void apply(World& world, const std::string& doll) const {
        for (const Limb& limb : std::span(limbs).subspan(1)) {
            retune<Pivot>(world, doll + limb.joint, [&](Pivot& joint) {
                joint.limit = limited;
                joint.maxMotorTorque = tone;
            });
        }
    }
};

} // namespace fulcrum::kit
