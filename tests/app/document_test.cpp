#include "workshop.hpp"

#include "host/document/recovery.hpp"

namespace fulcrum::testing {
namespace {

using Catch::Contains;

void addCrate(host::Session& session, const std::string& name) {
    session.editor.add("Box", [&](World& world) {
        world.add(BodyDef{.name = name, .position = {40, 0}, .shapes = {{Box{}}}});
    });
}

const std::string playable = R"({
  "fulcrum": 1,
  "world": {"gravity": [0, 0]},
  "bodies": [
    {"name": "wheel", "shapes": [{"kind": "circle", "radius": 0.5}]}
  ],
  "joints": [
    {"name": "axle", "kind": "pivot", "bodyB": "wheel", "anchorA": [0, 0], "anchorB": [0, 0], "motor": true, "motorSpeed": 1}
  ],
  "camera": {"follow": "wheel", "view": [[-4, -2], [4, 2]]},
  "keys": [
    {"key": "left", "path": "axle.motorSpeed", "value": 5},
    {"key": "right", "path": "axle.motorSpeed", "value": -5},
    {"key": "e", "path": "wheel.friction", "value": 2, "mode": "toggle"},
    {"key": "x", "path": "axle.active", "value": false, "mode": "set"}
  ],
  "pins": ["wheel.mass", {"path": "axle.speed", "label": "100% \"true\" speed"}]
})";

double afterKey(host::Session& session, const std::string& key, bool down, std::string_view path) {
    session.editor.assign("scene.keys." + key + (down ? "=1" : "=0"));
    takeSteps(session, 2);
    return numberAt(session, path);
}

} // namespace

TEST_CASE("bound keys hold, toggle or set a value, and leave the saved scene alone", "[document]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("toy.json", playable));
    CHECK(noticeText(session).empty());
    const std::string before = session.document.text();
    CHECK(afterKey(session, "left", true, "axle.speed") == Approx(5));
    CHECK(afterKey(session, "right", true, "axle.speed") == Approx(-5));
    CHECK(afterKey(session, "right", false, "axle.speed") == Approx(5));
    CHECK(afterKey(session, "left", false, "axle.speed") == Approx(1));
    CHECK(afterKey(session, "e", true, "wheel.friction") == 2);
    CHECK(afterKey(session, "e", false, "wheel.friction") == 2);
    CHECK(afterKey(session, "e", true, "wheel.friction") == 0.3);
    CHECK(afterKey(session, "x", true, "axle.active") == 0);
    CHECK(afterKey(session, "x", false, "axle.active") == 0);
    CHECK(session.document.text() == before);
    CHECK_FALSE(session.document.unsaved());
    session.player.seek(3);
    CHECK(numberAt(session, "axle.speed") == Approx(-5));

    session.editor.assign("axle.motorSpeed=2");
    session.player.seek(8);
    CHECK(numberAt(session, "axle.speed") == Approx(2));
}

TEST_CASE("keys, pins and the camera follow a rename, and go with their body", "[document]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("toy.json", playable));
    CHECK(session.player.setup().view->max == Vec2{4, 2});
    session.editor.assign("wheel.name=ré \"%s\" #1");
    session.document.saveAs(shop.path("copy.json"));
    host::Session& other = shop.open(shop.path("copy.json"));
    CHECK(noticeText(other).empty());
    CHECK(other.document.text() == shop.read("copy.json"));
    CHECK(other.player.world().name(other.player.setup().follow) == "ré \"%s\" #1");
    CHECK(other.player.setup().keys.size() == 4);
    CHECK(other.player.setup().pins.at(1).label == "100% \"true\" speed");

    other.editor.remove({other.player.world().bodies()});
    CHECK_THAT(other.document.text(),
               !Contains("keys") && !Contains("pins") && !Contains("follow"));
    other.history.undo();
    CHECK(other.document.text() == shop.read("copy.json"));
}

TEST_CASE("a bad key, pin or camera is named", "[document]") {
    Workshop shop;
    host::Session session = shop.session();
    const auto open = [&](const std::string& section) {
        session.open(shop.write("a.json", R"({"fulcrum": 1, )" + section + "}"));
        return noticeText(session);
    };
    CHECK_THROWS_WITH(open(R"("keys": 3)"), Contains("a.json: keys: must be a list"));
    CHECK_THROWS_WITH(open(R"("keys": [{"key": "f13"}])"),
                      Contains("keys[0]: \"key\" must be one"));
    CHECK_THROWS_WITH(open(R"("pins": [7])"), Contains("pins[0]: must be an object"));
    CHECK_THROWS_WITH(open(R"("camera": {"view": [1, 2]})"), Contains("camera: \"view\""));
    CHECK_THAT(open(R"("pins": ["gone.mass"])"), Contains("pins[0]: left out"));
    CHECK_THAT(open(R"("keys": [{"key": "q", "path": "world.energy", "value": 1}])"),
               Contains("read-only"));
    CHECK_THAT(open(R"("keys": [{"key": "q", "path": "world.timeScale", "value": -1}])"),
               Contains("must be 0 or more"));
}

TEST_CASE("Save writes the start, in the same words each time, and the run goes on", "[document]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    takeSteps(session, 30);
    addCrate(session, "crate");
    takeSteps(session, 30);
    CHECK(session.document.unsaved());
    CHECK_THROWS_WITH(session.document.saveAs(shop.path("nowhere/ball.json")),
                      Contains("ball.json: cannot be written: No such file"));
    CHECK(session.document.unsaved());

    session.document.saveAs(session.document.source().home);
    settle(session);
    CHECK_FALSE(session.document.unsaved());
    CHECK(session.player.world().stepCount() == 60);
    CHECK_THAT(shop.read("ball.json"), Contains("[40, 0]") && !Contains("velocity"));
    CHECK(session.document.tunings().empty());

    session.document.saveRun(shop.path("a.run"), session.player);
    host::Session other = shop.session();
    other.openRun(shop.path("a.run"));
    other.player.seek(60);
    CHECK(other.player.world().hash() == session.player.world().hash());

    session.editor.assign("crate.mass=9");
    CHECK(session.document.unsaved());
    session.editor.reset();
    CHECK(session.document.text() == shop.read("ball.json"));
    CHECK_FALSE(session.document.unsaved());
    for (int i = 0; i < 3; ++i) {
        session.history.undo();
    }
    CHECK(session.player.world().counts().bodies == 1);
    CHECK(session.document.unsaved());
}

