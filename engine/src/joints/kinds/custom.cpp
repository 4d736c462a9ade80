#include "joints/kinds/parts.hpp"

#include <fmt/core.h>

namespace fulcrum::detail::kinds {
namespace {

void customFields(TableBuilder& t) {
    t.group("Custom");
    t.stored<&Custom::bodyC>("bodyC", "A third body, for a kind that uses one.");
    t.stored<&Custom::bodyD>("bodyD", "A fourth.");
}

// Rows are asked for on the solver's threads, where nothing may throw. A kind that has gone, has
// other parameters now, throws or gives numbers that are not finite holds nothing.
void customRows(const KindContext& context, Rows& rows) {
    const auto& custom = context.as<Custom>();
    const auto kind = context.state.kinds->find(custom.kind);
    if (kind == context.state.kinds->end() ||
        kind->second.parameters.size() != context.joint.values.size()) {
        return;
    }
    try {
        kind->second.rows(context.frame, context.joint.values, rows);
    } catch (...) {
        rows.clear();
    }
    const auto usable = [](const Row& row) {
        return std::isfinite(row.coordinate.value) &&
               std::ranges::all_of(row.coordinate.gradient, [](const Gradient& gradient) {
                   return isFinite(gradient.linear) && std::isfinite(gradient.angular);
               });
    };
    if (!std::ranges::all_of(rows.all(), usable)) {
        rows.clear();
    }
}

void fillCustom(JointKind& own, const KindContext& context) {
    auto& custom = std::get<Custom>(own);
    const auto kind = context.state.kinds->find(custom.kind);
    if (kind == context.state.kinds->end() || !kind->second.rows) {
        throw Error(fmt::format("no custom joint kind is named \"{}\"", custom.kind));
    }
    const std::vector<CustomKind::Parameter>& parameters = kind->second.parameters;
    std::vector<Custom::Value> values;
    values.reserve(parameters.size());
    for (const CustomKind::Parameter& parameter : parameters) {
        values.push_back({parameter.name, parameter.value});
    }
    for (const Custom::Value& given : custom.values) {
        const auto found = std::ranges::find(parameters, given.name, &CustomKind::Parameter::name);
        if (found == parameters.end()) {
            throw Error(fmt::format("kind \"{}\" has no value \"{}\"", custom.kind, given.name));
        }
        if (std::isnan(given.value) || given.value < found->min || given.value > found->max) {
            throw Error(fmt::format("{} is {}, but must be from {} to {}", given.name, given.value,
                                    found->min, found->max));
        }
        values[static_cast<std::size_t>(found - parameters.begin())].value = given.value;
    }
    custom.values = std::move(values);
}

std::array<JointEnd, 2> customEnds(JointKind& kind) {
    auto& custom = std::get<Custom>(kind);
    return {JointEnd{"bodyC", &custom.bodyC}, JointEnd{"bodyD", &custom.bodyD}};
}

void rescaleCustom(JointDef& def, const State& state, double f) {
    auto& custom = std::get<Custom>(def.kind);
    const auto kind = state.kinds->find(custom.kind);
    if (kind == state.kinds->end()) {
        return;
    }
    for (const CustomKind::Parameter& parameter : kind->second.parameters) {
        const auto found = std::ranges::find(custom.values, parameter.name, &Custom::Value::name);
        for (int i = 0; found != custom.values.end() && i < std::abs(parameter.lengthPower); ++i) {
            found->value *= parameter.lengthPower > 0 ? f : 1 / f;
        }
    }
}

} // namespace

const KindRecord customKind{.traits = {.name = "custom"},
                            .fields = customFields,
                            .rows = customRows,
                            .fillDefaults = fillCustom,
                            .moreEnds = customEnds,
                            .rescale = rescaleCustom};

} // namespace fulcrum::detail::kinds
