// What a target cannot do about the world as a whole, and the speeds that it cannot reach.
#include "common/job.hpp"

namespace fulcrum::formats {
namespace {

struct Peak {
    double speed = 0;
    double spin = 0;
};

/// Each body's greatest speeds in the first two seconds, or as much of them as is quick to run.
std::map<BodyId, Peak> peaksOf(World trial) {
    constexpr double seconds = 2;
    constexpr double mostWork = 200'000; // substeps of a body or a joint
    const auto size = static_cast<double>(trial.counts().bodies + trial.counts().joints + 10);
    const auto steps = static_cast<int>(
        std::min(seconds / trial.def().timeStep, mostWork / (size * trial.def().substeps)));
    std::map<BodyId, Peak> peaks;
    std::vector<BodyState> states;
    for (int step = 0; step <= steps && trial.events().diverged.empty(); ++step) {
        trial.states(states);
        for (const BodyState& state : states) {
            if (state.enabled) {
                Peak& peak = peaks[state.id];
                peak.speed = std::max(peak.speed, length(state.velocity));
                peak.spin = std::max(peak.spin, std::abs(state.angularVelocity));
            }
        }
        if (step < steps) {
            trial.step();
        }
    }
    return peaks;
}

/// What a joint's motor aims at, if it is on.
Peak aimOf(const JointDef& def) {
    return std::visit(
        []<class Kind>(const Kind& kind) -> Peak {
            if constexpr (std::is_same_v<Kind, Prismatic>) {
                return {.speed = kind.motor ? std::abs(kind.motorSpeed) : 0};
            } else if constexpr (requires { kind.motorSpeed; }) {
                return {.spin = kind.motor ? std::abs(kind.motorSpeed) : 0};
            } else if constexpr (std::is_same_v<Kind, Motor>) {
                return {.spin = std::abs(kind.rate)};
            } else {
                return {};
            }
        },
        def.kind);
}

void noteSpeeds(Job& job) {
    const WorldDef& def = job.world().def();
    const double step = job.target() == ExportTarget::GDevelop ? 1.0 / 60 : def.timeStep;
    Peak most{2 / step, pi / 2 / step};
    std::string tooFast = fmt::format("{{tool}} caps a speed at {} m/s", roundedText(most.speed));
    std::string spinsTooFast = fmt::format("{{tool}} caps a spin at {:.4g} rad/s", most.spin);
    if (job.forBox2d3()) {
        // The code lifts its caps. A substep turns a body by atan(ω h), which at 0.25 is 2% short.
        most = {job.whole() ? infinity : 400, 0.25 * def.substeps / step};
        tooFast = "{tool} caps a speed at 400 m/s, until b2World_SetMaximumLinearSpeed lifts that";
        spinsTooFast =
            fmt::format("above {:.4g} rad/s, {{tool}} turns a body less far than its spin "
                        "says; more substeps help",
                        most.spin);
    }
    const auto check = [&](auto id, Peak peak) {
        if (peak.speed > most.speed) {
            job.note(id, tooFast);
        }
        if (peak.spin > most.spin) {
            job.note(id, spinsTooFast);
        }
    };
    std::map<BodyId, Peak> peaks = peaksOf(job.world());
    for (const BodyId body : job.bodies()) {
        check(body, peaks[body]);
    }
    for (const JointId joint : job.joints()) {
        if (job.world().def(joint).active) {
            check(joint, aimOf(job.world().def(joint)));
        }
    }
}

bool isLine(const ShapeDef& shape) {
    return std::holds_alternative<Edge>(shape.geometry) ||
           std::holds_alternative<Chain>(shape.geometry);
}

void noteBodies(Job& job) {
    const World& world = job.world();
    const bool nape = job.target() == ExportTarget::Nape;
    const auto lined = [&](BodyId body) { return std::ranges::any_of(world.shapes(body), isLine); };
    const bool linesMeet = !nape && std::ranges::count_if(world.bodies(), lined) > 1;
    for (const BodyId body : job.bodies()) {
        const BodyState state = world.state(body);
        const bool dynamic = state.type == BodyType::Dynamic;
        if (dynamic && linesMeet && lined(body)) {
            job.note(body, "in {tool}, its edges pass through other edges");
        }
        if (dynamic && state.enabled && !state.awake &&
            (nape || job.target() == ExportTarget::GDevelop)) {
            job.note(body, "it starts awake in {tool}");
        }
        if (job.forBox2d3() &&
            std::max(std::abs(state.centre.x), std::abs(state.centre.y)) >= 1e5) {
            job.note(body, "{tool} may refuse a body that is 100 km from the origin");
        }
    }
}

void noteSettings(Job& job) {
    const World& world = job.world();
    const WorldDef& def = world.def();
    const bool gdevelop = job.target() == ExportTarget::GDevelop;
    const bool bounces = std::ranges::any_of(job.bodies(), [&](BodyId body) {
        return std::ranges::any_of(world.shapes(body),
                                   [](const ShapeDef& shape) { return shape.restitution > 0; });
    });
    if (bounces && def.restitutionThreshold != 1 &&
        (gdevelop || job.target() == ExportTarget::Rube)) {
        job.noteOn("world", "in {tool}, the least speed that bounces is always 1 m/s");
    }
    if (gdevelop && std::abs(def.timeStep * 60 - 1) > 1e-3) {
        job.noteOn("world", "{tool} always takes steps of 1/60 s");
    }
    if (def.frictionMixing != Mixing::GeometricMean) {
        job.noteOn("world", "{tool} mixes two frictions by their geometric mean, whatever "
                            "frictionMixing says");
    }
    if (bounces && job.target() != ExportTarget::Nape && def.restitutionMixing != Mixing::Max) {
        job.noteOn("world", "{tool} takes the greater of two restitutions, whatever "
                            "restitutionMixing says");
    }
    if (!def.sleep && (gdevelop || job.target() == ExportTarget::Nape)) {
        job.noteOn("world", "{tool} cannot turn sleep off for the whole world");
    }
}

} // namespace

void noteLimits(Job& job) {
    if (job.target() == ExportTarget::Fulcrum) {
        return;
    }
    if (job.target() != ExportTarget::Nape) {
        noteSpeeds(job);
    }
    noteBodies(job);
    if (job.whole()) {
        noteSettings(job);
    }
}

bool inBox2d(const JointDef* joint, std::string_view field) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, field) > 0;
    };
    if (isOneOf({"substeps", "timeScale", "sleepSpeed", "restitutionThreshold", "hitSpeed",
                 "jointSolver", "frictionMixing", "restitutionMixing", "linearDrag",
                 "angularDrag"}) ||
        isOneOf({"name", "colour", "force", "point", "local", "torque", "staticFriction",
                 "rollingFriction", "surfaceSpeed", "oneWay", "fluid", "fluidDensity",
                 "fluidDrag"}) ||
        isOneOf({"springFrequency", "springDamping", "active", "maxError", "breakUnderForce",
                 "breakUnderError", "removeOnBreak"})) {
        return false;
    }
    if (joint == nullptr) {
        return true;
    }
    const JointKind& kind = joint->kind;
    const auto* distance = std::get_if<Distance>(&kind);
    const bool rod = distance != nullptr && distance->min == distance->max;
    const bool mouse = std::holds_alternative<Mouse>(kind);
    if (isOneOf({"stiff", "frequency", "damping"})) {
        return rod || mouse || std::holds_alternative<Weld>(kind);
    }
    if (isOneOf({"maxForce", "maxTorque"})) {
        return traitsOf(kind).capped() && !traitsOf(kind).angular;
    }
    if (isOneOf({"limit", "min", "max"})) {
        return rod || std::holds_alternative<Pivot>(kind) || std::holds_alternative<Rope>(kind) ||
               std::holds_alternative<Prismatic>(kind);
    }
    return true;
}

void noteGearPhase(Job& job, JointId gear) {
    constexpr double slop = 0.005;
    if (std::abs(job.world().state(gear).error) > slop) {
        job.note(gear, "in {tool} it keeps the phase that it starts in, and not its own");
    }
}

} // namespace fulcrum::formats
