// A ship under three forces, after a French tutorial on forces in Flash. One pixel is one metre.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct SpaceshipScene {
    static constexpr sdk::Info info{
        .title = "Spaceship",
        .group = groups::forces.name,
        .order = groups::forces.order + 1,
        .hint = "The thrust grows with the distance to the cursor, so the ship hovers under it. "
                "Lead it about, or fly with the arrow keys."};

    static constexpr Vec2 home{0, 110}; ///< what it aims at when there is no cursor
    static constexpr double horizon = -220;

    double hover = 125;
    double drag = 80;
    bool arrows = true;

    bool byKeys = false;
    Vec2 lastCursor{};
    Vec2 scroll{}; ///< how far the scenery has moved in the ship's stead
    Vec2 target = home;
    Vec2 thrust{};

    void declare(sdk::Parameters& parameters) {
        parameters.add("hover", hover,
                       {.label = "Hover distance",
                        .unit = "px",
                        .min = 25,
                        .max = 300,
                        .help = "From the cursor, where the thrust equals the weight."});
        parameters.add("drag", drag,
                       {.label = "Drag",
                        .unit = "N·s/m",
                        .min = 0,
                        .max = 500,
                        .help = "The force against each m/s of speed."});
        parameters.add("arrows", arrows,
                       {.label = "Show the forces",
                        .help = "Draws each force, their resultant and the velocity."});
    }

    static void build(World& world) {
        world.set({.timeScale = 10, .scale = {1, 1}});
        addBody(world, "ship", {-220, 40}, palette::steel,
                {polygon({{-46, -11}, {26, -13}, {50, -3}, {34, 8}, {-46, 9}}),
                 polygon({{2, 8}, {32, 8}, {22, 18}, {8, 18}}),
                 polygon({{-46, 9}, {-24, 9}, {-42, 28}, {-50, 28}})},
                {.canSleep = false, .mass = 300, .customCentre = Vec2{}});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.hover");
        panel.slider("ship.mass", "Mass", {30, 3000, true});
        panel.value("scene.drag");
        panel.value("scene.arrows");
        panel.slider("world.timeScale", "Time scale", {0, 20});
        panel.view = {{-320, -240}, {320, 240}};
        panel.select = "ship";
    }

    void step(World& world, const sdk::Input& input) {
        const auto ship = bodyNamed(world, "ship");
        if (!ship || ship->mass == 0) {
            return;
        }
        const double pixel = unitOf(world, 1);
        const Vec2 at = ship->centre / pixel;
        aim(input, at, pixel);
        thrust = ship->mass * length(world.def().gravity) / hover * (target - at);
        world.addForce(ship->id, {.name = "thrust", .force = thrust});
        // As damping, the drag is integrated exactly, and so is stable however light the ship is.
        if (world.def(ship->id).linearDamping != drag / ship->mass) {
            world.edit(ship->id, [&](BodyDef& def) { def.linearDamping = drag / ship->mass; });
        }
        const double tilt = std::clamp(-0.008 * ship->velocity.x / pixel, -0.6, 0.6);
        world.setAngularVelocity(ship->id, 2 * (tilt - ship->angle));
        if (byKeys) {
            const Vec2 shift = std::min(world.def().timeStep, 1.0) * at;
            scroll += shift;
            target -= shift;
            world.teleport(ship->id, ship->pose.position - pixel * shift, ship->angle);
        }
    }

    /// A key takes the controls, and a move of the cursor takes them back.
    void aim(const sdk::Input& input, Vec2 ship, double pixel) {
        const Vec2 cursor = input.cursor ? *input.cursor / pixel : home;
        if (input.arrows() != Vec2{}) {
            byKeys = true;
            lastCursor = cursor;
        } else if (input.cursor && length(cursor - lastCursor) > 20) {
            byKeys = false;
        }
        target = byKeys ? ship + hover * (Vec2{0, 1} + 0.8 * input.arrows()) : cursor;
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay, 1);
        drawScenery(sheet);
        const auto ship = bodyNamed(world, "ship");
        const auto pose = sheet.pose("ship");
        if (!ship || !pose) {
            return;
        }
        const Vec2 at = pose->position;
        sheet.circle(target, 7, styles::faint);
        sheet.line({at, target});
        drawEngine(sheet, at);
        if (!arrows || ship->mass == 0) {
            return;
        }
        const auto show = [&](Vec2 reach, const char* name, std::uint32_t colour) {
            if (length(reach) > 12) {
                sheet.arrow(at, at + reach, name, colour);
            }
        };
        const Vec2 weight = ship->mass * world.def().gravity;
        const Vec2 resistance = -drag * ship->velocity;
        const double perNewton = 9 / ship->mass;
        show(perNewton * weight, "weight", palette::violet);
        show(perNewton * thrust, "thrust", palette::orange);
        show(perNewton * resistance, "drag", palette::teal);
        show(perNewton * (weight + thrust + resistance), "resultant", palette::red);
        show(3.5 * ship->velocity / unitOf(world, 1), "velocity", palette::blue);
    }

    void drawEngine(const Sheet& sheet, Vec2 at) const {
        const Vec2 back = normalised(at - target, {0, -1});
        const Vec2 side = perp(back);
        const double flame = std::min(45 * length(at - target) / hover, 160.0);
        const Vec2 mouth = at + 20 * back;
        sheet.polygon({mouth - 9 * side, mouth + flame * back, mouth + 9 * side},
                      {.colour = palette::orange, .opacity = 0.75, .width = 0, .fill = true});
        sheet.polygon({mouth - 5 * side, mouth + 0.55 * flame * back, mouth + 5 * side},
                      {.colour = palette::amber, .width = 0, .fill = true});
        sheet.polygon({at - 5 * side, mouth - 10 * side, mouth + 10 * side, at + 5 * side},
                      {.colour = palette::slate, .fill = true});
        sheet.circle(at, 7, {.colour = palette::slate, .fill = true});
    }

    /// Stars and hills repeat for ever, and the stars, being far, move less.
    void drawScenery(const Sheet& sheet) const {
        for (int i = 0; i < 90; ++i) {
            const Vec2 star = Vec2{377.0 * i + 13 * i * i, 211.0 * i + 7 * i * i} - 0.4 * scroll;
            const Vec2 at{std::remainder(star.x, 1103), std::remainder(star.y, 809)};
            if (at.y > horizon + 110 - scroll.y) {
                sheet.circle(at, 1 + 0.4 * (i % 3), styles::wash(palette::steel, 0.6));
            }
        }
        const double base = horizon - scroll.y;
        for (int i = 0; i < 11; ++i) {
            const double x = std::remainder(130.0 * i - scroll.x, 11 * 130);
            const double tall = 70 + 30 * rotation(2.4 * i).s;
            sheet.polygon({{x - 120, base}, {x + 120, base}, {x, base + tall}},
                          styles::wash(palette::violet, 0.14));
        }
        sheet.rectangle({-2000, base - 2000}, {2000, base}, styles::wash(palette::violet, 0.22));
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::SpaceshipScene)
