// What `sweep` and `tune` share.
#pragma once

#include "cli/scene_options.hpp"
#include "host/analysis/experiment.hpp"

namespace fulcrum::cli {

/// `PATH,PATH=FROM:TO`, and what follows that.
struct Varying {
    std::vector<std::string> paths{};
    double from = 0;
    double to = 0;
    std::optional<std::string> rest{};
};

/// These two throw Error with the cause. `form` is how the option is written.
Varying parseVarying(const host::Simulation& simulation, const std::string& text,
                     std::string_view form);
host::Metric parseMetric(const std::string& text);

/// Each run starts from the scene with its --set, and then with each value in its paths.
host::Preparation preparation(const SceneOptions& options,
                              std::vector<std::vector<std::string>> paths);

/// On standard error, if that is a terminal. At 1 it clears itself.
void showProgress(double share, std::string_view text);

} // namespace fulcrum::cli
