// Times the preparing of a frame beside the step that it shows, on one thread and with no display.
// Usage: bench_frame [SCENE...]
#include "ui/context/view.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdio>

namespace fulcrum::bench {
namespace {

constexpr int frames = 200;

/// Wall times, in milliseconds.
class Laps {
public:
    template <class Work> double time(const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const auto taken = std::chrono::steady_clock::now() - start;
        return add(std::chrono::duration<double, std::milli>(taken).count());
    }
    double add(double time) { return times_.emplace_back(time); }
    double median() {
        std::ranges::sort(times_);
        return times_[times_.size() / 2];
    }

private:
    std::vector<double> times_;
};

/// All that the window does between a step and its one upload.
void prepare(ui::View& view, host::Session& session, double seconds) {
    view.refresh(session.player);
    view.advance(session.player, seconds);
    const render::Layers layers;
    const render::Stage stage{view.canvas, session.player.world(), view.figures,
                              render::darkPalette, layers};
    view.canvas.begin(view.camera);
    render::drawBodies(stage);
    render::drawJoints(stage, view.loads);
}

void measure(const std::string& scene) {
    host::Session session;
    session.player.setExecution({.threads = 1});
    session.open(scene);
    ui::View view;
    const Bounds window{{}, {1920, 1080}};
    view.resize(window, window);
    view.frameScene(session);

    // Every frame falls midway between two steps, so every pose is interpolated.
    const double seconds = session.player.world().def().timeStep;
    session.player.advance(seconds / 2);
    Laps steps;
    Laps advances;
    Laps keeping;
    Laps preparing;
    for (int frame = 0; frame < frames; ++frame) {
        const double advance =
            advances.time([&] { session.player.advance(seconds, {}, infinity); });
        keeping.add(advance - steps.add(session.player.world().profile().total));
        preparing.time([&] { prepare(view, session, seconds); });
    }
    const WorldCounts counts = session.player.world().counts();
    fmt::print("| {} | {} | {} | {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} |\n", scene, counts.bodies,
               counts.joints, view.canvas.instances().size(), steps.median(), keeping.median(),
               preparing.median(), (keeping.median() + preparing.median()) / steps.median());
}

} // namespace
} // namespace fulcrum::bench

int main(int argc, char** argv) {
    try {
        std::vector<std::string> scenes(argv + 1, argv + argc);
        if (scenes.empty()) {
            scenes = {"many-pyramids", "joint-grid", "junkyard", "washer"};
        }
        fmt::print("Medians of {} frames of 1920 by 1080, each of one draw call.\n\n"
                   "| Scene | Bodies | Joints | Instances | Step, ms | Keeping the last poses, ms "
                   "| Preparing, ms | Both over the step |\n|---|--:|--:|--:|--:|--:|--:|--:|\n",
                   fulcrum::bench::frames);
        std::ranges::for_each(scenes, fulcrum::bench::measure);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_frame: %s\n", error.what());
        return 2;
    }
}
