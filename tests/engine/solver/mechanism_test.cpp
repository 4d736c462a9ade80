#include "kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

enum class Links : std::uint8_t { Pivots, Rods, Ropes };

/// A level chain of 1 kg links, with a ball at its end. Returns the ball.
BodyId levelChain(World& world, Links links, int count, double link, double ballMass) {
    BodyId last = ground;
    for (int i = 0; i <= count; ++i) {
        const bool ball = i == count;
        const bool bar = links == Links::Pivots && !ball;
        const Geometry shape =
            bar ? Geometry{Box{{link, link / 5}}} : Circle{ball ? link : link / 5};
        const BodyId next =
            ghost(world, {(i + (bar ? 0.5 : 1)) * link, 0}, shape, ball ? ballMass : 1);
        if (links == Links::Pivots) {
            pin(world, last, next, {i * link, 0});
        } else {
            world.add(JointDef{.kind = links == Links::Rods ? JointKind{Distance{}} : Rope{},
                               .bodyA = last,
                               .bodyB = next});
        }
        last = next;
    }
    return last;
}

/// Planks of 1 kg from the origin along x, in a V of the given slope. Returns its lowest point.
Vec2 plankBridge(World& world, int planks, double slope) {
    BodyId last = ground;
    Vec2 end{};
    Vec2 middle{};
    for (int i = 0; i < planks; ++i) {
        const double angle = 2 * i < planks ? -slope : slope;
        const Vec2 along = rotate(rotation(angle), {0.5, 0});
        const BodyId plank =
            world.add(BodyDef{.position = end + along / 2,
                              .angle = angle,
                              .mass = 1,
                              .shapes = {{.geometry = Box{{0.5, 0.1}}, .friction = 0.8}}});
        pin(world, last, plank, end);
        end += along;
        middle = 2 * i < planks ? end : middle;
        last = plank;
    }
    pin(world, ground, last, end);
    return middle;
}

} // namespace

TEST_CASE("A chain of equal links parts at one of them under a rising load", "[mechanism]") {
    World world = worldWith();
    BodyId last = ground;
    for (int i = 0; i < 10; ++i) {
        const BodyId link = ghost(world, {0, -0.5 - i}, Box{{0.1, 1}}, i == 9 ? 100 : 0.01);
        world.edit(pin(world, last, link, {0, -1.0 * i}), [](JointDef& def) {
            def.breakUnderForce = true;
            def.maxForce = 2000;
        });
        last = link;
    }
    std::size_t breaks = 0;
    runFor(world, 2, [&] {
        world.applyForce(last, {0, -1000 * world.time()});
        breaks += world.events().breaks.size();
    });
    CHECK(breaks == 1);
}

TEST_CASE("A chain of any kind carries a heavy ball, and keeps swinging", "[mechanism]") {
    const Links links = GENERATE(Links::Pivots, Links::Rods, Links::Ropes);
    const auto [count, link, mass] = GENERATE(table<int, double, double>(
        {{5, 1, 100}, {30, 0.25, 1e3}, {20, 0.1, 1e3}, {60, 0.25, 1e4}, {12, 0.5, 1e5}}));
    CAPTURE(links, count, link, mass);
    World world = worldWith();
    levelChain(world, links, count, link, mass);
    Span energy;
    const Span error = spanOver(world, 8, [&] {
        energy.include(world.energy() / (mass * 10 * (count + 1) * link));
        return world.maxJointError();
    });
    CHECK(error.high < 1e-3);
    CHECK(energy.high < 0.01);
    CHECK(energy.low > -0.08);
}

TEST_CASE("A pendulum of any size keeps its energy", "[mechanism]") {
    const double arm = GENERATE(0.3, 1.0, 5.0);
    const double bob = GENERATE(0.01, 0.25);
    const bool rod = GENERATE(false, true);
    CAPTURE(arm, bob, rod);
    World world = worldWith();
    const BodyId body = ghost(world, {arm, 0}, Circle{bob}, 3);
    world.add(rod ? JointDef{.kind = Distance{}, .bodyB = body}
                  : JointDef{.bodyB = body, .anchor = Vec2{}});
    runFor(world, 25);
    const Span height = spanOver(world, 6, [&] { return world.state(body).centre.y; });
    CHECK(height.high == Approx(0).margin(0.01 * arm));
}

