// The pivot joint as a pin, as a hinge with limits, and with a motor, in a pinball table.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct PivotScene {
    static constexpr sdk::Info info{
        .title = "Pivot",
        .group = groups::tour.name,
        .order = groups::tour.order + 1,
        .hint = "A pivot pins two bodies together. Lower the frequency and the pin gives; "
                "the left and right arrows work the flippers."};

    static constexpr double table = 2.6; ///< the x of its middle
    static constexpr double flipperSpeed = 14;

    bool playing = false; ///< the flippers work themselves until a key is pressed
    int served = 0;

    static void build(World& world) {
        addFloor(world, -30, 30);
        addArm(world);
        addTable(world);
        addFlipper(world, "left", -1);
        addFlipper(world, "right", 1);
        addBody(world, "ball", {table - 0.75, 2.4}, palette::steel,
                {disc(0.17, {.friction = 0.05, .restitution = 0.3})},
                {.gravityScale = 0.5, .bullet = true, .canSleep = false, .mass = 0.1});
    }

    static void addArm(World& world) {
        const Vec2 top{-2.9, 5};
        const Vec2 middle = top + 1.7 * toward(radians(-42));
        const BodyId arm = addBody(world, "arm", top, palette::blue, {rod({}, {1.7, 0}, 0.2)},
                                   {.angle = radians(-42), .mass = 3});
        const BodyId forearm =
            addBody(world, "forearm", middle, palette::teal, {rod({}, {1.3, 0}, 0.16)},
                    {.angle = radians(-42), .mass = 1.5});
        join(world, "pin", Pivot{}, ground, arm,
             {.anchor = top, .stiff = false, .frequency = 3, .damping = 0.3});
        pin(world, "elbow", arm, forearm, middle,
            {.limit = true, .min = radians(-60), .max = radians(60)});
    }

    static void addTable(World& world) {
        const ShapeDef smooth{.friction = 0.05, .restitution = 0.3};
        std::vector<ShapeDef> rails{rod({table - 1.1, 6.2}, {table + 1.1, 6.2}, 0.09, smooth)};
        for (const double side : {-1.0, 1.0}) {
            const std::array<Vec2, 4> corners{{{1.1, 6.2}, {1.9, 5.4}, {1.9, 1.75}, {1.25, 1.2}}};
            for (std::size_t i = 1; i < corners.size(); ++i) {
                rails.push_back(rod({table + side * corners[i - 1].x, corners[i - 1].y},
                                    {table + side * corners[i].x, corners[i].y}, 0.09, smooth));
            }
            addBody(world, side < 0 ? "leftBumper" : "rightBumper", {table + side * 0.95, 4.9},
                    palette::violet, {disc(0.3, {.restitution = 1})}, {.type = BodyType::Static});
        }
        addScenery(world, "table", rails);
        const BodyId spinner = addBody(
            world, "spinner", {table, 3.6}, palette::amber,
            {rod({-0.55, 0}, {0.55, 0}, 0.08), rod({0, -0.55}, {0, 0.55}, 0.08)}, {.mass = 1});
        pin(world, "axle", ground, spinner, {table, 3.6},
            {.motor = true, .motorSpeed = 3, .maxMotorTorque = 5});
    }

    static void addFlipper(World& world, const std::string& name, double side) {
        const Vec2 hinge{table + side * 1.15, 1.05};
        const BodyId flipper = addBody(world, name + "Flipper", hinge, palette::red,
                                       {rod({}, {-side * 0.95, 0}, 0.11, {.friction = 0.1})},
                                       {.angle = side * radians(25), .mass = 0.5});
        pin(world, name + "Hinge", world.findBody("table").value_or(ground), flipper, hinge,
            {.referenceAngle = 0,
             .limit = true,
             .min = radians(-25),
             .max = radians(25),
             .motor = true,
             .maxMotorTorque = 60});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The arm's pin");
        panel.softness("pin");
        panel.breaking("pin", 100);
        panel.section("The elbow");
        panel.value("elbow.limit", "Limit");
        panel.limits("elbow", "Limits", {-pi, pi});
        panel.section("Motors");
        panel.slider("axle.motorSpeed", "Spinner speed", {-15, 15});
        panel.slider("leftHinge.maxMotorTorque", "Flipper torque", {1, 300, true})
            .with({"rightHinge.maxMotorTorque"});
        panel.view = {{-5.6, -1.1}, {5, 6.6}};
        panel.select = "pin";
    }

    void step(World& world, const sdk::Input& input) {
        const bool left = input.held(sdk::Key::Left) || input.held(sdk::Key::A);
        const bool right = input.held(sdk::Key::Right) || input.held(sdk::Key::D);
        playing = playing || left || right;
        const auto ball = bodyNamed(world, "ball");
        const Vec2 at = ball ? ball->centre / unitOf(world) - Vec2{table, 0} : Vec2{0, 3};
        const bool due = !playing && at.y < 1.15 && std::abs(at.x) < 0.85;
        flip(world, "leftHinge", left || (due && at.x < 0) ? flipperSpeed : -flipperSpeed);
        flip(world, "rightHinge", right || (due && at.x > 0) ? -flipperSpeed : flipperSpeed);
        if (at.y < 0.3) {
            place(world, "ball", {table + (++served % 2 == 0 ? -0.7 : 0.8), 5.8});
        }
    }

    static void flip(World& world, std::string_view hinge, double speed) {
        retune<Pivot>(world, hinge, [&](Pivot& pivot) { pivot.motorSpeed = speed; });
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.heading({-2.9, 6}, "A pin and a hinge", "the elbow has limits");
        sheet.heading({table, -0.65}, "Flippers", "pivots with limits and motors");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::PivotScene)
