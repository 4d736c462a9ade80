// Box2D 3.2 gives a joint a frame on each body. The first frame's x is the axis, and the joint's
// angle is that between the frames. Its motor joint stands for mouse, friction and servo joints,
// and for a soft pivot.
#include "box2d/version3.hpp"

namespace fulcrum::formats {
namespace {

class Box2d32Writer final : public Box2d3Writer {
public:
    using Box2d3Writer::Box2d3Writer;

private:
    void writeJoint(const Box2dJoint& joint) override {
        const JointDef& def = joint.def;
        const bool softPivot = !def.stiff && std::holds_alternative<Pivot>(def.kind);
        const std::string type =
            softPivot || traitsOf(def.kind).capped() ? "Motor" : capitalised(box2dType(def.kind));
        declareJoint(def, type, "def.base");
        std::visit([&](const auto& kind) { setKind(def, kind); }, def.kind);
        if (def.breakUnderForce) { // so that a joint event tells the game when to remove it
            set("def.base.forceThreshold", def.maxForce, infinity);
            set("def.base.torqueThreshold", def.maxTorque, infinity);
        }
        code().line("{} = b2Create{}Joint(world, &def);", job().variable(joint.id), type);
    }

    void setFrame(char side, Vec2 place, double angle = 0) {
        set(fmt::format("def.base.localFrame{}.p", side), place);
        if (angle != 0) {
            code().line("def.base.localFrame{}.q = {}; // {} rad", side, rotationLiteral(angle),
                        roundedText(angle));
        }
    }

    void setFrames(const JointDef& def, double angleA = 0, double angleB = 0) {
        setFrame('A', *def.anchorA, angleA);
        setFrame('B', *def.anchorB, angleB);
    }

    template <class Kind> void setKind(const JointDef& def, const Kind& /*kind*/) {
        if constexpr (std::is_same_v<Kind, Friction>) {
            setFrames(def);
            setGrip(def);
        }
    }

    void setKind(const JointDef& def, Pivot pivot) {
        if (!def.stiff) {
            setSoftPivot(def, pivot);
            return;
        }
        const double shift = centreLimits(pivot);
        setFrames(def, *pivot.referenceAngle);
        setDrive(pivot);
        if (pivot.springFrequency > 0) {
            setSpring(pivot.springFrequency, pivot.springDamping);
            set("def.targetAngle", withinATurn(-shift), 0);
        }
    }

    void setSoftPivot(const JointDef& def, const Pivot& pivot) {
        setFrames(def, *pivot.referenceAngle);
        set("def.linearHertz", def.frequency);
        set("def.linearDampingRatio", def.damping);
        set("def.maxSpringForce", infinity);
        if (pivot.springFrequency > 0) {
            set("def.angularHertz", pivot.springFrequency);
            set("def.angularDampingRatio", pivot.springDamping);
            set("def.maxSpringTorque", infinity);
        }
        if (pivot.motor) {
            set("def.angularVelocity", pivot.motorSpeed);
            set("def.maxVelocityTorque", pivot.maxMotorTorque);
        }
    }

    void setKind(const JointDef& def, const Prismatic& slider) {
        const double axis = angleOf(slider.axis);
        setFrames(def, axis, axis - *slider.referenceAngle);
        setDrive(slider);
    }

    void setKind(const JointDef& def, const Distance& distance) {
        setFrames(def);
        if (def.stiff || distance.min == distance.max) {
            setLengths(def, distance);
        } else { // a soft rope is a spring that never pushes
            setLengths(def, {distance.max, distance.max});
            set("def.upperSpringForce", 0.0);
        }
    }

    void setKind(const JointDef& def, const Wheel& wheel) {
        setFrames(def, angleOf(wheel.axis));
        setDrive(wheel);
        setSuspension(wheel);
    }

    void setKind(const JointDef& def, const Weld& weld) {
        setFrames(def, *weld.referenceAngle);
        if (!def.stiff) {
            setSprings(def.frequency, def.damping);
        }
    }

    void setKind(const JointDef& def, const Mouse& mouse) {
        setFrame('A', *mouse.target);
        setFrame('B', *def.anchorB);
        set("def.linearHertz", def.frequency);
        set("def.linearDampingRatio", def.damping);
        set("def.maxSpringForce", def.maxForce);
    }

    /// A spring of ω and ζ closes the share hω / (2ζ + hω) of its error in a substep h. A hard one
    /// with much damping is therefore a servo.
    void setKind(const JointDef& def, const Servo& servo) {
        setFrame('A', *servo.offset, *servo.offsetAngle);
        if (servo.correction == 0) {
            setGrip(def);
            return;
        }
        const WorldDef& world = job().world().def();
        const double substep = world.timeStep / world.substeps;
        setSprings(0.5 / substep, pi / 2 * (1 / servo.correction - 1));
        set("def.maxSpringForce", def.maxForce);
        set("def.maxSpringTorque", def.maxTorque);
    }

    /// It drives toward no motion, as hard as it may.
    void setGrip(const JointDef& def) {
        set("def.maxVelocityForce", def.maxForce);
        set("def.maxVelocityTorque", def.maxTorque);
    }
};

} // namespace

std::string box2d32Code(Job& job) { return Box2d32Writer(job).write(); }

} // namespace fulcrum::formats
