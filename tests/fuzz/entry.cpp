// libFuzzer's entry points. The program's name, fuzz_NAME, picks the target.
#include "targets.hpp"

#include <cstdint>
#include <stdexcept>

namespace {

const fulcrum::fuzz::Target* chosenTarget = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
    for (const fulcrum::fuzz::Target& target : fulcrum::fuzz::targets()) {
        if (std::string_view((*argv)[0]).ends_with(target.name)) {
            chosenTarget = &target;
            return 0;
        }
    }
    throw std::logic_error("no fuzz target has this program's name");
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosenTarget->takes({reinterpret_cast<const char*>(data), size});
    return 0;
}
