// Sensors report what is inside them and push nothing: water to wade in, coins, an automatic door.
#include "walker.hpp"

#include <fulcrum/edit.hpp>
#include <fulcrum/outline.hpp>

namespace fulcrum::kit {
namespace {

struct SensorsScene {
    static constexpr sdk::Info info{
        .title = "Sensors",
        .group = groups::games.name,
        .order = groups::games.order + 2,
        .hint = "Is the hero in the water? A sensor tells, without pushing. Walk and jump with the "
                "arrows, and lower the water until the hero's head stays dry."};

    static constexpr double bed = -1.4;
    static constexpr double doorX = 4;
    static constexpr std::uint32_t heroLayer = 2;

    double walkSpeed = 3;
    double depth = 1.25;
    bool inWater = false;
    bool headUnder = false;
    int collected = 0;
    double heading = 1;
    bool playing = false; ///< the hero walks to and fro until a key is pressed

    void declare(sdk::Parameters& parameters) {
        parameters.add("walkSpeed", walkSpeed,
                       {.label = "Walking speed",
                        .unit = "m/s",
                        .min = 0.5,
                        .max = 8,
                        .help = "The scene halves it while the sensor says that the hero is wet."});
        parameters.add("depth", depth,
                       {.label = "Water depth",
                        .unit = "m",
                        .min = 0.1,
                        .max = -bed,
                        .help = "The height of the water's sensor. The hero is 0.9 m tall."});
        parameters.reading(
            "inWater", inWater,
            {.label = "In the water", .help = "The hero's body overlaps the water."});
        parameters.reading(
            "headUnder", headUnder,
            {.label = "Head under", .help = "A point query finds water at the hero's head."});
        parameters.reading(
            "coins", collected,
            {.label = "Coins", .help = "Each is removed when its sensor reports the hero."});
    }

    static void build(World& world) {
        addScenery(world, "land",
                   {polygon({{-6.6, 3.2},
                             {-6.6, -1.9},
                             {6.6, -1.9},
                             {6.6, 3.2},
                             {6.3, 3.2},
                             {6.3, 0},
                             {1.2, 0},
                             {-1, bed},
                             {-2.4, bed},
                             {-4.6, 0},
                             {-6.3, 0},
                             {-6.3, 3.2}})});
        addBody(world, "water", {}, palette::blue, {}, {.type = BodyType::Static});
        addBody(world, "door", {doorX, 0.75}, palette::wood, {box({0.25, 1.5})},
                {.type = BodyType::Kinematic});
        addBody(world, "mat", {doorX, 0.75}, palette::green,
                {box({3, 1.5}, {.sensor = true, .masks = heroLayer})}, {.type = BodyType::Static});
        world.edit(walker::add(world, {-5.2, 0}),
                   [](BodyDef& def) { def.shapes[0].layers |= heroLayer; });
        scatterCoins(world);
    }

    static void scatterCoins(World& world) {
        const double unit = unitOf(world);
        int number = 0;
        for (const Vec2 at :
             {Vec2{-3.5, -0.2}, {-2.2, -0.9}, {-1.2, -0.9}, {0.1, -0.2}, {1.8, 0.5}}) {
            if (const std::string name = numbered("coin", ++number);
                freeName(world, name) == name) {
                addBody(world, name, unit * at, palette::amber,
                        {disc(0.14 * unit, {.sensor = true, .masks = heroLayer})},
                        {.type = BodyType::Static});
            }
        }
    }

