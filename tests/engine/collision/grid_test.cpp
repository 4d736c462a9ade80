#include "state/grid.hpp"

#include "solver/kit.hpp"

#include <catch2/catch.hpp>

#include <set>

namespace fulcrum::kit {
namespace {

using detail::Grid;
using Overlaps = std::set<std::pair<std::uint32_t, std::uint32_t>>;

constexpr std::uint32_t itemCount = 120;

Overlaps allOverlaps(const Grid& grid) {
    Overlaps found;
    for (std::uint32_t a = 0; a < itemCount; ++a) {
        for (std::uint32_t b = a + 1; b < itemCount && grid.has(a); ++b) {
            if (grid.has(b) && grid.bounds(a).overlaps(grid.bounds(b))) {
                found.emplace(a, b);
            }
        }
    }
    return found;
}

/// Nudges, throws, adds and removes boxes from 1 cm to 30 m wide.
void stir(Grid& grid, Dice& dice, Vec2 origin) {
    for (std::uint32_t id = 0; id < itemCount; ++id) {
        const Grid::Kinds kind = id % 5 == 0 ? Grid::Fixed : Grid::Loose;
        if (!grid.has(id) || dice.chance(0.05)) {
            const Vec2 at = origin + dice.point(8);
            const double size = std::pow(10, dice.between(-2, 1.5));
            grid.place(id, {at, at + Vec2{size, size * dice.between(0.05, 1)}}, kind);
        } else if (dice.chance(0.03)) {
            grid.erase(id);
        } else if (dice.chance(0.5)) {
            const Vec2 shift = dice.point(dice.chance(0.5) ? 0.002 : 0.3);
            grid.place(id, {grid.bounds(id).min + shift, grid.bounds(id).max + shift}, kind);
        }
    }
}

} // namespace

TEST_CASE("The grid reports each new overlap once, and nothing false", "[collision]") {
    const double far = GENERATE(0.0, -1e7);
    Dice dice(11);
    Grid grid;
    Overlaps before;
    std::size_t fresh = 0;
    for (int round = 0; round < 60; ++round) {
        stir(grid, dice, {far, -far});
        Overlaps told;
        bool repeated = false;
        for (const Grid::Move& move : grid.moves()) {
            grid.searchNew(move, [&](std::uint32_t other) {
                repeated |= !told.emplace(std::minmax(move.id, other)).second;
            });
        }
        grid.settle();
        const Overlaps now = allOverlaps(grid);
        REQUIRE_FALSE(repeated);
        REQUIRE(std::ranges::includes(now, told));
        fresh += told.size();
        told.merge(before);
        REQUIRE(std::ranges::includes(told, now));
        before = now;
    }
    CHECK(fresh > 2000);
}

TEST_CASE("A search of the grid finds what a look at every box does", "[collision]") {
    Dice dice(12);
    Grid grid;
    for (int round = 0; round < 200; ++round) {
        stir(grid, dice, {});
        const Vec2 at = dice.point(10);
        const Bounds region = Bounds{at, at}.padded(std::pow(10, dice.between(-3, 4)));
        std::multiset<std::uint32_t> found;
        std::multiset<std::uint32_t> wanted;
        grid.search(region, [&](std::uint32_t id) { found.insert(id); });
        for (std::uint32_t id = 0; id < itemCount; ++id) {
            if (grid.has(id) && grid.bounds(id).overlaps(region)) {
                wanted.insert(id);
            }
        }
        REQUIRE(found == wanted);
    }
}

} // namespace fulcrum::kit
