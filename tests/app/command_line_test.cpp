// The program itself, run as a user runs it.
#include "program.hpp"

#include <nlohmann/json.hpp>

namespace fulcrum::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

} // namespace

TEST_CASE("--help and --version", "[cli]") {
    const Workshop shop;
    CHECK_THAT(runProgram(shop, {"--version"}).out, StartsWith("Fulcrum 0."));
    CHECK_THAT(runProgram(shop, {"--help"}).out, Contains("convert") && Contains("--captures"));
    const Outcome help = runProgram(shop, {"run", "--help"});
    CHECK(help.status == 0);
    CHECK_THAT(help.out, Contains("--trace"));
}

TEST_CASE("list names each scene first, and goes on past a bad plugin", "[cli]") {
    Workshop shop;
    shop.install("first", "bob");
    shop.install("old-abi", "old");
    const Outcome listed = runProgram(shop, {"list"});
    CHECK(listed.status == 0);
    CHECK_THAT('\n' + listed.out,
               Contains("\nbob ") && Contains("\npivot ") && !Contains("\nold "));
    CHECK_THAT(listed.err, Contains("another ABI"));
}

TEST_CASE("run prints a row at time 0 and one after each step", "[cli]") {
    Workshop shop;
    const std::string ball = shop.write("ball.json", fallingBall);
    const Outcome ran = runProgram(shop, {"run", ball, "--seconds", "0.5", "--set",
                                          "world.timeScale=0", "--set", "ball.velocity=[0.1, 0]",
                                          "--trace", "ball.velocity.y,ball.velocity.x,ball.awake"});
    CHECK(ran.status == 0);
    CHECK(ran.err.empty());
    CHECK_THAT(ran.out, StartsWith("time,ball.velocity.y,ball.velocity.x,ball.awake\n0,0,0.1,1\n"));
    REQUIRE(ran.rows().size() == 31);
    CHECK(ran.rows()[1][0] == 1.0 / 60);
    CHECK(ran.rows()[30][1] == Approx(-5));
    CHECK(runProgram(shop, {"run", "--steps", "7", "--threads", "2", ball}).rows().size() == 8);
}

TEST_CASE("--at edits in the order given, once that time's row is printed", "[cli]") {
    Workshop shop;
    const Outcome ran = runProgram(shop, {"run", shop.write("ball.json", fallingBall), "--steps",
                                          "9", "--trace", "ball.mass", "--at", "0.1:ball.mass=4",
                                          "--at", "0.09:ball.mass=5", "--at", "0:ball.mass=3"});
    std::vector<double> masses;
    for (const auto& row : ran.rows()) {
        masses.push_back(row[1]);
    }
    CHECK(masses == std::vector<double>{2, 3, 3, 3, 3, 3, 3, 5, 5, 5});
}

TEST_CASE("--set reaches a plugin's parameters and keys", "[cli]") {
    Workshop shop;
    shop.install("first", "bob");
    const Outcome ran =
        runProgram(shop, {"run", "bob", "--seconds", "1", "--set", "scene.keys.right=1", "--set",
                          "scene.crates=3", "--trace", "slider.velocity.x,world.bodyCount"});
    REQUIRE(ran.status == 0);
    CHECK(ran.rows().back()[1] == Approx(2));
    CHECK(ran.rows().back()[2] == 5);
}

TEST_CASE("bad input gives status 2 and the cause, before any output", "[cli]") {
    Workshop shop;
    shop.install("first", "bob");
    shop.install("old-abi", "old");
    shop.install("thrower", "thrower");
    const std::string cut = shop.write("cut.json", fallingBall.substr(0, 30));
    const auto run = [](const Words& more) {
        Words words{"run", "bob", "--steps", "1"};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    };
    const auto sweep = [](const std::string& vary, const std::string& measure) {
        return Words{"sweep", "bob", "--steps", "1", "--vary", vary, "--measure", measure};
    };
    const std::vector<std::pair<Words, std::string>> cases{
        {{"run", "bob"}, "needs --seconds or --steps"},
        {{"run", "--steps", "1"}, "SCENE is required"},
        {{"run", "bob", "--seconds", "-1"}, "--seconds -1"},
        {{"run", "bob", "--seconds", "nan"}, "--seconds nan"},
        {{"run", "bob", "--seconds", "inf"}, "--seconds inf"},
        {{"run", "bob", "--steps", "1.5"}, "--steps 1.5"},
        {{"run", "nowhere", "--steps", "1"}, "no scene or file named \"nowhere\""},
        {{"run", "no.json", "--steps", "1"}, "no.json: there is no such file"},
        {{"run", shop.path(""), "--steps", "1"}, shop.path("")},
        {{"run", cut, "--steps", "1"}, "cut.json"},
        {{"run", "old", "--steps", "1"}, "another ABI"},
        {{"run", "thrower", "--steps", "1", "--set", "scene.inBuild=1"}, "no bricks"},
        {{"--threads", "2", "list"}, "must come after"},
        {run({"--seconds", "1"}), "excludes"},
        {run({"--fast"}), "--fast"},
        {run({"--threads", "0"}), "--threads 0"},
        {run({"--layout", "x"}), "no layouts"},
        {run({"--trace", "bob.mas"}), "bob: --trace bob.mas"},
        {run({"--trace", "bob.position"}), "bob.position"},
        {run({"--trace", "bob.mass,"}), "--trace"},
        {run({"--set", "bob.mass"}), "PATH=VALUE"},
        {run({"--set", "bob.mass=-1"}), "--set bob.mass=-1"},
        {run({"--set", "bob.mass=heavy"}), "heavy"},
        {run({"--set", "pin.force=1"}), "pin.force"},
        {run({"--set", "{}.mass=1"}), "{}"},
        {run({"--set", "scene.cursor=3"}), "a point"},
        {run({"--at", "bob.mass=1"}), "SECONDS:PATH=VALUE"},
        {run({"--at", "-1:bob.mass=1"}), "0 or more"},
        {run({"--at", "99:bob.mass=0"}), "--at 99:bob.mass=0"},
        {run({"--at", "1:scene.crates=2"}), "rebuilds the scene"},
        {{"bench", "bob", "--steps", "0"}, "at least one step"},
        {{"convert", "bob"}, "--output is required"},
        {{"convert", "bob", "-o", shop.path("no/folder.json")}, "folder.json"},
        {{"shot", "bob", "-o", "a.png", "--size", "100"}, "WIDTHxHEIGHT"},
        {{"replay", cut}, "cut.json"},
        {sweep("bob.mass=1:2", "max:pin.force"), "PATH=FROM:TO:COUNT"},
        {sweep("bob.mass=1:2:0", "max:pin.force"), "COUNT must be"},
        {sweep("bob.mass=1:-2:2", "max:pin.force"), "--vary bob.mass=-2"},
        {sweep("scene.crates=1:2:3", "max:pin.force"), "whole number"},
        {sweep("bob.mass=1:2:2", "most:pin.force"), "no measure \"most\""},
        {sweep("bob.mass=1:2:2", "max:pin.forc"), "--measure max:pin.forc"},
    };
    for (const auto& [words, cause] : cases) {
        CAPTURE(words);
        const Outcome refused = runProgram(shop, words);
        CHECK(refused.status == 2);
        CHECK(refused.out.empty());
        CHECK_THAT(refused.err, Contains(cause));
    }
}

