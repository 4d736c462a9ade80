// The JSON that the R.U.B.E. editor exports, as iforce2d's b2dJson defines it.
#include "rube/rube.hpp"

#include "common/import.hpp"

#include <fulcrum/outline.hpp>

#include <fmt/core.h>

#include <bit>

namespace fulcrum::formats {
namespace {

[[noreturn]] void refuseRube(Json json, std::string_view wanted) {
    throw Error(fmt::format("{} must be {}", json.key().empty() ? "an item" : json.key(), wanted));
}

/// A limit or a strength. The format has no infinity, so a huge number stands for it.
double rubeBound(Json json) {
    const double number = rubeNumber(json);
    return std::abs(number) >= 1e30 ? std::copysign(infinity, number) : number;
}

std::int64_t rubeWhole(Json json, std::int64_t missing = 0) {
    if (!json) {
        return missing;
    }
    if (!json.is(JsonType::Number) || json.number() != std::floor(json.number()) ||
        std::abs(json.number()) > allLayers) {
        refuseRube(json, "a whole number of 32 bits");
    }
    return static_cast<std::int64_t>(json.number());
}

bool rubeFlag(Json json, bool missing = false) {
    if (json && !json.is(JsonType::Flag) && !json.is(JsonType::Number)) {
        refuseRube(json, "true or false");
    }
    return json ? json.flag() || json.number() != 0 : missing;
}

Vec2 rubeVector(Json json) {
    if (json && !json.is(JsonType::Object) && (!json.is(JsonType::Number) || json.number() != 0)) {
        refuseRube(json, "an object with x and y, or 0");
    }
    return {rubeNumber(json["x"]), rubeNumber(json["y"])};
}

std::vector<Vec2> rubeVertices(Json json) {
    if (!json["x"].is(JsonType::List) || !json["y"].is(JsonType::List) ||
        json["x"].size() != json["y"].size()) {
        throw Error("vertices must hold two lists of one length, x and y");
    }
    std::vector<Vec2> points;
    for (const Json x : json["x"]) {
        points.push_back({rubeNumber(x), rubeNumber(json["y"].at(points.size()))});
    }
    return points;
}

Geometry rubePolygon(Json json) {
    const std::vector<Vec2> points = rubeVertices(json["vertices"]);
    if (points.size() == 2) {
        return Edge{.a = points[0], .b = points[1]};
    }
    if (points.size() < 2 || points.size() > 8) {
        throw Error(fmt::format("Box2D takes polygons of 3 to 8 vertices, not {}", points.size()));
    }
    // Box2D takes the hull of whatever it is given.
    return Polygon{.vertices = !faultOf(points) && isConvex(points) ? points : convexHull(points)};
}

Geometry rubeChain(Json json, bool loop) {
    std::vector<Vec2> points = rubeVertices(json["vertices"]);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 3 && points.front() == points.back()) {
        points.pop_back();
        loop = true;
    }
    return Chain{.vertices = std::move(points), .loop = loop};
}

ShapeDef rubeFixture(Json json) {
    ShapeDef shape{.density = rubeNumber(json["density"]),
                   .friction = rubeNumber(json["friction"]),
                   .restitution = rubeNumber(json["restitution"]),
                   .sensor = rubeFlag(json["sensor"]),
                   .layers = static_cast<std::uint32_t>(rubeWhole(json["filter-categoryBits"], 1)),
                   .masks = static_cast<std::uint32_t>(rubeWhole(json["filter-maskBits"], 0xFFFF)),
                   .group = static_cast<std::int32_t>(rubeWhole(json["filter-groupIndex"]))};
    if (const Json circle = json["circle"]) {
        shape.geometry = Circle{.radius = rubeNumber(circle["radius"])};
        shape.offset = rubeVector(circle["center"]);
    } else if (const Json polygon = json["polygon"]) {
        shape.geometry = rubePolygon(polygon);
    } else if (const Json edge = json["edge"]) {
        shape.geometry = Edge{.a = rubeVector(edge["vertex1"]), .b = rubeVector(edge["vertex2"])};
    } else if (json["chain"] || json["loop"]) {
        shape.geometry =
            json["chain"] ? rubeChain(json["chain"], false) : rubeChain(json["loop"], true);
    } else {
        throw Error("it has no circle, polygon, edge, chain or loop");
    }
    validate(BodyDef{.shapes = {shape}});
    convexParts(shape); // throws for a bad outline, so that only this fixture is lost
    return shape;
}

template <class Kind> Kind rubeLimitAndMotor(Json json) {
    const double lower = rubeBound(json["lowerLimit"]);
    const double upper = rubeBound(json["upperLimit"]);
    return {.referenceAngle = rubeNumber(json["refAngle"]),
            .limit = rubeFlag(json["enableLimit"]),
            .min = std::min(lower, upper),
            .max = std::max(lower, upper),
            .motor = rubeFlag(json["enableMotor"]),
            .motorSpeed = rubeNumber(json["motorSpeed"])};
}

std::string rubeLabel(std::string_view what, std::size_t index, Json json) {
    const std::string_view name = json["name"].text();
    return fmt::format("{} {}{}", what, index, name.empty() ? "" : " " + cited(name));
}

class RubeReader {
public:
    explicit RubeReader(const std::filesystem::path& file) : import_(SceneFormat::Rube, file) {}

