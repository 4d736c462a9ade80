// The benchmark scenes, which are too large for the tests that every other scene takes.
#include "visit.hpp"

namespace fulcrum::test {
namespace {

TEST_CASE("The benchmarks have the bodies and joints of Box2D's", "[scenes][benchmarks]") {
    // Less those of Box2D's grounds that have no shape.
    const auto [name, bodies, joints] = GENERATE(table<const char*, std::size_t, std::size_t>({
        {"large-pyramid", 5051, 0},
        {"many-pyramids", 22001, 0},
        {"joint-grid", 10000, 19800},
        {"tumbler", 2026, 1},
        {"smash", 9601, 0},
        {"compounds", 3001, 0},
        {"spinner", 6078, 1},
        {"washer", 8101, 0},
        {"junkyard", 8002, 0},
        {"rain", 1, 0},
    }));
    CAPTURE(name);
    Visit visit(name);
    CHECK(visit.world().counts().bodies == bodies);
    CHECK(visit.world().counts().joints == joints);

    visit.set("scene.size", 0.01);
    CHECK(visit.world().counts().bodies <= 1 + bodies / 30);
    visit.run(1.5);
    CHECK(visit.notices().empty());
    visit.set("world.scale", 50);
    visit.run(0.5);
}

TEST_CASE("Rain replaces its ragdolls once every column has some", "[scenes][benchmarks]") {
    Visit visit("rain");
    visit.set("scene.size", 0.2);
    visit.set("world.gravity.y", 0); // They soon sleep, and cost nothing.
    visit.set("world.substeps", 1);
    visit.run(0.1);
    const BodyId first = visit.world().findBody("body1").value();
    visit.run(5.4);
    CHECK(visit.world().counts().bodies == 1 + 40 * 5 * 11);
    CHECK(visit.world().counts().joints == 40 * 5 * 10);
    CHECK_FALSE(visit.world().contains(first));
}

TEST_CASE("The junkyard's blade follows its sine", "[scenes][benchmarks]") {
    Visit visit("junkyard");
    visit.set("scene.size", 0.01);
    visit.run(2);
    CHECK(visit["body1.position.x"] == Approx(60 * std::sin(119.0 / 300)).margin(1e-6));
}

} // namespace
} // namespace fulcrum::test
