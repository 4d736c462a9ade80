#include "snapshot/fields.hpp"
#include "snapshot/snapshot.hpp"

namespace fulcrum::detail {
namespace {

template <class Records> std::uint32_t countOf(const Records& records) {
    return static_cast<std::uint32_t>(records.size());
}

/// In the order in which they were made.
void writeParts(const State& state, std::uint32_t body, ByteWriter& out) {
    std::vector<std::array<std::uint32_t, 2>> parts;
    state.eachPart(body, [&](std::uint32_t id) { parts.push_back({id, state.parts[id].serial}); });
    std::ranges::reverse(parts);
    out.put(parts);
}

void writeBodies(const State& state, ByteWriter& out) {
    out.put(countOf(state.infos), state.freeBodies, countOf(state.parts), state.freeParts);
    for (std::uint32_t index = 1; index < state.infos.size(); ++index) {
        const BodyInfo& info = state.infos[index];
        out.put(info.generation);
        if (info.alive) {
            out.put(info.def, info);
            for (const ShapeSlot& slot : info.shapes) {
                out.put(slot.serial);
            }
            writeParts(state, index, out);
            out.put(Body(state.bodies[index]), state.movements[index]);
        }
    }
    out.put(state.awake, state.grid.layout());
}

void writeJoints(const State& state, ByteWriter& out) {
    out.put(countOf(state.joints), state.freeJoints);
    for (std::uint32_t index = 0; index < state.joints.size(); ++index) {
        out.put(state.joints[index].generation);
        if (state.joints[index].alive) {
            out.put(state.joints[index].def);
        }
    }
    for (std::uint32_t index = 0; index < state.joints.size(); ++index) {
        if (state.joints[index].alive) {
            out.put(state.joints[index], Hinge(state.hinges[index]));
        }
    }
    for (std::uint32_t body = 1; body < state.infos.size(); ++body) {
        out.put(state.infos[body].joints);
    }
    out.put(state.awakeJoints);
}

/// By pair. They are those of the moment when its points last came or went.
std::vector<std::uint8_t> edgeFlagsOf(const State& state) {
    std::vector<std::uint8_t> flags(state.pairs.size());
    for (const auto* list : {&state.solidPairs, &state.solidChanges}) {
        for (const SolidPair& solid : *list) {
            if (solid.edge.id != none) {
                flags[solid.edge.id] = solid.edge.flags;
            }
        }
    }
    return flags;
}

void writePairs(const State& state, ByteWriter& out) {
    out.put(countOf(state.pairs), state.freePairs);
    for (const Pair& pair : state.pairs) {
        if (pair.parts[0] != none) {
            out.put(pair.parts, pair, pair.touching);
        }
    }
    std::vector<std::uint32_t> own;
    for (std::uint32_t body = 1; body < state.infos.size(); ++body) {
        own.clear();
        state.eachPair(body, [&](std::uint32_t id) { own.push_back(id); });
        std::ranges::reverse(own);
        out.put(own);
    }
    const std::vector<std::uint8_t> flags = edgeFlagsOf(state);
    out.put(countOf(state.livePairs));
    for (const LivePair& live : state.livePairs) {
        out.put(live.id, live.leeway, state.pairs[live.id].solid ? flags[live.id] : std::uint8_t{});
    }
}

} // namespace

void writeState(const State& state, ByteWriter& out) {
    out.put(state);
    writeBodies(state, out);
    writeJoints(state, out);
    writePairs(state, out);
}

} // namespace fulcrum::detail
