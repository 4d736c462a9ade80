// Readings of the whole world.
#include "joints/evaluate.hpp"
#include "state/awake.hpp"
#include "world/impl.hpp"

#include <fmt/format.h>

namespace fulcrum {
namespace {

template <class Sum, class Term> Sum sumOverDynamic(const detail::State& state, const Term& term) {
    Sum sum{};
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        if (state.bodies[i].dynamic() && state.infos[i].def.enabled) {
            sum += term(state.bodies[i], state.infos[i]);
        }
    }
    return sum;
}

template <class Records> std::size_t bytesIn(const Records& records) {
    return records.size() * sizeof(typename Records::value_type);
}

/// "a, b, c and 4 more".
std::string listed(const std::vector<std::string>& names) {
    const auto shown = std::span(names).first(std::min<std::size_t>(names.size(), 6));
    const std::size_t more = names.size() - shown.size();
    return fmt::format("{}{}", fmt::join(shown, ", "),
                       more > 0 ? fmt::format(" and {} more", more) : "");
}

} // namespace

WorldCounts World::counts() const {
    const detail::State& state = impl_->state;
    return {state.infos.size() - state.freeBodies.size() - 1, state.jointCount, state.touchingCount,
            state.awake.size() - 1};
}

double World::energy() const {
    return sumOverDynamic<double>(impl_->state, [&](const auto& body, const auto& info) {
        return info.mass * (dot(body.velocity, body.velocity) / 2 -
                            body.gravityScale * dot(def().gravity, body.centre)) +
               info.inertia * body.spin * body.spin / 2;
    });
}

Vec2 World::momentum() const {
    return sumOverDynamic<Vec2>(
        impl_->state, [](const auto& body, const auto& info) { return info.mass * body.velocity; });
}

double World::angularMomentum() const {
    return sumOverDynamic<double>(impl_->state, [](const auto& body, const auto& info) {
        return info.mass * cross(body.centre, body.velocity) + info.inertia * body.spin;
    });
}

double World::maxJointError() const {
    const detail::State& state = impl_->state;
    double largest = 0;
    Rows rows;
    for (std::size_t i = 0; i < state.joints.size(); ++i) {
        const detail::Joint& joint = state.joints[i];
        if (joint.alive && isWorking(state, joint) && !detail::isSoft(joint.def) &&
            !traitsOf(joint.def.kind).setsSpeed) {
            evaluate(state, joint, frameOf(state, joint), rows);
            const detail::JointError error = detail::errorOf(joint.def, rows);
            largest = std::max(largest, error.measure == Measure::Length ? error.size : 0);
        }
    }
    return largest;
}

std::uint64_t World::hash() const {
    std::uint64_t hash = 0;
    const auto mix = [&](double value) {
        // Adding 0 makes the two zeros one.
        hash = (hash ^ std::bit_cast<std::uint64_t>(value + 0.0)) * 0x9E3779B97F4A7C15ULL + 1;
        hash ^= hash >> 32U;
    };
    for (const BodyId id : bodies()) {
        const detail::Body& body = impl_->state.bodies[id.index];
        for (const double value : {body.centre.x, body.centre.y, body.angle, body.velocity.x,
                                   body.velocity.y, body.spin, body.awake() ? 1.0 : 0.0}) {
            mix(value);
        }
    }
    for (const JointId id : joints()) {
        mix(def(id).active ? 1 : 0);
    }
    return hash >> 11U;
}

std::vector<std::string> World::warnings() const {
    const detail::State& state = impl_->state;
    std::vector<std::string> massless;
    for (std::uint32_t body = 0; body < state.infos.size(); ++body) {
        if (state.infos[body].massless) {
            massless.push_back(describeBody(state, body));
        }
    }
    std::vector<std::string> conflicting;
    for (std::uint32_t joint = 0; joint < state.joints.size(); ++joint) {
        if (state.hinges[joint].conflicting) {
            conflicting.push_back(describeJoint(state, joint));
        }
    }
    std::vector<std::string> sentences;
    if (!massless.empty()) {
        sentences.push_back(
            fmt::format("A dynamic body with no mass gets 1 kg: {}.", listed(massless)));
    }
    if (!conflicting.empty()) {
        sentences.push_back(fmt::format(
            "These joints contradict each other, and cannot all hold: {}.", listed(conflicting)));
    }
    return sentences;
}

std::size_t World::memoryUse() const {
    const detail::State& state = impl_->state;
    std::size_t bytes =
        sizeof(Impl) + bytesIn(state.bodies) + bytesIn(state.infos) + bytesIn(state.parts) +
        bytesIn(state.pairs) + bytesIn(state.joints) + bytesIn(state.hinges) +
        bytesIn(state.movements) + state.hulls.memoryUse() + bytesIn(state.awake) +
        bytesIn(state.livePairs) + bytesIn(state.solidPairs) + state.grid.memoryUse() +
        state.pairSet.memoryUse() + state.touches.memoryUse() + 64 * state.names.size();
    for (std::size_t i = 0; i < state.infos.size(); ++i) {
        const detail::BodyInfo& info = state.infos[i];
        bytes += bytesIn(info.def.shapes) + bytesIn(info.shapes) + bytesIn(info.joints);
    }
    return bytes;
}

} // namespace fulcrum
