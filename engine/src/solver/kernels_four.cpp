#include "solver/contact_passes.hpp"

namespace fulcrum::detail {
namespace {

struct Four {
    using Vector = float __attribute__((vector_size(16)));
};

} // namespace

Kernels fourWideKernels() { return ContactLanes<Four>::kernels(); }

} // namespace fulcrum::detail
