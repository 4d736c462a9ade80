// The fields of a shape, for each geometry.
#include "schema/table_builder.hpp"

#include <fulcrum/edit.hpp>

namespace fulcrum {

using namespace tables;

namespace {

constexpr std::size_t geometryCount = std::variant_size_v<Geometry>;

template <class Line> void addEnds(TableBuilder& t) {
    t.stored<&Line::a>("a", Dimension::Length, "One end.").slider(-5, 5).required();
    t.stored<&Line::b>("b", Dimension::Length, "The other end.").slider(-5, 5).required();
}

template <class Round> void addRadius(TableBuilder& t, std::string_view help) {
    t.stored<&Round::radius>("radius", Dimension::Length, help)
        .range(positive)
        .logSlider(0.02, 10)
        .required();
}

template <class Cornered> void addRounding(TableBuilder& t) {
    t.stored<&Cornered::radius>("radius", Dimension::Length, "Rounds it outward.")
        .range(notNegative)
        .slider(0, 1);
}

void addGeometry(TableBuilder& t, const Circle& /*geometry*/) {
    addRadius<Circle>(t, "From its centre to its rim.");
}

void addGeometry(TableBuilder& t, const Box& /*geometry*/) {
    t.stored<&Box::size>("size", Dimension::Length, "Full width and height.")
        .range(positive)
        .logSlider(0.02, 20)
        .required();
    addRounding<Box>(t);
}

void addGeometry(TableBuilder& t, const Polygon& /*geometry*/) {
    t.stored<&Polygon::vertices>("vertices", Dimension::Length,
                                 "Any outline that does not cross itself, in either winding.")
        .required();
    addRounding<Polygon>(t);
}

Value barLength(const World& world, const Subject& subject) {
    const ShapeDef& shape = world.shape(std::get<ShapeId>(subject));
    const auto& bar = std::get<Capsule>(shape.geometry);
    return shape.scale * length(bar.b - bar.a);
}

void resizeBar(World& world, const Subject& subject, const Value& value) {
    setBarLength(world, std::get<ShapeId>(subject), std::get<double>(value));
}

void addGeometry(TableBuilder& t, const Capsule& /*geometry*/) {
    addEnds<Capsule>(t);
    t.shortcut("length", Dimension::Length,
               "Between its ends. Its pins move with them, and its mechanism closes again.",
               barLength, resizeBar)
        .range(positive)
        .logSlider(0.02, 20);
    addRadius<Capsule>(t, "Half its thickness.");
}

void addGeometry(TableBuilder& t, const Edge& /*geometry*/) { addEnds<Edge>(t); }

void addGeometry(TableBuilder& t, const Chain& /*geometry*/) {
    t.stored<&Chain::vertices>("vertices", Dimension::Length, "The ends of its edges, in order.")
        .required();
    t.stored<&Chain::loop>("loop", "Joins the last vertex to the first.");
}

std::string_view idleUnlessSolid(Owner owner) {
    const auto& shape = as<ShapeDef>(owner);
    return shape.sensor ? "A sensor does not collide."
                        : reasonIf(shape.fluid, "A fluid does not collide.");
}

std::string_view idleWithoutArea(Owner owner) {
    const Geometry& geometry = as<ShapeDef>(owner).geometry;
    return reasonIf(std::holds_alternative<Edge>(geometry) ||
                        std::holds_alternative<Chain>(geometry),
                    "A line has no area, and so no mass.");
}

std::string_view idleUnlessFluid(Owner owner) {
    return reasonIf(!as<ShapeDef>(owner).fluid, "The shape is not a fluid.");
}

void addMaterial(TableBuilder& t) {
    using enum Dimension;
    t.group("Material");
    t.stored<&ShapeDef::density>("density", Density, "Mass for each square metre.")
        .range(notNegative)
        .logSlider(0.01, 1000)
        .idle(idleWithoutArea);
    t.stored<&ShapeDef::friction>("friction", "By default, a pair takes the root of the product.")
        .range(notNegative)
        .slider(0, 2)
        .idle(idleUnlessSolid);
    t.stored<&ShapeDef::staticFriction>("staticFriction",
                                        "Holds until sliding starts; `friction` unless given.")
        .range(notNegative)
        .slider(0, 2)
        .idle(idleUnlessSolid);
    t.stored<&ShapeDef::rollingFriction>("rollingFriction", Length,
                                         "The torque that resists rolling, over the normal force.")
        .range(notNegative)
        .slider(0, 0.2)
        .idle(idleUnlessSolid);
    t.stored<&ShapeDef::restitution>("restitution",
                                     "The share of speed that a bounce keeps. By default, a pair "
                                     "takes the larger.")
        .range(notNegative)
        .slider(0, 1)
        .idle(idleUnlessSolid);
    t.stored<&ShapeDef::surfaceSpeed>("surfaceSpeed", Speed,
                                      "A conveyor: its top carries things to the right.")
        .idle(idleUnlessSolid);
}

void addInteraction(TableBuilder& t) {
    t.group("Collision");
    t.stored<&ShapeDef::sensor>("sensor", "Reports what overlaps it, and does not collide.");
    t.stored<&ShapeDef::oneWay>("oneWay", "Solid only to what comes from its own top side.")
        .idle(idleUnlessSolid);
    t.stored<&ShapeDef::layers>("layers", "The layers that it is on.").type(ValueType::Bits);
    t.stored<&ShapeDef::masks>("masks", "Two shapes collide when each one's masks meet the "
                                        "other's layers.")
        .type(ValueType::Bits);
    t.stored<&ShapeDef::group>("group", "Shapes that share a group always collide if it is above "
                                        "0, and never if it is below.")
        .range({.min = std::numeric_limits<std::int32_t>::min(),
                .max = std::numeric_limits<std::int32_t>::max()})
        .slider(-8, 8);

    t.group("Fluid");
    t.stored<&ShapeDef::fluid>("fluid", "Buoys and drags what it overlaps, and does not collide.");
    t.stored<&ShapeDef::fluidDensity>("fluidDensity", Dimension::Density,
                                      "What is less dense floats.")
        .range(notNegative)
        .logSlider(0.1, 100)
        .idle(idleUnlessFluid);
    t.stored<&ShapeDef::fluidDrag>("fluidDrag", Dimension::Rate,
                                   "Force for each kg of displaced fluid and m/s of speed.")
        .range(notNegative)
        .idle(idleUnlessFluid);
}

Table makeShapeTable(std::size_t index) {
    const ShapeDef defaults{.geometry = geometryAt(index)};
    TableBuilder t(&defaults);
    t.group("Shape");
    t.stored<&ShapeDef::geometry>("kind", "Its geometry.").choices(geometryNames()).required();
    std::visit([&](const auto& geometry) { addGeometry(t, geometry); }, defaults.geometry);
    t.group("Placement");
    t.stored<&ShapeDef::offset>("offset", Dimension::Length, "From the body's origin.")
        .slider(-5, 5);
    t.stored<&ShapeDef::angle>("angle", Dimension::Angle, "Turns it about its offset.").mirrored();
    t.stored<&ShapeDef::scale>("scale", "Multiplies its dimensions and its offset.")
        .range(positive)
        .logSlider(0.1, 10);
    addMaterial(t);
    addInteraction(t);
    return t.finish();
}

Vec2 halfSizeOf(std::span<const Vec2> points, double radius) {
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.include(point);
    }
    return 0.5 * bounds.padded(radius).size();
}

struct HalfSize {
    Vec2 operator()(const Circle& circle) const { return {circle.radius, circle.radius}; }
    Vec2 operator()(const Box& box) const { return 0.5 * box.size + Vec2{box.radius, box.radius}; }
    Vec2 operator()(const Polygon& shape) const { return halfSizeOf(shape.vertices, shape.radius); }
    Vec2 operator()(const Chain& chain) const { return halfSizeOf(chain.vertices, 0); }
    Vec2 operator()(const Edge& edge) const { return halfSizeOf(std::array{edge.a, edge.b}, 0); }
    Vec2 operator()(const Capsule& capsule) const {
        return halfSizeOf(std::array{capsule.a, capsule.b}, capsule.radius);
    }
};

} // namespace

