// Physics cases with known answers: a scene, some live edits, and bounds on what is measured.
// A test may change a case's scene or bounds before it runs it.
#pragma once

#include <fulcrum/world.hpp>

#include <nlohmann/json.hpp>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace fulcrum::acceptance {

struct Expectation {
    std::string path{};
    std::string measure = "final"; ///< final, min, max, mean, range, slope, period or rise
    double low = 0;
    double high = 0;
    double from = 0; ///< the times that are measured
    double to = infinity;
};

struct Case { // NOLINT(bugprone-exception-escape): a json's destructor allocates
    std::string name{};
    std::string why{};
    double seconds = 0;
    std::vector<std::string> edits{}; ///< SECONDS:PATH=VALUE
    std::vector<Expectation> expectations{};
    nlohmann::json scene = nlohmann::json::object();

    /// The body or joint of that name in `scene`.
    nlohmann::json& part(std::string_view partName);
    [[nodiscard]] World world() const;
};

/// Those of "core" or "hard".
std::vector<Case> casesOf(std::string_view set);
/// From either set.
Case caseNamed(std::string_view name);

/// A row at time 0, and one after each step.
struct Trace {
    std::vector<double> times{};
    std::map<std::string, std::vector<double>> columns{};
};

/// An engine that holds a case's scene, at time 0.
struct Simulation {
    std::function<double(const std::string& path)> read;
    std::function<void(const std::string& edit)> assign; ///< PATH=VALUE
    std::function<double()> step;                        ///< returns the new time
};

Trace traceWith(const Case& test, const Simulation& simulation);
Trace traceOf(const Case& test, Execution execution = {});
/// In a world that stands for the case's scene.
Trace traceIn(const Case& test, World world);
double measured(const Trace& trace, const Expectation& expectation);
/// The measure is within its bounds, and every value on the way was finite.
bool meets(const Trace& trace, const Expectation& expectation);
/// Runs it, with a Catch2 assertion for each expectation.
void check(const Case& test, Execution execution = {});
void checkTrace(const Case& test, const Trace& trace);

} // namespace fulcrum::acceptance
