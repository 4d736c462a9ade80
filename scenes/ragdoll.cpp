// Ragdolls on a staircase. A motor with a speed of zero gives each joint its friction.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

struct RagdollScene {
    static constexpr sdk::Info info{
        .title = "Ragdoll",
        .group = groups::joints.name,
        .order = groups::joints.order + 7,
        .hint = "Limits keep knees and elbows human, and joint friction is muscle tone. "
                "Go from limp to rigid, or pick one up by a foot and throw it."};

    /// A capsule from its joint to its tip, in a doll that stands on the origin and faces right.
    struct Limb {
        const char* name;
        const char* parent;
        const char* joint;
        Vec2 from;
        Vec2 to;
        double radius;
        double min; ///< degrees
        double max;
    };
    static constexpr std::array<Limb, 11> limbs{{
        {"Pelvis", nullptr, nullptr, {0, 0.95}, {0, 1.1}, 0.13, 0, 0},
        {"Chest", "Pelvis", "Waist", {0, 1.17}, {0, 1.4}, 0.14, -50, 20},
        {"Head", "Chest", "Neck", {0, 1.55}, {0.02, 1.7}, 0.13, -40, 30},
        {"LeftThigh", "Pelvis", "LeftHip", {0, 0.92}, {0.12, 0.5}, 0.085, -35, 100},
        {"LeftShin", "LeftThigh", "LeftKnee", {0.12, 0.5}, {0.16, 0.07}, 0.07, -130, 5},
        {"RightThigh", "Pelvis", "RightHip", {0, 0.92}, {-0.08, 0.5}, 0.085, -15, 120},
        {"RightShin", "RightThigh", "RightKnee", {-0.08, 0.5}, {-0.2, 0.07}, 0.07, -130, 5},
        {"LeftArm", "Chest", "LeftShoulder", {0, 1.42}, {-0.16, 1.15}, 0.06, -30, 190},
        {"LeftForearm", "LeftArm", "LeftElbow", {-0.16, 1.15}, {-0.24, 0.85}, 0.05, -10, 125},
        {"RightArm", "Chest", "RightShoulder", {0, 1.42}, {0.18, 1.16}, 0.06, -90, 130},
        {"RightForearm", "RightArm", "RightElbow", {0.18, 1.16}, {0.42, 0.97}, 0.05, -15, 120},
    }};
    static constexpr std::array<const char*, 2> dolls{"blue", "green"};
    static constexpr Vec2 top{-2.3, 2.1};
    static constexpr double interval = 2.5; ///< seconds between two falls

    double tone = 8;
    bool limited = true;
    bool again = true;
    int falls = 0;

    void declare(sdk::Parameters& parameters) {
        parameters.add("tone", tone,
                       {.label = "Joint friction",
                        .unit = "N·m",
                        .min = 0.1,
                        .max = 300,
                        .log = true,
                        .help = "The torque that every joint resists with."});
        parameters.add("limited", limited,
                       {.label = "Limits", .help = "Keeps every joint within a human range."});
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
        addDoll(world, 0, top);
        addDoll(world, 1, top + Vec2{2, -0.4});
    }

    /// A shove at the shoulders.
    static Vec2 shove(const Limb& limb) { return {0.6 + 1.3 * limb.from.y, 0.8}; }

    static void addDoll(World& world, int index, Vec2 feet) {
        const std::string doll = dolls[static_cast<std::size_t>(index)];
        for (const Limb& limb : limbs) {
            const ShapeDef flesh{.density = 80, .friction = 0.3, .group = -1 - index};
            ShapeDef shape = rod({}, limb.to - limb.from, limb.radius, flesh);
            if (std::string_view(limb.name) == "Head") {
                shape.geometry = Circle{limb.radius};
                shape.offset = limb.to - limb.from;
            }
            const BodyId body =
                addBody(world, doll + limb.name, feet + limb.from, palette::series(2 * index),
                        {shape}, {.velocity = shove(limb)});
            if (limb.parent != nullptr) {
                pin(world, doll + limb.joint, world.findBody(doll + limb.parent).value_or(ground),
                    body, feet + limb.from,
                    {.min = radians(limb.min), .max = radians(limb.max), .motor = true});
            }
        }
    }

    void apply(World& world) const {
        for (const std::string doll : dolls) {
            for (const Limb& limb : std::span(limbs).subspan(1)) {
                retune<Pivot>(world, doll + limb.joint, [&](Pivot& joint) {
                    joint.limit = limited;
                    joint.maxMotorTorque = tone;
                });
            }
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
        const bool held = std::ranges::any_of(limbs, [&](const Limb& limb) {
            const auto body = world.findBody(doll + limb.name);
            return body && isHeld(world, *body);
        });
        if (again && !held) {
            for (const Limb& limb : limbs) {
                place(world, doll + limb.name, top + limb.from, 0, shove(limb));
            }
        }
    }

    void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        Sheet(world, overlay)
            .heading({1.7, 3.9}, "11 bodies and 10 pivots each",
                     "joint friction " + setting(tone, "N·m"));
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::RagdollScene)
