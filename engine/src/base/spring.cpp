#include "base/spring.hpp"

#include <fulcrum/math.hpp>

namespace fulcrum::detail {

// With x' = x + h v, the terms give
//     (1 + after) x' - (2 + after - before - w^2 h^2) x + (1 - before) x_previous = 0,
// and the oscillator, sampled, obeys x' - (r1 + r2) x + r1 r2 x_previous = 0, where r1 and r2 are
// e^(s h) for its two roots s. Matching them gives 1 + after = w^2 h^2 / ((1 - r1) (1 - r2)).
SpringTerms<double> springTerms(double frequency, double damping, double h) {
    const double turn = std::min(2 * pi * frequency * h, 1e6);
    const double square = turn * turn;
    const double drag = std::min(damping * turn, 1e12);
    if (turn > 2) {
        // Too fast for the substep to follow: implicit Euler keeps the sag, and is always calm.
        return {square / h, 2 * drag + square, 0};
    }
    // The series, where the exact form would lose its digits.
    double after = drag + (drag * drag / 3 + square / 12);
    double before = drag - (drag * drag / 3 + square / 12);
    if (std::max(turn, drag) > 0.01) {
        const double product = exponential(-2 * drag);
        const double split = std::sqrt(std::abs(square - drag * drag));
        double denominator = 1 - 2 * exponential(-drag) * rotation(split).c + product;
        if (drag > turn) {
            const double slow = square / (drag + split);
            denominator =
                (slow < 1e-6 ? slow : 1 - exponential(-slow)) * (1 - exponential(-drag - split));
        }
        after = std::max(square, 1e-300) / std::max(denominator, 1e-300) - 1;
        before = 1 - product * (1 + after);
    }
    return {square / h, std::max(after, 1e-30), before};
}

} // namespace fulcrum::detail
