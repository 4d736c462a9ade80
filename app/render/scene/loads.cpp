#include "render/scene/loads.hpp"

#include "render/canvas/camera.hpp"

namespace fulcrum::render {
namespace {

double reactionOf(const JointDef& def, const JointState& state) {
    const double force = length(state.force);
    return traitsOf(def.kind).angular ? std::max(force, std::abs(state.torque)) : force;
}

/// The share of its own bound that a joint carries, if a bound acts on it.
std::optional<double> boundShare(const JointDef& def, const JointState& state) {
    const bool acts = def.breakUnderForce || !def.stiff || traitsOf(def.kind).capped();
    if (!acts || (std::isinf(def.maxForce) && std::isinf(def.maxTorque))) {
        return std::nullopt;
    }
    const auto shareOf = [](double load, double bound) { return bound > 0 ? load / bound : 0; };
    return std::max(shareOf(reactionOf(def, state), def.maxForce),
                    shareOf(std::abs(state.torque), def.maxTorque));
}

double followPeak(double scale, double peak, double seconds) {
    if (scale == 0 || !std::isfinite(scale)) {
        return peak;
    }
    return std::lerp(peak, scale, std::exp(-seconds / (peak > scale ? 0.25 : 4.0)));
}

double shownScale(double scale) { return scale > 1e-9 ? roundUpNicely(scale) : 0; }

Loads::Reading readingOf(const World& world, JointId joint) {
    using Scale = Loads::Reading::Scale;
    const JointDef& def = world.def(joint);
    const JointState state = world.state(joint);
    const std::optional<double> bounded = boundShare(def, state);
    const Scale unbounded = traitsOf(def.kind).angular ? Scale::Torque : Scale::Force;
    const JointTraits& traits = traitsOf(def.kind);
    const bool strut =
        traits.swings && traits.hasLimits && traits.anchors == JointTraits::Anchors::Apart;
    return {.joint = joint,
            .scale = bounded ? Scale::OwnBound : unbounded,
            .counts = def.active && !traits.alwaysSoft,
            .strut = strut,
            .conflicting = state.conflicting,
            .load =
                (strut && state.tension < 0 ? -1 : 1) * bounded.value_or(reactionOf(def, state))};
}

} // namespace

void Loads::update(const World& world, const Figures& figures, double seconds, bool paused) {
    // Reading a joint costs as much as stepping it, so a crowd of them is read in turns.
    constexpr std::size_t readAtOnce = 1000;
    const std::span<const JointId> joints = figures.joints();
    const std::size_t turn = updates_++ % (joints.size() / readAtOnce + 1);
    double force = 0;
    double torque = 0;
    anyBounded_ = false;
    anyStrut_ = false;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (joints[i].index >= readings_.size()) {
            readings_.resize(joints[i].index + 1);
        }
        Reading& kept = readings_[joints[i].index];
        if (kept.joint != joints[i] || i / readAtOnce == turn) {
            kept = readingOf(world, joints[i]);
        }
        if (!kept.counts) {
            continue;
        }
        anyStrut_ = anyStrut_ || kept.strut;
        if (kept.scale == Reading::Scale::OwnBound) {
            anyBounded_ = true;
        } else {
            double& peak = kept.scale == Reading::Scale::Torque ? torque : force;
            peak = std::max(peak, std::abs(kept.load));
        }
    }
    // While paused they do not fall, so that the moments of a scrub can be compared by colour.
    force_ = followPeak(force_, paused ? std::max(force, force_) : force, seconds);
    torque_ = followPeak(torque_, paused ? std::max(torque, torque_) : torque, seconds);
    shownForce_ = shownScale(force_);
    shownTorque_ = shownScale(torque_);
}

Loads::Reading Loads::reading(JointId joint) const {
    const bool known = joint.index < readings_.size() && readings_[joint.index].joint == joint;
    return known ? readings_[joint.index] : Reading{};
}

double Loads::share(JointId joint) const {
    const Reading read = reading(joint);
    const double scale = std::array{force(), torque(), 1.0}[static_cast<std::size_t>(read.scale)];
    const double share = scale > 0 ? read.load / scale : 0;
    return std::isfinite(share) ? std::clamp(share, -1.0, 1.0) : 1;
}

} // namespace fulcrum::render
