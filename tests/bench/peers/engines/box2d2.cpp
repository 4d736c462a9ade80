// Box2D 2.4, with the 8 and 3 iterations that its manual recommends.
#include "../engine.hpp"

#include <box2d/box2d.h>

namespace fulcrum::bench {
namespace {

float single(double value) {
    return static_cast<float>(std::clamp<double>(value, -b2_maxFloat, b2_maxFloat));
}
b2Vec2 single(Vec2 v) { return {single(v.x), single(v.y)}; }

std::vector<b2Vec2> singles(std::span<const Vec2> points) {
    std::vector<b2Vec2> out(points.size());
    std::ranges::transform(points, out.begin(), [](Vec2 point) { return single(point); });
    return out;
}

void addShape(b2Body& body, const ShapeDef& shape, double density) {
    b2FixtureDef fixture;
    fixture.density = single(density);
    fixture.friction = single(shape.friction);
    fixture.restitution = single(shape.restitution);
    fixture.filter.categoryBits = static_cast<uint16>(shape.layers);
    fixture.filter.maskBits = static_cast<uint16>(shape.masks);
    fixture.filter.groupIndex = static_cast<int16>(shape.group);
    const auto attach = [&](const b2Shape& outline) {
        fixture.shape = &outline;
        body.CreateFixture(&fixture);
    };
    for (const Convex& part : convexParts(shape)) {
        const std::vector<b2Vec2> points = singles(part.core());
        if (part.count == 1) {
            b2CircleShape circle;
            circle.m_p = points[0];
            circle.m_radius = single(part.radius);
            attach(circle);
        } else if (part.radius > 0) {
            throw Error("no rounded shapes");
        } else if (part.count == 2) {
            b2EdgeShape edge;
            edge.SetTwoSided(points[0], points[1]);
            attach(edge);
        } else {
            b2PolygonShape polygon;
            polygon.Set(points.data(), static_cast<int>(points.size()));
            attach(polygon);
        }
    }
}

class Box2d2 final : public Engine {
public:
    Box2d2(const Workload& scene, std::size_t slots, unsigned /*threads*/)
        : timeStep_(single(scene.world.timeStep)), world_(single(scene.world.gravity)),
          bodies_(slots) {
        world_.SetAllowSleeping(scene.world.sleep);
        const b2BodyDef fixed;
        ground_ = world_.CreateBody(&fixed);
    }

    void add(const Batch& batch) override {
        const auto slots = std::span(bodies_).subspan(batch.first, batch.bodies.size());
        for (b2Body* old : slots) {
            if (old != nullptr) {
                world_.DestroyBody(old);
            }
        }
        std::ranges::transform(batch.bodies, slots.begin(),
                               [&](const BodyDef& def) { return addBody(def); });
        for (const Link& link : batch.links) {
            addLink(link);
        }
    }

    void setVelocity(Slot body, Vec2 velocity) override {
        bodies_[body]->SetLinearVelocity(single(velocity));
    }
    void step() override { world_.Step(timeStep_, 8, 3); }

    [[nodiscard]] Pose pose(Slot body) const override {
        const b2Transform& at = bodies_[body]->GetTransform();
        return {{at.p.x, at.p.y}, {at.q.c, at.q.s}};
    }

private:
    b2Body* addBody(const BodyDef& body) {
        constexpr std::array types{b2_dynamicBody, b2_staticBody, b2_kinematicBody};
        b2BodyDef def;
        def.type = types.at(static_cast<std::size_t>(body.type));
        def.position = single(body.position);
        def.linearVelocity = single(body.velocity);
        def.angularVelocity = single(body.angularVelocity);
        def.linearDamping = single(body.linearDamping);
        def.allowSleep = body.canSleep;
        def.awake = body.awake;
        b2Body* made = world_.CreateBody(&def);
        for (const ShapeDef& shape : body.shapes) {
            addShape(*made, shape, shape.density * densityFactor(body));
        }
        return made;
    }

    void addLink(const Link& link) {
        const Pivot& pivot = pivotOf(link);
        if (pivot.springFrequency > 0) {
            throw Error("no springs in pivots");
        }
        b2RevoluteJointDef def;
        def.Initialize(link.a ? bodies_[*link.a] : ground_, bodies_[link.b], single(link.anchor));
        def.collideConnected = !link.ignore;
        def.referenceAngle = single(pivot.referenceAngle.value_or(0));
        def.enableLimit = pivot.limit;
        def.lowerAngle = single(pivot.min);
        def.upperAngle = single(pivot.max);
        def.enableMotor = pivot.motor;
        def.motorSpeed = single(pivot.motorSpeed);
        def.maxMotorTorque = single(pivot.maxMotorTorque);
        world_.CreateJoint(&def);
    }

    float timeStep_;
    b2World world_;
    b2Body* ground_ = nullptr;
    std::vector<b2Body*> bodies_;
};

} // namespace

EngineKind box2d2Kind() { return {"box2d2", "Box2D 2.4", false, makeEngine<Box2d2>}; }

} // namespace fulcrum::bench
