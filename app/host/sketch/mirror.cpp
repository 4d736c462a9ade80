#include "host/run/reattach.hpp"
#include "host/sketch/arrange.hpp"
#include "host/sketch/remodel.hpp"
#include "host/sketch/snap.hpp"

#include <set>
#include <utility>

namespace fulcrum::sketch {
namespace {

Vec2 flippedX(Vec2 point) { return {0.0 - point.x, point.y}; }

ShapeDef mirroredShape(ShapeDef shape) {
    shape.offset = flippedX(shape.offset);
    shape.angle = 0.0 - shape.angle;
    shape.surfaceSpeed = 0.0 - shape.surfaceSpeed;
    std::visit(
        [](auto& geometry) {
            if constexpr (requires { geometry.vertices; }) {
                std::ranges::transform(geometry.vertices, geometry.vertices.begin(), flippedX);
                std::ranges::reverse(geometry.vertices);
            } else if constexpr (requires { geometry.a; }) {
                geometry.a = flippedX(std::exchange(geometry.b, flippedX(geometry.a)));
            }
        },
        shape.geometry);
    return shape;
}

/// The bodies' frames are mirrored with them. Any other body's frame stays as it is.
class Looking {
public:
    Looking(const World& world, const std::set<BodyId>& bodies, double axis)
        : world_(&world), bodies_(&bodies), axis_(axis) {}

    [[nodiscard]] Vec2 point(BodyId body, Vec2 local) const {
        if (bodies_->contains(body)) {
            return flippedX(local);
        }
        const Vec2 place = world_->toWorld(body, local);
        return tidy(world_->toLocal(body, {2 * axis_ - place.x, place.y}));
    }

    [[nodiscard]] std::vector<host::SetValue> ofBody(BodyId body) const {
        std::vector<host::SetValue> edits;
        flipFields(edits, body);
        for (std::uint32_t i = 0; i < world_->def(body).forces.size(); ++i) {
            flipFields(edits, ForceId{body, i});
        }
        std::erase_if(edits, [](const auto& edit) { return edit.path.field == "position"; });
        edits.push_back({{body, "position"}, point(ground, world_->state(body).pose.position)});
        return edits;
    }

    [[nodiscard]] std::vector<host::SetValue> ofJoint(JointId joint) const {
        const JointDef& def = world_->def(joint);
        std::vector<host::SetValue> edits;
        const auto has = [&](const char* field) { return exists(*world_, Path{joint, field}); };
        const auto number = [&](const char* field) { return readNumber(*world_, {joint, field}); };
        const auto put = [&](const char* field, const Value& value) {
            if (value != read(*world_, {joint, field})) {
                edits.push_back({{joint, field}, value});
            }
        };
        if (const auto* gear = std::get_if<Gear>(&def.kind)) {
            // An angle changes its sign, and a slide along a mirrored axis does not.
            const auto sign = [&](JointId of) {
                return traitsOf(world_->def(of).kind).hasAxis ? 1.0 : -1.0;
            };
            put("ratio", sign(gear->jointA) * sign(gear->jointB) * gear->ratio);
            edits.push_back({{joint, "phase"}, sign(gear->jointA) * gear->phase.value_or(0)});
            return edits;
        }
        const auto* pulley = std::get_if<Pulley>(&def.kind);
        for (const auto& [field, body] : {std::pair("anchorA", def.bodyA),
                                          {"anchorB", def.bodyB},
                                          {"target", ground},
                                          {"groundA", pulley ? pulley->groundBodyA : ground},
                                          {"groundB", pulley ? pulley->groundBodyB : ground}}) {
            if (has(field) && whyIdle(*world_, {joint, field}).empty()) {
                put(field, point(body, std::get<Vec2>(read(*world_, {joint, field}))));
            }
        }
        for (const char* field : {"axis", "offset"}) {
            if (has(field)) {
                const Vec2 way = flippedX(std::get<Vec2>(read(*world_, {joint, field})));
                put(field, tidy(unrotate(rotation(stay(def.bodyA)), way)));
            }
        }
        for (const char* field : {"referenceAngle", "offsetAngle"}) {
            if (has(field)) {
                put(field, stay(def.bodyB) - stay(def.bodyA) - number(field));
            }
        }
        for (const char* field : {"motorSpeed", "rate"}) {
            if (has(field) && describe(*world_, {joint, field}).mirrored) {
                put(field, 0.0 - number(field));
            }
        }
        if (has("min") && describe(*world_, {joint, "min"}).dimension == Dimension::Angle) {
            const auto* angle = std::get_if<Angle>(&def.kind);
            const double shift = angle == nullptr
                                     ? 0
                                     : angle->ratio * (stay(def.bodyB) - stay(angle->carrier)) -
                                           (stay(def.bodyA) - stay(angle->carrier));
            std::ranges::copy(
                host::newLimits(*world_, joint, shift - number("max"), shift - number("min")),
                std::back_inserter(edits));
        }
        return edits;
    }

private:
    /// By how much its angle is more than that of its mirror image would be.
    [[nodiscard]] double stay(BodyId body) const {
        return bodies_->contains(body) ? 0 : 2 * world_->state(body).angle;
    }

