#include "solver/direct/contact_rows.hpp"

#include "collision/renewal.hpp"

namespace fulcrum::detail {
namespace {

Twist<double> pushAt(Vec2 arm, Vec2 direction) {
    return {direction.x, direction.y, cross(arm, direction)};
}

} // namespace

// A bounce has only one substep in which to get its speed, so nothing may give under it.
void ContactRows::stiffen(GeneralRow& row) const {
    const auto& links = row.stencil->links;
    const double pairMass = 1 / (system_.links[links[0]].invMass + system_.links[links[1]].invMass);
    const double ofIsland = (bouncing_ ? jointStiffness : contactStiffness) * scale_.mass;
    row.stiffness = tamed(std::max(ofIsland, leastContactStiffness * pairMass), row.mobility);
}

GeneralRow& ContactRows::addRow(const Member& member, const Twist<double>& onA,
                                const Twist<double>& onB, double impulse) {
    GeneralRow& row = system_.rows.emplace_back();
    row.stencil = &member.stencil;
    row.jacobian[0] = onA;
    row.jacobian[1] = onB;
    row.impulse = impulse;
    row.high = infinity;
    row.mobility = row.coupling(system_.links.data(), row);
    stiffen(row);
    return row;
}

void ContactRows::addRows(const Member& member, Entry& entry) {
    const Pair& pair = *entry.pair;
    const Vec2 normal = pair.normal.wide();
    const auto next = [&] { return static_cast<std::uint32_t>(system_.rows.size()); };
    entry.first = next();
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        addRow(member, pushAt(pair.arm(0, i), -normal), pushAt(pair.arm(1, i), normal),
               pair.impulses.points[i]);
    }
    const std::uint32_t end = next();
    const auto depend = [&](double factor) {
        system_.dependences.push_back(
            {.row = next(), .other = entry.first, .end = end, .factor = factor});
        return next();
    };
    if (pair.grip > 0) {
        entry.friction = depend(pair.grip);
        addRow(member, pushAt(pair.frictionArm(0), -perp(normal)),
               pushAt(pair.frictionArm(1), perp(normal)), pair.impulses.friction);
    }
    if (pair.rollingFriction > 0) {
        entry.rolling = depend(pair.rollingFriction);
        GeneralRow& row = addRow(member, {0, 0, -1}, {0, 0, 1}, pair.impulses.rolling);
        const double lever = length(pair.arm(1, 0));
        row.stiffness = tamed(row.stiffness * std::max(lever * lever, 1e-12), row.mobility);
    }
}

void ContactRows::load(State& state, const Assembly& assembly) {
    entries_.clear();
    bouncing_ = false;
    system_.dependences.clear();
    substeps_ = state.def.substeps;
    const std::vector<Member>& members = assembly.layout->members;
    for (std::size_t i = assembly.jointCount; i < members.size(); ++i) {
        Pair& pair = state.pairs[assembly.ids[i]];
        pair.totals = {};
        pair.impulses.scale(
            pair.rigidUntil == static_cast<std::uint32_t>(state.stepCount) ? pair.excess : 1);
        addRows(members[i],
                entries_.emplace_back(Entry{.pair = &pair, .sinking = sinkingOf(state, pair)}));
    }
    dependenceCount_ = system_.dependences.size();
    few_ = entries_.size() <= fewContacts &&
           (assembly.jointCount == 0 ||
            std::ranges::any_of(std::span(assembly.ids, assembly.jointCount),
                                [&](std::uint32_t id) { return !state.hinges[id].passive; }));
    renew(state);
}

void ContactRows::renew(const State& state) {
    for (const Entry& entry : std::span(entries_).first(few_ ? entries_.size() : 0)) {
        const auto travelOf = [&](std::size_t side) {
            const Twist<double>& shift =
                system_.links[system_.rows[entry.first].stencil->links[side]].shift;
            return Travel{{shift.x, shift.y}, shift.turn};
        };
        renewPoints(state, *entry.pair, travelOf(0), travelOf(1));
        restate(entry);
    }
}

void ContactRows::restate(const Entry& entry) {
    const Pair& pair = *entry.pair;
    const auto point = [&](GeneralRow& row, Vec2 armA, Vec2 armB, Vec2 direction) {
        row.jacobian[0] = pushAt(armA, -direction);
        row.jacobian[1] = pushAt(armB, direction);
        row.mobility = row.coupling(system_.links.data(), row);
    };
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        point(system_.rows[entry.first + i], pair.arm(0, i), pair.arm(1, i), pair.normal.wide());
    }
    if (entry.friction != none) {
        point(system_.rows[entry.friction], pair.frictionArm(0), pair.frictionArm(1),
              perp(pair.normal.wide()));
    }
}

