#include "host/document/source.hpp"

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

/// What follows a control's path to reach a field that it edits.
std::string fieldSuffix(sdk::Control::Kind kind) {
    switch (kind) {
    case sdk::Control::Kind::Limits:
        return ".min";
    case sdk::Control::Kind::Restore:
        return ".active";
    case sdk::Control::Kind::Filter:
    case sdk::Control::Kind::Matrix:
        return ".layers";
    default:
        return {};
    }
}

void completeControl(const Simulation& simulation, sdk::Control& control) {
    const std::string suffix = fieldSuffix(control.kind);
    for (const std::string& other : control.also) {
        static_cast<void>(simulation.path(other + suffix));
    }
    if (control.path.empty()) {
        return;
    }
    const Path path = simulation.path(control.path + suffix);
    if (control.label.empty()) {
        const SceneParameter* parameter = simulation.parameter(path);
        control.label = parameter != nullptr ? parameter->label : control.path;
    }
    if (control.range.min == control.range.max) {
        const Slider slider = simulation.describe(path).slider;
        control.range = {slider.min, slider.max, slider.logarithmic};
    }
}

} // namespace

sdk::Panel completePanel(const Simulation& simulation, std::vector<std::string>& problems) {
    sdk::Panel panel = simulation.panel();
    std::vector<sdk::Control> usable;
    for (sdk::Control& control : panel.controls) {
        try {
            completeControl(simulation, control);
            usable.push_back(std::move(control));
        } catch (const Error& failure) {
            problems.push_back(fmt::format("A control is left out: {}", failure.what()));
        }
    }
    panel.controls = std::move(usable);
    return panel;
}

} // namespace fulcrum::host
