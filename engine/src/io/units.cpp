// What each dimension is called, how it rescales and how it shows in pixels and degrees.
#include "io/table.hpp"

namespace fulcrum::io {
namespace {

struct DimensionFacts {
    std::string_view unit{};
    int lengthPower = 0;
    std::string_view pixelUnit{}; ///< where it differs
    bool angular = false;
};

// Gravity, forces and torques keep their values when the world is rescaled, and so does density.
constexpr DimensionFacts factsOf(Dimension dimension) {
    switch (dimension) {
    case Dimension::None:
        return {};
    case Dimension::Length:
        return {.unit = "m", .lengthPower = 1, .pixelUnit = "px"};
    case Dimension::Speed:
        return {.unit = "m/s", .lengthPower = 1, .pixelUnit = "px/s"};
    case Dimension::Acceleration:
        return {.unit = "m/s²"};
    case Dimension::Angle:
        return {.unit = "rad", .pixelUnit = "°", .angular = true};
    case Dimension::Spin:
        return {.unit = "rad/s", .pixelUnit = "°/s", .angular = true};
    case Dimension::SpinRate:
        return {.unit = "rad/s²", .pixelUnit = "°/s²", .angular = true};
    case Dimension::Time:
        return {.unit = "s"};
    case Dimension::Rate:
        return {.unit = "1/s"};
    case Dimension::Frequency:
        return {.unit = "Hz"};
    case Dimension::Mass:
        return {.unit = "kg", .lengthPower = 2};
    case Dimension::Inertia:
        return {.unit = "kg·m²", .lengthPower = 4};
    case Dimension::Density:
        return {.unit = "kg/m²"};
    case Dimension::Force:
        return {.unit = "N"};
    case Dimension::Torque:
        return {.unit = "N·m"};
    case Dimension::Stiffness:
        return {.unit = "N/m"};
    case Dimension::TurningStiffness:
        return {.unit = "N·m/rad"};
    case Dimension::Energy:
        return {.unit = "J"};
    case Dimension::Momentum:
        return {.unit = "kg·m/s"};
    case Dimension::AngularMomentum:
        return {.unit = "kg·m²/s"};
    case Dimension::Resolution:
        return {.unit = "px/m"};
    }
    return {};
}

} // namespace

std::string_view unitOf(Dimension dimension) { return factsOf(dimension).unit; }
int lengthPower(Dimension dimension) { return factsOf(dimension).lengthPower; }

} // namespace fulcrum::io

namespace fulcrum {

Display displayOf(const Field& field, Units units, const WorldDef& world) {
    Display display{.unit = field.unit};
    if (units == Units::Si) {
        return display;
    }
    const io::DimensionFacts facts = io::factsOf(field.dimension);
    if (!facts.pixelUnit.empty()) {
        display.unit = facts.pixelUnit;
        display.factor = facts.angular ? degrees(1) : std::sqrt(world.scale.x * world.scale.y);
    }
    display.factorY = field.mirrored ? -display.factor : display.factor;
    if (field.type != ValueType::Vector && field.type != ValueType::Points) {
        display.factor = display.factorY;
    }
    return display;
}

} // namespace fulcrum
