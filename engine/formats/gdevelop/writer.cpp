// What to type into GDevelop: the fields of the Physics 2 behaviour, and the parameters of the
// actions that add joints, in their order. With y down, every angle changes sign.
#include "common/nearest.hpp"
#include "gdevelop/gdevelop.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::formats {
namespace {

/// A sheet that is filled in from SI values.
class PixelSheet {
public:
    explicit PixelSheet(const World& world) : scale_(pixelScale(world)) {}

    void text(std::string key, std::string value, std::string_view unit = {}) {
        all_.push_back({std::move(key), std::move(value), unit});
    }
    void yesNo(std::string key, bool value) { text(std::move(key), value ? "yes" : "no"); }
    /// The editor takes no infinity.
    void number(std::string key, double value, std::string_view unit = {}) {
        constexpr double huge = 1e9;
        text(std::move(key), roundedText(std::isinf(value) ? std::copysign(huge, value) : value),
             unit);
    }
    void pixels(std::string key, double metres, std::string_view unit = "px") {
        number(std::move(key), scale_ * metres, unit);
    }
    void angle(std::string key, double value, std::string_view unit = "°") {
        number(std::move(key), -degrees(value), unit);
    }
    void point(const std::string& key, Vec2 at, std::string_view unit = "px") {
        pixels(key + " X", at.x, unit);
        pixels(key + " Y", -at.y, unit);
    }
    void vertices(const std::vector<Vec2>& points) {
        const auto pair = [&](Vec2 at) {
            return fmt::format("({}, {})", roundedText(scale_ * at.x), roundedText(-scale_ * at.y));
        };
        text("Vertices", joined(points, pair, " "), "px");
    }

    [[nodiscard]] const Settings& settings() const { return all_; }

private:
    double scale_;
    Settings all_;
};

/// As the editor numbers them: "1 3".
std::string layerNumbers(std::uint32_t bits) {
    std::string list;
    for (unsigned layer = 0; layer < 16; ++layer) {
        if (((bits >> layer) & 1U) != 0) {
            list += (list.empty() ? "" : " ") + std::to_string(layer + 1);
        }
    }
    if (bits == 0xFFFF) {
        return "all";
    }
    return list.empty() ? "none" : list;
}

class GDevelopWriter {
public:
    explicit GDevelopWriter(Job& job) : job_(&job), joints_(nearestJoints(job)) {}

    Sheets sheets() {
        Sheets all{.world = worldSheet()};
        for (const BodyId body : job_->bodies()) {
            all.bodies[body] = bodySheet(body);
        }
        for (const Box2dJoint& joint : joints_) {
            all.joints[joint.id] = jointSheet(joint);
        }
        return all;
    }

    std::string write() {
        const Sheets all = sheets();
        std::string blocks = job_->whole() ? block("Scene properties, Physics 2", all.world) : "";
        for (const BodyId body : job_->bodies()) {
            blocks += block("Object " + job_->label(body), all.bodies.at(body));
        }
        for (const Box2dJoint& joint : joints_) {
            blocks += block("Joint " + job_->label(joint.id), all.joints.at(joint.id));
        }
        std::string out = fmt::format("For GDevelop's Physics 2, at {} pixels to the metre.\n",
                                      roundedText(pixelScale(world())));
        const std::vector<std::string> notes = job_->notes();
        out += notes.empty() ? "" : "\nWhat is not the same:\n";
        for (const std::string& note : notes) {
            out += "- " + note + "\n";
        }
        return out + blocks;
    }

private:
    [[nodiscard]] const World& world() const { return job_->world(); }

    static std::string block(const std::string& title, const Settings& settings) {
        constexpr std::size_t keyWidth = 24;
        std::string out = "\n" + title + "\n";
        for (const Setting& each : settings) {
            out += fmt::format("  {}{}{}{}\n", padded(each.key, keyWidth), each.value,
                               each.unit.empty() ? "" : " ", each.unit);
        }
        return out;
    }

    Settings worldSheet() {
        PixelSheet sheet(world());
        sheet.number("Gravity X", world().def().gravity.x, "m/s²");
        sheet.number("Gravity Y", -world().def().gravity.y, "m/s²");
        sheet.number("World scale", pixelScale(world()), "px/m");
        return sheet.settings();
    }

