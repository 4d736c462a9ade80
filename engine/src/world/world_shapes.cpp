// The public calls on shapes.
#include "world/impl.hpp"
#include "world/shape_handles.hpp"

#include <fmt/core.h>

namespace fulcrum {
namespace {

std::uint32_t placeOf(const detail::State& state, ShapeHandle shape) {
    if (const std::optional<std::uint32_t> place = detail::findShape(state, shape)) {
        return *place;
    }
    if (!shape) {
        throw Error("no shape is given: the handle is empty");
    }
    const std::uint32_t body = detail::indexOf(state, shape.body);
    throw Error(fmt::format("that shape of {} has been removed", describeBody(state, body)));
}

} // namespace

std::span<const ShapeDef> World::shapes(BodyId body) const {
    return impl_->state.infos[detail::indexOf(impl_->state, body)].def.shapes;
}

const ShapeDef& World::shape(ShapeId shape) const {
    const std::span<const ShapeDef> all = shapes(shape.body);
    if (shape.index >= all.size()) {
        throw Error(fmt::format("{} has no shape {}: it has {}",
                                describeBody(impl_->state, shape.body.index), shape.index,
                                all.size()));
    }
    return all[shape.index];
}

ShapeHandle World::add(BodyId body, const ShapeDef& def) {
    return detail::addShape(impl_->state, detail::editableIndexOf(impl_->state, body), def);
}

void World::remove(ShapeHandle shape) {
    detail::removeShape(impl_->state, shape.body.index, placeOf(impl_->state, shape));
}

bool World::contains(ShapeHandle shape) const {
    return detail::findShape(impl_->state, shape).has_value();
}

const ShapeDef& World::def(ShapeHandle shape) const {
    const std::uint32_t place = placeOf(impl_->state, shape);
    return impl_->state.infos[shape.body.index].def.shapes[place];
}

void World::set(ShapeHandle shape, const ShapeDef& def) {
    detail::setShape(impl_->state, shape.body.index, placeOf(impl_->state, shape), def);
}

ShapeHandle World::handleOf(ShapeId shape) const {
    static_cast<void>(this->shape(shape)); // which refuses a place that is empty
    return {shape.body, impl_->state.infos[shape.body.index].shapes[shape.index].serial};
}

ShapeId World::idOf(ShapeHandle shape) const {
    return {shape.body, placeOf(impl_->state, shape), shape.serial};
}

std::uint64_t World::userData(ShapeHandle shape) const { return def(shape).userData; }

} // namespace fulcrum
