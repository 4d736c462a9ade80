// Many like mechanisms, which are solved side by side, and meshes, which are not solved directly.
#include "solver/kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

constexpr int chainLinks = 4;

struct Curtain {
    World world = worldWith();
    std::vector<JointId> tops{};
    std::vector<BodyId> ends{};
};

/// Short chains of 1 kg links. They hang along `down`.
Curtain curtain(Vec2 down, const Pivot& pivot = {}, int chains = 140) {
    Curtain made;
    for (int chain = 0; chain < chains; ++chain) {
        BodyId last = ground;
        for (int link = 0; link < chainLinks; ++link) {
            const Vec2 top = Vec2{3.0 * chain, 0} + 0.5 * link * down;
            const BodyId body = ghost(made.world, top + 0.25 * down, Circle{0.25}, 1);
            const JointId joint = pin(made.world, last, body, top, pivot);
            if (link == 0) {
                made.tops.push_back(joint);
            }
            last = body;
        }
        made.ends.push_back(last);
    }
    return made;
}

/// Knots of 1 kg, a metre apart, that hang from their top row. Returns a joint of that row.
JointId net(World& world, int side, const JointKind& kind) {
    std::vector<BodyId> knots;
    JointId top;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const Vec2 at{1.0 * (i % side), -1.0 * row};
        const BodyId knot = knots.emplace_back(ghost(world, at, Circle{0.3}, 1));
        const auto tie = [&](int other, Vec2 toward) {
            const BodyId a = knots[static_cast<std::size_t>(other)];
            world.add(std::holds_alternative<Pivot>(kind)
                          ? JointDef{.bodyA = a, .bodyB = knot, .anchor = at + toward / 2}
                          : JointDef{.kind = kind, .bodyA = a, .bodyB = knot});
        };
        if (i % side > 0) {
            tie(i - 1, {-1, 0});
        }
        if (row > 0) {
            tie(i - side, {0, 1});
        } else if (const JointId nail = pin(world, ground, knot, at); i == side / 2) {
            top = nail;
        }
    }
    return top;
}

} // namespace

TEST_CASE("Joints in a crowd are exact, and report their loads", "[lanes]") {
    Curtain hung = curtain({0, -1});
    runFor(hung.world, 1.5, [&] { hung.world.applyForce(hung.ends[0], {0, -2e4}); });
    const auto& [world, tops, ends] = hung;
    CHECK(world.state(tops[1]).solver == JointSolver::Direct);
    CHECK(world.state(tops[1]).force.y == Approx(10.0 * chainLinks).epsilon(1e-4));
    CHECK(world.state(tops[0]).force.y == Approx(2e4 + 10.0 * chainLinks).epsilon(1e-4));
    CHECK(world.maxJointError() < 1e-5);
}

TEST_CASE("A crowd's limits and motors act as labelled", "[lanes]") {
    SECTION("a motor that turns") {
        auto [world, tops, ends] =
            curtain({0, -1}, {.motor = true, .motorSpeed = 0.2, .maxMotorTorque = 500});
        runFor(world, 1);
        CHECK(world.state(ends[3]).angularVelocity == Approx(0.2 * chainLinks).epsilon(0.002));
    }
    SECTION("a brake that slips") {
        auto [world, tops, ends] = curtain({1, 0}, {.motor = true, .maxMotorTorque = 0.5});
        runFor(world, 0.3);
        CHECK(world.state(tops[3]).motorTorque == Approx(0.5).epsilon(0.001));
    }
    SECTION("a limit") {
        auto [world, tops, ends] = curtain({1, 0}, {.limit = true, .min = -0.2, .max = 0.2});
        runFor(world, 2);
        CHECK(world.state(ends[3]).angle == Approx(-0.2 * chainLinks).margin(1e-3));
    }
}

TEST_CASE("A mechanism has the same bits alone, and in lanes of any width", "[lanes]") {
    const Pivot knee{.limit = true,
                     .min = -0.5,
                     .max = 0.5,
                     .motor = true,
                     .maxMotorTorque = 1,
                     .springFrequency = GENERATE(0.0, 2.0)};
    Curtain alone = curtain({1, 0}, knee, 1);
    Curtain crowd = curtain({1, 0}, knee);
    // Its neighbours do other things.
    for (std::size_t i = 1; i < crowd.ends.size(); ++i) {
        crowd.world.applyImpulse(crowd.ends[i], {0, 5.0 * static_cast<double>(i % 7)});
    }
    crowd.world.teleport(crowd.ends[1], {4, 3}, 2);
    World other = crowd.world;
    crowd.world.setExecution({.threads = 1});
    other.setExecution({3, VectorWidth::Four});
    runFor(alone.world, 1);
    runFor(crowd.world, 1);
    runFor(other, 0.5);
    World copy = other;
    runFor(copy, 0.5);
    CHECK(copy.hash() == crowd.world.hash());
    CHECK(crowd.world.state(crowd.ends[0]).centre == alone.world.state(alone.ends[0]).centre);
}

TEST_CASE("A mesh is solved iteratively, unless the direct solver is asked for", "[lanes]") {
    const JointSolver choice = GENERATE(JointSolver::Auto, JointSolver::Direct);
    const JointKind kind = GENERATE(JointKind{Pivot{}}, JointKind{Distance{}});
    CAPTURE(choice, kind.index());
    constexpr int side = 56;
    World world(WorldDef{.gravity = {0, -10}, .sleep = false, .jointSolver = choice});
    const JointId top = net(world, side, kind);
    const bool direct = choice == JointSolver::Direct;
    runFor(world, direct ? 0.05 : 0.5);
    CHECK(world.state(top).solver == (direct ? JointSolver::Direct : JointSolver::Iterative));
    CHECK(world.maxJointError() < (direct ? 1e-5 : 0.02));
}

} // namespace fulcrum::kit
