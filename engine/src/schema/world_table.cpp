#include "schema/table_builder.hpp"

namespace fulcrum {

using namespace tables;

namespace {

template <auto Method> Value worldReading(const World& world, const Subject& /*subject*/) {
    if constexpr (std::is_same_v<decltype((world.*Method)()), std::uint64_t>) {
        return static_cast<double>((world.*Method)());
    } else {
        return (world.*Method)();
    }
}

template <auto Member> Value worldCount(const World& world, const Subject& /*subject*/) {
    return static_cast<double>(world.counts().*Member);
}

void addWorldSettings(TableBuilder& t) {
    using enum Dimension;
    t.group("World");
    t.stored<&WorldDef::gravity>("gravity", Acceleration, "The acceleration of free fall.")
        .slider(-30, 30);
    t.stored<&WorldDef::scale>("scale", Resolution,
                               "Setting it keeps the picture and changes its size in metres.")
        .range(positive)
        .logSlider(1, 1000);
    t.stored<&WorldDef::linearDrag>("linearDrag", Rate, "Added to every body's linear damping.")
        .slider(0, 5);
    t.stored<&WorldDef::angularDrag>("angularDrag", Rate, "Added to every body's angular damping.")
        .slider(0, 5);

    t.group("Time");
    t.stored<&WorldDef::timeScale>("timeScale", "Playback speed; 0 pauses. It changes no result.")
        .range(notNegative)
        .slider(0, 4);
    t.stored<&WorldDef::timeStep>("timeStep", Time, "The simulated time that one step covers.")
        .range(positive)
        .logSlider(0.001, 0.1);
    t.stored<&WorldDef::substeps>("substeps", "Solver passes in each step.")
        .range({.min = 1, .max = 1000})
        .slider(1, 16);

    t.group("Solver");
    t.stored<&WorldDef::jointSolver>(
         "jointSolver", "Direct holds any load. Iterative acts as an ordinary game engine does.")
        .choices(solverNames());
    t.stored<&WorldDef::frictionMixing>("frictionMixing", "How two shapes' frictions combine.")
        .choices(mixingNames());
    t.stored<&WorldDef::restitutionMixing>("restitutionMixing",
                                           "How their restitutions do. A sum stops at 1.")
        .choices(mixingNames());
    t.stored<&WorldDef::sleep>("sleep", "Bodies at rest stop costing time until they are woken.");
    t.stored<&WorldDef::sleepSpeed>(
         "sleepSpeed", Speed,
         "An island sleeps after 0.5 s under this speed, if it is coming to rest.")
        .range(notNegative)
        .slider(0, 1)
        .idle([](Owner owner) { return reasonIf(!as<WorldDef>(owner).sleep, "Sleep is off."); });
    t.stored<&WorldDef::restitutionThreshold>("restitutionThreshold", Speed,
                                              "Slower impacts do not bounce.")
        .range(notNegative)
        .slider(0, 5);
    t.stored<&WorldDef::hitSpeed>("hitSpeed", Speed, "Slower impacts make no hit event.")
        .range(notNegative);
}

void addWorldReadings(TableBuilder& t) {
    using enum Dimension;
    t.reading("time", Time, "Simulated so far.", worldReading<&World::time>);
    t.reading("energy", Energy, "Kinetic and gravitational, zero at the origin.",
              worldReading<&World::energy>);
    t.reading("momentum", Momentum, "Of all bodies.", worldReading<&World::momentum>)
        .type(ValueType::Vector);
    t.reading("angularMomentum", AngularMomentum, "Of all bodies, about the origin.",
              worldReading<&World::angularMomentum>)
        .mirrored();
    t.reading("maxJointError", Length, "The largest among stiff joints, but friction and servo.",
              worldReading<&World::maxJointError>);

    const auto count = [&](std::string_view name, std::string_view help, Reader reader) {
        t.reading(name, None, help, reader).type(ValueType::Integer);
    };
    count("bodyCount", "Bodies, less `world`.", worldCount<&WorldCounts::bodies>);
    count("jointCount", "Joints, inactive ones too.", worldCount<&WorldCounts::joints>);
    count("contactCount", "Contacts between shapes.", worldCount<&WorldCounts::contacts>);
    count("awakeCount", "Bodies that are awake.", worldCount<&WorldCounts::awake>);
    count("stepCount", "Steps taken so far.", worldReading<&World::stepCount>);
    count("hash", "Of the whole moving state. Equal runs have equal hashes.",
          worldReading<&World::hash>);
}

} // namespace

const std::vector<std::string>& tables::solverNames() {
    static const std::vector<std::string> names{"auto", "direct", "iterative"};
    return names;
}

const std::vector<std::string>& tables::mixingNames() {
    static const std::vector<std::string> names{"geometricMean", "mean",    "min",
                                                "max",           "product", "sum"};
    return names;
}

const Table& schema::worldTable() {
    static const Table table = tableFrom(WorldDef{}, addWorldSettings, addWorldReadings);
    return table;
}

} // namespace fulcrum
