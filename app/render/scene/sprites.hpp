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
    struct Placed {
        BodyId body{};
        Pose pose{}; ///< in the body's frame
        Vec2 half{};
        Vec2 repeats{1, 1};
        std::uint32_t region = 0;
        bool smooth = true;

        [[nodiscard]] Bounds bounds() const;
    };

    /// Some sprites in a row on one body, which are passed over together when out of view.
    struct Batch {
        std::size_t first = 0;
        std::size_t count = 0;
        Bounds bounds{}; ///< in that body's frame
    };

    struct Layer {
        std::vector<Placed> sprites{};
        std::vector<Batch> batches{};
    };

    static Layer layerOf(std::vector<Placed> sprites);
    /// For a view in which a square of 2^level metres takes a few pixels.
    [[nodiscard]] const Layer& thinned(int level) const;

    std::shared_ptr<const Atlas> atlas_;
    std::vector<Bounds> regions_; ///< of the atlas
    Layer all_;
    mutable std::map<int, Layer> thinned_;
    std::map<BodyId, bool> dressed_; ///< and whether all its images are dark
    double smallest_ = infinity;
    double scale_ = 1; ///< of the world that they were measured in
};

} // namespace fulcrum::render
