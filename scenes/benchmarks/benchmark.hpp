// Opens a workload in the testbed. All the code is compiled once, in workloads/show.cpp.
#pragma once

#include "kit.hpp"
#include "workloads/workload.hpp"

#include <fulcrum/sdk.hpp>

namespace fulcrum::kit {

struct Show {
    std::string_view title;
    int place; ///< in its group
    std::string_view hint;
    workloads::Maker make;
    Bounds view{}; ///< everything, if it is empty
    workloads::Script script = nullptr;
};

struct Benchmark {
    double size = 1;
    int nextCue = 0;

    void declare(sdk::Parameters& parameters);
    void build(const Show& show, World& world) const;
    static void present(const Show& show, sdk::Panel& panel);
    void step(const Show& show, World& world);
};

template <const Show& show> struct BenchmarkScene {
    static constexpr sdk::Info info{.title = show.title,
                                    .group = groups::benchmarks.name,
                                    .order = groups::benchmarks.order + show.place,
                                    .hint = show.hint};

    Benchmark benchmark{};

    void declare(sdk::Parameters& parameters) { benchmark.declare(parameters); }
    void build(World& world) const { benchmark.build(show, world); }
    static void present(const World& /*world*/, sdk::Panel& panel) {
        Benchmark::present(show, panel);
    }
    void step(World& world, const sdk::Input& /*input*/) { benchmark.step(show, world); }
};

} // namespace fulcrum::kit
