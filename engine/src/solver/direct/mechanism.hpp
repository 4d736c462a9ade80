// The step of a batch: its links, joints and rigid contacts, in one system.
#pragma once

#include "base/prefetch.hpp"
#include "solver/direct/batch_solver.hpp"
#include "solver/direct/contact_rows.hpp"
#include "solver/direct/geometric_stiffness.hpp"
#include "solver/direct/newton.hpp"
#include "solver/direct/projection.hpp"
#include "solver/direct/sweeps.hpp"

namespace fulcrum::detail {

template <class Real> class Mechanism final : public BatchSolver {
    using Mask = MaskOf<Real>;

public:
    explicit Mechanism(const Eliminator<Real>& eliminator) {
        system_.factor.eliminator = eliminator;
    }

    void start(State& state, Motions& motions, const Batch& batch) override {
        state_ = &state;
        motions_ = &motions;
        batch_ = &batch;
        substep_ = 0;
        system_.layout = batch.lanes[0].layout;
        prefetch(state, batch);
        stiffness_.surplus = gather<Real>([&](std::size_t lane) { return double{ledgerOf(lane)}; });
        const Real spread = links_.load(state, motions, batch, scale_);
        joints_.each(
            [&](auto& rows) { scale_.radius = greater(scale_.radius, rows.load(state, batch)); });
        scale_.radius = greater(scale_.radius + spread, splat<Real>(leastRadius));
        joints_.hinges.stiffen();
        if constexpr (isScalar<Real>) {
            contacts_.load(state, batch.lanes[0]);
        }
        projection_.start(measure());
        stiffness_.measureTension();
    }

    void prepare() override {
        const bool accompanied = batch_->company != Company::None;
        if (accompanied && motions_->bouncing && links_.receiveShifts()) {
            joints_.measure();
        }
        links_.drift();
        if (accompanied) {
            links_.receive(false);
        }
        if constexpr (isScalar<Real>) {
            contacts_.aim();
        }
        joints_.each([](auto& rows) { rows.aim(); });
        if (isSteadied()) {
            stiffness_.addInertia(0);
        }
        system_.stale = true;
        isSwept() ? startSweeps(system_) : newton_.start();
        if (amongWide()) {
            if (!isSwept()) {
                newton_.solve(everyLane<Real>());
            }
            links_.send();
        }
    }

    void advance() override {
        if (amongWide()) {
            links_.receive(isSwept());
        }
        solve(everyLane<Real>());
        if (isSteadied()) {
            stiffness_.review([&](Mask lanes) { solve(lanes); });
        }
        move();
        projection_.mend(measure());
        if constexpr (isScalar<Real>) {
            if (const int left = state_->def.substeps * scale_.split - substep_; left > 0) {
                contacts_.renew(*state_, left * scale_.h);
            }
        }
        if (batch_->company != Company::None) {
            links_.send();
            links_.sendShifts();
        }
    }

    void finish() override {
        if (batch_->company != Company::None) {
            prefetch(*state_, *batch_);
        }
        if (amongWide()) {
            haveLastWord();
        }
        links_.store();
        joints_.each([&](auto& rows) { rows.store(projection_.conflict()); });
        if constexpr (isScalar<Real>) {
            *batch_->lanes[0].strained = contacts_.store(*state_, *motions_);
        }
        for (std::size_t lane = 0; lane < batch_->count; ++lane) {
            ledgerOf(lane) = static_cast<float>(laneOf(stiffness_.surplus, lane));
        }
    }

private:
    [[nodiscard]] bool amongWide() const { return batch_->company >= Company::Wide; }
    [[nodiscard]] bool isSwept() const { return batch_->company == Company::WideSwept; }
    [[nodiscard]] bool isFactored() const { return system_.layout->factored; }
    [[nodiscard]] bool isSteadied() const {
        return isFactored() && batch_->lanes[0].jointCount > 0;
    }
    [[nodiscard]] double now() const { return state_->time() + substep_ * scale_.h; }

    static void prefetch(const State& state, const Batch& batch) {
        const auto whole = [](const auto& record) {
            for (std::size_t at = 0; at < sizeof record; at += 64) {
                fetchLine(reinterpret_cast<const char*>(&record) + at);
            }
        };
        for (std::size_t lane = 0; lane < batch.count && batch.count > 1; ++lane) {
            const Assembly& assembly = batch.lanes[lane];
            for (std::size_t i = 0; i < assembly.layout->appearances.size(); ++i) {
                whole(state.bodies[assembly.bodies[i]]);
            }
            for (std::size_t i = 0; i < assembly.jointCount; ++i) {
                whole(state.hinges[assembly.ids[i]]);
            }
        }
    }

    /// An assembly's first joint keeps its surplus from step to step.
    float& ledgerOf(std::size_t lane) {
        const Assembly& assembly = batch_->lanes[lane];
        return assembly.jointCount > 0 ? state_->hinges[assembly.ids[0]].surplus : noLedger_;
    }

    void solve(Mask lanes) {
        if (!isSwept()) {
            newton_.solve(lanes);
        } else if (sweep(system_, lanes); isFactored()) {
            system_.hold(lanes);
        }
        system_.readImpulses();
    }

    /// Moves the links, takes back the speed that pushing out has added, and notes the loads.
    void move() {
        if constexpr (isScalar<Real>) {
            joints_.others.foresee();
        }
        links_.advance(scale_.h);
        ++substep_;
        if constexpr (isScalar<Real>) {
            if (!isFactored()) {
                joints_.others.relax();
                sweep(system_, true);
            } else if (contacts_.relax()) {
                newton_.amend(true);
                system_.readImpulses();
            }
            contacts_.tally();
        }
        tally(1);
        if constexpr (isScalar<Real>) {
            joints_.others.breakOverloaded(now(), breaks);
        }
    }

    void tally(double times) {
        joints_.each([&](auto& rows) { rows.tally(times); });
    }

    Misfit<Real> measure() {
        const Misfit<Real> misfit = joints_.measure();
        if constexpr (isScalar<Real>) {
            if (joints_.others.breakOverstretched(now(), breaks)) {
                return joints_.measure();
            }
        }
        return misfit;
    }

    /// Answers the wide solver's last pass. After an earlier one, the next substep does that.
    void haveLastWord() {
        links_.receive(!isFactored());
        if (isFactored()) {
            tally(-1);
            system_.hold(everyLane<Real>());
            system_.readImpulses();
            tally(1);
        }
    }

    System<Real> system_;
    Scale<Real> scale_;
    Links<Real> links_{system_};
    JointSet<Real> joints_{system_, scale_};
    IfScalar<Real, ContactRows> contacts_{system_, scale_};
    Newton<Real> newton_{system_};
    GeometricStiffness<Real> stiffness_{system_, scale_, joints_};
    Projection<Real> projection_{system_, scale_, joints_};

    State* state_ = nullptr;
    Motions* motions_ = nullptr;
    const Batch* batch_ = nullptr;
    int substep_ = 0;
    float noLedger_ = 0;
};

} // namespace fulcrum::detail
