#include "solver/sparse.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <queue>

namespace fulcrum::detail {
namespace {

/// Adds a sorted clique to a node's sorted neighbours, without the node itself or `gone`.
void absorb(std::vector<std::uint32_t>& neighbours, std::span<const std::uint32_t> clique,
            std::uint32_t self, std::uint32_t gone, std::vector<std::uint32_t>& scratch) {
    scratch.clear();
    std::ranges::set_union(neighbours, clique, std::back_inserter(scratch));
    std::erase_if(scratch, [&](std::uint32_t node) { return node == self || node == gone; });
    neighbours.assign(scratch.begin(), scratch.end());
}

double rowsIn(std::span<const std::uint32_t> nodes, std::span<const std::uint32_t> sizes) {
    return std::accumulate(nodes.begin(), nodes.end(), 0.0,
                           [&](double sum, std::uint32_t node) { return sum + sizes[node]; });
}

} // namespace

std::optional<Elimination> eliminate(std::span<const std::uint32_t> sizes,
                                     std::span<const std::vector<std::uint32_t>> cliques,
                                     double budget) {
    Elimination result;
    result.coupled.resize(sizes.size());
    std::vector<std::uint32_t> scratch;
    for (const std::vector<std::uint32_t>& clique : cliques) {
        if (const double rows = rowsIn(clique, sizes); rows * rows * rows / 6 > budget) {
            return {};
        }
        for (const std::uint32_t node : clique) {
            absorb(result.coupled[node], clique, node, node, scratch);
        }
    }
    using Candidate = std::pair<std::size_t, std::uint32_t>; // degree, node
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
    for (std::uint32_t node = 0; node < sizes.size(); ++node) {
        queue.emplace(result.coupled[node].size(), node);
    }
    std::vector<bool> done(sizes.size());
    for (; !queue.empty();) {
        const auto [degree, node] = queue.top();
        queue.pop();
        if (done[node] || degree != result.coupled[node].size()) {
            continue;
        }
        done[node] = true;
        result.order.push_back(node);
        const double height = rowsIn(result.coupled[node], sizes) + sizes[node] / 2.0;
        budget -= sizes[node] * height * height / 2;
        if (budget < 0) {
            return {};
        }
        for (const std::uint32_t other : result.coupled[node]) {
            absorb(result.coupled[other], result.coupled[node], other, node, scratch);
            queue.emplace(result.coupled[other].size(), other);
        }
    }
    return result;
}

void SparseFactor::shape(const Elimination& elimination, std::span<const std::uint32_t> sizes) {
    std::vector<std::uint32_t> firstRows(sizes.size());
    std::uint32_t count = 0;
    for (const std::uint32_t node : elimination.order) {
        firstRows[node] = count;
        count += sizes[node];
    }
    columnStarts_.assign(1, 0);
    rows_.clear();
    std::vector<std::uint32_t> below;
    for (const std::uint32_t node : elimination.order) {
        below.clear();
        const auto addRowsOf = [&](std::uint32_t other) {
            for (std::uint32_t i = 0; i < sizes[other]; ++i) {
                below.push_back(firstRows[other] + i);
            }
        };
        addRowsOf(node);
        std::ranges::for_each(elimination.coupled[node], addRowsOf);
        std::ranges::sort(below);
        for (std::uint32_t i = 1; i <= sizes[node]; ++i) {
            rows_.insert(rows_.end(), below.begin() + i, below.end());
            columnStarts_.push_back(static_cast<std::uint32_t>(rows_.size()));
        }
    }
    // The same entries again, listed by row.
    rowStarts_.assign(count + 2, 0);
    for (const std::uint32_t row : rows_) {
        ++rowStarts_[row + 2];
    }
    std::partial_sum(rowStarts_.begin(), rowStarts_.end(), rowStarts_.begin());
    entries_.resize(rows_.size());
    for (std::uint32_t column = 0; column < count; ++column) {
        for (std::uint32_t at = columnStarts_[column]; at < columnStarts_[column + 1]; ++at) {
            entries_[rowStarts_[rows_[at] + 1]++] = {column, at};
        }
    }
    values_.assign(rows_.size(), 0);
    invPivots_.assign(count, 0);
    work_.assign(count, 0);
}

bool SparseFactor::finishRow(std::uint32_t row, double diagonal, double least) {
    for (const Entry entry : entriesOf(row)) {
        const double scaled = work_[entry.column]; // L(row, column) * D(column)
        work_[entry.column] = 0;
        values_[entry.place] = scaled * invPivots_[entry.column];
        if (values_[entry.place] == 0) {
            continue;
        }
        for (std::uint32_t at = columnStarts_[entry.column]; at < entry.place; ++at) {
            work_[rows_[at]] -= values_[at] * scaled;
        }
        diagonal -= values_[entry.place] * scaled;
    }
    invPivots_[row] = diagonal > least ? 1 / diagonal : 0;
    return diagonal > least;
}

void SparseFactor::skipRow(std::uint32_t row) {
    for (const Entry entry : entriesOf(row)) {
        values_[entry.place] = 0;
    }
    invPivots_[row] = 0;
}

void SparseFactor::solve(std::span<double> x) const {
    for (std::size_t column = 0; column < x.size(); ++column) {
        const double value = x[column];
        for (std::uint32_t at = columnStarts_[column]; at < columnStarts_[column + 1]; ++at) {
            x[rows_[at]] -= values_[at] * value;
        }
        x[column] = value * invPivots_[column];
    }
    substituteBack(x);
}

void SparseFactor::nullVector(std::uint32_t row, std::span<double> x) const {
    std::ranges::fill(x, 0);
    x[row] = 1;
    substituteBack(x);
}

void SparseFactor::substituteBack(std::span<double> x) const {
    for (std::size_t column = x.size(); column-- > 0;) {
        double value = x[column];
        for (std::uint32_t at = columnStarts_[column]; at < columnStarts_[column + 1]; ++at) {
            value -= values_[at] * x[rows_[at]];
        }
        x[column] = value;
    }
}

} // namespace fulcrum::detail
