// Reading and writing scenes. docs/scene-file.md gives the format.
#pragma once

#include <fulcrum/property.hpp>

#include <array>
#include <filesystem>

namespace fulcrum {

inline constexpr int sceneFileVersion = 1;

/// A file past one of these is refused.
struct SceneLimits {
    std::size_t bytes = std::size_t{1} << 30U;
    std::size_t depth = 64;
    std::size_t values = 100'000'000; ///< numbers, strings, lists and objects, in all
    std::size_t bodies = 4'000'000;
    std::size_t joints = 4'000'000;
    std::size_t shapes = 100'000;   ///< of one body
    std::size_t vertices = 100'000; ///< of one shape
};

/// Top-level entries that belong to the program and not to the engine: key, and value as JSON text.
using Sections = std::map<std::string, std::string, std::less<>>;

enum class SceneFormat : std::uint8_t { Fulcrum, Rube, GDevelop, Godot, Tiled };

/// The program that writes it: "Fulcrum", "R.U.B.E." and so on.
constexpr std::string_view toolOf(SceneFormat format) {
    constexpr std::array tools{"Fulcrum", "R.U.B.E.", "GDevelop", "Godot", "Tiled"};
    return tools.at(static_cast<std::size_t>(format));
}

/// An image that an imported level draws on a body.
struct Sprite {
    std::filesystem::path image{};
    BodyId body = ground;
    Vec2 centre{}; ///< in the body's frame, in metres
    Vec2 size{};   ///< below zero where the image is flipped
    double angle = 0;
    Vec2 repeats{1, 1}; ///< of a tiled image, across and down from its top left
    bool smooth = true; ///< false for pixel art
    /// The part of the image that is drawn, in pixels from its top left. All of it if empty.
    Bounds region{};
};

/// All of an imported file, for an export in the same format to alter.
struct OriginalFile;

/// An imported file, with a world's values in place of its own.
struct Rewritten {
    std::string text{}; ///< every byte as it was, but for the values that changed
    /// A sentence for each change that the file cannot hold, and for each that reaches further
    /// than it did here.
    std::vector<std::string> notes{};
};

struct LoadOptions {
    std::shared_ptr<CustomKinds> kinds{};
    /// The top-level keys that the caller knows. Others are kept too, with a warning.
    std::vector<std::string> sections{};
    /// Called before the world is built, so that a section can say what to put in `kinds`.
    std::function<void(const Sections&)> beforeBuild{};
    std::string layout{}; ///< of a GDevelop project; its first if empty
    SceneLimits limits{};
    double pixelsPerMetre = 100;            ///< of a Godot scene or a Tiled map
    std::vector<std::string> solidLayers{}; ///< of a Tiled map, besides what it marks as solid
};

struct LoadedScene {
    World world{};
    Sections sections{};
    /// Unknown keys, and whatever an import could not carry over. Each names the file and place.
    std::vector<std::string> warnings{};
    SceneFormat format = SceneFormat::Fulcrum;
    std::vector<std::string> layouts{};             ///< all those of a GDevelop project
    std::string layout{};                           ///< the one of them that this is
    std::vector<Sprite> sprites{};                  ///< from back to front
    std::shared_ptr<const OriginalFile> original{}; ///< of a R.U.B.E. file
    std::vector<Path> idle{}; ///< fields that a scene file gives to no effect: see idleWarnings
    /// The other files that it was made from, such as tilesets and instanced scenes, but no images.
    std::vector<std::filesystem::path> parts{};
    /// Those that LoadOptions::solidLayers can name, if a Tiled map has nothing solid.
    std::vector<std::string> candidateLayers{};
    /// Of an import: its file as it was read, with what differs between `world` and `tuned`.
    /// Things are matched as changesBetween() matches them.
    std::function<Rewritten(const World& tuned)> rewrite{};
};

/// Opens a scene file, or any file that can be imported; the content tells which.
/// Throws Error, naming the file, the place and the cause.
LoadedScene loadScene(const std::filesystem::path& file, const LoadOptions& options = {});
/// The same, from text. `file` is for messages, and for finding what an import refers to.
LoadedScene parseScene(std::string_view text, const std::filesystem::path& file = "scene",
                       const LoadOptions& options = {});

/// The scene as it is now, less its defaults. A joint that breaking removed is saved as inactive.
std::string sceneText(const World& world, const Sections& sections = {});
/// Throws Error if it cannot, and then an existing file is as it was.
void saveScene(const World& world, const std::filesystem::path& file,
               const Sections& sections = {});

/// Replaces a file in one step, so that a failure or a crash leaves the old one whole.
void writeFileAtomically(const std::filesystem::path& file, std::string_view content);

} // namespace fulcrum
