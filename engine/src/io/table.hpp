// The tables in which each field is declared once.
#pragma once

#include <fulcrum/property.hpp>

namespace fulcrum::io {

/// A def that has fields.
using Owner = std::variant<const WorldDef*, const BodyDef*, const ShapeDef*, const NamedForce*,
                           const JointDef*>;

/// Where one of its fields is kept.
using Slot =
    std::variant<bool*, double*, int*, std::uint32_t*, Vec2*, std::string*, std::optional<double>*,
                 std::optional<std::uint32_t>*, std::optional<Vec2>*, std::vector<Vec2>*, BodyId*,
                 JointId*, BodyType*, JointSolver*, Geometry*, JointKind*>;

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
std::vector<std::string> namesOf(const Table& table);

// The names of each variant's or enum's alternatives, in order.
const std::vector<std::string>& geometryNames();
const std::vector<std::string>& jointKindNames(); ///< but Custom
const std::vector<std::string>& bodyTypeNames();
const std::vector<std::string>& solverNames();

/// With its defaults.
Geometry geometryAt(std::size_t index);
/// Another kind of geometry, of about the same size.
Geometry convertedGeometry(const Geometry& geometry, std::size_t index);
/// A kind's name in files and paths. A custom kind that has a built-in's name gets "custom:" first.
std::string jointKindText(const JointKind& kind);
/// With its defaults. A name that is not built in is taken for a custom kind's.
JointKind jointKindNamed(std::string_view name);

Value load(Slot slot);
/// The value must have passed `checked`.
void store(Slot slot, const Value& value);
bool inRange(double number, const Range& range);
/// "above 0", "from 0 to 1", or nothing if any finite number will do.
std::string rangeText(const Range& range);
/// The value in the field's own type. Throws Error with the cause alone: "must be above 0, not -1".
Value checked(const Field& field, Value value);

std::string_view unitOf(Dimension dimension);
/// A change of world scale multiplies it by f to this power.
int lengthPower(Dimension dimension);

template <class Def> const Def& as(Owner owner) { return *std::get<const Def*>(owner); }

} // namespace fulcrum::io
