#include "ui/tools/tool.hpp"

#include <fulcrum/query.hpp>

#include <imgui.h>

namespace fulcrum::ui {
namespace {

/// A pin wins over the body that it is on, and a body over a link that only crosses it.
Selection thingAt(const Context& context, Vec2 point) {
    const World& world = context.world();
    const double reach = context.view.canvas.metres(7);
    const std::optional<ShapeId> shape = pickShape(world, point, reach / 2);
    if (context.settings.layers.joints) {
        const render::JointHit hit = render::jointNear(world, context.view.figures, point, reach);
        const bool solid = shape && world.state(shape->body).type != BodyType::Static;
        if (hit.joint && hit.joint != context.session.simulation().grabJoint() &&
            (hit.onMark || !solid)) {
            return hit.joint;
        }
    }
    return shape ? Selection(shape->body) : WholeWorld{};
}

std::optional<ShapeId> movableAt(const Context& context, Vec2 point) {
    QueryFilter filter = QueryFilter::everything();
    filter.staticBodies = false;
    filter.kinematicBodies = false;
    return pickShape(context.world(), point, context.view.canvas.metres(5), filter);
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
            release(context, pointer.dragged);
        }
    }

private:
    static bool holding(const Context& context) {
        return static_cast<bool>(context.session.simulation().grabJoint());
    }

    void takeHold(Context& context, Vec2 point) {
        pressedOn_ = thingAt(context, point);
        const std::optional<ShapeId> shape = movableAt(context, point);
        pans_ = !shape && !context.session.source().takesMouse;
        if (shape && !context.session.source().takesMouse) {
            context.defer([&context, body = shape->body, point] {
                context.session.apply(host::Grab{body, point, context.settings.dragStrength});
            });
        }
    }

    void drag(Context& context, const Pointer& pointer) const {
        if (holding(context)) {
            context.defer([&context, target = pointer.world] {
                context.session.apply(host::MoveGrab{target});
            });
        } else if (pans_ && pointer.dragged) {
            context.view.pan(pointer.motion);
        }
    }

    void release(Context& context, bool dragged) const {
        if (holding(context)) {
            context.defer([&context] { context.session.apply(host::Release{}); });
        }
        // In a scene that takes the mouse, a click on nothing is the scene's.
        const bool nothing = std::holds_alternative<WholeWorld>(pressedOn_);
        if (!dragged && !(nothing && context.session.source().takesMouse)) {
            context.select(pressedOn_);
        }
    }

    Selection pressedOn_;
    bool pans_ = false;
};

} // namespace

std::unique_ptr<Tool> makeHandTool() { return std::make_unique<HandTool>(); }

} // namespace fulcrum::ui
