// The distance joint as a spring, as a rod, and as a range between two lengths.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct DistanceScene {
    static constexpr sdk::Info info{
        .title = "Distance",
        .group = groups::tour.name,
        .order = groups::tour.order + 2,
        .hint = "One joint makes a spring, a rod or a leash. Change the spring's frequency, "
                "then count its bounces: 1 Hz is one a second."};

    static constexpr Vec2 post{3.2, 2.8};

    static void build(World& world) {
        addScenery(world, "ceiling", {slab({-5.2, 5}, {0.4, 5.2})});
        const BodyId weight =
            addBody(world, "weight", {-4.2, 1.7}, palette::blue, {box({0.9, 0.7})}, {.mass = 2});
        join(world, "spring", Distance{2, 2}, ground, weight,
             {.anchorA = Vec2{-4.2, 5},
              .anchorB = Vec2{0, 0.35},
              .stiff = false,
              .frequency = 1,
              .damping = 0.01});

        const Vec2 hook{-1.3, 5};
        const BodyId bob = addBody(world, "bob", hook + 3 * toward(radians(-65)), palette::teal,
                                   {disc(0.4)}, {.mass = 2});
        join(world, "rod", Distance{}, ground, bob, {.anchorA = hook});

        const BodyId ball = addBody(world, "ball", post + Vec2{0.1, 1.6}, palette::amber,
                                    {disc(0.28)}, {.velocity = {0.8, 0}, .mass = 2});
        join(world, "leash", Distance{0.8, 1.9}, ground, ball, {.anchorA = post});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Spring");
        panel.slider("spring.frequency", "Frequency", {0.3, 10, true});
        panel.slider("spring.damping", "Damping", {0, 1.5});
        panel.slider("spring.length", "Length", {0.5, 4});
        panel.value("spring.stiff", "Stiff");
        panel.slider("weight.mass", "Mass", {0.1, 100, true});
        panel.section("Rod");
        panel.slider("rod.length", "Length", {0.5, 4});
        panel.breaking("rod", 40);
        panel.section("Leash");
        panel.limits("leash", "Range", {0, 2.5});
        panel.value("leash.stiff", "Stiff");
        panel.view = {{-5.5, 0}, {5.6, 6.3}};
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.heading({-4.2, 5.95}, "Spring", "soft");
        sheet.heading({-1.3, 5.95}, "Rod", "stiff, min = max");
        sheet.heading({post.x, 5.95}, "Leash", "free from min to max");
        sheet.tagMass("weight", {0, -0.6});
        if (const auto* leash = kindNamed<Distance>(world, "leash")) {
            for (const auto& [name, bound] : {std::pair{"min", leash->min}, {"max", leash->max}}) {
                const double radius = bound.value_or(0) / unitOf(world);
                if (radius > 0 && radius < infinity) {
                    sheet.circle(post, radius);
                    sheet.label(post + (radius + 0.25) * toward(2.2), name, styles::faint);
                }
            }
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::DistanceScene)
