#include "render/scene/stage.hpp"

namespace fulcrum::render {
namespace {

/// Both are in screen points.
double outlineWidth(double reach) { return std::clamp(reach / 8, 0.75, 1.5); }

/// The radius that a box's sharp corners are drawn with. `point` is a screen point in metres.
double softCorner(double point, Vec2 half) {
    return std::min(2 * point, 0.2 * std::min(half.x, half.y));
}

/// A spoke shows that a disc turns.
void drawSpoke(Canvas& canvas, const Pose& pose, double radius, Colour colour) {
    if (canvas.points(radius) > 5) {
        canvas.line(pose.toWorld({0.35 * radius, 0}), pose.toWorld({0.85 * radius, 0}),
                    {colour, 1.5});
    }
}

/// Draws one shape of one body.
class ShapePainter {
public:
    ShapePainter(const Stage& stage, const BodyFigure& body, const ShapeDef& shape,
                 const ShapeFigure& figure)
        : stage_(stage), canvas_(stage.canvas), body_(body), shape_(shape), figure_(figure) {}

    void draw(Colour colour) const {
        if (shape_.fluid) {
            fluid(body_.colour || body_.tint ? colour : stage_.palette.fluid);
        } else if (shape_.sensor) {
            sensor(body_.colour || body_.tint ? colour : stage_.palette.sensor);
        } else if (shape_.oneWay) {
            oneWay(colour);
        } else {
            solid(colour);
        }
        if (shape_.surfaceSpeed != 0) {
            conveyor();
        }
    }

    void paint(const Paint& paint) const {
        const double scale = shape_.scale;
        if (const auto* circle = std::get_if<Circle>(&shape_.geometry)) {
            canvas_.circle(place({}), scale * circle->radius, paint);
        } else if (const auto* box = std::get_if<Box>(&shape_.geometry)) {
            const Rotation turn = shape_.angle == 0 ? body_.pose.rotation
                                                    : body_.pose.rotation * rotation(shape_.angle);
            const Vec2 half = scale * (0.5 * box->size + Vec2{box->radius, box->radius});
            const double corner = softCorner(canvas_.metres(1), half);
            canvas_.box({place({}), turn}, half, std::max(scale * box->radius, corner), paint);
        } else if (const auto* capsule = std::get_if<Capsule>(&shape_.geometry)) {
            canvas_.capsule(place(capsule->a), place(capsule->b), scale * capsule->radius, paint);
        } else {
            fillParts(paint.fill);
            if (paint.edgeWidth > 0) {
                const Pen pen{paint.edge, paint.edgeWidth + (figure_.parts.empty() ? 1 : 0)};
                eachSide([&](Vec2 a, Vec2 b) { canvas_.line(a, b, pen); });
            }
        }
    }

private:
    [[nodiscard]] Vec2 place(Vec2 point) const {
        return body_.pose.toWorld(inBodyFrame(shape_, point));
    }

    template <class Visit> void eachSide(const Visit& visit) const {
        const std::vector<Vec2>& outline = figure_.outline;
        for (std::size_t i = figure_.closed ? 0 : 1; i < outline.size(); ++i) {
            visit(body_.pose.toWorld(outline[i == 0 ? outline.size() - 1 : i - 1]),
                  body_.pose.toWorld(outline[i]));
        }
    }

    /// Calls `mark(point, direction)` along the outline in view, every `spacing`, from `start` on.
    template <class Mark> void alongOutline(double start, double spacing, const Mark& mark) const {
        const Bounds view = canvas_.visible().padded(spacing);
        const double reach = 0.5 * length(view.size());
        double travelled = -start;
        eachSide([&](Vec2 a, Vec2 b) {
            const double span = length(b - a);
            const Vec2 direction = normalised(b - a);
            const double nearest = dot(view.centre() - a, direction);
            const double from = std::max(0.0, nearest - reach);
            const double first = spacing * std::ceil((travelled + from) / spacing) - travelled;
            const double last = std::min(span, nearest + reach);
            for (int i = 0; first + i * spacing < last && i < 1000; ++i) {
                mark(a + (first + i * spacing) * direction, direction);
            }
            travelled += span;
        });
    }

