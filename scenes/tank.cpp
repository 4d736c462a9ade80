// A tank on a real track: a loop of links, which its sprung wheels drive by friction alone.
#include "exhibit.hpp"
#include "links.hpp"

namespace fulcrum::kit {
namespace {

struct TankScene {
    static constexpr sdk::Info info{
        .title = "Tank",
        .group = groups::tangles.name,
        .order = groups::tangles.order + 2,
        .hint = "Left and right arrows drive, down brakes. Only friction turns the track, "
                "so take the wheels' grip away and they spin. Drag a crate into its path."};

    /// A wheel, in the hull's frame. Its spring pushes it along `out`.
    struct Axle {
        Vec2 hub;
        double radius;
        Vec2 out;
    };
    /// The first two keep the track taut, and the rest carry the hull.
    static constexpr std::array<Axle, 7> axles{{
        {{-2.25, -0.15}, 0.33, {-1, 0}},
        {{2.3, -0.05}, 0.33, {1, 0}},
        {{-1.52, -0.6}, 0.33, {0, -1}},
        {{-0.76, -0.6}, 0.33, {0, -1}},
        {{0, -0.6}, 0.33, {0, -1}},
        {{0.76, -0.6}, 0.33, {0, -1}},
        {{1.52, -0.6}, 0.33, {0, -1}},
    }};
    static constexpr int wheels = axles.size();
    static constexpr int links = 52;
    static constexpr double linkRadius = 0.05;
    static constexpr double wheelMass = 40;
    static constexpr double idlerFrequency = 8;
    static constexpr double ride = 1.02; ///< from the ground up to the hull's origin
    static constexpr std::uint32_t hullLayer = 2;
    static constexpr int start = -14;
    static constexpr int finish = 130;

    double speed = 3.5;
    double tension = 4000;
    bool cruising = true; ///< until a key is pressed
    double heading = 1;
    double stranded = 0; ///< seconds spent on its roof or its end

    void declare(sdk::Parameters& parameters) {
        parameters.add("speed", speed,
                       {.label = "Top speed",
                        .unit = "m/s",
                        .min = 0.5,
                        .max = 8,
                        .help = "What the motors aim for, at the wheels' rims."});
        parameters.add(
            "tension", tension,
            {.label = "Tension",
             .unit = "N",
             .min = 0,
             .max = 10000,
             .help = "What the two end wheels stretch the track with, on level ground."});
    }

    /// Hills, with a ridge or a rut at every metre.
    static double height(int x) {
        const double ease = std::clamp((x - 3) / 5.0, 0.0, 1.0);
        return ease * (0.8 * rotation(0.23 * x - 1).s + 0.3 * rotation(0.61 * x).s +
                       0.16 * rotation(0.9 * x * x).s);
    }

    static void build(World& world) {
        std::vector<Vec2> land{{start, 12}};
        for (int x = start; x <= finish; ++x) {
            land.push_back({1.0 * x, height(x)});
        }
        land.push_back({finish, 12});
        addBody(world, "land", {}, palette::wood, {shaped(Chain{land}, {.friction = 0.9})},
                {.type = BodyType::Static});
        addTank(world, {0, ride});
        addObstacles(world);
    }

    static void addTank(World& world, Vec2 at) {
        const ShapeDef armour{.layers = hullLayer};
        const BodyId hull = addBody(
            world, "hull", at, palette::green,
            {polygon({{-2.55, 0.42}, {2.7, 0.42}, {1.9, 0.85}, {-2.3, 0.85}}, armour),
             polygon({{-1.9, -0.3}, {1.9, -0.3}, {2.1, 0.42}, {-2.1, 0.42}}, armour),
             polygon({{-1.3, 0.85}, {1.1, 0.85}, {0.95, 1.25}, {0.5, 1.5}, {-1.1, 1.5}}, armour),
             slab({-0.7, 1.5}, {-0.1, 1.63}, armour), rod({1, 1.15}, {3.1, 1.35}, 0.07, armour)},
            {.mass = 1500, .customCentre = Vec2{0, 0}});
        const ShapeDef rubber{.friction = 1.2, .masks = ~hullLayer};
        for (int i = 0; i < wheels; ++i) {
            const Axle& axle = axles[i];
            const BodyId wheel =
                addBody(world, numbered("wheel", i + 1), at + axle.hub, palette::steel,
                        {disc(axle.radius, rubber)}, {.mass = wheelMass});
            // A road wheel's spring is long by as much as the hull's weight squeezes it.
            join(world, numbered("axle", i + 1),
                 Wheel{.axis = axle.out,
                       .suspensionFrequency = i < 2 ? idlerFrequency : 5,
                       .suspensionDamping = 1.5,
                       .limit = true,
                       .min = -0.35,
                       .max = 0.1,
                       .motor = true,
                       .maxMotorTorque = 900},
                 hull, wheel, {.anchorA = axle.hub + 0.1 * axle.out, .ignore = true});
        }
        addLinks(world, evenlyAlong(beltRound(at), links), [&](int number, Vec2 end) {
            return BodyDef{.mass = 4,
                           .colour = number % 4 == 0 ? palette::amber : palette::steel,
                           .shapes = {rod({}, end, linkRadius, rubber)}};
        });
    }

