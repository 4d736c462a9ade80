#include "ui/fields/setup_dialogs.hpp"

#include "ui/widgets/dialog.hpp"
#include "ui/widgets/menu.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <cctype>
#include <utility>

namespace fulcrum::ui {
namespace {

void askForText(Context& context, const std::string& title, const char* hint, std::string text,
                const std::function<void(const std::string&)>& keep) {
    const auto typed = std::make_shared<std::string>(std::move(text));
    const auto content = [&context, hint, keep, typed, focus = true]() mutable {
        if (!ImGui::IsWindowAppearing() && std::exchange(focus, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        noteLetters(*typed);
        const bool entered = ImGui::InputTextWithHint("##text", hint, typed.get(),
                                                      ImGuiInputTextFlags_AutoSelectAll |
                                                          ImGuiInputTextFlags_EnterReturnsTrue);
        landmark("dialog text");
        const auto answer = dialogButtons(context, {"Cancel", "OK"});
        if (entered || answer == 1) {
            context.defer([keep, typed] { keep(*typed); });
        }
        return entered || answer.has_value();
    };
    showDialog(context, {.name = "text", .title = title, .width = 520, .content = content});
}

void pinMenu(Context& context, const std::vector<Path>& paths) {
    const auto isThis = [path = paths.front()](const host::Pin& pin) {
        return pin.paths.front() == path;
    };
    const auto change = [&context](const char* label, const auto& edit) {
        context.defer([&context, label, edit] { context.session.editSetup(label, edit); });
    };
    const std::vector<host::Pin>& pins = context.session.setup().pins;
    const auto pinned = std::ranges::find_if(pins, isThis);
    if (pinned == pins.end()) {
        if (menuRow("Pin to the panel")) {
            change("Pin", [paths](host::Setup& setup) { setup.pins.push_back({paths}); });
        }
        return;
    }
    if (menuRow("Unpin")) {
        change("Unpin", [isThis](host::Setup& setup) { std::erase_if(setup.pins, isThis); });
    }
    if (menuRow("Label the pin…")) {
        askForText(context, "The pin's label", "Its own name, if this is empty", pinned->label,
                   [&context, isThis](const std::string& label) {
                       context.session.editSetup("Label a pin", [&](host::Setup& setup) {
                           for (host::Pin& pin : setup.pins) {
                               pin.label = isThis(pin) ? label : pin.label;
                           }
                       });
                   });
    }
}

} // namespace

void setupMenu(Context& context, const FieldSpec& spec) {
    std::vector paths{spec.path};
    paths.insert(paths.end(), spec.also.begin(), spec.also.end());
    pinMenu(context, paths);
    const host::SceneParameter* parameter = context.session.simulation().parameter(spec.path);
    if (spec.field.access != Access::Reading && (parameter == nullptr || !parameter->rebuild) &&
        menuRow("Bind keys…")) {
        askForKeys(context, paths);
    }
}

void askForHint(Context& context) {
    askForText(context, "The scene's hint", "One line on what it shows, and what to try",
               context.session.hint(), [&context](const std::string& hint) {
                   context.session.editSetup("Hint",
                                             [&](host::Setup& setup) { setup.hint = hint; });
               });
}

std::string keyLabel(sdk::Key key) {
    return labelOf(host::keyNames.at(static_cast<std::size_t>(key)));
}

std::string pathLabel(const Context& context, const Path& path) {
    if (const host::SceneParameter* parameter = context.session.simulation().parameter(path)) {
        return parameter->label;
    }
    std::string label = specOf(context, path).label;
    if (std::holds_alternative<WholeWorld>(path.subject)) {
        return label;
    }
    label[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(label[0])));
    return fmt::format("{}: {}", subjectText(context.world(), path.subject), label);
}

} // namespace fulcrum::ui
