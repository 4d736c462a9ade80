#include "busy_world.hpp"
#include "pinned.hpp"
#include "workloads/workload.hpp"

#include <catch2/catch.hpp>

#include <fstream>

namespace fulcrum::kit {
namespace {

using Bytes = std::vector<std::byte>;

std::string refusalOf(const Bytes& bytes) {
    try {
        World::fromSnapshot(bytes);
    } catch (const Error& error) {
        return error.what();
    }
    return "taken";
}

World sampleWorld() {
    Dice dice(5);
    World world = busyWorld(dice, 6);
    for (int step = 0; step < 70; ++step) {
        stepWithEdits(world, dice);
    }
    return world;
}

} // namespace

TEST_CASE("A world from a snapshot has the same future, through edits of every kind",
          "[world][snapshot]") {
    const auto seed = GENERATE(range(0U, 24U));
    CAPTURE(seed);
    Dice dice(seed);
    World world = busyWorld(dice, seed % 4 == 0 ? 120 : 12);
    Dice twinDice = dice;
    World twin = world;
    for (int step = 0; step < 150; ++step) {
        if (step < 3 || step % 11 == 0) {
            CAPTURE(step);
            const Bytes bytes = twin.snapshot();
            // That is all of the state, with the events and the order of every list.
            REQUIRE((bytes == world.snapshot()));
            twin = World::fromSnapshot(bytes);
            REQUIRE(twin.counts().contacts == world.counts().contacts);
        }
        stepWithEdits(world, dice);
        stepWithEdits(twin, twinDice);
        REQUIRE(twin.hash() == world.hash());
    }
}

TEST_CASE("Everyday scenes go on alike from a snapshot", "[world][snapshot]") {
    for (const workloads::Entry& entry : workloads::everydaySuite(1)) {
        CAPTURE(entry.name);
        World world = acceptance::worldOf(entry.make());
        runFor(world, 1);
        World twin = World::fromSnapshot(world.snapshot());
        runFor(world, 1);
        runFor(twin, 1);
        CHECK((twin.snapshot() == world.snapshot()));
    }
}

// The file was written on x86-64 Linux, and FULCRUM_UPDATE_HASHES=1 writes it again.
TEST_CASE("A snapshot from another process and system goes on alike", "[world][snapshot][hash]") {
    const char* const file = FULCRUM_SOURCE_DIR "/tests/fuzz/seeds/snapshot/busy.bin";
    World world = sampleWorld();
    if (std::getenv("FULCRUM_UPDATE_HASHES") != nullptr) {
        const Bytes bytes = world.snapshot();
        std::ofstream(file, std::ios::binary)
            .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    }
    std::ifstream in(file, std::ios::binary);
    const std::vector<char> saved{std::istreambuf_iterator<char>(in), {}};
    World twin = World::fromSnapshot(std::as_bytes(std::span(saved)));
    REQUIRE(twin.counts().contacts > 0);
    runFor(world, 2);
    runFor(twin, 2);
    CHECK(twin.hash() == world.hash());
}

TEST_CASE("A snapshot keeps handles, names, user data and time", "[world][snapshot]") {
    World world;
    const BodyId gone = solid(world, {}, {}, 1);
    world.remove(gone);
    const BodyId cart = world.add(BodyDef{.name = "cart", .userData = 7, .shapes = {{}, {}}});
    const ShapeHandle flag = world.add(cart, {.geometry = Box{}, .userData = 8});
    world.remove(world.handleOf({cart, 0}));
    const JointId rope = world.add(JointDef{.kind = Rope{}, .bodyB = cart, .userData = 9});
    world.advance(0.11);

    const World twin = World::fromSnapshot(world.snapshot());
    CHECK_FALSE(twin.contains(gone));
    CHECK(twin.findBody("cart") == cart);
    CHECK(twin.userData(cart) == 7);
    CHECK(twin.userData(flag) == 8);
    CHECK(twin.userData(rope) == 9);
    CHECK(twin.time() == world.time());
    CHECK(twin.stepFraction() == world.stepFraction());
}

TEST_CASE("A snapshot with a custom joint needs its kind", "[world][snapshot]") {
    const auto kinds = std::make_shared<CustomKinds>();
    (*kinds)["nail"] = {.parameters = {{.name = "depth"}},
                        .rows = [](const JointFrame& frame, std::span<const double>, Rows& rows) {
                            rows.pin(frame, frame.anchorA(), frame.anchorB());
                        }};
    World world({}, kinds);
    world.add(JointDef{.kind = Custom{"nail", {{"depth", 2}}},
                       .bodyB = solid(world, {1, 0}, {}, 1),
                       .anchor = Vec2{}});
    runFor(world, 0.3);
    CHECK_THAT(refusalOf(world.snapshot()), Catch::Contains("\"nail\""));
    World twin = World::fromSnapshot(world.snapshot(), kinds);
    runFor(world, 0.3);
    runFor(twin, 0.3);
    CHECK(twin.hash() == world.hash());
}

TEST_CASE("Damaged snapshots, and those of another version, are refused", "[world][snapshot]") {
    using Catch::Contains;
    const Bytes bytes = sampleWorld().snapshot();
    CHECK(refusalOf(bytes) == "taken");
    CHECK_THAT(refusalOf({}), Contains("not a snapshot"));
    CHECK_THAT(refusalOf({bytes.begin(), bytes.end() - 100}), Contains("cut short"));
    Bytes later = bytes;
    later[8] = std::byte{200};
    CHECK_THAT(refusalOf(later), Contains("version 200"));
    Dice dice(1);
    for (int round = 0; round < 200; ++round) {
        Bytes damaged = bytes;
        damaged[12 + dice.below(bytes.size() - 12)] ^= std::byte{1} << dice.below(8);
        REQUIRE_THAT(refusalOf(damaged), Contains("damaged"));
    }
}

} // namespace fulcrum::kit
