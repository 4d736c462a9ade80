// A chain that siphons itself out of a pot: the part that falls draws the rest over the rim.
#include "exhibit.hpp"
#include "links.hpp"

namespace fulcrum::kit {
namespace {

struct PouringChainScene {
    static constexpr sdk::Info info{
        .title = "Pouring chain",
        .group = groups::tangles.name,
        .order = groups::tangles.order + 4,
        .hint = "The end that falls draws the rest out of the pot. "
                "Stiffen the links, catch the chain as it falls, or drag the ball through it."};

    static constexpr Bounds pot{{-3.3, 3.6}, {-0.7, 4.9}};
    static constexpr Vec2 roller{-0.55, 5.3};
    static constexpr double rollerRadius = 0.36;
    static constexpr double linkRadius = 0.04;
    static constexpr int layers = 12;
    static constexpr int links = 200;
    static constexpr double pause = 4; ///< seconds from the last link's fall to a refill

    double stiffness = 0.001;
    bool again = true;
    double emptyFor = 0;

    void declare(sdk::Parameters& parameters) {
        parameters.add("stiffness", stiffness,
                       {.label = "Joint friction",
                        .unit = "N·m",
                        .min = 0.001,
                        .max = 1,
                        .log = true,
                        .help = "The torque that every pin resists with."});
        parameters.add("again", again,
                       {.label = "Keep pouring", .help = "Refills the pot once it is empty."});
        parameters.button("refill",
                          {.label = "Refill the pot", .help = "Lays the chain in again."});
    }

    /// To and fro from the bottom of the pot, then over the roller and down.
    static std::vector<Vec2> laid() {
        std::vector<Vec2> path;
        for (int layer = 0; layer < layers; ++layer) {
            const double y = pot.min.y + linkRadius + 0.1 * layer;
            const double left = pot.min.x + 0.08;
            const double right = pot.max.x - (layer + 1 < layers ? 0.08 : 0.35);
            path.push_back({layer % 2 == 0 ? right : left, y});
            path.push_back({layer % 2 == 0 ? left : right, y});
        }
        for (int i = 8; i >= 0; --i) {
            path.push_back(roller + (rollerRadius + linkRadius + 0.01) * toward(pi * i / 8));
        }
        path.push_back(path.back() + Vec2{0.5, -3});
        return evenlyAlong(path, links);
    }

    static void build(World& world) {
        addPen(world, {{-4, 0}, {4, 1.2}});
        constexpr double wall = 0.12;
        const Bounds outside = pot.padded(wall);
        addScenery(world, "pot",
                   {polygon({{outside.min.x, pot.max.y},
                             outside.min,
                             {outside.max.x, outside.min.y},
                             {outside.max.x, pot.max.y},
                             pot.max,
                             {pot.max.x, pot.min.y},
                             pot.min,
                             {pot.min.x, pot.max.y}},
                            {.friction = 0.2}),
                    slab({-2.15, 0}, {-1.85, outside.min.y})});
        const BodyId wheel =
            addBody(world, "roller", roller, palette::steel, {disc(rollerRadius)}, {.mass = 0.5});
        pin(world, "axle", ground, wheel, roller);
        addBody(world, "ball", {2.4, 0.45}, palette::red, {disc(0.45, {.rollingFriction = 0.02})},
                {.mass = 5});
        addLinks(world, laid(), [](int number, Vec2 end) {
            return BodyDef{.mass = 0.05,
                           .colour = palette::series((number - 1) / 10),
                           .shapes = {rod({}, end, linkRadius)}};
        });
    }

    void apply(World& world) const {
        for (const std::string& name : series("pin", 1, links - 1)) {
            retune<Pivot>(world, name, [&](Pivot& joint) {
                joint.motor = true;
                joint.maxMotorTorque = stiffness;
            });
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The chain");
        panel.value("scene.stiffness");
        panel.value("scene.again");
        panel.button("scene.refill");
        panel.section("The ball");
        panel.slider("ball.mass", "Mass", {0.5, 100, true});
        panel.view = {{-4.5, -0.5}, {4.5, 6.4}};
    }

    static void press(World& world, std::string_view /*button*/) { refill(world); }

    void step(World& world, const sdk::Input& /*input*/) {
        const auto last = bodyNamed(world, "link1");
        const bool empty = last && last->centre.y < unitOf(world) * (pot.min.y - 0.5);
        emptyFor = empty ? emptyFor + world.def().timeStep : 0;
        if (again && emptyFor > pause) {
            refill(world);
        }
    }

    /// Not while the user has hold of a link.
    static void refill(World& world) {
        const std::vector<std::string> names = series("link", 1, links);
        if (isAnyHeld(world, names)) {
            return;
        }
        const std::vector<Vec2> ends = laid();
        for (int i = 0; i < links; ++i) {
            place(world, names[i], ends[i]);
        }
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        Sheet(world, overlay).census({2.6, 5.4});
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::PouringChainScene)
