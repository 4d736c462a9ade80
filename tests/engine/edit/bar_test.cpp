#include <fulcrum/edit.hpp>
#include <fulcrum/property.hpp>

#include <catch2/catch.hpp>

namespace fulcrum {
namespace {

BodyId addBar(World& world, const std::string& name, Vec2 from, Vec2 to) {
    return world.add(BodyDef{
        .name = name,
        .position = from,
        .shapes = {{.geometry = Capsule{{}, to - from, 0.04 * length(to - from)}, .group = -1}}});
}

/// A crank of 4, a coupler of 12, a rocker of 8 and a frame of 10, in units of `size`.
World fourBar(double size) {
    World world;
    const Vec2 a{0, 0};
    const Vec2 b{4 * size, 0};
    const Vec2 c = size * Vec2{41.0 / 3, std::sqrt(455.0) / 3};
    const Vec2 d{10 * size, 0};
    const BodyId crank = addBar(world, "crank", a, b);
    const BodyId coupler = addBar(world, "coupler", b, c);
    const BodyId rocker = addBar(world, "rocker", d, c);
    world.add(JointDef{.kind = Pivot{.motor = true, .motorSpeed = 2}, .bodyB = crank, .anchor = a});
    world.add(JointDef{.name = "b", .bodyA = crank, .bodyB = coupler, .anchor = b});
    world.add(JointDef{.name = "c", .bodyA = coupler, .bodyB = rocker, .anchor = c});
    world.add(JointDef{.bodyB = rocker, .anchor = d});
    return world;
}

Vec2 pinAt(const World& world, std::string_view name) {
    return world.state(*world.findJoint(name)).anchorB;
}

TEST_CASE("a four-bar closes again on its own branch when a bar's length changes", "[edit]") {
    const double size = GENERATE(0.01, 1.0, 30.0);
    const auto [bar, wanted] = GENERATE(table<std::string, double>(
        {{"crank", 1.5}, {"crank", 5.5}, {"coupler", 7}, {"coupler", 13.8}, {"rocker", 16}}));
    CAPTURE(size, bar, wanted);
    World world = fourBar(size);
    write(world, parsePath(world, bar + ".length"), wanted * size);
    const Vec2 b = pinAt(world, "b") / size;
    const Vec2 c = pinAt(world, "c") / size;
    CHECK(world.maxJointError() < 1e-8);
    CHECK(b.x == Approx(bar == "crank" ? wanted : 4));
    CHECK(b.y == Approx(0).margin(1e-6));
    CHECK(length(c - b) == Approx(bar == "coupler" ? wanted : 12));
    CHECK(length(c - Vec2{10, 0}) == Approx(bar == "rocker" ? wanted : 8));
    CHECK(c.y > 0);
    CHECK(readNumber(world, parsePath(world, bar + ".length")) == Approx(wanted * size));
}

TEST_CASE("a motor gives way if it must, and a length that cannot close changes nothing",
          "[edit]") {
    World world = fourBar(1);
    assign(world, "coupler.length=16");
    CHECK(world.maxJointError() < 1e-8);
    const std::uint64_t before = world.hash();
    CHECK_THROWS_WITH(assign(world, "coupler.length=23"), Catch::Contains("cannot close"));
    CHECK(world.hash() == before);
}

TEST_CASE("a chain between two posts closes when one link grows", "[edit]") {
    World world;
    BodyId last = ground;
    const auto point = [](int i) { return Vec2{0.5 * i, -0.002 * i * (100 - i)}; };
    for (int i = 0; i < 100; ++i) {
        const BodyId link = addBar(world, i == 30 ? "link" : "", point(i), point(i + 1));
        world.add(JointDef{.bodyA = last, .bodyB = link, .anchor = point(i)});
        last = link;
    }
    world.add(JointDef{.bodyB = last, .anchor = point(100)});
    assign(world, "link.length=1.5");
    CHECK(world.maxJointError() < 1e-8);
}

} // namespace
} // namespace fulcrum
