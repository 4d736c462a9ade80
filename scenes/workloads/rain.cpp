// The scene `rain` and its ragdoll, from Erin Catto's benchmarks for Box2D.
#include "pieces.hpp"

namespace fulcrum::workloads {
namespace {

struct Bone {
    double height; ///< of its origin
    double low;    ///< its caps' centres, in its own frame
    double high;
    double radius;
    int parent = -1;
    double pivotHeight = 0;
    double minDegrees = 0;
    double maxDegrees = 0;
    double torque = 0;
    double damping = 0;
    double restDegrees = 0;
    bool foot = false;
};

constexpr Bone thigh{0.775, -0.125, 0.125, 0.06, 0, 0.9, -9, 72, 0.05};
constexpr Bone upperArm{1.225, -0.125, 0.125, 0.035, 1, 1.35, -18, 144, 0.025};
constexpr Bone shin(int parent) {
    return {0.475, -0.155, 0.125, 0.045, parent, 0.625, -90, -3.6, 0.025, 0, 0, true};
}
constexpr Bone forearm(int parent) {
    return {0.975, -0.125, 0.125, 0.03, parent, 1.1, -36, 54, 0.005, 0.1, 45};
}

constexpr std::array<Bone, 11> skeleton{{
    {0.95, -0.02, 0.02, 0.095},                                  // hip
    {1.2, -0.135, 0.135, 0.09, 0, 1.0, -45, 0, 0.025},           // torso
    {1.475, -0.038, 0.039, 0.075, 1, 1.4, -54, 18, 0.0125, 0.1}, // head
    thigh,
    shin(3),
    thigh,
    shin(5),
    upperArm,
    forearm(7),
    upperArm,
    forearm(9),
}};

constexpr std::uint32_t floorLayer = 1;
constexpr std::uint32_t dollLayer = 2;
constexpr int dollsInGroup = 5;

BodyDef bodyOf(const Bone& bone, Vec2 origin, int group) {
    BodyDef body{.position = origin + Vec2{0, bone.height}, .linearDamping = bone.damping};
    body.shapes.push_back({.geometry = Capsule{{0, bone.low}, {0, bone.high}, bone.radius},
                           .friction = 0.2,
                           .layers = dollLayer,
                           .masks = floorLayer | dollLayer,
                           .group = group});
    if (bone.foot) {
        const Polygon foot{{{-0.03, -0.185}, {0.11, -0.185}, {0.11, -0.16}, {-0.03, -0.14}}, 0.015};
        body.shapes.push_back({.geometry = foot,
                               .friction = 0.05,
                               .layers = dollLayer,
                               .masks = floorLayer,
                               .group = group});
    }
    return body;
}

void addRagdoll(Batch& batch, Vec2 origin, int group) {
    const Slot hip = batch.first + batch.bodies.size();
    for (const Bone& bone : skeleton) {
        const Slot slot = batch.add(bodyOf(bone, origin, group));
        if (bone.parent >= 0) {
            batch.links.push_back({.a = hip + bone.parent,
                                   .b = slot,
                                   .anchor = origin + Vec2{0, bone.pivotHeight},
                                   .kind = Pivot{.referenceAngle = radians(bone.restDegrees),
                                                 .limit = true,
                                                 .min = radians(bone.minDegrees),
                                                 .max = radians(bone.maxDegrees),
                                                 .motor = true,
                                                 .maxMotorTorque = bone.torque,
                                                 .springFrequency = 5,
                                                 .springDamping = 0.5}});
        }
    }
}

} // namespace

Workload rain(double size) {
    const int floors = times(5, size);
    Workload scene{.steps = 1000, .holds = notUnder(125)};
    scene.world.sleepSpeed = 0.1;
    BodyDef tiles = fixed({});
    for (int floor = 0; floor < floors; ++floor) {
        for (int tile = 0; tile <= 500; ++tile) {
            tiles.shapes.push_back(square(0.5, {0.5 * tile - 125, 45.0 * floor}));
        }
    }
    scene.start.add(std::move(tiles));
    scene.change = [size](int step) { return rainScript(size, step); };
    return scene;
}

Change rainScript(double size, int step) {
    Change change;
    if (step % 8 != 0) {
        return change;
    }
    const int floors = times(5, size);
    const int column = step / 8 % 40;
    change.batch.first = 1 + skeleton.size() * dollsInGroup * floors * column;
    for (int floor = 0; floor < floors; ++floor) {
        for (int doll = 0; doll < dollsInGroup; ++doll) {
            const Vec2 origin{-121.875 + 6.25 * column + 0.5 * doll, 40.0 + 45 * floor};
            addRagdoll(change.batch, origin, -1 - doll);
        }
    }
    return change;
}

} // namespace fulcrum::workloads
