// Every kind of shape, reshaped while it runs.
#include "exhibit.hpp"

#include <fulcrum/outline.hpp>

namespace fulcrum::kit {
namespace {

struct ShapesScene {
    static constexpr sdk::Info info{
        .title = "Shapes",
        .group = groups::bodies.name,
        .order = groups::bodies.order + 2,
        .hint = "Resize and round them as they move, and see how a concave outline is divided."};

    struct Specimen {
        const char* name;
        const char* title;
    };
    static constexpr std::array<Specimen, 8> specimens{{{"circle", "Circle"},
                                                        {"box", "Box"},
                                                        {"capsule", "Capsule"},
                                                        {"polygon", "Polygon"},
                                                        {"star", "Concave"},
                                                        {"rounded", "Rounded"},
                                                        {"hammer", "Two shapes"},
                                                        {"blob", "Traced from a field"}}};
    static constexpr double pitch = 3;
    static constexpr double shelf = 3.7;

    double size = 1;
    double rounding = 0.2;
    int sides = 6;
    bool showParts = true;

    void declare(sdk::Parameters& parameters) {
        parameters.add("size", size,
                       {.label = "Scale",
                        .min = 0.3,
                        .max = 1.5,
                        .help = "Each shape's scale. Mass goes with its square."});
        parameters.add("rounding", rounding,
                       {.label = "Rounding",
                        .unit = "m",
                        .min = 0,
                        .max = 0.4,
                        .help = "The radius of the rounded triangle."});
        parameters.add("sides", sides,
                       {.label = "Sides",
                        .min = 3,
                        .max = 24,
                        .help = "The polygon's sides, and the star's points."});
        parameters.add("showParts", showParts,
                       {.label = "Show convex parts",
                        .help = "What collides: parts of at most 8 vertices, and their rounding."});
        parameters.button("toss", {.label = "Toss", .help = "Throws them all up, spinning."});
    }

    static double columnOf(std::size_t i) { return pitch * (static_cast<double>(i % 4) - 1.5); }

    [[nodiscard]] Outline star() const {
        Outline outline = regularPolygon(2 * static_cast<std::size_t>(sides), 0.9);
        for (std::size_t i = 0; i < outline.size(); i += 2) {
            outline[i] *= 0.55;
        }
        return outline;
    }

    static Outline blob() {
        const auto field = [](Vec2 p) {
            const auto drop = [&](Vec2 at, double area) {
                return area / (0.01 + dot(p - at, p - at));
            };
            return 1 - drop({-0.55, -0.15}, 0.17) - drop({0.5, -0.2}, 0.12) -
                   drop({0.15, 0.45}, 0.08);
        };
        return simplified(traceField(field, {{-2, -2}, {2, 2}}, 0.05).at(0), 0.012);
    }

    [[nodiscard]] std::array<std::vector<ShapeDef>, specimens.size()> forms() const {
        return {{{disc(0.65)},
                 {box({1.4, 1})},
                 {rod({-0.5, 0}, {0.5, 0}, 0.4)},
                 {polygon(regularPolygon(static_cast<std::size_t>(sides), 0.75))},
                 {polygon(star())},
                 {shaped(Polygon{regularPolygon(3, 0.65), rounding})},
                 {rod({-0.8, 0}, {0.2, 0}, 0.1), box({0.45, 0.9}, {.offset = {0.5, 0}})},
                 {polygon(blob())}}};
    }

    static void build(World& world) {
        addScenery(world, "edge", {shaped(Edge{{-6, shelf}, {6, shelf}}, {.friction = 0.6})});
        Outline dishes{{-6, 7}};
        for (int i = -32; i <= 32; ++i) {
            dishes.push_back({i * 6.0 / 32, 0.25 + 0.25 * rotation(i * pi / 8).c});
        }
        dishes.push_back({6, 7});
        addScenery(world, "chain", {shaped(Chain{dishes}, {.friction = 0.6})});
        for (std::size_t i = 0; i < specimens.size(); ++i) {
            addBody(world, specimens[i].name, {columnOf(i), i < 4 ? shelf + 1.5 : 1.9},
                    palette::series(static_cast<int>(i)), {disc(0.1)},
                    {.angle = i < 4 ? 0.15 : 0.4});
        }
    }

    void apply(World& world) const {
        auto all = forms();
        for (std::size_t i = 0; i < specimens.size(); ++i) {
            for (ShapeDef& shape : all[i]) {
                shape.scale = size * unitOf(world);
                shape.friction = 0.6;
                shape.restitution = 0.3;
                shape.rollingFriction = 0.02 * shape.scale;
            }
            if (const auto body = world.findBody(specimens[i].name)) {
                world.edit(*body, [&](BodyDef& def) { def.shapes = all[i]; });
            }
        }
    }

    static void press(World& world, std::string_view /*button*/) {
        for (std::size_t i = 0; i < specimens.size(); ++i) {
            if (const auto body = world.findBody(specimens[i].name)) {
                world.setVelocity(*body, {0, 5 * std::sqrt(unitOf(world))});
                world.setAngularVelocity(*body, i % 2 == 0 ? 2 : -2);
            }
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        for (const char* path :
             {"scene.size", "scene.rounding", "scene.sides", "scene.showParts"}) {
            panel.value(path);
        }
        panel.button("scene.toss");
        panel.view = {{-6.4, -0.8}, {6.4, 6.8}};
        panel.select = "star";
    }

    static void drawParts(const World& world, BodyId body, const Pose& pose, const Sheet& sheet) {
        for (const ShapeDef& shape : world.shapes(body)) {
            for (const Convex& part : convexParts(shape)) {
                Outline core;
                for (std::size_t k = 0; part.count > 1 && k <= part.count; ++k) {
                    core.push_back(pose.toWorld(part.vertices[k % part.count] / unitOf(world)));
                }
                sheet.line(core, {.opacity = 0.45, .width = 1});
            }
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        for (const Specimen& specimen : specimens) {
            const auto body = bodyNamed(world, specimen.name);
            const auto pose = sheet.pose(specimen.name);
            if (body && pose) {
                sheet.heading(pose->position + Vec2{0, 0.75 + 0.8 * size}, specimen.title,
                              amount(body->mass, "kg"));
                if (showParts) {
                    drawParts(world, body->id, *pose, sheet);
                }
            }
        }
        sheet.label({0, shelf - 0.28}, "An edge", styles::faint);
        sheet.label({0, -0.3}, "A chain", styles::faint);
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::ShapesScene)
