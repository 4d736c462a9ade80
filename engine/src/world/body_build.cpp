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

bool sameParts(const BodyDef& a, const BodyDef& b) {
    return a.type == b.type && a.enabled == b.enabled &&
           std::ranges::equal(a.shapes, b.shapes, [](const ShapeDef& p, const ShapeDef& q) {
               return p.geometry == q.geometry && p.offset == q.offset && p.angle == q.angle &&
                      p.scale == q.scale && p.sensor == q.sensor && p.fluid == q.fluid;
           });
}

void createParts(State& state, std::uint32_t index, const std::vector<std::vector<Convex>>& parts) {
    Body& body = state.bodies[index];
    const BodyInfo& info = state.infos[index];
    body.reach = body.sweep = 0;
    body.thickness = infinity;
    for (std::uint32_t shape = 0; shape < parts.size() && info.def.enabled; ++shape) {
        std::uint32_t lead = none;
        for (const Convex& convex : parts[shape]) {
            const std::uint32_t id = takeIndex(state.parts, state.freeParts);
            lead = lead == none ? id : lead;
            Part& part = state.parts[id];
            part.body = index;
            part.shape = shape;
            part.serial = ++state.partSerial;
            part.next = body.firstPart;
            part.lead = lead;
            part.alone = parts[shape].size() == 1;
            part.hull = state.hulls.take(transformed(convex, {.position = -info.localCentre}));
            body.firstPart = id;
            const Hull& hull = state.hulls[part.hull];
            body.thickness = std::min(body.thickness, hull.thickness);
            body.sweep = std::max(body.sweep, hull.sweep);
            body.reach = std::max(body.reach, hull.sweep + convex.radius);
        }
    }
    markSeams(state, index);
    copyFilters(state, index);
    refit(state, index);
}

void destroyParts(State& state, std::uint32_t index) {
    state.eachPair(index, [&](std::uint32_t pair) { destroyPair(state, pair); });
    state.eachPart(index, [&](std::uint32_t part) {
        state.grid.erase(part);
        state.hulls.release(state.parts[part].hull);
        state.parts[part].body = none;
        state.freeParts.push_back(part);
    });
    state.bodies[index].firstPart = none;
}

void copyFilters(State& state, std::uint32_t body) {
    state.eachPart(body, [&](std::uint32_t id) {
        Part& part = state.parts[id];
        const ShapeDef& shape = state.shapeOf(id);
        part.layers = shape.layers;
        part.masks = shape.masks;
        part.group = shape.group;
        part.solid = !shape.sensor && !shape.fluid;
        part.fluid = shape.fluid && !shape.sensor;
        part.oneWay = shape.oneWay;
        const auto narrow = [](double x) { return static_cast<float>(std::clamp(x, -1e12, 1e12)); };
        part.surface = {narrow(shape.friction),
                        narrow(shape.staticFriction.value_or(shape.friction)),
                        narrow(shape.restitution), narrow(shape.surfaceSpeed)};
        part.rollingFriction = narrow(shape.rollingFriction);
    });
}

} // namespace fulcrum::detail
