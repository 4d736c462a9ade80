// The sizes and places of collision shapes.
#include "godot/writer.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::formats::godot {
namespace {

using Kind = Figure::Kind;

/// A shape as a figure, and that figure's frame in the body's.
struct Drawn {
    Figure figure{};
    Affine frame{};
};

/// The inverse of shapesOf, under the stretch that the shape's node has.
Drawn drawnOf(const ShapeDef& shape, const Affine& stretch, Units units) {
    const Affine unstretch = stretch.inverse();
    const auto pointsOf = [&](std::vector<Vec2> points) {
        for (Vec2& point : points) {
            point = unstretch(units.toPixels(shape.scale * point));
        }
        return points;
    };
    const auto sizeOf = [&](Vec2 size) {
        return times(shape.scale * units.pixels * size, {std::abs(unstretch.x.x), unstretch.y.y});
    };
    Drawn drawn{.frame = rigidAt(units.toPixels(shape.scale * shape.offset), -shape.angle)};
    if (const auto* circle = std::get_if<Circle>(&shape.geometry)) {
        drawn.figure = {Kind::Circle, sizeOf(2 * Vec2{circle->radius, circle->radius})};
    } else if (const auto* box = std::get_if<Box>(&shape.geometry)) {
        drawn.figure = {Kind::Rectangle, sizeOf(box->size)};
    } else if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
        const Vec2 up = capsule->b - capsule->a;
        const double width = 2 * capsule->radius;
        drawn.figure = {Kind::Capsule, sizeOf({width, length(up) + width})};
        drawn.frame = drawn.frame * rigidAt(units.toPixels(shape.scale * (capsule->a + up / 2)),
                                            angleFrom(normalised(up, {0, 1}), {0, 1}));
    } else if (const auto* polygon = std::get_if<Polygon>(&shape.geometry)) {
        drawn.figure = {.kind = Kind::Solid, .points = pointsOf(polygon->vertices)};
    } else if (const auto* edge = std::get_if<Edge>(&shape.geometry)) {
        drawn.figure = {.kind = Kind::Segment, .points = pointsOf({edge->a, edge->b})};
    } else if (const auto* chain = std::get_if<Chain>(&shape.geometry)) {
        drawn.figure = {.kind = chain->loop ? Kind::Outline : Kind::Segments,
                        .points = pointsOf(chain->vertices)};
    }
    return drawn;
}

struct Described {
    std::string type{};
    Properties properties{};
};

/// As a Shape2D. The points of lines are a chain's vertices.
Described described(const Figure& figure, const Style& style, const Resource& old) {
    const auto vector = [&](const char* key, Vec2 value) {
        return Properties::value_type{key, style.vector(value, old[key])};
    };
    const std::vector<Vec2>& points = figure.points;
    const Properties::value_type radius{"radius", Style::real(figure.size.x / 2)};
    const bool three = style.version == 3;
    if (figure.kind == Kind::Circle) {
        return {"CircleShape2D", {radius}};
    }
    if (figure.kind == Kind::Rectangle) {
        return {"RectangleShape2D",
                {three || old["extents"] ? vector("extents", figure.size / 2)
                                         : vector("size", figure.size)}};
    }
    if (figure.kind == Kind::Capsule) {
        return {"CapsuleShape2D",
                {radius, {"height", Style::real(figure.size.y - (three ? figure.size.x : 0))}}};
    }
    if (figure.kind == Kind::Segment) {
        const bool leg =
            old.type.ends_with("RayShape2D") && points[0] == Vec2{} && points[1].x == 0;
        return leg ? Described{old.type, {{"length", Style::real(points[1].y)}}}
                   : Described{"SegmentShape2D", {vector("a", points[0]), vector("b", points[1])}};
    }
    if (figure.kind == Kind::Solid) {
        return {"ConvexPolygonShape2D", {{"points", style.points(points, old["points"])}}};
    }
    std::vector<Vec2> pairs;
    for (std::size_t i = 0; i + (figure.kind == Kind::Outline ? 0 : 1) < points.size(); ++i) {
        pairs.insert(pairs.end(), {points[i], points[(i + 1) % points.size()]});
    }
    return {"ConcavePolygonShape2D", {{"segments", style.points(pairs, old["segments"])}}};
}

