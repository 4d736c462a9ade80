#include "collision/renewal.hpp"

#include "collision/scalar_meeting.hpp"
#include "collision/seams.hpp"

namespace fulcrum::detail {
namespace {

/// For each of the pair's points, the manifold's that replaces it, which may be past its last.
std::array<std::size_t, 2> heirsOf(const Pair& pair, const Manifold& manifold, Rotation facing) {
    const auto offset = [&](std::size_t i) {
        return length(rotate(facing, manifold.points[0].onA) - pair.arm(0, i));
    };
    const bool swapped = pair.pointCount == 1 ? manifold.gap() < manifold.points[0].separation
                                              : manifold.count == 1 && offset(1) < offset(0);
    return {swapped ? 1U : 0U, swapped ? 0U : 1U};
}

/// The impulse so far stays the same vector, so that forces still add up.
void turnNormal(Pair& pair, Vec2 normal) {
    const Vec2 old = pair.normal.wide();
    const double load = pair.totals.normal();
    const Vec2 impulse = load * old + pair.totals.friction * perp(old);
    for (float& total : pair.totals.points) {
        total *= load > 0 ? static_cast<float>(std::max(dot(impulse, normal), 0.0) / load) : 0;
    }
    pair.totals.friction = static_cast<float>(cross(normal, impulse));
    pair.normal = Short2::of(normal);
}

/// What the bodies' travels add to the gap at a point.
double openingOf(const Pair& pair, std::size_t point, const Travel& a, const Travel& b) {
    return dot(b.shift + b.turn * perp(pair.arm(1, point)) - a.shift -
                   a.turn * perp(pair.arm(0, point)),
               pair.normal.wide());
}

/// How far ahead to look. A pair that is still some way off needs the contact that it will have
/// when it meets, and each look tells better when that is.
std::optional<double> timeToLook(const Pair& pair, const std::array<Progress, 2>& bodies,
                                 double margin, double timeLeft) {
    double least = infinity;
    double soonest = infinity;
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        const double gap = pair.separations[i] + openingOf(pair, i, bodies[0].made, bodies[1].made);
        const double closing = -openingOf(pair, i, bodies[0].rate, bodies[1].rate);
        least = std::min(least, gap);
        soonest = closing > 0 ? std::min(soonest, gap / closing) : soonest;
    }
    if (least > (pair.touching ? margin : touchDistance) && soonest <= timeLeft) {
        return soonest;
    }
    return least <= margin ? std::optional(0.0) : std::nullopt;
}

} // namespace

bool renewPoints(const State& state, Pair& pair, const std::array<Progress, 2>& bodies,
                 double timeLeft) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const double margin = marginOf(state, pair);
    const std::optional<double> wait = timeToLook(pair, bodies, margin, timeLeft);
    if (!wait || pair.steers || state.parts[pair.parts[0]].oneWay ||
        state.parts[pair.parts[1]].oneWay) {
        return false;
    }
    const auto travelOf = [&](const Progress& body) {
        return Travel{body.made.shift + *wait * body.rate.shift,
                      body.made.turn + *wait * body.rate.turn};
    };
    const Travel ofA = travelOf(bodies[0]);
    const Travel ofB = travelOf(bodies[1]);
    const Pose poseA{ofA.shift, rotation(ofA.turn) * a.rotation};
    const Pose poseB{b.centre - a.centre + ofB.shift, rotation(ofB.turn) * b.rotation};
    const Pose visitor = seenFrom(poseA, poseB);
    Manifold manifold =
        collide(state.hulls[pair.hulls[0]], state.hulls[pair.hulls[1]], visitor, 2 * margin);
    if (manifold.count > 0) {
        dropCoveredPoints(state, pair, visitor, 2 * margin, manifold);
    }
    if (manifold.count > 0) {
        turnNormal(pair, rotate(poseA.rotation, manifold.normal));
    } else if (hasSeams(state, pair)) {
        // It has run on to the next tile, which may have no points yet, and keeps its floor.
        return false;
    }
    const std::array heirs = heirsOf(pair, manifold, poseA.rotation);
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        double gap = 2 * margin;
        if (heirs[i] < manifold.count) {
            const Vec2 arm = rotate(poseA.rotation, manifold.points[heirs[i]].onA);
            gap = manifold.points[heirs[i]].separation;
            pair.armsA[i] = Short2::of(arm);
            pair.armsB[i] =
                Short2::of(arm + gap * pair.normal.wide() + (poseA.position - poseB.position));
        }
        pair.separations[i] = static_cast<float>(gap + pair.excuse - openingOf(pair, i, ofA, ofB));
    }
    return true;
}

} // namespace fulcrum::detail
