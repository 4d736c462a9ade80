#pragma once

#include "render/canvas/renderer.hpp"
#include "ui/instruments/instruments.hpp"
#include "ui/panels/panels.hpp"

namespace fulcrum::ui {

std::vector<Action> allActions();

/// What one frame is made for.
struct Frame {
    Vec2 size{};           ///< in screen points
    double pixelRatio = 1; ///< pixels per screen point
    double seconds = 0;    ///< since the last frame
    bool panels = true;
    /// The user is there: time passes, the pointer acts and notices show.
    bool live = true;
    std::uint32_t keys = 0; ///< held for the scene, by sdk::bitOf
};

/// Puts the frames together, the same for a window as for a picture. It needs a Graphics.
class Testbed {
public:
    Testbed(host::Session& session, Settings settings, std::filesystem::path captures = {});

    Context& context() { return context_; }

    /// Lays out one frame, between ImGui's NewFrame and Render, both of which it calls.
    void compose(const Frame& frame);
    /// The same for two frames that look the same.
    [[nodiscard]] std::size_t digest() const;
    /// Draws the last frame in the bound framebuffer.
    void draw(bool withPanels = true) const;
    /// The last frame, or only its view of the world.
    [[nodiscard]] render::Image capture(bool withPanels) const;

private:
    void usePointer();
    void passTime();
    void catchUp();
    void drawWorld(const sdk::Overlay& overlay, double gridSpacing);

    Context context_;
    render::Renderer renderer_;
    Layout layout_;
    Instruments instruments_;
    Frame frame_;
    std::uint64_t openCount_ = 0;
    std::uint64_t greeted_ = 0; ///< the last scene that the user has seen, by its openCount
    std::uint64_t worldCount_ = 0;
    std::uint64_t revision_ = 0;
    double sincePoll_ = infinity;
    bool leftInView_ = false; ///< the left button went down over the view
    bool panning_ = false;
    bool dragged_ = false;
};

} // namespace fulcrum::ui
