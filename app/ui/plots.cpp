#include "ui/plots.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

constexpr double noSample = std::numeric_limits<double>::quiet_NaN();

double sampleOf(const host::Simulation& simulation, const Plots::Series& series) {
    try {
        return simulation.readNumber(series.path);
    } catch (const Error&) {
        return noSample; // its body or joint has gone
    }
}

/// A name that a spreadsheet takes as text, and not as a formula or as two cells.
std::string csvCell(std::string_view name) {
    const bool formula = name.find_first_of("=+-@\t\r") == 0;
    if (!formula && name.find_first_of(",\"\r\n") == std::string_view::npos) {
        return std::string(name);
    }
    std::string cell = formula ? "\"'" : "\"";
    for (const char letter : name) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return cell + '"';
}

} // namespace

bool Plots::shows(const Path& path) const {
    return std::ranges::find(series_, path, &Series::path) != series_.end();
}

void Plots::toggle(const host::Session& session, const Path& path) {
    if (std::erase_if(series_, [&](const Series& one) { return one.path == path; }) > 0) {
        times_.resize(series_.empty() ? 0 : times_.size());
        return;
    }
    const host::Simulation& simulation = session.simulation();
    series_.push_back({path, simulation.pathText(path), simulation.describe(path),
                       std::deque<double>(times_.size(), noSample)});
    if (series_.size() > mostSeries) {
        series_.erase(series_.begin());
    }
    sample(session);
}

void Plots::sample(const host::Session& session) {
    if (series_.empty()) {
        return;
    }
    const double now = session.world().time();
    times_.erase(std::ranges::lower_bound(times_, now), times_.end());
    for (Series& one : series_) {
        one.values.resize(times_.size());
        one.values.push_back(sampleOf(session.simulation(), one));
    }
    times_.push_back(now);
    if (times_.size() > mostSamples) {
        times_.pop_front();
        for (Series& one : series_) {
            one.values.pop_front();
        }
    }
}

std::string Plots::csv() const {
    std::string text = "time";
    for (const Series& one : series_) {
        text += ',' + csvCell(one.name);
    }
    for (std::size_t row = 0; row < times_.size(); ++row) {
        text += fmt::format("\n{}", times_[row]);
        for (const Series& one : series_) {
            text += std::isnan(one.values[row]) ? "," : fmt::format(",{}", one.values[row]);
        }
    }
    return text + '\n';
}

} // namespace fulcrum::ui
