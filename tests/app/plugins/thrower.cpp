// Throws from whichever hook its parameters name.
#include <fulcrum/sdk.hpp>

namespace {

using namespace fulcrum;

struct Thrower {
    static constexpr sdk::Info info{.title = "Thrower", .order = 3};
    enum Hook : std::uint8_t { None, Apply, Step, Draw, Odd };

    bool inBuild = false;
    int in = None;

    static void kinds(CustomKinds& kinds) {
        kinds["touchy"] = {
            .parameters = {{.name = "top", .value = 1e9}},
            .rows = [](const JointFrame& frame, std::span<const double> values, Rows& rows) {
                if (frame.bodies[1].centre.y > values[0]) {
                    throw std::runtime_error("too high");
                }
                rows.hold(frame.angle(1), Measure::Angle);
            }};
    }

    void declare(sdk::Parameters& parameters) {
        parameters.add("inBuild", inBuild, {.rebuild = true});
        parameters.add("in", in, {.choices = {"none", "apply", "step", "draw", "odd"}});
    }

    void build(World& world) const {
        if (inBuild) {
            throw std::runtime_error("no bricks");
        }
        const BodyId box = world.add(BodyDef{.name = "box", .shapes = {{Box{}}}});
        world.add(JointDef{.name = "touchy", .kind = Custom{"touchy"}, .bodyB = box});
    }

    void apply(World& world) const {
        if (in == Apply) {
            world.add(BodyDef{.shapes = {{Box{}}}});
            throw std::logic_error("halfway");
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("box.mass");
        panel.value("nothing.mass");
    }

    void step(World& /*world*/, const sdk::Input& /*input*/) const {
        if (in == Step) {
            throw std::runtime_error("stumbled");
        }
        if (in == Odd) {
            throw 7;
        }
    }

    void draw(const World& /*world*/, const sdk::Input& /*input*/, sdk::Overlay& /*out*/) const {
        if (in == Draw) {
            throw std::runtime_error("no ink");
        }
    }
};

} // namespace

FULCRUM_SCENE(Thrower)
