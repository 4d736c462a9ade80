// Marks, plots and arrangements: saved, renamed, deleted, undone, and moved to other folders.
#include "workshop.hpp"

#include <nlohmann/json.hpp>

namespace fulcrum::testing {
namespace {

const std::string markedScene = R"({"fulcrum": 1, "paused": true,
  // kept
  "bodies": [{"name": "a", "shapes": [{"kind": "circle", "radius": 1}]},
             {"name": "b", "position": [3, 0], "shapes": [{"kind": "circle", "radius": 1}]}],
  "marks": [{"kind": "image", "file": "art/bike.png", "at": [0, 1], "width": 2, "opacity": 0.5},
            {"kind": "tracer", "body": "a", "at": [0.5, 0], "every": 0.1},
            {"kind": "ruler", "points": [{"at": [0, 0]}, {"body": "b", "at": [0, 0]}]}],
  "arrangement": {"groups": [["a", "b"]], "locked": ["b"]},
  "plots": ["a.speed", {"path": "a.angle", "also": ["b.angle"], "against": "b.speed", "range": [null, 2]}]})";

nlohmann::json savedJson(const host::Session& session) {
    return nlohmann::json::parse(session.document.text(), nullptr, true, true);
}

TEST_CASE("a file with marks opens paused, and is saved as it was typed", "[markup]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("marked.json", markedScene));
    CHECK(session.player.paused());
    CHECK(noticeText(session).empty());
    session.document.saveAs(shop.path("marked.json"));
    CHECK(shop.read("marked.json") == markedScene);
}

TEST_CASE("marks and plots follow a rename, a deletion, Restart and undo", "[markup]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("marked.json", markedScene));
    const nlohmann::json before = savedJson(session);
    takeSteps(session, 3);
    session.editor.assign("a.name=crank");
    session.editor.remove({{*session.player.world().findBody("b")}});
    session.editor.editMarkup("Note", [&](host::Markup& all) {
        all.marks.push_back(
            {.points = {{*session.player.world().findBody("crank")}}, .text = "Hi"});
    });
    session.editor.restart();
    const nlohmann::json after = savedJson(session);
    REQUIRE(after["marks"].size() == 3);
    CHECK(after["marks"][1]["body"] == "crank");
    CHECK(after["marks"][2]["text"] == "Hi");
    CHECK(after["plots"][1] == R"({"path": "crank.angle", "range": [null, 2]})"_json);
    CHECK_FALSE(after.contains("arrangement"));
    for (int i = 0; i < 3; ++i) {
        session.history.undo();
    }
    CHECK(savedJson(session) == before);
}

TEST_CASE("a mark keeps its place in the picture when the scale changes", "[markup]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("marked.json", markedScene));
    session.editor.assign("world.scale=50");
    CHECK(savedJson(session)["marks"][0]["width"] == 4);
    CHECK(savedJson(session)["marks"][1]["at"][0] == 1);
}

TEST_CASE("an image is found from another folder, a crash copy and a saved run", "[markup]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("marked.json", markedScene));
    const auto imageOf = [](const host::Setup& setup) { return setup.markup.marks.at(0).file; };
    std::filesystem::create_directory(shop.path("far"));
    session.document.saveAs(shop.path("far/copy.json"));
    CHECK_THAT(shop.read("far/copy.json"),
               Catch::Contains("\"../art/bike.png\"") && Catch::Contains("// kept"));
    CHECK(imageOf(shop.open(shop.path("far/copy.json")).player.setup()) ==
          shop.path("art/bike.png"));
    CHECK(imageOf(host::sourceOfText(session.catalogue, session.document.text(), "copy").setup) ==
          shop.path("art/bike.png"));
    session.document.saveRun(shop.path("far/one.run"), session.player);
    CHECK(imageOf(shop.open(shop.path("far/one.run")).player.setup()) == shop.path("art/bike.png"));
}

TEST_CASE("a bad mark or plot is refused with its place, and one on a missing body warns",
          "[markup]") {
    Workshop shop;
    const auto [section, cause] = GENERATE(table<std::string, std::string>(
        {{R"("marks": [{"kind": "sticker"}])", "marks[0]: \"kind\" must be one of"},
         {R"("marks": [{"kind": "tracer", "every": -1}])", "\"every\" must be"},
         {R"("marks": [{"kind": "ruler", "points": [{}]}])", "must be a list of 2"},
         {R"("marks": [{"kind": "image"}])", "\"file\" must be text"},
         {R"("marks": [{"kind": "note", "at": 3}])", "must be a point"},
         {R"("arrangement": {"locked": "a"})", "arrangement: \"locked\" must be a list"},
         {R"("plots": [{"path": "world.energy", "range": [2, 1]}])", "plots[0]: \"range\""},
         {R"("paused": 1)", "true or false"}}));
    CHECK_THROWS_WITH(shop.open(shop.write("bad.json", "{\"fulcrum\": 1, " + section + '}')),
                      Catch::Contains(cause));
    host::Session& session = shop.open(
        shop.write("gone.json", R"({"fulcrum": 1, "marks": [{"kind": "tracer", "body": "x"}]})"));
    CHECK_THAT(noticeText(session), Catch::Contains("marks[0]: left out"));
    CHECK(savedJson(session)["marks"].size() == 1);
}

} // namespace
} // namespace fulcrum::testing
