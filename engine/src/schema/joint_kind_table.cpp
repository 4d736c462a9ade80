// The fields and readings of each kind of joint.
#include "schema/joint_table.hpp"

namespace fulcrum::tables {
namespace {

template <class Kind> std::string_view idleWithoutLimit(Owner owner) {
    return reasonIf(!partOf<Kind>(owner).limit, "The limit is off.");
}

template <class Kind> std::string_view idleWithoutMotor(Owner owner) {
    return reasonIf(!partOf<Kind>(owner).motor, "The motor is off.");
}

template <class Kind> void addAxis(TableBuilder& t) {
    t.stored<&Kind::axis>("axis", "A direction in A's frame. Its length does not matter.")
        .slider(-1, 1);
}

template <class Kind> void addReferenceAngle(TableBuilder& t) {
    t.stored<&Kind::referenceAngle>("referenceAngle", Dimension::Angle,
                                    "The angle of B less that of A which counts as 0.")
        .mirrored();
}

/// The two ends of a coordinate that takes either sign.
template <class Kind> void addEndStops(TableBuilder& t, Dimension dimension, Idle idle = nullptr) {
    const auto refine = [&](double open) {
        t.range({.open = open}).idle(idle);
        if (dimension == Dimension::Angle) {
            t.mirrored();
        } else {
            t.slider(-5, 5);
        }
    };
    t.stored<&Kind::min>("min", dimension, "The lower limit.");
    refine(-infinity);
    t.stored<&Kind::max>("max", dimension, "The upper limit.");
    refine(infinity);
}

template <class Kind> void addLimit(TableBuilder& t, Dimension dimension) {
    t.group("Limit");
    t.stored<&Kind::limit>("limit", "Keeps it between min and max.");
    addEndStops<Kind>(t, dimension, idleWithoutLimit<Kind>);
}

template <class Kind> void addTurningMotor(TableBuilder& t) {
    t.group("Motor");
    t.stored<&Kind::motor>("motor", "Turns B against A.");
    t.stored<&Kind::motorSpeed>("motorSpeed", Dimension::Spin, "The spin that the motor aims at.")
        .slider(-30, 30)
        .mirrored()
        .idle(idleWithoutMotor<Kind>);
    t.stored<&Kind::maxMotorTorque>("maxMotorTorque", Dimension::Torque, "The motor's strength.")
        .range(upperBound)
        .logSlider(0.1, 1e5)
        .idle(idleWithoutMotor<Kind>);
}

template <class Kind> void addLongest(TableBuilder& t, std::string_view help) {
    t.stored<&Kind::max>("max", Dimension::Length, help).range(upperBound);
}

template <class Kind> void addShortest(TableBuilder& t, std::string_view help) {
    t.stored<&Kind::min>("min", Dimension::Length, help).range({.min = 0, .open = -infinity});
}

template <class Kind> void addCarrier(TableBuilder& t) {
    t.stored<&Kind::carrier>("carrier", "Both are measured against it, and it takes the reaction.");
}

Value readRodLength(const World& world, const Subject& subject) {
    const auto joint = std::get<JointId>(subject);
    const auto& rod = std::get<Distance>(world.def(joint).kind);
    return std::max(rod.min.value_or(0),
                    std::min(world.state(joint).distance, rod.max.value_or(infinity)));
}

void writeRodLength(World& world, const Subject& subject, const Value& value) {
    const double size = std::get<double>(value);
    world.edit(std::get<JointId>(subject),
               [&](JointDef& def) { def.kind = Distance{.min = size, .max = size}; });
}

void addOwn(TableBuilder& t, const Pivot& /*kind*/) {
    t.group("Pivot");
    addReferenceAngle<Pivot>(t);
    t.stored<&Pivot::springFrequency>("springFrequency", Dimension::Frequency,
                                      "A spring that turns it toward angle 0. 0 is none.")
        .range(notNegative);
    t.stored<&Pivot::springDamping>("springDamping", "That spring's damping ratio.")
        .range(notNegative)
        .slider(0, 2)
        .idle([](Owner owner) {
            return reasonIf(partOf<Pivot>(owner).springFrequency == 0, "springFrequency is 0.");
        });
    addLimit<Pivot>(t, Dimension::Angle);
    addTurningMotor<Pivot>(t);
}

void addOwn(TableBuilder& t, const Distance& /*kind*/) {
    t.group("Distance");
    addShortest<Distance>(t, "The nearest that the anchors come.");
    addLongest<Distance>(t, "The farthest that the anchors go.");
    t.shortcut("length", Dimension::Length,
               "Sets min and max. Reads the nearest length that they allow.", readRodLength,
               writeRodLength)
        .range(notNegative);
}

void addOwn(TableBuilder& t, const Rope& /*kind*/) {
    t.group("Rope");
    addLongest<Rope>(t, "The rope's length.");
}

void addOwn(TableBuilder& t, const Line& /*kind*/) {
    t.group("Line");
    addAxis<Line>(t);
    addEndStops<Line>(t, Dimension::Length);
}

void addOwn(TableBuilder& t, const Prismatic& /*kind*/) {
    t.group("Prismatic");
    addAxis<Prismatic>(t);
    addReferenceAngle<Prismatic>(t);
    addLimit<Prismatic>(t, Dimension::Length);
    t.group("Motor");
    t.stored<&Prismatic::motor>("motor", "Drives B along the axis.");
    t.stored<&Prismatic::motorSpeed>("motorSpeed", Dimension::Speed,
                                     "The speed that the motor aims at.")
        .idle(idleWithoutMotor<Prismatic>);
    t.stored<&Prismatic::maxMotorForce>("maxMotorForce", Dimension::Force, "The motor's strength.")
        .range(upperBound)
        .logSlider(0.1, 1e6)
        .idle(idleWithoutMotor<Prismatic>);
}

void addOwn(TableBuilder& t, const Wheel& /*kind*/) {
    t.group("Suspension");
    addAxis<Wheel>(t);
    t.stored<&Wheel::suspensionFrequency>("suspensionFrequency", Dimension::Frequency,
                                          "Of the spring along the axis. 0 is none.")
        .range(notNegative)
        .slider(0, 15);
    t.stored<&Wheel::suspensionDamping>("suspensionDamping", "That spring's damping ratio.")
        .range(notNegative)
        .slider(0, 2)
        .idle([](Owner owner) {
            return reasonIf(partOf<Wheel>(owner).suspensionFrequency == 0,
                            "suspensionFrequency is 0.");
        });
    addLimit<Wheel>(t, Dimension::Length);
    addTurningMotor<Wheel>(t);
}

void addOwn(TableBuilder& t, const Weld& /*kind*/) {
    t.group("Weld");
    addReferenceAngle<Weld>(t);
}

void addOwn(TableBuilder& t, const Angle& /*kind*/) {
    t.group("Angle");
    t.stored<&Angle::ratio>("ratio", "Holds min ≤ ratio × B's angle − A's angle ≤ max.")
        .slider(-5, 5);
    addEndStops<Angle>(t, Dimension::Angle);
    addCarrier<Angle>(t);
}

void addOwn(TableBuilder& t, const Motor& /*kind*/) {
    t.group("Motor");
    t.stored<&Motor::rate>("rate", Dimension::Spin, "Holds ratio × B's spin − A's spin = rate.")
        .slider(-30, 30)
        .mirrored();
    t.stored<&Motor::ratio>("ratio", "Multiplies B's spin.").slider(-5, 5);
    addCarrier<Motor>(t);
}

void addOwn(TableBuilder& t, const Pulley& /*kind*/) {
    t.group("Pulley");
    t.stored<&Pulley::ratio>("ratio", "Holds min ≤ lengthA + ratio × lengthB ≤ max.")
        .range(positive)
        .logSlider(0.2, 5);
    addShortest<Pulley>(t, "The least of that sum.");
    t.slider(0, 30);
    addLongest<Pulley>(t, "The most of that sum: the rope's length.");
    t.slider(0, 30);
    t.stored<&Pulley::groundA>("groundA", Dimension::Length, "A's wheel, on groundBodyA.");
    t.stored<&Pulley::groundB>("groundB", Dimension::Length, "B's wheel, on groundBodyB.");
    t.stored<&Pulley::groundBodyA>("groundBodyA", "Carries A's wheel.");
    t.stored<&Pulley::groundBodyB>("groundBodyB", "Carries B's wheel.");
}

void addOwn(TableBuilder& t, const Gear& /*kind*/) {
    t.group("Gear");
    t.stored<&Gear::jointA>("jointA", "A pivot or prismatic joint.").required();
    t.stored<&Gear::jointB>("jointB", "Another.").required();
    t.stored<&Gear::ratio>("ratio", "A moves this many times as far as B. Below 0 they are "
                                    "opposed.")
        .slider(-5, 5);
    t.stored<&Gear::phase>("phase", Dimension::Angle,
                           "ratio × B − A. An edit of the ratio moves it, so that nothing jumps.")
        .mirrored();
}

void addOwn(TableBuilder& t, const Mouse& /*kind*/) {
    t.group("Mouse");
    t.stored<&Mouse::target>("target", Dimension::Length, "The point that draws anchor B.")
        .slider(-20, 20);
}

void addOwn(TableBuilder& /*t*/, const Friction& /*kind*/) {}

void addOwn(TableBuilder& t, const Servo& /*kind*/) {
    t.group("Servo");
    t.stored<&Servo::offset>("offset", Dimension::Length,
                             "Where anchor B should be from anchor A, in A's frame.");
    t.stored<&Servo::offsetAngle>("offsetAngle", Dimension::Angle,
                                  "What B's angle less A's should be.")
        .mirrored();
    t.stored<&Servo::correction>("correction", "The share of its error removed in 1/60 s.")
        .range({.min = 0, .max = 1});
}

void addOwn(TableBuilder& t, const Custom& /*kind*/) {
    t.group("Custom");
    t.stored<&Custom::bodyC>("bodyC", "A third body, for a kind that uses one.");
    t.stored<&Custom::bodyD>("bodyD", "A fourth.");
}

} // namespace

void addKindFields(TableBuilder& t, const JointKind& kind) {
    std::visit([&](const auto& own) { addOwn(t, own); }, kind);
}

void addKindReadings(TableBuilder& t, const JointKind& kind) {
    if (isKind<Pivot, Angle>(kind)) {
        t.reading("angle", Dimension::Angle, "What min and max bound.",
                  jointReading<&JointState::angle>)
            .mirrored();
    }
    if (isKind<Distance, Rope>(kind)) {
        t.reading("distance", Dimension::Length, "Between the anchors.",
                  jointReading<&JointState::distance>);
    }
    if (isKind<Line, Prismatic, Wheel>(kind)) {
        t.reading("translation", Dimension::Length, "From anchor A to anchor B, along the axis.",
                  jointReading<&JointState::translation>);
    }
    if (isKind<Pivot, Wheel, Motor>(kind)) {
        t.reading("speed", Dimension::Spin, "The spin that a motor sets.",
                  jointReading<&JointState::speed>)
            .mirrored();
    }
    if (isKind<Pivot, Wheel>(kind)) {
        t.reading("motorTorque", Dimension::Torque, "On B, with its sign.",
                  jointReading<&JointState::motorTorque>)
            .mirrored();
    }
    if (isKind<Prismatic>(kind)) {
        t.reading("speed", Dimension::Speed, "Along the axis.", jointReading<&JointState::speed>);
        t.reading("motorForce", Dimension::Force, "On B, with its sign.",
                  jointReading<&JointState::motorForce>);
    }
    if (isKind<Pulley>(kind)) {
        t.reading("lengthA", Dimension::Length, "From A's wheel to its anchor.",
                  jointReading<&JointState::lengthA>);
        t.reading("lengthB", Dimension::Length, "From B's wheel to its anchor.",
                  jointReading<&JointState::lengthB>);
    }
    if (isKind<Distance, Rope, Pulley>(kind)) {
        t.reading("tension", Dimension::Force, "Below 0 in compression.",
                  jointReading<&JointState::tension>);
    }
}

} // namespace fulcrum::tables
