// What each dimension is called, how it rescales and how it shows in pixels and degrees.
#include "schema/table.hpp"

namespace fulcrum {

using namespace tables;

namespace {

struct DimensionFacts {
    Dimension dimension{};
    std::string_view unit{};
    int lengthPower = 0;          ///< a change of world scale multiplies it by f to this power
    std::string_view pixelUnit{}; ///< where it differs
    bool angular = false;
};

// Gravity, forces and torques keep their values when the world is rescaled, and so does density.
constexpr auto dimensions = std::to_array<DimensionFacts>({
    {Dimension::None},
    {Dimension::Length, "m", 1, "px"},
    {Dimension::Speed, "m/s", 1, "px/s"},
    {Dimension::Acceleration, "m/s²"},
    {Dimension::Angle, "rad", 0, "°", true},
    {Dimension::Spin, "rad/s", 0, "°/s", true},
    {Dimension::SpinRate, "rad/s²", 0, "°/s²", true},
    {Dimension::Time, "s"},
    {Dimension::Rate, "1/s"},
    {Dimension::Frequency, "Hz"},
    {Dimension::Mass, "kg", 2},
    {Dimension::Inertia, "kg·m²", 4},
    {Dimension::Density, "kg/m²"},
    {Dimension::Force, "N"},
    {Dimension::Torque, "N·m"},
    {Dimension::Stiffness, "N/m"},
    {Dimension::TurningStiffness, "N·m/rad"},
    {Dimension::Energy, "J"},
    {Dimension::Momentum, "kg·m/s"},
    {Dimension::AngularMomentum, "kg·m²/s"},
    {Dimension::Resolution, "px/m"},
});

const DimensionFacts& factsOf(Dimension dimension) {
    const auto found = std::ranges::find(dimensions, dimension, &DimensionFacts::dimension);
    return dimensions.at(static_cast<std::size_t>(found - dimensions.begin()));
}

template <class Type> void multiply(Type& /*kept*/, double /*factor*/) {}
void multiply(double& kept, double factor) { kept *= factor; }
void multiply(Vec2& kept, double factor) { kept *= factor; }
void multiply(std::vector<Vec2>& kept, double factor) {
    for (Vec2& point : kept) {
        point *= factor;
    }
}
template <class Type> void multiply(std::optional<Type>& kept, double factor) {
    if (kept) {
        multiply(*kept, factor);
    }
}

template <class Def> void rescaleFields(Def& def, double f) {
    for (const Entry& entry : tableOf(&def)) {
        const int power = factsOf(entry.field.dimension).lengthPower;
        if (entry.slot != nullptr && power > 0) {
            double factor = 1;
            for (int i = 0; i < power; ++i) {
                factor *= f;
            }
            std::visit([&](auto* kept) { multiply(*kept, factor); }, entry.slot(&def));
        }
    }
}

} // namespace

std::string_view tables::unitOf(Dimension dimension) { return factsOf(dimension).unit; }

void tables::rescale(BodyDef& def, double f) {
    rescaleFields(def, f);
    for (ShapeDef& shape : def.shapes) {
        rescaleFields(shape, f);
    }
    for (NamedForce& force : def.forces) {
        rescaleFields(force, f);
    }
}

void tables::rescale(JointDef& def, double f) {
    rescaleFields(def, f);
    multiply(def.anchor, f);
}

Display displayOf(const Field& field, Units units, const WorldDef& world) {
    Display display{.unit = field.unit};
    if (units == Units::Si) {
        return display;
    }
    const DimensionFacts facts = factsOf(field.dimension);
    if (units == Units::Degrees) {
        return facts.angular ? Display{std::string(facts.pixelUnit), degrees(1), degrees(1)}
                             : display;
    }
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
