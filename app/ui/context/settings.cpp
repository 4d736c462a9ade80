#include "ui/context/settings.hpp"

#include "platform/files.hpp"

#include <fulcrum/scene_file.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace fulcrum::ui {
namespace {

/// In the order of Units.
constexpr std::array<std::string_view, 3> unitNames{"si", "pixels", "degrees"};

Settings settingsFrom(const nlohmann::json& json) {
    Settings settings;
    const auto number = [&](const char* key, double initial, double min, double max) {
        return std::clamp(json.value(key, initial), min, max);
    };
    settings.window = {
        static_cast<int>(number("width", settings.window.width, smallestWindow.width, 16384)),
        static_cast<int>(number("height", settings.window.height, smallestWindow.height, 16384))};
    settings.scene = json.value("scene", "");
    settings.recent = json.value("recent", settings.recent);
    settings.light = json.value("theme", "") == "light";
    settings.units = static_cast<Units>(
        (std::ranges::find(unitNames, json.value("units", "")) - unitNames.begin()) %
        unitNames.size());
    settings.uiSize = number("uiSize", settings.uiSize, uiSizes.min, uiSizes.max);
    settings.dragStrength =
        number("dragStrength", settings.dragStrength, dragStrengths.min, dragStrengths.max);
    settings.capturePanels = json.value("capturePanels", settings.capturePanels);
    if (json.value("pictureWidth", 0.0) > 0) {
        const auto side = [&](const char* key) {
            return static_cast<int>(number(key, 0, pictureSides.min, pictureSides.max));
        };
        settings.pictureSize = {side("pictureWidth"), side("pictureHeight")};
    }
    settings.clipPanels = json.value("clipPanels", settings.clipPanels);
    settings.mp4 = json.value("clipFormat", "") == "mp4";
    settings.preview = json.value("preview", settings.preview);
    settings.previewSeconds =
        number("previewSeconds", settings.previewSeconds, previewLengths.min, previewLengths.max);
    settings.panels = json.value("panels", settings.panels);
    const nlohmann::json layers = json.value("layers", nlohmann::json::object());
    for (const LayerSwitch& layer : layerSwitches()) {
        settings.layers.*layer.on = layers.value(layer.name, settings.layers.*layer.on);
    }
    const nlohmann::json tuned = json.value("tuned", nlohmann::json::object());
    for (const auto& [scene, values] : tuned.items()) {
        for (const nlohmann::json& pair : values) {
            settings.tunings[scene].push_back({pair.at(0), pair.at(1)});
        }
    }
    return settings;
}

/// All but the lists, which are merged by rules of their own.
nlohmann::json jsonOfSettings(const Settings& settings) {
    nlohmann::json json{{"width", settings.window.width},
                        {"height", settings.window.height},
                        {"scene", settings.scene},
                        {"theme", settings.light ? "light" : "dark"},
                        {"units", unitNames.at(static_cast<std::size_t>(settings.units))},
                        {"uiSize", settings.uiSize},
                        {"dragStrength", settings.dragStrength},
                        {"capturePanels", settings.capturePanels},
                        {"pictureWidth", settings.pictureSize.width},
                        {"pictureHeight", settings.pictureSize.height},
                        {"clipPanels", settings.clipPanels},
                        {"clipFormat", settings.mp4 ? "mp4" : "gif"},
                        {"preview", settings.preview},
                        {"previewSeconds", settings.previewSeconds},
                        {"panels", settings.panels}};
    for (const LayerSwitch& layer : layerSwitches()) {
        json["layers"][layer.name] = settings.layers.*layer.on;
    }
    return json;
}

using Files = std::vector<std::string>;

Files mergedRecent(const Files& before, Files mine, const Files& theirs) {
    if (mine == before) {
        return theirs;
    }
    const auto isNew = [&](const std::string& file) {
        return std::ranges::count(before, file) + std::ranges::count(mine, file) == 0;
    };
    Files news;
    std::ranges::copy_if(theirs, std::back_inserter(news), isNew);
    mine.insert(mine.begin() + (mine.empty() ? 0 : 1), news.begin(), news.end());
    mine.resize(std::min(mine.size(), mostRecentFiles));
    return mine;
}

} // namespace

std::span<const LayerSwitch> layerSwitches() {
    using render::Layers;
    static constexpr auto all = std::to_array<LayerSwitch>({
        {"grid", "Grid", "Its strong lines are one scale bar apart.", &Layers::grid},
        {"sprites", "Images", "Those of an imported level, and your own.", &Layers::sprites},
        {"marks", "Marks", "Tracers, notes, rulers and protractors.", &Layers::marks},
        {"joints", "Joints", "Coloured by their load.", &Layers::joints},
        {"loads", "Loads as figures", "What each joint carries, for reading without its colour.",
         &Layers::loads},
        {"contacts", "Contacts", "The points where shapes touch, and their normals.",
         &Layers::contacts},
        {"centres", "Centres of mass", "Of dynamic bodies.", &Layers::centres},
        {"bounds", "Bounds", "The upright box around each body.", &Layers::bounds},
        {"velocities", "Velocities", "An arrow to where each body would be in 0.25 s.",
         &Layers::velocities},
        {"sleep", "Sleep", "Sleeping bodies turn grey.", &Layers::sleep},
        {"names", "Names", "Of the bodies that have one.", &Layers::names},
        {"forces", "Forces on the selection", "A free-body diagram. Its arrows sum to m·a.",
         &Layers::forces},
    });
    return all;
}

std::filesystem::path settingsFile() {
    const std::filesystem::path folder = platform::configFolder();
    return folder.empty() ? folder : folder / "fulcrum/settings.json";
}

Settings loadSettings(const std::filesystem::path& file) {
    std::ifstream stream(file);
    if (!stream) {
        return {};
    }
    try {
        return settingsFrom(nlohmann::json::parse(stream));
    } catch (const std::exception& error) {
        const std::string_view cause = error.what(); // it starts with the library's "[code] "
        throw Error(
            fmt::format("{} cannot be read: {}", file.string(), cause.substr(cause.find(' ') + 1)));
    }
}

void saveSettings(const Settings& settings, const std::filesystem::path& file,
                  const Settings& before) {
    std::error_code ignored; // the write that follows reports it
    std::filesystem::create_directories(file.parent_path(), ignored);
    const auto turn = platform::lockFile(file.parent_path(), platform::Locking::Wait);
    Settings theirs = before;
    try {
        theirs = std::filesystem::exists(file, ignored) ? loadSettings(file) : before;
    } catch (const Error&) {
        std::filesystem::rename(file, file.string() + ".bad", ignored);
    }
    nlohmann::json json = jsonOfSettings(theirs);
    json = json.patch(nlohmann::json::diff(jsonOfSettings(before), jsonOfSettings(settings)));
    json["recent"] = mergedRecent(before.recent, settings.recent, theirs.recent);
    for (const auto& [scene, tuning] :
         host::mergedTunings(before.tunings, settings.tunings, theirs.tunings)) {
        for (const host::Assignment& tuned : tuning) {
            json["tuned"][scene].push_back(nlohmann::json::array({tuned.path, tuned.value}));
        }
    }
    writeFileAtomically(file, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace fulcrum::ui
