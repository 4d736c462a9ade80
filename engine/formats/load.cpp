// Tells the formats apart.
#include "gdevelop/gdevelop.hpp"
#include "godot/godot.hpp"
#include "rube/rube.hpp"
#include "scene/reader.hpp"
#include "tiled/tiled.hpp"

#include <fulcrum/files.hpp>

namespace fulcrum {
namespace {

std::string_view ownerOfJson(formats::Json root) {
    if (root["fulcrum"]) {
        return {};
    }
    // A project that is saved as several files has one for each layout, event sheet and extension.
    const bool part =
        root["name"] && (root["instances"] || root["events"] || root["eventsFunctions"]);
    if (formats::isGDevelop(root) || part) {
        return "GDevelop";
    }
    if (formats::isRube(root) || root["metaworld"]) {
        return "R.U.B.E.";
    }
    return formats::isTiled(root) ? "Tiled" : "";
}

} // namespace

std::string_view foreignOwner(const std::filesystem::path& file) {
    constexpr auto owners =
        std::to_array<std::pair<std::string_view, std::string_view>>({{".rube", "R.U.B.E."},
                                                                      {".tscn", "Godot"},
                                                                      {".tres", "Godot"},
                                                                      {".godot", "Godot"},
                                                                      {".tmx", "Tiled"},
                                                                      {".tsx", "Tiled"},
                                                                      {".tmj", "Tiled"},
                                                                      {".tsj", "Tiled"},
                                                                      {".tx", "Tiled"},
                                                                      {".tj", "Tiled"}});
    if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) {
        return {};
    }
    for (const auto& [extension, owner] : owners) {
        if (std::filesystem::canonical(file).extension() == extension) {
            return owner;
        }
    }
    try {
        return ownerOfJson(formats::JsonDocument(readFile(file), file.string(), {}).root());
    } catch (const Error&) {
        return {};
    }
}

LoadedScene parseScene(std::string_view text, const std::filesystem::path& file,
                       const LoadOptions& options) {
    if (formats::isGodot(text, file)) {
        return formats::importGodot(text, file, options);
    }
    if (formats::looksLikeXml(text)) {
        return formats::importTiled(text, {}, file, options);
    }
    const auto document =
        std::make_shared<const formats::JsonDocument>(text, file.string(), options.limits);
    const formats::Json root = document->root();
    root.expect(formats::JsonType::Object, "an object that describes a scene");
    if (root["fulcrum"]) {
        return formats::readSceneFile(root, options);
    }
    if (formats::isGDevelop(root)) {
        return formats::importGDevelop(text, document, file, options);
    }
    if (formats::isRube(root)) {
        return formats::importRube(text, root, file);
    }
    if (formats::isTiled(root)) {
        return formats::importTiled(text, document, file, options);
    }
    if (root["metaworld"]) {
        root.refuse("this is R.U.B.E.'s working file; export the scene from it as raw JSON");
    }
    root.refuse("not a scene file, which has \"fulcrum\": 1, nor a GDevelop project, a R.U.B.E. "
                "export or a Tiled map");
}

LoadedScene loadScene(const std::filesystem::path& file, const LoadOptions& options) {
    return parseScene(formats::readWholeFile(file, options.limits.bytes), file, options);
}

void saveScene(const World& world, const std::filesystem::path& file, const Sections& sections) {
    writeFileAtomically(file, sceneText(world, sections));
}

} // namespace fulcrum
