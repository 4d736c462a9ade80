// The public calls on bodies.
#include "state/awake.hpp"
#include "world/impl.hpp"

#include <fmt/core.h>

namespace fulcrum {
namespace {

using detail::editableIndexOf;
using detail::indexOf;

void requireFinite(Vec2 value, std::string_view what) {
    if (!isFinite(value)) {
        throw Error(fmt::format("{} is [{}, {}], but must be finite", what, value.x, value.y));
    }
}

void requireFinite(double value, std::string_view what) {
    if (!std::isfinite(value)) {
        throw Error(fmt::format("{} is {}, but must be finite", what, value));
    }
}

detail::Wrench wrenchAt(const detail::Body& body, Vec2 force, std::optional<Vec2> point) {
    requireFinite(point.value_or(Vec2{}), "the point");
    return {force, point ? cross(*point - body.centre, force) : 0};
}

void pushForOneStep(detail::State& state, std::uint32_t index, const detail::Wrench& load) {
    if (state.bodies[index].dynamic() && state.infos[index].def.enabled &&
        (load.force != Vec2{} || load.torque != 0)) {
        state.infos[index].pending.add(load);
        state.bodies[index].pushed = true;
        detail::wakeBody(state, index);
    }
}

void changeVelocity(detail::State& state, std::uint32_t index, Vec2 velocity, double spin) {
    requireFinite(velocity, "the velocity");
    requireFinite(spin, "the angular velocity");
    detail::Body& body = state.bodies[index];
    spin = state.infos[index].def.fixedRotation ? 0 : spin;
    if (body.type != BodyType::Static && (velocity != body.velocity || spin != body.spin)) {
        body.slowSpin += spin - body.spin;
        body.velocity = velocity;
        body.spin = spin;
        detail::stirBody(state, index);
    }
}

void kick(detail::State& state, std::uint32_t index, const detail::Wrench& impulse) {
    const detail::Body& body = state.bodies[index];
    changeVelocity(state, index, body.velocity + body.invMass * impulse.force,
                   body.spin + body.invInertia * impulse.torque);
}

BodyState stateOf(const detail::State& state, std::uint32_t index) {
    const detail::Body& body = state.bodies[index];
    const detail::BodyInfo& info = state.infos[index];
    return {state.bodyId(index),
            body.type,
            body.awake(),
            info.def.enabled,
            originOf(state, index),
            body.angle,
            body.centre,
            body.velocity,
            body.spin,
            body.acceleration,
            body.angularAcceleration,
            info.mass,
            info.inertia};
}

} // namespace

BodyId World::add(const BodyDef& def) { return detail::addBody(impl_->state, def); }

void World::remove(BodyId body) {
    detail::removeBody(impl_->state, editableIndexOf(impl_->state, body));
}

bool World::contains(BodyId body) const {
    const auto& infos = impl_->state.infos;
    return body.index < infos.size() && infos[body.index].alive &&
           infos[body.index].generation == body.generation;
}

std::vector<BodyId> World::bodies() const {
    const detail::State& state = impl_->state;
    std::vector<BodyId> ids;
    for (std::uint32_t index = 1; index < state.infos.size(); ++index) {
        if (state.infos[index].alive) {
            ids.push_back(state.bodyId(index));
        }
    }
    const auto serial = [&](BodyId id) { return state.infos[id.index].serial; };
    if (!std::ranges::is_sorted(ids, {}, serial)) {
        std::ranges::sort(ids, {}, serial);
    }
    return ids;
}

std::optional<BodyId> World::findBody(std::string_view name) const {
    const auto found = impl_->state.names.find(std::string(name));
    if (found == impl_->state.names.end() || found->second.joint) {
        return {};
    }
    return impl_->state.bodyId(found->second.index);
}

const std::string& World::name(BodyId body) const {
    return impl_->state.infos[indexOf(impl_->state, body)].def.name;
}

BodyDef World::def(BodyId body) const {
    return currentDef(impl_->state, indexOf(impl_->state, body));
}

void World::set(BodyId body, const BodyDef& def) {
    detail::setBody(impl_->state, editableIndexOf(impl_->state, body), def);
}

BodyState World::state(BodyId body) const {
    return stateOf(impl_->state, indexOf(impl_->state, body));
}

void World::states(std::vector<BodyState>& out) const {
    out.clear();
    for (std::uint32_t index = 1; index < impl_->state.infos.size(); ++index) {
        if (impl_->state.infos[index].alive) {
            out.push_back(stateOf(impl_->state, index));
        }
    }
}

std::uint64_t World::userData(BodyId body) const {
    return impl_->state.infos[indexOf(impl_->state, body)].def.userData;
}

Bounds World::bounds(BodyId body) const {
    const detail::State& state = impl_->state;
    const std::uint32_t index = indexOf(state, body);
    Bounds box;
    state.eachPart(index, [&](std::uint32_t part) {
        box.include(boundsOf(transformed(state.hullOf(part).convex, state.bodies[index].frame())));
    });
    if (box.empty()) {
        box.include(state.bodies[index].centre);
    }
    return box;
}

Vec2 World::toWorld(BodyId body, Vec2 local) const {
    return originOf(impl_->state, indexOf(impl_->state, body)).toWorld(local);
}

Vec2 World::toLocal(BodyId body, Vec2 point) const {
    return originOf(impl_->state, indexOf(impl_->state, body)).toLocal(point);
}

void World::applyForce(BodyId body, Vec2 force, std::optional<Vec2> point) {
    const std::uint32_t index = indexOf(impl_->state, body);
    requireFinite(force, "the force");
    pushForOneStep(impl_->state, index, wrenchAt(impl_->state.bodies[index], force, point));
}

void World::applyTorque(BodyId body, double torque) {
    requireFinite(torque, "the torque");
    pushForOneStep(impl_->state, indexOf(impl_->state, body), {.torque = torque});
}

void World::applyImpulse(BodyId body, Vec2 impulse, std::optional<Vec2> point) {
    const std::uint32_t index = indexOf(impl_->state, body);
    requireFinite(impulse, "the impulse");
    kick(impl_->state, index, wrenchAt(impl_->state.bodies[index], impulse, point));
}

void World::applyAngularImpulse(BodyId body, double impulse) {
    requireFinite(impulse, "the angular impulse");
    kick(impl_->state, indexOf(impl_->state, body), {.torque = impulse});
}

void World::addForce(BodyId body, const NamedForce& force) {
    edit(body, [&](BodyDef& def) {
        const auto found = std::ranges::find(def.forces, force.name, &NamedForce::name);
        if (found == def.forces.end()) {
            def.forces.push_back(force);
        } else {
            *found = force;
        }
    });
}

void World::removeForce(BodyId body, std::string_view name) {
    edit(body, [&](BodyDef& def) {
        if (std::erase_if(def.forces, [&](const NamedForce& f) { return f.name == name; }) == 0) {
            throw Error(fmt::format("{} has no force named \"{}\"",
                                    describeBody(impl_->state, body.index), name));
        }
    });
}

void World::setVelocity(BodyId body, Vec2 velocity) {
    const std::uint32_t index = indexOf(impl_->state, body);
    changeVelocity(impl_->state, index, velocity, impl_->state.bodies[index].spin);
}

void World::setAngularVelocity(BodyId body, double angularVelocity) {
    const std::uint32_t index = indexOf(impl_->state, body);
    changeVelocity(impl_->state, index, impl_->state.bodies[index].velocity, angularVelocity);
}

void World::teleport(BodyId body, Vec2 position, double angle) {
    requireFinite(position, "the position");
    requireFinite(angle, "the angle");
    detail::teleportBody(impl_->state, editableIndexOf(impl_->state, body), position, angle);
}

void World::wake(BodyId body) { detail::wakeAround(impl_->state, indexOf(impl_->state, body)); }

} // namespace fulcrum
