// All that shapes a world's future. It is a plain value.
#pragma once

#include "collision/pair_set.hpp"
#include "world/records.hpp"

#include <unordered_map>

namespace fulcrum::detail {

struct NamedThing {
    std::uint32_t index = 0;
    bool joint = false;
};

struct State {
    WorldDef def{};
    std::shared_ptr<CustomKinds> kinds{};

    std::vector<Body> bodies{};
    std::vector<BodyInfo> infos{};
    std::vector<Part> parts{};
    std::vector<Pair> pairs{};
    std::vector<Joint> joints{};
    std::vector<std::uint32_t> freeBodies{};
    std::vector<std::uint32_t> freeParts{};
    std::vector<std::uint32_t> freePairs{};
    std::vector<std::uint32_t> freeJoints{};
    std::unordered_map<std::string, NamedThing> names{};

    Grid grid{};
    PairSet pairSet{};
    std::vector<std::uint32_t> movedParts{}; ///< that may have new neighbours
    /// How many pairs of parts touch, for shapes of several parts.
    std::map<std::pair<ShapeId, ShapeId>, std::uint32_t> touchCounts{};

    // The step visits only these lists, so what sleeps costs nothing.
    std::vector<std::uint32_t> awake{0};     ///< bodies by slot
    std::vector<std::uint32_t> livePairs{};  ///< with a body that is awake
    std::vector<std::uint32_t> solidPairs{}; ///< those of them with points to solve
    std::vector<std::uint32_t> awakeJoints{};
    /// The lists above, or a mass, have changed since the solver's plan was made.
    bool replan = true;

    Events events{};
    Events coming{}; ///< of the step under way, and of the edits before it

    double epoch = 0; ///< the time when timeStep last changed
    std::uint64_t epochStep = 0;
    std::uint64_t stepCount = 0;
    double stepFraction = 0;
    std::uint64_t serial = 0;
    std::uint64_t revision = 0;
    std::size_t touchingCount = 0;
    std::size_t jointCount = 0;
    std::size_t fluidPairCount = 0;

    [[nodiscard]] double time() const {
        return epoch + static_cast<double>(stepCount - epochStep) * def.timeStep;
    }
    [[nodiscard]] double substep() const { return def.timeStep / def.substeps; }
    [[nodiscard]] BodyId bodyId(std::uint32_t index) const {
        return {index, infos[index].generation};
    }
    [[nodiscard]] JointId jointId(std::uint32_t index) const {
        return {index, joints[index].generation};
    }
    [[nodiscard]] ShapeId shapeId(std::uint32_t part) const {
        return {bodyId(parts[part].body), parts[part].shape};
    }
    [[nodiscard]] const ShapeDef& shapeOf(std::uint32_t part) const {
        return infos[parts[part].body].def.shapes[parts[part].shape];
    }

    /// The visitor may destroy the pair that it is given.
    template <class Visit> void eachPair(std::uint32_t body, const Visit& visit) const {
        for (std::uint32_t id = bodies[body].firstContact; id != none;) {
            const std::uint32_t next = pairs[id].next[pairs[id].sideOf(body)];
            visit(id);
            id = next;
        }
    }

    template <class Visit> void eachPart(std::uint32_t body, const Visit& visit) const {
        for (std::uint32_t id = bodies[body].firstPart; id != none; id = parts[id].next) {
            visit(id);
        }
    }
};

/// A free record's index, or a new one's.
template <class Record>
std::uint32_t takeIndex(std::vector<Record>& records, std::vector<std::uint32_t>& free) {
    if (free.empty()) {
        records.emplace_back();
        return static_cast<std::uint32_t>(records.size() - 1);
    }
    const std::uint32_t index = free.back();
    free.pop_back();
    return index;
}

/// Puts a record in a list, or takes it out. The record keeps its place in `slot`.
/// Returns whether anything changed.
template <class Record>
bool setListed(std::vector<std::uint32_t>& list, std::vector<Record>& records,
               std::uint32_t Record::* slot, std::uint32_t index, bool listed) {
    const std::uint32_t place = records[index].*slot;
    if (listed == (place != none)) {
        return false;
    }
    if (listed) {
        records[index].*slot = static_cast<std::uint32_t>(list.size());
        list.push_back(index);
    } else {
        records[list.back()].*slot = place;
        list[place] = list.back();
        list.pop_back();
        records[index].*slot = none;
    }
    return true;
}

} // namespace fulcrum::detail
