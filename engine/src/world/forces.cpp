// Contacts and free-body diagrams, as users read them.
#include "joints/hinge.hpp"
#include "state/awake.hpp"
#include "step/loads.hpp"
#include "world/impl.hpp"

namespace fulcrum {
namespace {

using Source = BodyForce::Source;

/// The pair's force on B at one of its points, the mean over the last step.
Vec2 forceAt(const detail::State& state, const detail::Pair& pair, std::size_t point) {
    const Vec2 normal = pair.normal.wide();
    const double own = pair.totals.points[point];
    const double share = own > 0 ? own / pair.totals.normal() : 0;
    return (own * normal + share * pair.totals.friction * perp(normal)) / state.def.timeStep;
}

Contact contactOf(const detail::State& state, const detail::Pair& pair) {
    Contact contact{.a = state.shapeId(pair.parts[0]),
                    .b = state.shapeId(pair.parts[1]),
                    .normal = pair.normal.wide(),
                    .pointCount = pair.pointCount};
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        contact.points[i] = {state.bodies[pair.bodies[1]].centre + pair.arm(1, i),
                             pair.separations[i], forceAt(state, pair, i)};
    }
    return contact;
}

bool isTouchingSolid(const detail::Pair& pair) { return pair.touching && pair.pointCount > 0; }

/// A wrench about the centre of mass as a force at a point, and the couple that is left.
BodyForce arrowAt(Source source, const detail::Body& body, const detail::Wrench& load, Vec2 point) {
    return {source, load.force, point, load.torque - cross(point - body.centre, load.force)};
}

void addApplied(const detail::State& state, std::uint32_t index, std::vector<BodyForce>& out) {
    const detail::Body& body = state.bodies[index];
    const detail::BodyInfo& info = state.infos[index];
    const auto add = [&](Source source, const detail::Wrench& load) {
        if (load.force != Vec2{} || load.torque != 0) {
            out.push_back(arrowAt(source, body, load, body.centre));
        }
    };
    add(Source::Weight, {info.mass * body.gravityScale * state.def.gravity});
    add(Source::Applied, {info.def.force, info.def.torque});
    add(Source::Applied, info.applied);
    for (const NamedForce& named : info.def.forces) {
        const auto [force, arm] = resolve(state, index, named);
        out.push_back({.source = Source::Applied,
                       .force = force,
                       .point = body.centre + arm,
                       .name = named.name});
    }
    const double half = state.def.timeStep / 2;
    add(Source::Drag, {-info.mass * (body.linearDamping + state.def.linearDrag) *
                           (body.velocity - half * body.acceleration),
                       -info.inertia * (body.angularDamping + state.def.angularDrag) *
                           (body.spin - half * body.angularAcceleration)});
}

void addPair(const detail::State& state, std::uint32_t index, const detail::Pair& pair,
             std::vector<BodyForce>& out) {
    const detail::Body& body = state.bodies[index];
    const std::size_t side = pair.sideOf(index);
    const double sign = side == 0 ? -1 : 1;
    detail::Wrench load{.torque = sign * pair.totals.rolling / state.def.timeStep};
    Vec2 arm{};
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        load.add(sign * forceAt(state, pair, i), pair.arm(side, i));
        if (pair.totals.points[i] > 0) {
            arm += pair.totals.points[i] / pair.totals.normal() * pair.arm(side, i);
        }
    }
    if (pair.fluid) {
        load = side == 1 ? fluidLoadOf(pair) : detail::Wrench{};
        // On the force's line of action.
        arm = -load.torque / std::max(dot(load.force, load.force), 1e-300) * perp(load.force);
        arm = length(arm) < body.reach ? arm : Vec2{};
    }
    if (load.force != Vec2{}) {
        out.push_back(
            arrowAt(pair.fluid ? Source::Fluid : Source::Contact, body, load, body.centre + arm));
        out.back().other = state.bodyId(pair.bodies[1 - side]);
    }
}

void addJoint(const detail::State& state, std::uint32_t index, std::uint32_t id,
              std::vector<BodyForce>& out) {
    const detail::Joint& joint = state.joints[id];
    const detail::Body& body = state.bodies[index];
    for (std::size_t k = 0; k < maxJointBodies; ++k) {
        if (joint.bodies[k] == index && isWorking(state, joint)) {
            const Vec2 anchor = (k == 0 ? joint.def.anchorA : joint.def.anchorB).value_or(Vec2{});
            const Vec2 point = k < 2 ? originOf(state, index).toWorld(anchor) : body.centre;
            out.push_back(arrowAt(Source::Joint, body, reactionOf(state, id).loads[k], point));
            out.back().joint = state.jointId(id);
        }
    }
}

} // namespace

std::vector<Contact> World::contacts() const {
    std::vector<Contact> out;
    for (const detail::Pair& pair : impl_->state.pairs) {
        if (isTouchingSolid(pair)) {
            out.push_back(contactOf(impl_->state, pair));
        }
    }
    return out;
}

std::vector<Contact> World::contactsOf(BodyId body) const {
    const detail::State& state = impl_->state;
    std::vector<Contact> out;
    state.eachPair(indexOf(state, body), [&](std::uint32_t id) {
        if (isTouchingSolid(state.pairs[id])) {
            out.push_back(contactOf(state, state.pairs[id]));
        }
    });
    return out;
}

bool World::touching(BodyId a, BodyId b) const {
    const detail::State& state = impl_->state;
    // The ground under a crowd has far more pairs than anything on it.
    const bool fromA = state.bodies[indexOf(state, a)].dynamic();
    const std::uint32_t own = indexOf(state, fromA ? a : b);
    const std::uint32_t other = indexOf(state, fromA ? b : a);
    bool found = false;
    state.eachPair(own, [&](std::uint32_t id) {
        const detail::Pair& pair = state.pairs[id];
        found = found || (pair.touching && pair.bodies[1 - pair.sideOf(own)] == other);
    });
    return found;
}

std::vector<SensorEvent> World::sensorOverlaps() const {
    const detail::State& state = impl_->state;
    std::vector<SensorEvent> out;
    for (const detail::Pair& pair : state.pairs) {
        if (pair.sensing && pair.touching) {
            out.push_back({state.shapeId(pair.parts[0]), state.shapeId(pair.parts[1])});
        }
    }
    const auto shapes = [](const SensorEvent& e) { return std::pair(e.sensor, e.visitor); };
    std::ranges::sort(out, {}, shapes);
    out.erase(std::ranges::unique(out, {}, shapes).begin(), out.end());
    return out;
}

std::vector<BodyForce> World::forcesOn(BodyId body) const {
    const detail::State& state = impl_->state;
    const std::uint32_t index = indexOf(state, body);
    std::vector<BodyForce> out;
    if (state.bodies[index].dynamic()) {
        addApplied(state, index, out);
    }
    state.eachPair(index, [&](std::uint32_t id) { addPair(state, index, state.pairs[id], out); });
    for (const std::uint32_t joint : state.infos[index].joints) {
        addJoint(state, index, joint, out);
    }
    return out;
}

} // namespace fulcrum
