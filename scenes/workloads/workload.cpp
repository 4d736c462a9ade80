#include "workload.hpp"

namespace fulcrum::workloads {

std::span<const Entry> box2dSuite() {
    static constexpr std::array<Entry, 10> suite{{
        {"large_pyramid", largePyramid},
        {"many_pyramids", manyPyramids},
        {"joint_grid", jointGrid},
        {"tumbler", tumbler},
        {"smash", smash},
        {"compounds", compounds},
        {"spinner", spinner},
        {"washer", washer},
        {"junkyard", junkyard},
        {"rain", rain},
    }};
    return suite;
}

std::span<const Entry> variedSuite() {
    static constexpr std::array<Entry, 6> suite{{
        {"mixed_shapes", mixedShapes},
        {"sand", sand},
        {"short_chains", shortChains},
        {"sparse_world", sparseWorld},
        {"ten_loose", tenLoose},
        {"ten_jointed", tenJointed},
    }};
    return suite;
}

JointDef jointOf(const Hinge& hinge, BodyId a, BodyId b) {
    return {.kind = hinge.pivot, .bodyA = a, .bodyB = b, .anchor = hinge.anchor, .ignore = true};
}

} // namespace fulcrum::workloads
