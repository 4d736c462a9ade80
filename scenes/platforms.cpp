// One-way ledges, a moving platform and conveyors, with a character to try them.
#include "walker.hpp"

#include <fulcrum/edit.hpp>

namespace fulcrum::kit {
namespace {

struct PlatformsScene {
    static constexpr sdk::Info info{
        .title = "Platforms",
        .group = groups::games.name,
        .order = groups::games.order + 1,
        .hint = "Walk with the left and right arrows and jump with up. Ledges let you through from "
                "below, the shuttle carries you, and the belts drag you along."};

    static constexpr double ledgeX = -4.6;
    static constexpr double storey = 1.4;
    static constexpr int crates = 5;
    static constexpr std::array<Vec2, 3> coins{{{1.4, 4.75}, {4.4, 3.5}, {-1.6, 0.55}}};

    double beltSpeed = 1.5;
    double shuttleSpeed = 2.2;
    double walkSpeed = 4;
    double jumpHeight = 1.8;
    int collected = 0;
    double phase = 0; ///< of the shuttle's swing
    double heading = -1;
    bool playing = false; ///< the hero finds its own way until a key is pressed

    void declare(sdk::Parameters& parameters) {
        parameters.add("beltSpeed", beltSpeed,
                       {.label = "Belt speed",
                        .unit = "m/s",
                        .min = -4,
                        .max = 4,
                        .help = "The speed of the conveyors' surfaces. The bodies stay put."});
        parameters.add("shuttleSpeed", shuttleSpeed,
                       {.label = "Shuttle speed",
                        .unit = "m/s",
                        .min = 0,
                        .max = 6,
                        .help = "The moving platform's speed in the middle of its run."});
        parameters.add("walkSpeed", walkSpeed,
                       {.label = "Walking speed",
                        .unit = "m/s",
                        .min = 1,
                        .max = 9,
                        .help = "Against whatever the hero stands on."});
        parameters.add("jumpHeight", jumpHeight,
                       {.label = "Jump height",
                        .unit = "m",
                        .min = 0.3,
                        .max = 5,
                        .help = "The ledges are 1.4 m apart."});
        parameters.reading("coins", collected, {.label = "Coins", .help = "Collected so far."});
    }

    static void build(World& world) {
        addScenery(world, "floor",
                   {slab({-6.8, -0.3}, {0, 0}), slab({-7.1, -0.3}, {-6.8, 6}),
                    slab({6.8, -0.3}, {7.1, 6})});
        const ShapeDef ledge =
            box({2.2, 0.16}, {.offset = {0, -0.08}, .friction = 0.8, .oneWay = true});
        for (int i = 1; i <= 2; ++i) {
            addBody(world, numbered("ledge", i), {ledgeX, i * storey}, palette::green, {ledge},
                    {.type = BodyType::Static});
        }
        addBody(world, "shuttle", {shuttleX(0), 3 * storey}, palette::violet, {ledge},
                {.type = BodyType::Kinematic});
        addBody(world, "upperBelt", {4.2, 2 * storey - 0.15}, palette::blue,
                {rod({-2.3, 0}, {2.3, 0}, 0.15, {.friction = 0.9})}, {.type = BodyType::Static});
        addBody(world, "lowerBelt", {2.6, -0.15}, palette::blue,
                {rod({-2.6, 0}, {2.6, 0}, 0.15, {.friction = 0.9})}, {.type = BodyType::Static});
        for (int i = 1; i <= crates; ++i) {
            const Vec2 at = i <= 2 ? Vec2{1.2 + 2.2 * i, 3.05} : Vec2{1.9 * i - 4.6, 0.2};
            addBody(world, numbered("crate", i), at, palette::wood,
                    {box({0.4, 0.4}, {.friction = 0.7})}, {.mass = 0.2});
        }
        walker::add(world, {-2.6, 0});
    }

