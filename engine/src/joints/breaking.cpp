#include "joints/breaking.hpp"

namespace fulcrum::detail {

std::optional<BreakEvent> judgeLoad(Joint& joint, const Wrench& impulse, double h, bool capped) {
    const double substeps = std::clamp(1 / (60 * h), 1.0, 4096.0);
    const auto size = static_cast<std::size_t>(std::ceil(substeps - 1e-6));
    BreakWindow& window = joint.window;
    if (window.impulses.size() != size) {
        window = {std::vector<Wrench>(size), 0};
    }
    window.impulses[window.next] = impulse;
    window.next = static_cast<std::uint32_t>((window.next + 1) % size);

    // The oldest substep may lie only partly in the window.
    const double outside = std::max(static_cast<double>(size) - substeps, 0.0);
    const Wrench& oldest = window.impulses[window.next];
    Wrench sum{-outside * oldest.force, -outside * oldest.torque};
    for (const Wrench& each : window.impulses) {
        sum.add(each);
    }
    const double force = length(sum.force) / (substeps * h);
    const double torque = std::abs(sum.torque) / (substeps * h);
    const double reach = capped ? 1 - 1e-4 : 1;
    if (force > reach * joint.def.maxForce) {
        return BreakEvent{.load = force, .bound = joint.def.maxForce};
    }
    if (torque > reach * joint.def.maxTorque) {
        return BreakEvent{
            .cause = BreakEvent::Cause::Torque, .load = torque, .bound = joint.def.maxTorque};
    }
    return {};
}

} // namespace fulcrum::detail
