// A car on two wheel joints, in hills that grow as it goes.
#include "vehicle.hpp"

namespace fulcrum::kit {
namespace {

struct CarScene {
    static constexpr sdk::Info info{
        .title = "Car",
        .group = groups::tour.name,
        .order = groups::tour.order + 8,
        .hint = "Left and right arrows drive, down brakes. Soften the suspension, "
                "or take its damping away, and watch the body over the bumps."};

    static constexpr int start = -20;
    static constexpr int finish = 300;

    double speed = 7;
    bool cruising = true; ///< until a key is pressed
    double heading = 1;
    double stranded = 0; ///< seconds spent on its roof or its end

    void declare(sdk::Parameters& parameters) {
        parameters.add("speed", speed,
                       {.label = "Top speed",
                        .unit = "m/s",
                        .min = 1,
                        .max = 25,
                        .help = "What the motors aim for."});
    }

    static double height(double x) {
        const double ease = std::clamp((x - 1) / 12, 0.0, 1.0);
        const double hills =
            (1 + x / 200) * (0.9 * rotation(0.21 * x).s + 0.35 * rotation(0.5 * x).s);
        return ease * (hills + 0.06 * rotation(1.9 * x).s);
    }

    static void build(World& world) {
        std::vector<Vec2> road{{start, 12}};
        for (int i = 2 * start; i <= 2 * finish; ++i) {
            road.push_back({0.5 * i, height(0.5 * i)});
        }
        road.push_back({finish, 12});
        addBody(world, "road", {}, palette::green, {shaped(Chain{road}, {.friction = 0.9})},
                {.type = BodyType::Static});
        addVehicle(world,
                   {.name = "car",
                    .shapes = {polygon({{-1.7, -0.2},
                                        {1.7, -0.2},
                                        {1.75, 0.1},
                                        {1.55, 0.3},
                                        {0.8, 0.4},
                                        {-1.65, 0.4}}),
                               polygon({{-1.35, 0.4}, {0.75, 0.4}, {0.25, 0.9}, {-0.95, 0.9}})}});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Suspension");
        panel.slider("carRear.suspensionFrequency", "Frequency", {2, 15, true})
            .with({"carFront.suspensionFrequency"});
        panel.slider("carRear.suspensionDamping", "Damping", {0, 4})
            .with({"carFront.suspensionDamping"});
        panel.limits("carRear", "Travel", {-0.5, 0.5}).with({"carFront"});
        panel.section("Engine");
        panel.value("scene.speed");
        panel.slider("carRear.maxMotorTorque", "Torque", {20, 3000, true})
            .with({"carFront.maxMotorTorque"});
        panel.section("Car");
        panel.slider("car.mass", "Body mass", {50, 2000, true});
        panel.slider("carRearWheel.friction", "Tyre friction", {0, 2})
            .with({"carFrontWheel.friction"});
        panel.view = {{-7, -3.5}, {7, 5}};
        panel.follow = "car";
        panel.select = "carRear";
    }

    void step(World& world, const sdk::Input& input) {
        const Vec2 keys = input.arrows();
        cruising = cruising && keys == Vec2{};
        if (const auto car = bodyNamed(world, "car")) {
            heading = turnAtEnds(heading, car->centre.x / unitOf(world), 0, finish - 20);
            rightIfStranded(world, *car);
        }
        if (keys.y < 0) {
            drive(world, "car", 0);
        } else if (cruising || keys.x != 0) {
            drive(world, "car", speed * (cruising ? heading : keys.x));
        } else {
            drive(world, "car", std::nullopt);
        }
    }

    void rightIfStranded(World& world, const BodyState& car) {
        const bool overturned = car.pose.rotation.c < 0.2 && !isHeld(world, car.id);
        stranded = overturned ? stranded + world.def().timeStep : 0;
        if (stranded > 3) {
            const double x = std::clamp(car.centre.x / unitOf(world), start + 3.0, finish - 3.0);
            placeVehicle(world, "car", {x, height(x) + 1});
        }
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        if (world.findBody("road")) {
            drawCountry(sheet);
        }
        tagSpeed(world, sheet, "car", 1.6);
    }

    static void drawCountry(const Sheet& sheet) {
        const auto [first, last] = metresInView(sheet, start, finish);
        for (int i = 2 * first; i < 2 * last; ++i) {
            const Vec2 from{0.5 * i, height(0.5 * i)};
            const Vec2 to{from.x + 0.5, height(from.x + 0.5)};
            sheet.polygon({{from.x, -30}, {to.x, -30}, to, from}, styles::wash(palette::green));
            if (i % 20 == 0) {
                sheet.label(from - Vec2{0, 0.7}, std::to_string(i / 2) + " m", styles::faint);
            }
            if (i % 13 == 0 || i % 31 == 9) {
                const double tall = 2.6 + 0.7 * rotation(i).s;
                sheet.rectangle(from - Vec2{0.07, 0}, from + Vec2{0.07, 0.6},
                                styles::wash(palette::wood, 0.4));
                sheet.polygon({from + Vec2{-0.7, 0.6}, from + Vec2{0.7, 0.6}, from + Vec2{0, tall}},
                              styles::wash(palette::teal, 0.25));
            }
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::CarScene)
