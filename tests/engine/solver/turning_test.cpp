// What turns fast, or is turned fast: joints, drums, loops and flippers.
#include "kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

/// A closed chain whose sides are `radius` from its centre, with one of them at the bottom.
ShapeDef ring(int sides, double radius, double friction) {
    std::vector<Vec2> corners;
    corners.reserve(static_cast<std::size_t>(sides));
    for (int i = 0; i < sides; ++i) {
        corners.push_back(
            rotate(rotation((2 * i + 1) * pi / sides), {0, -radius / std::cos(pi / sides)}));
    }
    return {.geometry = Chain{.vertices = corners, .loop = true}, .friction = friction};
}

} // namespace

TEST_CASE("A whirled ball keeps its speed, and pulls with m v^2 / r", "[turning]") {
    const double radius = GENERATE(0.2, 1.0);
    const double spin = GENERATE(30.0, 100.0, 200.0);
    const JointKind kind = GENERATE(JointKind{Distance{}}, JointKind{Rope{}}, JointKind{Pivot{}});
    CAPTURE(radius, spin, kind.index());
    World world = worldWith(0);
    const BodyId ball = world.add(BodyDef{.position = {radius, 0},
                                          .velocity = {0, spin * radius},
                                          .angularVelocity = spin,
                                          .mass = 0.1,
                                          .shapes = {{Circle{0.02}}}});
    const JointId joint = std::holds_alternative<Pivot>(kind)
                              ? pin(world, ground, ball, {})
                              : world.add(JointDef{.kind = kind, .bodyA = ground, .bodyB = ball});
    runFor(world, 2);
    CHECK(length(world.state(ball).velocity) == Approx(spin * radius).epsilon(0.01));
    CHECK(length(world.state(joint).force) == Approx(0.1 * spin * spin * radius).epsilon(0.02));
}

TEST_CASE("A double pendulum of any size keeps its energy", "[turning]") {
    const double size = GENERATE(0.1, 0.2, 0.5, 1.0);
    const double angle = GENERATE(0.0, 1.2);
    CAPTURE(size, angle);
    World world = worldWith();
    const Vec2 arm = rotate(rotation(angle), {size / 2, 0});
    const BodyId upper = ghost(world, arm, Capsule{-arm, arm, 0.01}, 1);
    pin(world, ground, upper, {});
    pin(world, upper, ghost(world, 3 * arm, Capsule{-arm, arm, 0.01}, 1), 2 * arm);
    const double start = world.energy();
    runFor(world, 18);
    double mean = 0;
    runFor(world, 2, [&] { mean += world.energy() / 120; });
    CHECK(mean == Approx(start).margin(0.05 * (start + 20 * size)));
}

TEST_CASE("A box goes round with its drum", "[turning]") {
    const double spin = GENERATE(3.0, -6.0, 8.0);
    const double size = GENERATE(0.1, 0.4);
    CAPTURE(spin, size);
    World world = worldWith();
    world.add(
        BodyDef{.type = BodyType::Kinematic, .angularVelocity = spin, .shapes = {ring(8, 2, 0.8)}});
    const Vec2 seat{0, size / 2 - 2};
    const BodyId box =
        world.add(BodyDef{.position = seat,
                          .velocity = spin * perp(seat),
                          .angularVelocity = spin,
                          .shapes = {{.geometry = Box{{size, size}}, .friction = 0.8}}});
    runFor(world, 10);
    CHECK(length(world.state(box).centre - rotate(rotation(10 * spin), seat)) < 0.05);
}

