#pragma once

#include <fulcrum/body.hpp>
#include <fulcrum/error.hpp>
#include <fulcrum/events.hpp>
#include <fulcrum/geometry.hpp>
#include <fulcrum/joint.hpp>
#include <fulcrum/rows.hpp>

#include <cstddef>
#include <memory>

namespace fulcrum {

/// How two shapes' frictions, or their restitutions, make the one of their contact.
enum class Mixing : std::uint8_t {
    GeometricMean,
    Mean,
    Min,
    Max,
    Product,
    Sum, ///< up to 1
};

/// A world's settings. docs/reference.md gives every field's unit and range.
struct WorldDef {
    Vec2 gravity{0, -9.8};
    double timeStep = 1.0 / 60;
    int substeps = 4;
    double timeScale = 1; ///< playback speed for advance(); it changes no result
    Vec2 scale{100, 100}; ///< pixels per metre
    bool sleep = true;
    double sleepSpeed = 0.05;
    double restitutionThreshold = 1;
    double hitSpeed = 1;    ///< slower meetings make no hit event
    double linearDrag = 0;  ///< 1/s, added to every body's damping
    double angularDrag = 0; ///< 1/s
    JointSolver jointSolver = JointSolver::Auto;
    Mixing frictionMixing = Mixing::GeometricMean;
    Mixing restitutionMixing = Mixing::Max;

    friend bool operator==(const WorldDef&, const WorldDef&) = default;
};

/// The most that the vector code may use. On x86-64, `Eight` is AVX2, and `Widest` is AVX-512.
enum class VectorWidth : std::uint8_t { Widest, Four, Eight };

/// How a step uses the machine. It changes no result.
struct Execution {
    unsigned threads = 0; ///< 0: one for each core. Small worlds use one whatever this says.
    VectorWidth width = VectorWidth::Widest;
};

/// Wall times of the last step, in milliseconds.
struct Profile {
    double total = 0;
    double broadPhase = 0;
    double narrowPhase = 0;
    double prepare = 0;
    double solve = 0;
    double finish = 0;
    double continuous = 0;
    double sleep = 0;
    unsigned threads = 1; ///< that the step used
    unsigned lanes = 4;   ///< of its vectors
};

struct WorldCounts {
    std::size_t bodies = 0; ///< less `world`
    std::size_t joints = 0; ///< with inactive ones, without those removed by breaking
    std::size_t contacts = 0;
    std::size_t awake = 0;
};

/// A convex part that a search has found, in world coordinates. Return false to end the search.
using PartVisitor = std::function<bool(ShapeId shape, const Convex& part)>;

/// A world is a value: a copy is a snapshot, whose future is the same, bit for bit.
/// A call that throws Error has changed nothing. An edit wakes what it affects.
/// Const calls may run on many threads at once.
class World {
public:
    World();
    explicit World(const WorldDef& def, std::shared_ptr<CustomKinds> kinds = {});
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    /// All of its state, as bytes that are good on every system, for this version of Fulcrum.
    [[nodiscard]] std::vector<std::byte> snapshot() const;
    /// The world of a snapshot, with its handles and its future. `kinds` must hold the custom kinds
    /// that it uses. Throws Error for bytes that are damaged or of another version.
    static World fromSnapshot(std::span<const std::byte> bytes,
                              std::shared_ptr<CustomKinds> kinds = {});

    // Time

    /// Takes one step of timeStep, whatever timeScale is.
    void step();
    /// Takes the steps that fall due in `seconds` of real time at timeScale, and returns how many.
    int advance(double seconds, const std::function<void()>& afterEachStep = {});
    /// The same, but time that is due beyond `mostSteps` is dropped, so a hitch cannot snowball.
    int advanceAtMost(double seconds, int mostSteps,
                      const std::function<void()>& afterEachStep = {});
    /// The share of a step that advance() has left over, for drawing between two steps.
    [[nodiscard]] double stepFraction() const;
    [[nodiscard]] double time() const;
    [[nodiscard]] std::uint64_t stepCount() const;
    [[nodiscard]] const Events& events() const;

    // Settings

    [[nodiscard]] const WorldDef& def() const;
    /// A new `scale` keeps the picture in pixels, and changes every size in metres.
    void set(const WorldDef& def);
    [[nodiscard]] Execution execution() const;
    void setExecution(Execution execution);
    /// Never null.
    [[nodiscard]] const std::shared_ptr<CustomKinds>& customKinds() const;

    // Bodies

    BodyId add(const BodyDef& def);
    /// Its joints go with it.
    void remove(BodyId body);
    [[nodiscard]] bool contains(BodyId body) const;
    /// In the order that they were added, without `ground`.
    [[nodiscard]] std::vector<BodyId> bodies() const;
    [[nodiscard]] std::optional<BodyId> findBody(std::string_view name) const;
    [[nodiscard]] const std::string& name(BodyId body) const;
    /// What would make this body again, as it is now.
    [[nodiscard]] BodyDef def(BodyId body) const;
    /// Changes any of it, type and shapes too. Handles of shapes go by their places in the list.
    void set(BodyId body, const BodyDef& def);
    [[nodiscard]] BodyState state(BodyId body) const;
    /// Replaces `out` with the state of every body but `ground`, in order of index.
    void states(std::vector<BodyState>& out) const;
    /// Good until the next edit.
    [[nodiscard]] std::span<const ShapeDef> shapes(BodyId body) const;
    [[nodiscard]] const ShapeDef& shape(ShapeId shape) const;
    [[nodiscard]] Bounds bounds(BodyId body) const;
    [[nodiscard]] Vec2 toWorld(BodyId body, Vec2 local) const;
    [[nodiscard]] Vec2 toLocal(BodyId body, Vec2 point) const;

