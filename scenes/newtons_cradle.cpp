// Newton's cradle: a blow passes through a row of touching balls, keeping momentum and energy.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct CradleScene {
    static constexpr sdk::Info info{.title = "Newton's cradle",
                                    .group = groups::loads.name,
                                    .order = groups::loads.order + 5,
                                    .hint = "As many balls leave as arrive, and the energy stays. "
                                            "Lift two or three, or make the first ball heavier."};

    static constexpr int balls = 5;
    static constexpr double radius = 0.35;
    static constexpr double string = 3;

    int lifted = 1;
    double ratio = 1;

    void declare(sdk::Parameters& parameters) {
        parameters.add("lifted", lifted,
                       {.label = "Balls lifted",
                        .min = 1,
                        .max = balls - 1,
                        .rebuild = true,
                        .help = "How many are let go from the left."});
        parameters.add("ratio", ratio,
                       {.label = "Mass ratio",
                        .min = 0.01,
                        .max = 100,
                        .log = true,
                        .rebuild = true,
                        .help = "The first ball's mass over another's, which is 1 kg."});
    }

    /// The balls rest at y = 0, so the world's energy is that of the swing alone.
    void build(World& world) const {
        world.set({.restitutionThreshold = 0.05});
        addScenery(world, "frame", {slab({-2.2, string}, {2.2, string + 0.2})});
        for (int i = 0; i < balls; ++i) {
            const Vec2 hook{radius * (2 * i + 1 - balls), string};
            const Vec2 at = hook + string * (i < lifted ? toward(radians(-130)) : Vec2{0, -1});
            const BodyId ball = addBody(
                world, numbered("ball", i + 1), at, i == 0 ? palette::amber : palette::steel,
                {disc(radius, {.friction = 0, .restitution = 1})}, {.mass = i == 0 ? ratio : 1});
            join(world, numbered("string", i + 1), Rope{}, ground, ball, {.anchorA = hook});
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.lifted");
        panel.value("scene.ratio");
        panel.slider("ball1.restitution", "Restitution", {0, 1})
            .with(series("ball", 2, balls, ".restitution"));
        panel.section("Readings");
        panel.value("world.energy", "Energy");
        panel.value("world.momentum.x", "Momentum");
        panel.view = {{-4.1, -1.3}, {4.1, 3.7}};
        panel.select = "ball1";
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.tagMass("ball1", {0, -0.55});
        sheet.label({0, -1}, "Energy " + amount(world.energy(), "J"), styles::faint);
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::CradleScene)
