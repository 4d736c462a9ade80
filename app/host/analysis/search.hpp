// The search for the best point of a unit cube: a coarse look at all of it, since such problems
// have many local minima, and then NLopt's local methods from the best places. Which points are
// tried depends only on their scores, and not on the threads.
#pragma once

#include <any>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace fulcrum::host {

using Point = std::vector<double>;

struct Bound {
    enum class Relation : std::uint8_t { Equal, AtMost, AtLeast };

    Relation relation = Relation::Equal;
    double value = 0;
};

/// What a point comes to. NaN stands for what it does not have.
struct Score {
    std::vector<double> bounded{}; ///< one for each bound
    double cost = 0;
    /// For a fit: the cost over the first eighth and the first third of the data, in which there
    /// are fewer cycles to be out of step with, and so fewer false minima.
    std::array<double, 2> earlyCosts{};
    std::any details{}; ///< the caller's own
};

struct Problem {
    Point start{}; ///< tried first, and kept if nothing is better
    std::vector<Bound> bounds{};
    bool hasCost = false;
    /// For a fit: a cost under this is so good that there is no need to look further afield.
    std::optional<double> goodFit{};
    unsigned threads = 0;
    /// On several threads at once. Nothing ends the search.
    std::function<std::optional<Score>(const Point&)> score{};
    /// Is told of each score that is the best so far, by one thread at a time, and last of the
    /// answer. It is `met` if it is within a thousandth of every bound.
    std::function<void(const Score&, bool met)> improved{};
};

void search(const Problem& problem);
/// About how many points it tries, if the bounds can be met.
std::size_t usualEffort(const Problem& problem);

} // namespace fulcrum::host
