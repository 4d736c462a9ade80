// The narrow phase for a vector of pairs. It follows collision/scalar_meeting.cpp, which takes the
// pairs that this leaves undecided.
#pragma once

#include "base/prefetch.hpp"
#include "collision/manifold_lanes.hpp"
#include "kernels/pair_flags.hpp"

namespace fulcrum::detail {

template <class Width> class MeetingLanes {
    using W = Wide<Width>;
    using Vector = typename W::Vector;
    using Mask = typename W::Mask;
    using Point = typename W::Point;
    using Group = typename W::Group;
    using Shapes = Manifolds<Width>;
    using Manifold = typename Shapes::Manifold;

public:
    template <bool ahead>
    [[gnu::flatten]] static void run(const std::uint32_t* ids, std::size_t count,
                                     PairChange* changes, float* leeways,
                                     const KernelInput& input) {
        Pair waste;
        MeetingLanes lanes(input, waste);
        for (std::size_t first = 0; first < count; first += W::lanes) {
            lanes.leeway_ = Vector{};
            for (std::size_t i = 0; i < W::lanes; ++i) {
                lanes.pairs_[i] = input.pairs + ids[std::min(first + i, count - 1)];
            }
            if (first + 24 <= count) {
                fetch(ids + first, input);
            }
            lanes.load();
            const Mask found = ahead ? lanes.meetAhead() : lanes.meet();
            for (std::size_t i = 0; i < std::min(W::lanes, count - first); ++i) {
                changes[first + i] = static_cast<PairChange>(found[i]);
                leeways[first + i] = lanes.leeway_[i];
            }
        }
    }

private:
    /// Where the bodies are at some time in the step.
    struct Poses {
        Point facingA;
        Point facingB;
        Point offset;
        Vector time;
    };

    MeetingLanes(const KernelInput& input, Pair& waste) : input_(input), waste_(&waste) {}

    /// Asks early for what the next vectors will read.
    static void fetch(const std::uint32_t* ids, const KernelInput& input) {
        for (std::size_t i = 0; i < W::lanes; ++i) {
            fetchLine(&input.pairs[ids[i + 16]].armsA);
            fetchLine(&input.pairs[ids[i + 16]].impulses);
            fetchLine(&input.bodies[input.pairs[ids[i + 8]].bodies[0]]);
            fetchLine(&input.bodies[input.pairs[ids[i + 8]].bodies[1]]);
        }
    }

    static Mask is(PairChange change) { return Mask{} + static_cast<int>(change); }

    template <class Field> [[nodiscard]] Group read(Field Pair::* field) const {
        return W::gather([&](std::size_t i) { return &(pairs_[i]->*field); });
    }

    using Places = std::array<Pair*, W::lanes>;

    /// Lanes that are not wanted go to waste, which is quicker than a branch for each.
    [[nodiscard]] Places placesOf(Mask lanes) const {
        const std::uint32_t wanted = W::setIn(lanes);
        Places places;
        for (std::size_t i = 0; i < W::lanes; ++i) {
            places[i] = ((wanted >> i) & 1U) != 0 ? pairs_[i] : waste_;
        }
        return places;
    }
    template <class Field>
    static void write(Field Pair::* field, const Places& places, const Group& group) {
        W::scatter([&](std::size_t i) { return &(places[i]->*field); }, W::allLanes, group);
    }

    /// In a heap of like bodies, the hulls are those that are loaded already.
    void loadHulls(Vector ids, Mask& loaded, typename Shapes::Hulls& hulls) const {
        if (W::setIn(W::bitsIn(ids) != loaded) != 0) {
            loaded = W::bitsIn(ids);
            Shapes::load(hulls, [&](std::size_t i) -> const Hull& {
                return input_.hulls[static_cast<std::uint32_t>(loaded[i])];
            });
        }
    }

    void load() {
        const auto body = [&](std::size_t i, std::size_t side) -> const Body& {
            return input_.bodies[pairs_[i]->bodies[side]];
        };
        const Group poseA =
            W::transpose([&](std::size_t i) { return W::narrowed(&body(i, 0).centre); });
        const Group change = W::transpose([&](std::size_t i) {
            return W::narrowedChange(&body(i, 0).centre, &body(i, 1).centre);
        });
        start_ = {poseA.second, poseA.second + change.second, change.first, Vector{}};
        const Group relative = W::transpose([&](std::size_t i) {
            return W::narrowedChange(&body(i, 0).velocity, &body(i, 1).velocity);
        });
        velocity_ = relative.first;
        spinA_ =
            W::transpose([&](std::size_t i) { return W::narrowed(&body(i, 0).velocity); }).second.x;
        spinB_ = spinA_ + relative.second.x;
        const Point hulls = read(&Pair::bodies).second;
        loadHulls(hulls.x, hullsA_, a_);
        loadHulls(hulls.y, hullsB_, b_);
        turning_ = W::abs(spinA_) * a_.sweep + W::abs(spinB_) * b_.sweep;
        travel_ = input_.timeStep * (W::sqrt(dot(velocity_, velocity_)) + turning_);
        near_ = W::min(W::max(marginShare * W::min(a_.sweep + a_.radius, b_.sweep + b_.radius),
                              W::all(input_.pace * touchingGap)),
                       W::all(input_.pace * static_cast<float>(contactMargin)));
        status_ = read(&Pair::approach);
        surface_ = read(&Pair::surface);
    }

    [[nodiscard]] Vector margin() const { return near_ + travel_; }

    [[nodiscard]] Manifold collideAt(const Poses& poses, Vector within) const {
        return Shapes::collide(a_, b_, unrotate(poses.facingA, poses.offset),
                               unrotate(poses.facingA, poses.facingB), within);
    }

    /// The fastest that the gap along a manifold's normal can close.
    [[nodiscard]] Vector closingSpeed(const Poses& poses, const Manifold& manifold) const {
        return turning_ - dot(velocity_, rotate(poses.facingA, manifold.normal));
    }

    Mask meet() {
        const PairFlags<Width> flags(status_);
        const Mask own = flags.takes(Route::Wide);
        // For the others, this only rules out a contact, so it allows for its own rounding, and
        // for a fall.
        const float fall = static_cast<float>(earthGravity) * input_.timeStep * input_.timeStep;
        const Vector doubt = own ? Vector{} : W::all(1e-3F + input_.pace * fall);
        const Manifold manifold = collideAt(start_, margin() + doubt);
        const Vector gap = W::min(manifold.separations[0], manifold.separations[1]) - doubt;
        // A quick body may only be passing close by.
        const Mask passing = ~flags.touching() & (travel_ > 2 * near_);
        const Mask wayOff = gap > (passing ? W::all(touchingGap) : near_);
        const Mask misses = wayOff & ~flags.takes(Route::Wary) &
                            (input_.timeStep * closingSpeed(start_, manifold) < gap);
        const Mask meets = (gap <= margin()) & ~misses;
        // Between loose bodies a short way apart, the contact of now is as good, and far cheaper.
        const Mask later =
            meets & wayOff &
            ((travel_ > 0.25F * W::min(a_.thickness, b_.thickness)) | (surface_.second.x > 0));
        const Mask whirls = input_.timeStep * W::max(W::abs(spinA_), W::abs(spinB_)) > 1.5F;
        const Mask undecided =
            own ? later & whirls : meets | (flags.pointCount() != 0) | flags.takes(Route::Scalar);
        const Mask change = keep(start_, manifold, meets, ~(later | undecided));
        const Vector thickness = W::min(a_.thickness, b_.thickness);
        // Pairs that are far apart are still looked at now and then, to see if they have parted.
        const Vector clear =
            W::min(manifold.distance - doubt - near_, W::max(thickness, W::all(0.05F)));
        leeway_ = later | undecided ? Vector{} : meets ? leeway_ : clear;
        return undecided ? is(PairChange::Undecided) : later ? is(PairChange::Ahead) : change;
    }

    // Conservative advancement, as in timeOfImpact().
    Mask meetAhead() {
        constexpr float closeEnough = 5e-4F;
        Vector time{};
        Mask meets = ~Mask{};
        for (int pass = 0;; ++pass) {
            const Poses poses{rotate(W::rotation(time * spinA_), start_.facingA),
                              rotate(W::rotation(time * spinB_), start_.facingB),
                              start_.offset + time * velocity_, time};
            const Manifold manifold = collideAt(poses, margin());
            const Vector closing = closingSpeed(poses, manifold);
            const Mask wayOff = (manifold.distance >= closeEnough) & meets;
            meets &= ~(wayOff & (closing * (input_.timeStep - poses.time) < manifold.distance));
            if (W::setIn(wayOff & meets) == 0 || pass == 8) {
                return keep(poses, manifold, meets, ~Mask{});
            }
            const Vector wait = (manifold.distance - closeEnough / 2) / closing;
            time = wayOff & meets ? time + wait : time;
        }
    }

    /// Stores the points of the lanes that are `settled`, and says what has changed.
    Mask keep(const Poses& poses, const Manifold& manifold, Mask meets, Mask settled) {
        const Mask first = meets & (manifold.separations[0] <= margin());
        const Mask second = meets & (manifold.separations[1] <= margin());
        const Mask any = first | second;
        const Mask had = PairFlags<Width>(status_).pointCount() != 0;
        if (const Mask lanes = settled & (any | had); W::setIn(lanes) != 0) {
            const Mask two = first & second;
            const Point onA = choose(first, manifold.onA[0], manifold.onA[1]);
            const Vector gap = first ? manifold.separations[0] : manifold.separations[1];
            store(poses, rotate(poses.facingA, manifold.normal),
                  {rotate(poses.facingA, onA),
                   rotate(poses.facingA, choose(two, manifold.onA[1], onA))},
                  {gap, two ? manifold.separations[1] : gap}, -(any + two), lanes);
        }
        return any != had ? is(PairChange::Points)
               : any      ? is(PairChange::None)
                          : is(PairChange::Apart);
    }

    /// A single point is given twice.
    void store(const Poses& poses, Point normal, const Group& armsA, Point gaps, Mask count,
               Mask lanes) {
        const Group armsB{armsA.first + gaps.x * normal - poses.offset,
                          armsA.second + gaps.y * normal - poses.offset};
        // Each point's velocity: along the normal, and across it.
        const auto motionAt = [&](Point armA, Point armB) {
            return unrotate(normal, velocity_ + perp(spinB_ * armB - spinA_ * armA));
        };
        const Point p = motionAt(armsA.first, armsB.first);
        const Point q = motionAt(armsA.second, armsB.second);
        const Point separations = gaps - poses.time * Point{p.x, q.x};
        const auto approachAt = [&](Vector separation, Vector speed) {
            return separation < touchingGap - speed * input_.timeStep ? -speed : Vector{};
        };
        const Vector approach = W::max(
            W::max(approachAt(separations.x, p.x), approachAt(separations.y, q.x)), Vector{});
        const Mask sticks = W::abs(q.y + surface_.second.y) < static_cast<float>(stickingSpeed);
        const Vector least = W::min(separations.x, separations.y);
        const PairFlags<Width> flags(status_);

        const Places places = placesOf(lanes);
        write(&Pair::impulses, places, carriedImpulses(normal, armsB, count));
        write(&Pair::armsA, places, armsA);
        write(&Pair::armsB, places, armsB);
        write(&Pair::normal, places, {normal, separations});
        write(&Pair::approach, places,
              {{approach, sticks ? surface_.first.y : surface_.first.x},
               {least, flags.withPointCount(count)}});
        const Mask rests = flags.touching() & (approach < input_.hitSpeed) & (least <= partingGap) &
                           (surface_.first.x == surface_.first.y) & (poses.time == 0) & lanes &
                           (count != 0);
        const Vector share = count == 2 ? W::all(2 * leewayShare) : W::all(leewayShare);
        leeway_ = rests ? W::min(share * W::min(a_.thickness, b_.thickness), W::all(mostLeeway))
                        : Vector{};
    }

    [[nodiscard]] Group carriedImpulses(Point normal, const Group& armsB, Mask count) const {
        const Mask before = PairFlags<Width>(status_).pointCount();
        const auto [pushes, rubs] = read(&Pair::impulses);
        const Point old = read(&Pair::armsB).first;
        const Point toFirst = armsB.first - old;
        const Point toSecond = armsB.second - old;
        const Mask onFirst = (count == 1) | (dot(toFirst, toFirst) < dot(toSecond, toSecond));
        const Vector load = pushes.x + pushes.y;
        const Point moved = choose(onFirst, Point{load, Vector{}}, Point{Vector{}, load});
        const Mask alike =
            (before != 0) & (count != 0) & (dot(normal, read(&Pair::normal).first) > 0.7F);
        return {choose(alike, choose(before == count, pushes, moved), Point{}),
                choose(alike, rubs, Point{})};
    }

    const KernelInput& input_;
    std::array<Pair*, W::lanes> pairs_;
    Pair* waste_;
    typename Shapes::Hulls a_;
    typename Shapes::Hulls b_;
    Mask hullsA_ = ~Mask{};
    Mask hullsB_ = ~Mask{};
    Poses start_;
    Point velocity_; // of B from A
    Vector spinA_;
    Vector spinB_;
    Vector turning_; // the most that spins add to a closing speed
    Vector travel_;  // the most that the gap can close in a step
    Vector near_;    // the contact margin
    Vector leeway_{};
    Group status_;
    Group surface_;
};

} // namespace fulcrum::detail
