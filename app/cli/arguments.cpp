#include "cli/commands.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>

namespace fulcrum::cli {
namespace {

std::optional<std::uint64_t> wholeNumber(std::string_view text, std::uint64_t min,
                                         std::uint64_t max) {
    std::uint64_t value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = failure == std::errc{} && end == text.data() + text.size();
    return whole && value >= min && value <= max ? std::optional(value) : std::nullopt;
}

/// An option whose text `take` turns into a value. It returns false for text that is not `wanted`.
CLI::Option* addParsed(CLI::App& command, const std::string& name, const std::string& help,
                       const std::string& wanted,
                       const std::function<bool(const std::string&)>& take) {
    const auto parse = [=](const std::string& text) {
        const std::string refusal = fmt::format("{} {}: must be {}", name, text, wanted);
        if (!text::within(refusal, [&] { return take(text); })) {
            throw Error(refusal);
        }
    };
    return command.add_option_function<std::string>(name, parse, help);
}

/// Each use takes one word, kept as it is.
CLI::Option* addRepeated(CLI::App& command, const std::string& name,
                         std::vector<std::string>& values, const std::string& help) {
    const auto keep = [&values](const CLI::results_t& words) {
        values = words;
        return true;
    };
    return command.add_option(name, keep, help)->take_all();
}

CLI::Option* addScene(CLI::App& command, SceneOptions& options) {
    CLI::Option* scene =
        command.add_option("SCENE", options.scene, "A scene's name, a plugin library or a file");
    scene->type_name("");
    addRepeated(command, "--set", options.set, "Set a value before the first step (repeatable)")
        ->type_name("PATH=VALUE");
    command
        .add_option("--layout", options.choices.layout,
                    "Which layout of a GDevelop project to open")
        ->type_name("NAME");
    addParsed(command, "--pixels-per-metre", "Of a Godot scene or a Tiled map; 100 by default",
              "a number above 0",
              [&options](const std::string& text) {
                  const double scale =
                      options.choices.pixelsPerMetre.emplace(parseQuantity(text, "px/m"));
                  return scale > 0 && std::isfinite(scale);
              })
        ->type_name("N");
    addRepeated(command, "--solid", options.choices.solid,
                "Make a layer of a Tiled map solid (repeatable)")
        ->type_name("LAYER");
    return scene;
}

void addThreads(CLI::App& command, SceneOptions& options) {
    constexpr unsigned mostThreads = 256;
    addParsed(command, "--threads", "How many threads to use; one for each core by default",
              fmt::format("a whole number from 1 to {}", mostThreads),
              [&options](const std::string& text) {
                  options.threads = wholeNumber(text, 1, mostThreads).value_or(0);
                  return options.threads > 0;
              })
        ->type_name("N");
}

CLI::Option* addSimulatedScene(CLI::App& command, SceneOptions& options) {
    CLI::Option* scene = addScene(command, options);
    addRepeated(command, "--at", options.at, "Make a live edit at that time (repeatable)")
        ->type_name("SECONDS:PATH=VALUE");
    addThreads(command, options);
    return scene;
}

CLI::Option* addFile(CLI::App& command, const std::string& name, std::filesystem::path& file,
                     const std::string& help) {
    return addParsed(command, name, help, "a name", [&file](const std::string& text) {
        file = text;
        return !text.empty();
    });
}

void addDuration(CLI::App& command, Duration& duration, bool required) {
    CLI::Option* seconds =
        addParsed(command, "--seconds", "How long to simulate", "a finite number, 0 or more",
                  [&duration](const std::string& text) {
                      duration = {parseQuantity(text, "s")};
                      return duration.seconds >= 0 && std::isfinite(duration.seconds);
                  });
    CLI::Option* steps =
        addParsed(command, "--steps", "How many steps to take, in place of --seconds",
                  "a whole number, 0 or more", [&duration](const std::string& text) {
                      duration.steps = wholeNumber(text, 0, UINT64_MAX);
                      return duration.steps.has_value();
                  });
    seconds->type_name("S");
    steps->type_name("N")->excludes(seconds);
    if (required) {
        command.parse_complete_callback([seconds, steps, &command] {
            if (seconds->empty() && steps->empty()) {
                throw Error(fmt::format("{} needs --seconds or --steps", command.get_name()));
            }
        });
    }
}

void addOutput(CLI::App& command, std::filesystem::path& output, const std::string& type) {
    addFile(command, "-o,--output", output, "The file to write")->type_name(type)->required();
}

void addDestination(CLI::App& command, Destination& output) {
    addFile(command, "-o,--output", output.file, "The scene file to write")->type_name("FILE.json");
    command.add_flag("--in-place", output.inPlace,
                     "Write over the scene's own file, and keep the old one as NAME.bak");
}

void addPicture(CLI::App& command, PictureOptions& options, const std::string& type,
                bool needsDuration) {
    constexpr std::uint64_t least = 16;
    constexpr std::uint64_t most = 8192;
    addSimulatedScene(command, options.scene)->required();
    addDuration(command, options.duration, needsDuration);
    addOutput(command, options.output, type);
    addParsed(command, "--size", "In pixels; 1280x800 by default",
              fmt::format("WIDTHxHEIGHT, each from {} to {}", least, most),
              [&options](std::string_view text) {
                  const std::size_t by = text.find_first_of("xX");
                  const auto side = [](std::string_view digits) {
                      return static_cast<int>(wholeNumber(digits, least, most).value_or(0));
                  };
                  options.width = side(text.substr(0, by));
                  options.height = by == std::string_view::npos ? 0 : side(text.substr(by + 1));
                  return options.width > 0 && options.height > 0;
              })
        ->type_name("WxH");
    command.add_flag("--ui", options.ui, "Draw the panels too");
    command.add_flag("--light", options.light, "Use the light theme");
}

/// Each use takes a list with commas.
CLI::Option* addList(CLI::App& command, const std::string& name, std::vector<std::string>& paths,
                     const std::string& help) {
    const auto split = [&paths](const CLI::results_t& lists) {
        for (const std::string& each : lists) {
            for (std::size_t from = 0; from <= each.size();) {
                const std::size_t to = std::min(each.find(',', from), each.size());
                paths.push_back(each.substr(from, to - from));
                from = to + 1;
            }
        }
        return true;
    };
    return command.add_option(name, split, help)->take_all();
}

void addTrace(CLI::App& command, std::vector<std::string>& paths) {
    addList(command, "--trace", paths, "The columns after the time")->type_name("PATH,PATH");
}

/// The commands, and the options that each has been given.
class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "Fulcrum " FULCRUM_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer(
            "With no subcommand it opens the testbed, on SCENE or on the last scene used.\n"
            "A PATH is such as pin.frequency, bob.position.y, world.gravity.x or scene.mass.");
        addSimulatedScene(app_, window_.scene);
        addFile(app_, "--captures", window_.captures, "Where screenshots go")->type_name("DIR");
        addTextCommands();
        addTune();
        addPictureCommands();
        addGameCommands();
    }

