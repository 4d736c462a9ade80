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

std::size_t Plots::indexOf(const Path& path) const {
    return static_cast<std::size_t>(std::ranges::find(series_, path, &Series::path) -
                                    series_.begin());
}

void Plots::show(const host::Player& player, std::vector<host::Plot> plots) {
    const host::Simulation& simulation = player.simulation();
    const auto gone = [&](const Path& path) { return !shows(path) && !simulation.exists(path); };
    for (host::Plot& plot : plots) {
        std::erase_if(plot.curves, gone);
        plot.curves.resize(std::min(plot.curves.size(), mostCurves));
        plot.against = plot.against && gone(*plot.against) ? std::nullopt : plot.against;
    }
    std::erase_if(plots, [](const host::Plot& plot) { return plot.curves.empty(); });
    plots.erase(plots.begin(),
                plots.end() - std::min<std::ptrdiff_t>(std::ssize(plots), mostPlots));
    std::vector<Path> wanted;
    for (const host::Plot& plot : plots) {
        if (plot.against) {
            wanted.push_back(*plot.against);
        }
        wanted.insert(wanted.end(), plot.curves.begin(), plot.curves.end());
    }
    for (std::size_t i = series_.size(); i-- > 0;) {
        if (std::ranges::count(wanted, series_[i].path) == 0) {
            traces_.remove(i);
            series_.erase(series_.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    for (const Path& path : wanted) {
        if (!shows(path)) {
            series_.push_back(
                {path, simulation.pathText(path), simulation.describe({path.subject, path.field})});
            traces_.add(path);
            ++additions_;
        }
    }
    plots_ = std::move(plots);
    sample(player);
}

void Plots::toggle(const host::Player& player, const Path& path) {
    std::vector<host::Plot> plots = plots_;
    for (host::Plot& plot : plots) {
        std::erase(plot.curves, path);
        plot.against = plot.against == path ? std::nullopt : plot.against;
    }
    if (!shows(path)) {
        plots.push_back({{path}});
    }
    show(player, std::move(plots));
}

/// A restart may give a name another handle, and an edit may give a handle another name.
void Plots::followNames(const host::Player& player) {
    const host::Simulation& simulation = player.simulation();
    const std::uint64_t run = player.timeline().version().run;
    const std::uint64_t revision = player.world().revision();
    if (std::exchange(run_, run) != run) {
        traces_ = {};
        const auto renew = [&](Path& path) { path = pathIn(simulation, series_[indexOf(path)]); };
        for (host::Plot& plot : plots_) {
            std::ranges::for_each(plot.curves, renew);
            if (plot.against) {
                renew(*plot.against);
            }
        }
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
