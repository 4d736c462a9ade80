// Tells the formats apart.
#include "io/scene_reader.hpp"

namespace fulcrum {

LoadedScene parseScene(std::string_view text, const std::filesystem::path& file,
                       const LoadOptions& options) {
    const io::JsonDocument document(text, file.string(), options.limits);
    const io::Json root = document.root();
    root.expect(io::JsonType::Object, "an object that describes a scene");
    if (!root["fulcrum"]) {
        root.refuse("not a scene file: \"fulcrum\": 1, the format's version, is missing");
    }
    return io::readSceneFile(root, options);
}

LoadedScene loadScene(const std::filesystem::path& file, const LoadOptions& options) {
    return parseScene(io::readWholeFile(file, options.limits.bytes), file, options);
}

void saveScene(const World& world, const std::filesystem::path& file, const Sections& sections) {
    writeFileAtomically(file, sceneText(world, sections));
}

} // namespace fulcrum
