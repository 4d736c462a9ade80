#include "host/analysis/measured.hpp"
#include "program.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace fulcrum::testing {
namespace {

using Catch::Contains;

const std::string thrownBall = R"({"fulcrum": 1, "world": {"gravity": [0, -10]},
    "bodies": [{"name": "ball", "velocity": [3, 4], "shapes": [{"kind": "circle", "radius": 0.1}]}]})";

/// It starts 0.2 m from its rest, with no gravity.
const std::string sprungBob = R"({"fulcrum": 1, "world": {"gravity": [0, 0], "sleep": false},
    "bodies": [{"name": "bob", "position": [1.2, 0], "shapes": [{"kind": "circle", "radius": 0.1}]}],
    "joints": [{"name": "spring", "kind": "distance", "bodyB": "bob", "length": 1, "stiff": false,
                "frequency": 2, "damping": 0.1}]})";

nlohmann::json tuned(const Workshop& shop, Words words, int status = 0) {
    words.insert(words.begin(), "tune");
    const Outcome outcome = runProgram(shop, words);
    CAPTURE(outcome.err, outcome.out);
    REQUIRE(outcome.status == status);
    return nlohmann::json::parse(outcome.out);
}

TEST_CASE("a tune meets its goals, saves the scene, and is the same on any threads", "[tune]") {
    Workshop shop;
    shop.write("ball.json", thrownBall);
    Words words{"ball.json",
                "--seconds",
                "2",
                "--vary",
                "ball.velocity.y=1:72km/h",
                "--vary",
                "ball.velocity.x=0:10",
                "--goal",
                "max:ball.position.y=500cm",
                "--goal",
                "final:ball.position.x=7",
                "-o",
                "out.json",
                "--threads",
                "1"};
    const nlohmann::json result = tuned(shop, words);
    CHECK(result["met"] == true);
    CHECK(result["values"]["ball.velocity.y"] == Approx(10).epsilon(1e-4));
    CHECK(result["values"]["ball.velocity.x"] == Approx(3.5).epsilon(1e-4));
    CHECK(result["measures"]["final:ball.position.x"] ==
          runProgram(shop, {"run", "out.json", "--seconds", "2", "--trace", "ball.position.x"})
              .rows()
              .back()[1]);
    words.back() = "5";
    CHECK(tuned(shop, words) == result);
}

TEST_CASE("a tune finds the best among the values that meet its goals", "[tune]") {
    Workshop shop;
    shop.write("ball.json", thrownBall);
    // At 10 m/s, the farthest in 1 s that ends no lower than it began.
    const nlohmann::json result =
        tuned(shop, {"ball.json", "--set", "ball.speed=10", "--seconds", "1", "--vary",
                     "ball.heading=0:90deg", "--goal", "final:ball.position.y>=0", "--maximize",
                     "final:ball.position.x"});
    CHECK(result["values"]["ball.heading"] == Approx(pi / 6).epsilon(2e-3));
    CHECK(result["measures"]["final:ball.position.y"] >= 0);

    // The slowest throw that covers 6 m along the two axes together is the diagonal one.
    shop.write(
        "sum.json",
        thrownBall.substr(0, thrownBall.size() - 1) +
            R"(, "formulas": [{"name": "sum", "is": "ball.position.x + ball.position.y"}]})");
    const nlohmann::json least =
        tuned(shop, {"sum.json", "--seconds", "1", "--set", "world.gravity=0,0", "--vary",
                     "ball.velocity.x=0:9", "--vary", "ball.velocity.y=0:7", "--goal",
                     "final:scene.sum=6", "--minimize", "final:ball.speed"});
    CHECK(least["values"]["ball.velocity.x"] == Approx(3).epsilon(0.01));
}

