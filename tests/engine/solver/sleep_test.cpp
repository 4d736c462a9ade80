#include "kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {

TEST_CASE("A body that coasts or gathers speed stays awake, however slow", "[sleep]") {
    const double speed = GENERATE(0.0, 1e-4, 0.04);
    const double pull = GENERATE(0.0, 2e-4, 0.05);
    CAPTURE(speed, pull);
    World world = worldWith(pull, true);
    const BodyId body = solid(world, {}, {.geometry = Box{{1, 1}}}, 1, {0, -speed});
    runFor(world, 10);
    CHECK(-world.state(body).centre.y == Approx(10 * speed + 50 * pull).epsilon(1e-3));
    CHECK(world.state(body).awake == (speed + pull > 0));
}

TEST_CASE("A small swing is kept", "[sleep]") {
    const double rod = GENERATE(0.1, 1.0, 20.0);
    const double amplitude = std::sqrt(rod) * GENERATE(0.004, 0.01);
    CAPTURE(rod, amplitude);
    World world = worldWith(10, true);
    const BodyId bob = ghost(world, {amplitude, -rod}, Circle{0.02}, 1);
    pin(world, ground, bob, {});
    runFor(world, 10);
    const Span swing = spanOver(world, 10, [&] { return world.state(bob).centre.x; });
    CHECK(swing.high - swing.low == Approx(2 * amplitude).epsilon(0.02));
}

TEST_CASE("A damped body sleeps, within a millimetre of where it would stop", "[sleep]") {
    const double damping = GENERATE(1.0, 5.0);
    World world = worldWith(0, true);
    const BodyId body = world.add(BodyDef{
        .velocity = {0.04, 0}, .linearDamping = damping, .shapes = {{.geometry = Circle{0.5}}}});
    runFor(world, 1 + 5 / damping);
    CHECK_FALSE(world.state(body).awake);
    CHECK(world.state(body).centre.x == Approx(0.04 / damping).margin(1e-3));
}

} // namespace fulcrum::kit
