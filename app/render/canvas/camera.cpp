#include "render/canvas/camera.hpp"

namespace fulcrum::render {
namespace {

double allowedZoom(double zoom) { return std::clamp(zoom, 1e-5, 1e7); }

} // namespace

Vec2 Camera::toScreen(Vec2 point) const {
    const Vec2 offset = zoom * (point - centre);
    return area.centre() + Vec2{offset.x * stretch.x, -offset.y * stretch.y};
}

Vec2 Camera::toWorld(Vec2 screen) const {
    const Vec2 offset = (screen - area.centre()) / zoom;
    return centre + Vec2{offset.x / stretch.x, -offset.y / stretch.y};
}

Bounds Camera::visible() const {
    return {toWorld({area.min.x, area.max.y}), toWorld({area.max.x, area.min.y})};
}

void Camera::pan(Vec2 screenDelta) { centre = toWorld(area.centre() - screenDelta); }

void Camera::zoomAt(Vec2 screen, double factor) {
    const Vec2 held = toWorld(screen);
    zoom = allowedZoom(zoom * factor);
    centre += held - toWorld(screen);
}

void Camera::frame(const Bounds& bounds, const Bounds& room) {
    if (bounds.empty() || room.empty() || !isFinite(bounds.size())) {
        return;
    }
    const Vec2 size = bounds.size() == Vec2{} ? Vec2{1, 1} : bounds.size();
    zoom = allowedZoom(
        std::min(room.size().x / (size.x * stretch.x), room.size().y / (size.y * stretch.y)));
    centre = bounds.centre();
    pan(room.centre() - area.centre());
}

double roundUpNicely(double value) {
    const double decade = std::pow(10.0, std::floor(std::log10(value)));
    for (const double step : {1.0, 2.0, 5.0}) {
        if (value <= step * decade) {
            return step * decade;
        }
    }
    return 10 * decade;
}

} // namespace fulcrum::render
