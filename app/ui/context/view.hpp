#pragma once

#include "host/document/session.hpp"
#include "render/scene/loads.hpp"
#include "render/scene/stage.hpp"

namespace fulcrum::ui {

/// The camera on a session's world, and what is drawn through it.
class View {
public:
    render::Camera camera;
    render::Canvas canvas;
    render::Figures figures;
    render::Loads loads;
    /// The part of the camera's area that no text covers.
    Bounds room;

    /// Takes in the world as it is now. Call it after any change, before `figures` is read.
    void refresh(const host::Player& player);
    /// Moves the camera after the body that it follows, and the load scale after the loads.
    void advance(const host::Player& player, double seconds);

    /// Shows what the scene asks for, and follows the body that it names.
    void frameScene(const host::Session& session);
    void frameAll(const host::Player& player);
    void show(const Bounds& bounds);
    void pan(Vec2 screenDelta);
    void zoomAt(Vec2 screen, double factor);
    /// What was in view stays so, as the window, its panels or the world's scale change.
    void resize(const Bounds& area, const Bounds& newRoom);

    [[nodiscard]] BodyId followed() const { return followed_; }
    /// Brings the body to the middle, and keeps it there. A null body stops the following.
    void follow(BodyId body);

private:
    void keepWhatShows();
    void rescale(Vec2 scale);

    std::optional<Bounds> framed_;
    BodyId followed_;
    Vec2 trailing_; ///< lags behind the followed body, and carries the camera
    double scale_ = 0;
    std::uint64_t worldCount_ = 0;
    std::uint64_t run_ = 0;
};

} // namespace fulcrum::ui
