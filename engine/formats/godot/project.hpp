// The files about a scene. Each is read once and kept, so that the scene can be imported again, the
// same whatever has become of them.
#pragma once

#include "common/import.hpp"
#include "godot/document.hpp"

namespace fulcrum::formats::godot {

/// A resource that is written as text, here or in a file of its own.
struct Resource {
    const Section* section = nullptr;
    std::string type{};

    explicit operator bool() const { return section != nullptr; }
    Variant operator[](std::string_view key) const { return *this ? (*section)[key] : Variant{}; }
};

struct Texture {
    ImageFile image{};
    Bounds region{};    ///< of the image, in pixels
    bool smooth = true; ///< as Godot 3 imports it
};

class Project {
public:
    /// Throws Error if the project's settings are there but cannot be read.
    Project(const std::filesystem::path& scene, const SceneLimits& limits);

    [[nodiscard]] bool hasSettings() const { return settings_ != nullptr; }
    [[nodiscard]] Variant setting(std::string_view section, std::string_view key) const;
    /// The scenes, resources and settings that have been read.
    [[nodiscard]] const std::vector<std::filesystem::path>& parts() const { return parts_; }

    /// The path that an `ExtResource(…)` gives, as it is written. Empty for any other value.
    [[nodiscard]] static std::string pathIn(const Variant& reference);
    /// Where that is on the disk.
    [[nodiscard]] std::filesystem::path fileOf(const Variant& reference) const;

    /// Each throws Error if the file is missing or binary, and Refusal if it is mangled.
    const Document& document(const Variant& reference);
    /// Nothing for a missing value.
    Resource resource(const Variant& reference);
    /// Follows an AtlasTexture or a CanvasTexture to its image.
    Texture texture(Variant reference);

private:
    /// What was made of a file, or why nothing could be.
    template <class Made> using Outcome = std::variant<Made, std::string>;

    template <class Made, class Make>
    const Made& once(std::map<std::filesystem::path, Outcome<Made>>& outcomes,
                     const Variant& reference, const Make& make);
    [[nodiscard]] bool importsSmoothly(const std::filesystem::path& image) const;

    SceneLimits limits_;
    std::filesystem::path root_;
    std::shared_ptr<const Document> settings_;
    std::vector<std::filesystem::path> parts_;
    std::size_t bytes_ = 0;
    std::map<std::pair<std::filesystem::path::string_type, std::string>, std::filesystem::path>
        files_;
    std::map<std::filesystem::path, Outcome<std::shared_ptr<const Document>>> documents_;
    std::map<std::filesystem::path, Outcome<Texture>> textures_;
};

} // namespace fulcrum::formats::godot