    /// An outline that GDevelop takes: convex, with at most 8 vertices.
    std::vector<Vec2> polygonOf(BodyId body, const ShapeDef& shape) {
        const std::vector<Convex> parts = convexParts(shape);
        if (parts.size() == 1 && parts[0].radius == 0) {
            return {parts[0].core().begin(), parts[0].core().end()};
        }
        job_->note(body, "{tool}'s polygons are convex, with at most 8 corners, so this one is "
                         "only near");
        std::vector<Vec2> hull = convexHull(outlineOf(shape));
        // Drops the corner that takes the least area with it.
        while (hull.size() > Convex::maxVertices) {
            std::size_t flattest = 0;
            double least = infinity;
            for (std::size_t i = 0; i < hull.size(); ++i) {
                const double area = cross(hull[(i + 1) % hull.size()] - hull[i],
                                          hull[(i + hull.size() - 1) % hull.size()] - hull[i]);
                flattest = area < least ? i : flattest;
                least = std::min(least, area);
            }
            hull.erase(hull.begin() + static_cast<std::ptrdiff_t>(flattest));
        }
        return hull;
    }

    /// Returns the area of what it has described.
    double addGeometry(PixelSheet& sheet, BodyId body, const ShapeDef& shape) {
        const auto* box = std::get_if<Box>(&shape.geometry);
        if (const auto* circle = std::get_if<Circle>(&shape.geometry)) {
            sheet.text("Shape", "Circle");
            sheet.pixels("Radius", shape.scale * circle->radius);
            sheet.point("Offset", inBody(shape, {}));
        } else if (box != nullptr && box->radius == 0 && shape.angle == 0) {
            sheet.text("Shape", "Box");
            sheet.pixels("Width", shape.scale * box->size.x);
            sheet.pixels("Height", shape.scale * box->size.y);
            sheet.point("Offset", inBody(shape, {}));
        } else if (momentsOf(shape).area == 0) {
            const Outline points = outlineOf(shape);
            const Vec2 span = points[1] - points[0];
            if (points.size() > 2) {
                job_->note(body, "{tool} has no chains, so only the first edge is given");
            }
            job_->note(body, "{tool} puts an edge at the object's bottom, so take half the "
                             "object's height from Offset Y");
            sheet.text("Shape", "Edge");
            sheet.pixels("Length", length(span));
            sheet.angle("Edge angle", angleOf(span));
            sheet.point("Offset", points[0] + 0.5 * span);
        } else {
            const std::vector<Vec2> vertices = polygonOf(body, shape);
            sheet.text("Shape", "Polygon");
            sheet.text("Origin", "Center");
            sheet.vertices(vertices);
            return std::abs(signedArea(vertices));
        }
        return momentsOf(shape).area;
    }

    void addShape(PixelSheet& sheet, BodyId body, const BodyDef& def) {
        if (def.shapes.size() != 1) {
            job_->note(body, def.shapes.empty()
                                 ? "{tool} needs a shape; give it no layers and no masks"
                                 : "{tool} has one shape for each body, so this is the largest, "
                                   "with all the mass");
        }
        if (def.shapes.empty()) {
            return;
        }
        const auto areaOf = [](const ShapeDef& each) { return momentsOf(each).area; };
        const ShapeDef shape =
            nearestSurface(*job_, body, std::ranges::max(def.shapes, {}, areaOf));
        if (shape.sensor || shape.group != 0) {
            job_->note(body, "{tool} has no sensors and no groups; use layers and masks");
        }
        const double area = addGeometry(sheet, body, shape);
        const double mass = world().state(body).mass;
        // With no density, GDevelop makes it 1 kg that does not turn.
        const bool weightless = shape.density == 0 && mass == 1 && def.customInertia == 0.0;
        sheet.number("Density", mass > 0 && area > 0 && !weightless ? mass / area : shape.density,
                     "kg/m²");
        if ((def.customInertia || def.customCentre) && !weightless) {
            job_->note(body, "{tool} takes the inertia and the centre of mass from the shape");
        }
        sheet.number("Friction", shape.friction);
        sheet.number("Restitution", shape.restitution);
        sheet.text("Layers", layerNumbers(shape.layers));
        sheet.text("Masks", layerNumbers(shape.masks));
    }

