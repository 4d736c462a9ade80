// Bounded rows by block pivoting: solve the rows in play as equalities, bring in all that are
// violated, put out all that have passed a bound, and repeat. The last substep's answer is the
// first guess, and is nearly always right. That can cycle, so after a few passes each step stops at
// the first bound that it meets, which lowers the energy every time.
#include "solver/row_solver.hpp"

namespace fulcrum::detail {
namespace {

using Bound = Equation::Bound;
using Status = Equation::Status;

constexpr double rateTolerance = 1e-7;
constexpr int boldPasses = 5;
constexpr int lastPass = 150;
constexpr int capRounds = 4;
/// Rows come into play one after another down a rope. On this pass, all that might are brought in.
constexpr int eagerPass = 2;

/// A one-sided row that does not push, perhaps because its cap is 0.
bool isSlack(const Equation& row) { return row.impulse == 0 && row.low != row.high; }

Status inPlay(const Equation& row, bool pushingUp) {
    if (row.low == row.high) {
        return Status::Exact;
    }
    return pushingUp ? Status::AtLow : Status::AtHigh;
}

} // namespace

void RowSolver::begin(double slack) {
    constexpr double tieBreak = 1e-8;
    bounded_.clear();
    for (std::uint32_t index = 0; index < equations.size(); ++index) {
        Equation& row = equations[index];
        if (row.status == Status::Off) {
            continue;
        }
        row.mobility = mobility(row);
        row.start = row.impulse;
        row.dropped = false;
        row.give = slack * row.mobility;
        if (row.bound != Bound::Free) {
            // Without the levers, so that like ropes on one body give alike.
            double sliding = 0;
            for (std::size_t i = 0; i < row.moverCount; ++i) {
                sliding += movers[row.movers[i]].invMass *
                           dot(row.jacobian[i].linear, row.jacobian[i].linear);
            }
            row.give += tieBreak * std::max(sliding, row.mobility / 8);
        }
        if (!(row.mobility > 1e-30)) {
            row.impulse = 0;
            row.status = Status::Off;
        } else if (row.bound == Bound::Free) {
            row.status = Status::Exact;
        } else if (row.bound != Bound::DiscMate) {
            bounded_.push_back(index);
        }
    }
    for (const std::uint32_t index : bounded_) {
        guessStatus(index);
    }
    stale_ = true;
}

void RowSolver::guessStatus(std::uint32_t index) {
    Equation& row = equations[index];
    if (row.bound == Bound::Disc) {
        Equation& mate = equations[index + 1];
        const Vec2 impulse{row.impulse, mate.impulse};
        row.status = mate.status =
            length(impulse) >= 0.999 * row.cap ? Status::Capped : Status::Exact;
        setDisc(index, impulse);
        return;
    }
    if ((row.impulse > 0 && row.low == -infinity) || (row.impulse < 0 && row.high == infinity)) {
        setImpulse(row, 0);
    }
    row.cap = capOf(row);
    if (isSlack(row)) {
        row.status = Status::Idle;
    } else if (std::abs(row.impulse) >= 0.999 * row.cap) {
        row.status = Status::Capped;
        setImpulse(row, std::copysign(row.cap, row.impulse));
    } else {
        row.status = inPlay(row, row.impulse > 0);
    }
}

void RowSolver::setStatus(Equation& row, Status status) {
    row.status = status;
    if (row.bound == Bound::Disc) {
        (&row + 1)->status = status;
    }
    stale_ = true;
}

/// Whether a row that is held at a bound wants to leave it.
bool RowSolver::release(std::uint32_t index) const {
    const Equation& row = equations[index];
    if (row.solved() || row.cap == 0) {
        return false;
    }
    if (row.bound == Bound::Disc) {
        return length(discTrial(index)) < row.cap * (1 - 1e-9);
    }
    const double now = softRate(row);
    if (isSlack(row)) {
        return now < row.low - rateTolerance || now > row.high + rateTolerance;
    }
    return row.impulse > 0 ? now > row.low + rateTolerance : now < row.high - rateTolerance;
}

/// Puts out a row that has passed a bound.
bool RowSolver::clamp(std::uint32_t index) {
    Equation& row = equations[index];
    if (!row.solved()) {
        return false;
    }
    if (row.bound == Bound::Disc) {
        const Vec2 impulse{row.impulse, equations[index + 1].impulse};
        if (length(impulse) <= row.cap * (1 + 1e-9)) {
            return false;
        }
        setDisc(index, impulse);
        setStatus(row, Status::Capped);
    } else if ((row.status == Status::AtLow && row.impulse < 0) ||
               (row.status == Status::AtHigh && row.impulse > 0)) {
        setImpulse(row, 0);
        setStatus(row, Status::Idle);
    } else if (row.bound != Bound::Yield && std::abs(row.impulse) > row.cap * (1 + 1e-9)) {
        setImpulse(row, std::copysign(row.cap, row.impulse));
        setStatus(row, Status::Capped);
    }
    return !row.solved();
}

bool RowSolver::changeActiveSet(int pass) {
    // Releases are judged first, since clamping disturbs the rates.
    changing_.clear();
    for (const std::uint32_t index : bounded_) {
        if (release(index)) {
            changing_.push_back(index);
        }
    }
    for (const std::uint32_t index : bounded_) {
        const Equation& row = equations[index];
        if (pass == eagerPass && !changing_.empty() && row.near && row.status == Status::Idle) {
            changing_.push_back(index);
        }
    }
    for (const std::uint32_t index : changing_) {
        Equation& row = equations[index];
        // Kept in `work_` until the clamps are done: which of its two rates the row is nearer.
        const double now = softRate(row);
        work_[index] = isSlack(row) ? (row.high - now) - (now - row.low) : row.impulse;
    }
    bool changed = !changing_.empty();
    for (const std::uint32_t index : bounded_) {
        changed = clamp(index) || changed;
    }
    for (const std::uint32_t index : changing_) {
        setStatus(equations[index], inPlay(equations[index], work_[index] > 0));
    }
    if (changed) {
        return true;
    }
    // Only now may a row yield, the weakest for its load first.
    Equation* weakest = nullptr;
    double overload = 1 + 1e-9;
    for (const std::uint32_t index : bounded_) {
        Equation& row = equations[index];
        if (row.bound == Bound::Yield && std::abs(row.impulse) > overload * row.cap) {
            overload = std::abs(row.impulse) / row.cap;
            weakest = &row;
        }
    }
    if (weakest != nullptr) {
        setImpulse(*weakest, std::copysign(weakest->cap, weakest->impulse));
        setStatus(*weakest, Status::Capped);
    }
    return weakest != nullptr;
}

/// Brings up to date the caps that depend on other impulses, and the directions of full discs.
bool RowSolver::followCaps() {
    constexpr double closeEnough = 1e-3;
    bool changed = false;
    for (const std::uint32_t index : bounded_) {
        Equation& row = equations[index];
        if (row.bound == Bound::Disc && row.status == Status::Capped) {
            const Vec2 before{row.impulse, equations[index + 1].impulse};
            const Vec2 after = row.cap * normalised(discTrial(index));
            if (length(after - before) > closeEnough * row.cap) {
                setDisc(index, after);
                changed = true;
            }
            continue;
        }
        const double cap = capOf(row);
        if (row.status != Status::Capped) {
            row.cap = cap;
            changed =
                changed || (row.bound != Bound::Disc && std::abs(row.impulse) > cap * (1 + 1e-9));
        } else if (std::abs(cap - row.cap) > closeEnough * row.cap) {
            // A row that has had nothing to push with tries to hold, and slips if it must.
            if (row.cap == 0 && row.low == row.high) {
                setStatus(row, Status::Exact);
            } else {
                setImpulse(row, row.impulse == 0 ? 0 : std::copysign(cap, row.impulse));
            }
            row.cap = cap;
            changed = true;
        }
    }
    return changed;
}

/// Returns whether a bound cut the step short.
bool RowSolver::stepToFirstBound() {
    const auto boundAhead = [&](std::uint32_t index) {
        const Equation& row = equations[index];
        if (work_[index] > 0) {
            return row.status == Status::AtHigh ? 0 : row.cap;
        }
        return row.status == Status::AtLow ? 0 : -row.cap;
    };
    const auto shareFor = [&](std::uint32_t index) {
        const Equation& row = equations[index];
        const bool stops = work_[index] != 0 && row.bound != Bound::Disc;
        return stops ? std::max((boundAhead(index) - row.impulse) / work_[index], 0.0) : infinity;
    };
    double share = 1;
    for (const std::uint32_t index : bounded_) {
        share = std::min(share, shareFor(index));
    }
    changing_.clear();
    for (const std::uint32_t index : bounded_) {
        if (share < 1 && shareFor(index) <= share * (1 + 1e-9)) {
            changing_.push_back(index);
        }
    }
    takeStep(share);
    for (const std::uint32_t index : changing_) {
        Equation& row = equations[index];
        setImpulse(row, boundAhead(index));
        setStatus(row, isSlack(row) ? Status::Idle : Status::Capped);
    }
    return !changing_.empty();
}

void RowSolver::solve() {
    int rounds = 0;
    int bold = boldPasses;
    for (int pass = 0; pass < lastPass; ++pass) {
        findStep();
        if (bold > 0) {
            takeStep(1);
        } else if (stepToFirstBound()) {
            continue;
        }
        if (changeActiveSet(pass)) {
            --bold;
        } else if (++rounds > capRounds || !followCaps()) {
            return;
        }
    }
    // Out of time. The bounded rows stay as they are, which is within bounds, and the rest hold.
    for (const std::uint32_t index : bounded_) {
        Equation& row = equations[index];
        setStatus(row, isSlack(row) ? Status::Idle : Status::Capped);
    }
    findStep();
    takeStep(1);
    begin();
}

} // namespace fulcrum::detail