    int run(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& done) {
            return app_.exit(done);
        } catch (const CLI::ParseError& failure) {
            throw Error(fmt::format("{} (see --help)", failure.what()));
        }
        if (app_.get_subcommands().empty()) {
            return window(window_);
        }
        CLI::App* command = app_.get_subcommands().front();
        for (const CLI::Option* option : app_.get_options()) {
            if (!option->empty()) {
                throw Error(fmt::format("{} must come after \"{}\"", option->get_name(),
                                        command->get_name()));
            }
        }
        return actions_.at(command)();
    }

private:
    CLI::App& add(const std::string& name, const std::string& help, std::function<int()> action) {
        CLI::App* command = app_.add_subcommand(name, help);
        command->footer("");
        actions_[command] = std::move(action);
        return *command;
    }

    void addTextCommands() {
        add("list", "Print a line for each scene, its name first", list);

        CLI::App& run = add("run", "Simulate without a window, and print CSV",
                            [this] { return cli::run(run_); });
        addSimulatedScene(run, run_.scene)->required();
        addDuration(run, run_.duration, true);
        addTrace(run, run_.trace);
        addFile(run, "--save-run", run_.saveRun, "Save the run, for replay")->type_name("FILE");

        CLI::App& replay = add("replay", "Repeat a saved run, and check that it ends the same",
                               [this] { return cli::replay(run_); });
        replay.add_option("FILE", run_.scene.scene, "A saved run")->type_name("")->required();
        addTrace(replay, run_.trace);
        addThreads(replay, run_.scene);

        CLI::App& sweep = add("sweep", "Make a run for each of many values, and print CSV",
                              [this] { return cli::sweep(sweep_); });
        addSimulatedScene(sweep, sweep_.scene)->required();
        addDuration(sweep, sweep_.duration, true);
        addRepeated(sweep, "--vary", sweep_.vary, "Evenly spaced values (repeat it for a grid)")
            ->type_name("PATH=FROM:TO:COUNT")
            ->required();
        addRepeated(
            sweep, "--measure", sweep_.measure,
            "min, max, mean, final, peak, range, rms, slope, period, overshoot, first or settle "
            "(repeatable)")
            ->type_name("MEASURE:PATH")
            ->required();

        CLI::App& convert = add("convert", "Write a scene as a scene file",
                                [this] { return cli::convert(convert_); });
        addScene(convert, convert_.scene)->required();
        addDestination(convert, convert_.output);

        CLI::App& bench = add("bench", "Time a scene's steps, and print JSON",
                              [this] { return cli::bench(bench_); });
        addSimulatedScene(bench, bench_.scene)->required();
        addDuration(bench, bench_.duration, true);
    }

    void addTune() {
        CLI::App& tune = add("tune", "Find the values that meet goals or fit data, and print JSON",
                             [this] { return cli::tune(tune_); });
        addSimulatedScene(tune, tune_.scene)->required();
        addDuration(tune, tune_.duration, false);
        addRepeated(tune, "--vary", tune_.vary,
                    "A number to choose, for one path or several (up to 12)")
            ->type_name("PATH,PATH=FROM:TO")
            ->required();
        addRepeated(tune, "--goal", tune_.goals,
                    "To be met to 0.1%; also with <= and >= (repeatable)")
            ->type_name("MEASURE:PATH=VALUE");
        addRepeated(tune, "--minimize", tune_.minimize, "Among the values that meet the goals")
            ->type_name("MEASURE:PATH");
        addRepeated(tune, "--maximize", tune_.maximize, "Likewise")->type_name("MEASURE:PATH");
        addFile(tune, "--fit", tune_.fit, "Measurements to match: time, and columns named by paths")
            ->type_name("FILE.csv");
        addRepeated(tune, "--column", tune_.columns, "The path that a column measures (repeatable)")
            ->type_name("HEADING=PATH");
        addDestination(tune, tune_.output);
    }

    void addPictureCommands() {
        addPicture(add("shot", "Draw a scene at some time, with no display needed",
                       [this] { return shot(shot_); }),
                   shot_, "FILE.png", false);
        addPicture(add("record", "Draw a scene as a clip, with no display needed",
                       [this] { return record(record_); }),
                   record_, "FILE.gif|FILE.mp4", true);
    }

    void addGameCommands() {
        CLI::App& out = add("export", "Write a scene as code, or as another tool's values",
                            [this] { return exportTo(export_); });
        addScene(out, export_.scene)->required();
        out.add_option("--to", export_.target,
                       "fulcrum, box2d2, box2d3, box2d3.1, rube, nape, gdevelop, changes or source")
            ->type_name("TARGET")
            ->required();
        addList(out, "--only", export_.only, "Just these bodies and joints")
            ->type_name("NAME,NAME");
        addFile(out, "--since", export_.since, "The file that changes are counted from")
            ->type_name("FILE");
        addFile(out, "-o,--output", export_.output, "The file to write; else it is printed")
            ->type_name("FILE");
        out.add_flag("--in-place", export_.inPlace,
                     "With --to source: write over the level, and keep the old one as NAME.bak");

        CLI::App& fresh = add("new", "Start a scene project in a new folder",
                              [this] { return newProject(project_); });
        addFile(fresh, "NAME", project_, "The folder, whose name the scene takes")
            ->type_name("")
            ->required();
    }

    CLI::App app_{"Fulcrum: a 2D rigid-body engine and its testbed.", "fulcrum"};
    std::map<const CLI::App*, std::function<int()>> actions_;
    WindowOptions window_;
    RunOptions run_;
    SweepOptions sweep_;
    TuneOptions tune_;
    ConvertOptions convert_;
    ExportCommandOptions export_;
    std::filesystem::path project_;
    BenchOptions bench_;
    PictureOptions shot_;
    PictureOptions record_;
};

} // namespace

int runCommand(int argc, const char* const* argv) { return Parser().run(argc, argv); }

#ifdef FULCRUM_NO_WINDOW
int window(const WindowOptions& /*options*/) {
    throw Stopped("this build has no window: it was configured with FULCRUM_WINDOW=OFF");
}
int shot(const PictureOptions& /*options*/) { return window({}); }
int record(const PictureOptions& /*options*/) { return window({}); }
#endif

} // namespace fulcrum::cli
