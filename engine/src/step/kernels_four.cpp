#include "step/all_kernels.hpp"

namespace fulcrum::detail {
namespace {

struct Four {
    using Vector = float __attribute__((vector_size(16)));
    using Doubles = double __attribute__((vector_size(16)));
};

} // namespace

Kernels fourWideKernels() { return kernelsOf<Four>(); }

} // namespace fulcrum::detail
