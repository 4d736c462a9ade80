#include "solver/direct/refinement.hpp"

#include "joints/evaluate.hpp"

namespace fulcrum::detail {
namespace {

/// The fastest that one of a joint's arms or lines turns. A wheel on its centre has no arm.
double turnRateOf(const State& state, std::uint32_t id) {
    const Hinge& hinge = state.hinges[id];
    double rate = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const Body& body = state.bodies[hinge.bodies[side]];
        const double least = leewayShare * body.reach;
        if (dot(hinge.anchors[side], hinge.anchors[side]) > least * least) {
            rate = std::max(rate, std::abs(body.spin));
        }
    }
    // A line that runs over a wheel may shorten to nothing, and no substep could follow that.
    if (hinge.shape == Hinge::Other && hinge.internal) {
        const Joint& joint = state.joints[id];
        Rows rows;
        const JointFrame frame = frameOf(state, joint);
        evaluate(state, joint, frame, rows);
        for (const Row& row : rows.all()) {
            if (row.role == Row::Role::Sway && row.curvature < infinity) {
                rate = std::max(rate,
                                std::abs(KindContext{frame, state, joint}.rateOf(row.coordinate)) *
                                    row.curvature);
            }
        }
    }
    return rate;
}

double turnOfSingle(const State& state, const Assembly& assembly) {
    int steering = 0;
    double rate = 0; // of what it rides on
    for (const std::uint32_t id : std::span(assembly.ids, assembly.layout->members.size())) {
        steering += state.pairs[id].steers ? 1 : 0;
        rate = std::max(rate, std::abs(state.bodies[state.pairs[id].bodies[0]].spin));
    }
    const bool jolted = steering > 1 || isRocking(state, assembly.bodyOf(0));
    return std::max(rate * state.substep(), jolted ? joltedSubsteps * mostSubstepTurn : 0);
}

/// In radians for each of the world's substeps.
double turnOf(const State& state, const Assembly& assembly) {
    if (assembly.jointCount == 0) {
        return assembly.layout->dynamicCount == 1 ? turnOfSingle(state, assembly) : 0;
    }
    double rate = 0;
    for (const std::uint32_t id : std::span(assembly.ids, assembly.jointCount)) {
        rate = std::max(rate, turnRateOf(state, id));
    }
    return rate * state.substep();
}

} // namespace

bool isRocking(const State& state, std::uint32_t index) {
    const Body& body = state.bodies[index];
    const double height = slenderness * body.thickness;
    bool stands = false;
    if (body.reach > height && std::abs(body.spin) * body.reach > state.def.sleepSpeed / 10) {
        state.eachPair(index, [&](std::uint32_t id) {
            const Pair& pair = state.pairs[id];
            const Vec2 arm = unrotate({pair.normal.x, pair.normal.y}, pair.arm(1, 0));
            stands = stands || (pair.pointCount > 0 && pair.touching &&
                                -arm.x > std::max(height, slenderness * std::abs(arm.y)));
        });
    }
    return stands;
}

std::uint8_t refine(State& state, const Assembly& assembly) {
    if (assembly.layout->members.size() > mostRefined && assembly.layout->dynamicCount > 1) {
        return 0;
    }
    // A change of substep jars the energy a little, so the fastest turn is long remembered.
    const std::uint32_t first = assembly.bodyOf(0);
    double turn = turnOf(state, assembly);
    if (turn <= mostSubstepTurn && state.bodies[first].halvings == 0) {
        return 0;
    }
    float& peak = state.infos[first].peakTurn;
    const double kept = state.bodies[first].halvings > 0 ? 1 - state.def.timeStep / turnMemory : 0;
    peak = static_cast<float>(turn = std::max(turn, kept * peak));
    std::uint8_t halvings = 0;
    while (halvings < mostHalvings && turn > mostSubstepTurn * (1U << halvings)) {
        ++halvings;
    }
    return halvings;
}

} // namespace fulcrum::detail
