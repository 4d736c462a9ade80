#include "cli/arguments.hpp"
#include "cli/scene_options.hpp"
#include "platform/terminal.hpp"

#include <csignal>
#include <cstdio>

namespace {

constexpr int failed = 1;
constexpr int badInput = 2;

int report(const char* message, int status) {
    std::fflush(stdout);
    fulcrum::host::printMessage(message);
    return status;
}

} // namespace

int main(int argc, char** argv) {
    // A write past the limit on a file's size then fails as any other does, and is cleaned up.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    try {
        const int status = fulcrum::cli::runCommand(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            return report("the output could not be written", failed);
        }
        return status;
    } catch (const fulcrum::Error& failure) {
        return report(failure.what(), badInput);
    } catch (const std::bad_alloc&) {
        return report("out of memory", failed);
    } catch (const std::exception& failure) {
        return report(failure.what(), failed);
    }
}
