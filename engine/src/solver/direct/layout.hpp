// What the direct solver is given: bodies and constraints that are solved as one, and the layout
// that they share with all others of the same shape.
#pragma once

#include "solver/factor/pattern.hpp"

#include <fulcrum/rows.hpp>

namespace fulcrum::detail {

/// The links that a constraint acts on, each once, and the factor's blocks between them.
struct Stencil {
    std::array<std::uint32_t, maxJointBodies> links{};
    std::array<std::uint32_t, 6> blocks{}; ///< for entries 1 and 0, 2 and 0, 2 and 1, 3 and 0, ...
    std::uint32_t count = 0;
};

/// A joint or a contact.
struct Member {
    Stencil stencil{};
    std::array<std::uint32_t, maxJointBodies> links{};  ///< of its bodies A, B, C and D
    std::array<std::uint8_t, maxJointBodies> entries{}; ///< their places in the stencil
    std::uint8_t roles = 2;                             ///< how many of them it has
    std::uint8_t shape = 0;                             ///< as in Hinge
};

/// A link is a body. Those that are dynamic come first, in the order of the factor.
struct Layout {
    std::vector<std::uint32_t> appearances; ///< each link's rank, as the members first name them
    std::vector<Member> members;
    Pattern pattern;
    std::uint32_t dynamicCount = 0; ///< how many links are dynamic
    bool factored = false;          ///< else the pattern has no blocks, and every row is swept
    bool onlyHinges = true;         ///< so that it can be solved in lanes
};

struct Assembly {
    const Layout* layout = nullptr;
    const std::uint32_t* bodies = nullptr; ///< in their order of appearance
    const std::uint32_t* ids = nullptr;    ///< of its members: joints, and then pairs
    std::uint32_t jointCount = 0;
    bool* strained = nullptr; ///< to be told whether its loads would sink a soft contact

    [[nodiscard]] std::uint32_t bodyOf(std::size_t link) const {
        return bodies[layout->appearances[link]];
    }
};

/// What else changes an assembly's velocities within a step.
enum class Company : std::uint8_t {
    None,
    Bounces,   ///< only those of its own rigid contacts
    Wide,      ///< the wide solver's constraints
    WideSwept, ///< the same, and its limits and brakes are merely swept along with those
};

/// Assemblies of one layout, one for each lane.
struct Batch {
    static constexpr std::size_t mostLanes = 4;

    std::array<Assembly, mostLanes> lanes{}; ///< those past `count` repeat the first
    std::size_t count = 0;
    Company company = Company::None;
    std::uint8_t halvings = 0; ///< of the substep, if it has no company
};

} // namespace fulcrum::detail
