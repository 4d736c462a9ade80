#include "platform/task.hpp"

namespace fulcrum::platform {
namespace {

thread_local Turns* currentTurns = nullptr;

} // namespace

Turns::Turns() { currentTurns = this; }

Turns::~Turns() { currentTurns = nullptr; }

Turns* Turns::current() { return currentTurns; }

void Turns::give(Turn::Clock::duration time) {
    const std::vector<const Work*> all = waiting_; // one that ends takes itself out
    for (const Work* work : all) {
        (*work)(Turn::Clock::now() + time / std::ssize(all));
    }
}

} // namespace fulcrum::platform
