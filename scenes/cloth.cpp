// A curtain in the wind: a grid of knots, tied by threads that do not stretch, but may tear.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct ClothScene {
    static constexpr sdk::Info info{
        .title = "Cloth",
        .group = groups::tangles.name,
        .order = groups::tangles.order + 3,
        .hint = "Each thread is a distance joint, and none stretches. Drag the ball through "
                "the cloth, raise the wind, or let it tear and throw the ball."};

    static constexpr int columns = 21;
    static constexpr int rows = 14;
    static constexpr int swag = 5; ///< columns from one ring to the next
    static constexpr double pitch = 0.25;
    static constexpr double rail = 4.6;
    static constexpr double knotMass = 0.02;
    static constexpr Vec2 hand{-4.6, 1.2};
    static constexpr Vec2 thrown{7, 4};

    double wind = 3;
    bool tears = false;
    double strength = 60;

    void declare(sdk::Parameters& parameters) {
        parameters.add("wind", wind,
                       {.label = "Wind",
                        .unit = "m/s",
                        .min = -12,
                        .max = 12,
                        .help = "Its mean speed, to the right. It comes in gusts."});
        parameters.add("tears", tears,
                       {.label = "Tears", .help = "A thread breaks if its load is too great."});
        parameters.add("strength", strength,
                       {.label = "Strength",
                        .unit = "N",
                        .min = 10,
                        .max = 1000,
                        .log = true,
                        .help = "The load at which a thread breaks, if the cloth tears."});
        parameters.button("throw", {.label = "Throw the ball", .help = "From the left."});
    }

    /// A knot, or the `weft` that leaves it to the right, or the `warp` that leaves it downward.
    static std::string nameOf(std::string_view part, int row, int column) {
        return fmt::format("{}{}_{}", part, row + 1, column + 1);
    }

    static std::uint32_t stripe(int column) {
        return column % swag == 2 ? palette::amber
                                  : (column / swag % 2 == 0 ? palette::teal : palette::blue);
    }

    static void build(World& world) {
        addPen(world, {{-5.2, 0}, {5.2, 5.6}}, Lid::Closed);
        addBody(world, "ball", hand, palette::red, {disc(0.4, {.restitution = 0.3})},
                {.velocity = thrown, .mass = 2});
        std::array<std::array<BodyId, columns>, rows> knots{};
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const int along = column % swag;
                const Vec2 at{pitch * (column - (columns - 1) / 2.0),
                              rail - pitch * row - 0.04 * along * (swag - along)};
                const BodyId knot = knots[row][column] =
                    addBody(world, nameOf("knot", row, column), at, stripe(column), {disc(0.06)},
                            {.fixedRotation = true, .mass = knotMass});
                if (column > 0) {
                    join(world, nameOf("weft", row, column - 1), Distance{}, knots[row][column - 1],
                         knot);
                }
                if (row > 0) {
                    join(world, nameOf("warp", row - 1, column), Distance{}, knots[row - 1][column],
                         knot);
                } else if (along == 0) {
                    pin(world, numbered("ring", column / swag + 1), ground, knot, at);
                }
            }
        }
    }

    void apply(World& world) const {
        for (const JointId joint : world.joints()) {
            const std::string& name = world.name(joint);
            if (name.starts_with("warp") || name.starts_with("weft")) {
                world.edit(joint, [&](JointDef& def) {
                    def.breakUnderForce = tears;
                    def.maxForce = tears ? strength : infinity;
                });
            }
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The cloth");
        panel.value("scene.wind");
        panel.value("scene.tears");
        panel.value("scene.strength");
        panel.section("The ball");
        panel.slider("ball.mass", "Mass", {0.2, 50, true});
        panel.button("scene.throw");
        panel.view = {{-5.7, -0.5}, {5.7, 6.1}};
    }

    static void press(World& world, std::string_view /*button*/) {
        place(world, "ball", hand, 0, thrown);
    }

    /// The air drags each knot toward its own speed, which travels over the cloth in waves.
    void step(World& world, const sdk::Input& /*input*/) const {
        constexpr double drag = 0.8; // 1/s
        const double unit = unitOf(world);
        for (const BodyId body : world.bodies()) {
            const BodyState knot = world.state(body);
            if (knot.type == BodyType::Dynamic && world.name(body).starts_with("knot")) {
                const Vec2 at = knot.centre / unit;
                const double gust = 1 + 0.6 * rotation(1.3 * world.time() - 0.5 * at.x).s +
                                    0.8 * rotation(4 * world.time() + 2.2 * at.y).s;
                world.applyForce(body,
                                 drag * knot.mass * (Vec2{unit * wind * gust, 0} - knot.velocity));
            }
        }
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.rectangle({-3, rail - 0.04}, {3, rail + 0.04}, styles::wash(palette::wood, 0.7));
        for (int row = 0; row + 1 < rows; ++row) {
            for (int column = 0; column + 1 < columns; ++column) {
                drawPatch(world, sheet, row, column);
            }
        }
        sheet.census({0, 5.3});
    }

    /// Fills the square below a knot and to its right, while its four threads hold.
    static void drawPatch(const World& world, const Sheet& sheet, int row, int column) {
        for (const std::string& name :
             {nameOf("weft", row, column), nameOf("weft", row + 1, column),
              nameOf("warp", row, column), nameOf("warp", row, column + 1)}) {
            const auto thread = world.findJoint(name);
            if (!thread || !world.def(*thread).active) {
                return;
            }
        }
        std::vector<Vec2> corners;
        for (const auto& [down, right] : {std::pair{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
            if (const auto knot = sheet.pose(nameOf("knot", row + down, column + right))) {
                corners.push_back(knot->position);
            }
        }
        sheet.polygon(std::move(corners), styles::wash(stripe(column), 0.55));
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::ClothScene)
