// A heavy ball on a chain of light links, which an iterative solver cannot hold together.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct WreckingBallScene {
    static constexpr sdk::Info info{
        .title = "Wrecking ball",
        .group = groups::loads.name,
        .order = groups::loads.order + 1,
        .hint = "The chain keeps its length under any ball. Raise the mass ratio, "
                "then set the solver to iterative to see what most game engines do."};

    static constexpr int links = 24;
    static constexpr double pitch = 0.25;
    static constexpr double radius = 0.6;
    static constexpr Vec2 tip{0, 8};

    double ratio = 1000;

    void declare(sdk::Parameters& parameters) {
        parameters.add("ratio", ratio,
                       {.label = "Mass ratio",
                        .min = 1,
                        .max = 100000,
                        .log = true,
                        .rebuild = true,
                        .help = "The ball's mass over a link's, which is 1 kg."});
    }

    void build(World& world) const {
        addFloor(world, -9, 14);
        addScenery(world, "gantry",
                   {slab({-8.6, 8}, {0.5, 8.3}), slab({-8.6, 0}, {-8.2, 8}),
                    rod({-8.3, 6.6}, {-6.9, 8.05}, 0.08)});
        const double angle = radians(-160);
        const Vec2 along = toward(angle);
        BodyId above = ground;
        for (int i = 0; i < links; ++i) {
            const Vec2 at = tip + i * pitch * along;
            const BodyId link =
                addBody(world, numbered("link", i + 1), at, palette::steel,
                        {rod({}, {pitch, 0}, 0.06, {.layers = 2, .masks = 2, .group = -1})},
                        {.angle = angle, .mass = 1});
            pin(world, numbered("pin", i + 1), above, link, at);
            above = link;
        }
        const Vec2 end = tip + links * pitch * along;
        const BodyId ball = addBody(world, "ball", end + radius * along, palette::red,
                                    {disc(radius)}, {.mass = ratio});
        pin(world, "shackle", above, ball, end);
        addWall(world);
    }

    static void addWall(World& world) {
        int count = 0;
        for (int row = 0; row < 12; ++row) {
            const int odd = row % 2;
            for (int i = 0; i < 3 - odd; ++i) {
                addBody(world, numbered("brick", ++count),
                        {2.4 + 0.81 * (i + 0.5 * odd), 0.2 + 0.4 * row},
                        (row + i) % 3 == 0 ? palette::orange : palette::wood,
                        {box({0.8, 0.4}, {.friction = 0.6})}, {.mass = 10});
            }
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.ratio");
        panel.value("world.jointSolver", "Joint solver");
        panel.section("Readings");
        panel.value("world.maxJointError", "Widest gap");
        panel.value("pin1.force", "Load at the top");
        panel.section("The shackle");
        panel.breaking("shackle", 20000);
        panel.view = {{-9, -0.6}, {9, 9}};
        panel.select = "pin1";
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.tagMass("ball", {0, -0.95});
        double stretch = 0;
        for (const std::string& name : series("pin", 1, links)) {
            stretch += jointNamed(world, name).value_or(JointState{}).error;
        }
        sheet.heading({4.2, 8.2}, "The chain is stretched by " + amount(1000 * stretch, "mm"),
                      "under " +
                          newtons(length(jointNamed(world, "pin1").value_or(JointState{}).force)));
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::WreckingBallScene)
