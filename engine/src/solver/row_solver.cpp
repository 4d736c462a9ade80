// The linear algebra, and the iterative sweep. active_set.cpp decides which rows are in play.
#include "solver/row_solver.hpp"

namespace fulcrum::detail {

void RowSolver::shape(const Elimination& elimination, std::span<const std::uint32_t> sizes) {
    factor_.shape(elimination, sizes);
    work_.assign(equations.size(), 0);
    terms_.clear();
    termStarts_.assign(1, 0);
    std::vector<std::vector<Term>> rowsOn(movers.size());
    for (std::uint32_t index = 0; index < equations.size(); ++index) {
        const Equation& row = equations[index];
        for (std::uint8_t own = 0; own < row.moverCount; ++own) {
            if (movers[row.movers[own]].invMass > 0) {
                for (const Term& earlier : rowsOn[row.movers[own]]) {
                    terms_.push_back({earlier.column, own, earlier.other});
                }
                rowsOn[row.movers[own]].push_back({index, own, own});
            }
        }
        termStarts_.push_back(static_cast<std::uint32_t>(terms_.size()));
    }
}

void RowSolver::applyImpulses() {
    for (const Equation& row : equations) {
        if (row.impulse != 0) {
            push(row, row.impulse);
        }
    }
}

void RowSolver::factor() {
    // Under this share of its diagonal, a pivot is rounding error or a joint's own tiny error.
    constexpr double leastPivot = 1e-10;
    dropped_.clear();
    for (std::uint32_t index = 0; index < equations.size(); ++index) {
        Equation& row = equations[index];
        if (!row.solved()) {
            factor_.skipRow(index);
            continue;
        }
        for (std::uint32_t at = termStarts_[index]; at < termStarts_[index + 1]; ++at) {
            const Term term = terms_[at];
            const Equation& other = equations[term.column];
            factor_.add(term.column, through(movers[row.movers[term.own]], row.jacobian[term.own],
                                             other.jacobian[term.other]));
        }
        for (std::uint32_t i = 0; i < row.blockSize && row.blockFirst + i < index; ++i) {
            factor_.add(row.blockFirst + i, row.block[i]);
        }
        row.dropped =
            !factor_.finishRow(index, row.mobility + softness(index), leastPivot * row.mobility);
        if (row.dropped) {
            dropped_.push_back(index);
        }
    }
    stale_ = false;
}

void RowSolver::findStep() {
    if (stale_) {
        factor();
    }
    for (std::size_t i = 0; i < equations.size(); ++i) {
        const Equation& row = equations[i];
        const double wanted = row.status == Equation::Status::AtHigh ? row.high : row.low;
        work_[i] = row.solved() ? wanted - softRate(row) : 0;
    }
    factor_.solve(work_);
}

void RowSolver::takeStep(double share) {
    for (std::size_t i = 0; i < equations.size(); ++i) {
        if (work_[i] != 0) {
            push(equations[i], share * work_[i]);
            equations[i].impulse += share * work_[i];
        }
    }
}

// Impulses along a null vector move nothing, so removing them leaves the least that do the job.
void RowSolver::shareLoads(std::uint64_t turn) {
    const std::size_t count = std::min<std::size_t>(dropped_.size(), 8);
    for (std::size_t k = 0; k < count; ++k) {
        factor_.nullVector(dropped_[(turn * count + k) % dropped_.size()], work_);
        double along = 0;
        double square = 0;
        bool bounded = false;
        for (std::size_t i = 0; i < equations.size(); ++i) {
            if (equations[i].bound != Equation::Bound::Free) {
                bounded = bounded || std::abs(work_[i]) > 1e-3;
                work_[i] = 0;
            }
            along += work_[i] * equations[i].impulse;
            square += work_[i] * work_[i];
        }
        for (std::size_t i = 0; i < equations.size() && !bounded && square > 0; ++i) {
            setImpulse(equations[i], equations[i].impulse - work_[i] * along / square);
        }
    }
}

double RowSolver::capOf(const Equation& row) const {
    if (row.bound == Equation::Bound::Friction) {
        double load = 0;
        for (std::uint32_t i = 0; i < row.parentCount; ++i) {
            load += std::abs(equations[row.parent + i].impulse);
        }
        return row.factor * load;
    }
    if (row.bound == Equation::Bound::Remainder) {
        const double used = equations[row.parent].impulse;
        return std::sqrt(std::max(row.factor * row.factor - used * used, 0.0));
    }
    return row.cap;
}

// A step down the slope, the same size in both directions, so that clamping its length is right.
Vec2 RowSolver::discTrial(std::uint32_t index) const {
    const Equation& x = equations[index];
    const Equation& y = equations[index + 1];
    const double stiffest = x.mobility + softness(index) + y.mobility + softness(index + 1);
    return Vec2{x.impulse, y.impulse} - Vec2{softRate(x) - x.low, softRate(y) - y.low} / stiffest;
}

void RowSolver::setDisc(std::uint32_t index, Vec2 impulse) {
    const double size = length(impulse);
    const double scale = size > equations[index].cap ? equations[index].cap / size : 1;
    setImpulse(equations[index], scale * impulse.x);
    setImpulse(equations[index + 1], scale * impulse.y);
}

void RowSolver::sweep() {
    for (std::uint32_t index = 0; index < equations.size(); ++index) {
        Equation& row = equations[index];
        if (row.status == Equation::Status::Off || row.bound == Equation::Bound::DiscMate) {
            continue;
        }
        if (row.bound == Equation::Bound::Disc) {
            setDisc(index, discTrial(index));
            continue;
        }
        const double mass = 1 / (row.mobility + softness(index));
        const double now = softRate(row);
        const double impulse = std::max(row.impulse + mass * (row.low - now), 0.0) +
                               std::min(row.impulse + mass * (row.high - now), 0.0);
        const double cap = capOf(row);
        setImpulse(row, std::min(std::max(impulse, -cap), cap));
    }
}

} // namespace fulcrum::detail
