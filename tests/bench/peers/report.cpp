#include "report.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace fulcrum::bench {
namespace {

constexpr double mebibyte = 1 << 20;
/// In manyPyramids and mixedShapes, at size 1.
constexpr double stackedBodies = 22'000;
constexpr double pouredBodies = 5'000;

struct Raced {
    std::string_view scene;
    std::vector<Result> results;
};

/// The first two columns are names, and the rest are numbers.
void printHeading(std::string_view columns) {
    fmt::print("\n| {} |\n|---|---|", columns);
    for (auto left = std::ranges::count(columns, '|'); left > 1; --left) {
        fmt::print("--:|");
    }
    fmt::print("\n");
}

void printRow(std::string_view subject, const EngineKind& engine, const std::string& failure,
              const std::string& cells) {
    fmt::print("| {:17} | {:14} | {} |\n", subject, engine.title,
               failure.empty() ? cells : failure);
    std::fflush(stdout);
}

/// How many times faster Fulcrum is than another engine, if both finished.
std::optional<double> leadOver(const Raced& raced, std::size_t engine, double Result::* time) {
    const std::vector<Result>& results = raced.results;
    if (engine == 0 || !results[0].failure.empty() || !results[engine].failure.empty()) {
        return {};
    }
    return results[engine].*time / results[0].*time;
}

void printSpeed(const Raced& raced, std::span<const EngineKind> engines) {
    for (std::size_t i = 0; i < engines.size(); ++i) {
        const Result& result = raced.results[i];
        const auto withLead = [&](double Result::* time) {
            const auto lead = leadOver(raced, i, time);
            return fmt::format("{:8.4g} | {:>7}", result.*time,
                               lead ? fmt::format("{:.3g}x", *lead) : "");
        };
        printRow(
            raced.scene, engines[i], result.failure,
            fmt::format("{} | {} | {:>8} | {:6.1f} | {:6.2f} | {:.2f}",
                        withLead(&Result::milliseconds), withLead(&Result::longestStep),
                        result.widestGap ? fmt::format("{:.3f}", 1000 * *result.widestGap) : "",
                        result.loading, result.peakBytes / mebibyte, result.allocations));
    }
}

void printLeads(std::span<const Raced> all, std::span<const EngineKind> engines) {
    for (std::size_t i = 1; i < engines.size(); ++i) {
        double logs = 0;
        int count = 0;
        std::pair<double, std::string_view> least{infinity, {}};
        auto leastLongest = least;
        for (const Raced& raced : all) {
            if (const auto lead = leadOver(raced, i, &Result::milliseconds)) {
                logs += std::log(*lead);
                ++count;
                least = std::min(least, {*lead, raced.scene});
                leastLongest = std::min(leastLongest,
                                        {*leadOver(raced, i, &Result::longestStep), raced.scene});
            }
        }
        if (count > 0) {
            fmt::print("\nAgainst {}, on {} of {} scenes: geometric mean {:.3g}x, least {:.3g}x "
                       "({}); in the longest step, least {:.3g}x ({}).\n",
                       engines[i].title, count, all.size(), std::exp(logs / count), least.first,
                       least.second, leastLongest.first, leastLongest.second);
        }
    }
}

std::string qualityCells(const Result& result) {
    const Quality& quality = result.quality;
    std::string cells;
    for (const double metres :
         {quality.penetration, quality.deepest, quality.drift, quality.gap, quality.widestGap}) {
        cells += fmt::format("{:8.3f} | ", 1000 * metres);
    }
    return cells + fmt::format("{:.1f}", quality.lost);
}

std::string stageCells(const Result& result) {
    std::string cells;
    if (result.stages.solve == 0) {
        return cells;
    }
    for (const auto& [name, stage] : stageFields) {
        cells += fmt::format("{}{:7.4f}", cells.empty() ? "" : " | ", result.stages.*stage);
    }
    return cells;
}

void printTable(std::string_view columns, std::span<const Raced> all,
                std::span<const EngineKind> engines, std::string (*cells)(const Result&)) {
    printHeading(fmt::format("Scene | Engine | {}", columns));
    for (const Raced& raced : all) {
        for (std::size_t i = 0; i < engines.size(); ++i) {
            const std::string row = cells(raced.results[i]);
            if (raced.results[i].failure.empty() && !row.empty()) {
                printRow(raced.scene, engines[i], {}, row);
            }
        }
    }
}

} // namespace

