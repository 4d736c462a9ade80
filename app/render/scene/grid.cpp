#include "render/scene/stage.hpp"

namespace fulcrum::render {
namespace {

/// Lines one pixel wide, on whole pixels so that they stay sharp.
void drawGridLines(Canvas& canvas, double spacing, Colour colour) {
    const Camera& camera = canvas.camera();
    const Bounds& view = canvas.visible();
    const double ratio = canvas.pixelRatio();
    const auto snap = [ratio](double screen) { return std::floor(screen * ratio) / ratio; };
    const auto rule = [&](Vec2 from, Vec2 to) {
        canvas.quad(camera.toWorld(from), camera.toWorld({to.x, from.y}),
                    camera.toWorld({from.x, to.y}), camera.toWorld(to), colour, colour);
    };
    const Vec2 first{spacing * std::ceil(view.min.x / spacing),
                     spacing * std::ceil(view.min.y / spacing)};
    const int count =
        static_cast<int>(std::min(std::max(view.size().x, view.size().y) / spacing, 2000.0));
    for (int i = 0; i <= count; ++i) {
        const Vec2 screen = camera.toScreen(first + i * Vec2{spacing, spacing});
        const Vec2 at{snap(screen.x), snap(screen.y)};
        rule({at.x, camera.area.min.y}, {at.x + 1 / ratio, camera.area.max.y});
        rule({camera.area.min.x, at.y}, {camera.area.max.x, at.y + 1 / ratio});
    }
}

} // namespace

double fineSpacing(double spacing) {
    const double leading = spacing / std::pow(10.0, std::floor(std::log10(spacing)));
    return spacing / (std::abs(leading - 2) < 1e-6 ? 4 : 5);
}

void drawGrid(Canvas& canvas, const Palette& palette, double spacing) {
    drawGridLines(canvas, fineSpacing(spacing), mix(palette.background, palette.grid, 0.25));
    drawGridLines(canvas, spacing, mix(palette.background, palette.grid, 0.7));
}

} // namespace fulcrum::render
