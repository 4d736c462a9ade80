#include "ui/context/plots.hpp"

#include "text/csv.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

void appendCells(text::CsvRow& cells, const host::Traces& traces, std::size_t row) {
    const bool ended = row >= traces.times().size();
    cells.emplace_back(ended ? std::nan("") : traces.times()[row]);
    for (std::size_t i = 0; i < traces.size(); ++i) {
        cells.emplace_back(ended ? std::nan("") : traces.values(i)[row]);
    }
}

} // namespace

Display Plots::Series::display(Units units, const WorldDef& world) const {
    Display shown = displayOf(field, units, world);
    shown.factor = path.component == Component::Y ? shown.factorY : shown.factor;
    return shown;
}

Path pathIn(const host::Simulation& simulation, const Plots::Series& series) {
    try {
        return simulation.path(series.name);
    } catch (const Error&) {
        return series.path; // it has another name there, or is yet to be made
    }
}

bool Plots::shows(const Path& path) const {
    return std::ranges::find(series_, path, &Series::path) != series_.end();
}

void Plots::toggle(const host::Player& player, const Path& path) {
    const auto drop = [this](std::vector<Series>::iterator one) {
        traces_.remove(static_cast<std::size_t>(one - series_.begin()));
        series_.erase(one);
    };
    if (const auto shown = std::ranges::find(series_, path, &Series::path);
        shown != series_.end()) {
        drop(shown);
        return;
    }
    const host::Simulation& simulation = player.simulation();
    series_.push_back(
        {path, simulation.pathText(path), simulation.describe({path.subject, path.field})});
    traces_.add(path);
    ++additions_;
    if (series_.size() > mostSeries) {
        drop(series_.begin());
    }
    sample(player);
}

/// A restart may give a name another handle, and an edit may give a handle another name.
void Plots::followNames(const host::Player& player) {
    const host::Simulation& simulation = player.simulation();
    const std::uint64_t run = player.timeline().version().run;
    const std::uint64_t revision = player.world().revision();
    if (std::exchange(run_, run) != run) {
        traces_ = {};
        for (Series& one : series_) {
            one.path = pathIn(simulation, one);
            traces_.add(one.path);
        }
    } else if (revision_ != revision) {
        for (Series& one : series_) {
            one.name = simulation.exists(one.path) ? simulation.pathText(one.path) : one.name;
        }
    }
    revision_ = revision;
}

void Plots::sample(const host::Player& player) {
    followNames(player);
    traces_.note(player.timeline(), player.simulation());
}

void Plots::update(const host::Player& player) {
    sample(player);
    traces_.update(player.timeline());
}

void Plots::finish(const host::Player& player) {
    sample(player);
    traces_.finish(player.timeline());
}

std::string Plots::csv(const host::Traces* pinned) const {
    std::vector<std::pair<std::string, const host::Traces*>> runs{{"", &traces_},
                                                                  {"pinned ", pinned}};
    runs.resize(pinned != nullptr ? 2 : 1);
    text::CsvRow header;
    std::size_t rows = 0;
    for (const auto& [prefix, traces] : runs) {
        header.emplace_back(prefix + "time");
        for (const Series& one : series_) {
            header.emplace_back(prefix + one.name);
        }
        rows = std::max(rows, traces->times().size());
    }
    std::string table = text::csvLine(header);
    for (std::size_t row = 0; row < rows; ++row) {
        text::CsvRow cells;
        for (const auto& [prefix, traces] : runs) {
            appendCells(cells, *traces, row);
        }
        table += text::csvLine(cells);
    }
    return table;
}

} // namespace fulcrum::ui
