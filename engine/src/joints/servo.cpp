#include "joints/kinds.hpp"

namespace fulcrum::detail {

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

} // namespace

void addRows(const Servo& servo, const KindContext& context, Rows& rows) {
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

void fillDefaults(Servo& servo, const KindContext& context) {
    const JointFrame& frame = context.frame;
    servo.offset = servo.offset.value_or(
        Vec2{translation(frame, {1, 0}).value, translation(frame, {0, 1}).value});
    servo.offsetAngle = servo.offsetAngle.value_or(relativeAngle(frame).value);
}

} // namespace fulcrum::detail
