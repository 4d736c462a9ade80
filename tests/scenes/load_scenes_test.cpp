// Known answers in the scenes that show loads, forces and bodies.
#include "visit.hpp"

namespace fulcrum::test {
namespace {

TEST_CASE("wrecking-ball: the chain holds, and the wall does not", "[scenes]") {
    Visit visit("wrecking-ball");
    visit.set("scene.ratio", GENERATE(1000, 100000));
    CHECK(visit.watch("world.maxJointError", 4).max < 0.002);
    CHECK(visit["brick30.position.y"] < 3);
}

TEST_CASE("bridge: it carries its truck, and breaks under a much heavier one", "[scenes]") {
    Visit visit("bridge");
    CHECK(visit.watch("truck.position.x", 8).max > 7);
    CHECK(visit["world.jointCount"] == 19);
    visit.set("scene.mass", 8000);
    visit.run(8);
    CHECK(visit["world.jointCount"] < 19);
    CHECK(visit["truck.position.y"] < -2);
}

TEST_CASE("truss: its forces are those of statics", "[scenes]") {
    Visit visit("truss");
    visit.set("load.linearDamping", 4);
    visit.set("load.angularDamping", 4);
    visit.run(8);
    // The load is 4 m along a span of 10 m, and 11 nodes of 1 kg are spread evenly.
    const double left = 9.8 * (1000 * 0.6 + 5.5);
    CHECK(visit["support.force"] == Approx(left).epsilon(0.005));
    CHECK(visit["roller.force"] == Approx(9.8 * (1000 * 0.4 + 5.5)).epsilon(0.005));
    const auto tension = [&](const char* name) {
        return visit.world().state(visit.world().findJoint(name).value_or(JointId{})).tension;
    };
    CHECK(tension("member1") == Approx(-(left - 9.8) * std::hypot(1, 1.7) / 1.7).epsilon(0.005));
    CHECK(tension("member3") == Approx((left - 9.8) / 1.7).epsilon(0.005));
}

TEST_CASE("gearbox: the motor gives a 27th of the drum's torque, until it stalls", "[scenes]") {
    Visit visit("gearbox");
    visit.run(2);
    CHECK(visit["guide.speed"] == Approx(20 * 0.4 / 27));
    CHECK(visit["motor.motorTorque"] == Approx(-500 * 9.8 * 0.4 / 27).epsilon(0.005));
    visit.set("scene.mass", 1100);
    visit.run(1.5);
    CHECK(visit["guide.speed"] < 0);
}

TEST_CASE("newtons-cradle: as many balls leave as arrive", "[scenes]") {
    const int lifted = GENERATE(1, 2, 3);
    Visit visit("newtons-cradle");
    visit.set("scene.lifted", lifted);
    const double energy = visit["world.energy"];
    visit.run(1.8);
    for (int i = 1; i <= 5; ++i) {
        CAPTURE(lifted, i);
        const double height = i > 5 - lifted ? 3 * (1 - std::cos(radians(40))) : 0;
        CHECK(visit[fmt::format("ball{}.position.y", i)] == Approx(height).margin(0.02));
    }
    visit.run(10);
    CHECK(visit["world.energy"] == Approx(energy).epsilon(0.03));
}

TEST_CASE("spaceship: it hovers 125 px under the cursor, whatever its mass", "[scenes]") {
    Visit visit("spaceship");
    CHECK(visit["ship.mass"] == 300);
    CHECK(visit["world.scale.x"] == 1);
    CHECK(visit["world.timeScale"] == 10);
    CHECK(visit.world().bounds(visit.world().bodies().front()).size().x == Approx(100));
    visit.set("ship.mass", GENERATE(300, 150));
    visit.point({40, 200});
    visit.run(80);
    CHECK(visit["ship.position.x"] == Approx(40).margin(0.05));
    CHECK(visit["ship.position.y"] == Approx(75).margin(0.05));
}

TEST_CASE("spaceship: keys fly it to the speed that its drag allows, in mid view", "[scenes]") {
    Visit visit("spaceship");
    visit.hold(sdk::Key::Right);
    visit.run(40);
    CHECK(visit["ship.velocity.x"] == Approx(0.8 * 300 * 9.8 / 80).epsilon(0.005));
    CHECK(visit["ship.angle"] < -0.1);
    CHECK(std::abs(visit["ship.position.x"]) < 50);
}

TEST_CASE("bouncing-ball: it rebounds at 0.6, on one component or on both", "[scenes]") {
    const bool both = GENERATE(false, true);
    Visit visit("bouncing-ball");
    visit.set("scene.dampBoth", both ? 1 : 0);
    visit.set("ball.linearDamping", 0);
    visit.set("ball.velocity.x", 1);
    visit.set("ball.velocity.y", 0);
    visit.run(0.9);
    CHECK(visit.watch("ball.position.y", 0.6).max - 0.3 == Approx(0.6 * 0.6 * 2.9).epsilon(0.01));
    CHECK(visit["ball.velocity.x"] == Approx(both ? 0.6 : 1));
}

TEST_CASE("forces: an impulse equals a force in time, and its point matters", "[scenes]") {
    Visit visit("forces");
    visit.run(2.5);
    for (const std::string how : {"pushed", "struck"}) {
        CHECK(visit[how + "40.velocity.x"] == Approx(70.0 / 40).epsilon(0.001));
        CHECK(visit[how + "80.velocity.x"] == Approx(70.0 / 80).epsilon(0.001));
    }
    CHECK(visit["lowGlass.angle"] == Approx(0).margin(0.01));
    CHECK(visit["lowGlass.position.x"] > -4.4);
    CHECK(visit["highGlass.angle"] == Approx(-pi / 2).margin(0.05));
    CHECK(visit["handleDoor.angle"] / visit["hingeDoor.angle"] == Approx(1.5 / 0.35).epsilon(0.1));
}

TEST_CASE("body-types: only the dynamic plank gives way to the balls", "[scenes]") {
    Visit visit("body-types");
    const auto right = visit.watch("right.position.y", 5);
    CHECK(visit["left.angle"] == 0.25);
    CHECK(visit["middle.angle"] == Approx(5));
    CHECK(right.max - right.min > 0.1);
}

TEST_CASE("world-scale: it warns of moving bodies outside 0.1 to 10 m", "[scenes]") {
    Visit visit("world-scale");
    CHECK(visit.session.player.overlay().captions.empty());
    const auto [scale, named] = GENERATE(std::pair{250, ": pebble"}, std::pair{9, ": crate"});
    visit.set("world.scale", scale);
    const std::vector captions = visit.session.player.overlay().captions;
    REQUIRE(captions.size() == 1);
    CHECK_THAT(captions[0].text, Catch::EndsWith(named));
}

TEST_CASE("pyramid: at 100 rows with sleep off it is the benchmark", "[scenes]") {
    Visit visit("pyramid");
    visit.set("scene.rows", 100);
    visit.set("world.sleep", 0);
    CHECK(visit["box1.position.x"] == -49.5);
    CHECK(visit["box5050.position.x"] == 0);
    CHECK(visit["box5050.position.y"] == 99.5);
    CHECK(visit["box1.friction"] == 0.6);
    CHECK(visit["world.gravity.y"] == -10);
    visit.run(0.05);
    CHECK(visit["world.bodyCount"] == 5051);
}

} // namespace
} // namespace fulcrum::test
