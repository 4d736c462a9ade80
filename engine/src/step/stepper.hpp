// The step, and all its working memory. None of this is world state: a new stepper gives the same
// results as one that has been running.
#pragma once

#include "collision/continuous.hpp"
#include "collision/narrow_phase.hpp"
#include "collision/padding.hpp"
#include "collision/pair_finder.hpp"
#include "solver/direct/direct_solver.hpp"
#include "solver/plan/review.hpp"
#include "step/bounce.hpp"
#include "step/contact_reports.hpp"
#include "step/depenetration.hpp"
#include "step/free_flight.hpp"
#include "step/integrator.hpp"
#include "step/surges.hpp"

namespace fulcrum::detail {

class Stepper {
public:
    Profile step(State& state, Execution execution);

private:
    /// What the parallel pass leaves for the serial ones to do about a body.
    struct Outcome {
        bool restless = false;
        bool kinematic = false;
    };

    /// The same, as lists for one task's bodies.
    struct alignas(64) Chores {
        std::vector<Placement> placements{};
        std::vector<std::uint32_t> fast{};
        std::vector<std::uint32_t> diverged{};
        std::vector<SetBack> setBacks{};
    };

    // step.cpp
    void loadBodies(State& state);
    void prepare(State& state, const Kernels& kernels);
    void substep(State& state, const Kernels& kernels, int number);

    // finish.cpp
    void reportContacts(State& state, const Kernels& kernels);
    void moveBodies(State& state);
    void moveSome(State& state, std::uint32_t first, std::uint32_t count, Chores& chores);
    Travel moveBody(State& state, Body& body, std::uint32_t slot, double perStep, Chores& chores);
    /// Returns whether the body may be about to leave its padded bounds.
    bool noteMove(State& state, std::uint32_t slot, const Travel& whole, Chores& chores);
    void refitBodies(State& state, std::span<const std::uint32_t> slots, Chores& chores);
    void stopTunnelling(State& state);
    void placeParts(State& state);
    void settle(State& state);
    void sleepIslands(State& state);

    ThreadPool pool_;
    Plan plan_;
    Review review_;
    DirectSolver direct_;
    Depenetration depenetration_;
    Integrator integrator_;
    Motions motions_;
    KernelInput input_;
    PairFinder finder_;
    NarrowPhase narrow_;
    std::vector<Surge> surges_;
    Bounces bounces_;
    FreeFlight freeFlight_;
    ContactReports reports_{Colours<ContactBlock>::mostReaders};
    std::vector<Travel> travels_; // this and the next two: by slot
    std::vector<Outcome> outcomes_;
    std::vector<std::uint8_t> restless_;
    std::vector<Chores> chores_;
};

} // namespace fulcrum::detail
