// The direct solver, as the step calls it.
#pragma once

#include "solver/direct/layout.hpp"
#include "solver/factor/elimination.hpp"
#include "solver/motions.hpp"

#include <memory>

namespace fulcrum::detail {

/// It keeps nothing from one batch to the next but its memory.
class BatchSolver {
public:
    virtual ~BatchSolver() = default;

    // A step is start, then prepare and advance for each substep, then finish. If the batch has
    // company, that may change the velocities in `motions` between any two of them.
    virtual void start(State& state, Motions& motions, const Batch& batch) = 0;
    virtual void prepare() = 0;
    virtual void advance() = 0;
    /// Leaves the links' arrivals in `motions`.
    virtual void finish() = 0;

    /// Of all its batches, until someone takes them.
    std::vector<BreakEvent> breaks;
};

/// For a batch of one, which may have joints of any kind and contacts.
std::unique_ptr<BatchSolver> makeScalarSolver(const Eliminator<double>& eliminator);

} // namespace fulcrum::detail
