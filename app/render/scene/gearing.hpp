#pragma once

#include "render/scene/hardware.hpp"

namespace fulcrum::render {

/// A body that turns about a point.
struct Shaft {
    BodyId body{};
    Vec2 centre{};
};

/// Draws what ties two motions together. Its wheels take their sizes from the ratio, so the
/// picture is one of a machine that would move so. It remembers the wheels of one frame, so that
/// the teeth of a train all mesh.
class Gearing {
public:
    explicit Gearing(const Stage& stage) : stage_(stage) {}

    /// For ratio * angleB = angleA: toothed wheels if the bodies touch, and else a belt.
    void couple(const Hardware& parts, const Shaft& a, const Shaft& b, double ratio);
    /// A wheel of `radius` on a rack that is part of a body that slides along `axis`.
    void rack(const Hardware& parts, const Shaft& pinion, double radius, BodyId slider, Vec2 axis);
    /// Draws the teeth, over all the wheels, and a mark in the load's colour where they meet.
    void finish() const;

private:
    struct Cog {
        Shaft shaft{};
        double radius = 0;
        int teeth = 0;
        double phase = 0; ///< the direction of one tooth
        bool inward = false;

        [[nodiscard]] double pitch() const { return 2 * pi * radius / teeth; }
        /// Counts teeth round to a direction: whole on a tooth, and a half in a gap.
        [[nodiscard]] double toothAt(double angle) const {
            return (angle - phase) * teeth / (2 * pi);
        }
    };

    struct Tooth {
        Vec2 at{};
        Vec2 out{};
        double pitch = 0;
        Colour colour{};
    };

    struct Bite {
        Vec2 at{};
        Colour colour{};
    };

    [[nodiscard]] double rimOf(const Shaft& shaft, double near) const;
    [[nodiscard]] const Cog* find(const Shaft& shaft, double radius) const;
    Cog driver(const Shaft& shaft, double radius, double pitch, bool inward);
    void mesh(const Hardware& parts, Cog first, Cog second);
    void draw(const Cog& cog);

    const Stage& stage_;
    std::vector<Cog> cogs_;
    std::vector<Tooth> teeth_; ///< of racks
    std::vector<Bite> bites_;
};

} // namespace fulcrum::render
