#include "host/run/setup.hpp"

#include "host/run/input_paths.hpp"
#include "host/run/script_json.hpp"
#include "host/run/simulation.hpp"
#include "host/sections/markup_json.hpp"

namespace fulcrum::host {
namespace {

class SetupReader : SectionReader {
public:
    SetupReader(const Simulation& simulation, std::vector<std::string>& leftOut)
        : SectionReader(leftOut), simulation_(&simulation), missing_(&leftOut) {}

    Setup read(const SetupJson& root, const std::filesystem::path& folder = {}) {
        setup_.markup = readMarkup(simulation_->world(), root, folder, *missing_);
        eachOf(root, "keys", [&](const SetupJson& json) { readBinding(json); });
        eachOf(root, "pins", [&](const SetupJson& json) { readPin(json); });
        eachOf(root, "plots", [&](const SetupJson& json) { readPlot(json); });
        at("paused", [&] { setup_.paused = flagAt(root, "paused"); });
        at("camera", [&] { readCamera(root.value("camera", SetupJson::object())); });
        at("hint", [&] { setup_.hint = textIn(root.value("hint", SetupJson("")), "it"); });
        return std::move(setup_);
    }

private:
    void readBinding(const SetupJson& json) {
        expectObject(json, {"key", "path", "value", "mode"});
        KeyBinding binding{.key = static_cast<sdk::Key>(
                               choiceIn(json.value("key", SetupJson()), "\"key\"", keyNames)),
                           .mode = static_cast<KeyBinding::Mode>(choiceIn(
                               json.value("mode", SetupJson("hold")), "\"mode\"", keyModeNames))};
        const std::string path = textIn(json.value("path", SetupJson()), "\"path\"");
        if (!json.contains("value") || json["value"].is_object()) {
            throw Error("\"value\" must be given, as the path's field is in a scene file");
        }
        const SetupJson& value = json["value"];
        unlessGone([&] {
            binding.path = simulation_->path(path);
            binding.value = simulation_->parseValue(
                binding.path, value.is_string() ? value.get<std::string>() : dumped(value));
            checkBinding(*simulation_, binding);
            setup_.keys.push_back(binding);
        });
    }

    void readPin(const SetupJson& entry) {
        const SetupJson json = entry.is_string() ? SetupJson{{"path", entry}} : entry;
        expectObject(json, {"path", "label", "also"});
        PinnedControl pin{.label = textAt(json, "label")};
        for (const std::string& path : pathsIn(json)) {
            unlessGone([&] { pin.paths.push_back(simulation_->path(path)); });
        }
        if (!pin.paths.empty()) {
            setup_.pins.push_back(std::move(pin));
        }
    }

    static AxisRange rangeAt(const SetupJson& plot, const char* key) {
        const SetupJson ends = plot.value(key, SetupJson::array({nullptr, nullptr}));
        const auto isEnd = [](const SetupJson& end) { return end.is_number() || end.is_null(); };
        if (!ends.is_array() || ends.size() != 2 || !std::ranges::all_of(ends, isEnd) ||
            (ends[0].is_number() && ends[1].is_number() && ends[0] >= ends[1])) {
            throw Error(fmt::format("\"{}\" must be [low, high], with null for an open end", key));
        }
        const auto end = [&](std::size_t i) {
            return ends[i].is_null() ? std::nullopt : std::optional(ends[i].get<double>());
        };
        return {end(0), end(1)};
    }

    /// Its "path", and those in "also".
    static std::vector<std::string> pathsIn(const SetupJson& json) {
        std::vector paths{textIn(json.value("path", SetupJson()), "\"path\"")};
        for (const SetupJson& other : json.value("also", SetupJson::array())) {
            paths.push_back(textIn(other, "each of \"also\""));
        }
        return paths;
    }

    void readPlot(const SetupJson& entry) {
        const SetupJson json =
            entry.is_object() ? entry : SetupJson{{"path", textIn(entry, "a path")}};
        expectObject(json, {"path", "also", "against", "range", "rangeX"});
        Plot plot{.range = rangeAt(json, "range"), .rangeX = rangeAt(json, "rangeX")};
        for (const std::string& path : pathsIn(json)) {
            unlessGone([&] { plot.curves.push_back(simulation_->numberPath(path)); });
        }
        if (const std::string against = textAt(json, "against"); !against.empty()) {
            unlessGone([&] { plot.against = simulation_->numberPath(against); });
        }
        if (!plot.curves.empty()) {
            setup_.plots.push_back(std::move(plot));
        }
    }

