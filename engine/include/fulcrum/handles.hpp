// Handles are small values. They stay good in every copy of the world that made them, and a handle
// to something removed is refused with an Error.
#pragma once

#include <compare>
#include <cstdint>

namespace fulcrum {

template <class Tag> struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< 0 in a handle to nothing

    /// Above zero for anything that a world has made, and never given out twice by one world.
    [[nodiscard]] constexpr std::uint64_t id() const {
        return generation == 0 ? 0 : (std::uint64_t{generation - 1} << 32U) + index + 1;
    }
    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(Handle, Handle) = default;
};

using BodyId = Handle<struct BodyTag>;
using JointId = Handle<struct JointTag>;

/// The static body named `world`, which always exists, at the origin, with no shapes.
inline constexpr BodyId ground{0, 1};

/// A shape for as long as it lasts, whatever becomes of its body's other shapes.
struct ShapeHandle {
    BodyId body{};
    std::uint32_t serial = 0; ///< 0 in a handle to nothing

    explicit constexpr operator bool() const { return serial != 0; }
    friend constexpr auto operator<=>(ShapeHandle, ShapeHandle) = default;
};

/// A body's shape, by its place in that body's list. Removing a shape moves the last into its
/// place.
struct ShapeId {
    BodyId body{};
    std::uint32_t index = 0;
    std::uint32_t serial = 0; ///< set in every id that an event, a contact or a query gives

    /// Empty for an id that was written by hand: ask World::handleOf.
    [[nodiscard]] constexpr ShapeHandle handle() const { return {body, serial}; }
    friend constexpr bool operator==(ShapeId a, ShapeId b) { return std::is_eq(a <=> b); }
    friend constexpr std::strong_ordering operator<=>(ShapeId a, ShapeId b) {
        return a.body != b.body ? a.body <=> b.body : a.index <=> b.index;
    }
};

} // namespace fulcrum
