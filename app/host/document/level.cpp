#include "host/document/level.hpp"

#include "host/document/outputs.hpp"
#include "host/document/run_file.hpp"
#include "host/sections/section_reader.hpp"

#include <fulcrum/files.hpp>
#include <fulcrum/projects.hpp>
#include <fulcrum/schema.hpp>
#include <fulcrum/text.hpp>

namespace fulcrum::host {
namespace {

Digest digestOfFiles(const Level& level) {
    Digest all = 0;
    for (const std::filesystem::path& file : level.files()) {
        text::succeeds([&] { all = 31 * all + digestOf(readFile(file)); });
    }
    return all;
}

std::string digestText(Digest digest) { return fmt::format("{:x}", digest); }

class LevelReader : SectionReader {
public:
    using SectionReader::SectionReader;

    Level read(const SetupJson& json, const World& copy, const std::filesystem::path& folder) {
        Level level;
        at(Level::sectionKey, [&] {
            expectObject(json, {"file", "layout", "pixelsPerMetre", "solid", "digest", "copyDigest",
                                "changes"});
            level.file = std::filesystem::weakly_canonical(folder / textAt(json, "file"));
            level.choices.layout = textAt(json, "layout");
            if (const SetupJson scale = json.value("pixelsPerMetre", SetupJson());
                scale.is_number()) {
                level.choices.pixelsPerMetre = scale.get<double>();
            }
            level.digest = schema::numberFrom<Digest>(textAt(json, "digest"), 16).value_or(0);
            level.retraceable = textAt(json, "copyDigest") == digestText(digestOf(sceneText(copy)));
            eachOf(json, "solid", [&](const SetupJson& name) {
                level.choices.solid.push_back(textIn(name, "a layer"));
            });
            eachOf(json, "changes", [&](const SetupJson& change) {
                expectObject(change, {"path", "value"});
                level.changes.push_back(editOf({textAt(change, "path"), textAt(change, "value")}));
            });
        });
        return level;
    }
};

/// A body with no name is taken to have kept its place.
std::vector<Sprite> spritesFor(const World& copy, const LoadedScene& level) {
    const double factor = pixelsPerMetre(level.world) / pixelsPerMetre(copy);
    std::vector<Sprite> sprites;
    for (Sprite sprite : level.sprites) {
        const std::string& name = level.world.name(sprite.body);
        const bool inPlace = copy.contains(sprite.body) && copy.name(sprite.body) == name;
        if (const auto body = inPlace ? sprite.body : schema::bodyCalled(copy, name)) {
            sprite.body = *body;
            sprite.centre *= factor;
            sprite.size *= factor;
            sprites.push_back(std::move(sprite));
        }
    }
    return sprites;
}

void requireAsRead(const Level& level) {
    if (!level.scene || !level.scene->rewrite) {
        throw Error(fmt::format("{}: it cannot be read", level.file.string()));
    }
    if (level.changedOnDisk()) {
        throw Error(
            fmt::format("{}: it has changed since the scene was made from it, and writing to it "
                        "would undo those changes",
                        level.file.string()));
    }
}

} // namespace

LoadOptions ImportChoices::options() const {
    LoadOptions options{.layout = layout, .solidLayers = solid};
    options.pixelsPerMetre = pixelsPerMetre.value_or(options.pixelsPerMetre);
    return options;
}

std::vector<std::filesystem::path> Level::files() const {
    std::vector all{file};
    if (scene) {
        all.insert(all.end(), scene->parts.begin(), scene->parts.end());
    }
    return all;
}

bool Level::changedOnDisk() const { return digestOfFiles(*this) != digest; }

Level levelOf(const std::filesystem::path& file, ImportChoices choices,
              std::shared_ptr<const LoadedScene> scene) {
    Level level{std::filesystem::absolute(file).lexically_normal(), std::move(choices),
                std::move(scene)};
    level.digest = digestOfFiles(level);
    return level;
}

std::optional<Level> recallLevel(LoadedScene& copy, const std::filesystem::path& folder) {
    const auto section = copy.sections.find(Level::sectionKey);
    if (section == copy.sections.end()) {
        return {};
    }
    std::optional<Level> level;
    try {
        level =
            LevelReader(copy.warnings).read(SetupJson::parse(section->second), copy.world, folder);
        if (!std::filesystem::is_regular_file(level->file)) {
            throw Error(fmt::format("{} is not there", level->file.string()));
        }
        LoadedScene scene = loadScene(level->file, level->choices.options());
        if (scene.format != SceneFormat::Fulcrum) {
            copy.sprites = spritesFor(copy.world, scene);
            level->scene = std::make_shared<const LoadedScene>(std::move(scene));
        }
    } catch (const std::runtime_error& failure) {
        copy.warnings.push_back(
            fmt::format("The scene opens without its level's images: {}", failure.what()));
    }
    return level;
}

std::string levelSection(const Level& level, const World& world, const Edits& edits,
                         const std::filesystem::path& folder) {
    std::error_code unrelated;
    const std::filesystem::path relative =
        folder.empty() ? "" : std::filesystem::relative(level.file, folder, unrelated);
    SetupJson json{{"file", (relative.empty() ? level.file : relative).generic_string()}};
    if (!level.choices.layout.empty()) {
        json["layout"] = level.choices.layout;
    }
    if (level.choices.pixelsPerMetre) {
        json["pixelsPerMetre"] = *level.choices.pixelsPerMetre;
    }
    if (!level.choices.solid.empty()) {
        json["solid"] = level.choices.solid;
    }
    json["digest"] = digestText(level.digest);
    if (level.retraceable) {
        json["copyDigest"] = digestText(digestOf(sceneText(world)));
    }
    Edits changes = level.changes;
    for (const Edit& edit : edits) {
        if (changesWorld(edit)) {
            remember(changes, {edit});
        }
    }
    for (const Edit& change : changes) {
        const auto [path, value] = stored(change);
        json["changes"].push_back({{"path", path}, {"value", value}});
    }
    return dumped(json);
}

std::filesystem::path firstSceneOf(const std::filesystem::path& path) {
    const std::vector<std::filesystem::path> scenes = scenesOfProject(path);
    const auto lively = std::ranges::find_if(scenes, [](const std::filesystem::path& scene) {
        World world;
        text::succeeds([&] { world = loadScene(scene).world; });
        return std::ranges::any_of(world.bodies(), [&](BodyId body) {
            return world.state(body).type == BodyType::Dynamic;
        });
    });
    return scenes.empty() ? path : lively == scenes.end() ? scenes.front() : *lively;
}

std::vector<std::filesystem::path> scenesBeside(const std::filesystem::path& scene) {
    std::vector<std::filesystem::path> scenes;
    for (std::filesystem::path folder = std::filesystem::absolute(scene).lexically_normal();
         scenes.empty() && folder.has_relative_path();) {
        folder = folder.parent_path();
        scenes = scenesOfProject(folder);
    }
    return scenes;
}

WriteBack planWriteBack(const Level& level, const World& tuned) {
    requireAsRead(level);
    return {readFile(level.file), level.scene->rewrite(tuned)};
}

std::filesystem::path writeBack(const Level& level, const WriteBack& plan) {
    requireAsRead(level);
    std::filesystem::path backup = keepBackup(level.file);
    writeFileAtomically(level.file, plan.after.text);
    return backup;
}

} // namespace fulcrum::host
