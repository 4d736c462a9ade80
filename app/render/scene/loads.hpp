#pragma once

#include "render/scene/figures.hpp"

namespace fulcrum::render {

/// Turns joints' reactions into shares of a scale, for colouring. A joint that can break or give
/// way is measured against its own bound, and the others against the greatest load of late.
class Loads {
public:
    /// `seconds` have passed since the last call. The scale rises quickly and falls slowly.
    void update(const World& world, const Figures& figures, double seconds, bool paused = false);

    /// A joint as of the last update. Among thousands, it may be a few updates older.
    struct Reading {
        enum class Scale : std::uint8_t { Force, Torque, OwnBound };

        JointId joint{};
        Scale scale = Scale::Force;
        bool counts = false; ///< toward the scales and the legend
        bool strut = false;
        bool conflicting = false;
        double load = 0; ///< below zero for a strut in compression
    };
    [[nodiscard]] Reading reading(JointId joint) const;
    /// From 0 to 1, or down to -1 for a strut in compression.
    [[nodiscard]] double share(JointId joint) const;

    /// The force at the top of the scale, or 0 if no joint is measured against it.
    [[nodiscard]] double force() const { return shownForce_; }
    [[nodiscard]] double torque() const { return shownTorque_; }
    [[nodiscard]] bool anyBounded() const { return anyBounded_; }
    [[nodiscard]] bool anyStrut() const { return anyStrut_; }

private:
    double force_ = 0;
    double torque_ = 0;
    double shownForce_ = 0;
    double shownTorque_ = 0;
    std::vector<Reading> readings_; ///< by index
    std::size_t updates_ = 0;
    bool anyBounded_ = false;
    bool anyStrut_ = false;
};

} // namespace fulcrum::render
