#include "bench.hpp"

namespace fulcrum::samples {

TEST_CASE("a sensor reports a bullet that crosses it, once", "[events]") {
    const double speed = GENERATE(3.0, 30.0, 60.0, 300.0, 1200.0);
    const double radius = GENERATE(0.002, 0.05, 0.25);
    const double width = GENERATE(0.0, 0.1, 0.5);
    const double gravity = GENERATE(0.0, 10.0);
    const double travel = speed / 60;
    // Steps that end on the sensor's faces, or all but, and others that end anywhere.
    std::vector<double> gaps;
    for (const double face : {0.0, -width - 2 * radius}) {
        for (const double error : {0.0, 1e-9, -1e-9, 1e-4, -1e-4, -1e-3}) {
            gaps.push_back(face + error);
        }
    }
    Dice dice(1);
    std::generate_n(std::back_inserter(gaps), 6, [&] { return dice.between(0, travel); });
    for (const double gap : gaps) {
        CAPTURE(speed, radius, width, gravity, gap);
        World world({.gravity = {gravity, 0}});
        const Geometry gate =
            width > 0 ? Geometry{Box{{width, 4}}} : Geometry{Edge{{0, -2}, {0, 2}}};
        fix(world, {width / 2, 0}, {.geometry = gate, .sensor = true});
        put(world,
            {-radius - gap - (gap < 0 && travel < 1 ? std::ceil(1 / travel) : 1) * travel, 0},
            {.geometry = Circle{radius}}, {.velocity = {speed, 0}});
        const Events events = runFor(world, 1);
        CHECK(events.sensorEnters.size() == 1);
        CHECK(events.sensorLeaves.size() == 1);
    }
}

TEST_CASE("a sensor does not report a bullet that goes by, or away", "[events]") {
    World world = weightless();
    fix(world, {}, {.geometry = Box{{1, 1}}, .sensor = true});
    put(world, {-8, 0.56}, {.geometry = Circle{0.05}}, {.velocity = {300, 0}});
    put(world, {0.5501, 0}, {.geometry = Circle{0.05}}, {.velocity = {300, 0}});
    CHECK(runFor(world, 0.2).sensorEnters.empty());
}

} // namespace fulcrum::samples
