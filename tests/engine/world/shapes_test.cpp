// Shapes that are added, changed and removed one at a time.
#include "busy_world.hpp"

#include <catch2/catch.hpp>

#include <map>

namespace fulcrum::kit {
namespace {

struct Terrain {
    World world = worldWith(10, true);
    BodyId body = world.add(BodyDef{.type = BodyType::Static});
    std::vector<ShapeHandle> tiles{};

    /// Tile i is under x = i, with its top at y = 0.
    Terrain() {
        for (std::uint64_t i = 0; i < 10; ++i) {
            const Vec2 centre{static_cast<double>(i), -0.5};
            tiles.push_back(world.add(body, {.geometry = Box{}, .offset = centre, .userData = i}));
        }
    }
    BodyId crateOn(double x) { return solid(world, {x, 0.25}, {.geometry = Box{{0.5, 0.5}}}, 1); }
};

} // namespace

TEST_CASE("Digging a tile drops what stood on it, and disturbs nothing else", "[world][shapes]") {
    Terrain terrain;
    World& world = terrain.world;
    const BodyId faller = terrain.crateOn(2);
    const BodyId sleeper = terrain.crateOn(9);
    runFor(world, 2);
    REQUIRE(world.counts().awake == 0);

    world.remove(terrain.tiles[2]);
    world.step();
    REQUIRE(world.events().contactEnds.size() == 1);
    CHECK(world.events().contactEnds[0].a.handle() == terrain.tiles[2]);
    CHECK(world.events().contactBegins.empty());
    CHECK(world.events().wakes == std::vector{faller});
    CHECK(world.contactsOf(sleeper).at(0).a.handle() == terrain.tiles[9]);
    CHECK(world.contactsOf(sleeper).at(0).a.index == 2);
    runFor(world, 0.5);
    CHECK(world.state(faller).centre.y < -1);

    CHECK_FALSE(world.contains(terrain.tiles[2]));
    CHECK_THROWS_WITH(world.remove(terrain.tiles[2]), Catch::Contains("removed"));
    CHECK(world.userData(castRay(world, {7, 1}, {0, -2}).value().shape.handle()) == 7);
    CHECK_FALSE(castRay(world, {2, 0.5}, {0, -1}));
}

TEST_CASE("Tiles can be removed while their hits are read", "[world][shapes]") {
    Terrain terrain;
    World& world = terrain.world;
    for (const double x : {0, 9, 8}) {
        world.setVelocity(terrain.crateOn(x), {0, -5});
    }
    world.step();
    REQUIRE(world.events().hits.size() == 3);
    for (const HitEvent& hit : world.events().hits) {
        world.remove(hit.a.handle());
    }
    for (std::size_t i = 0; i < terrain.tiles.size(); ++i) {
        CHECK(world.contains(terrain.tiles[i]) == (i >= 1 && i <= 7));
    }
}

TEST_CASE("A change of one tile's material acts at once, with no events", "[world][shapes]") {
    Terrain terrain;
    World& world = terrain.world;
    const BodyId crate = terrain.crateOn(4);
    runFor(world, 2);
    world.edit(terrain.tiles[4], [](ShapeDef& def) { def.surfaceSpeed = 0.2; });
    runFor(world, 0.3, [&] {
        CHECK(world.events().contactBegins.size() + world.events().contactEnds.size() == 0);
    });
    CHECK(world.state(crate).velocity.x == Approx(0.2).margin(0.001));
}

TEST_CASE("A dynamic body is weighed again, and keeps its place and its contacts",
          "[world][shapes]") {
    World world = worldWith();
    addFloor(world);
    const BodyId cart = world.add(BodyDef{.position = {0, 0.5}, .shapes = {{Box{{4, 1}}}}});
    runFor(world, 1);
    const Vec2 origin = world.state(cart).pose.position;
    const ShapeHandle load = world.add(cart, {.geometry = Box{}, .offset = {1, 1}});
    CHECK(world.state(cart).mass == Approx(5));
    CHECK(world.state(cart).centre.x == Approx(0.2).margin(1e-4));
    CHECK(world.state(cart).pose.position == origin);
    runFor(world, 1, [&] {
        CHECK(world.events().contactBegins.size() + world.events().contactEnds.size() == 0);
    });
    CHECK(length(world.state(cart).pose.position - origin) < 1e-3);

    world.setAngularVelocity(cart, 3);
    const Vec2 before = world.state(cart).velocityAt({-2, 0});
    world.remove(load);
    CHECK(length(world.state(cart).velocityAt({-2, 0}) - before) < 1e-12);
}

TEST_CASE("A bad shape is refused, and changes nothing", "[world][shapes]") {
    Terrain terrain;
    World& world = terrain.world;
    const BodyId crate = terrain.crateOn(1);
    const std::vector<std::byte> before = world.snapshot();
    CHECK_THROWS_AS(world.add(terrain.body, {.geometry = Circle{-1}}), Error);
    CHECK_THROWS_AS(world.set(terrain.tiles[0], {Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}}),
                    Error);
    CHECK_THROWS_AS(world.add(crate, {.offset = {1e14, 0}}), Error);
    CHECK_THROWS_AS(world.add(ground, ShapeDef{}), Error);
    CHECK_THROWS_AS(world.remove(ShapeHandle{}), Error);
    CHECK((world.snapshot() == before));
}

TEST_CASE("A shape too far from its centre to have bounds is still in the broad phase",
          "[world][shapes]") {
    World world;
    const BodyId far = world.add(BodyDef{.customCentre = Vec2{1e300, 0}, .shapes = {{}}});
    pin(world, far, world.add(BodyDef{}), {});
    world.step();
    world.remove(far);
    CHECK(world.counts().bodies == 1);
}

TEST_CASE("Handles follow their shapes through any edits", "[world][shapes]") {
    Dice dice(GENERATE(range(0U, 6U)));
    World world = worldWith();
    const BodyId body = world.add(BodyDef{.type = static_cast<BodyType>(dice.below(3))});
    std::map<ShapeHandle, ShapeDef> expected;
    for (int round = 0; round < 200; ++round) {
        const ShapeDef def = randomShape(dice, 3);
        if (expected.empty() || dice.chance(0.45)) {
            REQUIRE(expected.emplace(world.add(body, def), def).second);
            continue;
        }
        const auto chosen =
            std::next(expected.begin(), static_cast<int>(dice.below(expected.size())));
        if (dice.chance(0.7)) {
            world.remove(chosen->first);
            REQUIRE_FALSE(world.contains(chosen->first));
            expected.erase(chosen);
        } else {
            world.set(chosen->first, chosen->second = def);
        }
    }
    World fresh = worldWith();
    const BodyId whole = fresh.add(world.def(body));
    CHECK(world.state(body).mass == fresh.state(whole).mass);
    CHECK(world.bounds(body).min.x == Approx(fresh.bounds(whole).min.x));
    std::map<ShapeHandle, std::size_t> parts;
    world.visitParts(world.bounds(body), [&](ShapeId id, const Convex&) {
        CHECK(world.idOf(id.handle()) == id);
        return ++parts[id.handle()] > 0;
    });
    REQUIRE(parts.size() == expected.size());
    for (const auto& [handle, def] : expected) {
        CHECK((world.def(handle) == def));
        CHECK(parts[handle] == convexParts(def).size());
    }
}

} // namespace fulcrum::kit
