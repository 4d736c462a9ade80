// The factor of M + sum(stiffness J^T J), in 3 x 3 blocks on the graph of bodies. The masses make
// it positive definite, so rows that are redundant, contradictory or empty need no care.
#pragma once

#include "solver/factor/elimination.hpp"

namespace fulcrum::detail {

template <class Real> class Factor {
public:
    Eliminator<Real> eliminator;

    /// Bodies past the pattern's last column do not move. What is added for them goes to waste.
    void start(const Pattern& pattern, std::size_t bodyCount) {
        diagonals_.resize(std::max(diagonals_.size(), bodyCount));
        blocks_.resize(std::max<std::size_t>(blocks_.size(), pattern.starts.back() + 1));
        uses_.assign(pattern.starts.back() + 1, BlockUse{});
        matrix_ = {pattern.starts.data(), pattern.rows.data(), pattern.targets.data(),
                   pattern.columnCount(), diagonals_.data(),   blocks_.data(),
                   uses_.data()};
    }

    /// A body that cannot turn has an infinite inertia.
    void setMass(std::size_t body, Real mass, Real inertia) {
        const Real zero{};
        diagonals_[body] = {
            {Twist<Real>{mass, zero, zero}, {zero, mass, zero}, {zero, zero, inertia}},
            mass,
            inertia};
    }
    Block<Real>& diagonal(std::size_t body) { return diagonals_[body].block; }
    Block<Real>& block(std::size_t index) {
        if (!uses_[index].set) {
            uses_[index].set = true;
            blocks_[index] = {};
        }
        return blocks_[index];
    }

    void factor() { eliminator.factor(matrix_); }

    /// Replaces impulses by the velocities that they give.
    void solve(std::span<Twist<Real>> x) const {
        eliminator.solve(matrix_, x.data());
        for (Twist<Real>& fixed : x.subspan(matrix_.columnCount)) {
            fixed = {};
        }
    }

private:
    BlockMatrix<Real> matrix_;
    std::vector<Diagonal<Real>> diagonals_;
    std::vector<Block<Real>> blocks_;
    std::vector<BlockUse> uses_;
};

} // namespace fulcrum::detail
