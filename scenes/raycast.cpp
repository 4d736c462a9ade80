// Rays, a shape cast and a distance query, in a room of drifting shapes.
#include "exhibit.hpp"

#include <fulcrum/outline.hpp>
#include <fulcrum/query.hpp>

namespace fulcrum::kit {
namespace {

struct RaycastScene {
    static constexpr sdk::Info info{
        .title = "Ray casts",
        .group = groups::games.name,
        .order = groups::games.order + 3,
        .hint =
            "The lamp follows the cursor, and each of its rays stops at the first shape. Choose "
            "what the gun casts, and filter the blue glass in or out."};

    enum Cast : std::uint8_t { Mirrored, AllHits, Swept };
    static constexpr std::uint32_t glassLayer = 2;
    static constexpr Vec2 muzzle{-5.6, 0};

    double push = 1;
    int cast = Mirrored;
    int bounces = 3;
    int rays = 180;
    bool seesGlass = false;

    void declare(sdk::Parameters& parameters) {
        parameters.add("push", push,
                       {.label = "Beam force",
                        .unit = "N",
                        .min = -15,
                        .max = 15,
                        .help = "On the first body that the gun's ray hits. Below zero it pulls."});
        parameters.add("cast", cast,
                       {.label = "The gun casts",
                        .choices = {"A ray that reflects", "A ray through all", "A capsule"},
                        .help = "castRay again from each hit, castRayAll, or castShape."});
        parameters.add(
            "bounces", bounces,
            {.label = "Reflections", .min = 0, .max = 20, .help = "Of the ray that reflects."});
        parameters.add(
            "rays", rays,
            {.label = "Lamp rays", .min = 0, .max = 720, .help = "Cast anew for each frame."});
        parameters.add(
            "seesGlass", seesGlass,
            {.label = "Rays see glass", .help = "Puts the glass's layer in the queries' masks."});
    }

    static void build(World& world) {
        world.set({.gravity = {}, .restitutionThreshold = 0});
        const ShapeDef lively{.friction = 0, .restitution = 1};
        addPen(world, {{-6, -3.4}, {6, 3.4}}, Lid::Closed, lively);
        const std::array<Geometry, 8> forms{
            Circle{0.6},
            Box{{1.1, 1.1}},
            Polygon{regularPolygon(3, 0.8)},
            Capsule{{-0.6, 0}, {0.6, 0}, 0.3},
            Polygon{
                {{-0.7, -0.7}, {0.7, -0.7}, {0.7, -0.2}, {-0.2, -0.2}, {-0.2, 0.7}, {-0.7, 0.7}}},
            Polygon{regularPolygon(5, 0.5), 0.15},
            Box{{0.3, 1.9}},
            Circle{0.55}};
        const std::array<Vec2, 8> places{{{-1.9, -0.4},
                                          {4.3, 1.8},
                                          {1.4, -2.1},
                                          {-0.6, 2.3},
                                          {4.2, -1.5},
                                          {-3.7, 2},
                                          {-3.7, -1},
                                          {2.2, 1.5}}};
        for (std::size_t i = 0; i < forms.size(); ++i) {
            const auto number = static_cast<int>(i) + 1;
            const bool glass = i >= 6;
            ShapeDef shape = shaped(forms[i], lively);
            shape.layers = glass ? glassLayer : 1;
            addBody(world, numbered(glass ? "glass" : "rock", number), places[i],
                    glass ? palette::blue : palette::series(number), {shape},
                    {.velocity = 0.25 * toward(2.4 * number),
                     .angularVelocity = 0.5 * rotation(number).c,
                     .linearDamping = 0.05,
                     .angularDamping = 0.05,
                     .canSleep = false,
                     .mass = 4});
        }
    }

    static void present(const World& /*world*/, sdk::Panel& panel) {
        panel.section("The gun");
        panel.value("scene.push");
        panel.value("scene.cast");
        panel.value("scene.bounces");
        panel.section("The lamp");
        panel.value("scene.rays");
        panel.section("The filter");
        panel.value("scene.seesGlass");
        panel.view = {{-6.5, -3.9}, {6.5, 3.9}};
    }

    [[nodiscard]] QueryFilter filter() const {
        return {.masks = seesGlass ? allLayers : ~glassLayer};
    }
    static Vec2 aim(const World& world) {
        return toward(0.45 * rotation(0.35 * world.time() - 0.6).s);
    }
    static double range(const World& world) { return 15 * unitOf(world); }

