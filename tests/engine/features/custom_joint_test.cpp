// A kind that states one row, and gets all of the common properties.
#include "bench.hpp"

namespace fulcrum::samples {
namespace {

/// A 2 kg bead whose height over anchor A is `bend` times the square of its distance to the side.
struct BeadOnWire {
    World world{{.sleep = false}};
    BodyId bead = put(world, {}, {}, {.mass = 2});
    JointId wire;

    explicit BeadOnWire(JointDef def = {}) {
        (*world.customKinds())["parabola"] = {
            .parameters = {{.name = "bend", .value = 0.5, .min = 0}},
            .rows = [](const JointFrame& frame, std::span<const double> values, Rows& rows) {
                const Coordinate x = frame.gap(frame.anchorA(), frame.anchorB(), {1, 0});
                const Coordinate y = frame.gap(frame.anchorA(), frame.anchorB(), {0, 1});
                rows.hold(y - values[0] * (x * x), Measure::Length);
            }};
        def.kind = Custom{"parabola"};
        def.bodyB = bead;
        wire = world.add(def);
    }

    [[nodiscard]] Vec2 place() const { return placeOf(world, bead); }
};

} // namespace

TEST_CASE("a custom joint holds its rule and keeps the energy", "[custom]") {
    BeadOnWire rig;
    rig.world.teleport(rig.bead, {2, 2}, 0);
    double leftmost = 0;
    for (int step = 0; step < 300; ++step) {
        rig.world.step();
        REQUIRE(rig.place().y == about(0.5 * rig.place().x * rig.place().x, 1e-4));
        leftmost = std::min(leftmost, rig.place().x);
    }
    CHECK(leftmost == about(-2, 0.02));
    CHECK(rig.world.energy() == Approx(4 * g).epsilon(0.02));
}

TEST_CASE("a custom joint reads its load", "[custom]") {
    BeadOnWire rig;
    runFor(rig.world, 0.5);
    CHECK(rig.world.state(rig.wire).force == Near{{0, 2 * g}, 1e-3});
    // At the bottom the wire's radius is 1 m.
    rig.world.setVelocity(rig.bead, {1, 0});
    runFor(rig.world, 2.0 / 60);
    CHECK(rig.world.state(rig.wire).force.y == Approx(2 * (g + 1)).epsilon(0.01));
}

TEST_CASE("a custom joint can be soft", "[custom]") {
    BeadOnWire rig({.stiff = false, .frequency = 1});
    runFor(rig.world, 4);
    const double sag = g / (4 * pi * pi);
    CHECK(rig.place().y == Approx(-sag).epsilon(0.005));
    CHECK(rig.world.state(rig.wire).error == Approx(sag).epsilon(0.005));
}

TEST_CASE("a custom joint's force can be capped", "[custom]") {
    BeadOnWire rig({.stiff = false, .maxForce = 10});
    runFor(rig.world, 1);
    CHECK(rig.world.state(rig.bead).acceleration == Near{{0, 5 - g}, 1e-3});
    CHECK(rig.world.state(rig.wire).force == Near{{0, 10}, 1e-3});
}

TEST_CASE("a custom joint can break, and be restored", "[custom]") {
    const bool byForce = GENERATE(true, false);
    BeadOnWire rig(byForce ? JointDef{.maxForce = 19, .breakUnderForce = true}
                           : JointDef{.stiff = false,
                                      .frequency = 0.5,
                                      .damping = 0,
                                      .maxError = 1.5,
                                      .breakUnderError = true});
    const Events events = runFor(rig.world, 2);
    REQUIRE(events.breaks.size() == 1);
    CHECK(events.breaks[0].cause ==
          (byForce ? BreakEvent::Cause::Force : BreakEvent::Cause::Error));
    CHECK(rig.world.state(rig.wire).broken);
    CHECK(rig.place().y < -3);

    rig.world.edit(rig.wire, [](JointDef& def) {
        def.active = def.stiff = true;
        def.breakUnderForce = def.breakUnderError = false;
    });
    runFor(rig.world, 3);
    CHECK(rig.place() == Near{{}, 1e-3});
}

TEST_CASE("a custom joint's kind and values are checked", "[custom]") {
    using Catch::Contains;
    BeadOnWire rig;
    const auto add = [&](const Custom& kind) {
        rig.world.add(JointDef{.kind = kind, .bodyB = rig.bead});
    };
    CHECK(std::get<Custom>(rig.world.def(rig.wire).kind).values ==
          std::vector<Custom::Value>{{"bend", 0.5}});
    CHECK_THROWS_WITH(add({"spiral"}), Contains("spiral"));
    CHECK_THROWS_WITH(add({"parabola", {{"twist", 1}}}), Contains("twist"));
    CHECK_THROWS_WITH(add({"parabola", {{"bend", -1}}}), Contains("bend"));
    CHECK(rig.world.counts().joints == 1);
}

} // namespace fulcrum::samples
