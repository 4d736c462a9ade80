#include "solver/direct/mechanism.hpp"

namespace fulcrum::detail {

std::unique_ptr<BatchSolver> makeScalarSolver(const Eliminator<double>& eliminator) {
    return std::make_unique<Mechanism<double>>(eliminator);
}

} // namespace fulcrum::detail
