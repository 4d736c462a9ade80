// Joints from the points of a gesture.
#pragma once

#include "host/sketch/snap.hpp"

namespace fulcrum::sketch {

struct JointRecipe {
    JointKind kind{};
    std::size_t fewest = 1; ///< spots: a click gives one, and a drag two
    std::size_t most = 2;
    std::string_view purpose{};
    std::string_view gesture{};
};

/// One for each built-in kind.
std::span<const JointRecipe> jointRecipes();

struct Fitting {
    bool soft = false;   ///< a spring, where the kind can be one
    bool driven = false; ///< with its motor on, where it has one
};

/// A joint that the bodies satisfy where they stand, with bounds and springs to suit their masses.
/// Throws Error, saying what to do instead, if the spots make no such joint.
JointDef jointThrough(const World& world, const JointKind& kind, std::span<const Spot> spots,
                      const Fitting& fitting = {});

/// Sprung and driven so that two such wheels carry `chassis`.
JointDef wheelJoint(const World& world, BodyId chassis, BodyId wheel, bool driven);

} // namespace fulcrum::sketch
