// A page has no threads, and gives its tasks turns. However short those are, the answers must
// agree.
#include "host/analysis/preview.hpp"
#include "host/analysis/replay_sweep.hpp"
#include "host/analysis/traces.hpp"
#include "host/analysis/tune.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::testing {
namespace {

void openThrow(host::Session& session) {
    session.create();
    session.editor.add("Ball", [](World& world) {
        world.add(BodyDef{
            .name = "ball", .position = {0, 9}, .velocity = {3, 4}, .shapes = {{Circle{0.1}}}});
    });
}

/// Gives turns that are over at once, and so hold one step each. Returns how many it took.
int turnsWhile(platform::Turns& turns, const std::function<bool()>& busy) {
    int count = 0;
    for (; busy(); ++count) {
        turns.give({});
    }
    return count;
}

} // namespace

TEST_CASE("a sweep in turns gives what it gives on threads, and can be stopped", "[turns]") {
    host::Session session(host::Catalogue{{}});
    openThrow(session);
    const host::SweepPlan plan{.path = "ball.velocity.y",
                               .range = {1, 4, 4},
                               .seconds = 0.5,
                               .measured = "ball.position.y"};
    const auto onThreads = host::startSweep(session, plan);
    onThreads->wait();

    platform::Turns turns;
    auto sweep = host::startSweep(session, plan);
    CHECK(turnsWhile(turns, [&] { return sweep->running(); }) >= 4 * 30);
    CHECK(host::sweepCsv(plan, sweep->runs()) == host::sweepCsv(plan, onThreads->runs()));

    sweep = host::startSweep(session, plan);
    turnsWhile(turns, [&] { return !sweep->runs()[0].done; });
    sweep->stop();
    CHECK_FALSE(sweep->running());
    CHECK(std::ranges::count(sweep->runs(), true, &host::SweepRun::done) == 1);
}

TEST_CASE("a tune in turns tries what it tries on threads", "[turns]") {
    host::Session session(host::Catalogue{{}});
    openThrow(session);
    const host::Measure& last = host::findMeasure("final");
    const host::TunePlan plan{
        .varied = {{{"ball.velocity.x"}, 0, 9}, {{"ball.velocity.y"}, 0, 9}},
        .goals = {{{last, "ball.position.x"}, {}, 0.2}, {{last, "ball.position.y"}, {}, 9.3}},
        .duration = {.steps = 3}};
    const auto start = [&] {
        return std::make_unique<host::Tune>(session.document, host::Player(),
                                            session.document.start(), plan,
                                            host::replaying(session, plan.paths()));
    };
    const auto onThreads = start();
    onThreads->wait();

    platform::Turns turns;
    const auto tune = start();
    CHECK(turnsWhile(turns, [&] { return tune->running(); }) > 10);
    const host::Tuned best = tune->best().value_or(host::Tuned{});
    CHECK(best.met);
    CHECK(best.values == onThreads->best().value_or(host::Tuned{}).values);
    CHECK(tune->runs() == onThreads->runs());
}

TEST_CASE("a preview and a late trace are made in turns", "[turns]") {
    host::Session session(host::Catalogue{{}});
    openThrow(session);
    host::Player& player = session.player;
    const BodyId ball = player.world().bodies().back();
    platform::Turns turns;
    host::Preview preview;
    CHECK(turnsWhile(turns, [&] {
              preview.update(player.timeline(), player.simulation(), {ball}, 0.5);
              return preview.busy();
          }) >= 30);

    std::deque heights{9.0};
    for (int step = 0; step < 30; ++step) {
        player.stepOrThrow();
        heights.push_back(player.world().state(ball).pose.position.y);
    }
    CHECK(preview.latest().trails.at(0).points.back().centre == player.world().state(ball).centre);

    host::Traces traces;
    traces.add(player.simulation().path("ball.position.y"));
    CHECK(turnsWhile(turns, [&] {
              traces.update(player.timeline());
              return std::isnan(traces.values(0).back());
          }) >= 30);
    CHECK(traces.values(0) == heights);
}

TEST_CASE("a task in turns hands on what its work throws, and ends its work when destroyed",
          "[turns]") {
    platform::Turns turns;
    platform::Task<int> failing([](const platform::Turn&) -> int { throw Error("no"); });
    turns.give({});
    CHECK(failing.done());
    CHECK_THROWS_AS(failing.take(), Error);

    bool ended = false;
    {
        const platform::Task<int> endless([&](const platform::Turn& turn) {
            ended = turn.stopped();
            return ended ? std::optional(0) : std::nullopt;
        });
        turns.give({});
        CHECK_FALSE(endless.done());
    }
    CHECK(ended);
}

} // namespace fulcrum::testing
