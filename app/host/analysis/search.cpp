#include "host/analysis/search.hpp"

#include "host/analysis/experiment.hpp"

#include <nlopt.h>

#include <atomic>
#include <mutex>

namespace fulcrum::host {
namespace searching {
namespace {

/// Shares of a bound's size. One that is `met` is reported so. While a cost is brought down, an
/// equality may be off by `slack`. With no cost, the search ends at `exact`.
constexpr double met = 1e-3;
constexpr double slack = 3e-4;
constexpr double exact = 1e-6;
/// The miss of a bound whose measure a run does not have, and the cost of a run that has failed.
constexpr double farOff = 1e6;

constexpr int mostLooks = 3;
constexpr int mostPolishes = 12;

std::size_t coarseCount(const Problem& problem) {
    return std::max<std::size_t>(32 * problem.start.size(), 48) * (problem.goodFit ? 2 : 1);
}
std::size_t startCount(const Problem& problem) {
    return std::max<std::size_t>(problem.start.size(), 4);
}
int localBudget(const Problem& problem) {
    const auto n = static_cast<int>(problem.start.size());
    return 3 * n * n + 12 * n + 12;
}

/// Roberts's additive sequence, which is even in any number of dimensions, and along each.
Point evenPoint(std::size_t dimensions, std::size_t index) {
    double ratio = 2; // the root of x^(n + 1) = x + 1
    for (int i = 0; i < 64; ++i) {
        ratio = power(1 + ratio, 1 / static_cast<double>(dimensions + 1));
    }
    Point point;
    for (double stride = 1 / ratio; point.size() < dimensions; stride /= ratio) {
        const double place = 0.5 + stride * static_cast<double>(index);
        point.push_back(place - std::floor(place));
    }
    return point;
}

struct Candidate {
    Point point{};
    Score score{};
};

/// Puts bounds and costs of any size on one scale.
class Judge {
public:
    Judge(const Problem& problem, std::span<const Candidate> coarse) : problem_(&problem) {
        for (std::size_t i = 0; i < problem.bounds.size(); ++i) {
            const double size = std::abs(problem.bounds[i].value);
            sizes_.push_back(size > 0 ? size : typical(coarse, [i](const Score& each) {
                return each.bounded[i];
            }));
        }
        costSize_ = typical(coarse, [](const Score& each) { return each.cost; });
    }

    /// Above zero if the value is too high, or for a least value, too low.
    [[nodiscard]] double missOf(const Score& score, std::size_t i) const {
        const Bound& bound = problem_->bounds[i];
        const double over = (score.bounded[i] - bound.value) / sizes_[i];
        return std::abs(over) < farOff ? (bound.relation == Bound::Relation::AtLeast ? -over : over)
                                       : farOff;
    }

    /// The root of the squares of what the bounds are missed by, beyond their allowances.
    [[nodiscard]] double excess(const Score& score, double ofEqual, double ofOthers = 0) const {
        double sum = 0;
        for (std::size_t i = 0; i < sizes_.size(); ++i) {
            const double miss = missOf(score, i);
            const bool equal = problem_->bounds[i].relation == Bound::Relation::Equal;
            sum += power(std::max(equal ? std::abs(miss) - ofEqual : miss - ofOthers, 0.0), 2);
        }
        return std::sqrt(sum);
    }

    [[nodiscard]] double scaled(double cost) const {
        return std::isfinite(cost) ? std::min(cost / costSize_, farOff) : farOff;
    }

    [[nodiscard]] bool meets(const Score& score) const {
        return excess(score, met, met) == 0 && std::isfinite(score.cost);
    }

    /// Less is better. Every point that meets the bounds comes before any that does not.
    [[nodiscard]] double merit(const Score& score) const {
        if (!problem_->hasCost) {
            return excess(score, exact);
        }
        const double missed = excess(score, slack);
        const double cost = scaled(score.cost);
        return missed > 0 ? 1 + missed : cost / (1 + std::abs(cost));
    }

private:
    /// The median size of those that have one.
    template <class Of> static double typical(std::span<const Candidate> all, const Of& of) {
        std::vector<double> sizes;
        for (const Candidate& each : all) {
            if (const double size = std::abs(of(each.score)); size > 0 && size < infinity) {
                sizes.push_back(size);
            }
        }
        std::ranges::sort(sizes);
        return sizes.empty() ? 1 : sizes[sizes.size() / 2];
    }

    const Problem* problem_;
    std::vector<double> sizes_;
    double costSize_ = 1;
};

using Objective = std::function<double(const Score&)>;

/// One run of a local method. It remembers the best that it has seen by each of two measures.
class Descent {
public:
    using Scorer = std::function<std::optional<Score>(const Point&)>;

