#pragma once

#include "host/analysis/pinned_run.hpp"
#include "host/analysis/traces.hpp"
#include "ui/context/context.hpp"

namespace fulcrum::ui {

/// The pinned run: a ghost in the view, and a second curve in each plot. It outlasts restarts.
class Comparison {
public:
    /// Throws Error if there is no run to pin yet.
    void toggle(Context& context);
    void update(Context& context);
    void draw(Context& context, const render::Stage& stage);

    /// Null with nothing pinned.
    [[nodiscard]] const host::PinnedRun* run() const { return run_.get(); }
    /// One for each of the plots' series. Null with nothing pinned, or until the next update.
    [[nodiscard]] const host::Traces* traces(const Plots& plots) const;
    /// The same, once they are whole.
    const host::Traces* finish(Context& context);

private:
    std::unique_ptr<host::PinnedRun> run_;
    std::uint64_t openCount_ = 0;
    host::Traces traces_;
    std::vector<Path> plotted_; ///< the plots' own paths, for which the traces are
    render::Figures figures_;
    bool inTime_ = false;
};

/// Of all that stands for the pinned run.
render::Colour pinnedColour();

} // namespace fulcrum::ui
