#include "collision/continuous.hpp"

#include "collision/pairs.hpp"

namespace fulcrum::detail {
namespace {

double turningSpeed(const Flight& flight) {
    double farthest = 0;
    for (const Vec2 vertex : flight.convex->core()) {
        farthest = std::max(farthest, dot(vertex, vertex));
    }
    return std::abs(flight.spin) * std::sqrt(farthest);
}

/// A small disc in the middle of a part. It meets nothing in ordinary resting or sliding contact.
Convex kernelOf(const Hull& hull, double thickness) {
    return {.vertices = {hull.middle()}, .count = 1, .radius = 0.25 * thickness};
}

bool isImmovable(const Body& wall, const Body& body) {
    return wall.isWall() && crushingRatio * wall.invMass < body.invMass;
}
bool carries(const Body& wall, const Body& body) { return wall.awake() && isImmovable(wall, body); }

/// The flight that has just ended, over a time of 1, with `origin` as zero.
Flight lastFlight(const Body& body, const Convex& convex, const Travel& travel, Vec2 origin) {
    const Pose start{body.centre - origin - travel.shift, rotation(-travel.turn) * body.rotation};
    return {&convex, start, travel.shift, travel.turn};
}

/// Whether a point starts outside an obstacle, and heads into it.
bool pressesOn(const Flight& point, const Flight& obstacle) {
    const Convex start = transformed(*point.convex, point.start);
    const Separation gap = separationOf(transformed(*obstacle.convex, obstacle.start), start);
    const Vec2 shift = point.at(1).toWorld(point.convex->vertices[0]) - start.vertices[0];
    return gap.distance > 0 && dot(obstacle.velocity - shift, gap.normal) > gap.distance;
}

double shareAgainst(const Flight& whole, const Convex& kernel, const Flight& obstacle) {
    Flight middle = whole;
    middle.convex = &kernel;
    std::optional<double> deep = timeOfImpact(obstacle, middle, 1);
    if (deep == 0.0) {
        // It starts deep already. Then only its very centre is kept from crossing.
        Convex centre = kernel;
        centre.radius = 0;
        middle.convex = &centre;
        deep = timeOfImpact(obstacle, middle, 1);
        if (deep == 0.0 && pressesOn(middle, obstacle)) {
            return 0;
        }
    }
    if (!deep || *deep == 0) {
        return 1;
    }
    const double first = timeOfImpact(obstacle, whole, *deep).value_or(0);
    return first > 0 ? first : *deep / 2;
}

double shareAgainst(const State& state, const Part& part, const Part& other,
                    std::span<const Travel> travels) {
    const Body& body = state.bodies[part.body];
    const Body& obstacle = state.bodies[other.body];
    const Travel& travel = travels[body.slot];
    // Going back opens a link's joints, so it is kept for what the link could really get through.
    if (body.jointed &&
        state.hulls[other.hull].thickness > length(travel.shift) + 2 * body.thickness) {
        return 1;
    }
    const Convex& convex = state.hulls[part.hull].convex;
    return shareAgainst(
        lastFlight(body, convex, travel, body.centre),
        kernelOf(state.hulls[part.hull], body.thickness),
        lastFlight(obstacle, state.hulls[other.hull].convex, travels[obstacle.slot], body.centre));
}

} // namespace

// Conservative advancement: the gap cannot close faster than the speed along its normal plus what
// turning adds, so a step of gap over that speed never passes the impact.
std::optional<double> timeOfImpact(const Flight& a, const Flight& b, double duration) {
    constexpr double closeEnough = 2e-4;
    const double turning = turningSpeed(a) + turningSpeed(b);
    double time = 0;
    for (int pass = 0; pass < 32; ++pass) {
        const Separation gap =
            separationOf(transformed(*a.convex, a.at(time)), transformed(*b.convex, b.at(time)));
        if (gap.distance < closeEnough) {
            break;
        }
        const double closing = dot(a.velocity - b.velocity, gap.normal) + turning;
        if (closing * (duration - time) < gap.distance) {
            return {};
        }
        time += (gap.distance - closeEnough / 2) / closing;
    }
    return time;
}

bool passedNearObstacle(const State& state, const Body& body, const Travel& travel) {
    Bounds path{body.centre, body.centre};
    path.include(body.centre - travel.shift);
    return body.bullet ||
           state.grid.holdsAny(path.padded(body.sweep + 0.25 * body.thickness), Grid::Fixed);
}

void markOvertaken(State& state, std::uint32_t index) {
    const Body& wall = state.bodies[index];
    state.eachPair(index, [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        const std::size_t side = pair.sideOf(index);
        Body& body = state.bodies[pair.bodies[1 - side]];
        const double travel =
            state.def.timeStep * length(wall.velocityAt(body.centre - wall.centre));
        if (!pair.sensing && body.awake() && 4 * travel > body.thickness &&
            distanceTo(state.hulls[pair.hulls[side]], wall.frame().toLocal(body.centre)) <
                2 * travel + body.reach) {
            body.pressed = true;
        }
    });
}

SetBack findSetBack(const State& state, std::uint32_t index, std::span<const Travel> travels) {
    const Body& body = state.bodies[index];
    const Travel& travel = travels[body.slot];
    double share = 1;
    double ifCarried = 1;
    std::uint32_t obstacle = none;
    bool alone = true; // else that obstacle could carry it through another
    state.eachPart(index, [&](std::uint32_t id) {
        const Part& part = state.parts[id];
        if (!part.solid || part.oneWay || part.meetsNothing()) {
            return;
        }
        const Hull& hull = state.hulls[part.hull];
        const auto meet = [&](std::uint32_t otherId) {
            const Part& other = state.parts[otherId];
            const Body& wall = state.bodies[other.body];
            if (other.solid && !other.oneWay && (body.bullet || isImmovable(wall, body)) &&
                mayPair(state, part, other)) {
                // Just going back helps only against something slower than the body itself.
                const bool slower = length(travels[wall.slot].shift) < 0.5 * length(travel.shift);
                const double own =
                    slower || carries(wall, body) ? shareAgainst(state, part, other, travels) : 1;
                share = slower ? std::min(share, own) : share;
                ifCarried = std::min(ifCarried, own);
                alone = alone && (obstacle == none || obstacle == other.body);
                obstacle = other.body;
            }
        };
        // The middle of the part stays this near to the path of the body's centre.
        Bounds path{body.centre, body.centre};
        path.include(body.centre - travel.shift);
        state.grid.search(path.padded(hull.sweep + 0.25 * body.thickness), meet,
                          body.bullet ? Grid::Slow : Grid::Fixed);
    });
    const bool carried = ifCarried < 1 && alone && carries(state.bodies[obstacle], body);
    return carried ? SetBack{index, ifCarried, obstacle} : SetBack{index, share};
}

void setBack(State& state, const SetBack& back, std::span<const Travel> travels) {
    Body& body = state.bodies[back.body];
    const double rest = 1 - back.share;
    body.centre -= rest * travels[body.slot].shift;
    body.angle -= rest * travels[body.slot].turn;
    Vec2 velocity;
    if (back.carrier != none) {
        const Body& carrier = state.bodies[back.carrier];
        const Travel& travel = travels[carrier.slot];
        const Vec2 arm = rotate(rotation(rest * travel.turn),
                                body.centre - carrier.centre + rest * travel.shift);
        body.centre = carrier.centre + arm;
        body.angle += rest * travel.turn;
        velocity = carrier.velocityAt(arm);
    }
    body.rotation = rotation(body.angle);
    if (back.share == 0) {
        // With the same speed it would be put back again, for ever.
        body.velocity = velocity;
        body.spin = body.slowSpin = 0;
    }
}

} // namespace fulcrum::detail
