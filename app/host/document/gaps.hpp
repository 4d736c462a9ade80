// A plugin's code holds handles from its own build. A file that lacks some of what it built would
// give those handles to other things, so the file lists the gaps, and they are made again.
#pragma once

#include <fulcrum/world.hpp>

namespace fulcrum::host {

/// Places in the order of building, from 0.
struct Gaps {
    std::vector<std::uint32_t> bodies{};
    std::vector<std::uint32_t> joints{};
};

/// What `built` has, and `edited` no longer has.
Gaps gapsBetween(const World& built, const World& edited);
/// The same scene, in which the handles at those places have been given out and removed.
World withGaps(const World& world, const Gaps& gaps);

} // namespace fulcrum::host
