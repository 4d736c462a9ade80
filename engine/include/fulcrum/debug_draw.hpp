// Draws what the engine sees, through a game's own renderer.
#pragma once

#include <fulcrum/world.hpp>

namespace fulcrum {

/// Only `line` must be written. Points are in the world, in metres, and colours are 0xRRGGBB.
class DebugDraw {
public:
    DebugDraw() = default;
    DebugDraw(const DebugDraw&) = default;
    DebugDraw& operator=(const DebugDraw&) = default;
    virtual ~DebugDraw() = default;

    virtual void line(Vec2 from, Vec2 to, std::uint32_t colour) = 0;
    /// A convex part of a shape. Unless overridden, its outline is drawn as lines.
    virtual void part(const Convex& convex, std::uint32_t colour);
};

struct DebugView {
    Bounds region{{-infinity, -infinity},
                  {infinity, infinity}}; ///< what is far outside is left out
    bool shapes = true;
    bool joints = true;
    bool contacts = false;
    bool bounds = false;   ///< of each part
    double markSize = 0.1; ///< of the crosses at anchors and the normals at contacts
};

void debugDraw(const World& world, DebugDraw& draw, const DebugView& view = {});

} // namespace fulcrum
