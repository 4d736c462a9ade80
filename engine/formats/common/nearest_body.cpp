#include "common/nearest.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::formats {
namespace {

/// Box2D takes points closer than this, in metres, for one.
constexpr double linearSlop = 0.005;

double leastWidth(const std::vector<Vec2>& outline) {
    double least = infinity;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 along = normalised(outline[(i + 1) % outline.size()] - outline[i]);
        double width = 0;
        for (const Vec2 point : outline) {
            width = std::max(width, std::abs(cross(along, point - outline[i])));
        }
        least = std::min(least, width);
    }
    return least;
}

/// How many corners Box2D 2.3 keeps. It compares a squared distance with half the slop.
std::size_t cornersInOldBox2d(const std::vector<Vec2>& vertices) {
    std::vector<Vec2> kept;
    for (const Vec2 point : vertices) {
        if (std::ranges::none_of(kept, [&](Vec2 other) {
                return dot(point - other, point - other) < linearSlop / 2;
            })) {
            kept.push_back(point);
        }
    }
    return kept.size();
}

/// Turns one shape into those that the target has.
class ShapeSplitter {
public:
    ShapeSplitter(Job& job, Box2dBody& body, const ShapeDef& shape)
        : job_(&job), body_(&body), shape_(nearestSurface(job, body.id, shape)) {}

    void split() {
        std::visit([&](const auto& geometry) { take(geometry); }, shape_.geometry);
    }

private:
    [[nodiscard]] bool isFor(ExportTarget target) const { return job_->target() == target; }

    void add(Geometry geometry, Vec2 offset = {}, double angle = 0) {
        ShapeDef& made = body_->def.shapes.emplace_back(shape_);
        made.geometry = std::move(geometry);
        made.offset = offset;
        made.angle = angle;
        made.scale = 1;
    }

    [[nodiscard]] std::vector<Vec2> placed(std::vector<Vec2> points) const {
        for (Vec2& point : points) {
            point = inBody(shape_, point);
        }
        return points;
    }

    void noteMerging(const std::vector<Vec2>& vertices) {
        const std::size_t kept = cornersInOldBox2d(vertices);
        if (isFor(ExportTarget::Rube) && kept < vertices.size()) {
            job_->note(body_->id,
                       kept < 3 ? "a polygon has under 3 corners that are 5 cm apart, which aborts "
                                  "Box2D 2.3; version 2.4 takes it"
                                : "Box2D 2.3 merges a polygon's corners that are under 5 cm apart; "
                                  "version 2.4 keeps them");
        }
    }

    void addBox(Vec2 size, Vec2 offset, double angle) {
        constexpr double leastArea = 2 * std::numeric_limits<float>::epsilon();
        if (size.x * size.y < leastArea) {
            job_->note(body_->id, "a box under a quarter of a mm² is left out; {tool} refuses it");
            body_->ownMass = true;
            return;
        }
        add(Box{size}, offset, angle);
        noteMerging(cornersOf(body_->def.shapes.back()));
    }

    void addPolygon(std::vector<Vec2> vertices, double radius) {
        noteMerging(vertices);
        const double width = leastWidth(vertices);
        if (isFor(ExportTarget::Box2D2) && width < linearSlop) {
            job_->note(body_->id, "a polygon under 5 mm across is left out; {tool} refuses it");
            body_->ownMass = true;
            return;
        }
        if (job_->forBox2d3() && width < 4 * linearSlop) {
            job_->note(body_->id, "{tool} may refuse a polygon under 2 cm across");
            body_->ownMass = true;
        }
        add(Polygon{.vertices = std::move(vertices), .radius = radius});
    }

