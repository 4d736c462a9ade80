#pragma once

#include <fulcrum/handles.hpp>
#include <fulcrum/shape.hpp>

#include <string>

namespace fulcrum {

enum class BodyType : std::uint8_t { Dynamic, Static, Kinematic };

/// A force that acts on every step until it is removed by its name.
struct NamedForce {
    std::string name{};
    Vec2 force{};
    std::optional<Vec2> point{}; ///< in the body's frame; the centre of mass if unset
    bool local = false;          ///< the force turns with the body, as a thruster's does
    friend bool operator==(const NamedForce&, const NamedForce&) = default;
};

/// All that describes a body. docs/reference.md gives every field's unit and range.
struct BodyDef {
    std::string name{};
    BodyType type = BodyType::Dynamic;
    Vec2 position{}; ///< of its origin
    double angle = 0;
    Vec2 velocity{}; ///< of its centre of mass
    double angularVelocity = 0;
    double linearDamping = 0;
    double angularDamping = 0;
    double gravityScale = 1;
    bool fixedRotation = false;
    bool bullet = false;
    bool canSleep = true;
    bool awake = true;
    bool enabled = true; ///< false: it neither moves nor collides, and its joints rest
    Vec2 force{};        ///< permanent, at the centre of mass
    double torque = 0;   ///< permanent
    std::vector<NamedForce> forces{};
    std::optional<double> mass{};          ///< from the shapes if unset; inertia scales with it
    std::optional<double> customInertia{}; ///< about the centre of mass; 0 stops rotation
    std::optional<Vec2> customCentre{};    ///< of mass, in the body's frame
    std::optional<std::uint32_t> colour{}; ///< 0xRRGGBB, for whoever draws it
    std::uint64_t userData = 0;            ///< the caller's own; not in a scene file
    std::vector<ShapeDef> shapes{};

    friend bool operator==(const BodyDef&, const BodyDef&) = default;
};

/// A body now. Cheap to read.
struct BodyState {
    BodyId id{};
    BodyType type = BodyType::Dynamic;
    bool awake = false;
    bool enabled = true;
    Pose pose{}; ///< of its origin
    double angle = 0;
    Vec2 centre{}; ///< of mass, in the world
    Vec2 velocity{};
    double angularVelocity = 0;
    Vec2 acceleration{}; ///< the mean over the last step
    double angularAcceleration = 0;
    double mass = 0;    ///< 0 unless dynamic
    double inertia = 0; ///< about its centre; 0 unless dynamic

    /// The velocity of the body's point that is at `point` in the world.
    [[nodiscard]] Vec2 velocityAt(Vec2 point) const {
        return velocity + angularVelocity * perp(point - centre);
    }
};

/// One arrow of a free-body diagram: the mean over the last step, kept while asleep.
struct BodyForce {
    enum class Source : std::uint8_t { Weight, Applied, Drag, Fluid, Contact, Joint };

    Source source = Source::Weight;
    Vec2 force{};
    Vec2 point{};       ///< where it acts, in the world
    double torque = 0;  ///< a couple, besides the force's own moment
    BodyId other{};     ///< for a contact or a fluid
    JointId joint{};    ///< for a joint
    std::string name{}; ///< for a named force
};

} // namespace fulcrum
