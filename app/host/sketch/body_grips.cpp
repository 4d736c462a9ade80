#include "host/sketch/grips.hpp"

#include "host/sketch/snap.hpp"

#include <fmt/core.h>

namespace fulcrum::sketch {
namespace {

Grip turnGrip(const World& world, const Compound& chosen, const Bounds& frame, double unit) {
    const bool alone = chosen.bodies.size() == 1;
    const BodyState first = world.state(chosen.bodies.front());
    const bool aboutMass = alone && first.type == BodyType::Dynamic;
    const Vec2 pivot = aboutMass ? first.centre : frame.centre();
    const Vec2 top{pivot.x, frame.max.y};
    const Vec2 at = top + Vec2{0, 22 * unit};
    const double start = alone ? first.angle : 0;
    return {"rotate", Grip::Look::Turn, at, top,
            [=, winding = Winding(pivot, at), done = 0.0](host::Editor& editor,
                                                          const Pull& pull) mutable {
                const double angle = rounded(start + winding.to(pull.free), pull.turn) - start;
                if (angle != done) {
                    transform(editor, chosen, {.angle = angle - done, .pivot = pivot});
                    done = angle;
                }
                return angleText(start + angle);
            }};
}

void addScaleGrips(std::vector<Grip>& grips, const Compound& chosen, const Bounds& bounds,
                   double margin) {
    for (const Vec2 side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        const Vec2 diagonal{side.x * bounds.size().x, side.y * bounds.size().y};
        const Vec2 pivot = bounds.centre() - diagonal / 2;
        const Vec2 at = pivot + diagonal + margin * side;
        const auto drag = [=, done = 1.0](host::Editor& editor, const Pull& pull) mutable {
            const double exact = 1 + dot(pull.free - at, diagonal) / dot(diagonal, diagonal);
            const double scale =
                std::max(rounded(exact, pull.turn > radians(2) ? 0.05 : 0.01), 0.05);
            if (scale != done) {
                transform(editor, chosen, {.pivot = pivot}, scale / done);
                done = scale;
            }
            return fmt::format("× {:.3g}", scale);
        };
        grips.push_back(
            {fmt::format("scale {} {}", side.x, side.y), Grip::Look::Size, at, {}, drag});
    }
}

/// Makes the grips of a body's only shape, by its geometry.
class ShapeGrips {
public:
    ShapeGrips(std::vector<Grip>& grips, const World& world, BodyId body, double unit)
        : grips_(grips), unit_(unit),
          held_{body, world.state(body).pose, world.shapes(body).front()},
          free_(world.jointsOf(body).empty() && held_.shape.offset == Vec2{}) {}

    void operator()(const Circle& circle) const { addRadius(circle, {}, {1, 0}); }

    void operator()(const Box& box) const {
        for (const double x : {-1, 0, 1}) {
            for (const double y : {-1, 0, 1}) {
                // A side that is short on the screen has room for its corners only.
                const double side = held_.shape.scale * (x == 0 ? box.size.x : box.size.y);
                if ((x != 0 && y != 0) || ((x != 0 || y != 0) && side > 24 * unit_)) {
                    addSide(box, {x, y});
                }
            }
        }
    }

    void operator()(const Capsule& capsule) const {
        addEnds(capsule);
        addRadius(capsule, lerp(capsule.a, capsule.b, 0.5),
                  perp(normalised(capsule.b - capsule.a)));
    }

    void operator()(const Edge& edge) const { addEnds(edge); }
    void operator()(const Polygon& polygon) const { addVertices(polygon, true); }
    void operator()(const Chain& chain) const { addVertices(chain, chain.loop); }

private:
    /// The shape and its place when the grip was made.
    struct Held {
        BodyId body{};
        Pose pose{};
        ShapeDef shape{};

        [[nodiscard]] Vec2 toWorld(Vec2 point) const {
            return pose.toWorld(shapeToBody(shape, point));
        }
        [[nodiscard]] Vec2 toShape(Vec2 point) const {
            return tidy(bodyToShape(shape, pose.toLocal(point)));
        }
        void become(host::Editor& editor, Geometry geometry) const {
            ShapeDef changed = shape;
            changed.geometry = std::move(geometry);
            editor.setShapes(body, {changed});
        }
    };

    template <class Round> void addRadius(const Round& round, Vec2 centre, Vec2 outward) const {
        const auto drag = [=, held = held_](host::Editor& editor, const Pull& pull) {
            const Vec2 arm = held.toShape(pull.free) - centre;
            const double exact =
                std::is_same_v<Round, Circle> ? length(arm) : std::abs(dot(arm, outward));
            const double radius =
                std::max(rounded(held.shape.scale * exact, pull.step / 2), pull.step / 2);
            Round changed = round;
            changed.radius = tidy(radius / held.shape.scale);
            held.become(editor, changed);
            return "radius " + lengthText(radius);
        };
        grips_.push_back(
            {"radius", Grip::Look::Size, held_.toWorld(centre + round.radius * outward), {}, drag});
    }

