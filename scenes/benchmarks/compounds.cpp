#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show compoundsShow{.title = "Compounds",
                             .place = 5,
                             .hint = "3,000 bodies of two triangles each fall into a bin.",
                             .make = workloads::compounds,
                             .view = {{-50, -3}, {50, 112}}};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::compoundsShow>)
