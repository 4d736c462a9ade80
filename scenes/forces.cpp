// Force against impulse, a light body beside a heavy one, and what the point of a push does.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct ForcesScene {
    static constexpr sdk::Info info{
        .title = "Forces and impulses",
        .group = groups::forces.name,
        .order = groups::forces.order + 3,
        .hint = "A force gives over time what an impulse gives at once, and twice the mass gets "
                "half the speed. Change the push, and see what its point does."};

    static constexpr double round = 4.5; ///< seconds, after which all goes back to the start
    static constexpr double wait = 0.25;
    static constexpr double nudge = 0.5; ///< seconds that a glass or a door is pushed for

    enum class Kind : std::uint8_t { Force, Impulse, Glass, Door };
    struct Trial {
        const char* name;
        Kind kind;
        Vec2 start;
        Vec2 point; ///< of the push, in the body's frame
        const char* label;
    };
    static constexpr std::array<Trial, 8> trials{{
        {"pushed40", Kind::Force, {-3, 6.3}, {-0.25, 0}, "Force"},
        {"pushed80", Kind::Force, {-3, 5.4}, {-0.5, 0}, "Force"},
        {"struck40", Kind::Impulse, {-3, 4.5}, {-0.25, 0}, "Impulse"},
        {"struck80", Kind::Impulse, {-3, 3.6}, {-0.5, 0}, "Impulse"},
        {"lowGlass", Kind::Glass, {-4.7, 0.55}, {-0.22, -0.38}, "Pushed low"},
        {"highGlass", Kind::Glass, {-2.2, 0.55}, {-0.22, 0.42}, "Pushed high"},
        {"hingeDoor", Kind::Door, {1.3, 0.1}, {-0.06, 0.35}, "Near the hinge"},
        {"handleDoor", Kind::Door, {3.7, 0.1}, {-0.06, 1.5}, "At the handle"},
    }};

    double force = 70;
    double duration = 1;
    double glassForce = 2;
    double doorForce = 14;
    double clock = 0;

    void declare(sdk::Parameters& parameters) {
        parameters.add(
            "force", force,
            {.label = "Force", .unit = "N", .min = 0, .max = 300, .help = "On each pushed crate."});
        parameters.add("duration", duration,
                       {.label = "Duration",
                        .unit = "s",
                        .min = 0.1,
                        .max = 4,
                        .help = "Of the force. The impulse is the force times this."});
        parameters.add(
            "glassForce", glassForce,
            {.label = "On a glass", .unit = "N", .min = 0, .max = 4, .help = "For half a second."});
        parameters.add(
            "doorForce", doorForce,
            {.label = "On a door", .unit = "N", .min = 0, .max = 60, .help = "For half a second."});
    }

    static void build(World& world) {
        addFloor(world, -5.8, 0.2, {.friction = 0.4});
        std::vector<ShapeDef> lanes;
        for (const Trial& trial : trials) {
            if (trial.kind == Kind::Glass) {
                addBody(world, trial.name, trial.start, palette::teal,
                        {box({0.44, 1.1}, {.friction = 0.4})}, {.mass = 0.3});
            } else if (trial.kind == Kind::Door) {
                const BodyId door = addBody(
                    world, trial.name, trial.start, palette::wood, {rod({}, {0, 1.6}, 0.06)},
                    {.linearDamping = 1, .angularDamping = 1, .gravityScale = 0, .mass = 10});
                pin(world, std::string(trial.name) + "Hinge", ground, door, trial.start,
                    {.limit = true, .min = -pi / 2, .max = 0});
            } else {
                const double width = -2 * trial.point.x;
                addBody(world, trial.name, trial.start,
                        trial.kind == Kind::Force ? palette::blue : palette::amber,
                        {box({width, 0.5})}, {.mass = 80 * width});
                const double y = trial.start.y - 0.25;
                lanes.push_back(slab({-3.8, y - 0.1}, {5.6, y}, {.friction = 0}));
            }
        }
        lanes.push_back(slab({5.6, 3.25}, {5.75, 6.7}));
        addScenery(world, "ice", lanes);
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Crates on ice");
        panel.value("scene.force");
        panel.value("scene.duration");
        panel.section("The point of the push");
        panel.value("scene.glassForce");
        panel.value("scene.doorForce");
        panel.view = {{-6, -1.1}, {6, 7}};
        panel.select = "pushed40";
    }

    [[nodiscard]] double strengthOf(Kind kind) const {
        if (kind == Kind::Glass) {
            return glassForce;
        }
        return kind == Kind::Door ? doorForce : force;
    }
    [[nodiscard]] double lastsFor(Kind kind) const {
        return kind == Kind::Force ? duration : nudge;
    }

    void step(World& world, const sdk::Input& /*input*/) {
        if (clock >= round) {
            clock = 0;
            for (const Trial& trial : trials) {
                place(world, trial.name, trial.start);
            }
        }
        const double tick = world.def().timeStep;
        const double since = clock - wait;
        clock += tick;
        for (const Trial& trial : trials) {
            const auto body = bodyNamed(world, trial.name);
            if (!body) {
                continue;
            }
            const Vec2 point = body->pose.toWorld(unitOf(world) * trial.point);
            // The share of this step that the push covers, so that force x time is exact.
            const double covered =
                std::min(since + tick, lastsFor(trial.kind)) - std::max(since, 0.0);
            if (trial.kind != Kind::Impulse && covered > 0) {
                world.applyForce(body->id, {strengthOf(trial.kind) * covered / tick, 0}, point);
            } else if (trial.kind == Kind::Impulse && since < 0 && clock >= wait) {
                world.applyImpulse(body->id, {force * duration, 0}, point);
            }
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        for (const Trial& trial : trials) {
            const auto pose = sheet.pose(trial.name);
            const auto body = bodyNamed(world, trial.name);
            if (!pose || !body) {
                continue;
            }
            const Vec2 point = pose->toWorld(trial.point);
            if (clock < wait + lastsFor(trial.kind)) {
                sheet.arrow(point - Vec2{0.7, 0}, point, {}, palette::red);
            }
            sheet.circle(point, 0.05, {.colour = palette::red, .fill = true});
            if (trial.kind == Kind::Glass || trial.kind == Kind::Door) {
                sheet.label({trial.start.x + 0.4, -0.6}, trial.label, styles::faint);
                continue;
            }
            sheet.heading({-5, trial.start.y + 0.1}, trial.label,
                          (trial.kind == Kind::Force ? setting(force, "N")
                                                     : setting(force * duration, "N·s")) +
                              ", " + setting(body->mass, "kg"));
            sheet.tag(trial.name, {0.75 - trial.point.x, 0}, amount(body->velocity.x, "m/s"));
        }
        sheet.label({-3, 2.3}, "A glass, from the side");
        sheet.label({3, 2.3}, "A door, from above");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::ForcesScene)
