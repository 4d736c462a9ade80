#include "cli/commands.hpp"

namespace {

constexpr int failed = 1;
constexpr int badInput = 2;

int report(const char* message, int status) {
    std::fflush(stdout);
    fulcrum::platform::printMessage(message);
    return status;
}

} // namespace

int main(int argc, char** argv) {
    fulcrum::platform::prepareProcess();
    try {
        const int status = fulcrum::cli::runCommand(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            return report("the output could not be written", failed);
        }
        return status;
    } catch (const fulcrum::host::Diverged& failure) {
        return report(failure.what(), failed);
    } catch (const fulcrum::Error& failure) {
        return report(failure.what(), badInput);
    } catch (const std::bad_alloc&) {
        return report("out of memory", failed);
    } catch (const std::exception& failure) {
        return report(failure.what(), failed);
    }
}
