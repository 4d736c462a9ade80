#pragma once

#include "ui/context.hpp"

namespace fulcrum::ui {

/// A key by its place on the keyboard, as an SDL scancode.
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
};

std::span<const Action> actions();
const Action& actionNamed(std::string_view name);
/// Null if the key does nothing.
const Action* actionFor(const Shortcut& pressed);
/// Runs it once the panels are drawn.
void request(Context& context, const Action& action);

} // namespace fulcrum::ui
