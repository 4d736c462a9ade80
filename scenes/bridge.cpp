// A plank bridge whose hinges break, and a truck that loads it through its tyres.
#include "vehicle.hpp"

namespace fulcrum::kit {
namespace {

struct BridgeScene {
    static constexpr sdk::Info info{
        .title = "Bridge",
        .group = groups::loads.name,
        .order = groups::loads.order + 2,
        .hint = "The hinges carry the truck, and show their load. Make it heavier until one "
                "breaks, then press R and try stronger hinges."};

    static constexpr int planks = 16;
    static constexpr double halfSpan = 6;
    static constexpr double sag = 0.7;
    static constexpr double bank = 14;

    double mass = 1500;
    double heading = 1;
    double peak = 0;

    void declare(sdk::Parameters& parameters) {
        parameters.add("mass", mass,
                       {.label = "Truck's mass",
                        .unit = "kg",
                        .min = 200,
                        .max = 20000,
                        .log = true,
                        .help = "With its wheels. A plank is 20 kg."});
        parameters.reading(
            "peak", peak,
            {.label = "Peak load", .unit = "N", .help = "The most that any hinge has carried."});
    }

    static Vec2 hingeAt(int index) {
        const double across = 2.0 * index / planks - 1;
        return {halfSpan * across, -0.1 - sag * (1 - across * across)};
    }

    void build(World& world) const {
        const ShapeDef rock{.friction = 0.9};
        const BodyId banks = addScenery(
            world, "banks",
            {polygon({{-bank, 0}, {-halfSpan, 0}, {-halfSpan, -0.6}, {-5, -5}, {-bank, -5}}, rock),
             polygon({{bank, 0}, {halfSpan, 0}, {halfSpan, -0.6}, {5, -5}, {bank, -5}}, rock),
             slab({-bank, -5.4}, {bank, -5}, rock)});
        addBody(world, "river", {}, palette::blue,
                {polygon({{-5, -5}, {5, -5}, {5.36, -3.4}, {-5.36, -3.4}},
                         {.fluid = true, .fluidDensity = 200})},
                {.type = BodyType::Static});
        BodyId before = banks;
        for (int i = 0; i <= planks; ++i) {
            const BodyId next =
                i == planks ? banks
                            : addBody(world, numbered("plank", i + 1), hingeAt(i), palette::wood,
                                      {rod({}, hingeAt(i + 1) - hingeAt(i), 0.1, rock)},
                                      {.linearDamping = 0.3, .mass = 20});
            join(
                world, numbered("hinge", i + 1), Pivot{}, before, next,
                {.anchor = hingeAt(i), .ignore = true, .maxForce = 120e3, .breakUnderForce = true});
            before = next;
        }
        addVehicle(
            world,
            {.name = "truck",
             .position = {-8, 0},
             .mass = mass,
             .wheelbase = 2.3,
             .frequency = 5,
             .colour = palette::amber,
             .shapes = {
                 slab({-1.8, -0.15}, {1.8, 0.1}), slab({-1.8, 0.1}, {0.55, 1.35}),
                 polygon({{0.7, 0.1}, {1.8, 0.1}, {1.8, 0.55}, {1.45, 1.05}, {0.7, 1.05}})}});
    }

    void apply(World& world) const {
        weigh(world, "truck", (1 - 2 * Vehicle::wheelShare) * mass);
        const double unit = unitOf(world);
        for (const std::string joint : {"truckRear", "truckFront"}) {
            weigh(world, joint + "Wheel", Vehicle::wheelShare * mass);
            retune<Wheel>(world, joint, [&](Wheel& wheel) {
                wheel.maxMotorTorque = 1.2 * mass * unit * unit * unit;
            });
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.mass");
        panel.value("world.jointSolver", "Joint solver");
        panel.section("Hinges");
        panel.slider("hinge1.maxForce", "Strength", {1e4, 1e6, true})
            .with(series("hinge", 2, planks + 1, ".maxForce"));
        panel.value("hinge1.breakUnderForce", "Break under force")
            .with(series("hinge", 2, planks + 1, ".breakUnderForce"));
        panel.value("scene.peak");
        panel.value("world.maxJointError", "Widest gap");
        panel.view = {{-10.5, -5.4}, {10.5, 4.5}};
        panel.select = "hinge1";
    }

    void step(World& world, const sdk::Input& input) {
        if (const auto truck = bodyNamed(world, "truck")) {
            heading = turnAtEnds(heading, truck->centre.x / unitOf(world), -7.2, 7.2);
        }
        drive(world, "truck", 3 * (input.arrows().x != 0 ? input.arrows().x : heading));
        peak = std::max(peak, greatestLoad(world));
    }

    static double greatestLoad(const World& world) {
        double load = 0;
        for (const std::string& name : series("hinge", 1, planks + 1)) {
            load = std::max(load, length(jointNamed(world, name).value_or(JointState{}).force));
        }
        return load;
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        sheet.tag("truck", {0, 1.95}, amount(mass * unitOf(world) * unitOf(world), "kg"));
        sheet.heading({0, 3.8}, "Greatest load " + newtons(greatestLoad(world)),
                      "peak " + newtons(peak));
        for (const std::string& name : series("hinge", 1, planks + 1)) {
            if (jointNamed(world, name).value_or(JointState{}).broken) {
                overlay.warn(name + " has broken. R builds the bridge again.");
                break;
            }
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BridgeScene)
