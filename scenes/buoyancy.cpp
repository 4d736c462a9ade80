// Archimedes' rule: a float sinks until it has displaced its own weight.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct BuoyancyScene {
    static constexpr sdk::Info info{
        .title = "Buoyancy",
        .group = groups::forces.name,
        .order = groups::forces.order + 4,
        .hint = "The share of a float that is under water is its density over the water's. Thicken "
                "the water until the stone rises, or load the boat until it sinks."};

    static constexpr std::array<double, 3> densities{2.5, 5, 7.5};

    bool arrows = true;

    void declare(sdk::Parameters& parameters) {
        parameters.add(
            "arrows", arrows,
            {.label = "Show forces", .help = "Each block's weight, and the water's force on it."});
        parameters.button("drop",
                          {.label = "Drop again", .help = "Lifts everything out, and lets go."});
    }

    static void build(World& world) {
        addPen(world, {{-6.5, -3}, {6.5, 0.9}});
        addBody(world, "water", {}, palette::blue,
                {slab({-6.5, -3}, {6.5, 0}, {.fluid = true, .fluidDensity = 10, .fluidDrag = 2.2})},
                {.type = BodyType::Static});
        for (int i = 0; i < 3; ++i) {
            addBody(world, numbered("block", i + 1), {}, palette::series(i + 2),
                    {box({1.4, 0.7}, {.density = densities[static_cast<std::size_t>(i)]})});
        }
        addBody(
            world, "stone", {}, palette::steel,
            {shaped(Polygon{{{-0.45, -0.3}, {0.4, -0.3}, {0.5, 0.05}, {0.15, 0.3}, {-0.35, 0.22}},
                            0.08},
                    {.density = 18, .friction = 0.8})});
        addBody(world, "boat", {}, palette::wood,
                {polygon({{-1.2, -0.6},
                          {1.1, -0.6},
                          {1.85, 0.3},
                          {1.45, 0.3},
                          {1.3, 0.1},
                          {-1.3, 0.1},
                          {-1.4, 0.3},
                          {-1.7, 0.3}},
                         {.density = 2, .friction = 0.9})});
        addBody(world, "cargo", {}, palette::red, {box({0.9, 0.5}, {.friction = 0.9})},
                {.mass = 4});
        drop(world);

        const BodyId buoy =
            addBody(world, "buoy", {4.9, -1.9}, palette::violet, {disc(0.3, {.density = 3})});
        join(world, "mooring", Rope{1.6}, ground, buoy,
             {.anchorA = Vec2{6, -3}, .anchorB = Vec2{0, -0.3}});
    }

    static void drop(World& world) {
        for (int i = 0; i < 3; ++i) {
            place(world, numbered("block", i + 1), {-5.3 + 1.9 * i, 0.9}, 0.3 - 0.25 * i);
        }
        place(world, "stone", {0.2, 1.4}, 0.2);
        place(world, "boat", {3.3, 0.7}, 0.1);
        place(world, "cargo", {3.26, 1.06}, 0.1);
    }

    static void press(World& world, std::string_view /*button*/) { drop(world); }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The water");
        panel.slider("water.shapes.0.fluidDensity", "Density", {1, 25});
        panel.slider("water.shapes.0.fluidDrag", "Drag", {0, 10});
        panel.section("The floats");
        panel.slider("cargo.mass", "Cargo", {0.5, 30});
        panel.slider("block2.shapes.0.density", "Middle block", {0.5, 15});
        panel.value("scene.arrows");
        panel.button("scene.drop");
        panel.view = {{-7, -3.6}, {7, 3}};
        panel.select = "block2";
    }

    static std::vector<Convex> partsOf(const World& world, BodyId body) {
        std::vector<Convex> parts;
        for (const ShapeDef& shape : world.shapes(body)) {
            for (const Convex& part : convexParts(shape)) {
                parts.push_back(transformed(part, world.state(body).pose));
            }
        }
        return parts;
    }

    /// "50% under", by area.
    static std::string wetShare(const World& world, BodyId body) {
        const auto pool = partsOf(world, world.findBody("water").value_or(ground));
        double wet = 0;
        double whole = 0;
        for (const Convex& part : partsOf(world, body)) {
            whole += overlapOf(part, part).area;
            for (const Convex& water : pool) {
                wet += overlapOf(part, water).area;
            }
        }
        return fmt::format("{:.0f}% under", whole > 0 ? 100 * wet / whole : 0);
    }

    static void drawForces(const World& world, const Sheet& sheet, BodyId body) {
        const double unit = unitOf(world);
        for (const BodyForce& each : world.forcesOn(body)) {
            const bool fluid = each.source == BodyForce::Source::Fluid;
            if (fluid || each.source == BodyForce::Source::Weight) {
                const Vec2 reach = each.force / (75 * unit * unit);
                const Vec2 from = each.point / unit;
                sheet.arrow(from, from + std::min(length(reach), 2.0) * normalised(reach), {},
                            fluid ? sdk::ink::blue : sdk::ink::red);
            }
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        const Sheet sheet(world, overlay);
        for (const char* name : {"block1", "block2", "block3", "stone", "boat"}) {
            const auto body = world.findBody(name);
            const auto pose = sheet.pose(name);
            if (!body || !pose || world.shapes(*body).empty()) {
                continue;
            }
            const bool boat = std::string_view(name) == "boat";
            sheet.heading({pose->position.x, 2.3},
                          boat ? "A laden boat" : amount(world.shapes(*body)[0].density, "kg/m²"),
                          wetShare(world, *body));
            if (arrows && !boat) {
                drawForces(world, sheet, *body);
            }
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BuoyancyScene)
