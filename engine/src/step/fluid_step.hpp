// Buoyancy and drag act for a whole step, and on a light body they are far too stiff to be taken at
// its start. So they are taken where the step leads, by Newmark's method.
#pragma once

#include "joints/hinge.hpp"
#include "solver/motions.hpp"
#include "state/awake.hpp"
#include "step/loads.hpp"

#include <utility>

namespace fulcrum::detail {

class FluidStep {
public:
    /// Along x, along y and about the centre. Velocities are multiplied by the root of the body's
    /// mass or inertia and impulses divided by it, so that the three have one unit.
    struct Triple {
        Vec2 linear{};
        double turn = 0;

        Triple operator+(const Triple& b) const { return {linear + b.linear, turn + b.turn}; }
        Triple operator-(const Triple& b) const { return {linear - b.linear, turn - b.turn}; }
        Triple operator*(double k) const { return {k * linear, k * turn}; }
        [[nodiscard]] double inner(const Triple& b) const {
            return dot(linear, b.linear) + turn * b.turn;
        }
        [[nodiscard]] Triple outer(const Triple& b) const {
            return {turn * perp(b.linear) - b.turn * perp(linear), cross(linear, b.linear)};
        }
        [[nodiscard]] double size() const { return std::sqrt(inner(*this)); }
    };

    struct Solution {
        Triple change{};  ///< of velocity, over the step
        double share = 1; ///< of the loads there that is safe to apply
    };

    FluidStep(const State& state, std::uint32_t index, const Wrench& applied)
        : state_(state), index_(index), body_(state.bodies[index]), step_(state.def.timeStep),
          linearScale_(std::sqrt(body_.invMass)), turnScale_(std::sqrt(body_.invInertia)) {
        if (isHeld(state, index)) {
            carryOn();
        } else {
            flyFree(applied);
        }
        chooseLead();
    }

    /// Newton's method.
    [[nodiscard]] Solution solve() const {
        Triple change = scaled(step_ * body_.acceleration, step_ * body_.angularAcceleration);
        Triple residual = residualAt(change);
        const double scale = push_.size() + scaled(body_.velocity, body_.spin).size() / 100;
        const auto solved = [&] { return residual.size() <= 1e-6 * (scale + change.size()); };
        // Most bodies are so heavy that the loads hardly depend on the change, and need no slopes.
        while (!solved()) {
            const Triple next = residualAt(change - residual);
            if (!(next.size() < residual.size() / 10)) {
                break;
            }
            change = change - std::exchange(residual, next);
        }
        for (int pass = 0; pass < 24 && !solved(); ++pass) {
            advance(change, residual, directionAt(change, residual, scale));
        }
        if (solved()) {
            return {change};
        }
        // With no root found, the fluids give no more than the impulse that leads there.
        const Triple needed = momentumOf(change) - push_;
        const double given = (needed - residual).size();
        return {change, given > needed.size() ? needed.size() / given : 1};
    }

    /// Calls `visit(pair, load)` for each fluid, in a step that changes the velocity by `change`.
    template <class Visit> void eachLoad(const Triple& change, const Visit& visit) const {
        const Vec2 gain = linearScale_ * change.linear;
        const double spinGain = turnScale_ * change.turn;
        double rate = 0;
        wets_.clear();
        eachFluid([&](std::uint32_t id, const ShapeDef& fluid) {
            const AreaMoments wet = submerged(state_.pairs[id], gain, spinGain);
            const double spread = wet.inertia + wet.area * dot(wet.centre, wet.centre);
            rate += fluid.fluidDrag * fluid.fluidDensity *
                    std::max(wet.area * body_.invMass, spread * body_.invInertia);
            wets_.push_back(wet);
        });
        // The mean velocity of a decay at that rate is this far from its first to its last.
        const double decay = rate * step_;
        const double late = decay > 1e-6 ? (1 / shareAfterDecay(decay) - 1) / decay : 0.5;
        const double spin = body_.spin + late * spinGain;
        auto wet = wets_.begin();
        eachFluid([&](std::uint32_t id, const ShapeDef& fluid) {
            const Body& vessel = state_.bodies[state_.pairs[id].bodies[0]];
            const Vec2 flow = vessel.velocityAt(body_.centre + wet->centre - vessel.centre);
            const Vec2 slip = body_.velocity + late * gain + spin * perp(wet->centre) - flow;
            const double drag = fluid.fluidDrag * fluid.fluidDensity;
            Wrench load{.torque = drag * wet->inertia * (vessel.spin - spin)};
            load.add(-wet->area * (drag * slip + fluid.fluidDensity * state_.def.gravity),
                     wet->centre);
            visit(id, load);
            ++wet;
        });
    }

private:
    static constexpr std::array<Triple, 3> axes{{{{1, 0}, 0}, {{0, 1}, 0}, {{0, 0}, 1}}};

