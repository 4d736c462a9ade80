#include "geometry/hull.hpp"

#include <bit>

namespace fulcrum::detail {
namespace {

double halfThickness(const Hull& hull) {
    double least = hull.convex.count > 2 ? infinity : 0;
    for (std::size_t i = 0; i < hull.convex.count && hull.convex.count > 2; ++i) {
        double width = 0;
        for (const Vec2 vertex : hull.convex.core()) {
            width = std::max(width, dot(hull.convex.vertices[i] - vertex, hull.normals[i]));
        }
        least = std::min(least, width / 2);
    }
    return least + hull.convex.radius;
}

std::uint8_t hashOf(const Convex& convex) {
    std::uint64_t hash = 0;
    const auto mix = [&](double x) {
        hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(x)) * 0x9E3779B97F4A7C15ULL;
    };
    mix(convex.radius);
    for (const Vec2 vertex : convex.core()) {
        mix(vertex.x);
        mix(vertex.y);
    }
    return static_cast<std::uint8_t>(hash >> 56U);
}

} // namespace

Hull hullOf(const Convex& convex) {
    const auto narrow = [](double x) { return static_cast<float>(x); };
    Hull hull{.convex = convex};
    for (std::size_t i = 0; i < convex.count; ++i) {
        const Vec2 vertex = convex.vertices[i];
        const Vec2 normal = -perp(normalised(convex.vertices[hull.after(i)] - vertex));
        hull.normals[i] = normal;
        hull.corners[i] = {narrow(vertex.x), narrow(vertex.y), narrow(normal.x), narrow(normal.y)};
        hull.sweep = std::max(hull.sweep, length(vertex));
    }
    std::ranges::fill(std::span(hull.corners).subspan(convex.count), hull.corners[0]);
    hull.thickness = halfThickness(hull);
    hull.gauge = {narrow(convex.radius), static_cast<float>(convex.count), narrow(hull.sweep),
                  narrow(hull.thickness)};
    return hull;
}

std::uint32_t Hulls::take(const Convex& convex) {
    std::uint32_t& index = recent_[hashOf(convex)];
    const bool known = index < hulls_.size() && hulls_[index].users > 0 &&
                       hulls_[index].convex.radius == convex.radius &&
                       std::ranges::equal(hulls_[index].convex.core(), convex.core());
    if (!known) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(hulls_.size()));
            hulls_.resize(hulls_.size() + 1);
        }
        index = free_.back();
        free_.pop_back();
        hulls_[index] = hullOf(convex);
    }
    ++hulls_[index].users;
    return index;
}

void Hulls::release(std::uint32_t index) {
    if (--hulls_[index].users == 0) {
        free_.push_back(index);
    }
}

} // namespace fulcrum::detail
