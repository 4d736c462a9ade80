#include "step/depenetration.hpp"

namespace fulcrum::detail {
namespace {

double speedOf(const Body& body) {
    return std::max(length(body.velocity), std::abs(body.spin) * body.reach);
}

struct Surroundings {
    bool inside = false; ///< it is still inside another loose body
    double speed = 0;    ///< of the fastest thing that it touches
};

Surroundings surroundingsOf(const State& state, std::uint32_t index, bool fresh) {
    const Body& body = state.bodies[index];
    Surroundings around;
    state.eachPair(index, [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        if (pair.pointCount > 0) {
            const std::size_t side = 1 - pair.sideOf(index);
            const Body& other = state.bodies[pair.bodies[side]];
            const double deep = fresh ? coincidentShare * (body.thickness + other.thickness)
                                      : sinkingShare * std::min(body.thickness, other.thickness);
            around.inside |= other.dynamic() && pair.leastSeparation() < -deep;
            // Those that are emerging too would hand on ever more speed.
            if (fresh || !other.emerging) {
                around.speed = std::max(around.speed, length(other.velocityAt(pair.arm(side, 0))));
            }
        }
    });
    return around;
}

/// Bodies at exactly one point would all part along one line. Turns by the golden angle fill a
/// disc.
void scatter(Body& body, std::uint64_t serial) {
    const Rotation way = rotation(2.399963229728653 * static_cast<double>(serial));
    body.centre += rotate(way, {leewayShare * body.thickness, 0});
}

} // namespace

void Depenetration::start(State& state, const Motions& motions, const Plan& plan) {
    limits_.clear();
    for (std::uint32_t slot = 1; slot < state.awake.size(); ++slot) {
        if (!motions.standings[slot].emerging) {
            continue;
        }
        const std::uint32_t index = state.awake[slot];
        Body& body = state.bodies[index];
        float& time = state.infos[index].emergingFor;
        const bool fresh = time == 0;
        time += static_cast<float>(state.def.timeStep);
        const bool buried = body.buried;
        body.buried = false;
        if (buried && fresh) {
            scatter(body, state.infos[index].serial);
        }
        const bool loose = body.dynamic() && !body.jointed && (buried || time < mostEmergingTime);
        const Surroundings around = loose ? surroundingsOf(state, index, fresh) : Surroundings{};
        if (!around.inside && !buried) {
            clear_.push_back(index);
        } else if (loose && !plan.isRigid(slot)) {
            const Vec2 gain =
                state.def.timeStep * freeAcceleration(state, body, motions.loads[slot]);
            const double speed =
                std::max({mostEmergingSpeed * paceOf(state.def), around.speed,
                          fresh ? speedOf(body) : 0, length(body.velocity + gain)});
            limits_.push_back(
                {slot, static_cast<float>(speed), static_cast<float>(speed / body.reach)});
        }
    }
    for (const std::uint32_t index : clear_) {
        state.bodies[index].emerging = false;
    }
    clear_.clear();
}

void Depenetration::limit(Motions& motions) const {
    for (const Limit& limit : limits_) {
        Motion& v = motions.velocities[limit.slot];
        const float speed = std::sqrt(v.x * v.x + v.y * v.y);
        const float share = speed > limit.speed ? limit.speed / speed : 1;
        v = {share * v.x, share * v.y, std::clamp(v.turn, -limit.spin, limit.spin)};
    }
}

} // namespace fulcrum::detail
