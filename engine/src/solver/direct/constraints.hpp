// The three forms of constraint in the direct solver. Each row gives the impulse
//     clamp(base - stiffness * rate, low, high),   base = carried - stiffness * bias,
// where `rate` is J v and `carried` is its impulse in the last substep: an augmented Lagrangian.
#pragma once

#include "base/tolerances.hpp"
#include "solver/direct/layout.hpp"
#include "solver/factor/factor.hpp"

namespace fulcrum::detail {

/// What pulls on the links' lever arms, and where the sum goes.
enum class Tension : std::uint8_t {
    OfImpulses, ///< to Link::tension
    OfErrors    ///< times their weights, to Link::addedWeight
};

template <class Real> struct Link {
    Real mass{}; ///< this and the next three are 0 for what does not give way
    Real inertia{};
    Real invMass{};
    Real invInertia{};
    Twist<Real> free{};  ///< its velocity if these constraints were not there
    Twist<Real> shift{}; ///< since the step began
    Twist<Real> jump{};  ///< the part of `shift` that put joints together, and was no motion
    Twist<Real> gain{};

    Real addedInertia{};
    Real slowSpin{};    ///< at which that inertia moves
    Real addedWeight{}; ///< the added inertia in the present factor
    Planar<Real> facing{};
    Real linearDecay{};
    Real angularDecay{};
    Real tension{};     ///< impulse times lever arm, over its joints
    Real heldInertia{}; ///< the least that its pins add to its own
    Real springs{};     ///< how many pull on it

    Real& sumOf(Tension kind) { return kind == Tension::OfImpulses ? tension : addedWeight; }
};

/// A swept row's spring: its stiffness in its own masses, and the share of an error that it closes
/// in a substep.
inline constexpr double cushionStiffness = jointTurn * (2 * jointDamping + jointTurn);
inline constexpr double cushionShare = jointTurn * jointTurn / cushionStiffness;

/// How large and how fast an assembly is, which stiffnesses and tolerances follow.
template <class Real> struct Scale {
    double h = 0;  ///< the substep
    int split = 1; ///< how many of those make one of the world's
    double pace = 1;
    Real mass{};
    Real radius{};
    Real speed{}; ///< of its fastest point, with what forces add in a hundred substeps

    /// What the tolerances for lengths are multiplied by.
    [[nodiscard]] Real unit() const { return lesser(radius, splat<Real>(1)); }
    [[nodiscard]] Real inertia() const { return mass * radius * radius; }
    /// The impulse at which any motor yields. `lever` is 1 for a force, or the radius for a torque.
    [[nodiscard]] Real stall(Real wanted, Real lever) const {
        return mass * lever * (stallSpeed * pace + 4 * (speed + magnitude(wanted) * lever));
    }
};

/// How far the rigid rows are from their places. An angle counts as its arc at the radius.
template <class Real> struct Misfit {
    Real worst{};
    Real total{};
    Real squares{}; ///< weighted by stiffness

    void add(Real size, Real weightedSquare) {
        worst = greater(worst, size);
        total += size;
        squares += weightedSquare;
    }
};

template <class Real> Real tamed(Real stiffness, Real mobility) {
    return stiffness * mobility > mostStiffness ? mostStiffness / mobility : stiffness;
}

/// What a bounded row has, whatever its Jacobian.
template <class Real> struct Law {
    Real base{};
    Real stiffness{};
    Real low{};
    Real high{};
    Real impulse{};
    Real mobility{}; ///< J M^-1 J^T
    /// The solver takes its impulse to be grip * trial + slack. With a grip of 1 it is within its
    /// bounds, and with 0 it is at one of them, or is being swept.
    Real grip{};
    Real slack{};
    Real weight{}; ///< its stiffness in the present factor
    Real tried{};  ///< its trial impulse, at the end of a pass
    Real blend{};  ///< the geometric mean of its mass and its stiffness, over the latter
    Real error{};  ///< of its position, if it is rigid
    bool unbounded = false;
    bool rigid = false; ///< it holds a position

    [[nodiscard]] Real trial(Real at) const { return base - stiffness * at; }
    [[nodiscard]] Real bounded(Real value) const { return clamped(value, low, high); }
    [[nodiscard]] Real model(Real trialImpulse) const { return grip * trialImpulse + slack; }

    struct Range {
        Real value, min, max;
        Real rate; ///< before the substep
    };
    /// Keeps a value within a range, by whichever end it is coming to. An error that is there
    /// already is kept, not chased: mending removes it without speed.
    void stop(const Range& range, Real curve, double h) {
        const Real closing = greater(takeSide(range, h), Real{}) * (1 / h);
        base = carriedShare * impulse - stiffness * ((high > 0 ? closing : -closing) + curve);
    }
    /// The same for a row that is only swept, and has no mending. It is a stiff, damped spring.
    void cushion(const Range& range, double h) {
        const Real room = takeSide(range, h);
        const Real closing = room * (room > 0 ? splat<Real>(1 / h) : splat<Real>(cushionShare / h));
        stiffness = only(mobility > 0, cushionStiffness / mobility);
        base = -stiffness * (high > 0 ? closing : -closing);
    }

    /// A weak motor is softer, since Newton's method soon finds a broad span between two bounds.
    void bound(Real mostImpulse, Real stiffest) {
        stiffness = tamed(lesser(mostImpulse * (1 / motorLag), stiffest), mobility);
        low = -mostImpulse;
        high = mostImpulse;
    }
    void drive(Real speed) {
        impulse = bounded(impulse);
        base = impulse + stiffness * speed;
    }

private:
    /// Returns the room that is left on that side.
    Real takeSide(const Range& range, double h) {
        const Real ahead = range.value + h * range.rate;
        const auto lower = ahead - range.min < range.max - ahead;
        low = only(!lower, splat<Real>(-infinity));
        high = only(lower, splat<Real>(infinity));
        impulse = bounded(impulse);
        return lower ? range.value - range.min : range.max - range.value;
    }
};

/// On the angle of link b less that of link a.
template <class Real> struct TurnRow : Law<Real> {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t block = 0;

    [[nodiscard]] Real rateOf(const Twist<Real>* v) const { return v[b].turn - v[a].turn; }
    void addImpulse(Twist<Real>* sums, Real amount) const {
        sums[a].turn -= amount;
        sums[b].turn += amount;
    }
    void push(const Link<Real>* links, Twist<Real>* v, Real amount) const {
        v[a].turn -= amount * links[a].invInertia;
        v[b].turn += amount * links[b].invInertia;
    }
    void addTo(Factor<Real>& factor) const {
        factor.diagonal(a)[2].turn += this->weight;
        factor.diagonal(b)[2].turn += this->weight;
        factor.block(block)[2].turn -= this->weight;
    }
};

/// Any row, of a joint of any kind or of a contact.
struct GeneralRow : Law<double> {
    using Vector = Twist<double>;

