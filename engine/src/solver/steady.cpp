// Tension makes a light link vibrate sideways, at w^2 = K / I, where K is force times lever arm.
// Once a substep cannot follow that, the link gets just enough added inertia, h^2 K - 0.15 I, and
// that inertia moves at a slow copy of its spin. This damps the vibration and spares the swing.
// The sideways motion of a rod or rope, whose K is force over length, is treated alike.
#include "joints/evaluate.hpp"
#include "solver/mechanism.hpp"

namespace fulcrum::detail {
namespace {

constexpr double followable = 0.15;

} // namespace

// A body that is pinned off its centre cannot turn without moving, or moving its partner. Counting
// that keeps a pendulum with a small bob from being damped.
void Mechanism::measureHeldInertia() {
    for (const Member& member : joints_) {
        const JointDef& def = jointOf(member).def;
        const bool pin =
            std::holds_alternative<Pivot>(def.kind) || std::holds_alternative<Weld>(def.kind);
        for (std::size_t k = 0; k < 2 && pin && def.stiff; ++k) {
            Link& link = links_[member.links[k]];
            const Mover& other = links_[member.links[1 - k]].before;
            const double mobility = link.before.invMass + other.invMass +
                                    other.invInertia * member.arms[1 - k] * member.arms[1 - k];
            if (link.dynamic) {
                link.heldInertia =
                    std::max(link.heldInertia, member.arms[k] * member.arms[k] / mobility);
            }
        }
    }
}

/// Each link's K, times h, from the present impulses.
void Mechanism::measureStiffness() {
    for (Link& link : links_) {
        link.stiffness = 0;
    }
    for (const Member& member : joints_) {
        Wrench onA;
        Wrench onB;
        for (std::uint32_t i = member.first; i < member.first + member.rowCount; ++i) {
            const Row& row = rows_[i];
            if (row.role != Row::Role::Sway && row.measure == Measure::Length) {
                const double impulse = solver_.equations[i].impulse;
                onA.add(wrenchOf(row.coordinate.gradient[0], impulse));
                onB.add(wrenchOf(row.coordinate.gradient[1], impulse));
            }
        }
        links_[member.links[0]].stiffness +=
            std::max(length(onA.force) * member.arms[0], std::abs(onA.torque));
        links_[member.links[1]].stiffness +=
            std::max(length(onB.force) * member.arms[1], std::abs(onB.torque));
    }
}

/// Sets the added inertias. With `hysteresis` above 0 it only raises those that fall short by that
/// factor, and returns whether there were any.
bool Mechanism::steady(double hysteresis) {
    // Later substeps start from what the one before them measured.
    if (hysteresis > 0 || substep_ == 0) {
        measureStiffness();
    }
    bool raised = false;
    for (const Member& member : joints_) {
        for (std::uint32_t i = member.first + 1; i < member.first + member.rowCount; ++i) {
            if (rows_[i].role == Row::Role::Sway) {
                raised = aimSway(member, i, hysteresis) || raised;
            }
        }
    }
    for (Link& link : links_) {
        if (link.before.invInertia > 0) {
            const double inertia = 1 / link.before.invInertia + link.heldInertia;
            const double needed = std::max(h_ * link.stiffness - followable * inertia, 0.0);
            if (needed >= hysteresis * (link.addedInertia + followable * inertia)) {
                link.addedInertia = needed;
                raised = true;
            }
        }
    }
    return raised;
}

bool Mechanism::aimSway(const Member& member, std::uint32_t index, double hysteresis) {
    Equation& equation = solver_.equations[index];
    if (rows_[index].curvature == infinity) {
        equation.status = Equation::Status::Exact;
        equation.bound = Equation::Bound::Friction;
        equation.parent = member.first;
        equation.parentCount = 1;
        equation.factor = 1;
        equation.low = equation.high = 0;
        return false;
    }
    const double mass = 1 / std::max(solver_.mobility(equation), 1e-30);
    const double load = std::abs(solver_.equations[member.first].impulse);
    const double needed = h_ * load * rows_[index].curvature - followable * mass;
    const double present = equation.compliance > 0 ? 1 / equation.compliance : 0;
    if (needed <= hysteresis * (present + followable * mass)) {
        equation.impulse = equation.status == Equation::Status::Off ? 0 : equation.impulse;
        return false;
    }
    equation.status = Equation::Status::Exact;
    equation.compliance = 1 / needed;
    equation.offset = 0;
    equation.low = equation.high = jointOf(member).slowRates[index - member.first];
    return true;
}

/// Sets the velocities to the free ones plus the present impulses.
void Mechanism::restart() {
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const Link& link = links_[i];
        const double added = link.addedInertia * link.before.invInertia;
        Mover& mover = solver_.movers[i];
        mover = {link.freeVelocity, link.freeSpin, link.before.invMass, link.before.invInertia};
        if (added > 0) {
            mover.spin = (link.freeSpin + added * link.slowSpin) / (1 + added);
            mover.invInertia /= 1 + added;
        }
    }
    solver_.applyImpulses();
}

} // namespace fulcrum::detail
