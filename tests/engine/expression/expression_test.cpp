#include <fulcrum/expression.hpp>
#include <fulcrum/property.hpp>

#include <catch2/catch.hpp>

#include <random>

namespace fulcrum {
namespace {

struct Typed {
    std::string text;
    std::string unit;
    double value;
};

TEST_CASE("a typed value is an expression in its field's unit", "[expression]") {
    const Typed typed = GENERATE(values<Typed>({
        {"30deg", "rad", pi / 6},
        {"30 °", "rad", pi / 6},
        {"0.5 rad", "°", 90 / pi},
        {"20 rpm", "rad/s", 2 * pi / 3},
        {"120rpm", "Hz", 2},
        {"1 Hz", "rad/s", 2 * pi},
        {"2*pi/3", "rad", 2 * pi / 3},
        {"1m + 15cm", "m", 1.15},
        {"1 + 15cm", "m", 1.15},
        {"1m + 15", "px", 115},
        {"250 px", "m", 2.5},
        {"3/4 in", "m", 0.01905},
        {"1/60 s", "s", 1.0 / 60},
        {"pi/2 rad", "°", 90},
        {"1/4 turn", "rad", pi / 2},
        {"2 ft", "m", 0.6096},
        {"1.5km", "m", 1500},
        {"2 t", "kg", 2000},
        {"500g", "kg", 0.5},
        {"1 lb", "kg", 0.45359237},
        {"5ms", "s", 0.005},
        {"36 km/h", "m/s", 10},
        {"1 mph", "m/s", 0.44704},
        {"90 deg/s", "rad/s", pi / 2},
        {"1.2 kN", "N", 1200},
        {"50 k", "N", 50000},
        {"3 kN·m", "N·m", 3000},
        {"2 N * 50 cm", "N·m", 1},
        {"70%", "", 0.7},
        {"50% * 3m", "m", 1.5},
        {"-9.8 m/s^2", "m/s²", -9.8},
        {"−9,8 m/s²", "m/s²", -9.8},
        {"10 m / 2 s", "m/s", 5},
        {"2 1/s", "1/s", 2},
        {"2 Hz", "1/s", 2},
        {"20 * cos(60deg)", "m/s", 10},
        {"-2^2", "", -4},
        {"2^3^2", "", 512},
        {"2^-1", "", 0.5},
        {"8/2/2", "", 2},
        {"1-2-3", "", -4},
        {"(1 + 2) cm", "m", 0.03},
        {"min(3,1,2)", "", 1},
        {"max(1m, 20cm)", "m", 1},
        {"clamp(5, 0, 2)", "", 2},
        {"floor(-0.5)", "", -1},
        {"atan2(1, -1)", "°", 135},
        {"log(exp(2))", "", 2},
        {"abs(-3) * tan(45°)", "", 3},
        {"sqrt(2 m * 8 m/s^2)", "m/s", 4},
        {"0xff", "", 255},
        {"1e3", "", 1000},
        {"0,5", "", 0.5},
        {"12 rows", "rows", 12},
        {"20 rpm * 3 m", "m/s", 2 * pi},
    }));
    CAPTURE(typed.text, typed.unit);
    CHECK(parseQuantity(typed.text, typed.unit) == Approx(typed.value).epsilon(1e-14));
}

TEST_CASE("a metric prefix gives the nearest double", "[expression]") {
    CHECK(parseQuantity("15cm", "m") == 0.15);
    CHECK(parseQuantity("40 mm", "m") == 0.04);
    CHECK(parseQuantity("-inf", "m") == -infinity);
}

TEST_CASE("a bad value is refused with its cause", "[expression]") {
    const auto [text, unit, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"3 kg", "m", "it must be a length, and this is a mass"},
        {"30deg", "rad/s", "it must be a rate of turn, and this is an angle"},
        {"2 m", "", "it must be a plain number"},
        {"5%", "m", "it must be a length"},
        {"3 m/s", "rad/s", "this is a speed"},
        {"1m + 2s", "m", "is a length, and this is a time"},
        {"2m * 3m", "m", "this is in m²"},
        {"sin(2m)", "", "takes an angle"},
        {"1/0", "", "no finite value"},
        {"sqrt(-1)", "", "no finite value"},
        {"2 furlongs", "m", "neither a unit nor an operator"},
        {"1 000", "", "an operator is missing"},
        {"1.2.3", "", "not a number"},
        {"(1 + 2", "", "\")\" is missing"},
        {"2 +", "", "a value is missing"},
        {"", "", "a value is missing"},
        {"sqr(2)", "", "did you mean \"sqrt\""},
        {"atan2(1)", "", "takes 2 values"},
        {"1 < 2 < 3", "", "do not chain"},
        {"1 = 1", "", "write =="},
        {"bob.mass", "kg", "not a number"},
        {std::string(65, '(') + "1" + std::string(65, ')'), "", "nested more than 64"},
        {std::string(5000, '-') + "1", "", "the limit is 4096"},
    }));
    CAPTURE(text.substr(0, 40));
    CHECK_THROWS_WITH(parseQuantity(text, unit), Catch::Contains(cause));
}

