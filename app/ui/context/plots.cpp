#include "ui/context/plots.hpp"

#include "host/analysis/traces.hpp"
#include "text/csv.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

std::string csvCells(const host::Traces& traces, std::size_t row) {
    if (row >= traces.times().size()) {
        std::string blanks(traces.size(), ',');
        return blanks;
    }
    std::string cells = host::csvNumber(traces.times()[row]);
    for (std::size_t i = 0; i < traces.size(); ++i) {
        cells += ',' + host::csvNumber(traces.values(i)[row]);
    }
    return cells;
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

Plots::Plots() : traces_(std::make_unique<host::Traces>()) {}
Plots::Plots(Plots&&) noexcept = default;
Plots& Plots::operator=(Plots&&) noexcept = default;
Plots::~Plots() = default;

bool Plots::shows(const Path& path) const {
    return std::ranges::find(series_, path, &Series::path) != series_.end();
}

void Plots::toggle(const host::Session& session, const Path& path) {
    const auto drop = [this](std::vector<Series>::iterator one) {
        traces_->remove(static_cast<std::size_t>(one - series_.begin()));
        series_.erase(one);
    };
    if (const auto shown = std::ranges::find(series_, path, &Series::path);
        shown != series_.end()) {
        drop(shown);
        return;
    }
    const host::Simulation& simulation = session.simulation();
    series_.push_back(
        {path, simulation.pathText(path), simulation.describe({path.subject, path.field})});
    traces_->add(path);
    ++additions_;
    if (series_.size() > mostSeries) {
        drop(series_.begin());
    }
    sample(session);
}

/// A restart may give a name another handle, and an edit may give a handle another name.
void Plots::followNames(const host::Session& session) {
    const host::Simulation& simulation = session.simulation();
    const std::uint64_t run = session.timeline().version().run;
    const std::uint64_t revision = session.world().revision();
    if (std::exchange(run_, run) != run) {
        traces_ = std::make_unique<host::Traces>();
        for (Series& one : series_) {
            one.path = pathIn(simulation, one);
            traces_->add(one.path);
        }
    } else if (revision_ != revision) {
        for (Series& one : series_) {
            one.name = simulation.exists(one.path) ? simulation.pathText(one.path) : one.name;
        }
    }
    revision_ = revision;
}

void Plots::sample(const host::Session& session) {
    followNames(session);
    traces_->note(session.timeline(), session.simulation());
}

void Plots::update(const host::Session& session) {
    sample(session);
    traces_->update(session.timeline());
}

void Plots::finish(const host::Session& session) {
    sample(session);
    traces_->finish(session.timeline());
}

std::string Plots::csv(const host::Traces* pinned) const {
    std::string text = "time";
    std::string more = ",pinned time";
    for (const Series& one : series_) {
        text += ',' + host::csvText(one.name);
        more += ',' + host::csvText("pinned " + one.name);
    }
    text += pinned != nullptr ? more : "";
    const std::size_t rows =
        std::max(traces_->times().size(), pinned != nullptr ? pinned->times().size() : 0);
    for (std::size_t row = 0; row < rows; ++row) {
        text += '\n' + csvCells(*traces_, row);
        text += pinned != nullptr ? ',' + csvCells(*pinned, row) : "";
    }
    return text + '\n';
}

} // namespace fulcrum::ui
