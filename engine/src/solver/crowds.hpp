// Which joints the wide kernels solve: those of a mesh too costly to factor, and those of a crowd
// of small mechanisms, each for as long as its joints stay shut. The rest are solved directly.
#pragma once

#include "solver/colours.hpp"
#include "solver/motions.hpp"
#include "solver/slot_sets.hpp"

namespace fulcrum::detail {

class Crowds {
public:
    void sort(State& state, const Motions& motions);
    /// Whether a wide joint that has strained would be solved directly instead.
    [[nodiscard]] bool mayPromote(const State& state, std::uint32_t joint);

    SlotSets joined; ///< by joints of either kind
    Colours<PinBlock> pins;
    std::vector<std::uint32_t> directJoints;
    std::vector<std::uint32_t> drivenPins; ///< whose motors have a speed

private:
    struct Group {
        std::uint32_t joints = 0;
        std::uint32_t bodies = 0;
        float leastInvMass = std::numeric_limits<float>::infinity();
        float mostInvMass = 0;
        bool needsDirect = false;

        [[nodiscard]] bool isMesh() const;
        [[nodiscard]] bool suitsCrowd() const;
    };

    void countGroups(const State& state, const Motions& motions);

    std::vector<Group> groups_; // by slot
    std::vector<Edge> edges_;
};

} // namespace fulcrum::detail
