#include "godot/writer.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::godot {
namespace {

std::string pathBetween(const Node* from, const Node* to) {
    std::vector<std::string> up;
    std::vector<std::string> down;
    while (from != to) {
        if (from->depth >= to->depth) {
            up.emplace_back("..");
            from = from->parent;
        } else {
            down.push_back(to->name);
            to = to->parent;
        }
    }
    up.insert(up.end(), down.rbegin(), down.rend());
    return joined(up, std::identity{}, "/");
}

class JointWriter {
public:
    JointWriter(Writer& writer, const Joint& joint, JointId tuned)
        : writer_(&writer), edits_(&writer.edits), node_(joint.node), id_(joint.id),
          def_(&writer.differences.tuned().def(tuned)),
          state_(writer.differences.tuned().state(tuned)), units_(writer.level.units) {}

    Affine write(const Affine& carried) {
        if (changed({"ignore"})) {
            edits_->setFlag(*node_, "disable_collision", def_->ignore, true);
        }
        writeEnd("bodyA", "node_a");
        writeEnd("bodyB", "node_b");
        changed({"anchorA", "anchorB"});
        if (const auto* pin = std::get_if<Pivot>(&def_->kind)) {
            return writePin(*pin, carried);
        }
        if (const auto* line = std::get_if<Line>(&def_->kind)) {
            return writeGroove(*line, carried);
        }
        return writeSpring(std::get<Distance>(def_->kind), carried);
    }

private:
    bool changed(std::initializer_list<std::string_view> fields) {
        return writer_->claim(id_, fields);
    }

    void leave(std::initializer_list<std::string_view> fields, std::string_view reason) {
        for (const std::string_view field : fields) {
            writer_->differences.leave(id_, field, reason);
        }
    }

    void writeEnd(std::string_view field, std::string_view key) {
        const Difference* difference = writer_->differences.claim(id_, field);
        if (difference == nullptr) {
            return;
        }
        const BodyId wanted = std::get<BodyId>(difference->after);
        const auto body = std::ranges::find(writer_->level.bodies, wanted, &Body::id);
        if (!wanted || body == writer_->level.bodies.end()) {
            leave({field}, "that body is no node of the scene");
            return;
        }
        edits_->set(*node_, key,
                    fmt::format("NodePath({})", jsonString(pathBetween(node_, body->node))));
    }

    [[nodiscard]] double omega() const { return 2 * pi * def_->frequency; }
    [[nodiscard]] double mass() const {
        return state_.effectiveMass > 0 ? state_.effectiveMass : 1;
    }
    [[nodiscard]] double stiffness() const { return mass() * omega() * omega(); }
    [[nodiscard]] double drag() const { return 2 * def_->damping * mass() * omega(); }

    /// Softness sets both a pin's spring and its damper, and the bias is the ratio between them.
    void writeSoftness() {
        constexpr double largestBias = 0.9; // that the editor allows
        const double h = writer_->level.rules.step;
        const double bias = std::min(stiffness() * h / drag(), largestBias);
        const double old = (*node_)["bias"].number();
        if (!readsTheSame(old == 0 ? writer_->level.rules.bias : old, bias)) {
            edits_->setReal(*node_, "bias", bias);
        }
        edits_->setReal(*node_, "softness", bias / (stiffness() * h * h));
        if (bias == largestBias) {
            writer_->differences.note(
                fmt::format("{}: at {:.3g} Hz, a pin in Godot has a damping of at least {:.3g}",
                            writer_->differences.pathOf(id_, "damping"), def_->frequency,
                            omega() * h / (2 * bias)));
        }
    }

