#pragma once

#include "render/scene/palette.hpp"

#include <imgui.h>

namespace fulcrum::ui {

using render::Colour;

/// How the panels look. Like ImGui's own style, there is one at a time.
struct Theme {
    render::Palette world{};
    Colour panel{};
    Colour raised{}; ///< a control at rest
    Colour hover{};
    Colour border{};
    Colour text{};
    Colour dim{};
    Colour accent{};
    Colour good{};
    Colour warning{};
    Colour error{};

    float scale = 1;
    ImFont* regular = nullptr;
    ImFont* small = nullptr;
    ImFont* bold = nullptr;
    ImFont* title = nullptr;
};

const Theme& theme();
/// Call them between frames. `pixelRatio` is pixels per screen point.
void useColours(bool light);
void useScale(float scale, float pixelRatio);

/// A design's length at the present size of the interface, in whole screen points.
float dp(float length);
/// With the opacity of whatever is being dimmed.
ImU32 packed(Colour colour);

} // namespace fulcrum::ui
