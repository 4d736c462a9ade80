// The command palette: actions, switches, scenes, bodies, joints and paths, found by typing.
#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <sstream>
#include <utility>

namespace fulcrum::ui {
namespace {

struct PaletteEntry {
    std::string label{};
    std::string detail{};
    std::function<void(Context&)> run{};
};

struct PaletteState {

    bool opening = false;
    std::string text{};
    std::optional<std::string> listedFor{};
    std::vector<PaletteEntry> entries{};
    std::size_t current = 0;
    bool moved = false;
};

/// Collects the entries that hold all the words that were typed.
class PaletteSearch {
public:
    PaletteSearch(Context& context, const std::string& text) : context_(context), text_(text) {
        std::istringstream stream(text);
        for (std::string word; stream >> word;) {
            words_.push_back(word);
        }
    }

    std::vector<PaletteEntry> all() {
        addAssignment();
        addThings(true);
        addActions();
        addPlots();
        addScenes();
        addThings(false);
        // An exact name comes first, and then what starts with the first word.
        std::ranges::stable_partition(entries_, [&](const PaletteEntry& entry) {
            return words_.empty() || matches(entry.label.substr(0, words_[0].size()), words_[0]) ||
                   entry.detail == "set";
        });
        std::ranges::stable_partition(entries_, [&](const PaletteEntry& entry) {
            return entry.label.size() == text_.size() && matches(entry.label, text_);
        });
        return std::move(entries_);
    }

private:
    static constexpr std::size_t mostEntries = 200;

    [[nodiscard]] bool wanted(std::string_view label) const {
        return entries_.size() < mostEntries &&
               std::ranges::all_of(words_, [&](auto& word) { return matches(label, word); });
    }

    void offer(std::string label, std::string_view detail, std::function<void(Context&)> run) {
        if (wanted(fmt::format("{} {}", label, detail))) {
            entries_.push_back({std::move(label), std::string(detail), std::move(run)});
        }
    }

    void addAssignment() {
        const std::size_t equals = text_.find('=');
        if (equals != std::string::npos && text_.find('.') < equals) {
            const std::string assignment =
                text_.substr(0, text_.find_last_not_of(' ', equals - 1) + 1) + '=' +
                text_.substr(std::min(text_.find_first_not_of(' ', equals + 1), text_.size()));
            entries_.push_back(
                {assignment, "set", [assignment](Context& c) { c.editor.assign(assignment); }});
        }
    }

    void addActions() {
        for (const Action& action : context_.actions) {
            if (action.name != "palette" && action.available(context_)) {
                offer(action.label, action.keys, action.run);
            }
        }
        for (const LayerSwitch& layer : layerSwitches()) {
            const bool on = context_.settings.layers.*layer.on;
            offer(fmt::format("{}: {}", on ? "Hide" : "Show", layer.label), "view",
                  [on, which = layer.on](Context& c) { c.settings.layers.*which = !on; });
        }
        offer(context_.settings.light ? "Dark theme" : "Light theme", "view",
              [](Context& c) { c.settings.light = !c.settings.light; });
    }

    void offerPlot(const std::string& path) {
        offer("Plot " + path, "", [path](Context& c) {
            const Path found = c.simulation().numberPath(path);
            if (!c.plots.shows(found)) {
                c.plots.toggle(c.player, found);
            }
            c.dock = "plots";
        });
    }

    void addPlotsOf(const Subject& subject) {
        const std::string stem = subjectText(context_.world(), subject) + '.';
        for (const Property& property : properties(context_.world(), subject)) {
            if (property.field.type == ValueType::Vector) {
                offerPlot(stem + property.field.name + ".x");
                offerPlot(stem + property.field.name + ".y");
            } else if (property.field.type == ValueType::Number ||
                       property.field.type == ValueType::Integer) {
                offerPlot(stem + property.field.name);
            }
        }
    }

    /// The path as typed, and the fields of what it starts with, or else of the selection.
    void addPlots() {
        const bool asked = matches(text_.substr(0, 5), "plot ");
        const std::string path = asked ? text_.substr(5) : text_;
        const std::size_t dot = path.find('.');
        const World& world = context_.world();
        if (dot == std::string::npos) {
            if (asked) {
                std::visit([&](auto thing) { addPlotsOf(thing); }, context_.selection);
            }
        } else if (const auto body = world.findBody(path.substr(0, dot)); body && *body != ground) {
            addPlotsOf(*body);
        } else if (const auto joint = world.findJoint(path.substr(0, dot))) {
            addPlotsOf(*joint);
        } else if (path.starts_with("world.")) {
            addPlotsOf(WholeWorld{});
        }
        if (dot != std::string::npos && entries_.empty()) {
            offerPlot(path);
        }
    }

