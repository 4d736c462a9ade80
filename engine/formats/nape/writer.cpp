// Haxe statements for nape 2, in pixels with y down. nape turns a body about its origin, so each
// body is written with its origin at its centre of mass.
#include "nape/writer.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::formats {
namespace {

std::string haxeNumber(double number) {
    if (std::isinf(number)) {
        return number > 0 ? "Math.POSITIVE_INFINITY" : "Math.NEGATIVE_INFINITY";
    }
    return roundedText(number);
}

/// For what nape refuses at 0, however small it is.
std::string haxeAmount(double number) { return fmt::format("{:.7g}", number); }

/// Whether nape would work out another mass or inertia from the shapes that it is given.
bool needsOwnMass(const BodyDef& def) {
    const auto isExact = [](const ShapeDef& shape) {
        return std::ranges::all_of(convexParts(shape), [](const Convex& part) {
            return part.count == 1 || (part.count > 2 && part.radius == 0);
        });
    };
    return def.mass || def.customInertia || def.customCentre ||
           std::ranges::none_of(def.shapes,
                                [](const ShapeDef& shape) { return shape.density > 0; }) ||
           !std::ranges::all_of(def.shapes, isExact);
}

class NapeWriter {
public:
    explicit NapeWriter(Job& job) : job_(&job), scale_(pixelScale(job.world())) {}

    std::string write() {
        if (job_->whole()) {
            code_.line("space.gravity = {};", vec(world().def().gravity));
            code_.line("space.worldLinearDrag = {};", haxeNumber(world().def().linearDrag));
            code_.line("space.worldAngularDrag = {};", haxeNumber(world().def().angularDrag));
        }
        for (const BodyId body : job_->bodies()) {
            writeBody(body);
        }
        for (const JointId joint : job_->joints()) {
            writeJoint(joint);
        }
        return job_->preamble(fmt::format("It is at {} pixels to the metre, and needs a Space "
                                          "`space` that takes steps of {} s.",
                                          roundedText(scale_),
                                          roundedText(world().def().timeStep))) +
               code_.text();
    }

private:
    /// Which of a joint's bounds applies to one of nape's, and in what unit.
    enum class Holds : std::uint8_t { Place, Turn };

    [[nodiscard]] const World& world() const { return job_->world(); }
    [[nodiscard]] std::string px(double metres) const { return haxeNumber(scale_ * metres); }
    [[nodiscard]] std::string vec(Vec2 v) const {
        return fmt::format("new Vec2({}, {})", px(v.x), px(-v.y));
    }
    [[nodiscard]] std::string nameOf(BodyId body) const {
        return body == ground ? "space.world" : job_->identifier(body);
    }
    [[nodiscard]] std::string local(BodyId body, Vec2 point) const {
        return vec(point - localCentre(world(), body));
    }

    void writeBody(BodyId body) {
        constexpr std::array types{"DYNAMIC", "STATIC", "KINEMATIC"};
        const BodyDef def = world().def(body);
        const BodyState state = world().state(body);
        const Vec2 centre = localCentre(world(), body);
        const std::string name = nameOf(body);
        const auto set = [&](bool wanted, std::string_view field, const std::string& value) {
            if (wanted) {
                code_.line("{}.{} = {};", name, field, value);
            }
        };
        code_.blank();
        code_.comment(job_->label(body));
        code_.line("var {} = new Body(BodyType.{}, {});", name,
                   types.at(static_cast<std::size_t>(def.type)), vec(state.pose.toWorld(centre)));
        set(def.angle != 0, "rotation", haxeNumber(-def.angle));
        for (const ShapeDef& shape : def.shapes) {
            writeShape(body, shape, centre);
        }
        // nape throws if it is given what a body of that type has no use for.
        const bool dynamic = def.type == BodyType::Dynamic;
        const bool moves = def.type != BodyType::Static;
        const bool weighed = dynamic && needsOwnMass(def);
        set(weighed, "mass", haxeAmount(state.mass));
        set(weighed && state.inertia > 0, "inertia", haxeAmount(state.inertia * scale_ * scale_));
        set(def.fixedRotation || (weighed && state.inertia == 0), "allowRotation", "false");
        set(moves && def.velocity != Vec2{}, "velocity", vec(def.velocity));
        set(moves && def.angularVelocity != 0, "angularVel", haxeNumber(-def.angularVelocity));
        set(dynamic && def.gravityScale != 1, "gravMassScale", haxeNumber(def.gravityScale));
        set(def.bullet, "isBullet", "true");
        set(dynamic && def.force != Vec2{}, "force", vec(def.force));
        set(dynamic && def.torque != 0, "torque", haxeNumber(-def.torque * scale_ * scale_));
        set(def.enabled, "space", "space");
        noteOnBody(body, def, centre);
    }

