#include "host/plugins/scene_code.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <utility>

namespace fulcrum::host {
namespace {

template <class T> T memberAt(const SceneData& data, std::size_t offset) {
    T value{};
    std::memcpy(&value, &data[offset], sizeof value);
    return value;
}

template <class T> void setMemberAt(SceneData& data, std::size_t offset, T value) {
    std::memcpy(&data[offset], &value, sizeof value);
}

/// Lets a parameter be shown in pixels and degrees, as the world's fields are.
Dimension dimensionOfUnit(std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, Dimension>, 10> known{{
        {"m", Dimension::Length},
        {"m/s", Dimension::Speed},
        {"m/s²", Dimension::Acceleration},
        {"rad", Dimension::Angle},
        {"rad/s", Dimension::Spin},
        {"s", Dimension::Time},
        {"Hz", Dimension::Frequency},
        {"kg", Dimension::Mass},
        {"N", Dimension::Force},
        {"N·m", Dimension::Torque},
    }};
    const auto found = std::ranges::find(known, unit, &decltype(known)::value_type::first);
    return found == known.end() ? Dimension::None : found->second;
}

ValueType typeOfParameter(const sdk::Parameter& declared) {
    if (std::holds_alternative<double*>(declared.member)) {
        return ValueType::Number;
    }
    if (std::holds_alternative<int*>(declared.member)) {
        return declared.options.choices.empty() ? ValueType::Integer : ValueType::Choice;
    }
    return ValueType::Flag;
}

Slider sliderOfParameter(const sdk::ParameterOptions& options, double initial) {
    const double reach = std::max(10.0, 4 * std::abs(initial));
    const double min =
        std::isfinite(options.min) ? options.min : std::min(options.max, 0.0) - reach;
    const double max = std::isfinite(options.max) ? options.max : std::max(min, 0.0) + reach;
    return {min, max, options.log && min > 0};
}

std::size_t offsetOfMember(const sdk::Parameter& declared, const SceneData& data) {
    return std::visit(
        [&]<class Member>(Member member) -> std::size_t {
            if constexpr (std::is_pointer_v<Member>) {
                const auto offset = reinterpret_cast<std::uintptr_t>(member) -
                                    reinterpret_cast<std::uintptr_t>(data.data());
                if (offset >= data.size() || offset + sizeof *member > data.size()) {
                    throw Error(fmt::format(
                        "parameter \"{}\" is not a member of the scene's struct", declared.name));
                }
                return offset;
            } else {
                return 0;
            }
        },
        declared.member);
}

SceneParameter parameterFrom(const sdk::Parameter& declared, const SceneData& data) {
    const sdk::ParameterOptions& options = declared.options;
    if (declared.name.empty() || declared.name.find_first_of(".,:=") != std::string::npos) {
        throw Error(fmt::format("\"{}\" cannot name a parameter: a name has none of . , : =",
                                declared.name));
    }
    const bool reading = declared.role == sdk::Parameter::Role::Reading;
    SceneParameter parameter{.field = {.name = "scene." + declared.name,
                                       .type = typeOfParameter(declared),
                                       .dimension = dimensionOfUnit(options.unit),
                                       .unit = options.unit,
                                       .range = {options.min, options.max},
                                       .help = options.help,
                                       .group = "Scene",
                                       .access = reading ? Access::Reading : Access::Stored,
                                       .choices = options.choices},
                             .label = options.label.empty() ? declared.name : options.label,
                             .role = declared.role,
                             .rebuild = options.rebuild,
                             .offset = offsetOfMember(declared, data)};
    Field& field = parameter.field;
    field.initial = parameter.read(data);
    const auto* number = std::get_if<double>(&field.initial);
    field.slider = sliderOfParameter(options, number != nullptr ? *number : 0);
    if (declared.role == sdk::Parameter::Role::Setting) {
        SceneData scratch = data;
        parameter.write(scratch, field.initial);
    }
    return parameter;
}

double checkedNumber(const Field& field, const Value& value) {
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr || !std::isfinite(*number)) {
        throw Error(fmt::format("{}: must be a finite number", field.name));
    }
    Range range = field.range;
    if (field.type == ValueType::Integer) {
        if (*number != std::floor(*number)) {
            throw Error(fmt::format("{}: must be a whole number, not {}", field.name, *number));
        }
        range.min = std::max<double>(range.min, std::numeric_limits<int>::min());
        range.max = std::min<double>(range.max, std::numeric_limits<int>::max());
    }
    if (*number < range.min || *number > range.max) {
        throw Error(fmt::format("{}: must be from {} to {}, not {}", field.name, range.min,
                                range.max, *number));
    }
    return *number;
}

int checkedChoice(const Field& field, const Value& value) {
    for (std::size_t i = 0; i < field.choices.size(); ++i) {
        if (value == Value(field.choices[i]) || value == Value(static_cast<double>(i))) {
            return static_cast<int>(i);
        }
    }
    throw Error(fmt::format("{}: must be one of {}", field.name, fmt::join(field.choices, ", ")));
}

} // namespace

