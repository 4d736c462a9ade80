// On x86-64 this file alone is compiled for AVX-512. It has eight lanes too: the gain is from masks
// and twice the registers, and sixteen lanes would only wait for memory.
#include "step/all_kernels.hpp"

namespace fulcrum::detail {

#if defined(__AVX512VL__)
namespace {

struct Masked {
    using Vector = float __attribute__((vector_size(32)));
    using Doubles = double __attribute__((vector_size(32)));
};

} // namespace

Kernels maskedKernels() { return kernelsOf<Masked>(); }
#else
Kernels maskedKernels() { return eightWideKernels(); }
#endif

} // namespace fulcrum::detail
