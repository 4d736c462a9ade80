#include "quality.hpp"

namespace fulcrum::bench {

struct Inspector::Placed {
    Slot body;
    const ShapeDef* shape;
    Convex part;
    Bounds bounds;
};

double Inspector::Joint::gap(const Pose& a, const Pose& b) const {
    const Vec2 between = b.toWorld(anchors.b) - a.toWorld(anchors.a);
    const double apart = length(between);
    if (const auto* wheel = std::get_if<Wheel>(&link->kind)) {
        return std::abs(cross(rotate(a.rotation, normalised(wheel->axis)), between));
    }
    if (const auto* rope = std::get_if<Rope>(&link->kind)) {
        return std::max(apart - rope->max.value_or(anchors.apart), 0.0);
    }
    if (const auto* rod = std::get_if<Distance>(&link->kind)) {
        return std::max({apart - rod->max.value_or(anchors.apart),
                         rod->min.value_or(anchors.apart) - apart, 0.0});
    }
    return apart;
}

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
    for (const Link& link : batch.links) {
        bodies_[link.b].joints.push_back({&link, anchorsOf(batch, link)});
    }
}

std::vector<Pose> Inspector::posesIn(const Engine& engine) const {
    std::vector<Pose> poses(bodies_.size());
    for (Slot slot = 0; slot < bodies_.size(); ++slot) {
        if (bodies_[slot].def != nullptr) {
            poses[slot] = engine.pose(slot);
        }
    }
    return poses;
}

double Inspector::widestGap(const Engine& engine) const {
    Quality quality;
    measureGaps(posesIn(engine), quality);
    return quality.widestGap;
}

Quality Inspector::inspect(const Engine& engine) const {
    Quality quality;
    const std::vector<Pose> poses = posesIn(engine);
    int dynamic = 0;
    for (Slot slot = 0; slot < bodies_.size(); ++slot) {
        const BodyDef* def = bodies_[slot].def;
        if (def == nullptr) {
            continue;
        }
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
    const auto ignores = [&](Slot child, Slot parent) {
        return std::ranges::any_of(bodies_[child].joints, [&](const Joint& joint) {
            return joint.link->ignore && joint.link->a == parent;
        });
    };
    const auto dynamic = [&](Slot slot) { return bodies_[slot].def->type == BodyType::Dynamic; };
    return a.body != b.body && (dynamic(a.body) || dynamic(b.body)) &&
           filtersMeet(*a.shape, *b.shape) && !ignores(a.body, b.body) && !ignores(b.body, a.body);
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
        for (const Joint& joint : bodies_[slot].joints) {
            const double gap =
                joint.gap(joint.link->a ? poses[*joint.link->a] : Pose{}, poses[slot]);
            quality.gap += gap;
            quality.widestGap = std::max(quality.widestGap, std::isnan(gap) ? infinity : gap);
            ++joints;
        }
    }
    quality.gap /= std::max(joints, 1);
}

} // namespace fulcrum::bench
