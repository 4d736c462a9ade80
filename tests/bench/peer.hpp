// A Fulcrum world built again in Box2D 2.4, as a careful user of Box2D would build it.
// It covers what the benchmarks' scenes hold.
#pragma once

#include <fulcrum/world.hpp>

#include <box2d/box2d.h>
#include <fmt/core.h>

#include <cstdio>
#include <map>

namespace fulcrum::bench {

/// Box2D has no such feature. What only this file lacks is a plain Error.
struct MissingFeature : Error {
    using Error::Error;
};

/// An open bound becomes Box2D's largest number.
inline float narrowed(double value) {
    return static_cast<float>(std::clamp<double>(value, -b2_maxFloat, b2_maxFloat));
}
inline b2Vec2 narrowed(Vec2 v) { return {narrowed(v.x), narrowed(v.y)}; }
inline Vec2 widened(b2Vec2 v) { return {v.x, v.y}; }

/// Without the revision, which Box2D 2.4.1 reports as 0.
inline std::string peerName() {
    return fmt::format("Box2D {}.{}", b2_version.major, b2_version.minor);
}

/// Box2D wraps a polygon in a skin, so that a stack stands taller than it was drawn.
enum class Skin : std::uint8_t {
    Outside, ///< the corners as drawn
    Inside,  ///< the sides drawn in, so that a body rests where the scene says
};

inline b2PolygonShape polygonOf(const Convex& part, Skin skin) {
    const double inset = skin == Skin::Inside ? b2_polygonRadius - b2_linearSlop / 2 : 0;
    std::array<b2Vec2, Convex::maxVertices> corners{};
    for (std::size_t i = 0; i < part.count; ++i) {
        const Vec2 corner = part.vertices[i];
        const Vec2 in = normalised(corner - part.vertices[(i + part.count - 1) % part.count]);
        const Vec2 out = normalised(part.vertices[(i + 1) % part.count] - corner);
        corners[i] = narrowed(corner + inset * perp(in + out) / (1 + dot(in, out)));
    }
    b2PolygonShape polygon;
    polygon.Set(corners.data(), static_cast<int>(part.count));
    return polygon;
}

class Peer {
public:
    /// The values that Box2D's manual recommends.
    static constexpr int velocityIterations = 8;
    static constexpr int positionIterations = 3;

    explicit Peer(const World& source, Skin skin = Skin::Outside)
        : settings_(source.def()), skin_(skin), world_(narrowed(settings_.gravity)) {
        world_.SetAllowSleeping(settings_.sleep);
        const b2BodyDef fixed;
        bodies_[ground] = world_.CreateBody(&fixed);
        for (const BodyId id : source.bodies()) {
            addBody(source.def(id), source.state(id));
        }
        for (const JointId id : source.joints()) {
            const JointDef& def = source.def(id);
            b2Joint* made = std::visit([&](const auto& kind) { return make(def, kind); }, def.kind);
            joints_[id] = {def, made};
        }
    }

    void step() {
        for (const Load& load : loads_) {
            load.body->ApplyForceToCenter(load.force, false);
            load.body->ApplyTorque(load.torque, false);
        }
        world_.Step(narrowed(settings_.timeStep), velocityIterations, positionIterations);
        ++steps_;
    }

    /// Box2D leaves breaking to its user, who reads the reactions after each step.
    void breakOverloadedJoints() {
        std::erase_if(joints_, [&](const auto& entry) {
            const auto& [def, joint] = entry.second;
            const bool breaks =
                def.breakUnderForce && (joint->GetReactionForce(rate()).Length() > def.maxForce ||
                                        std::abs(joint->GetReactionTorque(rate())) > def.maxTorque);
            if (breaks) {
                world_.DestroyJoint(joint);
            }
            return breaks;
        });
    }

    [[nodiscard]] double time() const { return steps_ * settings_.timeStep; }
    /// Steps a second, which turns Box2D's impulses into forces.
    [[nodiscard]] float rate() const { return narrowed(1 / settings_.timeStep); }
    [[nodiscard]] b2World& world() { return world_; }
    [[nodiscard]] b2Body* body(BodyId id) const { return bodies_.at(id); }
    /// Null once it has broken.
    [[nodiscard]] b2Joint* joint(JointId id) const {
        return joints_.contains(id) ? joints_.at(id).joint : nullptr;
    }

