// The files in format-1 stand for those that users have saved. Never edit one to make a test pass:
// change the reader, or give the format a new version and a folder of its own.
#include "workshop.hpp"

#include "host/document/recovery.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace fulcrum::testing {
namespace {

const std::string formatOne = FULCRUM_SOURCE_DIR "/tests/app/format-1/";

void checkFields(const World& world, const std::string& subject, const nlohmann::json& fields) {
    for (const auto& [key, value] : fields.items()) {
        const std::string text = fmt::format("{}.{}", subject, key);
        CAPTURE(text);
        if (key == "shapes" || key == "forces") {
            for (std::size_t i = 0; i < value.size(); ++i) {
                checkFields(world, fmt::format("{}.{}", text, i), value[i]);
            }
            continue;
        }
        const Path path = parsePath(world, text);
        const bool byPlace = describe(world, path).type == ValueType::Body && value.is_number();
        const std::string given = value.is_string() ? value.get<std::string>() : value.dump();
        CHECK(formatValue(world, read(world, path)) ==
              formatValue(world, parseValue(world, path, (byPlace ? "body#" : "") + given)));
    }
}

/// Each field that the file gives has that value in the world.
void checkAgainst(const World& world, const std::string& file) {
    const auto json = nlohmann::json::parse(std::ifstream(formatOne + file));
    checkFields(world, "world", json["world"]);
    for (const char* list : {"bodies", "joints"}) {
        for (const nlohmann::json& thing : json[list]) {
            checkFields(world, thing["name"], thing);
        }
    }
}

} // namespace

TEST_CASE("a scene file of version 1 keeps every field and every default", "[format]") {
    const auto [file, inFull] = GENERATE(table<std::string, std::string>(
        {{"every-field.json", "every-field.json"}, {"bare.json", "bare-in-full.json"}}));
    CAPTURE(file);
    const LoadedScene scene = loadScene(formatOne + file);
    CHECK_THAT(scene.warnings, Catch::Equals(std::vector<std::string>{}));
    checkAgainst(scene.world, inFull);
    checkAgainst(parseScene(sceneText(scene.world)).world, inFull);
}

TEST_CASE("a scene file of version 1 keeps its plugin, keys, pins and camera", "[format]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.open(formatOne + "with-plugin.json");
    CHECK(noticeText(session).empty());
    CHECK(nlohmann::json::parse(session.document.text()) ==
          nlohmann::json::parse(std::ifstream(formatOne + "with-plugin.json")));
    CHECK(session.hint() == "Push it.");
    CHECK(session.player.setup().follow == session.player.world().findBody("slider"));
    CHECK(session.player.setup().pins.at(1).paths.size() == 2);
    session.editor.assign("scene.keys.w=1");
    takeSteps(session, 60);
    // 6 N from the parameter, 2 N from the key, and none from W as an arrow, on 2 kg.
    CHECK(numberAt(session, "slider.velocity.x") == Approx(4));
    CHECK(numberAt(session, "slider.position.y") == Approx(0).margin(1e-6));
}

TEST_CASE("a saved run of version 1 gives every kind of change and command", "[format]") {
    Workshop shop;
    host::Session& session = shop.open(formatOne + "every-command.run");
    CHECK(noticeText(session).empty());
    CHECK(session.hint() == "Watch the ball.");
    CHECK(numberAt(session, "post.position.x") == -9);
    CHECK(numberAt(session, "post.size.y") == 3);

    session.player.seek(59);
    CHECK(numberAt(session, "kite.mass") == Approx(4.5));
    CHECK(numberAt(session, "kite.position.x") == Approx(5));
    CHECK(numberAt(session, "kite.angle") == Approx(0.5));
    CHECK(numberAt(session, "line.maxForce") == infinity);
    CHECK(session.player.world().def(*session.player.world().findJoint("line")).bodyA ==
          session.player.world().findBody("post"));

    session.player.seek(180);
    CHECK(numberAt(session, "ball.velocity.x") == Approx(1.5));
    CHECK(numberAt(session, "ball.velocity.y") == Approx(1));
    CHECK(numberAt(session, "kite.position.x") == Approx(7).margin(0.05));
    CHECK(numberAt(session, "world.gravity.y") == -1);
    CHECK(session.player.world().counts().bodies == 3);
    CHECK(session.player.world().counts().joints == 1);
}

