// C++ for Box2D 2.4.1 and later.
#include "box2d/writer.hpp"

namespace fulcrum::formats {
namespace {

/// How easily a body moves under a push along `direction` at `point`, in 1/kg. With no direction,
/// how easily it turns.
double mobility(const World& world, BodyId body, Vec2 point, std::optional<Vec2> direction) {
    const BodyState state = world.state(body);
    if (state.mass == 0) {
        return 0;
    }
    const double turning =
        state.inertia > 0 && !world.def(body).fixedRotation ? 1 / state.inertia : 0;
    if (!direction) {
        return turning;
    }
    const double arm = cross(point - state.centre, *direction);
    return 1 / state.mass + turning * arm * arm;
}

class Box2d2Writer final : public Box2dWriter {
public:
    using Box2dWriter::Box2dWriter;

private:
    [[nodiscard]] Dialect dialect() const override {
        return {.bodyType = "b2Body*",
                .jointType = "b2Joint*",
                .vectorCast = "b2Vec2",
                .worldType = "b2World",
                .structHead = "struct Scene",
                .structTail = ";",
                .ground = "const b2BodyDef def;\n{} = world.CreateBody(&def);",
                .torque = "{}->ApplyTorque({}, false);"};
    }

    void openBuild() override {
        const WorldDef& def = job().world().def();
        code().open("inline Scene buildScene(b2World& world)");
        code().line("world.SetGravity({});", vectorLiteral(def.gravity));
        code().line("world.SetAllowSleeping({});", def.sleep);
        code().line("Scene scene{{}};");
    }

    void openStep() override {
        code().open("inline void stepScene(b2World& world, const Scene& scene)");
    }

    void closeStep() override {
        code().line("world.Step({}, 8, 3);", floatLiteral(job().world().def().timeStep));
        code().close();
    }

    void writeForce(BodyId body, const NamedForce& force) override {
        const std::string name = job().variable(body);
        const std::string push = vectorLiteral(force.force);
        code().line("{}->ApplyForce({}, {}, false);", name,
                    force.local ? fmt::format("{}->GetWorldVector({})", name, push) : push,
                    force.point
                        ? fmt::format("{}->GetWorldPoint({})", name, vectorLiteral(*force.point))
                        : name + "->GetWorldCenter()");
    }

    void writeBody(const Box2dBody& body) override {
        const BodyDef& def = body.def;
        const std::string name = job().variable(body.id);
        code().line("b2BodyDef def;");
        setBodyType(def.type);
        set("def.position", def.position, Vec2{});
        set("def.angle", def.angle, 0);
        set("def.linearDamping", def.linearDamping, 0);
        set("def.angularDamping", def.angularDamping, 0);
        set("def.gravityScale", def.gravityScale, 1);
        setFlag("def.fixedRotation", def.fixedRotation);
        setFlag("def.bullet", def.bullet);
        setFlag("def.allowSleep", def.canSleep, true);
        setFlag("def.awake", def.awake, true);
        setFlag("def.enabled", def.enabled, true);
        code().line("{} = world.CreateBody(&def);", name);
        for (const ShapeDef& shape : def.shapes) {
            writeShape(name, shape);
        }
        if (body.ownMass) {
            const double aboutOrigin =
                body.inertia > 0 ? body.inertia + body.mass * dot(body.centre, body.centre) : 0;
            code().line("const b2MassData mass{{{}, {}, {}}};", floatLiteral(body.mass),
                        floatPair(body.centre), floatLiteral(aboutOrigin));
            code().line("{}->SetMassData(&mass);", name);
        }
        // These follow the mass, since Box2D changes the velocity when the centre moves.
        if (def.velocity != Vec2{}) {
            code().line("{}->SetLinearVelocity({});", name, vectorLiteral(def.velocity));
        }
        if (def.angularVelocity != 0) {
            code().line("{}->SetAngularVelocity({});", name, floatLiteral(def.angularVelocity));
        }
    }

    void writeShape(const std::string& body, const ShapeDef& shape) {
        const auto* chain = std::get_if<Chain>(&shape.geometry);
        // A chain is solid from one side only, so there is one for each side.
        for (int side = 0; side < (chain != nullptr ? 2 : 1); ++side) {
            code().open();
            if (chain != nullptr) {
                writeChain(*chain, side == 1);
            } else {
                writeGeometry(shape);
            }
            code().line("b2FixtureDef fixture;");
            code().line("fixture.shape = &shape;");
            set("fixture.density", shape.density);
            set("fixture.friction", shape.friction);
            set("fixture.restitution", shape.restitution, 0);
            set("fixture.restitutionThreshold", job().world().def().restitutionThreshold, 1);
            setFlag("fixture.isSensor", shape.sensor);
            setFilter("fixture", shape, 0xFFFF);
            code().line("{}->CreateFixture(&fixture);", body);
            code().close();
        }
    }

    void writeChain(Chain chain, bool reversed) {
        std::vector<Vec2>& points = chain.vertices;
        if (reversed) {
            std::ranges::reverse(points);
        }
        writePoints(points);
        code().line("b2ChainShape shape;");
        if (chain.loop) {
            code().line("shape.CreateLoop(points, {});", points.size());
        } else {
            code().line("shape.CreateChain(points, {}, {}, {});", points.size(),
                        vectorLiteral(2 * points[0] - points[1]),
                        vectorLiteral(2 * points.back() - points[points.size() - 2]));
        }
    }

