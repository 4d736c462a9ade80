// Continuous collision. Every contact looks a step ahead, and a bullet's path is swept as well.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct BulletsScene {
    static constexpr sdk::Info info{
        .title = "Bullets",
        .group = groups::bodies.name,
        .order = groups::bodies.order + 4,
        .hint = "The dots are one step apart, yet no shot skips a thin target: try any speed. The "
                "bullet flag adds a sweep, for a body that is knocked fast within a step."};

    static constexpr int lanes = 3;
    static constexpr double targetX = 2.2;
    static constexpr double interval = 2;

    struct Lane {
        Trail<32> trail{};
        int steps = 0;
        int stopped = 0;
        int passed = 0;
        bool judged = false;
    };

    double speed = 80;
    double thickness = 0.05;
    double clock = 0;
    int volleys = 0;
    std::array<Lane, lanes> all{};

    void declare(sdk::Parameters& parameters) {
        parameters.add("speed", speed,
                       {.label = "Muzzle speed",
                        .unit = "m/s",
                        .min = 20,
                        .max = 1000,
                        .log = true,
                        .rebuild = true,
                        .help = "At 60 m/s a shot moves a metre in each step."});
        parameters.add("thickness", thickness,
                       {.label = "Target thickness",
                        .unit = "m",
                        .min = 0.01,
                        .max = 1,
                        .log = true,
                        .rebuild = true,
                        .help = "Of the two plates and the wall."});
        parameters.button("fire", {.label = "Fire", .help = "Fires all three guns now."});
    }

    static double floorOf(int lane) { return 2.3 * (lanes - 1 - lane); }

    void build(World& world) {
        std::vector<ShapeDef> range{slab({6.2, -0.15}, {6.5, 6.75})};
        for (int i = 0; i < lanes; ++i) {
            const double y = floorOf(i);
            range.push_back(slab({-6.5, y - 0.15}, {6.2, y}, {.friction = 0.8}));
            const std::string target = numbered("target", i + 1);
            if (i < 2) {
                const BodyId plate =
                    addBody(world, target, {targetX, y + 1.05}, palette::amber,
                            {box({thickness, 1.7})}, {.angularDamping = 6, .mass = 0.6});
                pin(world, numbered("hinge", i + 1), ground, plate, {targetX, y + 1.85});
            } else {
                addBody(world, target, {targetX, y + 0.95}, palette::steel, {box({thickness, 1.9})},
                        {.type = BodyType::Static});
            }
            addBody(world, numbered("shot", i + 1), {}, i == 0 ? palette::red : palette::blue,
                    {disc(0.07)}, {.bullet = i == 0, .mass = 0.01});
        }
        addScenery(world, "range", range);
        fire(world);
    }

    void fire(World& world) {
        clock = 0;
        // Each volley starts a little further on, so its steps fall in other places.
        const double start = -5.6 + 0.13 * (volleys++ % 5);
        for (int i = 0; i < lanes; ++i) {
            place(world, numbered("shot", i + 1), {start, floorOf(i) + 0.95}, 0, {speed, 0});
            Lane& lane = all[static_cast<std::size_t>(i)];
            lane = {.stopped = lane.stopped, .passed = lane.passed};
        }
    }

    void press(World& world, std::string_view /*button*/) { fire(world); }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.speed");
        panel.value("scene.thickness");
        panel.button("scene.fire");
        panel.section("The bullet flag");
        panel.value("shot1.bullet", "Top shot");
        panel.value("shot2.bullet", "Middle shot");
        panel.value("shot3.bullet", "Bottom shot");
        panel.view = {{-6.8, -0.5}, {6.8, 7}};
    }

    /// A shot is judged when it first touches its target, or is first seen beyond it.
    static void follow(const World& world, const BodyState& shot, std::optional<BodyId> target,
                       Lane& lane) {
        const Vec2 at = shot.centre / unitOf(world);
        if (lane.steps++ < 32 && shot.velocity.x > 10 * unitOf(world)) {
            lane.trail.add(at);
        }
        const bool slowed = shot.velocity.x < 10 * unitOf(world);
        const bool hit = std::ranges::any_of(world.events().hits, [&](const HitEvent& event) {
            return (event.a.body == shot.id && event.b.body == target) ||
                   (event.b.body == shot.id && event.a.body == target);
        });
        if (!lane.judged && (hit || slowed || at.x > targetX + 1.5)) {
            lane.judged = true;
            ++(hit || at.x <= targetX + 1.5 ? lane.stopped : lane.passed);
        }
    }

    void step(World& world, const sdk::Input& /*input*/) {
        if (clock >= interval) {
            fire(world);
        }
        clock += world.def().timeStep;
        for (int i = 0; i < lanes; ++i) {
            if (const auto shot = bodyNamed(world, numbered("shot", i + 1))) {
                follow(world, *shot, world.findBody(numbered("target", i + 1)),
                       all[static_cast<std::size_t>(i)]);
            }
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        for (int i = 0; i < lanes; ++i) {
            const Lane& lane = all[static_cast<std::size_t>(i)];
            const double y = floorOf(i);
            const auto shot = world.findBody(numbered("shot", i + 1));
            const bool bullet = shot && world.def(*shot).bullet;
            const std::uint32_t ink = bullet ? sdk::ink::red : sdk::ink::blue;
            sheet.rectangle({-6.4, y + 0.82}, {-5.1, y + 1.08}, styles::wash(palette::steel, 0.7));
            sheet.polygon({{-6.4, y}, {-5.7, y}, {-5.9, y + 0.82}, {-6.2, y + 0.82}},
                          styles::wash(palette::slate, 0.6));
            sheet.line(lane.trail.points(), {.colour = ink, .opacity = 0.35, .width = 1});
            for (const Vec2 point : lane.trail.points()) {
                sheet.circle(point, 0.07, {.colour = ink, .opacity = 0.8, .width = 1.5});
            }
            sheet.heading({-1.8, y + 1.75}, bullet ? "A bullet" : "An ordinary body",
                          i < 2 ? "against a hinged plate" : "against a static wall");
            sheet.label({4.5, y + 1.75},
                        fmt::format("{} of {} hit", lane.stopped, lane.stopped + lane.passed),
                        {.colour = lane.passed == 0 ? sdk::ink::green : sdk::ink::orange});
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BulletsScene)
