#include "host/source.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace fulcrum::host {
namespace {

constexpr const char* pluginKey = "plugin";

void attachPlugin(Source& source, SharedPlugin plugin) {
    const sdk::Info& info = plugin->hooks().info;
    if (source.title.empty()) {
        source.title = info.title.empty() ? source.name : info.title;
    }
    source.hint = info.hint;
    source.takesMouse = info.takesMouse;
    source.code = std::make_shared<const SceneCode>(std::move(plugin));
    source.data = source.code->initialData();
}

Value valueOfJson(const nlohmann::json& json) {
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number()) {
        return json.get<double>();
    }
    return json.is_string() ? Value(json.get<std::string>()) : Value();
}

/// A file names a plugin of the catalogue, and never a library's path: data must not bring code.
void readPluginSection(Source& source, Catalogue& catalogue, const std::string& text) {
    const auto section = nlohmann::json::parse(text, nullptr, false);
    if (!section.is_object() || !section.contains("name") || !section["name"].is_string()) {
        throw Error("must be an object with a \"name\"");
    }
    const auto parameters = section.value("parameters", nlohmann::json::object());
    if (!parameters.is_object()) {
        throw Error("\"parameters\" must be an object");
    }
    const auto name = section["name"].get<std::string>();
    SharedPlugin plugin = catalogue.find(name);
    if (!plugin) {
        source.warnings.push_back(
            fmt::format("{}: the plugin \"{}\" is missing, so the scene runs without its code",
                        source.file.string(), name));
        return;
    }
    attachPlugin(source, std::move(plugin));
    for (const auto& [key, value] : parameters.items()) {
        if (const SceneParameter* parameter = source.code->find("scene." + key)) {
            parameter->write(source.data, valueOfJson(value));
        } else {
            source.warnings.push_back(fmt::format("{}: the plugin \"{}\" has no parameter \"{}\"",
                                                  source.file.string(), name, key));
        }
    }
}

std::string pluginSection(const Simulation& simulation) {
    const SceneCode& code = *simulation.code();
    nlohmann::json section{{"name", code.plugin()->name()}};
    for (const SceneParameter& parameter : code.parameters()) {
        const Value value = simulation.read({WholeWorld{}, parameter.field.name});
        if (parameter.role != sdk::Parameter::Role::Setting || value == parameter.field.initial) {
            continue;
        }
        auto& entry = section["parameters"][parameter.field.name.substr(sizeof "scene")];
        if (const auto* flag = std::get_if<bool>(&value)) {
            entry = *flag;
        } else if (const auto* number = std::get_if<double>(&value)) {
            entry = *number;
        } else {
            entry = std::get<std::string>(value);
        }
    }
    return section.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void readSceneFile(Source& source, Catalogue& catalogue) {
    LoadOptions options{
        .kinds = std::make_shared<CustomKinds>(), .sections = {pluginKey}, .layout = source.layout};
    options.beforeBuild = [&](const Sections& sections) {
        const auto found = sections.find(pluginKey);
        if (found == sections.end()) {
            return;
        }
        try {
            readPluginSection(source, catalogue, found->second);
        } catch (const Error& failure) {
            throw Error(fmt::format("{}: plugin: {}", source.file.string(), failure.what()));
        }
        if (source.code) {
            *options.kinds = *source.code->kinds();
        }
    };
    source.title = source.name;
    source.loaded = std::make_shared<const LoadedScene>(loadScene(source.file, options));
    source.warnings.insert(source.warnings.end(), source.loaded->warnings.begin(),
                           source.loaded->warnings.end());
}

std::string unknownScene(const Catalogue& catalogue, const std::string& scene) {
    if (scene.find_first_of("/.") != std::string::npos) {
        return fmt::format("{}: there is no such file", scene);
    }
    std::string message = fmt::format("there is no scene or file named \"{}\"", scene);
    for (const std::string& name : catalogue.names()) {
        if (scene.size() >= 3 && name.starts_with(scene.substr(0, 3))) {
            return fmt::format("{}; did you mean \"{}\"?", message, name);
        }
    }
    return message + "; `fulcrum list` names the scenes";
}

} // namespace

