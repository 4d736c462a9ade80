// One plot of the Plots page: its caption, its axes and its curves.
#pragma once

#include "ui/panels/panels.hpp"
#include "ui/widgets/chart.hpp"

namespace fulcrum::ui {

/// Two times.
struct Stretch {
    double from = 0;
    double to = 0;
};

/// What all the charts share in one frame.
struct PlotFrame {
    double cursor = 0;
    bool pointed = false;
    std::optional<Stretch> marked{};
};

/// `chart` has the whole of the plot's room, and the times in view. `footed` has their ticks.
void drawPlot(Context& context, std::size_t index, Chart chart, const PlotFrame& frame,
              bool footed);

} // namespace fulcrum::ui
