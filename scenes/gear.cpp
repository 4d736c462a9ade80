// The gear joint between two pivots, and between a pivot and a slide.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct GearScene {
    static constexpr sdk::Info info{
        .title = "Gear",
        .group = groups::tour.name,
        .order = groups::tour.order + 7,
        .hint = "A gear links two other joints: wheel to wheel, then wheel to rack. "
                "Change the ratio, or switch the motor off and drag the rack."};

    static constexpr double small = 0.7;
    static constexpr double large = 1.4;
    static constexpr Vec2 hub{0, large};
    static constexpr double travel = 1.8;

    double speed = 2;
    double heading = 1;
    double cut = small; ///< the pinion's radius now

    void declare(sdk::Parameters& parameters) {
        parameters.add("speed", speed,
                       {.label = "Speed",
                        .unit = "rad/s",
                        .min = 0,
                        .max = 8,
                        .help = "Of the pinion, which turns back at each end of the rack."});
    }

    static Vec2 pinionAt(double radius) { return hub + (radius + large) * toward(radians(150)); }

    static void build(World& world) {
        const Vec2 at = pinionAt(small);
        const BodyId pinion =
            addBody(world, "pinion", at, palette::amber, {disc(small, {.group = -1})}, {.mass = 2});
        const BodyId wheel =
            addBody(world, "wheel", hub, palette::blue, {disc(large, {.group = -1})}, {.mass = 8});
        const BodyId bar = addBody(world, "bar", {0, -0.2}, palette::teal,
                                   {box({5, 0.4}, {.group = -1})}, {.mass = 4});
        const JointId drive =
            pin(world, "drive", ground, pinion, at, {.motor = true, .maxMotorTorque = 80});
        const JointId axle = pin(world, "axle", ground, wheel, hub);
        const JointId slide =
            join(world, "slide", Prismatic{.limit = true, .min = -2.4, .max = 2.4}, ground, bar,
                 {.anchor = Vec2{0, -0.2}});
        world.add({.name = "mesh", .kind = Gear{drive, axle, -large / small}});
        world.add({.name = "rack", .kind = Gear{axle, slide, 1 / large}});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Wheel to wheel");
        panel.slider("mesh.ratio", "Ratio", {-6, -1});
        panel.value("mesh.active", "Engaged");
        panel.softness("mesh");
        panel.section("Wheel to rack");
        panel.value("rack.active", "Engaged");
        panel.value("slide.translation", "Translation");
        panel.section("The pinion's motor");
        panel.value("drive.motor", "Motor");
        panel.value("scene.speed");
        panel.slider("drive.maxMotorTorque", "Max torque", {0.5, 500, true});
        panel.view = {{-4.8, -1.5}, {4.8, 4.9}};
    }

    void step(World& world, const sdk::Input& /*input*/) {
        if (const auto slide = jointNamed(world, "slide")) {
            heading = turnAtEnds(heading, slide->translation / unitOf(world), -travel, travel);
        }
        const auto* mesh = kindNamed<Gear>(world, "mesh");
        const auto* rack = kindNamed<Gear>(world, "rack");
        const double sense = mesh != nullptr && rack != nullptr ? mesh->ratio * rack->ratio : 1;
        const double radius = mesh != nullptr ? large / std::clamp(-mesh->ratio, 1.0, 6.0) : cut;
        retune<Pivot>(world, "drive", [&](Pivot& drive) {
            drive.motorSpeed = heading * std::copysign(speed, sense);
        });
        if (radius != cut) {
            recut(world, radius);
        }
    }

    /// The joint needs no teeth. The pinion takes the size that suits the ratio only for the eye.
    void recut(World& world, double radius) {
        cut = radius;
        const auto pinion = world.findBody("pinion");
        const auto drive = world.findJoint("drive");
        if (pinion && drive) {
            const Vec2 at = unitOf(world) * pinionAt(radius);
            world.edit(*pinion, [&](BodyDef& def) {
                def.position = at;
                def.shapes = {disc(unitOf(world) * radius, {.group = -1})};
            });
            world.edit(*drive, [&](JointDef& def) { def.anchorA = at; });
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        if (const auto drive = jointNamed(world, "drive")) {
            sheet.heading(pinionAt(cut) + Vec2{0, cut + 0.6}, "Pinion",
                          amount(drive->speed, "rad/s"));
        }
        if (const auto axle = jointNamed(world, "axle")) {
            sheet.heading({2.3, 2.3}, "Wheel", amount(axle->speed, "rad/s"));
        }
        if (const auto slide = jointNamed(world, "slide")) {
            sheet.heading({0, -0.85}, "Rack", amount(slide->speed, "m/s"));
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::GearScene)
