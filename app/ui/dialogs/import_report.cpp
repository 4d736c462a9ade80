#include "ui/dialogs/dialogs.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

void layoutChoice(Context& context, const std::string& file, const LoadedScene& scene) {
    textItem({dp(60), ImGui::GetFrameHeight()}, "Layout", theme().dim);
    ImGui::SameLine();
    const auto chosen = choice("layout", scene.layout, ImGui::GetContentRegionAvail().x,
                               [&] { return scene.layouts; });
    landmark("layout");
    if (chosen) {
        requestScene(context, file, scene.layouts[*chosen]);
    }
}

void reportLines(const std::vector<std::string>& lines, const std::string& prefix) {
    const WithFont font(theme().small);
    const float height = std::min(dp(38) * static_cast<float>(lines.size()), dp(140));
    ImGui::BeginChild("lines", {0, height});
    for (const std::string_view line : lines) {
        paragraph(line.substr(line.starts_with(prefix) ? prefix.size() : 0), theme().dim,
                  icon::warning);
    }
    ImGui::EndChild();
}

} // namespace

void showImportReport(Context& context) {
    const host::Source& source = context.document.source();
    const std::shared_ptr<const LoadedScene> scene = source.loaded;
    const std::vector<std::string>& lines = scene->warnings;
    // The report says what would else be a stream of notices.
    for (host::Notice& notice : context.session.takeNotices()) {
        if (std::ranges::count(lines, notice.text) == 0) {
            context.notify(notice.level, std::move(notice.text));
        }
    }
    const WorldCounts counts = scene->world.counts();
    const std::string summary = fmt::format(
        "{} and {} came over{} Save writes a new file, and leaves this one as it is.",
        text::counted(counts.bodies, "body", "bodies"),
        text::counted(counts.joints, "joint", "joints"),
        lines.empty() ? ", with nothing left out."
                      : fmt::format(", with {}.", text::counted(lines.size(), "note", "notes")));
    const auto content = [&context, scene, summary, file = source.importedFrom.string()] {
        paragraph(summary, theme().text);
        if (scene->layouts.size() > 1) {
            layoutChoice(context, file, *scene);
        }
        if (!scene->warnings.empty()) {
            reportLines(scene->warnings, file + ": ");
        }
        const auto answer = context.dialogs.buttons({"Copy", "Close"});
        if (answer == 0) {
            std::string text = summary + '\n';
            for (const std::string& line : scene->warnings) {
                text += line + '\n';
            }
            ImGui::SetClipboardText(text.c_str());
        }
        return answer == 1;
    };
    context.dialogs.show({.name = "import",
                          .title = scene->format == SceneFormat::GDevelop
                                       ? "Imported from GDevelop"
                                       : "Imported from R.U.B.E.",
                          .width = 520,
                          .modal = false,
                          .content = content});
}

} // namespace fulcrum::ui