bool checkedFlag(std::string_view name, const Value& value) {
    for (const bool flag : {false, true}) {
        if (value == Value(flag) || value == Value(flag ? 1.0 : 0.0)) {
            return flag;
        }
    }
    throw Error(fmt::format("{}: must be true or false", name));
}

Value SceneParameter::read(const SceneData& data) const {
    switch (field.type) {
    case ValueType::Number:
        return memberAt<double>(data, offset);
    case ValueType::Integer:
        return static_cast<double>(memberAt<int>(data, offset));
    case ValueType::Choice: {
        const auto index = static_cast<std::size_t>(memberAt<int>(data, offset));
        return index < field.choices.size() ? field.choices[index] : std::string();
    }
    default:
        return role != sdk::Parameter::Role::Button && memberAt<bool>(data, offset);
    }
}

void SceneParameter::write(SceneData& data, const Value& value) const {
    if (role != sdk::Parameter::Role::Setting) {
        throw Error(fmt::format("{}: it can only be {}", field.name,
                                role == sdk::Parameter::Role::Button ? "pressed" : "read"));
    }
    switch (field.type) {
    case ValueType::Number:
        setMemberAt(data, offset, checkedNumber(field, value));
        break;
    case ValueType::Integer:
        setMemberAt(data, offset, static_cast<int>(checkedNumber(field, value)));
        break;
    case ValueType::Choice:
        setMemberAt(data, offset, checkedChoice(field, value));
        break;
    default:
        setMemberAt(data, offset, checkedFlag(field.name, value));
    }
}

bool SceneParameter::accepts(const Value& value) const {
    SceneData scratch(offset + sizeof(double));
    return text::succeeds([&] { write(scratch, value); });
}

Value SceneParameter::parse(std::string_view text) const {
    if (std::ranges::find(field.choices, text) != field.choices.end()) {
        return std::string(text);
    }
    return parsePlainValue(text);
}

Value parsePlainValue(std::string_view text) {
    if (text == "true" || text == "false") {
        return text == "true";
    }
    if (const std::optional<double> number = parseNumber(text)) {
        return *number;
    }
    return std::string(text);
}

SceneCode::SceneCode(SharedPlugin plugin)
    : plugin_(std::move(plugin)), initialData_(plugin_->hooks().size),
      kinds_(std::make_shared<CustomKinds>()) {
    plugin_->call("create", [&] { plugin_->hooks().create(initialData_.data()); });
    if (plugin_->hooks().declare != nullptr) {
        plugin_->call("declare", [&] { declareParameters(); });
    }
    if (plugin_->hooks().kinds != nullptr) {
        plugin_->call("kinds", [&] { declareKinds(); });
    }
}

const SceneParameter* SceneCode::find(std::string_view path) const {
    const auto found = std::ranges::find_if(
        parameters_, [&](const SceneParameter& each) { return each.field.name == path; });
    return found == parameters_.end() ? nullptr : &*found;
}

void SceneCode::declareParameters() {
    sdk::Parameters declared;
    plugin_->hooks().declare(initialData_.data(), declared);
    for (const sdk::Parameter& each : declared.all) {
        if (find("scene." + each.name) != nullptr) {
            throw Error(fmt::format("parameter \"{}\" is declared twice", each.name));
        }
        parameters_.push_back(parameterFrom(each, initialData_));
    }
}

void SceneCode::declareKinds() {
    // Rows run on the solver's threads, which nothing may be thrown through. Members are destroyed
    // last to first, so the library outlives the function.
    struct Guarded {
        SharedPlugin plugin;
        std::shared_ptr<RowsFailure> failure;
        decltype(CustomKind::rows) rows;

        void operator()(const JointFrame& frame, std::span<const double> values, Rows& out) const {
            try {
                rows(frame, values, out);
            } catch (...) {
                out.clear();
                keep();
            }
        }
        void keep() const {
            try {
                plugin->call("rows", [] { throw; });
            } catch (const Error& named) {
                const std::scoped_lock lock(failure->mutex);
                failure->message = named.what();
            }
        }
    };
    plugin_->hooks().kinds(*kinds_);
    for (auto& [name, kind] : *kinds_) {
        kind.rows = Guarded{plugin_, rowsFailure_, std::move(kind.rows)};
    }
}

void SceneCode::rethrowFromRows() const {
    const std::scoped_lock lock(rowsFailure_->mutex);
    if (!rowsFailure_->message.empty()) {
        throw Error(std::exchange(rowsFailure_->message, {}));
    }
}

} // namespace fulcrum::host