    void noteOnBody(BodyId body, const BodyDef& def, Vec2 centre) {
        if (length(centre) > 1e-9) {
            job_->note(body, "its origin has moved to its centre of mass, as after align()");
        }
        if (def.type != BodyType::Dynamic) {
            return;
        }
        if (def.linearDamping != 0 || def.angularDamping != 0) {
            job_->note(body, "{tool} has drag for the whole space, and none for one body");
        }
        if (!def.forces.empty()) {
            job_->note(body, "its named forces are left out");
        }
    }

    void writeShape(BodyId body, const ShapeDef& shape, Vec2 centre) {
        const auto add = [&](const std::string& geometry) {
            code_.open();
            code_.line("var shape = {};", geometry);
            writeSurface(body, shape);
            code_.line("shape.body = {};", nameOf(body));
            code_.close();
        };
        const auto addPolygon = [&](std::span<const Vec2> points) {
            add(fmt::format("new Polygon([{}])",
                            joined(points, [&](Vec2 point) { return vec(point - centre); })));
        };
        for (const Convex& part : convexParts(shape)) {
            if (part.count == 1) {
                add(fmt::format("new Circle({}, {})", px(part.radius),
                                vec(part.vertices[0] - centre)));
            } else if (part.radius > 0) {
                job_->note(body, "{tool} has no capsules or rounded corners, so they are polygons");
                const std::vector<Vec2> core(part.core().begin(), part.core().end());
                addPolygon(
                    outlineOf({part.count == 2 ? Geometry{Capsule{core[0], core[1], part.radius}}
                                               : Geometry{Polygon{core, part.radius}}},
                              0.02 * part.radius));
            } else if (part.count == 2) {
                job_->note(body, "{tool} has no edges, so they are strips one pixel wide");
                const Vec2 a = part.vertices[0];
                const Vec2 b = part.vertices[1];
                const Vec2 half = 0.5 / scale_ * perp(normalised(b - a));
                addPolygon(std::array{a - half, b - half, b + half, a + half});
            } else {
                addPolygon(part.core());
            }
        }
    }

    void writeSurface(BodyId body, const ShapeDef& shape) {
        const double toGrams = 1000 / (scale_ * scale_); // per square pixel
        code_.line("shape.material = new Material({}, {}, {}, {}, {});",
                   haxeNumber(shape.restitution), haxeNumber(shape.friction),
                   haxeNumber(shape.staticFriction.value_or(shape.friction)),
                   haxeAmount(shape.density * toGrams), px(shape.rollingFriction));
        if (shape.layers != 1 || shape.masks != allLayers) {
            // One pair each for collisions, sensors and fluids.
            code_.line("shape.filter = new InteractionFilter({0}, {1}, {0}, {1}, {0}, {1});",
                       static_cast<std::int32_t>(shape.layers),
                       static_cast<std::int32_t>(shape.masks));
        }
        if (shape.sensor) {
            code_.line("shape.sensorEnabled = true;");
        }
        if (shape.fluid) {
            code_.line("shape.fluidEnabled = true;");
            code_.line("shape.fluidProperties.density = {};",
                       haxeNumber(shape.fluidDensity * toGrams));
            job_->note(body, "{tool}'s viscosity has no equal here, and is left at its default");
        }
        const auto lacks = [&](bool used, std::string_view reason) {
            if (used) {
                job_->note(body, reason);
            }
        };
        lacks(shape.restitution > 0 && job_->world().def().restitutionMixing != Mixing::Mean,
              "{tool} takes the mean of two elasticities, whatever restitutionMixing says");
        lacks(shape.group != 0, "its group is left out; use an InteractionGroup");
        lacks(shape.oneWay, "a one-way shape needs a PreListener in {tool}");
        lacks(shape.surfaceSpeed != 0, "its surface speed is left out; set the body's surfaceVel");
    }

    void writeJoint(JointId joint) {
        joint_ = joint;
        code_.blank();
        code_.comment(job_->label(joint));
        const JointDef& def = world().def(joint);
        std::vector<std::array<BodyId, 2>> pairs{{def.bodyA, def.bodyB}};
        if (const auto* pulley = std::get_if<Pulley>(&def.kind)) {
            pairs = {{pulley->groundBodyA, def.bodyA}, {pulley->groundBodyB, def.bodyB}};
        } else if (std::holds_alternative<Mouse>(def.kind)) {
            pairs = {{ground, def.bodyB}};
        }
        resting_ = false;
        for (const auto [a, b] : pairs) {
            const BodyState one = world().state(a);
            const BodyState other = world().state(b);
            if (a == b || (one.type != BodyType::Dynamic && other.type != BodyType::Dynamic)) {
                leaveOut("{tool} joins only two different bodies, of which one is dynamic");
                return;
            }
            resting_ = resting_ || !one.enabled || !other.enabled;
        }
        if (resting_) {
            code_.comment("Put it in the space once its bodies are there.");
        }
        parts_ = 0;
        std::visit([&](const auto& kind) { writeKind(def, kind); }, def.kind);
        if (parts_ > 1 && (def.breakUnderForce || def.breakUnderError)) {
            job_->note(joint, "it is several joints in {tool}; remove the others when one breaks");
        }
    }

