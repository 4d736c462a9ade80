// The twelve actions that add joints. With y turned up, every angle changes sign.
#include "io/import/gdevelop_events.hpp"
#include "io/text.hpp"

#include <fmt/core.h>

namespace fulcrum::io::gdevelop {
namespace {

constexpr std::string_view physicsPrefix = "Physics2::";

/// Takes an action's parameters in order, in Fulcrum's units, and fills a joint with them.
struct JointParameters {
    const Instruction* action;
    const Scope* scope;
    const World* world;
    std::span<const JointId> made;
    std::size_t next = 2;
    JointDef def{};
    Vec2 pointA{}; ///< the anchors, in the world
    Vec2 pointB{};

    double number(double empty = 0) {
        const std::string_view text = trimmed((*action)[next++]);
        return text.empty() ? empty : evaluateNumber(text, *scope);
    }
    double amount(double empty = 0) { return std::max(0.0, number(empty)); }
    double angle() { return -radians(number()); }
    double metres(double empty = 0) { return scope->level->metres(number(empty)); }
    Vec2 point() {
        const double x = number();
        return scope->level->metres(Vec2{x, number()});
    }
    bool yes() {
        const std::string_view text = (*action)[next++];
        return text == "yes" || text == "oui";
    }
    /// A length that is measured in the scene unless it is above 0.
    double lengthOr(Vec2 span) {
        const double given = metres(-1);
        return given > 0 ? given : length(span);
    }
    double frequency() {
        const double given = number(10);
        return given > 0 ? given : 1;
    }
    /// A direction of the world, in A's frame.
    Vec2 axis() {
        return unrotate(world->state(def.bodyA).pose.rotation, rotate(rotation(angle()), {1, 0}));
    }
    JointId joint() {
        const double id = number();
        if (!(id >= 1 && id <= static_cast<double>(made.size())) ||
            !made[static_cast<std::size_t>(id) - 1]) {
            throw Error("there is no joint with the ID " + numberText(id));
        }
        return made[static_cast<std::size_t>(id) - 1];
    }

