// A heap has no closed form, so these hold it to what any run must keep: its energy does not rise,
// its joints stay shut, and it comes to rest. Run one with: engine_tests "few_dolls:*"
#include "case.hpp"

#include <workloads/everyday.hpp>

#include <catch2/catch.hpp>
#include <fmt/core.h>

namespace fulcrum::acceptance::everyday {
namespace {

using namespace workloads;

constexpr double shutGap = 0.005;

Dice seeded() {
    const int seed = GENERATE(1, 2);
    return Dice(seed);
}

/// A workload, run for some seconds and held to bounds.
class Trial {
public:
    Trial(Workload scene, double seconds) : scene_(std::move(scene)), world_(scene_.world) {
        world_.setExecution({.threads = 1});
        std::vector<BodyId> bodies;
        bodies.reserve(scene_.start.bodies.size());
        for (const BodyDef& def : scene_.start.bodies) {
            bodies.push_back(world_.add(def));
        }
        for (const Link& link : scene_.start.links) {
            world_.add(jointOf(link, link.a ? bodies[*link.a] : ground, bodies[link.b]));
        }
        case_.seconds = seconds;
        for (int step = 0; scene_.change && step * scene_.world.timeStep < seconds; ++step) {
            if (const auto drive = scene_.change(step).drive) {
                case_.edits.push_back(fmt::format(
                    "{}:{}.velocity=[{},{}]", step * scene_.world.timeStep,
                    scene_.start.at(drive->body).name, drive->velocity.x, drive->velocity.y));
            }
        }
    }

    [[nodiscard]] double energy() const { return world_.energy(); }

    Trial& keeps(Expectation expectation) {
        case_.expectations.push_back(std::move(expectation));
        return *this;
    }
    Trial& staysShut(double gap = shutGap) { return keeps({"world.maxJointError", "max", 0, gap}); }
    /// Its energy never rises by more than a share of what it starts with.
    Trial& staysCalm(double share, double gap = shutGap) {
        return keeps({"world.energy", "rise", 0, share * energy()}).staysShut(gap);
    }
    Trial& falls(double share = 0.03, double gap = shutGap) {
        return staysCalm(share, gap).keeps({"world.energy", "final", 0, 0.7 * energy()});
    }
    Trial& sleeps() { return keeps({"world.awakeCount", "final", 0, 0}); }

    void run() const { checkTrace(case_, traceIn(case_, world_)); }

private:
    Workload scene_;
    World world_;
    Case case_;
};

void checkSheet(Workload scene, double share, double gap) {
    Trial(std::move(scene), 4)
        .staysCalm(share, gap)
        .keeps({"ball.velocity.x", "min", -10, 8})
        .run();
}

void checkTrack(Workload scene, double slack) {
    const double spin = -std::get<Pivot>(scene.start.links.front().kind).motorSpeed;
    const double rimSpeed = spin * (0.6 - slack);
    Trial(std::move(scene), 6)
        .keeps({"hull.position.x", "slope", 0.8 * rimSpeed, 1.1 * rimSpeed, 4, 6})
        .staysShut()
        .run();
}

/// Its top box may sink by a share of its side.
void checkPyramid(int rows, double side, double topMass, double sink) {
    CAPTURE(rows, side, topMass);
    Workload scene = bareFloor();
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) {
            scene.start.add(weighing(1, side * Vec2{row / 2.0 + i, row + 0.5}, square(side)));
        }
    }
    scene.start.bodies.back().name = "top";
    scene.start.bodies.back().mass = topMass;
    const double height = side * (rows - 0.5);
    Trial(std::move(scene), 8)
        .keeps({"top.position.y", "final", height - sink * side, height + 0.01 * side})
        .sleeps()
        .run();
}

TEST_CASE("few_dolls: dropped dolls make a heap and sleep", "[acceptance][everyday]") {
    Trial(fewDolls(seeded()), 15).falls().sleeps().run();
}

TEST_CASE("doll_heap: thirty dropped dolls make a heap", "[acceptance][everyday]") {
    Trial(dollHeap(seeded()), 5).falls(0.06).run();
}

TEST_CASE("tangled_dolls: limbs held inside each other drive nothing", "[acceptance][everyday]") {
    Trial(tangledDolls(seeded()), 15).falls(0.1).sleeps().run();
}

