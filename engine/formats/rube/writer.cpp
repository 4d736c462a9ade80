// The JSON of R.U.B.E.'s raw export, which b2dJson and Fulcrum's own importer read.
#include "rube/writer.hpp"

#include "common/import.hpp"

namespace fulcrum::formats {
namespace {

std::string jsonNumber(double number) {
    return numberText(std::clamp(number, -unbounded, unbounded));
}

std::string jsonVector(Vec2 point) {
    return fmt::format(R"({{"x": {}, "y": {}}})", jsonNumber(point.x), jsonNumber(point.y));
}

std::string jsonVertices(const std::vector<Vec2>& points) {
    return fmt::format(R"({{"x": [{}], "y": [{}]}})",
                       joined(points, [](Vec2 point) { return jsonNumber(point.x); }),
                       joined(points, [](Vec2 point) { return jsonNumber(point.y); }));
}

/// An object's members. For a list of changes, numbers are rounded and vectors short.
class JsonMembers {
public:
    explicit JsonMembers(bool rounded) : rounded_(rounded) {}

    void raw(std::string key, std::string json) {
        all_.push_back({std::move(key), std::move(json)});
    }
    void flag(std::string key, bool value) { raw(std::move(key), value ? "true" : "false"); }
    void number(std::string key, double value, std::string_view unit = {}) {
        all_.push_back(
            {std::move(key),
             rounded_ ? roundedText(std::clamp(value, -unbounded, unbounded)) : jsonNumber(value),
             unit});
    }
    void vector(std::string key, Vec2 value, std::string_view unit = "m") {
        all_.push_back(
            {std::move(key),
             rounded_ ? roundedText(value.x) + ", " + roundedText(value.y) : jsonVector(value),
             unit});
    }
    void name(const std::string& text) {
        if (!text.empty() && !rounded_) {
            raw("name", jsonString(text));
        }
    }
    /// An object within it, or in a list of changes its members after `prefix`.
    void nest(const std::string& key, const JsonMembers& inner, const std::string& prefix = {}) {
        if (!rounded_) {
            raw(key, inner.text());
            return;
        }
        for (const Setting& each : inner.all_) {
            all_.push_back({prefix + each.key, each.value, each.unit});
        }
    }

    [[nodiscard]] const Settings& settings() const { return all_; }
    [[nodiscard]] std::string text() const {
        const auto member = [](const Setting& each) {
            return '"' + each.key + "\": " + each.value;
        };
        return "{" + joined(all_, member) + "}";
    }

private:
    bool rounded_;
    Settings all_;
};

/// One that came from floats is left as it is, so that it reads back equal.
Vec2 unitAxis(Vec2 axis) { return std::abs(length(axis) - 1) < 1e-6 ? axis : normalised(axis); }

class RubeWriter {
public:
    RubeWriter(Job& job, bool rounded)
        : job_(&job), rounded_(rounded), bodies_(job.bodies()), joints_(nearestJoints(job)) {
        bodies_.insert(bodies_.end(), job.outsiders().begin(), job.outsiders().end());
        if (usesGround(joints_)) {
            bodies_.push_back(ground); // last, so that the others keep their indices
        }
        for (const BodyId body : bodies_) {
            bodyPlaces_.emplace(body, bodyPlaces_.size());
        }
        for (const Box2dJoint& joint : joints_) {
            jointPlaces_.emplace(joint.id, jointPlaces_.size());
        }
    }

    std::string write() {
        std::vector<std::string> bodies;
        std::vector<std::string> joints;
        std::ranges::transform(bodies_, std::back_inserter(bodies),
                               [&](BodyId id) { return bodyMembers(id).text(); });
        std::ranges::transform(joints_, std::back_inserter(joints),
                               [&](const Box2dJoint& each) { return jointMembers(each).text(); });
        const std::vector<std::string> images = imageTexts();
        std::vector<std::string> notes;
        std::ranges::transform(job_->notes(), std::back_inserter(notes), jsonString);

        // The key tells this file, which a later export may replace, from a user's own.
        std::string out = "{\n  \"writtenBy\": \"Fulcrum\",\n";
        out += notes.empty() ? "" : "  \"notes\": " + jsonList(notes, "  ") + ",\n";
        const JsonMembers world = worldMembers();
        for (const Setting& each : world.settings()) {
            out += fmt::format("  \"{}\": {},\n", each.key, each.value);
        }
        return out + fmt::format("  \"body\": {},\n  \"joint\": {},\n  \"image\": {}\n}}\n",
                                 jsonList(bodies, "  "), jsonList(joints, "  "),
                                 jsonList(images, "  "));
    }