    Settings bodySheet(BodyId body) {
        constexpr std::array types{"Dynamic", "Static", "Kinematic"};
        const BodyDef def = world().def(body);
        const double linearDamping = def.linearDamping + world().def().linearDrag;
        const double angularDamping = def.angularDamping + world().def().angularDrag;
        if (std::min(linearDamping, angularDamping) < 0) {
            job_->note(body, "{tool} takes damping below 0 for 0");
        }
        if (def.force != Vec2{} || def.torque != 0 || !def.forces.empty() || !def.enabled) {
            job_->note(body, "its lasting forces, or its being disabled, need events in {tool}");
        }
        PixelSheet sheet(world());
        sheet.point("Centre", def.position);
        sheet.angle("Angle", def.angle);
        sheet.text("Type", types.at(static_cast<std::size_t>(def.type)));
        sheet.yesNo("Bullet", def.bullet);
        sheet.yesNo("Fixed rotation", def.fixedRotation);
        sheet.yesNo("Can sleep", def.canSleep);
        addShape(sheet, body, def);
        sheet.number("Gravity scale", def.gravityScale);
        sheet.number("Linear damping", linearDamping, "1/s");
        sheet.number("Angular damping", angularDamping, "1/s");
        if (def.velocity != Vec2{} || def.angularVelocity != 0) {
            sheet.point("Linear velocity", def.velocity, "px/s");
            sheet.angle("Angular velocity", def.angularVelocity, "°/s");
        }
        return sheet.settings();
    }

    Settings jointSheet(const Box2dJoint& joint) {
        PixelSheet sheet(world());
        current_ = joint.id;
        const bool collides = std::visit(
            [&](const auto& kind) { return addKind(sheet, joint.def, kind); }, joint.def.kind);
        if (collides) {
            sheet.yesNo("Allow collision", !joint.def.ignore);
        }
        return sheet.settings();
    }

    std::string objectName(BodyId body) {
        if (body != ground) {
            return job_->label(body);
        }
        job_->note(current_, "{tool} needs an object at both ends; use a static one at angle 0");
        return "a static object";
    }

    void addAnchors(PixelSheet& sheet, const std::string& action, const JointDef& def) {
        sheet.text("Action", action);
        sheet.text("First object", objectName(def.bodyA));
        sheet.point("First anchor", world().toWorld(def.bodyA, *def.anchorA));
        sheet.text("Second object", objectName(def.bodyB));
        sheet.point("Second anchor", world().toWorld(def.bodyB, *def.anchorB));
    }

    void addAxis(PixelSheet& sheet, const JointDef& def, Vec2 local) const {
        const Vec2 axis = rotate(world().state(def.bodyA).pose.rotation, local);
        sheet.angle("Axis angle", angleOf(axis));
    }

    static void addSpring(PixelSheet& sheet, double frequency, double damping) {
        sheet.number("Frequency", frequency, "Hz");
        sheet.number("Damping ratio", damping);
    }

    template <class Kind> static void addMotor(PixelSheet& sheet, const Kind& kind) {
        sheet.yesNo("Enable motor", kind.motor);
        sheet.angle("Motor speed", kind.motorSpeed, "°/s");
        sheet.number("Maximum motor torque", kind.maxMotorTorque, "N·m");
    }

    static void addStrengths(PixelSheet& sheet, const JointDef& def) {
        sheet.number("Maximum force", def.maxForce, "N");
        sheet.number("Maximum torque", def.maxTorque, "N·m");
    }

    // Each returns whether the action asks if the bodies may collide.

    template <class Kind> bool addKind(PixelSheet& sheet, const JointDef& def, const Kind& kind) {
        if constexpr (std::is_same_v<Kind, Distance>) {
            addAnchors(sheet, "AddDistanceJoint", def);
            sheet.pixels("Length", *kind.max);
            addSpring(sheet, def.stiff ? 0 : def.frequency, def.damping);
        } else if constexpr (std::is_same_v<Kind, Rope>) {
            addAnchors(sheet, "AddRopeJoint", def);
            sheet.pixels("Maximum length", *kind.max);
        } else if constexpr (std::is_same_v<Kind, Friction>) {
            addAnchors(sheet, "AddFrictionJoint", def);
            addStrengths(sheet, def);
        }
        return true;
    }

    bool addKind(PixelSheet& sheet, const JointDef& def, const Pivot& pivot) {
        if (def.bodyA == ground) {
            sheet.text("Action", "AddRevoluteJoint");
            sheet.text("Object", objectName(def.bodyB));
            sheet.point("Anchor", *def.anchorA);
        } else {
            addAnchors(sheet, "AddRevoluteJointBetweenTwoBodies", def);
        }
        sheet.yesNo("Enable limits", pivot.limit);
        sheet.angle("Reference angle", *pivot.referenceAngle);
        sheet.angle("Minimum angle", pivot.max);
        sheet.angle("Maximum angle", pivot.min);
        addMotor(sheet, pivot);
        return def.bodyA != ground;
    }

