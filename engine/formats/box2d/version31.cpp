// Box2D 3.1.1 gives a joint anchors, an axis and a reference angle.
#include "box2d/version3.hpp"

namespace fulcrum::formats {
namespace {

class Box2d31Writer final : public Box2d3Writer {
public:
    using Box2d3Writer::Box2d3Writer;

private:
    void writeJoint(const Box2dJoint& joint) override {
        const JointDef& def = joint.def;
        const std::string type = capitalised(box2dType(def.kind));
        const std::string name = job().variable(joint.id);
        declareJoint(def, type, "def");
        std::visit([&](const auto& kind) { setKind(def, kind); }, def.kind);
        code().line("{} = b2Create{}Joint(world, &def);", name, type);
        if (const auto* mouse = std::get_if<Mouse>(&def.kind)) {
            code().line("b2MouseJoint_SetTarget({}, {});", name, vectorLiteral(*mouse->target));
        }
    }

    template <class Kind> void setKind(const JointDef& def, const Kind& /*kind*/) {
        if constexpr (std::is_same_v<Kind, Servo>) {
            JointDef wrapped = def;
            std::optional<double>& angle = std::get<Servo>(wrapped.kind).offsetAngle;
            angle = withinATurn(*angle);
            setServo(wrapped);
        }
    }

    void setKind(const JointDef& def, Pivot pivot) {
        const double shift = centreLimits(pivot);
        pivot.referenceAngle = withinATurn(*pivot.referenceAngle);
        setAnchors(def);
        setAxial(pivot);
        if (pivot.springFrequency > 0) {
            setSpring(pivot.springFrequency, pivot.springDamping);
            // Its spring, unlike its limits, does not count from the reference angle.
            set("def.targetAngle", withinATurn(*pivot.referenceAngle - shift), 0);
        }
    }

    void setKind(const JointDef& def, Prismatic slider) {
        slider.referenceAngle = withinATurn(*slider.referenceAngle);
        setAnchors(def);
        setAxial(slider);
    }

    void setKind(const JointDef& def, const Distance& distance) {
        setAnchors(def);
        setLengths(def, distance);
    }

    void setKind(const JointDef& def, const Wheel& wheel) {
        setAnchors(def);
        setAxial(wheel);
        setSuspension(wheel);
    }

    void setKind(const JointDef& def, const Weld& weld) {
        setAnchors(def);
        set("def.referenceAngle", withinATurn(*weld.referenceAngle), 0);
        if (!def.stiff) {
            setSprings(def.frequency, def.damping);
        }
    }

    void setKind(const JointDef& def, const Mouse& /*mouse*/) {
        // The first target is where the body is held.
        set("def.target", job().world().toWorld(def.bodyB, *def.anchorB));
        set("def.maxForce", def.maxForce);
        set("def.hertz", def.frequency);
        set("def.dampingRatio", def.damping);
    }
};

} // namespace

std::string box2d31Code(Job& job) { return Box2d31Writer(job).write(); }

} // namespace fulcrum::formats
