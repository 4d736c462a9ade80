#include "everyday.hpp"

namespace fulcrum::workloads {
namespace {

/// Lengths are shares of the doll's height. It hangs from its parent at `from`.
struct Limb {
    int parent;
    Vec2 from;
    Vec2 to;
    double radius;
    double massShare;
    double minDegrees;
    double maxDegrees;
    std::string_view name{};
};

constexpr std::array<Limb, 11> dollLimbs{{
    {-1, {0, 0.52}, {0, 0.6}, 0.07, 0.2, 0, 0},     // hips
    {0, {0, 0.64}, {0, 0.76}, 0.075, 0.3, -50, 20}, // chest
    {1, {0, 0.88}, {0.005, 0.93}, 0.07, 0.08, -40, 30, "head"},
    {0, {0, 0.5}, {0.07, 0.28}, 0.046, 0.1, -35, 100}, // legs
    {3, {0.07, 0.28}, {0.09, 0.04}, 0.04, 0.06, -130, 5},
    {0, {0, 0.5}, {-0.04, 0.28}, 0.046, 0.1, -15, 120},
    {5, {-0.04, 0.28}, {-0.11, 0.04}, 0.04, 0.06, -130, 5},
    {1, {0, 0.78}, {-0.09, 0.63}, 0.033, 0.03, -30, 170}, // arms
    {7, {-0.09, 0.63}, {-0.13, 0.47}, 0.028, 0.02, -10, 125},
    {1, {0, 0.78}, {0.1, 0.64}, 0.033, 0.03, -90, 130},
    {9, {0.1, 0.64}, {0.23, 0.53}, 0.028, 0.02, -15, 120},
}};

BodyDef slab(Vec2 centre, Vec2 size) {
    return {.type = BodyType::Static, .position = centre, .shapes = {solid(Box{size})}};
}

BodyDef rod(Vec2 from, Vec2 to, double radius, double mass) {
    const Vec2 half = (to - from) / 2;
    return weighing(mass, from + half, solid(Capsule{-half, half, radius}));
}

Pivot stiffHinge(double min, double max, double friction) {
    return {.limit = true, .min = min, .max = max, .motor = true, .maxMotorTorque = friction};
}

Workload pit(double width) {
    Workload scene = bareFloor();
    for (const double side : {-1, 1}) {
        scene.start.add(slab({side * (width / 2 + 0.5), 30}, {1, 60}));
    }
    return scene;
}

/// Rods from each point to the next, hinged together. Returns the first.
Slot addRods(Batch& batch, std::span<const Vec2> points, double radius, double mass,
             const Pivot& hinge = {}) {
    const Slot first = batch.add(rod(points[0], points[1], radius, mass));
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Slot slot = batch.add(rod(points[i], points[i + 1], radius, mass));
        batch.links.push_back({slot - 1, slot, points[i], hinge});
    }
    return first;
}

/// 1.8 m and 70 kg. Returns the hips, which the other limbs follow.
Slot addDoll(Batch& batch, Vec2 feet, int group) {
    constexpr double height = 1.8;
    const Slot hips = batch.bodies.size();
    for (const Limb& limb : dollLimbs) {
        const Vec2 from = feet + height * limb.from;
        BodyDef body =
            rod(from, feet + height * limb.to, height * limb.radius, 70 * limb.massShare);
        body.shapes.front().group = group;
        if (!limb.name.empty()) {
            body.name = std::string(limb.name) + std::to_string(hips / dollLimbs.size());
        }
        const Slot slot = batch.add(std::move(body));
        if (limb.parent >= 0) {
            batch.links.push_back(
                {hips + limb.parent, slot, from,
                 stiffHinge(radians(limb.minDegrees), radians(limb.maxDegrees), 2.5)});
        }
    }
    return hips;
}

Workload dollsInPit(Dice dice, int count, bool ownLimbsCollide = false) {
    Workload scene = pit(4);
    for (int i = 0; i < count; ++i) {
        const int row = i / 3;
        addDoll(scene.start, {i % 3 - 1 + dice.between(-0.1, 0.1), 0.3 + 2 * row},
                ownLimbsCollide ? 0 : -1 - i);
    }
    return scene;
}

Workload chainOnEnd(Dice dice, int links) {
    Workload scene = bareFloor();
    std::vector<Vec2> points{{0, 0.2}};
    const double wave = dice.between(0.2, 0.4);
    for (int i = 0; i < links; ++i) {
        points.push_back(points.back() + polar(0.25, pi / 2 + 0.15 * rotation(i * wave).s));
    }
    addRods(scene.start, points, 0.04, 0.1);
    return scene;
}

template <class Thread> Workload sheetOf(Dice dice) {
    constexpr int side = 20;
    Workload scene = bareFloor();
    Batch& batch = scene.start;
    const auto knot = [first = batch.bodies.size()](int row, int column) {
        return first + row * side + column;
    };
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            batch.add(weighing(0.02, {0.2 * column, 1 + 0.2 * row}, solid(Circle{0.05})));
        }
    }
    for (int line = 0; line < side; ++line) {
        for (int i = 0; i + 1 < side; ++i) {
            batch.links.push_back({knot(line, i), knot(line, i + 1), {}, Thread{}, false});
            batch.links.push_back({knot(i, line), knot(i + 1, line), {}, Thread{}, false});
        }
    }
    for (const Slot corner : {knot(side - 1, 0), knot(side - 1, side - 1)}) {
        batch.links.push_back({.b = corner, .anchor = batch.at(corner).position});
    }
    batch.add({.name = "ball",
               .position = {-3, dice.between(2.8, 3.6)},
               .velocity = {10, 1},
               .mass = 1,
               .shapes = {solid(Circle{0.4})}});
    return scene;
}

