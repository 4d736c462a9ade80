// The friction joint as the cloth of a billiard table, seen from above.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct FrictionScene {
    static constexpr sdk::Info info{
        .title = "Friction",
        .group = groups::joints.name,
        .order = groups::joints.order + 5,
        .hint = "Seen from above there is no floor, so a friction joint slows each ball. "
                "Change the cloth's force, and click to shoot toward the cursor.",
        .takesMouse = true};

    static constexpr int balls = 16; ///< the first is the cue ball
    static constexpr double radius = 0.16;
    static constexpr double pocket = 0.3;
    static constexpr Vec2 half{4.4, 2.2};
    static constexpr std::array<Vec2, 6> pockets{{{-half.x, -half.y},
                                                  {0, -half.y},
                                                  {half.x, -half.y},
                                                  {-half.x, half.y},
                                                  {0, half.y},
                                                  half}};

    double speed = 11;
    bool playing = false; ///< the table plays itself until a click
    double idle = 0;

    void declare(sdk::Parameters& parameters) {
        parameters.add("speed", speed,
                       {.label = "Shot speed",
                        .unit = "m/s",
                        .min = 1,
                        .max = 25,
                        .help = "Given to the cue ball."});
        parameters.button("rack", {.label = "Rack again", .help = "Puts every ball back."});
    }

    static std::uint32_t colourOf(int ball) { return ball == 1 ? 0xD9D4C5 : palette::series(ball); }

    static Vec2 spot(int ball) {
        if (ball == 1) {
            return {-2.6, 0.05};
        }
        int row = 0;
        int seat = ball - 2;
        while (seat > row) {
            seat -= ++row;
        }
        return {1.6 + 1.76 * radius * row, 2.03 * radius * (seat - 0.5 * row)};
    }

    void build(World& world) const {
        world.set({.gravity = {}, .restitutionThreshold = 0.05});
        const BodyId cushions = addPen(world, {-half, half}, Lid::Closed, {.friction = 0.2});
        world.edit(cushions, [](BodyDef& def) { def.colour = palette::wood; });
        for (int i = 1; i <= balls; ++i) {
            const BodyId ball =
                addBody(world, numbered("ball", i), spot(i), colourOf(i),
                        {disc(radius, {.friction = 0.05, .restitution = 0.92})},
                        {.velocity = {i == 1 ? speed : 0, 0}, .bullet = i == 1, .mass = 1});
            join(world, numbered("cloth", i), Friction{}, ground, ball,
                 {.anchor = spot(i), .maxForce = 0.8, .maxTorque = 0.05});
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The cloth");
        panel.slider("cloth1.maxForce", "Max force", {0.05, 20, true})
            .with(series("cloth", 2, balls, ".maxForce"));
        panel.slider("cloth1.maxTorque", "Max torque", {0, 0.5})
            .with(series("cloth", 2, balls, ".maxTorque"));
        panel.section("The game");
        panel.value("scene.speed");
        panel.button("scene.rack");
        panel.view = Bounds{-half, half}.padded(0.7);
        panel.select = "cloth1";
    }

    static void press(World& world, std::string_view /*button*/) {
        for (int i = 1; i <= balls; ++i) {
            place(world, numbered("ball", i), spot(i));
        }
    }

    void step(World& world, const sdk::Input& input) {
        const std::optional<Vec2> next = pot(world);
        const auto cue = bodyNamed(world, "ball1");
        if (!next) {
            press(world, "rack");
        }
        if (!cue) {
            return;
        }
        playing = playing || input.clicked;
        idle = length(cue->velocity) < 0.1 * unitOf(world) ? idle + world.def().timeStep : 0;
        if (input.clicked || (!playing && next && idle > 1)) {
            const Vec2 aim = input.clicked ? input.clickedAt : next.value_or(Vec2{});
            world.setVelocity(cue->id, speed * unitOf(world) * normalised(aim - cue->centre));
        }
    }

    /// Lays potted balls beside the table, and returns where one still in play is.
    static std::optional<Vec2> pot(World& world) {
        std::optional<Vec2> next;
        for (int i = 1; i <= balls; ++i) {
            const auto ball = bodyNamed(world, numbered("ball", i));
            if (!ball) {
                continue;
            }
            const Vec2 at = ball->centre / unitOf(world);
            if (std::ranges::any_of(pockets,
                                    [&](Vec2 hole) { return length(at - hole) < pocket; })) {
                place(world, numbered("ball", i),
                      i == 1 ? spot(1) : Vec2{0.4 * (i - 9), -half.y - 0.6});
            } else if (i > 1 && at.y > -half.y) {
                next = ball->centre;
            }
        }
        return next;
    }

    static void draw(const World& world, const sdk::Input& input, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.rectangle(-half, half, styles::wash(palette::green, 0.25));
        for (const Vec2 hole : pockets) {
            sheet.circle(hole, 0.85 * pocket, {.colour = 0x20242B, .width = 0, .fill = true});
        }
        // A moving ball's joint is always at its bound, so the colour of load would say nothing.
        for (int i = 1; i <= balls; ++i) {
            if (const auto cloth = world.findJoint(numbered("cloth", i))) {
                overlay.tint(*cloth, colourOf(i));
            }
        }
        if (const auto cue = sheet.pose("ball1"); cue && input.cursor) {
            sheet.line({cue->position, *input.cursor / unitOf(world)});
        }
        if (const auto cue = bodyNamed(world, "ball1")) {
            sheet.label({0, half.y + 0.6}, "Cue ball " + amount(length(cue->velocity), "m/s"));
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::FrictionScene)
