// From a subject and a field's name to the entry that describes it.
#pragma once

#include "io/table.hpp"

namespace fulcrum::io {

class Json;

/// Joints in the order of a saved file.
std::vector<JointId> savedJoints(const World& world);
/// By name, or as `body#3`. Nothing if there is none.
std::optional<BodyId> bodyCalled(const World& world, std::string_view text);
std::optional<JointId> jointCalled(const World& world, std::string_view text);
/// The names of all bodies and joints, for a suggestion.
std::vector<std::string> allNames(const World& world);

/// The built-in kinds of joint, and the custom ones that a world knows.
std::vector<std::string> kindChoices(const World& world);
Field parameterField(const CustomKind::Parameter& parameter);

/// What a path's field is.
struct Found {
    Subject subject{};                                ///< a shape, for a shape's field on a body
    const Entry* entry = nullptr;                     ///< null for a custom joint's value
    const CustomKind::Parameter* parameter = nullptr; ///< that value's description
};

std::optional<Found> findField(const World& world, const Subject& subject, std::string_view name);
/// Throws Error, with the nearest name, if there is no such field or component.
Found locate(const World& world, const Path& path);
const Table& tableOf(const World& world, const Subject& subject);
/// Those of a custom joint whose kind is known, and otherwise none.
std::span<const CustomKind::Parameter> parametersOf(const World& world, const Subject& subject);

/// Adds the keys of a scene file's object, and of a body's shapes, that have no effect in `def`.
void findIdle(Json object, Owner def, const World& world, const Subject& subject,
              std::vector<Path>& idle);

/// Starts the name of a custom joint's value, and may be left out unless a field has that name.
inline constexpr std::string_view valuesPrefix = "values.";

} // namespace fulcrum::io
