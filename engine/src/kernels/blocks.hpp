// The wide solver's data. Constraints are stored eight to a block at every vector width, and no two
// in a block, or in a colour, move the same body.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fulcrum::detail {

inline constexpr std::size_t blockLanes = 8;

/// A body's velocity, or how far it has moved in the step, or its inverse mass and inertia.
struct alignas(16) Motion {
    float x = 0;
    float y = 0;
    float turn = 0;
    float unused = 0;

    friend bool operator==(const Motion&, const Motion&) = default;
};

using Lanes = std::array<float, blockLanes>;
using LaneIds = std::array<std::uint32_t, blockLanes>;
/// A bit for each lane.
using LaneBits = std::uint8_t;

/// Who is in each lane of a block. Empty lanes repeat the first, and write nothing.
struct alignas(32) BlockHeader {
    LaneIds slotsA{};
    LaneIds slotsB{};
    LaneBits used = 0;
    LaneBits writesA = 0; ///< bodies that are not dynamic are shared, and never written
    LaneBits writesB = 0;
    LaneBits special = 0; ///< contacts that resist rolling or convey, or pins with angular rows
    LaneBits bouncy = 0;
    LaneBits news = 0;   ///< what a kernel has found for the serial code to look at
    LaneBits linked = 0; ///< as in Edge
    LaneBits sunk = 0;
    LaneBits bearing = 0; ///< they bore a load in the last substep
    LaneBits rising = 0;  ///< they are coming out of their overlaps
};

struct InverseMasses {
    Lanes massA{};
    Lanes inertiaA{};
    Lanes massB{};
    Lanes inertiaB{};
};

struct alignas(64) ContactBlock {
    /// One direction of push: arm x direction, for each body.
    struct alignas(64) Levers {
        Lanes a{};
        Lanes b{};
    };

    // In the order in which the passes need them. What they write has cache lines to itself.
    BlockHeader header{};
    InverseMasses inverse{};
    Lanes normalX{};
    Lanes normalY{};
    Lanes coupling{}; ///< K12 of the two points' 2 x 2 matrix
    std::array<Levers, 2> points{};
    std::array<Lanes, 2> masses{};
    std::array<Lanes, 2> impulses{};
    std::array<Lanes, 2> gaps{};
    Levers tangent{};
    Lanes tangentImpulse{};
    Lanes tangentTotal{};
    std::array<Lanes, 2> startGaps{};
    std::array<Lanes, 2> totals{};
    Lanes tangentMass{};
    Lanes friction{};
    LaneIds ids{};
    Lanes sinking{}; ///< the depth at which it has sunk
    Lanes restitution{};
    Lanes slidingFriction{};
    Lanes rollingFriction{};
    Lanes rollingImpulse{};
    Lanes rollingTotal{};
    Lanes surfaceSpeed{};
};

struct alignas(64) HingeBlock {
    struct Vectors {
        Lanes x{};
        Lanes y{};
    };

    struct Angular {
        Lanes mass{};
        Lanes startAngle{};
        Lanes angle{};
        Lanes min{};
        Lanes max{};
        Lanes motorSpeed{};
        Lanes motorCap{};
        Lanes springRate{};
        Lanes springScale{};
        Lanes limitImpulse{};
        Lanes motorImpulse{};
        Lanes springImpulse{};
        Lanes total{};
        Lanes motorTotal{};
    };

    BlockHeader header{};
    InverseMasses inverse{};
    Vectors armA{};
    Vectors armB{};
    Vectors impulse{};
    Vectors gap{};
    std::array<Lanes, 3> mass{}; ///< xx, xy and yy
    Vectors startArmA{};
    Vectors startArmB{};
    Vectors startOffset{};
    Vectors total{};
    LaneIds ids{};
    Angular angular{};
};

} // namespace fulcrum::detail
