// Errors that are there already (after a teleport, an edit or a restored joint, or left by
// rounding) are removed by moving bodies, which gives them no speed. The movers stand for
// displacements here.
#include "joints/evaluate.hpp"
#include "solver/mechanism.hpp"

namespace fulcrum::detail {
namespace {

/// Rigid contacts are left this deep, so that they do not flicker.
constexpr double restingOverlap = 5e-4;
constexpr double maxPushOutSpeed = 3;
constexpr double noticeableError = 1e-4;

void aimPlainly(Equation& equation, bool used, double low, double high) {
    equation.status = used ? Equation::Status::Exact : Equation::Status::Off;
    equation.bound = low == high ? Equation::Bound::Free : Equation::Bound::Given;
    equation.low = low;
    equation.high = high;
    equation.cap = infinity;
    equation.impulse = equation.offset = equation.compliance = 0;
    equation.blockSize = 0;
    equation.near = std::min(-low, high) < 1e-3;
}

} // namespace

bool Mechanism::isRigid(const Member& member, std::uint32_t row) const {
    return rows_[row].role == Row::Role::Hold && !member.gone && !isSoft(jointOf(member).def);
}

void Mechanism::project(bool atStart) {
    Misfit misfit = measureMisfit();
    const bool overlapping =
        atStart && std::ranges::any_of(contacts_, [&](const Member& member) {
            return state_->pairs[member.id].leastSeparation() < -2 * restingOverlap;
        });
    // Rows are only redundant while their errors are tiny, so such a mechanism is kept tighter.
    const bool tight = !atStart && solver_.hasRedundantRows();
    if (!overlapping && misfit.largest < (tight ? 10 : 200) * tolerance_) {
        return;
    }
    savedMovers_ = solver_.movers;
    savedImpulses_.clear();
    for (const Equation& equation : solver_.equations) {
        savedImpulses_.push_back(equation.impulse);
    }
    if (overlapping) {
        pushContactsApart();
        misfit = measureMisfit();
    }
    for (int pass = 0; pass < 12 && misfit.largest > tolerance_ && !stalled_; ++pass) {
        stalled_ = !mendJoints(misfit);
        misfit = measureMisfit();
    }
    stalled_ = stalled_ && misfit.largest > noticeableError;
    nameConflicts();
    solver_.movers = savedMovers_;
    for (std::size_t i = 0; i < savedImpulses_.size(); ++i) {
        solver_.equations[i].impulse = savedImpulses_[i];
        solver_.equations[i].offset = 0;
    }
}

Mechanism::Misfit Mechanism::measureMisfit() {
    Misfit misfit;
    for (const Member& member : joints_) {
        if (!fresh_) {
            readRows(member);
        }
        for (std::uint32_t i = member.first; i < member.first + member.rowCount; ++i) {
            const Row& row = rows_[i];
            if (isRigid(member, i)) {
                const double error = std::abs(excess(row.coordinate.value, row.min, row.max));
                misfit.largest = std::max(misfit.largest, error);
                misfit.largestAngle =
                    std::max(misfit.largestAngle, row.measure == Measure::Angle ? error : 0);
            }
        }
    }
    fresh_ = true;
    return misfit;
}

/// Aims the rigid rows at their ranges, and turns all others off.
void Mechanism::aimProjection(const Misfit& misfit, bool evenMasses) {
    for (Equation& equation : solver_.equations) {
        aimPlainly(equation, false, 0, 0);
    }
    for (Link& link : links_) {
        link.lever = 0;
    }
    for (const Member& member : joints_) {
        for (std::uint32_t i = member.first; i < member.first + member.rowCount; ++i) {
            const Row& row = rows_[i];
            if (!isRigid(member, i) || (row.min == -infinity && row.max == infinity)) {
                continue;
            }
            Equation& equation = solver_.equations[i];
            aimPlainly(equation, true, row.min - row.coordinate.value,
                       row.max - row.coordinate.value);
            for (std::size_t k = 0; k < equation.moverCount && row.measure == Measure::Length;
                 ++k) {
                double& lever = links_[equation.movers[k]].lever;
                lever = std::max(lever, std::abs(equation.jacobian[k].angular));
            }
        }
    }
    // Turning cannot close a gap much wider than its lever, so a wide one is closed by sliding.
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const Mover& real = links_[i].before;
        const double lever = links_[i].lever;
        const double spread = (4 * misfit.largest + (evenMasses ? lever : 0)) * lever;
        const double invMass = evenMasses && real.invMass > 0 ? 1 : real.invMass;
        solver_.movers[i] = {.invMass = invMass,
                             .invInertia = real.invInertia > 0
                                               ? invMass / (real.invMass / real.invInertia + spread)
                                               : 0};
    }
}