TEST_CASE("pressed_dolls: crushed dolls are whole once the press lifts", "[acceptance][everyday]") {
    Trial trial(pressedDolls(seeded()), 8);
    for (const std::string head : {"head0", "head1", "head2"}) {
        trial.keeps({head + ".position.y", "final", 0, 0.8});
    }
    trial.staysShut(0.1)
        .keeps({"world.maxJointError", "final", 0, shutGap})
        .keeps({"world.energy", "max", 0, 1.5 * trial.energy()})
        .run();
}

TEST_CASE("dropped_chain: a chain dropped on end piles up and sleeps", "[acceptance][everyday]") {
    Trial(droppedChain(seeded()), 15).falls().sleeps().run();
}

TEST_CASE("long_chain: 300 links pile up at up to 38 m/s", "[acceptance][everyday]") {
    Trial(longChain(seeded()), 5).falls(0.03, 0.03).run();
}

TEST_CASE("folding_rules: stiff hinges make a heap and sleep", "[acceptance][everyday]") {
    Trial(foldingRules(seeded()), 15).falls(0.06).sleeps().run();
}

TEST_CASE("cloth: a sheet of rods takes a ball", "[acceptance][everyday]") {
    checkSheet(cloth(seeded()), 0.03, 0.02);
}

TEST_CASE("rope_net: a sheet of ropes takes a ball", "[acceptance][everyday]") {
    checkSheet(ropeNet(seeded()), 0.06, 0.05);
}

TEST_CASE("slack_track: a tank drives at about rim speed", "[acceptance][everyday]") {
    checkTrack(slackTrack(seeded()), 0.03);
}

TEST_CASE("tight_track: a track drawn a little tight still runs", "[acceptance][everyday]") {
    checkTrack(tightTrack(seeded()), -0.015);
}

TEST_CASE("overlapping_rider: a rider drawn inside a bike sits still", "[acceptance][everyday]") {
    Trial(overlappingRider(seeded()), 10)
        .staysCalm(0.05)
        .keeps({"frame.position.x", "range", 0, 0.1})
        .keeps({"frame.speed", "max", 0, 0.05, 8, 10})
        .run();
}

TEST_CASE("one_spot: bodies made at one point part at under 3 m/s", "[acceptance][everyday]") {
    const auto count = static_cast<int>(seeded().between(150, 250));
    Workload scene = bareFloor();
    scene.world.gravity = {};
    for (int i = 0; i < count; ++i) {
        scene.start.add(weighing(1, {0, 50}, solid(Circle{0.25})));
    }
    Trial(std::move(scene), 4).keeps({"world.energy", "max", 0, 4.5 * count}).run();
}

TEST_CASE("column: 40 boxes stand at their full height", "[acceptance][everyday]") {
    Dice dice = seeded();
    Workload scene = bareFloor();
    for (int i = 0; i < 40; ++i) {
        scene.start.add(weighing(1, {dice.between(-0.01, 0.01), i + 0.5}, square(1)));
    }
    scene.start.bodies.back().name = "top";
    Trial(std::move(scene), 8).keeps({"top.position.y", "final", 39.48, 39.51}).sleeps().run();
}

TEST_CASE("loaded_pyramid: boxes carry one of 100 times their mass", "[acceptance][everyday]") {
    Dice dice = seeded();
    const auto rows = static_cast<int>(dice.between(10, 13));
    checkPyramid(rows, 1, dice.between(100, 300), 0.02);
}

TEST_CASE("anvil_on_pyramid: boxes carry one of 1000 times their mass", "[acceptance][everyday]") {
    const auto rows = static_cast<int>(seeded().between(9, 12));
    checkPyramid(rows, 1, 1000, 0.02);
}

TEST_CASE("small_pyramid: boxes of a centimetre or two stand", "[acceptance][everyday]") {
    checkPyramid(10, seeded().between(0.01, 0.02), 1, 0.1);
}

TEST_CASE("among_rubble: far bodies do not change how a stack stands", "[acceptance][everyday]") {
    Workload scene = bareFloor();
    scene.world.sleep = false;
    scene.start.add(weighing(1, {0, 0.5}, square(1)));
    scene.start.add(named("top", weighing(seeded().between(20, 30), {0, 1.5}, square(1))));
    scene.start.add(fixed({solid(Box{{820, 2}}, {900, -1})}));
    for (int x = 500; x < 1100; x += 2) {
        scene.start.add(weighing(1, {1.0 * x, 0.5}, square(1)));
        scene.start.add(weighing(10, {1.0 * x, 1.5}, square(1)));
    }
    Trial(std::move(scene), 3).keeps({"top.position.y", "final", 1.495, 1.502}).run();
}

} // namespace
} // namespace fulcrum::acceptance::everyday
