#include "joints/evaluate.hpp"

#include "joints/hinge.hpp"

namespace fulcrum::detail {

double KindContext::rateOf(const Coordinate& coordinate) const {
    double rate = 0;
    for (std::size_t i = 0; i < maxJointBodies; ++i) {
        const Body& body = state.bodies[joint.bodies[i]];
        rate += dot(coordinate.gradient[i].linear, body.velocity) +
                coordinate.gradient[i].angular * body.spin;
    }
    return rate;
}

double KindContext::massAlong(const Coordinate& coordinate) const {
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
    recordOf(joint.def.kind).rows({frame, state, joint}, rows);
}

JointError errorOf(const JointDef& def, const Rows& rows) {
    const bool follows = recordOf(def.kind).followsError;
    std::array<double, 2> squares{};
    bool holdsLength = false;
    for (const Row& row : rows.all()) {
        if (row.role == Row::Role::Hold || follows) {
            const double value = row.coordinate.value;
            const double error = follows ? value : excess(value, row.min, row.max);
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
    const KindRecord& record = recordOf(joint.def.kind);
    const KindContext context{frame, state, joint};
    if (!rows.all().empty()) {
        out.effectiveMass = context.massAlong(rows.all()[record.stiffnessRow].coordinate);
    }
    if (record.read != nullptr) {
        record.read(context, reaction, out);
    }
    return out;
}

} // namespace fulcrum::detail