TEST_CASE("a spring settles fastest a little under critical damping", "[tune]") {
    Workshop shop;
    shop.write("bob.json", sprungBob);
    const nlohmann::json result =
        tuned(shop, {"bob.json", "--seconds", "3", "--vary", "spring.damping=0:2", "--minimize",
                     "settle:bob.position.x"});
    CHECK(result["values"]["spring.damping"] ==
          Approx(0.78).margin(0.02)); // it overshoots by just 2%
    CHECK(result["measures"]["settle:bob.position.x"] == Approx(3.6 / (4 * pi)).epsilon(0.05));
}

TEST_CASE("goals that cannot be met give the nearest, and status 1", "[tune]") {
    Workshop shop;
    shop.write("ball.json", thrownBall);
    const nlohmann::json result =
        tuned(shop,
              {"ball.json", "--seconds", "1", "--vary", "ball.velocity.x,ball.velocity.y=0:5",
               "--goal", "final:ball.position.x>=8"},
              1);
    CHECK(result["met"] == false);
    CHECK(result["values"] == nlohmann::json{{"ball.velocity.x", 5}, {"ball.velocity.y", 5}});
}

TEST_CASE("a fit finds one frequency among dozens of false ones", "[tune]") {
    const auto [frequency, damping] =
        GENERATE(table<double, double>({{0.9, 0.05}, {3.37, 0.004}, {5.5, 0.02}}));
    Workshop shop;
    shop.write("bob.json", sprungBob);
    const double rate = 2 * pi * frequency;
    const double swing = rate * std::sqrt(1 - damping * damping);
    std::string csv = "mass A\r\nt;x (cm);note\r\n\r\n";
    for (int frame = 0; frame < 200; ++frame) {
        const double t = frame / 29.97;
        const double x =
            100 + 20 * std::exp(-damping * rate * t) *
                      (std::cos(swing * t) + damping * rate / swing * std::sin(swing * t));
        csv += fmt::format("{:.5f};{:.3f};\r\n", t, x);
    }
    std::ranges::replace(csv, '.', ',');
    shop.write("video.csv", csv);
    const nlohmann::json result =
        tuned(shop, {"bob.json", "--vary", "spring.frequency=0.5:8", "--vary",
                     "spring.damping=0:0.5", "--fit", "video.csv", "--column", "x=bob.position.x"});
    CHECK(result["values"]["spring.frequency"] == Approx(frequency).epsilon(0.002));
    CHECK(result["values"]["spring.damping"] == Approx(damping).epsilon(0.05));
    CHECK(result["rms"] < 0.005);
}

TEST_CASE("a bad tune is refused before any time is spent", "[tune]") {
    const auto [more, cause] = GENERATE(table<Words, std::string>({
        {{"--vary", "ball.mass=0:1", "--minimize", "max:ball.speed"}, "must be above 0"},
        {{"--vary", "ball.mass=1:2m", "--minimize", "max:ball.speed"}, "must be a mass"},
        {{"--vary", "ball.bullet=0:1", "--minimize", "max:ball.speed"},
         "not a number that can be set"},
        {{"--vary", "ball.mass=1:2", "--vary", "ball.mass=1:3", "--minimize", "max:ball.speed"},
         "twice"},
        {{"--vary", "ball.mass=1:2"}, "needs a goal"},
        {{"--vary", "ball.mass=1:2", "--goal", "period:ball.speed=2m"}, "must be a time"},
        {{"--vary", "ball.mass=1:2", "--goal", "max:ball.sped=2"}, "did you mean"},
        {{"--vary", "ball.mass=1:2", "--minimize", "max:ball.speed", "-o", "ball.json"},
         "never written over"},
        {{"--vary", "ball.mass=1:2", "--fit", "data.csv", "-o", "./data.csv"},
         "never written over"},
        {{"--vary", "ball.mass=1:2", "--fit", "data.csv"}, "--column"},
    }));
    Workshop shop;
    shop.write("ball.json", thrownBall);
    shop.write("data.csv", "t,x\n0,0\n1,3\n");
    Words words{"tune", "ball.json", "--seconds", "1"};
    words.insert(words.end(), more.begin(), more.end());
    const Outcome outcome = runProgram(shop, words);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Contains(cause));
    CHECK(outcome.out.empty());
}

