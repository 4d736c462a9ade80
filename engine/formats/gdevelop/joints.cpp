// The twelve actions that add joints. With y turned up, every angle changes sign.
#include "gdevelop/joints.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::gdevelop {
namespace {

constexpr std::string_view physicsPrefix = "Physics2::";

/// Takes an action's parameters in order, in Fulcrum's units, and fills a joint with them.
struct JointParameters {
    const Instruction* action;
    const Scope* scope;
    const JointMaker* maker;
    std::size_t next = 2;
    JointDef def{};
    Instance* a = nullptr;
    Instance* b = nullptr;
    std::array<std::size_t, 2> geared{};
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
    bool yes() { return saysYes((*action)[next++]); }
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
    Vec2 axis() { return unrotate(a->madeAt->rotation, rotate(rotation(angle()), {1, 0})); }

    [[nodiscard]] Instance* withBody(Instance* instance) const {
        scope->level->makeBody(*instance);
        if (!instance->madeAt) {
            throw Unknown("the place of " + cited(instance->object), instance->bodyDoubt);
        }
        return instance;
    }
    void bodies() {
        a = withBody(scope->current);
        b = withBody(scope->first((*action)[next++]));
    }
    void anchors() {
        pointA = point();
        bodies();
        pointB = point();
        def.anchorA = a->madeAt->toLocal(pointA);
        def.anchorB = b->madeAt->toLocal(pointB);
    }
    /// One point of the acting instance, which is body B.
    Vec2 anchorOnWorld() {
        b = withBody(scope->current);
        const Vec2 at = point();
        def.anchorB = b->madeAt->toLocal(at);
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
    Scope ids = p.scope->copy();
    ids.wantsJointId = true;
    for (std::size_t& place : p.geared) {
        place = p.maker->placeOf(evaluateNumber((*p.action)[p.next++], ids));
    }
    // GDevelop keeps qA + ratio qB constant, and a pivot's q changes sign with y.
    const bool alike =
        p.maker->at(p.geared[0]).def.kind.index() == p.maker->at(p.geared[1]).def.kind.index();
    p.def.kind = Gear{.ratio = (alike ? -1 : 1) * p.number(1)};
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
    const auto found =
        std::ranges::find(jointActions, type.substr(physicsPrefix.size()), &JointAction::type);
    return found == jointActions.end() ? nullptr : &*found;
}

/// "AddWeldJoint on "Crate" and "Wall"", for the report.
std::string jointLabel(const Instruction& action) {
    const JointAction& kind = *jointActionOf(action.type);
    return fmt::format("{} on {}{}", kind.type, cited(action[0]),
                       kind.second == 0 ? "" : " and " + cited(action[kind.second]));
}

} // namespace

bool JointMaker::handles(std::string_view type) { return jointActionOf(type) != nullptr; }

void JointMaker::run(const Instruction& action, Scope& scope) {
    scope.forEachPicked(action[0], [&](Instance&) {
        scope.work->make(1);
        try {
            plan(action, scope);
        } catch (const Error& error) {
            passOver(action, scope, error);
        }
    });
}

void JointMaker::leaveOut(const Instruction& action, std::string_view reason) {
    import_->report(jointLabel(action), fmt::format("left out: {}", reason));
}

void JointMaker::passOver(const Instruction& action, const Scope& scope, const Error& reason) {
    leaveOut(action, reason.what());
    for (const std::size_t end : {std::size_t{0}, jointActionOf(action.type)->second}) {
        scope.mayMakeBodies(action[end], Unknown::causeOf(reason));
    }
    const std::string key = fixedKey(action[jointActionOf(action.type)->variable]);
    scope.scene->doubt(key, Unknown::causeOf(reason));
    // Later IDs still work through their variables, and no number that was typed can meet them.
    constexpr double idGap = 1e6;
    lastId_ += idGap;
    idDoubt_ = Unknown::causeOf(reason);
}

bool JointMaker::lacksJointFor(const Instruction& action, const Scope& scope) const {
    const bool onJoint = action.type.find("Joint") != std::string_view::npos ||
                         action.type.ends_with("Remove joint");
    if (!onJoint || !idDoubt_.empty()) {
        return false;
    }
    const double id = evaluateNumber(action[2], scope);
    return !std::isfinite(id) || !places_.contains(id);
}

std::size_t JointMaker::placeOf(double id) const {
    const auto found = std::isfinite(id) ? places_.find(id) : places_.end();
    if (found == places_.end()) {
        throw Error("there is no joint with the ID " + numberText(id));
    }
    return found->second;
}

void JointMaker::plan(const Instruction& action, const Scope& scope) {
    const JointAction& kind = *jointActionOf(action.type);
    const auto isPhysical = [&](const Instance* instance) {
        return instance->physics && instance->physics["name"].text() == action[1];
    };
    scope.level->makeBody(*scope.current); // even if no joint comes of it
    const Instance* second = kind.second == 0 ? nullptr : scope.first(action[kind.second]);
    if (scope.current->deleted ||
        (kind.second != 0 && (second == nullptr || second == scope.current))) {
        return; // GDevelop makes no joint either
    }
    if (!isPhysical(scope.current) || (second != nullptr && !isPhysical(second))) {
        leaveOut(action, "an object has no body under the behaviour " + cited(action[1]));
        return;
    }
    const std::string variable = variableKey(action[kind.variable], scope);
    JointParameters p{&action, &scope, this};
    kind.take(p);
    p.def.name = variable.empty() ? kind.name : variable;
    places_[++lastId_] = plan_.size();
    plan_.push_back({jointLabel(action), p.def, p.a, p.b, p.geared, action.source});
    if (!variable.empty()) {
        scope.scene->set(variable, {lastId_, numberText(lastId_), idDoubt_, true});
    }
}

std::vector<JointOrigin> JointMaker::finish() {
    const auto isDeleted = [](const PlannedJoint& joint) {
        return (joint.a != nullptr && joint.a->deleted) || (joint.b != nullptr && joint.b->deleted);
    };
    std::vector<JointOrigin> origins;
    for (PlannedJoint& joint : plan_) {
        auto* gear = std::get_if<Gear>(&joint.def.kind);
        if (gear == nullptr ? isDeleted(joint)
                            : isDeleted(at(joint.geared[0])) || isDeleted(at(joint.geared[1]))) {
            continue; // it goes with its body
        }
        if (gear != nullptr) {
            gear->jointA = at(joint.geared[0]).made;
            gear->jointB = at(joint.geared[1]).made;
        } else {
            joint.def.bodyA = joint.a != nullptr ? joint.a->body : ground;
            joint.def.bodyB = joint.b->body;
        }
        import_->attempt(joint.label, [&] {
            if (gear != nullptr ? !gear->jointA || !gear->jointB
                                : !joint.def.bodyA || !joint.def.bodyB) {
                throw Error("what it joins was left out");
            }
            joint.def.name = import_->freshName(joint.def.name);
            joint.made = import_->addJoint(joint.label, joint.def);
            origins.push_back({joint.made, joint.action, joint.label});
        });
    }
    return origins;
}

} // namespace fulcrum::formats::gdevelop
