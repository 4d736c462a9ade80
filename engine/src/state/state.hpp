// All that shapes a world's future. It is a plain value.
#pragma once

#include "base/storage.hpp"
#include "state/pair_set.hpp"
#include "state/records.hpp"

#include <unordered_map>

namespace fulcrum::detail {

struct NamedThing {
    std::uint32_t index = 0;
    bool joint = false;
};

struct State {
    WorldDef def{};
    std::shared_ptr<CustomKinds> kinds{};

    Flat<Body> bodies{};
    Paged<BodyInfo> infos{};
    Flat<Part> parts{};
    Flat<Pair> pairs{};
    Paged<Joint> joints{};
    Flat<Hinge> hinges{};                   ///< one for each joint
    std::vector<std::uint64_t> jointAges{}; ///< their serials, which the plan sorts by
    Flat<Movement> movements{};             ///< one for each body
    Hulls hulls{};
    std::vector<std::uint32_t> freeBodies{};
    std::vector<std::uint32_t> freeParts{};
    std::vector<std::uint32_t> freePairs{};
    std::vector<std::uint32_t> freeJoints{};
    std::unordered_map<std::string, NamedThing> names{};
    /// The place of each shape whose serial is not its place plus 1, by its body and serial.
    std::unordered_map<std::uint64_t, std::uint32_t> shapePlaces{};

    Grid grid{};
    PairSet pairSet{};
    /// Shapes of several parts, by their leads, once for each pair by which they touch.
    PairSet touches{};

    // The step visits only these lists, so what sleeps costs nothing.
    std::vector<std::uint32_t> awake{0}; ///< bodies by slot
    std::vector<LivePair> livePairs{};
    std::vector<SolidPair> solidPairs{};   ///< those of them with points to solve, by key
    std::vector<SolidPair> solidChanges{}; ///< which the next plan makes to that list
    std::vector<std::uint32_t> awakeJoints{};
    std::vector<std::uint32_t> changedJoints{}; ///< whose motors may have yet to catch up
    /// Since the solver's plan was made, a slot, a joint or a mass has changed.
    bool replan = true;
    bool modesChanged = false;

    Events events{};
    Events coming{}; ///< of the step under way, and of the edits before it

    double epoch = 0; ///< the time when timeStep last changed
    std::uint64_t epochStep = 0;
    std::uint64_t stepCount = 0;
    double stepFraction = 0;
    std::uint64_t serial = 0;
    std::uint32_t partSerial = 0;
    std::uint64_t revision = 0;
    std::size_t touchingCount = 0;
    std::size_t jointCount = 0;
    std::size_t fluidPairCount = 0;

    [[nodiscard]] double time() const {
        return epoch + static_cast<double>(stepCount - epochStep) * def.timeStep;
    }
    /// Tells this step from the last few.
    [[nodiscard]] std::uint8_t stamp() const { return static_cast<std::uint8_t>(stepCount); }
    [[nodiscard]] double substep() const { return def.timeStep / def.substeps; }
    [[nodiscard]] BodyId bodyId(std::uint32_t index) const {
        return {index, bodies[index].generation};
    }
    [[nodiscard]] JointId jointId(std::uint32_t index) const {
        return {index, joints[index].generation};
    }
    [[nodiscard]] ShapeId shapeId(std::uint32_t part) const {
        return {bodyId(parts[part].body), parts[part].shape, parts[part].shapeSerial};
    }
    [[nodiscard]] const Hull& hullOf(std::uint32_t part) const { return hulls[parts[part].hull]; }
    [[nodiscard]] const ShapeDef& shapeOf(std::uint32_t part) const {
        return infos[parts[part].body].def.shapes[parts[part].shape];
    }

    /// The visitor may destroy the pair that it is given.
    template <class Visit> void eachPair(std::uint32_t body, const Visit& visit) const {
        for (std::uint32_t link = bodies[body].firstContact; link != none;) {
            const std::uint32_t next = pairs[link / 2].next[link % 2];
            visit(link / 2);
            link = next;
        }
    }

    template <class Visit> void eachPart(std::uint32_t body, const Visit& visit) const {
        for (std::uint32_t id = bodies[body].firstPart; id != none; id = parts[id].next) {
            visit(id);
        }
    }

    /// The part that comes before those of a shape, if any does.
    [[nodiscard]] std::uint32_t partBefore(std::uint32_t body, std::uint32_t shape) const {
        const std::vector<ShapeSlot>& slots = infos[body].shapes;
        return shape + 1 < slots.size() ? slots[shape + 1].lead : none;
    }

    template <class Visit>
    void eachPartOf(std::uint32_t body, std::uint32_t shape, const Visit& visit) const {
        const std::uint32_t before = partBefore(body, shape);
        for (std::uint32_t id = before == none ? bodies[body].firstPart : parts[before].next;
             id != none && parts[id].shape == shape; id = parts[id].next) {
            visit(id);
        }
    }
};

/// A free record's index, or a new one's.
template <class Records>
std::uint32_t takeIndex(Records& records, std::vector<std::uint32_t>& free) {
    if (free.empty()) {
        records.resize(records.size() + 1);
        return static_cast<std::uint32_t>(records.size() - 1);
    }
    const std::uint32_t index = free.back();
    free.pop_back();
    return index;
}

/// Takes an entry out of a list. Each record keeps its entry's place in `slot`.
template <class Entry, class Records, class Record>
void unlist(std::vector<Entry>& list, Records& records, std::uint32_t Record::* slot,
            std::uint32_t index) {
    const std::uint32_t place = records[index].*slot;
    if constexpr (std::is_integral_v<Entry>) {
        records[list.back()].*slot = place;
    } else {
        records[list.back().id].*slot = place;
    }
    list[place] = list.back();
    list.pop_back();
    records[index].*slot = none;
}

/// Puts an entry in a list, or in the place of the one that is there.
template <class Entry>
void enlist(std::vector<Entry>& list, std::uint32_t& place, const Entry& entry) {
    if (place == none) {
        place = static_cast<std::uint32_t>(list.size());
        list.push_back(entry);
    } else {
        list[place] = entry;
    }
}

} // namespace fulcrum::detail