TEST_CASE("a run that diverges stops with status 1 and names the body", "[cli]") {
    Workshop shop;
    const Outcome ran = runProgram(shop, {"run", shop.write("ball.json", fallingBall), "--seconds",
                                          "60", "--set", "ball.linearDamping=-1000"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, Contains("\"ball\" stopped being finite"));
}

TEST_CASE("a converted scene runs as its plugin does", "[cli]") {
    Workshop shop;
    shop.install("first", "bob");
    const std::string file = shop.path("bob.json");
    REQUIRE(runProgram(shop, {"convert", "bob", "--set", "scene.push=3", "-o", file}).status == 0);
    const Outcome direct = runProgram(
        shop, {"run", "bob", "--set", "scene.push=3", "--steps", "30", "--trace", "world.hash"});
    REQUIRE(direct.rows().size() == 31);
    CHECK(runProgram(shop, {"run", file, "--steps", "30", "--trace", "world.hash"}).out ==
          direct.out);
}

TEST_CASE("bench prints one JSON object", "[cli]") {
    Workshop shop;
    const auto report = nlohmann::json::parse(
        runProgram(shop, {"bench", shop.write("ball.json", fallingBall), "--steps", "5"}).out);
    CHECK(report.at("steps") == 5);
    CHECK(report.at("bodies") == 1);
    CHECK(report.at("msPerStep").is_number());
    CHECK(report.at("stages").at("solve").is_number());
}

TEST_CASE("sweep measures a grid of runs, the same on any number of threads", "[cli]") {
    Workshop shop;
    shop.install("first", "bob");
    Words words{"sweep",     "bob",
                "--seconds", "1",
                "--at",      "0.5:scene.push=0",
                "--vary",    "scene.crates=0:2:2",
                "--vary",    "scene.push=0.1:0.4:4",
                "--measure", "max:slider.velocity.x",
                "--measure", "final:world.bodyCount",
                "--threads", "3"};
    const Outcome swept = runProgram(shop, words);
    CHECK_THAT(swept.out, StartsWith("scene.crates,scene.push,max:slider.velocity.x,"
                                     "final:world.bodyCount\n0,0.1,"));
    REQUIRE(swept.rows().size() == 8);
    for (const auto& row : swept.rows()) {
        CHECK(row[2] == Approx(row[1] / 2 * 0.5));
        CHECK(row[3] == 2 + row[0]);
    }
    words.back() = "1";
    CHECK(runProgram(shop, words).out == swept.out);
}

TEST_CASE("a saved run replays to the same hash in a new process", "[cli]") {
    Workshop shop;
    const std::string ball = shop.write("ball.json", fallingBall);
    const Outcome ran = runProgram(
        shop, {"run", ball, "--steps", "40", "--set", "ball.velocity.x=1", "--at",
               "0.2:ball.torque=3", "--trace", "world.hash", "--save-run", shop.path("a.run")});
    const Outcome replayed =
        runProgram(shop, {"replay", shop.path("a.run"), "--trace", "world.hash"});
    CHECK(replayed.status == 0);
    REQUIRE(replayed.rows().size() == 41);
    CHECK(replayed.out == ran.out);

    std::filesystem::remove(ball);
    CHECK(runProgram(shop, {"run", shop.path("a.run"), "--steps", "40", "--trace", "world.hash"})
              .out == ran.out);

    std::string text = shop.read("a.run");
    shop.write("a.run", text.replace(text.find("torque"), 6, "angle"));
    const Outcome changed = runProgram(shop, {"replay", shop.path("a.run")});
    CHECK(changed.status == 1);
    CHECK_THAT(changed.err, Contains("has changed"));
}

} // namespace fulcrum::testing
