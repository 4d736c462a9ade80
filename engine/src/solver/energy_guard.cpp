// Stiff joints and steadying should do no work. While a substep can follow the motion, what they
// do comes and goes, and sums to nothing. When it cannot (a whip, a rope wound to its end), the sum
// may grow, so it is kept, and the solver turns cautious while it is too large.
#include "solver/mechanism.hpp"

namespace fulcrum::detail {

void Mechanism::guardEnergy() {
    double kinetic = 0;
    for (const Link& link : links_) {
        const Mover& body = link.before;
        if (link.dynamic) {
            kinetic += dot(body.velocity, body.velocity) / (2 * body.invMass) +
                       (body.invInertia > 0 ? body.spin * body.spin / (2 * body.invInertia) : 0);
        }
    }
    const double allowed = 0.005 * kinetic + 1e-6 * strength_.mass;
    double work = idleWork();
    if (work > 0 && surplus_ + work > allowed) {
        for (Link& link : links_) {
            link.slowSpin = link.addedInertia > 0 ? 0 : link.slowSpin;
        }
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (rows_[i].role == Row::Role::Sway) {
                solver_.equations[i].low = solver_.equations[i].high = 0;
            }
        }
        restart();
        followTangents();
        work = idleWork();
    }
    // A loss, as in a jerk, is real, and must not be saved up.
    surplus_ = std::max(surplus_ + work, -allowed);
}

/// In this substep: each impulse times the mean of its rates before and after.
double Mechanism::idleWork() const {
    double work = 0;
    for (const Member& member : joints_) {
        for (std::uint32_t i = member.first; i < member.first + member.rowCount; ++i) {
            const Equation& equation = solver_.equations[i];
            if (equation.impulse == 0 ||
                !(rows_[i].role == Row::Role::Sway || isRigid(member, i))) {
                continue;
            }
            double rates = solver_.rate(equation);
            equation.eachMover([&](std::size_t k) {
                const Mover& before = links_[equation.movers[k]].before;
                rates += dot(equation.jacobian[k].linear, before.velocity) +
                         equation.jacobian[k].angular * before.spin;
            });
            work += equation.impulse * rates / 2;
        }
    }
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const Link& link = links_[i];
        const double spin = solver_.movers[i].spin;
        work += link.addedInertia * (link.slowSpin - spin) * (spin + link.before.spin) / 2;
    }
    return work;
}

} // namespace fulcrum::detail