    void fillParts(Colour colour) const {
        if (colour.a == 0) {
            return;
        }
        for (const Convex& local : figure_.parts) {
            const Convex part = transformed(local, body_.pose);
            // A rounded part is filled by overlapping pieces, which only an opaque colour hides.
            const Colour tint = part.radius > 0 && colour.a > 200
                                    ? Colour{colour.r, colour.g, colour.b, 255}
                                    : colour;
            canvas_.fill(part.core(), tint);
            for (std::size_t i = 0; part.radius > 0 && i < part.count; ++i) {
                canvas_.capsule(part.vertices[i], part.vertices[(i + 1) % part.count], part.radius,
                                {.fill = tint});
            }
        }
    }

    void solid(Colour colour) const {
        const double size = canvas_.points(body_.reach);
        if (body_.type == BodyType::Static && !figure_.closed) {
            shadeTerrain(colour);
            colour = mix(colour, stage_.palette.ink, 0.25);
        }
        paint({stage_.palette.fillOf(colour), colour, outlineWidth(size)});
        const auto* circle = std::get_if<Circle>(&shape_.geometry);
        if (circle != nullptr && body_.type != BodyType::Static) {
            drawSpoke(canvas_, {place({}), body_.pose.rotation * rotation(shape_.angle)},
                      shape_.scale * circle->radius, colour);
        }
    }

    void shadeTerrain(Colour colour) const {
        const Vec2 depth{0, -std::min(canvas_.metres(70), 0.1 * body_.localBounds.size().x)};
        eachSide([&](Vec2 a, Vec2 b) {
            canvas_.quad(a, b, a + depth, b + depth, faded(colour, 0.4), faded(colour, 0));
        });
    }

    void dashedOutline(Colour colour) const {
        alongOutline(0, canvas_.metres(9), [&](Vec2 point, Vec2 direction) {
            const Vec2 half = canvas_.metres(1.8) * direction;
            canvas_.line(point - half, point + half, {colour, 1.4});
        });
    }

    void sensor(Colour colour) const {
        paint({.fill = faded(colour, 0.1)});
        dashedOutline(colour);
    }

    void fluid(Colour colour) const {
        paint({.fill = faded(colour, 0.3)});
        const Vec2 up = normalised(-stage_.world.def().gravity, {0, 1});
        const double step = canvas_.metres(4);
        const auto ripple = [&](Vec2 point) {
            const double phase = canvas_.points(cross(up, point)) / 7 + 2 * stage_.world.time();
            return point + canvas_.metres(1.3) * std::sin(phase) * up;
        };
        alongOutline(0, step, [&](Vec2 point, Vec2 direction) {
            if (cross(up, direction) > 0.9) {
                canvas_.line(ripple(point), ripple(point + step * direction), {colour, 2});
            }
        });
    }

    /// Solid along the side that holds, dashed elsewhere, with arrows the way that things pass.
    void oneWay(Colour colour) const {
        const Vec2 up = rotate(body_.pose.rotation * rotation(shape_.angle), {0, 1});
        const Pen firm{mix(colour, stage_.palette.ink, 0.45), 2.5};
        const auto holds = [&](Vec2 side) { return !figure_.closed || cross(up, side) > 0.5; };
        paint({.fill = faded(colour, 0.2)});
        dashedOutline(colour);
        eachSide([&](Vec2 a, Vec2 b) {
            if (holds(normalised(b - a))) {
                canvas_.line(a, b, firm);
            }
        });
        alongOutline(canvas_.metres(12), canvas_.metres(24), [&](Vec2 point, Vec2 direction) {
            if (holds(direction)) {
                chevron(point - canvas_.metres(6.5) * up, up, {firm.colour, 1.3});
            }
        });
    }

    void conveyor() const {
        const double speed = shape_.surfaceSpeed;
        const bool area = figure_.closed && !std::holds_alternative<Chain>(shape_.geometry);
        // An area's outline runs counter-clockwise. A line's top moves to its own right.
        const double sense = area || figure_.outline.back().x < figure_.outline.front().x ? -1 : 1;
        const double inset = area ? std::min(canvas_.metres(5.5), body_.thickness()) : 0;
        alongOutline(sense * speed * stage_.world.time(), canvas_.metres(22),
                     [&](Vec2 point, Vec2 direction) {
                         chevron(point + inset * perp(direction),
                                 sense * std::copysign(1.0, speed) * direction,
                                 {stage_.palette.loaded, 1.6});
                     });
    }

