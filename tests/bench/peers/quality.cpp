#include "quality.hpp"

namespace fulcrum::bench {

struct Inspector::Placed {
    Slot body;
    const ShapeDef* shape;
    Convex part;
    Bounds bounds;
};

Quality& Quality::add(const Quality& other, double weight) {
    for (const auto field : {&Quality::penetration, &Quality::deepest, &Quality::gap,
                             &Quality::widestGap, &Quality::drift, &Quality::lost}) {
        this->*field += weight * other.*field;
    }
    return *this;
}

void Inspector::add(const Batch& batch) {
    Slot slot = batch.first;
    for (const BodyDef& def : batch.bodies) {
        Body& body = bodies_[slot++] = {&def};
        for (const ShapeDef& shape : def.shapes) {
            for (const Convex& part : convexParts(shape)) {
                body.parts.emplace_back(&shape, part);
            }
        }
    }
    for (const Hinge& hinge : batch.hinges) {
        bodies_[hinge.b].links.push_back({hinge.a, localAnchors(batch, hinge)});
    }
}

Quality Inspector::inspect(const Engine& engine) const {
    Quality quality;
    std::vector<Pose> poses(bodies_.size());
    int dynamic = 0;
    for (Slot slot = 0; slot < bodies_.size(); ++slot) {
        const BodyDef* def = bodies_[slot].def;
        if (def == nullptr) {
            continue;
        }
        poses[slot] = engine.pose(slot);
        const Vec2 at = poses[slot].position;
        if (def->type == BodyType::Dynamic) {
            ++dynamic;
            quality.lost += !isFinite(at) || (scene_.holds && !scene_.holds(at)) ? 1 : 0;
            if (scene_.standsStill) {
                quality.drift = std::max(quality.drift, length(at - def->position));
            }
        }
    }
    measureOverlaps(poses, quality);
    quality.penetration /= std::max(dynamic, 1);
    measureGaps(poses, quality);
    return quality;
}

bool Inspector::mayTouch(const Placed& a, const Placed& b) const {
    const auto hangsFrom = [&](Slot child, Slot parent) {
        return std::ranges::count(bodies_[child].links, parent, &Link::a) > 0;
    };
    const auto dynamic = [&](Slot slot) { return bodies_[slot].def->type == BodyType::Dynamic; };
    return a.body != b.body && (dynamic(a.body) || dynamic(b.body)) &&
           filtersMeet(*a.shape, *b.shape) && !hangsFrom(a.body, b.body) &&
           !hangsFrom(b.body, a.body);
}

void Inspector::measureOverlaps(std::span<const Pose> poses, Quality& quality) const {
    std::vector<Placed> placed;
    for (Slot slot = 0; slot < bodies_.size(); ++slot) {
        for (const auto& [shape, local] : bodies_[slot].parts) {
            if (isFinite(poses[slot].position)) {
                const Convex part = transformed(local, poses[slot]);
                placed.push_back({slot, shape, part, boundsOf(part)});
            }
        }
    }
    // A sweep along x.
    std::vector<std::pair<Bounds, const Placed*>> order(placed.size());
    std::ranges::transform(placed, order.begin(),
                           [](const Placed& one) { return std::pair{one.bounds, &one}; });
    std::ranges::sort(order, {}, [](const auto& entry) { return entry.first.min.x; });
    for (auto a = order.begin(); a != order.end(); ++a) {
        for (auto b = a + 1; b != order.end() && b->first.min.x <= a->first.max.x; ++b) {
            if (a->first.overlaps(b->first) && mayTouch(*a->second, *b->second)) {
                const double depth = -separationOf(a->second->part, b->second->part).distance;
                quality.penetration += std::max(depth, 0.0);
                quality.deepest = std::max(quality.deepest, depth);
            }
        }
    }
}

void Inspector::measureGaps(std::span<const Pose> poses, Quality& quality) const {
    int joints = 0;
    for (Slot slot = 0; slot < bodies_.size(); ++slot) {
        for (const auto& [a, anchors] : bodies_[slot].links) {
            const Vec2 onA = a ? poses[*a].toWorld(anchors.first) : anchors.first;
            const double gap = length(poses[slot].toWorld(anchors.second) - onA);
            quality.gap += gap;
            quality.widestGap = std::max(quality.widestGap, gap);
            ++joints;
        }
    }
    quality.gap /= std::max(joints, 1);
}

} // namespace fulcrum::bench
