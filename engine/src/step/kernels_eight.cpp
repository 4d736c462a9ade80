// On x86-64 this file alone is compiled for AVX2.
#include "step/all_kernels.hpp"

namespace fulcrum::detail {

#if defined(__AVX2__)
namespace {

struct Eight {
    using Vector = float __attribute__((vector_size(32)));
    using Doubles = double __attribute__((vector_size(32)));
};

} // namespace

Kernels eightWideKernels() { return kernelsOf<Eight>(); }
#else
Kernels eightWideKernels() { return fourWideKernels(); }
#endif

} // namespace fulcrum::detail
