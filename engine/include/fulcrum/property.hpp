// Every field and reading of a world, by name. Each is declared once, in a table that the scene
// file, validation, rescaling, the inspector and docs/reference.md all read.
#pragma once

#include <fulcrum/world.hpp>

namespace fulcrum {

/// No value: a body's `customInertia` when the shapes decide it.
using Unset = std::monostate;

/// In SI units. An open bound is an infinite number.
using Value =
    std::variant<Unset, bool, double, Vec2, std::string, std::vector<Vec2>, BodyId, JointId>;

enum class ValueType : std::uint8_t {
    Flag,    ///< bool
    Number,  ///< double
    Integer, ///< a whole double
    Bits,    ///< a whole double: 32 layers
    Colour,  ///< a whole double: 0xRRGGBB
    Vector,  ///< Vec2
    Points,  ///< std::vector<Vec2>
    Choice,  ///< std::string: one of the field's choices
    Text,    ///< std::string
    Body,    ///< BodyId
    Joint,   ///< JointId
};

/// What a field measures. It gives the unit, and what a change of world scale does to the field.
enum class Dimension : std::uint8_t {
    None,
    Length,
    Speed,
    Acceleration,
    Angle,
    Spin,
    SpinRate,
    Time,
    Rate,
    Frequency,
    Mass,
    Inertia,
    Density,
    Force,
    Torque,
    Stiffness,
    TurningStiffness,
    Energy,
    Momentum,
    AngularMomentum,
    Resolution,
};

enum class Access : std::uint8_t {
    Stored,   ///< read, written and saved
    Shortcut, ///< read and written, through other fields: `length`, `anchor`, `stiffness`
    Reading,  ///< only read
};

/// The numbers that a field takes. A vector's range holds for each component.
struct Range {
    double min = -infinity;
    double max = infinity;
    bool aboveMin = false; ///< min itself is refused
    double open = 0;       ///< the infinity that stands for "no bound", or 0 if there is none
};

/// The part of the range that is worth a slider. It is always finite.
struct Slider {
    double min = -10;
    double max = 10;
    bool logarithmic = false;
};

struct Field {
    std::string name{};
    ValueType type = ValueType::Number;
    Dimension dimension = Dimension::None;
    std::string unit{}; ///< SI, such as "m/s"
    Range range{};
    Slider slider{};
    std::string help{};
    std::string group{}; ///< a heading for the inspector, such as "Softness"
    Access access = Access::Stored;
    Value initial{};       ///< the default; Unset if it depends on the scene
    bool optional = false; ///< Unset may be written, to let the scene decide
    /// Changes sign when y points down: an angle, a spin, a torque, or a vector's y.
    bool mirrored = false;
    std::vector<std::string> choices{};
};

// Paths

struct WholeWorld {
    friend constexpr auto operator<=>(WholeWorld, WholeWorld) = default;
};

/// A body's named force, by its place in that body's list.
struct ForceId {
    BodyId body{};
    std::uint32_t index = 0;
    friend constexpr auto operator<=>(ForceId, ForceId) = default;
};

/// Something that has fields.
using Subject = std::variant<WholeWorld, BodyId, ShapeId, ForceId, JointId>;

enum class Component : std::uint8_t { Whole, X, Y };

/// One field of one thing: plain data, good in every copy of the world, and quick to read.
/// A body also has its shapes' fields: reading gives the first shape's, and writing sets them all.
struct Path {
    Subject subject{};
    std::string field{};
    Component component = Component::Whole;
    friend bool operator==(const Path&, const Path&) = default;
};

// All that follows throws Error for what does not exist or does not fit, and then changes nothing.

/// Finds `pin.frequency`, `bob.position.y`, `bob.shapes.0.friction` or `bob.forces.0.force.x`.
/// `body#3` and `joint#0` count from 0 in a saved file's order, and reach what has no name.
Path parsePath(const World& world, std::string_view text);
/// The text that parses to it. For something with no name this takes time linear in their count.
std::string pathText(const World& world, const Path& path);
std::string subjectText(const World& world, const Subject& subject);
bool exists(const World& world, const Subject& subject);
bool exists(const World& world, const Path& path);

/// One component of a vector is described as a Number.
Field describe(const World& world, const Path& path);
/// Why the field has no effect now, as a sentence, or nothing if it has one.
std::string_view whyIdle(const World& world, const Path& path);
/// For fields that have been given values: those that have no effect now, in a line for each
/// reason. It passes over paths that no longer exist.
std::vector<std::string> idleWarnings(const World& world, std::span<const Path> given);

Value read(const World& world, const Path& path);
/// For a trace or a plot. A flag is 0 or 1, a choice its place in the list, and Unset is NaN.
double readNumber(const World& world, const Path& path);
/// A flag also takes 0 or 1, and `world.scale` one number. Writing `kind` converts a shape or
/// joint.
void write(World& world, const Path& path, const Value& value);

/// Takes `2.5`, `0,5`, `1m + 15cm`, `inf`, `null`, `true`, `0xFF`, `#ff8800`, `[1, 2]`, `static`, a
/// name.
Value parseValue(const World& world, const Path& path, std::string_view text);
/// Text that parseValue turns into the same value.
std::string formatValue(const World& world, const Value& value);
/// Nothing if the text is not a plain number or fraction. A comma may be the decimal mark.
std::optional<double> parseNumber(std::string_view text);
/// Applies `PATH=VALUE`.
void assign(World& world, std::string_view assignment);

/// A line of the inspector.
struct Property {
    Field field{};
    Value value{};
    std::string_view idle{}; ///< as whyIdle gives it
};

/// A subject's own fields and readings, those of one group together. A body's shapes and named
/// forces are subjects themselves.
std::vector<Property> properties(const World& world, const Subject& subject);

// Display

enum class Units : std::uint8_t {
    Si,
    Pixels,  ///< as GDevelop has them: pixels and degrees, y down; forces stay in newtons
    Degrees, ///< SI, but for angles
};

/// shown = factor * value. A factor below zero makes `min` the upper limit and `max` the lower.
struct Display {
    std::string unit{};
    double factor = 1;  ///< of a number, or a vector's x
    double factorY = 1; ///< of a vector's y
};

Display displayOf(const Field& field, Units units, const WorldDef& world);

/// The text of docs/reference.md.
std::string referencePage();

} // namespace fulcrum
