#include "solver/wide/emergence.hpp"

namespace fulcrum::detail {
namespace {

double speedOf(const Body& body) {
    return std::max(length(body.velocity), std::abs(body.spin) * body.reach);
}

/// The speed of the fastest thing that it touches, if it is still inside another loose body.
std::optional<double> speedAround(const State& state, std::uint32_t index, bool fresh) {
    const Body& body = state.bodies[index];
    bool inside = false;
    double speed = 0;
    state.eachPair(index, [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        if (pair.pointCount > 0) {
            const std::size_t side = 1 - pair.sideOf(index);
            const Body& other = state.bodies[pair.bodies[side]];
            const double deep = fresh ? coincidentShare * (body.thickness + other.thickness)
                                      : sinkingShare * std::min(body.thickness, other.thickness);
            inside = inside || (other.dynamic() && pair.leastSeparation() < -deep);
            speed = std::max(speed, other.emerging ? speedOf(other)
                                                   : length(other.velocityAt(pair.arm(side, 0))));
        }
    });
    return inside ? std::optional(speed) : std::nullopt;
}

} // namespace

void Emergence::start(State& state, const Motions& motions, const Plan& plan) {
    limits_.clear();
    for (std::uint32_t slot = 1; slot < state.awake.size(); ++slot) {
        if (motions.emerging[slot] == 0) {
            continue;
        }
        const std::uint32_t index = state.awake[slot];
        const Body& body = state.bodies[index];
        float& time = state.infos[index].emergingFor;
        const bool fresh = time == 0;
        time += static_cast<float>(state.def.timeStep);
        const std::optional<double> around =
            body.dynamic() && !body.jointed && time < mostEmergingTime
                ? speedAround(state, index, fresh)
                : std::nullopt;
        if (!around) {
            clear_.push_back(index);
        } else if (!plan.isRigid(slot)) {
            const double gain = length(freeAcceleration(state, body, motions.loads[slot]));
            const double speed = std::max({mostEmergingSpeed * paceOf(state.def), *around,
                                           speedOf(body) + state.def.timeStep * gain});
            limits_.push_back(
                {slot, static_cast<float>(speed), static_cast<float>(speed / body.reach)});
        }
    }
    for (const std::uint32_t index : clear_) {
        state.bodies[index].emerging = false;
    }
    clear_.clear();
}

void Emergence::limit(Motions& motions) const {
    for (const Limit& limit : limits_) {
        Motion& v = motions.velocities[limit.slot];
        const float speed = std::sqrt(v.x * v.x + v.y * v.y);
        const float share = speed > limit.speed ? limit.speed / speed : 1;
        v = {share * v.x, share * v.y, std::clamp(v.turn, -limit.spin, limit.spin)};
    }
}

} // namespace fulcrum::detail
