// The scenes of Erin Catto's benchmarks for Box2D, built to their dimensions. See also rain.cpp.
#include "pieces.hpp"

namespace fulcrum::workloads {
namespace {

/// `corner` is the centre of the lowest square on the left.
void addPyramid(Batch& batch, Vec2 corner, int rows) {
    for (int row = 0; row < rows; ++row) {
        for (int place = 0; place < rows - row; ++place) {
            batch.add(loose(corner + Vec2{0.5 * row + place, 1.0 * row}, square(1)));
        }
    }
}

/// Row by row, from the square at `corner`.
void addSquares(Batch& batch, Vec2 corner, int across, double pitch, double side) {
    for (int row = 0; row < across; ++row) {
        for (int column = 0; column < across; ++column) {
            batch.add(loose(corner + pitch * Vec2{1.0 * column, 1.0 * row}, square(side)));
        }
    }
}

ShapeDef sector(double inner, double outer, double fromDegrees, double toDegrees) {
    const double from = radians(fromDegrees);
    const double to = radians(toDegrees);
    return solid(
        Polygon{{polar(inner, from), polar(outer, from), polar(outer, to), polar(inner, to)}});
}

} // namespace

Workload largePyramid(double size) {
    Workload scene{.standsStill = true};
    scene.world.sleep = false;
    scene.start.add(
        {.type = BodyType::Static, .position = {0, -1}, .shapes = {solid(Box{{200, 2}})}});
    const int rows = times(100, std::sqrt(size));
    addPyramid(scene.start, {0.5 * (1 - rows), 0.5}, rows);
    return scene;
}

Workload manyPyramids(double size) {
    Workload scene{.steps = 200, .standsStill = true};
    scene.world.sleep = false;
    const int across = times(20, std::sqrt(size));
    const int shelves = times(400, size / across);
    const double half = 5.5 * across;
    BodyDef rack = fixed({});
    for (int shelf = 0; shelf < shelves; ++shelf) {
        rack.shapes.push_back(solid(Edge{{-half, 11.0 * shelf}, {half, 11.0 * shelf}}));
    }
    scene.start.add(std::move(rack));
    for (int shelf = 0; shelf < shelves; ++shelf) {
        for (int place = 0; place < across; ++place) {
            addPyramid(scene.start, {1 - half + 11 * place, 11 * shelf + 0.5}, 10);
        }
    }
    return scene;
}

Workload jointGrid(double size) {
    Workload scene;
    scene.world.sleep = false;
    const int across = times(100, std::sqrt(size));
    const int held = times(3, std::sqrt(size));
    ShapeDef bead = solid(Circle{0.4});
    bead.layers = 2;
    bead.masks = ~2U;
    for (int column = 0; column < across; ++column) {
        for (int row = 0; row < across; ++row) {
            const Vec2 at{1.0 * column, -1.0 * row};
            BodyDef body = loose(at, bead);
            if (row == 0 && std::abs(column - across / 2) <= held) {
                body.type = BodyType::Static;
            }
            const Slot slot = scene.start.add(std::move(body));
            if (row > 0) {
                scene.start.links.push_back({slot - 1, slot, at + Vec2{0, 0.5}});
            }
            if (column > 0) {
                scene.start.links.push_back({slot - across, slot, at - Vec2{0.5, 0}});
            }
        }
    }
    return scene;
}

Workload tumbler(double size) {
    constexpr Vec2 centre{0, 10};
    Workload scene{.steps = 750, .holds = within(centre, 15)};
    BodyDef drum{.position = centre,
                 .shapes = {solid(Box{{1, 20}}, {10, 0}), solid(Box{{1, 20}}, {-10, 0}),
                            solid(Box{{20, 1}}, {0, 10}), solid(Box{{20, 1}}, {0, -10})}};
    for (ShapeDef& wall : drum.shapes) {
        wall.density = 50;
    }
    scene.start.links.push_back(
        {.b = scene.start.add(std::move(drum)),
         .anchor = centre,
         .kind = Pivot{.motor = true, .motorSpeed = radians(25), .maxMotorTorque = 1e8}});
    addSquares(scene.start, {-9, 1}, times(45, std::sqrt(size)), 0.4, 0.25);
    return scene;
}

Workload smash(double size) {
    Workload scene{.steps = 300};
    scene.world.gravity = {};
    const double scale = std::sqrt(size);
    BodyDef ram = loose({-20, 0}, square(8 * scale));
    ram.shapes[0].density = 8;
    ram.velocity = {40, 0};
    scene.start.add(std::move(ram));
    const int rows = times(80, scale);
    for (int column = 0; column < times(120, scale); ++column) {
        for (int row = 0; row < rows; ++row) {
            BodyDef brick = loose({30 + 0.4 * column, 0.4 * row - 0.2 * rows}, square(0.4));
            brick.awake = false;
            scene.start.add(std::move(brick));
        }
    }
    return scene;
}

Workload compounds(double size) {
    Workload scene{.holds = notUnder(40)};
    BodyDef walls = bin(40, 100);
    walls.shapes.push_back(solid(Edge{{-800, -80}, {800, -80}}));
    scene.start.add(std::move(walls));
    const auto wing = [](double side) {
        return ShapeDef{.geometry = Polygon{{{-side, 0}, {0.5 * side, 1}, {0, 2}}},
                        .friction = 0.5};
    };
    for (int column = 0; column < 20; ++column) {
        for (int row = 0; row < times(150, size); ++row) {
            const double shift = row % 2 == 0 ? 0.25 : -0.25;
            scene.start.add({.position = {-19 + 2 * column + shift, 5.575 + 2.25 * row},
                             .shapes = {wing(1), wing(-1)}});
        }
    }
    return scene;
}

Workload spinner(double size) {
    constexpr Vec2 centre{0, 32};
    Workload scene{.holds = within(centre, 40)};
    Chain wall{.loop = true};
    for (int degree = 0; degree < 360; ++degree) {
        // Clockwise, which faces inward in an engine whose chains have one side.
        wall.vertices.push_back(centre + polar(40, radians(-degree)));
    }
    const Slot rim = scene.start.add(fixed({{.geometry = std::move(wall), .friction = 0.1}}));

    BodyDef bar = loose({0, 12}, {.geometry = Box{{0.8, 40}, 0.2}, .friction = 0});
    bar.canSleep = false;
    // Its tip dips into the wall, which the joint lets it pass.
    scene.start.links.push_back({.a = rim,
                                 .b = scene.start.add(std::move(bar)),
                                 .anchor = {0, 12},
                                 .kind = Pivot{.motor = true, .motorSpeed = 5}});

    const std::array<Geometry, 3> kinds{Capsule{{-0.25, 0}, {0.25, 0}, 0.25}, Circle{0.35},
                                        Box{{0.7, 0.7}}};
    for (int n = 0; n < times(6076, size); ++n) {
        const int row = n / 92;
        scene.start.add(loose(
            {-23 + 0.5 * (n % 92), 2 + 0.5 * row},
            {.geometry = kinds[n % 3], .density = 0.25, .friction = 0.1, .restitution = 0.1}));
    }
    return scene;
}

Workload washer(double size) {
    constexpr Vec2 centre{0, 10};
    Workload scene{.hitEvents = true, .holds = within(centre, 18)};
    BodyDef ring{.type = BodyType::Kinematic,
                 .position = centre,
                 .velocity = {0.001, -0.002},
                 .angularVelocity = radians(25)};
    for (int k = 0; k < 36; ++k) {
        ring.shapes.push_back(sector(16, 18, 10 * k - 1, 10 * k + 11));
    }
    for (int k = 0; k < 4; ++k) {
        ring.shapes.push_back(sector(14, 16, 90 * k, 90 * k + 10));
    }
    scene.start.add(std::move(ring));
    addSquares(scene.start, {-9.9, 0.1}, times(90, std::sqrt(size)), 0.21, 0.2);
    return scene;
}

Workload junkyard(double size) {
    Workload scene{.steps = 800, .holds = notUnder(80)};
    scene.start.add(bin(80, 50));
    scene.start.add(
        {.type = BodyType::Kinematic, .position = {0, 4}, .shapes = {solid(Box{{4, 8}})}});

    Polygon pentagon;
    for (const int k : {0, 2, 4, 1, 3}) { // The order that goes round.
        pentagon.vertices.push_back(polar(0.25, k * pi * (std::sqrt(5.0) - 1)));
    }
    for (int column = 0; column < 200; ++column) {
        for (int row = 0; row < times(40, size); ++row) {
            const double shift = row % 2 == 0 ? -0.1 : 0.1;
            scene.start.add(loose({-75 + 0.75 * column + shift, 15.0 + row}, solid(pentagon)));
        }
    }

    scene.change = [size](int step) { return junkyardScript(size, step); };
    return scene;
}

Change junkyardScript(double /*size*/, int step) {
    const auto place = [](int n) { return 60 * rotation(std::max(n, 0) / 300.0).s; };
    return {.drive = Drive{1, {(place(step) - place(step - 1)) / WorldDef{}.timeStep, 0}}};
}

} // namespace fulcrum::workloads
