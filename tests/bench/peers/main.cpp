#include "report.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdio>
#include <sstream>

#include <getopt.h>

namespace fulcrum::bench {
namespace {

constexpr std::string_view usage =
    R"(Gives the same scenes to Fulcrum and its peers, and prints Markdown tables.

Usage: bench_peers [OPTIONS]
  --scenes A,B    names, or the suites: box2d (Erin Catto's ten, the default), varied and
                  everyday (ragdolls, chains, cloth and tracks, over their first 3 s)
  --seed N        varies the everyday scenes (1)
  --engines A,B   the peers, among box2d3, box2d2 and chipmunk, or none; by default, all found
  --steps N       instead of each scene's own number
  --repeats N     runs to take medians over (3)
  --threads N     (1); above 1, only engines that use threads take part
  --patience S    drops an engine whose run takes longer (60)
  --cpu-time      times by the process's CPU clock, for one thread on a busy machine
  --stages        adds the stage times that the engines report, which are wall times
  --no-quality    leaves out penetration, drift and joint gaps
  --scaling N     instead of the scenes: 5,000 bodies, and each tenfold up to N
  --sleepers      instead of the scenes: 100,000 bodies, awake and asleep
)";

struct Options {
    std::string scenes = "box2d";
    std::optional<std::string> engines{};
    int seed = 1;
    Rules rules{};
    bool stages = false;
    std::optional<int> scaling{};
    bool sleepers = false;
    bool help = false;
};

std::vector<std::string> listIn(const std::string& text) {
    std::vector<std::string> words;
    std::istringstream stream(text);
    for (std::string word; std::getline(stream, word, ',');) {
        words.push_back(word);
    }
    return words;
}

int wholeNumber(std::string_view flag, const std::string& text, int least) {
    int number = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr != end || number < least) {
        throw Error(
            fmt::format("--{} takes a whole number from {} up, not '{}'", flag, least, text));
    }
    return number;
}

Options optionsFrom(int argc, char** argv) {
    struct Flag {
        const char* name;
        int argument;
        std::function<void()> read;
    };
    Options options;
    Rules& rules = options.rules;
    const char* name = nullptr;
    const auto number = [&](int least) { return wholeNumber(name, optarg, least); };
    const std::vector<Flag> flags{
        {"scenes", required_argument, [&] { options.scenes = optarg; }},
        {"seed", required_argument, [&] { options.seed = number(1); }},
        {"engines", required_argument, [&] { options.engines = optarg; }},
        {"steps", required_argument, [&] { rules.steps = number(2); }},
        {"repeats", required_argument, [&] { rules.repeats = number(1); }},
        {"threads", required_argument, [&] { rules.threads = number(1); }},
        {"patience", required_argument, [&] { rules.patience = number(1); }},
        {"cpu-time", no_argument, [&] { rules.cpuClock = true; }},
        {"stages", no_argument, [&] { options.stages = true; }},
        {"no-quality", no_argument, [&] { rules.quality = false; }},
        {"scaling", required_argument, [&] { options.scaling = number(5'000); }},
        {"sleepers", no_argument, [&] { options.sleepers = true; }},
        {"help", no_argument, [&] { options.help = true; }},
    };
    std::vector<option> table(flags.size() + 1);
    std::ranges::transform(flags, table.begin(), [](const Flag& flag) {
        return option{flag.name, flag.argument, nullptr, 0};
    });
    int index = 0;
    for (int code = 0; (code = getopt_long(argc, argv, "", table.data(), &index)) != -1;) {
        if (code != 0) {
            throw Error("see --help");
        }
        name = flags[index].name;
        flags[index].read();
    }
    if (optind < argc) {
        throw Error(fmt::format("'{}' is not an option; see --help", argv[optind]));
    }
    if (rules.cpuClock && rules.threads > 1) {
        throw Error("--cpu-time would add the threads' times together, so it needs --threads 1");
    }
    return options;
}

std::vector<workloads::Entry> scenesNamed(const std::string& names, int seed) {
    std::vector<workloads::Entry> chosen;
    for (const std::string& name : listIn(names)) {
        const std::size_t before = chosen.size();
        std::string known;
        for (const auto& [suite, entries] :
             {std::pair{"box2d", workloads::box2dSuite()},
              std::pair{"varied", workloads::variedSuite()},
              std::pair{"everyday", workloads::everydaySuite(seed)}}) {
            for (const workloads::Entry& entry : entries) {
                known += fmt::format(" {}", entry.name);
                if (name == suite || name == entry.name) {
                    chosen.push_back(entry);
                }
            }
        }
        if (chosen.size() == before) {
            throw Error(fmt::format("there is no scene '{}'; there are:{}", name, known));
        }
    }
    return chosen;
}

std::vector<EngineKind> enginesFor(const Options& options) {
    const std::vector<EngineKind> found{
        fulcrumKind(),
#ifdef FULCRUM_HAS_BOX2D3
        box2d3Kind(),
#endif
#ifdef FULCRUM_HAS_BOX2D2
        box2d2Kind(),
#endif
#ifdef FULCRUM_HAS_CHIPMUNK
        chipmunkKind(),
#endif
    };
    const std::vector<std::string> wanted = listIn(options.engines.value_or(""));
    for (const std::string& key : wanted) {
        if (key != "none" && std::ranges::count(found, key, &EngineKind::key) == 0) {
            throw Error(fmt::format("CMake found no engine '{}'; see docs/performance.md", key));
        }
    }
    std::vector<EngineKind> chosen;
    for (const EngineKind& kind : found) {
        const bool named = !options.engines || std::ranges::count(wanted, kind.key) > 0;
        if (chosen.empty() || (named && (kind.threaded || options.rules.threads == 1))) {
            chosen.push_back(kind);
        }
    }
    return chosen;
}

void runBenchmark(const Options& options) {
    const std::vector<workloads::Entry> scenes = scenesNamed(options.scenes, options.seed);
    const std::vector<EngineKind> engines = enginesFor(options);
    const Rules& rules = options.rules;
    fmt::print("Threads: {}. Runs: {}. Clock: {}. The ten scenes of the box2d suite are Erin "
               "Catto's.\n",
               rules.threads, rules.repeats, rules.cpuClock ? "CPU" : "wall");
    if (options.scaling) {
        reportScaling(*options.scaling, engines, rules);
    }
    if (options.sleepers) {
        reportSleepers(engines, rules);
    }
    if (!options.scaling && !options.sleepers) {
        reportScenes(scenes, engines, rules, options.stages);
    }
}

} // namespace
} // namespace fulcrum::bench

int main(int argc, char** argv) {
    try {
        const auto options = fulcrum::bench::optionsFrom(argc, argv);
        if (options.help) {
            fmt::print("{}", fulcrum::bench::usage);
        } else {
            fulcrum::bench::runBenchmark(options);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_peers: %s\n", error.what());
        return 2;
    }
}
