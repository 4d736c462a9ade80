#pragma once

#include "host/run/simulation.hpp"

namespace fulcrum::host {

/// A command, given when the world had taken `step` steps.
struct Recorded {
    std::uint64_t step = 0;
    double time = 0;
    Command command{};
};

/// Whether it comes from the user's hands, as a key or a drag does, and is no edit of the scene.
bool isInput(const Command& command);

/// Gives the commands from `next` on that are due, and moves `next` past them.
void giveDue(Simulation& simulation, std::span<const Recorded> commands, std::size_t& next);

/// A copy of a simulation with the commands that are to come. It is for another thread, and uses
/// only that one.
class Playback {
public:
    Playback(Simulation simulation, std::vector<Recorded> commands);

    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] const World& world() const { return simulation_.world(); }
    void giveDue() { host::giveDue(simulation_, commands_, next_); }
    /// Gives the commands that are due, and takes a step. Throws Error if the plugin does.
    void step();

private:
    Simulation simulation_;
    std::vector<Recorded> commands_;
    std::size_t next_ = 0;
};

} // namespace fulcrum::host