    const Stencil* stencil = nullptr;
    /// The part of `base` that is for an overlap, and is taken back after the move.
    double pushOut = 0;
    /// What `base` lacks for closing a gap, and gets after the move if the gap has closed.
    double arrival = 0;
    std::array<Vector, maxJointBodies> jacobian{};

    /// Calls visit(link, gradient). Nearly all rows have two, and that case is spelt out.
    template <class Visit> [[gnu::always_inline]] void eachLink(const Visit& visit) const {
        visit(stencil->links[0], jacobian[0]);
        visit(stencil->links[1], jacobian[1]);
        for (std::size_t i = 2; i < stencil->count; ++i) {
            visit(stencil->links[i], jacobian[i]);
        }
    }
    [[nodiscard]] double rateOf(const Vector* v) const {
        double sum = 0;
        eachLink([&](std::size_t link, const Vector& gradient) { sum += dot(gradient, v[link]); });
        return sum;
    }
    void addImpulse(Vector* sums, double amount) const {
        eachLink(
            [&](std::size_t link, const Vector& gradient) { sums[link] += amount * gradient; });
    }
    void push(const Link<double>* links, Vector* v, double amount) const {
        eachLink([&](std::size_t link, const Vector& gradient) {
            v[link] += amount * through(links[link], gradient);
        });
    }
    /// J M^-1 J^T with another row of the same member.
    [[nodiscard]] double coupling(const Link<double>* links, const GeneralRow& other) const {
        double sum = 0;
        const Vector* theirs = other.jacobian.data();
        eachLink([&](std::size_t link, const Vector& gradient) {
            sum += dot(through(links[link], gradient), *theirs++);
        });
        return sum;
    }
    void addTo(Factor<double>& factor) const {
        const auto addPair = [&](std::size_t i, std::size_t k, std::uint32_t block) {
            const bool later = stencil->links[i] > stencil->links[k];
            const Vector down = weight * jacobian[later ? i : k];
            const Vector& across = jacobian[later ? k : i];
            Block<double>& sum = factor.block(block);
            sum[0] += across.x * down;
            sum[1] += across.y * down;
            sum[2] += across.turn * down;
        };
        eachLink([&](std::size_t link, const Vector& gradient) {
            const Vector down = weight * gradient;
            Block<double>& sum = factor.diagonal(link);
            sum[0] += gradient.x * down;
            sum[1].y += gradient.y * down.y;
            sum[1].turn += gradient.y * down.turn;
            sum[2].turn += gradient.turn * down.turn;
        });
        addPair(1, 0, stencil->blocks[0]);
        for (std::size_t i = 2, next = 1; i < stencil->count; ++i) {
            for (std::size_t k = 0; k < i; ++k) {
                addPair(i, k, stencil->blocks[next++]);
            }
        }
    }

private:
    static Vector through(const Link<double>& link, const Vector& impulse) {
        return {link.invMass * impulse.x, link.invMass * impulse.y, link.invInertia * impulse.turn};
    }
};

/// Three rows without bounds: two hold a point of link b to one of link a, and the third is on the
/// angle between them.
template <class Real> struct PointConstraint {
    using Vector = Twist<Real>;

    Planar<Real> armA{};
    Planar<Real> armB{};
    Vector base{};
    Real stiffness{};
    Real turnStiffness{};
    Real turnWeight{}; ///< that in the present factor
    Vector impulse{};
    Vector error{};
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t block = 0;
    bool locked = false; ///< the third row is rigid, and no spring

    [[nodiscard]] Vector rateOf(const Vector* v) const {
        return {(v[b].x - v[b].turn * armB.y) - (v[a].x - v[a].turn * armA.y),
                (v[b].y + v[b].turn * armB.x) - (v[a].y + v[a].turn * armA.x),
                v[b].turn - v[a].turn};
    }
    [[nodiscard]] Vector trial(const Vector& at) const {
        return base - Vector{stiffness * at.x, stiffness * at.y, turnStiffness * at.turn};
    }
    void addImpulse(Vector* sums, const Vector& p) const {
        sums[a] -= Vector{p.x, p.y, (armA.x * p.y - armA.y * p.x) + p.turn};
        sums[b] += Vector{p.x, p.y, (armB.x * p.y - armB.y * p.x) + p.turn};
    }
    void addTo(Factor<Real>& factor) const {
        const Planar<Real> later = a > b ? armA : armB;
        const Planar<Real> earlier = a > b ? armB : armA;
        const auto addOwn = [&](std::size_t link, Planar<Real> arm) {
            const Planar<Real> scaled = stiffness * arm;
            Block<Real>& sum = factor.diagonal(link);
            sum[0].x += stiffness;
            sum[0].turn -= scaled.y;
            sum[1].y += stiffness;
            sum[1].turn += scaled.x;
            sum[2].turn += dot(scaled, arm) + turnWeight;
            return scaled;
        };
        const Planar<Real> down = addOwn(a > b ? a : b, later);
        const Planar<Real> across = addOwn(a > b ? b : a, earlier);
        Block<Real>& sum = factor.block(block);
        sum[0].x -= stiffness;
        sum[0].turn += down.y;
        sum[1].y -= stiffness;
        sum[1].turn -= down.x;
        sum[2] -= Vector{-across.y, across.x, dot(down, earlier) + turnWeight};
    }
};

} // namespace fulcrum::detail
