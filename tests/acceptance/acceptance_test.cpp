// Run one with: engine_tests "[acceptance]" -c NAME
#include "case.hpp"

#include <fulcrum/scene_file.hpp>

#include <catch2/catch.hpp>

namespace fulcrum::acceptance {

TEST_CASE("The core cases have their known answers", "[acceptance][core]") {
    static const std::vector<Case> cases = casesOf("core");
    for (const Case& test : cases) {
        DYNAMIC_SECTION(test.name) { check(test); }
    }
}

TEST_CASE("The hard cases have their known answers", "[acceptance][hard]") {
    static const std::vector<Case> cases = casesOf("hard");
    for (const Case& test : cases) {
        DYNAMIC_SECTION(test.name) { check(test); }
    }
}

TEST_CASE("The cases of commonly reported faults have their known answers",
          "[acceptance][reports]") {
    static const std::vector<Case> cases = casesOf("reports");
    for (const Case& test : cases) {
        DYNAMIC_SECTION(test.name) { check(test); }
    }
}

TEST_CASE("Every case loads without a warning, and is the same scene once saved", "[io]") {
    for (const char* set : {"core", "hard"}) {
        for (const Case& test : casesOf(set)) {
            INFO(test.name);
            LoadedScene first = parseScene(test.scene.dump());
            CAPTURE(first.warnings);
            CHECK(first.warnings.empty());
            World second = parseScene(sceneText(first.world)).world;
            for (int i = 0; i < 3; ++i) {
                first.world.step();
                second.step();
            }
            CHECK(sceneText(second) == sceneText(first.world));
        }
    }
}

TEST_CASE("A case's measures are those of its trace", "[io]") {
    const Trace trace{.times = {0, 1, 2, 3, 4, 5}, .columns = {{"v", {0, 4, 0, 0, 4, 1}}}};
    const auto measure = [&](const char* name, double from = 0) {
        return measured(trace, {.path = "v", .measure = name, .from = from});
    };
    CHECK(measure("final") == 1);
    CHECK(measure("min", 4) == 1);
    CHECK(measure("max") == 4);
    CHECK(measure("range", 4) == 3);
    CHECK(measure("rise", 1) == 4);
    CHECK(measure("rise", 4) == 0);
    CHECK(measure("mean") == 1.5);
    CHECK(measure("slope") == 0.2);
    CHECK(measure("period") == 3);
    CHECK(measure("rise", 1) == 4);
    CHECK(measure("rise", 4) == 0);
}

} // namespace fulcrum::acceptance