void reportScenes(std::span<const workloads::Entry> scenes, std::span<const EngineKind> engines,
                  const Rules& rules, bool stages) {
    printHeading("Scene | Engine | ms per step | Fulcrum's lead | Longest step, ms | Lead "
                 "| Widest joint gap at any step, mm | Loading, ms | Peak heap, MiB "
                 "| Allocations per late step");
    std::vector<Raced> all;
    for (const auto& [name, make] : scenes) {
        all.push_back({name, race(make(), engines, rules)});
        printSpeed(all.back(), engines);
    }
    printLeads(all, engines);
    if (rules.quality) {
        printTable("Penetration per body, mm | Deepest, mm | Drift, mm | Mean joint gap, mm "
                   "| Widest, mm | Bodies lost",
                   all, engines, qualityCells);
    }
    if (stages) {
        std::string columns;
        for (const auto& [name, stage] : stageFields) {
            columns += fmt::format("{}{}, ms", columns.empty() ? "" : " | ", name);
        }
        printTable(columns, all, engines, stageCells);
    }
}

void reportScaling(int most, std::span<const EngineKind> engines, Rules rules) {
    struct Family {
        std::string_view name;
        workloads::Maker make;
        double bodies;
        int steps;
    };
    printHeading("Scene | Engine | Bodies | ms per step | Growth | Peak heap, MiB | Growth");
    rules.quality = false;
    for (const auto& [name, make, bodies, steps] :
         {Family{"many_pyramids", workloads::manyPyramids, stackedBodies, 21},
          Family{"mixed_shapes", workloads::mixedShapes, pouredBodies, 101}}) {
        std::vector<Result> before;
        for (std::int64_t count = 5'000; count <= most; count *= 10) {
            Workload scene = make(static_cast<double>(count) / bodies);
            scene.steps = steps;
            const std::vector<Result> now = race(scene, engines, rules);
            for (std::size_t i = 0; i < engines.size(); ++i) {
                const auto growth = [&](double Result::* figure) {
                    return before.empty() || !before[i].failure.empty()
                               ? std::string()
                               : fmt::format("{:.1f}x", now[i].*figure / before[i].*figure);
                };
                printRow(name, engines[i], now[i].failure,
                         fmt::format("{:6} | {:8.4g} | {:>5} | {:6.1f} | {}",
                                     scene.start.bodies.size() - 1, now[i].milliseconds,
                                     growth(&Result::milliseconds), now[i].peakBytes / mebibyte,
                                     growth(&Result::peakBytes)));
            }
            before = now;
        }
    }
}

void reportSleepers(std::span<const EngineKind> engines, Rules rules) {
    printHeading("Scene | Engine | Bodies | Awake, ms per step | Asleep, ms per step | Share");
    rules.quality = false;
    Workload scene = workloads::manyPyramids(100'000 / stackedBodies);
    const std::size_t sleepers = scene.start.bodies.size() - 1;
    // One body stays awake, so that no engine can skip the step.
    scene.start.add({.position = {0, -10}, .canSleep = false, .shapes = {{.geometry = Box{}}}});
    scene.steps = 21;
    const std::vector<Result> awake = race(scene, engines, rules);
    scene.world.sleep = true;
    scene.untimedSteps = 180;
    rules.steps = scene.untimedSteps + rules.steps.value_or(200);
    const std::vector<Result> asleep = race(scene, engines, rules);
    for (std::size_t i = 0; i < engines.size(); ++i) {
        printRow("many_pyramids", engines[i], awake[i].failure + asleep[i].failure,
                 fmt::format("{} | {:.4g} | {:.3g} | {:.4f}%", sleepers, awake[i].milliseconds,
                             asleep[i].milliseconds,
                             100 * asleep[i].milliseconds / awake[i].milliseconds));
    }
}

} // namespace fulcrum::bench
