// Times Fulcrum beside the system's Box2D, and prints Markdown tables.
// Usage: bench_speed [STEPS]
#include "peer.hpp"

#include <charconv>
#include <chrono>
#include <numeric>

namespace fulcrum::bench {
namespace {

/// The wall time of each of an engine's steps, in milliseconds.
class StepTimes {
public:
    template <class Engine> void step(Engine& engine) {
        const auto start = std::chrono::steady_clock::now();
        engine.step();
        const auto taken = std::chrono::steady_clock::now() - start;
        times_.push_back(std::chrono::duration<double, std::milli>(taken).count());
    }

    [[nodiscard]] double mean() const {
        return std::reduce(times_.begin(), times_.end()) / static_cast<double>(times_.size());
    }

    [[nodiscard]] double median() const {
        std::vector<double> sorted = times_;
        std::ranges::sort(sorted);
        return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
    }

private:
    std::vector<double> times_;
};

World sleeplessWorld() {
    World world(WorldDef{.gravity = {0, -10}, .sleep = false});
    world.setExecution({.threads = 1});
    return world;
}

/// The scene large_pyramid, from Erin Catto's Box2D benchmarks. The top box is the last body.
World largePyramid() {
    constexpr int rows = 100;
    World world = sleeplessWorld();
    world.add(BodyDef{.type = BodyType::Static,
                      .position = {0, -1},
                      .shapes = {{.geometry = Box{.size = {200, 2}}, .friction = 0.6}}});
    for (int row = 0; row < rows; ++row) {
        for (int place = 0; place < rows - row; ++place) {
            world.add(BodyDef{.position = {(1 - rows + row) / 2.0 + place, 0.5 + row},
                              .shapes = {{.geometry = Box{}, .friction = 0.6}}});
        }
    }
    return world;
}

/// A level chain of 1 kg links, pinned at the origin, with a ball of 1000 kg at its end.
World ballAndChain(int links) {
    constexpr double pitch = 0.25;
    constexpr double radius = 0.5;
    World world = sleeplessWorld();
    BodyId last = ground;
    const auto append = [&](double start, double size, double mass, const Geometry& geometry) {
        const BodyId next = world.add(BodyDef{.position = {start + size / 2, 0},
                                              .mass = mass,
                                              .shapes = {{.geometry = geometry, .masks = 0}}});
        world.add(
            JointDef{.kind = Pivot{}, .bodyA = last, .bodyB = next, .anchor = Vec2{start, 0}});
        last = next;
    };
    for (int link = 0; link < links; ++link) {
        append(link * pitch, pitch, 1, Box{.size = {pitch, 0.05}});
    }
    append(links * pitch, 2 * radius, 1000, Circle{radius});
    return world;
}

void comparePyramids(int steps) {
    World one = largePyramid();
    World two = one;
    two.setExecution({.threads = 2});
    Peer peer(one);
    const BodyId top = one.bodies().back();
    const double height = one.state(top).centre.y;

    // The engines take turns, so that a drift in the machine's speed falls on all alike.
    StepTimes oneTimes;
    StepTimes twoTimes;
    StepTimes peerTimes;
    for (int i = 0; i < steps; ++i) {
        oneTimes.step(one);
        twoTimes.step(two);
        peerTimes.step(peer);
    }

    fmt::print(
        "large_pyramid, from Erin Catto's Box2D benchmarks: {} boxes, sleep off, {} steps.\n\n"
        "| Engine | Threads | Median ms per step | Speed, Box2D = 1 | Top box sinks, m |\n"
        "|---|--:|--:|--:|--:|\n",
        one.counts().bodies - 1, steps);
    const auto row = [&](std::string_view engine, unsigned threads, const StepTimes& times,
                         double y) {
        fmt::print("| {} | {} | {:.2f} | {:.1f} | {:.3f} |\n", engine, threads, times.median(),
                   peerTimes.median() / times.median(), height - y);
    };
    row("Fulcrum", one.profile().threads, oneTimes, one.state(top).centre.y);
    row("Fulcrum", two.profile().threads, twoTimes, two.state(top).centre.y);
    row(peerName(), 1, peerTimes, peer.body(top)->GetPosition().y);
}

void compareChains(int steps) {
    fmt::print("\nA chain of 1 kg links with a 1000 kg ball, dropped from level: one thread, "
               "{0} steps.\n\n"
               "| Links | Fulcrum, mean ms per step | µs per link | Largest gap, m "
               "| {1}, mean ms per step | Largest gap, m |\n"
               "|--:|--:|--:|--:|--:|--:|\n",
               steps, peerName());
    for (const int links : {100, 1'000, 10'000}) {
        World world = ballAndChain(links);
        Peer peer(world);
        StepTimes times;
        StepTimes peerTimes;
        double gap = 0;
        double peerGap = 0;
        for (int i = 0; i < steps; ++i) {
            times.step(world);
            gap = std::max(gap, world.maxJointError());
            peerTimes.step(peer);
            peerGap = std::max(peerGap, peer.maxJointError());
        }
        fmt::print("| {} | {:.3f} | {:.2f} | {:.2g} | {:.3f} | {:.3g} |\n", links, times.mean(),
                   1000 * times.mean() / links, gap, peerTimes.mean(), peerGap);
    }
}

int stepsFrom(std::span<char* const> arguments) {
    if (arguments.empty()) {
        return 200;
    }
    const std::string_view text = arguments.front();
    int steps = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), steps).ptr;
    if (arguments.size() > 1 || end != text.data() + text.size() || steps < 1) {
        throw Error("the only argument is the number of steps, a whole number above 0");
    }
    return steps;
}

} // namespace
} // namespace fulcrum::bench

int main(int argc, char** argv) {
    try {
        const int steps = fulcrum::bench::stepsFrom({argv + 1, argv + argc});
        fulcrum::bench::comparePyramids(steps);
        fulcrum::bench::compareChains(steps);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_speed: %s\n", error.what());
        return 2;
    }
}
