#include "ui/fields/fields.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

using ControlKind = sdk::Control::Kind;

/// The field at a control's path, plus `suffix`, shown as the scene asks.
FieldSpec controlSpec(const Context& context, const sdk::Control& control,
                      const std::string& suffix = {}) {
    const host::Simulation& simulation = context.simulation();
    FieldSpec spec = specOf(context, simulation.path(control.path + suffix));
    spec.roomy = true;
    if (!control.label.empty() && control.label != spec.field.name) {
        spec.label = control.label;
    }
    if (control.range.min != 0 || control.range.max != 0) {
        spec.field.slider = {control.range.min, control.range.max, control.range.log};
    }
    for (const std::string& text : control.also) {
        // The others still follow the control when one has been removed.
        text::succeeds([&] { spec.also.push_back(simulation.path(text + suffix)); });
    }
    return spec;
}

void valueControl(Context& context, const FieldSpec& spec) {
    if (spec.field.type != ValueType::Vector || spec.field.access == Access::Reading) {
        fieldRow(context, spec);
    } else if (spec.field.dimension == Dimension::Resolution) {
        scaleRow(context, spec);
    } else {
        componentRows(context, spec);
    }
}

void filterControl(Context& context, const sdk::Control& control) {
    FieldSpec layers = controlSpec(context, control, ".layers");
    FieldSpec masks = controlSpec(context, control, ".masks");
    layers.label = control.label + " layers";
    masks.label = control.label + " masks";
    bitsRow(context, layers, control.bits);
    const WithId id("masks");
    bitsRow(context, masks, control.bits);
}

void matrixControl(const World& world, const sdk::Control& control) {
    std::vector<BodyId> bodies;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(control.also.size(), control.names.size()); ++i) {
        if (const std::optional<BodyId> body = world.findBody(control.also[i])) {
            bodies.push_back(*body);
            names.push_back(control.names[i]);
        }
    }
    heading(control.label);
    collisionMatrix(world, bodies, names);
}

void drawControl(Context& context, const sdk::Control& control) {
    switch (control.kind) {
    case ControlKind::Section:
        sectionTitle(control.label);
        break;
    case ControlKind::Note: {
        const WithFont font(theme().small);
        paragraph(control.label, theme().dim);
        break;
    }
    case ControlKind::Value:
        valueControl(context, controlSpec(context, control));
        break;
    case ControlKind::Limits: {
        const FieldSpec min = controlSpec(context, control, ".min");
        limitsRow(context, min, controlSpec(context, control, ".max"));
        break;
    }
    case ControlKind::Bound: {
        FieldSpec spec = controlSpec(context, control);
        spec.initial = control.initial;
        fieldRow(context, spec);
        break;
    }
    case ControlKind::Button: {
        const FieldSpec spec = controlSpec(context, control);
        if (button("press", spec.label, {{ImGui::GetContentRegionAvail().x - dp(18), dp(26)}})) {
            setField(context, spec, true);
        }
        landmark(control.path + " button");
        tooltip(spec.label, spec.field.help);
        break;
    }
    case ControlKind::Restore: {
        const FieldSpec spec = controlSpec(context, control, ".active");
        restoreRow(context, std::get<JointId>(spec.path.subject), control.label, spec.also);
        break;
    }
    case ControlKind::Filter:
        filterControl(context, control);
        break;
    case ControlKind::Matrix:
        matrixControl(context.world(), control);
        break;
    }
}

/// These return how many rows they have drawn. What is not in the scene at this step has none.
std::size_t pinnedControls(Context& context) {
    const WithId scope("pins");
    const host::Simulation& simulation = context.simulation();
    std::size_t count = 0;
    for (host::PinnedControl pin : context.player.setup().pins) {
        std::erase_if(pin.paths, [&](const Path& path) { return !simulation.exists(path); });
        if (pin.paths.empty()) {
            continue;
        }
        const WithId id(count++);
        FieldSpec spec = specOf(context, pin.paths.front());
        spec.label = pin.label.empty() ? pathLabel(context, spec.path) : pin.label;
        spec.also.assign(pin.paths.begin() + 1, pin.paths.end());
        spec.roomy = true;
        // A vector keeps to one row, whose menu is the pin's.
        fieldRow(context, spec);
    }
    return count;
}

/// A row for each property that has keys. Those with the same field and keys share one.
std::size_t keyRows(Context& context) {
    using Keys = std::vector<std::pair<sdk::Key, Value>>;
    const std::vector<host::KeyBinding>& bindings = context.player.setup().keys;
    const auto keysOf = [&](const Path& path) {
        Keys keys;
        for (const host::KeyBinding& binding : bindings) {
            if (binding.path == path) {
                keys.emplace_back(binding.key, binding.value);
            }
        }
        return keys;
    };
    std::vector<std::vector<Path>> groups;
    for (const host::KeyBinding& binding : bindings) {
        const Path& path = binding.path;
        const bool goesWithSpeed =
            path.field == "motor" && !keysOf({path.subject, "motorSpeed"}).empty();
        if (goesWithSpeed || !context.simulation().exists(path)) {
            continue;
        }
        const auto group = std::ranges::find_if(groups, [&](const std::vector<Path>& paths) {
            return paths[0].field == path.field && paths[0].component == path.component &&
                   keysOf(paths[0]) == keysOf(path);
        });
        if (group == groups.end()) {
            groups.push_back({path});
        } else if (std::ranges::count(*group, path) == 0) {
            group->push_back(path);
        }
    }
    const WithId scope("keys");
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const WithId id(i);
        std::string keys;
        for (const auto& [key, value] : keysOf(groups[i][0])) {
            keys += (keys.empty() ? "" : ", ") + keyLabel(key);
        }
        const std::string more =
            groups[i].size() > 1 ? fmt::format(" +{}", groups[i].size() - 1) : "";
        const std::string label = pathLabel(context, groups[i][0]) + more;
        if (listRow({label, keys, false, icon::keys, theme().dim})) {
            askForKeys(context, groups[i]);
        }
        landmark("keys of " + context.simulation().pathText(groups[i][0]));
        tooltip(keys, "Click to change the keys.");
    }
    return groups.size();
}

} // namespace

void sceneControls(Context& context) {
    const std::vector<sdk::Control>& controls = context.document.panel().controls;
    for (std::size_t i = 0; i < controls.size(); ++i) {
        const WithId id(i);
        try {
            drawControl(context, controls[i]);
        } catch (const Error& error) {
            // What it controls has been renamed, removed or made into another kind.
            const WithFont font(theme().small);
            paragraph(controls[i].label + ": " + error.what(), theme().dim);
        }
    }
    const std::size_t pins = pinnedControls(context);
    if (keyRows(context) + pins + controls.size() == 0) {
        paragraph("No controls yet. Right-click any value below to pin it here or bind keys to it.",
                  theme().dim);
    }
}

} // namespace fulcrum::ui
