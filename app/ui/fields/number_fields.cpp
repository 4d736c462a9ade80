#include "text/numbers.hpp"
#include "ui/fields/fields.hpp"

#include <fulcrum/text.hpp>

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

using schema::trimmed;

float boxWidth(const FieldSpec& spec) { return dp(spec.roomy ? 96 : 90); }

Slider shownRange(const Slider& range, double factor) {
    return {std::min(factor * range.min, factor * range.max),
            std::max(factor * range.min, factor * range.max), range.logarithmic};
}

/// Gives up a digit or two where that leaves room for the unit.
std::string fittedNumber(double value, std::string_view unit, float width) {
    const float room = width - dp(12) - [&] {
        const WithFont font(theme().small);
        return textSize(unit).x;
    }();
    for (const int digits : {4, 3, 2}) {
        if (std::string text = text::shortNumber(value, digits); textSize(text).x <= room) {
            return text;
        }
    }
    return text::shortNumber(value);
}

/// A box for one number. It returns what was typed, in SI; an empty box gives Unset or no bound.
std::optional<Value> numberBox(Context& context, const char* id, const Field& field,
                               const Value& value, const Display& display, float width,
                               bool mixed = false) {
    const double* number = std::get_if<double>(&value);
    const bool known = number != nullptr && !mixed;
    const char* word = mixed ? "mixed" : "auto";
    const auto typed =
        textBox(id, known ? fittedNumber(display.factor * *number, display.unit, width) : word,
                known && std::isfinite(*number) ? display.unit : "", width);
    std::optional<Value> result;
    if (typed) {
        context.attempt([&] {
            const std::string_view text = trimmed(*typed);
            if (field.range.open != 0 && (text.empty() || text == "none")) {
                result = field.range.open;
            } else if (field.optional && (text.empty() || text == "auto")) {
                result = Unset{};
            } else {
                result = typedNumber(text,
                                     field.group == "Variables" ? std::nullopt
                                                                : std::optional(display.unit),
                                     host::pixelsPerMetre(context.world())) /
                         display.factor;
            }
        });
    }
    return result;
}

void editInBox(Context& context, Row& row, const FieldSpec& spec, const char* id, float width) {
    const Display display = displayFor(context, spec.path, spec.field);
    if (const auto typed =
            numberBox(context, id, spec.field, spec.value, display, width, spec.mixed)) {
        setField(context, spec, *typed);
    }
    row.adopt(id);
}

/// Switches a bound off, or on again at the value that it last had.
void boundSwitch(Context& context, const FieldSpec& spec, double value) {
    static std::vector<std::pair<Path, double>> remembered;
    bool on = std::isfinite(value);
    if (!toggle("bounded", on)) {
        return;
    }
    const auto last = std::ranges::find(remembered, spec.path, &std::pair<Path, double>::first);
    const Slider& range = spec.field.slider;
    double bound = spec.initial.value_or(range.logarithmic ? std::sqrt(range.min * range.max)
                                                           : (range.min + range.max) / 2);
    if (last != remembered.end()) {
        bound = last->second >= range.min && last->second <= range.max ? last->second : bound;
        remembered.erase(last);
    }
    if (!on) {
        remembered.emplace_back(spec.path, value);
    }
    setField(context, spec, on ? bound : spec.field.range.open);
}

struct TypedVector {
    Vec2 value{};
    Component component = Component::Whole;
};

/// Two boxes side by side. It returns the vector that typing in either has made.
std::optional<TypedVector> vectorBoxes(Context& context, Row& row, const FieldSpec& spec,
                                       Vec2 value, float top) {
    const float left = row.column();
    const float right = row.width();
    Display display = displayOf(spec.field, context.settings.units, context.world().def());
    const float width = std::floor((right - left - dp(4)) / 2);
    const auto box = [&](const char* id, double number, float x,
                         bool mixed) -> std::optional<double> {
        row.moveTo(x, top);
        const auto typed =
            numberBox(context, id, {}, std::abs(number) < 1e-6 ? 0 : number, display, width, mixed);
        row.adopt(id);
        return typed ? std::optional(std::get<double>(*typed)) : std::nullopt;
    };
    const auto x = box("x", value.x, left, spec.mixedX);
    display.factor = display.factorY;
    const auto y = box("y", value.y, right - width, spec.mixedY);
    if (x) {
        return TypedVector{{*x, value.y}, Component::X};
    }
    return y ? std::optional(TypedVector{{value.x, *y}, Component::Y}) : std::nullopt;
}

} // namespace

