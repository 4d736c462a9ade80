#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show spinnerShow{
    .title = "Spinner",
    .place = 6,
    .hint = "A bar stirs 6,076 capsules, discs and boxes, which start on top of one another.",
    .make = workloads::spinner,
    .view = {{-42, -10}, {42, 74}}};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::spinnerShow>)
