#include "ui/fields/fields.hpp"

#include "ui/dialogs/dialogs.hpp"

#include <fmt/core.h>

#include <cctype>

namespace fulcrum::ui {
namespace {

void pinMenu(Context& context, const std::vector<Path>& paths) {
    const auto isThis = [path = paths.front()](const host::PinnedControl& pin) {
        return pin.paths.front() == path;
    };
    const auto change = [&context](const char* label, const auto& edit) {
        context.defer([&context, label, edit] { context.editor.editSetup(label, edit); });
    };
    const std::vector<host::PinnedControl>& pins = context.player.setup().pins;
    const auto pinned = std::ranges::find_if(pins, isThis);
    if (pinned == pins.end()) {
        if (menuRow("Pin to the panel")) {
            change("Pin", [paths](host::Setup& setup) { setup.pins.push_back({paths}); });
        }
        return;
    }
    if (menuRow("Unpin")) {
        change("Unpin", [isThis](host::Setup& setup) { std::erase_if(setup.pins, isThis); });
    }
    if (menuRow("Label the pin…")) {
        askForText(context, "The pin's label", "Its own name, if this is empty", pinned->label,
                   [&context, isThis](const std::string& label) {
                       context.editor.editSetup("Label a pin", [&](host::Setup& setup) {
                           for (host::PinnedControl& pin : setup.pins) {
                               pin.label = isThis(pin) ? label : pin.label;
                           }
                       });
                   });
    }
}

} // namespace

bool canBeSwept(const Field& field) {
    return field.type == ValueType::Number && field.access != Access::Reading;
}

Slider rangeToTry(const Context& context, const Path& path) {
    const Field field = context.simulation().describe(path);
    const double value = context.simulation().readNumber(path);
    if (!std::isfinite(value) || std::abs(value) <= 1e-9) {
        return field.slider;
    }
    const auto tidy = [&](double end) {
        return std::clamp(parseNumber(fmt::format("{:.2g}", end)).value_or(end), field.range.min,
                          field.range.max);
    };
    return {tidy(std::min(value / 2, 2 * value)), tidy(std::max(value / 2, 2 * value))};
}

void fieldMenu(Context& context, const FieldSpec& spec) {
    std::vector paths{spec.path};
    paths.insert(paths.end(), spec.also.begin(), spec.also.end());
    if (canBeSwept(spec.field) && menuRow("Sweep")) {
        context.requests.sweep = paths;
        context.dock = "sweep";
    }
    if (canBeSwept(spec.field) && menuRow("Tune")) {
        context.requests.tune = paths;
        context.dock = "tune";
    }
    pinMenu(context, paths);
    const host::SceneParameter* parameter = context.simulation().parameter(spec.path);
    if (spec.field.access != Access::Reading && (parameter == nullptr || !parameter->rebuild) &&
        menuRow("Bind keys…")) {
        askForKeys(context, paths);
    }
}

std::string keyLabel(sdk::Key key) {
    return labelOf(host::keyNames.at(static_cast<std::size_t>(key)));
}

std::string pathLabel(const Context& context, const Path& path) {
    if (const host::SceneParameter* parameter = context.simulation().parameter(path)) {
        return parameter->label;
    }
    if (host::isScenePath(path)) {
        return path.field.substr(sizeof "scene");
    }
    std::string label = specOf(context, path).label;
    if (std::holds_alternative<WholeWorld>(path.subject)) {
        return label;
    }
    label[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(label[0])));
    return fmt::format("{}: {}", subjectText(context.world(), path.subject), label);
}

} // namespace fulcrum::ui
