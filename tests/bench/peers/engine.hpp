// What the benchmark asks of an engine. Each peer is a library of its own, since two versions of
// Box2D use the same names.
#pragma once

#include <workloads/workload.hpp>

#include <memory>

namespace fulcrum::bench {

using workloads::Batch;
using workloads::Hinge;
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

/// A hinge's anchor in the frames of its two bodies.
inline std::pair<Vec2, Vec2> localAnchors(const Batch& batch, const Hinge& hinge) {
    return {hinge.a ? hinge.anchor - batch.at(*hinge.a).position : hinge.anchor,
            hinge.anchor - batch.at(hinge.b).position};
}

EngineKind fulcrumKind();
[[gnu::visibility("default")]] EngineKind box2d3Kind();
[[gnu::visibility("default")]] EngineKind box2d2Kind();
[[gnu::visibility("default")]] EngineKind chipmunkKind();

} // namespace fulcrum::bench