Source openSource(Catalogue& catalogue, const std::string& scene, const std::string& layout) {
    Source source{.name = scene, .key = scene, .layout = layout};
    if (SharedPlugin plugin = catalogue.find(scene)) {
        attachPlugin(source, std::move(plugin));
    } else {
        std::error_code failure;
        source.file = scene;
        if (!std::filesystem::exists(source.file, failure)) {
            throw Error(failure ? fmt::format("{}: {}", scene, failure.message())
                                : unknownScene(catalogue, scene));
        }
        source.name = source.file.stem().string();
        source.key = std::filesystem::absolute(source.file).lexically_normal().string();
        if (looksLikeLibrary(source.file)) {
            attachPlugin(source, std::make_shared<const PluginLibrary>(source.file));
        } else {
            readSceneFile(source, catalogue);
        }
    }
    if (!layout.empty() && !(source.loaded && source.loaded->format == SceneFormat::GDevelop)) {
        throw Error(fmt::format("{}: it has no layouts, as it is not a GDevelop project", scene));
    }
    return source;
}

Simulation buildScene(const Source& source, const Tuning& tuning) {
    if (!source.code) {
        return Simulation(source.loaded ? source.loaded->world : World());
    }
    SceneData data = source.data;
    for (const Tuned& tuned : tuning) {
        const SceneParameter* parameter = source.code->find(tuned.path);
        if (parameter != nullptr && parameter->accepts(parameter->parse(tuned.value))) {
            parameter->write(data, parameter->parse(tuned.value));
        }
    }
    const PluginLibrary& plugin = *source.code->plugin();
    World world(WorldDef{}, source.code->kinds());
    plugin.call("build", [&] { plugin.hooks().build(data.data(), world); });
    if (plugin.hooks().apply != nullptr) {
        plugin.call("apply", [&] { plugin.hooks().apply(data.data(), world); });
    }
    source.code->rethrowFromRows();
    // Under a file, the plugin has built only to fill in its data.
    if (source.loaded) {
        world = source.loaded->world;
    }
    return Simulation(std::move(world), source.code, std::move(data));
}

std::vector<std::string> applyTuning(Simulation& simulation, Tuning& tuning) {
    struct Entry {
        const Tuned* tuned = nullptr;
        std::optional<Path> path{};
        std::optional<std::string> failure{};
    };
    const auto attempt = [](Entry& entry, const auto& action) {
        try {
            action();
            entry.failure.reset();
        } catch (const Error& failure) {
            entry.failure = failure.what();
        }
    };
    const auto set = [&](Entry& entry) {
        const Path path = entry.path ? *entry.path : simulation.path(entry.tuned->path);
        const Value value = simulation.parseValue(path, entry.tuned->value);
        const SceneParameter* parameter = simulation.parameter(path);
        if (parameter == nullptr || !parameter->rebuild || !parameter->accepts(value)) {
            simulation.apply(SetValue{path, value});
        }
    };

    // Paths are in the names that things were built with, which a tuned value may change.
    std::vector<Entry> entries;
    for (const Tuned& tuned : tuning) {
        Entry& entry = entries.emplace_back(Entry{&tuned});
        attempt(entry, [&] { entry.path = simulation.path(tuned.path); });
    }
    for (Entry& entry : entries) {
        attempt(entry, [&] { set(entry); });
    }
    // A lower limit may have had to wait for the upper one.
    Tuning kept;
    std::vector<std::string> dropped;
    for (Entry& entry : entries) {
        if (entry.failure) {
            attempt(entry, [&] { set(entry); });
        }
        if (entry.failure) {
            dropped.push_back(fmt::format("The tuned value {}={} no longer fits: {}",
                                          entry.tuned->path, entry.tuned->value, *entry.failure));
        } else {
            kept.push_back(*entry.tuned);
        }
    }
    tuning = std::move(kept);
    return dropped;
}

void saveSimulation(const Source& source, const Simulation& simulation,
                    const std::filesystem::path& file) {
    Sections sections = source.loaded ? source.loaded->sections : Sections{};
    if (simulation.code()) {
        sections[pluginKey] = pluginSection(simulation);
    }
    if (const JointId grab = simulation.grabJoint()) {
        World released = simulation.world();
        released.remove(grab);
        saveScene(released, file, sections);
    } else {
        saveScene(simulation.world(), file, sections);
    }
}

} // namespace fulcrum::host