TEST_CASE("A spring of any kind has the frequency and damping on its label", "[mechanism]") {
    const double frequency = GENERATE(0.5, 3.0, 10.0);
    const double damping = GENERATE(0.0, 0.1, 0.5);
    const int kind = GENERATE(0, 1, 2, 3);
    CAPTURE(frequency, damping, kind);
    // Steps of one substep, so that the trace sees every peak.
    World world(WorldDef{.gravity = {}, .timeStep = 1.0 / 240, .substeps = 1, .sleep = false});
    const BodyId body = ghost(world, {0, 0}, Circle{0.5}, 70);
    const std::array<JointKind, 4> kinds{
        Weld{}, Distance{}, Mouse{},
        Wheel{.suspensionFrequency = frequency, .suspensionDamping = damping}};
    world.add(JointDef{.kind = kinds.at(static_cast<std::size_t>(kind)),
                       .bodyB = body,
                       .anchorA = Vec2{0, kind == 1 ? 5.0 : 0.0},
                       .stiff = kind == 3,
                       .frequency = frequency,
                       .damping = damping});
    world.teleport(body, {0, 1}, 0);
    std::vector<double> y;
    runFor(world, 3 / frequency, [&] { y.push_back(world.state(body).centre.y); });
    // Any sampled damped oscillation obeys this recurrence.
    const double turn = 2 * pi * frequency / 240;
    const double decay = std::exp(-damping * turn);
    const double twice = 2 * decay * std::cos(turn * std::sqrt(1 - damping * damping));
    double worst = 0;
    for (std::size_t i = 2; i < y.size(); ++i) {
        worst = std::max(worst, std::abs(y[i] - twice * y[i - 1] + decay * decay * y[i - 2]));
    }
    CHECK(worst < 1e-4 * turn * turn);
    CHECK(std::ranges::min(y) ==
          Approx(-std::exp(-pi * damping / std::sqrt(1 - damping * damping))).margin(0.02));
}

TEST_CASE("A plank bridge carries a heavy crate", "[mechanism]") {
    const auto [planks, slope, mass, drop] =
        GENERATE(table<int, double, double, double>({{10, 0.2, 50, 0},
                                                     {20, 0.15, 2000, 0},
                                                     {40, 0.1, 500, 0},
                                                     {20, 0.15, 200, 2},
                                                     {20, 0, 200, 0.5}}));
    CAPTURE(planks, slope, mass, drop);
    World world = worldWith();
    const Vec2 middle = plankBridge(world, planks, slope);
    const BodyId crate =
        solid(world, middle + Vec2{0, 0.7 + drop}, {.geometry = Box{}, .friction = 0.8}, mass);
    CHECK(spanOver(world, 6, [&] { return world.maxJointError(); }).high < 1e-3);
    const Span height = spanOver(world, 2, [&] { return world.state(crate).centre.y; });
    CHECK(height.low == Approx(middle.y + 0.62).margin(0.12));
    CHECK(height.high - height.low < 0.005);
}

TEST_CASE("A heavy car on light wheels rides level, at the speed of its wheels", "[mechanism]") {
    const double mass = GENERATE(100.0, 2000.0);
    World world = worldWith();
    addFloor(world, 1);
    const BodyId car = solid(world, {0, 0.8}, {.geometry = Box{{3, 0.4}}}, mass);
    for (const double x : {-1.0, 1.0}) {
        const BodyId wheel = solid(world, {x, 0.4}, {.geometry = Circle{0.4}, .friction = 1}, 1);
        pin(world, car, wheel, {x, 0.4},
            Pivot{.motor = true, .motorSpeed = -20, .maxMotorTorque = mass});
    }
    const Span height = spanOver(world, 5, [&] { return world.state(car).centre.y; });
    CHECK(height.low > 0.798);
    CHECK(height.high < 0.802);
    CHECK(world.state(car).velocity.x == Approx(8).epsilon(0.002));
}

TEST_CASE("Redundant joints share a load evenly", "[mechanism]") {
    World world = worldWith();
    const BodyId bar = ghost(world, {0, 0}, Box{{4, 0.2}}, 30);
    const bool ropes = GENERATE(false, true);
    for (const double x : {-1.0, 0.0, 1.0}) {
        world.add(JointDef{.kind = ropes ? JointKind{Rope{}} : Distance{},
                           .bodyB = bar,
                           .anchorA = Vec2{x, 2},
                           .anchorB = Vec2{x, 0}});
    }
    runFor(world, 0.5);
    for (const JointId joint : world.joints()) {
        CHECK(world.state(joint).tension == Approx(100).epsilon(0.15));
    }
    CHECK(world.warnings().empty());
}

