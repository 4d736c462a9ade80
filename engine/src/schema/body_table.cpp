// The fields of a body and of its named forces.
#include "schema/table_builder.hpp"

namespace fulcrum {

using namespace tables;

namespace {

BodyState bodyStateOf(const World& world, const Subject& subject) {
    return world.state(std::get<BodyId>(subject));
}

template <auto Member> Value bodyReading(const World& world, const Subject& subject) {
    return bodyStateOf(world, subject).*Member;
}

Value bodyPosition(const World& world, const Subject& subject) {
    return bodyStateOf(world, subject).pose.position;
}

Value bodySpeed(const World& world, const Subject& subject) {
    return length(bodyStateOf(world, subject).velocity);
}

void setBodySpeed(World& world, const Subject& subject, const Value& value) {
    const Vec2 way = normalised(bodyStateOf(world, subject).velocity, {1, 0});
    write(world, {subject, "velocity"}, std::get<double>(value) * way);
}

Value bodyHeading(const World& world, const Subject& subject) {
    return angleOf(bodyStateOf(world, subject).velocity);
}

void setBodyHeading(World& world, const Subject& subject, const Value& value) {
    const double speed = length(bodyStateOf(world, subject).velocity);
    if (speed == 0) {
        throw Error("a body that is still has no heading: give it a speed first");
    }
    write(world, {subject, "velocity"}, rotate(rotation(std::get<double>(value)), {speed, 0}));
}

Value bodyKineticEnergy(const World& world, const Subject& subject) {
    const BodyState body = bodyStateOf(world, subject);
    return 0.5 * (body.mass * dot(body.velocity, body.velocity) +
                  body.inertia * body.angularVelocity * body.angularVelocity);
}

std::string_view idleIfStatic(Owner owner) {
    return reasonIf(as<BodyDef>(owner).type == BodyType::Static, "A static body does not move.");
}

std::string_view idleUnlessDynamic(Owner owner) {
    return reasonIf(as<BodyDef>(owner).type != BodyType::Dynamic,
                    "Only a dynamic body has mass and feels forces.");
}

std::string_view idleUnlessTurned(Owner owner) {
    return as<BodyDef>(owner).fixedRotation ? "Its rotation is fixed." : idleUnlessDynamic(owner);
}

void addBodyMotion(TableBuilder& t) {
    using enum Dimension;
    t.group("Body");
    t.stored<&BodyDef::name>("name", "Optional, and unique among bodies and joints.");
    t.stored<&BodyDef::type>("type", "Forces move a dynamic body, and only its velocity moves a "
                                     "kinematic one.")
        .choices(bodyTypeNames());
    t.stored<&BodyDef::enabled>("enabled", "Off: it neither moves nor collides; its joints rest.");
    t.stored<&BodyDef::colour>("colour", "For whoever draws it.").type(ValueType::Colour);

    t.group("Motion");
    t.stored<&BodyDef::position>("position", Length, "Of its origin.")
        .slider(-20, 20)
        .readBy(bodyPosition);
    t.stored<&BodyDef::angle>("angle", Angle, "Never wrapped.")
        .mirrored()
        .readBy(bodyReading<&BodyState::angle>);
    t.stored<&BodyDef::velocity>("velocity", Speed, "Of its centre of mass.")
        .slider(-20, 20)
        .readBy(bodyReading<&BodyState::velocity>)
        .idle(idleIfStatic);
    t.shortcut("speed", Speed, "The length of its velocity.", bodySpeed, setBodySpeed)
        .range(notNegative)
        .slider(0, 30)
        .idle(idleIfStatic);
    t.shortcut("heading", Angle, "The direction of its velocity, from +x.", bodyHeading,
               setBodyHeading)
        .slider(-pi, pi)
        .mirrored()
        .idle([](Owner owner) {
            return reasonIf(as<BodyDef>(owner).velocity == Vec2{}, "Give it a speed first.");
        });
    t.stored<&BodyDef::angularVelocity>("angularVelocity", Spin, "How fast it turns.")
        .slider(-20, 20)
        .mirrored()
        .readBy(bodyReading<&BodyState::angularVelocity>)
        .idle(idleIfStatic);
    t.stored<&BodyDef::fixedRotation>("fixedRotation", "Nothing can turn it.")
        .idle(idleUnlessDynamic);
    t.stored<&BodyDef::bullet>("bullet", "Never tunnels through moving bodies either.")
        .idle(idleUnlessDynamic);
    t.stored<&BodyDef::canSleep>("canSleep", "Off: it keeps its whole island awake.")
        .idle(idleIfStatic);
    t.stored<&BodyDef::awake>("awake", "Off: it rests until something disturbs it.")
        .readBy(bodyReading<&BodyState::awake>)
        .idle(idleIfStatic);
}

void addBodyDynamics(TableBuilder& t) {
    using enum Dimension;
    t.group("Mass");
    t.stored<&BodyDef::mass>("mass", Mass, "From the shapes unless given. Inertia scales with it.")
        .range(positive)
        .logSlider(0.01, 10000)
        .readBy(bodyReading<&BodyState::mass>)
        .idle(idleUnlessDynamic);
    t.stored<&BodyDef::customInertia>("customInertia", Inertia,
                                      "Replaces the shapes' inertia. 0 stops rotation.")
        .range(notNegative)
        .logSlider(0.001, 10000)
        .idle(idleUnlessTurned);
    t.stored<&BodyDef::customCentre>("customCentre", Length,
                                     "Replaces the shapes' centre of mass; in the body's frame.")
        .slider(-2, 2);

    t.group("Forces");
    t.stored<&BodyDef::gravityScale>("gravityScale", "Multiplies its weight.")
        .slider(-2, 4)
        .idle(idleUnlessDynamic);
    t.stored<&BodyDef::linearDamping>("linearDamping", Rate, "Speed decays as exp(-this × time).")
        .slider(0, 5)
        .idle(idleUnlessDynamic);
    t.stored<&BodyDef::angularDamping>("angularDamping", Rate, "Spin decays as exp(-this × time).")
        .slider(0, 5)
        .idle(idleUnlessTurned);
    t.stored<&BodyDef::force>("force", Force, "Permanent, at the centre of mass.")
        .slider(-100, 100)
        .idle(idleUnlessDynamic);
    t.stored<&BodyDef::torque>("torque", Torque, "Permanent.")
        .slider(-100, 100)
        .mirrored()
        .idle(idleUnlessTurned);
}

void addBodyReadings(TableBuilder& t) {
    using enum Dimension;
    t.reading("centre", Length, "Of mass, in the world.", bodyReading<&BodyState::centre>)
        .type(ValueType::Vector);
    t.reading("inertia", Inertia, "About its centre of mass.", bodyReading<&BodyState::inertia>);
    t.reading("acceleration", Acceleration, "The mean over the last step.",
              bodyReading<&BodyState::acceleration>)
        .type(ValueType::Vector);
    t.reading("angularAcceleration", SpinRate, "The mean over the last step.",
              bodyReading<&BodyState::angularAcceleration>)
        .mirrored();
    t.reading("kineticEnergy", Energy, "Of its travel and its spin.", bodyKineticEnergy);
}

void addNamedForce(TableBuilder& t) {
    t.group("Force");
    t.stored<&NamedForce::name>("name", "Unique among the body's forces.");
    t.stored<&NamedForce::force>("force", Dimension::Force, "Acts on every step.")
        .slider(-100, 100);
    t.stored<&NamedForce::point>("point", Dimension::Length,
                                 "In the body's frame; the centre of mass unless given.")
        .slider(-2, 2);
    t.stored<&NamedForce::local>("local", "It turns with the body, as a thruster's does.");
}

} // namespace

const std::vector<std::string>& tables::bodyTypeNames() {
    static const std::vector<std::string> names{"dynamic", "static", "kinematic"};
    return names;
}

const Table& schema::bodyTable() {
    static const Table table =
        tableFrom(BodyDef{}, addBodyMotion, addBodyDynamics, addBodyReadings);
    return table;
}

const Table& schema::forceTable() {
    static const Table table = tableFrom(NamedForce{}, addNamedForce);
    return table;
}

} // namespace fulcrum
