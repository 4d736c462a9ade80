// The arithmetic of L D L^T in 3 x 3 blocks. A `Column` is a block's column: a Twist of lanes, or
// for one mechanism a vector register with its three numbers side by side. Both give the same bits.
#pragma once

#include "solver/factor/pattern.hpp"
#include "solver/factor/simd.hpp"

#include <array>
#include <cstring>

namespace fulcrum::detail {

/// By columns. Its rows are those of the later body.
template <class Real> using Block = std::array<Twist<Real>, 3>;

/// Only its lower half counts. Factoring leaves L there, and the reciprocals of D on the diagonal.
template <class Real> struct Diagonal {
    Block<Real> block{};
    Real mass{}; ///< this and the next: under which no pivot can lie, but for rounding
    Real inertia{};
};

/// A block that no row has a share in stays out of use, and costs nothing.
struct BlockUse {
    bool set = false;
};

template <class Real> struct BlockMatrix {
    const std::uint32_t* starts = nullptr; ///< this and the next two: as in Pattern
    const std::uint32_t* rows = nullptr;
    const std::uint32_t* targets = nullptr;
    std::size_t columnCount = 0;
    Diagonal<Real>* diagonals = nullptr;
    Block<Real>* blocks = nullptr;
    BlockUse* uses = nullptr;
};

/// A Twist<double> in one register, or in two. `Width` keeps each processor's code apart.
template <class Width> struct PackedColumn {
    using Doubles = typename Width::Doubles;
    static constexpr std::size_t count = sizeof(Twist<double>) / sizeof(Doubles);

    std::array<Doubles, count> parts{};

    PackedColumn() = default;
    [[gnu::always_inline]] PackedColumn(const Twist<double>& twist) {
        if constexpr (count == 1) {
            std::memcpy(parts.data(), &twist, sizeof twist);
        } else {
            std::memcpy(&parts[0], &twist.x, sizeof(Doubles));
            std::memcpy(&parts[1], &twist.turn, sizeof(Doubles));
        }
    }
    PackedColumn(double x, double y, double turn) {
        if constexpr (count == 1) {
            parts = {Doubles{x, y, turn, 0}};
        } else {
            parts = {Doubles{x, y}, Doubles{turn, 0}};
        }
    }

    template <class PartOf> static PackedColumn of(const PartOf& partOf) {
        PackedColumn out;
        out.parts[0] = partOf(0);
        if constexpr (count == 2) {
            out.parts[1] = partOf(1);
        }
        return out;
    }
    friend PackedColumn operator+(const PackedColumn& a, const PackedColumn& b) {
        return of([&](std::size_t i) { return a.parts[i] + b.parts[i]; });
    }
    friend PackedColumn operator-(const PackedColumn& a, const PackedColumn& b) {
        return of([&](std::size_t i) { return a.parts[i] - b.parts[i]; });
    }
    friend PackedColumn operator*(const PackedColumn& a, const PackedColumn& b) {
        return of([&](std::size_t i) { return a.parts[i] * b.parts[i]; });
    }
    friend PackedColumn operator*(double s, const PackedColumn& a) {
        return of([&](std::size_t i) { return s * a.parts[i]; });
    }
    friend double sum(const PackedColumn& a) {
        return a.parts[0][0] + a.parts[0][1] + a.parts[count - 1][count == 1 ? 2 : 0];
    }
    friend void put(Twist<double>& to, const PackedColumn& a) {
        std::memcpy(&to.x, &a.parts[0], sizeof(Doubles));
        if constexpr (count == 2) {
            std::memcpy(&to.turn, &a.parts[1], sizeof(Doubles));
        }
    }
};

template <class Real, class Column> struct Elimination {
    using Vector = Twist<Real>;

    [[gnu::flatten]] static void factor(const BlockMatrix<Real>& given) {
        const BlockMatrix<Real> m = given; // which no store can then be thought to change
        const std::uint32_t* targets = m.targets;
        for (std::size_t column = 0; column < m.columnCount; ++column) {
            const Pivot pivot = factored(m.diagonals[column]);
            const std::uint32_t first = m.starts[column];
            for (std::uint32_t at = first, end = m.starts[column + 1]; at < end; ++at) {
                if (m.uses[at].set) {
                    eliminate(m, pivot, first, at, targets);
                }
                targets += at - first;
            }
        }
    }

    /// Replaces impulses by the velocities that they give.
    [[gnu::flatten]] static void solve(const BlockMatrix<Real>& given, Vector* x) {
        const BlockMatrix<Real> m = given;
        for (std::size_t column = 0; column < m.columnCount; ++column) {
            const Pivot pivot = pivotIn(m.diagonals[column].block);
            const Real yx = x[column].x;
            const Real yy = x[column].y - pivot.yx * yx;
            const Real yt = (x[column].turn - pivot.tx * yx) - pivot.ty * yy;
            for (std::uint32_t at = m.starts[column], end = m.starts[column + 1]; at < end; ++at) {
                if (m.uses[at].set) {
                    take(x[m.rows[at]], times(columnsOf(m.blocks[at]), yx, yy, yt));
                }
            }
            x[column].x = pivot.xx * yx;
            x[column].y = pivot.yy * yy;
            x[column].turn = pivot.tt * yt;
        }
        for (std::size_t column = m.columnCount; column-- > 0;) {
            Columns sums{};
            for (std::uint32_t at = m.starts[column + 1], end = m.starts[column]; at-- > end;) {
                if (m.uses[at].set) {
                    const Column later = x[m.rows[at]];
                    const Columns block = columnsOf(m.blocks[at]);
                    sums = {sums.x + block.x * later, sums.y + block.y * later,
                            sums.turn + block.turn * later};
                }
            }
            const Pivot pivot = pivotIn(m.diagonals[column].block);
            const Real turn = x[column].turn - sum(sums.turn);
            const Real y = (x[column].y - sum(sums.y)) - pivot.ty * turn;
            put(x[column],
                Column{((x[column].x - sum(sums.x)) - pivot.tx * turn) - pivot.yx * y, y, turn});
        }
    }

private:
    struct Pivot {
        Real xx, yx, tx, yy, ty, tt;
    };
    struct Columns {
        Column x, y, turn;
    };

    static Pivot pivotIn(const Block<Real>& a) {
        return {a[0].x, a[0].y, a[0].turn, a[1].y, a[1].turn, a[2].turn};
    }
    static Columns columnsOf(const Block<Real>& block) { return {block[0], block[1], block[2]}; }
    static Column times(const Columns& block, Real x, Real y, Real turn) {
        return x * block.x + y * block.y + turn * block.turn;
    }
    static void take(Vector& from, const Column& part) { put(from, Column(from) - part); }

    /// Takes `whole` times the transpose of `other` from a block.
    static void takeProduct(Block<Real>& from, const Columns& whole, const Block<Real>& other) {
        const Columns product{times(whole, other[0].x, other[1].x, other[2].x),
                              times(whole, other[0].y, other[1].y, other[2].y),
                              times(whole, other[0].turn, other[1].turn, other[2].turn)};
        take(from[0], product.x);
        take(from[1], product.y);
        take(from[2], product.turn);
    }

    static Pivot factored(Diagonal<Real>& diagonal) {
        Block<Real>& block = diagonal.block;
        const Pivot a = pivotIn(block);
        const auto inverse = [](Real pivot, Real least) {
            return 1 / (pivot > least ? pivot : least);
        };
        Pivot l{};
        block[0].x = l.xx = inverse(a.xx, diagonal.mass);
        block[0].y = l.yx = a.yx * l.xx;
        block[0].turn = l.tx = a.tx * l.xx;
        block[1].y = l.yy = inverse(a.yy - l.yx * a.yx, diagonal.mass);
        const Real ty = a.ty - l.tx * a.yx;
        block[1].turn = l.ty = ty * l.yy;
        block[2].turn = l.tt = inverse((a.tt - l.tx * a.tx) - l.ty * ty, diagonal.inertia);
        return l;
    }

    /// Turns a block into L's, and takes its products with those above it from the later columns.
    static void eliminate(const BlockMatrix<Real>& m, const Pivot& pivot, std::uint32_t first,
                          std::uint32_t at, const std::uint32_t* targets) {
        Block<Real>& own = m.blocks[at];
        Columns whole = columnsOf(own);
        whole.y = whole.y - pivot.yx * whole.x;
        whole.turn = (whole.turn - pivot.tx * whole.x) - pivot.ty * whole.y;
        put(own[0], pivot.xx * whole.x);
        put(own[1], pivot.yy * whole.y);
        put(own[2], pivot.tt * whole.turn);
        takeProduct(m.diagonals[m.rows[at]].block, whole, own);
        for (std::uint32_t above = first; above < at; ++above) {
            if (m.uses[above].set) {
                const std::uint32_t target = targets[above - first];
                if (!m.uses[target].set) {
                    m.uses[target].set = true;
                    put(m.blocks[target][0], Column{});
                    put(m.blocks[target][1], Column{});
                    put(m.blocks[target][2], Column{});
                }
                takeProduct(m.blocks[target], whole, m.blocks[above]);
            }
        }
    }
};

/// The two halves of the arithmetic, as compiled for some processor.
template <class Real> struct Eliminator {
    void (*factor)(const BlockMatrix<Real>&) = nullptr;
    void (*solve)(const BlockMatrix<Real>&, Twist<Real>*) = nullptr;

    template <class Column> static Eliminator with() {
        return {Elimination<Real, Column>::factor, Elimination<Real, Column>::solve};
    }
};

} // namespace fulcrum::detail
