#include "solver/bounce.hpp"

namespace fulcrum::detail {
namespace {

/// How many times, on average, each contact may be looked at in a substep.
constexpr std::size_t mostLooks = 256;

/// A direction of push between a pair's bodies.
struct PushAxis {
    Vec2 direction{};
    double leverA = 0;
    double leverB = 0;
};

PushAxis pushAxis(Vec2 direction, Vec2 armA, Vec2 armB) {
    return {direction, cross(armA, direction), cross(armB, direction)};
}

class Impact {
public:
    Impact(const State& state, Motions& motions, Pair& pair)
        : state_(&state), motions_(&motions), pair_(&pair), a_(&state.bodies[pair.bodies[0]]),
          b_(&state.bodies[pair.bodies[1]]), h_(state.substep()),
          pull_(
              dot(pair.normal.wide(), freeAcceleration(state, *b_, motions.loads[b_->slot]) -
                                          freeAcceleration(state, *a_, motions.loads[a_->slot]))) {}

    /// Returns whether the pair bounced.
    bool resolve() {
        const std::array<Forecast, 2> points{forecast(0),
                                             pair_->pointCount == 2 ? forecast(1) : Forecast{}};
        if (!points[0].hits && !points[1].hits) {
            return false;
        }
        const std::size_t first =
            points[0].hits && (!points[1].hits || points[0].when <= points[1].when) ? 0 : 1;
        const double when = points[first].when;
        std::array<double, 2> impulses = landFlat(points, first);
        if (impulses[0] <= 0 || impulses[1] <= 0) {
            impulses = {};
            impulses[first] = points[first].change / coupling(normalAxis(first), normalAxis(first));
        }
        for (std::size_t i = 0; i < pair_->pointCount; ++i) {
            if (impulses[i] > 0) {
                apply(normalAxis(i), impulses[i], when);
                pair_->totals.points[i] += static_cast<float>(impulses[i]);
                pair_->rebounds[i] = static_cast<float>(speed(i));
            }
        }
        rub(impulses, when);
        return true;
    }

    /// Later bounces may have slowed a point since its own.
    void settleRebounds() {
        for (std::size_t i = 0; i < pair_->pointCount; ++i) {
            float& rebound = pair_->rebounds[i];
            rebound = std::max(0.0F, std::min(rebound, static_cast<float>(speed(i))));
        }
    }

private:
    struct Forecast {
        bool hits = false;
        double when = 0;   ///< as a share of the substep
        double change = 0; ///< of speed, that a bounce makes
        double gap = 0;
        double speed = 0;
    };

    [[nodiscard]] PushAxis normalAxis(std::size_t i) const {
        return pushAxis(pair_->normal.wide(), pair_->arm(0, i), pair_->arm(1, i));
    }

    [[nodiscard]] double along(const PushAxis& axis, const std::vector<Motion>& motions) const {
        const Motion& a = motions[a_->slot];
        const Motion& b = motions[b_->slot];
        return dot(linearOf(b) - linearOf(a), axis.direction) + b.turn * axis.leverB -
               a.turn * axis.leverA;
    }

    [[nodiscard]] double coupling(const PushAxis& p, const PushAxis& q) const {
        return (a_->invMass + b_->invMass) * dot(p.direction, q.direction) +
               a_->invInertia * p.leverA * q.leverA + b_->invInertia * p.leverB * q.leverB;
    }

    /// Of parting, over the coming substep.
    [[nodiscard]] double speed(std::size_t i) const {
        return along(normalAxis(i), motions_->velocities) + h_ * pull_;
    }

    [[nodiscard]] Forecast forecast(std::size_t i) const {
        Forecast out{.gap = pair_->separations[i] + along(normalAxis(i), motions_->shifts),
                     .speed = speed(i)};
        if (out.speed >= 0) {
            return out;
        }
        out.when = std::clamp(-out.gap / (h_ * out.speed), 0.0, 1.0);
        // A substep's speed is that of its middle.
        const double approach = -(out.speed + (out.when - 0.5) * h_ * pull_);
        const double least = std::max(state_->def.restitutionThreshold, h_ * std::abs(pull_));
        out.hits = out.gap + h_ * out.speed < 0 && approach > std::max(least, 1e-4);
        out.change = (1 + pair_->surface.restitution) * approach;
        return out;
    }

