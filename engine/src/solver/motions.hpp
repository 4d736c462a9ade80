// The awake bodies as the solver sees them, by slot.
#pragma once

#include "kernels/kernels.hpp"
#include "state/state.hpp"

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

/// Where a body's step has ended.
struct Arrival {
    Vec2 centre{};
    double angle = 0;
    Vec2 velocity{};
    double spin = 0;
    Vec2 jump{}; ///< the part of the way that put joints together, and was no motion
    double jumpAngle = 0;
};

/// What the step's passes ask about a body, as in Body.
struct Standing {
    ContactMode mode = ContactMode::Calm;
    bool emerging = false;
    bool wall = false;
    bool jointed = false;
    bool damped = false;
    bool arrived = false; ///< the direct solver has finished its step
};

struct Motions {
    std::vector<Motion> velocities{};
    std::vector<Motion> shifts{}; ///< since the start of the step
    std::vector<Motion> masses{}; ///< inverse mass and inertia, and its sinkingOf()
    std::vector<Motion> decays{}; ///< this and the next: as in Drift
    std::vector<Motion> gains{};
    std::vector<Wrench> loads{}; ///< applied forces and fluids, without weight
    std::vector<Standing> standings{};
    std::vector<Arrival> arrivals{}; ///< of those that have `arrived`
    bool bouncing = false;           ///< some contact may
};

/// The depth at which a body's soft contacts have sunk. Links may tangle more deeply with each
/// other, unless they are wedged.
inline double sinkingOf(const Body& body, double pace) {
    if (!body.dynamic()) {
        return std::numeric_limits<float>::max();
    }
    const double depth =
        std::clamp(sinkingShare * body.thickness, leastSinking, mostSinking * pace);
    return body.jointed && body.mode != ContactMode::Soft ? linkSinking * depth : depth;
}
/// The same for a pair whose contact is rigid.
inline double sinkingOf(const State& state, const Pair& pair) {
    const Body& a = state.bodies[pair.bodies[0]];
    const double thickness =
        std::min(a.dynamic() ? a.thickness : infinity, state.bodies[pair.bodies[1]].thickness);
    return std::clamp(sinkingShare * thickness, leastSinking, mostSinking * paceOf(state.def));
}

inline Vec2 freeAcceleration(const State& state, const Body& body, const Wrench& load) {
    return body.dynamic() ? body.gravityScale * state.def.gravity + body.invMass * load.force
                          : Vec2{};
}

/// (1 - e^-x) / x: what is left of a steady push after decay at that rate.
inline double shareAfterDecay(double x) {
    if (std::abs(x) < 3e-3) {
        return 1 - x * (0.5 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120))));
    }
    return (1 - exponential(-x)) / x;
}

/// Whether joints or contacts may be bearing a body's load.
inline bool isHeld(const State& state, std::uint32_t body) {
    if (state.bodies[body].jointed) {
        return true;
    }
    bool held = false;
    state.eachPair(body, [&](std::uint32_t id) { held = held || state.pairs[id].pointCount > 0; });
    return held;
}

inline double substepOf(const State& state, unsigned halvings) {
    return halvings == 0 ? state.substep() : state.substep() / (1U << halvings);
}

/// A free body's push decays within the substep, which makes its terminal speed exact. A held one's
/// does not, which makes its reactions exact.
inline Drift driftOf(const State& state, std::uint32_t index, const Wrench& load, double h) {
    const Body& body = state.bodies[index];
    if (!body.dynamic()) {
        return {};
    }
    const double linear = h * (body.linearDamping + state.def.linearDrag);
    const double angular = h * (body.angularDamping + state.def.angularDrag);
    if (linear == 0 && angular == 0) {
        return {1, 1, h * freeAcceleration(state, body, load), h * body.invInertia * load.torque};
    }
    const double linearShare = shareAfterDecay(linear);
    const double angularShare = shareAfterDecay(angular);
    const bool held = isHeld(state, index);
    return {1 - linear * linearShare, 1 - angular * angularShare,
            h * (held ? 1 : linearShare) * freeAcceleration(state, body, load),
            h * (held ? 1 : angularShare) * body.invInertia * load.torque};
}

} // namespace fulcrum::detail
