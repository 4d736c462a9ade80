#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show rainShow{.title = "Rain",
                        .place = 9,
                        .hint = "A thousand ragdolls are made, dropped on five floors and removed. "
                                "Zoom out to see them all.",
                        .make = workloads::rain,
                        .view = {{-127, -2}, {-57, 47}},
                        .script = workloads::rainScript};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::rainShow>)