    template <class Visit> void eachFluid(const Visit& visit) const {
        state_.eachPair(index_, [&](std::uint32_t id) {
            if (const Pair& pair = state_.pairs[id]; pair.fluid && pair.bodies[1] == index_) {
                visit(id, state_.shapeOf(pair.parts[0]));
            }
        });
    }

    [[nodiscard]] Triple scaled(Vec2 velocity, double spin) const {
        return {velocity / linearScale_, turnScale_ > 0 ? spin / turnScale_ : 0};
    }
    [[nodiscard]] Triple impulseOf(const Wrench& load) const {
        return Triple{linearScale_ * load.force, turnScale_ * load.torque} * step_;
    }
    [[nodiscard]] Triple momentumOf(const Triple& change) const {
        return {{mass_[0].inner(change), mass_[1].inner(change)}, mass_[2].inner(change)};
    }

    void flyFree(const Wrench& applied) {
        const double linear = step_ * (body_.linearDamping + state_.def.linearDrag);
        const double angular = step_ * (body_.angularDamping + state_.def.angularDrag);
        mass_[0].linear.x = mass_[1].linear.y = 1 / shareAfterDecay(linear);
        mass_[2].turn = 1 / shareAfterDecay(angular);
        push_ = impulseOf(applied) +
                scaled(step_ * body_.gravityScale * state_.def.gravity - linear * body_.velocity,
                       -angular * body_.spin);
    }

    /// What holds a body is not known before the step. It goes on as it did in the last one, and
    /// what it bears adds to its mass.
    void carryOn() {
        state_.eachPair(index_, [&](std::uint32_t id) { bearContact(state_.pairs[id]); });
        for (const std::uint32_t id : state_.infos[index_].joints) {
            bearJoint(id);
        }
        push_ = momentumOf(scaled(step_ * body_.acceleration, step_ * body_.angularAcceleration));
        eachFluid([&](std::uint32_t id, const ShapeDef&) {
            push_ = push_ - impulseOf(fluidLoadOf(state_.pairs[id]));
        });
    }

    /// Adds a mass that moves with the body along one line, which `unit` is a unit force on.
    void addMass(double mass, const Wrench& unit) {
        const Triple line{linearScale_ * unit.force, turnScale_ * unit.torque};
        for (std::size_t i = 0; i < 3; ++i) {
            mass_[i] = mass_[i] + line * (mass * line.inner(axes[i]));
        }
    }

    /// Adds the mass that weighs `load`. If `other` turns with the body, it adds that much of it.
    void bear(const Wrench& load, const Body& other, bool turnsWith) {
        const double force = length(load.force);
        const double gravity = length(state_.def.gravity);
        if (force == 0 || gravity == 0) {
            return;
        }
        const Vec2 way = load.force / force;
        addMass(force / gravity, {way, load.torque / force});
        if (turnsWith && other.invInertia > 0) {
            const double mass = std::min(force / gravity, 1 / other.invMass);
            addMass(mass, {perp(way), cross(other.centre - body_.centre, perp(way))});
            addMass(mass * other.invMass / other.invInertia, {.torque = 1});
        }
    }

    void bearContact(const Pair& pair) {
        const std::size_t side = pair.sideOf(index_);
        Wrench load;
        for (std::size_t i = 0; i < pair.pointCount; ++i) {
            load.add(pair.totals.points[i] / step_ * pair.normal.wide(), pair.arm(side, i));
        }
        bear(load, state_.bodies[pair.bodies[1 - side]], pair.pointCount == 2);
    }

