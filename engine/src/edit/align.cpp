#include "edit/anchors.hpp"

namespace fulcrum {

BodyState massProperties(BodyDef def) {
    def.name.clear();
    def.type = BodyType::Dynamic;
    def.position = {};
    def.angle = 0;
    def.fixedRotation = false;
    def.enabled = true;
    World scales;
    return scales.state(scales.add(def));
}

void align(World& world, BodyId body) {
    editing::requireNotGround(body, "aligned");
    BodyDef def = world.def(body);
    const Vec2 centre = massProperties(def).centre;
    if (centre == Vec2{}) {
        return;
    }
    const BodyState before = world.state(body);
    def.position = before.pose.toWorld(centre);
    if (def.type == BodyType::Kinematic) {
        def.velocity = before.velocityAt(def.position);
    }
    for (ShapeDef& shape : def.shapes) {
        shape.offset -= centre / shape.scale;
    }
    for (NamedForce& force : def.forces) {
        if (force.point) {
            *force.point -= centre;
        }
    }
    if (def.customCentre) {
        def.customCentre = Vec2{};
    }
    world.set(body, def);

    for (const JointId joint : world.jointsOf(body)) {
        JointDef edited = world.def(joint);
        editing::visitEnds(edited, [&](BodyId end, Vec2* point) {
            if (end == body && point != nullptr) {
                *point -= centre;
            }
        });
        if (edited != world.def(joint)) {
            world.set(joint, edited);
        }
    }
}

} // namespace fulcrum
