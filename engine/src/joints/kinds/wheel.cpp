#include "joints/kinds/parts.hpp"

#include <set>

namespace fulcrum::detail::kinds {
namespace {

/// What rides on a wheel joint's spring.
struct Ride {
    double mass = 0;    ///< its share of the sprung mass
    double upright = 1; ///< the cosine of its axis' lean
    double gravity = 0;
};

/// The bodies that are jointed to a chassis short of its wheels, and those wheels' joints.
std::pair<std::vector<BodyId>, std::vector<JointId>> sprungPart(const World& world,
                                                                BodyId chassis) {
    std::vector bodies{chassis};
    std::vector<JointId> wheels;
    std::set seen{chassis};
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        for (const JointId joint : world.jointsOf(bodies[i])) {
            const JointDef& def = world.def(joint);
            if (std::holds_alternative<Wheel>(def.kind) && def.active && def.bodyA == bodies[i]) {
                wheels.push_back(joint);
                seen.insert(def.bodyB);
            }
        }
        for (const JointId joint : world.jointsOf(bodies[i])) {
            const JointDef& def = world.def(joint);
            const BodyId other = def.bodyA == bodies[i] ? def.bodyB : def.bodyA;
            const bool carries = def.active && !traitsOf(def.kind).angular &&
                                 !std::holds_alternative<Wheel>(def.kind);
            if (carries && world.state(other).mass > 0 && seen.insert(other).second) {
                bodies.push_back(other);
            }
        }
    }
    return {bodies, wheels};
}

/// The vehicle is taken to stand with its hubs level, however it lies now. Two wheels share its
/// mass by the law of the lever, and more do so as equal springs would.
Ride rideOf(const World& world, JointId joint) {
    const JointDef& def = world.def(joint);
    const bool hangs = world.state(def.bodyA).mass == 0;
    const BodyId carried = hangs ? def.bodyB : def.bodyA;
    Ride ride{.gravity = length(world.def().gravity) * std::abs(world.def(carried).gravityScale)};
    if (hangs) {
        ride.mass = world.state(carried).mass;
        return ride;
    }
    const auto [bodies, wheels] = sprungPart(world, carried);
    const auto hubOf = [&](JointId wheel) {
        return world.state(wheel).anchorA - world.state(joint).anchorA;
    };
    Vec2 moment;
    for (const BodyId body : bodies) {
        const BodyState state = world.state(body);
        ride.mass += state.mass;
        moment += state.mass * (state.centre - world.state(joint).anchorA);
    }
    const auto count = static_cast<double>(std::max<std::size_t>(wheels.size(), 1));
    Vec2 base;
    Vec2 middle;
    for (const JointId wheel : wheels) {
        base = length(hubOf(wheel)) > length(base) ? hubOf(wheel) : base;
        middle += hubOf(wheel) / count;
    }
    const Vec2 along = normalised(base, {});
    double spread = 0;
    for (const JointId wheel : wheels) {
        spread += dot(hubOf(wheel) - middle, along) * dot(hubOf(wheel) - middle, along);
    }
    const double ahead = dot(moment / ride.mass - middle, along);
    ride.mass *= std::max(1 / count - (spread > 0 ? ahead * dot(middle, along) / spread : 0), 0.0);
    const Vec2 axis = rotate(world.state(def.bodyA).pose.rotation, std::get<Wheel>(def.kind).axis);
    ride.upright = spread > 0 ? std::abs(cross(normalised(axis), along)) : 1;
    return ride;
}

double suspensionStiffness(const World& world, JointId joint) {
    const double omega = 2 * pi * std::get<Wheel>(world.def(joint).kind).suspensionFrequency;
    return world.state(joint).effectiveMass * omega * omega;
}

/// It gives by s = m g cos / k along its axis, and so the body sinks by s cos.
Value readRideFrequency(const World& world, const Subject& subject) {
    const auto joint = std::get<JointId>(subject);
    const Ride ride = rideOf(world, joint);
    const double mass = ride.mass * ride.upright * ride.upright;
    return mass > 0 ? std::sqrt(suspensionStiffness(world, joint) / mass) / (2 * pi) : 0.0;
}

Value readSag(const World& world, const Subject& subject) {
    const auto joint = std::get<JointId>(subject);
    const Ride ride = rideOf(world, joint);
    const double stiffness = suspensionStiffness(world, joint);
    return stiffness > 0 ? ride.mass * ride.gravity * ride.upright / stiffness : 0.0;
}

void setSuspensionStiffness(World& world, JointId joint, double stiffness) {
    const auto setFrequency = [&](double frequency) {
        world.edit(joint, [&](JointDef& def) {
            std::get<Wheel>(def.kind).suspensionFrequency = frequency;
        });
    };
    const double before = std::get<Wheel>(world.def(joint).kind).suspensionFrequency;
    setFrequency(1);
    const double frequency = std::sqrt(stiffness / suspensionStiffness(world, joint));
    const bool found = frequency > 0 && frequency < 1e9;
    setFrequency(found ? frequency : before);
    if (!found) {
        throw Error("no weight rests on this wheel's spring, so set its suspensionFrequency");
    }
}

void writeRideFrequency(World& world, const Subject& subject, const Value& value) {
    const auto joint = std::get<JointId>(subject);
    const Ride ride = rideOf(world, joint);
    const double omega = 2 * pi * std::get<double>(value) * ride.upright;
    setSuspensionStiffness(world, joint, ride.mass * omega * omega);
}

void writeSag(World& world, const Subject& subject, const Value& value) {
    const auto joint = std::get<JointId>(subject);
    const Ride ride = rideOf(world, joint);
    setSuspensionStiffness(world, joint,
                           ride.mass * ride.gravity * ride.upright / std::get<double>(value));
}

void wheelFields(TableBuilder& t) {
    t.group("Suspension");
    addAxis<Wheel>(t);
    t.stored<&Wheel::suspensionFrequency>("suspensionFrequency", Dimension::Frequency,
                                          "Of the spring along the axis. 0 is none.")
        .range(notNegative)
        .slider(0, 15);
    t.shortcut("rideFrequency", Dimension::Frequency,
               "At which the vehicle bounces, from its mass on this wheel. It sets "
               "suspensionFrequency.",
               readRideFrequency, writeRideFrequency)
        .range(positive)
        .logSlider(0.3, 10);
    t.shortcut("sag", Dimension::Length,
               "How far the spring gives under the vehicle at rest. It sets suspensionFrequency.",
               readSag, writeSag)
        .range(positive)
        .logSlider(0.005, 1);
    t.stored<&Wheel::suspensionDamping>("suspensionDamping", "That spring's damping ratio.")
        .range(notNegative)
        .slider(0, 2)
        .idle([](Owner owner) {
            return reasonIf(partOf<Wheel>(owner).suspensionFrequency == 0,
                            "suspensionFrequency is 0.");
        });
    addLimit<Wheel>(t, Dimension::Length);
    addTurningMotor<Wheel>(t);
}

void wheelRows(const KindContext& context, Rows& rows) {
    const auto& wheel = context.as<Wheel>();
    const Coordinate along = translation(context.frame, wheel.axis);
    rows.hold(translation(context.frame, perp(wheel.axis)), Measure::Length);
    if (wheel.suspensionFrequency > 0) {
        rows.spring(along, Measure::Length, wheel.suspensionFrequency, wheel.suspensionDamping);
    }
    if (wheel.limit) {
        rows.hold(along, Measure::Length, wheel.min, wheel.max);
    }
    if (wheel.motor) {
        rows.motor(relativeAngle(context.frame), Measure::Angle, wheel.motorSpeed,
                   wheel.maxMotorTorque);
    }
}

void readWheel(const KindContext& context, const Reaction& reaction, JointState& out) {
    const auto& wheel = context.as<Wheel>();
    const Coordinate along = translation(context.frame, wheel.axis);
    out.translation = along.value;
    out.speed = context.rateOf(relativeAngle(context.frame));
    out.motorTorque = reaction.motorEffort;
    if (wheel.suspensionFrequency > 0) {
        out.effectiveMass = context.massAlong(along);
    }
}

} // namespace

const KindRecord wheelKind{.traits = {.name = "wheel",
                                      .anchors = Anchors::Together,
                                      .hasAxis = true,
                                      .hasLimits = true,
                                      .hasMotor = true,
                                      .axle = true},
                           .fields = wheelFields,
                           .rows = wheelRows,
                           .read = readWheel};

} // namespace fulcrum::detail::kinds
