// What the benchmark asks of an engine. Each peer is a library of its own, since two versions of
// Box2D use the same names.
#pragma once

#include <workloads/workload.hpp>

#include <memory>

namespace fulcrum::bench {

using workloads::Batch;
using workloads::Link;
using workloads::Slot;
using workloads::Workload;

class Engine {
public:
    virtual ~Engine() = default;

    virtual void add(const Batch& batch) = 0;
    virtual void setVelocity(Slot body, Vec2 velocity) = 0;
    virtual void step() = 0;
    [[nodiscard]] virtual Pose pose(Slot body) const = 0;
    /// Of the last step, under the nearest of Fulcrum's names. All 0 if the engine keeps none.
    [[nodiscard]] virtual Profile profile() const { return {}; }
};

struct EngineKind {
    std::string key;   ///< on the command line
    std::string title; ///< with its version
    bool threaded;
    /// An empty world, with room for `slots` handles. add() throws Error for what it cannot model.
    std::unique_ptr<Engine> (*make)(const Workload& scene, std::size_t slots, unsigned threads);
};

template <class Adapter>
std::unique_ptr<Engine> makeEngine(const Workload& scene, std::size_t slots, unsigned threads) {
    return std::make_unique<Adapter>(scene, slots, threads);
}

/// A link's anchors in the frames of its two bodies, and how far apart they start.
struct Anchors {
    Vec2 a;
    Vec2 b;
    double apart;
};

inline Anchors anchorsOf(const Batch& batch, const Link& link) {
    const Vec2 a = link.a ? batch.at(*link.a).position : Vec2{};
    const Vec2 b = batch.at(link.b).position;
    return link.joinsOrigins() ? Anchors{{}, {}, length(b - a)}
                               : Anchors{link.anchor - a, link.anchor - b, 0};
}

/// What a body's densities are multiplied by, to give it the mass that it states.
inline double densityFactor(const BodyDef& body) {
    if (!body.mass) {
        return 1;
    }
    double mass = 0;
    for (const ShapeDef& shape : body.shapes) {
        mass += shape.density * momentsOf(shape).area;
    }
    return *body.mass / mass;
}

/// For a peer that is given no other joint.
inline const Pivot& pivotOf(const Link& link) {
    if (!std::holds_alternative<Pivot>(link.kind)) {
        throw Error("its adapter has only pivots");
    }
    return std::get<Pivot>(link.kind);
}

EngineKind fulcrumKind();
[[gnu::visibility("default")]] EngineKind box2d3Kind();
[[gnu::visibility("default")]] EngineKind box2d2Kind();
[[gnu::visibility("default")]] EngineKind chipmunkKind();

} // namespace fulcrum::bench
