#pragma once

#include <fulcrum/world.hpp>

namespace fulcrum::host {

/// What a joint carries: its force, or the torque of a kind that only turns.
struct JointLoad {
    double size = 0;
    bool torque = false;
    double breaksAt = infinity;
};

JointLoad loadOf(const World& world, JointId joint);

/// Those of the last step, by time. Of those that come at once, the most overloaded is first.
std::vector<BreakEvent> breaksInOrder(const World& world);

struct Peak {
    JointId joint{};
    double load = 0;
    double time = 0;
};

/// The greatest load that each joint of one world has carried.
class Peaks {
public:
    /// Call it after each step.
    void note(const World& world);
    /// A load of 0 for a joint that has not been through a step.
    [[nodiscard]] Peak of(JointId joint) const;
    /// In order of handle.
    [[nodiscard]] std::span<const Peak> all() const { return peaks_; }

private:
    void list(const World& world);

    std::vector<Peak> peaks_;
    std::optional<std::uint64_t> revision_;
};

} // namespace fulcrum::host
