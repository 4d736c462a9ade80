#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show largePyramidShow{
    .title = "Large pyramid",
    .place = 0,
    .hint = "5,050 boxes that never sleep: 14,950 contacts in one pile. Pull one out of the foot.",
    .make = workloads::largePyramid,
    .view = {{-58, -3}, {58, 103}}};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::largePyramidShow>)
