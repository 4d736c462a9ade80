#include "cli/commands.hpp"
#include "cli/csv.hpp"
#include "host/analysis/replay_sweep.hpp"

#include <fmt/core.h>

#include <unistd.h>

#include <atomic>
#include <thread>

namespace fulcrum::cli {
namespace {

constexpr std::size_t mostSweepRuns = 1'000'000;

struct SweepAxis : host::SweepRange {
    std::string path{};
};

struct SweepMeasure {
    host::Measure measure{};
    std::string path{};
};

SweepAxis parseAxis(const std::string& text) {
    const std::size_t equals = text.find('=');
    const std::size_t first = text.find(':', equals);
    const std::size_t second = text.rfind(':');
    if (first == std::string::npos || second == first) {
        throw Error("it is not of the form PATH=FROM:TO:COUNT");
    }
    const double from = parseNumber(text.substr(equals + 1, first - equals - 1)).value_or(infinity);
    const double to = parseNumber(text.substr(first + 1, second - first - 1)).value_or(infinity);
    const double count = parseNumber(text.substr(second + 1)).value_or(0);
    if (!std::isfinite(from) || !std::isfinite(to)) {
        throw Error("FROM and TO must be finite numbers");
    }
    if (!(count >= 1 && count <= mostSweepRuns) || count != std::floor(count)) {
        throw Error(fmt::format("COUNT must be a whole number from 1 to {}", mostSweepRuns));
    }
    return {{from, to, static_cast<std::size_t>(count)}, text.substr(0, equals)};
}

SweepMeasure parseMeasure(const std::string& text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos) {
        throw Error("it is not of the form MEASURE:PATH, such as max:pin.force");
    }
    return {host::findMeasure(text.substr(0, colon)), text.substr(colon + 1)};
}

/// A run for each point of a grid of values, in which the last axis changes fastest.
class Sweep {
public:
    explicit Sweep(const SweepOptions& options) : options_(options) {
        std::size_t runs = 1;
        for (const std::string& text : options.vary) {
            inOption(options.scene.scene, "--vary", text, [&] {
                runs *= axes_.emplace_back(parseAxis(text)).count;
                if (runs > mostSweepRuns) {
                    throw Error(fmt::format("that makes more than {} runs", mostSweepRuns));
                }
            });
        }
        for (const std::string& text : options.measure) {
            inOption(options.scene.scene, "--measure", text,
                     [&] { measures_.push_back(parseMeasure(text)); });
        }
        rows_.resize(runs);
    }

    void run() {
        // Trying the two far corners refuses most bad input before any time is spent.
        host::Session trial;
        openScene(trial, options_.scene);
        prepare(trial, 0);
        prepare(trial, rows_.size() - 1);
        printNotices(trial.takeNotices());

        const unsigned wanted = options_.scene.threads > 0 ? options_.scene.threads
                                                           : std::thread::hardware_concurrency();
        std::vector<std::jthread> workers(std::clamp<std::size_t>(wanted, 1, rows_.size()));
        for (std::jthread& worker : workers) {
            worker = std::jthread([this] { work(); });
        }
        workers.clear();
        if (showProgress_) {
            fmt::print(stderr, "\r\033[K");
        }
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

    void print() const {
        std::vector<std::string> header;
        header.reserve(axes_.size() + measures_.size());
        for (const SweepAxis& axis : axes_) {
            header.push_back(axis.path);
        }
        header.insert(header.end(), options_.measure.begin(), options_.measure.end());
        printCsvHeader(header);
        for (const Result& row : rows_) {
            printCsvRow(row.cells);
            printNotices(row.notices);
        }
    }

private:
    struct Result {
        std::vector<double> cells{};
        std::vector<host::Notice> notices{};
    };

    [[nodiscard]] std::vector<double> valuesOf(std::size_t run) const {
        std::vector<double> values(axes_.size());
        for (std::size_t i = axes_.size(); i-- > 0; run /= axes_[i].count) {
            values[i] = axes_[i].value(run % axes_[i].count);
        }
        return values;
    }

    /// Puts the session at the start of a run, and returns the paths to measure.
    std::vector<Path> prepare(host::Session& session, std::size_t run) const {
        const std::string& scene = options_.scene.scene;
        std::vector<Setting> settings = settingsOf(options_.scene);
        const std::vector<double> values = valuesOf(run);
        for (std::size_t i = 0; i < axes_.size(); ++i) {
            settings.push_back({"--vary", fmt::format("{}={}", axes_[i].path, values[i])});
        }
        session.reset();
        applySettings(session, scene, std::move(settings));
        std::vector<Path> paths;
        for (std::size_t i = 0; i < measures_.size(); ++i) {
            inOption(scene, "--measure", options_.measure[i],
                     [&] { paths.push_back(session.simulation().numberPath(measures_[i].path)); });
        }
        return paths;
    }

    Result measureRun(host::Session& session, std::size_t run) const {
        const std::vector<Path> paths = prepare(session, run);
        std::vector<std::vector<host::Sample>> traces(paths.size());
        const auto sample = [&] {
            for (std::size_t i = 0; i < paths.size(); ++i) {
                if (const double value = session.simulation().sample(paths[i]);
                    !std::isnan(value)) {
                    traces[i].push_back({session.world().time(), value});
                }
            }
        };
        Result result{valuesOf(run)};
        try {
            for (sample(); !options_.duration.over(session.world()); sample()) {
                stepOrThrow(session);
            }
        } catch (const Stopped& stop) {
            traces.assign(paths.size(), {});
            result.notices.push_back(
                {host::Notice::Level::Warning, fmt::format("run {}: {}", run + 1, stop.what())});
        }
        for (std::size_t i = 0; i < paths.size(); ++i) {
            result.cells.push_back(measures_[i].measure.of(traces[i]));
        }
        return result;
    }

    void work() {
        try {
            SceneOptions alone = options_.scene;
            alone.threads = 1;
            host::Session session;
            session.setHistoryBudget(0);
            openScene(session, alone);
            for (std::size_t run = next_++; run < rows_.size(); run = next_++) {
                rows_[run] = measureRun(session, run);
                reportProgress();
            }
        } catch (...) {
            next_ = rows_.size();
            const std::scoped_lock lock(mutex_);
            failure_ = failure_ ? failure_ : std::current_exception();
        }
    }

    void reportProgress() {
        constexpr std::size_t width = 30;
        const std::scoped_lock lock(mutex_);
        ++done_;
        if (showProgress_) {
            fmt::print(stderr, "\r[{:{}}] {} of {} runs",
                       std::string(width * done_ / rows_.size(), '#'), width, done_, rows_.size());
        }
    }

    const SweepOptions& options_;
    std::vector<SweepAxis> axes_;
    std::vector<SweepMeasure> measures_;
    std::vector<Result> rows_;
    std::atomic<std::size_t> next_ = 0;
    bool showProgress_ = isatty(STDERR_FILENO) != 0;

    std::mutex mutex_;
    std::size_t done_ = 0;
    std::exception_ptr failure_;
};

} // namespace

int sweep(const SweepOptions& options) {
    Sweep all(options);
    all.run();
    all.print();
    return 0;
}

} // namespace fulcrum::cli
