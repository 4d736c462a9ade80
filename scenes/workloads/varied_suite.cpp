// Scenes unlike Box2D's: unequal shapes and sizes, many small mechanisms, empty space, few bodies.
#include "pieces.hpp"

namespace fulcrum::workloads {
namespace {

Polygon stone(Dice& dice, int corners, double radius) {
    Polygon polygon;
    for (int i = 0; i < corners; ++i) {
        polygon.vertices.push_back(polar(radius, 2 * pi * (i + dice.between(-0.2, 0.2)) / corners));
    }
    return polygon;
}

/// One of ten kinds of shape, none further than `reach` from its origin.
ShapeDef oddShape(Dice& dice, int kind, double reach) {
    const double thickness = reach * dice.between(0.3, 0.6);
    switch (kind % 10) {
    case 0:
        return solid(Circle{reach});
    case 1:
        return solid(Box{{1.6 * reach, 2 * thickness}});
    case 2:
        return solid(Capsule{{thickness - reach, 0}, {reach - thickness, 0}, thickness});
    case 3:
        return solid(Box{{reach, thickness}, 0.25 * reach});
    default:
        return solid(stone(dice, kind % 10 - 1, reach));
    }
}

BodyDef trough(double halfWidth, double height) {
    return fixed({solid(Box{{2 * halfWidth + 4, 2}}, {0, -1}),
                  solid(Box{{2, height}}, {-halfWidth - 1, height / 2}),
                  solid(Box{{2, height}}, {halfWidth + 1, height / 2})});
}

/// Links end to end, from a pivot on the ground at `start`.
void addChain(Batch& batch, Vec2 start, int links, double pitch) {
    std::optional<Slot> last;
    for (int link = 0; link < links; ++link) {
        const Vec2 anchor = start + Vec2{link * pitch, 0};
        const Slot slot =
            batch.add(loose(anchor + Vec2{pitch / 2, 0}, solid(Box{{pitch, pitch / 4}})));
        batch.links.push_back({last, slot, anchor});
        last = slot;
    }
}

} // namespace

Workload mixedShapes(double size) {
    const int columns = times(200, size);
    const double half = 0.55 * columns + 1;
    Workload scene{.steps = 400, .holds = notUnder(half)};
    scene.start.add(trough(half, 40));
    Dice dice;
    for (int row = 0; row < 25; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Vec2 at{1.1 * column + 1.5 - half + dice.between(-0.05, 0.05), 1 + 1.1 * row};
            const int kind = static_cast<int>(dice.between(0, 10));
            scene.start.add(loose(at, oddShape(dice, kind, dice.between(0.2, 0.5))));
        }
    }
    return scene;
}

Workload sand(double size) {
    constexpr double grain = 0.04;
    Workload scene{.steps = 400, .holds = notUnder(26)};
    scene.start.add(trough(26, 30));
    Dice dice;
    for (int i = 0; i < 6; ++i) {
        scene.start.add(loose({8.4 * i - 21, 4.1}, solid(stone(dice, 7, 100 * grain))));
    }
    for (int row = 0; row < times(20, size); ++row) {
        for (int column = 0; column < 400; ++column) {
            const Vec2 at{0.12 * column - 24 + dice.between(-0.02, 0.02), 8.5 + 0.12 * row};
            scene.start.add(loose(at, solid(Circle{grain})));
        }
    }
    return scene;
}

Workload shortChains(double size) {
    Workload scene;
    for (int row = 0; row < times(20, size); ++row) {
        for (int column = 0; column < 30; ++column) {
            // They are of unequal lengths, so that neighbours swing into one another.
            addChain(scene.start, {5.2 * column, 6.0 * row}, 6 + (column + 2 * row) % 5, 0.5);
        }
    }
    return scene;
}

Workload levelChains(double size) {
    Workload scene;
    for (int row = 0; row < times(10, size); ++row) {
        for (int column = 0; column < 20; ++column) {
            // Each reaches 5 m, so none meets another.
            addChain(scene.start, {12.0 * column, 12.0 * row}, 10, 0.5);
        }
    }
    return scene;
}

Workload sparseWorld(double size) {
    Workload scene;
    scene.world.gravity = {};
    Dice dice;
    // Knots of five bodies, which collide and part, over 8 km each way.
    for (int knot = 0; knot < times(2000, size); ++knot) {
        const Vec2 centre{dice.between(-4000, 4000), dice.between(-4000, 4000)};
        const Vec2 drift{dice.between(-10, 10), dice.between(-10, 10)};
        const double distance = dice.between(3, 15);
        for (int i = 0; i < 5; ++i) {
            const Vec2 out = polar(1, 2 * pi * i / 5);
            BodyDef body = loose(centre + distance * out,
                                 i % 2 == 0 ? solid(stone(dice, 4 + i, 1)) : solid(Circle{0.7}));
            body.velocity = drift - 2 * out;
            body.angularVelocity = dice.between(-2, 2);
            scene.start.add(std::move(body));
        }
    }
    return scene;
}

Workload tenLoose(double /*size*/) {
    Workload scene{.steps = 20'000, .holds = notUnder(3)};
    scene.start.add(trough(3, 8));
    scene.start.add({.type = BodyType::Kinematic,
                     .position = {0, 2.2},
                     .angularVelocity = 1,
                     .shapes = {solid(Box{{2.4, 0.3}})}});
    scene.world.sleep = false;
    for (int i = 0; i < 10; ++i) {
        scene.start.add(loose({i % 5 - 2.0, i < 5 ? 3.0 : 4.0},
                              i % 2 == 0 ? square(0.8) : solid(Circle{0.45})));
    }
    return scene;
}

Workload tenJointed(double /*size*/) {
    Workload scene{.steps = 20'000, .holds = notUnder(3)};
    scene.world.sleep = false;
    scene.start.add(trough(3, 8));
    scene.start.links.push_back(
        {.b = scene.start.add(loose({0, 2.2}, solid(Box{{3.6, 0.3}}))),
         .anchor = {0, 2.2},
         .kind = Pivot{.motor = true, .motorSpeed = 1, .maxMotorTorque = 500}});
    addChain(scene.start, {0, 5.5}, 3, 0.8);
    for (int i = 0; i < 6; ++i) {
        scene.start.add(loose({i - 2.5, 0.5}, i % 2 == 0 ? square(0.8) : solid(Circle{0.45})));
    }
    return scene;
}

} // namespace fulcrum::workloads