Display displayFor(const Context& context, const Path& path, const Field& field) {
    const Units units = context.settings.units;
    if (path.component == Component::Whole) {
        return displayOf(field, units, context.world().def());
    }
    Field vector = context.simulation().describe({path.subject, path.field});
    Display display = displayOf(vector, units, context.world().def());
    display.factor = path.component == Component::X ? display.factor : display.factorY;
    return display;
}

double typedNumber(std::string_view text, const std::optional<std::string>& unit,
                   double pixelsPerMetre) {
    return text::within(schema::cited(text) + " is not a number here",
                        [&] { return parseQuantity(text, unit, pixelsPerMetre); });
}

void numberRow(Context& context, const FieldSpec& spec) {
    Row row(context, spec);
    const double* number = std::get_if<double>(&spec.value);
    const bool bound = spec.field.range.open != 0 && number != nullptr;
    const bool twoLines = spec.roomy || (bound && std::isfinite(*number));
    const float box = row.width() - boxWidth(spec);
    const float controls = bound ? box - toggleWidth() - dp(6) : box;
    row.label(twoLines || bound ? controls : row.column());
    if (bound) {
        row.moveTo(controls);
        boundSwitch(context, spec, *number);
        row.adopt("switch");
    }
    if (!bound || std::isfinite(*number)) {
        const Display display = displayFor(context, spec.path, spec.field);
        double shown = display.factor * (number != nullptr ? *number : spec.field.slider.min);
        const float left = twoLines ? 0 : row.column();
        row.moveTo(left, twoLines ? row.height() : 0);
        const ImVec2 size{twoLines ? row.width() : box - left - dp(4),
                          twoLines ? dp(16) : ImGui::GetFrameHeight()};
        if (slider("slider", shown, shownRange(spec.field.slider, display.factor), size)) {
            const double value = shown / display.factor;
            setField(context, spec,
                     spec.field.type == ValueType::Integer ? std::round(value) : value);
        }
        row.adopt("slider");
    }
    row.moveTo(box);
    editInBox(context, row, spec, "box", boxWidth(spec));
    row.offerReset({&spec, 1});
}

void vectorRow(Context& context, const FieldSpec& spec) {
    Row row(context, spec);
    row.label(row.column());
    if (const Vec2* value = std::get_if<Vec2>(&spec.value)) {
        if (const auto typed = vectorBoxes(context, row, spec, *value, 0)) {
            setField(context, spec, typed->value, typed->component);
        }
    } else {
        row.moveTo(row.column());
        if (button("set", "auto", {.size = {row.width() - row.column(), 0}})) {
            setField(context, spec, Vec2{});
        }
        row.adopt("set");
    }
    row.offerReset({&spec, 1});
}

void componentRows(Context& context, const FieldSpec& spec) {
    for (const Component component : {Component::X, Component::Y}) {
        const WithId id(static_cast<std::size_t>(component));
        FieldSpec part = specOf(context, {spec.path.subject, spec.path.field, component});
        part.label = spec.label + (component == Component::X ? " x" : " y");
        part.field.slider = spec.field.slider;
        part.roomy = spec.roomy;
        for (const Path& path : spec.also) {
            part.also.push_back({path.subject, path.field, component});
        }
        numberRow(context, part);
    }
}

