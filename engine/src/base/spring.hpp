#pragma once

namespace fulcrum::detail {

/// A spring and damper over one substep. With x its stretch, u its rate before and v its rate
/// after,
///     impulse / mass = -(stretch * x + after * v + before * u).
template <class Real> struct SpringTerms {
    Real stretch{};
    Real after{};
    Real before{};

    /// n springs on one body are stable while 4 + n (2 (after - before) - w^2 h^2) > 0.
    [[nodiscard]] SpringTerms among(Real n, double h) const {
        const Real lack = 0.5 * (0.5 * h * stretch - 1 / n - (after - before));
        const Real moved = lack > 0 ? lack : Real{};
        return {stretch, after + moved, before - moved};
    }
};

/// Terms whose motion has the period, the decay and the static sag of the continuous oscillator.
SpringTerms<double> springTerms(double frequency, double damping, double h);

} // namespace fulcrum::detail
