// The tools that draw one body.
#include "host/sketch/grips.hpp"
#include "host/sketch/shapes.hpp"
#include "ui/tools/aim.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::ui {
namespace {

/// Each tool remembers its own.
sketch::BodyOptions& bodyOptionsOf(Context& context) {
    return context.toolOptions.bodies[context.tool];
}

constexpr OptionSpec frictionOption{
    "friction", {}, "A pair's friction is the root of the product of the two.", 0, 1000};

void drawBodyOptions(Context& context) {
    sketch::BodyOptions& options = bodyOptionsOf(context);
    numberOption(context, {"mass", "kg", "Of each new body. Auto is 1 kg for each square metre."},
                 options.mass);
    numberOption(context, frictionOption, options.friction);
    flagOption({"fixed", {}, "A static body, which nothing can move."}, options.fixed);
    colourOption(options.colour);
}

void makeBox(Context& context, World& world, const Stroke& stroke) {
    world.add(sketch::boxBetween(stroke.start, stroke.end, bodyOptionsOf(context)));
}

std::string boxNote(const Stroke& stroke) {
    const Vec2 size = stroke.end - stroke.start;
    return fmt::format("{} × {}", sketch::lengthText(std::abs(size.x)),
                       sketch::lengthText(std::abs(size.y)));
}

double radiusOf(const Stroke& stroke) {
    return sketch::rounded(length(stroke.end - stroke.start), stroke.step / 2);
}

void makeCircle(Context& context, World& world, const Stroke& stroke) {
    world.add(sketch::circleAbout(stroke.start, radiusOf(stroke), bodyOptionsOf(context)));
}

std::string circleNote(const Stroke& stroke) {
    return "radius " + sketch::lengthText(radiusOf(stroke));
}

void makeCapsule(Context& context, World& world, const Stroke& stroke) {
    const double radius = stroke.typed ? sketch::roughly(length(stroke.end - stroke.start) / 8)
                                       : sketch::tidy(gridStep(context) / 2);
    world.add(sketch::capsuleBetween(stroke.start, stroke.end, radius, bodyOptionsOf(context)));
}

/// Gathers points, by clicks or freehand, for a polygon or for terrain.
class PathTool : public Tool {
public:
    explicit PathTool(bool closed) : closed_(closed) {}

    void update(Context& context, const Pointer& pointer) override {
        const double unit = pointLength(context);
        aim_ = pointer.over || pointer.down ? std::optional(aimAt(context, pointer)) : std::nullopt;
        const bool closing =
            closed_ && points_.size() > 2 && length(pointer.world - points_.front()) < 8 * unit;
        if (aim_ && !typed_.empty()) {
            pointed_ = aim_->point;
            text::succeeds([&] { aim_ = {typedPoint(context)}; }); // it may be half typed
        } else if (aim_ && closing) {
            aim_ = {points_.front(), sketch::Snapped::To::Corner};
        }
        if (pointer.pressed) {
            // A click on the last point, as the second of a double click is, ends the line.
            if (closing ||
                (!points_.empty() && (aim_->point == points_.back() || pointer.doubled))) {
                finish(context);
            } else {
                points_.push_back(aim_->point);
                stroke_ = {aim_->point};
                typed_.clear();
            }
        } else if (!stroke_.empty() && pointer.released) {
            endStroke(context, pointer);
        } else if (!stroke_.empty() && pointer.down &&
                   length(pointer.world - stroke_.back()) > 3 * unit &&
                   length(pointer.world - stroke_.front()) > gridStep(context)) {
            stroke_.push_back(sketch::rounded(pointer.world, fineStep(context)));
        }
    }

    void draw(Context& context, const render::Stage& stage) override {
        std::vector<Vec2> line = points_;
        line.insert(line.end(), stroke_.begin(), stroke_.end());
        if (aim_ && stroke_.size() < 2) {
            line.push_back(aim_->point);
        }
        if (stroke_.size() < 2) {
            drawDraft(stage, [&](World& world) { world.add(bodyThrough(context, line)); });
        }
        if (line.size() > 1) {
            stage.canvas.path(line, {stage.palette.accent, 1.5});
        }
        for (const Vec2 point : points_) {
            stage.canvas.circle(point, stage.canvas.metres(3), {.fill = stage.palette.ink});
        }
        if (aim_) {
            drawAim(stage, *aim_);
        }
        if (aim_ && !points_.empty() && stroke_.size() < 2 &&
            (aim_->point != points_.back() || !typed_.empty())) {
            const Vec2 side = aim_->point - points_.back();
            drawNote(stage, typed_.empty() ? aim_->point : pointed_,
                     withTyped(fmt::format("{} at {}", sketch::lengthText(length(side)),
                                           sketch::angleText(std::atan2(side.y, side.x))),
                               typed_));
        }
    }