    /// The opposite side stays. A body with no joints keeps its origin in the middle.
    void addSide(const Box& box, Vec2 side) const {
        const auto drag = [=, held = held_, free = free_](host::Editor& editor, const Pull& pull) {
            const Vec2 point = held.toShape(pull.point);
            const auto extent = [&](double sign, double to, double old) {
                return sign == 0 ? old
                                 : std::max(sign * to + old / 2, pull.step / held.shape.scale);
            };
            const Vec2 size = tidy(
                Vec2{extent(side.x, point.x, box.size.x), extent(side.y, point.y, box.size.y)});
            const Vec2 middle{side.x * (size.x - box.size.x) / 2,
                              side.y * (size.y - box.size.y) / 2};
            ShapeDef changed = held.shape;
            changed.geometry = Box{size, box.radius};
            if (!free) {
                changed.offset = tidy(shapeToBody(held.shape, middle) / held.shape.scale);
            }
            editor.edit("Resize", [&] {
                editor.setShapes(held.body, {changed});
                if (free) {
                    const Vec2 now = editor.world().state(held.body).pose.position;
                    editor.adjust({{held.body}, {}}, {.shift = tidy(held.toWorld(middle)) - now});
                }
            });
            return fmt::format("{:.4g} × {}", held.shape.scale * size.x,
                               lengthText(held.shape.scale * size.y));
        };
        grips_.push_back({fmt::format("size {} {}", side.x, side.y),
                          Grip::Look::Size,
                          held_.toWorld({side.x * box.size.x / 2, side.y * box.size.y / 2}),
                          {},
                          drag});
    }

    template <class Segment> void addEnds(const Segment& segment) const {
        for (const auto end : {&Segment::a, &Segment::b}) {
            const auto drag = [=, held = held_](host::Editor& editor, const Pull& pull) {
                Segment changed = segment;
                changed.*end = held.toShape(pull.point);
                held.become(editor, changed);
                return lengthText(held.shape.scale * length(changed.b - changed.a));
            };
            grips_.push_back({end == &Segment::a ? "end a" : "end b",
                              Grip::Look::Size,
                              held_.toWorld(segment.*end),
                              {},
                              drag});
        }
    }

    template <class Line> void addVertices(const Line& line, bool closed) const {
        const auto held = std::make_shared<const Held>(held_); // there may be thousands of grips
        const auto edited = [held](std::size_t i, bool insert) {
            return [=](host::Editor& editor, const Pull& pull) {
                Line changed = std::get<Line>(held->shape.geometry);
                if (insert) {
                    changed.vertices.emplace(changed.vertices.begin() + std::ptrdiff_t(i));
                }
                changed.vertices[i] = held->toShape(pull.point);
                held->become(editor, changed);
                return fmt::format("{:.4g}, {}", pull.point.x, lengthText(pull.point.y));
            };
        };
        const std::size_t count = line.vertices.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Vec2 at = held_.toWorld(line.vertices[i]);
            const Vec2 next = held_.toWorld(line.vertices[(i + 1) % count]);
            const auto remove = [held, i](host::Editor& editor) {
                Line changed = std::get<Line>(held->shape.geometry);
                changed.vertices.erase(changed.vertices.begin() + std::ptrdiff_t(i));
                held->become(editor, changed);
            };
            // Vertices that crowd on the screen get their grips when the view is closer.
            if (i == 0 || i + 1 == count || length(at - grips_.back().at) > 7 * unit_) {
                grips_.push_back({fmt::format("vertex {}", i),
                                  Grip::Look::Size,
                                  at,
                                  {},
                                  edited(i, false),
                                  remove});
            }
            if ((closed || i + 1 < count) && length(next - at) > 40 * unit_) {
                grips_.push_back({fmt::format("insert {}", i + 1),
                                  Grip::Look::Insert,
                                  lerp(at, next, 0.5),
                                  {},
                                  edited(i + 1, true)});
            }
        }
    }

    std::vector<Grip>& grips_;
    double unit_;
    Held held_;
    bool free_;
};

} // namespace

double Winding::to(Vec2 point) {
    if (const Vec2 arm = point - centre_; arm != Vec2{}) {
        angle_ += angleOf({dot(last_, arm), cross(last_, arm)});
        last_ = arm;
    }
    return angle_;
}

std::string lengthText(double metres) {
    return metres != 0 && std::abs(metres) < 0.2 ? fmt::format("{:.4g} mm", 1000 * metres)
                                                 : fmt::format("{:.4g} m", metres);
}

std::string angleText(double angle) {
    return fmt::format("{:.0f}°", std::round(degrees(angle)) + 0.0);
}

std::vector<Grip> gripsOf(const World& world, const Compound& chosen, double unit) {
    if (chosen.bodies.empty()) {
        return chosen.joints.size() == 1 ? gripsOf(world, chosen.joints.front(), unit)
                                         : std::vector<Grip>{};
    }
    const Bounds bounds = boundsOf(world, chosen);
    const BodyId first = chosen.bodies.front();
    const bool plain = chosen.bodies.size() == 1 && world.shapes(first).size() == 1;
    const bool scales = !plain || std::holds_alternative<Polygon>(world.shape({first, 0}).geometry);
    const double margin = scales ? 12 * unit : 0;
    std::vector<Grip> grips{turnGrip(world, chosen, bounds.padded(margin), unit)};
    // Handles would cover a thing this small, and leave nothing to move it by.
    if (length(bounds.size()) < 24 * unit) {
        return grips;
    }
    if (scales) {
        addScaleGrips(grips, chosen, bounds, margin);
    }
    if (plain) {
        std::visit(ShapeGrips(grips, world, first, unit), world.shape({first, 0}).geometry);
    }
    return grips;
}

} // namespace fulcrum::sketch
