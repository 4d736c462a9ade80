// What a scene is tuned with: the timeline and the dock above it, previews, the pinned run, gauges
// and captures. Each keeps its state in the context.
#pragma once

#include "ui/context/actions.hpp"
#include "ui/fields/row.hpp"

namespace fulcrum::ui {

class Tool;

/// The panel between the view and the timeline.
struct Dock {
    enum class Page : std::uint8_t { None, Plots, Joints, Sweep };

    Page page = Page::None;
    std::optional<double> top{}; ///< as a share of the room's height, once it has been dragged
    std::uint64_t plotsAdded = 0;
};

std::span<const Action> instrumentActions();
/// Call it each frame, once time has passed.
void updateInstruments(Context& context);
/// Call it after each step.
void noteBreak(Context& context);

void timelineBar(Context& context);
/// Pauses, and sets out for a step of the run once the panels are drawn.
void scrubTo(Context& context, std::uint64_t step);
/// That step, until it is reached.
std::optional<std::uint64_t> scrubGoal(Context& context);
void updateScrub(Context& context);
void plotPanel(Context& context);
void loadTable(Context& context);
void sweepPanel(Context& context);
void commandPalette(Context& context);
void openPalette(Context& context, std::string text = {});
/// A field's menu offers to sweep it.
void sweepMenuRow(Context& context, const FieldSpec& spec);

/// The selected bodies and those of the selected joints, as far as they can move.
std::vector<BodyId> movingSelection(const Context& context, std::size_t most);
/// The pinned run and the preview.
void drawGhosts(Context& context, const render::Stage& stage);
/// Forces, loads and gauges.
void drawReadings(Context& context, const render::Stage& stage);

void updateTrails(Context& context);
void drawTrails(Context& context, const render::Stage& stage);
/// Each joint's load, as a figure beside it.
void drawLoadFigures(const render::Stage& stage);

std::unique_ptr<Tool> makeRulerTool();
std::unique_ptr<Tool> makeProtractorTool();
void drawGauges(Context& context, const render::Stage& stage);

/// What the files that are saved from this scene are named after.
std::string captureStem(const Context& context);
/// Writes a new file in the captures folder, and tells the user where. Throws Error.
void saveCapture(Context& context, std::string_view extension, std::string_view content);

/// What the instruments show, for whoever drives the window: a text or numbers for each name.
using Readout = std::variant<std::string, double, std::vector<double>>;
using Readouts = std::map<std::string, Readout>;
/// Notes one for this frame, if landmarks are being noted.
void readout(Context& context, std::string name, Readout value);

} // namespace fulcrum::ui
