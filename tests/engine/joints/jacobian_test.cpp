#include "joints/evaluate.hpp"
#include "solver/kit.hpp"
#include "world/edits.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

/// The rows' values with one body moved along x (0), along y (1) or turned (2).
Rows rowsNudged(const detail::State& state, const detail::Joint& joint, std::size_t body, int axis,
                double by) {
    JointFrame frame = frameOf(state, joint);
    JointBody& moved = frame.bodies.at(body);
    (axis == 0 ? moved.centre.x : axis == 1 ? moved.centre.y : moved.angle) += by;
    moved.rotation = rotation(moved.angle);
    Rows rows;
    evaluate(state, joint, frame, rows);
    return rows;
}

double worstJacobianError(const detail::State& state, const detail::Joint& joint) {
    constexpr double nudge = 1e-6;
    const Rows here = rowsNudged(state, joint, 0, 0, 0);
    double worst = here.all().empty() ? infinity : 0;
    for (std::size_t body = 0; body < maxJointBodies; ++body) {
        for (int axis = 0; axis < 3; ++axis) {
            const Rows ahead = rowsNudged(state, joint, body, axis, nudge);
            const Rows behind = rowsNudged(state, joint, body, axis, -nudge);
            for (std::size_t i = 0; i < here.all().size(); ++i) {
                // A sway row is a direction only, with no coordinate behind it.
                if (here.all()[i].role != Row::Role::Sway) {
                    const Gradient stated = here.all()[i].coordinate.gradient.at(body);
                    const double slope =
                        (ahead.all()[i].coordinate.value - behind.all()[i].coordinate.value) /
                        (2 * nudge);
                    const std::array parts{stated.linear.x, stated.linear.y, stated.angular};
                    worst =
                        std::max(worst, std::abs(slope - parts.at(static_cast<std::size_t>(axis))));
                }
            }
        }
    }
    return worst;
}

} // namespace

TEST_CASE("Every kind's Jacobian is the slope of its coordinates", "[joints]") {
    Dice dice(GENERATE(range(0U, 5U)));
    detail::State state{.kinds = std::make_shared<CustomKinds>(),
                        .bodies = {detail::Body{.generation = 1}},
                        .infos = {{.generation = 1, .alive = true}}};
    (*state.kinds)["product"].rows = [](const JointFrame& frame, std::span<const double>,
                                        Rows& rows) {
        rows.hold(frame.angle(2) * frame.distance(frame.anchorA(), frame.point(3, {1, 2})),
                  Measure::Length);
    };
    std::array<BodyId, 4> bodies;
    for (BodyId& body : bodies) {
        body = addBody(state, {.position = dice.point(3),
                               .angle = dice.between(-9, 9),
                               .shapes = {{.offset = dice.point(1)}}});
    }
    const auto join = [&](const JointKind& kind, std::size_t a) {
        return addJoint(state, {.kind = kind,
                                .bodyA = bodies.at(a),
                                .bodyB = bodies.at(a + 1),
                                .anchorA = dice.point(1),
                                .anchorB = dice.point(1)});
    };
    const JointId hinge = join(Pivot{.limit = true, .motor = true, .springFrequency = 2}, 0);
    const JointId rail = join(Prismatic{.axis = dice.point(2), .limit = true, .motor = true}, 2);
    for (const JointKind& kind :
         std::vector<JointKind>{Distance{}, Rope{}, Line{dice.point(2)},
                                Wheel{.axis = dice.point(2), .limit = true, .motor = true}, Weld{},
                                Angle{.ratio = -2.5, .carrier = bodies[2]}, Motor{3, 1, bodies[3]},
                                Pulley{dice.point(1), dice.point(1), bodies[2], bodies[3], 1.7},
                                Gear{hinge, rail, -0.4}, Gear{rail, hinge, 2}, Mouse{dice.point(3)},
                                Friction{}, Servo{}, Custom{"product", {}, bodies[2], bodies[3]}}) {
        join(kind, 0);
    }
    std::array<bool, std::variant_size_v<JointKind>> seen{};
    for (std::size_t i = 0; i < state.joints.size(); ++i) {
        const detail::Joint& joint = state.joints[i];
        INFO(kindName(joint.def.kind));
        CHECK(worstJacobianError(state, joint) < 1e-6);
        seen.at(joint.def.kind.index()) = true;
    }
    CHECK(std::ranges::count(seen, false) == 0);
}

} // namespace fulcrum::kit
