#include "step/impact.hpp"

namespace fulcrum::detail {

Impact::Impact(const State& state, Motions& motions, Pair& pair, bool held)
    : state_(&state), motions_(&motions), pair_(&pair), a_(&state.bodies[pair.bodies[0]]),
      b_(&state.bodies[pair.bodies[1]]), h_(state.substep()), lead_(held ? 0.5 : 1),
      pull_(dot(pair.normal.wide(), freeAcceleration(state, *b_, motions.loads[b_->slot]) -
                                        freeAcceleration(state, *a_, motions.loads[a_->slot]))) {}

Impact::Axis Impact::normalAxis(std::size_t point) const {
    const Vec2 normal = pair_->normal.wide();
    return {normal, cross(pair_->arm(0, point), normal), cross(pair_->arm(1, point), normal)};
}

double Impact::along(const Axis& axis, const std::vector<Motion>& motions) const {
    const Motion& a = motions[a_->slot];
    const Motion& b = motions[b_->slot];
    return dot(linearOf(b) - linearOf(a), axis.direction) + b.turn * axis.leverB -
           a.turn * axis.leverA;
}

double Impact::coupling(const Axis& p, const Axis& q) const {
    return (a_->invMass + b_->invMass) * dot(p.direction, q.direction) +
           a_->invInertia * p.leverA * q.leverA + b_->invInertia * p.leverB * q.leverB;
}

double Impact::gap(std::size_t point) const {
    return pair_->separations[point] + along(normalAxis(point), motions_->shifts);
}

double Impact::speed(std::size_t point) const {
    return along(normalAxis(point), motions_->velocities) + h_ * pull_;
}

double Impact::approachAt(double speed, double when) const {
    return -(speed + (when - lead_) * h_ * pull_);
}

double Impact::leastApproach() const {
    return std::max({state_->def.restitutionThreshold, h_ * std::abs(pull_), restingSpeed});
}

std::optional<double> Impact::foresee() const {
    std::optional<double> first;
    for (std::size_t i = 0; i < pair_->pointCount; ++i) {
        const double parting = speed(i);
        if (parting < 0 && gap(i) + arrivalSubsteps * h_ * parting < 0) {
            const double when = std::clamp(-gap(i) / (h_ * parting), 0.0, 1.0);
            if (approachAt(parting, when) > leastApproach()) {
                first = std::min(when, first.value_or(1));
            }
        }
    }
    return first;
}

bool Impact::aim(double when) {
    when_ = when;
    bool hits = false;
    for (std::size_t i = 0; i < pair_->pointCount; ++i) {
        const double parting = speed(i);
        if (parting < 0 && gap(i) + arrivalSubsteps * when * h_ * parting <= touchDistance) {
            const double approach = std::max(approachAt(parting, when), 0.0);
            landings_[i] = {parting, (1 + pair_->surface.restitution) * approach};
            hits = hits || approach > leastApproach();
        }
    }
    if (hits) {
        backed_ = {isBacked(0), isBacked(1)};
    }
    return hits;
}

// Two points that land together bounce together, or a box dropped flat would spin.
double Impact::strike() {
    const std::array<Landing, 2> old = landings_;
    const auto lack = [&](std::size_t i) { return old[i].before + old[i].change - speed(i); };
    const auto mobility = [&](std::size_t i) { return coupling(normalAxis(i), normalAxis(i)); };
    if (old[0].change > 0 && old[1].change > 0) {
        const double shared = coupling(normalAxis(0), normalAxis(1));
        const double determinant = mobility(0) * mobility(1) - shared * shared;
        const double guess = determinant > 1e-9 * mobility(0) * mobility(1)
                                 ? (mobility(1) * lack(0) - shared * lack(1)) / determinant
                                 : lack(0) / (2 * mobility(0));
        setImpulse(0, old[0].impulse + guess);
    }
    double most = 0;
    for (const std::size_t i : {1U, 0U}) {
        if (old[i].change > 0) {
            setImpulse(i, landings_[i].impulse + lack(i) / mobility(i));
            most = std::max(most, std::abs(landings_[i].impulse - old[i].impulse) * mobility(i) /
                                      old[i].change);
        }
    }
    return most;
}

double Impact::aimedWork() const {
    return landings_[0].impulse * landings_[0].change + landings_[1].impulse * landings_[1].change;
}

double Impact::doneWork() const {
    double work = 0;
    for (std::size_t i = 0; i < pair_->pointCount; ++i) {
        work += landings_[i].impulse * (speed(i) - landings_[i].before);
    }
    return work;
}

void Impact::weaken(double share) {
    for (std::size_t i = 0; i < pair_->pointCount; ++i) {
        setImpulse(i, share * landings_[i].impulse);
    }
}

void Impact::finish() {
    const double load = landings_[0].impulse + landings_[1].impulse;
    if (load == 0) {
        return;
    }
    for (std::size_t i = 0; i < pair_->pointCount; ++i) {
        pair_->totals.points[i] += static_cast<float>(landings_[i].impulse);
        if (landings_[i].change > 0) {
            pair_->rebounds[i] = static_cast<float>(speed(i));
        }
    }
    const Vec2 tangent = perp(pair_->normal.wide());
    const auto lever = [&](std::size_t side) {
        return cross(lerp(pair_->arm(side, 0), pair_->arm(side, 1), landings_[1].impulse / load),
                     tangent);
    };
    const Axis axis{tangent, lever(0), lever(1)};
    const double slip = along(axis, motions_->velocities) + pair_->surface.speed;
    const double bound = pair_->surface.friction * load;
    const double impulse = std::clamp(-slip / coupling(axis, axis), -bound, bound);
    apply(axis, impulse);
    pair_->totals.friction += static_cast<float>(impulse);
}

bool Impact::isBacked(std::size_t side) const {
    const std::uint32_t body = pair_->bodies[side];
    bool backed = false;
    if (a_->dynamic()) {
        state_->eachPair(body, [&](std::uint32_t id) {
            const Pair& other = state_->pairs[id];
            const double along = dot(other.normal.wide(), pair_->normal.wide());
            backed = backed || (other.pointCount > 0 && other.impulses.normal() > 0 &&
                                other.surface.restitution <= livelyRestitution &&
                                (other.sideOf(body) == side ? -along : along) > backingCosine);
        });
    }
    return backed;
}

void Impact::settleRebounds() {
    const bool jointed = (a_->dynamic() && a_->jointed) || b_->jointed;
    if (!jointed && !isBacked(0) && !isBacked(1)) {
        pair_->rebounds = {};
    }
    for (std::size_t i = 0; i < pair_->pointCount; ++i) {
        float& rebound = pair_->rebounds[i];
        rebound = std::max(0.0F, std::min(rebound, static_cast<float>(speed(i))));
    }
}

void Impact::setImpulse(std::size_t point, double impulse) {
    const double before = std::exchange(landings_[point].impulse, std::max(impulse, 0.0));
    apply(normalAxis(point), landings_[point].impulse - before);
}

// The new velocity will move the bodies for the whole substep, so they are first moved back by what
// it would add before the impact. One that is backed stays on its backing, and both move for that.
void Impact::apply(const Axis& axis, double impulse) {
    const std::array bodies{a_, b_};
    const std::array impulses{-impulse, impulse};
    const std::array levers{axis.leverA, axis.leverB};
    for (std::size_t side = 0; side < 2; ++side) {
        const Body& body = *bodies[side];
        const Vec2 change = body.invMass * impulses[side] * axis.direction;
        const double spin = body.invInertia * impulses[side] * levers[side];
        Motion& velocity = motions_->velocities[body.slot];
        velocity = motionOf(linearOf(velocity) + change, velocity.turn + spin);
        const bool stays = backed_[side] && !backed_[1 - side];
        const Vec2 back = stays ? -(change + spin * levers[side] * axis.direction) : change;
        Motion& shift = motions_->shifts[bodies[stays ? 1 - side : side]->slot];
        shift = motionOf(linearOf(shift) - when_ * h_ * back,
                         shift.turn - (stays ? 0 : when_ * h_ * spin));
    }
}

} // namespace fulcrum::detail
