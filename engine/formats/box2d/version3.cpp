#include "box2d/version3.hpp"

namespace fulcrum::formats {
namespace {

/// Box2D 3 multiplies its rolling resistance by this.
double rollingRadius(const Geometry& geometry) {
    if (const auto* circle = std::get_if<Circle>(&geometry)) {
        return circle->radius;
    }
    const auto* capsule = std::get_if<Capsule>(&geometry);
    return capsule != nullptr ? capsule->radius : 0;
}

} // namespace

Box2d3Writer::Box2d3Writer(Job& task) : Box2dWriter(task) {
    for (const BodyId body : task.world().bodies()) {
        for (const ShapeDef& shape : task.world().shapes(body)) {
            sensed_ = sensed_ || shape.sensor || shape.fluid;
        }
    }
}

Box2dWriter::Dialect Box2d3Writer::dialect() const {
    return {.bodyType = "b2BodyId",
            .jointType = "b2JointId",
            .vectorCast = "(b2Vec2)",
            .worldType = "b2WorldId",
            .structHead = "typedef struct Scene",
            .structTail = " Scene;",
            .ground = "b2BodyDef def = b2DefaultBodyDef();\n{} = b2CreateBody(world, &def);",
            .torque = "b2Body_ApplyTorque({}, {}, false);"};
}

void Box2d3Writer::openBuild() {
    const WorldDef& def = job().world().def();
    code().open("static inline Scene buildScene(b2WorldId world)");
    code().line("b2World_SetGravity(world, {});", vectorLiteral(def.gravity));
    code().line("b2World_EnableSleeping(world, {});", def.sleep);
    code().line("b2World_SetRestitutionThreshold(world, {});",
                floatLiteral(def.restitutionThreshold));
    code().line("b2World_SetMaximumLinearSpeed(world, 1e9f); // Fulcrum caps no speed");
    code().line("Scene scene;");
}

void Box2d3Writer::openStep() {
    code().open("static inline void stepScene(b2WorldId world, const Scene* handles)");
    code().line("const Scene scene = *handles;");
}

void Box2d3Writer::closeStep() {
    const WorldDef& def = job().world().def();
    code().line("b2World_Step(world, {}, {});", floatLiteral(def.timeStep), def.substeps);
    code().close();
}

void Box2d3Writer::writeForce(BodyId body, const NamedForce& force) {
    const std::string name = job().variable(body);
    const std::string push = vectorLiteral(force.force);
    code().line("b2Body_ApplyForce({}, {}, {}, false);", name,
                force.local ? fmt::format("b2Body_GetWorldVector({}, {})", name, push) : push,
                force.point
                    ? fmt::format("b2Body_GetWorldPoint({}, {})", name, vectorLiteral(*force.point))
                    : fmt::format("b2Body_GetWorldCenter{}({})", early() ? "OfMass" : "", name));
}

std::string Box2d3Writer::rotationLiteral(double angle) {
    const Rotation turn = rotation(angle);
    return "(b2Rot)" + floatPair({turn.c, turn.s});
}

void Box2d3Writer::writeBody(const Box2dBody& body) {
    const BodyDef& def = body.def;
    const std::string name = job().variable(body.id);
    code().line("b2BodyDef def = b2DefaultBodyDef();");
    if (!def.name.empty()) {
        code().line("def.name = {};", stringLiteral(def.name));
    }
    setBodyType(def.type);
    set("def.position", def.position, Vec2{});
    if (def.angle != 0) {
        code().line("def.rotation = {}; // {} rad", rotationLiteral(def.angle),
                    roundedText(def.angle));
    }
    set("def.linearDamping", def.linearDamping, 0);
    set("def.angularDamping", def.angularDamping, 0);
    set("def.gravityScale", def.gravityScale, 1);
    set("def.sleepThreshold", job().world().def().sleepSpeed, 0.05);
    setFlag(early() ? "def.fixedRotation" : "def.motionLocks.angularZ", def.fixedRotation);
    setFlag("def.isBullet", def.bullet);
    setFlag("def.enableSleep", def.canSleep, true);
    setFlag("def.isAwake", def.awake, true);
    setFlag("def.isEnabled", def.enabled, true);
    setFlag("def.allowFastRotation", def.type != BodyType::Static && !def.fixedRotation);
    code().line("{} = b2CreateBody(world, &def);", name);
    for (const ShapeDef& shape : def.shapes) {
        writeShape(name, shape);
    }
    if (body.ownMass) {
        code().line("b2Body_SetMassData({}, (b2MassData){{{}, {}, {}}});", name,
                    floatLiteral(body.mass), floatPair(body.centre),
                    floatLiteral(def.fixedRotation ? 0 : body.inertia));
    }
    if (def.velocity != Vec2{}) {
        code().line("b2Body_SetLinearVelocity({}, {});", name, vectorLiteral(def.velocity));
    }
    if (def.angularVelocity != 0) {
        code().line("b2Body_SetAngularVelocity({}, {});", name, floatLiteral(def.angularVelocity));
    }
}

void Box2d3Writer::setMaterial(const std::string& material, const ShapeDef& shape) {
    const double radius = rollingRadius(shape.geometry);
    set(material + ".friction", shape.friction);
    set(material + ".restitution", shape.restitution, 0);
    set(material + ".rollingResistance", radius > 0 ? shape.rollingFriction / radius : 0, 0);
    set(material + ".tangentSpeed", shape.surfaceSpeed, 0);
}

void Box2d3Writer::writeShape(const std::string& body, const ShapeDef& shape) {
    const auto* chain = std::get_if<Chain>(&shape.geometry);
    if (chain == nullptr) {
        writeSolid(body, shape);
    } else if (shape.sensor) { // which Box2D's chain cannot be
        const std::vector<Vec2>& points = chain->vertices;
        ShapeDef piece = shape;
        for (std::size_t i = chain->loop ? 0 : 1; i < points.size(); ++i) {
            piece.geometry = Edge{points[(i + points.size() - 1) % points.size()], points[i]};
            writeSolid(body, piece);
        }
    } else { // a chain is solid from one side only, so there is one for each side
        writeChain(body, shape, chain->vertices);
        writeChain(body, shape, {chain->vertices.rbegin(), chain->vertices.rend()});
    }
}

void Box2d3Writer::writeChain(const std::string& body, const ShapeDef& shape,
                              std::vector<Vec2> points) {
    const bool loop = std::get<Chain>(shape.geometry).loop;
    if (!loop) { // its first and last edges only smooth the ends
        points.push_back(2 * points.back() - points[points.size() - 2]);
        points.insert(points.begin(), 2 * points[0] - points[1]);
    } else if (points.size() == 3) { // it needs four
        points.push_back(lerp(points[2], points[0], 0.5));
    }
    code().open();
    writePoints(points);
    code().line("b2SurfaceMaterial material = b2DefaultSurfaceMaterial();");
    setMaterial("material", shape);
    code().line("b2ChainDef chain = b2DefaultChainDef();");
    code().line("chain.points = points;");
    code().line("chain.count = {};", points.size());
    code().line("chain.materials = &material;");
    code().line("chain.materialCount = 1;");
    setFlag("chain.isLoop", loop);
    setFlag("chain.enableSensorEvents", sensed_);
    setFilter("chain", shape, allLayers);
    code().line("b2CreateChain({}, &chain);", body);
    code().close();
}

void Box2d3Writer::writeSolid(const std::string& body, const ShapeDef& shape) {
    code().open();
    code().line("b2ShapeDef shape = b2DefaultShapeDef();");
    set("shape.density", shape.density);
    setMaterial("shape.material", shape);
    setFlag("shape.isSensor", shape.sensor);
    setFlag("shape.enableSensorEvents", sensed_);
    setFilter("shape", shape, allLayers);
    const auto create = [&](std::string_view type, const std::string& value) {
        code().line("const b2{} geometry = {};", type, value);
        code().line("b2Create{}Shape({}, &shape, &geometry);", type, body);
    };
    if (const auto* circle = std::get_if<Circle>(&shape.geometry)) {
        create("Circle",
               fmt::format("{{{}, {}}}", floatPair(shape.offset), floatLiteral(circle->radius)));
    } else if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
        create("Capsule", fmt::format("{{{}, {}, {}}}", floatPair(capsule->a),
                                      floatPair(capsule->b), floatLiteral(capsule->radius)));
    } else if (const auto* edge = std::get_if<Edge>(&shape.geometry)) {
        create("Segment", fmt::format("{{{}, {}}}", floatPair(edge->a), floatPair(edge->b)));
    } else if (const auto* box = std::get_if<Box>(&shape.geometry)) {
        const std::string half =
            floatLiteral(box->size.x / 2) + ", " + floatLiteral(box->size.y / 2);
        create("Polygon",
               shape.offset == Vec2{} && shape.angle == 0
                   ? fmt::format("b2MakeBox({})", half)
                   : fmt::format("b2MakeOffsetBox({}, {}, {})", half, vectorLiteral(shape.offset),
                                 rotationLiteral(shape.angle)));
    } else {
        const auto& polygon = std::get<Polygon>(shape.geometry);
        writePoints(polygon.vertices);
        code().line("const b2Hull hull = b2ComputeHull(points, {});", polygon.vertices.size());
        code().open("if (hull.count > 0)");
        create("Polygon", fmt::format("b2MakePolygon(&hull, {})", floatLiteral(polygon.radius)));
        code().close();
    }
    code().close();
}