    void step(World& world, const sdk::Input& /*input*/) const {
        const double unit = unitOf(world);
        if (const auto hit = castRay(world, unit * muzzle, range(world) * aim(world), filter())) {
            world.applyForce(hit->shape.body, push * aim(world), hit->point);
        }
    }

    static void drawHit(const World& world, sdk::Overlay& overlay, const CastHit& hit) {
        const double unit = unitOf(world);
        overlay.circle(hit.point, 0.06 * unit, {.colour = sdk::ink::red, .fill = true});
        overlay.arrow(hit.point, hit.point + 0.5 * unit * hit.normal, {}, {.width = 1.5});
    }

    void drawMirrored(const World& world, sdk::Overlay& overlay) const {
        std::vector path{unitOf(world) * muzzle};
        Vec2 travel = range(world) * aim(world);
        for (int i = 0; i <= bounces; ++i) {
            const auto hit = castRay(world, path.back(), travel, filter());
            path.push_back(hit ? hit->point : path.back() + travel);
            if (!hit) {
                break;
            }
            drawHit(world, overlay, *hit);
            travel -= 2 * dot(travel, hit->normal) * hit->normal;
        }
        overlay.polyline(path, {.colour = sdk::ink::red});
    }

    void drawAllHits(const World& world, sdk::Overlay& overlay) const {
        const Vec2 from = unitOf(world) * muzzle;
        const Vec2 travel = range(world) * aim(world);
        const auto hits = castRayAll(world, from, travel, filter());
        overlay.line(from, hits.empty() ? from + travel : hits.back().point,
                     {.colour = sdk::ink::red});
        for (const CastHit& hit : hits) {
            drawHit(world, overlay, hit);
        }
    }

    void drawCapsule(const World& world, sdk::Overlay& overlay) const {
        const ShapeDef probe = rod({0, -0.3}, {0, 0.3}, 0.2, {.scale = unitOf(world)});
        const Vec2 way = aim(world);
        const Pose start{unitOf(world) * muzzle, {way.x, way.y}};
        const auto hit = castShape(world, probe, start, range(world) * way, filter());
        const Pose end{start.position + (hit ? hit->distance : range(world)) * way, start.rotation};
        Outline outline = outlineOf(probe, 0.003 * probe.scale);
        for (Vec2& vertex : outline) {
            vertex = end.toWorld(vertex);
        }
        overlay.polygon(outline, {.colour = sdk::ink::red});
        for (const double side : {-0.5, 0.5}) {
            const Vec2 rim{0, side * probe.scale};
            overlay.line(start.toWorld(rim), end.toWorld(rim),
                         {.colour = sdk::ink::red, .width = 1, .dashed = true});
        }
        if (hit) {
            drawHit(world, overlay, *hit);
        }
    }

    void drawLamp(const World& world, Vec2 lamp, sdk::Overlay& overlay) const {
        const QueryFilter seen = filter();
        for (int i = 0; i < rays; ++i) {
            const Vec2 travel = range(world) * toward(2 * pi * i / rays);
            const auto hit = castRay(world, lamp, travel, seen);
            overlay.line(lamp, hit ? hit->point : lamp + travel,
                         {.colour = sdk::ink::yellow, .opacity = 0.35, .width = 1, .behind = true});
        }
        overlay.circle(lamp, 0.12 * unitOf(world), {.colour = sdk::ink::yellow, .fill = true});
        if (const auto nearest = nearestShape(world, lamp, infinity, seen)) {
            overlay.line(lamp, nearest->point, {.dashed = true});
            overlay.caption("From the lamp to the nearest shape: " +
                            amount(nearest->distance, "m"));
        }
    }

    void draw(const World& world, const sdk::Input& input, sdk::Overlay& overlay) const {
        const double unit = unitOf(world);
        const Bounds room{unit * Vec2{-6, -3.4}, unit * Vec2{6, 3.4}};
        const bool held = input.cursor && room.overlaps({*input.cursor, *input.cursor});
        drawLamp(world, held ? *input.cursor : unit * Vec2{0.6, 0.2}, overlay);
        overlay.line(unit * (muzzle - 0.35 * aim(world)), unit * muzzle,
                     {.colour = sdk::ink::red, .width = 9});
        overlay.label(unit * (muzzle + Vec2{0.1, 0.45}), "Gun");
        if (cast == Mirrored) {
            drawMirrored(world, overlay);
        } else if (cast == AllHits) {
            drawAllHits(world, overlay);
        } else {
            drawCapsule(world, overlay);
        }
    }
};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::RaycastScene)
