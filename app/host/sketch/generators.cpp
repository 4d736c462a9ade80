#include "host/sketch/generators.hpp"

#include "host/sketch/joints.hpp"

#include <fulcrum/edit.hpp>

#include <fmt/core.h>

#include <set>

namespace fulcrum::sketch {
namespace {

void requireLength(Vec2 from, Vec2 to, std::string_view what) {
    if (from == to) {
        throw Error(fmt::format("A {} needs a size. Drag from one end of it to the other.", what));
    }
}

/// Gives `STEM-1`, `STEM-2` and so on, passing over the names that are taken.
class Numbering {
public:
    explicit Numbering(const std::string& stem) : last_(stem + "-1") {}
    std::string next(const World& world) { return last_ = freeName(world, last_); }

private:
    std::string last_;
};

JointDef hinge(const World& world, std::string name, BodyId a, BodyId b, Vec2 point,
               const Pivot& pivot = {}) {
    return {.name = std::move(name),
            .kind = pivot,
            .bodyA = a,
            .bodyB = b,
            .anchorA = tidy(world.toLocal(a, point)),
            .anchorB = tidy(world.toLocal(b, point)),
            .ignore = a != ground};
}

/// A copy of `link` between each two nodes, `drop` below them, hinged end to end from `start`.
/// Returns the last.
BodyId addLinks(World& world, std::span<const Vec2> nodes, BodyDef link, double drop, BodyId start,
                Numbering& hinges) {
    Numbering names(link.name);
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const Vec2 along = normalised(nodes[i] - nodes[i - 1]);
        link.name = names.next(world);
        link.position = tidy(lerp(nodes[i - 1], nodes[i], 0.5) - drop * perp(along));
        link.angle = tidy(angleOf(along));
        const BodyId body = world.add(link);
        world.add(hinge(world, hinges.next(world), start, body, nodes[i - 1]));
        start = body;
    }
    return start;
}

/// Equal chords of the circular arc that dips by `sag` of the span.
std::vector<Vec2> nodesAlong(Vec2 from, Vec2 to, int count, double sag) {
    const double half = 2 * angleOf({1, 2 * sag}); // of the arc's angle
    const Vec2 reach = (to - from) / 2;
    std::vector<Vec2> nodes{from};
    for (int i = 1; i < count; ++i) {
        const double share = 2.0 * i / count - 1;
        const double along = half > 0 ? rotation(share * half).s / rotation(half).s : share;
        const double dip =
            half > 0 ? (rotation(share * half).c - rotation(half).c) / rotation(half).s : 0;
        nodes.push_back(from + (1 + along) * reach - dip * perp(reach));
    }
    nodes.push_back(to);
    return nodes;
}

std::int32_t freeGroup(const World& world) {
    std::set<std::int32_t> taken;
    for (const BodyId body : world.bodies()) {
        for (const ShapeDef& shape : world.shapes(body)) {
            taken.insert(shape.group);
        }
    }
    std::int32_t group = -1;
    while (taken.contains(group)) {
        --group;
    }
    return group;
}

/// Of a vehicle of length 1 that faces right.
std::vector<Vec2> outlineOf(const CarPlan& plan) {
    if (plan.truck) {
        return {{-0.5, -0.07}, {0.5, -0.07}, {0.5, 0.08}, {0.42, 0.22}, {0.24, 0.22},
                {0.24, 0.02},  {0.2, 0.02},  {0.2, 0.3},  {-0.5, 0.3}};
    }
    return {{-0.5, -0.07}, {0.5, -0.07},  {0.5, 0.02},   {0.24, 0.07},
            {0.1, 0.19},   {-0.24, 0.19}, {-0.36, 0.07}, {-0.5, 0.06}};
}

/// A capsule from its joint to its tip, in a doll of height 1 that faces right.
struct DollPart {
    const char* name;
    const char* joint;
    std::size_t parent;
    Vec2 from;
    Vec2 to;
    double radius;
    double share; ///< of the mass
    double min;   ///< degrees
    double max;
};

constexpr auto dollParts = std::to_array<DollPart>({
    {"pelvis", "", 0, {0, 0.52}, {0, 0.6}, 0.07, 0.2, 0, 0},
    {"chest", "waist", 0, {0, 0.64}, {0, 0.76}, 0.075, 0.3, -50, 20},
    {"head", "neck", 1, {0, 0.88}, {0.005, 0.93}, 0.07, 0.08, -40, 30},
    {"left-thigh", "left-hip", 0, {0, 0.5}, {0.07, 0.28}, 0.046, 0.1, -35, 100},
    {"left-shin", "left-knee", 3, {0.07, 0.28}, {0.09, 0.04}, 0.04, 0.06, -130, 5},
    {"right-thigh", "right-hip", 0, {0, 0.5}, {-0.04, 0.28}, 0.046, 0.1, -15, 120},
    {"right-shin", "right-knee", 5, {-0.04, 0.28}, {-0.11, 0.04}, 0.04, 0.06, -130, 5},
    {"left-arm", "left-shoulder", 1, {0, 0.78}, {-0.09, 0.63}, 0.033, 0.03, -30, 190},
    {"left-forearm", "left-elbow", 7, {-0.09, 0.63}, {-0.13, 0.47}, 0.028, 0.02, -10, 125},
    {"right-arm", "right-shoulder", 1, {0, 0.78}, {0.1, 0.64}, 0.033, 0.03, -90, 130},
    {"right-forearm", "right-elbow", 9, {0.1, 0.64}, {0.23, 0.53}, 0.028, 0.02, -15, 120},
});

} // namespace

