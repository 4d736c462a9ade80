// Gives each of a joint's rows its stiffness, base and bounds for a substep.
#include "joints/evaluate.hpp"
#include "solver/direct/joint_rows.hpp"

namespace fulcrum::detail {
namespace {

/// The joint's own bound on a row's force, if it has one.
double boundOf(const JointDef& def, const Row& row) {
    // A soft joint that breaks under force does so instead of yielding.
    const bool yields =
        row.role == Row::Role::Follow ||
        (row.role == Row::Role::Hold && isSoft(def) && (!def.breakUnderForce || isAlwaysSoft(def)));
    if (!yields) {
        return infinity;
    }
    if (isGeared(def)) {
        const double onB = std::abs(row.coordinate.gradient[1].angular);
        return std::min(def.maxForce, onB > 0 ? def.maxTorque / onB : infinity);
    }
    return row.measure == Measure::Length ? def.maxForce : def.maxTorque;
}

void switchOff(GeneralRow& row) {
    row.stiffness = row.impulse = row.weight = 0;
    row.rigid = false;
}

void setBounds(GeneralRow& row, double low, double high) {
    row.low = low;
    row.high = high;
    row.impulse = row.bounded(row.impulse);
}

/// `row.base` is the pull for each unit of mass.
void weighSpring(GeneralRow& row, double after) {
    const double mass = row.mobility > 0 ? 1 / row.mobility : 0;
    row.stiffness = mass * after;
    row.base *= mass;
}

} // namespace

double JointRows::crowdOf(const Entry& entry) const {
    double crowd = 1;
    for (std::size_t role = 0; role < entry.member->roles; ++role) {
        crowd = std::max(crowd, system_.links[entry.member->links[role]].springs);
    }
    return crowd;
}

void JointRows::aim() {
    for (Entry& entry : entries()) {
        const std::span<GeneralRow> rows = rowsOf(entry);
        if (entry.soft) {
            const std::array<double, maxJointRows> impulses = impulsesOf(entry);
            for (std::size_t i = 0; i < rows.size(); ++i) {
                rows[i].impulse = impulses[i];
            }
        }
        for (std::size_t i = 0; i < rows.size(); ++i) {
            aimRow(entry, i, rows[i]);
        }
        for (std::size_t i = rows.size(); i < entry.joint->rowCount; ++i) {
            switchOff(system_.rows[entry.first + i]);
        }
        if (entry.soft) {
            aimSoftJoint(entry);
        }
        if (entry.joint->def.maxForce < infinity) {
            shareForceBound(entry);
        }
        for (GeneralRow& row : rows) {
            row.unbounded =
                system_.layout->factored && row.low == -infinity && row.high == infinity;
            row.grip = row.unbounded ? 1 : 0;
            row.slack = 0;
            if (!(row.stiffness > 0)) {
                switchOff(row);
            }
        }
    }
}

void JointRows::aimRow(const Entry& entry, std::size_t index, GeneralRow& row) {
    const Row& stated = entry.stated.all()[index];
    const double h = scale_.h;
    setJacobian(entry, stated, row);
    row.mobility = row.coupling(system_.links.data(), row);
    row.low = -infinity;
    row.high = infinity;
    row.rigid = false;
    switch (stated.role) {
    case Row::Role::Hold:
        if (!entry.soft) {
            aimRigid(stated, entry.joint->curvatures[index], row);
        }
        break;
    case Row::Role::Spring: {
        const auto terms =
            springTerms(stated.frequency, stated.damping, h).among(crowdOf(entry), h);
        row.base = -(terms.stretch * stated.coordinate.value +
                     terms.before * row.rateOf(system_.before.data()));
        weighSpring(row, terms.after);
        break;
    }
    case Row::Role::Motor:
    case Row::Role::Follow: {
        const double effort =
            stated.role == Row::Role::Motor ? stated.effort : boundOf(entry.joint->def, stated);
        row.bound(std::min(h * effort, scale_.stall(stated.speed, leverOf(stated))),
                  jointStiffness * massOf(stated));
        row.drive(stated.speed - entry.joint->curvatures[index]);
        break;
    }
    case Row::Role::Sway:
        row.stiffness = 0;
        if (stated.curvature == infinity) {
            row.bound(scale_.stall(0, 1), stopStiffness * scale_.mass);
            row.drive(0);
            system_.dependences.push_back({.row = entry.first + static_cast<std::uint32_t>(index),
                                           .other = entry.first,
                                           .end = entry.first + 1,
                                           .factor = 1});
        }
        break;
    }
}

void JointRows::aimRigid(const Row& stated, double curve, GeneralRow& row) const {
    if (stated.min == -infinity && stated.max == infinity) {
        row.stiffness = 0;
        return;
    }
    const bool stop = stated.min != stated.max;
    const double h = scale_.h;
    const GeneralRow::Range range{stated.coordinate.value, stated.min, stated.max,
                                  stop ? row.rateOf(system_.before.data()) : 0};
    row.rigid = true;
    row.stiffness = tamed((stop ? stopStiffness : jointStiffness) * massOf(stated), row.mobility);
    if (system_.layout->factored && stop) {
        row.stop(range, curve, h);
    } else if (system_.layout->factored) {
        row.base = carriedShare * row.impulse - row.stiffness * curve;
    } else if (stop) {
        row.cushion(range, h);
    } else {
        row.stiffness = row.mobility > 0 ? cushionStiffness / row.mobility : 0;
        row.base = -row.stiffness * cushionShare / h * (range.value - range.min);
    }
}

void JointRows::aimSoftJoint(Entry& entry) {
    const JointDef& def = entry.joint->def;
    const double h = scale_.h;
    const auto terms = springTerms(def.frequency, def.damping, h).among(crowdOf(entry), h);
    const std::span<GeneralRow> rows = rowsOf(entry);
    const std::span<const Row> stated = entry.stated.all();
    Coupling::Choice choice;
    std::array<double, 2> closing{}; // this and the next: of the lengths, and of the angles
    std::array<double, 2> usage{};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (stated[i].role != Row::Role::Hold) {
            continue;
        }
        const bool angle = stated[i].measure == Measure::Angle;
        const bool range = stated[i].min != stated[i].max;
        const double error = excess(stated[i].coordinate.value, stated[i].min, stated[i].max);
        const double rate = rows[i].rateOf(system_.before.data());
        const double bound = h * boundOf(def, stated[i]);
        rows[i].base = -(terms.stretch * error + terms.before * rate);
        setBounds(rows[i], range && error <= 0 ? 0 : -bound, range && error >= 0 ? 0 : bound);
        const double alone = (rate + rows[i].base) / (1 + terms.after);
        closing[angle ? 1 : 0] += alone * error < 0 ? alone * alone : 0;
        usage[angle ? 1 : 0] +=
            bound < infinity ? (std::abs(rows[i].impulse) + 1e-30) / (bound + 1e-30) : 0;
        auto& place = angle ? choice.angle : choice.lengths[choice.lengths[0] ? 1 : 0];
        place = range || place ? place : i;
    }
    choice.keepTorque = usage[1] > usage[0];
    entry.coupling.clear();
    entry.coupling.mix(rows, system_.links.data(), choice);
    // The rows share maxError: where they would close faster, the damper stiffens until they do
    // not.
    const double speed = std::sqrt(std::max(closing[0], closing[1]));
    const double haste = std::clamp(speed / std::max(def.maxError, 1e-9), 1.0, 1e9);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (GeneralRow& row = rows[i]; stated[i].role == Row::Role::Hold) {
            row.mobility = row.coupling(system_.links.data(), row);
            row.impulse = row.bounded(row.impulse);
            weighSpring(row,
                        row.low < row.high ? terms.after + (haste - 1) * (1 + terms.after) : 0);
        }
    }
}

