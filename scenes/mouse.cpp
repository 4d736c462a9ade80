// The mouse joint: a spring of bounded force, from a point of a body to any point of the world.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct MouseScene {
    static constexpr sdk::Info info{
        .title = "Mouse",
        .group = groups::joints.name,
        .order = groups::joints.order + 4,
        .hint = "The crate is drawn to a moving target; hold the button to lead it yourself. "
                "Lower the frequency and it lags, lower the force and it drops.",
        .takesMouse = true};

    Trail<150> wanted{};
    Trail<150> followed{};

    /// A figure of eight.
    static Vec2 tour(double time) {
        return {3.4 * rotation(1.2 * time).s, 3.9 + 1.1 * rotation(2.4 * time).s};
    }

    static void build(World& world) {
        addPen(world, {{-5, 0}, {5, 6}}, Lid::Closed);
        const BodyId crate = addBody(world, "crate", tour(0) - Vec2{0.25, 0.25}, palette::blue,
                                     {box({0.8, 0.8})}, {.angularDamping = 2, .mass = 5});
        join(world, "hand", Mouse{tour(0)}, ground, crate,
             {.anchorB = Vec2{0.25, 0.25},
              .stiff = false,
              .frequency = 1.5,
              .damping = 0.5,
              .maxForce = 500});
        int count = 0;
        for (int row = 0; row < 3; ++row) {
            for (int i = 0; i < 3 - row; ++i) {
                addBody(world, numbered("box", ++count),
                        {0.55 * (i + 0.5 * row - 1), 0.25 + 0.5 * row}, palette::wood,
                        {box({0.5, 0.5})}, {.mass = 1});
            }
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The mouse joint");
        panel.slider("hand.frequency", "Frequency", {0.3, 15, true});
        panel.slider("hand.damping", "Damping", {0, 2});
        panel.bound("hand.maxForce", "Max force", {10, 5000, true}, 500);
        panel.value("hand.force", "Force");
        panel.slider("crate.mass", "The crate's mass", {0.5, 100, true});
        panel.view = {{-5.5, -0.5}, {5.5, 6.5}};
    }

    void step(World& world, const sdk::Input& input) {
        const double unit = unitOf(world);
        const Vec2 target = input.down && input.cursor ? *input.cursor : unit * tour(world.time());
        retune<Mouse>(world, "hand", [&](Mouse& hand) { hand.target = target; });
        if (const auto hand = jointNamed(world, "hand")) {
            wanted.add(target / unit);
            followed.add(hand->anchorB / unit);
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        sheet.line(wanted.points(), {.colour = palette::amber, .opacity = 0.6, .behind = true});
        sheet.line(followed.points(), {.colour = palette::blue, .opacity = 0.6, .behind = true});
        if (const auto hand = jointNamed(world, "hand")) {
            sheet.label(hand->anchorA / unitOf(world) + Vec2{0, 0.35}, "target",
                        {.colour = palette::amber});
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::MouseScene)
