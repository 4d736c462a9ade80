#include "workshop.hpp"

#include <fmt/core.h>

#include <random>

namespace fulcrum::testing {
namespace {

/// All that a user can tell apart.
std::string fingerprintOf(const host::Session& session) {
    return fmt::format("{} {} {} {}", session.world().hash(), numberAt(session, "scene.steps"),
                       numberAt(session, "scene.push"), sceneText(session.world()));
}

void editAtRandom(host::Session& session, std::mt19937& random) {
    const double amount = std::uniform_real_distribution(0.5, 9.0)(random);
    const BodyId bob = *session.world().findBody("bob");
    constexpr std::array<const char*, 6> paths{"pin.frequency",  "slider.mass",  "scene.push",
                                               "bob.velocity.x", "pin.maxForce", "bob.offset.x"};
    switch (const auto choice = random() % 10) {
    case 6:
        session.assign(random() % 2 == 0 ? "pin.stiff=0" : "pin.breakUnderForce=1");
        break;
    case 7:
        session.assign("scene.kick=1");
        break;
    case 8:
        session.apply(host::AddForce{bob, {.name = "wind", .force = {amount, 0}}});
        break;
    case 9:
        session.apply(host::Align{bob});
        break;
    default:
        session.assign(fmt::format("{}={}", paths.at(choice), amount));
    }
    session.endEdit();
}

void steerAtRandom(host::Session& session, std::mt19937& random) {
    const Vec2 point{std::uniform_real_distribution(-2.0, 2.0)(random), -1};
    const std::array<host::Command, 4> commands{
        host::Grab{*session.world().findBody("bob"), point}, host::MoveGrab{point}, host::Release{},
        host::SetInput{static_cast<std::uint32_t>(random() % 4), point}};
    session.apply(commands.at(random() % commands.size()));
}

} // namespace

TEST_CASE("any step of a run can be had again, within any budget", "[history]") {
    Workshop shop;
    host::Session session = shop.bobSession();
    const std::size_t budget = GENERATE(0U, 4U, 1000U) * session.world().memoryUse();
    session.setHistoryBudget(budget);
    std::mt19937 random(GENERATE(1U, 2U));
    std::vector<std::string> seen;
    for (int step = 0; step < 200; ++step) {
        if (random() % 8 == 0) {
            editAtRandom(session, random);
            steerAtRandom(session, random);
        }
        seen.push_back(fingerprintOf(session));
        takeSteps(session, 1);
        REQUIRE(session.timeline().memoryUse() <= budget);
    }
    for (int jump = 0; jump < 25; ++jump) {
        const std::size_t step = random() % seen.size();
        session.seek(step);
        REQUIRE(fingerprintOf(session) == seen[step]);
    }
    session.seek(100);
    session.stepBack();
    CHECK(fingerprintOf(session) == seen[99]);
    CHECK(session.timeline().lastStep() == 200);
}

TEST_CASE("a value changed in the past meets the same recorded keys", "[history]") {
    Workshop shop;
    host::Session session = shop.bobSession();
    takeSteps(session, 30);
    session.assign("scene.keys.right=1");
    takeSteps(session, 30);
    session.assign("slider.mass=8");
    session.assign("scene.keys.right=0");
    takeSteps(session, 30);
    CHECK(numberAt(session, "slider.velocity.x") == Approx(1));

    session.seek(10);
    SECTION("and replaces later values of its own path") {
        session.assign("slider.mass=4");
        session.apply(host::SetInput{.cursor = Vec2{1, 1}});
        takeSteps(session, 80);
        CHECK(numberAt(session, "slider.velocity.x") == Approx(0.5));
        CHECK(numberAt(session, "slider.mass") == 4);
        session.seek(61);
        CHECK(numberAt(session, "slider.velocity.x") == Approx(0.5));
    }
    SECTION("until the user takes over, which keeps the later edit of the mass") {
        session.apply(host::SetInput{.keys = sdk::bitOf(sdk::Key::Left)});
        CHECK(session.timeline().lastStep() == 10);
        takeSteps(session, 60);
        CHECK(numberAt(session, "slider.velocity.x") == Approx(-4.0 / 8));
    }
}

TEST_CASE("undoing random edits gives each earlier scene back, and redoing the last", "[history]") {
    Workshop shop;
    host::Session session = shop.bobSession();
    std::mt19937 random(GENERATE(range(1U, 9U)));
    std::vector<std::string> before;
    for (int edit = 0; edit < 25; ++edit) {
        before.push_back(fingerprintOf(session));
        editAtRandom(session, random);
        steerAtRandom(session, random);
        takeSteps(session, static_cast<int>(random() % 3 * 12));
    }
    const std::string last = fingerprintOf(session);
    const host::Tuning tuning = session.tuning();
    for (; !before.empty(); before.pop_back()) {
        session.undo();
        REQUIRE(fingerprintOf(session) == before.back());
    }
    CHECK(session.undoLabel().empty());
    CHECK(session.tuning().empty());

    for (int edit = 0; edit < 25; ++edit) {
        session.redo();
    }
    CHECK(session.redoLabel().empty());
    CHECK(fingerprintOf(session) == last);
    CHECK(session.tuning() == tuning);
}

TEST_CASE("a whole drag of a slider is one entry to undo", "[history]") {
    Workshop shop;
    host::Session session = shop.bobSession();
    for (const char* edit : {"pin.damping=2", "pin.damping=3"}) {
        session.assign(edit);
        takeSteps(session, 1);
    }
    session.endEdit();
    session.assign("pin.damping=4");
    session.undo();
    CHECK(numberAt(session, "pin.damping") == 3);
    CHECK(session.undoLabel() == "pin.damping");
    session.undo();
    CHECK(numberAt(session, "pin.damping") == 1);
    session.assign("pin.frequency=4");
    CHECK(session.redoLabel().empty());
}

TEST_CASE("undo reaches back over Reset, a rebuild and a restart", "[history]") {
    Workshop shop;
    host::Session session = shop.bobSession();
    session.assign("pin.damping=2");
    session.restart();
    session.assign("scene.crates=3");
    session.reset();
    session.undo();
    CHECK(numberAt(session, "world.bodyCount") == 5);
    session.undo();
    CHECK(numberAt(session, "world.bodyCount") == 3);
    CHECK(numberAt(session, "pin.damping") == 2);
    session.undo();
    CHECK(numberAt(session, "pin.damping") == 1);
    session.redo();
    CHECK(numberAt(session, "pin.damping") == 2);
}

TEST_CASE("a saved run opens with all its commands", "[history]") {
    Workshop shop;
    host::Session session = shop.bobSession();
    session.assign("scene.crates=2");
    std::mt19937 random(5);
    for (int edit = 0; edit < 60; ++edit) {
        takeSteps(session, 3);
        editAtRandom(session, random);
        steerAtRandom(session, random);
    }
    session.assign("pin.maxForce=inf");
    session.saveRun(shop.path("a.run"));

    host::Session other = shop.session();
    CHECK(other.openRun(shop.path("a.run")) == session.world().hash());
    CHECK(other.world().stepCount() == 0);
    other.seek(other.timeline().lastStep());
    CHECK(fingerprintOf(other) == fingerprintOf(session));

    SECTION("and a mangled one is refused or runs") {
        const std::string whole = shop.read("a.run");
        int refused = 0;
        for (int trial = 0; trial < 100; ++trial) {
            std::string text = whole;
            text[random() % text.size()] = "0123456789[],\"-"[random() % 15];
            try {
                other.openRun(shop.write("b.run", text));
                other.seek(180);
            } catch (const Error& failure) {
                REQUIRE_THAT(failure.what(), Catch::Contains("b.run"));
                ++refused;
            }
        }
        CHECK(refused > 0);
    }
}

} // namespace fulcrum::testing
