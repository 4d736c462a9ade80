#include "geometry/planar.hpp"

#include <fulcrum/edit.hpp>

namespace fulcrum {

void driveTo(World& world, BodyId body, Vec2 position, double angle) {
    planar::requireFinite("the position to drive to", position);
    planar::requireFinite("the angle to drive to", angle);
    const BodyState now = world.state(body);
    if (now.type != BodyType::Kinematic) {
        throw Error("the body \"" + world.name(body) +
                    "\" is not kinematic, so it cannot be driven: use a servo joint");
    }
    const Vec2 centre = Pose{position, rotation(angle)}.toWorld(now.pose.toLocal(now.centre));
    const Vec2 velocity = (centre - now.centre) / world.def().timeStep;
    const double spin = (angle - now.angle) / world.def().timeStep;
    planar::requireFinite("the speed of the drive", length(velocity) + spin);
    world.setVelocity(body, velocity);
    world.setAngularVelocity(body, spin);
}

} // namespace fulcrum