    /// The same outline from a core, a disc at each corner and a slab along each side.
    void addRounded(const Convex& part) {
        job_->note(body_->id, "{tool} has no capsules or rounded corners, so they are made of "
                              "circles and boxes");
        body_->ownMass = true;
        if (part.count > 2) {
            addPolygon({part.core().begin(), part.core().end()}, 0);
        }
        for (std::size_t i = 0; i < part.count; ++i) {
            const Vec2 from = part.vertices[i];
            const Vec2 side = part.vertices[(i + 1) % part.count] - from;
            add(Circle{part.radius}, from);
            if (part.count > 2 || (part.count == 2 && i == 0)) {
                addBox({length(side), 2 * part.radius}, from + 0.5 * side, angleOf(side));
            }
        }
    }

    void addParts() {
        const std::vector<Convex> parts = convexParts(shape_);
        for (const Convex& part : parts) {
            const bool stubby =
                part.count == 1 || length(part.vertices[1] - part.vertices[0]) <= linearSlop;
            if (part.count <= 2 && stubby) {
                add(Circle{part.radius}, part.vertices[0]);
            } else if (part.radius > 0 && !job_->forBox2d3()) {
                addRounded(part);
            } else if (part.count == 2) {
                add(Capsule{part.vertices[0], part.vertices[1], part.radius});
            } else {
                addPolygon({part.core().begin(), part.core().end()}, part.radius);
                body_->ownMass = body_->ownMass || part.radius > 0; // Box2D 3 only estimates it
            }
        }
    }

    void take(const Circle& circle) {
        add(Circle{shape_.scale * circle.radius}, inBody(shape_, {}));
    }
    void take(const Capsule& /*capsule*/) { addParts(); }

    void take(const Box& box) {
        if (box.radius > 0) {
            addParts();
        } else {
            addBox(shape_.scale * box.size, inBody(shape_, {}), shape_.angle);
        }
    }

    void take(const Polygon& polygon) {
        if (polygon.radius > 0 || polygon.vertices.size() > Convex::maxVertices ||
            !isConvex(polygon.vertices)) {
            addParts();
            return;
        }
        std::vector<Vec2> vertices = placed(polygon.vertices);
        if (signedArea(vertices) < 0) {
            std::ranges::reverse(vertices);
        }
        addPolygon(std::move(vertices), 0);
    }

    void take(const Edge& edge) { take(Chain{.vertices = {edge.a, edge.b}}); }

    void take(const Chain& chain) {
        std::vector<Vec2> points = placed(chain.vertices);
        const auto near = [](Vec2 a, Vec2 b) { return length(a - b) <= 1.01 * linearSlop; };
        points.erase(std::unique(points.begin(), points.end(), near), points.end());
        while (chain.loop && points.size() > 1 && near(points.front(), points.back())) {
            points.pop_back();
        }
        if (points.size() < chain.vertices.size()) {
            job_->note(body_->id, "edges under 5 mm long are left out; {tool} refuses them");
        }
        const bool keptAsChain =
            isFor(ExportTarget::Rube) && std::holds_alternative<Chain>(shape_.geometry);
        if (points.size() > 2 || (points.size() == 2 && keptAsChain && !chain.loop)) {
            add(Chain{.vertices = std::move(points), .loop = chain.loop});
        } else if (points.size() == 2) {
            add(Edge{points[0], points[1]});
        }
    }

    Job* job_;
    Box2dBody* body_;
    ShapeDef shape_;
};

/// Box2D 2 keeps an inertia about the origin, in a float, and aborts if taking m c² from it leaves
/// nothing. It does so for the shapes too, as each is added.
void keepInertiaAboveRounding(Job& job, Box2dBody& body) {
    constexpr double leastShare = 8 * std::numeric_limits<float>::epsilon();
    for (ShapeDef& shape : body.def.shapes) {
        const auto own = momentsOf(shape);
        if (shape.density > 0 &&
            own.inertia < leastShare * own.area * dot(own.centre, own.centre)) {
            shape.density = 0;
            body.ownMass = true;
        }
    }
    const double least = leastShare * body.mass * dot(body.centre, body.centre);
    if (body.inertia > 0 && body.inertia < least) {
        job.note(body.id, "its inertia is raised, as {tool} cannot hold so little so far from the "
                          "body's origin");
        body.inertia = least;
        body.ownMass = true;
    }
}