    RubeParts parts() {
        RubeParts all{.world = worldMembers().text(), .joints = joints_};
        for (const BodyId body : bodies_) {
            all.bodies.push_back(body);
            all.bodyTexts[body] = bodyMembers(body, &all.sources[body]).text();
        }
        for (const Box2dJoint& joint : joints_) {
            all.jointTexts[joint.id] = jointMembers(joint).text();
        }
        return all;
    }

    Sheets sheets() {
        Sheets all{.world = worldMembers().settings()};
        for (const BodyId body : job_->bodies()) {
            all.bodies[body] = bodyMembers(body).settings();
        }
        for (const Box2dJoint& joint : joints_) {
            all.joints[joint.id] = jointMembers(joint).settings();
        }
        return all;
    }

private:
    [[nodiscard]] const World& world() const { return job_->world(); }

    [[nodiscard]] JsonMembers worldMembers() const {
        const WorldDef& def = world().def();
        JsonMembers out(rounded_);
        const double rate = 1 / def.timeStep;
        out.vector("gravity", def.gravity, "m/s²");
        out.flag("allowSleep", def.sleep);
        out.flag("autoClearForces", true);
        out.flag("warmStarting", true);
        out.flag("continuousPhysics", true);
        out.flag("subStepping", false);
        out.number("stepsPerSecond",
                   1 / std::round(rate) == def.timeStep ? std::round(rate) : rate);
        out.number("velocityIterations", 8);
        out.number("positionIterations", 3);
        return out;
    }

    void addGeometry(JsonMembers& out, const ShapeDef& shape) const {
        JsonMembers inner(rounded_);
        if (const auto* circle = std::get_if<Circle>(&shape.geometry)) {
            inner.vector("center", shape.offset);
            inner.number("radius", circle->radius, "m");
            out.nest("circle", inner);
        } else if (const auto* edge = std::get_if<Edge>(&shape.geometry)) {
            inner.vector("vertex1", edge->a);
            inner.vector("vertex2", edge->b);
            out.nest("edge", inner);
        } else if (const auto* chain = std::get_if<Chain>(&shape.geometry)) {
            std::vector<Vec2> points = chain->vertices;
            if (chain->loop) {
                inner.flag("hasPrevVertex", true);
                inner.flag("hasNextVertex", true);
                inner.vector("prevVertex", points.back());
                inner.vector("nextVertex", points[1]);
                points.push_back(chain->vertices.front());
            }
            inner.raw("vertices", jsonVertices(points));
            out.nest("chain", inner);
        } else {
            const auto* polygon = std::get_if<Polygon>(&shape.geometry);
            inner.raw("vertices",
                      jsonVertices(polygon != nullptr ? polygon->vertices : cornersOf(shape)));
            out.nest("polygon", inner);
        }
    }

    [[nodiscard]] JsonMembers fixtureMembers(const ShapeDef& shape) const {
        JsonMembers out(rounded_);
        addGeometry(out, shape);
        out.number("density", shape.density, "kg/m²");
        out.number("friction", shape.friction);
        out.number("restitution", shape.restitution);
        out.flag("sensor", shape.sensor);
        out.number("filter-categoryBits", shape.layers);
        out.number("filter-maskBits", shape.masks);
        out.number("filter-groupIndex", shape.group);
        return out;
    }

    JsonMembers bodyMembers(BodyId id, std::vector<std::size_t>* sources = nullptr) {
        JsonMembers out(rounded_);
        if (id == ground) {
            out.name("world");
            out.number("type", 0);
            out.vector("position", {});
            return out;
        }
        const Box2dBody body = nearestBody(*job_, id);
        const BodyDef& def = body.def;
        if (sources != nullptr) {
            *sources = body.sources;
        }
        if (isPushed(def)) {
            job_->note(id, "{tool} keeps no forces; apply them before each step");
        }
        constexpr std::array types{2, 0, 1}; // in the order of BodyType
        const Vec2 arm = rotate(rotation(def.angle), body.centre);
        out.name(def.name);
        out.number("type", types.at(static_cast<std::size_t>(def.type)));
        out.vector("position", def.position);
        out.number("angle", def.angle, "rad");
        // The file's velocity is that of the origin.
        out.vector("linearVelocity", def.velocity - def.angularVelocity * perp(arm), "m/s");
        out.number("angularVelocity", def.angularVelocity, "rad/s");
        out.number("linearDamping", def.linearDamping, "1/s");
        out.number("angularDamping", def.angularDamping, "1/s");
        out.number("gravityScale", def.gravityScale);
        out.flag("fixedRotation", def.fixedRotation);
        out.flag("bullet", def.bullet);
        out.flag("allowSleep", def.canSleep);
        out.flag("awake", def.awake);
        out.flag("active", def.enabled);
        if (def.type == BodyType::Dynamic) {
            const double shift = body.mass * dot(body.centre, body.centre);
            out.number("massData-mass", body.mass, "kg");
            out.vector("massData-center", body.centre);
            out.number("massData-I", body.inertia > 0 ? body.inertia + shift : 0, "kg·m²");
        }
        std::vector<std::string> fixtures;
        for (std::size_t i = 0; i < def.shapes.size(); ++i) {
            const JsonMembers fixture = fixtureMembers(def.shapes[i]);
            if (rounded_) {
                out.nest({}, fixture, fmt::format("fixture {} ", i));
            } else {
                fixtures.push_back(fixture.text());
            }
        }
        if (!fixtures.empty()) {
            out.raw("fixture", jsonList(fixtures, "    "));
        }
        return out;
    }

