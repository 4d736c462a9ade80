// A save changes in the file only what was edited.
#include "workshop.hpp"

#include "host/sketch/arrange.hpp"

#include <fmt/core.h>

#include <random>

namespace fulcrum::testing {
namespace {

using Catch::Contains;

const std::string handWritten = R"(// A crane.
{"fulcrum":1, // my note
 "author": {"name": "A \"B\" // C"},
 "world": {"mood": "calm"},
 "bodies":[
	/* the spare */ {"name":"spare", "position":[9,9], "mass":1},
	{"name":"boss","tag":"boss", "position":[1.0, /* low */ 0], "angle": 0,
	 "shapes":[{"kind":"circle","radius":5e-1,"skin":"red"}]}, // heavy
	{"position":[3,0], "mass":2} // last
 ],
 "joints":[
	{"name":"cog","kind":"gear","jointA":"pin","jointB":2,"ratio":2},
	{"name":"pin","kind":"revolute","bodyB":1,"anchor":[0,0],"why":[1,2]},
	{"kind":"pivot","bodyB":2,"anchor":[3,0]},
	{"name":"rod","kind":"distance","bodyA":"boss","bodyB":2}
 ],
 "keys":[{"key":"left","path":"typo.torque","value":1},
         {"key":"up","path":"body#2.torque","value":"2","note":"up"}],
 "pins":[{"path":"boss.mass","also":["typo.mass"],"wide":true}, "gone.mass"],
 "camera":{"follow":"nobody"}
}
// The end.
)";

std::string withSwapped(std::string text, std::string_view old, std::string_view now) {
    REQUIRE(text.find(old) != std::string::npos);
    return text.replace(text.find(old), old.size(), now);
}

void checkSavesWhole(Workshop& shop, const host::Session& session) {
    const host::SceneText saved =
        host::simulationText(session.document.source(), session.document.start());
    CAPTURE(saved.text);
    REQUIRE_FALSE(saved.rewritten);
    host::Session& again = shop.open(shop.write("again.json", saved.text));
    REQUIRE(plainStart(again) == plainStart(session));
}

} // namespace

TEST_CASE("a file that is opened and saved is the same, and an edit changes one place",
          "[saving]") {
    std::string text = handWritten;
    const bool windows = GENERATE(false, true);
    if (windows) {
        for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos; at += 2) {
            text.insert(at, "\r");
        }
        text.insert(0, "\xEF\xBB\xBF");
    }
    Workshop shop;
    host::Session& session = shop.open(shop.write("crane.json", text));
    session.document.saveAs(session.document.source().home);
    CHECK(shop.read("crane.json") == text);

    session.editor.assign("boss.radius=2");
    text = withSwapped(text, "5e-1", "2");
    CHECK(session.document.text() == text);
    session.editor.assign("spare.position.y=4");
    text = withSwapped(text, "[9,9]", "[9,4]");
    CHECK(session.document.text() == text);
    session.editor.assign("world.gravity.y=-1");
    text = withSwapped(text, R"("calm")", R"("calm", "gravity": [0, -1])");
    session.document.saveAs(session.document.source().home);
    CHECK(shop.read("crane.json") == text);
}

TEST_CASE("comments, unknown keys and unresolved entries outlast any edits", "[saving]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("crane.json", handWritten));
    const unsigned seed = GENERATE(range(0U, 20U));
    std::mt19937 random(seed);
    const BodyId boss = *session.player.world().findBody("boss");
    const JointId pin = *session.player.world().findJoint("pin");
    for (int turn = 0; turn < 10; ++turn) {
        const World& world = session.player.world();
        const BodyId body = world.bodies()[random() % world.counts().bodies];
        const auto number = static_cast<double>(random() % 4);
        const auto choice = random() % 9;
        CAPTURE(seed, turn, choice);
        if (choice == 0 && body != boss) {
            session.editor.remove({{body}});
        } else if (choice == 1) {
            session.editor.set({body, "name"}, fmt::format("name {}", turn));
        } else if (choice == 2) {
            session.editor.set({body, "position"}, Vec2{number, 1.0 + turn});
        } else if (choice == 3) {
            session.editor.set({body, "angle"}, number);
        } else if (choice == 4) {
            session.editor.duplicate({{body}}, {.shift = {0, 5}});
        } else if (choice == 5) {
            session.editor.set({pin, "anchorA"}, Vec2{number, 0});
        } else if (choice == 6) {
            session.editor.editSetup("Keys", [&](host::Setup& setup) {
                setup.keys.push_back({sdk::Key::E, {body, "torque"}, number});
            });
        } else if (choice == 7) {
            sketch::transform(session.editor, {{body}}, {.shift = {number, 0.5}});
        } else {
            session.editor.setShapes(boss, {{Box{{1 + number, 1}}}});
        }
        checkSavesWhole(shop, session);
        for (const char* kept :
             {"// A crane.", "// my note", "// C", "calm", "/* the spare */", R"("tag":"boss")",
              R"("skin":"red")", "// heavy", "// last", R"("why":[1,2])", "typo.torque",
              "typo.mass", R"("wide":true)", "gone.mass", "nobody", "// The end."}) {
            REQUIRE_THAT(session.document.text(), Contains(kept));
        }
    }
}

TEST_CASE("a plugin's file keeps a parameter that the plugin no longer has", "[saving]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.editor.assign("scene.push=6");
    const std::string text =
        withSwapped(session.document.text(), R"("push")", R"("old": 1, "push")");
    session.open(shop.write("bob.json", text));
    session.editor.assign("scene.push=7");
    session.editor.remove({{*session.player.world().findBody("bob")}});
    CHECK_THAT(session.document.text(), Contains(R"("old": 1, "push": 7)"));
    checkSavesWhole(shop, session);
}

} // namespace fulcrum::testing
