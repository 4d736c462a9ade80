#include <fulcrum/sdk.hpp>

namespace {

using namespace fulcrum;

struct Windmill {
    static constexpr sdk::Info info{.title = "Windmill",
                                    .group = "My scenes",
                                    .hint = "Raise the wind, or hold the down arrow to brake."};

    double span = 4;
    double wind = 6;
    BodyId sail{};

    void declare(sdk::Parameters& parameters) {
        parameters.add("span", span, {.unit = "m", .min = 1, .max = 9, .rebuild = true});
        parameters.add("wind", wind, {.unit = "N·m", .min = 0, .max = 50});
    }

    void build(World& world) {
        sail = world.add(
            BodyDef{.name = "sail", .position = {0, 5}, .mass = 3, .shapes = {{Box{{span, 0.2}}}}});
        world.add(JointDef{.name = "axle", .kind = Pivot{}, .bodyB = sail, .anchor = Vec2{0, 5}});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.wind", "Wind");
        panel.value("scene.span", "Span");
        panel.section("The axle");
        panel.softness("axle");
        panel.select = "axle";
    }

    void step(World& world, const sdk::Input& input) const {
        const double drag = input.held(sdk::Key::Down) ? 30 : 3;
        world.applyTorque(sail, wind - drag * world.state(sail).angularVelocity);
    }

    void draw(const World& /*world*/, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        overlay.label(overlay.pose(sail).toWorld({span / 2 + 0.4, 0}), "tip");
    }
};

} // namespace

FULCRUM_SCENE(Windmill)
