#pragma once

#include "ui/context/context.hpp"
#include "ui/shell/sdl_backend.hpp"

#include <deque>

namespace fulcrum::ui {

/// Takes SDL's events to ImGui, the shortcuts and the scene. It lets through one press or release a
/// frame, so that a quick click or keystroke counts the same when frames are slow.
class InputQueue {
public:
    /// Call it before each frame. False if there was no event.
    bool pump(Context& context);
    /// Call it between the backend's NewFrame and ImGui's.
    void tellImGui();
    /// By sdk::bitOf.
    [[nodiscard]] std::uint32_t sceneKeys() const { return sceneKeys_; }

private:
    void handle(Context& context, const SDL_Event& event);
    void handleKey(Context& context, const SDL_KeyboardEvent& key);

    std::deque<SDL_Event> waiting_;
    std::optional<Vec2> mouse_;
    Vec2 pressedAt_;
    std::array<bool, 3> buttons_{}; ///< left, right, middle
    float wheel_ = 0;               ///< in notches, since the last frame
    std::uint16_t modifiers_ = 0;
    std::uint32_t sceneKeys_ = 0;
};

} // namespace fulcrum::ui
