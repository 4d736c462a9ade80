#pragma once

#include <fulcrum/shape.hpp>

#include <span>

namespace fulcrum::editing {

/// The shapes of each piece that a cut leaves of a body. All is in the body's frame.
std::vector<std::vector<ShapeDef>> sever(std::span<const ShapeDef> shapes, Vec2 from, Vec2 to);

} // namespace fulcrum::editing