std::vector<double> measuredIn(const std::string& csv) {
    const host::Measurements table(csv);
    std::vector<double> numbers;
    for (const host::Sample& sample :
         table.read(table.find("x"), host::Simulation(), "world.maxJointError").samples) {
        numbers.insert(numbers.end(), {sample.time, sample.value});
    }
    return numbers;
}

TEST_CASE("measurements read alike however they were saved", "[tune]") {
    using namespace std::string_literals;
    const std::string csv = GENERATE(
        as<std::string>(), "t,x\n0,1.5\n0.5,-2\n", "\xEF\xBB\xBFt,x\r\n0,1.5\r\n0.5,-2",
        "t,x\r0,1.5\r0.5,-2\r", "mass A\nt\tx\ty\n0,000E0\t1,500E0\t7\n5,000E-1\t-2,000E0\t7\n",
        "sep=;\nRun 3;;\n;;\nt;x\n0;1,5\n;\n0,5;-2\n;;\nMean;-0,25\n",
        "\"t\",\"x\"\n\"0\",\"1,5\"\n\"0,5\",\"-2\"\n", ",t , x,\n, 0, 1.5,\n,0.25,,\n,0.5,-2,\n",
        "t (ms),x [cm]\n500,-200\n0,150\n", "t,x\nms,mm\n0,1500\n500,-2000\n",
        "x,Time\n1.5,0\n−2,0.5\n", "t,y,x\n,4,4\nNaN,3,3\n0,1,1.5\n0.5,1,-2\n",
        "t,y,x\n0,,1.5\n0.2,1,#N/A\n0.5,1,-2\n",
        "\xFF\xFEt\0\t\0x\0\n\0"
        "0\0\t\0"
        "1\0.\0"
        "5\0\n\0.\0"
        "5\0\t\0-\0"
        "2\0"s);
    CAPTURE(csv);
    CHECK(measuredIn(csv) == std::vector{0.0, 1.5, 0.5, -2.0});
}

TEST_CASE("measurements that are unclear or too many are refused", "[tune]") {
    std::string many = "t,x\n";
    for (std::size_t i = 0; i < text::CsvTable::mostRows; ++i) {
        many += "0,1\n";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"t,x\n0,1,5\n", "row 2 has more cells"},
        {"t;x\n0,5;1.234\n", "different decimal marks"},
        {"t,x\n0,1\n\n1,big\n2,2\n", "row 4: \"big\" is not a number"},
        {"0,1\n1,2\n", "no row of headings"},
        {"t,x (kg)\n0,1\n", "must be a length"},
        {"t,x\n-1,1\n", "before the scene's start"},
        {"t,x,x\n0,1,2\n", "more than one"},
        {"", "no row of two"},
        {many, "the limits are"},
        {std::string(text::CsvTable::mostBytes + 1, ' '), "larger than"}};
    for (const auto& [csv, cause] : cases) {
        CHECK_THROWS_WITH(measuredIn(csv), Contains(cause));
    }
}

TEST_CASE("options take units and expressions", "[tune]") {
    Workshop shop;
    shop.write("ball.json", thrownBall);
    const auto rows =
        runProgram(shop, {"sweep", "ball.json", "--seconds", "500ms", "--set", "ball.speed=36 km/h",
                          "--at", "1/4 s:world.gravity.y=-1m/s^2", "--vary",
                          "ball.heading=0:1/4 turn:1+2", "--measure", "final:ball.position.x"})
            .rows();
    REQUIRE(rows.size() == 3);
    CHECK(rows[1][0] == Approx(pi / 4));
    CHECK(rows[1][1] == Approx(5 / std::sqrt(2)));
}

} // namespace
} // namespace fulcrum::testing
