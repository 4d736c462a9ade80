// Turns a joint's rows into equations: softness, limits, motors and bounds, once for all kinds.
#include "joints/evaluate.hpp"
#include "solver/mechanism.hpp"
#include "solver/softness.hpp"

namespace fulcrum::detail {
namespace {

/// A stop outlasts a motor with no bound of its own by this factor.
constexpr double stopOverMotor = 100;

bool takesJointBounds(const JointDef& def, const Row& row) {
    // A soft joint that breaks under force does so instead of yielding.
    return row.role == Row::Role::Follow ||
           (row.role == Row::Role::Hold && isSoft(def) &&
            (!def.breakUnderForce || std::holds_alternative<Mouse>(def.kind)));
}

} // namespace

void Mechanism::evaluateAt(const Member& member, JointBody Link::* pose) {
    const Joint& joint = jointOf(member);
    const JointFrame frame{{links_[member.links[0]].*pose, links_[member.links[1]].*pose,
                            links_[member.links[2]].*pose, links_[member.links[3]].*pose},
                           joint.def.anchorA.value_or(Vec2{}),
                           joint.def.anchorB.value_or(Vec2{})};
    evaluate(*state_, joint, frame, scratch_);
}

std::size_t Mechanism::valuesAtTrial(const Member& member, std::span<double> values) {
    // A plain pivot is the commonest joint, and its values need no Jacobian.
    if (const JointDef& def = jointOf(member).def;
        member.rowCount == 2 && std::holds_alternative<Pivot>(def.kind)) {
        const JointFrame frame{{links_[member.links[0]].trial, links_[member.links[1]].trial},
                               def.anchorA.value_or(Vec2{}),
                               def.anchorB.value_or(Vec2{})};
        const Vec2 gap = frame.between(frame.anchorA(), frame.anchorB());
        values[0] = gap.x;
        values[1] = gap.y;
        return 2;
    }
    evaluateAt(member, &Link::trial);
    const std::size_t count = std::min<std::size_t>(scratch_.all().size(), member.rowCount);
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = scratch_.all()[i].coordinate.value;
    }
    return count;
}

void Mechanism::readRows(const Member& member) {
    scratch_.clear();
    if (!member.gone) {
        evaluateAt(member, &Link::pose);
    }
    for (std::uint32_t i = 0; i < member.rowCount; ++i) {
        Equation& equation = solver_.equations[member.first + i];
        if (i < scratch_.all().size()) {
            rows_[member.first + i] = scratch_.all()[i];
            setJacobian(member, member.first + i);
        } else {
            // A row that holds nothing.
            rows_[member.first + i] = {.min = -infinity, .max = infinity};
            equation.jacobian = {};
        }
    }
}

void Mechanism::setJacobian(const Member& member, std::uint32_t row) {
    Equation& equation = solver_.equations[row];
    const Coordinate& coordinate = rows_[row].coordinate;
    std::uint8_t filled = 0;
    for (std::size_t k = 0; k < member.bodyCount; ++k) {
        const std::uint8_t entry = member.entries[k];
        if (entry == filled) {
            equation.jacobian[filled++] = coordinate.gradient[k];
        } else if (entry != noEntry) {
            equation.jacobian[entry].linear += coordinate.gradient[k].linear;
            equation.jacobian[entry].angular += coordinate.gradient[k].angular;
        }
    }
}

void Mechanism::aimJoint(const Member& member) {
    const JointDef& def = jointOf(member).def;
    bool bounded = false;
    for (std::uint32_t index = member.first; index < member.first + member.rowCount; ++index) {
        Equation& equation = solver_.equations[index];
        const Row& row = rows_[index];
        equation.status = Equation::Status::Exact;
        equation.bound = Equation::Bound::Free;
        equation.cap = infinity;
        equation.compliance = 0;
        equation.blockSize = 0;
        equation.near = false;
        switch (row.role) {
        case Row::Role::Hold:
            aimHold(member, index);
            break;
        case Row::Role::Spring:
            aimSpring(member, index, row.coordinate.value, true);
            break;
        case Row::Role::Motor:
            aimMotor(index, row.effort);
            break;
        case Row::Role::Follow:
            aimMotor(index, infinity);
            break;
        case Row::Role::Sway:
            equation.status = Equation::Status::Off;
            break;
        }
        if (equation.status == Equation::Status::Off && (row.role != Row::Role::Sway || !direct_)) {
            equation.impulse = 0;
        }
        bounded = bounded || takesJointBounds(def, row);
    }
    if (isSoft(def)) {
        coupleSoftRows(member);
    }
    if (bounded && (def.maxForce < infinity || def.maxTorque < infinity)) {
        capJoint(member);
    }
}

