// From a subject and a field's name to the entry that describes it.
#pragma once

#include "schema/table.hpp"

namespace fulcrum::paths {

using namespace tables;

/// What a path's field is.
struct Found {
    Subject subject{};                                ///< a shape, for a shape's field on a body
    const Entry* entry = nullptr;                     ///< null for a custom joint's value
    const CustomKind::Parameter* parameter = nullptr; ///< that value's description
};

/// Throws Error, with the nearest name, if there is no such field or component.
Found locate(const World& world, const Path& path);
const Table& subjectTable(const World& world, const Subject& subject);
/// Those of a custom joint whose kind is known, and otherwise none.
std::span<const CustomKind::Parameter> parametersOf(const World& world, const Subject& subject);

/// Starts the name of a custom joint's value, and may be left out unless a field has that name.
inline constexpr std::string_view valuesPrefix = "values.";

} // namespace fulcrum::paths
