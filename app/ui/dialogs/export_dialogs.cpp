#include "ui/dialogs/dialogs.hpp"

#include "host/document/exporting.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

float roomForRows() { return std::min(dp(340), ImGui::GetIO().DisplaySize.y - dp(250)); }

void copyOut(Context& context, const std::string& text, std::string message) {
    ImGui::SetClipboardText(text.c_str());
    context.inform(std::move(message));
}

class ExportDialog {
public:
    ExportDialog(Context& context, bool whole) : context_(&context) {
        if (!context.selected.empty()) {
            chosen_ = Compound{context.selectedBodies(), context.selectedJoints()};
        }
        scope_ = whole || !chosen_ ? 1 : 0;
        auto& last = context.lastExport;
        const SceneFormat format = host::formatOf(context.document.source());
        if (last.scene != context.document.openCount() &&
            (format == SceneFormat::Rube || format == SceneFormat::GDevelop)) {
            last.target = static_cast<std::size_t>(
                format == SceneFormat::Rube ? ExportTarget::Rube : ExportTarget::GDevelop);
        }
        last.scene = context.document.openCount();
        refresh();
    }

    bool draw() {
        if (drawChoices()) {
            refresh();
        }
        {
            const WithFont font(theme().small);
            sunkenRows("text", roomForRows(), lines_.size(),
                       [&](std::size_t row, ImVec2 at, ImVec2 size) { drawLine(row, at, size); });
        }
        const std::size_t notes = exported_.notes.size();
        if (!failure_.empty()) {
            paragraph(failure_, theme().error, icon::warning);
        } else if (notes > 0) {
            paragraph(fmt::format("{} will not do quite the same: see the {} at the top.",
                                  info().tool,
                                  notes == 1 ? "note" : fmt::format("{} notes", notes)),
                      theme().warning, icon::warning);
        } else {
            paragraph("As at time 0, with all your edits. Nothing is left out.", theme().dim,
                      icon::done);
        }
        const auto answer = context_->dialogs.buttons({"Close", "Save…", "Copy"});
        if (answer == 1 && failure_.empty()) {
            save();
        } else if (answer == 2 && failure_.empty()) {
            copyOut(*context_, exported_.text, fmt::format("Copied as {}", titleOf(info())));
        }
        return answer.has_value();
    }

private:
    [[nodiscard]] const ExportTargetInfo& info() const {
        return exportTargets()[context_->lastExport.target];
    }
    [[nodiscard]] std::optional<Compound> wanted() const {
        return scope_ == 0 ? chosen_ : std::nullopt;
    }
    static std::string titleOf(const ExportTargetInfo& target) {
        return fmt::format("{} {}", target.tool, target.form);
    }

    bool drawChoices() {
        const float width = ImGui::GetContentRegionAvail().x;
        std::vector<std::string_view> names;
        for (const ExportTargetInfo& target : exportTargets()) {
            names.push_back(target.tool);
        }
        bool changed = segments("target", context_->lastExport.target, names, width);
        if (chosen_) {
            constexpr std::array<std::string_view, 2> scopes{"The selection", "The whole scene"};
            changed = segments("scope", scope_, scopes, width) || changed;
        }
        return changed;
    }

    void refresh() {
        failure_.clear();
        exported_ = {};
        try {
            exported_ = host::exportSession(context_->session, info().target, wanted(),
                                            std::filesystem::current_path());
        } catch (const Error& error) {
            failure_ = error.what();
        }
        lines_.clear();
        if (info().target == ExportTarget::Rube &&
            host::formatOf(context_->document.source()) == SceneFormat::Rube) {
            lines_.assign(exported_.notes.begin(), exported_.notes.end()); // the file has none
        }
        for (std::string_view rest = exported_.text; !rest.empty();) {
            const std::size_t end = std::min(rest.find('\n'), rest.size() - 1);
            lines_.push_back(rest.substr(0, end));
            rest.remove_prefix(end + 1);
        }
    }

    /// The font is not of fixed width, so indents and GDevelop's column are placed by hand.
    void drawLine(std::size_t row, ImVec2 at, ImVec2 size) const {
        constexpr std::size_t longest = 400;
        std::string_view line = lines_[row].substr(0, longest);
        const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
        line.remove_prefix(indent);
        const auto put = [&](std::string_view text, float left, Colour colour) {
            fitText(shifted(at, left, 0), {size.x - left, size.y}, text, colour);
        };
        const std::size_t gap = line.find("  ");
        if (info().target == ExportTarget::GDevelop && indent > 0 &&
            gap != std::string_view::npos) {
            put(line.substr(0, gap), dp(12), theme().dim);
            put(line.substr(std::min(line.find_first_not_of(' ', gap), line.size())), dp(180),
                theme().text);
        } else {
            put(line, dp(5) * static_cast<float>(indent),
                line.starts_with("//") ? theme().dim : theme().text);
        }
    }

