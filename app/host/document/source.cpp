#include "host/document/source.hpp"

#include "host/document/gaps.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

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

World builtBy(const SceneCode& code, SceneData& data) {
    const PluginLibrary& plugin = *code.plugin();
    World world(WorldDef{}, code.kinds());
    plugin.call("build", [&] { plugin.hooks().build(data.data(), world); });
    if (plugin.hooks().apply != nullptr) {
        plugin.call("apply", [&] { plugin.hooks().apply(data.data(), world); });
    }
    code.rethrowFromRows();
    return world;
}

std::vector<std::uint32_t> placesIn(const nlohmann::json& section, const char* key) {
    const auto list = section.value(key, nlohmann::json::array());
    if (!list.is_array() || !std::ranges::all_of(list, &nlohmann::json::is_number_unsigned)) {
        throw Error(fmt::format("\"{}\" must be a list of whole numbers", key));
    }
    return list.get<std::vector<std::uint32_t>>();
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
Gaps readPluginSection(Source& source, Catalogue& catalogue, const std::string& text) {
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
        return {};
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
    return {placesIn(section, "removedBodies"), placesIn(section, "removedJoints")};
}

std::string pluginSection(const Simulation& simulation) {
    const SceneCode& code = *simulation.code();
    nlohmann::json section{{"name", code.plugin()->name()}};
    SceneData data = code.initialData();
    for (const SceneParameter& parameter : code.parameters()) {
        const Value value = simulation.read({WholeWorld{}, parameter.field.name});
        if (parameter.role != sdk::Parameter::Role::Setting || value == parameter.field.initial) {
            continue;
        }
        parameter.write(data, value);
        auto& entry = section["parameters"][parameter.field.name.substr(sizeof "scene")];
        if (const auto* flag = std::get_if<bool>(&value)) {
            entry = *flag;
        } else if (const auto* number = std::get_if<double>(&value)) {
            entry = *number;
        } else {
            entry = std::get<std::string>(value);
        }
    }
    const Gaps gaps = gapsBetween(builtBy(code, data), simulation.world());
    if (!gaps.bodies.empty()) {
        section["removedBodies"] = gaps.bodies;
    }
    if (!gaps.joints.empty()) {
        section["removedJoints"] = gaps.joints;
    }
    return section.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::filesystem::path folderOf(const std::filesystem::path& file) {
    return file.empty() ? file : std::filesystem::absolute(file).parent_path();
}

void readSetupSections(Source& source) {
    const Sections& sections = source.loaded->sections;
    if (std::ranges::none_of(setupKeys, [&](const char* key) { return sections.contains(key); })) {
        return;
    }
    const Simulation simulation(source.loaded->world, source.code, source.data);
    std::vector<std::string> leftOut;
    text::within(source.file.string(), [&] {
        source.setup = readSetup(simulation, sections, leftOut, folderOf(source.file));
    });
    for (const std::string& problem : leftOut) {
        source.warnings.push_back(fmt::format("{}: {}", source.file.string(), problem));
    }
}

Sections sectionsOf(const Source& source, const Simulation& simulation,
                    const std::filesystem::path& file = {}) {
    Sections sections = source.loaded ? source.loaded->sections : Sections{};
    writeSetup(simulation, simulation.setup(), sections, folderOf(file));
    if (simulation.code()) {
        sections[pluginKey] = pluginSection(simulation);
    }
    return sections;
}

/// As revisedSceneText() takes them.
Sections sectionsAsOpened(const Source& source) {
    Simulation opened(source.loaded->world, source.code, source.data);
    opened.setSetup(source.setup);
    Sections sections = sectionsOf(source, opened);
    markLeftOut(opened, source.loaded->sections, sections);
    return sections;
}

/// A game's camera keeps up with what its keys move.
void followWhatIsDriven(const World& world, Setup& setup) {
    if (setup.keys.empty()) {
        return;
    }
    const Subject& driven = setup.keys.front().path.subject;
    if (const auto* body = std::get_if<BodyId>(&driven)) {
        setup.follow = *body;
    } else if (const auto* joint = std::get_if<JointId>(&driven)) {
        const BodyState a = world.state(world.def(*joint).bodyA);
        const BodyState b = world.state(world.def(*joint).bodyB);
        if (a.mass > 0 && b.mass > 0) {
            setup.follow = a.mass >= b.mass ? a.id : b.id;
        }
    }
}

void readSceneFile(Source& source, Catalogue& catalogue, std::string text,
                   const ImportChoices& choices = {}) {
    LoadOptions options = choices.options();
    options.kinds = std::make_shared<CustomKinds>();
    options.sections = {setupKeys.begin(), setupKeys.end()};
    options.sections.insert(options.sections.end(), {pluginKey, Level::sectionKey});
    Gaps gaps;
    options.beforeBuild = [&](const Sections& sections) {
        const auto found = sections.find(pluginKey);
        if (found == sections.end()) {
            return;
        }
        text::within(source.file.string() + ": plugin",
                     [&] { gaps = readPluginSection(source, catalogue, found->second); });
        if (source.code) {
            *options.kinds = *source.code->kinds();
        }
    };
    source.title = source.name;
    LoadedScene loaded = parseScene(text, source.file, options);
    if (!gaps.bodies.empty() || !gaps.joints.empty()) {
        loaded.world = withGaps(loaded.world, gaps);
    }
    source.level = recallLevel(loaded, folderOf(source.file));
    source.loaded = std::make_shared<const LoadedScene>(std::move(loaded));
    readSetupSections(source);
    source.warnings.insert(source.warnings.end(), source.loaded->warnings.begin(),
                           source.loaded->warnings.end());
    if (source.imported()) {
        source.level = levelOf(source.file, choices, source.loaded);
        followWhatIsDriven(source.loaded->world, source.setup);
    } else {
        source.homeDigest = digestOf(text);
        source.typedText = std::make_shared<const std::string>(std::move(text));
    }
}

void checkChoices(const Source& source, const ImportChoices& choices) {
    const SceneFormat format = source.loaded ? source.loaded->format : SceneFormat::Fulcrum;
    const bool drawn = format == SceneFormat::Godot || format == SceneFormat::Tiled;
    if (!choices.layout.empty() && format != SceneFormat::GDevelop) {
        throw Error("it has no layouts, as it is not a GDevelop project");
    }
    if (!choices.solid.empty() && format != SceneFormat::Tiled) {
        throw Error("it has no layers to make solid, as it is not a Tiled map");
    }
    if (choices.pixelsPerMetre && !drawn) {
        throw Error("it has a scale of its own, as it is not a Godot scene or a Tiled map; set "
                    "world.scale");
    }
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

std::vector<std::filesystem::path> Source::inputs() const {
    std::vector files = level ? level->files() : std::vector<std::filesystem::path>{};
    files.insert(files.end(), {file, run});
    if (code) {
        files.push_back(code->plugin()->file());
    }
    std::ranges::transform(setup.markup.marks, std::back_inserter(files), &Mark::file);
    if (loaded) {
        std::set<std::filesystem::path> images;
        std::ranges::transform(loaded->sprites, std::inserter(images, images.end()),
                               &Sprite::image);
        files.insert(files.end(), images.begin(), images.end());
    }
    return files;
}

Source openSource(Catalogue& catalogue, const std::string& scene, const ImportChoices& choices) {
    Source source{.name = scene, .key = scene};
    if (SharedPlugin plugin = catalogue.find(scene)) {
        attachPlugin(source, std::move(plugin));
    } else {
        std::error_code failure;
        source.file = firstSceneOf(scene);
        if (source.file != scene) {
            source.warnings.push_back(fmt::format("{}: of this project's scenes, {} was opened",
                                                  scene, source.file.filename().string()));
        }
        if (!std::filesystem::exists(source.file, failure)) {
            throw Error(failure ? fmt::format("{}: {}", scene, failure.message())
                                : unknownScene(catalogue, scene));
        }
        source.name = source.file.stem().string();
        source.key = std::filesystem::absolute(source.file).lexically_normal().string();
        if (platform::namesLibrary(source.file)) {
            attachPlugin(source, std::make_shared<const PluginLibrary>(source.file));
        } else {
            readSceneFile(source, catalogue, readFile(source.file), choices);
            source.home = source.imported() ? "" : source.key;
        }
    }
    text::within(scene, [&] { checkChoices(source, choices); });
    if (source.home.empty()) {
        const bool laidOut = source.loaded && !source.loaded->layout.empty();
        source.tuningKey = laidOut ? source.key + '#' + source.loaded->layout : source.key;
        // Values in metres mean something else at another scale.
        source.tuningKey +=
            choices.pixelsPerMetre ? fmt::format("@{}", *choices.pixelsPerMetre) : "";
    }
    return source;
}

Source sourceOfText(Catalogue& catalogue, std::string_view text, const std::string& name) {
    Source source{.name = name, .file = name};
    readSceneFile(source, catalogue, std::string(text));
    source.file.clear();
    return source;
}

Simulation buildScene(const Source& source, const Edits& edits) {
    SceneData data = source.data;
    World world;
    if (source.code) {
        for (const Edit& edit : edits) {
            const Assignment* tuned = tunedValue(edit);
            const auto* parameter = tuned != nullptr ? source.code->find(tuned->path) : nullptr;
            if (parameter != nullptr && parameter->accepts(parameter->parse(tuned->value))) {
                parameter->write(data, parameter->parse(tuned->value));
            }
        }
        world = builtBy(*source.code, data);
    }
    // Under a file, the plugin has built only to fill in its data.
    if (source.loaded) {
        world = source.loaded->world;
    }
    Simulation simulation(std::move(world), source.code, std::move(data));
    simulation.setSetup(source.setup);
    return simulation;
}

bool allFit(const Source& source, Edits edits) {
    Simulation trial = buildScene(source, edits);
    return applyEdits(trial, edits).empty();
}

SceneText simulationText(const Source& source, const Simulation& simulation, const Edits& edits,
                         const std::filesystem::path& file) {
    if (simulation.grabJoint()) {
        Simulation released = simulation;
        released.apply(Release{});
        return simulationText(source, released, edits, file);
    }
    Sections sections = sectionsOf(source, simulation, file);
    if (source.level) {
        sections[Level::sectionKey] =
            levelSection(*source.level, simulation.world(), edits, folderOf(file));
    }
    if (source.typedText) {
        if (auto text = revisedSceneText(*source.typedText,
                                         {source.loaded->world, sectionsAsOpened(source)},
                                         {simulation.world(), sections})) {
            return {std::move(*text)};
        }
    }
    return {sceneText(simulation.world(), sections),
            source.typedText != nullptr || source.lostText};
}

} // namespace fulcrum::host
