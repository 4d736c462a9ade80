// Continuous collision has two lines of defence. Before the solver, a pair that is due to meet
// within the step gets the contact that it will have then. After it, a body that the solver has
// sent through something is put back.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// A part that moves and turns at steady rates.
struct Flight {
    const Convex* convex = nullptr;
    Pose start{};
    Vec2 velocity{};
    double spin = 0;

    [[nodiscard]] Pose at(double time) const {
        return {start.position + time * velocity, rotation(time * spin) * start.rotation};
    }
};

/// The first time, up to `duration`, at which the two touch.
std::optional<double> timeOfImpact(const Flight& a, const Flight& b, double duration);

/// How far a body went in a step.
struct Travel {
    Vec2 shift{};
    double turn = 0;
};

/// A quick look at whether findSetBack() could find one.
bool passedNearObstacle(const State& state, const Body& body, const Travel& travel);

/// Marks as pressed the bodies that a moving wall may overtake in the coming step. However slow
/// they are, they are fast to it.
void markOvertaken(State& state, std::uint32_t index);

struct SetBack {
    std::uint32_t body = 0;
    double share = 1; ///< of its travel, just made, that it keeps
    /// A moving wall, with which it goes for the rest of the step.
    std::uint32_t carrier = none;
};

/// What keeps a body from passing into something: fixed shapes, and for a bullet all others.
/// `travels` is by slot.
SetBack findSetBack(const State& state, std::uint32_t index, std::span<const Travel> travels);
void setBack(State& state, const SetBack& back, std::span<const Travel> travels);

} // namespace fulcrum::detail
