// Times inputs that could cost the square of their size, beside a tenth of each, and prints a
// Markdown table. Each run is a process of its own, so that its peak memory is its own.
#include <fulcrum/scene_file.hpp>

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <functional>
#include <random>

namespace fulcrum::bench {
namespace {

struct Input {
    const char* name;
    int size;
    int steps;
    std::function<void(World&, int)> build;
};

struct Cost {
    double seconds = infinity;
    double megabytes = 0;
};

void addSpiral(World& world, int vertices, BodyType type) {
    std::vector<Vec2> outline;
    for (int i = 0; i < vertices; ++i) {
        const double angle = 0.1 * std::min(i, vertices - 1 - i);
        const double radius = (2 * i < vertices ? 2 : 1.5) + angle / (2 * pi);
        outline.push_back(rotate(rotation(angle), {radius, 0}));
    }
    world.add(BodyDef{.type = type, .shapes = {{.geometry = Polygon{outline}}}});
}

/// Rows of shot, 5 cm apart, at 1,400 m/s.
void addVolley(World& world, int count, int abreast, double heading, bool bullet) {
    const Rotation way = rotation(heading);
    for (int i = 0; i < count; ++i) {
        const auto [row, place] = std::div(i, abreast);
        world.add(BodyDef{.position = rotate(way, {0.05 * row, 0.05 * place}),
                          .velocity = rotate(way, {1400, 0}),
                          .bullet = bullet,
                          .shapes = {{.geometry = Circle{0.01}}}});
    }
}

void addClump(World& world, int count, const std::function<Geometry(int)>& shapeOf) {
    world.add(BodyDef{
        .type = BodyType::Static, .position = {0, -3}, .shapes = {{.geometry = Box{{400, 1}}}}});
    for (int i = 0; i < count; ++i) {
        world.add(BodyDef{.shapes = {{.geometry = shapeOf(i)}}});
    }
}

Geometry mixedShape(int i) {
    const double size = 0.1 + 0.009 * (i * 37 % 100);
    return i % 2 == 0 ? Geometry{Circle{size / 2}} : Box{{size, size / 2}};
}

/// A Tiled map, 1000 cells wide. The time includes that of writing its text.
void openMap(World& world, int cells, const std::function<bool(int, double)>& isSolid) {
    constexpr int width = 1000;
    const int height = cells / width;
    std::string text = fmt::format(R"(<map tilewidth="16" tileheight="16"><tileset firstgid="1"/>
        <layer name="ground" width="{}" height="{}"><data encoding="csv">)",
                                   width, height);
    for (int i = 0; i < cells; ++i) {
        text += isSolid(i % width, static_cast<double>(i) / cells) ? "1," : "0,";
    }
    world = parseScene(text + "</data></layer></map>", "map", {.solidLayers = {"ground"}}).world;
}

void openHills(World& world, int cells) {
    openMap(world, cells,
            [](int x, double depth) { return depth > 0.5 + 0.2 * rotation(x / 30.0).s; });
}

void openNoise(World& world, int cells) {
    std::mt19937 random(1);
    openMap(world, cells, [&](int, double) { return random() % 2 == 0; });
}

/// The least processor time of three runs.
Cost measure(const Input& input, int size) {
    Cost cost;
    for (int run = 0; run < 3; ++run) {
        const pid_t child = fork();
        if (child == 0) {
            World world;
            world.setExecution({.threads = 1});
            input.build(world, size);
            for (int step = 0; step < input.steps; ++step) {
                world.step();
            }
            _exit(0);
        }
        int status = 1;
        rusage usage{};
        if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
            throw Error(fmt::format("{} did not finish", input.name));
        }
        const auto secondsOf = [](timeval time) {
            return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
        };
        cost = {std::min(cost.seconds, secondsOf(usage.ru_utime) + secondsOf(usage.ru_stime)),
                static_cast<double>(usage.ru_maxrss) * 1024e-6};
    }
    return cost;
}

std::vector<Input> inputs() {
    const auto spiral = [](BodyType type) {
        return [=](World& world, int size) { addSpiral(world, size, type); };
    };
    const auto volley = [](int abreast, double heading, bool bullet) {
        return [=](World& world, int size) { addVolley(world, size, abreast, heading, bullet); };
    };
    const auto clump = [](Geometry (*shapeOf)(int)) {
        return [=](World& world, int size) { addClump(world, size, shapeOf); };
    };
    return {
        {"A static spiral outline", 20'000, 1, spiral(BodyType::Static)},
        {"A dynamic one", 20'000, 1, spiral(BodyType::Dynamic)},
        {"Shot at 1,400 m/s, all abreast and aslant", 5000, 60, volley(5000, pi / 4, false)},
        {"The same in rows of ten, as bullets", 5000, 60, volley(10, 0, true)},
        {"Balls made at one point", 3000, 120, clump([](int) -> Geometry { return Circle{0.25}; })},
        {"Boxes", 3000, 120, clump([](int) -> Geometry { return Box{}; })},
        {"Both, of 0.1 to 1 m", 3000, 120, clump(mixedShape)},
        {"A Tiled map of hills, in cells", 1'000'000, 1, openHills},
        {"One with half its cells solid, at random", 1'000'000, 1, openNoise}};
}

} // namespace
} // namespace fulcrum::bench

int main() try {
    using namespace fulcrum::bench;
    fmt::print("| Input | Size | Steps | Seconds | Times a tenth of it | Peak, MB |\n"
               "|---|--:|--:|--:|--:|--:|\n");
    for (const Input& input : inputs()) {
        const Cost tenth = measure(input, input.size / 10);
        const Cost whole = measure(input, input.size);
        fmt::print("| {} | {} | {} | {:.2f} | {:.0f} | {:.0f} |\n", input.name, input.size,
                   input.steps, whole.seconds, whole.seconds / tenth.seconds, whole.megabytes);
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
