// Convex parts as collision needs them. Equal parts share one hull, which keeps it in the cache.
#pragma once

#include "base/storage.hpp"

#include <fulcrum/geometry.hpp>

#include <cstdint>

namespace fulcrum::detail {

/// A convex part, about its body's centre of mass, with the outward normal of each side. Side i
/// runs from vertex i to the next, so an edge or a capsule has two.
struct alignas(64) Hull {
    struct Corner {
        float x = 0;
        float y = 0;
        float normalX = 0;
        float normalY = 0;
    };

    struct Gauge {
        float radius = 0;
        float count = 0;
        float sweep = 0;     ///< the fastest that turning at 1 rad/s can close a gap
        float thickness = 0; ///< half its least width
    };

    // For the wide kernels. Corners past the last repeat the first.
    Gauge gauge{};
    std::array<Corner, Convex::maxVertices> corners{};

    Convex convex{};
    std::array<Vec2, Convex::maxVertices> normals{};
    double sweep = 0;
    double thickness = 0;
    std::uint32_t users = 0;

    /// The point that is never let through a fixed shape.
    [[nodiscard]] Vec2 middle() const {
        Vec2 sum;
        for (const Vec2 vertex : convex.core()) {
            sum += vertex;
        }
        return sum / static_cast<double>(convex.count);
    }
    [[nodiscard]] std::size_t after(std::size_t i) const {
        return i + 1 == convex.count ? 0 : i + 1;
    }
};

Hull hullOf(const Convex& convex);

class Hulls {
public:
    std::uint32_t take(const Convex& convex);
    void release(std::uint32_t index);

    const Hull& operator[](std::uint32_t index) const { return hulls_[index]; }
    [[nodiscard]] const Hull* data() const { return hulls_.data(); }
    [[nodiscard]] std::size_t memoryUse() const { return hulls_.size() * sizeof(Hull); }

private:
    Flat<Hull> hulls_;
    std::vector<std::uint32_t> free_;
    /// The last hull with each hash. A miss only costs a copy.
    std::array<std::uint32_t, 256> recent_{};
};

} // namespace fulcrum::detail
