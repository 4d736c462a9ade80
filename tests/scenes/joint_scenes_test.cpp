// Known answers in the scenes that show a joint.
#include "visit.hpp"

namespace fulcrum::test {
namespace {

TEST_CASE("pivot: the arrows raise the flippers to their limits", "[scenes]") {
    Visit visit("pivot");
    visit.hold(sdk::Key::Left);
    visit.run(0.3);
    CHECK(visit["leftHinge.angle"] == Approx(radians(25)).margin(0.01));
    CHECK(visit["rightHinge.angle"] == Approx(radians(25)).margin(0.01));
    visit.hold(sdk::Key::Right);
    visit.run(0.3);
    CHECK(visit["leftHinge.angle"] == Approx(radians(-25)).margin(0.01));
    CHECK(visit["rightHinge.angle"] == Approx(radians(-25)).margin(0.01));
}

TEST_CASE("distance: the spring sags by g over omega squared", "[scenes]") {
    Visit visit("distance");
    visit.set("spring.damping", 1);
    const auto leash = visit.watch("leash.distance", 5);
    CHECK(visit["spring.distance"] == Approx(2 + 9.8 / (4 * pi * pi)).margin(0.003));
    CHECK(leash.min == Approx(0.8).margin(0.002));
    CHECK(leash.max == Approx(1.9).margin(0.002));
}

TEST_CASE("line: the hanger runs from stop to stop", "[scenes]") {
    Visit visit("line");
    const auto rail = visit.watch("rail.translation", 15);
    CHECK(rail.min == Approx(-3).margin(0.002));
    CHECK(rail.max == Approx(3).margin(0.002));
}

TEST_CASE("angle-ratio: A turns twice as far as B", "[scenes]") {
    Visit visit("angle-ratio");
    visit.run(2);
    CHECK(visit["gearedA.angle"] < -0.5);
    CHECK(visit["gearedA.angle"] == Approx(2 * visit["gearedB.angle"]).margin(1e-4));
}

TEST_CASE("motor: one holds its rate, and the weak one stalls", "[scenes]") {
    Visit visit("motor");
    visit.run(15);
    CHECK(visit["paddle.angularVelocity"] == Approx(1.5).margin(0.01));
    // The heap needs a quarter of its torque, so only the blows slow it.
    CHECK(visit["paddle.angle"] == Approx(1.5 * 15).epsilon(0.02));
    CHECK(2 * visit["wheelB.angularVelocity"] - visit["wheelA.angularVelocity"] == Approx(5));
    CHECK(visit["arm.angle"] == Approx(std::asin(20 / (2 * 9.8 * 1.3))).margin(0.03));
}

TEST_CASE("pulley: Atwood's machine accelerates by the difference over the sum", "[scenes]") {
    Visit visit("pulley");
    visit.run(1);
    CHECK(visit["heavy.velocity.y"] == Approx(-9.8 * 0.2 / 4.2).epsilon(0.01));
    CHECK(visit["effort.velocity.y"] == Approx(-2 * visit["load.velocity.y"]).epsilon(0.02));
}

TEST_CASE("gear: the rims and the rack move as one, to and fro", "[scenes]") {
    Visit visit("gear");
    visit.run(1);
    CHECK(visit["drive.speed"] == Approx(-2));
    CHECK(visit["axle.speed"] == Approx(1));
    CHECK(visit["slide.speed"] == Approx(1.4));
    const auto rack = visit.watch("slide.translation", 6);
    CHECK(rack.min == Approx(-1.8).margin(0.15));
    CHECK(rack.max == Approx(1.8).margin(0.15));
}

TEST_CASE("car: it cruises, and then obeys the arrows", "[scenes]") {
    Visit visit("car");
    CHECK(visit.session.document.panel().follow == "car");
    const auto tilt = visit.watch("car.angle", 35);
    CHECK(visit["car.position.x"] > 200);
    CHECK(std::max(-tilt.min, tilt.max) < 1);

    visit.session.editor.restart();
    visit.hold(sdk::Key::Left);
    visit.run(2.5);
    CHECK(visit["car.velocity.x"] == Approx(-7).epsilon(0.03));
    visit.hold(sdk::Key::Down);
    visit.run(3);
    CHECK(visit["car.velocity.x"] == Approx(0).margin(0.1));
}

TEST_CASE("car: one that lies on its roof is set on its wheels", "[scenes]") {
    Visit visit("car");
    visit.set("car.angle", pi);
    visit.run(2.5);
    CHECK(std::cos(visit["car.angle"]) < 0);
    visit.run(3);
    CHECK(std::cos(visit["car.angle"]) > 0.8);
    CHECK(visit["car.velocity.x"] > 2);
}

TEST_CASE("zombie-filtering: zombies meet the player, and not each other", "[scenes]") {
    Visit visit("zombie-filtering");
    for (const std::string name : {"floor", "player", "zombie1", "zombie6"}) {
        const bool zombie = name.starts_with("zombie");
        CHECK(visit[name + ".layers"] == (zombie ? 2 : 1));
        CHECK(visit[name + ".masks"] == (zombie ? 1 : 3));
    }
    int withPlayer = 0;
    int withZombie = 0;
    const auto count = [&] {
        for (const Contact& contact : visit.world().contacts()) {
            const std::string& first =
                std::min(visit.world().name(contact.a.body), visit.world().name(contact.b.body));
            withPlayer += static_cast<int>(first == "player");
            withZombie += static_cast<int>(first.starts_with("zombie"));
        }
    };
    visit.run(8, count);
    CHECK(withPlayer > 0);
    CHECK(withZombie == 0);
    for (int i = 1; i <= 6; ++i) {
        visit.set(fmt::format("zombie{}.masks", i), 3);
    }
    visit.run(8, count);
    CHECK(withZombie > 0);
    visit.hold(sdk::Key::Up);
    CHECK(visit.watch("player.position.y", 1).max == Approx(2.6).margin(0.05));
}

TEST_CASE("constraints: the bodies are the article's", "[scenes]") {
    struct Row {
        std::string name;
        double x, y, mass, layers, masks;
    };
    const Visit visit("constraints");
    CHECK(visit["world.bodyCount"] == 12);
    CHECK(visit["world.gravity.y"] == -6);
    for (const Row& row : std::vector<Row>{{"A", 450, 180, 124.8, 0, allLayers},
                                           {"B", 150, 180, 124.8, 0x10, 0x11},
                                           {"C", 180, 150, 124.8, 0x10, 0x11},
                                           {"D", 100, 300, 61.26, 0x100, 0x101},
                                           {"E", 200, 300, 61.26, 0x100, 0x101},
                                           {"F", 380, 350, 124.8, 0x1000, 0x1001},
                                           {"G", 350, 380, 124.8, 0x1000, 0x1001},
                                           {"H", 325, 335, 27.3, 0, allLayers},
                                           {"I", 425, 335, 27.3, 0, allLayers},
                                           {"J", 150, 415, 23.4, 0x10000, 0x10001},
                                           {"K", 150, 415, 15.32, 0x10000, 0x10001}}) {
        CAPTURE(row.name);
        CHECK(visit[row.name + ".centre.x"] == Approx(row.x / 100));
        CHECK(visit[row.name + ".centre.y"] == Approx(-row.y / 100));
        CHECK(visit[row.name + ".mass"] == Approx(row.mass).margin(0.005));
        CHECK(visit[row.name + ".layers"] == row.layers);
        CHECK(visit[row.name + ".masks"] == row.masks);
    }
}

TEST_CASE("constraints: the joints are the article's", "[scenes]") {
    const Visit visit("constraints");
    CHECK(visit["world.jointCount"] == 10);
    for (const auto& [path, value] : std::vector<std::pair<std::string, double>>{
             {"pivotA.anchorB.y", 0.5}, {"pivotA.removeOnBreak", 0}, {"pivotA.stiff", 1},
             {"pivotBC.stiff", 0},      {"pivotBC.frequency", 10},   {"pivotBC.damping", 1},
             {"pivotBC.ignore", 1},     {"angleBC.min", -pi / 2},    {"angleBC.max", 0},
             {"distanceDE.min", 0.5},   {"distanceDE.max", 2},       {"distanceDE.ignore", 1},
             {"lineFG.anchorB.y", 0.5}, {"lineFG.min", -0.6},        {"lineFG.max", 0.6},
             {"lineFG.ignore", 1},      {"angleHI.ratio", 2},        {"angleHI.min", 0},
             {"angleHI.max", 0},        {"motorJK.rate", -2 * pi},   {"motorJK.ratio", 1},
             {"motorJK.ignore", 1}}) {
        CAPTURE(path);
        CHECK(visit[path] == Approx(value));
    }
}

TEST_CASE("constraints: A sags, breaks and is restored, and the cart drives right", "[scenes]") {
    Visit visit("constraints");
    visit.run(1.9);
    CHECK(visit["pivotA.force"] == Approx(748.8).epsilon(0.001));
    CHECK(visit["K.position.x"] > 2.5);

    visit.set("pivotA.stiff", 0);
    visit.set("pivotA.frequency", 0.5);
    visit.run(4);
    CHECK(visit["pivotA.error"] == Approx(0.608).margin(0.01));

    visit.set("pivotA.maxError", 0.5);
    visit.set("pivotA.breakUnderError", 1);
    visit.run(2);
    CHECK(visit["pivotA.broken"] == 1);
    CHECK(visit["A.position.y"] < -10);

    visit.set("pivotA.breakUnderError", 0);
    visit.set("pivotA.stiff", 1);
    visit.set("pivotA.active", 1);
    visit.run(1);
    CHECK(visit["pivotA.error"] < 0.001);
}

TEST_CASE("weld: the shelf carries itself, snaps under the anvil, and is mended", "[scenes]") {
    Visit visit("weld");
    visit.run(0.3);
    CHECK(visit["shelfWeld1.torque"] == Approx(8 * 9.8 * 1.8).epsilon(0.01));
    visit.run(2);
    CHECK(visit["world.jointCount"] < 8);
    visit.set("scene.mend", 1);
    visit.run(0.3);
    CHECK(visit["world.jointCount"] == 8);
}

TEST_CASE("rope: the key hangs until the rope is cut", "[scenes]") {
    Visit visit("rope");
    CHECK(visit.watch("key.position.y", 5).min > 2.7);
    SECTION("by the button") { visit.set("scene.cut", 1); }
    SECTION("by X") { visit.hold(sdk::Key::X); }
    SECTION("by the blade") {
        visit.session.player.steer(
            host::Grab{visit.world().findBody("blade").value_or(ground), {-3, 4.2}});
        visit.session.player.steer(host::MoveGrab{{1.5, 5}});
    }
    visit.run(3);
    CHECK(visit["rope.active"] == 0);
    CHECK(visit["key.position.y"] < 0.5);
}

TEST_CASE("prismatic: the lift's motor carries the cabin and its cargo", "[scenes]") {
    Visit visit("prismatic");
    visit.run(2);
    CHECK(visit["lift.speed"] == Approx(1.2));
    CHECK(visit["lift.motorForce"] == Approx(180 * 9.8).epsilon(0.01));
    const auto cargo = visit.watch("cargo.position.y", 20);
    CHECK(cargo.max - cargo.min == Approx(4.4).margin(0.1));
    CHECK(visit["parcel.position.y"] > visit["tray.position.y"]);
}

TEST_CASE("mouse: the crate comes to hang under a held cursor", "[scenes]") {
    Visit visit("mouse");
    visit.point({-2, 4}, true);
    visit.run(10);
    CHECK(visit["crate.position.x"] == Approx(-2).margin(0.02));
    CHECK(visit["hand.force"] == Approx(5 * 9.8).epsilon(0.02));
}

TEST_CASE("friction: the cloth takes force over mass from a ball's speed", "[scenes]") {
    Visit visit("friction");
    visit.run(0.25);
    CHECK(visit["ball1.velocity.x"] == Approx(11 - 0.8 * 0.25).margin(0.002));
}

TEST_CASE("servo: the bag is knocked over, and stands up again", "[scenes]") {
    Visit visit("servo");
    CHECK(visit.watch("bag.angle", 1.5).min < -0.4);
    visit.run(1.7);
    CHECK(visit["bag.angle"] == Approx(0).margin(0.02));
}

TEST_CASE("ragdoll: a doll falls down the stairs in one piece, within its limits", "[scenes]") {
    Visit visit("ragdoll");
    const auto knee = visit.watch("blueLeftKnee.angle", 4.5);
    CHECK(knee.min > radians(-131));
    CHECK(knee.max < radians(6));
    CHECK(visit["bluePelvis.position.y"] < 1.2);
    CHECK(visit["world.maxJointError"] < 0.002);
}

} // namespace
} // namespace fulcrum::test
