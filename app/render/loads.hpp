#pragma once

#include "render/figures.hpp"

namespace fulcrum::render {

/// Turns joints' reactions into shares of a scale, for colouring. A joint that can break or give
/// way is measured against its own bound, and the others against the greatest load of late.
class Loads {
public:
    /// `seconds` have passed since the last call. The scale rises quickly and falls slowly.
    void update(const World& world, const Figures& figures, double seconds);

    /// From 0 to 1, or down to -1 for a strut in compression.
    [[nodiscard]] double share(const JointDef& def, const JointState& state) const;

    /// The force at the top of the scale, or 0 if no joint is measured against it.
    [[nodiscard]] double force() const;
    [[nodiscard]] double torque() const;
    [[nodiscard]] bool anyBounded() const { return anyBounded_; }
    [[nodiscard]] bool anyStrut() const { return anyStrut_; }

private:
    double force_ = 0;
    double torque_ = 0;
    bool anyBounded_ = false;
    bool anyStrut_ = false;
};

} // namespace fulcrum::render