void narrowFilter(Job& job, BodyId body, ShapeDef& shape) {
    constexpr std::uint32_t lowBits = 0xFFFF;
    if ((shape.layers > lowBits && shape.layers != allLayers) ||
        (shape.masks != 0 && (shape.masks & lowBits) == 0)) {
        job.note(body, "{tool} has 16 layers, so the higher ones are left out");
    }
    shape.layers &= lowBits;
    shape.masks &= lowBits;
    if (shape.group != static_cast<std::int16_t>(shape.group)) {
        job.note(body, "its group is left out, since it does not fit {tool}'s 16 bits");
        shape.group = 0;
    }
}

} // namespace

ShapeDef nearestSurface(Job& job, BodyId body, ShapeDef shape) {
    const bool third = job.forBox2d3();
    const auto lacks = [&](bool used, std::string_view what) {
        if (used) {
            job.note(body, fmt::format("{{tool}} has no {}", what));
        }
    };
    const bool round = std::holds_alternative<Circle>(shape.geometry) ||
                       std::holds_alternative<Capsule>(shape.geometry);
    lacks(shape.staticFriction.value_or(shape.friction) != shape.friction,
          "static friction, so the sliding one is used");
    lacks(shape.rollingFriction > 0 && round && !third, "rolling friction");
    lacks(shape.surfaceSpeed != 0 && !third, "surface speed; set it on each contact");
    lacks(shape.oneWay, "one-way shapes; turn their contacts off before they are solved");
    lacks(shape.fluid, "fluids, so this is a sensor");
    shape.sensor = shape.sensor || shape.fluid;
    if (!third) {
        narrowFilter(job, body, shape);
    }
    return shape;
}

bool isPushed(const BodyDef& def) {
    return def.type == BodyType::Dynamic &&
           (def.force != Vec2{} || def.torque != 0 || !def.forces.empty());
}

std::vector<Vec2> cornersOf(const ShapeDef& box) {
    const Vec2 half = 0.5 * std::get<Box>(box.geometry).size;
    return {inBody(box, -half), inBody(box, {half.x, -half.y}), inBody(box, half),
            inBody(box, {-half.x, half.y})};
}

Box2dBody nearestBody(Job& job, BodyId body) {
    const World& world = job.world();
    const BodyState state = world.state(body);
    Box2dBody plain{.id = body,
                    .def = world.def(body),
                    .mass = state.mass,
                    .inertia = state.inertia,
                    .centre = localCentre(world, body)};
    BodyDef& def = plain.def;
    const bool weightless = std::ranges::none_of(def.shapes, [](const ShapeDef& shape) {
        return shape.density * momentsOf(shape).area > 0;
    });
    plain.ownMass = def.mass || def.customInertia || def.customCentre || weightless;
    def.shapes.clear();
    for (std::size_t i = 0; i < world.shapes(body).size(); ++i) {
        ShapeSplitter(job, plain, world.shapes(body)[i]).split();
        plain.sources.resize(def.shapes.size(), i);
    }
    if (def.type == BodyType::Dynamic && !job.forBox2d3()) {
        keepInertiaAboveRounding(job, plain);
    }
    plain.ownMass = plain.ownMass && def.type == BodyType::Dynamic;
    def.linearDamping += world.def().linearDrag;
    def.angularDamping += world.def().angularDrag;
    if (job.target() != ExportTarget::Rube && std::min(def.linearDamping, def.angularDamping) < 0) {
        job.note(body, "{tool} refuses damping below 0, so it is 0");
        def.linearDamping = std::max(def.linearDamping, 0.0);
        def.angularDamping = std::max(def.angularDamping, 0.0);
    }
    return plain;
}

} // namespace fulcrum::formats
