#include "host/run/key_bindings.hpp"

#include "host/run/simulation.hpp"

#include <utility>

namespace fulcrum::host {
namespace {

/// A value that does not fit now, such as a lower limit above the upper one, is passed over.
void setIfFit(Simulation& simulation, const Path& path, const Value& value) {
    text::succeeds([&] {
        if (simulation.read(path) != value) {
            simulation.apply(SetValue{path, value});
        }
    });
}

/// A motor's speed does nothing while it is off, so a key for it works the switch too, unless the
/// switch has a key of its own.
std::vector<KeyBinding> withMotorSwitches(const Simulation& simulation, std::uint32_t keys) {
    const std::vector<KeyBinding>& all = simulation.setup().keys;
    std::vector<KeyBinding> bindings;
    for (const KeyBinding& binding : all) {
        if ((keys & sdk::bitOf(binding.key)) == 0) {
            continue;
        }
        if (const Path motor{binding.path.subject, "motor"};
            binding.path.field == "motorSpeed" && std::ranges::none_of(all, [&](const auto& other) {
                return other.path == motor && !accompaniesSpeed(other, all);
            })) {
            bindings.push_back({binding.key, motor, true, binding.mode});
        }
        bindings.push_back(binding);
    }
    return bindings;
}

} // namespace

bool accompaniesSpeed(const KeyBinding& binding, std::span<const KeyBinding> all) {
    return binding.path.field == "motor" && binding.value == Value(true) &&
           std::ranges::any_of(all, [&](const KeyBinding& other) {
               return other.key == binding.key &&
                      other.path == Path{binding.path.subject, "motorSpeed"};
           });
}

void BoundKeys::act(Simulation& simulation, const sdk::Input& input) {
    using Mode = KeyBinding::Mode;
    toggled_ ^= input.pressedKeys;
    std::vector<const KeyBinding*> atWork;
    const std::vector<KeyBinding> bindings =
        withMotorSwitches(simulation, input.heldKeys | input.pressedKeys | toggled_);
    for (const KeyBinding& binding : bindings) {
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
