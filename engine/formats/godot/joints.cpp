// Pins, springs and grooves.
#include "godot/level.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::godot {
namespace {

/// In N/m and N s/m, which are the same numbers in pixels.
struct SpringConstants {
    double stiffness = 0;
    double drag = 0;
};

BodyId jointEnd(const Level& level, const Node& node, std::string_view key) {
    const std::string path = node[key].text();
    const Body* body = level.bodyOf(node.find(path));
    if (body == nullptr || body->node->role == Role::Area || body->node->role == Role::TileMap) {
        throw Error(path.empty() ? fmt::format("it has no {}", key)
                                 : fmt::format("{} is {}, which is no body", key, cited(path)));
    }
    return body->id;
}

std::optional<SpringConstants> readPin(Level& level, const Node& node, JointDef& def) {
    auto& pin = def.kind.emplace<Pivot>();
    pin.motor = node["motor_enabled"].flag();
    pin.motorSpeed = 0 - node["motor_target_velocity"].number();
    pin.limit = node["angular_limit_enabled"].flag();
    if (pin.limit) {
        const double lower = node["angular_limit_lower"].number();
        const double upper = node["angular_limit_upper"].number();
        pin.min = 0 - std::max(lower, upper);
        pin.max = 0 - std::min(lower, upper);
        level.report(node, "its limit holds the angle between the bodies, where Godot's holds "
                           "that of the line between their origins");
    }
    const double softness = node["softness"].number();
    if (softness <= 0) {
        return std::nullopt;
    }
    // Each step, Godot finds the impulse P for which v + bias x / h + softness P = 0.
    const double h = level.rules.step;
    const double bias = node["bias"].number() == 0 ? level.rules.bias : node["bias"].number();
    return SpringConstants{bias / (softness * h * h), 1 / (softness * h)};
}

void addJoint(Level& level, const Node& node) {
    World& world = level.import.world();
    JointDef def{.bodyA = jointEnd(level, node, "node_a"),
                 .bodyB = jointEnd(level, node, "node_b"),
                 .ignore = node["disable_collision"].flag(true)};
    const auto down = [&](double distance) {
        return level.units.toMetres(node.placed({0, distance}));
    };
    const Vec2 span = down(node["length"].number(50)) - down(0);
    Vec2 pointB = down(0);
    std::optional<SpringConstants> spring;
    if (node.type == "PinJoint2D") {
        spring = readPin(level, node, def);
    } else if (node.type == "GrooveJoint2D") {
        const Vec2 axis = unrotate(world.state(def.bodyA).pose.rotation, span);
        def.kind = Line{.axis = normalised(axis, {0, -1}), .min = 0, .max = length(span)};
        pointB = down(node["initial_offset"].number(25));
    } else {
        const double given = node["rest_length"].number() / level.units.pixels;
        const double rest = given > 0 ? given : length(span);
        def.kind = Distance{.min = rest, .max = rest};
        pointB += span;
        spring = {node["stiffness"].number(20),
                  std::max(0.0, level.rules.springPasses * node["damping"].number(1))};
    }
    if (spring && !(spring->stiffness > 0 && std::isfinite(spring->stiffness))) {
        throw Error("it has no stiffness");
    }
    def.anchorA = world.toLocal(def.bodyA, down(0));
    def.anchorB = world.toLocal(def.bodyB, pointB);
    def.name = level.import.freshName(node.name);
    const JointId id = world.add(def);
    level.joints.push_back({&node, id});
    if (spring) {
        const double moved = world.state(id).effectiveMass;
        const double mass = moved > 0 ? moved : 1;
        const double omega = std::sqrt(spring->stiffness / mass);
        world.edit(id, [&](JointDef& soft) {
            setSpring(soft, omega / (2 * pi), spring->drag / (2 * mass * omega));
        });
    }
}

} // namespace

void addJoints(Level& level) {
    for (const Node* node : level.tree.nodes()) {
        if (node->role == Role::Joint) {
            level.attempt(*node, [&] { addJoint(level, *node); });
        }
        if (level.joints.size() > level.limits.joints) {
            level.refuse(
                fmt::format("it has more than the limit of {} joints", level.limits.joints));
        }
    }
}

} // namespace fulcrum::formats::godot
