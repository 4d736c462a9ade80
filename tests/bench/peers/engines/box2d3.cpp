// Box2D 3 at its defaults. This is the API of commit 617d32a; release 3.1 has an older one.
#include "../engine.hpp"

#include <box2d/box2d.h>

namespace fulcrum::bench {
namespace {

float single(double value) {
    constexpr double most = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -most, most));
}
b2Vec2 single(Vec2 v) { return {single(v.x), single(v.y)}; }

std::vector<b2Vec2> singles(std::span<const Vec2> points) {
    std::vector<b2Vec2> out(points.size());
    std::ranges::transform(points, out.begin(), [](Vec2 point) { return single(point); });
    return out;
}

/// Makes each kind of geometry directly, since `rain` times the making.
struct ShapeMaker {
    b2BodyId body;
    const b2ShapeDef& def;
    Vec2 offset;

    void operator()(const Circle& circle) const {
        const b2Circle made{single(offset), single(circle.radius)};
        b2CreateCircleShape(body, &def, &made);
    }
    void operator()(const Capsule& capsule) const {
        const b2Capsule made{single(offset + capsule.a), single(offset + capsule.b),
                             single(capsule.radius)};
        b2CreateCapsuleShape(body, &def, &made);
    }
    void operator()(const Edge& edge) const {
        const b2Segment made{single(offset + edge.a), single(offset + edge.b)};
        b2CreateSegmentShape(body, &def, &made);
    }
    void operator()(const Box& box) const {
        const b2Polygon made =
            b2MakeOffsetRoundedBox(single(box.size.x / 2), single(box.size.y / 2), single(offset),
                                   b2Rot_identity, single(box.radius));
        b2CreatePolygonShape(body, &def, &made);
    }
    void operator()(const Polygon& polygon) const {
        const std::vector<b2Vec2> points = singles(polygon.vertices);
        const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
        if (static_cast<std::size_t>(hull.count) != points.size()) {
            throw Error("a polygon lost corners");
        }
        const b2Polygon made = b2MakeOffsetRoundedPolygon(&hull, single(offset), b2Rot_identity,
                                                          single(polygon.radius));
        b2CreatePolygonShape(body, &def, &made);
    }
    void operator()(const Chain& chain) const {
        const std::vector<b2Vec2> points = singles(chain.vertices);
        b2ChainDef made = b2DefaultChainDef();
        made.points = points.data();
        made.count = static_cast<int>(points.size());
        made.materials = &def.material;
        made.materialCount = 1;
        made.isLoop = chain.loop;
        b2CreateChain(body, &made);
    }
};

struct JointMaker {
    b2WorldId world;
    b2BodyId a;
    b2BodyId b;
    Anchors anchors;
    bool ignore;

    void operator()(const Pivot& pivot) const {
        b2RevoluteJointDef def = placed(b2DefaultRevoluteJointDef());
        def.base.localFrameA.q = b2MakeRot(single(pivot.referenceAngle.value_or(0)));
        def.enableLimit = pivot.limit;
        if (pivot.limit) {
            def.lowerAngle = single(pivot.min);
            def.upperAngle = single(pivot.max);
        }
        setMotor(def, pivot);
        setSpring(def, pivot.springFrequency, pivot.springDamping);
        b2CreateRevoluteJoint(world, &def);
    }
    void operator()(const Distance& distance) const {
        keepApart(distance.min.value_or(anchors.apart), distance.max.value_or(anchors.apart));
    }
    void operator()(const Rope& rope) const { keepApart(0, rope.max.value_or(anchors.apart)); }
    void operator()(const Weld& weld) const {
        b2WeldJointDef def = placed(b2DefaultWeldJointDef());
        def.base.localFrameA.q = b2MakeRot(single(weld.referenceAngle.value_or(0)));
        b2CreateWeldJoint(world, &def);
    }
    void operator()(const Wheel& wheel) const {
        b2WheelJointDef def = placed(b2DefaultWheelJointDef());
        def.base.localFrameA.q = b2MakeRotFromUnitVector(single(normalised(wheel.axis)));
        def.enableLimit = wheel.limit;
        if (wheel.limit) {
            def.lowerTranslation = single(wheel.min);
            def.upperTranslation = single(wheel.max);
        }
        setMotor(def, wheel);
        setSpring(def, wheel.suspensionFrequency, wheel.suspensionDamping);
        b2CreateWheelJoint(world, &def);
    }

    /// Its distance joint is a rod, unless it has a spring. One of 0 Hz leaves only the limits.
    void keepApart(double least, double most) const {
        b2DistanceJointDef def = placed(b2DefaultDistanceJointDef());
        def.length = single(most);
        def.enableSpring = least < most;
        def.hertz = 0;
        def.enableLimit = least < most;
        def.minLength = single(least);
        def.maxLength = single(most);
        b2CreateDistanceJoint(world, &def);
    }