    void writeGeometry(const ShapeDef& shape) {
        if (const auto* circle = std::get_if<Circle>(&shape.geometry)) {
            code().line("b2CircleShape shape;");
            set("shape.m_radius", circle->radius);
            set("shape.m_p", shape.offset, Vec2{});
        } else if (const auto* box = std::get_if<Box>(&shape.geometry)) {
            const bool centred = shape.offset == Vec2{} && shape.angle == 0;
            code().line("b2PolygonShape shape;");
            code().line("shape.SetAsBox({}, {}{});", floatLiteral(box->size.x / 2),
                        floatLiteral(box->size.y / 2),
                        centred ? ""
                                : fmt::format(", {}, {}", vectorLiteral(shape.offset),
                                              floatLiteral(shape.angle)));
        } else if (const auto* edge = std::get_if<Edge>(&shape.geometry)) {
            code().line("b2EdgeShape shape;");
            code().line("shape.SetTwoSided({}, {});", vectorLiteral(edge->a),
                        vectorLiteral(edge->b));
        } else {
            const std::vector<Vec2>& vertices = std::get<Polygon>(shape.geometry).vertices;
            writePoints(vertices);
            code().line("b2PolygonShape shape;");
            code().line("shape.Set(points, {});", vertices.size());
        }
    }

    void writeJoint(const Box2dJoint& joint) override {
        const JointDef& def = joint.def;
        code().line("b2{}JointDef def;", capitalised(box2dType(def.kind)));
        code().line("def.bodyA = {};", job().variable(def.bodyA));
        code().line("def.bodyB = {};", job().variable(def.bodyB));
        code().line("def.collideConnected = {};", !def.ignore);
        std::visit([&](const auto& kind) { setKind(def, kind); }, def.kind);
        code().line("{} = world.CreateJoint(&def);", job().variable(joint.id));
        if (const auto* mouse = std::get_if<Mouse>(&def.kind)) {
            code().line("static_cast<b2MouseJoint*>({})->SetTarget({});", job().variable(joint.id),
                        vectorLiteral(*mouse->target));
        }
    }

    /// Box2D 2.4 takes a spring in N/m. b2LinearStiffness would leave out the bodies' turning.
    void setSpring(double mobilities, double frequency, double damping) {
        const double mass = mobilities > 0 ? 1 / mobilities : 0;
        const double omega = 2 * pi * frequency;
        code().line("def.stiffness = {}; // {} Hz", floatLiteral(mass * omega * omega),
                    roundedText(frequency));
        code().line("def.damping = {}; // a ratio of {}", floatLiteral(2 * mass * damping * omega),
                    roundedText(damping));
    }

    double mobilityAt(const JointDef& def, Vec2 point, std::optional<Vec2> direction) {
        return mobility(job().world(), def.bodyA, point, direction) +
               mobility(job().world(), def.bodyB, point, direction);
    }

    Vec2 pointB(const JointDef& def) { return job().world().toWorld(def.bodyB, *def.anchorB); }

    template <class Kind> void setKind(const JointDef& def, const Kind& kind) {
        if constexpr (std::is_same_v<Kind, Pivot> || std::is_same_v<Kind, Prismatic>) {
            setAnchors(def);
            setAxial(kind);
        }
    }

    void setKind(const JointDef& def, const Distance& distance) {
        setAnchors(def);
        set("def.length", std::isfinite(*distance.max) ? *distance.max : *distance.min);
        if (def.stiff) {
            set("def.minLength", *distance.min);
            set("def.maxLength", *distance.max);
        } else {
            // With its default, a joint that has no dynamic body gives NaN.
            set("def.maxLength", infinity);
            const Vec2 span = pointB(def) - job().world().toWorld(def.bodyA, *def.anchorA);
            setSpring(mobilityAt(def, pointB(def), normalised(span)), def.frequency, def.damping);
        }
    }

    void setKind(const JointDef& def, const Wheel& wheel) {
        setAnchors(def);
        setAxial(wheel);
        if (wheel.suspensionFrequency > 0) {
            const Vec2 axis =
                rotate(job().world().state(def.bodyA).pose.rotation, normalised(wheel.axis));
            setSpring(mobilityAt(def, pointB(def), axis), wheel.suspensionFrequency,
                      wheel.suspensionDamping);
        }
    }

    void setKind(const JointDef& def, const Weld& weld) {
        setAnchors(def);
        set("def.referenceAngle", *weld.referenceAngle, 0);
        if (!def.stiff) {
            setSpring(mobilityAt(def, {}, {}), def.frequency, def.damping);
        }
    }

    void setKind(const JointDef& def, const Pulley& pulley) {
        setAnchors(def);
        set("def.groundAnchorA", pulley.groundA);
        set("def.groundAnchorB", pulley.groundB);
        const auto [a, b] = pulleySides(job().world(), def);
        set("def.lengthA", a);
        set("def.lengthB", b);
        set("def.ratio", pulley.ratio);
    }

    void setKind(const JointDef& /*def*/, const Gear& gear) {
        code().line("def.joint1 = {};", job().variable(gear.jointA));
        code().line("def.joint2 = {};", job().variable(gear.jointB));
        set("def.ratio", -gear.ratio);
    }

    void setKind(const JointDef& def, const Mouse& /*mouse*/) {
        set("def.target", pointB(def)); // the first target is where the body is held
        set("def.maxForce", def.maxForce);
        setSpring(1 / job().world().state(def.bodyB).mass, def.frequency, def.damping);
    }

    void setKind(const JointDef& def, const Friction& /*friction*/) {
        setAnchors(def);
        set("def.maxForce", def.maxForce);
        set("def.maxTorque", def.maxTorque);
    }

    void setKind(const JointDef& def, const Servo& /*servo*/) { setServo(def); }
};

} // namespace

std::string box2d2Code(Job& job) { return Box2d2Writer(job).write(); }

} // namespace fulcrum::formats
