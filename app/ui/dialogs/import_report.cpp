#include "host/sketch/playable.hpp"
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
        requestScene(context, file, {scene.layouts[*chosen]});
    }
}

void sceneChoice(Context& context, const std::filesystem::path& file,
                 const std::vector<std::filesystem::path>& scenes) {
    const auto nameOf = [](const std::filesystem::path& scene) {
        return (scene.parent_path().filename() / scene.filename()).generic_string();
    };
    textItem({dp(60), ImGui::GetFrameHeight()}, "Scene", theme().dim);
    ImGui::SameLine();
    const auto chosen = choice("scene", nameOf(file), ImGui::GetContentRegionAvail().x,
                               [&] { return namesOf(scenes, nameOf); });
    landmark("project scene");
    if (chosen) {
        requestScene(context, scenes[*chosen].string());
    }
}

/// Each click opens the map again, with that layer solid or no longer so.
void solidChoice(Context& context, const host::Level& level, std::span<const std::string> layers) {
    paragraph(level.choices.solid.empty() ? "Nothing in this map is marked solid. Which layers are?"
                                          : "Solid layers",
              level.choices.solid.empty() ? theme().warning : theme().dim);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const WithId id(i);
        const float width = std::min(textSize(layers[i]).x + dp(18), dp(200));
        if (i > 0 && (ImGui::SameLine(), ImGui::GetContentRegionAvail().x < width)) {
            ImGui::NewLine();
        }
        const bool solid = std::ranges::count(level.choices.solid, layers[i]) > 0;
        if (button("layer", layers[i], {.size = {width, 0}, .on = solid})) {
            host::ImportChoices choices = level.choices;
            solid ? void(std::erase(choices.solid, layers[i])) : choices.solid.push_back(layers[i]);
            requestScene(context, level.file.string(), choices);
        }
        landmark("solid " + layers[i]);
    }
}

void offerFloor(Context& context, const BodyDef& floor) {
    if (button("floor", fmt::format("{}  Add a floor", icon::add), {.on = true})) {
        context.defer([&context, floor] {
            context.editor.restart(); // it has been falling
            context.editor.add("Add a floor", [&](World& world) {
                BodyDef named = floor;
                named.name = freeName(world, floor.name);
                world.add(named);
            });
            context.player.setPaused(false);
        });
    }
    landmark("add floor");
    tooltip(
        "Add a floor",
        "Nothing here is fixed, so it would fall for ever. The floor is not written to your game.");
    ImGui::SameLine();
}

void offerArrows(Context& context) {
    if (button("arrows", fmt::format("{}  Drive with the arrows", icon::keys), {.on = true})) {
        context.defer([&context] {
            const std::vector<host::KeyBinding> keys = sketch::arrowsForWheels(context.world());
            const JointDef& axle = context.world().def(std::get<JointId>(keys.at(0).path.subject));
            const BodyId chassis = std::get<double>(keys[0].value) > 0 ? axle.bodyA : axle.bodyB;
            context.editor.editSetup("Bind the arrows", [&](host::Setup& setup) {
                setup.keys.insert(setup.keys.end(), keys.begin(), keys.end());
                setup.hint = "Drive with the left and right arrows.";
                setup.follow = chassis;
            });
            context.view.follow(chassis);
        });
    }
    landmark("bind arrows");
    ImGui::SameLine();
}

/// What the level lacks to be played, as of the document's last edit.
struct Offers {
    std::optional<std::uint64_t> editCount{};
    std::optional<BodyDef> floor{};
    bool arrows = false;

    void draw(Context& context) {
        if (const std::uint64_t now = context.document.editCount();
            std::exchange(editCount, now) != now) {
            const host::Simulation& start = context.document.start();
            floor = sketch::floorFor(start.world());
            arrows = start.setup().keys.empty() && !sketch::arrowsForWheels(start.world()).empty();
        }
        if (floor) {
            offerFloor(context, *floor);
        }
        if (arrows) {
            offerArrows(context);
        }
        if (floor || arrows) {
            ImGui::NewLine();
        }
    }
};

} // namespace

void noteLines(const std::vector<std::string>& lines, const std::string& prefix, float most) {
    if (lines.empty()) {
        return;
    }
    const WithFont font(theme().small);
    ImGui::BeginChild("notes", {0, std::min(dp(38) * static_cast<float>(lines.size()), most)});
    for (const std::string_view line : lines) {
        paragraph(line.substr(line.starts_with(prefix) ? prefix.size() : 0), theme().dim,
                  icon::warning);
    }
    ImGui::EndChild();
}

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
    const host::Level level = *source.level;
    std::vector<std::string> layers = scene->candidateLayers;
    if (!level.choices.solid.empty()) {
        text::succeeds([&] { layers = loadScene(level.file).candidateLayers; });
    }
    const auto others = scene->format == SceneFormat::Godot ? host::scenesBeside(level.file)
                                                            : std::vector<std::filesystem::path>{};
    const auto content = [&context, scene, summary, level, layers, others,
                          prefix = source.file.string() + ": ", offers = Offers{}]() mutable {
        paragraph(summary, theme().text);
        if (scene->layouts.size() > 1) {
            layoutChoice(context, level.file.string(), *scene);
        }
        if (others.size() > 1) {
            sceneChoice(context, level.file, others);
        }
        if (!layers.empty()) {
            solidChoice(context, level, layers);
        }
        offers.draw(context);
        noteLines(scene->warnings, prefix, dp(110));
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
                          .title = fmt::format("Imported from {}", toolOf(scene->format)),
                          .width = 520,
                          .modal = false,
                          .content = content});
}

} // namespace fulcrum::ui