    bool addKind(PixelSheet& sheet, const JointDef& def, const Prismatic& slider) {
        if (slider.limit && (slider.min > 0 || slider.max < 0)) {
            job_->note(current_, "{tool} widens its limits to include 0");
        }
        addAnchors(sheet, "AddPrismaticJoint", def);
        addAxis(sheet, def, slider.axis);
        sheet.angle("Reference angle", *slider.referenceAngle);
        sheet.yesNo("Enable limits", slider.limit);
        sheet.pixels("Minimum translation", slider.min);
        sheet.pixels("Maximum translation", slider.max);
        sheet.yesNo("Enable motor", slider.motor);
        sheet.pixels("Motor speed", slider.motorSpeed, "px/s");
        sheet.number("Maximum motor force", slider.maxMotorForce, "N");
        return true;
    }

    bool addKind(PixelSheet& sheet, const JointDef& def, const Wheel& wheel) {
        constexpr double slackest = 0.001;
        if (wheel.suspensionFrequency == 0) {
            job_->note(current_, "{tool} turns a frequency of 0 into 1 Hz, so it is nearly 0");
        }
        addAnchors(sheet, "AddWheelJoint", def);
        addAxis(sheet, def, wheel.axis);
        addSpring(sheet, std::max(wheel.suspensionFrequency, slackest), wheel.suspensionDamping);
        addMotor(sheet, wheel);
        return true;
    }

    bool addKind(PixelSheet& sheet, const JointDef& def, const Weld& weld) {
        constexpr double stiffest = 60;
        if (def.stiff) {
            job_->note(current_, "{tool} cannot make a rigid weld, so it is a spring of 60 Hz");
        }
        addAnchors(sheet, "AddWeldJoint", def);
        sheet.angle("Reference angle", *weld.referenceAngle);
        addSpring(sheet, def.stiff ? stiffest : def.frequency, def.damping);
        return true;
    }

    bool addKind(PixelSheet& sheet, const JointDef& def, const Pulley& pulley) {
        const auto [a, b] = pulleySides(world(), def);
        addAnchors(sheet, "AddPulleyJoint", def);
        sheet.point("First ground anchor", pulley.groundA);
        sheet.point("Second ground anchor", pulley.groundB);
        sheet.pixels("First length", a);
        sheet.pixels("Second length", b);
        sheet.number("Ratio", pulley.ratio);
        return true;
    }

    bool addKind(PixelSheet& sheet, const JointDef& def, const Gear& gear) {
        // GDevelop keeps qA + ratio qB constant, and a pivot's q changes sign with y.
        const bool alike =
            world().def(gear.jointA).kind.index() == world().def(gear.jointB).kind.index();
        sheet.text("Action", "AddGearJoint");
        sheet.text("Object", objectName(def.bodyA));
        sheet.text("First joint", job_->label(gear.jointA));
        sheet.text("Second joint", job_->label(gear.jointB));
        sheet.number("Ratio", alike ? -gear.ratio : gear.ratio);
        return true;
    }

    bool addKind(PixelSheet& sheet, const JointDef& def, const Mouse& mouse) {
        const Vec2 held = world().toWorld(def.bodyB, *def.anchorB);
        sheet.text("Action", "AddMouseJoint");
        sheet.text("Object", objectName(def.bodyB));
        sheet.point("Target", held);
        sheet.number("Maximum force", def.maxForce, "N");
        addSpring(sheet, def.frequency, def.damping);
        if (length(*mouse.target - held) > 1e-9) {
            sheet.point("Then set the target", *mouse.target);
        }
        return false;
    }

    bool addKind(PixelSheet& sheet, const JointDef& def, const Servo& servo) {
        if (def.bodyA == ground) {
            job_->note(current_, "its offset counts from a static object at 0, 0");
        }
        sheet.text("Action", "AddMotorJoint");
        sheet.text("First object", objectName(def.bodyA));
        sheet.text("Second object", objectName(def.bodyB));
        sheet.point("Offset", *servo.offset);
        sheet.angle("Offset angle", *servo.offsetAngle);
        addStrengths(sheet, def);
        sheet.number("Correction factor", servo.correction);
        return true;
    }

    Job* job_;
    std::vector<Box2dJoint> joints_;
    JointId current_;
};

} // namespace

std::string gdevelopValues(Job& job) { return GDevelopWriter(job).write(); }
Sheets gdevelopSheets(Job& job) { return GDevelopWriter(job).sheets(); }

} // namespace fulcrum::formats
