// Finds the impulses that bring a set of rows to their wanted rates, within their bounds. It knows
// nothing of joints or contacts, and serves for velocities and for small displacements alike.
#pragma once

#include "solver/sparse.hpp"

#include <fulcrum/rows.hpp>

namespace fulcrum::detail {

struct Mover {
    Vec2 velocity{};
    double spin = 0;
    double invMass = 0;
    double invInertia = 0;
};

/// A row pushes up only to keep its rate at `low`, and down only to keep it at `high`.
struct Equation {
    /// Where `cap` comes from.
    enum class Bound : std::uint8_t {
        Free,      ///< there is none, and the row is an equality
        Given,     ///< as set
        Yield,     ///< as set, but so large that only a contradiction reaches it
        Disc,      ///< as set, on the length of this impulse and the next row's
        DiscMate,  ///< that next row
        Friction,  ///< `factor` times the impulses of the parents
        Remainder, ///< what the parent leaves of a disc of radius `factor`
    };
    enum class Status : std::uint8_t { Off, Idle, AtLow, AtHigh, Exact, Capped };

    std::array<Gradient, maxJointBodies> jacobian{};
    std::array<std::uint32_t, maxJointBodies> movers{};
    std::uint8_t moverCount = 0;
    Bound bound = Bound::Free;
    Status status = Status::Off;
    bool dropped = false; ///< it adds nothing to earlier rows
    bool near = false;    ///< it is one-sided, and at its stop or nearly
    std::uint8_t parentCount = 0;
    std::uint8_t blockSize = 0;
    std::uint32_t parent = 0;     ///< the first of them
    std::uint32_t blockFirst = 0; ///< of the soft rows that share one compliance matrix

    double low = 0;
    double high = 0;
    double offset = 0; ///< added to J v: the curvature of the coordinate
    double compliance =
        0; ///< rate given up per unit of impulse; in a block, as a share of J M^-1 J^T
    double mobility = 0; ///< J M^-1 J^T
    double impulse = 0;
    double cap = infinity;
    double factor = 0;
    double give = 0; ///< a little compliance about `start`, which settles ties between bounded rows
    double start = 0;
    std::array<double, maxJointRows> block{}; ///< its row of that matrix

    /// Calls visit(i) for each mover. Nearly all rows have two, and that case is spelt out.
    template <class Visit> [[gnu::always_inline]] void eachMover(const Visit& visit) const {
        if (moverCount == 2) {
            visit(0);
            visit(1);
            return;
        }
        for (std::size_t i = 0; i < moverCount; ++i) {
            visit(i);
        }
    }

    [[nodiscard]] bool solved() const {
        return status == Status::AtLow || status == Status::AtHigh || status == Status::Exact;
    }
};

class RowSolver {
public:
    std::vector<Mover> movers;
    std::vector<Equation> equations;

    /// For the direct methods. Call it once the equations have their movers.
    void shape(const Elimination& elimination, std::span<const std::uint32_t> sizes);

    /// Adds every row's impulse to the movers.
    void applyImpulses();
    /// Guesses from its impulse which bound each row is at. Rows that are Off stay so.
    /// `slack` is a relative compliance for all rows, which tames a contradiction.
    void begin(double slack = 0);
    /// Direct. Later calls reuse the factor while the same rows are in play.
    void solve();
    /// Evens out the impulses of redundant rows, a few at a time, as elastic joints would.
    void shareLoads(std::uint64_t turn);
    [[nodiscard]] bool hasRedundantRows() const { return !dropped_.empty(); }
    /// One iterative pass.
    void sweep();

    [[nodiscard]] double rate(const Equation& row) const {
        double sum = 0;
        row.eachMover([&](std::size_t i) {
            const Mover& mover = movers[row.movers[i]];
            sum +=
                dot(row.jacobian[i].linear, mover.velocity) + row.jacobian[i].angular * mover.spin;
        });
        return sum;
    }

    [[nodiscard]] double mobility(const Equation& row) const {
        double sum = 0;
        row.eachMover([&](std::size_t i) {
            sum += through(movers[row.movers[i]], row.jacobian[i], row.jacobian[i]);
        });
        return sum;
    }

    static double through(const Mover& mover, const Gradient& a, const Gradient& b) {
        return mover.invMass * dot(a.linear, b.linear) + mover.invInertia * a.angular * b.angular;
    }

private:
    /// An entry of J M^-1 J^T left of the diagonal, through one mover.
    struct Term {
        std::uint32_t column = 0;
        std::uint8_t own = 0; // which of each row's movers it is
        std::uint8_t other = 0;
    };

    void push(const Equation& row, double impulse) {
        row.eachMover([&](std::size_t i) {
            Mover& mover = movers[row.movers[i]];
            mover.velocity += (impulse * mover.invMass) * row.jacobian[i].linear;
            mover.spin += impulse * mover.invInertia * row.jacobian[i].angular;
        });
    }
    void setImpulse(Equation& row, double impulse) {
        push(row, impulse - row.impulse);
        row.impulse = impulse;
    }
    /// The rate with offset and compliance, which is what `low` and `high` bound.
    [[nodiscard]] double softRate(const Equation& row) const {
        double sum = rate(row) + row.offset + row.give * (row.impulse - row.start);
        if (row.blockSize == 0) {
            return sum + row.compliance * row.impulse;
        }
        for (std::uint32_t i = 0; i < row.blockSize; ++i) {
            sum += row.block[i] * equations[row.blockFirst + i].impulse;
        }
        return sum;
    }
    [[nodiscard]] double softness(std::uint32_t index) const {
        const Equation& row = equations[index];
        return row.give + (row.blockSize == 0 ? row.compliance : row.block[index - row.blockFirst]);
    }
    [[nodiscard]] double capOf(const Equation& row) const;
    [[nodiscard]] Vec2 discTrial(std::uint32_t index) const;
    void setDisc(std::uint32_t index, Vec2 impulse);

    void factor();
    /// Leaves in work_ the change of impulse that satisfies the rows in play.
    void findStep();
    void takeStep(double share);
    void guessStatus(std::uint32_t index);
    void setStatus(Equation& row, Equation::Status status);
    [[nodiscard]] bool release(std::uint32_t index) const;
    bool stepToFirstBound();
    bool clamp(std::uint32_t index);
    bool changeActiveSet(int pass);
    bool followCaps();

    SparseFactor factor_;
    std::vector<Term> terms_;
    std::vector<std::uint32_t> termStarts_;
    std::vector<std::uint32_t> bounded_;
    std::vector<std::uint32_t> dropped_;
    std::vector<std::uint32_t> changing_;
    std::vector<double> work_;
    bool stale_ = true;
};

} // namespace fulcrum::detail
