// What the scenes of many joints must do, though no step of theirs can be foretold.
#include "visit.hpp"

namespace fulcrum::test {
namespace {

/// The box round the centres of the bodies whose names start alike.
Bounds extentOf(const Visit& visit, std::string_view stem) {
    Bounds extent;
    for (const BodyId body : visit.world().bodies()) {
        if (visit.world().name(body).starts_with(stem)) {
            extent.include(visit.world().state(body).centre);
        }
    }
    return extent;
}

TEST_CASE("ragdoll-heap: the dolls end up whole, in the bowl", "[scenes]") {
    Visit visit("ragdoll-heap");
    visit.set("scene.again", 0);
    CHECK(visit.watch("world.maxJointError", 8).max < 0.005);
    const Bounds heap = extentOf(visit, "doll");
    CHECK(heap.min.y > 0);
    CHECK(heap.max.y < 5);
}

TEST_CASE("tank: it crosses the rough on its track, and the keys stop and reverse it", "[scenes]") {
    Visit visit("tank");
    CHECK(visit.watch("world.maxJointError", 10).max < 0.005);
    CHECK(visit["hull.position.x"] > 20);
    CHECK(extentOf(visit, "link").padded(-0.2).overlaps(extentOf(visit, "wheel1")));
    visit.hold(sdk::Key::Down);
    visit.run(3);
    CHECK(visit["hull.speed"] < 0.1);
    const double stopped = visit["hull.position.x"];
    visit.hold(sdk::Key::Left);
    visit.run(3);
    CHECK(visit["hull.position.x"] < stopped - 4);
}

TEST_CASE("tank: left on its roof, it is put back on its track", "[scenes]") {
    Visit visit("tank");
    const World built = visit.world();
    for (const BodyId body : built.bodies()) {
        const std::string& name = built.name(body);
        if (name == "hull" || name.starts_with("wheel") || name.starts_with("link")) {
            const Vec2 at = built.state(body).pose.position;
            visit.set(name + ".position.x", -at.x);
            visit.set(name + ".position.y", 2.8 - at.y);
            visit.set(name + ".angle", pi);
        }
    }
    visit.run(2.5);
    CHECK(std::cos(visit["hull.angle"]) < 0);
    visit.run(2);
    CHECK(std::cos(visit["hull.angle"]) > 0.7);
    CHECK(extentOf(visit, "link").min.y < visit["wheel5.position.y"]);
}

TEST_CASE("tank: with no grip on its track, its wheels spin and it stays", "[scenes]") {
    Visit visit("tank");
    for (int wheel = 1; wheel <= 7; ++wheel) {
        visit.set(fmt::format("wheel{}.friction", wheel), 0);
    }
    visit.run(2);
    CHECK(visit["wheel3.angle"] < -10);
    CHECK(visit["hull.position.x"] < 2);
}

TEST_CASE("cloth: it leans with the wind, and tears only when it may", "[scenes]") {
    Visit visit("cloth");
    const double threads = visit["world.jointCount"];
    CHECK(visit.watch("world.maxJointError", 2).max < 0.02);
    visit.set("scene.wind", -8);
    visit.run(4);
    CHECK(visit["knot14_11.position.x"] < -0.5);
    CHECK(visit["world.jointCount"] == threads);
    visit.set("scene.tears", 1);
    visit.set("ball.mass", 50);
    visit.set("scene.throw", 1);
    visit.run(2);
    CHECK(visit["world.jointCount"] < threads);
}

TEST_CASE("pouring-chain: it empties the pot by itself, and is laid in again", "[scenes]") {
    Visit visit("pouring-chain");
    visit.set("scene.again", 0);
    CHECK(visit.watch("world.maxJointError", 15).max < 0.005);
    CHECK(extentOf(visit, "link").max.y < 3.4); // the underside of the pot
    CHECK(extentOf(visit, "link").min.y > 0);
    visit.set("scene.again", 1);
    CHECK(visit.watch("link1.position.y", 4).max > 3.6);
}

} // namespace
} // namespace fulcrum::test