    void options(Context& context) override {
        if (closed_) {
            drawBodyOptions(context);
            return;
        }
        auto& terrain = context.toolOptions.terrain;
        numberOption(context, frictionOption, terrain.friction);
        flagOption({"smooth", {}, "Rounds the corners into curves."}, terrain.smooth);
        flagOption({"solid", {}, "Filled below the line. Off, it is only the line."},
                   terrain.solid);
        colourOption(terrain.colour);
    }

    [[nodiscard]] std::string prompt() const override {
        return points_.empty() ? ""
                               : "Click the next point, or type a side as 40mm;30. Enter finishes, "
                                 "Backspace takes a point "
                                 "back, and Esc gives up.";
    }

    bool press(Context& context, Key key) override {
        if (points_.empty()) {
            return false;
        }
        stroke_.clear();
        if (eraseTyped(typed_, key)) {
            return true;
        }
        if (!typed_.empty()) {
            context.attempt([&] {
                points_.push_back(typedPoint(context));
                typed_.clear();
            });
        } else if (key == Key::Confirm) {
            finish(context);
        } else {
            points_.resize(key == Key::Back ? points_.size() - 1 : 0);
        }
        return true;
    }

    std::string* typedSize() override { return points_.empty() ? nullptr : &typed_; }

private:
    [[nodiscard]] Vec2 typedPoint(const Context& context) const {
        const auto [side, angle] = readTypedSize(context, typed_);
        const Vec2 way = pointed_ - points_.back();
        return sketch::tidy(points_.back() + rotate(rotation(angle.value_or(angleOf(way))),
                                                    {side.value_or(length(way)), 0}));
    }

    [[nodiscard]] BodyDef bodyThrough(Context& context, std::span<const Vec2> points) const {
        return closed_ ? sketch::polygonThrough(points, bodyOptionsOf(context))
                       : sketch::terrainThrough(points, context.toolOptions.terrain);
    }

    /// One stroke that is the whole line needs no Enter.
    void endStroke(Context& context, const Pointer& pointer) {
        std::vector<Vec2> stroke = std::exchange(stroke_, {});
        if (stroke.size() < 2) {
            return;
        }
        // The ends snap, so a line that is straight to within a grid step comes out straight.
        stroke.push_back(aim_ ? aim_->point : aimAt(context, pointer).point);
        const bool straight = sketch::thinned(stroke, 0.75 * gridStep(context)).size() == 2;
        stroke = sketch::thinned(stroke, straight ? infinity : 1.5 * pointLength(context));
        const bool whole = points_.size() == 1 && !(closed_ && straight);
        points_.insert(points_.end(), stroke.begin() + 1, stroke.end());
        if (whole) {
            finish(context);
        }
    }

    void finish(Context& context) {
        context.attempt([&] {
            BodyDef def = bodyThrough(context, points_);
            def.name = freeName(context.world(), context.tool);
            selectThings(context, context.editor.add("Add " + context.tool,
                                                     [&](World& world) { world.add(def); }));
            points_.clear();
            typed_.clear();
        });
    }

    bool closed_;
    std::optional<sketch::Snapped> aim_;
    std::vector<Vec2> points_;
    std::vector<Vec2> stroke_; ///< while the button is down
    std::string typed_;
    Vec2 pointed_; ///< where the pointer is, while a side is typed
};

} // namespace

std::vector<ToolEntry> shapeTools() {
    return {
        {"box", "Box", "Drag from corner to corner.",
         dragTool({.from = {-0.5, -0.5},
                   .to = {0.5, 0.5},
                   .options = drawBodyOptions,
                   .make = makeBox,
                   .note = boxNote,
                   .boxed = true})},
        {"circle", "Circle", "Drag from its centre to its rim.",
         dragTool({{}, {0.5, 0}, drawBodyOptions, makeCircle, circleNote})},
        {"capsule", "Capsule", "Drag from end to end.",
         dragTool({{-0.5, 0}, {0.5, 0}, drawBodyOptions, makeCapsule})},
        {"polygon", "Polygon", "Click its corners, or draw it freehand. It may be concave.",
         [] { return std::make_unique<PathTool>(true); }},
        {"terrain", "Terrain", "Click along the ground, or draw it freehand.",
         [] { return std::make_unique<PathTool>(false); }},
        {"bar", "Bar",
         "Click from end to end, bar after bar. An end that lies on a body is pinned to it.",
         makeBarTool},
    };
}

} // namespace fulcrum::ui
