#include "host/analysis/drafting.hpp"
#include "program.hpp"

#include <fmt/core.h>

namespace fulcrum::testing {
namespace {

using Catch::Contains;

/// A ball of 2 kg that falls 5 m through a sensor on to a floor, and a driven crank.
std::string sceneWith(std::string_view sections) {
    return fmt::format(R"({{"fulcrum": 1, "world": {{"gravity": [0, -10]}}, "bodies": [
    {{"name": "ball", "position": [0, 5.5], "mass": 2, "shapes": [{{"kind": "circle", "radius": 0.5}}]}},
    {{"name": "the floor", "type": "static", "shapes": [{{"kind": "edge", "a": [-9, 0], "b": [9, 0]}}]}},
    {{"name": "basket", "type": "static", "position": [0, 3], "shapes": [{{"kind": "box", "size": [2, 0.1], "sensor": true}}]}},
    {{"name": "arm", "position": [6, 4], "shapes": [{{"kind": "circle", "radius": 1}}]}}],
  "joints": [{{"name": "crank", "kind": "pivot", "bodyB": "arm", "anchor": [6, 4], "motor": true}}],
  {}
}})",
                       sections);
}

host::Session& openWith(Workshop& shop, std::string_view sections) {
    return shop.open(shop.write("rules.json", sceneWith(sections)));
}

const std::string scoring = R"json("variables": {"score": 0},
  // Back to the top.
  "rules": [{"when": "touching(ball, basket)", "set": {"scene.score": "scene.score + 1", "ball.position.y": 5.5, "ball.velocity": [0, "0 m/s"]}}])json";

TEST_CASE("a named formula is a reading of the present, in whatever order they stand", "[rules]") {
    Workshop shop;
    host::Session& session = openWith(
        shop,
        R"("formulas": [{"name": "total", "is": "scene.kinetic + ball.mass * 10 * ball.position.y"},
        {"name": "kinetic", "is": "0.5 * ball.mass * ball.speed^2", "unit": "J"}])");
    CHECK(numberAt(session, "scene.total") == 110);
    takeSteps(session, 30);
    CHECK(numberAt(session, "scene.kinetic") == Approx(25));
    CHECK(numberAt(session, "scene.total") == Approx(110));
    CHECK_THROWS_WITH(session.editor.assign("scene.total=1"), Contains("it is a formula"));
}

TEST_CASE("a formula sets its path before every step, after the keys", "[rules]") {
    Workshop shop;
    host::Session& session = openWith(
        shop,
        R"json("variables": {"gain": "1 + 2"}, "keys": [{"key": "e", "path": "scene.gain", "value": 6}],
        "formulas": [{"path": "crank.motorSpeed", "is": "scene.gain * sin(2 * pi * time)"}])json");
    takeSteps(session, 16);
    CHECK(numberAt(session, "arm.angularVelocity") == Approx(3).epsilon(1e-3));
    session.editor.assign("scene.keys.e=1");
    takeSteps(session, 1);
    CHECK(numberAt(session, "crank.motorSpeed") == Approx(6 * std::sin(2 * pi * 16 / 60)));
}

TEST_CASE("a rule fires each time that it turns true, and rewinds to the same bits", "[rules]") {
    Workshop shop;
    host::Session& session = openWith(shop, scoring);
    takeSteps(session, 200);
    CHECK(numberAt(session, "scene.score") == 5); // each fall of 1.95 m takes 39 steps
    const std::uint64_t hash = session.player.world().hash();
    session.player.seek(90);
    CHECK(numberAt(session, "scene.score") == 2);
    takeSteps(session, 110);
    CHECK(numberAt(session, "scene.score") == 5);
    CHECK(session.player.world().hash() == hash);

    session.document.saveRun(shop.path("a.run"), session.player);
    CHECK(runProgram(shop, {"replay", "a.run", "--trace", "scene.score"}).rows().back()[1] == 5);
    session.editor.restart();
    CHECK(numberAt(session, "scene.score") == 0);
}

