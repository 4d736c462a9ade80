// The fuzz targets, on their seeds and on damaged copies that are the same on every run.
#include "engine/io/io_support.hpp"
#include "fuzz/targets.hpp"

#include <set>

namespace fulcrum::fuzz {

TEST_CASE("Each parser takes its seeds, and takes or refuses damaged copies", "[fuzz]") {
    constexpr int rounds = 250;
    for (const Target& target : targets()) {
        INFO(target.name);
        const std::filesystem::directory_iterator folder(std::filesystem::path(FULCRUM_SOURCE_DIR) /
                                                         "tests/fuzz/seeds" / target.name);
        std::vector<std::string> seeds;
        for (const auto& file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
            INFO(file);
            seeds.push_back(io_test::contentOf(file));
            CHECK(target.takes(seeds.back()));
        }
        REQUIRE(!seeds.empty());
        std::mt19937 random(11);
        int taken = 0;
        for (int round = 0; round < rounds; ++round) {
            const std::string damaged = io_test::mutated(seeds[random() % seeds.size()], random);
            INFO(damaged);
            CHECK_NOTHROW(taken += target.takes(damaged) ? 1 : 0);
        }
        CHECK(taken > 0);
        CHECK(taken < rounds);
    }
}

} // namespace fulcrum::fuzz