    void flipFields(std::vector<host::SetValue>& edits, const Subject& subject) const {
        for (const auto& [field, value, idle] : properties(*world_, subject)) {
            const auto* vector = std::get_if<Vec2>(&value);
            const auto* number = std::get_if<double>(&value);
            if (field.access != Access::Stored) {
                continue;
            }
            if (vector != nullptr && vector->x != 0) {
                edits.push_back({{subject, field.name}, flippedX(*vector)});
            } else if (number != nullptr && field.mirrored && *number != 0) {
                edits.push_back({{subject, field.name}, -*number});
            }
        }
    }

    const World* world_;
    const std::set<BodyId>* bodies_;
    double axis_;
};

/// A key that turned a motor one way now turns it the other.
void mirrorKeys(const World& world, const std::set<JointId>& joints, host::Setup& setup) {
    for (host::KeyBinding& binding : setup.keys) {
        const auto* joint = std::get_if<JointId>(&binding.path.subject);
        auto* number = std::get_if<double>(&binding.value);
        if (joint != nullptr && number != nullptr && joints.contains(*joint) &&
            describe(world, binding.path).dimension == Dimension::Spin) {
            *number = 0.0 - *number;
            if (binding.key == sdk::Key::Left || binding.key == sdk::Key::Right) {
                binding.key = binding.key == sdk::Key::Left ? sdk::Key::Right : sdk::Key::Left;
            }
        }
    }
}

void mirrorMarks(const std::set<BodyId>& bodies, host::Markup& markup) {
    for (host::Mark& mark : markup.marks) {
        for (host::Perch& point : mark.points) {
            point.local = bodies.contains(point.body) ? flippedX(point.local) : point.local;
        }
        if (mark.kind == host::Mark::Kind::Image && bodies.contains(mark.points[0].body)) {
            mark.flipped = !mark.flipped;
            mark.angle = 0.0 - mark.angle;
        }
    }
}

} // namespace

void mirror(host::Editor& editor, const std::vector<BodyId>& bodies) {
    const World& world = editor.world();
    std::set<BodyId> moved;
    std::set<JointId> joints;
    for (const BodyId body : bodies) {
        if (!moved.contains(body)) {
            const Compound mechanism = mechanismOf(world, body);
            std::ranges::copy_if(
                mechanism.bodies, std::inserter(moved, moved.end()),
                [&](BodyId each) { return world.state(each).type != BodyType::Static; });
            joints.insert(mechanism.joints.begin(), mechanism.joints.end());
        }
    }
    moved.insert(bodies.begin(), bodies.end());
    const std::vector all(moved.begin(), moved.end());
    const Looking glass(world, moved, boundsOf(world, {all}).centre().x);
    std::vector<host::SetValue> edits;
    for (const BodyId body : all) {
        std::ranges::copy(glass.ofBody(body), std::back_inserter(edits));
    }
    for (const JointId joint : joints) {
        std::ranges::copy(glass.ofJoint(joint), std::back_inserter(edits));
    }
    editor.edit("Mirror", [&] {
        for (const BodyId body : all) {
            const std::vector<ShapeDef> before = editor.world().def(body).shapes;
            std::vector<ShapeDef> shapes;
            std::ranges::transform(before, std::back_inserter(shapes), mirroredShape);
            if (shapes != before) {
                editor.setShapes(body, shapes);
            }
        }
        editor.set(edits);
        editor.keepPlaces(all);
        editor.editSetup("Mirror", [&](host::Setup& setup) {
            mirrorKeys(editor.world(), joints, setup);
            mirrorMarks(moved, setup.markup);
        });
    });
}

} // namespace fulcrum::sketch
