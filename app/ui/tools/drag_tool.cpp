#include "host/sketch/grips.hpp"
#include "ui/tools/aim.hpp"

#include <utility>

namespace fulcrum::ui {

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
        const auto [from, to] = usualDrag(2 * gridStep(context));
        stroke.end = stroke.start + to;
        stroke.start += from;
        stroke.from = from == Vec2{} ? stroke.from : sketch::Spot{.local = stroke.start};
        stroke.to = {.local = stroke.end};
    }
    context.attempt([&] {
        const std::string label = "Add " + context.tool;
        context.session.endEdit();
        context.session.edit(label, [&] {
            made(context,
                 context.session.add(label, [&](World& trial) { make(context, trial, stroke); }));
        });
    });
}

void DragTool::draw(Context& context, const render::Stage& stage) {
    if (stroke_ && stroke_->start != stroke_->end) {
        Stroke draft = *stroke_;
        draft.from = {.local = draft.start};
        draft.to = {.local = draft.end};
        drawDraft(stage, [&](World& world) { make(context, world, draft); });
        drawNote(stage, draft.end, note(draft));
    }
    if (aim_) {
        drawAim(stage, *aim_);
    }
}

bool DragTool::press(Context& /*context*/, Key key) {
    return key == Key::Cancel && std::exchange(stroke_, {}).has_value();
}

std::string DragTool::note(const Stroke& stroke) const {
    return sketch::lengthText(length(stroke.end - stroke.start));
}

void DragTool::made(Context& context, const Compound& things) const {
    selectThings(context, things);
}

} // namespace fulcrum::ui