TEST_CASE("Joints that contradict stay calm, and are named", "[mechanism]") {
    World world = worldWith();
    const int count = GENERATE(1, 2, 8);
    CAPTURE(count);
    const BodyId last = levelChain(world, Links::Pivots, count - 1, 1, 1);
    world.add(JointDef{.name = "far", .bodyB = last, .anchorA = Vec2{count + 1.0, 0}});
    runFor(world, 1);
    const Span speed = spanOver(world, 3, [&] {
        double most = 0;
        for (const BodyId body : world.bodies()) {
            most = std::max(most, length(world.state(body).velocity));
        }
        return most;
    });
    CHECK(speed.high < 0.5);
    REQUIRE(world.warnings().size() == 1);
    CHECK_THAT(world.warnings()[0], Catch::Contains("contradict"));
    CHECK(world.state(*world.findJoint("far")).conflicting);
    world.remove(*world.findJoint("far"));
    runFor(world, 0.5);
    CHECK(world.warnings().empty());
    CHECK(world.maxJointError() < 1e-4);
}

TEST_CASE("A motor with no bound stalls on a limit, and drives off it again", "[mechanism]") {
    World world = worldWith();
    const BodyId arm = ghost(world, {1, 0}, Box{{2, 0.1}}, 5);
    const JointId hinge =
        pin(world, ground, arm, {0, 0},
            Pivot{.limit = true, .min = -1, .max = 1, .motor = true, .motorSpeed = 2});
    CHECK(spanOver(world, 2, [&] { return world.state(hinge).angle; }).high ==
          Approx(1).margin(1e-4));
    world.edit(hinge, [](JointDef& def) { std::get<Pivot>(def.kind).motorSpeed = -1; });
    runFor(world, 1);
    CHECK(world.state(hinge).angle == Approx(0).margin(0.01));
}

TEST_CASE("A teleported body is brought back without gaining speed", "[mechanism]") {
    World world = worldWith(0);
    const BodyId ball = levelChain(world, Links::Pivots, GENERATE(0, 10), 0.5, 20);
    world.teleport(ball, {8, -12}, 1);
    runFor(world, 0.25);
    CHECK(world.maxJointError() < 1e-5);
    CHECK(world.energy() == Approx(0).margin(1e-9));
}

TEST_CASE("The iterative solver stretches a chain that the direct one holds", "[mechanism]") {
    const JointSolver solver = GENERATE(JointSolver::Direct, JointSolver::Iterative);
    const double mass = GENERATE(1.0, 1000.0);
    World world(WorldDef{.jointSolver = solver});
    levelChain(world, Links::Pivots, 20, 0.25, mass);
    const Span error = spanOver(world, 4, [&] { return world.maxJointError(); });
    CAPTURE(solver, mass, error.high);
    CHECK(world.state(world.joints()[0]).solver == solver);
    CHECK((error.high > 0.1) == (solver == JointSolver::Iterative && mass > 1));
    CHECK(error.high < 20);
}

TEST_CASE("A pulley's side that runs out stops at its wheel, however it comes", "[mechanism]") {
    const double heavy = GENERATE(1.5, 100.0);
    const double aside = GENERATE(0.0, 1.0);
    CAPTURE(heavy, aside);
    World world = worldWith();
    const BodyId a = ghost(world, {-2 + aside, 0}, Circle{}, 1);
    const BodyId b = ghost(world, {2, 0}, Circle{}, heavy);
    const JointId rope = world.add(
        JointDef{.kind = Pulley{.groundA = {-2, 2}, .groundB = {2, 2}}, .bodyA = a, .bodyB = b});
    CHECK(spanOver(world, 40, [&] { return world.energy(); }).high < 0.1 * heavy);
    if (aside == 0 || heavy > 10) {
        CHECK(world.state(rope).lengthA < 0.02);
        CHECK(world.state(rope).tension == Approx(10 * heavy).epsilon(0.02));
    }
}

} // namespace fulcrum::kit
