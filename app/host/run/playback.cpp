#include "host/run/playback.hpp"

#include "host/run/input_paths.hpp"

namespace fulcrum::host {

bool isInput(const Command& command) {
    if (const auto* value = std::get_if<SetValue>(&command)) {
        return isScenePath(value->path) && inputField(value->path.field);
    }
    return std::holds_alternative<SetInput>(command) || std::holds_alternative<Grab>(command) ||
           std::holds_alternative<MoveGrab>(command) || std::holds_alternative<Release>(command);
}

void giveDue(Simulation& simulation, std::span<const Recorded> commands, std::size_t& next) {
    while (next < commands.size() && commands[next].step <= simulation.world().stepCount()) {
        // An earlier edit may have made it unfit. Refused, it changes nothing, and the run goes on.
        text::succeeds([&] { simulation.apply(commands[next++].command); });
    }
}

Playback::Playback(Simulation simulation, std::vector<Recorded> commands)
    : simulation_(std::move(simulation)), commands_(std::move(commands)) {
    simulation_.setExecution({.threads = 1});
}

void Playback::step() {
    giveDue();
    simulation_.step();
}

} // namespace fulcrum::host
