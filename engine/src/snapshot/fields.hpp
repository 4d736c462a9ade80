// The fields of each record that a snapshot holds. All others follow from these.
#pragma once

#include "snapshot/bytes.hpp"
#include "state/state.hpp"

#include <fulcrum/schema.hpp>

namespace fulcrum {

constexpr BodyType lastOf(BodyType /*any*/) { return BodyType::Kinematic; }
constexpr JointSolver lastOf(JointSolver /*any*/) { return JointSolver::Iterative; }
constexpr Mixing lastOf(Mixing /*any*/) { return Mixing::Sum; }
constexpr BreakEvent::Cause lastOf(BreakEvent::Cause /*any*/) { return BreakEvent::Cause::Error; }

void transfer(auto& io, Vec2& v) { io(v.x, v.y); }
void transfer(auto& io, Bounds& box) { io(box.min, box.max); }
template <class Tag> void transfer(auto& io, Handle<Tag>& id) { io(id.index, id.generation); }
void transfer(auto& io, ShapeId& id) { io(id.body, id.index, id.serial); }
void transfer(auto& io, Custom::Value& value) { io(value.name, value.value); }

// Defs go by their tables, so a new field or kind needs nothing here.

template <class Variant> void transferChoice(auto& io, Variant& variant) {
    constexpr std::size_t count = std::variant_size_v<Variant>;
    if (const std::size_t index = io.below(count, variant.index()); index != variant.index()) {
        [&]<std::size_t... Each>(std::index_sequence<Each...>) {
            ((Each == index ? static_cast<void>(variant.template emplace<Each>()) : void()), ...);
        }(std::make_index_sequence<count>());
    }
}

void transferFields(auto& io, schema::Owner def) {
    const auto field = [&]<class Value>(Value* value) {
        if constexpr (!std::is_same_v<Value, Geometry> && !std::is_same_v<Value, JointKind>) {
            io(*value);
        }
    };
    for (const schema::Entry& entry : schema::tableOf(def)) {
        if (entry.slot != nullptr) {
            std::visit(field, entry.slot(def));
        }
    }
}

void transfer(auto& io, WorldDef& def) { transferFields(io, &def); }
void transfer(auto& io, NamedForce& def) { transferFields(io, &def); }
void transfer(auto& io, ShapeDef& def) {
    transferChoice(io, def.geometry);
    transferFields(io, &def);
    io(def.userData);
}
void transfer(auto& io, BodyDef& def) {
    transferFields(io, &def);
    io(def.userData, def.forces, def.shapes);
}
void transfer(auto& io, JointDef& def) {
    transferChoice(io, def.kind);
    transferFields(io, &def);
    io(def.userData);
    if (auto* custom = std::get_if<Custom>(&def.kind)) {
        io(custom->kind, custom->values);
    }
}

void transfer(auto& io, TouchEvent& event) { io(event.a, event.b); }
void transfer(auto& io, SensorEvent& event) { io(event.sensor, event.visitor); }
void transfer(auto& io, HitEvent& event) {
    io(event.a, event.b, event.point, event.normal, event.speed, event.impulse);
}
void transfer(auto& io, BreakEvent& event) {
    io(event.joint, event.cause, event.load, event.bound, event.time);
}
void transfer(auto& io, Events& events) {
    io(events.contactBegins, events.contactEnds, events.hits, events.sensorEnters,
       events.sensorLeaves, events.sleeps, events.wakes, events.breaks, events.diverged);
}

} // namespace fulcrum

namespace fulcrum::detail {

constexpr Route lastOf(Route /*any*/) { return Route::Scalar; }
constexpr Grid::Kinds lastOf(Grid::Kinds /*any*/) { return Grid::Flying; }

void transfer(auto& io, Short2& v) { io(v.x, v.y); }
void transfer(auto& io, Wrench& wrench) { io(wrench.force, wrench.torque); }
void transfer(auto& io, Impulses& it) { io(it.points, it.friction, it.rolling); }
void transfer(auto& io, Movement& it) { io(it.made, it.coming, it.turnMade, it.turnComing); }

/// It stores to its bit fields, so the writer gives it a copy.
void transfer(auto& io, Body& body) {
    io(body.centre, body.rotation.c, body.rotation.s, body.velocity, body.spin, body.angle,
       body.slack, body.pressed, body.reach, body.sweep, body.thickness, body.quietTime,
       body.quietTravel, body.slowSpin, body.acceleration, body.angularAcceleration);
    body.emerging = io.below(2, bool{body.emerging});
    body.pushed = io.below(2, bool{body.pushed});
    body.buried = io.below(2, bool{body.buried});
    body.mode = io.below(4, ContactMode{body.mode});
    body.halvings = io.below(mostHalvings + 1U, std::uint8_t{body.halvings}) & 7U;
}

void transfer(auto& io, BodyInfo& info) {
    Strain& strain = info.strain;
    io(info.pending, info.applied, strain.sunkFor, strain.rigidFor, strain.wedgedFor, strain.depth,
       info.emergingFor, info.peakTurn, info.serial, info.shapeSerial);
}

void transfer(auto& io, Pair& pair) {
    Surface& surface = pair.surface;
    io(pair.armsA, pair.armsB, surface.friction, surface.staticFriction, surface.restitution,
       surface.speed, pair.normal, pair.separations, pair.impulses, pair.totals, pair.approach,
       pair.grip, pair.foundGap, pair.pointCount, pair.justHit, pair.route, pair.rebounds,
       pair.rollingFriction, pair.excess, pair.excuse, pair.rigidUntil, pair.steers);
}

void transfer(auto& io, Joint& joint) {
    Reaction& reaction = joint.reaction;
    io(joint.rowCount, joint.serial, joint.broken, joint.removed, joint.turning, joint.changed,
       joint.rowForces, joint.slowRates, joint.curvatures, joint.window.impulses, joint.window.next,
       reaction.loads, reaction.torque, reaction.motorEffort, reaction.firstRowForce,
       reaction.size);
}

/// The writer gives it a copy too.
void transfer(auto& io, Hinge& hinge) {
    io(hinge.surplus, hinge.conflicting, hinge.force, hinge.limitTorque, hinge.motorTorque,
       hinge.meanForce, hinge.meanTorque, hinge.meanMotorTorque, hinge.springTorque);
    hinge.used = io.below(2, bool{hinge.used});
    hinge.iterative = io.below(2, bool{hinge.iterative});
    hinge.internal = io.below(2, bool{hinge.internal});
}

void transfer(auto& io, Grid::Move& move) { io(move.past, move.id); }
void transfer(auto& io, Grid::Layout::Entry& it) { io(it.bounds, it.id, it.lane, it.hasPast); }
void transfer(auto& io, Grid::Layout::Cell& it) { io(it.block, it.place, it.kind, it.entries); }
void transfer(auto& io, Grid::Layout::Reach& it) { io(it.extent, it.largest); }
void transfer(auto& io, Grid::Layout& it) { io(it.cells, it.freeBlocks, it.reaches, it.moves); }

/// What is no list of records.
void transfer(auto& io, State& state) {
    io(state.def, state.events, state.coming, state.epoch, state.epochStep, state.stepCount,
       state.stepFraction, state.serial, state.partSerial, state.revision, state.changedJoints);
}

} // namespace fulcrum::detail
