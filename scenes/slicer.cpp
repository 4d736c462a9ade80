// Cutting bodies along a line, and blowing the pieces apart.
#include "exhibit.hpp"

#include <fulcrum/edit.hpp>
#include <fulcrum/outline.hpp>

namespace fulcrum::kit {
namespace {

struct SlicerScene {
    static constexpr sdk::Info info{
        .title = "Slicer",
        .group = groups::games.name,
        .order = groups::games.order + 4,
        .hint = "Drag a line right through a body to cut it. The pieces keep its mass and motion, "
                "and each rope stays with the piece that it is tied to.",
        .takesMouse = true};

    static constexpr std::size_t mostPieces = 500;
    static constexpr std::array<std::array<Vec2, 2>, 6> demonstration{
        {{{{-5.2, 0.5}, {0.6, 2.3}}},
         {{{0.3, 6}, {-0.6, 3.6}}},
         {{{0.4, 2.2}, {5.6, 0.6}}},
         {{{-4.4, 2.6}, {-3.4, -0.1}}},
         {{{1.9, 2.6}, {1.2, -0.1}}},
         {{{-5.9, 0.35}, {5.9, 0.7}}}}};

    double parting = 2;
    double blast = 15;
    int pieces = 0;
    double mass = 0;
    std::array<Vec2, 2> slash{}; ///< the last one, in the scene as built
    double slashTime = -1;
    double nextTime = 0.5;
    std::size_t shown = 0;
    bool playing = false; ///< the scene slices by itself until the user does

    void declare(sdk::Parameters& parameters) {
        parameters.add("parting", parting,
                       {.label = "Parting speed",
                        .unit = "m/s",
                        .min = 0,
                        .max = 6,
                        .help = "The blade pushes the pieces apart. At 0 they only fall."});
        parameters.add("blast", blast,
                       {.label = "Blast",
                        .unit = "N·s/m",
                        .min = 0,
                        .max = 60,
                        .help = "The explosion's impulse for each metre of a body's width."});
        parameters.button("explode", {.label = "Explode",
                                      .help = "Sets off a charge in the middle of the floor."});
        parameters.button("restock", {.label = "Restock",
                                      .help = "Clears the pieces, and sets out whole bodies."});
        parameters.reading("pieces", pieces,
                           {.label = "Pieces", .help = "All the dynamic bodies."});
        parameters.reading("mass", mass,
                           {.label = "Their mass", .unit = "kg", .help = "No cut changes it."});
    }

    void build(World& world) {
        addPen(world, {{-6, 0}, {6, 6.4}}, Lid::Closed);
        restock(world);
        count(world);
    }

    /// The stock is made in a world of its own, so that it can be copied in at any world scale.
    static void restock(World& world) {
        World shop;
        const ShapeDef stuff{.density = 3, .friction = 0.25, .rollingFriction = 0.02};
        addBody(shop, "melon", {-3.9, 1.1}, palette::green, {disc(1.1, stuff)});
        addBody(shop, "block", {-1.2, 1.3}, palette::blue, {box({1.5, 2.6}, stuff)});
        Outline star = regularPolygon(10, 1.35);
        for (std::size_t i = 0; i < star.size(); ++i) {
            star[i] = rotate(rotation(pi / 10), (i % 2 == 0 ? 0.5 : 1) * star[i]);
        }
        addBody(shop, "star", {1.5, 1.1}, palette::amber, {polygon(star, stuff)});
        addBody(shop, "arch", {4.3, 0}, palette::red,
                {polygon({{-1, 0},
                          {-0.45, 0},
                          {-0.45, 1.2},
                          {0, 1.6},
                          {0.45, 1.2},
                          {0.45, 0},
                          {1, 0},
                          {1, 2.2},
                          {-1, 2.2}},
                         stuff)});
        const BodyId sign = addBody(shop, "sign", {0, 4.7}, palette::wood, {box({4, 0.9}, stuff)},
                                    {.linearDamping = 0.3, .angularDamping = 0.3});
        for (const double x : {-1.6, 1.6}) {
            join(shop, x < 0 ? "leftRope" : "rightRope", Rope{}, ground, sign,
                 {.anchorA = Vec2{1.4 * x, 6.4}, .anchorB = Vec2{x, 0.3}});
        }
        shop.set({.scale = world.def().scale});

        for (const BodyId body : world.bodies()) {
            if (world.state(body).type == BodyType::Dynamic) {
                world.remove(body);
            }
        }
        copy(world, shop, compoundOf(shop, shop.bodies()));
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The blade");
        panel.value("scene.parting");
        panel.value("scene.pieces");
        panel.value("scene.mass");
        panel.button("scene.restock");
        panel.section("An explosion");
        panel.value("scene.blast");
        panel.button("scene.explode");
        panel.view = {{-6.5, -0.5}, {6.5, 6.9}};
    }

    void press(World& world, std::string_view button) {
        const double unit = unitOf(world);
        if (button == "restock") {
            restock(world);
            count(world);
        } else {
            explode(world, {.position = {0, -0.5 * unit},
                            .radius = 2 * unit,
                            .falloff = 6 * unit,
                            .impulsePerLength = blast * unit * unit});
        }
    }

    void count(const World& world) {
        pieces = 0;
        mass = 0;
        for (const BodyId body : world.bodies()) {
            pieces += world.state(body).type == BodyType::Dynamic ? 1 : 0;
            mass += world.state(body).mass;
        }
    }

    void slice(World& world, const std::array<Vec2, 2>& blade) {
        slash = blade;
        slashTime = world.time();
        if (world.counts().bodies > mostPieces) {
            return;
        }
        const double unit = unitOf(world);
        const Vec2 across = perp(normalised(blade[1] - blade[0]));
        for (const BodyId piece : cutAll(world, unit * blade[0], unit * blade[1])) {
            const BodyState state = world.state(piece);
            const double side = dot(state.centre - unit * blade[0], across) > 0 ? 1 : -1;
            world.applyImpulse(piece, side * state.mass * unit * parting / 2 * across);
        }
    }

    void step(World& world, const sdk::Input& input) {
        playing = playing || input.clicked;
        if (input.released && input.cursor) {
            slice(world, {input.clickedAt / unitOf(world), *input.cursor / unitOf(world)});
        }
        if (!playing && world.time() >= nextTime) {
            const std::size_t turn = shown++ % (demonstration.size() + 1);
            if (turn == demonstration.size()) {
                restock(world);
            } else {
                slice(world, demonstration[turn]);
            }
            nextTime = world.time() + (turn + 1 == demonstration.size() ? 4 : 0.7);
        }
        count(world);
    }

    void draw(const World& world, const sdk::Input& input, sdk::Overlay& overlay) const {
        Sheet(world, overlay).label({0, 5.9}, fmt::format("{} pieces", pieces), styles::faint);
        if (const double age = world.time() - slashTime; age < 0.6) {
            Sheet(world, overlay)
                .line({slash[0], slash[1]}, {.opacity = 1 - age / 0.6, .width = 3});
        }
        if (input.down && input.cursor) {
            overlay.line(input.clickedAt, *input.cursor, {.colour = sdk::ink::red, .dashed = true});
        }
        if (world.counts().bodies > mostPieces) {
            overlay.warn("The blade is blunt after so many pieces. Press Restock.");
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::SlicerScene)
