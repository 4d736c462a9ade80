#include "joints/kinds/record.hpp"
#include "joints/removal.hpp"
#include "schema/table.hpp"
#include "state/awake.hpp"
#include "world/edits.hpp"

namespace fulcrum::detail {
namespace {

void rescaleJoint(State& state, std::uint32_t index, double f) {
    JointDef def = state.joints[index].def;
    tables::rescale(def, f);
    if (const auto rescaleOwn = recordOf(def.kind).rescale) {
        rescaleOwn(def, state, f);
    }
    if (std::holds_alternative<Gear>(def.kind)) {
        state.joints[index].def.kind = def.kind; // so that the edit below keeps its phase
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
