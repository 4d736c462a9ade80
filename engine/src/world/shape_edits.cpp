// Edits of one shape, which leave the parts and pairs of its body's other shapes in place.
#include "collision/padding.hpp"
#include "collision/pairs.hpp"
#include "schema/table.hpp"
#include "state/awake.hpp"
#include "world/body_build.hpp"
#include "world/edits.hpp"
#include "world/shape_handles.hpp"

namespace fulcrum::detail {
namespace {

/// Throws Error, as massOf does. Only a dynamic body's other shapes are looked at.
template <class Change> MassData massAfter(const BodyDef& def, const Change& change) {
    if (def.type != BodyType::Dynamic) {
        return {};
    }
    BodyDef changed = def;
    change(changed.shapes);
    return massOf(changed);
}

template <class Item> void replaceByLast(std::vector<Item>& items, std::size_t index) {
    std::swap(items[index], items.back());
    items.pop_back();
}

/// Wakes all that is near a shape, and then visits their pairs. What lies on the next tile must
/// take a new look too, since a seam may open under it.
template <class Visit>
void disturb(State& state, std::uint32_t body, std::uint32_t shape, const Visit& visit) {
    state.eachPair(body, [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        const std::size_t side = pair.sideOf(body);
        if (state.parts[pair.parts[side]].shape == shape) {
            if (const std::uint32_t other = pair.bodies[1 - side]; state.bodies[other].dynamic()) {
                stirBody(state, other);
            }
            visit(id);
        }
    });
}

std::uint32_t& linkTo(State& state, std::uint32_t body, std::uint32_t shape) {
    const std::uint32_t before = state.partBefore(body, shape);
    return before == none ? state.bodies[body].firstPart : state.parts[before].next;
}

void insertParts(State& state, std::uint32_t body, std::uint32_t shape,
                 std::span<const Convex> convexes) {
    if (state.infos[body].def.enabled) {
        createShapeParts(state, body, shape, convexes, state.partBefore(body, shape));
        state.eachPartOf(body, shape, [&](std::uint32_t part) { fitNewPart(state, part); });
    }
}

void eraseParts(State& state, std::uint32_t body, std::uint32_t shape) {
    if (const std::uint32_t lead = state.infos[body].shapes[shape].lead; lead != none) {
        disturb(state, body, shape, [&](std::uint32_t pair) { destroyPair(state, pair); });
        state.eachPartOf(body, shape, [&](std::uint32_t part) { releasePart(state, part); });
        linkTo(state, body, shape) = state.parts[lead].next;
    }
}

/// Into the place of a shape whose parts have been erased.
void moveLastParts(State& state, std::uint32_t body, std::uint32_t shape) {
    const std::vector<ShapeSlot>& slots = state.infos[body].shapes;
    const auto last = static_cast<std::uint32_t>(slots.size() - 1);
    state.eachPartOf(body, last, [&](std::uint32_t part) { state.parts[part].shape = shape; });
    if (shape + 1 < last && slots[last].lead != none) {
        std::uint32_t& afterLast = state.parts[slots[last].lead].next;
        const std::uint32_t run = std::exchange(state.bodies[body].firstPart, afterLast);
        afterLast = std::exchange(linkTo(state, body, shape), run);
    }
}

/// Its material stays where it is, and goes on as it was going.
void shiftCentre(State& state, std::uint32_t index, const MassData& mass) {
    Body& body = state.bodies[index];
    BodyInfo& info = state.infos[index];
    const Pose origin = originOf(state, index);
    const Vec2 centre = mass.centre == info.localCentre ? body.centre : origin.toWorld(mass.centre);
    const Vec2 shift = centre - body.centre;
    info.def.position = origin.position;
    info.pending.torque -= cross(shift, info.pending.force);
    body.velocity = body.velocityAt(shift);
    body.centre = centre;
    state.eachPair(index, [&](std::uint32_t id) {
        Pair& pair = state.pairs[id];
        for (Short2& arm : pair.sideOf(index) == 0 ? pair.armsA : pair.armsB) {
            arm = Short2::of(arm.wide() - shift);
        }
    });
}

void finishEdit(State& state, std::uint32_t body, const MassData& mass) {
    ++state.revision;
    state.replan = true;
    if (state.bodies[body].dynamic()) {
        wakeBody(state, body);
        shiftCentre(state, body, mass);
        adoptMass(state, body, mass);
        recentreParts(state, body);
        reviewPairs(state, body);
        wakeJoined(state, body);
    }
}

} // namespace

ShapeHandle addShape(State& state, std::uint32_t body, const ShapeDef& def) {
    schema::validate(def);
    const std::vector<Convex> convexes = convexParts(def);
    BodyInfo& info = state.infos[body];
    const MassData mass = massAfter(info.def, [&](auto& shapes) { shapes.push_back(def); });

    const auto shape = static_cast<std::uint32_t>(info.shapes.size());
    info.def.shapes.push_back(def);
    numberShapes(state, body, info.def.shapes.size());
    insertParts(state, body, shape, convexes);
    finishEdit(state, body, mass);
    return {state.bodyId(body), info.shapeSerial};
}

void setShape(State& state, std::uint32_t body, std::uint32_t shape, const ShapeDef& def) {
    schema::validate(def);
    BodyInfo& info = state.infos[body];
    if (def == info.def.shapes[shape]) {
        return;
    }
    const bool reshaped = !sameParts(def, info.def.shapes[shape]);
    const std::vector<Convex> convexes = reshaped ? convexParts(def) : std::vector<Convex>{};
    const MassData mass = massAfter(info.def, [&](auto& shapes) { shapes[shape] = def; });

    info.def.shapes[shape] = def;
    if (reshaped) {
        eraseParts(state, body, shape);
        insertParts(state, body, shape, convexes);
    } else {
        state.eachPartOf(body, shape, [&](std::uint32_t part) {
            copyFilter(state, part);
            state.grid.forgetPast(part);
        });
        disturb(state, body, shape, [&](std::uint32_t pair) { reviewPair(state, pair); });
    }
    finishEdit(state, body, mass);
}

void removeShape(State& state, std::uint32_t body, std::uint32_t shape) {
    BodyInfo& info = state.infos[body];
    const MassData mass = massAfter(info.def, [&](auto& shapes) { replaceByLast(shapes, shape); });

    const auto last = static_cast<std::uint32_t>(info.shapes.size() - 1);
    eraseParts(state, body, shape);
    unlistShape(state, body, shape);
    if (shape != last) {
        unlistShape(state, body, last);
        moveLastParts(state, body, shape);
    }
    replaceByLast(info.shapes, shape);
    replaceByLast(info.def.shapes, shape);
    if (shape != last) {
        listShape(state, body, shape);
    }
    finishEdit(state, body, mass);
}

} // namespace fulcrum::detail