/// Points at equal steps round two half circles that are `base` apart, and back to the first.
std::vector<Vec2> trackPoints(int links, Vec2 centre, double base, double radius) {
    const double half = base + pi * radius;
    std::vector<Vec2> points;
    for (int i = 0; i <= links; ++i) {
        const double along = i % (links / 2) * 2 * half / links;
        const Vec2 out = Vec2{std::min(along, base) - base / 2, 0} +
                         polar(radius, std::max(along - base, 0.0) / radius - pi / 2);
        points.push_back(i % links < links / 2 ? centre + out : centre - out);
    }
    return points;
}

Workload tracked(Dice dice, double slack) {
    constexpr int links = 60;
    constexpr double radius = 0.6;
    constexpr double base = 4;
    constexpr double axle = radius + 0.06;
    Workload scene = bareFloor();
    Batch& batch = scene.start;
    const Pivot drive{.motor = true, .motorSpeed = -dice.between(4, 6), .maxMotorTorque = 500};
    const Slot hull = batch.add(
        named("hull", weighing(200, {0, axle + 0.2},
                               {.geometry = Box{{base, 0.6}}, .friction = 0.6, .masks = 0})));
    for (int i = 0; i < 4; ++i) {
        const Vec2 at{base * (i / 3.0 - 0.5), axle};
        const ShapeDef wheel{.geometry = Circle{radius - 0.04 - slack}, .friction = 1.5};
        batch.links.push_back({hull, batch.add(weighing(15, at, wheel)), at, drive});
    }
    const std::vector<Vec2> points = trackPoints(links, {0, axle}, base, radius);
    const Slot first = addRods(batch, points, 0.04, 1);
    batch.links.push_back({first + links - 1, first, points.front()});
    return scene;
}

} // namespace

Workload bareFloor() {
    Workload scene{.world = {}, .holds = notUnder(200)};
    scene.start.add(slab({0, -1}, {400, 2}));
    return scene;
}

Workload fewDolls(Dice dice) { return dollsInPit(dice, 6); }
Workload dollHeap(Dice dice) { return dollsInPit(dice, 30); }
Workload tangledDolls(Dice dice) { return dollsInPit(dice, 5, true); }

Workload pressedDolls(Dice dice) {
    constexpr int liftStep = 286; // the first after 4.76 s
    Workload scene = dollsInPit(dice, 3);
    const Slot press = scene.start.add({.name = "press",
                                        .type = BodyType::Kinematic,
                                        .position = {0, 3},
                                        .velocity = {0, -0.5},
                                        .shapes = {solid(Box{{3.98, 1}})}});
    scene.change = [press](int step) {
        return step == liftStep ? Change{.drive = Drive{press, {0, 2}}} : Change{};
    };
    return scene;
}

Workload droppedChain(Dice dice) { return chainOnEnd(dice, 60); }
Workload longChain(Dice dice) { return chainOnEnd(dice, 300); }

Workload foldingRules(Dice dice) {
    Workload scene = pit(3);
    for (int i = 0; i < 24; ++i) {
        const Vec2 end{dice.between(-1.3, -0.3), 0.3 + 0.45 * i};
        const std::array zigzag{end, end + Vec2{0.5, 0.15}, end + Vec2{1, 0},
                                end + Vec2{1.5, 0.15}};
        addRods(scene.start, zigzag, 0.05, 0.5, stiffHinge(-1, 1, 0.3));
    }
    return scene;
}

Workload cloth(Dice dice) { return sheetOf<Distance>(dice); }
Workload ropeNet(Dice dice) { return sheetOf<Rope>(dice); }
Workload slackTrack(Dice dice) { return tracked(dice, 0.03); }
Workload tightTrack(Dice dice) { return tracked(dice, -0.015); }

Workload overlappingRider(Dice dice) {
    Workload scene = bareFloor();
    Batch& batch = scene.start;
    const Slot frame = batch.add(named("frame", weighing(90, {0, 0.9}, solid(Box{{1.3, 0.5}}))));
    for (const Vec2 hub : {Vec2{-0.8, 0.4}, Vec2{0.8, 0.4}}) {
        batch.links.push_back(
            {frame, batch.add(weighing(10, hub, solid(Circle{0.4}))), hub,
             Wheel{.suspensionFrequency = 6, .motor = true, .maxMotorTorque = 300}});
    }
    const double x = dice.between(-0.15, 0.05);
    const Slot hips = addDoll(batch, {x, 0.2}, -1);
    const Slot forearm = hips + dollLimbs.size() - 1;
    batch.links.push_back({frame, hips, {x, 1.2}, Weld{}});
    batch.links.push_back({frame, forearm, {x + 0.41, 1.15}});
    return scene;
}

} // namespace fulcrum::workloads