    /// Two points that land together bounce together, or a box dropped flat would spin.
    [[nodiscard]] std::array<double, 2> landFlat(const std::array<Forecast, 2>& points,
                                                 std::size_t first) const {
        const Forecast& other = points[1 - first];
        if (other.speed >= 0 || other.gap + points[first].when * h_ * other.speed > touchDistance) {
            return {};
        }
        const double k00 = coupling(normalAxis(0), normalAxis(0));
        const double k01 = coupling(normalAxis(0), normalAxis(1));
        const double k11 = coupling(normalAxis(1), normalAxis(1));
        const double determinant = k00 * k11 - k01 * k01;
        if (determinant < 1e-9 * k00 * k11) {
            return {points[first].change / (2 * k00), points[first].change / (2 * k00)};
        }
        return {(k11 * points[0].change - k01 * points[1].change) / determinant,
                (k00 * points[1].change - k01 * points[0].change) / determinant};
    }

    void rub(const std::array<double, 2>& impulses, double when) {
        const double load = impulses[0] + impulses[1];
        const double share = impulses[1] / load;
        const PushAxis axis =
            pushAxis(perp(pair_->normal.wide()), lerp(pair_->arm(0, 0), pair_->arm(0, 1), share),
                     lerp(pair_->arm(1, 0), pair_->arm(1, 1), share));
        const double slip = along(axis, motions_->velocities) + pair_->surface.speed;
        const double bound = pair_->surface.friction * load;
        const double impulse = std::clamp(-slip / coupling(axis, axis), -bound, bound);
        apply(axis, impulse, when);
        pair_->totals.friction += static_cast<float>(impulse);
    }

    /// The new velocity will move the bodies for the whole substep, so they are first moved back by
    /// what it would add before the impact.
    void apply(const PushAxis& axis, double impulse, double when) {
        const auto push = [&](const Body& body, Vec2 linear, double angular) {
            const Vec2 change = body.invMass * linear;
            const double spin = body.invInertia * angular;
            Motion& velocity = motions_->velocities[body.slot];
            Motion& shift = motions_->shifts[body.slot];
            velocity = motionOf(linearOf(velocity) + change, velocity.turn + spin);
            shift = motionOf(linearOf(shift) - when * h_ * change, shift.turn - when * h_ * spin);
        };
        push(*a_, -impulse * axis.direction, -impulse * axis.leverA);
        push(*b_, impulse * axis.direction, impulse * axis.leverB);
    }

    const State* state_;
    Motions* motions_;
    Pair* pair_;
    const Body* a_;
    const Body* b_;
    double h_;
    double pull_; // the relative acceleration along the normal
};

} // namespace

void Bounces::resolve(State& state, Motions& motions, std::span<const std::uint32_t> rigidPairs) {
    for (const std::uint32_t id : rigidPairs) {
        state.pairs[id].rebounds = {};
        if (state.pairs[id].surface.restitution > 0) {
            due_.push_back(id);
        }
    }
    bool bounced = false;
    for (std::size_t looks = 0; !due_.empty() && looks < mostLooks * state.solidPairs.size();) {
        for (const std::uint32_t id : due_) {
            if (Impact(state, motions, state.pairs[id]).resolve()) {
                bounced = true;
                noteDisturbed(state, state.pairs[id]);
            }
        }
        looks += due_.size();
        findDue(state);
    }
    due_.clear();
    for (const std::uint32_t id : rigidPairs.first(bounced ? rigidPairs.size() : 0)) {
        Impact(state, motions, state.pairs[id]).settleRebounds();
    }
}

void Bounces::noteDisturbed(const State& state, const Pair& pair) {
    for (const std::uint32_t body : pair.bodies) {
        if (pair.surface.restitution > livelyRestitution && state.bodies[body].dynamic()) {
            disturbed_.push_back(body);
        }
    }
}

void Bounces::findDue(const State& state) {
    const auto keepOneOfEach = [](std::vector<std::uint32_t>& ids, const auto& rankOf) {
        std::ranges::sort(ids, {}, rankOf);
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    };
    keepOneOfEach(disturbed_, std::identity{});
    due_.clear();
    for (const std::uint32_t body : disturbed_) {
        state.eachPair(body, [&](std::uint32_t id) {
            if (state.pairs[id].pointCount > 0 && state.pairs[id].surface.restitution > 0) {
                due_.push_back(id);
            }
        });
    }
    keepOneOfEach(due_, [&](std::uint32_t id) { return state.pairs[id].key; });
    disturbed_.clear();
}

} // namespace fulcrum::detail
