#pragma once

#include "host/catalogue.hpp"
#include "host/simulation.hpp"
#include "host/tuning.hpp"

#include <fulcrum/scene_file.hpp>

namespace fulcrum::host {

/// What a scene is made from: a plugin, a file, or a file that names a plugin.
struct Source {
    std::string name{}; ///< a plugin's name, or a file's less its extension
    std::string key{};  ///< opens it again: a name in the catalogue, or an absolute path
    std::string title{};
    std::string hint{};
    bool takesMouse = false;
    std::filesystem::path file{}; ///< the scene file or library, unless it came by name
    std::string layout{};
    std::shared_ptr<const SceneCode> code{};     ///< null without a plugin
    SceneData data{};                            ///< the plugin's, with a file's parameters
    std::shared_ptr<const LoadedScene> loaded{}; ///< null without a scene file
    Setup setup{};                               ///< a scene file's
    std::vector<std::string> warnings{};
    /// Where Save writes: a scene file of our own, and never a library or an imported file.
    std::filesystem::path home{};
    std::filesystem::path importedFrom{};

    [[nodiscard]] bool imported() const { return loaded && loaded->format != SceneFormat::Fulcrum; }
};

/// `scene` is a plugin's name, a plugin library, or a file. Throws Error with the cause.
Source openSource(Catalogue& catalogue, const std::string& scene, const std::string& layout = {});

/// From a scene file's text, with no file behind it.
Source sourceOfText(Catalogue& catalogue, std::string_view text, const std::string& name);

/// The scene at time 0, with the tuned values of its parameters alone. Throws Error if the plugin
/// does.
Simulation buildScene(const Source& source, const Tuning& tuning = {});

/// The text of a scene file, which names the plugin and its parameters if there is one.
std::string simulationText(const Source& source, const Simulation& simulation);

} // namespace fulcrum::host
