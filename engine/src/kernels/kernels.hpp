// The vector code, as the rest of the engine calls it. Lanes never mix, so every width gives the
// same bits.
#pragma once

#include "kernels/blocks.hpp"
#include "state/records.hpp"

namespace fulcrum::detail {

/// A constraint as a spring and damper, solved implicitly.
struct Softness {
    float rate = 0;      ///< of closing, per metre of error
    float massScale = 1; ///< the rest of the impulse so far is given back
};

struct KernelInput {
    const Body* bodies = nullptr;
    const Hull* hulls = nullptr;
    Pair* pairs = nullptr;
    Hinge* hinges = nullptr;
    Motion* velocities = nullptr; ///< this and the next three: by slot
    Motion* shifts = nullptr;
    const Motion* masses = nullptr;
    const Motion* gains = nullptr;
    /// If the blocks hold the same contacts as in the last step: NarrowPhase::stamps().
    const std::uint8_t* stamps = nullptr;
    std::uint8_t stamp = 0;
    float timeStep = 0;
    float substep = 0;
    float invSubstep = 0;
    float hitSpeed = 0;
    float bounceSpeed = 0; ///< no slower approach can bounce
    float mostGain = 0;    ///< of speed between two bodies in a substep, from forces
    float mostPush = 0;    ///< speed, out of an overlap
    float mostCrush = 0;   ///< the same for a link, out of the ground
    float pace = 1;
    Softness betweenBodies{};
    Softness againstGround{};
    Softness ofHinges{};
};

/// What the narrow phase has found about a pair.
enum class PairChange : std::uint8_t {
    None,
    Apart,     ///< it has no points, and had none
    Points,    ///< it has gained its first point or lost its last
    Ahead,     ///< it is due to meet in the step, and needs the contact of that moment
    Undecided, ///< the scalar code must do it
    Deep,      ///< B is far into A, which is not dynamic
    Parted,    ///< its padded bounds have
    Sensed
};

/// Hears what a search of the grid finds.
struct Finds {
    void (*meet)(const void* context, std::uint32_t id) = nullptr;
    const void* context = nullptr;

    template <class Visit> static Finds of(const Visit& visit) {
        return {[](const void* it, std::uint32_t id) { (*static_cast<const Visit*>(it))(id); },
                &visit};
    }
};

class BatchSolver;
using MakeSolver = std::unique_ptr<BatchSolver> (*)();

struct Kernels {
    using PairPass = void (*)(const std::uint32_t* pairs, std::size_t count, PairChange* changes,
                              float* leeways, const KernelInput& input);

    /// The passes of a step over one kind of block. `unpack` leaves news.
    template <class Block> struct Passes {
        using Pass = void (*)(Block* blocks, std::size_t count, const KernelInput& input);

        Pass pack = nullptr;
        Pass warmStart = nullptr;
        Pass push = nullptr;
        Pass relax = nullptr;
        Pass unpack = nullptr;
    };

    /// Grid::searchNew().
    void (*searchNew)(const Grid& grid, const Grid::Move& move, const Finds& finds) = nullptr;
    PairPass meet = nullptr;
    PairPass meetAhead = nullptr;
    Passes<ContactBlock> contacts{};
    /// Makes the coming substep's dull bounces, and leaves as news the lively ones that it may
    /// have.
    Passes<ContactBlock>::Pass bounce = nullptr;
    Passes<HingeBlock> hinges{};
    unsigned lanes = 0;
    /// For a batch of one assembly, and for one of up to half as many as there are lanes.
    MakeSolver makeSingle = nullptr;
    MakeSolver makeBatched = nullptr;
};

Kernels fourWideKernels();
/// On x86-64, only for a processor with AVX2, BMI and BMI2.
Kernels eightWideKernels();
/// And only for one with AVX-512 VL, DQ and BW.
Kernels maskedKernels();

} // namespace fulcrum::detail
