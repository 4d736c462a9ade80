// A weight on a pin, with one of each kind of parameter. Two plugins are made of it, which differ
// as a scene does before and after an edit of its code.
#pragma once

#include <fulcrum/sdk.hpp>

namespace fulcrum::testing {

template <int Edition> struct BobScene {
    static constexpr sdk::Info info{.title = "Bob", .order = Edition, .hint = "Pull it."};

    double push = 0;
    int crates = 1;
    int mode = 0;
    bool heavy = false;
    int steps = 0;
    int presses = 0;
    int edition = Edition;
    BodyId bob{};

    static void kinds(CustomKinds& kinds) {
        kinds["level"].rows = [](const JointFrame& frame, std::span<const double>, Rows& rows) {
            rows.hold(frame.gap(frame.anchorA(), frame.anchorB(), {0, 1}), Measure::Length);
        };
    }

    void declare(sdk::Parameters& parameters) {
        parameters.add("push", push, {.label = "Push", .unit = "N", .min = -50, .max = 50});
        parameters.add("crates", crates, {.min = 0, .max = 9, .rebuild = true});
        parameters.add("mode", mode, {.choices = {"calm", "wild"}});
        parameters.add("heavy", heavy);
        parameters.reading("steps", steps);
        parameters.reading("presses", presses);
        parameters.reading("edition", edition);
        parameters.button("kick");
    }

    void build(World& world) {
        bob = world.add(BodyDef{.name = "bob", .position = {0, -1}, .shapes = {{Circle{0.1}}}});
        world.add(JointDef{.name = "pin", .kind = Pivot{}, .bodyB = bob, .anchor = Vec2{}});
        const BodyId slider = world.add(
            BodyDef{.name = "slider", .position = {5, 0}, .mass = 2, .shapes = {{Circle{0.1}}}});
        world.add(JointDef{.name = "rail", .kind = Custom{"level"}, .bodyB = slider});
        for (int i = 0; i < crates; ++i) {
            world.add(BodyDef{.position = {-10 - 2.0 * i, 0}, .shapes = {{Box{}}}});
        }
    }

    void apply(World& world) const {
        world.edit(bob, [this](BodyDef& def) { def.mass = heavy ? 10 : 1; });
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.value("scene.push");
        panel.slider("pin.frequency", "Frequency", {1, 5});
        panel.select = "pin";
    }

    void step(World& world, const sdk::Input& input) {
        ++steps;
        presses += input.pressed(sdk::Key::Right) ? 1 : 0;
        if (const auto slider = world.findBody("slider")) {
            world.applyForce(*slider, {push + 4 * input.arrows().x, 0});
        }
    }

    void press(World& world, std::string_view /*button*/) const { world.applyImpulse(bob, {1, 0}); }

    void draw(const World& /*world*/, const sdk::Input& /*input*/, sdk::Overlay& overlay) const {
        overlay.label(overlay.pose(bob).position, "bob");
    }
};

} // namespace fulcrum::testing
