#include "kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {

TEST_CASE("A body lands on tiles as on the uncut floor", "[contact]") {
    const std::uint64_t seed = GENERATE(range(0U, 100U));
    Dice dice(seed);
    const double tile = dice.between(0.3, 1);
    const bool oneWay = dice.chance(0.3);
    const Geometry geometry = dice.pick(std::array<Geometry, 3>{
        Box{{dice.between(0.4, 1.2), 0.3}}, Circle{0.2}, Capsule{{-0.4, 0}, {0.4, 0}, 0.15}});
    const BodyDef dropped{
        .position = {dice.between(-1, 1), dice.between(0.4, 1)},
        .angle = dice.chance(0.5) ? 0 : dice.between(-0.15, 0.15),
        .velocity = {dice.between(-1, 1), 0},
        .shapes = {{.geometry = geometry, .restitution = dice.pick(std::array{0.0, 0.1, 0.3})}}};
    CAPTURE(seed, geometry.index(), oneWay, dropped.angle, dropped.shapes[0].restitution);
    const auto restOn = [&](int tiles) {
        World world = worldWith();
        const double width = 20 * tile / tiles;
        for (int i = 0; i < tiles; ++i) {
            fixed(world, {(i + 0.5) * width - 10 * tile, -0.1},
                  {.geometry = Box{{width, 0.2}}, .oneWay = oneWay});
        }
        const BodyId body = world.add(dropped);
        runFor(world, 1.5);
        return world.state(body);
    };
    const BodyState whole = restOn(1);
    const BodyState cut = restOn(20);
    // A side that is all but flat also lands on the seam under it, which changes its bounce a
    // little.
    CHECK(cut.centre.x == Approx(whole.centre.x).margin(dropped.angle == 0 ? 0.02 : 0.04));
    CHECK(cut.centre.y == Approx(whole.centre.y).margin(0.002));
    CHECK(length(cut.velocity - whole.velocity) < 0.01);
}

TEST_CASE("A body slides over the seams of a loose deck", "[contact]") {
    const bool deckFirst = GENERATE(false, true);
    const double speed = GENERATE(2.0, 12.0);
    const Geometry geometry = GENERATE(Geometry{Box{{0.6, 0.6}}}, Geometry{Circle{0.3}},
                                       Geometry{Capsule{{-0.3, 0}, {0.3, 0}, 0.3}});
    CAPTURE(deckFirst, speed, geometry.index());
    World world = worldWith();
    fixed(world, {0, -1}, {.geometry = Box{{100, 1}}, .friction = 1});
    BodyDef deck{.mass = 20};
    for (int i = -4; i < 40; ++i) {
        deck.shapes.push_back({.geometry = Box{{0.5, 0.5}}, .offset = {0.5 * i, -0.25}});
    }
    const BodyDef rider{.position = {0, 0.3},
                        .velocity = {speed, 0},
                        .mass = 5,
                        .shapes = {{.geometry = geometry, .friction = 0}}};
    const std::array bodies{world.add(deckFirst ? deck : rider),
                            world.add(deckFirst ? rider : deck)};
    const BodyId body = bodies[deckFirst ? 1 : 0];
    CHECK(spanOver(world, 1.5, [&] { return world.state(body).centre.y; }).high < 0.301);
    CHECK(world.state(body).velocity.x == Approx(speed).epsilon(1e-3));
}

TEST_CASE("No bounce among random bodies adds energy", "[contact]") {
    const std::uint64_t seed = GENERATE(range(0U, 40U));
    CAPTURE(seed);
    Dice dice(seed);
    const double friction = GENERATE(0.0, 0.6);
    CAPTURE(friction);
    World world = worldWith(0);
    for (const double side : {-3.5, 3.5}) {
        fixed(world, {side, 0}, {.geometry = Box{{1, 8}}});
        fixed(world, {0, side}, {.geometry = Box{{8, 1}}});
    }
    for (int row = -2; row <= 2; ++row) {
        for (int column = -2; column <= 2; ++column) {
            const Geometry geometry = dice.pick(std::array<Geometry, 2>{
                Circle{dice.between(0.1, 0.45)}, Box{{0.6, dice.between(0.1, 0.6)}}});
            solid(world, {1.0 * column, 1.0 * row},
                  {.geometry = geometry, .friction = friction, .restitution = 1},
                  dice.between(0.2, 5), dice.point(6));
        }
    }
    double energy = world.energy();
    double mostGain = 0;
    runFor(world, 3, [&] {
        const double before = std::exchange(energy, world.energy());
        mostGain = std::max(mostGain, energy / before - 1);
    });
    CHECK(mostGain < 1e-3);
}

TEST_CASE("A heavy ball bounces on a light plate as on the floor under it", "[contact]") {
    const double mass = GENERATE(1.0, 10.0, 100.0);
    CAPTURE(mass);
    World world = worldWith();
    addFloor(world);
    solid(world, {0, 0.05}, {.geometry = Box{{2, 0.1}}}, 1);
    const BodyId ball = solid(world, {0, 2.4}, {.geometry = Circle{0.3}, .restitution = 0.8}, mass);
    runFor(world, 0.7);
    const Span height = spanOver(world, 1, [&] { return world.state(ball).centre.y - 0.4; });
    CHECK(height.high == Approx(2 * 0.8 * 0.8).epsilon(0.03));
}

TEST_CASE("An elastic ball bounces whenever in a substep it arrives", "[contact]") {
    const double speed = GENERATE(2.0, 5.0, 48.0);
    const double substeps = GENERATE(40.0, 41.0, 41.5, 42.0, 43.0);
    CAPTURE(speed, substeps);
    World world = worldWith(0);
    addFloor(world);
    const BodyId ball = solid(world, {0, 0.5 + speed * substeps / 240},
                              {.geometry = Circle{0.5}, .restitution = 1}, 1, {0, -speed});
    runFor(world, 0.5);
    CHECK(world.state(ball).velocity.y == Approx(speed).epsilon(1e-4));
}

TEST_CASE("The gap between the ends of two capsules is their true distance", "[contact]") {
    // Their ends are all but abreast, and one leads steeply away.
    const double past = GENERATE(0.0, 0.002, 0.004, 0.008);
    const bool loose = GENERATE(false, true);
    CAPTURE(past, loose);
    World world = worldWith(0);
    world.add(BodyDef{.type = loose ? BodyType::Dynamic : BodyType::Static,
                      .fixedRotation = true,
                      .shapes = {{.geometry = Capsule{{-1, 0}, {0, 0}, 0.1}}}});
    const BodyId leaning =
        world.add(BodyDef{.position = {past, 0.197},
                          .fixedRotation = true,
                          .shapes = {{.geometry = Capsule{{0, 0}, {-0.4, 0.8}, 0.1}}}});
    runFor(world, 1);
    // An overlap of 3 mm has been noticed, and pushed out.
    CHECK(world.state(leaning).pose.position.y > 0.198);
}

} // namespace fulcrum::kit
