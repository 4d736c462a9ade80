#include "step/loads.hpp"

#include "step/fluid_step.hpp"

#include <utility>

namespace fulcrum::detail {

std::pair<Vec2, Vec2> resolve(const State& state, std::uint32_t body, const NamedForce& force) {
    const Rotation facing = state.bodies[body].rotation;
    const Vec2 centre = state.infos[body].localCentre;
    return {force.local ? rotate(facing, force.force) : force.force,
            rotate(facing, force.point.value_or(centre) - centre)};
}

Wrench takeAppliedLoad(State& state, std::uint32_t body) {
    BodyInfo& info = state.infos[body];
    info.applied = std::exchange(info.pending, {});
    Wrench load = info.applied;
    load.add({info.def.force, info.def.torque});
    for (const NamedForce& named : info.def.forces) {
        const auto [force, arm] = resolve(state, body, named);
        load.add(force, arm);
    }
    state.bodies[body].pushed = load.force != Vec2{} || load.torque != 0 ||
                                !info.def.forces.empty() || info.applied.force != Vec2{} ||
                                info.applied.torque != 0;
    return load;
}

Wrench takeFluidLoad(State& state, std::uint32_t index, const Wrench& applied) {
    bool near = false;
    state.eachPair(index, [&](std::uint32_t id) {
        near = near || (state.pairs[id].fluid && state.pairs[id].bodies[1] == index);
    });
    if (!near) {
        return {};
    }
    const FluidStep step(state, index, applied);
    const FluidStep::Solution solution = step.solve();
    Wrench load;
    step.eachLoad(solution.change, [&](std::uint32_t id, Wrench own) {
        own = {solution.share * own.force, solution.share * own.torque};
        state.pairs[id].normal = Short2::of(own.force);
        state.pairs[id].totals.rolling = static_cast<float>(own.torque);
        load.add(own);
    });
    return load;
}

} // namespace fulcrum::detail
