#pragma once

#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// A key as the SDL scancode that it has on a US keyboard. input.cpp allows for other layouts.
struct Shortcut {
    int scancode = 0;
    bool control = false;
    bool shift = false;
};

/// Something that the user can ask for. Keys, buttons and the page of shortcuts share this table.
struct Action {
    std::string_view name{};
    std::string_view label{};
    std::string_view keys{}; ///< as they are written for the user
    std::array<Shortcut, 2> shortcuts{};
    void (*run)(Context&) = nullptr;
    bool repeats = false; ///< while its key is held
    /// Null for always. One that is not available is dimmed in menus, and its key does nothing.
    bool (*available)(const Context&) = nullptr;
};

constexpr std::array<Shortcut, 2> keys(int first, int second = 0) { return {{{first}, {second}}}; }
constexpr std::array<Shortcut, 2> withControl(int key, bool shift = false) {
    return {{{key, true, shift}, {}}};
}

std::span<const Action> actions();
const Action& actionNamed(std::string_view name);
/// Null if the key does nothing.
const Action* actionFor(const Shortcut& pressed);
/// Runs it once the panels are drawn.
void request(Context& context, const Action& action);

} // namespace fulcrum::ui
