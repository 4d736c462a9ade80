#pragma once

#include "host/analysis/traces.hpp"
#include "render/scene/stage.hpp"
#include "ui/context/plots.hpp"

namespace fulcrum::ui {

struct Context;

/// The pinned run: a ghost in the view, and a second curve in each plot. It outlasts restarts.
class Comparison {
public:
    /// Throws Error if there is no run to pin yet.
    void toggle(Context& context);
    /// Takes another run, which is not simulated until it is shown.
    void show(host::Player run);
    void update(Context& context);
    void draw(Context& context, const render::Stage& stage);

    /// Null with nothing pinned.
    [[nodiscard]] const host::Player* run() const { return run_.get(); }
    /// One for each of the plots' series. Null with nothing pinned, or until the next update.
    [[nodiscard]] const host::Traces* traces(const Plots& plots) const;
    /// The same, once they are whole.
    const host::Traces* finish(Context& context);

private:
    std::unique_ptr<host::Player> run_;

    host::Traces traces_;
    std::vector<Path> plotted_; ///< the plots' own paths, for which the traces are
    render::Figures figures_;
    bool inTime_ = false; ///< the run had not ended by the present time
    std::uint64_t failsAt_ = std::numeric_limits<std::uint64_t>::max(); ///< its plugin throws there
};

/// Of all that stands for the pinned run.
render::Colour pinnedColour();

} // namespace fulcrum::ui
