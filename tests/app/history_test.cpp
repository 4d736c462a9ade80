#include "workshop.hpp"

#include <fmt/core.h>

#include <random>

namespace fulcrum::testing {
namespace {

/// All that a user can tell apart.
std::string fingerprintOf(const host::Session& session) {
    return fmt::format("{} {} {} {}", session.player.world().hash(),
                       numberAt(session, "scene.steps"), numberAt(session, "scene.push"),
                       sceneText(session.player.world()));
}

void editAtRandom(host::Session& session, std::mt19937& random) {
    const double amount = std::uniform_real_distribution(0.5, 9.0)(random);
    const BodyId bob = *session.player.world().findBody("bob");
    constexpr std::array<const char*, 6> paths{"pin.frequency",  "slider.mass",  "scene.push",
                                               "bob.velocity.x", "pin.maxForce", "bob.offset.x"};
    switch (const auto choice = random() % 10) {
    case 6:
        session.editor.assign(random() % 2 == 0 ? "pin.stiff=0" : "pin.breakUnderForce=1");
        break;
    case 7:
        session.editor.assign("scene.kick=1");
        break;
    case 8:
        session.editor.apply(host::AddForce{bob, {.name = "wind", .force = {amount, 0}}});
        break;
    case 9:
        session.editor.apply(host::Align{bob});
        break;
    default:
        session.editor.assign(fmt::format("{}={}", paths.at(choice), amount));
    }
    session.history.endEdit();
}

void steerAtRandom(host::Session& session, std::mt19937& random) {
    const Vec2 point{std::uniform_real_distribution(-2.0, 2.0)(random), -1};
    const std::array<host::Command, 4> commands{
        host::Grab{*session.player.world().findBody("bob"), point}, host::MoveGrab{point},
        host::Release{}, host::SetInput{static_cast<std::uint32_t>(random() % 4), point}};
    session.editor.apply(commands.at(random() % commands.size()));
}

} // namespace

TEST_CASE("any step of a run can be had again, within any budget", "[history]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    const std::size_t budget = GENERATE(0U, 4U, 1000U) * session.player.world().memoryUse();
    session.player.setSnapshotBudget(budget);
    std::mt19937 random(GENERATE(1U, 2U));
    std::vector<std::string> seen;
    for (int step = 0; step < 200; ++step) {
        if (random() % 8 == 0) {
            editAtRandom(session, random);
            steerAtRandom(session, random);
        }
        seen.push_back(fingerprintOf(session));
        takeSteps(session, 1);
        REQUIRE(session.player.timeline().memoryUse() <= budget);
    }
    for (int jump = 0; jump < 25; ++jump) {
        const std::size_t step = random() % seen.size();
        session.player.seek(step);
        REQUIRE(fingerprintOf(session) == seen[step]);
    }
    session.player.seek(100);
    session.player.stepBack();
    CHECK(fingerprintOf(session) == seen[99]);
    CHECK(session.player.timeline().lastStep() == 200);
}

TEST_CASE("a value changed in the past meets the same recorded keys", "[history]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    takeSteps(session, 30);
    session.editor.assign("scene.keys.right=1");
    takeSteps(session, 30);
    session.editor.assign("slider.mass=8");
    session.editor.assign("scene.keys.right=0");
    takeSteps(session, 30);
    CHECK(numberAt(session, "slider.velocity.x") == Approx(1));

    session.player.seek(10);
    SECTION("and replaces later values of its own path") {
        session.editor.assign("slider.mass=4");
        session.player.steer(host::SetInput{.cursor = Vec2{1, 1}});
        takeSteps(session, 80);
        CHECK(numberAt(session, "slider.velocity.x") == Approx(0.5));
        CHECK(numberAt(session, "slider.mass") == 4);
        session.player.seek(61);
        CHECK(numberAt(session, "slider.velocity.x") == Approx(0.5));
    }
    SECTION("until the user takes over, which keeps the later edit of the mass") {
        session.player.steer(host::SetInput{.keys = sdk::bitOf(sdk::Key::Left)});
        CHECK(session.player.timeline().lastStep() == 10);
        takeSteps(session, 60);
        CHECK(numberAt(session, "slider.velocity.x") == Approx(-4.0 / 8));
    }
}

TEST_CASE("undoing random edits gives each earlier scene back, and redoing the last", "[history]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    std::mt19937 random(GENERATE(range(1U, 9U)));
    std::vector<std::string> before;
    for (int edit = 0; edit < 25; ++edit) {
        before.push_back(fingerprintOf(session));
        editAtRandom(session, random);
        steerAtRandom(session, random);
        takeSteps(session, static_cast<int>(random() % 3 * 12));
    }
    const std::string last = fingerprintOf(session);
    const host::Edits tuning = session.document.edits();
    for (; !before.empty(); before.pop_back()) {
        session.history.undo();
        REQUIRE(fingerprintOf(session) == before.back());
    }
    CHECK(session.history.undoLabel().empty());
    CHECK(session.document.edits().empty());

    for (int edit = 0; edit < 25; ++edit) {
        session.history.redo();
    }
    CHECK(session.history.redoLabel().empty());
    CHECK(fingerprintOf(session) == last);
    CHECK(session.document.edits() == tuning);
}

TEST_CASE("a whole drag of a slider is one entry to undo", "[history]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    for (const char* edit : {"pin.damping=2", "pin.damping=3"}) {
        session.editor.assign(edit);
        takeSteps(session, 1);
    }
    session.history.endEdit();
    session.editor.assign("pin.damping=4");
    session.history.undo();
    CHECK(numberAt(session, "pin.damping") == 3);
    CHECK(session.history.undoLabel() == "pin.damping");
    session.history.undo();
    CHECK(numberAt(session, "pin.damping") == 1);
    session.editor.assign("pin.frequency=4");
    CHECK(session.history.redoLabel().empty());
}

