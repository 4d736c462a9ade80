#include "host/analysis/tune.hpp"

#include <fulcrum/text.hpp>

#include <fmt/core.h>

#include <set>

namespace fulcrum::host {
namespace tuning {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

using Kind = TunePlan::Goal::Kind;

double lastTimeOf(std::span<const MeasuredColumn> data) {
    double last = 0;
    for (const MeasuredColumn& column : data) {
        last = std::max(last, column.samples.back().time);
    }
    return last;
}

void checkVaried(const TunePlan::Varied& varied, const Simulation& now,
                 std::set<std::string>& seen) {
    if (!std::isfinite(varied.from) || !std::isfinite(varied.to)) {
        throw Error(fmt::format("{}: the ends of its range must be finite", varied.paths.front()));
    }
    for (const std::string& text : varied.paths) {
        const Path path = now.path(text);
        const Field field = now.describe(path);
        if ((field.type != ValueType::Number && field.type != ValueType::Integer) ||
            field.access == Access::Reading) {
            throw Error(fmt::format("{} is not a number that can be set", text));
        }
        if (!seen.insert(now.pathText(path)).second) {
            throw Error(fmt::format("{} is varied twice", text));
        }
        for (const double end : {varied.from, varied.to}) {
            static_cast<void>(now.checkedValue(path, schema::numberText(end)));
        }
    }
}

TunePlan checked(TunePlan plan, const Simulation& now) {
    if (plan.varied.empty() || plan.varied.size() > TunePlan::mostVaried) {
        throw Error(fmt::format("a tune varies from 1 to {} values", TunePlan::mostVaried));
    }
    const auto aims = std::ranges::count(plan.goals, false, &TunePlan::Goal::isBound) +
                      (plan.data.empty() ? 0 : 1);
    if (aims > 1) {
        throw Error("a tune can make only one thing least or greatest, and a fit counts as one");
    }
    if (plan.goals.empty() && plan.data.empty()) {
        throw Error("a tune needs a goal, something to make least or greatest, or data to fit");
    }
    std::set<std::string> seen;
    for (TunePlan::Varied& varied : plan.varied) {
        checkVaried(varied, now, seen);
        std::tie(varied.from, varied.to) = std::minmax({varied.from, varied.to});
    }
    for (const TunePlan::Goal& goal : plan.goals) {
        static_cast<void>(now.numberPath(goal.metric.path));
    }
    const double timeStep = now.world().def().timeStep;
    const double last = lastTimeOf(plan.data);
    if (last > TunePlan::mostSteps * timeStep) {
        throw Error(fmt::format("the data lasts {} s, and the limit is {} steps", last,
                                TunePlan::mostSteps));
    }
    const auto steps = static_cast<double>(plan.duration.steps.value_or(0));
    if (last > std::max(plan.duration.seconds, steps * timeStep)) {
        plan.duration = {last};
    }
    return plan;
}

std::vector<std::string> tracedFor(const TunePlan& plan) {
    std::vector<std::string> paths;
    std::ranges::transform(plan.goals, std::back_inserter(paths),
                           [](const auto& goal) { return goal.metric.path; });
    std::ranges::transform(plan.data, std::back_inserter(paths), &MeasuredColumn::path);
    return paths;
}

/// On the cubic through the four nearest samples.
double valueAt(std::span<const Sample> trace, double time) {
    if (trace.empty() || time > trace.back().time + timeTolerance) {
        return none;
    }
    const std::size_t count = std::min<std::size_t>(trace.size(), 4);
    const auto after = static_cast<std::size_t>(
        std::ranges::upper_bound(trace, time, {}, &Sample::time) - trace.begin());
    const auto near =
        trace.subspan(std::min(std::max<std::size_t>(after, 2) - 2, trace.size() - count), count);
    double sum = 0;
    for (const Sample& own : near) {
        double weight = 1;
        for (const Sample& other : near) {
            weight *= &other == &own ? 1 : (time - other.time) / (own.time - other.time);
        }
        sum += weight * own.value;
    }
    return sum;
}

/// Over the first `share` of each column's samples.
double meanSquare(std::span<const MeasuredColumn> data, std::span<const std::vector<Sample>> traces,
                  double share) {
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < data.size(); ++i) {
        const std::span<const Sample> all = data[i].samples;
        const auto some = static_cast<std::size_t>(share * static_cast<double>(all.size()));
        for (const Sample& measured :
             all.first(std::min(std::max<std::size_t>(some, 8), all.size()))) {
            sum += power(valueAt(traces[i], measured.time) - measured.value, 2);
            ++count;
        }
    }
    return sum / count;
}

/// That of a fit which is out by a hundredth of the spread of the column that moves most.
double goodFitTo(std::span<const MeasuredColumn> data) {
    double spread = 0;
    for (const MeasuredColumn& column : data) {
        spread = std::max(spread, findMeasure("range").of(column.samples));
    }
    return power(0.01 * spread, 2);
}

} // namespace
} // namespace tuning

std::vector<std::vector<std::string>> TunePlan::paths() const {
    std::vector<std::vector<std::string>> all;
    std::ranges::transform(varied, std::back_inserter(all), &Varied::paths);
    return all;
}

