#include "ui/shell/photographer.hpp"

#include "ui/widgets/widgets.hpp"

namespace fulcrum::ui {
namespace {

/// A large picture is a sharper one, not one with smaller text. A small one still fits the panels.
float pictureScale(const Photographer::Options& options) {
    const auto fit = [&](double width, double height) {
        return std::min(options.size.width / width, options.size.height / height);
    };
    const double least =
        options.panels ? std::clamp(fit(800, 500), 0.4, 1.0) : std::clamp(fit(560, 350), 0.75, 1.0);
    return static_cast<float>(std::clamp(std::floor(4 * fit(1280, 800)) / 4, least, 6.0));
}

} // namespace

Photographer::Photographer(host::Session& session, const Options& options)
    : options_(options), graphics_(Graphics::Mode::Offscreen),
      testbed_(session, {.light = options.light}) {}

void Photographer::afterStep() { testbed_.context().afterStep(); }

void Photographer::reframe() {
    Context& context = testbed_.context();
    if (!context.view.followed()) {
        context.view.frameScene(context.session);
    }
}

render::Image Photographer::picture(double seconds) {
    const Vec2 size{static_cast<double>(options_.size.width),
                    static_cast<double>(options_.size.height)};
    // ImGui sizes a panel by what it held a frame ago.
    const int frames = options_.panels && !laidOut_ ? 4 : 1;
    laidOut_ = true;
    for (int i = 0; i < frames || graphics_.lacksLetters(); ++i) {
        graphics_.beginFrame(options_.light, pictureScale(options_), 1);
        ImGui::GetIO().DisplaySize = toIm(size);
        testbed_.compose({.size = size,
                          .seconds = i < frames ? seconds : 0,
                          .panels = options_.panels,
                          .live = false});
    }
    return testbed_.capture(true);
}

} // namespace fulcrum::ui
