#include "benchmark.hpp"

namespace fulcrum::kit {
namespace {

constexpr Show manyPyramidsShow{
    .title = "Many pyramids",
    .place = 1,
    .hint = "22,000 boxes in 400 piles. Switch Sleep on, and watch the step's time fall.",
    .make = workloads::manyPyramids};

} // namespace
} // namespace fulcrum::kit

FULCRUM_SCENE(fulcrum::kit::BenchmarkScene<fulcrum::kit::manyPyramidsShow>)
