#include "host/sketch/arrange.hpp"
#include "ui/tools/marks.hpp"

#include <fulcrum/query.hpp>

#include <imgui.h>

namespace fulcrum::ui {
namespace {

std::optional<ShapeId> movableAt(const Context& context, Vec2 point) {
    QueryFilter filter = QueryFilter::everything();
    filter.staticBodies = false;
    filter.kinematicBodies = false;
    const auto shape = shapeAt(context, point, context.view.canvas.metres(5), filter);
    return shape && context.markup().arrangement.locks(shape->body) ? std::nullopt : shape;
}

class HandTool : public Tool {
public:
    void update(Context& context, const Pointer& pointer) override {
        if (pointer.over && !pointer.down) {
            context.hovered = thingAt(context, pointer.world);
            if (!std::holds_alternative<WholeWorld>(context.hovered)) {
                ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            }
        }
        if (pointer.pressed) {
            takeHold(context, pointer.world);
        } else if (pointer.down) {
            drag(context, pointer);
        }
        if (pointer.released) {
            release(context, pointer);
        }
    }

private:
    static bool holding(const Context& context) {
        return static_cast<bool>(context.simulation().grabJoint());
    }

    void takeHold(Context& context, Vec2 point) {
        pressedOn_ = thingAt(context, point);
        const std::optional<ShapeId> shape = movableAt(context, point);
        pans_ = !shape && !context.document.source().takesMouse;
        posed_.reset();
        if (!shape || context.document.source().takesMouse) {
            return;
        }
        if (context.player.paused()) {
            posed_ = {shape->body, context.world().toLocal(shape->body, point)};
        } else {
            context.defer([&context, body = shape->body, point] {
                context.player.steer(host::Grab{body, point, context.settings.dragStrength});
            });
        }
    }

    void drag(Context& context, const Pointer& pointer) const {
        if (holding(context)) {
            context.defer([&context, target = pointer.world] {
                context.player.steer(host::MoveGrab{target});
            });
        } else if (posed_ && context.world().contains(posed_->body) && pointer.dragged &&
                   pointer.motion != Vec2{}) {
            context.attempt([&] {
                sketch::pose(context.editor, posed_->body, posed_->local, pointer.world,
                             pointer.shift);
            });
        } else if (pans_ && pointer.dragged) {
            context.view.pan(pointer.motion);
        }
    }

    void release(Context& context, const Pointer& pointer) const {
        if (holding(context)) {
            context.defer([&context] { context.player.steer(host::Release{}); });
        }
        // In a scene that takes the mouse, a click on nothing is the scene's.
        const bool nothing = std::holds_alternative<WholeWorld>(pressedOn_);
        const std::optional<MarkHit> mark = nothing ? markUnder(context, pointer) : std::nullopt;
        if (!pointer.dragged && mark) {
            context.selectMark(mark->index);
        } else if (!pointer.dragged && !(nothing && context.document.source().takesMouse)) {
            selectByClick(context, pressedOn_, pointer);
        }
    }

    Selection pressedOn_;
    std::optional<sketch::Spot> posed_; ///< what is held while time stands still
    bool pans_ = false;
};

} // namespace

std::unique_ptr<Tool> makeHandTool() { return std::make_unique<HandTool>(); }

} // namespace fulcrum::ui