/// maxForce bounds the length of the force that two rows make.
void JointRows::shareForceBound(const Entry& entry) {
    const std::span<GeneralRow> rows = rowsOf(entry);
    std::uint32_t first = none;
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
        const Row& stated = entry.stated.all()[i];
        const double bound = boundOf(entry.joint->def, stated);
        if (stated.measure != Measure::Length || bound == infinity || !(rows[i].stiffness > 0)) {
            continue;
        }
        if (first != none) {
            const double radius = std::max(rows[i].high, -rows[i].low);
            system_.dependences.push_back({.kind = Dependence::Kind::Disc,
                                           .row = entry.first + first,
                                           .other = entry.first + i,
                                           .factor = radius});
            return;
        }
        first = i;
    }
}

void JointRows::straighten(bool /*lanes*/) {
    eachRow(entries(), [](const Entry& entry, const Row& stated, std::size_t i, GeneralRow& row) {
        if (isCurved(entry, stated)) {
            row.base += row.stiffness * entry.joint->curvatures[i];
        } else if (stated.role == Row::Role::Sway && row.unbounded) {
            row.base = entry.joint->slowRates[i] = 0;
        }
    });
}

// As for a link's turning, in geometric_stiffness.hpp. A line's stiffness sideways is force over
// length.
bool JointRows::steady(double hysteresis) {
    bool raised = false;
    eachRow(entries(), [&](const Entry& entry, const Row& stated, std::size_t i, GeneralRow& row) {
        if (stated.role != Row::Role::Sway || stated.curvature == infinity || row.mobility == 0) {
            return;
        }
        const double followed = followableVibration / row.mobility;
        const double load = std::abs(system_.rows[entry.first].impulse);
        const double needed = scale_.h * load * stated.curvature - followed;
        if (needed > hysteresis * (row.stiffness + followed)) {
            row.stiffness = tamed(needed, row.mobility);
            row.base = row.stiffness * entry.joint->slowRates[i];
            raised = true;
        }
    });
    return raised;
}

void JointRows::relax() {
    eachRow(entries(), [](const Entry&, const Row& stated, std::size_t, GeneralRow& row) {
        if (row.rigid && excess(stated.coordinate.value, stated.min, stated.max) != 0) {
            row.base = row.impulse;
        }
    });
}

} // namespace fulcrum::detail
