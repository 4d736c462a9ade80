#include "step/surges.hpp"

#include "joints/evaluate.hpp"
#include "joints/hinge.hpp"

namespace fulcrum::detail {
namespace {

void addSurges(const State& state, std::uint32_t id, const Row& row, double lag,
               std::vector<Surge>& surges) {
    const Joint& joint = state.joints[id];
    const double step = state.def.timeStep;
    // What a unit impulse adds to each body's speed, at its rim, and to the row's.
    std::array<double, 2> rims{};
    double mobility = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const Body& body = state.bodies[joint.bodies[side]];
        const auto [linear, angular] = row.coordinate.gradient[side];
        const double lever = body.sweep + length(state.hinges[id].anchors[side]);
        rims[side] = body.invMass * length(linear) + body.invInertia * std::abs(angular) * lever;
        mobility += body.invMass * dot(linear, linear) + body.invInertia * angular * angular;
    }
    const double spare = row.effort - std::abs(reactionOf(state, id).motorEffort);
    const double impulse = std::min(std::abs(lag) / mobility, step * spare);
    for (std::size_t side = 0; side < 2; ++side) {
        if (const double distance = step * impulse * rims[side];
            distance > contactMargin * paceOf(state.def)) {
            const double most = 2 * state.bodies[joint.bodies[side]].reach;
            surges.push_back({joint.bodies[side], std::min(distance, most)});
        }
    }
}

} // namespace

void findSurges(State& state, std::vector<Surge>& surges) {
    surges.clear();
    std::erase_if(state.changedJoints, [&](std::uint32_t id) {
        Joint& joint = state.joints[id];
        const std::size_t before = surges.size();
        if (joint.awakeSlot != none && !state.hinges[id].passive) {
            Rows rows;
            const JointFrame frame = frameOf(state, joint);
            evaluate(state, joint, frame, rows);
            for (const Row& row : rows.all()) {
                if (row.role == Row::Role::Motor || row.role == Row::Role::Follow) {
                    const double rate = KindContext{frame, state, joint}.rateOf(row.coordinate);
                    addSurges(state, id, row, row.speed - rate, surges);
                }
            }
        }
        joint.changed = surges.size() > before;
        return !joint.changed;
    });
}

} // namespace fulcrum::detail