    void save() {
        Context& context = *context_;
        const auto write = [&context, target = info().target,
                            chosen = wanted()](const std::filesystem::path& file) {
            context.document.writeOutput(
                file, host::exportSession(context.session, target, chosen, file.parent_path()).text,
                host::outputKindOf(target));
            context.inform("Exported " + platform::shortPath(file));
        };
        chooseFile(context, {.title = "Export as " + titleOf(info()),
                             .verb = "Export",
                             .extension = std::string(info().extension),
                             .saves = true,
                             .suggested = fmt::format("{}-{}{}", context.document.source().name,
                                                      info().name, info().extension),
                             .chosen = write});
    }

    Context* context_;
    std::optional<Compound> chosen_;
    std::size_t scope_ = 0; ///< 0 for the selection
    Exported exported_;
    std::vector<std::string_view> lines_; ///< of its text
    std::string failure_;
};

void showExport(Context& context, bool whole) {
    const auto dialog = std::make_shared<ExportDialog>(context, whole);
    context.dialogs.show({.name = "export",
                          .title = whole ? "Export" : "Copy as",
                          .width = 680,
                          .content = [dialog] { return dialog->draw(); }});
}

void drawChange(const Change& change, ImVec2 at, ImVec2 size, bool head) {
    const auto cell = [&](std::string_view text, float from, float to, Colour colour) {
        fitText(shifted(at, from * size.x, 0), {(to - from) * size.x - dp(8), size.y}, text,
                head ? theme().dim : colour);
    };
    cell(change.subject, 0, 0.22F, theme().text);
    cell(change.field + (change.foreign ? " *" : ""), 0.22F, 0.5F, theme().text);
    cell(change.before, 0.5F, 0.7F, theme().dim);
    cell(change.after, 0.7F, 0.91F, theme().accent);
    cell(change.unit, 0.91F, 1, theme().dim);
}

void showChanges(Context& context) {
    const SceneFormat format = host::formatOf(context.document.source());
    std::string caption = "Nothing has changed yet.";
    const std::vector<Change> changes = host::changesSinceOpening(context.document);
    if (!changes.empty() && format == SceneFormat::Fulcrum) {
        caption = "In metres and radians, with y up.";
    } else if (!changes.empty()) {
        const bool foreign = std::ranges::any_of(changes, &Change::foreign);
        caption = fmt::format("In {}'s names, units and signs.{}", toolOf(format),
                              foreign ? " It has no field like those marked *." : "");
    }
    const auto content = [&context, changes, caption, format] {
        paragraph(caption, theme().dim);
        if (changes.empty()) {
            return context.dialogs.buttons({"Close"}).has_value();
        }
        const std::size_t rows = changes.size() + 1;
        const float height =
            static_cast<float>(rows) * (ImGui::GetTextLineHeight() + dp(3)) + dp(14);
        sunkenRows("changes", std::min(height, roomForRows()), rows,
                   [&](std::size_t row, ImVec2 at, ImVec2 size) {
                       drawChange(row == 0 ? Change{"Of", "Field", "Old", "New", "Unit"}
                                           : changes[row - 1],
                                  at, size, row == 0);
                   });
        const auto answer = context.dialogs.buttons({"Close", "Copy"});
        if (answer == 1) {
            copyOut(context, changesText(changes, format), "Copied the changes");
        }
        return answer.has_value();
    };
    context.dialogs.show(
        {.name = "changes", .title = "Changes since opening", .width = 680, .content = content});
}

} // namespace

// clang-format off
std::vector<Action> exportActions() { return {
    {"copy as", "Copy as…", "Ctrl+Shift+C", withControl(SDL_SCANCODE_C, true),
     [](Context& c) { showExport(c, false); }, false,
     [](const Context& c) { return !c.selected.empty(); }},
    {"export", "Export…", "Ctrl+E", withControl(SDL_SCANCODE_E),
     [](Context& c) { showExport(c, true); }},
    {"changes", "Changes since opening", "Ctrl+Shift+E", withControl(SDL_SCANCODE_E, true),
     showChanges},
}; }
// clang-format on

} // namespace fulcrum::ui
