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

GeneralRow& ContactRows::addRow(const Member& member, double impulse) {
    GeneralRow& row = system_.rows.emplace_back();
    row.stencil = &member.stencil;
    row.impulse = impulse;
    row.high = infinity;
    return row;
}

void ContactRows::addRows(const Member& member, Entry& entry) {
    const Pair& pair = *entry.pair;
    const auto next = [&] { return static_cast<std::uint32_t>(system_.rows.size()); };
    entry.first = next();
    for (std::size_t i = 0; i < pair.pointCount; ++i) {
        addRow(member, pair.impulses.points[i]);
    }
    const std::uint32_t end = next();
    const auto depend = [&](double factor) {
        system_.dependences.push_back(
            {.row = next(), .other = entry.first, .end = end, .factor = factor});
        return next();
    };
    if (pair.grip > 0) {
        entry.friction = depend(pair.grip);
        addRow(member, pair.impulses.friction);
    }
    restate(entry);
    for (GeneralRow& row : std::span(system_.rows).subspan(entry.first)) {
        stiffen(row);
    }
    if (pair.rollingFriction > 0) {
        entry.rolling = depend(pair.rollingFriction);
        GeneralRow& row = addRow(member, pair.impulses.rolling);
        row.jacobian = {{{0, 0, -1}, {0, 0, 1}}};
        row.mobility = row.coupling(system_.links.data(), row);
        stiffen(row);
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
        const bool wasRigid = pair.rigidUntil == static_cast<std::uint32_t>(state.stepCount);
        pair.impulses.scale((wasRigid ? pair.excess : 1) / static_cast<float>(scale_.split));
        addRows(members[i],
                entries_.emplace_back(Entry{.pair = &pair, .sinking = sinkingOf(state, pair)}));
    }
    dependenceCount_ = system_.dependences.size();
    few_ = entries_.size() <= fewContacts &&
           (assembly.jointCount == 0 ||
            std::ranges::any_of(std::span(assembly.ids, assembly.jointCount),
                                [&](std::uint32_t id) { return !state.hinges[id].passive; }));
    renew(state, state.def.timeStep);
}

void ContactRows::renew(const State& state, double timeLeft) {
    for (const Entry& entry : std::span(entries_).first(few_ ? entries_.size() : 0)) {
        const auto progressOf = [&](std::size_t side) {
            const std::uint32_t link = system_.rows[entry.first].stencil->links[side];
            const Twist<double>& shift = system_.links[link].shift;
            const Twist<double>& rate = system_.velocities[link];
            return Progress{{{shift.x, shift.y}, shift.turn}, {{rate.x, rate.y}, rate.turn}};
        };
        if (renewPoints(state, *entry.pair, {progressOf(0), progressOf(1)}, timeLeft)) {
            restate(entry);
        }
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

// Bodies that turn together, as a box does with its drum, close on each other along their tangents.
double ContactRows::curveOf(const Entry& entry) const {
    const auto& links = system_.rows[entry.first].stencil->links;
    const double a = system_.before[links[0]].turn;
    const double b = system_.before[links[1]].turn;
    if (a * b <= 0) {
        return 0;
    }
    const Pair& pair = *entry.pair;
    const double inward = dot(pair.arm(1, 0) - pair.arm(0, 0), pair.normal.wide());
    return 0.5 * scale_.h * std::min(a * a, b * b) * std::max(inward, 0.0);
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
        const double curve = curveOf(entry);
        for (std::size_t i = 0; i < pair.pointCount; ++i) {
            if (bouncing_ != bounced) {
                stiffen(rows[i]);
            }
            const double gap = gapOf(entry, i);
            const double closing = pair.rebounds[i] > 0
                                       ? -pair.rebounds[i]
                                       : std::max(gap, 0.0) * (1 / scale_.h) - curve;
            rows[i].impulse = std::min(rows[i].impulse, mostCarried);
            const double depth = pair.rebounds[i] > 0 ? 0 : -gap - slopShare * entry.sinking;
            rows[i].pushOut = rows[i].stiffness *
                              std::clamp(overlapPushRate * depth, 0.0, mostRigidPush * scale_.pace);
            rows[i].base = rows[i].impulse - rows[i].stiffness * closing + rows[i].pushOut;
            rows[i].arrival = pair.steers ? rows[i].stiffness * std::max(closing, 0.0) : 0;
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
            const double landed = row.impulse > 0 ? row.arrival : 0;
            pushed = pushed || (row.pushOut > 0 && row.grip > 0) || landed > 0;
            row.base += landed - std::exchange(row.pushOut, 0);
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
        const bool grounded = system_.rows[entry.first].stencil->links[0] >= system_.dynamicCount();
        const auto softSinking = [&](std::size_t side) {
            return motions.masses[state.bodies[pair.bodies[side]].slot].turn;
        };
        const double turn = grounded ? groundTurn : contactTurn;
        pair.impulses.scale(static_cast<float>(scale_.split));
        pair.excess = 1;
        pair.rigidUntil = static_cast<std::uint32_t>(state.stepCount + 1);
        for (std::size_t i = 0; i < pair.pointCount; ++i) {
            pair.separations[i] = static_cast<float>(gapOf(entry, i));
            // How deep a soft contact would lie under each unit of impulse.
            const double give =
                state.substep() * system_.rows[entry.first + i].mobility / (turn * turn);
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