    void readCamera(const SetupJson& json) {
        expectObject(json, {"follow", "view"});
        if (json.contains("follow")) {
            const std::string name = textIn(json["follow"], "\"follow\"");
            unlessGone([&] {
                const Path path = parsePath(simulation_->world(), name + ".position");
                const auto* body = std::get_if<BodyId>(&path.subject);
                setup_.follow = body != nullptr ? *body : BodyId{};
            });
        }
        if (json.contains("view")) {
            const auto isPoint = [](const SetupJson& point) {
                return point.is_array() && point.size() == 2 &&
                       std::ranges::all_of(point, &SetupJson::is_number);
            };
            const SetupJson& view = json["view"];
            if (!view.is_array() || view.size() != 2 || !std::ranges::all_of(view, isPoint) ||
                view[0][0] >= view[1][0] || view[0][1] >= view[1][1]) {
                throw Error("\"view\" must be two corners, [[left, bottom], [right, top]]");
            }
            setup_.view = Bounds{{view[0][0].get<double>(), view[0][1].get<double>()},
                                 {view[1][0].get<double>(), view[1][1].get<double>()}};
        }
    }

    const Simulation* simulation_;
    std::vector<std::string>* missing_;
    Setup setup_;
};

/// The logic comes first, since the other sections may name its variables.
Setup setupFrom(const Simulation& simulation, const SetupJson& root,
                std::vector<std::string>& leftOut, const std::filesystem::path& folder = {}) {
    Script script = readScript(root, pixelsPerMetre(simulation.world()), leftOut);
    if (script == Script{} && simulation.logic().names.empty()) {
        return SetupReader(simulation, leftOut).read(root, folder);
    }
    Simulation scripted = simulation;
    scripted.setSetup(
        {.logic = std::make_shared<const Logic>(bindScript(std::move(script), simulation))});
    Setup setup = SetupReader(scripted, leftOut).read(root, folder);
    setup.logic = scripted.setup().logic;
    return setup;
}

SetupJson jsonOfValue(const World& world, const Value& value) {
    const std::string text = formatValue(world, value);
    const bool isText = std::holds_alternative<std::string>(value) ||
                        std::holds_alternative<BodyId>(value) ||
                        std::holds_alternative<JointId>(value);
    const SetupJson parsed = SetupJson::parse(text, nullptr, false);
    return isText || parsed.is_discarded() ? SetupJson(text) : parsed;
}

/// Null if they have all gone.
SetupJson jsonOfPaths(const Simulation& simulation, const std::vector<Path>& paths) {
    SetupJson json;
    for (const Path& path : paths) {
        if (!simulation.exists(path)) {
            continue;
        }
        if (json.is_null()) {
            json["path"] = simulation.pathText(path);
        } else {
            json["also"].push_back(simulation.pathText(path));
        }
    }
    return json;
}

SetupJson jsonOfPlot(const Simulation& simulation, const Plot& plot) {
    SetupJson json = jsonOfPaths(simulation, plot.curves);
    if (json.is_null()) {
        return json;
    }
    const auto putRange = [&](const char* key, const AxisRange& range) {
        if (range != AxisRange{}) {
            for (const std::optional<double> end : {range.low, range.high}) {
                json[key].push_back(end ? jsonOfValue(simulation.world(), *end) : SetupJson());
            }
        }
    };
    putRange("range", plot.range);
    if (plot.against && simulation.exists(*plot.against)) {
        json["against"] = simulation.pathText(*plot.against);
        putRange("rangeX", plot.rangeX);
    }
    return json.size() == 1 ? json["path"] : json;
}

SetupJson jsonOfPin(const Simulation& simulation, const PinnedControl& pin) {
    SetupJson json = jsonOfPaths(simulation, pin.paths);
    if (!json.is_null() && !pin.label.empty()) {
        json["label"] = pin.label;
    }
    return json.size() == 1 ? json["path"] : json;
}

SetupJson jsonOfSetup(const Simulation& simulation, const Setup& setup,
                      const std::filesystem::path& folder = {}) {
    const World& world = simulation.world();
    SetupJson root = SetupJson::object();
    writeScript(presentScript(*setup.logic, simulation), root);
    for (const KeyBinding& binding : setup.keys) {
        const auto* body = std::get_if<BodyId>(&binding.value);
        const auto* joint = std::get_if<JointId>(&binding.value);
        if (!simulation.exists(binding.path) || (body != nullptr && !world.contains(*body)) ||
            (joint != nullptr && !exists(world, Subject(*joint)))) {
            continue;
        }
        SetupJson& json = root["keys"].emplace_back();
        json["key"] = keyNames.at(static_cast<std::size_t>(binding.key));
        json["path"] = simulation.pathText(binding.path);
        json["value"] = jsonOfValue(world, binding.value);
        if (binding.mode != KeyBinding::Mode::Hold) {
            json["mode"] = keyModeNames.at(static_cast<std::size_t>(binding.mode));
        }
    }
    for (const PinnedControl& pin : setup.pins) {
        if (SetupJson json = jsonOfPin(simulation, pin); !json.is_null()) {
            root["pins"].push_back(std::move(json));
        }
    }
    for (const Plot& plot : setup.plots) {
        if (SetupJson json = jsonOfPlot(simulation, plot); !json.is_null()) {
            root["plots"].push_back(std::move(json));
        }
    }
    writeMarkup(world, setup.markup, folder, root);
    if (setup.paused) {
        root["paused"] = true;
    }
    if (setup.follow && world.contains(setup.follow)) {
        root["camera"]["follow"] = subjectText(world, setup.follow);
    }
    if (setup.view) {
        root["camera"]["view"] =
            jsonOfValue(world, std::vector<Vec2>{setup.view->min, setup.view->max});
    }
    if (!setup.hint.empty()) {
        root["hint"] = setup.hint;
    }
    return root;
}

} // namespace

Setup readSetup(const Simulation& simulation, const Sections& sections,
                std::vector<std::string>& leftOut, const std::filesystem::path& folder) {
    SetupJson root = SetupJson::object();
    for (const char* key : setupKeys) {
        if (const auto found = sections.find(key); found != sections.end()) {
            root[key] = SetupJson::parse(found->second, nullptr, false);
        }
    }
    return setupFrom(simulation, root, leftOut, folder);
}

void writeSetup(const Simulation& simulation, const Setup& setup, Sections& sections,
                const std::filesystem::path& folder) {
    const SetupJson root = jsonOfSetup(simulation, setup, folder);
    for (const char* key : setupKeys) {
        sections.erase(key);
        if (root.contains(key)) {
            sections[key] = dumped(root[key]);
        }
    }
}

Sections withWholePaths(const World& world, const Setup& setup, Sections sections) {
    SetupJson root = SetupJson::object();
    writeMarkup(world, setup.markup, {}, root);
    if (root.contains("marks")) {
        sections["marks"] = dumped(root["marks"]);
    }
    return sections;
}

void markLeftOut(const Simulation& simulation, const Sections& given, Sections& written) {
    std::vector<std::string> leftOut;
    for (const char* key : {"keys", "marks", "pins", "plots"}) {
        const auto found = given.find(key);
        if (found == given.end()) {
            continue;
        }
        SetupJson list = SetupJson::parse(found->second);
        for (SetupJson& entry : list) {
            SetupJson alone;
            alone[key].push_back(entry);
            entry = jsonOfSetup(simulation, SetupReader(simulation, leftOut).read(alone))[key][0];
        }
        if (!list.empty()) {
            written[key] = dumped(list);
        }
    }
}

Setup parseSetup(const Simulation& simulation, std::string_view text,
                 std::vector<std::string>& leftOut) {
    const auto shallow = [](int depth, SetupJson::parse_event_t /*event*/, SetupJson& /*json*/) {
        return depth <= static_cast<int>(SceneLimits{}.depth);
    };
    const SetupJson root = SetupJson::parse(text, shallow, false);
    if (!root.is_object()) {
        throw Error("the keys, pins and camera must be given as a JSON object");
    }
    return setupFrom(simulation, root, leftOut);
}

std::string setupText(const Simulation& simulation, const Setup& setup) {
    return dumped(jsonOfSetup(simulation, setup));
}

void checkSettable(const Simulation& simulation, const Path& path) {
    const SceneParameter* parameter = simulation.parameter(path);
    const char* cause = simulation.describe(path).access == Access::Reading ? "it is read-only"
                        : inputField(path.field)                     ? "it is itself an input"
                        : parameter != nullptr && parameter->rebuild ? "it rebuilds the scene"
                                                                     : nullptr;
    if (cause != nullptr) {
        throw Error(fmt::format("cannot set {}: {}", simulation.pathText(path), cause));
    }
}

void checkBinding(const Simulation& simulation, const KeyBinding& binding) {
    try {
        checkSettable(simulation, binding.path);
    } catch (const Error& failure) {
        throw Error(fmt::format("a key {}", failure.what()));
    }
    static_cast<void>(
        simulation.checkedValue(binding.path, formatValue(simulation.world(), binding.value)));
}

} // namespace fulcrum::host
