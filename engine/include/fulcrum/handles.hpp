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

/// A body's shape, by its place in that body's list.
struct ShapeId {
    BodyId body{};
    std::uint32_t index = 0;

    friend constexpr auto operator<=>(ShapeId, ShapeId) = default;
};

} // namespace fulcrum