// A gap follows the same Jacobian as its impulse, which is exact for a rolling wheel.
double ContactRows::gapOf(const Entry& entry, std::size_t point) const {
    double gap = entry.pair->separations[point];
    system_.rows[entry.first + point].eachLink(
        [&](std::size_t link, const Twist<double>& gradient) {
            gap += dot(gradient, system_.links[link].shift);
        });
    return gap;
}

void ContactRows::aim() {
    system_.dependences.resize(dependenceCount_);
    const bool bounced =
        std::exchange(bouncing_, std::ranges::any_of(entries_, [](const Entry& entry) {
                          return std::ranges::max(entry.pair->rebounds) > 0;
                      }));
    const double mostCarried = scale_.mass * (yieldSpeed * scale_.pace + scale_.speed);
    for (const Entry& entry : entries_) {
        const Pair& pair = *entry.pair;
        GeneralRow* rows = &system_.rows[entry.first];
        for (std::size_t i = 0; i < pair.pointCount; ++i) {
            if (bouncing_ != bounced) {
                stiffen(rows[i]);
            }
            const double gap = gapOf(entry, i);
            const double closing =
                pair.rebounds[i] > 0 ? -pair.rebounds[i] : std::max(gap, 0.0) * (1 / scale_.h);
            rows[i].impulse = std::min(rows[i].impulse, mostCarried);
            const double depth = pair.rebounds[i] > 0 ? 0 : -gap - slopShare * entry.sinking;
            rows[i].pushOut = rows[i].stiffness *
                              std::clamp(overlapPushRate * depth, 0.0, mostRigidPush * scale_.pace);
            rows[i].base = rows[i].impulse - rows[i].stiffness * closing + rows[i].pushOut;
        }
        if (entry.friction != none) {
            GeneralRow& row = system_.rows[entry.friction];
            row.base = row.impulse - row.stiffness * pair.surface.speed;
        }
        if (entry.rolling != none) {
            system_.rows[entry.rolling].base = system_.rows[entry.rolling].impulse;
        }
    }
}

bool ContactRows::relax() {
    bool pushed = false;
    for (const Entry& entry : entries_) {
        for (std::size_t i = 0; i < entry.pair->pointCount; ++i) {
            GeneralRow& row = system_.rows[entry.first + i];
            pushed = pushed || (row.pushOut > 0 && row.grip > 0);
            row.base -= std::exchange(row.pushOut, 0);
        }
    }
    return pushed;
}

void ContactRows::tally() {
    const auto impulseAt = [&](std::uint32_t row) {
        return row == none ? 0 : static_cast<float>(system_.rows[row].impulse);
    };
    for (const Entry& entry : entries_) {
        Pair& pair = *entry.pair;
        pair.impulses = {{}, impulseAt(entry.friction), impulseAt(entry.rolling)};
        for (std::uint32_t i = 0; i < pair.pointCount; ++i) {
            pair.impulses.points[i] = impulseAt(entry.first + i);
            pair.totals.points[i] += pair.impulses.points[i];
        }
        pair.totals.friction += pair.impulses.friction;
        pair.totals.rolling += pair.impulses.rolling;
        // A bounce is no load to carry on.
        for (std::uint32_t i = 0; i < pair.pointCount && bouncing_; ++i) {
            system_.rows[entry.first + i].impulse = pair.impulses.points[i] = 0;
        }
    }
}

bool ContactRows::store(const State& state, const Motions& motions) {
    bool strained = false;
    for (const Entry& entry : entries_) {
        Pair& pair = *entry.pair;
        const bool grounded = system_.rows[entry.first].stencil->links[0] >= system_.movers();
        const auto softSinking = [&](std::size_t side) {
            return motions.masses[state.bodies[pair.bodies[side]].slot].turn;
        };
        const double turn = grounded ? groundTurn : contactTurn;
        pair.excess = 1;
        pair.rigidUntil = static_cast<std::uint32_t>(state.stepCount + 1);
        for (std::size_t i = 0; i < pair.pointCount; ++i) {
            pair.separations[i] = static_cast<float>(gapOf(entry, i));
            // How deep a soft contact would lie under each unit of impulse.
            const double give = scale_.h * system_.rows[entry.first + i].mobility / (turn * turn);
            const double sag = give * pair.totals.points[i] / substeps_;
            strained = strained || 2 * sag > std::min(softSinking(0), softSinking(1));
            pair.excess = std::max(
                pair.excess, static_cast<float>(give * pair.impulses.points[i] / entry.sinking));
        }
        pair.impulses.scale(1 / pair.excess);
    }
    return strained;
}

} // namespace fulcrum::detail