    Descent(const Problem& problem, const Judge& judge, Scorer score, const Candidate& from)
        : problem_(&problem), judge_(&judge), score_(std::move(score)), last_(from), lowest_(from),
          best_(from) {}

    /// By a model of the scores, which is quick where they are smooth.
    void byModel(double step, std::optional<std::size_t> early = {}) {
        if (!problem_->hasCost) {
            run(NLOPT_LN_BOBYQA, step,
                [this](const Score& s) { return power(judge_->excess(s, 0, -slack), 2); });
            return;
        }
        run(problem_->bounds.empty() ? NLOPT_LN_BOBYQA : NLOPT_LN_COBYLA, step,
            [this, early](const Score& s) {
                return judge_->scaled(early ? s.earlyCosts.at(*early) : s.cost);
            });
    }

    /// By comparisons alone, which steps and kinks in the scores do not mislead.
    void bySimplex(double step) {
        run(NLOPT_LN_NELDERMEAD, step, [this](const Score& s) { return judge_->merit(s); });
    }

    [[nodiscard]] const Candidate& best() const { return best_; }

private:
    struct Constraint {
        Descent* descent = nullptr;
        std::size_t bound = 0;
    };

    const Score& scoreAt(const double* x) {
        Point point(x, x + last_.point.size());
        for (double& each : point) {
            each = each > 0 ? std::min(each, 1.0) : 0;
        }
        if (point == last_.point) {
            return last_.score;
        }
        const std::optional<Score> score = point == lowest_.point ? lowest_.score : score_(point);
        last_ = {std::move(point), score.value_or(last_.score)};
        if (score && objective_(*score) < objective_(lowest_.score)) {
            lowest_ = last_;
        }
        if (score && judge_->merit(*score) < judge_->merit(best_.score)) {
            best_ = last_;
        }
        if (!score || (!problem_->hasCost && judge_->merit(best_.score) == 0)) {
            nlopt_force_stop(method_);
        }
        return last_.score;
    }

    void run(nlopt_algorithm algorithm, double step, Objective objective) {
        objective_ = std::move(objective);
        Point x = lowest_.point;
        const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> method(
            nlopt_create(algorithm, static_cast<unsigned>(x.size())), nlopt_destroy);
        method_ = method.get();
        nlopt_set_lower_bounds1(method_, 0);
        nlopt_set_upper_bounds1(method_, 1);
        nlopt_set_initial_step1(method_, step);
        nlopt_set_xtol_abs1(method_, 1e-7);
        nlopt_set_maxeval(method_, localBudget(*problem_));
        nlopt_set_min_objective(
            method_,
            [](unsigned, const double* at, double*, void* data) {
                auto& self = *static_cast<Descent*>(data);
                return self.objective_(self.scoreAt(at));
            },
            this);
        std::vector<Constraint> constraints(algorithm == NLOPT_LN_COBYLA ? problem_->bounds.size()
                                                                         : 0);
        for (std::size_t i = 0; i < constraints.size(); ++i) {
            constraints[i] = {this, i};
            const bool equal = problem_->bounds[i].relation == Bound::Relation::Equal;
            (equal ? nlopt_add_equality_constraint : nlopt_add_inequality_constraint)(
                method_, equal ? missAt<0> : missAt<1>, &constraints[i], 0);
        }
        double reached = 0;
        nlopt_optimize(method_, x.data(), &reached); // however it ends, the best point is kept
    }

    /// The method closes in on a bound from outside, so it is aimed a little way in.
    template <int Margin>
    static double missAt(unsigned /*count*/, const double* at, double* /*slope*/, void* data) {
        const auto [self, bound] = *static_cast<Constraint*>(data);
        return self->judge_->missOf(self->scoreAt(at), bound) + Margin * slack;
    }

    const Problem* problem_;
    const Judge* judge_;
    Scorer score_;
    Objective objective_;
    nlopt_opt method_ = nullptr;
    Candidate last_;
    Candidate lowest_; ///< by the objective
    Candidate best_;   ///< by merit
};

class Searcher {
public:
    explicit Searcher(const Problem& problem) : problem_(&problem) {}

    void solve() {
        for (int look = 0; look < mostLooks && !stopped_ && !(judge_ && isContent()); ++look) {
            std::vector<Candidate> coarse = lookOver(coarseCount(*problem_) << look);
            if (!judge_) {
                judge_.emplace(*problem_, coarse);
                best_ = coarse.front();
            }
            keepBest(coarse);
            const double spacing = power(static_cast<double>(coarse.size()),
                                         -1 / static_cast<double>(problem_->start.size()));
            const double step = std::min(spacing / 2, 0.2);
            descendFrom(std::move(coarse), step);
            polish(step);
        }
        problem_->improved(best_.score, judge_->meets(best_.score));
    }

private:
    [[nodiscard]] bool isSolved() const {
        return !problem_->hasCost && judge_->merit(best_.score) == 0;
    }
    [[nodiscard]] bool isContent() const {
        return judge_->meets(best_.score) &&
               best_.score.cost <= problem_->goodFit.value_or(infinity);
    }

