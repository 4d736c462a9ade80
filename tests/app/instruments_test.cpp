#include "workshop.hpp"

#include "host/analysis/preview.hpp"
#include "host/analysis/replay_sweep.hpp"
#include "host/analysis/traces.hpp"
#include "text/csv.hpp"

#include <random>

namespace fulcrum::testing {
namespace {

/// It weighs 10 N for each kilogram, and its cord takes 100 N.
host::Session& hangingWeight(Workshop& shop) {
    return shop.open(shop.write("weight.json", R"({"fulcrum": 1, "world": {"gravity": [0, -10]},
        "bodies": [{"name": "weight", "mass": 2, "shapes": [{"kind": "circle", "radius": 0.5}]}],
        "joints": [{"name": "-cord", "kind": "rope", "bodyB": "weight", "anchorA": [0, 2],
                    "maxForce": 100, "breakUnderForce": true}]})"));
}

/// Some steps, with a key held from the tenth to the thirtieth.
void driveBob(host::Session& session, int steps) {
    takeSteps(session, 10);
    session.editor.assign("scene.keys.right=1");
    takeSteps(session, 20);
    session.editor.assign("scene.keys.right=0");
    takeSteps(session, steps - 30);
}

} // namespace

TEST_CASE("peak loads are those up to the present step, wherever it is", "[instruments]") {
    Workshop shop;
    host::Session& session = hangingWeight(shop);
    const JointId cord = session.player.world().joints().front();
    const auto peak = [&] { return session.player.timeline().peaks().of(cord); };
    takeSteps(session, 30);
    session.editor.assign("weight.mass=5");
    takeSteps(session, 30);
    session.editor.assign("weight.mass=3");
    takeSteps(session, 30);
    CHECK(peak().load == Approx(50).epsilon(0.01));
    CHECK(peak().time > 0.5);
    session.player.seek(25);
    CHECK(peak().load == Approx(20).epsilon(0.01));
    session.player.seek(70);
    CHECK(peak().load == Approx(50).epsilon(0.01));

    session.player.clearPeaks();
    session.player.seek(10);
    session.player.seek(90);
    CHECK(peak().load == Approx(30).epsilon(0.01));

    session.editor.assign("weight.mass=20");
    takeSteps(session, 10);
    REQUIRE(session.player.timeline().breaks().size() == 1);
    CHECK(peak().load >= session.player.timeline().breaks().front().event.load);
    CHECK(host::loadOf(session.player.world(), cord).size == 0);
}

TEST_CASE("going to a step in stages ends where one seek does", "[instruments]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    driveBob(session, 100);
    for (const std::uint64_t goal : {47U, 46U, 55U, 100U, 0U}) {
        host::Player direct = session.player;
        direct.seek(goal);
        std::uint64_t stages = 0;
        for (; session.player.world().stepCount() != goal; ++stages) {
            REQUIRE(stages < host::Timeline::snapshotEvery);
            session.player.seek(
                session.player.timeline().nextStop(session.player.world().stepCount(), goal));
        }
        CHECK(session.player.world().hash() == direct.world().hash());
    }
}

TEST_CASE("of joints that break at once, the most overloaded is named", "[instruments]") {
    Workshop shop;
    host::Session& session =
        shop.open(shop.write("two.json", R"({"fulcrum": 1, "world": {"gravity": [0, -10]},
        "bodies": [{"name": "a", "mass": 20000}, {"name": "b", "mass": 21000}],
        "joints": [
          {"name": "less", "kind": "pivot", "bodyB": "a", "maxForce": 2e4, "breakUnderForce": true},
          {"name": "more", "kind": "pivot", "bodyB": "b", "maxForce": 2e4, "breakUnderForce": true}
        ]})"));
    session.player.setPausesOnBreak(true);
    session.player.advance(1, {}, infinity);
    CHECK_THAT(noticeText(session), Catch::Contains("\"more\" broke at") &&
                                        Catch::Contains("maxForce of 20 kN. 1 more broke"));
}

TEST_CASE("times and steps agree across a change of the time step", "[instruments]") {
    Workshop shop;
    host::Session& session = hangingWeight(shop);
    takeSteps(session, 30);
    session.editor.assign("world.timeStep=0.1");
    takeSteps(session, 30);
    for (const std::uint64_t step : {0U, 7U, 30U, 31U, 60U}) {
        session.player.seek(step);
        CHECK(session.player.timeline().timeAt(step) == Approx(session.player.world().time()));
        CHECK(session.player.timeline().stepAt(session.player.world().time()) == step);
    }
}

TEST_CASE("traces hold what the run gives, whatever is scrubbed, edited or undone",
          "[instruments]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    driveBob(session, 50);
    const Path path = session.player.simulation().path("slider.position.x");
    host::Traces traces;
    traces.add(path);
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    for (int i = 0; i < 60; ++i) {
        switch (random() % 6) {
        case 0:
            session.player.seek(random() % 80);
            break;
        case 1:
            session.editor.assign("scene.push=" + std::to_string(1 + random() % 9));
            session.history.endEdit();
            break;
        case 2:
            random() % 2 == 0 ? session.history.undo() : session.history.redo();
            break;
        default:
            takeSteps(session, 1);
            traces.note(session.player.timeline(), session.player.simulation());
        }
        traces.update(session.player.timeline());
    }
    traces.finish(session.player.timeline());
    REQUIRE(traces.times().size() == session.player.timeline().lastStep() + 1);
    for (std::uint64_t step = 0; step < traces.times().size(); ++step) {
        session.player.seek(step);
        REQUIRE(traces.times()[step] == session.player.world().time());
        REQUIRE(traces.values(0)[step] == session.player.simulation().sample(path));
    }
}

TEST_CASE("a preview is the future, with the recorded keys, and leaves the present alone",
          "[instruments]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    driveBob(session, 65);
    const BodyId slider = *session.player.world().findBody("slider");
    host::Preview preview;
    const auto foreseen = [&] {
        do {
            preview.update(session.player.timeline(), session.player.simulation(), {slider}, 1);
        } while (preview.busy());
        return preview.latest().trails.at(0).points.back().centre;
    };
    const Vec2 first = session.player.world().state(slider).centre;
    session.player.seek(5);
    const std::uint64_t hash = session.player.world().hash();
    CHECK(foreseen() == first);
    CHECK(session.player.world().hash() == hash);

    session.editor.assign("scene.push=40");
    const Vec2 second = foreseen();
    CHECK(second != first);
    takeSteps(session, 60);
    CHECK(session.player.world().state(slider).centre == second);
    preview.update(session.player.timeline(), session.player.simulation(), {}, 1);
    CHECK(preview.latest().trails.empty());
}

TEST_CASE("a pinned run stays as it was", "[instruments]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    driveBob(session, 45);
    const std::uint64_t hash = session.player.world().hash();
    const double time = session.player.world().time();
    takeSteps(session, 15);
    host::Player pinned = session.player;
    session.player.seek(3);
    session.editor.assign("scene.push=40");
    session.editor.restart();
    pinned.replayTo(pinned.timeline().stepAt(time));
    CHECK(pinned.world().hash() == hash);
    CHECK(pinned.timeline().stepAt(1.1) > pinned.timeline().lastStep());
}

TEST_CASE("a sweep finds the breaking point, and keeps names as text", "[instruments]") {
    Workshop shop;
    host::Session& session = hangingWeight(shop);
    const host::SweepPlan plan{.path = "weight.mass", .range = {3, 15, 5}, .seconds = 0.5};
    const auto sweep = host::startSweep(session, plan);
    sweep->wait();
    const std::vector<host::SweepRun> runs = sweep->runs();
    CHECK(runs[1].results[0] == Approx(60).epsilon(0.01));
    REQUIRE(host::breakingPoint(runs) == 2);
    CHECK(runs[3].values[0] == 12);
    CHECK_THAT(host::sweepCsv(plan, runs), Catch::Contains(",\"'-cord\","));
    CHECK(numberAt(session, "weight.mass") == 2);

    CHECK_THROWS_WITH(
        host::startSweep(session, {.path = "weight.mass", .range = {-1, 1, 3}, .seconds = 1}),
        Catch::Contains("mass"));
    CHECK_THROWS_AS(host::startSweep(session, {.path = "weight.mass", .range = {1, 2, 3}}), Error);
}

TEST_CASE("a sweep gives each run the recorded keys", "[instruments]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.editor.assign("scene.push=7");
    driveBob(session, 60);
    const auto sweep = host::startSweep(session, {.path = "scene.push",
                                                  .range = {7, 9, 2},
                                                  .seconds = 1,
                                                  .measure = host::findMeasure("final"),
                                                  .measured = "slider.position.x"});
    sweep->wait();
    CHECK(sweep->runs()[0].results[0] == numberAt(session, "slider.position.x"));
    CHECK(sweep->runs()[1].results[0] != sweep->runs()[0].results[0]);
}

TEST_CASE("a summary gives only the figures that a trace has", "[instruments]") {
    const auto summary = [](double (*value)(double)) {
        std::vector<host::Sample> trace;
        for (int i = 0; i <= 600; ++i) {
            trace.push_back({i / 60.0, value(i / 60.0)});
        }
        return host::summaryOf(trace);
    };
    const host::Summary swing = summary([](double t) { return -1 + 2 * std::sin(pi * t); });
    CHECK(swing.period == Approx(2).epsilon(1e-3));
    CHECK(swing.peak.value == Approx(-3));
    CHECK(std::isnan(swing.overshoot));
    // The step response of a damped oscillator passes its goal by exp(-pi decay / frequency).
    const host::Summary response = summary(
        [](double t) { return 1 - std::exp(-t) * (std::cos(4 * t) + std::sin(4 * t) / 4); });
    CHECK(response.overshoot == Approx(std::exp(-pi / 4)).epsilon(0.01));
    CHECK(response.period == Approx(pi / 2).epsilon(1e-3));
    CHECK(std::isnan(summary([](double t) { return 3.27 * t; }).overshoot));
    CHECK(std::isnan(summary([](double t) { return 98 + 1e-10 * std::sin(9 * t); }).period));
}

TEST_CASE("a CSV cell is text", "[instruments]") {
    CHECK(text::csvLine({"pin.force", "+1", "a \"b\"\n"}) ==
          "pin.force,\"'+1\",\"a \"\"b\"\"\n\"\n");
    CHECK(text::csvLine({-0.0, std::nan(""), 0.1}) == "0,,0.1\n");
}

} // namespace fulcrum::testing