TEST_CASE("an expression names its inputs, and holds only typed units to their dimension",
          "[expression]") {
    const Expression::Context context{.resolve = [](const Expression::Input& input) {
        return input.name.text.ends_with("speed") ? "rad/s" : input.other ? "" : "m/s";
    }};
    const Expression slip("`rear wheel`.speed * 0.4 + car.velocity.x", context);
    CHECK(slip.inputs()[0].name.text == "rear wheel.speed");
    CHECK(slip.evaluate(std::array{-10.0, 3.0}) == -1);
    CHECK(Expression("w.speed * 40cm + car.v", context).unit() == "m/s");
    CHECK(Expression("w.speed > 1 Hz", context).evaluate(std::array{6.0}) == 0);
    CHECK(Expression("w.speed > 50 rpm", context).evaluate(std::array{6.0}) == 1);
    CHECK_THROWS_WITH(Expression("w.speed > 2 m", context), Catch::Contains("a rate of turn"));

    const Expression rule("not touching(a, `b c`) and if(1 > 2, 0, 5) == 5 or false", context);
    CHECK(rule.inputs()[0].other->text == "b c");
    CHECK(rule.evaluate(std::array{0.0}) == 1);
    CHECK(rule.evaluate(std::array{1.0}) == 0);
    CHECK(quotedForExpression("box-2.position.x") == "`box-2`.position.x");
}

TEST_CASE("the deepest expression fits the stack", "[expression]") {
    std::string text = "1 km";
    for (std::size_t i = 1; i < Expression::deepest; ++i) {
        text.insert(0, "clamp(5 km, 0, ").append(")");
    }
    CHECK(parseQuantity(text, "m") == 1000);
}

TEST_CASE("the engine's own functions agree with the C library's", "[expression]") {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> any(-20, 20);
    for (int i = 0; i < 2000; ++i) {
        const double x = any(random);
        const double y = any(random);
        REQUIRE(logarithm(std::exp(x)) == Approx(std::log(std::exp(x))).epsilon(1e-15));
        REQUIRE(angleOf({x, y}) == Approx(std::atan2(y, x)).epsilon(2e-15));
        REQUIRE(power(std::abs(x), y) == Approx(std::pow(std::abs(x), y)).epsilon(1e-13));
    }
    CHECK(power(-2, 3) == -8);
    CHECK(angleOf({}) == 0);
}

TEST_CASE("a path takes units, in vectors too", "[expression]") {
    World world;
    const BodyId ball =
        world.add(BodyDef{.name = "ball", .shapes = {{Polygon{{{0, 0}, {1, 0}, {0, 1}}}}}});
    assign(world, "ball.position=[15cm, max(1, 2) + 50 px]");
    CHECK(world.state(ball).pose.position == Vec2{0.15, 2.5});
    assign(world, "ball.position=0,5 m; 2");
    CHECK(world.state(ball).pose.position == Vec2{0.5, 2});
    assign(world, "ball.vertices=[[0, 0], [20cm, 0], [0, 1/2]]");
    CHECK(read(world, parsePath(world, "ball.vertices")) ==
          Value(std::vector<Vec2>{{0, 0}, {0.2, 0}, {0, 0.5}}));
    assign(world, "ball.velocity=72 km/h @ 30°");
    CHECK(world.state(ball).velocity.y == Approx(10));
    assign(world, "ball.heading=90deg");
    assign(world, "ball.speed=5");
    CHECK(world.state(ball).velocity.y == Approx(5));
    CHECK_THROWS_WITH(assign(world, "ball.angle=2 kg"), Catch::Contains("must be an angle"));
}

} // namespace
} // namespace fulcrum