const std::vector<std::string>& schema::geometryNames() {
    static const std::vector<std::string> names{"circle",  "box",  "polygon",
                                                "capsule", "edge", "chain"};
    return names;
}

const Table& schema::shapeTable(std::size_t geometry) {
    static const auto all = tablesFor<Geometry>(makeShapeTable);
    return all.at(geometry);
}

Geometry schema::geometryAt(std::size_t index) { return alternativeAt<Geometry>(index); }

Geometry tables::convertedGeometry(const Geometry& geometry, std::size_t index) {
    if (index == geometry.index()) {
        return geometry;
    }
    Vec2 half = std::visit(HalfSize{}, geometry);
    const double longest = std::max(half.x, half.y);
    half = {half.x > 0 ? half.x : longest / 10, half.y > 0 ? half.y : longest / 10};
    const double thickness = std::min({half.x, half.y, longest / 2});
    const Vec2 along = half.x >= half.y ? Vec2{1, 0} : Vec2{0, 1};
    const Vec2 end = (longest - thickness) * along;

    std::vector<Vec2> outline{-half, {half.x, -half.y}, half, {-half.x, half.y}};
    if (const auto* polygon = std::get_if<Polygon>(&geometry)) {
        outline = polygon->vertices;
    } else if (const auto* chain = std::get_if<Chain>(&geometry); chain != nullptr && chain->loop) {
        outline = chain->vertices;
    }
    const std::array<Geometry, geometryCount> converted{
        Circle{.radius = std::sqrt(half.x * half.y)},
        Box{.size = 2 * half},
        Polygon{.vertices = outline},
        Capsule{.a = -end, .b = end, .radius = thickness},
        Edge{.a = -longest * along, .b = longest * along},
        Chain{.vertices = outline, .loop = true}};
    return converted.at(index);
}

} // namespace fulcrum
