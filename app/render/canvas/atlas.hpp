#pragma once

#include "render/canvas/colour.hpp"

#include <fulcrum/math.hpp>

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace fulcrum::render {

/// An image, or a part of one such as a tile.
struct Cutout {
    std::filesystem::path file{};
    /// Left, top, right and bottom, in pixels. All zero for the whole image.
    std::array<int, 4> part{};
    auto operator<=>(const Cutout&) const = default;
};

/// A level's images in one square texture, so that one call draws all its sprites.
class Atlas {
public:
    /// Images keep apart through this many halvings. shaders/sprite.frag knows it too.
    static constexpr int levels = 4;

    /// Reads PNG and JPEG files, and shrinks the largest until all fit. Each cutout has room of its
    /// own, so that no tile bleeds into the next.
    explicit Atlas(const std::set<Cutout>& cutouts, int largestSide = 4096);

    /// In texels from the top left. Nothing for a file that could not be used.
    [[nodiscard]] std::optional<Bounds> regionOf(const Cutout& cutout) const;
    /// Whether all that shows in a region is so dark that it needs something light behind it.
    [[nodiscard]] bool isDark(const Bounds& region) const;
    /// A sentence for each such file.
    [[nodiscard]] const std::vector<std::string>& failures() const { return failures_; }
    [[nodiscard]] int side() const { return side_; }
    /// Premultiplied by alpha, top row first.
    [[nodiscard]] std::span<const Colour> texels() const { return texels_; }

private:
    int side_ = 0;
    std::vector<Colour> texels_;
    std::map<Cutout, Bounds> regions_;
    std::vector<std::string> failures_;
};

} // namespace fulcrum::render
