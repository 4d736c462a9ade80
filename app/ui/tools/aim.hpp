// What the building tools share: snapping in screen terms, drafts, and the bar's controls.
#pragma once

#include "host/sketch/snap.hpp"
#include "ui/tools/tool.hpp"

namespace fulcrum::ui {

struct SnapChoices {
    bool on = true;
    bool grid = true;
    bool centres = true;
    bool corners = true;
};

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

/// Makes something of a drag. A click makes it at its usual size.
class DragTool : public Tool {
public:
    void update(Context& context, const Pointer& pointer) final;
    void draw(Context& context, const render::Stage& stage) final;
    bool press(Context& context, Key key) final;

protected:
    struct Stroke {
        sketch::Spot from{};
        sketch::Spot to{};
        Vec2 start{}; ///< the same, in the world
        Vec2 end{};
        double step = 0; ///< that lengths are rounded to
    };

    /// Adds it. The spots of a draft are on the ground.
    virtual void make(Context& context, World& world, const Stroke& stroke) const = 0;
    /// The drag that a click stands for, from the point that was clicked.
    [[nodiscard]] virtual std::pair<Vec2, Vec2> usualDrag(double size) const = 0;
    [[nodiscard]] virtual std::string note(const Stroke& stroke) const;
    /// Within the same entry to undo.
    virtual void made(Context& context, const Compound& things) const;

private:
    std::optional<sketch::Snapped> aim_;
    std::optional<Stroke> stroke_;
};

} // namespace fulcrum::ui
