#include "render/loads.hpp"

#include "render/camera.hpp"

namespace fulcrum::render {
namespace {

template <class... Kinds> bool isOneOf(const JointDef& def) {
    return (std::holds_alternative<Kinds>(def.kind) || ...);
}

bool carriesTorque(const JointDef& def) { return isOneOf<Angle, Motor, Gear>(def); }

double reactionOf(const JointDef& def, const JointState& state) {
    const double force = length(state.force);
    return carriesTorque(def) ? std::max(force, std::abs(state.torque)) : force;
}

/// The share of its own bound that a joint carries, if a bound acts on it.
std::optional<double> boundShare(const JointDef& def, const JointState& state) {
    const bool acts =
        def.breakUnderForce || !def.stiff || isOneOf<Motor, Mouse, Friction, Servo>(def);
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

} // namespace

void Loads::update(const World& world, const Figures& figures, double seconds) {
    double force = 0;
    double torque = 0;
    anyBounded_ = false;
    anyStrut_ = false;
    for (const JointId joint : figures.joints()) {
        const JointDef& def = world.def(joint);
        if (!def.active || isOneOf<Mouse>(def)) {
            continue;
        }
        const JointState state = world.state(joint);
        anyStrut_ = anyStrut_ || isOneOf<Distance>(def);
        if (boundShare(def, state)) {
            anyBounded_ = true;
        } else {
            double& peak = carriesTorque(def) ? torque : force;
            peak = std::max(peak, reactionOf(def, state));
        }
    }
    force_ = followPeak(force_, force, seconds);
    torque_ = followPeak(torque_, torque, seconds);
}

double Loads::force() const { return shownScale(force_); }
double Loads::torque() const { return shownScale(torque_); }

double Loads::share(const JointDef& def, const JointState& state) const {
    const double scale = carriesTorque(def) ? torque() : force();
    const double size =
        boundShare(def, state).value_or(scale > 0 ? reactionOf(def, state) / scale : 0);
    const double sign = isOneOf<Distance>(def) && state.tension < 0 ? -1 : 1;
    return std::isfinite(size) ? sign * std::min(size, 1.0) : 1;
}

} // namespace fulcrum::render
