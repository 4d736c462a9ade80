// Tells the formats apart.
#include "io/import/import.hpp"
#include "io/scene_reader.hpp"

namespace fulcrum {

LoadedScene parseScene(std::string_view text, const std::filesystem::path& file,
                       const LoadOptions& options) {
    const io::JsonDocument document(text, file.string(), options.limits);
    const io::Json root = document.root();
    root.expect(io::JsonType::Object, "an object that describes a scene");
    if (root["fulcrum"]) {
        return io::readSceneFile(root, options);
    }
    if (io::isGDevelop(root)) {
        return io::importGDevelop(root, file, options);
    }
    if (io::isRube(root)) {
        return io::importRube(root, file);
    }
    if (root["metaworld"]) {
        root.refuse("this is R.U.B.E.'s working file; export the scene from it as raw JSON");
    }
    root.refuse(
        "not a scene file, which has \"fulcrum\": 1, nor a GDevelop project or a R.U.B.E. export");
}

LoadedScene loadScene(const std::filesystem::path& file, const LoadOptions& options) {
    return parseScene(io::readWholeFile(file, options.limits.bytes), file, options);
}

void saveScene(const World& world, const std::filesystem::path& file, const Sections& sections) {
    writeFileAtomically(file, sceneText(world, sections));
}

} // namespace fulcrum
