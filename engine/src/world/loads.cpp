#include "world/loads.hpp"

#include "collision/continuous.hpp"
#include "solver/motions.hpp"

#include <utility>

namespace fulcrum::detail {
namespace {

/// The part of a body that is in a fluid, about the body's centre. It is taken in the middle of
/// the step: a force that lagged the motion would feed the bobbing.
AreaMoments submerged(const State& state, const Pair& pair) {
    const Body& fluid = state.bodies[pair.bodies[0]];
    const Body& body = state.bodies[pair.bodies[1]];
    const double ahead = (state.def.timeStep - state.substep()) / 2;
    const Pose ofFluid = Flight{nullptr,
                                {fluid.centre - body.centre, fluid.rotation},
                                fluid.velocity - body.velocity,
                                fluid.spin}
                             .at(ahead);
    const Pose ofBody = Flight{nullptr, {{}, body.rotation}, {}, body.spin}.at(ahead);
    return overlapOf(transformed(state.hulls[pair.hulls[0]].convex, ofFluid),
                     transformed(state.hulls[pair.hulls[1]].convex, ofBody));
}

} // namespace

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
    const Body& body = state.bodies[index];
    const auto eachFluid = [&](const auto& visit) {
        state.eachPair(index, [&](std::uint32_t id) {
            if (Pair& pair = state.pairs[id]; pair.fluid && pair.bodies[1] == index) {
                visit(pair, state.shapeOf(pair.parts[0]), submerged(state, pair));
            }
        });
    };
    // Drag acts for a whole step, so it is taken at a speed some way through it. That keeps it from
    // turning a light body back, and leaves the terminal speed exact.
    double rate = 0;
    Vec2 lift{};
    eachFluid([&](const Pair&, const ShapeDef& fluid, const AreaMoments& wet) {
        const double spread = wet.inertia + wet.area * dot(wet.centre, wet.centre);
        rate += fluid.fluidDrag * fluid.fluidDensity *
                std::max(wet.area * body.invMass, spread * body.invInertia);
        lift -= wet.area * fluid.fluidDensity * state.def.gravity;
    });
    const double share = shareAfterDecay(rate * state.def.timeStep);
    const Vec2 push = freeAcceleration(state, body, applied) + body.invMass * lift;
    // A body that is held by something does not reach that speed.
    const Vec2 gain = rate > 0 && !isHeld(state, index) ? (1 - share) / rate * push : Vec2{};
    Wrench load;
    eachFluid([&](Pair& pair, const ShapeDef& fluid, const AreaMoments& wet) {
        const Body& vessel = state.bodies[pair.bodies[0]];
        const Vec2 flow = vessel.velocityAt(body.centre + wet.centre - vessel.centre);
        const Vec2 slip = share * (body.velocityAt(wet.centre) - flow) + gain;
        const double drag = fluid.fluidDrag * fluid.fluidDensity;
        Wrench own{.torque = share * drag * wet.inertia * (vessel.spin - body.spin)};
        own.add(-wet.area * (drag * slip + fluid.fluidDensity * state.def.gravity), wet.centre);
        pair.normal = Short2::of(own.force);
        pair.totals.rolling = static_cast<float>(own.torque);
        load.add(own);
    });
    return load;
}

} // namespace fulcrum::detail
