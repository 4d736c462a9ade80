#include "joints/kinds/parts.hpp"

namespace fulcrum::detail::kinds {
namespace {

/// base^exponent for a base from 0 to 1, by repeated square roots, which every machine rounds
/// alike.
double portablePower(double base, double exponent) {
    double whole = 0;
    double fraction = std::modf(std::min(exponent, 64.0), &whole);
    double result = 1;
    for (int i = 0; i < static_cast<int>(whole); ++i) {
        result *= base;
    }
    for (int bit = 0; bit < 24 && fraction > 0; ++bit) {
        base = std::sqrt(base);
        fraction = std::modf(2 * fraction, &whole);
        result *= whole > 0 ? base : 1;
    }
    return result;
}

void servoFields(TableBuilder& t) {
    t.group("Servo");
    t.stored<&Servo::offset>("offset", Dimension::Length,
                             "Where anchor B should be from anchor A, in A's frame.");
    t.stored<&Servo::offsetAngle>("offsetAngle", Dimension::Angle,
                                  "What B's angle less A's should be.")
        .mirrored();
    t.stored<&Servo::correction>("correction", "The share of its error removed in 1/60 s.")
        .range({.min = 0, .max = 1});
}

void servoRows(const KindContext& context, Rows& rows) {
    const auto& servo = context.as<Servo>();
    const double h = context.state.substep();
    const double gain = (1 - portablePower(1 - servo.correction, 60 * h)) / h;
    const auto close = [&](const Coordinate& error, Measure measure) {
        rows.follow(error, measure, -gain * error.value);
    };
    const Vec2 offset = servo.offset.value_or(Vec2{});
    close(translation(context.frame, {1, 0}) - offset.x, Measure::Length);
    close(translation(context.frame, {0, 1}) - offset.y, Measure::Length);
    close(relativeAngle(context.frame, servo.offsetAngle), Measure::Angle);
}

void fillServo(JointKind& kind, const KindContext& context) {
    auto& servo = std::get<Servo>(kind);
    const JointFrame& frame = context.frame;
    servo.offset = servo.offset.value_or(
        Vec2{translation(frame, {1, 0}).value, translation(frame, {0, 1}).value});
    servo.offsetAngle = servo.offsetAngle.value_or(relativeAngle(frame).value);
}

void displaceServo(JointDef& def, const RigidMotion& motion) {
    auto& servo = std::get<Servo>(def.kind);
    *servo.offsetAngle += motion.turnOf(def.bodyB) - motion.turnOf(def.bodyA);
    servo.offset = motion.turned(def.bodyA, *servo.offset);
}

} // namespace

const KindRecord servoKind{.traits = {.name = "servo", .setsSpeed = true},
                           .fields = servoFields,
                           .rows = servoRows,
                           .fillDefaults = fillServo,
                           .displace = displaceServo,
                           .followsError = true};

} // namespace fulcrum::detail::kinds
