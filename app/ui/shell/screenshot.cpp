#include "ui/shell/graphics.hpp"
#include "ui/shell/recorder.hpp"

namespace fulcrum::ui {

render::Image screenshotOf(Graphics& graphics, Testbed& testbed, bool withPanels, float scale) {
    Context& context = testbed.context();
    const render::Size size = context.settings.pictureSize;
    if (size == render::Size{}) {
        return testbed.capture(withPanels);
    }
    // It shows what is on the screen, and more along one side if its shape is another. Text grows
    // with it, within what can be read and what a font texture can hold.
    render::Camera& camera = context.view.camera;
    ImGuiIO& io = ImGui::GetIO();
    const Vec2 pixels{static_cast<double>(size.width), static_cast<double>(size.height)};
    const Vec2 shown = withPanels ? fromIm(io.DisplaySize) : camera.area.size();
    const double growth = std::min(pixels.x / shown.x, pixels.y / shown.y);
    const double ratio = std::min(std::max(growth, withPanels ? 0.1 : 0.8), 3.5 / scale);
    const render::Camera before = camera;
    camera.zoom *= growth / ratio;
    // ImGui sizes a panel by what it held a frame ago.
    for (int i = 0; i < (withPanels ? 3 : 1); ++i) {
        graphics.beginFrame(context.settings.light, scale, static_cast<float>(ratio));
        io.DisplaySize = toIm(pixels / ratio + Vec2{1e-3, 1e-3});
        io.DisplayFramebufferScale = toIm({ratio, ratio});
        io.MousePos = {-FLT_MAX, -FLT_MAX};
        std::ranges::fill(io.MouseDown, false);
        context.requests.screenshot = Requests::Shot::WorldOnly; // which hides the notices
        testbed.compose({.size = fromIm(io.DisplaySize),
                         .pixelRatio = ratio,
                         .panels = withPanels,
                         .live = false});
    }
    context.requests.screenshot = Requests::Shot::None;
    camera = before;
    return testbed.capture(true);
}

} // namespace fulcrum::ui
