#include "workshop.hpp"

namespace fulcrum::testing {

using Catch::Contains;

TEST_CASE("Restart keeps tuned values, each scene has its own, and Reset clears them",
          "[session]") {
    Workshop shop;
    shop.install("second", "other");
    host::Session& session = shop.bobSession();
    session.editor.assign("pin.damping=0,5");
    session.editor.assign("scene.heavy=true");
    takeSteps(session, 10);
    session.editor.assign("slider.velocity.x=3");

    session.editor.restart();
    CHECK(session.player.world().time() == 0);
    CHECK(numberAt(session, "scene.steps") == 0);
    CHECK(numberAt(session, "pin.damping") == 0.5);
    CHECK(numberAt(session, "bob.mass") == 10);
    CHECK(numberAt(session, "slider.velocity.x") == 0);
    CHECK(session.document.defaultValue(session.player.simulation().path("pin.damping"),
                                        session.player.world()) == Value(1.0));
    CHECK(session.document.defaultValue(session.player.simulation().path("scene.heavy"),
                                        session.player.world()) == Value(false));

    session.next();
    CHECK(numberAt(session, "pin.damping") == 1);
    session.next();
    CHECK(numberAt(session, "pin.damping") == 0.5);

    host::Session later = shop.session();
    later.document.setTunings(session.document.tunings());
    later.open("bob");
    CHECK(numberAt(later, "bob.mass") == 10);

    session.editor.reset();
    CHECK(numberAt(session, "pin.damping") == 1);
    CHECK(numberAt(session, "bob.mass") == 1);
    CHECK(session.document.tunings().empty());
}

TEST_CASE("tuned values come back whatever order they were set in", "[session]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    for (const char* edit :
         {"pin.max=1", "pin.max=6", "pin.min=5", "pin.max=7", "slider.name=cart", "cart.mass=5",
          "world.scale=200", "cart.shapes.0.radius=0.3", "world.scale=50", "body#2.friction=0.9"}) {
        session.editor.assign(edit);
    }
    const std::string tuned = sceneText(session.player.world());
    CHECK_THAT(noticeText(session), Catch::Contains("no effect. The limit is off."));
    session.editor.restart();
    CHECK(noticeText(session).empty());
    CHECK(sceneText(session.player.world()) == tuned);
    CHECK(session.document.defaultValue(session.player.simulation().path("bob.position.y"),
                                        session.player.world()) == Value(-2.0));
}

TEST_CASE("a tuned value that no longer fits is dropped with a warning", "[session]") {
    Workshop shop;
    shop.install("first", "bob");
    host::Session session = shop.session();
    session.document.setTunings(
        {{"bob", {{"gone.mass", "2"}, {"scene.crates", "99"}, {"pin.stiff", "0"}}}});
    session.open("bob");
    CHECK_THAT(noticeText(session), Contains("gone.mass=2") && Contains("scene.crates=99"));
    CHECK(session.document.edits() == host::Edits{host::Assignment{"pin.stiff", "0"}});
    CHECK(numberAt(session, "pin.stiff") == 0);
}

TEST_CASE("a parameter acts live, or rebuilds the scene", "[session]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    takeSteps(session, 3);
    session.editor.assign("scene.heavy=1");
    CHECK(session.player.world().stepCount() == 3);
    CHECK(numberAt(session, "bob.mass") == 10);

    session.editor.assign("scene.crates=4");
    CHECK(session.player.world().stepCount() == 0);
    CHECK(numberAt(session, "world.bodyCount") == 6);
    CHECK(numberAt(session, "bob.mass") == 10);

    session.editor.assign("scene.kick=true");
    CHECK(numberAt(session, "bob.velocity.x") == Approx(0.1));
    session.editor.restart();
    CHECK(numberAt(session, "bob.velocity.x") == 0);
}

TEST_CASE("setting several values sets all or none", "[session]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    const host::Simulation& simulation = session.player.simulation();
    CHECK_THROWS_AS(session.editor.set({{simulation.path("pin.frequency"), 2.0},
                                        {simulation.path("rail.frequency"), -2.0}}),
                    Error);
    CHECK(numberAt(session, "pin.frequency") == 10);
    CHECK(session.document.edits().empty());
}

TEST_CASE("controls take their label and range from the parameter", "[session]") {
    Workshop shop;
    const host::Session& session = shop.bobSession();
    REQUIRE(session.document.panel().controls.size() == 2);
    CHECK(session.document.panel().controls[0].label == "Push");
    CHECK(session.document.panel().controls[0].range.max == 50);
    CHECK(session.document.panel().controls[1].range.max == 5);
}

