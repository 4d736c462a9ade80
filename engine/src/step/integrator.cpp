#include "step/integrator.hpp"

#include <bit>

namespace fulcrum::detail {
namespace {

constexpr std::size_t motionsPerTask = 1024;

using Floats = float __attribute__((vector_size(16)));

Floats floatsOf(const Motion& motion) { return std::bit_cast<Floats>(motion); }
Motion motionFrom(Floats floats) { return std::bit_cast<Motion>(floats); }

void flip(Motion& rest, const Motion& velocity) {
    rest = motionFrom(floatsOf(velocity) - floatsOf(rest));
}

} // namespace

void Integrator::start(const Motions& motions, const Plan& plan) {
    const auto count = static_cast<std::uint32_t>(motions.velocities.size());
    rests_.resize(count);
    touching_.resize(count);
    shared_.clear();
    damped_ = false;
    const bool anyRigid = !plan.rigidPairs.empty();
    for (std::uint32_t slot = 1; slot < count; ++slot) {
        const bool touches = plan.contacts.degree(slot) > 0 && !(anyRigid && plan.isRigid(slot));
        damped_ |= motions.standings[slot].damped;
        touching_[slot] = touches ? 1 : 0;
        if ((motions.standings[slot].jointed || motions.standings[slot].emerging) && touches) {
            shared_.push_back(slot);
        }
    }
}

void Integrator::accelerate(Motions& motions, bool repeat, ThreadPool& pool) {
    const bool closed = std::exchange(closed_, false);
    pool.forBlocks(rests_.size(), motionsPerTask, [&](std::size_t begin, std::size_t end) {
        Motion* velocities = motions.velocities.data();
        Motion* rests = rests_.data();
        const Motion* decays = damped_ ? motions.decays.data() : nullptr;
        const Motion* gains = motions.gains.data();
        const float* touching = touching_.data();
        for (std::size_t slot = begin; slot < end; ++slot) {
            const Floats before = floatsOf(velocities[slot]);
            const Floats free = (decays != nullptr ? floatsOf(decays[slot]) * before : before) +
                                floatsOf(gains[slot]);
            const Floats part = closed ? floatsOf(rests[slot]) : before - floatsOf(rests[slot]);
            velocities[slot] = motionFrom(repeat ? free + touching[slot] * part : free);
            rests[slot] = motionFrom(free);
        }
    });
}

void Integrator::move(Motions& motions, double substep, ThreadPool& pool) {
    pool.forBlocks(motions.shifts.size(), motionsPerTask, [&](std::size_t begin, std::size_t end) {
        const auto h = static_cast<float>(substep);
        const Motion* velocities = motions.velocities.data();
        Motion* shifts = motions.shifts.data();
        for (std::size_t slot = begin; slot < end; ++slot) {
            shifts[slot] = motionFrom(floatsOf(shifts[slot]) + h * floatsOf(velocities[slot]));
        }
    });
}

void Integrator::close(const Motions& motions, ThreadPool& pool) {
    pool.forEach(rests_.size(), motionsPerTask,
                 [&](std::size_t slot) { flip(rests_[slot], motions.velocities[slot]); });
    closed_ = true;
}

void Integrator::flipShared(const Motions& motions, ThreadPool& pool) {
    pool.forEach(shared_.size(), motionsPerTask,
                 [&](std::size_t i) { flip(rests_[shared_[i]], motions.velocities[shared_[i]]); });
}

} // namespace fulcrum::detail