void addChain(World& world, const Spot& from, const Spot& to, const ChainPlan& plan) {
    const Vec2 start = from.point(world);
    const Vec2 end = to.point(world);
    requireLength(start, end, "chain");
    const double half = tidy(length(end - start) / plan.links / 2);
    const double radius = roughly(0.3 * half);
    const Vec2 tip{tidy(half - radius / 2), 0};
    const BodyDef link{.name = "link",
                       .mass = plan.mass / plan.links,
                       .colour = 0x9AA7BA,
                       .shapes = {{.geometry = Capsule{-tip, tip, radius}}}};
    Numbering pins("pin");
    const BodyId last =
        addLinks(world, nodesAlong(start, end, plan.links, 0), link, 0, from.body, pins);
    if (to.body != ground) {
        world.add(hinge(world, pins.next(world), to.body, last, end));
    }
}

void addBridge(World& world, const Spot& from, const Spot& to, const BridgePlan& plan) {
    const bool backward = to.point(world).x < from.point(world).x;
    const Spot& left = backward ? to : from;
    const Spot& right = backward ? from : to;
    requireLength(left.point(world), right.point(world), "bridge");
    const std::vector<Vec2> nodes =
        nodesAlong(left.point(world), right.point(world), plan.planks, plan.sag);
    const double size = tidy(length(nodes[1] - nodes[0]));
    const double thickness = roughly(std::min(0.3 * size, length(nodes.back() - nodes[0]) / 60));
    const BodyDef plank{.name = "plank",
                        .mass = plan.mass / plan.planks,
                        .colour = 0xC99A5B,
                        .shapes = {{.geometry = Box{{size, thickness}}, .friction = 0.9}}};
    // The hinges lie in the top face, so that wheels meet no step.
    Numbering hinges("hinge");
    const BodyId last = addLinks(world, nodes, plank, thickness / 2, left.body, hinges);
    world.add(hinge(world, hinges.next(world), right.body, last, nodes.back()));
}

