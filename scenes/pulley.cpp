// The pulley joint: Atwood's machine, and a tackle whose ratio trades distance for force.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct PulleyScene {
    static constexpr sdk::Info info{
        .title = "Pulley",
        .group = groups::tour.name,
        .order = groups::tour.order + 6,
        .hint = "One rope over two wheels. Raise the ratio and the small weight lifts the big "
                "one; pick a weight up and its rope goes slack."};

    static constexpr double top = 5.4;
    static constexpr double drop = 2.2; ///< of the tackle's weights, when they balance
    static constexpr double half = 0.35;

    double ratio = 2;

    void declare(sdk::Parameters& parameters) {
        parameters.add("ratio", ratio,
                       {.label = "Ratio",
                        .min = 0.5,
                        .max = 4,
                        .help = "The tackle's ratio. The rope is cut to suit it."});
    }

    static void build(World& world) {
        addFloor(world, -5, 5);
        const BodyId light = addWeight(world, "light", {-3.8, half}, 2, palette::blue);
        const BodyId heavy = addWeight(world, "heavy", {-1.8, 4}, 2.2, palette::teal);
        addRope(world, "atwood", light, heavy);

        const double level = top - drop - half;
        const BodyId effort = addWeight(world, "effort", {1.4, level + 1.2}, 2, palette::amber);
        const BodyId load = addWeight(world, "load", {3.6, level - 0.6}, 4, palette::red);
        addRope(world, "tackle", effort, load);
        join(world, "spring", Distance{level - half, level - half}, ground, load,
             {.anchorA = Vec2{3.6, 0},
              .anchorB = Vec2{0, -half},
              .stiff = false,
              .frequency = 0.6,
              .damping = 0.02});
    }

    static BodyId addWeight(World& world, std::string name, Vec2 at, double mass,
                            std::uint32_t colour) {
        return addBody(world, std::move(name), at, colour, {box({mass > 3 ? 1.4 : 0.7, 2 * half})},
                       {.angularDamping = 1, .mass = mass});
    }

    static void addRope(World& world, std::string name, BodyId a, BodyId b) {
        join(world, std::move(name),
             Pulley{.groundA = {world.state(a).centre.x, top},
                    .groundB = {world.state(b).centre.x, top}},
             a, b, {.anchorA = Vec2{0, half}, .anchorB = Vec2{0, half}});
    }

    void apply(World& world) const {
        retune<Pulley>(world, "tackle", [&](Pulley& tackle) {
            tackle.ratio = ratio;
            tackle.min = 0;
            tackle.max = (1 + ratio) * drop * unitOf(world);
        });
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Tackle");
        panel.value("scene.ratio");
        panel.slider("effort.mass", "Effort", {0.5, 8});
        panel.slider("load.mass", "Load", {0.5, 8});
        panel.value("tackle.lengthA", "Length A");
        panel.value("tackle.lengthB", "Length B");
        panel.softness("tackle");
        panel.section("Atwood's machine");
        panel.slider("light.mass", "Left mass", {0.5, 8});
        panel.slider("heavy.mass", "Right mass", {0.5, 8});
        panel.slider("atwood.max", "Rope length", {2, 10});
        panel.value("atwood.force", "Tension");
        panel.view = {{-5.2, -0.5}, {5.2, 6.9}};
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        sheet.heading({-2.8, 6.55}, "Atwood's machine", "the heavier side wins");
        sheet.heading({2.5, 6.55}, "Tackle",
                      "the load is pulled " + setting(ratio) + " times as hard");
        sheet.tagMass("light", {-0.85, 0});
        sheet.tagMass("heavy", {0.85, 0});
        sheet.tagMass("effort", {-0.85, 0});
        sheet.tagMass("load", {1.2, 0});
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::PulleyScene)
