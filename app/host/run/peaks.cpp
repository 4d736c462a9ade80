#include "host/run/peaks.hpp"

#include <algorithm>

namespace fulcrum::host {

JointLoad loadOf(const World& world, JointId joint) {
    const JointDef& def = world.def(joint);
    const JointState state = world.state(joint);
    const bool turns = traitsOf(def.kind).angular;
    const double force = length(state.force);
    const double torque = std::abs(state.torque);
    const double bound = turns ? std::min(def.maxForce, def.maxTorque) : def.maxForce;
    return {.size = def.active ? std::max(force, turns ? torque : 0) : 0,
            .torque = turns && torque >= force,
            .breaksAt = def.breakUnderForce ? bound : infinity};
}

std::vector<BreakEvent> breaksInOrder(const World& world) {
    std::vector<BreakEvent> breaks = world.events().breaks;
    std::ranges::stable_sort(breaks, {}, [](const BreakEvent& event) {
        return std::pair{event.time, event.load > 0 ? event.bound / event.load : 0};
    });
    return breaks;
}

void Peaks::list(const World& world) {
    std::vector<Peak> listed;
    for (const std::vector<JointId>& joints : {world.joints(), world.removedJoints()}) {
        for (const JointId joint : joints) {
            listed.push_back(of(joint));
        }
    }
    std::ranges::sort(listed, {}, &Peak::joint);
    peaks_ = std::move(listed);
    revision_ = world.revision();
}

void Peaks::note(const World& world) {
    if (revision_ != world.revision()) {
        list(world);
    }
    const auto raise = [](Peak& peak, double load, double time) {
        if (load > peak.load) {
            peak = {peak.joint, load, time};
        }
    };
    for (Peak& peak : peaks_) {
        if (world.contains(peak.joint)) {
            raise(peak, loadOf(world, peak.joint).size, world.time());
        }
    }
    // A joint that has broken no longer reads the load that broke it.
    for (const BreakEvent& event : world.events().breaks) {
        const auto peak = std::ranges::lower_bound(peaks_, event.joint, {}, &Peak::joint);
        if (peak != peaks_.end() && peak->joint == event.joint && world.contains(event.joint) &&
            event.cause != BreakEvent::Cause::Error &&
            event.bound == loadOf(world, event.joint).breaksAt) {
            raise(*peak, event.load, event.time);
        }
    }
}

Peak Peaks::of(JointId joint) const {
    const auto peak = std::ranges::lower_bound(peaks_, joint, {}, &Peak::joint);
    return peak != peaks_.end() && peak->joint == joint ? *peak : Peak{joint};
}

} // namespace fulcrum::host
