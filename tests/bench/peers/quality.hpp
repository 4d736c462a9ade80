// Measures an engine's errors from its bodies' poses alone, so that all are measured alike.
#pragma once

#include "engine.hpp"

namespace fulcrum::bench {

/// Lengths are in metres, and are means over the moments inspected.
struct Quality {
    double penetration = 0; ///< the depths of all overlaps, summed, for each dynamic body
    double deepest = 0;
    double gap = 0; ///< how far a joint is open, for each joint
    double widestGap = 0;
    double drift = 0; ///< the furthest that a body is from its start, if none should move
    double lost = 0;  ///< bodies that are beyond a wall, or nowhere

    Quality& add(const Quality& other, double weight);
};

class Inspector {
public:
    Inspector(const Workload& scene, std::size_t slots) : scene_(scene), bodies_(slots) {}

    /// The batch must outlive this.
    void add(const Batch& batch);
    [[nodiscard]] Quality inspect(const Engine& engine) const;
    [[nodiscard]] double widestGap(const Engine& engine) const;

private:
    struct Joint {
        const Link* link;
        Anchors anchors;

        [[nodiscard]] double gap(const Pose& a, const Pose& b) const;
    };
    struct Body {
        const BodyDef* def = nullptr;
        std::vector<std::pair<const ShapeDef*, Convex>> parts{};
        std::vector<Joint> joints{}; ///< those in which it is B
    };
    struct Placed;

    [[nodiscard]] std::vector<Pose> posesIn(const Engine& engine) const;
    [[nodiscard]] bool mayTouch(const Placed& a, const Placed& b) const;
    void measureOverlaps(std::span<const Pose> poses, Quality& quality) const;
    void measureGaps(std::span<const Pose> poses, Quality& quality) const;

    const Workload& scene_;
    std::vector<Body> bodies_;
};

} // namespace fulcrum::bench
