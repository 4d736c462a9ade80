#include "random_mechanism.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

double kineticEnergy(const World& world) {
    double sum = 0;
    for (const BodyId id : world.bodies()) {
        const BodyState body = world.state(id);
        sum += body.mass * dot(body.velocity, body.velocity) +
               body.inertia * body.angularVelocity * body.angularVelocity;
    }
    return sum / 2;
}

double totalMass(const World& world) {
    double sum = 0;
    for (const BodyId id : world.bodies()) {
        sum += world.state(id).mass;
    }
    return sum;
}

} // namespace

TEST_CASE("A consistent mechanism with no power gains no energy", "[random]") {
    const std::uint64_t seed = GENERATE(range(0U, 200U));
    CAPTURE(seed);
    Dice dice(seed);
    World world = randomMechanism(dice, false, false);
    const double start = world.energy();
    const double mass = totalMass(world);
    double gain = 0;
    double most = 0;
    const Span error = spanOver(world, 3, [&] {
        if (dice.chance(0.01) && !world.joints().empty()) {
            world.remove(dice.pick(world.joints()));
        }
        most = std::max(most, kineticEnergy(world));
        // Velocities are half a substep behind positions, which shows as m g v h / 2.
        const double lag = 10 * std::sqrt(2 * mass * most) * world.def().timeStep / 8;
        gain = std::max(gain, (world.energy() - start - lag) / (most + 0.01 * mass));
        return world.maxJointError();
    });
    CHECK(gain < 0.02);
    CHECK(error.high < 1e-3);
}

TEST_CASE("Any mechanism stays finite under any edits, and so does its copy", "[random]") {
    const std::uint64_t seed = GENERATE(range(1100U, 1300U));
    CAPTURE(seed);
    Dice dice(seed);
    World world = randomMechanism(dice, true, seed % 2 == 0);
    World copy = world;
    Dice copysDice = dice;
    std::size_t diverged = 0;

    for (int step = 0; step < 180; ++step) {
        if (step == 70) {
            copy = world;
            copysDice = dice;
        }
        const auto advance = [](World& one, Dice& own) {
            if (own.chance(0.08)) {
                randomEdit(one, own);
            }
            one.step();
        };
        advance(world, dice);
        if (step >= 70) {
            advance(copy, copysDice);
        }
        diverged += world.events().diverged.size();
    }
    CHECK(diverged == 0);

    CHECK(copy.hash() == world.hash());
    CHECK(copy.counts().joints == world.joints().size());
}

} // namespace fulcrum::kit
