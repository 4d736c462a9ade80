// Ready-made materials. A shape keeps the numbers, not the name.
#pragma once

#include <fulcrum/shape.hpp>

#include <array>
#include <string_view>

namespace fulcrum {

struct Material {
    std::string_view name{};
    double density = 1;    ///< kg/m^2
    double friction = 0.3; ///< while sliding
    double staticFriction = 0.3;
    double rollingFriction = 0; ///< m
    double restitution = 0;
};

/// nape's presets at 100 pixels to the metre: densities are 10 times its own and rolling frictions,
/// which are lengths, a hundredth. Sand's negative elasticity is 0.
namespace materials {

inline constexpr Material wood{"wood", 7, 0.2, 0.38, 0.00005, 0.4};
inline constexpr Material steel{"steel", 78, 0.57, 0.74, 0.00001, 0.2};
inline constexpr Material ice{"ice", 9, 0.03, 0.1, 0.000001, 0.3};
inline constexpr Material rubber{"rubber", 15, 1, 1.4, 0.0001, 0.8};
inline constexpr Material glass{"glass", 26, 0.4, 0.94, 0.00002, 0.4};
inline constexpr Material sand{"sand", 16, 0.45, 0.6, 0.16, 0};

inline constexpr std::array all{wood, steel, ice, rubber, glass, sand};

} // namespace materials

/// `shape`, made of `material`.
inline ShapeDef madeOf(const Material& material, ShapeDef shape) {
    shape.density = material.density;
    shape.friction = material.friction;
    shape.staticFriction = material.staticFriction;
    shape.rollingFriction = material.rollingFriction;
    shape.restitution = material.restitution;
    return shape;
}

/// The preset of that name. Throws Error, with the names that there are, for any other.
const Material& materialNamed(std::string_view name);
/// The preset whose numbers a shape has, if any.
std::optional<Material> materialOf(const ShapeDef& shape);

} // namespace fulcrum