TEST_CASE("undo reaches back over Reset, a rebuild and a restart", "[history]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.editor.assign("pin.damping=2");
    session.editor.restart();
    session.editor.assign("scene.crates=3");
    session.editor.reset();
    session.history.undo();
    CHECK(numberAt(session, "world.bodyCount") == 5);
    session.history.undo();
    CHECK(numberAt(session, "world.bodyCount") == 3);
    CHECK(numberAt(session, "pin.damping") == 2);
    session.history.undo();
    CHECK(numberAt(session, "pin.damping") == 1);
    session.history.redo();
    CHECK(numberAt(session, "pin.damping") == 2);
}

TEST_CASE("a saved run opens with all its commands", "[history]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    session.editor.assign("scene.crates=2");
    std::mt19937 random(5);
    for (int edit = 0; edit < 60; ++edit) {
        takeSteps(session, 3);
        editAtRandom(session, random);
        steerAtRandom(session, random);
    }
    session.editor.assign("pin.maxForce=inf");
    session.document.saveRun(shop.path("a.run"), session.player);

    host::Session other = shop.session();
    CHECK(other.openRun(shop.path("a.run")) == session.player.world().hash());
    CHECK(other.player.world().stepCount() == 0);
    other.player.seek(other.player.timeline().lastStep());
    CHECK(fingerprintOf(other) == fingerprintOf(session));

    SECTION("and a mangled one is refused or runs") {
        const std::string whole = shop.read("a.run");
        int refused = 0;
        for (int trial = 0; trial < 100; ++trial) {
            std::string text = whole;
            text[random() % text.size()] = "0123456789[],\"-"[random() % 15];
            try {
                other.openRun(shop.write("b.run", text));
                other.player.seek(180);
            } catch (const Error& failure) {
                REQUIRE_THAT(failure.what(), Catch::Contains("b.run"));
                ++refused;
            }
        }
        CHECK(refused > 0);
    }
}

} // namespace fulcrum::testing
