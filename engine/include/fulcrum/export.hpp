// Taking a scene back to a game: as code, as another tool's values, or as a list of changes.
// docs/export.md says what each target can hold.
#pragma once

#include <fulcrum/edit.hpp>
#include <fulcrum/scene_file.hpp>

namespace fulcrum {

/// Box2D3 is version 3.2, whose joints are made in another way than those of 3.1.
enum class ExportTarget : std::uint8_t { Fulcrum, Box2D2, Box2D31, Box2D3, Rube, Nape, GDevelop };

struct ExportTargetInfo {
    ExportTarget target = ExportTarget::Fulcrum;
    std::string_view name{};      ///< on the command line: "box2d3"
    std::string_view tool{};      ///< "Box2D 3.2"
    std::string_view form{};      ///< "C"
    std::string_view extension{}; ///< ".h"
};

/// In the order of ExportTarget.
std::span<const ExportTargetInfo> exportTargets();
/// Throws Error, with the names that there are, for any other.
ExportTarget exportTargetNamed(std::string_view name);

struct ExportOptions {
    /// With one, code is a run of statements to paste. Without, it is a header for the whole scene.
    std::optional<Compound> selection{};
    std::string title{};
    std::vector<std::string> notes{}; ///< the caller's own, which go first
    std::vector<Sprite> sprites{};    ///< R.U.B.E. keeps them
    std::filesystem::path folder{};   ///< of the output, to which images' paths are relative
    /// The file that the world was loaded from. An export to R.U.B.E. is then that file, with only
    /// the values that differ in the world changed, and with its own images in place of `sprites`.
    std::shared_ptr<const OriginalFile> original{};
    /// The bodies that the user has woken. Any other that sleeps in `original` still does there,
    /// since every edit wakes what is near.
    std::vector<BodyId> woken{};
};

struct Exported {
    std::string text{};
    /// Where the target cannot do the same. The text holds them too, unless it is an `original`.
    std::vector<std::string> notes{};
};

/// The world as it is now. Throws Error for a stale handle, or a body that is no longer finite.
Exported exportScene(const World& world, ExportTarget target, const ExportOptions& options = {});

/// One difference between two states of a scene.
struct Change {
    std::string subject{}; ///< a name, or "world"
    std::string field{};   ///< empty if the subject itself was added or removed
    std::string before{};
    std::string after{};
    std::string unit{};
    bool foreign = false; ///< the source has no such field, so this is Fulcrum's name and unit
    friend bool operator==(const Change&, const Change&) = default;
};

/// In the names, units and signs of `source`. Things are matched by name, or else by handle.
std::vector<Change> changesBetween(const World& before, const World& after, SceneFormat source);
/// A table in plain text.
std::string changesText(std::span<const Change> changes, SceneFormat source);

} // namespace fulcrum
