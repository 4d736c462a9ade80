#pragma once

#include "render/canvas/atlas.hpp"
#include "render/scene/stage.hpp"

#include <fulcrum/scene_file.hpp>

namespace fulcrum::render {

/// The images of an imported level, ready to draw on its bodies.
class Sprites {
public:
    Sprites() = default;
    /// Reads the image files.
    explicit Sprites(const LoadedScene& scene);

    /// A sentence for each image that cannot be drawn.
    [[nodiscard]] std::span<const std::string> failures() const;
    /// Call it before drawBodies(), which then only outlines the bodies that have a sprite.
    void draw(const Stage& stage, Figures& figures) const;

private:
    std::shared_ptr<const Atlas> atlas_;
    std::vector<std::pair<Sprite, Bounds>> placed_; ///< each with its region of the atlas
    double scale_ = 1;                              ///< of the world that they were measured in
};

} // namespace fulcrum::render
