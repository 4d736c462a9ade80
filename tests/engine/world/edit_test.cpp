#include "solver/kit.hpp"
#include "state/grid.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {

TEST_CASE("A stale handle is refused, even when its place is used again", "[world]") {
    World world;
    const BodyId first = ghost(world, {}, Circle{}, 1);
    const JointId joint = pin(world, ground, first, {});
    CHECK(joint.id() > 0);
    world.remove(first);
    const BodyId second = ghost(world, {}, Circle{}, 1);
    CHECK(second.id() != first.id());
    CHECK_FALSE(world.contains(joint));
    CHECK_THROWS_WITH(world.state(first), Catch::Contains("removed"));
    CHECK_THROWS_WITH(world.state(BodyId{99, 1}), Catch::Contains("not of this world"));
    CHECK_THROWS_WITH(pin(world, second, second, {}), Catch::Contains("both"));
    CHECK_THROWS_AS(world.remove(ground), Error);
    CHECK_THROWS_AS(world.setVelocity(second, {infinity, 0}), Error);
    CHECK(world.counts().joints == 0);
}

TEST_CASE("Forces and impulses at a point push and turn a body", "[world]") {
    World world = worldWith(0);
    const BodyId body = ghost(world, {}, Box{{2, 1}}, 12); // inertia 5
    world.applyImpulse(body, {0, 6}, Vec2{1, 0});
    world.applyAngularImpulse(body, 4);
    CHECK(world.state(body).velocity.y == Approx(0.5));
    CHECK(world.state(body).angularVelocity == Approx(2));
    world.applyForce(body, {720, 0}, Vec2{0, 0.5});
    world.applyTorque(body, 60);
    runFor(world, 1); // they last one step
    CHECK(world.state(body).velocity.x == Approx(1));
    CHECK(world.state(body).angularVelocity == Approx(1));
}

TEST_CASE("A sleeper wakes when what it rests on goes, or something lands on it", "[world]") {
    World world = worldWith(10, true);
    const BodyId floor = addFloor(world);
    const BodyId box = solid(world, {0, 0.5}, {.geometry = Box{}}, 1);
    const BodyId apart = solid(world, {5, 0.5}, {.geometry = Box{}}, 1);
    runFor(world, 1);
    REQUIRE(world.counts().awake == 0);
    solid(world, {0, 1.6}, {.geometry = Box{}}, 1);
    runFor(world, 0.3);
    CHECK(world.state(box).awake);
    CHECK_FALSE(world.state(apart).awake);
    world.remove(floor);
    runFor(world, 1);
    CHECK(world.state(apart).centre.y < -4);
}

TEST_CASE("A body that stops being finite is named, and left where it was", "[world]") {
    World world = worldWith(0);
    const BodyId body =
        world.add(BodyDef{.velocity = {1, 0}, .linearDamping = -900, .shapes = {{}}});
    std::vector<BodyId> named;
    runFor(world, 1,
           [&] { std::ranges::copy(world.events().diverged, std::back_inserter(named)); });
    CHECK(named == std::vector{body});
    CHECK(isFinite(world.state(body).centre));
}

TEST_CASE("A broken joint is restored, and takes its gear with it both ways", "[world]") {
    World world = worldWith();
    const BodyId a = ghost(world, {0, 0}, Circle{}, 1);
    const BodyId b = ghost(world, {2, 0}, Circle{}, 1);
    const JointId weak = world.add(JointDef{.bodyB = a, .maxForce = 9, .breakUnderForce = true});
    world.add(JointDef{.kind = Gear{weak, pin(world, ground, b, {2, 0}), -1}});
    std::vector<BreakEvent> breaks;
    runFor(world, 1, [&] { std::ranges::copy(world.events().breaks, std::back_inserter(breaks)); });
    REQUIRE(breaks.size() == 1);
    CHECK(breaks[0].joint == weak);
    CHECK(breaks[0].load == Approx(10));
    CHECK(world.counts().joints == 1);
    world.edit(weak, [](JointDef& def) {
        def.active = true;
        def.maxForce = infinity;
    });
    world.step();
    CHECK_FALSE(world.state(weak).broken);
    CHECK(world.counts().joints == 3);
    CHECK(length(world.state(a).centre) < 1e-6);
}

TEST_CASE("The grid finds what a search of every box finds", "[world]") {
    Dice dice(11);
    const auto randomBox = [&] {
        const Vec2 corner = dice.point(30) + Vec2{dice.chance(0.1) ? 1e7 : 0, 0};
        const double size = std::pow(10, dice.between(-2, dice.chance(0.1) ? 3 : 0.5));
        return Bounds{corner, corner + size * Vec2{dice.between(0, 1), dice.between(0, 1)}};
    };
    detail::Grid grid;
    std::vector<Bounds> boxes(800);
    for (std::uint32_t round = 0; round < 2400; ++round) {
        const std::uint32_t id = round % 800;
        boxes[id] = randomBox();
        grid.place(id, boxes[id]);
        if (dice.chance(0.1)) {
            grid.erase(id);
            boxes[id] = {};
        }
    }
    for (int search = 0; search < 200; ++search) {
        const Bounds region = randomBox();
        std::vector<std::uint32_t> found;
        grid.search(region, [&](std::uint32_t id) { found.push_back(id); });
        std::ranges::sort(found);
        std::vector<std::uint32_t> wanted;
        for (std::uint32_t id = 0; id < boxes.size(); ++id) {
            if (boxes[id].overlaps(region)) {
                wanted.push_back(id);
            }
        }
        REQUIRE(found == wanted);
    }
}

} // namespace fulcrum::kit
