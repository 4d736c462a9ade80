#include "engine.hpp"

namespace fulcrum::bench {
namespace {

class FulcrumEngine final : public Engine {
public:
    FulcrumEngine(const Workload& scene, std::size_t slots, unsigned threads)
        : world_(scene.world), bodies_(slots) {
        world_.setExecution({.threads = threads});
    }

    void add(const Batch& batch) override {
        const auto slots = std::span(bodies_).subspan(batch.first, batch.bodies.size());
        for (const BodyId old : slots) {
            if (old) {
                world_.remove(old);
            }
        }
        std::ranges::transform(batch.bodies, slots.begin(),
                               [&](const BodyDef& def) { return world_.add(def); });
        for (const Link& link : batch.links) {
            world_.add(jointOf(link, link.a ? bodies_[*link.a] : ground, bodies_[link.b]));
        }
    }

    void setVelocity(Slot body, Vec2 velocity) override {
        world_.setVelocity(bodies_[body], velocity);
    }
    void step() override { world_.step(); }
    [[nodiscard]] Pose pose(Slot body) const override { return world_.state(bodies_[body]).pose; }
    [[nodiscard]] Profile profile() const override { return world_.profile(); }

private:
    World world_;
    std::vector<BodyId> bodies_;
};

} // namespace

EngineKind fulcrumKind() { return {"fulcrum", "Fulcrum", true, makeEngine<FulcrumEngine>}; }

} // namespace fulcrum::bench
