// Contacts as rigid rows of a mechanism, where they feel all of its stiffness: two for the points,
// one for friction and, if the pair has any, one for rolling friction.
#include "solver/mechanism.hpp"

namespace fulcrum::detail {
namespace {

constexpr std::uint32_t frictionRow = 2;
constexpr std::uint32_t rollingRow = 3;

Coordinate pushAlong(Vec2 direction, Vec2 armA, Vec2 armB) {
    Coordinate out;
    out.gradient[0] = {-direction, -cross(armA, direction)};
    out.gradient[1] = {direction, cross(armB, direction)};
    return out;
}

} // namespace

void Mechanism::loadContact(const Member& member) {
    Pair& pair = state_->pairs[member.id];
    pair.totals = {};
    const Vec2 normal = pair.normal.wide();
    const auto load = [&](std::uint32_t i, const Coordinate& coordinate, float impulse) {
        rows_[member.first + i].coordinate = coordinate;
        setJacobian(member, member.first + i);
        solver_.equations[member.first + i].impulse = impulse;
    };
    for (std::uint32_t i = 0; i < 2; ++i) {
        load(i, pushAlong(normal, pair.arm(0, i), pair.arm(1, i)) + pair.separations[i],
             i < pair.pointCount ? pair.impulses.points[i] : 0);
    }
    load(frictionRow, pushAlong(perp(normal), pair.frictionArm(0), pair.frictionArm(1)),
         pair.impulses.friction);
    if (member.rowCount > rollingRow) {
        Coordinate turn;
        turn.gradient[0].angular = -1;
        turn.gradient[1].angular = 1;
        load(rollingRow, turn, pair.impulses.rolling);
    }
}

void Mechanism::aimContact(const Member& member) {
    const Pair& pair = state_->pairs[member.id];
    for (std::uint32_t i = 0; i < member.rowCount; ++i) {
        Equation& equation = solver_.equations[member.first + i];
        if (i >= frictionRow) {
            equation.bound = Equation::Bound::Friction;
            equation.parent = member.first;
            equation.parentCount = 2;
            equation.factor = i == frictionRow ? pair.grip : pair.rollingFriction;
            equation.low = equation.high = i == frictionRow ? -pair.surface.speed : 0;
            equation.status = equation.factor > 0 ? Equation::Status::Exact : Equation::Status::Off;
        } else {
            const double gap = rows_[member.first + i].coordinate.value;
            const double pushOut = direct_ ? 0 : std::min(-0.05 * gap / h_, 3.0);
            const double rebound = pair.rebounds[i];
            equation.bound = Equation::Bound::Yield;
            equation.cap = 100 * yieldOf(Measure::Length, 0);
            equation.low = gap > 0 ? -gap / h_ : pushOut;
            equation.low = rebound > 0 ? std::max(equation.low, rebound) : equation.low;
            equation.high = infinity;
            equation.near = gap < 1e-3;
            equation.status = i < pair.pointCount ? Equation::Status::Idle : Equation::Status::Off;
        }
        if (equation.status == Equation::Status::Off) {
            equation.impulse = 0;
        }
    }
}

void Mechanism::measureGaps() {
    for (const Member& member : contacts_) {
        const Pair& pair = state_->pairs[member.id];
        for (std::uint32_t i = 0; i < pair.pointCount; ++i) {
            Coordinate& gap = rows_[member.first + i].coordinate;
            gap.value = pair.separations[i];
            for (std::size_t k = 0; k < 2; ++k) {
                const Link& link = links_[member.links[k]];
                gap.value += dot(gap.gradient[k].linear, link.pose.centre - link.startCentre) +
                             gap.gradient[k].angular * (link.pose.angle - link.startAngle);
            }
        }
    }
}

void Mechanism::storeGaps() {
    measureGaps();
    for (const Member& member : contacts_) {
        for (std::uint32_t i = 0; i < 2; ++i) {
            state_->pairs[member.id].separations[i] =
                static_cast<float>(rows_[member.first + i].coordinate.value);
        }
    }
}

void Mechanism::tallyContact(const Member& member) {
    Pair& pair = state_->pairs[member.id];
    const auto keep = [&](std::uint32_t i, float& impulse, float& total) {
        impulse = static_cast<float>(solver_.equations[member.first + i].impulse);
        total += impulse;
    };
    keep(0, pair.impulses.points[0], pair.totals.points[0]);
    keep(1, pair.impulses.points[1], pair.totals.points[1]);
    keep(frictionRow, pair.impulses.friction, pair.totals.friction);
    if (member.rowCount > rollingRow) {
        keep(rollingRow, pair.impulses.rolling, pair.totals.rolling);
    }
}

} // namespace fulcrum::detail
