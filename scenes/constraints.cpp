// "Test #2. Constraints", from the Russian article on nape's joints, in its own pixels, y down.
#include "exhibit.hpp"

#include <fulcrum/material.hpp>

namespace fulcrum::kit {
namespace {

struct ConstraintsScene {
    static constexpr sdk::Info info{
        .title = "Constraints",
        .group = groups::tour.name,
        .order = groups::tour.order + 10,
        .hint = "nape's \"Test #2\": each pair meets only the walls. Move the limits of B and C; "
                "switch off A's Stiff, drag it, break it and restore it."};

    static constexpr Vec2 pixels(double x, double y) { return {x / 100, -y / 100}; }

    static void build(World& world) {
        world.set({.gravity = pixels(0, 600), .linearDrag = 0.015, .angularDrag = 0.015});
        addPen(world, {pixels(0, 500), pixels(600, 0)}, Lid::Closed, madeOf(materials::wood, {}),
               0.2);
        const auto add = [&](const char* name, Vec2 at, const Geometry& geometry,
                             std::uint32_t layers, std::uint32_t colour) {
            const ShapeDef shape{.geometry = geometry,
                                 .layers = layers,
                                 .masks = layers == 0 ? allLayers : layers | 1U};
            return addBody(world, name, at, colour, {madeOf(materials::steel, shape)});
        };
        const Box tall{{1, 1.6}};
        const Box wide{{1.6, 1}};
        const BodyId a = add("A", pixels(450, 180), tall, 0, palette::red);
        const BodyId b = add("B", pixels(150, 180), tall, 0x10, palette::blue);
        const BodyId c = add("C", pixels(180, 150), wide, 0x10, palette::blue);
        const BodyId d = add("D", pixels(100, 300), Circle{0.5}, 0x100, palette::green);
        const BodyId e = add("E", pixels(200, 300), Circle{0.5}, 0x100, palette::green);
        const BodyId f = add("F", pixels(380, 350), wide, 0x1000, palette::violet);
        const BodyId g = add("G", pixels(350, 380), tall, 0x1000, palette::violet);
        const BodyId h = add("H", pixels(325, 335), Box{{0.5, 0.7}}, 0, palette::teal);
        const BodyId i = add("I", pixels(425, 335), Box{{0.5, 0.7}}, 0, palette::teal);
        const BodyId j = add("J", pixels(150, 415), Box{{1, 0.3}}, 0x10000, palette::amber);
        const BodyId k = add("K", pixels(150, 415), Circle{0.25}, 0x10000, palette::amber);

        join(world, "pivotA", Pivot{}, ground, a,
             {.anchor = pixels(450, 130), .removeOnBreak = false});
        join(world, "pivotBC", Pivot{}, b, c,
             {.anchor = pixels(150, 150), .ignore = true, .stiff = false});
        join(world, "angleBC", Angle{.min = -pi / 2, .max = 0}, b, c);
        join(world, "distanceDE", Distance{0.5, 2}, d, e, {.ignore = true});
        join(world, "lineFG", Line{.min = -0.6, .max = 0.6}, f, g,
             {.anchorB = pixels(0, -50), .ignore = true});
        join(world, "pivotH", Pivot{}, ground, h, {.anchor = pixels(325, 335)});
        join(world, "pivotI", Pivot{}, ground, i, {.anchor = pixels(425, 335)});
        join(world, "angleHI", Angle{.ratio = 2, .min = 0, .max = 0}, h, i);
        join(world, "pivotJK", Pivot{}, j, k);
        join(world, "motorJK", Motor{.rate = -2 * pi}, j, k, {.ignore = true});
    }

    /// The article's forces are in kg px/s^2, which is a hundredth of a newton.
    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Angle joint between B and C");
        panel.value("angleBC.active", "Active");
        panel.limits("angleBC", "Limits", {-2 * pi, 2 * pi});
        panel.section("Pivot of A, upper right");
        panel.restore("pivotA");
        panel.value("pivotA.stiff", "Stiff");
        panel.slider("pivotA.frequency", "Frequency", {0.5, 50, true});
        panel.slider("pivotA.damping", "Damping", {0, 1});
        panel.bound("pivotA.maxForce", "Max force", {1e3, 1e6, true}, 1e5);
        panel.value("pivotA.breakUnderForce", "Break under force");
        panel.bound("pivotA.maxError", "Max error", {0, 1}, 1);
        panel.value("pivotA.breakUnderError", "Break under error");
        panel.view = Bounds{pixels(0, 500), pixels(600, 0)}.padded(0.3);
        panel.select = "pivotA";
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        // Each letter is at the end of its body that its partner leaves clear.
        constexpr std::array<std::pair<const char*, Vec2>, 11> letters{{{"A", {0, -0.4}},
                                                                        {"B", {0, -0.55}},
                                                                        {"C", {0.55, 0}},
                                                                        {"D", {0, 0.28}},
                                                                        {"E", {0, 0.28}},
                                                                        {"F", {0.6, 0.3}},
                                                                        {"G", {0, -0.55}},
                                                                        {"H", {0, 0.24}},
                                                                        {"I", {0, 0.24}},
                                                                        {"J", {-0.38, 0}},
                                                                        {"K", {0, 0.16}}}};
        for (const auto& [name, offset] : letters) {
            if (const auto at = sheet.pose(name)) {
                sheet.label(at->toWorld(offset), name);
            }
        }
        sheet.heading(pixels(150, 35), "B, C: pivot and angle", "D, E: distance    F, G: line");
        sheet.heading(pixels(450, 35), "A: pivot", "H, I: angle, ratio 2    J, K: motor");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::ConstraintsScene)
