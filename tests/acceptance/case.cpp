#include "case.hpp"

#include <fulcrum/property.hpp>
#include <fulcrum/scene_file.hpp>

#include <fstream>
#include <numeric>

namespace fulcrum::acceptance {
namespace {

/// The mean time between upward crossings of the middle of the range.
double periodOf(const std::vector<double>& times, const std::vector<double>& values) {
    const auto [low, high] = std::ranges::minmax(values);
    const double middle = (low + high) / 2;
    std::vector<double> ups;
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (values[i - 1] < middle && middle <= values[i]) {
            const double share = (middle - values[i - 1]) / (values[i] - values[i - 1]);
            ups.push_back(std::lerp(times[i - 1], times[i], share));
        }
    }
    return ups.size() > 1 ? (ups.back() - ups.front()) / static_cast<double>(ups.size() - 1)
                          : std::numeric_limits<double>::quiet_NaN();
}

/// The most that a value ever stands above its least so far.
double riseOf(const std::vector<double>& values) {
    double least = infinity;
    double rise = 0;
    for (const double value : values) {
        least = std::min(least, value);
        rise = std::max(rise, value - least);
    }
    return rise;
}

Case caseFrom(const nlohmann::json& json) {
    Case test;
    json.at("name").get_to(test.name);
    json.at("why").get_to(test.why);
    json.at("seconds").get_to(test.seconds);
    json.at("at").get_to(test.edits);
    test.scene = json.at("scene");
    for (const nlohmann::json& expect : json.at("expect")) {
        const auto during = expect.value("during", std::array{0.0, infinity});
        test.expectations.push_back({.path = expect.at("path"),
                                     .measure = expect.at("measure"),
                                     .low = expect.at("between").at(0),
                                     .high = expect.at("between").at(1),
                                     .from = during[0],
                                     .to = during[1]});
    }
    return test;
}

} // namespace

nlohmann::json& Case::part(std::string_view partName) {
    for (const char* list : {"bodies", "joints"}) {
        for (nlohmann::json& item : scene.at(list)) {
            if (item.value("name", "") == partName) {
                return item;
            }
        }
    }
    throw Error("the case has nothing named " + std::string(partName));
}

World Case::world() const { return parseScene(scene.dump(), name).world; }

std::vector<Case> casesOf(std::string_view set) {
    std::ifstream file(FULCRUM_SOURCE_DIR "/tests/acceptance/" + std::string(set) + ".json");
    std::vector<Case> cases;
    for (const nlohmann::json& json : nlohmann::json::parse(file)) {
        cases.push_back(caseFrom(json));
    }
    return cases;
}

Case caseNamed(std::string_view name) {
    static const std::array sets{casesOf("core"), casesOf("hard")};
    for (const std::vector<Case>& cases : sets) {
        if (const auto found = std::ranges::find(cases, name, &Case::name); found != cases.end()) {
            return *found;
        }
    }
    throw Error("no case is named " + std::string(name));
}

Trace traceWith(const Case& test, const Simulation& simulation) {
    constexpr double slack = 1e-9;
    Trace trace;
    for (const Expectation& expectation : test.expectations) {
        trace.columns.try_emplace(expectation.path);
    }
    std::vector<std::string> waiting = test.edits;
    for (double time = 0;; time = simulation.step()) {
        trace.times.push_back(time);
        for (auto& [path, column] : trace.columns) {
            column.push_back(simulation.read(path));
        }
        if (time >= test.seconds - slack) {
            return trace;
        }
        for (auto edit = waiting.begin(); edit != waiting.end();) {
            if (std::stod(*edit) <= time + slack) {
                simulation.assign(edit->substr(edit->find(':') + 1));
                edit = waiting.erase(edit);
            } else {
                ++edit;
            }
        }
    }
}

Trace traceOf(const Case& test, Execution execution) {
    World world = test.world();
    world.setExecution(execution);
    return traceIn(test, std::move(world));
}

Trace traceIn(const Case& test, World world) {
    std::map<std::string, Path> paths;
    for (const Expectation& expectation : test.expectations) {
        paths[expectation.path] = parsePath(world, expectation.path);
    }
    const auto step = [&] {
        world.step();
        return world.time();
    };
    return traceWith(
        test, {.read = [&](const std::string& path) { return readNumber(world, paths.at(path)); },
               .assign = [&](const std::string& edit) { assign(world, edit); },
               .step = step});
}

double measured(const Trace& trace, const Expectation& expectation) {
    constexpr double slack = 1e-6;
    std::vector<double> times;
    std::vector<double> values;
    const std::vector<double>& column = trace.columns.at(expectation.path);
    for (std::size_t i = 0; i < column.size(); ++i) {
        if (expectation.from - slack <= trace.times[i] &&
            trace.times[i] <= expectation.to + slack) {
            times.push_back(trace.times[i]);
            values.push_back(column[i]);
        }
    }
    if (values.empty()) {
        throw Error("no step falls in the times given for " + expectation.path);
    }
    const auto [low, high] = std::ranges::minmax(values);
    const std::map<std::string, double> measures{
        {"final", values.back()},
        {"min", low},
        {"max", high},
        {"range", high - low},
        {"mean", std::reduce(values.begin(), values.end()) / static_cast<double>(values.size())},
        {"slope", (values.back() - values.front()) / (times.back() - times.front())},
        {"period", periodOf(times, values)},
        {"rise", riseOf(values)}};
    return measures.at(expectation.measure);
}

bool meets(const Trace& trace, const Expectation& expectation) {
    const double got = measured(trace, expectation);
    return expectation.low <= got && got <= expectation.high &&
           std::ranges::all_of(trace.columns.at(expectation.path),
                               [](double value) { return std::isfinite(value); });
}

} // namespace fulcrum::acceptance
