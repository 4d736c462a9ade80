#include "host/sketch/grips.hpp"
#include "ui/tools/aim.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

class DragTool final : public Tool {
public:
    explicit DragTool(const DragRecipe& recipe) : recipe_(recipe) {}
    void update(Context& context, const Pointer& pointer) override;
    void draw(Context& context, const render::Stage& stage) override;
    void options(Context& context) override { recipe_.options(context); }
    bool press(Context& context, Key key) override;
    std::string* typedSize() override { return stroke_ ? &typed_ : nullptr; }
    [[nodiscard]] std::string prompt() const override {
        if (!stroke_) {
            return {};
        }
        return recipe_.boxed
                   ? "Or type its size, as 40mm;25mm, and press Enter."
                   : "Or type a length, as 40mm, or 40mm;30 with an angle, and press Enter.";
    }

private:
    /// With what has been typed. Throws Error if that is no size.
    [[nodiscard]] Stroke sized(const Context& context) const;
    void finish(Context& context, const Stroke& stroke);

    DragRecipe recipe_;
    std::optional<sketch::Snapped> aim_;
    std::optional<Stroke> stroke_;
    std::string typed_;
};

Stroke DragTool::sized(const Context& context) const {
    Stroke stroke = *stroke_;
    if (typed_.empty()) {
        return stroke;
    }
    const auto [first, second] = readTypedSize(context, typed_, recipe_.boxed);
    const Vec2 way =
        stroke.end == stroke.start ? recipe_.to - recipe_.from : stroke.end - stroke.start;
    const double size = first.value_or(recipe_.boxed ? std::abs(way.x) : length(way));
    stroke.end = stroke.start +
                 (recipe_.boxed ? Vec2{std::copysign(size, way.x),
                                       std::copysign(second.value_or(size), way.y)}
                                : size * rotate(rotation(second.value_or(angleOf(way))), {1, 0}));
    stroke.to = {.local = stroke.end};
    stroke.step = 0;
    stroke.typed = true;
    return stroke;
}

void DragTool::finish(Context& context, const Stroke& stroke) {
    stroke_.reset();
    typed_.clear();
    const std::string label = "Add " + context.tool;
    context.history.endEdit();
    context.editor.edit(label, [&] {
        const Compound things =
            context.editor.add(label, [&](World& trial) { recipe_.make(context, trial, stroke); });
        recipe_.made(context, things);
        if (stroke.typed) {
            bringToScale(context, things);
        }
    });
}

bool DragTool::press(Context& context, Key key) {
    if (!stroke_ || eraseTyped(typed_, key)) {
        return stroke_.has_value();
    }
    if (key == Key::Cancel) {
        stroke_.reset();
    } else if (key == Key::Confirm) {
        context.attempt([&] { finish(context, sized(context)); });
    }
    return true;
}

void DragTool::update(Context& context, const Pointer& pointer) {
    const World& world = context.world();
    aim_ = pointer.over || pointer.down ? std::optional(aimAt(context, pointer)) : std::nullopt;
    if (pointer.pressed && typed_.empty()) {
        stroke_ = {.from = spotUnder(context, pointer), .start = aim_->point};
    }
    if (stroke_ && !world.contains(stroke_->from.body)) {
        stroke_.reset();
        typed_.clear();
    }
    if (!stroke_ || !(aim_ || pointer.released)) {
        return;
    }
    stroke_->to = spotUnder(context, pointer);
    stroke_->end = aimAt(context, pointer).point;
    stroke_->step = snappingFor(context, pointer).grid;
    // Once typing has begun, the hand is free to leave the mouse.
    if (!typed_.empty() || !pointer.released) {
        return;
    }
    Stroke stroke = *stroke_;
    if (!pointer.dragged) {
        const Vec2 from = 2 * gridStep(context) * recipe_.from;
        stroke.end = stroke.start + 2 * gridStep(context) * recipe_.to;
        stroke.start += from;
        stroke.from = from == Vec2{} ? stroke.from : sketch::Spot{.local = stroke.start};
        stroke.to = {.local = stroke.end};
    }
    context.attempt([&] { finish(context, stroke); });
}

void DragTool::draw(Context& context, const render::Stage& stage) {
    if (stroke_ && (stroke_->start != stroke_->end || !typed_.empty())) {
        Stroke draft = *stroke_;
        text::succeeds([&] { draft = sized(context); }); // it may be half typed
        draft.from = {.local = draft.start};
        draft.to = {.local = draft.end};
        drawDraft(stage, [&](World& world) { recipe_.make(context, world, draft); });
        drawNote(stage, stroke_->end,
                 withTyped(recipe_.note != nullptr
                               ? recipe_.note(draft)
                               : sketch::lengthText(length(draft.end - draft.start)),
                           typed_));
    }
    if (aim_) {
        drawAim(stage, *aim_);
    }
}

} // namespace

std::function<std::unique_ptr<Tool>()> dragTool(const DragRecipe& recipe) {
    return [recipe] { return std::make_unique<DragTool>(recipe); };
}

} // namespace fulcrum::ui
