// One pair's bounce, at the moment of impact and on the speeds of that moment.
#pragma once

#include "solver/motions.hpp"

#include <optional>

namespace fulcrum::detail {

class Impact {
public:
    /// A pair that is `held` is half a substep ahead of its velocities: see free_flight.hpp.
    Impact(const State& state, Motions& motions, Pair& pair, bool held);

    [[nodiscard]] const Pair& pair() const { return *pair_; }
    /// The share of the coming substep after which the pair hits, if it does.
    [[nodiscard]] std::optional<double> foresee() const;
    /// Takes the points that are landing at that moment. Returns whether one is fast enough to
    /// bounce.
    bool aim(double when);
    /// Gives those points their parting speeds. Returns the largest change, as a share of the aim.
    double strike();
    /// Impulses times the changes of speed that were aimed at, and times those that there have
    /// been.
    [[nodiscard]] double aimedWork() const;
    [[nodiscard]] double doneWork() const;
    /// Keeps a share of the impulses.
    void weaken(double share);
    /// Notes the loads, and adds friction.
    void finish();
    /// A rigid contact keeps up its parting speed against what is behind its bodies, if anything
    /// is. Later bounces may have slowed a point since its own.
    void settleRebounds();

private:
    /// A direction of push between the bodies.
    struct Axis {
        Vec2 direction{};
        double leverA = 0;
        double leverB = 0;
    };
    struct Landing {
        double before = 0; // its speed
        double change = 0; // that a bounce makes, or 0 if it is not landing
        double impulse = 0;
    };

    [[nodiscard]] Axis normalAxis(std::size_t point) const;
    [[nodiscard]] double along(const Axis& axis, const std::vector<Motion>& motions) const;
    [[nodiscard]] double coupling(const Axis& p, const Axis& q) const;
    [[nodiscard]] double gap(std::size_t point) const;
    /// Of parting, over the coming substep.
    [[nodiscard]] double speed(std::size_t point) const;
    [[nodiscard]] double approachAt(double speed, double when) const;
    [[nodiscard]] double leastApproach() const;
    /// Whether a loose body is struck by another against a support that will pass no bounce on.
    [[nodiscard]] bool isBacked(std::size_t side) const;
    void setImpulse(std::size_t point, double impulse);
    void apply(const Axis& axis, double impulse);

    const State* state_;
    Motions* motions_;
    Pair* pair_;
    const Body* a_;
    const Body* b_;
    double h_;
    double lead_; // the share of a substep after which its speed is the true one
    double pull_; // the relative acceleration along the normal
    double when_ = 0;
    std::array<bool, 2> backed_{};
    std::array<Landing, 2> landings_{};
};

} // namespace fulcrum::detail
