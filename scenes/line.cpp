// The line joint: a point that slides on a rail between two stops, and is free to turn.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct LineScene {
    static constexpr sdk::Info info{
        .title = "Line",
        .group = groups::tour.name,
        .order = groups::tour.order + 3,
        .hint = "A point slides along a rail, and its body is free to swing. Move the stops, "
                "or make the rail soft and pull the hanger off it."};

    double tilt = radians(12);

    void declare(sdk::Parameters& parameters) {
        parameters.add("tilt", tilt,
                       {.label = "Rocking",
                        .unit = "rad",
                        .min = 0,
                        .max = radians(40),
                        .help = "How far the beam tips each way."});
    }

    static void build(World& world) {
        const BodyId beam = addBody(world, "beam", {0, 5}, palette::slate, {box({7.6, 0.3})},
                                    {.type = BodyType::Kinematic});
        const BodyId hanger = addHanger(world, "hanger", {1, 5}, palette::blue);
        join(world, "rail", Line{.min = -3, .max = 3}, beam, hanger, {.ignore = true});

        const Vec2 middle{0, 1.6};
        const Vec2 axis = normalised({1, -0.12});
        const BodyId rider = addHanger(world, "rider", middle - 3.4 * axis, palette::amber);
        join(world, "cable", Line{.axis = axis, .min = -3.5, .max = 2.5}, ground, rider,
             {.anchorA = middle, .stiff = false, .frequency = 1.5, .damping = 0.05});
    }

    /// Its origin is the point that slides, and its weight hangs below.
    static BodyId addHanger(World& world, std::string name, Vec2 at, std::uint32_t colour) {
        return addBody(world, std::move(name), at, colour,
                       {rod({}, {0, -0.8}, 0.08), box({0.8, 0.55}, {.offset = {0, -1.05}})},
                       {.angularDamping = 2, .mass = 5});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The rail on the beam");
        panel.limits("rail", "Stops", {-3.8, 3.8});
        panel.value("rail.translation", "Translation");
        panel.softness("rail");
        panel.value("scene.tilt");
        panel.section("The fixed rail");
        panel.limits("cable", "Stops", {-4, 4});
        panel.slider("cable.axis.y", "Slope", {-0.5, 0.5});
        panel.softness("cable");
        panel.view = {{-4.8, -0.6}, {4.8, 6.7}};
    }

    void step(World& world, const sdk::Input& /*input*/) const {
        if (const auto beam = bodyNamed(world, "beam")) {
            const double wanted = tilt * rotation(1.1 * world.time() + 0.6).s;
            const double haste = std::min(8.0, 1 / world.def().timeStep);
            world.setAngularVelocity(beam->id, haste * (wanted - beam->angle));
        }
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.heading({0, 6.3}, "A rail on a moving body", "stiff: the stops are dead");
        sheet.heading({0, 2.75}, "A rail on the world", "soft: it sags, and the stops spring back");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::LineScene)
