#include "common/nearest.hpp"

namespace fulcrum::formats {
namespace {

/// Makes one joint fit the target. Each `fit` returns why it cannot, or nothing.
class JointFitter {
public:
    JointFitter(Job& job, Box2dJoint& joint) : job_(&job), id_(joint.id), def_(&joint.def) {}

    std::string run() {
        if (!def_->active || world().state(id_).removed) {
            return "it is not active";
        }
        const JointKind kind = def_->kind;
        std::string obstacle = std::visit([&](const auto& each) { return fit(each); }, kind);
        if (obstacle.empty()) {
            fitStrength();
        }
        return obstacle;
    }

private:
    [[nodiscard]] const World& world() const { return job_->world(); }
    [[nodiscard]] bool third() const { return job_->forBox2d3(); }
    [[nodiscard]] bool newest() const { return job_->target() == ExportTarget::Box2D3; }
    /// Whether the target runs Box2D 2.3.
    [[nodiscard]] bool old() const { return !third() && job_->target() != ExportTarget::Box2D2; }
    void note(std::string_view reason) { job_->note(id_, reason); }

    void stiffen() {
        if (!def_->stiff) {
            note(fmt::format("it is stiff in {{tool}}, and not a spring of {} Hz",
                             roundedText(def_->frequency)));
            def_->stiff = true;
        }
    }

    /// Box2D 3's constraintHertz only slows the removal of error, and makes no spring.
    std::string stiffenUnless(bool sprung) {
        if (!sprung) {
            stiffen();
        }
        return {};
    }

    void fitStrength() {
        const JointDef& own = world().def(id_);
        const auto bound = [&](bool used, double value, std::string_view text) {
            if (used && std::isfinite(value)) {
                note(fmt::format(fmt::runtime(text), roundedText(value)));
            }
        };
        bound(own.breakUnderForce, own.maxForce,
              "joints do not break in {{tool}}; remove it when its reaction passes {} N");
        bound(own.breakUnderForce, own.maxTorque,
              "joints do not break in {{tool}}; remove it when its reaction passes {} N·m");
        bound(own.breakUnderError, own.maxError,
              "joints do not break in {{tool}}; remove it when its error passes {}");
        const bool yields = !own.stiff && !traitsOf(own.kind).capped() && !own.breakUnderForce;
        bound(yields, std::min(own.maxForce, own.maxTorque), "{{tool}} does not cap it at {}");
        bound(!own.stiff && !own.breakUnderError, own.maxError,
              "{{tool}} does not cap its closing speed at {}");
    }

    std::string fit(const Pivot& pivot) {
        if (pivot.springFrequency > 0 && !third()) {
            note("{tool} has no spring that turns a joint");
        }
        if (third() && pivot.limit && !(pivot.max - pivot.min <= 1.97 * pi)) {
            note("{tool}'s limits must span less than a turn, so they are left out");
            std::get<Pivot>(def_->kind).limit = false;
        }
        return stiffenUnless(newest() && !pivot.limit);
    }

    std::string fit(const Distance& distance) {
        if (distance.max == 0.0) {
            def_->kind = Pivot{.referenceAngle = 0};
            return stiffenUnless(newest());
        }
        if (distance.min == distance.max) {
            return {};
        }
        if (old()) {
            if (distance.min > 0.0) {
                note("it is a rope, since {tool} has no least length");
            }
            def_->kind = Rope{.max = distance.max};
        }
        return stiffenUnless(newest() && distance.min == 0.0 && std::isfinite(*distance.max));
    }

    std::string fit(const Rope& rope) {
        if (!old()) {
            def_->kind = Distance{.min = 0, .max = rope.max};
            return fit(Distance{.min = 0, .max = rope.max});
        }
        return stiffenUnless(false);
    }

    /// A wheel joint with no spring is a slot.
    std::string fit(const Line& line) {
        const Wheel slot{.axis = line.axis,
                         .suspensionFrequency = 0,
                         .limit = std::isfinite(line.min) || std::isfinite(line.max),
                         .min = line.min,
                         .max = line.max};
        def_->kind = slot;
        return fit(slot);
    }

    std::string fit(const Prismatic& /*slider*/) { return stiffenUnless(false); }

    std::string fit(const Wheel& wheel) {
        if (wheel.limit && old()) {
            note("{tool}'s wheel joint has no limits");
        }
        return stiffenUnless(false);
    }

    std::string fit(const Weld& /*weld*/) {
        if (!def_->stiff && !third()) {
            note("{tool}'s soft weld only bends, and does not give at its anchor");
        }
        return {};
    }

    static std::string fit(const Angle& angle) {
        return angle.ratio == 1 ? "{tool} limits an angle only on a pivot between the same bodies"
                                : "{tool} has no angle joint with a ratio";
    }

    static std::string fit(const Motor& motor) {
        return motor.ratio == 1 ? "{tool} has a motor only on a pivot between the same bodies"
                                : "{tool} has no motor with a ratio";
    }

