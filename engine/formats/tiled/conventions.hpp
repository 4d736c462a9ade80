// Tiled has no physics, so games say it in custom properties. These are the names that are read.
#pragma once

#include "common/import.hpp"
#include "tiled/element.hpp"

namespace fulcrum::formats::tiled {

/// A property that sets a field of a shape.
struct Convention {
    const char* property = nullptr;
    std::string_view field{};
    std::string_view type{}; ///< Tiled's
};

inline constexpr auto conventions = std::to_array<Convention>({
    {"density", "density", "float"},
    {"friction", "friction", "float"},
    {"restitution", "restitution", "float"},
    {"sensor", "sensor", "bool"},
    {"categories", "layers", "int"},
    {"mask", "masks", "int"},
    {"group", "group", "int"},
});

/// In the order of BodyType. Each is a value of `bodyType`, and a property of its own.
inline constexpr std::array<const char*, 3> bodyTypeNames{"dynamic", "static", "kinematic"};

bool isConvention(std::string_view property);

/// An object, a tile, a shape of a tile, or a layer, with the properties of its that are read.
struct Holder {
    Holder(Element owner, std::string name, std::vector<CustomProperty> all);

    [[nodiscard]] const CustomProperty* find(std::string_view name) const;

    Element element;
    std::string label; ///< such as `layer "Ground"`
    std::vector<CustomProperty> properties;
};

/// All that have a say in a thing's properties, the strongest first.
class Holders {
public:
    /// With a weaker one, which may be null.
    [[nodiscard]] Holders then(const Holder* holder) const;
    [[nodiscard]] Holders then(const Holders& weaker) const;

    /// The one that decides a property, or null.
    [[nodiscard]] const Holder* deciderOf(std::string_view name) const;
    [[nodiscard]] bool marksSolid() const;
    /// Static, unless one says otherwise.
    [[nodiscard]] BodyType bodyType() const;
    /// A shape with their values. One that does not fit is reported.
    [[nodiscard]] ShapeDef surface(Import& import) const;

private:
    std::vector<const Holder*> all_;
};

/// The type that one holder gives by `bodyType`, if it is one of the three.
std::optional<BodyType> bodyTypeOf(const Holder& holder);

} // namespace fulcrum::formats::tiled
