// A Warren truss of distance joints. It is statically determinate, so a textbook gives each force.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct TrussScene {
    static constexpr sdk::Info info{
        .title = "Truss",
        .group = groups::loads.name,
        .order = groups::loads.order + 3,
        .hint = "Orange members are pulled and blue ones pushed, by the force that statics "
                "gives. Raise the load until one fails, then press R."};

    static constexpr int bays = 5;
    static constexpr int members = 4 * bays - 1;
    static constexpr double bay = 2;
    static constexpr double depth = 1.7;

    int node = 2;

    void declare(sdk::Parameters& parameters) {
        parameters.add("node", node,
                       {.label = "Hung from node",
                        .min = 1,
                        .max = bays - 1,
                        .rebuild = true,
                        .help = "Counted along the bottom, from the left support."});
    }

    /// The nodes zigzag from the left support, so the even ones are along the bottom.
    static Vec2 nodeAt(int index) { return {0.5 * bay * (index - bays), depth * (index % 2)}; }

    void build(World& world) const {
        std::vector<BodyId> nodes;
        int count = 0;
        for (int i = 0; i <= 2 * bays; ++i) {
            const BodyId added = addBody(
                world, i % 2 == 0 ? numbered("bottom", i / 2) : numbered("top", i / 2 + 1),
                nodeAt(i), palette::steel, {disc(0.14)}, {.fixedRotation = true, .mass = 1});
            for (std::size_t back = 1; back <= std::min<std::size_t>(2, nodes.size()); ++back) {
                join(world, numbered("member", ++count), Distance{}, nodes[nodes.size() - back],
                     added, {.maxForce = 4e4, .breakUnderForce = true});
            }
            nodes.push_back(added);
        }
        const Vec2 left = nodeAt(0);
        const Vec2 right = nodeAt(2 * bays);
        addScenery(world, "piers",
                   {polygon({left - Vec2{0, 0.2}, {left.x - 0.6, -3}, {left.x + 0.6, -3}}),
                    polygon({right - Vec2{0, 0.2}, {right.x - 0.6, -3}, {right.x + 0.6, -3}})});
        addScenery(world, "floor", {slab({-6, -3.3}, {6, -3})});
        pin(world, "support", ground, nodes.front(), left);
        join(world, "roller", Line{.min = -0.4, .max = 0.4}, ground, nodes.back(),
             {.anchor = right});

        const BodyId load =
            addBody(world, "load", nodeAt(2 * node) + 1.95 * toward(radians(-70)), palette::wood,
                    {box({1, 0.7})}, {.angle = radians(20), .mass = 1000});
        join(world, "sling", Rope{}, nodes[2 * static_cast<std::size_t>(node)], load,
             {.anchorB = Vec2{0, 0.35}});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.slider("load.mass", "Load", {10, 10000, true});
        panel.value("scene.node");
        panel.value("world.jointSolver", "Joint solver");
        panel.bound("member1.maxForce", "Members' strength", {1e3, 1e6, true}, 4e4)
            .with(series("member", 2, members, ".maxForce"));
        panel.section("Readings");
        panel.value("support.force", "Left support");
        panel.value("roller.force", "Right support");
        panel.value("world.maxJointError", "Largest stretch");
        panel.view = {{-6.2, -3.5}, {6.2, 3.2}};
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        for (const std::string& name : series("member", 1, members)) {
            const auto member = jointNamed(world, name);
            if (!member || !world.def(member->id).active || member->broken) {
                continue;
            }
            const std::uint32_t colour = member->tension < 0 ? palette::blue : palette::orange;
            const double width = std::min(3 + std::sqrt(std::abs(member->tension)) / 12, 26.0);
            overlay.tint(member->id, colour);
            overlay.line(member->anchorA, member->anchorB,
                         {.colour = colour, .opacity = 0.5, .width = width, .behind = true});
            const Vec2 middle = lerp(member->anchorA, member->anchorB, 0.5) / unitOf(world);
            sheet.label(middle + Vec2{0, 0.6 * (middle.y / depth - 0.5)},
                        amount(member->tension / 1000));
        }
        sheet.tagMass("load", {0, -0.65});
        sheet.label({-2.4, 2.8}, "Compression", {.colour = palette::blue});
        sheet.label({0, 2.8}, "Forces in kN", styles::faint);
        sheet.label({2.4, 2.8}, "Tension", {.colour = palette::orange});
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::TrussScene)
