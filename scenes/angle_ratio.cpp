// The angle joint, min <= ratio * B - A <= max: once with equal limits, and once with play.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct AngleRatioScene {
    static constexpr sdk::Info info{
        .title = "Angle and ratio",
        .group = groups::tour.name,
        .order = groups::tour.order + 4,
        .hint = "An angle joint ties two turns together, however far apart the bodies are. "
                "Change the ratio, and take it below zero to reverse B."};

    static constexpr double apart = 1.9;
    static constexpr double upper = 4.3;
    static constexpr double lower = 0.8;

    static void build(World& world) {
        addPair(world, "geared", upper, {.ratio = 2, .min = 0, .max = 0}, 0);
        addPair(world, "loose", lower, {.min = radians(-40), .max = radians(40)}, 8);
    }

    /// A rocks on its pivot's spring. B is a light pointer, which `drag` holds where it is.
    static void addPair(World& world, const std::string& name, double y, const Angle& rule,
                        double drag) {
        const double start = radians(140);
        const ShapeDef hand = polygon({{-0.16, 0.5}, {0.16, 0.5}, {0, 1.08}}, {.density = 0});
        const BodyId a = addBody(world, name + "A", {-apart, y}, palette::blue, {disc(0.55), hand},
                                 {.angle = start, .mass = 200});
        const BodyId b =
            addBody(world, name + "B", {apart, y}, palette::amber, {disc(0.55), hand},
                    {.angle = start / rule.ratio, .angularDamping = drag, .mass = 0.1});
        pin(world, name + "PinA", ground, a, {-apart, y},
            {.referenceAngle = 0, .springFrequency = 0.25, .springDamping = 0});
        pin(world, name + "PinB", ground, b, {apart, y});
        join(world, name, rule, a, b);
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Geared");
        panel.slider("geared.ratio", "Ratio", {-4, 4});
        panel.value("geared.active", "Active");
        panel.softness("geared");
        panel.section("With play");
        panel.limits("loose", "Limits", {-pi, pi});
        panel.slider("loose.ratio", "Ratio", {-4, 4});
        panel.value("loose.angle", "ratio × B − A");
        panel.view = {{-4.4, -1}, {4.4, 6.4}};
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        drawPair(world, sheet, "geared", upper);
        drawPair(world, sheet, "loose", lower);
        if (const auto* geared = kindNamed<Angle>(world, "geared")) {
            sheet.heading({0, upper + 1.7}, "Geared", "A = " + setting(geared->ratio) + " × B");
        }
        sheet.heading({0, lower + 1.6}, "With play", "B waits for a limit");
    }

    static void drawPair(const World& world, const Sheet& sheet, const std::string& name,
                         double y) {
        for (const auto& [letter, side] : {std::pair{"A", -1.0}, std::pair{"B", 1.0}}) {
            sheet.dial({side * apart, y}, 1.1);
            if (const auto body = bodyNamed(world, name + letter)) {
                sheet.heading({side * (apart + 1.85), y + 0.1}, letter,
                              fmt::format("{}°", std::lround(degrees(body->angle))));
            }
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::AngleRatioScene)
