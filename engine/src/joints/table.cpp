// The fields and readings that every joint has.
#include "joints/kinds/parts.hpp"

namespace fulcrum {

using namespace tables;

namespace {

using detail::kinds::Anchors;
using detail::kinds::jointReading;

constexpr std::size_t jointKindCount = std::variant_size_v<JointKind>;
constexpr std::string_view customPrefix = "custom:";

const JointTraits& traitsIn(Owner owner) { return traitsOf(as<JointDef>(owner).kind); }

std::string_view idleOnGear(Owner owner) {
    return reasonIf(std::holds_alternative<Gear>(as<JointDef>(owner).kind),
                    "A gear takes its bodies from its joints.");
}

std::string_view idleWithoutAnchors(Owner owner) {
    return reasonIf(traitsIn(owner).anchors == Anchors::None,
                    "This kind of joint does not act at a point.");
}

std::string_view idleAnchorA(Owner owner) {
    return traitsIn(owner).anchors == Anchors::OnlyB ? "A mouse joint pulls toward its target."
                                                     : idleWithoutAnchors(owner);
}

std::string_view idleWithoutSpring(Owner owner) {
    return reasonIf(traitsIn(owner).setsSpeed,
                    "This kind of joint sets a speed, and has no spring.");
}

std::string_view idleStiffness(Owner owner) {
    return traitsIn(owner).alwaysSoft ? "A mouse joint is always soft." : idleWithoutSpring(owner);
}

std::string_view idleUnlessSoft(Owner owner) {
    const auto& def = as<JointDef>(owner);
    if (const std::string_view reason = idleWithoutSpring(owner); !reason.empty()) {
        return reason;
    }
    return reasonIf(def.stiff && !traitsIn(owner).alwaysSoft,
                    "The joint is stiff. Turn stiff off to make it a spring.");
}

std::string_view idleForceBound(Owner owner) {
    const auto& def = as<JointDef>(owner);
    return reasonIf(def.stiff && !def.breakUnderForce && !traitsIn(owner).capped(),
                    "On a stiff joint it is only a threshold for breakUnderForce, which is off.");
}

std::string_view idleTorqueBound(Owner owner) {
    if (traitsIn(owner).angular) {
        return "On this kind of joint, maxForce is the bound.";
    }
    return traitsIn(owner).carriesTorque ? idleForceBound(owner)
                                         : "This kind of joint carries no torque.";
}

std::string_view idleErrorBound(Owner owner) {
    return reasonIf(!as<JointDef>(owner).breakUnderError && !idleUnlessSoft(owner).empty(),
                    "With no spring it is only a threshold for breakUnderError, which is off.");
}

std::string_view idleForceBreak(Owner owner) {
    const auto& def = as<JointDef>(owner);
    return reasonIf(def.breakUnderForce && std::isinf(def.maxForce) && std::isinf(def.maxTorque),
                    "Neither maxForce nor maxTorque is set.");
}

std::string_view idleErrorBreak(Owner owner) {
    const auto& def = as<JointDef>(owner);
    return reasonIf(def.breakUnderError && std::isinf(def.maxError), "maxError is not set.");
}

std::string_view idleUnlessBreakable(Owner owner) {
    const auto& def = as<JointDef>(owner);
    return reasonIf(!def.breakUnderForce && !def.breakUnderError, "The joint cannot break.");
}

Value readActive(const World& world, const Subject& subject) {
    const auto joint = std::get<JointId>(subject);
    return world.def(joint).active && !world.state(joint).removed;
}

void writeAnchor(World& world, const Subject& subject, const Value& value) {
    world.edit(std::get<JointId>(subject), [&](JointDef& def) {
        def.anchor = std::get<Vec2>(value);
        def.anchorA.reset();
        def.anchorB.reset();
    });
}

Value readStiffness(const World& world, const Subject& subject) {
    const auto joint = std::get<JointId>(subject);
    const double omega = 2 * pi * world.def(joint).frequency;
    return world.state(joint).effectiveMass * omega * omega;
}

void writeStiffness(World& world, const Subject& subject, const Value& value) {
    const auto joint = std::get<JointId>(subject);
    const double mass = world.state(joint).effectiveMass;
    if (mass <= 0) {
        throw Error("the joint moves no mass, so a stiffness gives no frequency");
    }
    world.edit(joint, [&](JointDef& def) {
        def.frequency = std::sqrt(std::get<double>(value) / mass) / (2 * pi);
    });
}

Value readForceSize(const World& world, const Subject& subject) {
    return length(world.state(std::get<JointId>(subject)).force);
}

Value readTorqueSize(const World& world, const Subject& subject) {
    return std::abs(world.state(std::get<JointId>(subject)).torque);
}

Value readSolver(const World& world, const Subject& subject) {
    return solverNames()[static_cast<std::size_t>(world.state(std::get<JointId>(subject)).solver)];
}

void addJointIdentity(TableBuilder& t, const JointKind& kind) {
    t.group("Joint");
    t.stored<&JointDef::name>("name", "Optional, and unique among bodies and joints.");
    t.stored<&JointDef::kind>("kind", "What it holds.").choices(jointKindNames()).required();
    t.stored<&JointDef::bodyA>("bodyA", "The first body.").idle(idleOnGear);
    t.stored<&JointDef::bodyB>("bodyB", "The second body, on which forces are read.")
        .idle(idleOnGear);
    if (!std::holds_alternative<Gear>(kind)) {
        t.required();
    }
    t.stored<&JointDef::active>("active", "Off: it holds nothing. Setting it restores a broken "
                                          "joint.")
        .readBy(readActive);
    t.stored<&JointDef::ignore>("ignore", "Its two bodies do not collide.");
}

void addJointAnchors(TableBuilder& t, const JointKind& kind) {
    t.group("Anchors");
    t.stored<&JointDef::anchorA>("anchorA", Dimension::Length, "In A's own frame.")
        .slider(-5, 5)
        .initial(Vec2{})
        .idle(idleAnchorA);
    t.stored<&JointDef::anchorB>("anchorB", Dimension::Length, "In B's own frame.")
        .slider(-5, 5)
        .initial(traitsOf(kind).anchors == Anchors::OnlyB ? Value{} : Value{Vec2{}})
        .idle(idleWithoutAnchors);
    t.shortcut("anchor", Dimension::Length,
               "One point of the world that sets both. Reads where anchor B is.",
               jointReading<&JointState::anchorB>, writeAnchor)
        .type(ValueType::Vector)
        .slider(-20, 20)
        .idle(idleWithoutAnchors);
}

void addJointSoftness(TableBuilder& t, bool angular) {
    t.group("Softness");
    t.stored<&JointDef::stiff>("stiff", "On: it holds exactly. Off: it is a spring.")
        .idle(idleStiffness);
    t.stored<&JointDef::frequency>("frequency", Dimension::Frequency,
                                   "How fast the spring swings, whatever the masses.")
        .range(positive)
        .logSlider(0.1, 50)
        .idle(idleUnlessSoft);
    t.shortcut("stiffness", angular ? Dimension::TurningStiffness : Dimension::Stiffness,
               "The spring's constant. It sets the frequency, from the bodies' masses.",
               readStiffness, writeStiffness)
        .range(positive)
        .logSlider(0.1, 1e6)
        .idle(idleUnlessSoft);
    t.stored<&JointDef::damping>("damping", "A ratio: 0 swings for ever, and 1 just stops "
                                            "overshoot.")
        .range(notNegative)
        .slider(0, 2)
        .idle(idleUnlessSoft);
}

void addJointBounds(TableBuilder& t, Dimension effort, Dimension error) {
    t.group("Strength");
    t.stored<&JointDef::maxForce>("maxForce", effort,
                                  "Caps a soft joint's force, or is where the joint breaks.")
        .range(upperBound)
        .logSlider(0.1, 1e6)
        .idle(idleForceBound);
    t.stored<&JointDef::maxTorque>("maxTorque", Dimension::Torque,
                                   "Caps a soft joint's torque, or is where the joint breaks.")
        .range(upperBound)
        .logSlider(0.1, 1e6)
        .idle(idleTorqueBound);
    t.stored<&JointDef::maxError>("maxError", error,
                                  "Caps how much a soft joint closes in a second, and is the "
                                  "error at which the joint breaks.")
        .range(upperBound)
        .logSlider(0.001, 10)
        .idle(idleErrorBound);
    t.stored<&JointDef::breakUnderForce>("breakUnderForce", "Breaks when the mean load over 1/60 s "
                                                            "passes maxForce or maxTorque.")
        .idle(idleForceBreak);
    t.stored<&JointDef::breakUnderError>("breakUnderError", "Breaks when error passes maxError.")
        .idle(idleErrorBreak);
    t.stored<&JointDef::removeOnBreak>("removeOnBreak", "Off: a broken joint stays, inactive.")
        .idle(idleUnlessBreakable);
}

void addJointReadings(TableBuilder& t, bool angular, Dimension error) {
    using enum Dimension;
    t.reading("force", Force, "The size of its force on B: the mean over the last step.",
              readForceSize);
    t.reading("torque", Torque, "The size of its torque on B, about anchor B.", readTorqueSize);
    t.reading("reaction", Force, "Its force on B, with its direction.",
              jointReading<&JointState::force>)
        .type(ValueType::Vector);
    t.reading("error", error, "How far it is from holding.", jointReading<&JointState::error>);
    t.reading("effectiveMass", angular ? Inertia : Mass, "Between its own bodies, taken as free.",
              jointReading<&JointState::effectiveMass>);
    t.reading("broken", None, "It has broken since `active` was last set.",
              jointReading<&JointState::broken>)
        .type(ValueType::Flag);
    t.reading("conflicting", None, "Other joints ask for something that it rules out.",
              jointReading<&JointState::conflicting>)
        .type(ValueType::Flag);
    t.reading("solver", None, "The one in use for its mechanism.", readSolver)
        .choices(solverNames());
}

Table makeJointTable(std::size_t index) {
    const JointDef defaults{.kind = alternativeAt<JointKind>(index)};
    const JointKind& kind = defaults.kind;
    // A gear is listed as one over pivots. Its world knows better, and so does describe().
    const bool angular = traitsOf(kind).angular;
    const Dimension error = angular ? Dimension::Angle : Dimension::Length;
    TableBuilder t(&defaults);
    addJointIdentity(t, kind);
    if (const auto addOwnFields = detail::recordOf(kind).fields) {
        addOwnFields(t);
    }
    addJointSoftness(t, angular);
    addJointBounds(t, angular ? Dimension::Torque : Dimension::Force, error);
    addJointAnchors(t, kind);
    addJointReadings(t, angular, error);
    return t.finish();
}

} // namespace

const JointTraits& traitsOf(const JointKind& kind) { return detail::recordOf(kind).traits; }
std::string_view kindName(const JointKind& kind) { return traitsOf(kind).name; }

const std::vector<std::string>& schema::jointKindNames() {
    static_assert(detail::kinds::all.back() == &detail::kinds::customKind);
    static const auto names = [] {
        std::vector<std::string> builtIn(jointKindCount - 1);
        for (std::size_t i = 0; i < builtIn.size(); ++i) {
            builtIn[i] = detail::kinds::all[i]->traits.name;
        }
        return builtIn;
    }();
    return names;
}

const Table& schema::jointTable(std::size_t kind) {
    static const auto all = tablesFor<JointKind>(makeJointTable);
    return all.at(kind);
}

std::string schema::jointKindText(const JointKind& kind) {
    const auto* custom = std::get_if<Custom>(&kind);
    if (custom == nullptr) {
        return jointKindNames()[kind.index()];
    }
    const bool taken = custom->kind == "revolute" || custom->kind.starts_with(customPrefix) ||
                       std::ranges::count(jointKindNames(), custom->kind) > 0;
    return taken ? std::string(customPrefix) + custom->kind : custom->kind;
}

JointKind schema::jointKindNamed(std::string_view name) {
    const auto& names = jointKindNames();
    if (const auto found = std::ranges::find(names, name); found != names.end()) {
        return alternativeAt<JointKind>(static_cast<std::size_t>(found - names.begin()));
    }
    if (name.starts_with(customPrefix)) {
        name.remove_prefix(customPrefix.size());
    }
    return Custom{.kind = std::string(name)};
}

} // namespace fulcrum
