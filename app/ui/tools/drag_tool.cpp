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
    bool press(Context& /*context*/, Key key) override {
        return key == Key::Cancel && std::exchange(stroke_, {}).has_value();
    }

private:
    DragRecipe recipe_;
    std::optional<sketch::Snapped> aim_;
    std::optional<Stroke> stroke_;
};

void DragTool::update(Context& context, const Pointer& pointer) {
    const World& world = context.world();
    aim_ = pointer.over || pointer.down ? std::optional(aimAt(context, pointer)) : std::nullopt;
    if (pointer.pressed) {
        stroke_ = {.from = spotUnder(context, pointer), .start = aim_->point};
    }
    if (stroke_ && !world.contains(stroke_->from.body)) {
        stroke_.reset();
    }
    if (!stroke_) {
        return;
    }
    stroke_->to = spotUnder(context, pointer);
    stroke_->end = aimAt(context, pointer).point;
    stroke_->step = snappingFor(context, pointer).grid;
    if (!pointer.released) {
        return;
    }
    Stroke stroke = *std::exchange(stroke_, {});
    if (!pointer.dragged) {
        const Vec2 from = 2 * gridStep(context) * recipe_.from;
        stroke.end = stroke.start + 2 * gridStep(context) * recipe_.to;
        stroke.start += from;
        stroke.from = from == Vec2{} ? stroke.from : sketch::Spot{.local = stroke.start};
        stroke.to = {.local = stroke.end};
    }
    context.attempt([&] {
        const std::string label = "Add " + context.tool;
        context.history.endEdit();
        context.editor.edit(label, [&] {
            recipe_.made(context, context.editor.add(label, [&](World& trial) {
                recipe_.make(context, trial, stroke);
            }));
        });
    });
}

void DragTool::draw(Context& context, const render::Stage& stage) {
    if (stroke_ && stroke_->start != stroke_->end) {
        Stroke draft = *stroke_;
        draft.from = {.local = draft.start};
        draft.to = {.local = draft.end};
        drawDraft(stage, [&](World& world) { recipe_.make(context, world, draft); });
        drawNote(stage, draft.end,
                 recipe_.note != nullptr ? recipe_.note(draft)
                                         : sketch::lengthText(length(draft.end - draft.start)));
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
