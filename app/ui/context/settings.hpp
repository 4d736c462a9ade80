#pragma once

#include "host/document/edits.hpp"
#include "render/pictures/image.hpp"
#include "render/scene/stage.hpp"

#include <fulcrum/property.hpp>

#include <filesystem>

namespace fulcrum::ui {

inline constexpr render::Size smallestWindow{800, 500};
inline constexpr std::size_t mostRecentFiles = 6;
inline constexpr Slider uiSizes{0.75, 2};
inline constexpr Slider previewLengths{0.5, 20, true};
inline constexpr Slider pictureSides{16, 8192};
inline constexpr Slider dragStrengths{1, 10000, true};

/// What is remembered from one sitting to the next.
struct Settings {
    render::Size window{1360, 850};
    std::string scene{};
    bool light = false;
    Units units = Units::Si;
    double uiSize = 1;
    render::Layers layers{};
    double dragStrength = 100; ///< in multiples of the body's weight
    bool capturePanels = true;
    render::Size pictureSize{}; ///< of screenshots; 0 by 0 for as they are on the screen
    bool clipPanels = false;
    bool mp4 = false;
    bool preview = true;
    double previewSeconds = 3;
    bool panels = true;
    host::Tunings tunings{};
    std::vector<std::string> recent{}; ///< files, the latest first

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// A layer's switch, for the settings file and the View menu alike.
struct LayerSwitch {
    const char* name;
    const char* label;
    const char* help;
    bool render::Layers::* on;
};

std::span<const LayerSwitch> layerSwitches();

/// In the user's config folder. Empty if there is no such folder.
std::filesystem::path settingsFile();
/// The defaults if there is no file. Throws Error if there is one that cannot be read.
Settings loadSettings(const std::filesystem::path& file);
/// Writes what has changed since `before` into the file as it is now, which another window may have
/// written meanwhile. One that cannot be read is put aside. Throws Error.
void saveSettings(const Settings& settings, const std::filesystem::path& file,
                  const Settings& before = {});

} // namespace fulcrum::ui
