#include "godot/project.hpp"

#include <fulcrum/projects.hpp>

#include <fmt/core.h>

#include <fstream>

namespace fulcrum::formats::godot {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view settingsName = "project.godot";
constexpr std::string_view rootScheme = "res://";

bool isFile(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_regular_file(path, unreadable);
}

/// The nearest folder above `file` that holds `relative`, or nothing.
fs::path folderHolding(const fs::path& file, const fs::path& relative) {
    std::error_code unknown;
    for (fs::path folder = fs::absolute(file, unknown).lexically_normal();
         folder.has_relative_path();) {
        folder = folder.parent_path();
        if (isFile(folder / relative)) {
            return folder;
        }
    }
    return {};
}

std::shared_ptr<const Document> readDocument(const fs::path& file, const SceneLimits& limits) {
    return std::make_shared<const Document>(readWholeFile(file, limits.bytes), file, limits);
}

bool isTextResource(const fs::path& file) {
    return file.extension() == ".tscn" || file.extension() == ".escn" ||
           file.extension() == ".tres";
}

/// Since 4.4, a project names its main scene by the id in that scene's first line.
bool hasUid(const fs::path& scene, const std::string& uid) {
    std::string heading(256, '\0');
    std::ifstream(scene, std::ios::binary).getline(heading.data(), std::ssize(heading));
    return heading.find(fmt::format("uid=\"{}\"", uid)) != std::string::npos;
}

std::vector<fs::path> scenesUnder(const fs::path& folder) {
    std::vector<fs::path> scenes;
    std::error_code failure;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           failure);
    for (; !failure && entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
        const fs::path& path = entry->path();
        // As Godot does, pass over hidden things, marked folders and other projects.
        if (path.filename().string().starts_with('.') || isFile(path / ".gdignore") ||
            isFile(path / settingsName)) {
            entry.disable_recursion_pending();
        } else if (path.extension() == ".tscn" && isFile(path)) {
            scenes.push_back(path.lexically_normal());
        }
    }
    std::ranges::sort(scenes);
    return scenes;
}

std::string mainSceneIn(const fs::path& settings) {
    try {
        return readDocument(settings, {})->section("application")["run/main_scene"].text();
    } catch (const Error&) {
        return {}; // opening a scene will say what is wrong
    }
}

} // namespace

Project::Project(const fs::path& scene, const SceneLimits& limits)
    : limits_(limits), root_(folderHolding(scene, settingsName)) {
    if (!root_.empty()) {
        settings_ = readDocument(parts_.emplace_back(root_ / settingsName), limits);
    }
}

Variant Project::setting(std::string_view section, std::string_view key) const {
    return settings_ ? settings_->section(section)[key] : Variant{};
}

std::string Project::pathIn(const Variant& reference) {
    const Section* heading = reference ? reference.document->referent(reference) : nullptr;
    return heading != nullptr ? heading->attribute("path").text() : "";
}

fs::path Project::fileOf(const Variant& reference) const {
    const std::string path = pathIn(reference);
    const fs::path& owner = reference.document->file();
    if (!path.starts_with(rootScheme)) {
        return (owner.parent_path() / path).lexically_normal();
    }
    const fs::path relative = fs::path(path.substr(rootScheme.size())).relative_path();
    const fs::path root = root_.empty() ? folderHolding(owner, relative) : root_;
    return ((root.empty() ? owner.parent_path() : root) / relative).lexically_normal();
}

template <class Made, class Make>
const Made& Project::once(std::map<fs::path, Outcome<Made>>& outcomes, const Variant& reference,
                          const Make& make) {
    const std::string path = pathIn(reference);
    if (path.empty()) {
        throw Error(fmt::format("{} is {}, which the file does not define", reference.key,
                                cited(reference.source)));
    }
    fs::path& file = files_[{reference.document->file().native(), path}];
    if (file.empty()) {
        file = fileOf(reference);
    }
    auto found = outcomes.find(file);
    if (found == outcomes.end()) {
        try {
            if (!isFile(file)) {
                throw Error(cited(path) + " is missing");
            }
            found = outcomes.emplace(file, make(file, path)).first;
        } catch (const Error& error) {
            found = outcomes.emplace(file, error.what()).first;
        }
    }
    if (const auto* cause = std::get_if<std::string>(&found->second)) {
        throw Error(*cause);
    }
    return std::get<Made>(found->second);
}

const Document& Project::document(const Variant& reference) {
    return *once(documents_, reference, [&](const fs::path& file, const std::string& path) {
        if (!isTextResource(file)) {
            throw Error(cited(path) + " is binary; in Godot, save it as .tscn or .tres");
        }
        try {
            std::shared_ptr<const Document> read = readDocument(parts_.emplace_back(file), limits_);
            bytes_ += read->text().size();
            if (bytes_ > limits_.bytes) {
                throw Error(fmt::format("{}: the scene's files pass the limit of {} bytes",
                                        file.string(), limits_.bytes));
            }
            return read;
        } catch (const Error& error) {
            throw Refusal(error.what());
        }
    });
}

Resource Project::resource(const Variant& reference) {
    if (!reference) {
        return {};
    }
    const Section* heading = reference.document->referent(reference);
    if (heading != nullptr && heading->tag == "sub_resource") {
        return {heading, heading->attribute("type").text()};
    }
    const Document& own = document(reference);
    return {&own.section("resource"), own.section("gd_resource").attribute("type").text()};
}

bool Project::importsSmoothly(const fs::path& image) const {
    const fs::path options = fs::path(image) += ".import";
    if (isFile(options)) {
        return readDocument(options, limits_)->section("params")["flags/filter"].flag(true);
    }
    return setting("importer_defaults", "texture")["flags/filter"].flag(true);
}

Texture Project::texture(Variant reference) {
    constexpr int mostWrappers = 8;
    Bounds region;
    for (int depth = 0; pathIn(reference).empty() || isTextResource(pathIn(reference)); ++depth) {
        const Resource wrapper = resource(reference);
        reference = wrapper[wrapper.type == "CanvasTexture" ? "diffuse_texture" : "atlas"];
        if (!reference || depth == mostWrappers) {
            throw Error(fmt::format("a {} is no image file", cited(wrapper.type)));
        }
        if (const Bounds part = wrapper["region"].rectangle(); !part.empty()) {
            region = region.empty() ? part : Bounds{region.min + part.min, region.max + part.min};
        }
    }
    Texture found = once(textures_, reference, [&](const fs::path& file, const std::string&) {
        const ImageFile image = findImage(file, file.filename().string());
        return Texture{image, {{}, image.size}, importsSmoothly(file)};
    });
    found.region = region.empty() ? found.region : region;
    return found;
}

} // namespace fulcrum::formats::godot

namespace fulcrum {

std::vector<std::filesystem::path>
scenesOfProject(const std::filesystem::path& folderOrProjectFile) {
    using namespace formats::godot;
    const bool named = folderOrProjectFile.filename() == settingsName;
    const fs::path given = named ? folderOrProjectFile.parent_path() : folderOrProjectFile;
    const fs::path folder = named && given.empty() ? "." : given;
    if (folder.empty() || !isFile(folder / settingsName)) {
        return {};
    }
    std::vector<fs::path> scenes = scenesUnder(folder);
    const std::string main = mainSceneIn(folder / settingsName);
    std::ranges::stable_partition(scenes, [&](const fs::path& scene) {
        return main.starts_with(rootScheme)
                   ? scene == (folder / main.substr(rootScheme.size())).lexically_normal()
                   : !main.empty() && hasUid(scene, main);
    });
    return scenes;
}

} // namespace fulcrum
