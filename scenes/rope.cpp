// The rope joint, by the example in GDevelop's manual: what touches the string lets the key fall.
#include "exhibit.hpp"

#include <fulcrum/query.hpp>

namespace fulcrum::kit {
namespace {

struct RopeScene {
    static constexpr sdk::Info info{
        .title = "Rope",
        .group = groups::joints.name,
        .order = groups::joints.order + 2,
        .hint = "A rope only pulls, and is slack when short of its length. "
                "Drag the blade through it, or press X, and the key falls."};

    static constexpr Vec2 hook{0, 5.6};

    static void declare(sdk::Parameters& parameters) {
        parameters.button("cut", {.label = "Cut the rope", .help = "Lets the key fall."});
    }

    static void build(World& world) {
        addPen(world, {{-4.5, 0}, {4.5, hook.y}}, Lid::Closed);
        const BodyId key =
            addBody(world, "key", hook + Vec2{1.3, -1}, palette::amber,
                    {disc(0.26), slab({-0.06, -1.05}, {0.06, -0.2}),
                     slab({0.06, -1.05}, {0.32, -0.93}), slab({0.06, -0.83}, {0.26, -0.71})},
                    {.angularDamping = 1, .mass = 0.3});
        join(world, "rope", Rope{2.6}, ground, key, {.anchorA = hook, .anchorB = Vec2{0, 0.26}});

        const BodyId balloon =
            addBody(world, "balloon", {2.6, 1}, palette::red, {disc(0.45)},
                    {.linearDamping = 0.3, .angularDamping = 2, .gravityScale = -0.3, .mass = 0.1});
        join(world, "tether", Rope{2.4}, ground, balloon,
             {.anchorA = Vec2{3.2, 0}, .anchorB = Vec2{0, -0.45}});

        addBody(world, "blade", {-3, 4.2}, palette::steel,
                {polygon({{-0.2, -0.14}, {0.45, -0.1}, {0.8, 0.12}, {-0.2, 0.12}}),
                 rod({-0.7, 0.04}, {-0.25, 0.04}, 0.08)},
                {.linearDamping = 6, .angularDamping = 6, .gravityScale = 0, .mass = 0.3});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The key's rope");
        panel.slider("rope.max", "Length", {0.3, 5});
        panel.button("scene.cut");
        panel.restore("rope", "Tie it again");
        panel.value("rope.force", "Tension");
        panel.softness("rope");
        panel.section("The balloon's tether");
        panel.slider("tether.max", "Length", {0.3, 5});
        panel.restore("tether", "Tie it again");
        panel.view = {{-5, -0.5}, {5, 6.1}};
    }

    static void press(World& world, std::string_view /*button*/) { cut(world, "rope"); }

    static void step(World& world, const sdk::Input& input) {
        if (input.pressed(sdk::Key::X)) {
            cut(world, "rope");
        }
        for (const char* name : {"rope", "tether"}) {
            if (meetsBlade(world, name)) {
                cut(world, name);
            }
        }
    }

    /// A joint has no shape, so a ray stands in for it.
    static bool meetsBlade(const World& world, std::string_view name) {
        const auto rope = jointNamed(world, name);
        const auto blade = world.findBody("blade");
        return rope && blade && rope->anchorA != rope->anchorB &&
               castRay(world, rope->anchorA, rope->anchorB - rope->anchorA,
                       {.accept = [&](ShapeId shape) { return shape.body == *blade; }});
    }

    static void cut(World& world, std::string_view name) {
        if (const auto rope = world.findJoint(name); rope && world.def(*rope).active) {
            world.edit(*rope, [](JointDef& def) { def.active = false; });
        }
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.tag("blade", {0, 0.45}, "Drag the blade");
        if (const auto key = sheet.pose("key")) {
            sheet.circle(key->position, 0.1, {.colour = palette::slate, .fill = true});
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::RopeScene)
