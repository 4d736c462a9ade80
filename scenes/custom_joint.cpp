// Two kinds of joint that the engine does not have, each stated as rows.
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

/// Anchor B rides the wave y = height * cos(2 pi x / length), measured from anchor A.
void waveRows(const JointFrame& frame, std::span<const double> values, Rows& rows) {
    const double height = values[0];
    const double turns = 2 * pi / values[1];
    const Coordinate x = frame.slide(frame.anchorA(), frame.anchorB(), {1, 0});
    const Coordinate y = frame.slide(frame.anchorA(), frame.anchorB(), {0, 1});
    const Rotation phase = rotation(turns * x.value);
    rows.hold(y - x.chain(height * phase.c, -height * turns * phase.s), Measure::Length);
    rows.hold(x, Measure::Length, -values[2], values[2]);
}

/// A string from two pegs, `spread` apart about anchor A, runs through anchor B: an ellipse.
void stringRows(const JointFrame& frame, std::span<const double> values, Rows& rows) {
    const Vec2 half{values[0] / 2, 0};
    const Coordinate length =
        frame.distance(frame.point(0, frame.localAnchorA - half), frame.anchorB()) +
        frame.distance(frame.point(0, frame.localAnchorA + half), frame.anchorB());
    rows.hold(length, Measure::Length, -infinity, values[0] + values[1]);
}

struct CustomJointScene {
    static constexpr sdk::Info info{
        .title = "Custom joints",
        .group = groups::joints.name,
        .order = groups::joints.order + 8,
        .hint = "These two kinds are a few lines of the scene's own code. Reshape them, then make "
                "one soft or let it break: those come for free."};

    static CustomKind::Parameter lengthCalled(std::string name, double value, double min,
                                              std::string help) {
        return {std::move(name), value, min, infinity, "m", std::move(help), 1};
    }

    static void kinds(CustomKinds& kinds) {
        kinds["wave"] = {{lengthCalled("height", 0.6, 0, "From the track's middle to a crest."),
                          lengthCalled("wavelength", 3.2, 1e-6, "From one crest to the next."),
                          lengthCalled("reach", 3.2, 0, "From the track's middle to each stop.")},
                         waveRows};
        kinds["string"] = {
            {lengthCalled("spread", 2.6, 0, "Between the two pegs."),
             lengthCalled("slack", 1.9, 1e-6, "The string's length, less the spread.")},
            stringRows};
    }

    static void build(World& world) {
        const BodyId cart = addBody(world, "cart", {-2.6, 4}, palette::blue, {disc(0.24)},
                                    {.velocity = {1.5, 0}, .canSleep = false, .mass = 4});
        const BodyId lantern = addBody(world, "lantern", {-2.6, 3.1}, palette::amber, {disc(0.14)},
                                       {.velocity = {1.5, 0}, .mass = 0.3});
        join(world, "track", Custom{"wave"}, ground, cart,
             {.anchorA = Vec2{-2.6, 3.4}, .frequency = 1.5, .damping = 0.3});
        join(world, "cord", Distance{}, cart, lantern);

        const BodyId ring =
            addBody(world, "ring", {4 + 2.25 * rotation(-0.35).c, 4 + 1.836 * rotation(-0.35).s},
                    palette::red, {disc(0.24)}, {.mass = 4});
        join(world, "string", Custom{"string"}, ground, ring, {.anchorA = Vec2{4, 4}});
        addScenery(world, "floor", {slab({-6.4, 0.7}, {6.6, 1})});
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The track");
        panel.slider("track.height", "Height", {0, 1.2});
        panel.slider("track.wavelength", "Wavelength", {1.5, 8});
        panel.softness("track");
        panel.breaking("track", 150);
        panel.section("The string");
        panel.slider("string.spread", "Peg spread", {0, 4});
        panel.slider("string.slack", "Slack", {0.1, 3});
        panel.view = {{-6.6, 0.4}, {6.8, 6.2}};
        panel.select = "cart";
    }

    /// The cart turns back at each end of the track, so that the stops do not take its speed.
    static void step(World& world, const sdk::Input& /*input*/) {
        const auto* track = customNamed(world, "track", "wave");
        const auto joint = jointNamed(world, "track");
        const auto cart = bodyNamed(world, "cart");
        if (track == nullptr || !joint || !cart || joint->broken) {
            return;
        }
        const double x = cart->centre.x - joint->anchorA.x;
        const double next = x + 2 * world.def().timeStep * cart->velocity.x;
        if (std::abs(next) > track->values[2].value && x * cart->velocity.x > 0) {
            world.setVelocity(cart->id, -cart->velocity);
        }
    }

    static const Custom* customNamed(const World& world, std::string_view name,
                                     std::string_view kind) {
        const auto* custom = kindNamed<Custom>(world, name);
        return custom != nullptr && custom->kind == kind ? custom : nullptr;
    }

    static void drawTrack(const Custom& track, const JointState& joint, sdk::Overlay& overlay) {
        std::vector<Vec2> points;
        for (int i = -80; i <= 80; ++i) {
            const double x = track.values[2].value * i / 80;
            const double y = track.values[0].value * rotation(2 * pi * x / track.values[1].value).c;
            points.push_back(joint.anchorA + Vec2{x, y});
        }
        overlay.polyline(
            points, {.colour = sdk::ink::grey, .width = 4, .dashed = joint.broken, .behind = true});
    }

    static void drawString(const Custom& string, const JointState& joint, Vec2 ring,
                           sdk::Overlay& overlay) {
        const Vec2 half{string.values[0].value / 2, 0};
        const double wide = half.x + string.values[1].value / 2;
        const double tall = std::sqrt(wide * wide - half.x * half.x);
        std::vector<Vec2> ellipse;
        for (int i = 0; i <= 48; ++i) {
            const Rotation turn = rotation(-pi * i / 48);
            ellipse.push_back(joint.anchorA + Vec2{wide * turn.c, tall * turn.s});
        }
        overlay.polyline(ellipse, styles::guide);
        if (!joint.broken) {
            overlay.polyline({joint.anchorA - half, ring, joint.anchorA + half},
                             {.colour = sdk::ink::brown});
        }
        for (const Vec2 peg : {joint.anchorA - half, joint.anchorA + half}) {
            overlay.circle(peg, wide / 28, {.colour = sdk::ink::grey, .fill = true});
        }
    }

    static void draw(const World& world, const sdk::Input& /*input*/, sdk::Overlay& overlay) {
        const Sheet sheet(world, overlay);
        const auto track = jointNamed(world, "track");
        if (const auto* wave = customNamed(world, "track", "wave"); wave != nullptr && track) {
            drawTrack(*wave, *track, overlay);
            sheet.tag("cart", {0, 0.5}, newtons(length(track->force)));
        }
        const auto joint = jointNamed(world, "string");
        const auto ring = sheet.pose("ring");
        if (const auto* string = customNamed(world, "string", "string");
            string != nullptr && joint && ring) {
            drawString(*string, *joint, unitOf(world) * ring->position, overlay);
            sheet.tag("ring", {0, -0.5}, newtons(length(joint->force)));
        }
        sheet.heading({-2.6, 5.7}, "A cart on a wave", "y = height · cos(2π x / wavelength)");
        sheet.heading({4, 5.7}, "A ring on a string", "the sum of two distances is bounded");
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::CustomJointScene)
