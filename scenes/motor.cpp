// The motor joint, ratio * spin B - spin A = rate: as a drive, at its stall, and between wheels.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct MotorScene {
    static constexpr sdk::Info info{
        .title = "Motor",
        .group = groups::tour.name,
        .order = groups::tour.order + 5,
        .hint = "A motor holds a difference of spin, up to its torque. Change the rate, "
                "then lower the torque until the balls stall the paddle."};

    static constexpr Vec2 bowl{-2.6, 2.6};
    static constexpr Vec2 shoulder{2.9, 1.6};

    static void build(World& world) {
        addMixer(world);

        const BodyId a = addWheel(world, "wheelA", {1.9, 4.4}, palette::blue);
        const BodyId b = addWheel(world, "wheelB", {3.9, 4.4}, palette::teal);
        join(world, "pair", Motor{.ratio = 2, .rate = 5}, a, b);

        const BodyId arm =
            addBody(world, "arm", shoulder, palette::red,
                    {rod({}, {0, -1.3}, 0.07, {.density = 0}), disc(0.25, {.offset = {0, -1.3}})},
                    {.linearDamping = 1, .angularDamping = 1, .mass = 2});
        pin(world, "shoulder", ground, arm, shoulder);
        join(world, "weak", Motor{.rate = 1}, ground, arm, {.maxForce = 20});
    }

    static void addMixer(World& world) {
        std::vector<ShapeDef> rim;
        rim.reserve(24);
        for (int i = 0; i < 24; ++i) {
            rim.push_back(rod(bowl + 2.3 * toward(i * pi / 12),
                              bowl + 2.3 * toward((i + 1) * pi / 12), 0.08, {.friction = 0.1}));
        }
        addScenery(world, "bowl", rim);
        const BodyId paddle = addBody(world, "paddle", bowl, palette::amber,
                                      {rod({-2.05, 0}, {2.05, 0}, 0.11), disc(0.35)}, {.mass = 10});
        pin(world, "axle", ground, paddle, bowl);
        join(world, "motor", Motor{.rate = 1.5}, ground, paddle, {.maxForce = 500});
        for (int i = 0; i < 18; ++i) {
            const int row = i / 6;
            addBody(world, numbered("ball", i + 1),
                    bowl + Vec2{0.45 * (i % 6 - 2.5), -0.65 - 0.45 * row}, palette::series(i % 3),
                    {disc(0.21, {.friction = 0.1, .restitution = 0.2})}, {.mass = 0.5});
        }
    }

    static BodyId addWheel(World& world, const std::string& name, Vec2 at, std::uint32_t colour) {
        const BodyId wheel =
            addBody(world, name, at, colour, {disc(0.7)}, {.angularDamping = 1, .mass = 2});
        pin(world, name + "Pin", ground, wheel, at);
        return wheel;
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The paddle's motor");
        panel.slider("motor.rate", "Rate", {-6, 6});
        panel.bound("motor.maxForce", "Max torque", {5, 5000, true}, 500);
        panel.value("motor.active", "Active");
        panel.value("motor.speed", "Speed");
        panel.value("motor.torque", "Torque");
        panel.section("Between two wheels");
        panel.slider("pair.ratio", "Ratio", {-4, 4});
        panel.slider("pair.rate", "Rate", {-15, 15});
        panel.section("The weak motor");
        panel.slider("weak.maxForce", "Max torque", {0, 40});
        panel.view = {{-5.3, -0.2}, {5.2, 6.2}};
        panel.select = "motor";
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        if (const auto motor = jointNamed(world, "motor")) {
            sheet.heading({bowl.x, 5.8}, "Against the world", amount(motor->speed, "rad/s"));
        }
        sheet.heading({shoulder.x, 5.8}, "Between two free wheels", "ratio × B − A = rate");
        for (const std::string letter : {"A", "B"}) {
            if (const auto wheel = bodyNamed(world, "wheel" + letter)) {
                sheet.tag("wheel" + letter, {0, -0.95},
                          letter + "  " + amount(wheel->angularVelocity, "rad/s"), styles::faint);
            }
        }
        sheet.heading(shoulder + Vec2{0, 0.85}, "Too weak", "it stalls where the weight wins");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::MotorScene)