    /// The widest gap in a stiff pivot, weld or slide, in metres.
    [[nodiscard]] double maxJointError() const {
        double widest = 0;
        for (const auto& [id, link] : joints_) {
            widest = std::max(widest, link.def.stiff ? gapOf(link) : 0);
        }
        return widest;
    }

private:
    struct Load {
        b2Body* body = nullptr;
        b2Vec2 force{};
        float torque = 0;
    };

    struct Link {
        JointDef def{};
        b2Joint* joint = nullptr;
    };

    static double gapOf(const Link& link) {
        const Vec2 gap = widened(link.joint->GetAnchorB() - link.joint->GetAnchorA());
        if (const auto* slide = std::get_if<Prismatic>(&link.def.kind)) {
            const b2Vec2 axis = link.joint->GetBodyA()->GetWorldVector(narrowed(slide->axis));
            return std::abs(cross(normalised(widened(axis)), gap));
        }
        const b2JointType type = link.joint->GetType();
        if (type != e_revoluteJoint && type != e_weldJoint) {
            throw Error(fmt::format("the gap of a {} is not measured", kindName(link.def.kind)));
        }
        return length(gap);
    }

    void addBody(const BodyDef& def, const BodyState& state) {
        constexpr std::array types{b2_dynamicBody, b2_staticBody, b2_kinematicBody};
        b2BodyDef made;
        made.type = types.at(static_cast<std::size_t>(def.type));
        made.position = narrowed(def.position);
        made.angle = narrowed(def.angle);
        made.linearDamping = narrowed(def.linearDamping);
        made.angularDamping = narrowed(def.angularDamping);
        made.gravityScale = narrowed(def.gravityScale);
        made.fixedRotation = def.fixedRotation;
        made.bullet = def.bullet;
        made.allowSleep = def.canSleep;
        b2Body* added = bodies_[state.id] = world_.CreateBody(&made);
        for (const ShapeDef& shape : def.shapes) {
            addShape(*added, shape);
        }
        const Vec2 centre = state.pose.toLocal(state.centre);
        const b2MassData mass{narrowed(state.mass), narrowed(centre),
                              narrowed(state.inertia + state.mass * dot(centre, centre))};
        added->SetMassData(&mass);
        added->SetLinearVelocity(narrowed(def.velocity));
        added->SetAngularVelocity(narrowed(def.angularVelocity));
        if (def.force != Vec2{} || def.torque != 0) {
            loads_.push_back({added, narrowed(def.force), narrowed(def.torque)});
        }
    }

    void addShape(b2Body& owner, const ShapeDef& shape) const {
        b2FixtureDef fixture;
        fixture.friction = narrowed(shape.friction);
        fixture.restitution = narrowed(shape.restitution);
        fixture.restitutionThreshold = narrowed(settings_.restitutionThreshold);
        fixture.isSensor = shape.sensor;
        fixture.filter.categoryBits = static_cast<uint16>(shape.layers);
        fixture.filter.maskBits = static_cast<uint16>(shape.masks);
        const auto attach = [&](const b2Shape& outline) {
            fixture.shape = &outline;
            owner.CreateFixture(&fixture);
        };
        for (const Convex& part : convexParts(shape)) {
            if (part.count == 1) {
                b2CircleShape circle;
                circle.m_p = narrowed(part.vertices[0]);
                circle.m_radius = narrowed(part.radius);
                attach(circle);
            } else if (part.radius > 0) {
                throw MissingFeature("no rounded shapes");
            } else if (part.count == 2) {
                throw Error("edges are not carried over to Box2D");
            } else {
                attach(polygonOf(part, skin_));
            }
        }
    }

    template <class Def> [[nodiscard]] Def between(const JointDef& def) const {
        Def made;
        made.bodyA = body(def.bodyA);
        made.bodyB = body(def.bodyB);
        made.collideConnected = !def.ignore;
        if constexpr (requires { made.localAnchorA; }) {
            made.localAnchorA = narrowed(*def.anchorA);
            made.localAnchorB = narrowed(*def.anchorB);
        }
        return made;
    }

    template <class Def> static void soften(Def& made, const JointDef& def) {
        b2LinearStiffness(made.stiffness, made.damping, narrowed(def.frequency),
                          narrowed(def.damping), made.bodyA, made.bodyB);
    }