    // Shapes, one at a time. The body's other shapes keep their handles and their contacts.

    /// It goes last in the body's list.
    ShapeHandle add(BodyId body, const ShapeDef& def);
    /// The body's last shape takes its place in the list.
    void remove(ShapeHandle shape);
    [[nodiscard]] bool contains(ShapeHandle shape) const;
    /// Good until the next edit.
    [[nodiscard]] const ShapeDef& def(ShapeHandle shape) const;
    void set(ShapeHandle shape, const ShapeDef& def);
    /// Of the shape that is now at a place in a body's list.
    [[nodiscard]] ShapeHandle handleOf(ShapeId shape) const;
    /// Its place now.
    [[nodiscard]] ShapeId idOf(ShapeHandle shape) const;

    // Motion. Points are in the world, and the centre of mass if unset.

    /// Forces and torques last for the next step. See BodyDef for permanent ones.
    void applyForce(BodyId body, Vec2 force, std::optional<Vec2> point = {});
    void applyTorque(BodyId body, double torque);
    void applyImpulse(BodyId body, Vec2 impulse, std::optional<Vec2> point = {});
    void applyAngularImpulse(BodyId body, double impulse);
    /// Adds a permanent force, or replaces the one of that name.
    void addForce(BodyId body, const NamedForce& force);
    void removeForce(BodyId body, std::string_view name);
    void setVelocity(BodyId body, Vec2 velocity);
    void setAngularVelocity(BodyId body, double angularVelocity);
    void teleport(BodyId body, Vec2 position, double angle);
    void wake(BodyId body);
    /// Moves the bodies that joints connect to this one by as little as makes their stiff joints
    /// hold. Motors stand still if they can. False if there is no such pose, and then none moved.
    bool assemble(BodyId body);

    // Joints

    JointId add(const JointDef& def);
    /// Its gears go with it.
    void remove(JointId joint);
    /// True also for a joint that breaking has removed.
    [[nodiscard]] bool contains(JointId joint) const;
    /// In the order that they were added.
    [[nodiscard]] std::vector<JointId> joints() const;
    /// Those that breaking has removed. They are kept, to be read or restored, until remove().
    [[nodiscard]] std::vector<JointId> removedJoints() const;
    /// Those that involve a body in any role, removed ones too.
    [[nodiscard]] std::vector<JointId> jointsOf(BodyId body) const;
    [[nodiscard]] std::optional<JointId> findJoint(std::string_view name) const;
    [[nodiscard]] const std::string& name(JointId joint) const;
    /// Good until the next edit or step.
    [[nodiscard]] const JointDef& def(JointId joint) const;
    /// Changes any of it, kind and bodies too.
    void set(JointId joint, const JointDef& def);
    [[nodiscard]] JointState state(JointId joint) const;

    /// Changes some fields: `world.edit(pin, [](JointDef& def) { def.stiff = false; })`.
    template <class Id, class Change> void edit(Id id, const Change& change) {
        auto edited = def(id);
        change(edited);
        set(id, edited);
    }

    // Readings

    [[nodiscard]] std::uint64_t userData(BodyId body) const;
    [[nodiscard]] std::uint64_t userData(ShapeHandle shape) const;
    [[nodiscard]] std::uint64_t userData(JointId joint) const;
    [[nodiscard]] WorldCounts counts() const;
    /// Kinetic and gravitational, zero at the origin.
    [[nodiscard]] double energy() const;
    [[nodiscard]] Vec2 momentum() const;
    /// About the origin.
    [[nodiscard]] double angularMomentum() const;
    /// In metres, over stiff joints other than friction and servo.
    [[nodiscard]] double maxJointError() const;
    /// Of the whole moving state, and under 2^53.
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] std::vector<Contact> contacts() const;
    [[nodiscard]] std::vector<Contact> contactsOf(BodyId body) const;
    /// Whether they are in contact, or one is in a sensor or a fluid of the other.
    [[nodiscard]] bool touching(BodyId a, BodyId b) const;
    /// What is inside the sensors and fluids now.
    [[nodiscard]] std::vector<SensorEvent> sensorOverlaps() const;
    /// They sum to mass times acceleration.
    [[nodiscard]] std::vector<BodyForce> forcesOn(BodyId body) const;
    /// Sentences on what a user should know: a body with no mass, joints that contradict.
    [[nodiscard]] std::vector<std::string> warnings() const;
    [[nodiscard]] const Profile& profile() const;
    /// About what a copy takes, in bytes.
    [[nodiscard]] std::size_t memoryUse() const;
    /// Grows when a body or joint is added, removed or renamed, or a body's shapes, type or colour
    /// change, and not with motion. For caches; two worlds' revisions cannot be compared.
    [[nodiscard]] std::uint64_t revision() const;

    // The broad phase, on which query.hpp is built. Each may visit parts that are only near.

    void visitParts(const Bounds& region, const PartVisitor& visit) const;
    /// Those that `region` may meet as it moves by `travel`.
    void visitParts(const Bounds& region, Vec2 travel, const PartVisitor& visit) const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace fulcrum
