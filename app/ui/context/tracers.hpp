#pragma once

#include "host/analysis/traces.hpp"
#include "host/run/player.hpp"

namespace fulcrum::ui {

/// Where the bodies that carry tracers have been, at each step of the run.
class Tracers {
public:
    /// Notes the present poses. Call it after each step.
    void sample(const host::Player& player);
    /// Call it each frame. With `wait`, it returns only once the whole run is there.
    void update(const host::Player& player, bool wait);

    /// A tracer's places up to the moment that is drawn: one for each step, or for each dot. They
    /// are not finite where they are not known.
    [[nodiscard]] std::vector<Vec2> placesOf(const host::Player& player,
                                             const host::Mark& tracer) const;

private:
    std::vector<BodyId> bodies_;
    host::Traces traces_; ///< x, y and the angle of each
};

} // namespace fulcrum::ui
