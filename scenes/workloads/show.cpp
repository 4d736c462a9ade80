#include "benchmarks/benchmark.hpp"
#include "exhibit.hpp"

namespace fulcrum::kit {
namespace {

using workloads::Batch;
using workloads::Slot;

/// The rate at which a workload's script counts its steps.
constexpr double cuesPerSecond = 60;

std::string slotName(Slot slot) { return "body" + std::to_string(slot); }

/// A drum, a ram or a blade, and not one of the crowd that it moves.
bool isMachine(const BodyDef& body) {
    return body.type == BodyType::Kinematic || momentsOf(body.shapes.front()).area > 2;
}

/// Bands by the place where a body starts, which show how things mix.
void colourInBands(Batch& batch) {
    Bounds start;
    for (const BodyDef& body : batch.bodies) {
        if (body.type == BodyType::Dynamic && !isMachine(body)) {
            start.include(body.position);
        }
    }
    for (BodyDef& body : batch.bodies) {
        if (body.type == BodyType::Static) {
            body.colour = palette::slate;
        } else if (isMachine(body)) {
            body.colour = palette::steel;
        } else {
            const double height = (body.position.y - start.min.y) / (start.size().y + 1e-6);
            body.colour = palette::series(static_cast<int>(7 * height));
        }
    }
}

void addBatch(World& world, Batch batch) {
    const double unit = unitOf(world);
    colourInBands(batch);
    std::vector<BodyId> bodies;
    for (BodyDef& def : batch.bodies) {
        def.name = slotName(batch.first + bodies.size());
        if (const auto old = world.findBody(def.name)) {
            world.remove(*old);
        }
        def.position *= unit;
        for (ShapeDef& shape : def.shapes) {
            shape.scale = unit;
        }
        bodies.push_back(world.add(def));
    }
    const auto body = [&](Slot slot) { return bodies[slot - batch.first]; };
    for (const workloads::Link& link : batch.links) {
        JointDef def = jointOf(link, link.a ? body(*link.a) : ground, body(link.b));
        def.name = link.a ? fmt::format("pin{}_{}", *link.a, link.b) : "axle";
        def.anchor = unit * link.anchor;
        world.add(def);
    }
}

} // namespace

void Benchmark::declare(sdk::Parameters& parameters) {
    parameters.add("size", size,
                   {.label = "Size",
                    .min = 0.01,
                    .max = 1,
                    .log = true,
                    .rebuild = true,
                    .help = "The share of the benchmark's bodies that are built."});
}

void Benchmark::build(const Show& show, World& world) const {
    workloads::Workload workload = show.make(size);
    world.set(workload.world);
    addBatch(world, std::move(workload.start));
}

void Benchmark::present(const Show& show, sdk::Panel& panel) {
    panel.value("scene.size");
    panel.slider("world.substeps", "Substeps", {1, 12});
    panel.value("world.sleep", "Sleep");
    panel.note("One of Erin Catto's benchmarks for Box2D. F3 shows where each step's time goes.");
    panel.view = show.view;
}

void Benchmark::step(const Show& show, World& world) {
    for (; show.script != nullptr && nextCue <= world.time() * cuesPerSecond + 1e-6; ++nextCue) {
        workloads::Change change = show.script(size, nextCue);
        addBatch(world, std::move(change.batch));
        const auto driven =
            change.drive ? world.findBody(slotName(change.drive->body)) : std::optional<BodyId>();
        if (driven && world.state(*driven).type != BodyType::Static) {
            world.setVelocity(*driven, unitOf(world) * change.drive->velocity);
        }
    }
}

} // namespace fulcrum::kit
