#include "io_support.hpp"

#include <nlohmann/json.hpp>

namespace fulcrum::io_test {
namespace {

void quoteNumbers(nlohmann::json& json) {
    if (json.is_number()) {
        json = json.dump();
    } else if (json.is_structured()) {
        for (nlohmann::json& child : json) {
            quoteNumbers(child);
        }
    }
}

} // namespace

TEST_CASE("Each format gives the same scene however it was saved", "[io][import]") {
    const std::filesystem::path seeds = FULCRUM_SOURCE_DIR "/tests/fuzz/seeds";
    const std::string name =
        GENERATE("scene/everything.json", "rube/level.json", "gdevelop/game.json");
    const std::string text = contentOf(seeds / name);
    const Folder folder; // its name has an accent
    std::filesystem::copy(seeds / "image", folder / "image");
    std::filesystem::create_directory(folder / "niveaux");
    const auto opened = [&](const std::string& variant) {
        writeFileAtomically(folder / "niveaux/étage 1.txt", variant);
        return sceneText(loadScene(folder / "niveaux/étage 1.txt").world);
    };
    const std::string plain = sceneText(loadScene(seeds / name).world);
    CHECK(opened("\xEF\xBB\xBF" + text) == plain);
    CHECK(opened(replaced(text, "\n", "\r\n")) == plain);
    CHECK(opened(nlohmann::json::parse(text).dump()) == plain); // on one line, with sorted keys
    CHECK(opened(nlohmann::json::parse(text).dump(1, '\t', true)) == plain);
    if (name.starts_with("gdevelop")) {
        nlohmann::json project = nlohmann::json::parse(text);
        quoteNumbers(project);
        CHECK(opened(project.dump()) == plain);
    }
}

} // namespace fulcrum::io_test
