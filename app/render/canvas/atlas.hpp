#pragma once

#include "render/canvas/colour.hpp"

#include <fulcrum/math.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace fulcrum::render {

/// A level's images in one square texture, so that one call draws all its sprites.
class Atlas {
public:
    /// Images keep apart through this many halvings. shaders/sprite.frag knows it too.
    static constexpr int levels = 4;

    /// Reads PNG and JPEG files, and shrinks the largest until all fit.
    explicit Atlas(const std::set<std::filesystem::path>& files, int largestSide = 4096);

    /// In texels from the top left. Nothing for a file that could not be used.
    [[nodiscard]] std::optional<Bounds> regionOf(const std::filesystem::path& file) const;
    /// A sentence for each such file.
    [[nodiscard]] const std::vector<std::string>& failures() const { return failures_; }
    [[nodiscard]] int side() const { return side_; }
    /// Premultiplied by alpha, top row first.
    [[nodiscard]] std::span<const Colour> texels() const { return texels_; }

private:
    int side_ = 0;
    std::vector<Colour> texels_;
    std::map<std::filesystem::path, Bounds> regions_;
    std::vector<std::string> failures_;
};

} // namespace fulcrum::render