    /// The shortest loop round the wheels: in each direction, the rim that stands out furthest.
    static std::vector<Vec2> beltRound(Vec2 hull) {
        constexpr double clearance = linkRadius + 0.015; // a straight link cuts the corner
        std::vector<Vec2> belt;
        for (int i = 0; i < 120; ++i) {
            const Vec2 out = toward(2 * pi * (i + 0.5) / 120);
            const Axle axle = std::ranges::max(
                axles, {}, [&](const Axle& one) { return dot(one.hub, out) + one.radius; });
            belt.push_back(hull + axle.hub + (axle.radius + clearance) * out);
        }
        belt.push_back(belt.front());
        return belt;
    }

    static void addObstacles(World& world) {
        int crates = 0;
        int logs = 0;
        for (int x = 6; x < finish - 15; x += 22) {
            const double base = std::max({height(x - 1), height(x), height(x + 1)});
            for (int row = 0; row < 4; ++row) {
                for (int i = 0; i < 4 - row; ++i) {
                    addBody(world, numbered("crate", ++crates),
                            {x + 0.42 * (i + 0.5 * row - 1.5), base + 0.2 + 0.4 * row},
                            palette::orange, {box({0.4, 0.4}, {.friction = 0.6})}, {.mass = 8});
                }
            }
            for (const int ahead : {9, 11, 12}) {
                addBody(world, numbered("log", ++logs), {1.0 * x + ahead, height(x + ahead) + 0.3},
                        palette::wood, {disc(0.22, {.friction = 0.8, .rollingFriction = 0.05})},
                        {.mass = 30});
            }
        }
    }

    void apply(World& world) const {
        constexpr double omega = 2 * pi * idlerFrequency;
        const double squeeze = 2 * tension / (wheelMass * omega * omega);
        for (int i = 0; i < 2; ++i) {
            if (const auto joint = world.findJoint(numbered("axle", i + 1))) {
                world.edit(*joint, [&](JointDef& def) {
                    def.anchorA = unitOf(world) * (axles[i].hub + squeeze * axles[i].out);
                });
            }
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Engine");
        panel.value("scene.speed");
        panel.slider("axle1.maxMotorTorque", "Torque", {50, 3000, true})
            .with(series("axle", 2, wheels, ".maxMotorTorque"));
        panel.section("Track");
        panel.value("scene.tension");
        panel.slider("wheel1.friction", "Wheel grip", {0, 2})
            .with(series("wheel", 2, wheels, ".friction"));
        panel.section("Hull");
        panel.slider("axle3.suspensionFrequency", "Suspension", {3, 15, true})
            .with(series("axle", 4, wheels, ".suspensionFrequency"));
        panel.slider("hull.mass", "Mass", {300, 5000, true});
        panel.view = {{-7, -2.8}, {7, 5}};
        panel.follow = "hull";
    }

    void step(World& world, const sdk::Input& input) {
        const Vec2 keys = input.arrows();
        cruising = cruising && keys == Vec2{};
        if (const auto hull = bodyNamed(world, "hull")) {
            heading = turnAtEnds(heading, hull->centre.x / unitOf(world), -5, finish - 10);
            rightIfStranded(world, *hull);
        }
        const double way = cruising ? heading : keys.x;
        for (int i = 0; i < wheels; ++i) {
            retune<Wheel>(world, numbered("axle", i + 1), [&](Wheel& wheel) {
                wheel.motor = way != 0 || keys.y < 0;
                wheel.motorSpeed = keys.y < 0 ? 0 : -way * speed / axles[i].radius;
            });
        }
    }

    /// Turns the whole tank upright as one piece, above the ground.
    void rightIfStranded(World& world, const BodyState& hull) {
        const bool overturned = hull.pose.rotation.c < 0.2 && !isHeld(world, hull.id);
        stranded = overturned ? stranded + world.def().timeStep : 0;
        if (stranded < 3) {
            return;
        }
        const double unit = unitOf(world);
        const auto x =
            static_cast<int>(std::clamp(hull.centre.x / unit, start + 5.0, finish - 5.0));
        for (const auto& names : {series("wheel", 1, wheels), series("link", 1, links), {"hull"}}) {
            for (const std::string& name : names) {
                if (const auto part = bodyNamed(world, name)) {
                    const Vec2 offset = hull.pose.toLocal(part->pose.position) / unit;
                    place(world, name, Vec2{1.0 * x, height(x) + ride + 1.5} + offset,
                          part->angle - hull.angle);
                }
            }
        }
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        if (world.findBody("land")) {
            drawLand(sheet);
        }
        tagSpeed(world, sheet, "hull", 2.3);
    }

    static void drawLand(const Sheet& sheet) {
        const auto [first, last] = metresInView(sheet, start, finish);
        for (int x = first; x < last; ++x) {
            const Vec2 from{1.0 * x, height(x)};
            const Vec2 to{from.x + 1, height(x + 1)};
            sheet.polygon({{from.x, -30}, {to.x, -30}, to, from}, styles::wash(palette::wood));
            if (x % 10 == 0) {
                sheet.label(from - Vec2{0, 0.7}, std::to_string(x) + " m", styles::faint);
            }
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::TankScene)
