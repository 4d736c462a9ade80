// Chains of links that follow a path: a track round its wheels, or a chain laid in a pot.
#pragma once

#include "kit.hpp"

#include <span>

namespace fulcrum::kit {

/// The ends of `links` equal stretches of a path.
inline std::vector<Vec2> evenlyAlong(std::span<const Vec2> path, int links) {
    std::vector<double> reached{0};
    for (std::size_t i = 1; i < path.size(); ++i) {
        reached.push_back(reached.back() + length(path[i] - path[i - 1]));
    }
    std::vector<Vec2> ends;
    for (int link = 0; link < links; ++link) {
        const double along = reached.back() * link / links;
        const std::size_t next = std::ranges::upper_bound(reached, along) - reached.begin();
        const double share = (along - reached[next - 1]) / (reached[next] - reached[next - 1]);
        ends.push_back(lerp(path[next - 1], path[next], share));
    }
    ends.push_back(path.back());
    return ends;
}

/// Adds `link1` from the first point to the second, and so on, with `pin1` after it. A link's
/// origin is its first end, and `make` gives the rest of it from its number and its other end. Ends
/// that meet are pinned together.
template <class Make> void addLinks(World& world, std::span<const Vec2> ends, const Make& make) {
    std::vector<BodyId> links;
    const auto count = static_cast<int>(ends.size()) - 1;
    for (int i = 0; i < count; ++i) {
        BodyDef def = make(i + 1, ends[i + 1] - ends[i]);
        def.name = numbered("link", i + 1);
        def.position = ends[i];
        links.push_back(world.add(def));
    }
    for (int i = 1; i < count + (ends.front() == ends.back() ? 1 : 0); ++i) {
        pin(world, numbered("pin", i), links[i - 1], links[i % count], ends[i]);
    }
}

} // namespace fulcrum::kit
