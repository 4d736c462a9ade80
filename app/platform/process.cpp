#include "platform/process.hpp"

#include "text/unicode.hpp"

#include <csignal>

namespace fulcrum::platform {
namespace {

volatile std::sig_atomic_t signalled = 0;

void noteSignal(int /*signal*/) { signalled = 1; }

} // namespace

void printMessage(std::string_view message) {
    std::fprintf(stderr, "fulcrum: %s\n", text::printable(message).c_str());
}

void catchEndSignals() {
    static_cast<void>(std::signal(SIGINT, noteSignal));
    static_cast<void>(std::signal(SIGTERM, noteSignal));
#if defined(SIGHUP)
    static_cast<void>(std::signal(SIGHUP, noteSignal));
#endif
}

bool askedToEnd() { return signalled != 0; }

} // namespace fulcrum::platform