    LoadedScene read(std::string_view text, Json root) {
        readWorld(root);
        for (const Json body : root["body"]) {
            bodies_.emplace_back();
            original_.fixtures.emplace_back();
            carry("body", bodies_.size() - 1, body, &RubeReader::readBody);
        }
        original_.joints.resize(root["joint"].size());
        for (const bool gears : {false, true}) {
            std::size_t index = 0;
            for (const Json joint : root["joint"]) {
                if ((joint["type"].text() == "gear") == gears) {
                    joints_.emplace_back();
                    carry("joint", index, joint, &RubeReader::readJoint);
                    original_.joints[index] = joints_.back();
                }
                ++index;
            }
        }
        readImages(root["image"]);
        original_.text = text;
        original_.world = import_.world();
        original_.bodies = bodies_;
        const auto file = std::make_shared<const OriginalFile>(std::move(original_));
        import_.scene().original = file;
        import_.scene().rewrite = [file](const World& tuned) { return rewrittenRube(file, tuned); };
        return std::move(import_.scene());
    }

private:
    using Step = void (RubeReader::*)(Json, const std::string&);

    void noteProperties(Json json, std::string_view label) {
        for (const Json property : json["customProperties"]) {
            import_.report(
                label, fmt::format("the custom property {} is kept only by an export to R.U.B.E.",
                                   cited(property["name"].text())));
        }
    }

    void carry(std::string_view what, std::size_t index, Json json, Step step) {
        const std::string label = rubeLabel(what, index, json);
        import_.attempt(label, [&] {
            if (!json.is(JsonType::Object)) {
                throw Error("it is not an object");
            }
            (this->*step)(json, label);
            noteProperties(json, label);
        });
    }

    void readWorld(Json root) {
        for (const char* key : {"body", "joint", "image"}) {
            if (root[key] && !root[key].is(JsonType::Null)) {
                root[key].expect(JsonType::List, "a list");
            }
        }
        try {
            WorldDef def{.gravity = rubeVector(root["gravity"]),
                         .sleep = rubeFlag(root["allowSleep"])};
            if (const double rate = rubeNumber(root["stepsPerSecond"]); rate > 0) {
                def.timeStep = 1 / rate;
            }
            import_.world() = World(def);
        } catch (const Error& error) {
            root.refuse(error.what());
        }
        noteProperties(root, "world");
    }

    /// The stored mass wins. It is kept only where the shapes differ, so that density stays live.
    void applyMass(Json json, BodyDef& def) {
        constexpr double floatNoise = 2e-5;
        const auto weigh = [&] {
            const BodyId sample = scales_.add(def);
            const BodyState state = scales_.state(sample);
            scales_.remove(sample);
            return state;
        };
        const BodyState shaped = weigh();
        const double stored = rubeNumber(json["massData-mass"]);
        const double mass = stored > 0 ? stored : 1;
        const Vec2 centre = rubeVector(json["massData-center"]);
        const double aboutOrigin = rubeNumber(json["massData-I"]);
        const double inertia = std::max(0.0, aboutOrigin - mass * dot(centre, centre));
        const bool massless = std::ranges::none_of(def.shapes, [](const ShapeDef& shape) {
            return shape.density * momentsOf(shape).area > 0;
        });
        if (massless || std::abs(mass - shaped.mass) > floatNoise * mass) {
            def.mass = mass;
        }
        if (length(shaped.pose.toLocal(shaped.centre) - centre) > floatNoise) {
            def.customCentre = centre;
        }
        if (std::abs(inertia - weigh().inertia) > floatNoise * inertia) {
            def.customInertia = inertia;
        }
        // The file's velocity is that of the origin.
        def.velocity += def.angularVelocity * perp(rotate(shaped.pose.rotation, centre));
    }

