// What an editor of scene files needs so as to lose nothing of a user's.
#pragma once

#include <fulcrum/scene_file.hpp>

#include <cstdio>

namespace fulcrum {

/// The whole of a file. Throws Error, with the cause.
std::string readFile(const std::filesystem::path& file);

/// The program whose project or level a file is, such as "GDevelop", whether or not it can be
/// imported. Empty for any other file, and for one that is not there.
std::string_view foreignOwner(const std::filesystem::path& file);

/// A hidden file that lasts as long as this object, unless it is renamed. If the process is killed
/// first, the next draft in that folder removes it.
class Draft {
public:
    /// Throws std::system_error, as does write().
    explicit Draft(const std::filesystem::path& folder);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    void write(std::string_view content);
    /// Waits until the disk has it, and then gives it that name.
    void commit(const std::filesystem::path& target);

private:
    std::filesystem::path path_;
    std::FILE* stream_ = nullptr;
};

/// A world and its sections, as sceneText() takes them.
struct SceneState {
    const World& world;
    const Sections& sections;
};

/// `text`, a scene file, with only the changes from `opened` to `present`: its comments, layout and
/// unknown keys stay. `opened` is what was made of the text, and `present` has the same handles. In
/// a list of `opened`'s sections, `null` stands for an entry that was left out, which stays too.
/// Nothing if no such text loads as `present`.
std::optional<std::string> revisedSceneText(std::string_view text, const SceneState& opened,
                                            const SceneState& present);

} // namespace fulcrum
