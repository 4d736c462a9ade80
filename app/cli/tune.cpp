#include "host/analysis/tune.hpp"
#include "cli/commands.hpp"
#include "cli/varying.hpp"

#include <fulcrum/text.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <thread>

namespace fulcrum::cli {
namespace {

using Goal = host::TunePlan::Goal;

Goal parseGoal(const host::Simulation& simulation, const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0) {
        throw Error("it is not of the form MEASURE:PATH=VALUE, or that with <= or >=");
    }
    const Goal::Kind kind = text[equals - 1] == '<'   ? Goal::Kind::AtMost
                            : text[equals - 1] == '>' ? Goal::Kind::AtLeast
                                                      : Goal::Kind::Equal;
    const std::string_view measured =
        std::string_view(text).substr(0, equals - (kind == Goal::Kind::Equal ? 0 : 1));
    const host::Metric metric = parseMetric(std::string(schema::trimmed(measured)));
    return {metric, kind, host::parseMeasured(simulation, metric, text.substr(equals + 1))};
}

std::vector<host::MeasuredColumn> dataOf(const TuneOptions& options,
                                         const host::Simulation& simulation) {
    const host::Measurements table = host::loadMeasurements(options.fit);
    const std::vector<std::string> headings = table.headings();
    std::vector<std::string> paths(headings.size());
    for (std::size_t i = 0; i < paths.size(); ++i) {
        paths[i] = table.pathNamedBy(i);
    }
    for (const std::string& text : options.columns) {
        inOption(options.fit.string(), "--column", text, [&] {
            const std::size_t equals = text.rfind('=');
            if (equals == std::string::npos || equals + 1 == text.size()) {
                throw Error("it is not of the form HEADING=PATH");
            }
            paths[table.find(text.substr(0, equals))] = text.substr(equals + 1);
        });
    }
    std::vector<host::MeasuredColumn> data;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!paths[i].empty()) {
            data.push_back(text::within(options.fit.string(),
                                        [&] { return table.read(i, simulation, paths[i]); }));
        } else if (options.columns.empty()) {
            platform::printMessage(
                fmt::format("note: the column {} is not fitted, as it is named by no path",
                            schema::cited(headings[i])));
        }
    }
    if (data.empty()) {
        throw Error(fmt::format("{}: no column is named by a path; give --column HEADING=PATH",
                                options.fit.string()));
    }
    return data;
}

host::TunePlan planOf(const TuneOptions& options, const host::Simulation& simulation) {
    host::TunePlan plan{.duration = options.duration, .threads = options.scene.threads};
    const auto each = [&](const char* option, const std::vector<std::string>& texts,
                          const std::function<void(const std::string&)>& take) {
        for (const std::string& text : texts) {
            inOption(options.scene.scene, option, text, [&] { take(text); });
        }
    };
    each("--vary", options.vary, [&](const std::string& text) {
        const Varying varying = parseVarying(simulation, text, "PATH=FROM:TO");
        if (varying.rest) {
            throw Error("it is not of the form PATH=FROM:TO");
        }
        plan.varied.push_back({varying.paths, varying.from, varying.to});
    });
    each("--goal", options.goals,
         [&](const std::string& text) { plan.goals.push_back(parseGoal(simulation, text)); });
    each("--minimize", options.minimize, [&](const std::string& text) {
        plan.goals.push_back({parseMetric(text), Goal::Kind::Least});
    });
    each("--maximize", options.maximize, [&](const std::string& text) {
        plan.goals.push_back({parseMetric(text), Goal::Kind::Most});
    });
    if (!options.fit.empty()) {
        plan.data = dataOf(options, simulation);
    } else if (!options.columns.empty()) {
        throw Error("--column needs --fit");
    } else if (!options.duration.steps && options.duration.seconds == 0) {
        throw Error("tune needs --seconds, --steps or --fit");
    }
    return plan;
}

std::string reportOf(const host::Tune& tune, const host::Tuned& best) {
    using Json = nlohmann::ordered_json;
    const host::TunePlan& plan = tune.plan();
    Json report{{"values", Json::object()},
                {"measures", Json::object()},
                {"met", best.met},
                {"runs", tune.runs()}};
    for (std::size_t i = 0; i < plan.varied.size(); ++i) {
        for (const std::string& path : plan.varied[i].paths) {
            report["values"][path] = best.values[i];
        }
    }
    for (std::size_t i = 0; i < plan.goals.size(); ++i) {
        report["measures"][plan.goals[i].metric.text()] = best.measures[i];
    }
    if (best.rms) {
        report["rms"] = *best.rms;
    }
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace

int tune(const TuneOptions& options) {
    host::Session session;
    openScene(session, options.scene);
    options.output.check(session);
    if (!options.output.inPlace) {
        host::checkReplaceable(options.output.file, {&options.fit, 1});
    }
    const host::TunePlan plan = planOf(options, session.player.simulation());
    const host::Preparation prepare = preparation(options.scene, plan.paths());
    const auto tune = text::within(options.scene.scene, [&] {
        return std::make_unique<host::Tune>(session.document, session.player,
                                            session.player.simulation(), plan, prepare);
    });
    for (const std::vector<std::string>& tied : plan.paths()) {
        for (const std::string& path : tied) {
            session.player.expectEffect(session.player.simulation().path(path));
        }
    }
    printNotices(session.takeNotices());
    while (platform::isTerminal(stderr) && tune->running()) {
        showProgress(tune->progress(), fmt::format("{} runs", tune->runs()));
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    tune->wait();
    showProgress(1, "");

    const host::Tuned best = *tune->best();
    std::fputs(text::printableLines(reportOf(*tune, best)).c_str(), stdout);
    if (!best.failure.empty()) {
        throw Stopped("no run went through: " + best.failure);
    }
    prepare(session, best.values);
    static_cast<void>(session.takeNotices()); // those of the start, once more
    options.output.save(session);
    return best.met ? 0 : 1;
}

} // namespace fulcrum::cli