    Affine writePin(const Pivot& pin, Affine place) {
        if (def_->stiff) {
            if (changed({"stiff"})) {
                edits_->setReal(*node_, "softness", 0);
            }
        } else if (changed({"stiff", "frequency", "damping"})) {
            writeSoftness();
        }
        if (writer_->level.version == 4 && changed({"limit", "min", "max"})) {
            edits_->setFlag(*node_, "angular_limit_enabled", pin.limit);
            if (pin.limit) {
                edits_->setReal(*node_, "angular_limit_lower", std::max(-pin.max, -pi));
                edits_->setReal(*node_, "angular_limit_upper", std::min(-pin.min, pi));
                writer_->differences.note(writer_->differences.pathOf(id_, "limit") +
                                          ": Godot limits the line between the bodies' origins, "
                                          "not the angle between them");
            }
        }
        if (writer_->level.version == 4 && changed({"motor", "motorSpeed"})) {
            edits_->setFlag(*node_, "motor_enabled", pin.motor);
            edits_->setReal(*node_, "motor_target_velocity", -pin.motorSpeed);
        }
        // Godot has one point for both anchors. If they have parted, a wheel keeps its axle, and a
        // wall its nail.
        const bool nailed =
            writer_->differences.tuned().state(def_->bodyA).type != BodyType::Dynamic;
        place.origin = units_.toPixels(nailed ? state_.anchorA : state_.anchorB);
        return place;
    }

    /// Turns the node so that its y axis runs from one point to another, and sets its length.
    Affine span(Vec2 from, Vec2 to, const Affine& carried) {
        const Vec2 along = units_.toPixels(to - from);
        const double sign = std::copysign(1.0, (*node_)["length"].number(50));
        Affine place =
            rigidAt({}, angleFrom(carried.y, sign * normalised(along, sign * carried.y))) * carried;
        place.origin = units_.toPixels(from);
        edits_->setReal(*node_, "length", sign * length(along) / length(carried.y), 50);
        return place;
    }

    Affine writeGroove(const Line& line, const Affine& carried) {
        changed({"axis", "min", "max"});
        if (!std::isfinite(line.max - line.min)) {
            leave({"axis", "min", "max", "anchorA", "anchorB"}, "a groove must have two ends");
            return carried;
        }
        const Vec2 axis = rotate(writer_->differences.tuned().state(def_->bodyA).pose.rotation,
                                 normalised(line.axis));
        const Affine place =
            span(state_.anchorA + line.min * axis, state_.anchorA + line.max * axis, carried);
        edits_->setReal(*node_, "initial_offset",
                        place.inverse()(units_.toPixels(state_.anchorB)).y, 25);
        return place;
    }

    Affine writeSpring(const Distance& spring, const Affine& carried) {
        if (def_->stiff) {
            leave({"stiff", "frequency", "damping"}, "Godot has no rigid rod");
        } else if (changed({"frequency", "damping"})) {
            edits_->setReal(*node_, "stiffness", stiffness(), 20);
            edits_->setReal(*node_, "damping", drag() / writer_->level.rules.springPasses, 1);
        }
        const bool single = spring.min == spring.max;
        if (single) {
            changed({"min", "max"});
        } else {
            leave({"min", "max"}, "a spring in Godot has one rest length");
        }
        const auto& opened = std::get<Distance>(writer_->differences.opened().def(id_).kind);
        const double rest = (single ? spring : opened).max.value_or(0);
        // A rest length of 0 means the length at which it is placed.
        if ((*node_)["rest_length"].number() != 0 || !readsTheSame(rest, state_.distance)) {
            edits_->setReal(*node_, "rest_length", std::max(rest * units_.pixels, 1e-3));
        }
        return span(state_.anchorA, state_.anchorB, carried);
    }

    Writer* writer_;
    SceneEdits* edits_;
    const Node* node_;
    JointId id_;
    const JointDef* def_;
    JointState state_;
    Units units_;
};

} // namespace

Affine writeJoint(Writer& writer, const Joint& joint, const Affine& carried) {
    const std::optional<JointId> tuned = writer.differences.tunedOf(joint.id);
    if (!tuned || writer.differences.find(joint.id, "kind") != nullptr) {
        return carried;
    }
    return JointWriter(writer, joint, *tuned).write(carried);
}

} // namespace fulcrum::formats::godot