    void leaveOut(std::string_view reason) {
        code_.comment("Left out.");
        job_->note(joint_, fmt::format("left out: {}", reason));
    }

    /// One of nape's joints. Several may stand for one of Fulcrum's, and `part` tells them apart.
    void add(std::string_view part, const std::string& constructor, const JointDef& def,
             Holds holds) {
        const std::string name = job_->identifier(joint_) + std::string(part);
        const auto set = [&](bool wanted, std::string_view field, const std::string& value) {
            if (wanted) {
                code_.line("{}.{} = {};", name, field, value);
            }
        };
        const bool turns = holds == Holds::Turn;
        code_.line("var {} = new {};", name, constructor);
        set(!def.stiff, "stiff", "false");
        set(!def.stiff, "frequency", haxeAmount(def.frequency));
        set(!def.stiff, "damping", haxeNumber(def.damping));
        set(std::isfinite(def.maxForce), "maxForce", px(def.maxForce * (turns ? scale_ : 1)));
        set(std::isfinite(def.maxError), "maxError",
            turns ? haxeNumber(def.maxError) : px(def.maxError));
        set(def.breakUnderForce, "breakUnderForce", "true");
        set(def.breakUnderError, "breakUnderError", "true");
        set(!def.removeOnBreak, "removeOnBreak", "false");
        set(def.ignore, "ignore", "true");
        set(!world().def(joint_).active || world().state(joint_).removed, "active", "false");
        set(!resting_, "space", "space");
        ++parts_;
    }

    [[nodiscard]] std::string pair(const JointDef& def) const {
        return nameOf(def.bodyA) + ", " + nameOf(def.bodyB);
    }
    [[nodiscard]] std::string anchored(const JointDef& def) const {
        return fmt::format("{}, {}, {}", pair(def), local(def.bodyA, *def.anchorA),
                           local(def.bodyB, *def.anchorB));
    }

    /// `as` gives the spring and the bounds. Limits swap, as angles change sign.
    void addAngle(std::string_view part, const JointDef& def, const JointDef& as, double min,
                  double max, double ratio = 1) {
        add(part,
            fmt::format("AngleJoint({}, {}, {}, {})", pair(def), haxeNumber(-max), haxeNumber(-min),
                        haxeNumber(ratio)),
            as, Holds::Turn);
    }

    void addMotor(std::string_view part, const JointDef& def, const JointDef& as, double rate,
                  double ratio = 1) {
        add(part,
            fmt::format("MotorJoint({}, {}, {})", pair(def), haxeNumber(-rate), haxeNumber(ratio)),
            as, Holds::Turn);
    }

    void addLine(std::string_view part, const JointDef& def, const JointDef& as, Vec2 axis,
                 double min, double max) {
        // With equal limits, nape's line joint holds on one side only.
        const double gap = min == max ? 0.001 / scale_ : 0;
        add(part,
            fmt::format("LineJoint({}, {}, {}, {})", anchored(def), vec(normalised(axis) / scale_),
                        px(min - gap), px(max + gap)),
            as, Holds::Place);
    }

    /// The joint's spring and its bound on torque, for a part that holds an angle.
    static JointDef forTurning(JointDef def) {
        def.maxForce = def.maxTorque;
        def.maxError = infinity;
        return def;
    }

    template <class Kind> void addSlot(const JointDef& def, const Kind& kind) {
        addLine("", def, def, kind.axis, kind.limit ? kind.min : -infinity,
                kind.limit ? kind.max : infinity);
    }

    void writeKind(const JointDef& def, const Pivot& pivot) {
        const double rest = *pivot.referenceAngle;
        add("", fmt::format("PivotJoint({})", anchored(def)), def, Holds::Place);
        if (pivot.limit) {
            addAngle("Limit", def, forTurning(def), rest + pivot.min, rest + pivot.max);
        }
        if (pivot.motor) {
            addMotor("Motor", def, {.maxForce = pivot.maxMotorTorque}, pivot.motorSpeed);
        }
        if (pivot.springFrequency > 0) {
            addAngle("Spring", def,
                     {.stiff = false,
                      .frequency = pivot.springFrequency,
                      .damping = pivot.springDamping},
                     rest, rest);
        }
    }

    void writeKind(const JointDef& def, const Distance& distance) {
        add("",
            fmt::format("DistanceJoint({}, {}, {})", anchored(def), px(*distance.min),
                        px(*distance.max)),
            def, Holds::Place);
    }

