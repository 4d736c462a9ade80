#include "workshop.hpp"

namespace fulcrum::testing {

using Catch::Contains;

TEST_CASE("a rebuilt plugin is reloaded, and keeps its tuned values", "[plugin]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.editor.assign("pin.frequency=3");
    session.editor.assign("scene.push=7");
    takeSteps(session, 5);
    const auto opened = session.document.openCount();
    settle(session);
    CHECK(session.player.world().stepCount() == 5);
    host::Simulation before = session.player.simulation();

    shop.install("second", "bob");
    session.poll();
    CHECK(numberAt(session, "scene.edition") == 1);
    session.poll();
    CHECK(numberAt(session, "scene.edition") == 2);
    CHECK(numberAt(session, "pin.frequency") == 3);
    CHECK(numberAt(session, "scene.push") == 7);
    CHECK(session.document.openCount() == opened);
    CHECK_THAT(noticeText(session), Contains("Reloaded bob"));

    SECTION("a snapshot goes on with the code that it was taken with") {
        before.step();
        CHECK(before.readNumber(before.path("scene.steps")) == 6);
        CHECK(before.readNumber(before.path("slider.position.y")) == Approx(0).margin(1e-6));
    }
}

TEST_CASE("a library opened by its path is reloaded too", "[plugin]") {
    Workshop shop;
    host::Session session{host::Catalogue(std::vector<std::filesystem::path>{})};
    session.open(shop.install("first", "outside"));
    CHECK(session.document.source().name == "outside");
    shop.install("second", "outside");
    settle(session);
    CHECK(numberAt(session, "scene.edition") == 2);
}

TEST_CASE("a plugin that is rebuilt badly leaves the old one running", "[plugin]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    const std::string whole = shop.read("bob.so");
    SECTION("cut short") {
        shop.write("bob.so", whole.substr(0, whole.size() / 3));
        settle(session);
        CHECK_THAT(noticeText(session), Contains("bob.so") && Contains("cut short"));
    }
    SECTION("for another ABI") {
        shop.install("old-abi", "bob");
        settle(session);
        CHECK_THAT(noticeText(session), Contains("bob.so") && Contains("another ABI"));
    }
    SECTION("deleted") { std::filesystem::remove(shop.path("bob.so")); }
    settle(session);
    CHECK(noticeText(session).empty());
    session.editor.restart();
    takeSteps(session, 2);
    CHECK(numberAt(session, "scene.edition") == 1);

    shop.install("second", "bob");
    settle(session);
    CHECK(numberAt(session, "scene.edition") == 2);
}

TEST_CASE("the catalogue lists good plugins in order, and reports the others", "[plugin]") {
    Workshop shop;
    shop.install("first", "zebra");
    shop.install("second", "apple");
    shop.install("old-abi", "old");
    shop.install("no-scene", "plain");
    shop.write("text.so", "hello");
    host::Session session = shop.session();
    REQUIRE(session.catalogue.scenes().size() == 2);
    CHECK(session.catalogue.scenes()[0].name == "zebra");
    CHECK(session.catalogue.scenes()[0].hint == "Pull it.");
    CHECK_THAT(noticeText(session), Contains("old.so: it was built for another ABI") &&
                                        Contains("plain.so: it is not a scene plugin") &&
                                        Contains("text.so: it is not a shared library"));

    session.open("zebra");
    CHECK_THROWS_WITH(session.open("old"), Contains("another ABI"));
    CHECK_THROWS_WITH(session.open("zebr"), Contains("did you mean \"zebra\""));
    CHECK_THROWS_WITH(session.open(shop.path("gone.so")), Contains("no such file"));
    CHECK(session.document.source().name == "zebra");

    shop.install("thrower", "late");
    settle(session);
    REQUIRE(session.catalogue.scenes().size() == 3);
    session.previous();
    CHECK(session.document.source().name == "late");
    session.next();
    session.next();
    CHECK(session.document.source().name == "apple");
}

TEST_CASE("a plugin that throws gives a message, and the session goes on", "[plugin]") {
    Workshop shop;
    shop.install("thrower", "thrower");
    host::Session& session = shop.open("thrower");
    CHECK_THAT(noticeText(session), Contains("A control is left out") && Contains("nothing"));
    CHECK(session.document.panel().controls.size() == 1);

    SECTION("in build") {
        CHECK_THROWS_WITH(session.editor.assign("scene.inBuild=true"),
                          "scene \"thrower\" failed in build(): no bricks");
        CHECK(session.document.edits().empty());
    }
    SECTION("in apply, halfway") {
        CHECK_THROWS_WITH(session.editor.assign("scene.in=apply"), Contains("apply(): halfway"));
        CHECK(numberAt(session, "world.bodyCount") == 1);
        CHECK(numberAt(session, "scene.in") == 0);
    }
    SECTION("in step") {
        const bool odd = GENERATE(false, true);
        session.editor.assign(odd ? "scene.in=odd" : "scene.in=step");
        session.player.advance(1);
        CHECK(session.player.paused());
        CHECK_THAT(noticeText(session), Contains(odd ? "not a std::exception" : "stumbled"));
    }
    SECTION("in draw, once") {
        session.editor.assign("scene.in=draw");
        session.player.overlay();
        session.player.overlay();
        CHECK(noticeText(session) == "scene \"thrower\" failed in draw(): no ink\n");
    }
    SECTION("in a joint's rows") {
        session.editor.assign("touchy.top=1");
        session.editor.assign("box.velocity.y=20");
        session.player.advance(1, {}, infinity);
        CHECK(session.player.paused());
        CHECK_THAT(noticeText(session), Contains("rows(): too high"));
    }
    session.editor.reset();
    takeSteps(session, 3);
}

TEST_CASE("parameters refuse what does not fit", "[plugin]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    CHECK_THROWS_WITH(session.editor.assign("scene.push=51"),
                      "scene.push: must be from -50 to 50, not 51");
    CHECK_THROWS_WITH(session.editor.assign("scene.push=nan"), Contains("finite number"));
    CHECK_THROWS_WITH(session.editor.assign("scene.crates=1.5"), Contains("whole number"));
    CHECK_THROWS_WITH(session.editor.assign("scene.mode=loud"), Contains("calm, wild"));
    CHECK_THROWS_WITH(session.editor.assign("scene.heavy=2"), Contains("true or false"));
    CHECK_THROWS_WITH(session.editor.assign("scene.steps=2"), Contains("only be read"));
    CHECK_THROWS_WITH(session.editor.assign("scene.pull=2"), Contains("it has scene.push"));
    CHECK(session.document.edits().empty());
    CHECK(session.history.undoLabel().empty());
}

