// A sparse L D L^T factor, and the order of elimination that keeps it sparse.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace fulcrum::detail {

/// Nodes are blocks of rows, and two nodes are coupled when they share a clique (here, a body).
struct Elimination {
    std::vector<std::uint32_t> order{};
    /// For each node, those that it is coupled to when its turn comes.
    std::vector<std::vector<std::uint32_t>> coupled{};
};

/// Minimum degree first, which fills nothing in on a chain or a tree.
/// Gives up if a factorisation would take more than `budget` multiplications.
std::optional<Elimination> eliminate(std::span<const std::uint32_t> sizes,
                                     std::span<const std::vector<std::uint32_t>> cliques,
                                     double budget);

class SparseFactor {
public:
    /// Rows are numbered in the order of elimination.
    void shape(const Elimination& elimination, std::span<const std::uint32_t> sizes);

    /// Rows are factored in turn: add to the entries left of the diagonal, then finish the row.
    void add(std::uint32_t column, double value) { work_[column] += value; }
    /// Returns false if the pivot is under `least`: the row depends on earlier ones, and is
    /// dropped.
    bool finishRow(std::uint32_t row, double diagonal, double least);
    void skipRow(std::uint32_t row);

    /// In place. Dropped and skipped rows get 0.
    void solve(std::span<double> x) const;
    /// The combination of rows that shows a dropped row to be redundant.
    void nullVector(std::uint32_t row, std::span<double> x) const;

private:
    struct Entry {
        std::uint32_t column = 0;
        std::uint32_t place = 0; // in rows_ and values_
    };

    void substituteBack(std::span<double> x) const;
    [[nodiscard]] std::span<const Entry> entriesOf(std::uint32_t row) const {
        return std::span(entries_).subspan(rowStarts_[row], rowStarts_[row + 1] - rowStarts_[row]);
    }

    std::vector<std::uint32_t> columnStarts_;
    std::vector<std::uint32_t> rows_;
    std::vector<double> values_;
    std::vector<std::uint32_t> rowStarts_;
    std::vector<Entry> entries_;
    std::vector<double> invPivots_;
    std::vector<double> work_;
};

} // namespace fulcrum::detail