TEST_CASE("Small balls stay in a turning drum of thin walls", "[turning]") {
    const double spin = GENERATE(-0.5, 2.0);
    const double radius = GENERATE(0.02, 0.08);
    const BodyType type = GENERATE(BodyType::Kinematic, BodyType::Dynamic);
    CAPTURE(spin, radius, type);
    World world = worldWith();
    const BodyId drum = world.add(BodyDef{.type = type,
                                          .angularVelocity = spin,
                                          .mass = 2000,
                                          .customInertia = 6e4,
                                          .shapes = {ring(4, 5, 0.6)}});
    if (type == BodyType::Dynamic) {
        pin(world, ground, drum, {}, Pivot{.motor = true, .motorSpeed = spin});
    }
    Dice dice(3);
    std::vector<BodyId> balls(60);
    for (BodyId& ball : balls) {
        ball = solid(world, dice.point(4), {.geometry = Circle{radius}, .restitution = 0.5}, 1);
    }
    runFor(world, 8);
    for (const BodyId ball : balls) {
        const Vec2 place = world.state(drum).pose.toLocal(world.state(ball).centre);
        REQUIRE(std::max(std::abs(place.x), std::abs(place.y)) < 5);
    }
}

TEST_CASE("A smooth ball in a loop loses only the cosine of each kink", "[turning]") {
    const int sides = GENERATE(32, 128, 256);
    const double speed = GENERATE(8.0, -20.0, 40.0);
    CAPTURE(sides, speed);
    World world = worldWith(0);
    fixed(world, {}, ring(sides, 2, 0));
    const BodyId ball = solid(world, {0, -1.7}, {.geometry = Circle{0.3}}, 1, {speed, 0});
    runFor(world, 1);
    // Each kink adds this much to 1 / v for each second.
    const double loss = -std::log(std::cos(2 * pi / sides)) / (3.4 * std::tan(pi / sides));
    CHECK(length(world.state(ball).velocity) ==
          Approx(1 / (1 / std::abs(speed) + loss)).epsilon(0.03));
}

TEST_CASE("A flipper sends a ball off square to its face", "[turning]") {
    const double spin = GENERATE(10.0, 30.0, 45.0);
    const double restitution = GENERATE(0.5, 0.9);
    const double start = GENERATE(-0.3, -0.8);
    CAPTURE(spin, restitution, start);
    World world = worldWith(0, true);
    const BodyId bat = world.add(BodyDef{
        .angle = start, .shapes = {{.geometry = Capsule{{}, {1, 0}, 0.03}, .friction = 0}}});
    const BodyId ball =
        world.add(BodyDef{.position = {0.8, 0.11},
                          .shapes = {{.geometry = Circle{0.08}, .restitution = restitution}}});
    const JointId hinge = pin(world, ground, bat, {}, Pivot{.motor = true});
    runFor(world, 1);
    JointDef def = world.def(hinge);
    std::get<Pivot>(def.kind).motorSpeed = spin;
    world.set(hinge, def);
    runFor(world, 0.12);
    const double speed = (1 + restitution) * spin * 0.8;
    CHECK(world.state(ball).velocity.y == Approx(speed).epsilon(0.05));
    CHECK(std::abs(world.state(ball).velocity.x) < 0.05 * speed);
}

// The answer is Housner's.
TEST_CASE("A rocking block keeps 1 - 1.5 sin^2 of its spin as it changes feet", "[turning]") {
    const Vec2 size = GENERATE(Vec2{0.2, 1}, Vec2{0.1, 1}, Vec2{0.5, 2}, Vec2{1, 5});
    CAPTURE(size.x, size.y);
    const double slant = std::atan(size.x / size.y);
    const double tilt = 0.8 * slant;
    World world = worldWith();
    addFloor(world, 1);
    const BodyId block = world.add(BodyDef{
        .position = Vec2{size.x / 2, 0} + rotate(rotation(-tilt), {-size.x / 2, size.y / 2}),
        .angle = -tilt,
        .shapes = {{.geometry = Box{size}, .friction = 1}}});
    const double kept = 1 - 1.5 * std::sin(slant) * std::sin(slant);
    const double height = std::lerp(std::cos(slant), std::cos(slant - tilt), kept * kept);
    CHECK(spanOver(world, 3, [&] { return world.state(block).angle; }).high ==
          Approx(slant - std::acos(height)).epsilon(0.08));
}

} // namespace fulcrum::kit
