// A ball in a closed box, after a French tutorial on rebound and air drag in Flash.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct BouncingBallScene {
    static constexpr sdk::Info info{
        .title = "Bouncing ball",
        .group = groups::forces.name,
        .order = groups::forces.order + 2,
        .hint = "Drag the ball and throw it. Each bounce keeps 0.6 of the speed into the wall, "
                "and the air slows it all the time."};

    static constexpr double radius = 0.3;
    static constexpr Vec2 start{-3.4, 3.2};
    static constexpr Vec2 launch{3, 3.5};

    bool dampBoth = false;
    bool again = true;
    double lying = 0; ///< seconds on the floor
    Trail<300> trail{};

    void declare(sdk::Parameters& parameters) {
        parameters.add("dampBoth", dampBoth,
                       {.label = "Damp both components",
                        .help = "The tutorial's rule: a bounce also multiplies the speed along "
                                "the wall by the rebound."});
        parameters.add(
            "again", again,
            {.label = "Throw again", .help = "Throws the ball once it has stopped bouncing."});
    }

    static void build(World& world) {
        world.set({.restitutionThreshold = 0.3, .hitSpeed = 0.3});
        addPen(world, {{-4, 0}, {4, 5}}, Lid::Closed, {.friction = 0});
        addBody(world, "ball", start, palette::orange,
                {disc(radius, {.friction = 0, .restitution = 0.6})},
                {.velocity = launch, .linearDamping = 0.15, .mass = 0.5});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.slider("ball.restitution", "Rebound", {0, 1});
        panel.slider("ball.linearDamping", "Air drag", {0, 3});
        panel.value("scene.dampBoth");
        panel.slider("world.gravity.y", "Gravity", {-30, 0});
        panel.value("scene.again");
        panel.view = {{-4.5, -0.5}, {4.5, 5.5}};
        panel.select = "ball";
    }

    void step(World& world, const sdk::Input& /*input*/) {
        const auto ball = bodyNamed(world, "ball");
        if (!ball) {
            return;
        }
        if (dampBoth) {
            dampAlongWalls(world, ball->id);
        }
        const Vec2 at = ball->centre / unitOf(world);
        trail.add(at);
        lying = at.y < radius + 0.02 ? lying + world.def().timeStep : 0;
        if (again && lying > 1.5) {
            place(world, "ball", start, 0, launch);
            trail.clear();
        }
    }

    static void dampAlongWalls(World& world, BodyId ball) {
        for (const HitEvent& hit : world.events().hits) {
            if ((hit.a.body == ball || hit.b.body == ball) && !world.shapes(ball).empty()) {
                const double rebound = std::min(world.shapes(ball).front().restitution, 1.0);
                const Vec2 along = perp(hit.normal);
                const Vec2 velocity = world.state(ball).velocity;
                world.setVelocity(ball, velocity - (1 - rebound) * dot(velocity, along) * along);
            }
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        sheet.line(trail.points(), {.colour = palette::orange, .opacity = 0.5, .behind = true});
        if (const auto ball = bodyNamed(world, "ball")) {
            sheet.tag("ball", {0, 0.55}, amount(length(ball->velocity), "m/s"));
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BouncingBallScene)
