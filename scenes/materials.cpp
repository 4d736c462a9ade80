// The six ready-made materials, in a drop test and a tilt test.
#include "exhibit.hpp"

#include <fulcrum/edit.hpp>
#include <fulcrum/material.hpp>

namespace fulcrum::kit {
namespace {

struct MaterialsScene {
    static constexpr sdk::Info info{
        .title = "Materials",
        .group = groups::bodies.name,
        .order = groups::bodies.order + 3,
        .hint =
            "Balls bounce by their restitution, and each block lets go when its slope's tangent "
            "passes its static friction. Tilt further to shift the rubber."};

    static constexpr std::size_t count = materials::all.size();
    static constexpr std::array<std::uint32_t, count> colours{
        palette::wood, palette::steel, palette::blue, palette::red, palette::teal, palette::amber};
    static constexpr double shelf = 3.5;
    static constexpr double rampY = 1.1;
    static constexpr double tiltTime = 4;
    static constexpr double trialTime = 7;

    double tilt = radians(48);
    double dropHeight = 2.2;
    double clock = 0;
    std::array<double, count> slipAngles{}; ///< 0 while the block holds
    std::array<double, count> rebounds{};   ///< the highest that each ball has come back

    void declare(sdk::Parameters& parameters) {
        parameters.add("tilt", tilt,
                       {.label = "Tilt up to",
                        .unit = "rad",
                        .min = 0,
                        .max = radians(65),
                        .help = "The slopes rise to this angle in 4 s."});
        parameters.add("dropHeight", dropHeight,
                       {.label = "Drop height",
                        .unit = "m",
                        .min = 0.3,
                        .max = 2.4,
                        .rebuild = true,
                        .help = "A ball comes back to this times its restitution squared."});
        parameters.button(
            "again", {.label = "Test again", .help = "Levels the slopes and lifts the balls."});
    }

    static double columnOf(std::size_t i) { return 2.2 * (static_cast<double>(i) - 2.5); }
    static std::string nameOf(std::size_t i, std::string_view part) {
        return std::string(materials::all[i].name) + std::string(part);
    }

    void build(World& world) {
        addScenery(world, "anvil", {slab({-6.5, shelf - 0.15}, {6.5, shelf})});
        for (std::size_t i = 0; i < count; ++i) {
            const Material& material = materials::all[i];
            addBody(world, nameOf(i, "Ball"), {}, colours[i], {madeOf(material, disc(0.28))});
            addBody(world, nameOf(i, "Block"), {}, colours[i], {madeOf(material, box({0.6, 0.2}))},
                    {.canSleep = false});
            addBody(world, nameOf(i, "Slope"), {}, palette::slate,
                    {madeOf(material, slab({-0.85, -0.1}, {0.85, 0})),
                     slab({-0.95, -0.1}, {-0.85, 0.25})},
                    {.type = BodyType::Kinematic});
        }
        begin(world);
    }

    void begin(World& world) {
        clock = 0;
        slipAngles = {};
        rebounds = {};
        for (std::size_t i = 0; i < count; ++i) {
            place(world, nameOf(i, "Ball"), {columnOf(i), shelf + 0.28 + dropHeight});
            place(world, nameOf(i, "Slope"), {columnOf(i), rampY});
            place(world, nameOf(i, "Block"), {columnOf(i) + 0.45, rampY + 0.1});
        }
    }

    void press(World& world, std::string_view /*button*/) { begin(world); }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.tilt");
        panel.value("scene.dropHeight");
        panel.button("scene.again");
        panel.section("Change the wood");
        panel.slider("woodBall.shapes.0.restitution", "Restitution", {0, 1});
        panel.slider("woodBlock.shapes.0.staticFriction", "Static friction", {0, 1.5})
            .with({"woodSlope.shapes.0.staticFriction"});
        panel.slider("woodBlock.shapes.0.friction", "Sliding friction", {0, 1.5})
            .with({"woodSlope.shapes.0.friction"});
        panel.view = {{-6.8, -0.9}, {6.8, 7.3}};
    }

    void step(World& world, const sdk::Input& /*input*/) {
        if (clock > trialTime) {
            begin(world);
        }
        clock += world.def().timeStep;
        const double unit = unitOf(world);
        const double angle = tilt * (1 - rotation(pi * std::min(clock / tiltTime, 1.0)).c) / 2;
        for (std::size_t i = 0; i < count; ++i) {
            if (const auto ball = bodyNamed(world, nameOf(i, "Ball"));
                ball && ball->velocity.y > 0) {
                rebounds[i] = std::max(rebounds[i], ball->centre.y / unit - shelf - 0.28);
            }
            const auto slope = bodyNamed(world, nameOf(i, "Slope"));
            const auto block = bodyNamed(world, nameOf(i, "Block"));
            if (!slope || !block || slope->type != BodyType::Kinematic) {
                continue;
            }
            const Vec2 slip =
                unrotate(slope->pose.rotation, block->velocity - slope->velocityAt(block->centre));
            if (slipAngles[i] == 0 && slip.x < -0.002 * unit) {
                slipAngles[i] = slope->angle;
            }
            // A slope follows the slider at a bounded rate, so that it throws nothing.
            const double most = world.def().timeStep;
            driveTo(world, slope->id, slope->pose.position,
                    std::clamp(angle, slope->angle - most, slope->angle + most));
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        for (std::size_t i = 0; i < count; ++i) {
            const double x = columnOf(i);
            const auto ball = world.findBody(nameOf(i, "Ball"));
            const auto block = world.findBody(nameOf(i, "Block"));
            if (ball && !world.shapes(*ball).empty()) {
                const ShapeDef& shape = world.shapes(*ball)[0];
                std::string title = nameOf(i, "");
                title[0] = static_cast<char>(title[0] - 'a' + 'A');
                sheet.heading({x, 7}, title, fmt::format("{:.3g} kg/m²", shape.density));
                sheet.heading({x, shelf - 0.45},
                              fmt::format("back to {:.0f}%", 100 * rebounds[i] / dropHeight),
                              fmt::format("restitution {:.2g}", shape.restitution));
            }
            sheet.line({{x - 0.5, shelf + dropHeight}, {x + 0.5, shelf + dropHeight}});
            sheet.rectangle({x - 0.28, shelf}, {x + 0.28, shelf + rebounds[i]},
                            styles::wash(colours[i], 0.3));
            sheet.polygon({{x - 0.2, rampY - 0.9}, {x + 0.2, rampY - 0.9}, {x, rampY - 0.05}},
                          styles::wash(palette::slate, 0.4));
            if (block && !world.shapes(*block).empty()) {
                const ShapeDef& shape = world.shapes(*block)[0];
                sheet.heading(
                    {x, -0.2},
                    slipAngles[i] == 0 ? "holds"
                                       : fmt::format("slid at {:.0f}°", degrees(slipAngles[i])),
                    fmt::format("friction {:.2g}", shape.staticFriction.value_or(shape.friction)));
            }
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::MaterialsScene)