    void writeKind(const JointDef& def, const Rope& rope) { writeKind(def, Distance{0, rope.max}); }

    void writeKind(const JointDef& def, const Line& line) {
        addLine("", def, def, line.axis, line.min, line.max);
    }

    void writeKind(const JointDef& def, const Prismatic& slider) {
        addSlot(def, slider);
        addAngle("Angle", def, forTurning(def), *slider.referenceAngle, *slider.referenceAngle);
        if (slider.motor) {
            job_->note(joint_, "{tool} has no motor that slides");
        }
    }

    void writeKind(const JointDef& def, const Wheel& wheel) {
        addSlot(def, wheel);
        if (wheel.suspensionFrequency > 0) {
            addLine("Spring", def,
                    {.stiff = false,
                     .frequency = wheel.suspensionFrequency,
                     .damping = wheel.suspensionDamping},
                    wheel.axis, 0, 0);
        }
        if (wheel.motor) {
            addMotor("Motor", def, {.maxForce = wheel.maxMotorTorque}, wheel.motorSpeed);
        }
    }

    void writeKind(const JointDef& def, const Weld& weld) {
        if (std::isfinite(def.maxForce) || std::isfinite(def.maxTorque)) {
            job_->note(joint_,
                       "{tool} counts a weld's torque toward maxForce, and has no maxTorque");
        }
        add("", fmt::format("WeldJoint({}, {})", anchored(def), haxeNumber(-*weld.referenceAngle)),
            def, Holds::Place);
    }

    void noteCarrier(BodyId carrier, double ratio) {
        if (ratio != 1 && world().state(carrier).type != BodyType::Static) {
            job_->note(joint_, "{tool} has no carrier, and measures against the world");
        }
    }

    void writeKind(const JointDef& def, const Angle& angle) {
        noteCarrier(angle.carrier, angle.ratio);
        const double shift = (angle.ratio - 1) * world().state(angle.carrier).angle;
        addAngle("", def, def, *angle.min + shift, *angle.max + shift, angle.ratio);
    }

    void writeKind(const JointDef& def, const Motor& motor) {
        if (motor.ratio == 0 && world().state(def.bodyA).type != BodyType::Dynamic) {
            leaveOut("at ratio 0 it turns nothing");
            return;
        }
        noteCarrier(motor.carrier, motor.ratio);
        addMotor("", def, def, motor.rate, motor.ratio);
    }

    void writeKind(const JointDef& def, const Pulley& pulley) {
        add("",
            fmt::format("PulleyJoint({}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})",
                        nameOf(pulley.groundBodyA), nameOf(def.bodyA), nameOf(pulley.groundBodyB),
                        nameOf(def.bodyB), local(pulley.groundBodyA, pulley.groundA),
                        local(def.bodyA, *def.anchorA), local(pulley.groundBodyB, pulley.groundB),
                        local(def.bodyB, *def.anchorB), px(pulley.min), px(*pulley.max),
                        haxeNumber(pulley.ratio)),
            def, Holds::Place);
    }

    void writeKind(const JointDef& def, const Gear& gear) {
        for (const JointId joint : {gear.jointA, gear.jointB}) {
            if (!std::holds_alternative<Pivot>(world().def(joint).kind)) {
                leaveOut("{tool} cannot gear a sliding joint");
                return;
            }
            noteCarrier(world().def(joint).bodyA, 0);
        }
        noteGearPhase(*job_, joint_);
        const double phase =
            gear.ratio * world().state(def.bodyB).angle - world().state(def.bodyA).angle;
        addAngle("", def, def, phase, phase, gear.ratio);
    }

    void writeKind(JointDef def, const Mouse& mouse) {
        def.stiff = false;
        def.bodyA = ground;
        def.anchorA = mouse.target;
        add("", fmt::format("PivotJoint({})", anchored(def)), def, Holds::Place);
    }

    template <class Kind> void writeKind(const JointDef& def, const Kind& /*kind*/) {
        leaveOut(fmt::format("{{tool}} has no {} joint", kindName(def.kind)));
    }
    void writeKind(const JointDef& /*def*/, const Servo& /*servo*/) {
        leaveOut("{tool} has no servo; try a soft WeldJoint");
    }
    void writeKind(const JointDef& /*def*/, const Custom& /*custom*/) {
        leaveOut("its kind is code of your own; write a UserConstraint");
    }

    Job* job_;
    double scale_;
    Code code_;
    JointId joint_;         ///< the one being written
    bool resting_ = false;  ///< it has a disabled body, and nape throws for a joint to one
    std::size_t parts_ = 0; ///< how many of nape's stand for it so far
};

} // namespace

std::string napeCode(Job& job) { return NapeWriter(job).write(); }

} // namespace fulcrum::formats
