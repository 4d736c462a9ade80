// At 100 rows with sleep off, this is large_pyramid from Erin Catto's benchmarks for Box2D.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct PyramidScene {
    static constexpr sdk::Info info{
        .title = "Pyramid",
        .group = groups::bodies.name,
        .order = groups::bodies.order + 6,
        .hint = "Many contacts at once. Raise the rows and watch the step time, "
                "or fire another ball."};

    int rows = 24;
    double speed = 45;

    void declare(sdk::Parameters& parameters) {
        parameters.add("rows", rows,
                       {.label = "Rows",
                        .min = 1,
                        .max = 200,
                        .rebuild = true,
                        .help = "100 rows make 5,050 boxes."});
        parameters.add("speed", speed,
                       {.label = "Ball's speed",
                        .unit = "m/s",
                        .min = 5,
                        .max = 200,
                        .help = "Of the next ball."});
        parameters.button("fire", {.label = "Fire a ball", .help = "From the left."});
    }

    void build(World& world) const {
        world.set({.gravity = {0, -10}});
        addBody(world, "floor", {0, -1}, palette::slate, {box({200, 2}, {.friction = 0.6})},
                {.type = BodyType::Static});
        int count = 0;
        for (int row = 0; row < rows; ++row) {
            for (int i = 0; i < rows - row; ++i) {
                addBody(world, numbered("box", ++count), {0.5 * (1 - rows + row) + i, 0.5 + row},
                        palette::series(7 * row / rows), {box({1, 1}, {.friction = 0.6})});
            }
        }
    }

    void present(const World& /*world*/, sdk::Panel& panel) const {
        panel.value("scene.rows");
        panel.value("scene.speed");
        panel.button("scene.fire");
        panel.value("world.sleep", "Sleep");
        panel.note("With sleep off, no ball is fired at the start. At 100 rows, that is "
                   "large_pyramid from Erin Catto's benchmarks for Box2D.");
        panel.section("Readings");
        panel.value("world.contactCount", "Contacts");
        panel.value("world.awakeCount", "Awake");
        const double size = rows + 3;
        panel.view = {{-0.8 * size, -2}, {0.8 * size, 1.05 * size}};
    }

    void step(World& world, const sdk::Input& /*input*/) const {
        if (world.stepCount() == 0 && world.def().sleep) {
            press(world, "fire");
        }
    }

    void press(World& world, std::string_view /*button*/) const {
        const double unit = unitOf(world);
        const double size = rows + 3;
        if (const auto old = world.findBody("ball")) {
            world.remove(*old);
        }
        addBody(world, world.findJoint("ball") ? "" : "ball", unit * size * Vec2{-1.1, 0.62},
                palette::steel, {disc(unit * size / 20, {.density = 12})},
                {.velocity = {unit * speed, 0}, .bullet = true});
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        Sheet(world, overlay)
            .label(Vec2{-0.55, 0.85} * (rows + 3),
                   std::to_string(rows * (rows + 1) / 2) + " boxes");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::PyramidScene)
