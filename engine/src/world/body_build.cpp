#include "world/body_build.hpp"

#include "collision/padding.hpp"
#include "collision/pairs.hpp"
#include "collision/seams.hpp"

#include <fmt/core.h>

namespace fulcrum::detail {
namespace {

AreaMoments weighShapes(const BodyDef& def, bool byDensity) {
    AreaMoments sum;
    for (const ShapeDef& shape : def.shapes) {
        const AreaMoments own = momentsOf(shape);
        const double density = byDensity ? shape.density : 1;
        const double mass = density * own.area;
        if (mass > 0) {
            const double total = sum.area + mass;
            const Vec2 offset = own.centre - sum.centre;
            sum.inertia += density * own.inertia + sum.area * mass / total * dot(offset, offset);
            sum.centre = sum.area > 0 ? sum.centre + mass / total * offset : own.centre;
            sum.area = total;
        }
    }
    return sum;
}

void giveHull(State& state, Part& part, const Convex& convex) {
    Body& body = state.bodies[part.body];
    part.hull =
        state.hulls.take(transformed(convex, {.position = -state.infos[part.body].localCentre}));
    const Hull& hull = state.hulls[part.hull];
    body.thickness = std::min(body.thickness, hull.thickness);
    body.sweep = std::max(body.sweep, hull.sweep);
    body.reach = std::max(body.reach, hull.sweep + convex.radius);
}

void forgetSize(Body& body) {
    body.reach = body.sweep = 0;
    body.thickness = infinity;
}

} // namespace

MassData massOf(const BodyDef& def) {
    if (def.type != BodyType::Dynamic) {
        return {};
    }
    AreaMoments weighed = weighShapes(def, true);
    const bool weightless = weighed.area == 0;
    if (weightless) {
        weighed = weighShapes(def, false);
    }
    MassData data{.mass = def.mass.value_or(weightless ? 1 : weighed.area),
                  .centre = def.customCentre.value_or(weighed.centre),
                  .massless = weightless && !def.mass};
    const double spread = weighed.area > 0 ? weighed.inertia / weighed.area : 0;
    data.inertia = def.customInertia.value_or(data.mass * spread);
    // The contact kernels work in float, on masses and their inverses.
    const auto workable = [](double value) { return value >= 1e-24 && value <= 1e24; };
    if (!workable(data.mass) || (data.inertia != 0 && !workable(data.inertia))) {
        throw Error(
            fmt::format("its mass of {} kg and inertia of {} kg m^2 must each be from 1e-24 "
                        "to 1e24",
                        data.mass, data.inertia));
    }
    return data;
}

std::vector<std::vector<Convex>> partsOf(const BodyDef& def) {
    std::vector<std::vector<Convex>> parts;
    parts.reserve(def.shapes.size());
    for (const ShapeDef& shape : def.shapes) {
        try {
            parts.push_back(convexParts(shape));
        } catch (const Error& error) {
            throw Error(fmt::format("{}{}shapes.{}: {}", def.name, def.name.empty() ? "" : ".",
                                    parts.size(), error.what()));
        }
    }
    return parts;
}

bool sameParts(const ShapeDef& a, const ShapeDef& b) {
    return a.geometry == b.geometry && a.offset == b.offset && a.angle == b.angle &&
           a.scale == b.scale && a.sensor == b.sensor && a.fluid == b.fluid;
}

bool sameParts(const BodyDef& a, const BodyDef& b) {
    return a.type == b.type && a.enabled == b.enabled &&
           std::ranges::equal(a.shapes, b.shapes,
                              [](const ShapeDef& p, const ShapeDef& q) { return sameParts(p, q); });
}

void adopt(State& state, std::uint32_t index, const BodyDef& def, const MassData& mass) {
    Body& body = state.bodies[index];
    state.infos[index].def = def;
    adoptMass(state, index, mass);
    const bool moves = def.type != BodyType::Static;
    body.type = def.type;
    body.velocity = moves ? def.velocity : Vec2{};
    body.spin = moves && !def.fixedRotation ? def.angularVelocity : 0;
    body.bullet = def.bullet;
    body.canSleep = def.canSleep;
    body.pushed = true;
    body.gravityScale = def.gravityScale;
    body.linearDamping = def.linearDamping;
    body.angularDamping = def.angularDamping;
}

void adoptMass(State& state, std::uint32_t index, const MassData& mass) {
    BodyInfo& info = state.infos[index];
    Body& body = state.bodies[index];
    info.mass = mass.mass;
    info.inertia = mass.inertia;
    info.localCentre = mass.centre;
    info.massless = mass.massless;
    body.invMass = mass.mass > 0 ? 1 / mass.mass : 0;
    body.invInertia = mass.inertia > 0 && !info.def.fixedRotation ? 1 / mass.inertia : 0;
}

void createShapeParts(State& state, std::uint32_t index, std::uint32_t shape,
                      std::span<const Convex> convexes, std::uint32_t before) {
    ShapeSlot& slot = state.infos[index].shapes[shape];
    slot.lead = none;
    for (const Convex& convex : convexes) {
        const std::uint32_t id = takeIndex(state.parts, state.freeParts);
        std::uint32_t& link =
            before == none ? state.bodies[index].firstPart : state.parts[before].next;
        slot.lead = slot.lead == none ? id : slot.lead;
        state.parts[id] = {.body = index,
                           .shape = shape,
                           .next = std::exchange(link, id),
                           .lead = slot.lead,
                           .alone = convexes.size() == 1,
                           .seamed = true,
                           .serial = ++state.partSerial,
                           .shapeSerial = slot.serial};
        giveHull(state, state.parts[id], convex);
        copyFilter(state, id);
    }
}

void createParts(State& state, std::uint32_t index, const std::vector<std::vector<Convex>>& parts) {
    forgetSize(state.bodies[index]);
    for (std::uint32_t shape = 0; shape < parts.size() && state.infos[index].def.enabled; ++shape) {
        createShapeParts(state, index, shape, parts[shape], none);
    }
    markSeams(state, index);
}

void recentreParts(State& state, std::uint32_t index) {
    forgetSize(state.bodies[index]);
    std::vector<Convex> convexes;
    state.eachPart(index, [&](std::uint32_t id) {
        if (convexes.empty()) {
            convexes = convexParts(state.shapeOf(id));
        }
        state.hulls.release(state.parts[id].hull);
        giveHull(state, state.parts[id], convexes.back());
        convexes.pop_back();
        state.grid.erase(id);
    });
    state.eachPair(index, [&](std::uint32_t id) {
        Pair& pair = state.pairs[id];
        pair.hulls = {state.parts[pair.parts[0]].hull, state.parts[pair.parts[1]].hull};
    });
    markSeams(state, index);
    refit(state, index);
}

void releasePart(State& state, std::uint32_t part) {
    state.grid.erase(part);
    state.hulls.release(state.parts[part].hull);
    state.parts[part].body = none;
    state.freeParts.push_back(part);
}

void destroyParts(State& state, std::uint32_t index) {
    state.eachPair(index, [&](std::uint32_t pair) { destroyPair(state, pair); });
    state.eachPart(index, [&](std::uint32_t part) { releasePart(state, part); });
    state.bodies[index].firstPart = none;
    for (ShapeSlot& slot : state.infos[index].shapes) {
        slot.lead = none;
    }
}

void copyFilter(State& state, std::uint32_t id) {
    Part& part = state.parts[id];
    const ShapeDef& shape = state.shapeOf(id);
    part.layers = shape.layers;
    part.masks = shape.masks;
    part.group = shape.group;
    part.solid = !shape.sensor && !shape.fluid;
    part.fluid = shape.fluid && !shape.sensor;
    part.oneWay = shape.oneWay;
    const auto narrow = [](double x) { return static_cast<float>(std::clamp(x, -1e12, 1e12)); };
    part.surface = {narrow(shape.friction), narrow(shape.staticFriction.value_or(shape.friction)),
                    narrow(shape.restitution), narrow(shape.surfaceSpeed)};
    part.rollingFriction = narrow(shape.rollingFriction);
}

} // namespace fulcrum::detail
