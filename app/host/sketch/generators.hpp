// Whole mechanisms from one drag. Each adds to a world, and throws Error if the drag is too short.
#pragma once

#include "host/sketch/snap.hpp"

namespace fulcrum::sketch {

struct ChainPlan {
    int links = 12;
    double mass = 5; ///< of all of it, as in the other plans
};

/// It hangs from what is at `from`, or from the world, and carries what is at `to`, if anything.
void addChain(World& world, const Spot& from, const Spot& to, const ChainPlan& plan);

struct BridgePlan {
    int planks = 20;
    double mass = 400;
    double sag = 0.04; ///< as a share of the span. A level deck would need an infinite tension
};

/// The top of its deck runs from one spot to the other.
void addBridge(World& world, const Spot& from, const Spot& to, const BridgePlan& plan);

struct CarPlan {
    double mass = 400;
    bool truck = false;
};

/// It stands on the line from `tail` to `nose`.
void addCar(World& world, Vec2 tail, Vec2 nose, const CarPlan& plan);

struct RagdollPlan {
    double mass = 70;
};

void addRagdoll(World& world, Vec2 feet, Vec2 head, const RagdollPlan& plan);

struct StackPlan {
    int rows = 6;
    bool pyramid = false;
    std::optional<double> boxMass{};
};

/// Square boxes that fill the rectangle's height, and as much of its width as they can.
void addStack(World& world, Vec2 corner, Vec2 opposite, const StackPlan& plan);

} // namespace fulcrum::sketch