/// Lets gaps close, and asks overlaps to halve, by `most` at most. Returns the largest such push.
double Mechanism::aimContactsApart(double most) {
    double largest = 0;
    for (const Member& member : contacts_) {
        for (std::uint32_t i = 0; i < state_->pairs[member.id].pointCount; ++i) {
            const double gap = rows_[member.first + i].coordinate.value;
            const double push =
                gap > 0 ? -gap : std::clamp(-0.5 * (gap + restingOverlap), 0.0, most);
            aimPlainly(solver_.equations[member.first + i], true, push, infinity);
            largest = std::max(largest, push);
        }
    }
    return largest;
}

void Mechanism::pushContactsApart() {
    aimProjection({}, !joints_.empty());
    for (Equation& equation : solver_.equations) {
        // The joints keep their errors for now.
        const double error = excess(0, equation.low, equation.high);
        equation.low += error;
        equation.high += error;
    }
    const double most = maxPushOutSpeed * state_->def.timeStep;
    const double largest = aimContactsApart(most);
    solver_.begin(1e-6);
    solver_.solve();
    // A wedged body would be shot far out for a small gain.
    double farthest = 0;
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const Mover& move = solver_.movers[i];
        farthest =
            std::max(farthest, length(move.velocity) +
                                   std::abs(move.spin) * state_->bodies[links_[i].body].sweep);
    }
    const double allowed = std::min(8 * largest, most);
    placeTrial(farthest > allowed ? allowed / farthest : 1);
    acceptTrial();
}

// Newton's step first, with the true masses. It can fling a light link far aside, and then even
// masses do better. If joints contradict, or are near a dead point, neither gains anything, and a
// damped step (Levenberg and Marquardt's) finds the nearest compromise.
bool Mechanism::mendJoints(const Misfit& misfit) {
    const auto attempt = [&](bool evenMasses, bool contactsHold, double slack) {
        aimProjection(misfit, evenMasses);
        if (contactsHold) {
            aimContactsApart(0);
        }
        solver_.begin(slack);
        solver_.solve();
        return tryDisplacement(misfit, evenMasses ? 0.98 : 0.5);
    };
    // Contacts hold if they can, but a joint may have to bring its body back through a wall.
    return attempt(false, true, 0) || attempt(true, true, 0) ||
           (!contacts_.empty() && attempt(true, false, 0)) || attempt(true, false, 1e-4) ||
           attempt(true, false, 0.1);
}

bool Mechanism::tryDisplacement(const Misfit& misfit, double wantedShare) {
    const double mostTurn = 0.5 + 4 * misfit.largestAngle;
    double scale = 1;
    for (std::size_t i = 0; i < links_.size(); ++i) {
        if (links_[i].lever > 1e-6) {
            scale =
                std::min(scale, mostTurn / std::max(std::abs(solver_.movers[i].spin), mostTurn));
        }
    }
    const double before = squaredError(&Link::pose);
    for (const double share : {scale, scale / 4}) {
        placeTrial(share);
        if (squaredError(&Link::trial) < wantedShare * before) {
            acceptTrial();
            return true;
        }
    }
    return false;
}

double Mechanism::squaredError(JointBody Link::* pose) {
    double sum = 0;
    for (const Member& member : joints_) {
        std::span<const Row> rows = std::span(rows_).subspan(member.first, member.rowCount);
        if (pose != &Link::pose) {
            evaluateAt(member, pose);
            rows = scratch_.all().first(std::min(scratch_.all().size(), rows.size()));
        }
        for (std::uint32_t i = 0; i < rows.size(); ++i) {
            const Equation& equation = solver_.equations[member.first + i];
            if (equation.status != Equation::Status::Off) {
                const double error = excess(rows[i].coordinate.value, rows[i].min, rows[i].max);
                sum += error * error;
            }
        }
    }
    return sum;
}

void Mechanism::acceptTrial() {
    for (Link& link : links_) {
        link.jump += link.trial.centre - link.pose.centre;
        link.jumpAngle += link.trial.angle - link.pose.angle;
        link.pose = link.trial;
    }
    fresh_ = false;
    measureGaps();
}

void Mechanism::nameConflicts() {
    for (const Member& member : joints_) {
        for (std::uint32_t i = member.first; stalled_ && i < member.first + member.rowCount; ++i) {
            const Row& row = rows_[i];
            jointOf(member).conflicting |=
                isRigid(member, i) &&
                std::abs(excess(row.coordinate.value, row.min, row.max)) > noticeableError;
        }
    }
}

} // namespace fulcrum::detail