    void readBody(Json json, const std::string& label) {
        constexpr std::array types{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic};
        const auto type = static_cast<std::size_t>(rubeWhole(json["type"]));
        if (type >= types.size()) {
            refuseRube(json["type"], "0, 1 or 2");
        }
        if (json["fixture"] && !json["fixture"].is(JsonType::List) &&
            !json["fixture"].is(JsonType::Null)) {
            refuseRube(json["fixture"], "a list");
        }
        if (json["name"].text() == "world" && type == 0 && json["fixture"].size() == 0 &&
            rubeVector(json["position"]) == Vec2{} && rubeNumber(json["angle"]) == 0) {
            bodies_.back() = ground; // as the exporter writes it
            return;
        }
        BodyDef def{.name = import_.freshName(json["name"].text()),
                    .type = types[type],
                    .position = rubeVector(json["position"]),
                    .angle = rubeNumber(json["angle"]),
                    .velocity = rubeVector(json["linearVelocity"]),
                    .angularVelocity = rubeNumber(json["angularVelocity"]),
                    .linearDamping = rubeNumber(json["linearDamping"]),
                    .angularDamping = rubeNumber(json["angularDamping"]),
                    .gravityScale = rubeNumber(json["gravityScale"], 1),
                    .fixedRotation = rubeFlag(json["fixedRotation"]),
                    .bullet = rubeFlag(json["bullet"]),
                    .canSleep = rubeFlag(json["allowSleep"], true),
                    .awake = rubeFlag(json["awake"]),
                    .enabled = rubeFlag(json["active"], true)};
        std::size_t index = 0;
        for (const Json fixture : json["fixture"]) {
            const std::string place = label + ", " + rubeLabel("fixture", index, fixture);
            import_.attempt(place, [&] {
                def.shapes.push_back(rubeFixture(fixture));
                original_.fixtures.back().push_back(index);
            });
            ++index;
            noteProperties(fixture, place);
        }
        if (def.type == BodyType::Dynamic) {
            applyMass(json, def);
        }
        bodies_.back() = import_.world().add(def);
    }

    template <class Id>
    static Id referred(Json json, std::string_view key, const std::vector<Id>& all) {
        const auto index = static_cast<std::size_t>(rubeWhole(json[key]));
        if (index >= all.size() || !all[index]) {
            throw Error(fmt::format("{} is {}, which was not imported", key, rubeWhole(json[key])));
        }
        return all[index];
    }

    /// The kinds that a spring can soften.
    static bool readHoldingKind(Json json, std::string_view type, JointDef& def) {
        const auto number = [&](std::string_view key) { return rubeNumber(json[key]); };
        if (type == "distance") {
            def.kind = Distance{.min = number("length"), .max = number("length")};
        } else if (type == "weld") {
            def.kind = Weld{.referenceAngle = number("refAngle")};
        } else if (type == "mouse") {
            def.kind = Mouse{.target = rubeVector(json["target"])};
            def.maxForce = rubeBound(json["maxForce"]);
        } else {
            return false;
        }
        setSpring(def, number("frequency"), number("dampingRatio"));
        return true;
    }

