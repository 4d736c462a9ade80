// All that runs on several threads at once. The `threads` preset runs these under ThreadSanitizer.
#include "host/analysis/preview.hpp"
#include "host/analysis/replay_sweep.hpp"
#include "host/analysis/traces.hpp"
#include "host/analysis/tune.hpp"

#include <catch2/catch.hpp>

#include <latch>
#include <thread>

namespace fulcrum::testing {
namespace {

/// Rows of touching crates and balls on a floor. The top row is hinged into chains.
void openHeap(host::Session& session, int rows, int columns) {
    session.create();
    session.editor.add("Heap", [&](World& world) {
        world.add(
            BodyDef{.type = BodyType::Static, .position = {0, -1}, .shapes = {{Box{{400, 1}}}}});
        BodyId last = ground;
        for (int i = 0; i < rows * columns; ++i) {
            const int row = i / columns;
            const Vec2 at{1.0 * (i % columns), 1.0 * row};
            const Geometry shape = i % 3 == 0 ? Geometry(Circle{0.5}) : Box{{1, 1}};
            const BodyId body = world.add(
                BodyDef{.position = at, .velocity = {0.1 * row, -1}, .shapes = {{shape}}});
            if (row == rows - 1 && i % 5 != 0) {
                world.add(JointDef{.bodyA = last, .bodyB = body, .anchor = at - Vec2{0.5, 0}});
            }
            last = body;
        }
    });
    session.editor.set({session.player.world().bodies().back(), "name"}, std::string("top"));
}

} // namespace

TEST_CASE("the pool steps a world as one thread does, while copies of it run too", "[threads]") {
    constexpr int steps = 12;
    host::Session session(host::Catalogue{{}});
    openHeap(session, 10, 90);
    host::Player& player = session.player;
    player.setExecution({.threads = 3});
    const BodyId top = *player.world().findBody("top");
    const Path height = player.simulation().path("top.position.y");
    host::Preview preview;
    const auto lookAhead = [&, start = player] {
        preview.update(start.timeline(), start.simulation(), {top},
                       steps * start.world().def().timeStep);
    };
    lookAhead();
    REQUIRE(preview.busy());

    host::Traces traces;
    for (int step = 0; step < steps; ++step) {
        player.stepOrThrow();
        REQUIRE(player.world().profile().threads == 3);
        if (step == steps / 2) {
            traces.add(height); // whose past is replayed
        }
        traces.update(player.timeline());
    }
    traces.finish(player.timeline());
    CHECK(traces.values(0).back() == player.simulation().sample(height));
    while (preview.busy()) {
        std::this_thread::yield();
        lookAhead();
    }
    CHECK(preview.latest().trails.at(0).points.back().centre == player.world().state(top).centre);
}

TEST_CASE("the runs of a sweep are the same side by side as one by one", "[threads]") {
    host::Session session(host::Catalogue{{}});
    openHeap(session, 2, 5);
    const auto results = [&](unsigned threads) {
        std::latch allAtWork(threads);
        host::Sweep sweep(session.document, session.player,
                          {.ranges = {{0, 5, 6}},
                           .metrics = {{host::findMeasure("final"), "top.position.x"}},
                           .duration = {0.2},
                           .threads = threads,
                           .prepare = [&](host::Session& run, std::span<const double> values) {
                               if (values[0] < threads) {
                                   allAtWork.arrive_and_wait();
                               }
                               run.editor.set(run.player.simulation().path("top.velocity.x"),
                                              values[0]);
                           }});
        while (sweep.running()) { // as the window looks on
            static_cast<void>(sweep.runs());
            std::this_thread::yield();
        }
        std::vector<double> all;
        std::ranges::transform(sweep.runs(), std::back_inserter(all),
                               [](const host::SweepRun& run) { return run.results[0]; });
        return all;
    };
    const std::vector<double> alone = results(1);
    CHECK(alone.front() < alone.back());
    CHECK(results(3) == alone);
}

TEST_CASE("the scene may be edited while the window's sweep runs, and the sweep be stopped",
          "[threads]") {
    host::Session session(host::Catalogue{{}});
    openHeap(session, 2, 5);
    const auto sweep =
        host::startSweep(session, {.path = "top.mass", .range = {1, 2, 4}, .seconds = 1e6});
    session.editor.assign("top.mass=7");
    session.player.stepOrThrow();
    session.history.undo();
    CHECK(sweep->running());
    sweep->stop();
    CHECK_FALSE(sweep->running());
    CHECK(std::ranges::none_of(sweep->runs(), &host::SweepRun::done));
}

TEST_CASE("a tune is watched as it works, and gives what one thread gives", "[threads]") {
    host::Session session(host::Catalogue{{}});
    openHeap(session, 1, 1);
    const auto found = [&](unsigned threads) {
        const host::TunePlan plan{
            .varied = {{{"top.velocity.x"}, 0, 9}},
            .goals = {{{host::findMeasure("final"), "top.position.x"}, {}, 0.2}},
            .duration = {.steps = 3},
            .threads = threads};
        const host::Tune tune(session.document, {}, session.document.start(), plan,
                              host::replaying(session, plan.paths()));
        while (tune.running()) {
            static_cast<void>(tune.best());
            std::this_thread::yield();
        }
        CHECK(tune.best()->met);
        return tune.best()->values;
    };
    CHECK(found(3) == found(1));
}

} // namespace fulcrum::testing
