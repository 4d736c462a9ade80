// The subcommands. Each returns its exit status, and throws Error for bad input, which gives 2.
// Only arguments.cpp knows the parser.
#pragma once

#include "cli/scene_options.hpp"

namespace fulcrum::cli {

struct WindowOptions {
    SceneOptions scene{}; ///< with no scene, the last one used
    std::filesystem::path captures{};
};

/// Of `run`, and of `replay`, whose scene is a saved run.
struct RunOptions {
    SceneOptions scene{};
    Duration duration{};
    std::vector<std::string> trace{};
    std::filesystem::path saveRun{};
};

struct SweepOptions {
    SceneOptions scene{};
    Duration duration{};
    std::vector<std::string> vary{};    ///< PATH=FROM:TO:COUNT
    std::vector<std::string> measure{}; ///< MEASURE:PATH
};

struct TuneOptions {
    SceneOptions scene{};
    Duration duration{};
    std::vector<std::string> vary{};     ///< PATH,PATH=FROM:TO
    std::vector<std::string> goals{};    ///< MEASURE:PATH=VALUE
    std::vector<std::string> minimize{}; ///< MEASURE:PATH
    std::vector<std::string> maximize{};
    std::filesystem::path fit{};
    std::vector<std::string> columns{}; ///< HEADING=PATH
    Destination output{};
};

/// Of `shot` and `record`.
struct PictureOptions {
    SceneOptions scene{};
    Duration duration{};
    std::filesystem::path output{};
    int width = 1280;
    int height = 800;
    bool ui = false;
    bool light = false; ///< the light theme

    /// The one of `extensions` that the output has, in either case. A device, such as
    /// /dev/stdout, takes the first. Throws Error for any other.
    [[nodiscard]] std::string_view format(std::initializer_list<std::string_view> extensions) const;
};

struct ConvertOptions {
    SceneOptions scene{};
    Destination output{};
};

struct ExportCommandOptions {
    SceneOptions scene{};
    std::string target{};            ///< an export target's name, "changes" or "source"
    std::vector<std::string> only{}; ///< bodies and joints, by name
    std::filesystem::path since{};   ///< what the changes count from, if not the scene as opened
    std::filesystem::path output{};  ///< standard output if empty
    bool inPlace = false;            ///< the level's own file is the output
};

struct BenchOptions {
    SceneOptions scene{};
    Duration duration{};
};

/// Runs the one that the arguments name.
int runCommand(int argc, const char* const* argv);

int window(const WindowOptions& options);
int list();
int run(const RunOptions& options);
int replay(const RunOptions& options);
int sweep(const SweepOptions& options);
int tune(const TuneOptions& options);
int shot(const PictureOptions& options);
int record(const PictureOptions& options);
int convert(const ConvertOptions& options);
int exportTo(const ExportCommandOptions& options);
int newProject(const std::filesystem::path& folder);
int bench(const BenchOptions& options);

} // namespace fulcrum::cli