    void addScenes() {
        for (const host::SceneEntry& scene : context_.session.catalogue.scenes()) {
            offer(scene.title, "scene", [name = scene.name](Context& c) { requestScene(c, name); });
        }
    }

    void addThings(bool exact) {
        const auto add = [&](auto thing, std::string_view kind) {
            const World& world = context_.world();
            if (!words_.empty() && world.contains(thing) && !world.name(thing).empty() &&
                (world.name(thing) == text_) == exact && wanted(world.name(thing))) {
                offer(world.name(thing), kind, [thing](Context& c) {
                    c.select(c.world().contains(thing) ? thing : c.selection);
                });
            }
        };
        for (const BodyState& body : context_.view.figures.states()) {
            add(body.id, "body");
        }
        for (const JointId joint : context_.view.figures.joints()) {
            add(joint, "joint");
        }
    }

    Context& context_;
    std::string text_;
    std::vector<std::string> words_;
    std::vector<PaletteEntry> entries_;
};

int movePaletteChoice(ImGuiInputTextCallbackData* data) {
    PaletteState& state = *static_cast<PaletteState*>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackAlways) {
        // Taking the focus selects what is there, which the first letter would then replace.
        if (std::exchange(state.opening, false)) {
            data->SelectionStart = data->SelectionEnd = data->CursorPos = data->BufTextLen;
        }
    } else if (const std::size_t count = state.entries.size(); count > 0) {
        state.current =
            (state.current + (data->EventKey == ImGuiKey_UpArrow ? count - 1 : 1)) % count;
        state.moved = true;
    }
    return 0;
}

/// The entry that was clicked, if any.
const PaletteEntry* paletteList(Context& context, PaletteState& state) {
    if (state.entries.empty()) {
        paragraph("Nothing matches. Try a command, a name, a path to plot, or PATH=VALUE.",
                  theme().dim);
        return nullptr;
    }
    const PaletteEntry* clicked = nullptr;
    const auto rows = static_cast<float>(std::min<std::size_t>(state.entries.size(), 12));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ImGui::BeginChild("entries", {0, rows * listRowHeight()})) {
        for (std::size_t i = 0; i < state.entries.size(); ++i) {
            const WithId id(i);
            const PaletteEntry& entry = state.entries[i];
            clicked = listRow({entry.label, entry.detail, i == state.current}) ? &entry : clicked;
            if (i == state.current && std::exchange(state.moved, false)) {
                revealItem();
            }
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    context.readout("palette", state.entries[state.current].label);
    return clicked;
}

void paletteContent(Context& context, PaletteState& state) {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(8), dp(7)});
    noteLetters(state.text);
    const bool entered = ImGui::InputTextWithHint(
        "##palette", "A command, a scene, a name, a path to plot, or PATH=VALUE", &state.text,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory |
            ImGuiInputTextFlags_CallbackAlways,
        movePaletteChoice, &state);
    ImGui::PopStyleVar();
    const bool left = ImGui::IsItemDeactivated() && !ImGui::IsMouseDown(0);
    if (state.listedFor != state.text) {
        state.listedFor = state.text;
        state.entries = PaletteSearch(context, state.text).all();
        state.current = 0;
        state.moved = true;
    }
    const PaletteEntry* chosen = paletteList(context, state);
    if (entered && !state.entries.empty()) {
        chosen = &state.entries[state.current];
    }
    if (chosen != nullptr) {
        context.defer([&context, run = chosen->run] { run(context); });
    }
    if (chosen != nullptr || entered || left) {
        ImGui::CloseCurrentPopup();
    }
}

void drawPalette(Context& context, PaletteState& state) {
    if (std::optional<std::string> typed = std::exchange(context.requests.palette, {})) {
        context.toasts.clear(); // they would lie over its list
        state = {.opening = true, .text = std::move(*typed)};
        ImGui::OpenPopup("palette");
    }
    if (!ImGui::IsPopupOpen("palette")) {
        return;
    }
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x / 2, dp(56)}, ImGuiCond_Always,
                            {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({dp(480), 0}, {dp(480), FLT_MAX});
    if (ImGui::BeginPopup("palette")) {
        paletteContent(context, state);
        ImGui::EndPopup();
    }
}

} // namespace

Panel commandPalette() { return withState(drawPalette); }

} // namespace fulcrum::ui
