// What the building tools share: snapping in screen terms, drafts, and the bar's controls.
#pragma once

#include "host/sketch/snap.hpp"
#include "ui/tools/tools.hpp"

namespace fulcrum::ui {

/// The length of one point of the interface, in metres.
double pointLength(const Context& context);
/// A round length of about a pixel, which keeps free points short in a file.
double fineStep(const Context& context);
/// Between the grid's fine lines.
double gridStep(const Context& context);
/// As the user has chosen. Ctrl leaves only the fine step.
sketch::Snapping snappingFor(Context& context, const Pointer& pointer);
sketch::Snapped aimAt(Context& context, const Pointer& pointer);
sketch::Spot spotUnder(Context& context, const Pointer& pointer);
/// A pin wins over the body that it is on, and a body over a link that only crosses it.
Selection thingAt(const Context& context, Vec2 point);

/// A cross on the grid, a ring on a centre, or a square on a corner.
void drawAim(const render::Stage& stage, const sketch::Snapped& aim);
/// Text beside the pointer.
void drawNote(const render::Stage& stage, Vec2 at, std::string text);
/// Draws what `make` adds to an empty world, or nothing if it throws Error.
void drawDraft(const render::Stage& stage, const std::function<void(World&)>& make);

Compound selectedThings(const Context& context);
/// The inspector shows the first joint, or else the first body.
void selectThings(Context& context, const Compound& things, bool jointFirst = false);

struct OptionSpec {
    const char* name = ""; ///< its landmark is "option NAME"
    std::string_view unit{};
    std::string_view help{};
    double min = 1e-9;
    double max = 1e12;
};

void numberOption(Context& context, const OptionSpec& spec, double& value);
void numberOption(Context& context, const OptionSpec& spec, int& value);
/// An empty box is "auto".
void numberOption(Context& context, const OptionSpec& spec, std::optional<double>& value);
void flagOption(const OptionSpec& spec, bool& value);
void colourOption(std::optional<std::uint32_t>& colour);

struct Stroke {
    sketch::Spot from{};
    sketch::Spot to{};
    Vec2 start{}; ///< the same, in the world
    Vec2 end{};
    double step = 0; ///< that lengths are rounded to
};

/// How a tool makes something of a drag. A click makes it at its usual size.
struct DragRecipe {
    /// The drag that a click stands for, from the point that was clicked, in two grid steps.
    Vec2 from{};
    Vec2 to{};
    void (*options)(Context&) = nullptr;
    /// Adds it. The spots of a draft are on the ground.
    void (*make)(Context&, World&, const Stroke&) = nullptr;
    std::string (*note)(const Stroke&) = nullptr; ///< null for the stroke's length
    /// Within the same entry to undo.
    void (*made)(Context&, const Compound&) = [](Context& context, const Compound& things) {
        selectThings(context, things);
    };
};

std::function<std::unique_ptr<Tool>()> dragTool(const DragRecipe& recipe);

} // namespace fulcrum::ui
