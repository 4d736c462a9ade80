// Keys that set properties, so that a scene can be played without any code.
#pragma once

#include <fulcrum/property.hpp>
#include <fulcrum/sdk/input.hpp>

#include <array>

namespace fulcrum::host {

class Simulation;

/// In the order of sdk::Key.
inline constexpr std::array<std::string_view, 14> keyNames{
    "left", "right", "up", "down", "a", "d", "w", "s", "q", "e", "z", "x", "enter", "shift"};
static_assert(keyNames.size() == static_cast<std::size_t>(sdk::Key::Shift) + 1);

struct KeyBinding {
    enum class Mode : std::uint8_t {
        Hold,   ///< the value lasts while the key is down
        Toggle, ///< from one press to the next
        Set,    ///< a press sets it, for good
    };

    sdk::Key key = sdk::Key::Left;
    Path path{};
    Value value{};
    Mode mode = Mode::Hold;
    friend bool operator==(const KeyBinding&, const KeyBinding&) = default;
};

/// In the order of KeyBinding::Mode.
inline constexpr std::array<std::string_view, 3> keyModeNames{"hold", "toggle", "set"};

/// Whether it only switches on a motor whose speed the same key sets, which that key does anyway.
bool accompaniesSpeed(const KeyBinding& binding, std::span<const KeyBinding> all);

/// What a simulation's bound keys have changed, and what they will put back.
class BoundKeys {
public:
    /// Before each step. Of two bindings at work on one path, the later in the list wins.
    void act(Simulation& simulation, const sdk::Input& input);
    void releaseAll(Simulation& simulation);

private:
    struct Override {
        Path path{};
        Value rest{};    ///< what it goes back to
        Value written{}; ///< any other value is the user's, and becomes the rest
    };

    void hold(Simulation& simulation, const KeyBinding& binding);
    static void release(Simulation& simulation, const Override& held);

    std::vector<Override> overrides_;
    std::uint32_t toggled_ = 0; ///< keys pressed an odd number of times
};

} // namespace fulcrum::host
