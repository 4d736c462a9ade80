// A mechanism's layout, and its traffic with the world and the wide solver.
#include "solver/mechanism.hpp"

#include <numeric>

namespace fulcrum::detail {
namespace {

/// In multiplications for one factorisation. A chain takes under 10 for each row.
double factorBudget(JointSolver choice, double rows) {
    return choice == JointSolver::Direct ? 2e9 : 2e6 + 500 * rows;
}

} // namespace

Mechanism::Mechanism(std::vector<Tie> ties, JointSolver choice)
    : ties_(std::move(ties)), choice_(choice) {
    std::vector<std::uint32_t> bodies;
    for (const Tie& tie : ties_) {
        bodies.insert(bodies.end(), tie.bodies.begin(), tie.bodies.end());
    }
    std::ranges::sort(bodies);
    bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
    links_.resize(bodies.size());
    solver_.movers.resize(bodies.size());

    std::vector<std::array<std::uint32_t, maxJointBodies>> linksOf(ties_.size());
    std::vector<std::vector<std::uint32_t>> tiesOn(bodies.size());
    std::vector<std::uint32_t> sizes;
    for (std::uint32_t t = 0; t < ties_.size(); ++t) {
        sizes.push_back(ties_[t].rowCount);
        for (std::size_t k = 0; k < maxJointBodies; ++k) {
            const auto link = static_cast<std::uint32_t>(
                std::ranges::lower_bound(bodies, ties_[t].bodies[k]) - bodies.begin());
            linksOf[t][k] = link;
            links_[link].body = bodies[link];
            links_[link].dynamic = ties_[t].types[k] == BodyType::Dynamic;
            solver_.movers[link].invMass = links_[link].dynamic ? 1 : 0;
            if (links_[link].dynamic && (tiesOn[link].empty() || tiesOn[link].back() != t)) {
                tiesOn[link].push_back(t);
            }
        }
    }

    const double rows = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    const std::optional<Elimination> elimination =
        choice == JointSolver::Iterative ? std::nullopt
                                         : eliminate(sizes, tiesOn, factorBudget(choice, rows));
    direct_ = elimination.has_value();
    for (std::uint32_t turn = 0; turn < ties_.size(); ++turn) {
        const std::uint32_t t = elimination ? elimination->order[turn] : turn;
        addMember(ties_[t], linksOf[t]);
    }
    rows_.resize(solver_.equations.size());
    if (elimination) {
        solver_.shape(*elimination, sizes);
    }
}

void Mechanism::addMember(const Tie& tie, const std::array<std::uint32_t, maxJointBodies>& links) {
    Member member{.id = tie.id,
                  .first = static_cast<std::uint32_t>(solver_.equations.size()),
                  .rowCount = tie.rowCount,
                  .bodyCount = tie.bodies[2] != 0 || tie.bodies[3] != 0 ? 4U : 2U,
                  .links = links};
    // A body that plays two roles gets one entry.
    Equation blank;
    for (std::size_t k = 0; k < maxJointBodies; ++k) {
        member.entries[k] = noEntry;
        if (tie.types[k] != BodyType::Static) {
            const auto known = std::span(blank.movers).first(blank.moverCount);
            const auto entry =
                static_cast<std::uint8_t>(std::ranges::find(known, links[k]) - known.begin());
            member.entries[k] = entry;
            blank.movers[entry] = links[k];
            blank.moverCount = std::max(blank.moverCount, static_cast<std::uint8_t>(entry + 1));
        }
    }
    solver_.equations.insert(solver_.equations.end(), tie.rowCount, blank);
    (tie.contact ? contacts_ : joints_).push_back(member);
}

void Mechanism::start(State& state, Motions& motions) {
    state_ = &state;
    motions_ = &motions;
    h_ = state.substep();
    substep_ = 0;
    stalled_ = false;
    surplus_ = 0;
    breaks_.clear();
    loadLinks();
    for (Member& member : joints_) {
        loadJoint(member);
    }
    fresh_ = true;
    for (const Member& member : contacts_) {
        loadContact(member);
    }
    measureStrength();
    if (direct_) {
        project(true);
        measureHeldInertia();
    }
    send();
}

void Mechanism::loadLinks() {
    double farthest = 0;
    for (std::size_t i = 0; i < links_.size(); ++i) {
        Link& link = links_[i];
        const Body& body = state_->bodies[link.body];
        const Mover mover{body.velocity, body.spin, body.invMass, body.invInertia};
        link = {
            .body = link.body,
            .slot = body.slot,
            .dynamic = link.dynamic,
            .pose = {body.centre, body.rotation, body.angle, state_->infos[link.body].localCentre},
            .startCentre = body.centre,
            .startAngle = body.angle,
            .drift = driftOf(*state_, link.body, motions_->loads[body.slot]),
            .before = mover,
            .slowSpin = body.slowSpin};
        link.trial = link.pose;
        solver_.movers[i] = mover;
        if (link.dynamic) {
            motions_->decays[link.slot] = {1, 1, 1};
            motions_->gains[link.slot] = {};
        }
        farthest = std::max(
            {farthest, std::abs(body.centre.x), std::abs(body.centre.y), std::abs(body.angle)});
    }
    tolerance_ = std::max(1e-7, 4e-15 * farthest);
}

void Mechanism::loadJoint(Member& member) {
    Joint& joint = jointOf(member);
    member.gone = false;
    member.arms = {
        length(joint.def.anchorA.value_or(Vec2{}) - links_[member.links[0]].pose.localCentre),
        length(joint.def.anchorB.value_or(Vec2{}) - links_[member.links[1]].pose.localCentre)};
    surplus_ += joint.surplus;
    joint.reaction = {};
    joint.turning = joint.conflicting = false;
    joint.iterative = !direct_;
    for (std::uint32_t i = 0; i < member.rowCount; ++i) {
        solver_.equations[member.first + i].impulse = joint.rowForces[i] * h_;
        solver_.equations[member.first + i].offset = direct_ ? joint.curvatures[i] : 0;
    }
    readRows(member);
    judgeError(member);
    const bool sprung = !joint.def.stiff || std::ranges::any_of(scratch_.all(), [](const Row& row) {
        return row.role == Row::Role::Spring;
    });
    for (std::uint32_t k = 0; k < member.bodyCount && sprung; ++k) {
        links_[member.links[k]].springs += 1;
    }
}

void Mechanism::storeJoint(const Member& member) {
    Joint& joint = jointOf(member);
    joint.surplus = surplus_ / static_cast<double>(joints_.size());
    for (std::uint32_t i = 0; i < member.rowCount; ++i) {
        const Equation& equation = solver_.equations[member.first + i];
        const Row& row = rows_[member.first + i];
        joint.rowForces[i] = equation.impulse / h_;
        joint.curvatures[i] = equation.offset;
        if (equation.status == Equation::Status::Off) {
            continue;
        }
        const bool motor =
            row.role == Row::Role::Motor ||
            (row.role == Row::Role::Follow && std::holds_alternative<Motor>(joint.def.kind));
        joint.turning |= motor && row.speed != 0 &&
                         std::abs(solver_.rate(equation)) > 1e-3 * std::abs(row.speed);
    }
}

// The wide solver works in float. Taking only what it has changed keeps the digits of the rest.
void Mechanism::receive() {
    for (std::size_t i = 0; shared && i < links_.size(); ++i) {
        Link& link = links_[i];
        const Motion& now = motions_->velocities[link.slot];
        if (link.dynamic && now != link.sentVelocity) {
            const Vec2 change = linearOf(now) - linearOf(link.sentVelocity);
            const double spin = static_cast<double>(now.turn) - link.sentVelocity.turn;
            Mover& mover = solver_.movers[i];
            mover.velocity += change;
            mover.spin += spin / (1 + link.addedInertia * link.before.invInertia);
            link.freeVelocity += change;
            link.freeSpin += spin;
        }
    }
}

void Mechanism::send() {
    for (std::size_t i = 0; shared && i < links_.size(); ++i) {
        Link& link = links_[i];
        if (link.dynamic) {
            link.sentVelocity = motionOf(solver_.movers[i].velocity, solver_.movers[i].spin);
            link.sentShift =
                motionOf(link.pose.centre - link.startCentre, link.pose.angle - link.startAngle);
            motions_->velocities[link.slot] = link.sentVelocity;
            motions_->shifts[link.slot] = link.sentShift;
        }
    }
}

void Mechanism::finish(std::span<std::optional<Arrival>> arrivals) {
    receive();
    for (const Member& member : joints_) {
        storeJoint(member);
    }
    if (direct_ && !stalled_) {
        project(false);
    }
    storeGaps();
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const Link& link = links_[i];
        if (link.dynamic) {
            const Mover& mover = solver_.movers[i];
            state_->bodies[link.body].slowSpin = link.slowSpin;
            arrivals[link.slot] = Arrival{link.pose.centre, link.pose.angle, mover.velocity,
                                          mover.spin,       link.jump,       link.jumpAngle};
        }
    }
}

} // namespace fulcrum::detail