    JsonMembers jointMembers(const Box2dJoint& joint) {
        const JointDef& def = joint.def;
        const auto refer = [&](BodyId body) {
            return rounded_ ? job_->label(body) : std::to_string(bodyPlaces_.at(body));
        };
        JsonMembers out(rounded_);
        out.name(def.name);
        out.raw("type", jsonString(box2dType(def.kind)));
        out.raw("bodyA", refer(def.bodyA));
        out.raw("bodyB", refer(def.bodyB));
        out.flag("collideConnected", !def.ignore);
        std::visit([&](const auto& kind) { addKind(out, def, kind); }, def.kind);
        return out;
    }

    static void addAnchors(JsonMembers& out, const JointDef& def) {
        out.vector("anchorA", *def.anchorA);
        out.vector("anchorB", *def.anchorB);
    }

    static void addSpring(JsonMembers& out, const JointDef& def) {
        out.number("frequency", def.stiff ? 0 : def.frequency, "Hz");
        out.number("dampingRatio", def.damping);
    }

    static void addStrengths(JsonMembers& out, const JointDef& def) {
        out.number("maxForce", def.maxForce, "N");
        out.number("maxTorque", def.maxTorque, "N·m");
    }

    template <class Kind>
    static void addKind(JsonMembers& out, const JointDef& def, const Kind& kind) {
        constexpr bool turns = std::is_same_v<Kind, Pivot>;
        addAnchors(out, def);
        if constexpr (turns || std::is_same_v<Kind, Prismatic>) {
            out.number("refAngle", *kind.referenceAngle, "rad");
            out.flag("enableLimit", kind.limit);
            out.number("lowerLimit", kind.min, turns ? "rad" : "m");
            out.number("upperLimit", kind.max, turns ? "rad" : "m");
            out.flag("enableMotor", kind.motor);
            out.number("motorSpeed", kind.motorSpeed, turns ? "rad/s" : "m/s");
            if constexpr (turns) {
                out.number("maxMotorTorque", kind.maxMotorTorque, "N·m");
            } else {
                out.number("maxMotorForce", kind.maxMotorForce, "N");
                out.vector("localAxisA", unitAxis(kind.axis), "");
            }
        } else if constexpr (std::is_same_v<Kind, Distance>) {
            out.number("length", *kind.max, "m");
            addSpring(out, def);
        } else if constexpr (std::is_same_v<Kind, Rope>) {
            out.number("maxLength", *kind.max, "m");
        } else if constexpr (std::is_same_v<Kind, Weld>) {
            out.number("refAngle", *kind.referenceAngle, "rad");
            addSpring(out, def);
        } else if constexpr (std::is_same_v<Kind, Friction>) {
            addStrengths(out, def);
        }
    }

    static void addKind(JsonMembers& out, const JointDef& def, const Wheel& wheel) {
        addAnchors(out, def);
        out.vector("localAxisA", unitAxis(wheel.axis), "");
        out.flag("enableMotor", wheel.motor);
        out.number("motorSpeed", wheel.motorSpeed, "rad/s");
        out.number("maxMotorTorque", wheel.maxMotorTorque, "N·m");
        out.number("springFrequency", wheel.suspensionFrequency, "Hz");
        out.number("springDampingRatio", wheel.suspensionDamping);
    }

    static void addKind(JsonMembers& out, const JointDef& def, const Servo& servo) {
        out.vector("anchorA", *servo.offset); // where older readers look for it
        out.vector("anchorB", {});
        out.vector("linearOffset", *servo.offset);
        out.number("refAngle", *servo.offsetAngle, "rad");
        addStrengths(out, def);
        out.number("correctionFactor", servo.correction);
    }