TEST_CASE("rules go in order, work out all values first, and may fire only once", "[rules]") {
    Workshop shop;
    host::Session& session = openWith(
        shop, R"json("variables": {"a": 1, "b": 2, "seen": 0, "often": 0, "single": 0}, "rules": [
        {"when": "true", "set": {"scene.a": "scene.b", "scene.b": "scene.a", "arm.type": "static", "crank.active": "1 > 2"}},
        {"when": "scene.a == 2", "set": {"scene.seen": "world.stepCount + 10"}},
        {"when": "sin(2 * pi * time) > 0.5", "set": {"scene.often": "scene.often + 1"}},
        {"when": "sin(2 * pi * time) > 0.5", "set": {"scene.single": "scene.single + 1"}, "once": true}])json");
    takeSteps(session, 80);
    session.editor.editSetup("Bind", [](host::Setup& setup) {
        setup.keys.push_back({sdk::Key::E, {WholeWorld{}, "sleep"}, false});
    });
    takeSteps(session, 100);
    for (const auto& [path, value] : std::map<std::string, double>{{"scene.a", 2},
                                                                   {"scene.b", 1},
                                                                   {"scene.seen", 10},
                                                                   {"scene.often", 3},
                                                                   {"scene.single", 1},
                                                                   {"arm.type", 1},
                                                                   {"crank.active", 0}}) {
        CAPTURE(path);
        CHECK(numberAt(session, path) == value);
    }
}

TEST_CASE("a rule pauses the window as its condition comes true, and only the window", "[rules]") {
    Workshop shop;
    host::Session& session = openWith(
        shop, R"json("rules": [{"when": "touching(`the floor`, ball)", "pause": true}])json");
    for (int frame = 0; frame < 120; ++frame) {
        session.player.advance(1.0 / 60, {}, infinity);
    }
    CHECK(session.player.paused());
    CHECK(numberAt(session, "world.time") == Approx(1).margin(1.01 / 60));
    session.player.setPaused(false);
    session.player.advance(0.5, {}, infinity);
    CHECK(!session.player.paused());
    CHECK(runProgram(shop, {"run", "rules.json", "--seconds", "2s"}).rows().size() == 121);
}

TEST_CASE("a rule with a value that is refused sets none, and says so once", "[rules]") {
    Workshop shop;
    host::Session& session = openWith(
        shop, R"("variables": {"n": 0}, "formulas": [{"path": "arm.mass", "is": "time / 0"}],
        "rules": [{"when": "time > 0", "set": {"scene.n": 1, "ball.mass": "-time"}}])");
    takeSteps(session, 9);
    CHECK(numberAt(session, "scene.n") == 0);
    const std::string notices = noticeText(session);
    CHECK_THAT(notices, Contains("rules[0] set nothing") && Contains("ball.mass must be above 0") &&
                            Contains("formulas[0]"));
    CHECK(std::ranges::count(notices, '\n') == 2);
}

TEST_CASE("a bad script stops the load, with its place", "[rules]") {
    const auto [sections, cause] = GENERATE(table<std::string, std::string>({
        {R"("rules": [{"when": "1"}, {"when": "bal.speed > 1"}])",
         R"(rules[1]: when: "bal.speed > 1": path "bal.speed")"},
        {R"("rules": [{"when": "time >"}])", "a value is missing"},
        {R"("rules": [{"when": "arm.angle > 2 cm"}])", "an angle, and this is a length"},
        {R"("rules": [{"when": "ball.position > 2"}])", "add .x or .y"},
        {R"("rules": [{"when": "1", "set": {"ball.mass": -1}}])", "must be above 0"},
        {R"("rules": [{"when": "1", "set": {"ball.kineticEnergy": 1}}])", "read-only"},
        {R"("rules": [{"when": "1", "set": {"scene.score": 1}}])", "no variable"},
        {R"("rules": [{"set": {}}])", R"(rules[0]: "when" is missing)"},
        {R"("variables": {"score": 0}, "rules": [{"when": "score > 1"}])", "write scene.score"},
        {R"("variables": {"a": 0}, "formulas": [{"name": "a", "is": "1"}])", "already has"},
        {R"("variables": [1])", "must be an object"},
        {R"("formulas": [{"name": "a", "is": "scene.b"}, {"name": "b", "is": "1 + scene.a"}])",
         "circle: a, b, a"},
        {R"("formulas": [{"is": "1"}])", "either a name or a path"},
    }));
    Workshop shop;
    CHECK_THROWS_WITH(openWith(shop, sections), Contains("rules.json") && Contains(cause));
}

