#include "render/figures.hpp"

#include "render/canvas.hpp"

namespace fulcrum::render {
namespace {

/// The outline of a counter-clockwise core that has grown by `radius`.
std::vector<Vec2> grownOutline(std::span<const Vec2> core, double radius) {
    if (radius <= 0) {
        return {core.begin(), core.end()};
    }
    std::vector<Vec2> outline;
    for (std::size_t i = 0; i < core.size(); ++i) {
        const Vec2 corner = core[i];
        const Vec2 in = normalised(corner - core[(i + core.size() - 1) % core.size()], {1, 0});
        const Vec2 out = normalised(core[(i + 1) % core.size()] - corner, {1, 0});
        const double turn = core.size() < 3 ? 2 * pi / static_cast<double>(core.size())
                                            : std::atan2(cross(in, out), dot(in, out));
        if (turn < 0) {
            outline.push_back(corner - radius / std::max(1 + dot(in, out), 0.1) * perp(in + out));
            continue;
        }
        const int steps = 1 + static_cast<int>(turn / 0.14);
        for (int step = 0; step <= steps; ++step) {
            outline.push_back(corner + radius * heading(angleOf(-perp(in)) + turn * step / steps));
        }
    }
    return outline;
}

std::vector<Vec2> placedVertices(const ShapeDef& shape, std::vector<Vec2> vertices) {
    for (Vec2& vertex : vertices) {
        vertex = inBodyFrame(shape, vertex);
    }
    return vertices;
}

ShapeFigure polygonFigure(const ShapeDef& shape, const Polygon& polygon) {
    std::vector<Vec2> core = placedVertices(shape, polygon.vertices);
    double area = 0;
    for (std::size_t i = 0; i < core.size(); ++i) {
        area += cross(core[i] - core[0], core[(i + 1) % core.size()] - core[0]);
    }
    if (area < 0) {
        std::ranges::reverse(core);
    }
    return {.outline = grownOutline(core, shape.scale * polygon.radius),
            .parts = convexParts(shape)};
}

ShapeFigure shapeFigure(const ShapeDef& shape) {
    if (const auto* polygon = std::get_if<Polygon>(&shape.geometry)) {
        return polygonFigure(shape, *polygon);
    }
    if (const auto* chain = std::get_if<Chain>(&shape.geometry)) {
        return {.outline = placedVertices(shape, chain->vertices), .closed = chain->loop};
    }
    if (const auto* edge = std::get_if<Edge>(&shape.geometry)) {
        return {.outline = placedVertices(shape, {edge->a, edge->b}), .closed = false};
    }
    if (shape.sensor || shape.fluid || shape.oneWay || shape.surfaceSpeed != 0) {
        const Convex part = convexParts(shape).front();
        return {.outline = grownOutline(part.core(), part.radius)};
    }
    return {};
}

} // namespace

Vec2 inBodyFrame(const ShapeDef& shape, Vec2 point) {
    return shape.scale *
           (shape.offset + (shape.angle == 0 ? point : rotate(rotation(shape.angle), point)));
}

double BodyFigure::thickness() const {
    return localBounds.empty() ? 0 : 0.5 * std::min(localBounds.size().x, localBounds.size().y);
}

void Figures::rebuild(const World& world) {
    bodies_.assign(now_.empty() ? 1 : now_.back().id.index + 1, {});
    static_cast<BodyState&>(bodies_[ground.index]) = world.state(ground);
    for (const BodyState& state : now_) {
        BodyFigure& figure = bodies_[state.id.index];
        const BodyDef def = world.def(state.id);
        if (def.colour) {
            figure.colour = rgb(*def.colour);
        }
        for (const ShapeDef& shape : def.shapes) {
            figure.shapes.push_back(shapeFigure(shape));
            for (const Convex& part : convexParts(shape)) {
                figure.localBounds.include(boundsOf(part));
            }
        }
        if (const Bounds& box = figure.localBounds; !box.empty()) {
            figure.reach =
                length({std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)});
        }
    }
    joints_ = world.joints();
    const std::vector<JointId> removed = world.removedJoints();
    joints_.insert(joints_.end(), removed.begin(), removed.end());
}

void Figures::update(const World& world, std::vector<BodyState> states) {
    now_ = std::move(states);
    if (scale_ != world.def().scale) {
        scale_ = world.def().scale;
        forget();
    }
    if (revision_ != world.revision()) {
        revision_ = world.revision();
        rebuild(world);
    }
    jointTints_.clear();
    for (const BodyState& state : now_) {
        BodyFigure& figure = bodies_[state.id.index];
        static_cast<BodyState&>(figure) = state;
        figure.tint.reset();
    }
}

std::optional<Colour> Figures::tintOf(JointId joint) const {
    const auto found = jointTints_.find(joint);
    return found == jointTints_.end() ? std::nullopt : std::optional(found->second);
}

Colour Figures::colourOf(BodyId body, const Palette& palette) const {
    const BodyFigure& figure = (*this)[body];
    if (const auto own = figure.tint ? figure.tint : figure.colour) {
        return *own;
    }
    if (figure.type == BodyType::Dynamic) {
        return palette.bodies[body.index % palette.bodies.size()];
    }
    return figure.type == BodyType::Static ? palette.fixed : palette.kinematic;
}

} // namespace fulcrum::render
