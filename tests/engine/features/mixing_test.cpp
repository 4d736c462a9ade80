#include <fulcrum/property.hpp>

#include <catch2/catch.hpp>

namespace fulcrum {
namespace {

TEST_CASE("the world's rules say how frictions and restitutions mix", "[features]") {
    const auto [rule, mixed] = GENERATE(table<std::string, double>({{"geometricMean", 0.4},
                                                                    {"mean", 0.5},
                                                                    {"min", 0.2},
                                                                    {"max", 0.8},
                                                                    {"product", 0.16},
                                                                    {"sum", 1}}));
    CAPTURE(rule);
    World world(WorldDef{.gravity = {0, -10}});
    const BodyId floor = world.add(
        BodyDef{.type = BodyType::Static,
                .position = {0, -0.5},
                .shapes = {{.geometry = Box{{100, 1}}, .friction = 0.2, .restitution = 0.2}}});
    const BodyId crate = world.add(
        BodyDef{.position = {0, 0.1}, .shapes = {{.geometry = Box{{2, 0.2}}, .friction = 0.8}}});
    world.advance(0.2);
    CHECK(world.touching(floor, crate));
    assign(world, "world.frictionMixing=" + rule);
    assign(world, "world.restitutionMixing=" + rule);
    world.setVelocity(crate, {8, 0});
    const BodyId ball = world.add(BodyDef{.position = {-9, 1},
                                          .velocity = {0, -5},
                                          .gravityScale = 0,
                                          .shapes = {{.geometry = Circle{}, .restitution = 0.8}}});
    world.advance(0.5);
    CHECK(world.state(crate).velocity.x == Approx(8 - 5 * mixed).margin(0.02));
    CHECK(world.state(ball).velocity.y == Approx(5 * mixed).margin(0.02));
    CHECK(!world.touching(ball, floor));
}

} // namespace
} // namespace fulcrum
