#include "solver/direct/direct_solver.hpp"

#include "solver/direct/refinement.hpp"

namespace fulcrum::detail {
namespace {

constexpr std::size_t mostTasks = 32;
constexpr std::size_t membersPerTask = 32;

/// The lanes that take like substeps are solved together.
void stepAlone(BatchSolver& solver, State& state, Motions& motions, const Batch& whole) {
    std::array<std::uint8_t, Batch::mostLanes> halvings{};
    unsigned wanted = 0;
    for (std::size_t lane = 0; lane < std::min<std::size_t>(whole.count, halvings.size()); ++lane) {
        halvings[lane] = refine(state, whole.lanes[lane]);
        wanted |= 1U << halvings[lane];
    }
    for (; wanted != 0; wanted &= wanted - 1) {
        Batch batch{.halvings = static_cast<std::uint8_t>(std::countr_zero(wanted))};
        for (std::size_t lane = 0; lane < whole.count; ++lane) {
            if (halvings[lane] == batch.halvings) {
                batch.lanes[batch.count++] = whole.lanes[lane];
            }
        }
        std::ranges::fill(std::span(batch.lanes).subspan(batch.count), batch.lanes[0]);
        solver.start(state, motions, batch);
        for (int substep = 0; substep < state.def.substeps << batch.halvings; ++substep) {
            solver.prepare();
            solver.advance();
        }
        solver.finish();
    }
}

} // namespace

BatchSolver* DirectSolver::Solvers::take() {
    if (taken == made.size()) {
        made.push_back(make());
    }
    return made[taken++].get();
}

void DirectSolver::start(State& state, Motions& motions, std::span<const Batch> batches,
                         const Kernels& kernels, ThreadPool& pool) {
    if (lanes_.make != kernels.makeBatched) {
        scalar_ = {kernels.makeSingle};
        lanes_ = {kernels.makeBatched};
    }
    scalar_.taken = lanes_.taken = 0;
    alone_.clear();
    accompanied_.clear();
    for (const Batch& batch : batches) {
        (batch.company == Company::None ? alone_ : accompanied_).push_back({&batch});
    }
    // The batches of one task take turns with its solvers.
    const std::size_t share = alone_.size() / (pool.shared() ? mostTasks : 1) + 1;
    std::array<BatchSolver*, 2> own{};
    for (std::size_t i = 0; i < alone_.size(); ++i) {
        own = i % share == 0 ? decltype(own){} : own;
        const bool wide = alone_[i].batch->count > 1;
        BatchSolver*& solver = own[wide ? 1 : 0];
        alone_[i].solver = solver = solver != nullptr ? solver : (wide ? lanes_ : scalar_).take();
    }
    std::size_t members = 1;
    for (Job& job : accompanied_) {
        job.solver = (job.batch->count > 1 ? lanes_ : scalar_).take();
        members += job.batch->lanes[0].layout->members.size();
    }
    grain_ = 1 + membersPerTask * accompanied_.size() / members;

    pool.forEach(alone_.size(), share, [&](std::size_t i) {
        stepAlone(*alone_[i].solver, state, motions, *alone_[i].batch);
    });
    pool.forEach(accompanied_.size(), grain_, [&](std::size_t i) {
        accompanied_[i].solver->start(state, motions, *accompanied_[i].batch);
    });
}

void DirectSolver::run(void (BatchSolver::*stage)(), ThreadPool& pool) {
    pool.forEach(accompanied_.size(), grain_,
                 [&](std::size_t i) { (accompanied_[i].solver->*stage)(); });
}

void DirectSolver::takeBreaks(std::vector<BreakEvent>& breaks) {
    for (const auto& solver : std::span(scalar_.made).first(scalar_.taken)) {
        breaks.insert(breaks.end(), solver->breaks.begin(), solver->breaks.end());
        solver->breaks.clear();
    }
}

} // namespace fulcrum::detail
