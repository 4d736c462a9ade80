#include "host/run/setup.hpp"

#include "host/run/input_paths.hpp"
#include "host/run/simulation.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fulcrum::host {
namespace {

using SetupJson = nlohmann::ordered_json;

std::string dumped(const SetupJson& json) {
    return json.dump(-1, ' ', false, SetupJson::error_handler_t::replace);
}

class SetupReader {
public:
    SetupReader(const Simulation& simulation, std::vector<std::string>& leftOut)
        : simulation_(&simulation), leftOut_(&leftOut) {}

    Setup read(const SetupJson& root) {
        eachOf(root, "keys", [&](const SetupJson& json) { readBinding(json); });
        eachOf(root, "pins", [&](const SetupJson& json) { readPin(json); });
        eachOf(root, "plots", [&](const SetupJson& json) {
            const std::string text = textIn(json, "a path");
            unlessGone([&] { setup_.plots.push_back(simulation_->numberPath(text)); });
        });
        at("camera", [&] { readCamera(root.value("camera", SetupJson::object())); });
        at("hint", [&] { setup_.hint = textIn(root.value("hint", SetupJson("")), "it"); });
        return std::move(setup_);
    }

private:
    void at(std::string place, const std::function<void()>& action) {
        place_ = std::move(place);
        text::within(place_, action);
    }

    void eachOf(const SetupJson& root, const char* key,
                const std::function<void(const SetupJson&)>& action) {
        const SetupJson list = root.value(key, SetupJson::array());
        if (!list.is_array()) {
            throw Error(fmt::format("{}: must be a list", key));
        }
        for (std::size_t i = 0; i < list.size(); ++i) {
            at(fmt::format("{}[{}]", key, i), [&] { action(list[i]); });
        }
    }

    /// A scene is worth opening without a key or a pin whose body was taken out by hand.
    void unlessGone(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& failure) {
            leftOut_->push_back(fmt::format("{}: left out: {}", place_, failure.what()));
        }
    }

    void expectObject(const SetupJson& json, std::initializer_list<std::string_view> keys) {
        if (!json.is_object()) {
            throw Error("must be an object");
        }
        for (const auto& [key, value] : json.items()) {
            if (std::ranges::count(keys, key) == 0) {
                leftOut_->push_back(fmt::format("{}.{}: unknown key, ignored", place_, key));
            }
        }
    }

    static std::string textIn(const SetupJson& json, std::string_view what) {
        if (!json.is_string()) {
            throw Error(fmt::format("{} must be text in quotes", what));
        }
        return json.get<std::string>();
    }

    static std::size_t choiceIn(const SetupJson& json, std::string_view what,
                                std::span<const std::string_view> names) {
        const auto found = std::ranges::find(names, textIn(json, what));
        if (found == names.end()) {
            throw Error(fmt::format("{} must be one of {}, not {}", what, fmt::join(names, ", "),
                                    dumped(json)));
        }
        return static_cast<std::size_t>(found - names.begin());
    }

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
        PinnedControl pin{.label = textIn(json.value("label", SetupJson("")), "\"label\"")};
        std::vector paths{textIn(json.value("path", SetupJson()), "\"path\"")};
        for (const SetupJson& other : json.value("also", SetupJson::array())) {
            paths.push_back(textIn(other, "each of \"also\""));
        }
        for (const std::string& path : paths) {
            unlessGone([&] { pin.paths.push_back(simulation_->path(path)); });
        }
        if (!pin.paths.empty()) {
            setup_.pins.push_back(std::move(pin));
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
    std::vector<std::string>* leftOut_;
    std::string place_;
    Setup setup_;
};

SetupJson jsonOfValue(const World& world, const Value& value) {
    const std::string text = formatValue(world, value);
    const bool isText = std::holds_alternative<std::string>(value) ||
                        std::holds_alternative<BodyId>(value) ||
                        std::holds_alternative<JointId>(value);
    const SetupJson parsed = SetupJson::parse(text, nullptr, false);
    return isText || parsed.is_discarded() ? SetupJson(text) : parsed;
}

SetupJson jsonOfPin(const Simulation& simulation, const PinnedControl& pin) {
    SetupJson json;
    for (const Path& path : pin.paths) {
        if (!simulation.exists(path)) {
            continue;
        }
        if (json.is_null()) {
            json["path"] = simulation.pathText(path);
        } else {
            json["also"].push_back(simulation.pathText(path));
        }
    }
    if (!json.is_null() && !pin.label.empty()) {
        json["label"] = pin.label;
    }
    return json.size() == 1 ? json["path"] : json;
}

SetupJson jsonOfSetup(const Simulation& simulation, const Setup& setup) {
    const World& world = simulation.world();
    SetupJson root = SetupJson::object();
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
    for (const Path& path : setup.plots) {
        if (simulation.exists(path)) {
            root["plots"].push_back(simulation.pathText(path));
        }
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
                std::vector<std::string>& leftOut) {
    SetupJson root = SetupJson::object();
    for (const char* key : setupKeys) {
        if (const auto found = sections.find(key); found != sections.end()) {
            root[key] = SetupJson::parse(found->second, nullptr, false);
        }
    }
    return SetupReader(simulation, leftOut).read(root);
}

void writeSetup(const Simulation& simulation, const Setup& setup, Sections& sections) {
    const SetupJson root = jsonOfSetup(simulation, setup);
    for (const char* key : setupKeys) {
        sections.erase(key);
        if (root.contains(key)) {
            sections[key] = dumped(root[key]);
        }
    }
}

void markLeftOut(const Simulation& simulation, const Sections& given, Sections& written) {
    std::vector<std::string> leftOut;
    for (const char* key : {"keys", "pins", "plots"}) {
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
    return SetupReader(simulation, leftOut).read(root);
}

std::string setupText(const Simulation& simulation, const Setup& setup) {
    return dumped(jsonOfSetup(simulation, setup));
}

void checkBinding(const Simulation& simulation, const KeyBinding& binding) {
    const Field field = simulation.describe(binding.path);
    const SceneParameter* parameter = simulation.parameter(binding.path);
    const auto refuse = [&](std::string_view cause) {
        throw Error(
            fmt::format("a key cannot set {}: {}", simulation.pathText(binding.path), cause));
    };
    if (field.access == Access::Reading) {
        refuse("it is read-only");
    }
    if (inputField(binding.path.field) || (parameter != nullptr && parameter->rebuild)) {
        refuse(parameter != nullptr ? "it rebuilds the scene" : "it is itself an input");
    }
    const Value value =
        simulation.parseValue(binding.path, formatValue(simulation.world(), binding.value));
    if (parameter != nullptr && parameter->role == sdk::Parameter::Role::Setting &&
        !parameter->accepts(value)) {
        refuse("the value is out of its range");
    }
}

} // namespace fulcrum::host