    template <class Def> [[nodiscard]] Def placed(Def def) const {
        def.base.bodyIdA = a;
        def.base.bodyIdB = b;
        def.base.localFrameA.p = single(anchors.a);
        def.base.localFrameB.p = single(anchors.b);
        def.base.collideConnected = !ignore;
        return def;
    }
    static void setMotor(auto& def, const auto& kind) {
        def.enableMotor = kind.motor;
        if (kind.motor) {
            def.motorSpeed = single(kind.motorSpeed);
            def.maxMotorTorque = single(kind.maxMotorTorque);
        }
    }
    static void setSpring(auto& def, double frequency, double damping) {
        def.enableSpring = frequency > 0;
        def.hertz = single(frequency);
        def.dampingRatio = single(damping);
    }
};

class Box2d3 final : public Engine {
public:
    Box2d3(const Workload& scene, std::size_t slots, unsigned threads)
        : settings_(scene.world), hitEvents_(scene.hitEvents), bodies_(slots) {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = single(settings_.gravity);
        def.enableSleep = settings_.sleep;
        def.workerCount = static_cast<int>(threads);
        world_ = b2CreateWorld(&def);
        const b2BodyDef fixed = b2DefaultBodyDef();
        ground_ = b2CreateBody(world_, &fixed);
    }
    ~Box2d3() override { b2DestroyWorld(world_); }

    void add(const Batch& batch) override {
        const auto slots = std::span(bodies_).subspan(batch.first, batch.bodies.size());
        for (const b2BodyId old : slots) {
            if (B2_IS_NON_NULL(old)) {
                b2DestroyBody(old);
            }
        }
        std::ranges::transform(batch.bodies, slots.begin(),
                               [&](const BodyDef& def) { return addBody(def); });
        for (const Link& link : batch.links) {
            addLink(batch, link);
        }
    }

    void setVelocity(Slot body, Vec2 velocity) override {
        b2Body_SetLinearVelocity(bodies_[body], single(velocity));
    }
    void step() override { b2World_Step(world_, single(settings_.timeStep), settings_.substeps); }

    [[nodiscard]] Pose pose(Slot body) const override {
        const auto [p, q] = b2Body_GetTransform(bodies_[body]);
        return {{p.x, p.y}, {q.c, q.s}};
    }

    [[nodiscard]] Profile profile() const override {
        const b2Profile own = b2World_GetProfile(world_);
        const double copying = own.prepareConstraints + own.storeImpulses;
        return {.total = own.step,
                .broadPhase = own.pairs + own.refit,
                .narrowPhase = own.collide,
                .prepare = own.solverSetup + copying,
                .solve = own.constraints - copying,
                .finish = own.transforms + own.hitEvents + own.jointEvents,
                .continuous = own.bullets,
                .sleep = own.sleepIslands};
    }

private:
    [[nodiscard]] b2BodyId addBody(const BodyDef& body) const {
        constexpr std::array types{b2_dynamicBody, b2_staticBody, b2_kinematicBody};
        b2BodyDef def = b2DefaultBodyDef();
        def.type = types.at(static_cast<std::size_t>(body.type));
        def.position = single(body.position);
        def.linearVelocity = single(body.velocity);
        def.angularVelocity = single(body.angularVelocity);
        def.linearDamping = single(body.linearDamping);
        def.sleepThreshold = single(settings_.sleepSpeed);
        def.enableSleep = body.canSleep;
        def.isAwake = body.awake;
        const b2BodyId made = b2CreateBody(world_, &def);
        for (const ShapeDef& shape : body.shapes) {
            b2ShapeDef like = b2DefaultShapeDef();
            like.density = single(shape.density * densityFactor(body));
            like.material.friction = single(shape.friction);
            like.material.restitution = single(shape.restitution);
            like.filter = {shape.layers, shape.masks, shape.group};
            like.enableHitEvents = hitEvents_;
            std::visit(ShapeMaker{made, like, shape.offset}, shape.geometry);
        }
        return made;
    }

    void addLink(const Batch& batch, const Link& link) const {
        const JointMaker maker{world_, link.a ? bodies_[*link.a] : ground_, bodies_[link.b],
                               anchorsOf(batch, link), link.ignore};
        std::visit(maker, link.kind);
    }

    WorldDef settings_;
    bool hitEvents_;
    b2WorldId world_{};
    b2BodyId ground_{};
    std::vector<b2BodyId> bodies_;
};

} // namespace

EngineKind box2d3Kind() {
    return {"box2d3", "Box2D " FULCRUM_BOX2D3_COMMIT, true, makeEngine<Box2d3>};
}

} // namespace fulcrum::bench
