#include "host/analysis/pinned_run.hpp"

namespace fulcrum::host {

bool PinnedRun::goTo(double time) {
    const std::uint64_t step = timeline_.stepAt(time);
    if (step > timeline_.lastStep() || step >= failsAt_) {
        return false;
    }
    try {
        timeline_.seek(simulation_, step);
    } catch (const Error&) {
        failsAt_ = step; // its plugin threw on the way
        return false;
    }
    return true;
}

} // namespace fulcrum::host
