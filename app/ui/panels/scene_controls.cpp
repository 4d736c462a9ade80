#include "ui/fields.hpp"
#include "ui/panels/panels.hpp"

namespace fulcrum::ui {
namespace {

using ControlKind = sdk::Control::Kind;

/// The field at a control's path, plus `suffix`, shown as the scene asks.
FieldSpec controlSpec(const Context& context, const sdk::Control& control,
                      const std::string& suffix = {}) {
    const host::Simulation& simulation = context.session.simulation();
    FieldSpec spec = specOf(context, simulation.path(control.path + suffix));
    spec.roomy = true;
    if (!control.label.empty() && control.label != spec.field.name) {
        spec.label = control.label;
    }
    if (control.range.min != 0 || control.range.max != 0) {
        spec.field.slider = {control.range.min, control.range.max, control.range.log};
    }
    for (const std::string& text : control.also) {
        try {
            spec.also.push_back(simulation.path(text + suffix));
        } catch (const Error&) {
            continue; // the others still follow the control when one has been removed
        }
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

} // namespace

void sceneControls(Context& context) {
    const std::vector<sdk::Control>& controls = context.session.panel().controls;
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
    if (controls.empty()) {
        paragraph("This scene has no controls of its own. Click a body or a joint to tune it.",
                  theme().dim);
    }
}

} // namespace fulcrum::ui
