// The servo joint, which GDevelop calls a motor joint, in its manual's example of a punching bag.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct ServoScene {
    static constexpr sdk::Info info{
        .title = "Servo",
        .group = groups::joints.name,
        .order = groups::joints.order + 6,
        .hint = "A servo drives a body to a pose, with bounded force. Lower the torque until "
                "the bag stays down, or pin it under the crate."};

    static constexpr Vec2 stand{0, 0.3};
    static constexpr Vec2 guard{-2.1, 2};

    double reach = 2.1;

    void declare(sdk::Parameters& parameters) {
        parameters.add("reach", reach,
                       {.label = "Reach",
                        .unit = "m",
                        .min = 0,
                        .max = 3,
                        .help = "How far each punch moves the offset of the glove's servo."});
    }

    static void build(World& world) {
        addPen(world, {{-3.6, 0}, {4.2, 1}});
        const BodyId bag =
            addBody(world, "bag", stand, palette::red,
                    {rod({}, {0, 1}, 0.07), rod({0, 1.2}, {0, 2.2}, 0.36)}, {.mass = 12});
        join(world, "base", Servo{.correction = 0.08}, ground, bag,
             {.anchor = stand, .maxForce = 50000, .maxTorque = 400});
        const BodyId glove = addBody(
            world, "glove", guard, palette::blue,
            {disc(0.3), disc(0.13, {.offset = {-0.06, 0.27}}), slab({-0.55, -0.17}, {-0.2, 0.17})},
            {.mass = 12});
        join(world, "arm", Servo{.correction = 0.25}, ground, glove,
             {.anchor = guard, .maxForce = 2500, .maxTorque = 2500});
        addBody(world, "crate", {3.5, 0.5}, palette::wood, {box({1, 1})}, {.mass = 80});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The bag's servo");
        panel.slider("base.maxTorque", "Max torque", {20, 5000, true});
        panel.slider("base.correction", "Correction", {0.01, 1, true});
        panel.slider("base.maxForce", "Max force", {50, 1e5, true});
        panel.slider("base.offsetAngle", "Offset angle", {-1.5, 1.5});
        panel.slider("base.offset.x", "Offset x", {-1, 1});
        panel.value("base.torque", "Torque");
        panel.section("The glove's servo");
        panel.value("scene.reach");
        panel.slider("arm.maxForce", "Max force", {150, 10000, true});
        panel.view = {{-4, -0.5}, {4.6, 4}};
        panel.select = "base";
    }

    void step(World& world, const sdk::Input& /*input*/) const {
        const bool punching = std::fmod(world.time() + 2.7, 3) < 0.3;
        retune<Servo>(world, "arm", [&](Servo& arm) {
            arm.offset = Vec2{punching ? reach * unitOf(world) : 0, 0};
        });
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        if (const auto base = jointNamed(world, "base")) {
            sheet.heading({0, 3.6}, "Punching bag",
                          "its servo gives " + amount(std::abs(base->torque), "N·m"));
        }
        sheet.heading({guard.x - 0.3, 3.1}, "Glove", "a servo too");
        sheet.tagMass("crate", {0, 0.75});
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::ServoScene)
