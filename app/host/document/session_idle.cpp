// Warnings of settings that have no effect. They wait until the notices are taken, so that all the
// settings of one command count, in whatever order they come.
#include "host/document/session.hpp"

#include <utility>

namespace fulcrum::host {

void Session::assign(std::string_view text) {
    const SetValue value = simulation_.parseAssignment(text);
    apply(value);
    given_.push_back(value.path);
}

void Session::noteIdleSettings() {
    std::vector<Path> given = std::exchange(given_, {});
    std::erase_if(given, [&](const Path& path) {
        return !exists(world(), path) || fulcrum::whyIdle(world(), path).empty();
    });
    if (given.empty()) {
        return;
    }
    // A bound key or a timed edit may yet put a value to use.
    World later = world();
    const auto attempt = [&](const std::function<void()>& change) {
        try {
            change();
        } catch (const Error&) { // it is refused, with the cause, when its time comes
            return;
        }
        std::erase_if(given, [&](const Path& path) {
            return !exists(later, path) || fulcrum::whyIdle(later, path).empty();
        });
    };
    for (const Scheduled& edit : scheduled_) {
        attempt([&] { fulcrum::assign(later, edit.assignment); });
    }
    for (const KeyBinding& binding : setup_.keys) {
        attempt([&] { write(later, binding.path, binding.value); });
        if (binding.path.field == "motorSpeed") { // such a key also switches its motor on
            attempt([&] { write(later, {binding.path.subject, "motor"}, true); });
        }
    }
    auto place = notices_.begin(); // before any error, which is looked for at the end
    for (std::string& line : idleWarnings(world(), given)) {
        place = std::next(notices_.insert(place, {Notice::Level::Warning, std::move(line)}));
    }
}

} // namespace fulcrum::host
