#include "careless_scene.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

constexpr double gravity = 10;

struct Tally {
    double mass = 0;
    double kinetic = 0;
};

Tally tallyOf(const World& world, std::span<const BodyId> bodies) {
    Tally tally;
    for (const BodyId id : bodies) {
        const BodyState body = world.state(id);
        tally.mass += body.mass;
        tally.kinetic += 0.5 * (body.mass * dot(body.velocity, body.velocity) +
                                body.inertia * body.angularVelocity * body.angularVelocity);
    }
    return tally;
}

/// Other things, of every sort that the solver tells apart, well away from the origin.
void addBystanders(World& world, Dice& dice) {
    for (int i = 1; i <= 6; ++i) {
        CarelessScene{.origin = {0, -100.0 * i}}.build(world, dice);
    }
    fixed(world, {0, 499.5}, {.geometry = Box{{400, 1}}});
    for (int i = 0; i < 600; ++i) {
        const int row = i / 100;
        solid(world, {1.01 * (i % 100) - 50 + 0.3 * row, 500.6 + 1.1 * row},
              {.geometry = Box{}, .restitution = i % 9 == 0 ? 0.5 : 0}, 1 + 30 * (i % 2));
    }
}

} // namespace

TEST_CASE("A careless mechanism with no power gains no energy, at any size", "[calm]") {
    const std::uint64_t seed = GENERATE(range(0U, 400U));
    Dice dice(seed);
    CarelessScene scene{.size = std::pow(10, dice.between(-2, 2)), .tidy = seed % 2 == 0};
    CAPTURE(seed, scene.size, scene.tidy);
    World world = worldWith(gravity);
    scene.build(world, dice);
    const double start = world.energy();
    const double mass = tallyOf(world, scene.bodies).mass;
    double most = 0;
    std::size_t diverged = 0;
    const Span gain = spanOver(world, 3, [&] {
        diverged += world.events().diverged.size();
        most = std::max(most, tallyOf(world, scene.bodies).kinetic);
        // Velocities are half a substep behind positions, which shows as m g v h / 2.
        const double lag = gravity * std::sqrt(2 * mass * most) * world.def().timeStep / 8;
        // To leave an overlap, or close a joint, bodies may have to rise by their own size.
        const double lift = (scene.tidy ? 0.01 : 1) * mass * gravity * scene.size;
        return (world.energy() - start - lag) / (0.02 * most + lift);
    });
    CHECK(diverged == 0);
    CHECK(gain.high < 1);
}

TEST_CASE("An island has the same motion whatever else is in the world", "[calm]") {
    const std::uint64_t seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    World alone = worldWith(gravity, true);
    World among = alone;
    Dice others(seed + 100);
    addBystanders(among, others);
    // What comes and goes elsewhere leaves the island other indices, and in another order.
    const std::vector<BodyId> doomed = among.bodies();
    for (std::size_t i = 1; i < doomed.size(); i += 7) {
        among.remove(doomed[i]);
    }
    std::array<CarelessScene, 2> scenes;
    for (std::size_t i = 0; i < 2; ++i) {
        World& world = i == 0 ? alone : among;
        Dice dice(seed);
        scenes[i].build(world, dice);
        for (int box = 0; box < 40 * static_cast<int>(seed % 4); ++box) {
            const int row = box / 8;
            scenes[i].bodies.push_back(
                solid(world, {0.7 * (box % 8) - 3 + 0.1 * row, 8 + 0.7 * row},
                      {.geometry = Box{{0.6, 0.6}}, .restitution = 0.3}, 20));
        }
    }
    runFor(alone, 2.5);
    runFor(among, 2.5);
    for (std::size_t i = 0; i < scenes[0].bodies.size(); ++i) {
        REQUIRE(among.state(scenes[1].bodies[i]).centre == alone.state(scenes[0].bodies[i]).centre);
    }
}

// A heap is chaotic, so rounding soon grows. It is compared while that is still small.
TEST_CASE("An island has the same motion, to rounding, wherever it stands", "[calm]") {
    const std::uint64_t seed = GENERATE(range(0U, 60U));
    const Vec2 origin = GENERATE(Vec2{700, 0}, Vec2{-1e5, 3e4}, Vec2{1e7, 0});
    CAPTURE(seed, origin.x);
    std::array<World, 2> worlds{worldWith(gravity), worldWith(gravity)};
    std::array<CarelessScene, 2> scenes{CarelessScene{.tidy = true},
                                        {.tidy = true, .origin = origin}};
    for (std::size_t i = 0; i < 2; ++i) {
        Dice dice(seed);
        scenes[i].build(worlds[i], dice);
        runFor(worlds[i], 0.25);
    }
    double apart = 0;
    for (const BodyId body : scenes[0].bodies) {
        apart = std::max(
            apart, length(worlds[1].state(body).centre - origin - worlds[0].state(body).centre));
    }
    CHECK(apart < 1e-5);
}

} // namespace fulcrum::kit
