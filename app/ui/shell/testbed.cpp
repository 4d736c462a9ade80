#include "ui/shell/testbed.hpp"

#include "render/scene/joint_places.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/shell/hud.hpp"
#include "ui/tools/edit_actions.hpp"
#include "ui/tools/marks.hpp"

#include <imgui_impl_opengl3.h>

#include <utility>

namespace fulcrum::ui {
namespace {

bool stillThere(const World& world, const Selection& thing) {
    if (const BodyId* body = std::get_if<BodyId>(&thing)) {
        return world.contains(*body);
    }
    const JointId* joint = std::get_if<JointId>(&thing);
    return joint == nullptr || world.contains(*joint);
}

Selection selectionNamed(const World& world, const std::string& name) {
    if (name.empty() || name == "world") {
        return WholeWorld{};
    }
    if (const std::optional<BodyId> body = world.findBody(name)) {
        return *body;
    }
    const std::optional<JointId> joint = world.findJoint(name);
    return joint ? Selection(*joint) : WholeWorld{};
}

void highlight(const render::Stage& stage, const Selection& thing, double strength) {
    const Colour colour = faded(stage.palette.accent, strength);
    if (const BodyId* body = std::get_if<BodyId>(&thing)) {
        render::paintBody(stage, *body,
                          {{}, mix(colour, stage.palette.ink, 0.35 * strength), 1 + strength});
    } else if (const JointId* joint = std::get_if<JointId>(&thing)) {
        render::drawJointHighlight(stage, *joint, colour);
    }
}

/// Rings on many joints would hide what they hold, so those get a small halo.
void highlightSelection(const Context& context, const render::Stage& stage) {
    for (const Selection& thing : context.selected) {
        const JointId* joint = std::get_if<JointId>(&thing);
        if (joint == nullptr || context.selected.size() <= 4) {
            highlight(stage, thing, 1);
            continue;
        }
        const Vec2 pin = render::endsOf(stage.world, stage.figures, stage.world.def(*joint)).b;
        stage.canvas.circle(pin, stage.canvas.metres(6.5),
                            {.fill = faded(stage.palette.accent, 0.55)});
    }
}

void applyTints(Context& context, const sdk::Overlay& overlay) {
    for (const auto& [body, colour] : overlay.bodyTints) {
        if (context.world().contains(body)) {
            context.view.figures.tint(body, render::inkOf(theme().world, colour));
        }
    }
    for (const auto& [joint, colour] : overlay.jointTints) {
        context.view.figures.tint(joint, render::inkOf(theme().world, colour));
    }
}

bool isBlank(const Context& context) {
    return context.world().counts().bodies == 0 && context.markup().marks.empty() &&
           !context.document.source().code;
}

void drawAxes(const render::Stage& stage) {
    const Bounds& view = stage.canvas.visible();
    const render::Pen pen{faded(stage.palette.faint, 0.4), 1};
    if (view.min.y < 0 && view.max.y > 0) {
        stage.canvas.line({view.min.x, 0}, {view.max.x, 0}, pen);
    }
    if (view.min.x < 0 && view.max.x > 0) {
        stage.canvas.line({0, view.min.y}, {0, view.max.y}, pen);
    }
}

/// How to begin, in an empty scene.
void drawWelcome(const Context& context, const Bounds& area) {
    constexpr std::string_view text = "Take a tool from the column on the left, and draw.\n"
                                      "Terrain makes the ground. Space starts and stops time.\n"
                                      "The wheel zooms, and the right button pans.";
    if (isBlank(context)) {
        const float wrap = static_cast<float>(area.size().x) - dp(32);
        const Vec2 corner = area.centre() - fromIm(textSize(text, wrap)) / 2;
        drawText(*ImGui::GetBackgroundDrawList(),
                 toIm({std::round(corner.x), std::round(corner.y)}), text, theme().dim, wrap);
    }
}

render::Size pixelsOf(const Frame& frame) {
    return {static_cast<int>(std::lround(frame.size.x * frame.pixelRatio)),
            static_cast<int>(std::lround(frame.size.y * frame.pixelRatio))};
}

} // namespace

Testbed::Testbed(host::Session& session, Settings settings, std::filesystem::path captures)
    : context_{session, std::move(settings), std::move(captures), allActions()} {
    catchUp();
}

void Testbed::usePointer() {
    const ImGuiIO& io = ImGui::GetIO();
    View& view = context_.view;
    const Vec2 screen = fromIm(io.MousePos);
    const bool over = view.camera.area.overlaps({screen, screen}) && !io.WantCaptureMouse;
    if (over && io.MouseWheel != 0) {
        view.zoomAt(screen, std::pow(1.2, io.MouseWheel));
    }
    if (panning_) {
        view.pan(fromIm(io.MouseDelta));
    }
    const bool rightClick = panning_ && ImGui::IsMouseReleased(1) && !leftInView_ &&
                            fromIm(ImGui::GetMouseDragDelta(1, dp(3))) == Vec2{};
    editMenuAt(context_, rightClick ? std::optional(view.camera.toWorld(screen)) : std::nullopt);
    panning_ = (io.MouseDown[1] || io.MouseDown[2]) && (panning_ || over);

    const bool pressed = over && ImGui::IsMouseClicked(0);
    const bool released = leftInView_ && !io.MouseDown[0];
    leftInView_ = pressed || (leftInView_ && io.MouseDown[0]);
    dragged_ = !pressed && (dragged_ || ImGui::IsMouseDragging(0, dp(4)));
    const bool known = ImGui::IsMousePosValid() && (over || leftInView_ || released);
    context_.cursor = known ? std::optional(view.camera.toWorld(screen)) : std::nullopt;
    activeTool(context_).update(context_,
                                {screen, fromIm(io.MouseDelta), context_.cursor.value_or(Vec2{}),
                                 over, pressed, leftInView_ && known, dragged_, released,
                                 io.KeyShift, io.KeyCtrl, pressed && context_.doubleClick});
    // A key may have changed the tool while the hand held something.
    if (released && context_.tool != "hand" && context_.simulation().grabJoint()) {
        context_.player.steer(host::Release{});
    }

    // In the past a key takes the place of the recording, which a shortcut's Shift must not do.
    const host::Session& session = context_.session;
    const bool spared = session.player.timeline().replaying(session.player.simulation()) &&
                        (session.player.paused() || frame_.keys == sdk::bitOf(sdk::Key::Shift));
    const host::SetInput input{spared ? 0 : frame_.keys, context_.cursor,
                               leftInView_ && context_.document.source().takesMouse &&
                                   context_.tool == "hand"};
    const sdk::Input& last = context_.simulation().input();
    if (input.keys != last.heldKeys || input.cursor != last.cursor || input.down != last.down) {
        context_.player.steer(input);
    }
}

void Testbed::passTime() {
    for (const std::function<void()>& change : std::exchange(context_.deferred, {})) {
        context_.attempt(change);
        catchUp();
    }
    if (!ImGui::IsAnyItemActive() && !leftInView_) {
        context_.history.endEdit();
    }
    if (sincePoll_ > 0.3) {
        context_.session.poll();
    }
    if (!activeTool(context_).holdsTime()) {
        context_.player.advance(frame_.seconds, [this] { context_.afterStep(); });
    }
}

/// Brings what the window keeps about the scene into line with the session.
void Testbed::catchUp() {
    host::Session& session = context_.session;
    const bool opened =
        std::exchange(openCount_, session.document.openCount()) != session.document.openCount();
    if (opened) {
        context_.plots = {};
        context_.toasts.clear();
        context_.comparison = {};
        context_.tracers = {};
        context_.stepMilliseconds = 0;
        context_.view.frameScene(session);
        context_.select(selectionNamed(session.player.world(), session.document.panel().select));
    }
    if (std::exchange(worldCount_, session.player.worldCount()) != session.player.worldCount()) {
        context_.plots.sample(session.player);
        context_.tracers.sample(session.player);
        sincePoll_ = infinity;
    }
    const auto gone = [&](const Selection& thing) {
        return !stillThere(session.player.world(), thing);
    };
    std::erase_if(context_.selected, gone);
    if (gone(context_.selection)) {
        context_.selection = context_.selected.empty() ? Selection{} : context_.selected.front();
    }
    if (context_.mark && !markAt(context_, *context_.mark)) {
        context_.mark.reset();
    }
    if (gone(context_.hovered)) {
        context_.hovered = WholeWorld{};
    }
}

void Testbed::drawWorld(const sdk::Overlay& overlay, double gridSpacing) {
    View& view = context_.view;
    const render::Layers& layers = context_.settings.layers;
    const render::Stage stage{view.canvas, context_.world(), view.figures, theme().world, layers};
    view.canvas.begin(view.camera, frame_.pixelRatio, theme().scale);
    applyTints(context_, overlay);
    if (layers.grid) {
        render::drawGrid(view.canvas, stage.palette, gridSpacing);
    }
    if (layers.grid && frame_.live && (context_.tool != "hand" || isBlank(context_))) {
        drawAxes(stage);
    }
    render::drawMarks(stage, overlay.marks, true);
    instruments_.drawBehindBodies(context_, stage);
    render::drawBodies(stage, [&](BodyId body) { drawImages(context_, stage, body); });
    if (frame_.panels) {
        highlight(stage, context_.hovered, 0.5);
        highlightSelection(context_, stage);
    }
    if (layers.joints) {
        render::drawJoints(stage, view.loads);
    }
    render::drawMarks(stage, overlay.marks, false);
    render::drawDebugLayers(stage);
    instruments_.drawOverBodies(context_, stage);
    if (frame_.panels) {
        highlightMark(context_, stage);
    }
    if (frame_.live) {
        activeTool(context_).draw(context_, stage);
    }
}

void Testbed::compose(const Frame& frame) {
    frame_ = frame;
    View& view = context_.view;
    host::Session& session = context_.session;
    ImGui::NewFrame();
    context_.hovered = WholeWorld{};
    // A key may have changed the scene since the last frame.
    if (!frame.live || worldCount_ != session.player.worldCount() ||
        revision_ != session.player.world().revision()) {
        catchUp();
        view.refresh(session.player);
    }
    const Bounds area = frame.panels ? layout_.draw(context_, frame.size) : Bounds{{}, frame.size};
    const float optionsBottom = frame.panels ? toolOptions(context_, area) : 0;
    if (frame.live) {
        layout_.drawFloating(context_, area);
        usePointer();
        passTime();
        if (std::exchange(greeted_, openCount_) != openCount_) {
            greetScene(context_);
        }
        watchDocument(context_);
        instruments_.update(context_);
        catchUp();
        view.refresh(session.player);
        for (host::Notice& notice : session.takeNotices()) {
            context_.notify(notice.level, std::move(notice.text));
        }
    }
    context_.tracers.update(session.player, !frame.live);
    if (sincePoll_ > 0.3 || !frame.live) {
        context_.warnings = session.player.world().warnings();
        sincePoll_ = 0;
    }
    sincePoll_ += frame.seconds;
    revision_ = session.player.world().revision();

    const Vec2 margin{dp(12), dp(8)};
    const double top = frame.panels ? hintBottom(context_, area) : area.min.y;
    view.resize(area, {Vec2{area.min.x, std::min(top, area.centre().y)} + margin,
                       area.max - margin - Vec2{0, dp(30)}});
    view.advance(session.player, frame.seconds);
    const sdk::Overlay overlay = session.player.overlay(view.camera.visible());
    const ScaleBar bar = scaleBarOf(context_);
    drawWorld(overlay, bar.metres);

    ImGui::GetBackgroundDrawList()->PushClipRect(toIm(area.min), toIm(area.max));
    drawLabels(view.canvas);
    if (frame.panels && optionsBottom == 0) {
        drawHint(context_, area);
        drawWelcome(context_, area);
    }
    drawCaptions(
        context_, overlay.captions,
        std::max(optionsBottom + dp(4), static_cast<float>(top) + (frame.panels ? 0 : dp(8))));
    drawScaleBar(context_, bar);
    drawLegend(context_);
    ImGui::GetBackgroundDrawList()->PopClipRect();
    if (context_.requests.screenshot == Requests::Shot::None) {
        drawToasts(context_, frame.seconds,
                   std::max(optionsBottom + dp(6), static_cast<float>(top)));
    }
    ImGui::Render();
}

std::size_t Testbed::digest() const {
    std::size_t all = 0;
    const auto take = [&]<class Item>(const Item* items, std::size_t count) {
        all = 31 * all + std::hash<std::string_view>{}(
                             {reinterpret_cast<const char*>(items), count * sizeof(Item)});
    };
    const render::Canvas& canvas = context_.view.canvas;
    take(canvas.instances().data(), canvas.instances().size());
    take(canvas.sprites().data(), canvas.sprites().size());
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& vertices = data.CmdLists[i]->VtxBuffer;
        take(vertices.Data, vertices.Size);
    }
    return all;
}

void Testbed::draw(bool withPanels) const {
    renderer_.draw(context_.view.canvas, pixelsOf(frame_), theme().world.background);
    ImDrawData data = *ImGui::GetDrawData();
    if (!withPanels) {
        // The background list comes first.
        data.CmdListsCount = 1;
#if IMGUI_VERSION_NUM >= 18980
        data.CmdLists.resize(1);
#endif
    }
    ImGui_ImplOpenGL3_RenderDrawData(&data);
}

render::Image Testbed::capture(bool withPanels) const {
    const render::Offscreen target(pixelsOf(frame_));
    draw(withPanels);
    const Bounds region = withPanels ? Bounds{{}, frame_.size} : context_.view.camera.area;
    return target.read({frame_.pixelRatio * region.min, frame_.pixelRatio * region.max});
}

} // namespace fulcrum::ui
