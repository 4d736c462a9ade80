#include "query/search.hpp"

#include <fulcrum/edit.hpp>

#include <map>

namespace fulcrum::editing {
namespace {

struct Impulse {
    BodyId body{};
    Vec2 impulse{};
    Vec2 point{};
};

/// The width of some parts, across a direction.
double widthAcross(std::span<const Convex> parts, Vec2 way, Vec2 origin) {
    double low = infinity;
    double high = -infinity;
    for (const Convex& part : parts) {
        for (const Vec2 vertex : part.core()) {
            low = std::min(low, cross(way, vertex - origin) - part.radius);
            high = std::max(high, cross(way, vertex - origin) + part.radius);
        }
    }
    return high - low;
}

std::optional<Impulse> pushOn(const World& world, BodyId body, std::span<const Convex> parts,
                              const Explosion& explosion) {
    Separation gap{.distance = infinity};
    for (const Convex& part : parts) {
        const Separation found = separationOf(search::pointPart(explosion.position), part);
        gap = found.distance < gap.distance ? found : gap;
    }
    const double beyond = gap.distance - explosion.radius;
    if (beyond > 0 && beyond >= explosion.falloff) {
        return std::nullopt;
    }
    if (gap.distance <= 0) {
        gap.pointB = world.state(body).centre;
        gap.normal = normalised(gap.pointB - explosion.position);
    } else if (explosion.shielding) {
        const auto first =
            castRay(world, explosion.position, gap.distance * gap.normal, explosion.filter);
        if (first && first->shape.body != body && first->distance < gap.distance * (1 - 1e-9)) {
            return std::nullopt;
        }
    }
    const double strength = beyond > 0 ? 1 - beyond / explosion.falloff : 1;
    const double size =
        strength * explosion.impulsePerLength * widthAcross(parts, gap.normal, gap.pointB);
    planar::requireFinite("an explosion's impulse", size);
    return Impulse{body, size * gap.normal, gap.pointB};
}

} // namespace
} // namespace fulcrum::editing

namespace fulcrum {

std::vector<BodyId> explode(World& world, const Explosion& explosion) {
    planar::requireFinite("an explosion's position", explosion.position);
    planar::requireNotNegative("an explosion's radius", explosion.radius);
    planar::requireNotNegative("an explosion's falloff", explosion.falloff);
    planar::requireFinite("an explosion's impulsePerLength", explosion.impulsePerLength);

    QueryFilter filter = explosion.filter;
    filter.staticBodies = filter.kinematicBodies = false;
    const double reach = std::min(explosion.radius + explosion.falloff, 1e15);
    const Bounds region = Bounds{explosion.position, explosion.position}.padded(reach);
    std::map<BodyId, std::vector<Convex>> partsByBody;
    for (const ShapeId shape : shapesIn(world, region, filter)) {
        const auto parts = search::partsAt(world.shape(shape), world.state(shape.body).pose);
        auto& all = partsByBody[shape.body];
        all.insert(all.end(), parts.begin(), parts.end());
    }

    std::vector<editing::Impulse> pushes;
    for (const auto& [body, parts] : partsByBody) {
        if (const auto push = editing::pushOn(world, body, parts, explosion)) {
            pushes.push_back(*push);
        }
    }
    std::vector<BodyId> pushed;
    for (const editing::Impulse& push : pushes) {
        world.applyImpulse(push.body, push.impulse, push.point);
        pushed.push_back(push.body);
    }
    return pushed;
}

} // namespace fulcrum