    void addKind(JsonMembers& out, const JointDef& def, const Pulley& pulley) {
        const auto [a, b] = pulleySides(world(), def);
        addAnchors(out, def);
        out.vector("groundAnchorA", pulley.groundA);
        out.vector("groundAnchorB", pulley.groundB);
        out.number("lengthA", a, "m");
        out.number("lengthB", b, "m");
        out.number("ratio", pulley.ratio);
    }

    void addKind(JsonMembers& out, const JointDef& /*def*/, const Gear& gear) {
        const auto refer = [&](JointId joint) {
            return rounded_ ? job_->label(joint) : std::to_string(jointPlaces_.at(joint));
        };
        out.raw("joint1", refer(gear.jointA));
        out.raw("joint2", refer(gear.jointB));
        out.number("ratio", -gear.ratio);
    }

    void addKind(JsonMembers& out, const JointDef& def, const Mouse& mouse) {
        out.vector("anchorB", world().toWorld(def.bodyB, *def.anchorB));
        out.vector("target", *mouse.target);
        out.number("maxForce", def.maxForce, "N");
        addSpring(out, def);
    }

    [[nodiscard]] JsonMembers imageMembers(Sprite sprite, std::size_t order) const {
        const Vec2 pixels = findImage({}, sprite.image.string()).size;
        if (sprite.size.y < 0) { // there is no flip from top to bottom
            sprite.size = -sprite.size;
            sprite.angle += pi;
        }
        const std::filesystem::path file =
            std::filesystem::absolute(sprite.image).lexically_normal();
        const std::filesystem::path folder =
            std::filesystem::absolute(job_->options().folder / ".").lexically_normal();
        JsonMembers out(false);
        out.raw("file", jsonString(file.lexically_proximate(folder).generic_string()));
        out.raw("body", sprite.body == ground ? "-1" : std::to_string(bodyPlaces_.at(sprite.body)));
        out.vector("center", sprite.centre);
        out.number("angle", sprite.angle);
        out.number("scale", sprite.size.y);
        out.number("aspectScale", std::abs(sprite.size.x) / sprite.size.y * pixels.y / pixels.x);
        out.flag("flip", sprite.size.x < 0);
        out.number("opacity", 1);
        out.number("renderOrder", static_cast<double>(order));
        out.number("filter", sprite.smooth ? 1 : 0);
        const std::vector<Vec2> corners = cornersOf(
            {.geometry = Box{sprite.size}, .offset = sprite.centre, .angle = sprite.angle});
        out.raw("corners", jsonVertices(corners));
        // b2dJson takes the mesh from these three.
        const std::string mesh =
            joined(corners, [](Vec2 at) { return jsonNumber(at.x) + ", " + jsonNumber(at.y); });
        out.raw("glVertexPointer", "[" + mesh + "]");
        out.raw("glTexCoordPointer",
                fmt::format("[0, {1}, {0}, {1}, {0}, 1, 0, 1]", jsonNumber(sprite.repeats.x),
                            jsonNumber(1 - sprite.repeats.y)));
        out.raw("glDrawElements", "[0, 1, 2, 2, 3, 0]");
        return out;
    }

    std::vector<std::string> imageTexts() {
        std::vector<std::string> images;
        for (const Sprite& sprite : job_->options().sprites) {
            const bool wanted =
                sprite.body == ground ? job_->whole() : bodyPlaces_.contains(sprite.body);
            try {
                if (wanted && sprite.size.y != 0) {
                    images.push_back(imageMembers(sprite, images.size()).text());
                }
            } catch (const Error&) {
                job_->noteOn(stringLiteral(sprite.image.filename().string()),
                             "left out: the image cannot be read");
            }
        }
        return images;
    }

    Job* job_;
    bool rounded_;
    std::vector<BodyId> bodies_;
    std::vector<Box2dJoint> joints_;
    std::map<BodyId, std::size_t> bodyPlaces_;
    std::map<JointId, std::size_t> jointPlaces_;
};

} // namespace

std::string jsonList(const std::vector<std::string>& items, std::string_view indent) {
    const std::string lines = joined(items, {}, fmt::format(",\n{}  ", indent));
    return items.empty() ? "[]" : fmt::format("[\n{0}  {1}\n{0}]", indent, lines);
}

RubeParts rubeParts(Job& job) { return RubeWriter(job, false).parts(); }
std::string rubeJson(Job& job) { return RubeWriter(job, false).write(); }
Sheets rubeSheets(Job& job) { return RubeWriter(job, true).sheets(); }

} // namespace fulcrum::formats
