#pragma once

namespace fulcrum::detail {

/// A spring and damper over one substep. With x its stretch, u its rate before and v its rate
/// after,
///     impulse / mass = -(stretch * x + after * v + before * u).
struct SpringTerms {
    double stretch = 0;
    double after = 0;
    double before = 0;
};

/// Terms whose motion has the period, the decay and the static sag of the continuous oscillator.
/// `crowd` is how many springs may pull on the same body, which stability has to allow for.
SpringTerms springTerms(double frequency, double damping, double h, double crowd);

} // namespace fulcrum::detail