void pointsRow(Context& context, const FieldSpec& spec) {
    constexpr std::size_t pageSize = 8;
    std::vector<Vec2> points = std::get<std::vector<Vec2>>(spec.value);
    Row row(context, spec);
    row.label(row.column());
    const std::size_t pages = std::max<std::size_t>((points.size() + pageSize - 1) / pageSize, 1);
    int& stored = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("page"));
    const std::size_t page = std::min(static_cast<std::size_t>(stored), pages - 1);
    const std::size_t first = page * pageSize;
    const std::size_t end = std::min(first + pageSize, points.size());
    const auto span = [&](std::size_t index) {
        return fmt::format("{} to {} of {}", index * pageSize + 1,
                           std::min((index + 1) * pageSize, points.size()), points.size());
    };
    row.moveTo(row.column());
    const auto chosen = choice("page", span(page), row.width() - row.column(),
                               [&] { return namesUpTo(pages, span); });
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("page"), static_cast<int>(chosen.value_or(page)));
    row.adopt();

    bool changed = false;
    for (std::size_t i = first; i < end && !changed; ++i) {
        const WithId id(i);
        const float top = row.height() + dp(3);
        const auto place = points.begin() + static_cast<std::ptrdiff_t>(i);
        const auto typed = vectorBoxes(context, row, spec, *place, top);
        *place = typed ? typed->value : *place;
        const WithFont font(theme().small);
        const ButtonLook look{.size = {dp(22), dp(22)}, .flat = true};
        row.moveTo(row.column() - dp(48), top);
        const bool add = button("add", icon::add, look);
        tooltip("Add a vertex", "Halfway to the next one.");
        row.moveTo(row.column() - dp(26), top);
        const bool remove = button("remove", icon::close, look);
        tooltip("Remove this vertex");
        if (add) {
            points.insert(place + 1, lerp(*place, points[(i + 1) % points.size()], 0.5));
        } else if (remove) {
            points.erase(place);
        }
        changed = typed || add || remove;
    }
    if (changed) {
        setField(context, spec, points);
    }
    row.offerReset({&spec, 1});
}

void limitsRow(Context& context, const FieldSpec& min, const FieldSpec& max) {
    Row row(context, min);
    const Display display = displayFor(context, min.path, min.field);
    // With y down, an angle changes sign, and so the two change places.
    const FieldSpec& left = display.factor < 0 ? max : min;
    const FieldSpec& right = display.factor < 0 ? min : max;
    const float width = std::floor((row.width() - row.column() - dp(4)) / 2);
    row.label(row.column());
    const auto shown = [&](const FieldSpec& spec) {
        const double* number = std::get_if<double>(&spec.value);
        return number == nullptr ? 0 : display.factor * *number;
    };
    double low = shown(left);
    double high = shown(right);
    row.moveTo(0, row.height());
    if (rangeSlider("slider", low, high, shownRange(min.field.slider, display.factor),
                    {row.width(), dp(16)})) {
        const bool lower = low != shown(left);
        const FieldSpec& moved = lower ? left : right;
        const FieldSpec& other = lower ? right : left;
        // Where they meet, rounding must not carry one past the other.
        setField(context, moved, low == high ? other.value : (lower ? low : high) / display.factor);
    }
    row.adopt("slider");
    row.moveTo(row.column());
    editInBox(context, row, left, "low", width);
    row.moveTo(row.width() - width);
    editInBox(context, row, right, "high", width);
    row.offerReset(std::array{min, max});
}

void scaleRow(Context& context, const FieldSpec& spec) {
    Row row(context, spec);
    const Vec2 scale = std::get<Vec2>(spec.value);
    const double mean = std::sqrt(scale.x * scale.y);
    const float box = row.width() - boxWidth(spec);
    row.label(spec.roomy ? box : row.column());
    double wanted = mean;
    const float left = spec.roomy ? 0 : row.column();
    row.moveTo(left, spec.roomy ? row.height() : 0);
    slider("slider", wanted, spec.field.slider,
           spec.roomy ? ImVec2{row.width(), dp(16)}
                      : ImVec2{box - left - dp(4), ImGui::GetFrameHeight()});
    row.adopt("slider");
    row.moveTo(box);
    if (const auto typed = numberBox(context, "box", {}, mean, {spec.field.unit}, boxWidth(spec))) {
        wanted = std::get<double>(*typed);
    }
    row.adopt("box");
    if (wanted != mean) {
        setField(context, spec, wanted * (scale / mean));
    }
    row.offerReset({&spec, 1});
}

} // namespace fulcrum::ui