    void bearJoint(std::uint32_t id) {
        const Joint& joint = state_.joints[id];
        for (std::size_t side = 0; side < 2; ++side) {
            if (joint.bodies[side] == index_ && isWorking(state_, joint)) {
                bear(reactionOf(state_, id).loads[side], state_.bodies[joint.bodies[1 - side]],
                     std::holds_alternative<Weld>(joint.def.kind));
            }
        }
    }

    /// Newmark's gamma. At 1/2 a float bobs with no loss. At 3/2 a bob too quick for the step dies.
    void chooseLead() {
        double density = 0;
        eachFluid([&](std::uint32_t, const ShapeDef& fluid) {
            density = std::max(density, fluid.fluidDensity);
        });
        // The waterline is no longer than the body, which bounds (frequency * step)^2.
        const Triple down{normalised(state_.def.gravity, {0, 1})};
        const double width = 2 * body_.reach;
        const double stiffness = density * length(state_.def.gravity) * width * step_ * step_ *
                                 std::max(body_.invMass / momentumOf(down).inner(down),
                                          width * width / 12 * body_.invInertia / mass_[2].turn);
        lead_ = 0.5 + stiffness * stiffness / (1 + stiffness * stiffness);
    }

    /// The part of the body that is in a fluid, about the body's centre.
    [[nodiscard]] AreaMoments submerged(const Pair& pair, Vec2 gain, double spinGain) const {
        const Body& fluid = state_.bodies[pair.bodies[0]];
        const double ahead = lead_ * step_;
        const double beta = (lead_ + 0.5) * (lead_ + 0.5) / 4;
        const Vec2 shift = ahead * (fluid.velocity - body_.velocity) - beta * step_ * gain;
        const Pose ofFluid{fluid.centre - body_.centre + shift,
                           rotation(ahead * fluid.spin) * fluid.rotation};
        const Pose ofBody{{},
                          rotation(ahead * body_.spin + beta * step_ * spinGain) * body_.rotation};
        return overlapOf(transformed(state_.hulls[pair.hulls[0]].convex, ofFluid),
                         transformed(state_.hulls[pair.hulls[1]].convex, ofBody));
    }

    [[nodiscard]] Triple residualAt(const Triple& change) const {
        Triple residual = momentumOf(change) - push_;
        eachLoad(change,
                 [&](std::uint32_t, const Wrench& load) { residual = residual - impulseOf(load); });
        return residual;
    }

    /// Newton's step, by differences and Cramer's rule, or else straight downhill.
    [[nodiscard]] Triple directionAt(const Triple& change, const Triple& residual,
                                     double scale) const {
        const double nudge = 1e-6 * (scale + change.size() + 1e-3 * residual.size());
        std::array<Triple, 3> slopes;
        for (std::size_t i = 0; i < 3; ++i) {
            slopes[i] = (residualAt(change + axes[i] * nudge) - residual) * (1 / nudge);
        }
        const auto minor = [&](std::size_t i) {
            return slopes[(i + 1) % 3].outer(slopes[(i + 2) % 3]);
        };
        const double volume = slopes[0].inner(minor(0));
        const Triple way =
            Triple{{residual.inner(minor(0)), residual.inner(minor(1))}, residual.inner(minor(2))} *
            (volume > 0 ? -1 / volume : 0);
        return way.inner(residual) < 0 ? way : residual * -1;
    }

    /// Goes along `way`, and bisects if that overshoots, as it does across the waterline.
    void advance(Triple& change, Triple& residual, const Triple& way) const {
        const Triple start = change;
        const double enough = -way.inner(residual) / 4;
        double low = 0;
        double high = 1;
        double share = 1;
        for (int pass = 0; pass < 32; ++pass) {
            change = start + way * share;
            residual = residualAt(change);
            const double slope = way.inner(residual);
            if (slope <= enough && (pass == 0 || slope >= -enough)) {
                return;
            }
            (slope > 0 ? high : low) = share;
            share = (low + high) / 2;
        }
    }

    const State& state_;
    std::uint32_t index_;
    const Body& body_;
    double step_;
    double linearScale_;
    double turnScale_;
    std::array<Triple, 3> mass_ = axes;
    Triple push_{}; ///< the step's impulse from all but fluids
    double lead_ = 0.5;
    mutable std::vector<AreaMoments> wets_{};
};

} // namespace fulcrum::detail
