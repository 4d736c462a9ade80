// From an instance and its Physics 2 fields to a body.
#include "gdevelop/level.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::formats::gdevelop {
namespace {

using Fields = std::function<Json(std::string_view)>;

constexpr double smallestSide = 0.1; // pixels
constexpr std::size_t mostCorners = 8;

/// In metres. Nothing if GDevelop would refuse it and use a box.
std::optional<Polygon> polygonOf(const Instance& instance, const Fields& field,
                                 const Level& level) {
    const std::string_view origin = field("polygonOrigin").text();
    Vec2 shift;
    if (origin == "TopLeft") {
        shift = -0.5 * instance.size;
    } else if (origin == "Origin") {
        shift = instance.position - instance.middle();
    }
    Outline points;
    for (const Json vertex : field("vertices")) {
        const Vec2 point = level.metres(Vec2{numberOf(vertex["x"]), numberOf(vertex["y"])} + shift);
        if (points.size() == mostCorners) {
            break;
        }
        if (std::ranges::count(points, point) > 0) {
            return std::nullopt;
        }
        points.push_back(point);
    }
    if (points.size() < 3 || faultOf(points) || !isConvex(points)) {
        return std::nullopt;
    }
    return Polygon{.vertices = std::move(points)};
}

Geometry geometryOf(const Instance& instance, const Fields& field, const Level& level,
                    Import& import) {
    const std::string_view shape = field("shape").text();
    const double a = numberOf(field("shapeDimensionA"));
    const double b = numberOf(field("shapeDimensionB"));
    const Vec2 size{std::max(instance.size.x, smallestSide),
                    std::max(instance.size.y, smallestSide)};
    const auto side = [&](double custom, double automatic) {
        return level.metres(custom > 0 ? std::max(custom, smallestSide) : automatic);
    };
    if (shape == "Circle") {
        return Circle{.radius = side(a, (size.x + size.y) / 4)};
    }
    if (shape == "Edge") {
        const Vec2 half = rotate(rotation(-radians(b)), {side(a, size.x) / 2, 0});
        const Vec2 bottom = level.metres(Vec2{0, size.y / 2});
        return Edge{.a = bottom - half, .b = bottom + half};
    }
    if (shape != "Polygon") {
        return Box{.size = {side(a, size.x), side(b, size.y)}};
    }
    if (auto polygon = polygonOf(instance, field, level)) {
        return *std::move(polygon);
    }
    import.report(
        "object " + cited(instance.object),
        "its polygon is not convex with 3 or more distinct corners, so it is a box, as it "
        "is in GDevelop");
    return Box{.size = {side(0, size.x), side(0, size.y)}};
}

std::uint32_t layersOf(Json json) {
    constexpr double all = 0x10000; // Box2D keeps 16 bits
    const double low = std::fmod(std::trunc(numberOf(json, 1)), all);
    return static_cast<std::uint32_t>(low < 0 ? low + all : low);
}

} // namespace

BodyDef bodyOf(const Instance& instance, const Fields& field, const Level& level, Import& import) {
    const auto amount = [&](std::string_view key, double missing) {
        return std::max(0.0, numberOf(field(key), missing));
    };
    const ShapeDef shape{.geometry = geometryOf(instance, field, level, import),
                         .offset = level.metres(Vec2{numberOf(field("shapeOffsetX")),
                                                     numberOf(field("shapeOffsetY"))}),
                         .density = amount("density", 1),
                         .friction = amount("friction", 0.3),
                         .restitution = amount("restitution", 0.1),
                         .layers = layersOf(field("layers")),
                         .masks = layersOf(field("masks"))};
    BodyDef def{.name = import.freshName(instance.object),
                .position = level.metres(instance.middle()),
                .angle = -radians(instance.angle),
                .linearDamping = amount("linearDamping", 0.1),
                .angularDamping = amount("angularDamping", 0.1),
                .gravityScale = numberOf(field("gravityScale"), 1),
                .fixedRotation = flagOf(field("fixedRotation")),
                .bullet = flagOf(field("bullet")),
                .canSleep = flagOf(field("canSleep")),
                .shapes = {shape}};
    const std::string_view type = field("bodyType").text();
    if (type == "Static") {
        def.type = BodyType::Static;
    } else if (type == "Kinematic") {
        def.type = BodyType::Kinematic;
    } else if (shape.density == 0 || std::holds_alternative<Edge>(shape.geometry)) {
        def.mass = 1;
        def.customInertia = 0;
        def.customCentre = Vec2{};
    }
    return def;
}

} // namespace fulcrum::formats::gdevelop
