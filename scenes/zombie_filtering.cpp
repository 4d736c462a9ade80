// Layers and masks, by the example in GDevelop's manual: zombies meet all but each other.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct ZombieScene {
    static constexpr sdk::Info info{
        .title = "Zombie filtering",
        .group = groups::tour.name,
        .order = groups::tour.order + 9,
        .hint = "Arrows walk and jump. Zombies bump into you and pass through each other: "
                "switch on their mask 2 and they jostle."};

    static constexpr int zombies = 6;
    static constexpr double halfWidth = 6;

    double pace = 1.2;
    std::array<double, zombies> headings{1, -1, 1, -1, 1, -1};

    void declare(sdk::Parameters& parameters) {
        parameters.add("pace", pace,
                       {.label = "Zombies' pace",
                        .unit = "m/s",
                        .min = 0,
                        .max = 5,
                        .help = "How fast the zombies walk."});
    }

    static void build(World& world) {
        const ShapeDef solid{.layers = 1, .masks = 3};
        addScenery(world, "floor",
                   {slab({-halfWidth - 0.3, -0.3}, {halfWidth + 0.3, 0}, solid),
                    slab({-halfWidth - 0.3, 0}, {-halfWidth, 4}, solid),
                    slab({halfWidth, 0}, {halfWidth + 0.3, 4}, solid),
                    slab({-halfWidth, 2.1}, {-3.8, 2.3}, solid),
                    slab({3.8, 2.1}, {halfWidth, 2.3}, solid)});
        addFigure(world, "player", {0, 1.5}, palette::blue, 200, solid);
        const std::array<double, zombies> places{-5.2, -3, -1.9, 1.8, 3, 5.2};
        for (int i = 0; i < zombies; ++i) {
            addFigure(world, numbered("zombie", i + 1), {places[static_cast<std::size_t>(i)], 0},
                      palette::green, 50, {.layers = 2, .masks = 1});
        }
    }

    /// Its origin is between its feet. It has no friction, since walk() does its footwork.
    static void addFigure(World& world, std::string name, Vec2 at, std::uint32_t colour,
                          double mass, ShapeDef like) {
        like.friction = 0;
        const ShapeDef trunk = rod({0, 0.28}, {0, 0.9}, 0.28, like);
        like.offset = {0, 1.4};
        addBody(world, std::move(name), at, colour, {trunk, disc(0.24, like)},
                {.fixedRotation = true, .canSleep = false, .mass = mass});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.pace");
        panel.section("Layers and masks");
        panel.filter("zombie1", "Zombie").with(series("zombie", 2, zombies));
        panel.filter("player", "Player");
        panel.filter("floor", "Floor");
        panel.matrix({"floor", "player", "zombie1"}, {"Floor", "Player", "Zombie"});
        panel.view = {{-6.6, -1.2}, {6.6, 5}};
    }

    void step(World& world, const sdk::Input& input) {
        for (int i = 0; i < zombies; ++i) {
            double& heading = headings[static_cast<std::size_t>(i)];
            if (const auto zombie = bodyNamed(world, numbered("zombie", i + 1))) {
                heading *= touches(world, zombie->id, {heading, 0}) ? -1 : 1;
                walk(world, *zombie, heading * pace * (0.8 + 0.08 * i), 6);
            }
        }
        if (const auto player = bodyNamed(world, "player")) {
            walk(world, *player, 4 * input.arrows().x, 30);
            if (input.arrows().y > 0 && touches(world, player->id, {0, -1})) {
                const double gravity = std::abs(world.def().gravity.y);
                const double leap = std::sqrt(2 * gravity * 2.6 * unitOf(world));
                world.setVelocity(player->id, {player->velocity.x, leap});
            }
        }
    }

    static bool touches(const World& world, BodyId body, Vec2 direction) {
        return std::ranges::any_of(world.contactsOf(body), [&](const Contact& contact) {
            return dot(contact.a.body == body ? contact.normal : -contact.normal, direction) > 0.7;
        });
    }

    /// One who has fallen through the floor comes back from above.
    static void walk(World& world, const BodyState& walker, double speed, double acceleration) {
        const double unit = unitOf(world);
        const double most = acceleration * unit * world.def().timeStep;
        const double change = std::clamp(speed * unit - walker.velocity.x, -most, most);
        world.applyImpulse(walker.id, {walker.mass * change, 0});
        if (walker.centre.y < -4 * unit) {
            place(world, world.name(walker.id), {std::clamp(walker.centre.x / unit, -5.0, 5.0), 5});
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        for (int i = 0; i < zombies; ++i) {
            if (const auto at = sheet.pose(numbered("zombie", i + 1))) {
                const double heading = headings[static_cast<std::size_t>(i)];
                sheet.line({at->toWorld({0.05 * heading, 0.95}), at->toWorld({0.62 * heading, 1})},
                           {.colour = palette::green, .width = 6});
                sheet.circle(at->toWorld({0.11 * heading, 1.45}), 0.045,
                             {.colour = palette::red, .fill = true});
            }
        }
        sheet.tag("player", {0, 1.95}, "You");
        sheet.heading({-3, 4.6}, "Player", filterOf(world, "player"));
        sheet.heading({3, 4.6}, "Zombies", filterOf(world, "zombie1"));
        sheet.heading({0, -0.6}, "Floor", filterOf(world, "floor"));
    }

    static std::string filterOf(const World& world, std::string_view name) {
        const auto body = world.findBody(name);
        if (!body || world.shapes(*body).empty()) {
            return {};
        }
        const ShapeDef& shape = world.shapes(*body).front();
        return "on " + layersIn(shape.layers) + ", meets " + layersIn(shape.masks);
    }

    /// By the numbers on the panel's switches, which count from 1.
    static std::string layersIn(std::uint32_t bits) {
        if (bits == 0 || bits == allLayers) {
            return bits == 0 ? "no layer" : "every layer";
        }
        std::string list = (bits & (bits - 1)) == 0 ? "layer " : "layers ";
        for (int layer = 1; bits != 0; ++layer, bits >>= 1U) {
            if ((bits & 1U) != 0) {
                const std::uint32_t rest = bits >> 1U;
                list += std::to_string(layer);
                list += rest == 0 ? "" : (rest & (rest - 1)) == 0 ? " and " : ", ";
            }
        }
        return list;
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::ZombieScene)
