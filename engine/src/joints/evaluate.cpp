#include "joints/evaluate.hpp"

#include "joints/hinge.hpp"
#include "joints/kinds.hpp"

namespace fulcrum::detail {
namespace {

double rateOf(const State& state, const Joint& joint, const Coordinate& coordinate) {
    double rate = 0;
    for (std::size_t i = 0; i < maxJointBodies; ++i) {
        const Body& body = state.bodies[joint.bodies[i]];
        rate += dot(coordinate.gradient[i].linear, body.velocity) +
                coordinate.gradient[i].angular * body.spin;
    }
    return rate;
}

double massAlong(const State& state, const Joint& joint, const Coordinate& coordinate) {
    double mobility = 0;
    for (std::size_t i = 0; i < maxJointBodies; ++i) {
        const Body& body = state.bodies[joint.bodies[i]];
        for (std::size_t k = 0; k < maxJointBodies; ++k) {
            if (joint.bodies[k] == joint.bodies[i]) {
                const Gradient& a = coordinate.gradient[i];
                const Gradient& b = coordinate.gradient[k];
                mobility += body.invMass * dot(a.linear, b.linear) +
                            body.invInertia * a.angular * b.angular;
            }
        }
    }
    return mobility > 0 ? 1 / mobility : 0;
}

/// The row that "stiffness" speaks of: a spring's, or the first that is not a motor's. For a pin it
/// is the more upright of the two, since loads mostly hang.
const Row& springRow(const JointDef& def, std::span<const Row> rows) {
    if (std::holds_alternative<Wheel>(def.kind) && rows.size() > 1 &&
        rows[1].role == Row::Role::Spring) {
        return rows[1];
    }
    const bool pin = std::holds_alternative<Pivot>(def.kind) ||
                     std::holds_alternative<Weld>(def.kind) ||
                     std::holds_alternative<Mouse>(def.kind);
    return rows[pin ? 1 : 0];
}

void readOwn(const KindContext& context, const Reaction& reaction, JointState& out) {
    const JointFrame& frame = context.frame;
    const Joint& joint = context.joint;
    const JointKind& kind = joint.def.kind;
    const auto rate = [&](const Coordinate& c) { return rateOf(context.state, joint, c); };
    const double tension = 0 - reaction.firstRowForce;
    if (const auto* pivot = std::get_if<Pivot>(&kind)) {
        out.angle = relativeAngle(frame, pivot->referenceAngle).value;
        out.speed = rate(relativeAngle(frame));
        out.motorTorque = reaction.motorEffort;
    } else if (std::holds_alternative<Distance>(kind) || std::holds_alternative<Rope>(kind)) {
        out.distance = length(frame.between(frame.anchorA(), frame.anchorB()));
        out.tension = tension;
    } else if (const auto* line = std::get_if<Line>(&kind)) {
        out.translation = translation(frame, line->axis).value;
    } else if (const auto* prismatic = std::get_if<Prismatic>(&kind)) {
        out.translation = translation(frame, prismatic->axis).value;
        out.speed = rate(translation(frame, prismatic->axis));
        out.motorForce = reaction.motorEffort;
    } else if (const auto* wheel = std::get_if<Wheel>(&kind)) {
        out.translation = translation(frame, wheel->axis).value;
        out.speed = rate(relativeAngle(frame));
        out.motorTorque = reaction.motorEffort;
    } else if (const auto* angle = std::get_if<Angle>(&kind)) {
        out.angle = gearedAngle(frame, angle->ratio).value;
    } else if (const auto* motor = std::get_if<Motor>(&kind)) {
        out.speed = rate(gearedAngle(frame, motor->ratio));
    } else if (const auto* pulley = std::get_if<Pulley>(&kind)) {
        const auto [a, b] = pulleyLengths(*pulley, frame);
        out.lengthA = a.value;
        out.lengthB = b.value;
        out.tension = tension;
    } else if (const auto* mouse = std::get_if<Mouse>(&kind)) {
        out.anchorA = mouse->target.value_or(Vec2{});
    }
}

} // namespace

JointFrame frameOf(const State& state, const Joint& joint) {
    JointFrame frame{.localAnchorA = joint.def.anchorA.value_or(Vec2{}),
                     .localAnchorB = joint.def.anchorB.value_or(Vec2{})};
    for (std::size_t i = 0; i < maxJointBodies; ++i) {
        const Body& body = state.bodies[joint.bodies[i]];
        frame.bodies[i] = {body.centre, body.rotation, body.angle,
                           state.infos[joint.bodies[i]].localCentre};
    }
    return frame;
}

void evaluate(const State& state, const Joint& joint, const JointFrame& frame, Rows& rows) {
    rows.clear();
    std::visit([&](const auto& kind) { addRows(kind, {frame, state, joint}, rows); },
               joint.def.kind);
}

double rateOf(const State& state, const Joint& joint, const Row& row) {
    double rate = 0;
    for (std::size_t role = 0; role < maxJointBodies; ++role) {
        const Body& body = state.bodies[joint.bodies[role]];
        const Gradient& gradient = row.coordinate.gradient[role];
        rate += dot(gradient.linear, body.velocity) + gradient.angular * body.spin;
    }
    return rate;
}

JointError errorOf(const JointDef& def, const Rows& rows) {
    const bool servo = std::holds_alternative<Servo>(def.kind);
    std::array<double, 2> squares{};
    bool holdsLength = false;
    for (const Row& row : rows.all()) {
        if (row.role == Row::Role::Hold || servo) {
            const double value = row.coordinate.value;
            const double error = servo ? value : excess(value, row.min, row.max);
            squares[row.measure == Measure::Length ? 0 : 1] += error * error;
            holdsLength = holdsLength || row.measure == Measure::Length;
        }
    }
    return holdsLength ? JointError{std::sqrt(squares[0]), Measure::Length}
                       : JointError{std::sqrt(squares[1]), Measure::Angle};
}

JointState readJoint(const State& state, std::uint32_t index) {
    const Joint& joint = state.joints[index];
    const JointFrame frame = frameOf(state, joint);
    Rows rows;
    evaluate(state, joint, frame, rows);
    const Reaction reaction = reactionOf(state, index);
    const bool iterative =
        state.hinges[index].iterative || state.def.jointSolver == JointSolver::Iterative;
    JointState out{.id = state.jointId(index),
                   .anchorA = frame.anchorA().position,
                   .anchorB = frame.anchorB().position,
                   .force = reaction.loads[1].force,
                   .torque = reaction.torque,
                   .error = errorOf(joint.def, rows).size,
                   .broken = joint.broken,
                   .removed = joint.removed,
                   .conflicting = state.hinges[index].conflicting,
                   .solver = iterative ? JointSolver::Iterative : JointSolver::Direct};
    if (reaction.size > length(out.force)) {
        out.force = reaction.size * normalised(out.force, {1, 0});
    }
    if (!rows.all().empty()) {
        out.effectiveMass = massAlong(state, joint, springRow(joint.def, rows.all()).coordinate);
    }
    readOwn({frame, state, joint}, reaction, out);
    return out;
}

} // namespace fulcrum::detail
