// Between a scene and the level that it came from.
#include "text/difference.hpp"
#include "ui/dialogs/dialogs.hpp"

namespace fulcrum::ui {
namespace {

void drawChangedLine(const text::ChangedLine& line, ImVec2 at, ImVec2 size) {
    using Kind = text::ChangedLine::Kind;
    const Colour colour = line.kind == Kind::Same    ? theme().dim
                          : line.kind == Kind::Added ? theme().good
                                                     : theme().error;
    fitText(at, {dp(44), size.y}, std::to_string(line.number), theme().dim, 1);
    fitText(shifted(at, dp(52), 0), size,
            line.kind == Kind::Same    ? ""
            : line.kind == Kind::Added ? "+"
                                       : "−",
            colour);
    fitText(shifted(at, dp(66), 0), {size.x - dp(66), size.y}, line.text, colour);
}

void drawWriteBack(const std::vector<text::ChangedLine>& lines,
                   const std::vector<std::string>& notes) {
    const WithFont font(theme().small);
    const float room = ImGui::GetIO().DisplaySize.y - dp(270);
    if (!lines.empty()) {
        const float height =
            static_cast<float>(lines.size()) * (ImGui::GetTextLineHeight() + dp(3)) + dp(14);
        sunkenRows("lines", std::min({height, dp(300), 0.6F * room}), lines.size(),
                   [&](std::size_t row, ImVec2 at, ImVec2 size) {
                       drawChangedLine(lines[row], at, size);
                   });
    }
    noteLines(notes, {}, 0.4F * room);
}

} // namespace

void askToApplyToGame(Context& context) {
    const host::Level level = *context.document.source().level;
    const auto plan = std::make_shared<const host::WriteBack>(
        host::planWriteBack(level, context.document.start().world()));
    const std::vector<text::ChangedLine> lines = text::changedLines(plan->before, plan->after.text);
    const std::string name = level.file.filename().string();
    const std::string caption =
        lines.empty()
            ? fmt::format("Nothing that {} can hold has changed.", name)
            : fmt::format("Only these lines of {0} change, and the old file is kept as {0}.bak. "
                          "{1} has a solver "
                          "of its own, so try the result there.",
                          name, level.scene->format == SceneFormat::Godot ? "Godot" : "Your game");
    const auto content = [&context, level, plan, lines, caption, name] {
        paragraph(caption, theme().text);
        drawWriteBack(lines, plan->after.notes);
        context.readout("changed lines", static_cast<double>(lines.size()));
        if (lines.empty()) {
            return context.dialogs.buttons({"Close"}).has_value();
        }
        const auto answer = context.dialogs.buttons({"Cancel", "Apply"});
        if (answer == 1) {
            context.defer([&context, level, plan, name] {
                host::writeBack(level, *plan);
                context.inform("Applied to " + name);
            });
        }
        return answer.has_value();
    };
    context.dialogs.close("import");
    context.dialogs.show(
        {.name = "apply", .title = "Apply to the game", .width = 680, .content = content});
}

void askAboutChangeOfLevel(Context& context) {
    const auto content = [&context] {
        paragraph("This scene is a copy of it. Reloading puts your changes on top of the new "
                  "level, but some of "
                  "them would be lost. The copy on disk stays as it is until you save.",
                  theme().text);
        if (const auto answer = context.dialogs.buttons({"Reload it", "Keep mine"})) {
            context.defer(
                [&context, answer] { context.session.resolveChangeOfLevel(answer == 0); });
        }
        return !context.document.levelChanged();
    };
    context.dialogs.show(
        {.name = "level changed",
         .title = context.document.source().level->file.filename().string() + " has changed",
         .modal = false,
         .content = content});
}

} // namespace fulcrum::ui
