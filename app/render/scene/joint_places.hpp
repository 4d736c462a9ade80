#pragma once

#include "render/scene/figures.hpp"

namespace fulcrum::render {

/// Where a joint's two ends are in the picture.
struct JointEnds {
    Vec2 a{};
    Vec2 b{};
};

JointEnds endsOf(const World& world, const Figures& figures, const JointDef& def);

} // namespace fulcrum::render
