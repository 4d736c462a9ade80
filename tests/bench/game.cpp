// Times what a game does between steps, in a large terrain and in one a hundredth of its size, and
// prints a Markdown table.
#include <fulcrum/fulcrum.hpp>

#include <fmt/core.h>

#include <chrono>

namespace fulcrum::bench {
namespace {

struct Field {
    World world{};
    std::vector<ShapeHandle> tiles{};

    /// Ten rows of tiles, with a hundred crates on them.
    explicit Field(int count) {
        const BodyId land = world.add(BodyDef{.type = BodyType::Static});
        for (int i = 0; i < count; ++i) {
            const auto [column, row] = std::div(i, 10);
            tiles.push_back(world.add(land, {Box{}, {1.0 * column, -0.5 - row}}));
        }
        for (int i = 0; i < 100; ++i) {
            world.add(BodyDef{.position = {1.0 * i, 0.3}, .shapes = {{Box{{0.6, 0.6}}}}});
        }
        world.advance(0.2);
    }
};

/// The median of many calls, in microseconds.
double timeOf(const std::function<void(std::size_t)>& call) {
    std::vector<double> times;
    for (std::size_t i = 0; i < 21; ++i) {
        const auto start = std::chrono::steady_clock::now();
        call(i);
        const auto taken = std::chrono::steady_clock::now() - start;
        times.push_back(std::chrono::duration<double, std::micro>(taken).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

std::vector<std::pair<const char*, double>> measure(int tiles) {
    Field field(tiles);
    World& world = field.world;
    const std::vector<std::byte> bytes = world.snapshot();
    const Vec2 along{0.1 * tiles, 0};
    const auto ray = [&](std::size_t) { castRay(world, {-2, -3.5}, along); };
    const auto dig = [&](std::size_t i) { world.remove(field.tiles[40 * i]); };
    const auto fill = [&](std::size_t i) {
        world.add(field.tiles[0].body, {Box{}, {4.0 * static_cast<double>(i), -0.5}});
    };
    return {{"A ray along the whole terrain, µs", timeOf(ray)},
            {"Digging a tile out, µs", timeOf(dig)},
            {"Putting it back, µs", timeOf(fill)},
            {"`snapshot`, µs", timeOf([&](std::size_t) { static_cast<void>(world.snapshot()); })},
            {"`fromSnapshot`, µs", timeOf([&](std::size_t) { World::fromSnapshot(bytes); })},
            {"Its size, kB", 1e-3 * static_cast<double>(bytes.size())}};
}

} // namespace
} // namespace fulcrum::bench

int main() try {
    const auto small = fulcrum::bench::measure(1000);
    const auto large = fulcrum::bench::measure(100'000);
    fmt::print("| | 1,000 tiles | 100,000 tiles |\n|---|--:|--:|\n");
    for (std::size_t i = 0; i < small.size(); ++i) {
        fmt::print("| {} | {:.1f} | {:.1f} |\n", small[i].first, small[i].second, large[i].second);
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
