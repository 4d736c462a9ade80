#include "host/key_bindings.hpp"

#include "host/simulation.hpp"

#include <utility>

namespace fulcrum::host {
namespace {

/// A value that does not fit now, such as a lower limit above the upper one, is passed over.
void setIfFit(Simulation& simulation, const Path& path, const Value& value) {
    try {
        if (simulation.read(path) != value) {
            simulation.apply(SetValue{path, value});
        }
    } catch (const Error&) {
        return;
    }
}

} // namespace

void BoundKeys::act(Simulation& simulation, const sdk::Input& input) {
    using Mode = KeyBinding::Mode;
    toggled_ ^= input.pressedKeys;
    std::vector<const KeyBinding*> atWork;
    for (const KeyBinding& binding : simulation.setup().keys) {
        if (binding.mode == Mode::Set && input.pressed(binding.key)) {
            setIfFit(simulation, binding.path, binding.value);
        }
        const bool on = binding.mode == Mode::Toggle
                            ? (toggled_ & sdk::bitOf(binding.key)) != 0
                            : binding.mode == Mode::Hold && input.held(binding.key);
        if (on && simulation.exists(binding.path)) {
            std::erase_if(atWork, [&](const auto* other) { return other->path == binding.path; });
            atWork.push_back(&binding);
        }
    }
    for (Override& held : std::exchange(overrides_, {})) {
        if (std::ranges::count(atWork, held.path, &KeyBinding::path) > 0) {
            overrides_.push_back(std::move(held));
        } else {
            release(simulation, held);
        }
    }
    for (const KeyBinding* binding : atWork) {
        hold(simulation, *binding);
    }
}

void BoundKeys::hold(Simulation& simulation, const KeyBinding& binding) {
    const Value now = simulation.read(binding.path);
    auto held = std::ranges::find(overrides_, binding.path, &Override::path);
    if (held == overrides_.end()) {
        held = overrides_.insert(held, {binding.path, now});
    } else if (now != held->written) {
        held->rest = now;
    }
    setIfFit(simulation, binding.path, binding.value);
    held->written = simulation.read(binding.path);
}

void BoundKeys::release(Simulation& simulation, const Override& held) {
    if (!simulation.exists(held.path) || simulation.read(held.path) != held.written) {
        return;
    }
    // A dynamic body that a key has sped up keeps its speed.
    if (!isMotion(held.path) ||
        simulation.world().state(std::get<BodyId>(held.path.subject)).type != BodyType::Dynamic) {
        setIfFit(simulation, held.path, held.rest);
    }
}

void BoundKeys::releaseAll(Simulation& simulation) {
    for (const Override& held : std::exchange(overrides_, {})) {
        release(simulation, held);
    }
    toggled_ = 0;
}

} // namespace fulcrum::host
