// The weld joint: soft, as a springboard, and stiff, as a shelf that snaps.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct WeldScene {
    static constexpr sdk::Info info{
        .title = "Weld",
        .group = groups::joints.name,
        .order = groups::joints.order + 1,
        .hint = "A weld glues two bodies. Soft welds bend, so change their frequency; "
                "stiff ones hold until their torque is too great, and snap."};

    static constexpr int blocks = 4;
    static constexpr double block = 0.9;
    static constexpr double wall = 5;
    static constexpr double level = 2.6;
    static constexpr Vec2 anvilStart{2.2, 5.6};

    static void declare(sdk::Parameters& parameters) {
        parameters.button("mend", {.label = "Mend and drop again",
                                   .help = "Restores the shelf's welds and lifts the anvil."});
    }

    /// The middle of a block, counted from the wall on that side.
    static Vec2 blockAt(double side, int index) {
        return {side * (wall - (index + 0.5) * block), level};
    }

    static void build(World& world) {
        const BodyId walls = addPen(world, {{-wall, 0}, {wall, 5}});
        addBeam(world, walls, "board", -1, palette::teal,
                {.stiff = false, .frequency = 22, .damping = 0.05});
        addBeam(world, walls, "shelf", 1, palette::amber,
                {.maxTorque = 600, .breakUnderForce = true});
        addBody(world, "ball", {-2.6, 4.6}, palette::blue, {disc(0.3, {.restitution = 0.6})},
                {.mass = 1});
        addBody(world, "anvil", anvilStart, palette::steel,
                {polygon({{-0.45, -0.3}, {0.45, -0.3}, {0.3, 0.3}, {-0.3, 0.3}})}, {.mass = 30});
    }

    static void addBeam(World& world, BodyId walls, const std::string& name, double side,
                        std::uint32_t colour, JointDef like) {
        BodyId before = walls;
        for (int i = 0; i < blocks; ++i) {
            const BodyId next = addBody(world, numbered(name, i + 1), blockAt(side, i), colour,
                                        {box({block, 0.26})}, {.mass = 2});
            like.anchor = blockAt(side, i) + Vec2{side * block / 2, 0};
            like.ignore = true;
            join(world, numbered(name + "Weld", i + 1), Weld{}, before, next, like);
            before = next;
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        const auto all = [](const char* stem, const char* field) {
            return series(stem, 2, blocks, field);
        };
        panel.section("The board's soft welds");
        panel.slider("boardWeld1.frequency", "Frequency", {3, 60, true})
            .with(all("boardWeld", ".frequency"));
        panel.slider("boardWeld1.damping", "Damping", {0, 2}).with(all("boardWeld", ".damping"));
        panel.slider("boardWeld1.referenceAngle", "Reference angle", {-0.6, 0.6})
            .with(all("boardWeld", ".referenceAngle"));
        panel.value("boardWeld1.stiff", "Stiff").with(all("boardWeld", ".stiff"));
        panel.section("The shelf's stiff welds");
        panel.bound("shelfWeld1.maxTorque", "Max torque", {50, 1e5, true}, 600)
            .with(all("shelfWeld", ".maxTorque"));
        panel.slider("anvil.mass", "Anvil", {0.5, 200, true});
        panel.value("shelfWeld1.torque", "Torque at the wall");
        panel.button("scene.mend");
        panel.view = {{-5.5, -0.5}, {5.5, 6.4}};
        panel.select = "boardWeld1";
    }

    static void press(World& world, std::string_view /*button*/) {
        for (int i = 0; i < blocks; ++i) {
            place(world, numbered("shelf", i + 1), blockAt(1, i));
            if (const auto weld = world.findJoint(numbered("shelfWeld", i + 1))) {
                world.edit(*weld, [](JointDef& def) { def.active = true; });
            }
        }
        place(world, "anvil", anvilStart);
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.heading({-3.4, 6}, "Soft welds", "they bend");
        sheet.heading({3.7, 6}, "Stiff welds", "they hold or snap");
        sheet.tagMass("anvil", {0, 0.6});
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::WeldScene)
