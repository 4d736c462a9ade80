// The wide contact solver's data. Contacts are stored eight to a block at every vector width, and
// no two in a block, or in a colour, move the same body.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fulcrum::detail {

inline constexpr std::size_t blockLanes = 8;

/// A body's velocity, or how far it has moved in the step.
struct alignas(16) Motion {
    float x = 0;
    float y = 0;
    float turn = 0;
    float unused = 0;

    friend bool operator==(const Motion&, const Motion&) = default;
};

using Lanes = std::array<float, blockLanes>;

struct alignas(32) ContactBlock {
    struct Side {
        std::array<std::uint32_t, blockLanes> slots{};
        Lanes invMass{};
        Lanes invInertia{};
    };

    /// One direction of push. The levers are arm x direction.
    struct Axis {
        Lanes leverA{};
        Lanes leverB{};
        Lanes mass{};
        Lanes impulse{};
        Lanes total{};
    };

    Side a{};
    Side b{};
    Lanes normalX{};
    Lanes normalY{};
    std::array<Axis, 2> points{};
    Lanes coupling{}; ///< K12 of the two points' 2 x 2 matrix
    std::array<Lanes, 2> gaps{};
    std::array<Lanes, 2> startGaps{};
    Axis tangent{};
    Lanes friction{};
    Lanes surfaceSpeed{};
    /// A bit for each lane whose body is dynamic. Others are shared, and never written.
    std::uint32_t writesA = 0;
    std::uint32_t writesB = 0;
    bool rolls = false;
    alignas(32) Lanes rollingFriction{};
    Lanes rollingImpulse{};
    Lanes rollingTotal{};
};

/// A contact as a spring and damper, solved implicitly.
struct ContactSoftness {
    float rate = 0;      ///< of push-out, per metre of overlap
    float massScale = 1; ///< the rest of the impulse so far is given back
};

struct KernelInput {
    Motion* velocities = nullptr;
    const Motion* shifts = nullptr;
    float invSubstep = 0;
    float maxPushOut = 0;
    ContactSoftness betweenBodies{};
    ContactSoftness againstGround{};
};

/// The three passes of a substep.
struct Kernels {
    using Pass = void (*)(ContactBlock* blocks, std::size_t count, const KernelInput& input);

    Pass warmStart = nullptr;
    Pass push = nullptr;
    Pass relax = nullptr;
    unsigned lanes = 0;
};

Kernels fourWideKernels();
/// On x86-64, only for a processor with AVX2.
Kernels eightWideKernels();

} // namespace fulcrum::detail
