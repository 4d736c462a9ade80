#include "collision/renewal.hpp"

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

} // namespace

void renewPoints(const State& state, Pair& pair, const Travel& ofA, const Travel& ofB) {
    const Body& a = state.bodies[pair.bodies[0]];
    const Body& b = state.bodies[pair.bodies[1]];
    const Hull& hullA = state.hulls[pair.hulls[0]];
    const Hull& hullB = state.hulls[pair.hulls[1]];
    const auto opened = [&](std::size_t i) {
        return dot(ofB.shift + ofB.turn * perp(pair.arm(1, i)) - ofA.shift -
                       ofA.turn * perp(pair.arm(0, i)),
                   pair.normal.wide());
    };
    const std::size_t last = pair.pointCount - 1U;
    const double margin =
        std::min(marginOf(hullA, paceOf(state.def)), marginOf(hullB, paceOf(state.def)));
    const double least =
        std::min(pair.separations[0] + opened(0), pair.separations[last] + opened(last));
    // One that is still some way off has the contact that it will have when it meets.
    if (least > (pair.touching ? margin : touchDistance) || state.parts[pair.parts[0]].oneWay ||
        state.parts[pair.parts[1]].oneWay) {
        return;
    }
    const Pose poseA{ofA.shift, rotation(ofA.turn) * a.rotation};
    const Pose poseB{b.centre - a.centre + ofB.shift, rotation(ofB.turn) * b.rotation};
    const Pose visitor{poseA.toLocal(poseB.position), inverse(poseA.rotation) * poseB.rotation};
    Manifold manifold = collide(hullA, hullB, visitor, 2 * margin);
    if (manifold.count > 0 && !a.dynamic()) {
        dropCoveredPoints(state, pair, visitor, 2 * margin, manifold);
    }
    if (manifold.count > 0) {
        turnNormal(pair, rotate(poseA.rotation, manifold.normal));
    } else if (!a.dynamic()) {
        // It has run on to the next tile, which may have no points yet, and keeps its floor.
        return;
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
        pair.separations[i] = static_cast<float>(gap + pair.excuse - opened(i));
    }
}

} // namespace fulcrum::detail