TEST_CASE("a saved scene names its plugin and keeps its behaviour", "[plugin]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.editor.assign("scene.push=6");
    session.editor.assign("scene.mode=wild");
    session.player.steer(host::Grab{*session.player.world().findBody("bob"), {0, -1}});
    session.document.saveMoment(shop.path("saved.json"), session.player.simulation());

    session.open(shop.path("saved.json"));
    CHECK(noticeText(session).empty());
    CHECK(numberAt(session, "world.jointCount") == 2);
    CHECK(numberAt(session, "scene.mode") == 1);
    takeSteps(session, 60);
    CHECK(numberAt(session, "slider.velocity.x") == Approx(3));
    CHECK(numberAt(session, "slider.position.y") == Approx(0).margin(1e-6));
}

TEST_CASE("a scene file whose plugin is missing opens with a warning", "[plugin]") {
    Workshop shop;
    host::Session& session =
        shop.open(shop.write("a.json", R"({"fulcrum": 1, "plugin": {"name": "lost"}})"));
    CHECK_THAT(noticeText(session), Contains("the plugin \"lost\" is missing"));
    CHECK_THROWS_WITH(session.open(shop.write("b.json", R"({"fulcrum": 1, "plugin": 3})")),
                      Contains("b.json: plugin: must be an object"));
}

TEST_CASE("the manual's example is this plugin, and it turns as its torques say", "[plugin]") {
    Workshop shop;
    CHECK_THAT(shop.read(FULCRUM_SOURCE_DIR "/docs/writing-a-scene.md"),
               Contains(shop.read(FULCRUM_SOURCE_DIR "/tests/app/plugins/windmill.cpp")));
    host::Session session = shop.session();
    session.open(shop.install("windmill", "windmill"));
    takeSteps(session, 900);
    CHECK(numberAt(session, "axle.speed") == Approx(6.0 / 3).epsilon(1e-3));
    CHECK(session.player.overlay().marks.at(0).text == "tip");
    CHECK(noticeText(session).empty());
}

} // namespace fulcrum::testing
