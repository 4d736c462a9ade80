// One picture in pixels, at any number of pixels to the metre.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct WorldScaleScene {
    static constexpr sdk::Info info{
        .title = "World scale",
        .group = groups::bodies.name,
        .order = groups::bodies.order + 5,
        .hint = "The picture keeps its pixels, and its size in metres changes. "
                "At a low scale all is huge and seems slow; at a high one, tiny and quick."};

    static void build(World& world) {
        addPen(world, {{-5, 0}, {5, 5.5}}, Lid::Closed);
        addBody(world, "crate", {-3.6, 1.5}, palette::wood, {box({1, 1})}, {.angle = 0.3});
        addBody(world, "ball", {-1.8, 4}, palette::orange, {disc(0.3, {.restitution = 1})});
        addBody(world, "pebble", {-0.4, 2.5}, palette::teal, {disc(0.1, {.restitution = 1})});
        const Vec2 hook{2.6, 5.5};
        const BodyId bob =
            addBody(world, "bob", hook + 3.2 * toward(radians(-60)), palette::blue, {disc(0.4)});
        join(world, "rod", Distance{}, ground, bob, {.anchorA = hook});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.slider("world.scale.x", "Scale", {5, 1000, true}).with({"world.scale.y"});
        panel.slider("world.gravity.y", "Gravity", {-30, 0});
        panel.slider("world.timeScale", "Time scale", {0, 4});
        panel.value("crate.mass", "The crate's mass");
        panel.view = {{-5.5, -1.3}, {5.5, 6}};
    }

    /// The longer side of the box round its shapes, whichever way it is turned.
    static double sizeOf(const World& world, BodyId body) {
        Bounds bounds;
        for (const ShapeDef& shape : world.shapes(body)) {
            for (const Convex& part : convexParts(shape)) {
                bounds.include(boundsOf(part));
            }
        }
        return bounds.empty() ? 0 : std::max(bounds.size().x, bounds.size().y);
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        const double unit = unitOf(world);
        std::string outside;
        for (const BodyId body : world.bodies()) {
            const std::string& name = world.name(body);
            if (world.state(body).type == BodyType::Static) {
                continue;
            }
            const double size = sizeOf(world, body);
            const bool usual = size >= 0.1 && size <= 10;
            sheet.tag(name, {0, (name == "bob" ? -1 : 1) * (0.5 * size / unit + 0.3)},
                      setting(100 * size / unit, "px") + " = " + setting(size, "m"),
                      {.colour = usual ? sdk::ink::text : palette::red});
            if (!usual) {
                overlay.tint(body, palette::red);
                outside += (outside.empty() ? "" : ", ") + (name.empty() ? "a body" : name);
            }
        }
        if (!outside.empty()) {
            overlay.warn("Outside 0.1 to 10 m, the sizes that game engines are tuned for: " +
                         outside);
        }
        sheet.line({{-5, -0.55}, {-5, -0.7}, {5, -0.7}, {5, -0.55}}, styles::faint);
        sheet.label({0, -1}, "1000 px = " + setting(10 * unit, "m"));
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::WorldScaleScene)