    std::string fit(Pulley pulley) {
        if (third()) {
            return "{tool} has no pulley joint";
        }
        for (const BodyId holder : {pulley.groundBodyA, pulley.groundBodyB}) {
            if (world().state(holder).type != BodyType::Static) {
                return "{tool}'s pulley wheels cannot move";
            }
        }
        if (def_->bodyA == def_->bodyB) {
            return "{tool}'s pulley needs two bodies";
        }
        pulley.groundA = world().toWorld(pulley.groundBodyA, pulley.groundA);
        pulley.groundB = world().toWorld(pulley.groundBodyB, pulley.groundB);
        pulley.groundBodyA = pulley.groundBodyB = ground;
        if (pulley.min != pulley.max) {
            note("{tool}'s pulley keeps its present length, and never goes slack");
            const JointState state = world().state(id_);
            pulley.min = std::clamp(state.lengthA + pulley.ratio * state.lengthB, pulley.min,
                                    pulley.max.value_or(infinity));
            pulley.max = pulley.min;
        }
        def_->kind = pulley;
        stiffen();
        return {};
    }

    std::string fit(const Gear& gear) {
        if (third()) {
            return "{tool} has no gear joint";
        }
        for (const JointId joint : {gear.jointA, gear.jointB}) {
            if (!world().def(joint).active || world().state(joint).removed) {
                return "one of its joints is not active";
            }
            if (world().state(world().def(joint).bodyB).type != BodyType::Dynamic) {
                return "{tool} needs the second body of both its joints to be dynamic";
            }
        }
        if (def_->bodyA == def_->bodyB) {
            return "{tool}'s gear needs two bodies";
        }
        noteGearPhase(*job_, id_);
        stiffen();
        return {};
    }

    std::string fit(const Mouse& /*mouse*/) {
        def_->stiff = false;
        def_->bodyA = ground;
        return world().state(def_->bodyB).type == BodyType::Dynamic ? "" : "its body cannot move";
    }

    std::string fit(const Friction& /*friction*/) {
        if (job_->target() == ExportTarget::Box2D31) {
            if (def_->anchorB != Vec2{}) {
                note("in {tool} it acts at the body's origin, as a motor joint");
            }
            def_->kind = Servo{.offset = Vec2{}, .offsetAngle = 0, .correction = 0};
        }
        return {};
    }

    std::string fit(Servo servo) {
        servo.offset =
            *def_->anchorA + *servo.offset - rotate(rotation(*servo.offsetAngle), *def_->anchorB);
        def_->anchorA = def_->anchorB = Vec2{};
        if (job_->target() == ExportTarget::Box2D31) {
            const BodyState holder = world().state(def_->bodyA);
            if (holder.type != BodyType::Static && servo.offset != Vec2{}) {
                note("in {tool} its offset does not turn with its first body");
            }
            servo.offset = rotate(holder.pose.rotation, *servo.offset);
        }
        if (third() || job_->target() == ExportTarget::Box2D2) {
            // Box2D's share is that of a step, or in version 3 of a substep.
            const double step = world().def().timeStep / (third() ? world().def().substeps : 1);
            servo.correction = 1 - power(1 - servo.correction, 60 * step);
        }
        def_->kind = servo;
        return {};
    }

    static std::string fit(const Custom& /*custom*/) { return "its kind is code of your own"; }

    template <class Kind> static std::string fit(const Kind& kind) {
        return fmt::format("{{tool}} has no {} joint", kindName(kind));
    }