    std::optional<Score> score(const Point& point) {
        std::optional<Score> found = stopped_ ? std::nullopt : problem_->score(point);
        if (!found) {
            stopped_ = true;
        } else if (judge_) {
            announce({point, *found});
        }
        return found;
    }

    void announce(const Candidate& candidate) {
        const std::scoped_lock lock(announcing_);
        if (const double merit = judge_->merit(candidate.score); merit < announced_) {
            announced_ = merit;
            problem_->improved(candidate.score, judge_->meets(candidate.score));
        }
    }

    void keepBest(std::span<const Candidate> all) {
        for (const Candidate& each : all) {
            best_ = judge_->merit(each.score) < judge_->merit(best_.score) ? each : best_;
        }
        announce(best_);
    }

    std::vector<Candidate> lookOver(std::size_t count) {
        const double none = std::numeric_limits<double>::quiet_NaN();
        const Score unknown{std::vector(problem_->bounds.size(), none), none, {none, none}};
        std::vector<Candidate> all(count);
        inParallel(count, problem_->threads, [&](std::size_t i) {
            all[i].point =
                looked_ + i == 0 ? problem_->start : evenPoint(problem_->start.size(), looked_ + i);
            all[i].score = score(all[i].point).value_or(unknown);
        });
        looked_ += count;
        return all;
    }

    /// Takes out the best, with its neighbours, which would most likely lead to the same place.
    static Candidate takeBest(std::vector<Candidate>& all, const Objective& objective,
                              double step) {
        Candidate best =
            std::ranges::min(all, {}, [&](const Candidate& each) { return objective(each.score); });
        std::erase_if(all, [&](const Candidate& each) {
            return std::ranges::equal(each.point, best.point, [&](double a, double b) {
                return std::abs(a - b) < 2 * step;
            });
        });
        return best;
    }

    void descendFrom(std::vector<Candidate> coarse, double step) {
        const auto startsEarly = [&](std::size_t i) { return problem_->goodFit && i % 2 == 1; };
        std::vector<Candidate> starts;
        while (starts.size() < startCount(*problem_) && !coarse.empty() && !isSolved()) {
            const bool early = startsEarly(starts.size());
            starts.push_back(takeBest(
                coarse,
                [&](const Score& each) {
                    return early ? judge_->scaled(each.earlyCosts[0]) : judge_->merit(each);
                },
                step));
        }
        descendAll(starts, [&](Descent& descent, std::size_t i) {
            if (startsEarly(i)) {
                descent.byModel(step, 0);
                descent.byModel(step / 4, 1);
            }
            descent.byModel(startsEarly(i) ? step / 16 : step);
        });
    }

    /// Both methods go on from the best point, for as long as either gains.
    void polish(double step) {
        for (int round = 0; round < mostPolishes && !stopped_ && !isSolved(); ++round) {
            const Candidate before = best_;
            descendAll({best_, best_}, [&](Descent& descent, std::size_t i) {
                i == 0 ? descent.byModel(step / 8) : descent.bySimplex(step / 2);
            });
            const double was = judge_->merit(before.score);
            if (was - judge_->merit(best_.score) <=
                0.01 * std::abs(was > 1 && problem_->hasCost ? was - 1 : was)) {
                return;
            }
            step /= 2;
        }
    }

    void descendAll(std::vector<Candidate> starts,
                    const std::function<void(Descent&, std::size_t)>& descend) {
        inParallel(starts.size(), problem_->threads, [&](std::size_t i) {
            Descent descent(*problem_, *judge_, std::bind_front(&Searcher::score, this), starts[i]);
            descend(descent, i);
            starts[i] = descent.best();
        });
        keepBest(starts);
    }

    const Problem* problem_;
    std::optional<Judge> judge_;
    Candidate best_;
    std::size_t looked_ = 0;
    std::atomic<bool> stopped_ = false;
    std::mutex announcing_;
    double announced_ = infinity;
};

} // namespace
} // namespace searching

void search(const Problem& problem) { searching::Searcher(problem).solve(); }

std::size_t usualEffort(const Problem& problem) {
    using namespace searching;
    const std::size_t descents = startCount(problem) * (problem.goodFit ? 2 : 1) + 4;
    return coarseCount(problem) + descents * static_cast<std::size_t>(localBudget(problem));
}

} // namespace fulcrum::host
