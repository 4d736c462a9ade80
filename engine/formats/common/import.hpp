// What the readers of other programs' files share. docs/import.md says how each maps to a world.
#pragma once

#include "common/json.hpp"

#include <unordered_map>
#include <unordered_set>

namespace fulcrum::formats {

/// A scene that is being imported, with the report of what could not be carried over.
class Import {
public:
    Import(SceneFormat format, std::filesystem::path file) : file_(std::move(file)) {
        scene_.format = format;
    }

    LoadedScene& scene() { return scene_; }
    World& world() { return scene_.world; }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

    /// Adds a line to the report, unless it is there already.
    void report(std::string_view what, std::string_view reason);
    /// Runs `carry`. If it throws Error, `what` is reported as left out, and the import goes on.
    void attempt(std::string_view what, const std::function<void()>& carry);
    /// A legal name that nothing else has: "crate", then "crate_2". No name stays no name.
    std::string freshName(std::string_view wanted);
    /// A soft weld is the one joint whose meaning differs from Box2D's.
    JointId addJoint(std::string_view what, const JointDef& def);

private:
    std::filesystem::path file_;
    LoadedScene scene_;
    std::unordered_set<std::string> reported_;
    std::unordered_map<std::string, std::size_t> nameUses_{{"world", 1}, {"scene", 1}};
};

/// Makes a joint a spring, unless the frequency is 0, which Box2D takes for rigid.
void setSpring(JointDef& def, double frequency, double damping);

struct ImageFile {
    std::filesystem::path path{};
    Vec2 size{}; ///< in pixels
};

/// Finds a PNG or JPEG file that `owner` refers to, and reads its size from its header.
/// Throws Error with the reason if it cannot.
ImageFile findImage(const std::filesystem::path& owner, std::string_view reference);

} // namespace fulcrum::formats
