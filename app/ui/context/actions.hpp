#pragma once

#include "ui/widgets/menu.hpp"

#include <SDL_scancode.h>

namespace fulcrum::ui {

struct Context;

/// A key as the SDL scancode that it has on a US keyboard. input.cpp allows for other layouts.
struct Shortcut {
    int scancode = 0;
    bool control = false;
    bool shift = false;
};

/// Something that the user can ask for. Keys, buttons and the page of shortcuts share this table.
struct Action {
    std::string name{};
    std::string label{};
    std::string keys{}; ///< as they are written for the user
    std::array<Shortcut, 2> shortcuts{};
    std::function<void(Context&)> run{};
    bool repeats = false; ///< while its key is held
    /// One that is not available is dimmed in menus, and its key does nothing.
    bool (*available)(const Context&) = [](const Context& /*context*/) { return true; };
};

constexpr std::array<Shortcut, 2> keys(int first, int second = 0) { return {{{first}, {second}}}; }
constexpr std::array<Shortcut, 2> withControl(int key, bool shift = false) {
    return {{{key, true, shift}, {}}};
}

const Action& actionNamed(const Context& context, std::string_view name);
/// Null if the key does nothing.
const Action* actionFor(std::span<const Action> actions, const Shortcut& pressed);
/// Runs it once the panels are drawn.
void request(Context& context, const Action& action);

/// A row for an action, with its keys, and with `label` in place of its own if that is given.
/// Its landmark is also "menu NAME".
void actionRow(Context& context, std::string_view name, std::string_view label = {});
/// A button for one of the actions, with its label and keys for a tooltip.
void actionButton(Context& context, const char* name, std::string_view label,
                  const ButtonLook& look = {});

} // namespace fulcrum::ui