    void apply(World& world) const {
        const double spread = depth * 2.2 / -bed;
        const ShapeDef pond = polygon(
            {{-2.4, bed}, {-1, bed}, {-1 + spread, bed + depth}, {-2.4 - spread, bed + depth}},
            {.scale = unitOf(world), .sensor = true});
        if (const auto water = world.findBody("water")) {
            world.edit(*water, [&](BodyDef& def) { def.shapes = {pond}; });
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.walkSpeed");
        panel.value("scene.depth");
        panel.value("mat.enabled", "Door sensor on");
        panel.section("What the sensors say");
        panel.value("scene.inWater");
        panel.value("scene.headUnder");
        panel.value("scene.coins");
        panel.view = {{-6.9, -2.2}, {6.9, 4.2}};
    }

    static bool senses(const World& world, std::string_view sensor) {
        return std::ranges::any_of(world.sensorOverlaps(), [&](const SensorEvent& pair) {
            return world.name(pair.sensor.body) == sensor &&
                   world.name(pair.visitor.body) == "hero";
        });
    }

    /// A query asks about one point, where a sensor asks about whole shapes.
    static bool isHeadUnder(const World& world) {
        const auto hero = bodyNamed(world, "hero");
        const auto isWater = [&](ShapeId shape) { return world.name(shape.body) == "water"; };
        return hero && !shapesAt(world, hero->pose.toWorld({0, 0.4 * unitOf(world)}),
                                 {.sensors = true, .accept = isWater})
                            .empty();
    }

    void step(World& world, const sdk::Input& input) {
        inWater = senses(world, "water");
        headUnder = isHeadUnder(world);
        for (const SensorEvent& entry : world.events().sensorEnters) {
            if (world.contains(entry.sensor.body) &&
                world.name(entry.sensor.body).starts_with("coin")) {
                world.remove(entry.sensor.body);
                ++collected;
            }
        }
        slideDoor(world);
        const auto hero = bodyNamed(world, "hero");
        if (!hero) {
            return;
        }
        const double x = hero->centre.x / unitOf(world);
        if (std::abs(x) > 5.5) {
            scatterCoins(world);
        }
        playing = playing || input.arrows() != Vec2{};
        const Vec2 keys = playing ? input.arrows() : Vec2{turnAtEnds(heading, x, -5.5, 5.5), 0};
        heading = keys.x != 0 ? keys.x : heading;
        const double vigour = inWater ? 0.5 : 1;
        walker::move(world, hero->id, walker::footingOf(world, hero->id),
                     {vigour * walkSpeed * keys.x, keys.y > 0 ? vigour * 1.4 : 0});
    }

    static void slideDoor(World& world) {
        if (const auto door = bodyNamed(world, "door"); door && door->type == BodyType::Kinematic) {
            const Vec2 goal = unitOf(world) * Vec2{doorX, senses(world, "mat") ? 2.2 : 0.75};
            const double share = std::min(8 * world.def().timeStep, 1.0);
            driveTo(world, door->id, lerp(door->pose.position, goal, share), 0);
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        if (const auto water = world.findBody("water"); water && !world.shapes(*water).empty()) {
            Outline pond = outlineOf(world.shapes(*water)[0]);
            for (Vec2& corner : pond) {
                corner = world.toWorld(*water, corner);
            }
            overlay.polygon(pond, styles::wash(sdk::ink::blue, inWater ? 0.4 : 0.2));
        }
        if (const auto mat = sheet.pose("mat"); mat && senses(world, "mat")) {
            sheet.rectangle(mat->toWorld({-1.5, -0.75}), mat->toWorld({1.5, 0.75}),
                            styles::wash(sdk::ink::green, 0.25));
        }
        for (const std::string& name : series("coin", 1, 5)) {
            if (const auto coin = sheet.pose(name)) {
                sheet.circle(coin->position, 0.1, {.colour = sdk::ink::yellow, .fill = true});
            }
        }
        walker::drawFace(sheet, heading);
        if (inWater) {
            sheet.tag("hero", {0, 1.25}, headUnder ? "Under water" : "Wading",
                      {.colour = sdk::ink::blue});
        } else {
            sheet.tag("hero", {0, 0.8}, "Dry", styles::faint);
        }
        sheet.heading({-1.7, 3.7}, "Water and coins", "sensors, which the hero passes through");
        sheet.heading({doorX, 3.7}, "An automatic door", "open while its sensor is occupied");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::SensorsScene)
