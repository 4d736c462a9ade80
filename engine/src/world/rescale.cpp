#include "schema/table.hpp"
#include "world/edits.hpp"
#include "world/sleep.hpp"

namespace fulcrum::detail {
namespace {

/// A gear's coordinate is in the unit of its first joint, and its ratio in that over the second's.
void rescaleGear(const State& state, JointDef& def, Gear& gear, double f) {
    const auto factorOf = [&](JointId joint) {
        return std::holds_alternative<Prismatic>(state.joints[joint.index].def.kind) ? f : 1;
    };
    const double first = factorOf(gear.jointA);
    gear.ratio *= first / factorOf(gear.jointB);
    gear.phase = gear.phase.value_or(0) * first;
    def.maxError *= first;
}

void rescaleCustom(const State& state, Custom& custom, double f) {
    const auto kind = state.kinds->find(custom.kind);
    if (kind == state.kinds->end()) {
        return;
    }
    for (const CustomKind::Parameter& parameter : kind->second.parameters) {
        const auto found = std::ranges::find(custom.values, parameter.name, &Custom::Value::name);
        for (int i = 0; found != custom.values.end() && i < std::abs(parameter.lengthPower); ++i) {
            found->value *= parameter.lengthPower > 0 ? f : 1 / f;
        }
    }
}

void rescaleJoint(State& state, std::uint32_t index, double f) {
    JointDef def = state.joints[index].def;
    tables::rescale(def, f);
    auto* gear = std::get_if<Gear>(&def.kind);
    if (gear != nullptr) {
        rescaleGear(state, def, *gear, f);
        state.joints[index].def.kind = *gear; // so that the edit below keeps its phase
    } else if (auto* custom = std::get_if<Custom>(&def.kind)) {
        rescaleCustom(state, *custom, f);
    }
    setJoint(state, index, def);
    forgetLoads(state, index);
}

} // namespace

// On a copy, since a size may leave its range halfway through.
void rescaleWorld(State& state, double f) {
    State scaled = state;
    wakeAll(scaled);
    for (std::uint32_t body = 1; body < scaled.bodies.size(); ++body) {
        if (scaled.infos[body].alive) {
            BodyDef def = currentDef(scaled, body);
            tables::rescale(def, f);
            setBody(scaled, body, def);
        }
    }
    for (std::uint32_t joint = 0; joint < scaled.joints.size(); ++joint) {
        if (scaled.joints[joint].alive) {
            rescaleJoint(scaled, joint, f);
        }
    }
    // Someone may be reading the last step's events.
    scaled.events = std::move(state.events);
    state = std::move(scaled);
}

} // namespace fulcrum::detail
