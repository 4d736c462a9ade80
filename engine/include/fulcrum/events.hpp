// What happened in a step. The lists stay as they are until the next step, so it is safe to add and
// remove things while reading them. A handle in them may have gone since: ask World::contains.
#pragma once

#include <fulcrum/handles.hpp>
#include <fulcrum/math.hpp>

#include <array>
#include <vector>

namespace fulcrum {

struct ContactPoint {
    Vec2 position{};
    double separation = 0; ///< below zero when the shapes overlap
    Vec2 force{};          ///< on b, the mean over the last step
};

/// Two shapes that touch. A chain or a concave polygon may touch another shape more than once.
struct Contact {
    ShapeId a{};
    ShapeId b{};
    Vec2 normal{}; ///< from a to b
    std::array<ContactPoint, 2> points{};
    std::uint32_t pointCount = 0;
};

struct TouchEvent {
    ShapeId a{};
    ShapeId b{};
};

/// Two shapes met at the world's hitSpeed or more.
struct HitEvent {
    ShapeId a{};
    ShapeId b{};
    Vec2 point{};
    Vec2 normal{};      ///< from a to b
    double speed = 0;   ///< of approach
    double impulse = 0; ///< along the normal, over the step
};

/// `sensor` is a sensor or a fluid.
struct SensorEvent {
    ShapeId sensor{};
    ShapeId visitor{};
};

struct BreakEvent {
    enum class Cause : std::uint8_t { Force, Torque, Error };

    JointId joint{};
    Cause cause = Cause::Force;
    double load = 0;  ///< the force, torque or error that broke it
    double bound = 0; ///< what it could take
    double time = 0;
};

struct Events {
    std::vector<TouchEvent> contactBegins{};
    std::vector<TouchEvent> contactEnds{};
    std::vector<HitEvent> hits{};
    std::vector<SensorEvent> sensorEnters{};
    std::vector<SensorEvent> sensorLeaves{};
    std::vector<BodyId> sleeps{};
    std::vector<BodyId> wakes{};
    std::vector<BreakEvent> breaks{};
    /// Bodies whose motion stopped being finite. Each is left at rest at its last good pose.
    std::vector<BodyId> diverged{};
};

} // namespace fulcrum