    static void readKind(Json json, std::string_view type, JointDef& def) {
        const auto number = [&](std::string_view key) { return rubeNumber(json[key]); };
        const auto axis = [&] {
            return rubeVector(json["localAxisA"] ? json["localAxisA"] : json["localAxis1"]);
        };
        if (type == "revolute") {
            def.kind.emplace<Pivot>(rubeLimitAndMotor<Pivot>(json)).maxMotorTorque =
                rubeBound(json["maxMotorTorque"]);
        } else if (type == "prismatic") {
            auto& slider = def.kind.emplace<Prismatic>(rubeLimitAndMotor<Prismatic>(json));
            slider.axis = axis();
            slider.maxMotorForce = rubeBound(json["maxMotorForce"]);
        } else if (type == "wheel") {
            def.kind = Wheel{.axis = axis(),
                             .suspensionFrequency = number("springFrequency"),
                             .suspensionDamping = number("springDampingRatio"),
                             .motor = rubeFlag(json["enableMotor"]),
                             .motorSpeed = number("motorSpeed"),
                             .maxMotorTorque = rubeBound(json["maxMotorTorque"])};
        } else if (type == "rope") {
            def.kind = Rope{.max = number("maxLength")};
        } else if (type == "pulley") {
            const double total = number("lengthA") + number("ratio") * number("lengthB");
            def.kind = Pulley{.groundA = rubeVector(json["groundAnchorA"]),
                              .groundB = rubeVector(json["groundAnchorB"]),
                              .ratio = number("ratio"),
                              .min = total,
                              .max = total};
        } else if (type == "friction" || type == "motor") {
            def.kind = Friction{};
            def.maxForce = rubeBound(json["maxForce"]);
            def.maxTorque = rubeBound(json["maxTorque"]);
            if (type == "motor") {
                def.kind = Servo{.offset = json["linearOffset"] ? rubeVector(json["linearOffset"])
                                                                : def.anchorA,
                                 .offsetAngle = number("refAngle"),
                                 .correction = number("correctionFactor")};
                def.anchorA = def.anchorB = Vec2{};
            }
        } else if (!readHoldingKind(json, type, def)) {
            throw Error(fmt::format("the type {} is unknown", cited(type)));
        }
    }

    void readJoint(Json json, const std::string& label) {
        const std::string_view type = json["type"].text();
        JointDef def{.name = import_.freshName(json["name"].text()),
                     .ignore = !rubeFlag(json["collideConnected"])};
        if (type == "gear") {
            // Box2D keeps q1 + ratio q2 constant.
            def.kind = Gear{.jointA = referred(json, "joint1", joints_),
                            .jointB = referred(json, "joint2", joints_),
                            .ratio = -rubeNumber(json["ratio"])};
        } else {
            def.bodyA = referred(json, "bodyA", bodies_);
            def.bodyB = referred(json, "bodyB", bodies_);
            def.anchorA = rubeVector(json["anchorA"]);
            def.anchorB = rubeVector(json["anchorB"]);
            readKind(json, type, def);
        }
        if (type == "mouse") {
            def.anchorB = import_.world().toLocal(def.bodyB, *def.anchorB);
            def.bodyA = ground;
            def.anchorA.reset();
        }
        joints_.back() = import_.addJoint(label, def);
    }

    void readImage(Json json, const std::string& /*label*/) {
        const ImageFile image = findImage(import_.file(), json["file"].text());
        const double height = rubeNumber(json["scale"], 1);
        const double width =
            height * rubeNumber(json["aspectScale"], 1) * image.size.x / image.size.y;
        const Sprite sprite{
            .image = image.path,
            .body = rubeWhole(json["body"], -1) < 0 ? ground : referred(json, "body", bodies_),
            .centre = rubeVector(json["center"]),
            .size = {rubeFlag(json["flip"]) ? -width : width, height},
            .angle = rubeNumber(json["angle"])};
        sprites_.emplace(rubeNumber(json["renderOrder"]), sprite);
    }

    void readImages(Json list) {
        std::size_t index = 0;
        for (const Json image : list) {
            carry("image", index++, image, &RubeReader::readImage);
        }
        for (const auto& [order, sprite] : sprites_) {
            import_.scene().sprites.push_back(sprite);
        }
    }

    Import import_;
    OriginalFile original_;
    std::vector<BodyId> bodies_;  ///< by the file's index; a handle to nothing if it was left out
    std::vector<JointId> joints_; ///< gears last, as a gear's indices count them
    World scales_;                ///< where a body is weighed before it is added
    std::multimap<double, Sprite> sprites_;
};

} // namespace

double rubeNumber(Json json, double missing) {
    if (!json || json.is(JsonType::Number)) {
        return json ? json.number() : missing;
    }
    const auto bits = numberFrom<std::uint32_t>(json.text(), 16);
    if (json.text().size() != 8 || !bits || !std::isfinite(std::bit_cast<float>(*bits))) {
        refuseRube(json, "a finite number");
    }
    return std::bit_cast<float>(*bits);
}

bool isRube(Json root) {
    const Json gravity = root["gravity"];
    return root["body"].is(JsonType::List) || gravity["x"] || gravity["y"] ||
           (gravity && (root["allowSleep"] || root["warmStarting"]));
}

LoadedScene importRube(std::string_view text, Json root, const std::filesystem::path& file) {
    return RubeReader(file).read(text, root);
}

} // namespace fulcrum::formats
