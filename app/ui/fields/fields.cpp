#include "ui/fields/fields.hpp"

#include "text/numbers.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

std::string readingText(const Context& context, const FieldSpec& spec) {
    const Display display = displayFor(context, spec.path, spec.field);
    const std::string unit = display.unit.empty() ? "" : ' ' + display.unit;
    // Readings that rest at zero would else flicker with rounding noise.
    const Dimension dimension = spec.field.dimension;
    const double noise = dimension == Dimension::Inertia || dimension == Dimension::Mass ? 0
                         : dimension == Dimension::Energy                                ? 1e-12
                                                                                         : 1e-6;
    const auto text = [noise](double value) {
        return text::shortNumber(std::abs(value) < noise ? 0 : value);
    };
    if (const double* number = std::get_if<double>(&spec.value)) {
        return spec.field.type == ValueType::Integer ? fmt::format("{:.0f}", *number)
                                                     : text(display.factor * *number) + unit;
    }
    if (const Vec2* vector = std::get_if<Vec2>(&spec.value)) {
        return fmt::format("{}, {}{}", text(display.factor * vector->x),
                           text(display.factorY * vector->y), unit);
    }
    if (const bool* flag = std::get_if<bool>(&spec.value)) {
        return *flag ? "yes" : "no";
    }
    if (const BodyId* body = std::get_if<BodyId>(&spec.value)) {
        return displayName(context.world(), *body);
    }
    return formatValue(context.world(), spec.value);
}

void readingRow(Context& context, const FieldSpec& spec) {
    Row row(context, spec);
    const std::string text = readingText(context, spec);
    const float labelRoom =
        std::clamp(textSize(spec.label).x + dp(28), row.column(), row.width() - dp(95));
    row.label(labelRoom);
    row.moveTo(labelRoom);
    textItem({row.width() - labelRoom - dp(5), ImGui::GetFrameHeight()}, text, theme().text, 1);
    row.adopt("reading");
}

void flagRow(Context& context, const FieldSpec& spec) {
    Row row(context, spec);
    row.label(row.width() - toggleWidth());
    row.moveTo(row.width() - toggleWidth());
    if (bool on = std::get<bool>(spec.value); toggle("switch", on)) {
        setField(context, spec, on);
    }
    row.adopt("switch");
    row.offerReset({&spec, 1});
}

/// A row whose one control fills the room beside the label. `edit` returns a new value, if any.
void wideRow(Context& context, const FieldSpec& spec,
             const std::function<std::optional<Value>(float width)>& edit) {
    Row row(context, spec);
    row.label(row.column());
    row.moveTo(row.column());
    const std::optional<Value> value = edit(row.width() - row.column());
    row.adopt("box");
    if (value) {
        setField(context, spec, *value);
    }
    row.offerReset({&spec, 1});
}

template <class Id>
std::optional<Value> pickHandle(const World& world, const FieldSpec& spec, float width,
                                const std::function<std::vector<Id>()>& candidates) {
    const Id* current = std::get_if<Id>(&spec.value);
    const bool named = current != nullptr && world.contains(*current);
    const std::string own = named ? displayName(world, *current) : "none";
    const auto chosen = choice("box", spec.mixed ? "mixed" : own, width, [&] {
        return namesOf(candidates(), [&](Id id) { return displayName(world, id); });
    });
    return chosen ? std::optional<Value>(candidates()[*chosen]) : std::nullopt;
}

std::optional<Value> pickColour(const FieldSpec& spec, float width) {
    const double* number = std::get_if<double>(&spec.value);
    std::optional<std::uint32_t> colour;
    if (number != nullptr) {
        colour = static_cast<std::uint32_t>(*number);
    }
    if (!colourPicker("box", colour, width)) {
        return {};
    }
    return colour ? Value(static_cast<double>(*colour)) : Unset{};
}

std::optional<Value> editWide(const Context& context, const FieldSpec& spec, float width) {
    const World& world = context.world();
    const auto* text = std::get_if<std::string>(&spec.value);
    switch (spec.field.type) {
    case ValueType::Choice: {
        const std::string own = text != nullptr ? *text : "";
        const auto chosen =
            choice("box", spec.mixed ? "mixed" : own, width, [&] { return spec.field.choices; });
        return chosen ? std::optional<Value>(spec.field.choices[*chosen]) : std::nullopt;
    }
    case ValueType::Colour:
        return pickColour(spec, width);
    case ValueType::Body:
        return pickHandle<BodyId>(world, spec, width, [&] {
            std::vector<BodyId> bodies = world.bodies();
            bodies.insert(bodies.begin(), ground);
            return bodies;
        });
    case ValueType::Joint:
        return pickHandle<JointId>(world, spec, width, [&] { return world.joints(); });
    default:
        return textBox("box", text != nullptr ? *text : "", {}, width, 0);
    }
}

} // namespace

void fieldRow(Context& context, const FieldSpec& spec) {
    if (spec.field.access == Access::Reading) {
        readingRow(context, spec);
        return;
    }
    switch (spec.field.type) {
    case ValueType::Flag:
        flagRow(context, spec);
        break;
    case ValueType::Number:
    case ValueType::Integer:
        numberRow(context, spec);
        break;
    case ValueType::Bits:
        bitsRow(context, spec, 32);
        break;
    case ValueType::Vector:
        vectorRow(context, spec);
        break;
    case ValueType::Points:
        pointsRow(context, spec);
        break;
    default:
        wideRow(context, spec, [&](float width) { return editWide(context, spec, width); });
    }
}

void restoreRow(Context& context, JointId joint, std::string_view label,
                std::span<const Path> also) {
    const World& world = context.world();
    FieldSpec spec = specOf(context, {joint, "active"});
    spec.also.assign(also.begin(), also.end());
    std::size_t inactive = 0;
    JointId broken;
    const auto count = [&](JointId each) {
        inactive += world.def(each).active ? 0 : 1;
        broken = world.state(each).broken ? each : broken;
    };
    count(joint);
    for (const Path& path : also) {
        if (const JointId* other = std::get_if<JointId>(&path.subject)) {
            count(*other);
        }
    }
    std::string status = broken ? "Broken" : "Inactive";
    if (inactive == 0) {
        status = "Active";
    } else if (!also.empty()) {
        status = fmt::format("{} of {} {}", inactive, also.size() + 1, broken ? "broken" : "off");
    }
    const Colour resting = inactive == 0 ? theme().good : theme().dim;
    const std::string reason = broken ? context.player.whyBroken(broken) : "";
    {
        Row row("Restore", "Makes the joint active again, even if breaking has removed it.");
        const ImVec2 size{std::max(textSize(label).x + dp(18), dp(92)), ImGui::GetFrameHeight()};
        fitText(ImGui::GetCursorScreenPos(), {row.width() - size.x, size.y},
                fmt::format("{}  {}", inactive == 0 ? icon::joint : icon::broken, status),
                broken ? theme().error : resting);
        row.moveTo(row.width() - size.x);
        if (button("restore", label, {.size = size, .on = inactive > 0})) {
            setField(context, spec, true);
        }
        row.adopt("button");
    }
    if (!reason.empty()) {
        const WithFont font(theme().small);
        paragraph(reason, theme().dim);
    }
}

} // namespace fulcrum::ui
