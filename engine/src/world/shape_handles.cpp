#include "world/shape_handles.hpp"

namespace fulcrum::detail {
namespace {

std::uint64_t shapeKey(std::uint32_t body, std::uint32_t serial) {
    return (std::uint64_t{body} << 32U) | serial;
}

} // namespace

std::optional<std::uint32_t> findShape(const State& state, ShapeHandle shape) {
    const auto [body, serial] = shape;
    if (!shape || body.index >= state.infos.size() ||
        state.infos[body.index].generation != body.generation) {
        return {};
    }
    const std::vector<ShapeSlot>& slots = state.infos[body.index].shapes;
    if (serial <= slots.size() && slots[serial - 1].serial == serial) {
        return serial - 1;
    }
    const auto found = state.shapePlaces.find(shapeKey(body.index, serial));
    return found == state.shapePlaces.end() ? std::nullopt : std::optional(found->second);
}

void numberShapes(State& state, std::uint32_t body, std::size_t count) {
    BodyInfo& info = state.infos[body];
    for (; info.shapes.size() > count; info.shapes.pop_back()) {
        unlistShape(state, body, static_cast<std::uint32_t>(info.shapes.size() - 1));
    }
    while (info.shapes.size() < count) {
        info.shapes.push_back({++info.shapeSerial});
        listShape(state, body, static_cast<std::uint32_t>(info.shapes.size() - 1));
    }
}

void listShape(State& state, std::uint32_t body, std::uint32_t shape) {
    if (const std::uint32_t serial = state.infos[body].shapes[shape].serial; serial != shape + 1) {
        state.shapePlaces[shapeKey(body, serial)] = shape;
    }
}

void unlistShape(State& state, std::uint32_t body, std::uint32_t shape) {
    if (const std::uint32_t serial = state.infos[body].shapes[shape].serial; serial != shape + 1) {
        state.shapePlaces.erase(shapeKey(body, serial));
    }
}

void renumberEvents(State& state) {
    const auto renumber = [&](ShapeId& shape) {
        shape.index = findShape(state, shape.handle()).value_or(shape.index);
    };
    for (TouchEvent& event : state.coming.contactEnds) {
        renumber(event.a);
        renumber(event.b);
    }
    for (SensorEvent& event : state.coming.sensorLeaves) {
        renumber(event.sensor);
        renumber(event.visitor);
    }
}

} // namespace fulcrum::detail