double Box2d3Writer::centreLimits(Pivot& pivot) {
    const bool far = pivot.limit && std::max(-pivot.min, pivot.max) > 0.985 * pi;
    const double shift = far ? (pivot.min + pivot.max) / 2 : 0;
    pivot.referenceAngle = *pivot.referenceAngle + shift;
    pivot.min -= shift;
    pivot.max -= shift;
    return shift;
}

void Box2d3Writer::declareJoint(const JointDef& def, std::string_view type, std::string_view base) {
    code().line("b2{0}JointDef def = b2Default{0}JointDef();", type);
    code().line("{}.bodyIdA = {};", base, job().variable(def.bodyA));
    code().line("{}.bodyIdB = {};", base, job().variable(def.bodyB));
    code().line("{}.collideConnected = {};", base, !def.ignore);
}

void Box2d3Writer::setSpring(double frequency, double damping) {
    code().line("def.enableSpring = true;");
    set("def.hertz", frequency);
    set("def.dampingRatio", damping);
}

void Box2d3Writer::setLengths(const JointDef& def, const Distance& distance) {
    constexpr double shortest = 0.005;
    const bool bounded = std::isfinite(*distance.max);
    set("def.length", std::max(bounded ? *distance.max : *distance.min, shortest));
    if (distance.min != distance.max) {
        setSpring(0, 0); // without a spring it is rigid, whatever its limits
        code().line("def.enableLimit = true;");
        set("def.minLength", *distance.min);
        set("def.maxLength", *distance.max, infinity);
    } else if (!def.stiff) {
        setSpring(def.frequency, def.damping);
    }
}

void Box2d3Writer::setSuspension(const Wheel& wheel) {
    if (wheel.suspensionFrequency > 0) {
        setSpring(wheel.suspensionFrequency, wheel.suspensionDamping);
    } else {
        code().line("def.enableSpring = false;");
    }
}

void Box2d3Writer::setSprings(double frequency, double damping) {
    set("def.linearHertz", frequency);
    set("def.angularHertz", frequency);
    set("def.linearDampingRatio", damping);
    set("def.angularDampingRatio", damping);
}

} // namespace fulcrum::formats