    void bodies() {
        def.bodyA = scope->current->body;
        def.bodyB = scope->firstPicked((*action)[next++])->body;
    }
    void anchors() {
        pointA = point();
        bodies();
        pointB = point();
        def.anchorA = world->toLocal(def.bodyA, pointA);
        def.anchorB = world->toLocal(def.bodyB, pointB);
    }
    /// One point of the acting instance, which is body B.
    Vec2 anchorOnWorld() {
        def.bodyB = scope->current->body;
        const Vec2 at = point();
        def.anchorB = world->toLocal(def.bodyB, at);
        return at;
    }
    void strengths() {
        def.maxForce = amount();
        def.maxTorque = amount();
    }
    void collide() { def.ignore = !yes(); }
};

void takeHinge(JointParameters& p) {
    Pivot pivot{.limit = p.yes()};
    pivot.referenceAngle = p.angle();
    const double one = p.angle();
    const double other = p.angle();
    pivot.min = std::min(one, other);
    pivot.max = std::max(one, other);
    pivot.motor = p.yes();
    pivot.motorSpeed = p.angle();
    pivot.maxMotorTorque = p.amount();
    p.def.kind = pivot;
}

void takeRevoluteToWorld(JointParameters& p) {
    p.def.anchorA = p.anchorOnWorld();
    takeHinge(p);
}

void takeRevolute(JointParameters& p) {
    p.anchors();
    takeHinge(p);
    p.collide();
}

void takeDistance(JointParameters& p) {
    p.anchors();
    const double size = p.lengthOr(p.pointB - p.pointA);
    p.def.kind = Distance{.min = size, .max = size};
    const double frequency = p.number();
    const double damping = p.number(1);
    setSpring(p.def, frequency, damping < 0 ? 1 : damping);
    p.collide();
}

void takePrismatic(JointParameters& p) {
    p.anchors();
    Prismatic slider{.axis = p.axis(), .referenceAngle = p.angle(), .limit = p.yes()};
    const double one = p.metres();
    const double other = p.metres();
    slider.min = std::min({one, other, 0.0});
    slider.max = std::max({one, other, 0.0});
    slider.motor = p.yes();
    slider.motorSpeed = p.metres();
    slider.maxMotorForce = p.amount();
    p.def.kind = slider;
    p.collide();
}

void takePulley(JointParameters& p) {
    p.anchors();
    Pulley pulley{.groundA = p.point(), .groundB = p.point()};
    const double lengthA = p.lengthOr(pulley.groundA - p.pointA);
    const double lengthB = p.lengthOr(pulley.groundB - p.pointB);
    const double ratio = p.number(1);
    pulley.ratio = ratio > 0 ? ratio : 1;
    pulley.min = lengthA + pulley.ratio * lengthB;
    pulley.max = pulley.min;
    p.def.kind = pulley;
    p.collide();
}

void takeGear(JointParameters& p) {
    Gear gear{.jointA = p.joint(), .jointB = p.joint()};
    // GDevelop keeps qA + ratio qB constant, and a pivot's q changes sign with y.
    const bool alike =
        p.world->def(gear.jointA).kind.index() == p.world->def(gear.jointB).kind.index();
    gear.ratio = (alike ? -1 : 1) * p.number(1);
    p.def.kind = gear;
    p.collide();
}

void takeMouse(JointParameters& p) {
    p.def.kind = Mouse{.target = p.anchorOnWorld()};
    p.def.maxForce = p.amount(500);
    const double frequency = p.frequency();
    setSpring(p.def, frequency, p.amount(1));
}

void takeWheel(JointParameters& p) {
    p.anchors();
    p.def.kind = Wheel{.axis = p.axis(),
                       .suspensionFrequency = p.frequency(),
                       .suspensionDamping = p.amount(1),
                       .motor = p.yes(),
                       .motorSpeed = p.angle(),
                       .maxMotorTorque = p.amount()};
    p.collide();
}

void takeWeld(JointParameters& p) {
    p.anchors();
    p.def.kind = Weld{.referenceAngle = p.angle()};
    const double frequency = p.frequency();
    setSpring(p.def, frequency, p.amount(1));
    p.collide();
}

void takeRope(JointParameters& p) {
    p.anchors();
    p.def.kind = Rope{.max = p.lengthOr(p.pointB - p.pointA)};
    p.collide();
}

void takeFriction(JointParameters& p) {
    p.anchors();
    p.def.kind = Friction{};
    p.strengths();
    p.collide();
}

void takeMotor(JointParameters& p) {
    p.bodies();
    Servo servo{.offset = p.point(), .offsetAngle = p.angle()};
    p.strengths();
    servo.correction = std::min(p.amount(1), 1.0);
    p.def.kind = servo;
    p.collide();
}

struct JointAction {
    std::string_view type;
    std::string_view name;
    void (*take)(JointParameters&);
    std::size_t second;   ///< the parameter that names the other object, or 0
    std::size_t variable; ///< the one that names the variable for its ID
};

constexpr std::array<JointAction, 12> jointActions{{
    {"AddDistanceJoint", "distance", takeDistance, 4, 11},
    {"AddRevoluteJoint", "revolute", takeRevoluteToWorld, 0, 11},
    {"AddRevoluteJointBetweenTwoBodies", "revolute", takeRevolute, 4, 15},
    {"AddPrismaticJoint", "prismatic", takePrismatic, 4, 16},
    {"AddPulleyJoint", "pulley", takePulley, 4, 15},
    {"AddGearJoint", "gear", takeGear, 0, 6},
    {"AddMouseJoint", "mouse", takeMouse, 0, 7},
    {"AddWheelJoint", "wheel", takeWheel, 4, 14},
    {"AddWeldJoint", "weld", takeWeld, 4, 11},
    {"AddRopeJoint", "rope", takeRope, 4, 9},
    {"AddFrictionJoint", "friction", takeFriction, 4, 10},
    {"AddMotorJoint", "motor", takeMotor, 2, 10},
}};

const JointAction* jointActionOf(std::string_view type) {
    if (!type.starts_with(physicsPrefix)) {
        return nullptr;
    }
    const auto* const found =
        std::ranges::find(jointActions, type.substr(physicsPrefix.size()), &JointAction::type);
    return found == jointActions.end() ? nullptr : found;
}

} // namespace

bool JointMaker::handles(std::string_view type) { return jointActionOf(type) != nullptr; }

std::string JointMaker::label(const Instruction& action) {
    const JointAction& kind = *jointActionOf(action.type);
    return fmt::format("{} on {}{}", kind.type, cited(action[0]),
                       kind.second == 0 ? "" : " and " + cited(action[kind.second]));
}

void JointMaker::make(const Instruction& action, const Scope& scope) {
    const JointAction& kind = *jointActionOf(action.type);
    const auto isPhysical = [&](const Instance* instance) {
        return instance->body && instance->behaviour == action[1];
    };
    const Instance* second = kind.second == 0 ? nullptr : scope.firstPicked(action[kind.second]);
    if (kind.second != 0 && (second == nullptr || second == scope.current)) {
        return; // GDevelop makes no joint either
    }
    if (!isPhysical(scope.current) || (second != nullptr && !isPhysical(second))) {
        import_->report(label(action),
                        "left out: an object has no body under the behaviour " + cited(action[1]));
        return;
    }
    std::string variable;
    JointId joint;
    import_->attempt(label(action), [&] {
        variable = variableKey(action[kind.variable], scope);
        JointParameters parameters{&action, &scope, &import_->world(), made_};
        kind.take(parameters);
        parameters.def.name = import_->freshName(variable.empty() ? kind.name : variable);
        joint = import_->addJoint(label(action), parameters.def);
    });
    made_.push_back(joint);
    if (!variable.empty()) {
        scope.holderOf(variable)[variable] = Variable::ofNumber(static_cast<double>(made_.size()));
    }
}

} // namespace fulcrum::io::gdevelop
