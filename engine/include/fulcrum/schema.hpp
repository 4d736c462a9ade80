// The tables in which each field is declared once. With them, a file format reads and writes every
// field of a def without naming any. property.hpp is the simpler way to the fields of a world.
#pragma once

#include <fulcrum/property.hpp>

namespace fulcrum::schema {

/// A def that has fields.
using Owner = std::variant<const WorldDef*, const BodyDef*, const ShapeDef*, const NamedForce*,
                           const JointDef*>;

template <class Def> const Def& as(Owner owner) { return *std::get<const Def*>(owner); }

/// Where one of its fields is kept.
using Slot =
    std::variant<bool*, double*, int*, std::uint32_t*, Vec2*, std::string*, std::optional<double>*,
                 std::optional<std::uint32_t>*, std::optional<Vec2>*, std::vector<Vec2>*, BodyId*,
                 JointId*, BodyType*, JointSolver*, Mixing*, Geometry*, JointKind*>;

using Reader = Value (*)(const World& world, const Subject& subject);
using Writer = void (*)(World& world, const Subject& subject, const Value& value);
using Idle = std::string_view (*)(Owner owner);

struct Entry {
    Field field{};
    Slot (*slot)(Owner owner) = nullptr; ///< of a stored field
    Reader reader = nullptr;             ///< used in place of the slot, where there is one
    Writer writer = nullptr;             ///< of a shortcut
    Idle idle = nullptr;
    bool required = false; ///< a scene file must give it
};

using Table = std::vector<Entry>;

const Table& worldTable();
const Table& bodyTable();
const Table& forceTable();
/// By the index of the geometry or kind in its variant.
const Table& shapeTable(std::size_t geometry);
const Table& jointTable(std::size_t kind);
const Table& tableOf(Owner owner);
const Entry* findEntry(const Table& table, std::string_view name);
Field parameterField(const CustomKind::Parameter& parameter);

// Values

Value load(Slot slot);
/// The value must have passed `checked`.
void store(Slot slot, const Value& value);
/// The value in the field's own type. Throws Error with the cause alone: "must be above 0, not -1".
Value checked(const Field& field, Value value);
/// As whyIdle, for a subject that was made from `def`.
std::string_view idleReason(const World& world, const Subject& subject, const Entry& entry,
                            Owner def);

// Each throws Error, naming the field, the value and the range, for a value that is out of range or
// not finite, min above max, a zero axis or a name that is not allowed. A body's check covers its
// shapes and forces. Outlines are checked by convexParts; handles, names that are taken and a
// custom joint's values by the world.
void validate(const WorldDef& def);
void validate(const BodyDef& def);
void validate(const ShapeDef& def);
void validate(const JointDef& def);

// Names

/// In the order of the variant.
const std::vector<std::string>& geometryNames();
const std::vector<std::string>& jointKindNames(); ///< but Custom
/// The built-in kinds of joint, and the custom ones that a world knows.
std::vector<std::string> kindChoices(const World& world);
/// With its defaults.
Geometry geometryAt(std::size_t index);
/// A kind's name in files and paths. A custom kind that has a built-in's name gets "custom:" first.
std::string jointKindText(const JointKind& kind);
/// With its defaults. A name that is not built in is taken for a custom kind's.
JointKind jointKindNamed(std::string_view name);

/// Joints in the order of a saved file.
std::vector<JointId> savedJoints(const World& world);
/// By name, or as `body#3`. Nothing if there is none.
std::optional<BodyId> bodyCalled(const World& world, std::string_view text);
std::optional<JointId> jointCalled(const World& world, std::string_view text);
/// The names of all bodies and joints, for a suggestion.
std::vector<std::string> allNames(const World& world);

} // namespace fulcrum::schema
