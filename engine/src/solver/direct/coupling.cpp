#include "solver/direct/coupling.hpp"

namespace fulcrum::detail {

void Coupling::apply(std::span<GeneralRow> rows, const Mix& mix) {
    mixes_[count_++] = mix;
    GeneralRow& p = rows[mix.i];
    GeneralRow& q = rows[mix.k];
    const auto blend = [](auto& first, auto& second, double a, double b, double c, double d) {
        const auto old = first;
        first = a * old + b * second;
        second = c * old + d * second;
    };
    for (std::size_t entry = 0; entry < p.stencil->count; ++entry) {
        blend(p.jacobian[entry], q.jacobian[entry], mix.a, mix.b, mix.c, mix.d);
    }
    blend(p.base, q.base, mix.a, mix.b, mix.c, mix.d);
    blend(p.impulse, q.impulse, mix.d, -mix.c, -mix.b, mix.a);
}

void Coupling::mix(std::span<GeneralRow> rows, const Link<double>* links, const Choice& choice) {
    const auto between = [&](std::size_t i, std::size_t k) {
        return rows[i].coupling(links, rows[k]);
    };
    // Gram and Schmidt's step, between the angle and each length.
    const auto shear = [&] {
        for (const std::optional<std::size_t> length : choice.lengths) {
            if (length && choice.angle) {
                const std::size_t changed = choice.keepTorque ? *choice.angle : *length;
                const std::size_t other = choice.keepTorque ? *length : *choice.angle;
                const double own = between(other, other);
                apply(rows,
                      {changed, other, 1, own > 0 ? -between(changed, other) / own : 0, 0, 1});
            }
        }
    };
    if (!choice.keepTorque) {
        shear();
    }
    // Jacobi's rotation, which keeps the length of the force.
    if (const auto [i, k] = choice.lengths; k && between(*i, *k) != 0) {
        const double twice = 2 * between(*i, *k);
        const double spread = between(*i, *i) - between(*k, *k);
        const double slope = twice / (spread + std::copysign(length(Vec2{spread, twice}), spread));
        const double c = 1 / std::sqrt(1 + slope * slope);
        apply(rows, {*i, *k, c, c * slope, -c * slope, c});
    }
    if (choice.keepTorque) {
        shear();
    }
}

void Coupling::unmix(std::span<double> impulses) const {
    for (std::size_t n = count_; n-- > 0;) {
        const Mix& mix = mixes_[n];
        const double first = impulses[mix.i];
        impulses[mix.i] = mix.a * first + mix.c * impulses[mix.k];
        impulses[mix.k] = mix.b * first + mix.d * impulses[mix.k];
    }
}

} // namespace fulcrum::detail
