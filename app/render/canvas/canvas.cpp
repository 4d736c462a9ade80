#include "render/canvas/canvas.hpp"

namespace fulcrum::render {

void Canvas::begin(const Camera& camera, double pixelRatio, double weight) {
    camera_ = camera;
    visible_ = camera.visible();
    pixelRatio_ = pixelRatio;
    weight_ = weight;
    scale_ = camera.zoom * pixelRatio;
    reach_ = 0.5 * length(visible_.size()) + metres(16);
    instances_.clear();
    labels_.clear();
    sprites_.clear();
    spriteRuns_.clear();
}

void Canvas::box(const Pose& pose, Vec2 half, double radius, const Paint& paint) {
    // Cut it down to the view while still in double: a float cannot place the edge of a long road.
    const Vec2 eye = pose.toLocal(camera_.centre);
    const double keep = reach_ + 2 * radius;
    const Bounds kept{{std::max(-half.x, eye.x - keep), std::max(-half.y, eye.y - keep)},
                      {std::min(half.x, eye.x + keep), std::min(half.y, eye.y + keep)}};
    if (kept.empty() || !isFinite(eye)) {
        return;
    }
    smallBox({pose.toWorld(kept.centre()), pose.rotation}, 0.5 * kept.size(), radius, paint);
}

void Canvas::smallPolygon(const Pose& pose, std::span<const Vec2> corners, const Paint& paint) {
    // This pose takes a corner straight to pixels.
    const Pose shown{toPixels(pose.position), {scale_ * pose.rotation.c, scale_ * pose.rotation.s}};
    Vec2 sum;
    for (const Vec2 corner : corners) {
        sum += corner;
    }
    const Vec2 middle = shown.toWorld(sum / static_cast<double>(corners.size()));
    const float edgeWidth = single(paint.edgeWidth * weight_ * pixelRatio_);
    Vec2 from = shown.toWorld(corners.back());
    for (const Vec2 corner : corners) {
        const Vec2 to = shown.toWorld(corner);
        instances_.push_back({{single(from.x), single(from.y), single(to.x), single(to.y),
                               single(middle.x), single(middle.y), 0, edgeWidth},
                              paint.fill,
                              paint.edge,
                              Instance::Form::Wedge});
        from = to;
    }
}

void Canvas::sprite(const std::shared_ptr<const Atlas>& atlas, const Bounds& region,
                    const Pose& pose, Vec2 half, Vec2 repeats, bool smooth, double opacity) {
    if (!visible_.padded(length(half)).overlaps({pose.position, pose.position})) {
        return;
    }
    if (spriteRuns_.empty() || spriteRuns_.back().atlas != atlas ||
        spriteRuns_.back().behind != instances_.size()) {
        spriteRuns_.push_back({atlas, instances_.size(), sprites_.size()});
    }
    ++spriteRuns_.back().count;
    const auto four = [](Vec2 a, Vec2 b) {
        return std::array{single(a.x), single(a.y), single(b.x), single(b.y)};
    };
    sprites_.push_back({four(toPixels(pose.position), {pose.rotation.c, pose.rotation.s}),
                        four(scale_ * half, repeats), four(region.min, region.size()),
                        smooth ? 1.0F : 0.0F, single(opacity)});
}

void Canvas::circle(Vec2 centre, double radius, const Paint& paint) {
    box({centre}, {radius, radius}, radius, paint);
}

void Canvas::capsule(Vec2 a, Vec2 b, double radius, const Paint& paint) {
    const Vec2 axis = normalised(b - a, {1, 0});
    box({lerp(a, b, 0.5), {axis.x, axis.y}}, {0.5 * length(b - a) + radius, radius}, radius, paint);
}

void Canvas::quad(Vec2 a, Vec2 b, Vec2 c, Vec2 d, Colour near, Colour far) {
    Instance instance{.fill = near, .edge = far, .form = Instance::Form::Quad};
    Bounds bounds;
    std::size_t next = 0;
    for (const Vec2 corner : {a, b, c, d}) {
        bounds.include(corner);
        const Vec2 pixel = toPixels(corner);
        instance.numbers[next++] = single(pixel.x);
        instance.numbers[next++] = single(pixel.y);
    }
    if (bounds.overlaps(visible_)) {
        instances_.push_back(instance);
    }
}

void Canvas::fill(std::span<const Vec2> corners, Colour colour) {
    for (std::size_t i = 1; i + 1 < corners.size(); i += 2) {
        const Vec2 last = corners[std::min(i + 2, corners.size() - 1)];
        quad(corners[i], corners[0], corners[i + 1], last, colour, colour);
    }
}

void Canvas::polygon(std::span<const Vec2> corners, Colour colour) {
    fill(corners, colour);
    path(corners, {colour, 1}, true);
}

void Canvas::line(Vec2 a, Vec2 b, const Pen& pen) {
    capsule(a, b, metres(0.5 * pen.width), {.fill = pen.colour});
}

void Canvas::path(std::span<const Vec2> corners, const Pen& pen, bool closed) {
    for (std::size_t i = 1; i < corners.size(); ++i) {
        line(corners[i - 1], corners[i], pen);
    }
    if (closed && corners.size() > 2) {
        line(corners.back(), corners.front(), pen);
    }
}

void Canvas::dashes(Vec2 a, Vec2 b, const Pen& pen, double before) {
    const Vec2 axis = normalised(b - a, {1, 0});
    const double period = metres(9);
    const double nearest = dot(camera_.centre - a, axis);
    const double start =
        period * std::floor((before + std::max(0.0, nearest - reach_)) / period) - before;
    const double end = std::min(length(b - a), nearest + reach_);
    if (!(start < end)) {
        return;
    }
    const int count = static_cast<int>(std::ceil((end - start) / period));
    for (int i = 0; i < count; ++i) {
        const double from = std::max(0.0, start + i * period);
        const double to = std::min(start + (i + 0.45) * period, end);
        if (from < to) {
            line(a + from * axis, a + to * axis, pen);
        }
    }
}

int Canvas::arcSteps(double radius, double sweep) const {
    // A chord of angle a strays r a^2 / 8 from its arc; this keeps that to a fifth of a pixel.
    const double steps = std::abs(sweep) * std::sqrt(std::abs(radius) * scale_ / 1.6);
    return steps < 256 ? static_cast<int>(steps) + 2 : 256;
}

void Canvas::arc(Vec2 centre, double radius, double from, double to, const Pen& pen) {
    const int steps = arcSteps(radius, to - from);
    const double turn = (to - from) / steps;
    for (int i = 0; i < steps; ++i) {
        line(centre + radius * heading(from + i * turn),
             centre + radius * heading(from + (i + 1) * turn), pen);
    }
}

void Canvas::sector(Vec2 centre, double radius, double from, double to, Colour colour) {
    const int steps = arcSteps(radius, to - from);
    const double turn = (to - from) / steps;
    for (int i = 0; i < steps; ++i) {
        quad(centre, centre, centre + radius * heading(from + i * turn),
             centre + radius * heading(from + (i + 1) * turn), colour, colour);
    }
}

void Canvas::arrow(Vec2 from, Vec2 to, const Pen& pen) {
    const double span = length(to - from);
    if (span < metres(1)) {
        return;
    }
    const Vec2 direction = (to - from) / span;
    const double head = std::min(metres(4 + 2.5 * pen.width), 0.7 * span);
    line(from, to - 0.8 * head * direction, pen);
    arrowHead(to, direction, head, pen.colour);
}

void Canvas::arrowHead(Vec2 tip, Vec2 direction, double size, Colour colour) {
    const Vec2 base = tip - size * direction;
    const Vec2 wing = 0.42 * size * perp(direction);
    polygon(std::array{tip, base + wing, base - wing}, colour);
}

void Canvas::label(Label label) {
    if (visible_.padded(metres(200)).overlaps({label.position, label.position})) {
        labels_.push_back(std::move(label));
    }
}

void Canvas::labelBeyond(Vec2 tip, Vec2 direction, std::string text, Colour colour) {
    const Vec2 unit = normalised(direction, {0, 1});
    const Vec2 side = unit / std::max(std::abs(unit.x), std::abs(unit.y));
    label({tip + metres(5) * unit, std::move(text), colour, {0.5 - side.x / 2, 0.5 + side.y / 2}});
}

} // namespace fulcrum::render
