#include "render/scene/figures.hpp"

#include "render/canvas/canvas.hpp"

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

void trace(BodyFigure& figure, std::span<const ShapeDef> shapes) {
    figure.shapes.clear();
    figure.localBounds = {};
    for (const ShapeDef& shape : shapes) {
        figure.shapes.push_back(shapeFigure(shape));
        for (const Convex& part : convexParts(shape)) {
            figure.localBounds.include(boundsOf(part));
        }
    }
    const Bounds& box = figure.localBounds;
    figure.reach = box.empty()
                       ? 0
                       : length({std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)});
}

Stamp stampOf(ShapeId id, const ShapeDef& shape, const ShapeFigure& figure) {
    using Form = Stamp::Form;
    if (shape.sensor || shape.fluid || shape.oneWay || shape.surfaceSpeed != 0) {
        return {Form::Other, id};
    }
    const double scale = shape.scale;
    const Pose pose{inBodyFrame(shape, {}), rotation(shape.angle)};
    if (const auto* circle = std::get_if<Circle>(&shape.geometry)) {
        const double radius = scale * circle->radius;
        return {Form::Disc, id, pose, {radius, radius}, radius};
    }
    if (const auto* box = std::get_if<Box>(&shape.geometry)) {
        return {Form::Box, id, pose, scale * (0.5 * box->size + Vec2{box->radius, box->radius}),
                scale * box->radius};
    }
    if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
        const Vec2 a = inBodyFrame(shape, capsule->a);
        const Vec2 b = inBodyFrame(shape, capsule->b);
        const Vec2 axis = normalised(b - a, {1, 0});
        const double radius = scale * capsule->radius;
        return {Form::Capsule,
                id,
                {lerp(a, b, 0.5), {axis.x, axis.y}},
                {0.5 * length(b - a) + radius, radius},
                radius};
    }
    if (figure.parts.size() == 1) {
        const Convex& part = figure.parts.front();
        return {Form::Convex, id, {}, 0.5 * boundsOf(part).size(), part.radius, part.core()};
    }
    return {Form::Other, id};
}

/// Fluids lie over what floats in them, and static bodies under what moves.
std::size_t depthOf(const BodyState& body, const ShapeDef& shape) {
    if (shape.fluid) {
        return 2;
    }
    return body.type == BodyType::Static ? 0 : 1;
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
    bodies_.resize(now_.empty() ? 1 : now_.back().id.index + 1);
    sources_.resize(bodies_.size());
    static_cast<BodyState&>(bodies_[ground.index]) = world.state(ground);
    stamps_.clear();
    std::array<std::vector<Stamp>, 3> byDepth;
    byDepth[1].swap(stamps_);
    for (const BodyState& state : now_) {
        BodyFigure& figure = bodies_[state.id.index];
        std::vector<ShapeDef>& shapes = sources_[state.id.index];
        BodyDef def = world.def(state.id);
        figure.colour = def.colour ? std::optional(rgb(*def.colour)) : std::nullopt;
        figure.hidden = false;
        // Most revisions touch few bodies.
        if (shapes != def.shapes) {
            shapes = std::move(def.shapes);
            trace(figure, shapes);
        }
        for (std::uint32_t i = 0; i < shapes.size(); ++i) {
            byDepth[depthOf(state, shapes[i])].push_back(
                stampOf({state.id, i}, shapes[i], figure.shapes[i]));
        }
    }
    stamps_.swap(byDepth[1]);
    stamps_.insert(stamps_.begin(), byDepth[0].begin(), byDepth[0].end());
    stamps_.insert(stamps_.end(), byDepth[2].begin(), byDepth[2].end());
    restack(world);
    joints_ = world.joints();
    const std::vector<JointId> removed = world.removedJoints();
    joints_.insert(joints_.end(), removed.begin(), removed.end());
}

void Figures::restack(const World& world) {
    if (stacking_ == Stacking{}) {
        return;
    }
    std::map<BodyId, std::ptrdiff_t> ranks;
    for (std::ptrdiff_t rank = -std::ssize(stacking_.back); const BodyId body : stacking_.back) {
        ranks[body] = rank++;
    }
    for (std::ptrdiff_t rank = 0; const BodyId body : stacking_.front) {
        ranks[body] = ++rank;
    }
    for (const BodyId body : stacking_.hidden) {
        if (world.contains(body)) {
            bodies_[body.index].hidden = true;
        }
    }
    std::erase_if(stamps_, [&](const Stamp& stamp) { return (*this)[stamp.shape.body].hidden; });
    std::ranges::stable_sort(stamps_, {}, [&](const Stamp& stamp) {
        const auto found = ranks.find(stamp.shape.body);
        return found == ranks.end() ? 0 : found->second;
    });
}

void Figures::stack(Stacking stacking) {
    if (stacking != stacking_) {
        stacking_ = std::move(stacking);
        forget();
    }
}

bool Figures::hides(const JointDef& def) const {
    return !stacking_.hidden.empty() && (*this)[def.bodyB].hidden &&
           (def.bodyA == ground || (*this)[def.bodyA].hidden);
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
        figure.dressed = false;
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