TEST_CASE("formulas that each use the one before twice take linear time, to a stated depth",
          "[rules]") {
    const auto chainOf = [](int count) {
        std::string text = R"("formulas": [{"name": "f0", "is": "1"})";
        for (int i = 1; i < count; ++i) {
            text +=
                fmt::format(R"(, {{"name": "f{0}", "is": "scene.f{1} + scene.f{1}"}})", i, i - 1);
        }
        return text + "]";
    };
    Workshop shop;
    CHECK(numberAt(openWith(shop, chainOf(61)), "scene.f60") == 0x1p60);
    CHECK_THROWS_WITH(openWith(shop, chainOf(66)), Contains("more than 64 deep"));
}

TEST_CASE("a rule follows a change of name, and is kept switched off when its body is deleted",
          "[rules]") {
    Workshop shop;
    host::Session& session = openWith(shop, scoring);
    takeSteps(session, 50);
    session.editor.assign("scene.score=7");
    session.editor.assign("ball.name=red ball");
    session.document.saveAs(shop.path("renamed.json"));
    CHECK_THAT(shop.read("renamed.json"), Contains("touching(`red ball`, basket)") &&
                                              Contains(R"("red ball.position.y": 5.5)") &&
                                              Contains("// Back to the top.") &&
                                              Contains(R"({"score": 7})"));
    CHECK(runProgram(shop, {"run", "renamed.json", "--steps", "50", "--trace", "scene.score"})
              .rows()
              .back()[1] == 8);

    session.editor.remove({{*session.player.world().findBody("basket")}});
    takeSteps(session, 50);
    session.document.saveAs(shop.path("deleted.json"));
    const host::Script kept = shop.open(shop.path("deleted.json")).player.setup().logic->script;
    REQUIRE(kept.rules.size() == 1);
    CHECK(!kept.rules[0].enabled);
    CHECK(kept.rules[0].set.size() == 3);
}

TEST_CASE("a script that is written in mid-run lasts, and is one thing to undo", "[rules]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    takeSteps(session, 10);
    session.editor.setScript("Rules",
                             {.variables = {{"n", 3}},
                              .rules = {{"ball.position.y < -1", {{"scene.n", "scene.n * 2"}}}}});
    takeSteps(session, 50);
    CHECK(numberAt(session, "scene.n") == 6);
    const host::Simulation& run = session.player.simulation();
    CHECK(host::withRenamed(run.logic(), run, "n", "my n").rules[0].set[0] ==
          host::Script::Setting{"scene.my n", "`scene.my n` * 2"});
    session.editor.restart();
    CHECK(numberAt(session, "scene.n") == 3);
    takeSteps(session, 60);
    CHECK(numberAt(session, "scene.n") == 6);
    session.history.undo();
    CHECK_THROWS(numberAt(session, "scene.n"));
}

TEST_CASE("paths are completed, and a draft's faults are found", "[rules]") {
    Workshop shop;
    const host::Simulation& run = openWith(shop, scoring).player.simulation();
    CHECK(host::completionsFor(run, "2 * bal", false).choices == Words{"ball."});
    CHECK(host::completionsFor(run, "2 * ball.vel", false).choices.front() == "ball.velocity.x");
    CHECK(host::completionsFor(run, "touching(ball, th", false).choices == Words{"`the floor`"});
    CHECK(host::completionsFor(run, "the floor.fric", true).choices.front() ==
          "the floor.friction");
    host::Script draft{.formulas = {{.name = "a", .is = "1 +"}, {.name = "b", .is = "2"}},
                       .rules = {{"scene.a > 1"}}};
    const host::ScriptFaults faults = host::disableFaulty(draft, run);
    CHECK_THAT(faults.formulas[0], Contains("missing"));
    CHECK(draft.formulas[1].enabled);
    CHECK(!draft.rules[0].enabled);
}

} // namespace
} // namespace fulcrum::testing
