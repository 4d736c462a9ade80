// A winch behind three stages of 3 to 1: the motor turns 27 times as fast, with a 27th the torque.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct GearboxScene {
    static constexpr sdk::Info info{
        .title = "Gearbox",
        .group = groups::loads.name,
        .order = groups::loads.order + 4,
        .hint = "Three stages of 3 to 1 let a small motor wind up a heavy crate. "
                "Add load until the motor stalls, just past a tonne."};

    static constexpr int stages = 3;
    static constexpr double pinion = 0.35;
    static constexpr double wheel = 3 * pinion;
    static constexpr double drum = 0.4;
    static constexpr double lift = 2.2;

    double mass = 500;
    double speed = 20;
    double heading = 1;

    void declare(sdk::Parameters& parameters) {
        parameters.add("mass", mass,
                       {.label = "Load",
                        .unit = "kg",
                        .min = 10,
                        .max = 10000,
                        .log = true,
                        .help = "The crate's mass. The motor's pinion is 1 kg."});
        parameters.add("speed", speed,
                       {.label = "Speed",
                        .unit = "rad/s",
                        .min = 0,
                        .max = 60,
                        .help = "Of the motor, which turns back at each end of the lift."});
    }

    static Vec2 shaftAt(int index) { return {(pinion + wheel) * (index - stages), 5.2}; }

    static void build(World& world) {
        addFloor(world, -5.4, 2.8);
        const ShapeDef meshing{.group = -1};
        const BodyId first = addBody(world, "shaft0", shaftAt(0), palette::red,
                                     {disc(pinion, meshing)}, {.mass = 1});
        JointId before =
            pin(world, "motor", ground, first, shaftAt(0), {.motor = true, .maxMotorTorque = 150});
        for (int i = 1; i <= stages; ++i) {
            const BodyId shaft = addBody(
                world, numbered("shaft", i), shaftAt(i), palette::series(i - 1),
                {disc(wheel, meshing), disc(i < stages ? pinion : drum, meshing)}, {.mass = 6});
            const JointId axle = pin(world, numbered("axle", i), ground, shaft, shaftAt(i));
            world.add({.name = numbered("stage", i), .kind = Gear{before, axle, -wheel / pinion}});
            before = axle;
        }
        const Vec2 start{drum, 1};
        const BodyId crate = addBody(world, "crate", start, palette::wood, {box({1, 1})});
        const JointId guide =
            join(world, "guide", Prismatic{.axis = {0, 1}, .limit = true, .min = -0.5, .max = lift},
                 ground, crate, {.anchor = start, .ignore = true});
        world.add({.name = "winch", .kind = Gear{before, guide, 1 / drum}});
    }

    /// The crate's size hints at its mass.
    void apply(World& world) const {
        weigh(world, "crate", mass);
        if (const auto crate = world.findBody("crate")) {
            const Vec2 size = unitOf(world) * Vec2{0.4 + std::sqrt(mass) / 30, 1};
            world.edit(*crate, [&](BodyDef& def) { def.shapes = {box(size)}; });
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.mass");
        panel.value("world.jointSolver", "Joint solver");
        panel.section("Motor");
        panel.slider("motor.maxMotorTorque", "Max torque", {5, 2000, true});
        panel.value("scene.speed");
        panel.value("motor.motorTorque", "Torque");
        panel.section("Stages");
        for (int i = 1; i <= stages; ++i) {
            panel.value(numbered("stage", i) + ".active", numbered("Stage ", i) + " engaged");
        }
        panel.view = {{-5.6, -0.5}, {3, 7.4}};
    }

    void step(World& world, const sdk::Input& /*input*/) {
        if (const auto guide = jointNamed(world, "guide")) {
            heading = turnAtEnds(heading, guide->translation / unitOf(world), 0, lift - 0.3);
        }
        retune<Pivot>(world, "motor", [&](Pivot& motor) { motor.motorSpeed = -heading * speed; });
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        for (int i = 0; i <= stages; ++i) {
            if (const auto shaft = bodyNamed(world, numbered("shaft", i))) {
                sheet.heading(shaftAt(i) + Vec2{0, 1.75}, i == 0 ? "Motor" : numbered("Shaft ", i),
                              amount(std::abs(shaft->angularVelocity), "rad/s"));
            }
        }
        if (const auto crate = sheet.pose("crate")) {
            sheet.line({shaftAt(stages) + Vec2{drum, 0}, crate->toWorld({0, 0.5})},
                       {.colour = palette::wood, .width = 3});
        }
        sheet.tagMass("crate", {0.6, 0.75});
        const auto* motor = kindNamed<Pivot>(world, "motor");
        if (const auto state = jointNamed(world, "motor"); state && motor != nullptr) {
            const double torque = std::abs(state->motorTorque);
            const double share =
                torque < motor->maxMotorTorque ? torque / motor->maxMotorTorque : 1;
            const bool stalled = share > 0.999;
            sheet.heading({-3.4, 2.7}, stalled ? "The motor is at its limit" : "Motor torque",
                          amount(torque, "N·m") + " of " + amount(motor->maxMotorTorque, "N·m"));
            sheet.rectangle({-4.6, 1.9}, {-2.2, 2.15}, styles::wash(palette::slate, 0.3));
            sheet.rectangle({-4.6, 1.9}, {-4.6 + 2.4 * share, 2.15},
                            styles::wash(stalled ? palette::red : palette::green, 0.9));
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::GearboxScene)
