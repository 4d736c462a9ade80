#include <fulcrum/error.hpp>
#include <fulcrum/material.hpp>
#include <fulcrum/text.hpp>

namespace fulcrum {

const Material& materialNamed(std::string_view name) {
    for (const Material& material : materials::all) {
        if (material.name == name) {
            return material;
        }
    }
    throw Error("there is no material named \"" + std::string(name) + "\"; there are " +
                schema::joined(materials::all, std::mem_fn(&Material::name)));
}

std::optional<Material> materialOf(const ShapeDef& shape) {
    for (const Material& material : materials::all) {
        if (shape.density == material.density && shape.friction == material.friction &&
            shape.staticFriction.value_or(shape.friction) == material.staticFriction &&
            shape.rollingFriction == material.rollingFriction &&
            shape.restitution == material.restitution) {
            return material;
        }
    }
    return std::nullopt;
}

} // namespace fulcrum