    b2Joint* make(const JointDef& def, const Pivot& pivot) {
        if (!def.stiff) {
            return makeSoftPivot(def);
        }
        auto made = between<b2RevoluteJointDef>(def);
        made.referenceAngle = narrowed(*pivot.referenceAngle);
        made.enableLimit = pivot.limit;
        made.lowerAngle = narrowed(pivot.min);
        made.upperAngle = narrowed(pivot.max);
        made.enableMotor = pivot.motor;
        made.motorSpeed = narrowed(pivot.motorSpeed);
        made.maxMotorTorque = narrowed(pivot.maxMotorTorque);
        return world_.CreateJoint(&made);
    }

    /// Box2D's one sprung point is its mouse joint, which grips the body under its first target.
    b2Joint* makeSoftPivot(const JointDef& def) {
        if (def.bodyA != ground) {
            throw MissingFeature("no soft pivot between two bodies");
        }
        auto made = between<b2MouseJointDef>(def);
        made.target = made.bodyB->GetWorldPoint(narrowed(*def.anchorB));
        made.maxForce = narrowed(def.maxForce);
        soften(made, def);
        auto* mouse = static_cast<b2MouseJoint*>(world_.CreateJoint(&made));
        mouse->SetTarget(narrowed(*def.anchorA));
        return mouse;
    }

    b2Joint* make(const JointDef& def, const Distance& distance) {
        auto made = between<b2DistanceJointDef>(def);
        made.length = narrowed(*distance.max);
        if (def.stiff) {
            made.minLength = narrowed(*distance.min);
            made.maxLength = made.length;
        } else if (distance.min == distance.max) {
            soften(made, def);
        } else {
            throw MissingFeature("no soft limits");
        }
        return world_.CreateJoint(&made);
    }

    b2Joint* make(const JointDef& def, const Rope& rope) {
        return make(def, Distance{.min = 0, .max = rope.max});
    }

    b2Joint* make(const JointDef& def, const Prismatic& slide) {
        auto made = between<b2PrismaticJointDef>(def);
        made.localAxisA = narrowed(normalised(slide.axis));
        made.referenceAngle = narrowed(*slide.referenceAngle);
        made.enableLimit = slide.limit;
        made.lowerTranslation = narrowed(slide.min);
        made.upperTranslation = narrowed(slide.max);
        made.enableMotor = slide.motor;
        made.motorSpeed = narrowed(slide.motorSpeed);
        made.maxMotorForce = narrowed(slide.maxMotorForce);
        return world_.CreateJoint(&made);
    }

    b2Joint* make(const JointDef& def, const Weld& weld) {
        auto made = between<b2WeldJointDef>(def);
        made.referenceAngle = narrowed(*weld.referenceAngle);
        if (!def.stiff) {
            b2AngularStiffness(made.stiffness, made.damping, narrowed(def.frequency),
                               narrowed(def.damping), made.bodyA, made.bodyB);
        }
        return world_.CreateJoint(&made);
    }

    b2Joint* make(const JointDef& def, const Pulley& pulley) {
        if (pulley.groundBodyA != ground || pulley.groundBodyB != ground) {
            throw MissingFeature("no pulley wheels on moving bodies");
        }
        auto made = between<b2PulleyJointDef>(def);
        made.Initialize(made.bodyA, made.bodyB, narrowed(pulley.groundA), narrowed(pulley.groundB),
                        made.bodyA->GetWorldPoint(made.localAnchorA),
                        made.bodyB->GetWorldPoint(made.localAnchorB), narrowed(pulley.ratio));
        return world_.CreateJoint(&made);
    }

    b2Joint* make(const JointDef& def, const Gear& gear) {
        auto made = between<b2GearJointDef>(def);
        made.joint1 = joint(gear.jointA);
        made.joint2 = joint(gear.jointB);
        made.ratio = narrowed(-gear.ratio); // Box2D holds A + ratio * B
        return world_.CreateJoint(&made);
    }

    static b2Joint* make(const JointDef& /*def*/, const Motor& /*motor*/) {
        throw MissingFeature("no geared motor");
    }

    template <class Kind> static b2Joint* make(const JointDef& def, const Kind& /*kind*/) {
        throw Error(fmt::format("a {} joint is not carried over to Box2D", kindName(def.kind)));
    }

    WorldDef settings_;
    Skin skin_;
    b2World world_;
    std::map<BodyId, b2Body*> bodies_;
    std::map<JointId, Link> joints_;
    std::vector<Load> loads_;
    int steps_ = 0;
};

} // namespace fulcrum::bench
