// Chipmunk 7, with its default 10 iterations. It has no continuous collision.
#include "../engine.hpp"

#include <chipmunk/chipmunk.h>

#include <bit>
#include <cstdio>

#include <unistd.h>

namespace fulcrum::bench {
namespace {

cpVect vect(Vec2 v) { return {v.x, v.y}; }

cpShape* shapeOf(cpBody* body, const Convex& part) {
    std::array<cpVect, Convex::maxVertices> points{};
    std::ranges::transform(part.core(), points.begin(), vect);
    switch (part.count) {
    case 1:
        return cpCircleShapeNew(body, part.radius, points[0]);
    case 2:
        return cpSegmentShapeNew(body, points[0], points[1], part.radius);
    default:
        return cpPolyShapeNewRaw(body, static_cast<int>(part.count), points.data(), part.radius);
    }
}

/// Chipmunk damps a whole space, so a body's own rate is kept as its user data.
void dampedVelocity(cpBody* body, cpVect gravity, cpFloat damping, cpFloat dt) {
    cpBodyUpdateVelocity(body, gravity, damping, dt);
    const auto rate = std::bit_cast<double>(cpBodyGetUserData(body));
    cpBodySetVelocity(body, cpvmult(cpBodyGetVelocity(body), 1 / (1 + dt * rate)));
}

/// A build with assertions says so when it makes its first space. That must not land in a table.
cpSpace* newSpace() {
    std::fflush(stdout);
    const int out = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cpSpace* space = cpSpaceNew();
    std::fflush(stdout);
    dup2(out, STDOUT_FILENO);
    close(out);
    return space;
}

class Chipmunk final : public Engine {
public:
    Chipmunk(const Workload& scene, std::size_t slots, unsigned /*threads*/)
        : timeStep_(scene.world.timeStep), space_(newSpace()), bodies_(slots) {
        cpSpaceSetGravity(space_, vect(scene.world.gravity));
        cpSpaceSetCollisionSlop(space_, 0.005); // Its default is meant for pixels.
        if (scene.world.sleep) {
            cpSpaceSetSleepTimeThreshold(space_, 0.5);
            cpSpaceSetIdleSpeedThreshold(space_, scene.world.sleepSpeed);
        }
    }
    ~Chipmunk() override {
        removeAll(bodies_);
        cpSpaceFree(space_);
    }

    void add(const Batch& batch) override {
        const auto slots = std::span(bodies_).subspan(batch.first, batch.bodies.size());
        removeAll(slots);
        std::ranges::transform(batch.bodies, slots.begin(),
                               [&](const BodyDef& def) { return addBody(def); });
        for (const Link& link : batch.links) {
            addLink(link);
        }
    }

    void setVelocity(Slot body, Vec2 velocity) override {
        cpBodySetVelocity(bodies_[body], vect(velocity));
    }
    void step() override { cpSpaceStep(space_, timeStep_); }

    [[nodiscard]] Pose pose(Slot body) const override {
        const cpVect at = cpBodyGetPosition(bodies_[body]);
        const cpVect turn = cpBodyGetRotation(bodies_[body]);
        return {{at.x, at.y}, {turn.x, turn.y}};
    }

private:
    void removeAll(std::span<cpBody*> bodies) const {
        const auto dropJoint = [](cpBody*, cpConstraint* joint, void* space) {
            cpSpaceRemoveConstraint(static_cast<cpSpace*>(space), joint);
            cpConstraintFree(joint);
        };
        const auto dropShape = [](cpBody*, cpShape* shape, void* space) {
            cpSpaceRemoveShape(static_cast<cpSpace*>(space), shape);
            cpShapeFree(shape);
        };
        for (cpBody* body : bodies) {
            if (body != nullptr) {
                cpBodyEachConstraint(body, dropJoint, space_);
                cpBodyEachShape(body, dropShape, space_);
                cpSpaceRemoveBody(space_, body);
                cpBodyFree(body);
            }
        }
    }

    [[nodiscard]] cpBody* addBody(const BodyDef& def) const {
        cpBody* body = def.type == BodyType::Dynamic  ? cpBodyNew(0, 0)
                       : def.type == BodyType::Static ? cpBodyNewStatic()
                                                      : cpBodyNewKinematic();
        cpBodySetPosition(body, vect(def.position));
        cpSpaceAddBody(space_, body);
        for (const ShapeDef& shape : def.shapes) {
            for (const Convex& part : convexParts(shape)) {
                cpShape* made = cpSpaceAddShape(space_, shapeOf(body, part));
                if (def.type == BodyType::Dynamic) {
                    cpShapeSetDensity(made, shape.density * densityFactor(def));
                }
                // It mixes both of these by multiplying.
                cpShapeSetFriction(made, std::sqrt(shape.friction));
                cpShapeSetElasticity(made, std::sqrt(shape.restitution));
                cpShapeSetFilter(made,
                                 {static_cast<cpGroup>(-shape.group), shape.layers, shape.masks});
            }
        }
        cpBodySetVelocity(body, vect(def.velocity));
        cpBodySetAngularVelocity(body, def.angularVelocity);
        if (def.linearDamping > 0) {
            cpBodySetUserData(body, std::bit_cast<void*>(def.linearDamping));
            cpBodySetVelocityUpdateFunc(body, dampedVelocity);
        }
        if (!def.awake) {
            cpBodySleep(body);
        }
        return body;
    }

    void addLink(const Link& link) const {
        cpBody* a = link.a ? bodies_[*link.a] : cpSpaceGetStaticBody(space_);
        cpBody* b = bodies_[link.b];
        if (cpBodyGetType(a) == CP_BODY_TYPE_STATIC && cpBodyGetType(b) == CP_BODY_TYPE_STATIC) {
            return;
        }
        const auto join = [&](cpConstraint* joint) {
            cpConstraintSetCollideBodies(joint, link.ignore ? cpFalse : cpTrue);
            return cpSpaceAddConstraint(space_, joint);
        };
        const Pivot& pivot = pivotOf(link);
        const double rest = pivot.referenceAngle.value_or(0);
        join(cpPivotJointNew(a, b, vect(link.anchor)));
        if (pivot.limit) {
            join(cpRotaryLimitJointNew(a, b, rest + pivot.min, rest + pivot.max));
        }
        // Its motors and springs measure A against B.
        if (pivot.motor) {
            cpConstraintSetMaxForce(join(cpSimpleMotorNew(a, b, -pivot.motorSpeed)),
                                    pivot.maxMotorTorque);
        }
        if (pivot.springFrequency > 0) {
            const double inertia = 1 / (1 / cpBodyGetMoment(a) + 1 / cpBodyGetMoment(b));
            const double omega = 2 * pi * pivot.springFrequency;
            join(cpDampedRotarySpringNew(a, b, -rest, inertia * omega * omega,
                                         2 * inertia * pivot.springDamping * omega));
        }
    }

    double timeStep_;
    cpSpace* space_;
    std::vector<cpBody*> bodies_;
};

} // namespace

EngineKind chipmunkKind() {
    return {"chipmunk", std::string("Chipmunk ") + cpVersionString, false, makeEngine<Chipmunk>};
}

} // namespace fulcrum::bench
