// The parts of the world's picture. Each is drawn by a file of its own.
#pragma once

#include "render/canvas/canvas.hpp"
#include "render/scene/figures.hpp"

#include <fulcrum/sdk/overlay.hpp>

namespace fulcrum::render {

class Loads;

/// What may be drawn besides the bodies.
struct Layers {
    bool grid = true;
    bool sprites = true; ///< a level's, and the user's own images
    bool marks = true;   ///< tracers, notes, rulers and protractors
    bool joints = true;
    bool loads = false; ///< as figures
    bool contacts = false;
    bool centres = false;
    bool bounds = false;
    bool velocities = false;
    bool sleep = false;
    bool names = false;
    bool forces = false; ///< on the selected body

    friend bool operator==(const Layers&, const Layers&) = default;
};

/// Everything that a frame is drawn from, and on.
struct Stage {
    Canvas& canvas;
    const World& world;
    const Figures& figures;
    const Palette& palette;
    const Layers& layers;
};

/// `spacing` is the distance between its strong lines.
void drawGrid(Canvas& canvas, const Palette& palette, double spacing);
/// Between its fine lines: a round length too.
double fineSpacing(double spacing);
/// `dress` is called for each dressed body, at its place in the order.
void drawBodies(const Stage& stage, const std::function<void(BodyId)>& dress = {});
void paintBody(const Stage& stage, BodyId body, const Paint& paint);
/// Its shapes, plainly and at another pose.
void drawBodyAt(const Stage& stage, BodyId body, const Pose& pose, const Paint& paint);
void drawJoints(const Stage& stage, const Loads& loads);
void drawJointHighlight(const Stage& stage, JointId joint, Colour colour);
/// Contacts, centres of mass, bounds, velocities and names, as far as they are switched on.
void drawDebugLayers(const Stage& stage);
/// A scene's own marks: those that lie behind the bodies, or the others.
void drawMarks(const Stage& stage, std::span<const sdk::Mark> marks, bool behind);
/// One of the colours that a scene names.
Colour inkOf(const Palette& palette, std::uint32_t colour);
/// A labelled arrow for each force on each body, all to one scale, and their sum.
void drawFreeBodies(const Stage& stage, std::span<const BodyId> bodies);

/// The joint whose drawing is nearest to `point`, and how far off it is.
struct JointHit {
    JointId joint{};
    double distance = infinity;
    bool onMark = false; ///< on a pin or the like, and not only along a link
};
JointHit jointNear(const World& world, const Figures& figures, Vec2 point, double within);

} // namespace fulcrum::render
