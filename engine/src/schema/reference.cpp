// Makes docs/reference.md from the tables.
#include "schema/table.hpp"

#include <fmt/core.h>

namespace fulcrum {

using namespace tables;

namespace {

constexpr std::string_view referenceIntroduction = R"(# Fields and readings

Each name here is a key of the [scene file](scene-file.md) and the end of a
[property path](scene-file.md#property-paths). Units are SI, y is up and angles run
counter-clockwise. A default of *derived* comes from the scene: from a body's shapes, or from where
a joint's bodies are when it is made. *No bound* is `null` in a file and `inf` or `-inf` in a path.

This page is made from the tables in `engine/src`, and a test checks that it is current. Run the
tests with `FULCRUM_UPDATE_DOCS=1` to write it again.
)";

std::string acceptedText(const Field& field) {
    constexpr std::array typeNames{"flag",   "number", "whole number", "32 bits",
                                   "colour", "vector", "points",       "",
                                   "text",   "body",   "joint"};
    if (field.type == ValueType::Choice) {
        return alternatives(field.choices);
    }
    std::string type = typeNames.at(static_cast<std::size_t>(field.type));
    const std::string range = rangeText(field.range);
    if (range.empty() || field.type == ValueType::Bits || field.type == ValueType::Colour) {
        return type;
    }
    return field.type == ValueType::Number ? range : fmt::format("{}, {}", type, range);
}

std::string defaultText(const Entry& entry) {
    const Value& value = entry.field.initial;
    if (entry.field.access != Access::Stored) {
        return entry.field.access == Access::Reading ? "*read-only*" : "*not saved*";
    }
    if (const auto* number = std::get_if<double>(&value)) {
        const std::string exact = numberText(*number);
        const std::string inverse = "1/" + numberText(1 / *number);
        if (std::isinf(*number)) {
            return "*no bound*";
        }
        return inverse.size() < exact.size() / 2 ? inverse : exact;
    }
    if (!std::holds_alternative<Unset>(value)) {
        return formatValue(World(), value);
    }
    return entry.required ? "*required*" : "*derived*";
}

/// The entries of `table` for which `wanted` holds, under a heading.
template <class Wanted>
std::string referenceSection(std::string_view heading, const Table& table, const Wanted& wanted) {
    std::string rows;
    for (const Entry& entry : table) {
        if (wanted(entry)) {
            rows +=
                fmt::format("| `{}` | {} | {} | {} | {} |\n", entry.field.name, entry.field.unit,
                            acceptedText(entry.field), defaultText(entry), entry.field.help);
        }
    }
    return fmt::format(
        "\n{}\n\n{}", heading,
        rows.empty()
            ? "It has only what all have.\n"
            : "| Name | Unit | Values | Default | Meaning |\n|---|---|---|---|---|\n" + rows);
}

/// What all kinds share, and then what each adds or measures in another unit.
std::string referenceFamily(std::string_view heading, const std::vector<std::string>& kinds,
                            const Table& (*tableAt)(std::size_t)) {
    const auto shared = [&](const Entry& entry) {
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            if (findEntry(tableAt(i), entry.field.name) == nullptr) {
                return false;
            }
        }
        return findEntry(tableAt(0), entry.field.name)->field.unit == entry.field.unit;
    };
    std::string out = referenceSection(heading, tableAt(0), shared);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        out += referenceSection("### " + kinds[i], tableAt(i),
                                [&](const Entry& entry) { return !shared(entry); });
    }
    return out;
}

} // namespace

std::string referencePage() {
    const auto all = [](const Entry& /*entry*/) { return true; };
    std::vector<std::string> kinds = jointKindNames();
    kinds.emplace_back("A custom kind");
    return std::string(referenceIntroduction) + referenceSection("## World", worldTable(), all) +
           referenceSection("## Body", bodyTable(), all) +
           referenceSection("## Named force", forceTable(), all) +
           referenceFamily("## Shape", geometryNames(), shapeTable) +
           referenceFamily("## Joint", kinds, jointTable) +
           "\nIt also has a number for each parameter of its kind. A gear whose first joint is "
           "prismatic\nis measured in metres and newtons.\n";
}

} // namespace fulcrum
