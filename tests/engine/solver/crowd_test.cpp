#include "solver/kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

constexpr int crowdLinks = 4;

struct Curtain {
    World world = worldWith();
    std::vector<JointId> tops{};
    std::vector<BodyId> ends{};
};

/// Enough short chains of 1 kg links to make a crowd. They hang along `down`.
Curtain curtain(Vec2 down, const Pivot& pivot = {}) {
    Curtain made;
    for (int chain = 0; chain < 140; ++chain) {
        BodyId last = ground;
        for (int link = 0; link < crowdLinks; ++link) {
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

} // namespace

TEST_CASE("A crowd's joints hold, and report their loads", "[crowd]") {
    auto [world, tops, ends] = curtain({0, -1});
    runFor(world, 1);
    const JointState top = world.state(tops[7]);
    CHECK(top.solver == JointSolver::Iterative);
    CHECK(top.force.y == Approx(10.0 * crowdLinks).epsilon(0.005));
    CHECK(top.error < 0.005);
}

TEST_CASE("A crowd's limits and motors act as labelled", "[crowd]") {
    SECTION("a motor that turns is solved directly") {
        auto [world, tops, ends] =
            curtain({0, -1}, {.motor = true, .motorSpeed = 0.2, .maxMotorTorque = 500});
        runFor(world, 1);
        CHECK(world.state(tops[3]).solver == JointSolver::Direct);
        CHECK(world.state(ends[3]).angularVelocity == Approx(0.2 * crowdLinks).epsilon(0.02));
    }
    SECTION("a brake that slips") {
        auto [world, tops, ends] = curtain({1, 0}, {.motor = true, .maxMotorTorque = 0.5});
        runFor(world, 0.3);
        CHECK(world.state(tops[3]).solver == JointSolver::Iterative);
        CHECK(world.state(tops[3]).motorTorque == Approx(0.5).epsilon(0.001));
    }
    SECTION("a limit") {
        auto [world, tops, ends] = curtain({1, 0}, {.limit = true, .min = -0.2, .max = 0.2});
        runFor(world, 2);
        CHECK(world.state(ends[3]).angle == Approx(-0.2 * crowdLinks).margin(0.05));
    }
}

TEST_CASE("A strained member leaves the crowd, and is then tight", "[crowd]") {
    Curtain hung = curtain({0, -1});
    runFor(hung.world, 1.5, [&] { hung.world.applyForce(hung.ends[0], {0, -2e4}); });
    const auto& [world, tops, ends] = hung;
    CHECK(world.state(tops[0]).solver == JointSolver::Direct);
    CHECK(world.state(tops[0]).error < 1e-4);
    CHECK(world.state(tops[1]).solver == JointSolver::Iterative);
}

TEST_CASE("The direct solver can be asked to take a crowd", "[crowd]") {
    auto [world, tops, ends] = curtain({1, 0});
    WorldDef def = world.def();
    def.jointSolver = JointSolver::Direct;
    world.set(def);
    runFor(world, 0.5);
    CHECK(world.state(tops[0]).solver == JointSolver::Direct);
    CHECK(world.state(tops[0]).error < 1e-4);
}

TEST_CASE("A crowd has one future, at any thread count and width, and in a copy", "[crowd]") {
    const Pivot knee{.limit = true, .min = -0.5, .max = 0.5};
    World reference = curtain({1, 0}, knee).world;
    World other = reference;
    reference.setExecution({.threads = 1});
    other.setExecution({3, VectorWidth::Four});
    runFor(reference, 1);
    runFor(other, 0.5);
    World copy = other;
    runFor(copy, 0.5);
    CHECK(copy.hash() == reference.hash());
}

} // namespace fulcrum::kit