TEST_CASE("a change on disk waits for an answer if there are unsaved edits", "[document]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    addCrate(session, "crate");
    const bool saved = GENERATE(false, true);
    if (saved) {
        session.document.saveAs(shop.path("ball.json"));
    }
    shop.write("ball.json", playable);
    settle(session);
    REQUIRE(session.document.changedOnDisk() == !saved);
    if (!saved) {
        CHECK(session.player.world().findBody("crate"));
        session.resolveChangeOnDisk(true);
    }
    CHECK(session.player.world().findBody("wheel"));
    CHECK_FALSE(session.player.world().findBody("crate"));
    CHECK_FALSE(session.document.unsaved());
}

TEST_CASE("a plugin's scene keeps its behaviour when things are taken out of it", "[document]") {
    Workshop shop;
    shop.install("windmill", "windmill");
    host::Session& session = shop.open("windmill");
    session.editor.assign("world.gravity.y=-3");
    CHECK_FALSE(session.document.unsaved());
    addCrate(session, "crate");
    CHECK(session.document.unsaved());
    CHECK(session.document.tunings().at("windmill").size() == 1);
    session.document.saveAs(shop.path("mill.json"));
    CHECK_THAT(shop.read("mill.json"), Contains(R"("plugin": {"name": "windmill"})"));
    session.open(shop.path("mill.json"));
    takeSteps(session, 900);
    CHECK(numberAt(session, "axle.speed") == Approx(2).epsilon(1e-3));

    shop.install("first", "bob");
    session.catalogue = host::Catalogue({shop.path("")});
    session.open("bob");
    const BodyId slider = *session.player.world().findBody("slider");
    const JointId rail = *session.player.world().findJoint("rail");
    session.editor.remove({{*session.player.world().findBody("bob")}});
    addCrate(session, "crate");
    for (int round = 0; round < 2; ++round) {
        const std::string text = session.document.text();
        session.document.saveAs(shop.path("less.json"));
        session.open(shop.path("less.json"));
        CHECK(session.document.text() == text);
        CHECK(session.player.world().findBody("slider") == slider);
        CHECK(session.player.world().findJoint("rail") == rail);
    }
}

TEST_CASE("an imported file is never written over", "[document]") {
    Workshop shop;
    const std::string rube = R"({"gravity": {"x": 0, "y": -10}, "stepsPerSecond": 60,
        "body": [{"name": "a", "type": 2, "fixture": [{"circle": {"radius": 1}, "density": 1}]}]})";
    host::Session& session = shop.open(shop.write("level.json", rube));
    REQUIRE(session.document.source().imported());
    CHECK(session.document.source().home.empty());
    CHECK_THROWS_WITH(
        session.document.saveMoment(shop.path("level.json"), session.player.simulation()),
        Contains("never written over"));
    session.document.saveAs(shop.path("mine.json"));
    CHECK_THROWS_WITH(session.document.saveAs(shop.path("level.json")),
                      Contains("never written over"));
    CHECK(shop.read("level.json") == rube);
}

TEST_CASE("unsaved work is offered back once its window has gone", "[document]") {
    Workshop shop;
    const std::string folder = shop.path("unsaved");
    host::Session& session = shop.bobSession();
    session.document.saveAs(shop.path("mine.json"));
    addCrate(session, "crate");
    {
        host::Recovery running(folder);
        running.keep(session.document);
        running.finish();
        CHECK_FALSE(host::Recovery::findLost(folder));
    }
    std::optional<host::Recovery> lost = host::Recovery::findLost(folder);
    REQUIRE(lost);
    CHECK(lost->name() == "mine");
    host::Session later = shop.session();
    lost->restore(later);
    CHECK(later.document.text() == session.document.text());
    CHECK(later.document.unsaved());

    later.document.saveAs(later.document.source().home);
    CHECK(shop.read("mine.json") == session.document.text());
    lost->keep(later.document);
    CHECK(std::filesystem::is_empty(folder));
    CHECK_THROWS_WITH(host::Recovery(shop.path("mine.json/x")).keep(session.document),
                      Contains("cannot be written"));
}

TEST_CASE("a chosen view is saved, about the start of the body that it follows", "[document]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    takeSteps(session, 60);
    const Bounds view{{-4, -7}, {4, -3}};
    session.editor.keepView({}, {}, view);
    CHECK_FALSE(session.document.unsaved());
    session.editor.keepView({}, {}, view, true);
    CHECK_THAT(session.document.text(), Contains(R"("view": [[-4, -7], [4, -3]])"));
    session.editor.keepView({}, *session.player.world().findBody("ball"), view);
    CHECK_THAT(session.document.text(), Contains(R"("view": [[-4, -2], [4, 2]])"));
}

TEST_CASE("the present moment can become the start", "[document]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    takeSteps(session, 60);
    session.editor.startFromHere();
    CHECK(session.player.world().time() == 0);
    CHECK(numberAt(session, "ball.velocity.y") == Approx(-10));
    session.history.undo();
    CHECK(numberAt(session, "ball.velocity.y") == 0);
}

} // namespace fulcrum::testing
