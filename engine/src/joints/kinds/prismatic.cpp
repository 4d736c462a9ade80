#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

void prismaticFields(TableBuilder& t) {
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
    t.reading("speed", Dimension::Speed, "Along the axis.", jointReading<&JointState::speed>);
    t.reading("motorForce", Dimension::Force, "On B, with its sign.",
              jointReading<&JointState::motorForce>);
}

void prismaticRows(const KindContext& context, Rows& rows) {
    const auto& prismatic = context.as<Prismatic>();
    const Coordinate along = translation(context.frame, prismatic.axis);
    rows.hold(translation(context.frame, perp(prismatic.axis)), Measure::Length);
    rows.hold(relativeAngle(context.frame, prismatic.referenceAngle), Measure::Angle);
    if (prismatic.limit) {
        rows.hold(along, Measure::Length, prismatic.min, prismatic.max);
    }
    if (prismatic.motor) {
        rows.motor(along, Measure::Length, prismatic.motorSpeed, prismatic.maxMotorForce);
    }
}

void readPrismatic(const KindContext& context, const Reaction& reaction, JointState& out) {
    const Coordinate along = translation(context.frame, context.as<Prismatic>().axis);
    out.translation = along.value;
    out.speed = context.rateOf(along);
    out.motorForce = reaction.motorEffort;
}

} // namespace

const KindRecord prismaticKind{.traits = {.name = "prismatic",
                                          .anchors = Anchors::Together,
                                          .hasAxis = true,
                                          .hasLimits = true,
                                          .hasMotor = true,
                                          .gearable = true},
                               .fields = prismaticFields,
                               .rows = prismaticRows,
                               .fillDefaults = fillReferenceAngle<Prismatic>,
                               .read = readPrismatic};

} // namespace fulcrum::detail::kinds