void Mechanism::aimHold(const Member& member, std::uint32_t index) {
    Equation& equation = solver_.equations[index];
    const Row& row = rows_[index];
    const double value = row.coordinate.value;
    const double error = excess(value, row.min, row.max);
    const bool range = row.min != row.max;
    const bool soft = isSoft(jointOf(member).def);
    if (range && (soft ? error == 0 : row.min == -infinity && row.max == infinity)) {
        equation.status = Equation::Status::Off;
        return;
    }
    if (range) {
        equation.bound = Equation::Bound::Yield;
        equation.cap = stopOverMotor * yieldOf(row.measure, 0);
        equation.near = std::min(value - row.min, row.max - value) < 1e-3;
    }
    if (soft) {
        aimSpring(member, index, error, false);
        if (range) {
            (error > 0 ? equation.low : equation.high) = error > 0 ? -infinity : infinity;
        }
        return;
    }
    // An error that is there already is kept, not chased: project() removes it without speed.
    equation.low = range ? std::min(row.min - value, 0.0) / h_ : 0;
    equation.high = range ? std::max(row.max - value, 0.0) / h_ : 0;
    if (!direct_ && error != 0) {
        // As game engines do: a stiff, well damped spring, at a quarter of the substep rate.
        constexpr double turn = pi / 2;
        constexpr double resistance = turn * (4 + turn);
        const double wanted = -error * turn * turn / (resistance * h_);
        equation.compliance = solver_.mobility(equation) / resistance;
        equation.low = range && error > 0 ? -infinity : wanted;
        equation.high = range && error < 0 ? infinity : wanted;
    }
}

void Mechanism::aimSpring(const Member& member, std::uint32_t index, double stretch,
                          bool ownSpring) {
    Equation& equation = solver_.equations[index];
    const Row& row = rows_[index];
    const JointDef& def = jointOf(member).def;
    double rate = 0;
    double mobility = 0;
    double crowd = 1;
    for (std::size_t i = 0; i < equation.moverCount; ++i) {
        const Link& link = links_[equation.movers[i]];
        const Gradient& gradient = equation.jacobian[i];
        rate += dot(gradient.linear, link.before.velocity) + gradient.angular * link.before.spin;
        mobility += RowSolver::through(link.before, gradient, gradient);
        crowd = std::max(crowd, link.dynamic ? link.springs : 1);
    }
    const SpringTerms terms = ownSpring ? springTerms(row.frequency, row.damping, h_, crowd)
                                        : springTerms(def.frequency, def.damping, h_, crowd);
    const double pull = terms.stretch * stretch + terms.before * rate;
    equation.low = equation.high = -pull / terms.after;
    equation.compliance = mobility / terms.after;
    equation.offset = 0;
    // For coupleSoftRows: the damping term, and the rate that the row would reach by itself.
    equation.factor = terms.after;
    equation.start = (rate - pull) / (1 + terms.after);
}

void Mechanism::aimMotor(std::uint32_t index, double effort) {
    Equation& equation = solver_.equations[index];
    const Row& row = rows_[index];
    equation.low = equation.high = row.speed;
    const double yield = yieldOf(row.measure, row.speed);
    equation.bound = effort < infinity ? Equation::Bound::Given : Equation::Bound::Yield;
    equation.cap = effort < infinity ? effort * h_ : yield;
}

