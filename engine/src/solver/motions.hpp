// The awake bodies as the solver sees them, by slot.
#pragma once

#include "solver/kernels.hpp"
#include "world/state.hpp"

namespace fulcrum::detail {

inline Motion motionOf(Vec2 linear, double turn) {
    return {static_cast<float>(linear.x), static_cast<float>(linear.y), static_cast<float>(turn)};
}
inline Vec2 linearOf(const Motion& motion) { return {motion.x, motion.y}; }

/// What forces and damping do in a substep, exactly: v' = decay * v + gain.
struct Drift {
    double linearDecay = 1;
    double angularDecay = 1;
    Vec2 linearGain{};
    double angularGain = 0;
};

struct FloatDrift {
    Motion decay{1, 1, 1};
    Motion gain{};
};

struct Motions {
    std::vector<Motion> velocities{};
    std::vector<Motion> shifts{}; ///< since the start of the step
    std::vector<FloatDrift> drifts{};
    std::vector<Wrench> loads{}; ///< applied forces and fluids, without weight
};

inline Vec2 freeAcceleration(const State& state, const Body& body, const Wrench& load) {
    return body.dynamic() ? body.gravityScale * state.def.gravity + body.invMass * load.force
                          : Vec2{};
}

/// (1 - e^-x) / x: what is left of a steady push after decay at that rate.
inline double shareAfterDecay(double x) {
    return std::abs(x) < 1e-5 ? 1 - x / 2 : (1 - exponential(-x)) / x;
}

inline Drift driftOf(const State& state, const Body& body, const Wrench& load) {
    if (!body.dynamic()) {
        return {};
    }
    const double h = state.substep();
    const double linear = h * (body.linearDamping + state.def.linearDrag);
    const double angular = h * (body.angularDamping + state.def.angularDrag);
    const double linearShare = shareAfterDecay(linear);
    const double angularShare = shareAfterDecay(angular);
    return {1 - linear * linearShare, 1 - angular * angularShare,
            h * linearShare * freeAcceleration(state, body, load),
            h * angularShare * body.invInertia * load.torque};
}

} // namespace fulcrum::detail
