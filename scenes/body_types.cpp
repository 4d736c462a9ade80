// Three like planks under one rain of balls: static, kinematic and dynamic.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct BodyTypesScene {
    static constexpr sdk::Info info{
        .title = "Body types",
        .group = groups::bodies.name,
        .order = groups::bodies.order + 1,
        .hint = "Static never moves, kinematic keeps the speed it is given, and dynamic "
                "answers to forces. Change the spin, or swap their types."};

    static constexpr std::array<const char*, 3> planks{"left", "middle", "right"};
    static constexpr double apart = 3.8;
    static constexpr double level = 2.6;
    static constexpr int balls = 18;

    double spin = 1;

    void declare(sdk::Parameters& parameters) {
        parameters.add("spin", spin,
                       {.label = "Spin",
                        .unit = "rad/s",
                        .min = -6,
                        .max = 6,
                        .help = "Given to all three planks. Each type takes it in its own way."});
    }

    static Vec2 spout(int ball) {
        return {apart * (ball % 3 - 1) + 0.9 * rotation(2.1 * ball).s, 6.2};
    }

    static void build(World& world) {
        const ShapeDef plank = rod({-1.2, 0}, {1.2, 0}, 0.14);
        addBody(world, "left", {-apart, level}, palette::slate, {plank},
                {.type = BodyType::Static, .angle = 0.25, .mass = 3});
        addBody(world, "middle", {0, level}, palette::violet, {plank},
                {.type = BodyType::Kinematic, .mass = 3});
        const BodyId right =
            addBody(world, "right", {apart, level}, palette::blue, {plank}, {.mass = 3});
        for (const double side : {-1.0, 1.0}) {
            join(world, side < 0 ? "springA" : "springB", Distance{}, ground, right,
                 {.anchorA = Vec2{apart + 1.3 * side, 4.6},
                  .anchorB = Vec2{1.2 * side, 0},
                  .stiff = false,
                  .frequency = 1.6,
                  .damping = 0.1});
        }
        for (int i = 0; i < balls; ++i) {
            const int wave = i / 3;
            addBody(world, numbered("ball", i + 1), spout(i) + Vec2{0, 1.4 * (wave - 1.8)},
                    palette::amber, {disc(0.17, {.restitution = 0.4})},
                    {.linearDamping = 0.5, .canSleep = false, .mass = 0.4});
        }
    }

    void apply(World& world) const {
        for (const char* name : planks) {
            if (const auto plank = world.findBody(name)) {
                world.setAngularVelocity(*plank, spin);
            }
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.spin");
        panel.section("Types");
        panel.value("left.type", "Left");
        panel.value("middle.type", "Middle");
        panel.value("right.type", "Right");
        panel.section("The right plank, while dynamic");
        panel.slider("right.gravityScale", "Gravity scale", {-2, 4});
        panel.slider("right.linearDamping", "Linear damping", {0, 10});
        panel.value("right.fixedRotation", "Fixed rotation");
        panel.view = {{-5.8, -0.5}, {5.8, 6}};
        panel.select = "middle";
    }

    static void step(World& world, const sdk::Input& /*input*/) {
        for (int i = 0; i < balls; ++i) {
            const std::string name = numbered("ball", i + 1);
            if (const auto ball = bodyNamed(world, name);
                ball && ball->centre.y < 0.7 * unitOf(world)) {
                place(world, name, spout(i));
            }
        }
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        constexpr std::array<std::pair<const char*, const char*>, 3> byType{
            {{"Dynamic", "moved by forces and contacts"},
             {"Static", "moved by nothing"},
             {"Kinematic", "moved by its velocity alone"}}};
        double x = -apart;
        for (const char* name : planks) {
            if (const auto plank = bodyNamed(world, name)) {
                const auto& [title, detail] = byType[static_cast<std::size_t>(plank->type)];
                sheet.heading({x, 0.2}, title, detail);
            }
            x += apart;
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BodyTypesScene)
