#include "host/analysis/sweep.hpp"
#include "cli/commands.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {
namespace {

constexpr std::size_t mostSweepRuns = 1'000'000;

host::SweepRange parseRange(const std::string& text) {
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
    return {from, to, static_cast<std::size_t>(count)};
}

host::Sweep::Metric parseMetric(const std::string& text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos) {
        throw Error("it is not of the form MEASURE:PATH, such as max:pin.force");
    }
    return {host::findMeasure(text.substr(0, colon)), text.substr(colon + 1)};
}

std::string variedPath(const std::string& text) { return text.substr(0, text.find('=')); }

void prepareRun(const SweepOptions& options, host::Session& session,
                std::span<const double> values) {
    std::vector<Setting> settings = settingsOf(options.scene);
    for (std::size_t i = 0; i < values.size(); ++i) {
        settings.push_back(
            {"--vary", fmt::format("{}={}", variedPath(options.vary[i]), values[i])});
    }
    session.editor.reset();
    applySettings(session, options.scene.scene, std::move(settings));
    for (const std::string& text : options.measure) {
        inOption(options.scene.scene, "--measure", text, [&] {
            static_cast<void>(session.player.simulation().numberPath(parseMetric(text).path));
        });
    }
}

host::Sweep::Job jobOf(const SweepOptions& options) {
    host::Sweep::Job job{.duration = options.duration,
                         .threads = options.scene.threads,
                         .strict = true,
                         .prepare = std::bind_front(prepareRun, options)};
    for (const std::string& text : options.vary) {
        inOption(options.scene.scene, "--vary", text, [&] {
            job.ranges.push_back(parseRange(text));
            if (job.count() > mostSweepRuns) {
                throw Error(fmt::format("that makes more than {} runs", mostSweepRuns));
            }
        });
    }
    for (const std::string& text : options.measure) {
        inOption(options.scene.scene, "--measure", text,
                 [&] { job.metrics.push_back(parseMetric(text)); });
    }
    if (platform::isTerminal(stderr)) {
        job.progress = [count = job.count()](std::size_t done) {
            constexpr std::size_t width = 30;
            // The cursor goes back to the line's start, so that what follows takes the bar's place.
            fmt::print(stderr, "\033[K[{:{}}] {} of {} runs\r{}",
                       std::string(width * done / count, '#'), width, done, count,
                       done == count ? "\033[K" : "");
        };
    }
    return job;
}

} // namespace

int sweep(const SweepOptions& options) {
    const host::Sweep::Job job = jobOf(options);
    // Trying the two far corners refuses most bad input before any time is spent.
    host::Session session;
    openScene(session, options.scene);
    job.prepare(session, job.values(0));
    job.prepare(session, job.values(job.count() - 1));
    printNotices(session.takeNotices());

    host::Sweep all(session.document, session.player, job);
    all.wait();
    text::CsvRow header;
    std::ranges::transform(options.vary, std::back_inserter(header), variedPath);
    header.insert(header.end(), options.measure.begin(), options.measure.end());
    printCsv(header);
    for (std::size_t number = 1; const host::SweepRun& run : all.runs()) {
        text::CsvRow row(run.values.begin(), run.values.end());
        row.insert(row.end(), run.results.begin(), run.results.end());
        printCsv(row);
        if (!run.failure.empty()) {
            platform::printMessage(fmt::format("warning: run {}: {}", number, run.failure));
        }
        ++number;
    }
    return 0;
}

} // namespace fulcrum::cli
