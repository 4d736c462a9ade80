// One substep of a mechanism.
#include "joints/evaluate.hpp"
#include "solver/breaking.hpp"
#include "solver/mechanism.hpp"

namespace fulcrum::detail {
namespace {

/// The share of the way that a slow copy goes toward its original in a substep.
constexpr double slowShare = 0.1;

} // namespace

void Mechanism::prepare() {
    receive();
    for (std::size_t i = 0; i < links_.size(); ++i) {
        Link& link = links_[i];
        // A bounce moves its bodies as well.
        if (const Motion& shift = motions_->shifts[link.slot];
            shared && link.dynamic && shift != link.sentShift) {
            link.pose.centre += linearOf(shift) - linearOf(link.sentShift);
            link.pose.angle += static_cast<double>(shift.turn) - link.sentShift.turn;
            link.pose.rotation = rotation(link.pose.angle);
            fresh_ = false;
        }
        Mover& mover = solver_.movers[i];
        mover.invInertia = link.before.invInertia;
        link.before = mover;
        link.freeVelocity = link.drift.linearDecay * mover.velocity + link.drift.linearGain;
        link.freeSpin = link.drift.angularDecay * mover.spin + link.drift.angularGain;
    }
    for (const Member& member : joints_) {
        if (!fresh_ || member.gone) {
            readRows(member);
        }
        aimJoint(member);
    }
    for (const Member& member : contacts_) {
        aimContact(member);
    }
    if (direct_) {
        steady(0);
    }
    restart();
    send();
}

void Mechanism::solve() {
    receive();
    solver_.begin();
    if (direct_) {
        solveDirectly();
    } else {
        solver_.sweep();
        solver_.sweep();
    }
    advance();
    if (!direct_) {
        relax();
    }
    ++substep_;
    for (Member& member : joints_) {
        tallyJoint(member);
    }
    breakOverloaded();
    for (const Member& member : contacts_) {
        tallyContact(member);
    }
    send();
}

void Mechanism::solveDirectly() {
    solver_.solve();
    // A jerk raises the tension at once, and the links need their steadying in the same substep.
    for (int again = 0; again < 3 && !joints_.empty() && steady(2); ++again) {
        restart();
        solver_.begin();
        solver_.solve();
    }
    solver_.shareLoads(state_->stepCount * static_cast<std::uint64_t>(state_->def.substeps) +
                       static_cast<std::uint64_t>(substep_));
    if (!joints_.empty()) {
        followCurves();
        guardEnergy();
    }
}

// Rows are solved for where the substep ends, C(x + h v), not along their tangents, by repeating
// with the same factor (Ryckaert, Ciccotti and Berendsen's SHAKE). Nothing takes speed away
// afterwards, so a swing keeps its energy.
void Mechanism::followCurves() {
    double last = infinity;
    for (int pass = 0; pass < 8; ++pass) {
        const double miss = measureCurves();
        if (miss < tolerance_) {
            return;
        }
        if (!(miss < last)) {
            break;
        }
        solver_.solve();
        if (miss < 10 * tolerance_ || (miss < 1e-4 && miss > 0.5 * last)) {
            return;
        }
        last = miss;
    }
    if (measureCurves() < 1e-4) {
        return;
    }
    followTangents();
}

/// For when the substep is too long for the curves. Tangents add no energy, and project() will mend
/// the error.
void Mechanism::followTangents() {
    for (Equation& equation : solver_.equations) {
        equation.offset = 0;
    }
    solver_.solve();
}

/// Updates each row's offset for the present velocities. Returns the largest error that the old
/// offsets would have left.
double Mechanism::measureCurves() {
    placeTrial(h_);
    double miss = 0;
    for (const Member& member : joints_) {
        if (member.gone) {
            continue;
        }
        std::array<double, maxJointRows> values;
        const std::size_t count = valuesAtTrial(member, values);
        for (std::uint32_t i = 0; i < count; ++i) {
            Equation& equation = solver_.equations[member.first + i];
            const Row& row = rows_[member.first + i];
            if (equation.status == Equation::Status::Off || equation.compliance > 0 ||
                row.role == Row::Role::Sway) {
                continue;
            }
            const double rate = (values[i] - row.coordinate.value) / h_;
            const double offset = rate - solver_.rate(equation);
            if (equation.solved()) {
                miss = std::max(miss, equation.dropped ? 0 : std::abs(offset - equation.offset));
            } else if (equation.status == Equation::Status::Idle) {
                miss = std::max(miss, std::abs(excess(rate, equation.low, equation.high)));
            }
            equation.offset = offset;
        }
    }
    return miss * h_;
}

/// The iterative solver's last pass takes back the speed that closing the errors gave.
void Mechanism::relax() {
    for (const Member& member : joints_) {
        for (std::uint32_t i = member.first; i < member.first + member.rowCount; ++i) {
            Equation& equation = solver_.equations[i];
            if (isRigid(member, i) && equation.compliance > 0) {
                equation.compliance = 0;
                equation.low = equation.low == -infinity ? -infinity : 0;
                equation.high = equation.high == infinity ? infinity : 0;
            }
        }
    }
    solver_.sweep();
}

void Mechanism::placeTrial(double scale) {
    for (std::size_t i = 0; i < links_.size(); ++i) {
        Link& link = links_[i];
        const Mover& mover = solver_.movers[i];
        link.trial.centre = link.pose.centre + scale * mover.velocity;
        link.trial.angle = link.pose.angle + scale * mover.spin;
        link.trial.rotation = mover.spin == 0 ? link.pose.rotation : rotation(link.trial.angle);
    }
}

void Mechanism::advance() {
    placeTrial(h_);
    for (std::size_t i = 0; i < links_.size(); ++i) {
        Link& link = links_[i];
        link.stated = link.pose.rotation;
        link.pose = link.trial;
        link.slowSpin += slowShare * (solver_.movers[i].spin - link.slowSpin);
    }
    fresh_ = false;
    measureGaps();
}

void Mechanism::tallyJoint(Member& member) {
    if (member.gone) {
        return;
    }
    Joint& joint = jointOf(member);
    const double perStep = 1 / state_->def.timeStep;
    Wrench onA;
    Wrench onB;
    bool capped = false;
    for (std::uint32_t i = 0; i < member.rowCount; ++i) {
        const Equation& equation = solver_.equations[member.first + i];
        const Row& row = rows_[member.first + i];
        const double impulse = equation.impulse;
        onA.add(wrenchOf(row.coordinate.gradient[0], impulse));
        onB.add(wrenchOf(row.coordinate.gradient[1], impulse));
        for (std::size_t k = 2; k < member.bodyCount; ++k) {
            joint.reaction.loads[k].add(wrenchOf(row.coordinate.gradient[k], impulse * perStep));
        }
        capped = capped || row.role == Row::Role::Follow;
        if (row.role == Row::Role::Motor) {
            joint.reaction.motorEffort += impulse * perStep;
        } else if (row.role == Row::Role::Sway) {
            joint.slowRates[i] += slowShare * (solver_.rate(equation) - joint.slowRates[i]);
        }
    }
    joint.reaction.loads[0].add({perStep * onA.force, perStep * onA.torque});
    joint.reaction.loads[1].add({perStep * onB.force, perStep * onB.torque});
    const Link& b = links_[member.links[1]];
    const Vec2 arm = joint.def.anchorB.value_or(Vec2{}) - b.pose.localCentre;
    onB.torque -= cross(rotate(b.stated, arm), onB.force);
    const double first = solver_.equations[member.first].impulse;
    joint.reaction.torque += onB.torque * perStep;
    joint.reaction.firstRowForce += first * perStep;

    if (joint.def.breakUnderForce) {
        const Wrench judged{isGeared(joint.def) ? Vec2{first, 0} : onB.force, onB.torque};
        capped = capped || std::holds_alternative<Mouse>(joint.def.kind);
        if (const std::optional<BreakEvent> event = judgeLoad(joint, judged, h_, capped)) {
            overloads_.push_back({&member, *event});
            return;
        }
    }
    if (joint.def.breakUnderError) {
        evaluateAt(member, &Link::pose);
        judgeError(member);
    }
}

// A chain parts at one link, which relieves the rest. So joints that are barely overloaded wait a
// substep for a worse one.
void Mechanism::breakOverloaded() {
    constexpr double grossOverload = 4.0 / 3;
    const auto share = [](const Overload& it) { return it.event.load / it.event.bound; };
    const auto worst = std::ranges::max_element(overloads_, {}, share);
    for (const Overload& overload : overloads_) {
        if (&overload == &*worst || share(overload) > grossOverload) {
            breakJoint(*overload.member, overload.event);
        }
    }
    overloads_.clear();
}

/// On the rows in scratch_.
void Mechanism::judgeError(Member& member) {
    const JointDef& def = jointOf(member).def;
    if (def.breakUnderError) {
        const double error = errorOf(def, scratch_).size;
        if (error > def.maxError) {
            breakJoint(member,
                       {.cause = BreakEvent::Cause::Error, .load = error, .bound = def.maxError});
        }
    }
}

void Mechanism::breakJoint(Member& member, BreakEvent event) {
    member.gone = true;
    readRows(member);
    event.joint = state_->jointId(member.id);
    event.time = state_->time() + substep_ * h_;
    breaks_.push_back(event);
}

} // namespace fulcrum::detail
