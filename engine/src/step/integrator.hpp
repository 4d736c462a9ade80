// What a substep does to every body: forces, the warm start of its soft contacts, and its move.
//
// A contact's Jacobian is fixed for the step. So the warm start adds to a body just what its
// contacts have added in the last substep, and that needs no pass over the contacts.
#pragma once

#include "solver/plan/plan.hpp"

namespace fulcrum::detail {

class Integrator {
public:
    void start(const Motions& motions, const Plan& plan);
    /// Begins a substep, with the warm start if it is to `repeat` the last one's.
    void accelerate(Motions& motions, bool repeat, ThreadPool& pool);
    static void move(Motions& motions, double substep, ThreadPool& pool);

    /// Keeps what `work` does to links and to emerging bodies from counting as their contacts'.
    template <class Work> void aside(const Motions& motions, ThreadPool& pool, const Work& work) {
        flipShared(motions, pool);
        work();
        flipShared(motions, pool);
    }
    /// The same for all bodies, for whatever comes between now and the next substep.
    void close(const Motions& motions, ThreadPool& pool);

private:
    void flipShared(const Motions& motions, ThreadPool& pool);

    /// By slot: the velocity without the contacts' part. Once flipped, it is that part.
    std::vector<Motion> rests_;
    std::vector<float> touching_;       // by slot: 1 if it has soft contacts, and else 0
    std::vector<std::uint32_t> shared_; // those of them that something else moves too
    bool damped_ = false;               // any body is
    bool closed_ = false;
};

} // namespace fulcrum::detail