double Tune::Axis::placeOf(double value) const {
    const double place = logarithmic() ? logarithm(value / from) / logarithm(to / from)
                                       : (value - from) / (to - from);
    return std::isfinite(place) ? std::clamp(place, 0.0, 1.0) : 0.5;
}

double Tune::Axis::valueAt(double place) const {
    if (place == placeOf(start) && start >= from && start <= to) {
        return start;
    }
    const double value =
        logarithmic() ? from * power(to / from, place) : std::lerp(from, to, place);
    // Nine figures are all that the solver can tell apart, and keep a file readable.
    const double rounded = whole ? std::round(value) : *parseNumber(fmt::format("{:.9g}", value));
    return std::clamp(rounded, from, to);
}

Tune::Tune(Document document, Player player, const Simulation& now, TunePlan plan,
           Preparation prepare)
    : plan_(tuning::checked(std::move(plan), now)),
      experiment_(std::move(document), std::move(player), std::move(prepare), plan_.duration,
                  tuning::tracedFor(plan_)),
      problem_{.hasCost = !plan_.data.empty(), .threads = plan_.threads} {
    for (const TunePlan::Varied& varied : plan_.varied) {
        const Path path = now.path(varied.paths.front());
        const Axis& axis = axes_.emplace_back(Axis{varied.from, varied.to,
                                                   now.describe(path).type == ValueType::Integer,
                                                   now.readNumber(path)});
        problem_.start.push_back(axis.placeOf(axis.start));
    }
    for (const TunePlan::Goal& goal : plan_.goals) {
        if (goal.isBound()) {
            problem_.bounds.push_back({static_cast<Bound::Relation>(goal.kind), goal.value});
        }
        problem_.hasCost = problem_.hasCost || !goal.isBound();
    }
    if (!plan_.data.empty()) {
        problem_.goodFit = tuning::goodFitTo(plan_.data);
    }
    task_.emplace([this](const platform::Turn& turn) { return work(turn); });
}

double Tune::progress() const {
    const double share = static_cast<double>(runs_) / static_cast<double>(usualEffort(problem_));
    return running() ? 1 - exponential(-2 * share) : 1;
}

std::optional<Tuned> Tune::best() const {
    const std::scoped_lock lock(reporting_);
    return best_;
}

std::optional<Score> Tune::scoreAt(const Point& point, const platform::Turn& turn,
                                   Going& going) const {
    Tuned run;
    std::vector<std::vector<Sample>> traces(plan_.goals.size() + plan_.data.size());
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        run.values.push_back(axes_[i].valueAt(point[i]));
    }
    try {
        if (!going) {
            going.emplace(experiment_, run.values);
        }
        std::optional<Trial> trial = going->goOn(turn);
        if (!trial) {
            return {};
        }
        traces = std::move(trial->traces);
    } catch (const Error& failure) {
        run.failure = failure.what(); // such as a linkage that cannot close with these lengths
    }
    going.reset();
    Score score;
    for (std::size_t i = 0; i < plan_.goals.size(); ++i) {
        const TunePlan::Goal& goal = plan_.goals[i];
        const double measure = run.measures.emplace_back(goal.metric.measure.of(traces[i]));
        if (goal.isBound()) {
            score.bounded.push_back(measure);
        } else {
            score.cost = goal.kind == tuning::Kind::Most ? -measure : measure;
        }
    }
    if (!plan_.data.empty()) {
        const auto costOver = [&](double share) {
            return tuning::meanSquare(plan_.data, std::span(traces).last(plan_.data.size()), share);
        };
        score.cost = costOver(1);
        score.earlyCosts = {costOver(1.0 / 8), costOver(1.0 / 3)};
        run.rms = std::sqrt(score.cost);
    }
    score.details = std::move(run);
    return score;
}

/// NLopt cannot be left and taken up again. So each turn starts the search anew, and gives it the
/// earlier scores, from which it takes the same way.
std::optional<platform::Done> Tune::work(const platform::Turn& turn) {
    const auto began = platform::Turn::Clock::now();
    const std::size_t known = earlier_.size();
    platform::Turn rest = turn;
    std::atomic<std::size_t> asked = 0;
    std::atomic<bool> left = false;
    Problem problem = problem_;
    problem.score = [&](const Point& point) -> std::optional<Score> {
        const std::size_t index = asked++;
        if (index < known) {
            return earlier_[index];
        }
        if (turn.end && index == known) { // so that catching up takes at most half of the time
            rest.end = *turn.end + 2 * (platform::Turn::Clock::now() - began);
        }
        Going own;
        std::optional<Score> score =
            turn.stopped() ? std::nullopt : scoreAt(point, rest, turn.end ? going_ : own);
        runs_ += score ? 1 : 0;
        left = turn.end && !score && !turn.stopped();
        if (score && turn.end) {
            earlier_.push_back(*score);
        }
        return score;
    };
    problem.improved = [&](const Score& score, bool met) {
        if (const auto* run = std::any_cast<Tuned>(&score.details); run != nullptr && !left) {
            const std::scoped_lock lock(reporting_);
            best_ = *run;
            best_->met = met;
        }
    };
    search(problem);
    return left ? std::nullopt : std::optional(platform::Done{});
}

} // namespace fulcrum::host