    void apply(World& world) const {
        for (const auto& [name, sign] : {std::pair{"upperBelt", -1.0}, {"lowerBelt", 1.0}}) {
            const double speed = sign * beltSpeed * unitOf(world);
            if (const auto belt = world.findBody(name)) {
                world.edit(*belt, [&](BodyDef& def) {
                    for (ShapeDef& shape : def.shapes) {
                        shape.surfaceSpeed = speed;
                    }
                });
            }
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The level");
        panel.value("scene.beltSpeed");
        panel.value("scene.shuttleSpeed");
        panel.value("ledge1.shapes.0.oneWay", "One-way ledges")
            .with({"ledge2.shapes.0.oneWay", "shuttle.shapes.0.oneWay"});
        panel.section("The hero");
        panel.value("scene.walkSpeed");
        panel.value("scene.jumpHeight");
        panel.value("scene.coins");
        panel.view = {{-7.3, -1.2}, {7.3, 6.3}};
    }

    static double shuttleX(double at) { return -1.4 - 3.2 * rotation(at - 1.6).c; }

    void step(World& world, const sdk::Input& input) {
        const double unit = unitOf(world);
        phase += shuttleSpeed / 3.2 * world.def().timeStep;
        if (const auto shuttle = bodyNamed(world, "shuttle");
            shuttle && shuttle->type == BodyType::Kinematic) {
            driveTo(world, shuttle->id, unit * Vec2{shuttleX(phase), 3 * storey}, 0);
        }
        for (const std::string& name : series("crate", 1, crates)) {
            if (const auto crate = bodyNamed(world, name); crate && crate->centre.y < -unit) {
                place(world, name, {6.1, 4.2});
            }
        }
        if (const auto hero = bodyNamed(world, "hero")) {
            steer(world, *hero, input);
        }
    }

    void steer(World& world, const BodyState& hero, const sdk::Input& input) {
        const Vec2 at = hero.centre / unitOf(world);
        const auto footing = walker::footingOf(world, hero.id);
        playing = playing || input.arrows() != Vec2{};
        const Vec2 keys = playing ? input.arrows() : findWay(world, at, footing);
        if (std::abs(keys.x) > 0.2) {
            heading = keys.x > 0 ? 1 : -1;
        }
        walker::move(world, hero.id, footing, {walkSpeed * keys.x, keys.y > 0 ? jumpHeight : 0});
        collected += length(at - nextCoin()) < 0.6 ? 1 : 0;
        if (at.y < -2) {
            place(world, "hero", {-2.6, 1});
        }
    }

    [[nodiscard]] Vec2 nextCoin() const {
        return coins[static_cast<std::size_t>(collected) % coins.size()];
    }

    /// The keys that a player would hold: climb the ledges, ride the shuttle, walk to the coin.
    [[nodiscard]] Vec2 findWay(const World& world, Vec2 at,
                               const std::optional<walker::Footing>& footing) const {
        const Vec2 gap = nextCoin() - at;
        const auto approach = [&](double x) { return std::clamp(2 * (x - at.x), -1.0, 1.0); };
        if (footing && footing->body == world.findBody("shuttle") && gap.y > -2 && gap.x > 3.4) {
            return {};
        }
        if (gap.y > 0.9 || (gap.x > 3.4 && gap.y > -2)) {
            const bool clear =
                at.y < 2 * storey || shuttleX(phase + 0.2 * shuttleSpeed) < ledgeX + 0.5;
            return {approach(ledgeX), std::abs(at.x - ledgeX) < 0.7 && clear ? 1.0 : 0.0};
        }
        const bool riding = footing && footing->body == world.findBody("shuttle");
        if (riding && gap.y > -0.5) {
            return {};
        }
        return {gap.y < -0.9 && std::abs(gap.x) < 1 && footing ? heading : approach(nextCoin().x),
                0};
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        walker::drawFace(sheet, heading);
        sheet.circle(nextCoin(), 0.16, {.colour = sdk::ink::yellow, .fill = true});
        sheet.heading({ledgeX, -0.65}, "One-way ledges", "solid only from above");
        sheet.heading({2.6, -0.65}, "Conveyors", "static bodies with a surface speed");
        sheet.heading({-1.4, 5.9}, "A moving platform", "kinematic, and one-way too");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::PlatformsScene)
