#include "host/document/tuning.hpp"

#include <catch2/catch.hpp>

using namespace fulcrum::host;

TEST_CASE("a tuned value replaces the earlier one of its path", "[tuning]") {
    Tuning tuning;
    remember(tuning, {"pin.damping", "1"});
    remember(tuning, {"pin.frequency", "2"});
    remember(tuning, {"pin.damping", "3"});
    CHECK(tuning == Tuning{{"pin.frequency", "2"}, {"pin.damping", "3"}});
}

TEST_CASE("a tuned value keeps its place among changes of scale", "[tuning]") {
    Tuning tuning;
    remember(tuning, {"world.scale", "150"});
    remember(tuning, {"world.scale", "200"});
    remember(tuning, {"rope.max", "2"});
    remember(tuning, {"world.scale", "50"});
    CHECK(tuning == Tuning{{"world.scale", "200"}, {"rope.max", "2"}, {"world.scale", "50"}});
}
