// The scene's marks in the view: where they are, how they are picked, and how they are added.
#pragma once

#include "render/canvas/atlas.hpp"
#include "ui/tools/aim.hpp"

namespace fulcrum::ui {

/// In the world's present metres. Nothing if there is no such mark, or its body has gone.
std::optional<host::Mark> markAt(const Context& context, std::size_t index);
/// Such as "tracer on wheel".
std::string markName(const Context& context, const host::Mark& mark);

/// An image file as it is drawn. Its region is empty if it cannot be read.
struct Picture {
    std::shared_ptr<const render::Atlas> atlas{};
    Bounds region{};
};

/// It is read once, and again when the file has changed.
const Picture& pictureOf(const std::filesystem::path& file);
/// An image's frame, and half its size.
std::pair<Pose, Vec2> placeOfImage(const Context& context, const host::Mark& image);
/// Its points in the world. A protractor always has three, and an image has a corner too.
std::vector<Vec2> handlesOf(const Context& context, const host::Mark& mark);
/// The card that a note is written on, on the screen.
Bounds cardOf(const render::Camera& camera, Vec2 place, std::string_view text);

struct MarkHit {
    std::size_t index = 0;
    std::optional<std::size_t> handle{}; ///< or else the whole of it
};

/// An image is hit only by its handles, once it is selected.
std::optional<MarkHit> markUnder(const Context& context, const Pointer& pointer);
/// The foremost image that lies behind the scene there.
std::optional<std::size_t> backdropUnder(const Context& context, Vec2 point);
/// Moves a mark, which was `before` when the drag began at `start`.
void dragMark(Context& context, const MarkHit& hit, const host::Mark& before, Vec2 start,
              const Pointer& pointer);
void editMark(Context& context, const std::string& label, std::size_t index,
              const std::function<void(host::Mark&)>& change);

/// Puts it on `body`, or behind the scene if that is `ground`. Throws Error.
void addImage(Context& context, const std::filesystem::path& file, BodyId body);
void askForImage(Context& context, BodyId body);

} // namespace fulcrum::ui
