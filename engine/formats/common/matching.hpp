// Which things of one state of a scene are which of another. The later may be a saved copy, whose
// handles are those of a new world.
#pragma once

#include <fulcrum/world.hpp>

namespace fulcrum::formats {

template <class Id> struct Matching {
    std::vector<std::pair<Id, Id>> kept{}; ///< before and after
    std::vector<Id> removed{};
    std::vector<Id> added{};
};

// By name. What is left goes by where it stands, and then by handle.
Matching<BodyId> matchBodies(const World& before, const World& after);
Matching<JointId> matchJoints(const World& before, const World& after);

inline constexpr std::size_t nowhere = std::numeric_limits<std::size_t>::max();

/// For each shape, the earlier one that it is, or `nowhere`. Shapes have no handles, so this goes
/// by their geometry, and pairs off in order those that are left if they are as many.
std::vector<std::size_t> matchShapes(std::span<const ShapeDef> before,
                                     std::span<const ShapeDef> after);

} // namespace fulcrum::formats