void addCar(World& world, Vec2 tail, Vec2 nose, const CarPlan& plan) {
    const char* kind = plan.truck ? "truck" : "car";
    requireLength(tail, nose, kind);
    const double size = length(nose - tail);
    const double facing = nose.x < tail.x ? -1 : 1;
    const double angle = tidy(angleOf(facing * (nose - tail)));
    const Pose road{lerp(tail, nose, 0.5), rotation(angle)};
    const auto scaled = [&](double x, double y) { return tidy(size * Vec2{facing * x, y}); };
    const double radius = roughly(0.12 * size);
    const std::string name = freeName(world, kind);
    Polygon profile;
    for (const Vec2 corner : outlineOf(plan)) {
        profile.vertices.push_back(scaled(corner.x, corner.y));
    }
    const BodyId chassis =
        world.add(BodyDef{.name = name,
                          .position = tidy(road.toWorld(Vec2{0, radius} + scaled(0, 0.13))),
                          .angle = angle,
                          .mass = tidy(0.9 * plan.mass),
                          .customCentre = scaled(0, -0.03),
                          .colour = plan.truck ? 0x7FA8F0U : 0xE5695FU,
                          .shapes = {{.geometry = profile}}});
    for (const auto& [end, x] : {std::pair{"-rear", -0.32}, std::pair{"-front", 0.32}}) {
        const BodyId wheel =
            world.add(BodyDef{.name = freeName(world, name + end + "-wheel"),
                              .position = tidy(road.toWorld(Vec2{0, radius} + scaled(x, 0))),
                              .mass = tidy(0.05 * plan.mass),
                              .colour = 0x9AA7BA,
                              .shapes = {{.geometry = Circle{radius}, .friction = 1.2}}});
        JointDef axle = wheelJoint(world, chassis, wheel, true);
        axle.name = freeName(world, name + end);
        world.add(axle);
    }
}

void addRagdoll(World& world, Vec2 feet, Vec2 head, const RagdollPlan& plan) {
    requireLength(feet, head, "ragdoll");
    const double height = length(head - feet);
    const double angle = tidy(angleOf(-perp(head - feet)));
    const Pose stand{feet, rotation(angle)};
    const std::string name = freeName(world, "doll");
    // Seen from the side its limbs overlap, so it has a group of its own that never collides.
    const std::int32_t group = freeGroup(world);
    std::vector<BodyId> bodies;
    for (const DollPart& part : dollParts) {
        const Vec2 half = tidy(height * (part.to - part.from) / 2);
        bodies.push_back(world.add(
            BodyDef{.name = bodies.empty() ? name : freeName(world, name + '-' + part.name),
                    .position = tidy(stand.toWorld(height * lerp(part.from, part.to, 0.5))),
                    .angle = angle,
                    .mass = tidy(part.share * plan.mass),
                    .colour = 0x7FA8F0,
                    .shapes = {{.geometry = Capsule{-half, half, tidy(height * part.radius)},
                                .friction = 0.6,
                                .group = group}}}));
        if (bodies.size() > 1) {
            // A motor at rest is the joint's friction.
            const Pivot pivot{.limit = true,
                              .min = tidy(radians(part.min)),
                              .max = tidy(radians(part.max)),
                              .motor = true,
                              .maxMotorTorque = roughly(0.02 * plan.mass * height)};
            world.add(hinge(world, freeName(world, name + '-' + part.joint), bodies[part.parent],
                            bodies.back(), stand.toWorld(height * part.from), pivot));
        }
    }
}

void addStack(World& world, Vec2 corner, Vec2 opposite, const StackPlan& plan) {
    constexpr double mostBoxes = 10'000;
    const double side = tidy(std::abs(opposite.y - corner.y) / plan.rows);
    if (side == 0) {
        throw Error("A stack needs a height. Drag from one corner of it to the opposite one.");
    }
    const double fit = std::max(std::floor(std::abs(opposite.x - corner.x) / side + 1e-6), 1.0);
    const double columns = plan.pyramid ? plan.rows : fit;
    if (columns * plan.rows > mostBoxes) {
        throw Error("That stack would have over 10,000 boxes. Make it narrower, or of fewer rows.");
    }
    const Vec2 foot{(corner.x + opposite.x) / 2, std::min(corner.y, opposite.y)};
    Numbering names("crate");
    for (int row = 0; row < plan.rows; ++row) {
        const int count = static_cast<int>(columns) - (plan.pyramid ? row : 0);
        for (int i = 0; i < count; ++i) {
            world.add(
                BodyDef{.name = names.next(world),
                        .position = tidy(foot + side * Vec2{i - 0.5 * (count - 1), row + 0.5}),
                        .mass = plan.boxMass,
                        .shapes = {{.geometry = Box{{side, side}}, .friction = 0.6}}});
        }
    }
}

} // namespace fulcrum::sketch
