#pragma once

#include <fulcrum/math.hpp>

#include <cstdint>
#include <optional>

namespace fulcrum::sdk {

/// The keys that the testbed leaves to scenes, by their place on a US keyboard.
enum class Key : std::uint8_t { Left, Right, Up, Down, A, D, W, S, Q, E, Z, X, Enter, Shift };

constexpr std::uint32_t bitOf(Key key) { return 1U << static_cast<unsigned>(key); }

/// What the user is doing during one step.
struct Input {
    std::uint32_t heldKeys = 0;
    std::uint32_t pressedKeys = 0; ///< went down since the last step
    std::optional<Vec2> cursor{};  ///< in the world; unset while it is not over the view
    /// The left button. Only a scene with Info::takesMouse gets it.
    bool down = false;
    bool clicked = false;  ///< went down since the last step
    bool released = false; ///< came up since the last step
    Vec2 clickedAt{};      ///< where it last went down

    [[nodiscard]] constexpr bool held(Key key) const {
        return ((heldKeys | pressedKeys) & bitOf(key)) != 0;
    }
    [[nodiscard]] constexpr bool pressed(Key key) const { return (pressedKeys & bitOf(key)) != 0; }
    /// The arrow keys or WASD: -1, 0 or 1 on each axis, with right and up above zero.
    [[nodiscard]] constexpr Vec2 arrows() const {
        const auto either = [this](Key a, Key b) { return held(a) || held(b) ? 1.0 : 0.0; };
        return {either(Key::Right, Key::D) - either(Key::Left, Key::A),
                either(Key::Up, Key::W) - either(Key::Down, Key::S)};
    }

    friend constexpr bool operator==(const Input&, const Input&) = default;
};

} // namespace fulcrum::sdk
