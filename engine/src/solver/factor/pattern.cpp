#include "solver/factor/pattern.hpp"

#include <algorithm>

namespace fulcrum::detail {
namespace {

constexpr std::uint32_t unplaced = ~0U;

} // namespace

std::uint32_t Pattern::blockOf(std::uint32_t a, std::uint32_t b) const {
    const auto [column, row] = std::minmax(a, b);
    for (std::uint32_t block = row < columnCount() ? starts[column] : starts.back();
         block < starts.back() && block < starts[column + 1]; ++block) {
        if (rows[block] == row) {
            return block;
        }
    }
    return starts.back();
}

void MinimumDegree::start(std::uint32_t nodeCount) {
    neighbours_.resize(std::max<std::size_t>(neighbours_.size(), nodeCount));
    for (std::uint32_t node = 0; node < nodeCount; ++node) {
        neighbours_[node].clear();
    }
    for (Queue& queue : queues_) {
        queue.nodes.clear();
        queue.next = 0;
    }
    places_.assign(nodeCount, unplaced);
    marks_.assign(nodeCount, 0);
    mark_ = 0;
    least_ = 0;
}

void MinimumDegree::join(std::uint32_t a, std::uint32_t b) {
    if (neighbours_[a].size() > neighbours_[b].size()) {
        std::swap(a, b);
    }
    if (a != b && std::ranges::find(neighbours_[a], b) == neighbours_[a].end()) {
        neighbours_[a].push_back(b);
        neighbours_[b].push_back(a);
    }
}

void MinimumDegree::enqueue(std::uint32_t node) {
    const std::size_t degree = neighbours_[node].size();
    queues_.resize(std::max(queues_.size(), degree + 1));
    queues_[degree].nodes.push_back(node);
    least_ = std::min(least_, degree);
}

// First come, first served: a chain then goes from both ends, which gives the processor two
// eliminations to work on at once.
std::uint32_t MinimumDegree::takeLeast() {
    for (;; ++least_) {
        for (Queue& queue = queues_[least_]; queue.next < queue.nodes.size();) {
            const std::uint32_t node = queue.nodes[queue.next++];
            if (places_[node] == unplaced && neighbours_[node].size() == least_) {
                return node;
            }
        }
    }
}

/// Takes a node out of the graph, and joins its neighbours to each other.
void MinimumDegree::bypass(std::uint32_t node) {
    const std::vector<std::uint32_t>& around = neighbours_[node];
    for (const std::uint32_t neighbour : around) {
        std::vector<std::uint32_t>& own = neighbours_[neighbour];
        *std::ranges::find(own, node) = own.back();
        own.pop_back();
        if (around.size() > 1) {
            marks_[neighbour] = ++mark_;
            for (const std::uint32_t other : own) {
                marks_[other] = mark_;
            }
            for (const std::uint32_t other : around) {
                if (marks_[other] != mark_) {
                    own.push_back(other);
                }
            }
        }
        enqueue(neighbour);
    }
}

bool MinimumDegree::eliminate(std::uint64_t budget, Pattern& pattern) {
    const auto count = static_cast<std::uint32_t>(places_.size());
    for (std::uint32_t node = 0; node < count; ++node) {
        enqueue(node);
    }
    pattern.starts.assign(1, 0);
    pattern.rows.clear();
    std::uint64_t cost = 0;
    for (std::uint32_t place = 0; place < count; ++place) {
        const std::uint32_t node = takeLeast();
        const std::vector<std::uint32_t>& around = neighbours_[node];
        cost += around.size() * (around.size() + 1) / 2;
        if (cost > budget) {
            return false;
        }
        places_[node] = place;
        pattern.rows.insert(pattern.rows.end(), around.begin(), around.end());
        pattern.starts.push_back(static_cast<std::uint32_t>(pattern.rows.size()));
        bypass(node);
    }
    for (std::uint32_t& row : pattern.rows) {
        row = places_[row];
    }
    for (std::uint32_t column = 0; column < count; ++column) {
        std::sort(pattern.rows.begin() + pattern.starts[column],
                  pattern.rows.begin() + pattern.starts[column + 1]);
    }
    listTargets(pattern);
    return true;
}

void MinimumDegree::listTargets(Pattern& pattern) {
    pattern.targets.clear();
    for (std::uint32_t column = 0; column < pattern.columnCount(); ++column) {
        cursors_.clear();
        for (std::uint32_t block = pattern.starts[column]; block < pattern.starts[column + 1];
             ++block) {
            const std::uint32_t row = pattern.rows[block];
            for (std::uint32_t& cursor : cursors_) {
                while (pattern.rows[cursor] != row) {
                    ++cursor;
                }
                pattern.targets.push_back(cursor);
            }
            cursors_.push_back(pattern.starts[row]);
        }
    }
}

} // namespace fulcrum::detail
