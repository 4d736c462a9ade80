// The prismatic joint as a lift, and on a slope, where its body still cannot turn.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct PrismaticScene {
    static constexpr sdk::Info info{
        .title = "Prismatic",
        .group = groups::joints.name,
        .order = groups::joints.order + 3,
        .hint = "A prismatic joint slides and does not turn. Change the lift's speed, "
                "then load it until its motor can no longer climb."};

    static constexpr Vec2 foot{-2.6, 0.3};
    static constexpr double storey = 2.2;

    double speed = 1.2;
    std::array<double, 2> headings{1, -1};

    void declare(sdk::Parameters& parameters) {
        parameters.add("speed", speed,
                       {.label = "Speed",
                        .unit = "m/s",
                        .min = 0,
                        .max = 5,
                        .help = "Of both motors, which turn back at their limits."});
    }

    static void build(World& world) {
        addFloor(world, -5.4, 5.4);
        addScenery(world, "landings",
                   {slab({-5.4, 0}, {-3.7, 0.4}), slab({-5.4, 0.2 + storey}, {-3.7, 0.4 + storey}),
                    slab({-5.4, 0.2 + 2 * storey}, {-3.7, 0.4 + 2 * storey})});
        const BodyId cabin = addBody(world, "cabin", foot, palette::blue,
                                     {box({2, 0.2}, {.friction = 0.8}), slab({0.9, 0.1}, {1, 1.5}),
                                      slab({-1, 1.5}, {1, 1.6})},
                                     {.mass = 100});
        addRail(world, "lift", cabin, {0, 1}, 0, 2 * storey);
        addBody(world, "cargo", foot + Vec2{-0.45, 0.5}, palette::wood, {box({0.8, 0.8})},
                {.mass = 80});

        const Vec2 middle{2.4, 2.6};
        const BodyId tray =
            addBody(world, "tray", middle, palette::teal,
                    {box({1.8, 0.2}, {.friction = 1.5}), slab({-0.9, 0.1}, {-0.8, 0.45}),
                     slab({0.8, 0.1}, {0.9, 0.45})},
                    {.mass = 100});
        addRail(world, "funicular", tray, toward(radians(45)), -2.4, 2.4);
        addBody(world, "parcel", middle + Vec2{-0.35, 0.35}, palette::amber,
                {box({0.7, 0.5}, {.friction = 1.5})}, {.mass = 40});
    }

    static void addRail(World& world, std::string name, BodyId body, Vec2 axis, double min,
                        double max) {
        join(world, std::move(name),
             Prismatic{.axis = axis,
                       .limit = true,
                       .min = min,
                       .max = max,
                       .motor = true,
                       .maxMotorForce = 3000},
             ground, body, {.anchor = world.state(body).pose.position});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The lift");
        panel.value("scene.speed");
        panel.value("lift.motor", "Motor");
        panel.slider("lift.maxMotorForce", "Max motor force", {200, 20000, true});
        panel.slider("cargo.mass", "Cargo", {5, 1000, true});
        panel.limits("lift", "Limits", {0, 5});
        panel.value("lift.translation", "Height");
        panel.value("lift.motorForce", "Motor force");
        panel.section("The funicular");
        panel.limits("funicular", "Limits", {-3, 3});
        panel.slider("funicular.referenceAngle", "Reference angle", {-0.8, 0.8});
        panel.view = {{-5.6, -1.2}, {5.6, 6.6}};
    }

    void step(World& world, const sdk::Input& /*input*/) {
        shuttle(world, "lift", headings[0]);
        shuttle(world, "funicular", headings[1]);
    }

    /// It slows near each end, so that the cargo stays on board.
    void shuttle(World& world, std::string_view name, double& heading) const {
        const double unit = unitOf(world);
        const double at = jointNamed(world, name).value_or(JointState{}).translation;
        retune<Prismatic>(world, name, [&](Prismatic& rail) {
            heading = turnAtEnds(heading, at, rail.min + 0.02 * unit, rail.max - 0.02 * unit);
            const double room = std::max(std::min(at - rail.min, rail.max - at), 0.0) / unit;
            rail.motorSpeed = heading * unit * std::min(speed, 0.1 + 2 * std::sqrt(room));
        });
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        for (int i = 0; i < 3; ++i) {
            sheet.label({-4.55, 0.7 + i * storey}, numbered("Floor ", i), styles::faint);
        }
        if (const auto lift = jointNamed(world, "lift")) {
            sheet.heading({foot.x, -0.6}, "Lift", "its motor gives " + newtons(lift->motorForce));
        }
        sheet.heading({2.4, -0.6}, "Funicular", "level on any slope");
        sheet.tagMass("cargo", {0, 0.65});
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::PrismaticScene)