/// Gives the reason if it cannot.
std::string_view writeFigure(Writer& writer, const Node& node, const Figure& was,
                             const Figure& is) {
    const Style& style = writer.edits.style();
    if (node.type == "CollisionPolygon2D") {
        if (is.kind != Kind::Solid && is.kind != Kind::Outline) {
            return "a CollisionPolygon2D holds only a closed outline";
        }
        writer.edits.setWhole(node, "build_mode", is.kind == Kind::Outline ? 1 : 0);
        if (is.points != was.points) {
            writer.edits.set(node, "polygon", style.points(is.points, node["polygon"]));
        }
        return {};
    }
    const Resource old = writer.level.project.resource(node["shape"]);
    const Described before = described(was, style, old);
    Described after = described(is, style, old);
    if (after.type == before.type && after.properties == before.properties) {
        return {};
    }
    if (is.kind == Kind::Solid && !isConvex(is.points)) {
        return "a CollisionShape2D holds no concave solid, so make it a CollisionPolygon2D";
    }
    if (after.type == old.type && before.type == old.type) {
        std::erase_if(after.properties, [&](const auto& property) {
            return std::ranges::count(before.properties, property) > 0;
        });
    }
    writer.edits.alter(node, "shape", after.type, after.properties);
    return {};
}

void writeShape(Writer& writer, const Body& body, ShapeId id, const ShapeDef& is) {
    Differences& differences = writer.differences;
    const ShapeDef& was = differences.opened().shape(id);
    const auto& [node, owner, alone] = body.sources[id.index];
    std::vector<std::string_view> fields{"kind", "size",   "vertices", "a",    "b",
                                         "loop", "offset", "angle",    "scale"};
    const auto* box = std::get_if<Box>(&is.geometry);
    const auto* polygon = std::get_if<Polygon>(&is.geometry);
    const bool rounded =
        (box != nullptr && box->radius > 0) || (polygon != nullptr && polygon->radius > 0);
    if (!rounded) {
        fields.emplace_back("radius");
    }
    std::erase_if(fields, [&](std::string_view field) { return !differences.claim(id, field); });
    if (node->role == Role::Shape && writer.claim(id, {"oneWay"})) {
        writer.edits.setFlag(*node, "one_way_collision", is.oneWay);
    }
    std::string_view obstacle =
        node->role == Role::TileMap ? "it is made of tiles" : "it is one of several from one node";
    if (alone && !fields.empty()) {
        const Affine parent = body.frame.inverse() * owner->settled;
        const Affine stretch = Split(parent * node->local).stretch;
        const Drawn before = drawnOf(was, stretch, writer.level.units);
        const Drawn after = drawnOf(is, stretch, writer.level.units);
        obstacle = writeFigure(writer, *node, before.figure, after.figure);
        if (obstacle.empty()) {
            const Affine move = parent.inverse() * after.frame * before.frame.inverse() * parent;
            writer.edits.place(*node, move * node->local,
                               std::copysign(1.0, parent.determinant()) * (was.angle - is.angle));
        }
    }
    for (const std::string_view field : fields) {
        differences.leave(id, field, obstacle);
    }
}

} // namespace

void writeShapes(Writer& writer, const Body& body) {
    for (std::uint32_t i = 0; i < body.sources.size(); ++i) {
        const ShapeId id{body.id, i};
        if (const std::optional<ShapeId> tuned = writer.differences.tunedOf(id)) {
            const ShapeDef& is = writer.differences.tuned().shape(*tuned);
            if (is != writer.differences.opened().shape(id)) {
                writeShape(writer, body, id, is);
            }
        }
    }
}

} // namespace fulcrum::formats::godot
