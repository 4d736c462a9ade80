#include "solver/crowds.hpp"

#include "joints/pin.hpp"

namespace fulcrum::detail {
namespace {

/// A net with this many closed loops takes tens of milliseconds a step to solve directly.
constexpr std::uint32_t meshLoops = 1024;
/// A crowd has at least this many joints, in mechanisms with at most this many and this mass ratio.
constexpr std::uint32_t crowdJoints = 512;
constexpr std::uint32_t mostMemberJoints = 32;
constexpr float steepestMember = 16;

Edge edgeOf(const State& state, std::uint32_t joint) {
    const Pin& pin = state.pins[joint];
    const Body& a = state.bodies[pin.bodies[0]];
    const Body& b = state.bodies[pin.bodies[1]];
    const int flags = (a.dynamic() ? Edge::MovesA : 0) | (b.dynamic() ? Edge::MovesB : 0) |
                      (pin.angular ? Edge::Special : 0);
    return {joint, a.slot, b.slot, static_cast<std::uint8_t>(flags)};
}

std::uint32_t movingSlot(const Edge& edge) { return edge.has(Edge::MovesB) ? edge.b : edge.a; }

} // namespace

bool Crowds::Group::isMesh() const { return joints >= bodies + meshLoops; }

bool Crowds::Group::suitsCrowd() const {
    return !needsDirect && joints <= mostMemberJoints &&
           mostInvMass <= steepestMember * leastInvMass;
}

void Crowds::countGroups(const State& state, const Motions& motions) {
    const std::span<const std::uint32_t> roots = joined.flatten();
    groups_.assign(roots.size(), {});
    for (std::size_t slot = 1; slot < roots.size(); ++slot) {
        Group& group = groups_[roots[slot]];
        ++group.bodies;
        group.leastInvMass = std::min(group.leastInvMass, motions.masses[slot].x);
        group.mostInvMass = std::max(group.mostInvMass, motions.masses[slot].x);
    }
    for (const Edge& edge : edges_) {
        Group& group = groups_[roots[movingSlot(edge)]];
        ++group.joints;
        group.needsDirect |= edge.has(Edge::Promoted);
    }
    for (const std::uint32_t joint : directJoints) {
        groups_[joined.unite(state, state.pins[joint].bodies)].needsDirect = true;
    }
}

void Crowds::sort(State& state, const Motions& motions) {
    joined.reset(state.awake.size());
    edges_.clear();
    directJoints.clear();
    drivenPins.clear();
    const bool many =
        state.awakeJoints.size() >= crowdJoints && state.def.jointSolver != JointSolver::Direct;
    for (const std::uint32_t joint : state.awakeJoints) {
        const Pin& pin = state.pins[joint];
        if (many && pin.suits) {
            Edge& edge = edges_.emplace_back(edgeOf(state, joint));
            // Iteration would not keep a loaded motor at its speed.
            edge.flags |= pin.promoted || pin.motorSpeed != 0 ? Edge::Promoted : 0;
            if (edge.has(Edge::MovesA | Edge::MovesB)) {
                joined.unite(edge.a, edge.b);
            }
        } else {
            joined.unite(state, pin.bodies);
            directJoints.push_back(joint);
        }
    }
    if (!edges_.empty()) {
        countGroups(state, motions);
    }
    const auto groupOf = [&](const Edge& edge) { return groups_[joined.rootOf(movingSlot(edge))]; };
    const bool crowded = std::ranges::count_if(edges_, [&](const Edge& edge) {
                             return groupOf(edge).suitsCrowd();
                         }) >= crowdJoints;
    std::erase_if(edges_, [&](const Edge& edge) {
        const bool wide = groupOf(edge).isMesh() || (crowded && groupOf(edge).suitsCrowd());
        if (!wide) {
            directJoints.push_back(edge.id);
            return true;
        }
        setWide(state, edge.id, true);
        if (state.pins[edge.id].motorSpeed != 0) {
            drivenPins.push_back(edge.id);
        }
        return false;
    });
    for (const std::uint32_t joint : directJoints) {
        setWide(state, joint, false);
    }
    pins.colour(edges_, state.awake.size());
    pins.arrange();
}

bool Crowds::mayPromote(const State& state, std::uint32_t joint) {
    return state.def.jointSolver == JointSolver::Auto &&
           !groups_[joined.rootOf(movingSlot(edgeOf(state, joint)))].isMesh();
}

} // namespace fulcrum::detail
