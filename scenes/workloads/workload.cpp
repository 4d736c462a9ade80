#include "everyday.hpp"

namespace fulcrum::workloads {
namespace {

Entry atFullSize(std::string_view name, Maker make) {
    return {name, [make] { return make(1); }};
}

} // namespace

std::vector<Entry> box2dSuite() {
    return {
        atFullSize("large_pyramid", largePyramid),
        atFullSize("many_pyramids", manyPyramids),
        atFullSize("joint_grid", jointGrid),
        atFullSize("tumbler", tumbler),
        atFullSize("smash", smash),
        atFullSize("compounds", compounds),
        atFullSize("spinner", spinner),
        atFullSize("washer", washer),
        atFullSize("junkyard", junkyard),
        atFullSize("rain", rain),
    };
}

std::vector<Entry> variedSuite() {
    return {
        atFullSize("mixed_shapes", mixedShapes), atFullSize("sand", sand),
        atFullSize("short_chains", shortChains), atFullSize("level_chains", levelChains),
        atFullSize("sparse_world", sparseWorld), atFullSize("ten_loose", tenLoose),
        atFullSize("ten_jointed", tenJointed),
    };
}

std::vector<Entry> everydaySuite(std::uint64_t seed) {
    const auto timed = [seed](std::string_view name, Workload (*make)(Dice)) {
        return Entry{name, [seed, make] {
                         Workload scene = make(Dice(seed));
                         scene.world.sleep = false;
                         scene.steps = 180;
                         scene.untimedSteps = 0;
                         return scene;
                     }};
    };
    return {
        timed("few_dolls", fewDolls),         timed("doll_heap", dollHeap),
        timed("tangled_dolls", tangledDolls), timed("pressed_dolls", pressedDolls),
        timed("dropped_chain", droppedChain), timed("long_chain", longChain),
        timed("folding_rules", foldingRules), timed("cloth", cloth),
        timed("rope_net", ropeNet),           timed("slack_track", slackTrack),
        timed("tight_track", tightTrack),     timed("overlapping_rider", overlappingRider),
    };
}

JointDef jointOf(const Link& link, BodyId a, BodyId b) {
    return {.kind = std::visit([](const auto& kind) { return JointKind(kind); }, link.kind),
            .bodyA = a,
            .bodyB = b,
            .anchor = link.joinsOrigins() ? std::nullopt : std::optional(link.anchor),
            .ignore = link.ignore};
}

} // namespace fulcrum::workloads