TEST_CASE("a key that is tapped between two steps is seen by one", "[session]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.player.steer(host::SetInput{.keys = sdk::bitOf(sdk::Key::Right)});
    session.player.steer(host::SetInput{});
    takeSteps(session, 5);
    CHECK(numberAt(session, "scene.presses") == 1);
    CHECK(numberAt(session, "slider.velocity.x") == Approx(2.0 / 60));
}

TEST_CASE("slow motion is smooth and changes no result", "[session]") {
    Workshop shop;
    host::Session& fast = shop.bobSession();
    host::Session& slow = shop.bobSession();
    fast.editor.assign("slider.velocity.x=3");
    slow.editor.assign("slider.velocity.x=3");
    slow.editor.assign("world.timeScale=0.1");
    const BodyId slider = *slow.player.world().findBody("slider");
    for (int frame = 1; frame <= 100; ++frame) {
        slow.player.advance(1.0 / 60, {}, infinity);
        REQUIRE(slow.player.pose(slider).position.x ==
                Approx(5 + 3 * 0.1 * frame / 60).epsilon(1e-6));
    }
    CHECK(fast.player.advance(10.0 / 60, {}, infinity) == 10);
    CHECK(slow.player.world().hash() == fast.player.world().hash());

    slow.editor.assign("world.timeScale=0");
    CHECK(slow.player.advance(1) == 0);
    fast.player.setPaused(true);
    CHECK(fast.player.advance(1) == 0);
}

TEST_CASE("a backlog is dropped once the budget is spent", "[session]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.editor.assign("world.timeScale=1e300");
    CHECK(session.player.advance(1, {}, -1) == 1);
    session.editor.assign("world.timeScale=1");
    CHECK(session.player.advance(1.0 / 60, {}, infinity) == 1);
}

TEST_CASE("a grab pulls with a bounded force, and lets go with the speed", "[session]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    session.editor.assign("world.gravity.y=0");
    session.player.steer(
        host::Grab{.body = *session.player.world().findBody("ball"), .strength = 2});
    session.player.steer(host::MoveGrab{{1000, 0}});
    takeSteps(session, 30);
    CHECK(numberAt(session, "ball.velocity.x") == Approx(2 * 9.8 * 0.5).epsilon(1e-3));
    session.player.steer(host::Release{});
    takeSteps(session, 30);
    CHECK(numberAt(session, "ball.velocity.x") == Approx(2 * 9.8 * 0.5).epsilon(1e-3));
    CHECK(numberAt(session, "world.jointCount") == 0);
    CHECK_THROWS_WITH(session.player.steer(host::Grab{ground}), Contains("dynamic"));
}

TEST_CASE("a restored joint that breaks again at once says why", "[session]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    const JointId pin = *session.player.world().findJoint("pin");
    session.editor.assign("pin.maxForce=5");
    session.editor.assign("pin.breakUnderForce=true");
    session.player.setPausesOnBreak(true);
    session.player.advance(1, {}, infinity);
    CHECK(session.player.paused());
    CHECK(session.player.world().time() < 0.1);
    CHECK_THAT(noticeText(session), Contains("\"pin\" broke at"));
    CHECK_THAT(session.player.whyBroken(pin), Contains("over its maxForce of 5 N"));

    session.editor.assign("pin.active=true");
    CHECK(session.player.whyBroken(pin).empty());
    takeSteps(session, 10);
    CHECK_THAT(noticeText(session),
               Contains("\"pin\" broke again at once") && Contains("breakUnderForce"));
}

TEST_CASE("a body that stops being finite pauses the session and is named", "[session]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    session.editor.assign("ball.linearDamping=-1000");
    session.player.advance(60, {}, infinity);
    CHECK(session.player.paused());
    CHECK_THAT(noticeText(session), Contains("\"ball\" stopped being finite"));
}

TEST_CASE("a scene file is reloaded when it changes, unless it is bad", "[session]") {
    Workshop shop;
    host::Session& session = shop.open(shop.write("ball.json", fallingBall));
    session.editor.assign("ball.friction=0.9");
    shop.write("ball.json", fallingBall.substr(0, 40));
    settle(session);
    CHECK_THAT(noticeText(session), Contains("ball.json"));
    CHECK(numberAt(session, "ball.mass") == 2);

    shop.write("ball.json", R"({"fulcrum": 1,
        "bodies": [{"name": "ball", "mass": 3, "shapes": [{"kind": "box", "size": [1, 1]}]}]})");
    settle(session);
    CHECK(numberAt(session, "ball.mass") == 3);
    CHECK(numberAt(session, "ball.friction") == 0.9);
}

} // namespace fulcrum::testing
