// Ragdolls that rain into a bowl, and a wrecking ball to stir them with.
#include "doll.hpp"

namespace fulcrum::kit {
namespace {

struct RagdollHeapScene {
    static constexpr sdk::Info info{
        .title = "Ragdoll heap",
        .group = groups::tangles.name,
        .order = groups::tangles.order + 1,
        .hint = "Every joint stays shut, even at the bottom of the heap. "
                "Swing the ball through it, or pull a doll out by its foot."};

    static constexpr Vec2 hook{0, 6.3};
    static constexpr int abreast = 4;
    static constexpr double interval = 1.25; ///< seconds between two falls

    Muscles muscles{.tone = 3};
    int count = 20;
    bool again = true;
    int falls = 0;

    void declare(sdk::Parameters& parameters) {
        muscles.declare(parameters);
        parameters.add("count", count,
                       {.label = "Dolls",
                        .min = 1,
                        .max = 32,
                        .rebuild = true,
                        .help = "Each has 11 bodies and 10 pivots."});
        parameters.add("again", again,
                       {.label = "Keep them falling",
                        .help = "Takes each doll out of the heap in turn, and drops it again."});
    }

    static std::string doll(int index) { return numbered("doll", index + 1); }

    /// Drops a doll with its middle at a point, turned and spinning as its `turn` has it.
    static void drop(World& world, int index, Vec2 middle, int turn) {
        const double angle = 2.4 * turn;
        const auto fromMiddle = [&](Vec2 limb) {
            return rotate(rotation(angle), limb - Vec2{0, 0.9});
        };
        throwDoll(world, doll(index), middle + fromMiddle({}), angle, [&](Vec2 limb) {
            return Vec2{-0.3 * middle.x, -1} + 2 * rotation(turn).c * perp(fromMiddle(limb));
        });
    }

    void build(World& world) const {
        std::vector<Vec2> bowl{{5.1, 3.4}, {5.1, -0.3}, {-5.1, -0.3}, {-5.1, 3.4}};
        for (int i = 0; i <= 24; ++i) {
            const Vec2 down = toward(pi + pi * i / 24);
            bowl.push_back({4.8 * down.x, 3.4 + 3.4 * down.y});
        }
        addScenery(world, "bowl", {polygon(bowl, {.friction = 0.4})});
        const BodyId ball = addBody(world, "ball", hook + 4.4 * toward(pi + 0.1), palette::steel,
                                    {disc(0.5)}, {.angularDamping = 1, .mass = 400});
        join(world, "rope", Rope{}, ground, ball, {.anchorA = hook});
        for (int i = 0; i < count; ++i) {
            const int row = i / abreast;
            addDoll(world, doll(i), i, palette::series(i));
            drop(world, i, {1.8 * (i % abreast - 1.5), 1.9 + 1.9 * row}, i);
        }
    }

    void apply(World& world) const {
        for (int i = 0; i < count; ++i) {
            muscles.apply(world, doll(i));
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The dolls");
        panel.value("scene.tone");
        panel.value("scene.limited");
        panel.value("scene.count");
        panel.value("scene.again");
        panel.section("The ball");
        panel.slider("ball.mass", "Mass", {20, 5000, true});
        panel.slider("rope.max", "Rope", {2, 5.7});
        panel.view = {{-5.3, -0.5}, {5.3, 6.7}};
    }

    void step(World& world, const sdk::Input& /*input*/) {
        if (world.time() < interval * (falls + 2)) {
            return;
        }
        if (again) {
            drop(world, falls % count, {2.6 * rotation(2.4 * falls).s, 8}, falls);
        }
        ++falls;
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        sheet.census({4.3, 4.6});
        sheet.tagMass("ball", {0, -0.25});
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::RagdollHeapScene)
