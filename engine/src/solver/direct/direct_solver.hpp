// Runs a step's batches, on as many threads as there are.
#pragma once

#include "base/thread_pool.hpp"
#include "solver/direct/batch_solver.hpp"

namespace fulcrum::detail {

class DirectSolver {
public:
    /// Takes the batches that have no company through their whole step, while they are in the
    /// cache, and starts the others.
    void start(State& state, Motions& motions, std::span<const Batch> batches,
               const Kernels& kernels, ThreadPool& pool);
    /// Does a stage of the batches that have company.
    void run(void (BatchSolver::*stage)(), ThreadPool& pool);
    /// Moves the step's breaks to the end of a list.
    void takeBreaks(std::vector<BreakEvent>& breaks);

private:
    struct Solvers {
        MakeSolver make = nullptr;
        std::vector<std::unique_ptr<BatchSolver>> made{};
        std::size_t taken = 0;

        BatchSolver* take();
    };

    struct Job {
        const Batch* batch = nullptr;
        BatchSolver* solver = nullptr;
    };

    Solvers scalar_;
    Solvers lanes_;
    std::vector<Job> alone_;
    std::vector<Job> accompanied_;
    std::size_t grain_ = 1;
};

} // namespace fulcrum::detail
