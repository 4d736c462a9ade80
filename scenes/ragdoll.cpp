// Ragdolls on a staircase.
#include "doll.hpp"

namespace fulcrum::kit {
namespace {

struct RagdollScene {
    static constexpr sdk::Info info{
        .title = "Ragdoll",
        .group = groups::joints.name,
        .order = groups::joints.order + 7,
        .hint = "Limits keep knees and elbows human, and joint friction is muscle tone. "
                "Go from limp to rigid, or pick one up by a foot and throw it."};

    static constexpr std::array<const char*, 2> dolls{"blue", "green"};
    static constexpr Vec2 top{-2.3, 2.1};
    static constexpr double interval = 2.5; ///< seconds between two falls

    Muscles muscles{};
    bool again = true;
    int falls = 0;

    void declare(sdk::Parameters& parameters) {
        muscles.declare(parameters);
        parameters.add(
            "again", again,
            {.label = "Keep them falling", .help = "Takes each doll back to the top in turn."});
    }

    static void build(World& world) {
        addPen(world, {{-3, 0}, {3, 2.1}});
        std::vector<Vec2> stairs{{-3, 0}, {-3, top.y}};
        for (int i = 0; i < 7; ++i) {
            stairs.push_back({top.x + 0.3 + 0.4 * i, 0.3 * (7 - i)});
            stairs.push_back({top.x + 0.3 + 0.4 * i, 0.3 * (6 - i)});
        }
        addScenery(world, "stairs", {polygon(stairs, {.friction = 0.15})});
        for (int i = 0; i < 2; ++i) {
            addDoll(world, dolls[i], i, palette::series(2 * i));
            throwDoll(world, dolls[i], top + i * Vec2{2, -0.4}, 0, shove);
        }
    }

    /// A shove at the shoulders.
    static Vec2 shove(Vec2 limb) { return {0.6 + 1.3 * limb.y, 0.8}; }

    void apply(World& world) const {
        for (const char* doll : dolls) {
            muscles.apply(world, doll);
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("Every joint");
        panel.value("scene.tone");
        panel.value("scene.limited");
        panel.section("The blue doll's knees");
        panel.limits("blueLeftKnee", "Limits", {-pi, pi}).with({"blueRightKnee"});
        panel.section("The stairs");
        panel.slider("stairs.friction", "Friction", {0, 1});
        panel.value("scene.again");
        panel.view = {{-3.4, -0.4}, {3.4, 4.3}};
    }

    void step(World& world, const sdk::Input& /*input*/) {
        if (world.time() < interval * (falls + 1)) {
            return;
        }
        const std::string doll = dolls[static_cast<std::size_t>(++falls % 2)];
        if (again) {
            throwDoll(world, doll, top, 0, shove);
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        Sheet(world, overlay)
            .heading({1.7, 3.9}, "11 bodies and 10 pivots each",
                     "joint friction " + setting(muscles.tone, "N·m"));
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::RagdollScene)
