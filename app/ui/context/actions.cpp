#include "ui/context/actions.hpp"

#include "ui/context/context.hpp"

namespace fulcrum::ui {

const Action& actionNamed(const Context& context, std::string_view name) {
    const auto found = std::ranges::find(context.actions, name, &Action::name);
    if (found == context.actions.end()) {
        throw std::logic_error("there is no action named " + std::string(name));
    }
    return *found;
}

const Action* actionFor(std::span<const Action> actions, const Shortcut& pressed) {
    // Scenes use Shift too, so it is passed over unless a shortcut asks for it.
    const Action* best = nullptr;
    for (const Action& action : actions) {
        for (const Shortcut& key : action.shortcuts) {
            const bool fits = key.scancode != 0 && key.scancode == pressed.scancode &&
                              key.control == pressed.control && (pressed.shift || !key.shift);
            best = fits && (best == nullptr || key.shift) ? &action : best;
        }
    }
    return best;
}

void request(Context& context, const Action& action) {
    context.defer([&context, &action] {
        if (action.available(context)) {
            action.run(context);
        }
    });
}

void actionRow(Context& context, std::string_view name, std::string_view label) {
    const Action& action = actionNamed(context, name);
    if (menuRow(label.empty() ? action.label : label, action.keys, action.available(context))) {
        request(context, action);
    }
    landmark("menu " + std::string(name));
}

void actionButton(Context& context, const char* name, std::string_view label,
                  const ButtonLook& look) {
    const Action& action = actionNamed(context, name);
    if (button(name, label, look)) {
        request(context, action);
    }
    landmark(name);
    tooltip(action.label, action.keys);
}

} // namespace fulcrum::ui