    Job* job_;
    JointId id_;
    JointDef* def_;
};

/// Gives a pivot the limits or the motor of a joint between the same bodies, if it has none.
/// `sign` is -1 if that joint has the bodies the other way round.
bool absorb(JointDef& hinge, const JointDef& other, double sign) {
    auto& pivot = std::get<Pivot>(hinge.kind);
    const auto* angle = std::get_if<Angle>(&other.kind);
    const auto* motor = std::get_if<Motor>(&other.kind);
    if (angle != nullptr && angle->ratio == 1 && !pivot.limit) {
        const double one = sign * *angle->min - *pivot.referenceAngle;
        const double another = sign * *angle->max - *pivot.referenceAngle;
        pivot.limit = true;
        pivot.min = std::min(one, another);
        pivot.max = std::max(one, another);
    } else if (motor != nullptr && motor->ratio == 1 && !pivot.motor) {
        pivot.motor = true;
        pivot.motorSpeed = sign * motor->rate;
        pivot.maxMotorTorque = other.maxForce;
    } else {
        return false;
    }
    hinge.ignore = hinge.ignore || other.ignore;
    return true;
}

/// nape's way to limit or drive a hinge is a second joint, and Box2D's is the hinge itself.
void mergeIntoPivots(Job& job, std::vector<Box2dJoint>& joints) {
    const auto isLive = [&](const Box2dJoint& joint) {
        return joint.def.active && !job.world().state(joint.id).removed;
    };
    std::map<std::pair<BodyId, BodyId>, std::size_t> pivots;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const JointDef& def = joints[i].def;
        if (isLive(joints[i]) && std::holds_alternative<Pivot>(def.kind)) {
            pivots.emplace(std::minmax(def.bodyA, def.bodyB), i);
        }
    }
    for (Box2dJoint& joint : joints) {
        const JointDef& def = joint.def;
        const auto found = pivots.find(std::minmax(def.bodyA, def.bodyB));
        if (!isLive(joint) || found == pivots.end()) {
            continue;
        }
        JointDef& hinge = joints[found->second].def;
        if (absorb(hinge, def, hinge.bodyA == def.bodyA ? 1 : -1)) {
            job.note(joint.id, def.stiff && !def.breakUnderForce && !def.breakUnderError
                                   ? "it has become part of the pivot between the same bodies"
                                   : "it has become part of the pivot between the same bodies, "
                                     "where it is stiff and does not break");
            joint.id = {};
        }
    }
    std::erase_if(joints, [](const Box2dJoint& joint) { return !joint.id; });
}

/// Whether it holds two bodies rigidly at a point or a distance, as a chain's joints do.
bool isLink(const JointDef& def) {
    return def.stiff &&
           (std::holds_alternative<Pivot>(def.kind) || std::holds_alternative<Distance>(def.kind) ||
            std::holds_alternative<Rope>(def.kind) || std::holds_alternative<Weld>(def.kind));
}

} // namespace

std::vector<Box2dJoint> nearestJoints(Job& job) {
    std::vector<Box2dJoint> all;
    for (const JointId joint : job.joints()) {
        all.push_back({joint, job.world().def(joint)});
    }
    mergeIntoPivots(job, all);
    std::vector<Box2dJoint> kept;
    for (Box2dJoint& joint : all) {
        if (const std::string obstacle = JointFitter(job, joint).run(); obstacle.empty()) {
            kept.push_back(std::move(joint));
        } else {
            job.note(joint.id, "left out: " + obstacle);
        }
    }
    std::stable_partition(kept.begin(), kept.end(), [](const Box2dJoint& joint) {
        return !std::holds_alternative<Gear>(joint.def.kind);
    });
    noteStretching(job, kept);
    return kept;
}

std::string box2dType(const JointKind& kind) {
    const std::string name(kindName(kind));
    return name == "pivot" ? "revolute" : name == "servo" ? "motor" : name;
}

bool usesGround(const std::vector<Box2dJoint>& joints) {
    return std::ranges::any_of(joints, [](const Box2dJoint& joint) {
        return joint.def.bodyA == ground || joint.def.bodyB == ground;
    });
}

std::array<double, 2> pulleySides(const World& world, const JointDef& def) {
    const auto& pulley = std::get<Pulley>(def.kind);
    const double a =
        std::min(length(world.toWorld(def.bodyA, *def.anchorA) - pulley.groundA), pulley.min);
    return {a, (pulley.min - a) / pulley.ratio};
}

void noteStretching(Job& job, const std::vector<Box2dJoint>& joints) {
    // An iterative solver passes a load along one link at a time, and slowly through a light one.
    constexpr double heavyRatio = 10;
    constexpr std::size_t longChain = 20;
    std::map<BodyId, std::vector<const Box2dJoint*>> links;
    for (const Box2dJoint& joint : joints) {
        for (const BodyId body : {joint.def.bodyA, joint.def.bodyB}) {
            if (isLink(joint.def) && job.world().state(body).mass > 0) {
                links[body].push_back(&joint);
            }
        }
    }
    std::set<BodyId> seen;
    for (const auto& [first, unused] : links) {
        if (!seen.insert(first).second) {
            continue;
        }
        std::vector members{first};
        double heaviest = 0;
        double lightestLink = infinity;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const std::vector<const Box2dJoint*>& own = links.at(members[i]);
            const double mass = job.world().state(members[i]).mass;
            heaviest = std::max(heaviest, mass);
            lightestLink = own.size() > 1 ? std::min(lightestLink, mass) : lightestLink;
            for (const Box2dJoint* joint : own) {
                for (const BodyId body : {joint->def.bodyA, joint->def.bodyB}) {
                    if (links.contains(body) && seen.insert(body).second) {
                        members.push_back(body);
                    }
                }
            }
        }
        const double ratio = heaviest / lightestLink;
        if (ratio >= heavyRatio || members.size() >= longChain) {
            job.note(first, fmt::format("{{tool}} will stretch the chain that this is in, of {} "
                                        "bodies with masses up to {:.0f} to 1; to see about how "
                                        "much, set world.jointSolver=iterative",
                                        members.size(), std::max(ratio, 1.0)));
        }
    }
}

} // namespace fulcrum::formats
