#pragma once

#include "host/document/level.hpp"
#include "host/plugins/catalogue.hpp"

namespace fulcrum::host {

/// What a scene is made from: a plugin, a file, or a file that names a plugin.
struct Source {
    std::string name{}; ///< a plugin's name, or a file's less its extension
    std::string key{};  ///< opens it again: a name in the catalogue, or an absolute path
    std::string title{};
    std::string hint{};
    bool takesMouse = false;
    std::filesystem::path file{};            ///< the scene file or library, unless it came by name
    std::shared_ptr<const SceneCode> code{}; ///< null without a plugin
    SceneData data{};                        ///< the plugin's, with a file's parameters
    std::shared_ptr<const LoadedScene> loaded{}; ///< null without a scene file
    Setup setup{};                               ///< a scene file's
    std::vector<std::string> warnings{};
    /// Where Save writes: a scene file of our own, and never a library or an imported file.
    std::filesystem::path home{};
    Digest homeDigest = 0;        ///< of what was last read from there, or written
    std::optional<Level> level{}; ///< of an import, or of a saved copy of one
    std::filesystem::path run{};  ///< the saved run that it came from
    /// A scene file of our own as it was typed, which a save changes as little as it can.
    std::shared_ptr<const std::string> typedText{};
    bool lostText = false; ///< its home has comments or the like that a save cannot keep
    /// What its tuned values are remembered under. Empty if only a save keeps them.
    std::string tuningKey{};

    [[nodiscard]] bool imported() const { return loaded && loaded->format != SceneFormat::Fulcrum; }
    [[nodiscard]] ImportChoices choices() const {
        return imported() && level ? level->choices : ImportChoices{};
    }
    /// The files that it is made from.
    [[nodiscard]] std::vector<std::filesystem::path> inputs() const;
};

/// `scene` is a plugin's name, a plugin library, or a file. Throws Error with the cause.
Source openSource(Catalogue& catalogue, const std::string& scene,
                  const ImportChoices& choices = {});

/// From a scene file's text, with no file behind it.
Source sourceOfText(Catalogue& catalogue, std::string_view text, const std::string& name);

/// The scene at time 0, with the tuned values of its parameters alone. Throws Error if the plugin
/// does.
Simulation buildScene(const Source& source, const Edits& edits = {});

/// Whether the scene takes every one of these.
bool allFit(const Source& source, Edits edits);

/// The scene's panel, with labels and ranges filled in. A control with a path that does not exist
/// is left out, and a sentence in `problems` says why. Throws Error if the plugin throws.
sdk::Panel completePanel(const Simulation& simulation, std::vector<std::string>& problems);

struct SceneText {
    std::string text{};
    bool rewritten = false; ///< it lacks the comments and unknown keys of the source's own text
};

/// The text of a scene file, which names the plugin and its parameters if there is one.
/// `edits` made the simulation from the source. Paths are written from the folder of `file`.
SceneText simulationText(const Source& source, const Simulation& simulation,
                         const Edits& edits = {}, const std::filesystem::path& file = {});

} // namespace fulcrum::host
