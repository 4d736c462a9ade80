#include "solver/plan/mechanisms.hpp"

#include "joints/hinge.hpp"

namespace fulcrum::detail {
namespace {

Edge edgeOf(const State& state, std::uint32_t joint) {
    const Hinge& hinge = state.hinges[joint];
    const Body& a = state.bodies[hinge.bodies[0]];
    const Body& b = state.bodies[hinge.bodies[1]];
    const int flags = (a.dynamic() ? Edge::MovesA : 0) | (b.dynamic() ? Edge::MovesB : 0) |
                      (hinge.shape != 0 ? Edge::Special : 0);
    return {joint, a.slot, b.slot, static_cast<std::uint8_t>(flags)};
}

} // namespace

void sortByAge(const State& state, std::span<std::uint32_t> joints) {
    const auto ageOf = [&](std::uint32_t id) { return state.jointAges[id]; };
    if (!std::ranges::is_sorted(joints, {}, ageOf)) {
        std::ranges::sort(joints, {}, ageOf);
    }
}

void Mechanisms::find(State& state) {
    joined.reset(state.awake.size());
    slots_.clear();
    for (const std::uint32_t joint : state.awakeJoints) {
        slots_.push_back(joined.unite(state, state.hinges[joint].bodies));
    }
    const std::span<const std::uint32_t> roots = joined.flatten();
    numbers_.assign(slots_.empty() ? 0 : roots.size(), none);
    summaries.clear();
    joints_.clear();
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        std::uint32_t& number = numbers_[roots[slots_[i]]];
        if (number == none) {
            number = static_cast<std::uint32_t>(summaries.size());
            summaries.push_back({.slot = slots_[i]});
        }
        joints_.add(number, state.awakeJoints[i]);
    }
    joints_.sort(summaries.size());

    assemblies.clear();
    activeJoints.clear();
    edges_.clear();
    for (std::size_t number = 0; number < summaries.size(); ++number) {
        add(state, joints_[number], summaries[number]);
    }
    wideHinges.colour(edges_, state.awake.size());
    wideHinges.arrange();
}

void Mechanisms::add(State& state, std::span<std::uint32_t> joints, Summary& summary) {
    sortByAge(state, joints);
    const JointSolver choice = state.def.jointSolver;
    const auto next = static_cast<std::uint32_t>(assemblies.size());
    summary.jointCount = static_cast<std::uint32_t>(joints.size());
    summary.mesh = choice == JointSolver::Iterative ||
                   !assemblies.add(state, joints, {},
                                   choice == JointSolver::Direct ? directBudget : mechanismBudget);
    swept_.clear();
    for (const std::uint32_t id : joints) {
        Hinge& hinge = state.hinges[id];
        const bool used = summary.mesh ? hinge.suitsWide : hinge.shape != Hinge::Other;
        if (hinge.used != used) {
            useHinge(state, id, used);
        }
        hinge.iterative = summary.mesh;
        summary.anchored |= !hinge.internal;
        if (!hinge.passive) {
            summary.passive = false;
            activeJoints.push_back(id);
        }
        if (summary.mesh) {
            hinge.conflicting = false;
            used ? edges_.push_back(edgeOf(state, id)) : swept_.push_back(id);
        }
    }
    if (!swept_.empty()) {
        assemblies.add(state, swept_, {}, 0);
    }
    summary.assembly = assemblies.size() > next ? next : none;
    summary.anchored |= summary.mesh || assemblies[next].layout->appearances.size() >
                                            assemblies[next].layout->dynamicCount;
}

} // namespace fulcrum::detail
