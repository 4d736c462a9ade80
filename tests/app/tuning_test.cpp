#include "host/document/edits.hpp"

#include <catch2/catch.hpp>

using namespace fulcrum::host;

TEST_CASE("a tuned value replaces the earlier one of its path", "[tuning]") {
    Edits edits;
    remember(edits, {Assignment{"pin.damping", "1"}});
    remember(edits, {Assignment{"pin.frequency", "2"}});
    remember(edits, {Assignment{"pin.damping", "3"}});
    CHECK(tuningIn(edits) == Tuning{{"pin.frequency", "2"}, {"pin.damping", "3"}});
}

TEST_CASE("a tuned value keeps its place among changes of scale", "[tuning]") {
    Edits edits;
    remember(edits, {Assignment{"world.scale", "150"}});
    remember(edits, {Assignment{"world.scale", "200"}});
    remember(edits, {Assignment{"rope.max", "2"}});
    remember(edits, {Assignment{"world.scale", "50"}});
    CHECK(tuningIn(edits) ==
          Tuning{{"world.scale", "200"}, {"rope.max", "2"}, {"world.scale", "50"}});
}