TEST_CASE("a saved run of version 1 finds its plugin, and is written the same way", "[format]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.open(formatOne + "of-plugin.run");
    session.player.seek(120);
    CHECK(numberAt(session, "slider.velocity.x") == Approx(1 + 3));
    session.editor.restart();
    CHECK(numberAt(session, "scene.push") == 6);

    // The part that holds an added force is written anew, in the scene file's own layout.
    const auto lessForce = [](std::string text) {
        const std::size_t line = std::min(text.find("addForce:"), text.size());
        return text.erase(line, text.find('\n', line) - line);
    };
    for (const char* name : {"of-plugin.run", "every-command.run", "drawn.run"}) {
        const host::SavedRun run = host::readRun(formatOne + name);
        host::writeRun(shop.path("copy.run"), run);
        CHECK(lessForce(shop.read("copy.run")) == lessForce(shop.read(formatOne + name)));
        CHECK(host::readRun(shop.path("copy.run")).changes == run.changes);
    }
}

TEST_CASE("a scene that was drawn opens whole from its run and from its crash copies", "[format]") {
    Workshop shop;
    host::Session& session = shop.open(formatOne + "drawn.run");
    CHECK(noticeText(session).empty());
    CHECK(session.document.text() == shop.read(formatOne + "unsaved/with-digest.json"));

    std::filesystem::copy(formatOne + "unsaved", shop.path("unsaved"));
    for (int copy = 0; copy < 2; ++copy) {
        session.create();
        std::optional<host::Recovery> lost = host::Recovery::findLost(shop.path("unsaved"));
        REQUIRE(lost);
        lost->restore(session);
        lost->discard();
        CHECK(session.document.unsaved());
        CHECK(session.document.text() == shop.read(formatOne + "unsaved/with-digest.json"));
    }
}

TEST_CASE("a run of a newer version, or with an unknown command, is refused", "[format]") {
    Workshop shop;
    host::Session session = shop.session();
    CHECK_THROWS_WITH(session.open(shop.write("a.run", R"({"fulcrumRun": 2})")),
                      Catch::Contains("reads version 1, and the file is 2"));
    CHECK_THROWS_WITH(session.open(shop.write("a.run", R"({"fulcrumRun": 1,
        "commands": [{"step": 0, "time": 0, "do": {"juggle": {}}}]})")),
                      Catch::Contains("a.run: commands: 0: do: \"juggle\" is unknown"));
    CHECK_THROWS_WITH(session.open(shop.write("a.run", R"({"fulcrumRun": 1,
        "changes": [{"path": "juggle:ball", "value": ""}]})")),
                      Catch::Contains("a.run: changes: 0: there is no edit \"juggle\""));
}

TEST_CASE("a run of an imported file can be moved with it", "[format]") {
    Workshop shop;
    host::Session session = shop.session();
    std::filesystem::create_directory(shop.path("here"));
    session.open(shop.write("here/level.json", R"({"gravity": {"x": 0, "y": -10},
        "body": [{"name": "a", "type": 2, "fixture": [{"circle": {"radius": 1}, "density": 1}]}]})"));
    takeSteps(session, 5);
    session.document.saveRun(shop.path("here/a.run"), session.player);
    std::filesystem::rename(shop.path("here"), shop.path("there"));
    const std::uint64_t hash = session.openRun(shop.path("there/a.run"));
    session.player.seek(5);
    CHECK(session.player.world().hash() == hash);
}

TEST_CASE("every example opens with no warning, and runs", "[format]") {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(FULCRUM_SOURCE_DIR "/assets")) {
        if (entry.path().extension() != ".json") {
            continue;
        }
        CAPTURE(entry.path());
        host::Session session = Workshop().session();
        session.open(entry.path());
        CHECK(noticeText(session).empty());
        const std::uint64_t start = session.player.world().hash();
        takeSteps(session, 300);
        for (const host::Notice& notice : session.takeNotices()) { // a rule may have paused it
            CHECK(notice.level == host::Notice::Level::Info);
        }
        CHECK_THAT(session.player.world().warnings(), Catch::Equals(std::vector<std::string>{}));
        CHECK(session.player.world().hash() != start);
        ++count;
    }
    CHECK(count > 0);
}

} // namespace fulcrum::testing
