// How long the testbed makes its user wait: for a scrub, a preview, a tune, rules, and the panels
// of a large scene. It prints a table, and judges nothing. Its arguments choose among `scrub`,
// `preview`, `tune`, `rules` and `panels`; with none it does all.
#include "host/analysis/preview.hpp"
#include "host/analysis/tune.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/graphics.hpp"

#include <fmt/core.h>

#include <unistd.h>

#include <random>

namespace fulcrum {
namespace {

/// Runs `work` so many times, after `before` each time, and prints the spread of its wall times.
void report(std::string_view name, std::size_t count, const std::function<void()>& work,
            const std::function<void()>& before = {}) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    while (times.size() < count) {
        if (before) {
            before();
        }
        const auto began = Clock::now();
        work();
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
    }
    std::ranges::sort(times);
    fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} |\n", name, times[count / 2],
               times[count * 95 / 100], times.back());
}

/// Boxes in a bin, `columns` wide, which never sleep. One in ten is pinned to its neighbour.
void openBin(host::Session& session, int bodies, int columns) {
    World world({.sleep = false});
    const double half = 0.3 * columns + 1;
    world.add(BodyDef{.type = BodyType::Static,
                      .shapes = {{Chain{{{-half, 1000}, {-half, 0}, {half, 0}, {half, 1000}}}}}});
    BodyId last;
    for (int i = 0; i < bodies; ++i) {
        const int row = i / columns;
        const Vec2 place{0.6 * (i % columns) - 0.3 * columns + 0.2 * (row % 2), 0.3 + 0.55 * row};
        const BodyId body = world.add(BodyDef{
            .name = fmt::format("box-{}", i), .position = place, .shapes = {{Box{{0.5, 0.5}}}}});
        if (i % 10 == 1) {
            world.add(JointDef{
                .kind = Pivot{}, .bodyA = last, .bodyB = body, .anchor = place - Vec2{0.3, 0}});
        }
        last = body;
    }
    const auto file =
        std::filesystem::temp_directory_path() / fmt::format("fulcrum-bin-{}.json", getpid());
    writeFileAtomically(file, sceneText(world));
    session.open(file);
    std::filesystem::remove(file);
}

void scrub() {
    constexpr std::uint64_t minute = 3600;
    host::Session session;
    openBin(session, 1000, 50);
    ui::View view;
    std::mt19937_64 random(1);
    for (const std::uint64_t minutes : {1U, 3U}) {
        session.player.seek(session.player.timeline().lastStep());
        while (session.player.world().stepCount() < minutes * minute) {
            session.player.step();
        }
        report(fmt::format("scrub in the last of {} min, 1,000 bodies awake, {} MiB", minutes,
                           session.player.timeline().memoryUse() >> 20U),
               200, [&] {
                   session.player.seek(minutes * minute - random() % minute);
                   view.refresh(session.player);
               });
    }
}

void preview() {
    host::Session session;
    session.open("car");
    session.editor.assign("scene.keys.right=1");
    report(
        "preview of 3 s, all the bodies of `car`, driving", 100,
        [&] {
            host::forecast(session.player.timeline().future(session.player.simulation(), 180),
                           session.player.world().bodies(), 3);
        },
        [&] {
            for (int i = 0; i < 6; ++i) {
                session.player.step();
            }
        });
}

void tune() {
    using Goal = host::TunePlan::Goal;
    host::Session session;
    session.open("car");
    const host::TunePlan plan{
        .varied = {{{"carRear.suspensionFrequency"}, 1, 10}, {{"carRear.suspensionDamping"}, 0, 2}},
        .goals = {{{host::findMeasure("peak"), "carRear.translation"}, Goal::Kind::AtMost, 0.2},
                  {{host::findMeasure("rms"), "car.acceleration.y"}, Goal::Kind::Least}},
        .duration = {4}};
    report("tune of two values of `car` over 4 s", 5, [&] {
        host::Tune(session.document, {}, session.document.start(), plan,
                   host::replaying(session, plan.paths()))
            .wait();
    });
}

/// Each reads three paths and a variable, and asks whether two bodies touch.
void rules() {
    for (const int count : {0, 100}) {
        host::Session session;
        session.open("car");
        host::Script script{.variables = {{"count"}}};
        for (int i = 0; i < count; ++i) {
            script.rules.push_back(
                {fmt::format(
                     "car.position.x > {} + scene.count and abs(carRear.speed) > 20 rpm and "
                     "car.angle < 60deg and touching(carRearWheel, road)",
                     i),
                 {{"scene.count", "scene.count + 1"}}});
        }
        session.editor.setScript("Rules", script);
        host::Simulation run = session.player.simulation();
        report(
            fmt::format("1,000 steps of `car` with {} rules", count), 5,
            [&] {
                for (int i = 0; i < 1000; ++i) {
                    run.step();
                }
            },
            [&] { run = session.player.simulation(); });
    }
}

void panels(ui::Graphics& graphics, int bodies) {
    const Vec2 size{1360, 850};
    host::Session session;
    openBin(session, bodies, 500);
    ui::Context context{session};
    ui::Layout layout;
    context.plots.toggle(session.player, session.player.simulation().path("world.energy"));
    const auto frames = [&](std::string_view what, const char* page) {
        report(
            fmt::format("panels, {} bodies: {}", bodies, what), 20,
            [&] {
                ImGui::NewFrame();
                layout.draw(context, size);
                ImGui::Render();
            },
            [&] {
                context.step();
                context.view.refresh(session.player);
                context.dock = page;
                graphics.beginFrame(false, 1, 1);
                ImGui::GetIO().DisplaySize = ui::toIm(size);
            });
    };
    context.select(WholeWorld{});
    frames("the world, and a plot", "plots");
    context.select(*session.player.world().findBody("box-7"));
    frames("a body, and the joint table", "joint table");
    const std::vector<BodyId> all = session.player.world().bodies();
    context.selectAll({all.begin(), all.end()});
    frames("all selected, and the sweep", "sweep");
}

} // namespace
} // namespace fulcrum

int main(int argc, char** argv) try {
    const std::vector<std::string_view> parts(argv + 1, argv + argc);
    const auto wanted = [&](std::string_view part) {
        return parts.empty() || std::ranges::count(parts, part) > 0;
    };
    fmt::print("| | median, ms | 95th percentile | worst |\n|---|---|---|---|\n");
    if (wanted("scrub")) {
        fulcrum::scrub();
    }
    if (wanted("preview")) {
        fulcrum::preview();
    }
    if (wanted("tune")) {
        fulcrum::tune();
    }
    if (wanted("rules")) {
        fulcrum::rules();
    }
    if (wanted("panels")) {
        fulcrum::ui::Graphics graphics(fulcrum::ui::Graphics::Mode::Offscreen);
        fulcrum::panels(graphics, 1000);
        fulcrum::panels(graphics, 50'000);
    }
    return 0;
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
