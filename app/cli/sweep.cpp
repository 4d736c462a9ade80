#include "host/analysis/sweep.hpp"
#include "cli/commands.hpp"
#include "cli/varying.hpp"

#include <fmt/core.h>

namespace fulcrum::cli {
namespace {

constexpr std::size_t mostSweepRuns = 1'000'000;

host::SweepRange rangeOf(const Varying& varying) {
    if (!varying.rest) {
        throw Error("it is not of the form PATH=FROM:TO:COUNT");
    }
    double count = 0;
    text::succeeds([&] { count = parseQuantity(*varying.rest, ""); });
    if (!(count >= 1 && count <= mostSweepRuns) || count != std::floor(count)) {
        throw Error(fmt::format("COUNT must be a whole number from 1 to {}", mostSweepRuns));
    }
    return {varying.from, varying.to, static_cast<std::size_t>(count)};
}

std::string variedPath(const std::string& text) { return text.substr(0, text.find('=')); }

host::Sweep::Job jobOf(const SweepOptions& options, const host::Simulation& simulation) {
    host::Sweep::Job job{
        .duration = options.duration, .threads = options.scene.threads, .strict = true};
    std::vector<std::vector<std::string>> paths;
    for (const std::string& text : options.vary) {
        inOption(options.scene.scene, "--vary", text, [&] {
            const Varying varying = parseVarying(simulation, text, "PATH=FROM:TO:COUNT");
            paths.push_back(varying.paths);
            job.ranges.push_back(rangeOf(varying));
            if (job.count() > mostSweepRuns) {
                throw Error(fmt::format("that makes more than {} runs", mostSweepRuns));
            }
        });
    }
    for (const std::string& text : options.measure) {
        inOption(options.scene.scene, "--measure", text,
                 [&] { job.metrics.push_back(parseMetric(text)); });
    }
    job.prepare = preparation(options.scene, std::move(paths));
    job.progress = [count = job.count()](std::size_t done) {
        showProgress(static_cast<double>(done) / static_cast<double>(count),
                     fmt::format("{} of {} runs", done, count));
    };
    return job;
}

} // namespace

int sweep(const SweepOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    const host::Sweep::Job job = jobOf(options, session.player.simulation());
    // Trying the two far corners refuses most bad input before any time is spent.
    for (const std::size_t corner : {std::size_t{0}, job.count() - 1}) {
        job.prepare(session, job.values(corner));
        for (const host::Metric& metric : job.metrics) {
            inOption(options.scene.scene, "--measure", metric.text(), [&] {
                static_cast<void>(session.player.simulation().numberPath(metric.path));
            });
        }
    }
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
