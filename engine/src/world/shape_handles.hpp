// From a shape's lasting serial to its place in its body's list.
#pragma once

#include "state/state.hpp"

namespace fulcrum::detail {

/// Nothing if it, or its body, has gone.
std::optional<std::uint32_t> findShape(const State& state, ShapeHandle shape);

/// Makes a body's slots as many as its shapes. Those that stay keep their serials.
void numberShapes(State& state, std::uint32_t body, std::size_t count);
/// Says that a slot's serial is now to be found at its place, or is no longer.
void listShape(State& state, std::uint32_t body, std::uint32_t shape);
void unlistShape(State& state, std::uint32_t body, std::uint32_t shape);

/// Gives the events of the edits since the last step the places that their shapes have now.
void renumberEvents(State& state);

} // namespace fulcrum::detail