// A soft joint's rows share one effective mass matrix, so it is the same spring in all directions.
// They also share maxError: where they would close faster, the damper stiffens until they do not.
void Mechanism::coupleSoftRows(const Member& member) {
    const auto isSprung = [&](std::uint32_t i) {
        return rows_[i].role == Row::Role::Hold &&
               solver_.equations[i].status != Equation::Status::Off;
    };
    const std::uint32_t end = member.first + member.rowCount;
    std::array<double, 2> closing{};
    for (std::uint32_t i = member.first; i < end; ++i) {
        const double rate = solver_.equations[i].start;
        if (isSprung(i) &&
            rate * excess(rows_[i].coordinate.value, rows_[i].min, rows_[i].max) < 0) {
            closing[rows_[i].measure == Measure::Length ? 0 : 1] += rate * rate;
        }
    }
    const double speed = std::sqrt(std::max(closing[0], closing[1]));
    const double haste = std::clamp(speed / std::max(jointOf(member).def.maxError, 1e-9), 1.0, 1e9);
    for (std::uint32_t i = member.first; i < end; ++i) {
        Equation& equation = solver_.equations[i];
        if (!isSprung(i)) {
            continue;
        }
        const double after = equation.factor + (haste - 1) * (1 + equation.factor);
        equation.low *= equation.factor / after;
        equation.high *= equation.factor / after;
        equation.compliance *= equation.factor / after;
        if (rows_[i].min != rows_[i].max) {
            continue;
        }
        equation.blockFirst = member.first;
        equation.blockSize = static_cast<std::uint8_t>(member.rowCount);
        for (std::uint32_t k = member.first; k < end; ++k) {
            double mobility = 0;
            for (std::size_t m = 0; m < equation.moverCount; ++m) {
                mobility +=
                    RowSolver::through(links_[equation.movers[m]].before, equation.jacobian[m],
                                       solver_.equations[k].jacobian[m]);
            }
            const bool mate = isSprung(k) && rows_[k].min == rows_[k].max;
            equation.block[k - member.first] = mate ? mobility / after : 0;
        }
    }
}

void Mechanism::capJoint(const Member& member) {
    const JointDef& def = jointOf(member).def;
    std::uint32_t firstForce = none;
    for (std::uint32_t index = member.first; index < member.first + member.rowCount; ++index) {
        Equation& equation = solver_.equations[index];
        const Row& row = rows_[index];
        double bound = row.measure == Measure::Length ? def.maxForce : def.maxTorque;
        if (isGeared(def)) {
            const double onB = std::abs(row.coordinate.gradient[1].angular);
            bound = std::min(def.maxForce, onB > 0 ? def.maxTorque / onB : infinity);
        }
        if (bound == infinity || equation.status == Equation::Status::Off ||
            !takesJointBounds(def, row)) {
            continue;
        }
        equation.bound = Equation::Bound::Given;
        equation.cap = bound * h_;
        if (row.measure == Measure::Angle) {
            continue;
        }
        if (firstForce == none) {
            firstForce = index;
            continue;
        }
        Equation& first = solver_.equations[firstForce];
        if (index == firstForce + 1 && first.low == first.high && equation.low == equation.high) {
            first.bound = Equation::Bound::Disc;
            equation.bound = Equation::Bound::DiscMate;
        } else {
            equation.bound = Equation::Bound::Remainder;
            equation.parent = firstForce;
            equation.factor = equation.cap;
        }
    }
}

void Mechanism::measureStrength() {
    strength_ = {.radius = 1e-3};
    Bounds extent;
    for (const Link& link : links_) {
        const Body& body = state_->bodies[link.body];
        const double pushed =
            length(link.drift.linearGain) + std::abs(link.drift.angularGain) * body.reach;
        strength_.speed =
            std::max(strength_.speed,
                     length(body.velocity) + std::abs(body.spin) * body.reach + 250 * pushed);
        if (link.dynamic) {
            strength_.mass += 1 / body.invMass;
            strength_.inertia += body.invInertia > 0 ? 1 / body.invInertia : 0;
            strength_.radius = std::max(strength_.radius, body.reach);
            extent.include(body.centre);
        }
    }
    strength_.radius += length(extent.size());
    for (const Member& member : joints_) {
        strength_.radius = std::max({strength_.radius, member.arms[0], member.arms[1]});
    }
}

// A motor with no bound that meets a stop has no answer in physics. So it yields, at an impulse
// that would fling the whole mechanism to several times its speed, and 50 m/s more, in one substep.
double Mechanism::yieldOf(Measure measure, double speed) const {
    const Strength& s = strength_;
    if (measure == Measure::Length) {
        return s.mass * (50 + 4 * (s.speed + std::abs(speed)));
    }
    return (s.inertia + s.mass * s.radius * s.radius) *
           ((50 + 4 * s.speed) / s.radius + 4 * std::abs(speed));
}

} // namespace fulcrum::detail
