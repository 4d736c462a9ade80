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
/// The shape there that is drawn on top. Hidden bodies are passed over.
std::optional<ShapeId> shapeAt(const Context& context, Vec2 point, double reach,
                               QueryFilter filter = QueryFilter::everything());
/// A pin wins over the body that it is on, and a body over a link that only crosses it.
Selection thingAt(const Context& context, Vec2 point);

/// A cross on the grid, a ring on a centre, or a square on a corner.
void drawAim(const render::Stage& stage, const sketch::Snapped& aim);
/// Text beside the pointer.
void drawNote(const render::Stage& stage, Vec2 at, std::string text);
/// Draws what `make` adds to an empty world, or nothing if it throws Error.
void drawDraft(const render::Stage& stage, const std::function<void(World&)>& make);

Compound selectedThings(const Context& context);
/// Those of them that are not locked.
Compound unlockedThings(const Context& context);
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

/// What has been typed while drawing: a length, and after a semicolon another length or an angle.
struct TypedSize {
    std::optional<double> first{};
    std::optional<double> second{};
};

/// Throws Error with the cause. An angle with no unit is in degrees.
TypedSize readTypedSize(const Context& context, std::string_view text, bool twoLengths = false);
/// Backspace takes a letter back, and Esc all of them. False if there were none.
bool eraseTyped(std::string& text, Tool::Key key);
/// The note beside the pointer, with what is being typed.
std::string withTyped(const std::string& note, const std::string& typed);
/// Zooms to what has been made with a typed size, if that is a speck or does not fit the view.
void bringToScale(Context& context, const Compound& things);

struct Stroke {
    sketch::Spot from{};
    sketch::Spot to{};
    Vec2 start{}; ///< the same, in the world
    Vec2 end{};
    double step = 0; ///< that lengths are rounded to
    bool typed = false;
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
    bool boxed = false; ///< a typed size is a width and a height, and not a length and an angle
};

std::function<std::unique_ptr<Tool>()> dragTool(const DragRecipe& recipe);

} // namespace fulcrum::ui