    void chevron(Vec2 centre, Vec2 direction, const Pen& pen) const {
        const Vec2 ahead = canvas_.metres(1.5) * direction;
        const Vec2 wing = 2 * perp(ahead);
        canvas_.path(std::array{centre - ahead + wing, centre + ahead, centre - ahead - wing}, pen);
    }

    const Stage& stage_;
    Canvas& canvas_;
    const BodyFigure& body_;
    const ShapeDef& shape_;
    const ShapeFigure& figure_;
};

Colour shownColour(const Stage& stage, const BodyState& state) {
    const Colour colour = stage.figures.colourOf(state.id, stage.palette);
    if (!state.enabled) {
        return mix(colour, stage.palette.background, 0.7);
    }
    const bool asleep = state.type == BodyType::Dynamic && !state.awake;
    return asleep && stage.layers.sleep ? stage.palette.faint : colour;
}

/// Draws plain shapes from their stamps, as ShapePainter would, at a fraction of the cost.
class Stamper {
public:
    explicit Stamper(const Stage& stage)
        : stage_(stage), canvas_(stage.canvas), point_(canvas_.metres(1)), perPoint_(1 / point_),
          largest_(length(canvas_.visible().size())) {}

    /// False if the shape needs more care than a stamp gives.
    bool draw(const Stamp& stamp, const BodyFigure& body, Colour colour) {
        const double extent = std::max(stamp.half.x, stamp.half.y);
        if (stamp.form == Stamp::Form::Other || extent > largest_) {
            return false;
        }
        if (colour != paint_.edge) {
            paint_ = {stage_.palette.fillOf(colour), colour};
        }
        paint_.edgeWidth = outlineWidth(perPoint_ * body.reach);
        if (stamp.form == Stamp::Form::Convex) {
            const bool small = extent < smallPolygon * point_ && stamp.radius < 0.5 * point_;
            if (small) {
                canvas_.smallPolygon(body.pose, stamp.corners, paint_);
            }
            return small;
        }
        const Pose pose{body.pose.toWorld(stamp.pose.position),
                        body.pose.rotation * stamp.pose.rotation};
        canvas_.smallBox(pose, stamp.half, std::max(stamp.radius, softCorner(point_, stamp.half)),
                         paint_);
        if (stamp.form == Stamp::Form::Disc && body.type != BodyType::Static) {
            drawSpoke(canvas_, pose, stamp.radius, colour);
        }
        return true;
    }

private:
    /// Its half size, in screen points.
    static constexpr double smallPolygon = 10;

    const Stage& stage_;
    Canvas& canvas_;
    double point_;
    double perPoint_;
    double largest_;
    Paint paint_;
};

} // namespace

void drawBodies(const Stage& stage, const std::function<void(BodyId)>& dress) {
    Stamper stamper(stage);
    for (const Stamp& stamp : stage.figures.stamps()) {
        const BodyFigure& body = stage.figures[stamp.shape.body];
        if (body.dressed && stamp.shape.index == 0 && dress) {
            dress(stamp.shape.body);
        }
        const Vec2 origin = body.pose.position;
        if (!stage.canvas.visible().padded(body.reach).overlaps({origin, origin})) {
            continue;
        }
        const Colour colour = shownColour(stage, body);
        if (!body.dressed && stamper.draw(stamp, body, colour)) {
            continue;
        }
        const ShapePainter painter(stage, body, stage.world.shape(stamp.shape),
                                   body.shapes[stamp.shape.index]);
        if (body.dressed) {
            painter.paint({.edge = faded(colour, 0.8), .edgeWidth = 1});
        } else {
            painter.draw(colour);
        }
    }
}

void paintBody(const Stage& stage, BodyId body, const Paint& paint) {
    drawBodyAt(stage, body, stage.figures[body].pose, paint);
}

void drawBodyAt(const Stage& stage, BodyId body, const Pose& pose, const Paint& paint) {
    BodyFigure placed;
    placed.pose = pose;
    const std::span<const ShapeDef> shapes = stage.world.shapes(body);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        ShapePainter(stage, placed, shapes[i], stage.figures[body].shapes[i]).paint(paint);
    }
}

} // namespace fulcrum::render
