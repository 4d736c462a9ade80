// A page loads no code. Each scene is linked in, and an empty file of its name stands for it.
#include "platform/shared_library.hpp"

#include "platform/web/linked_scenes.hpp"

#include <fulcrum/error.hpp>

namespace fulcrum::platform {

SharedLibrary::SharedLibrary(const std::filesystem::path& file)
    : handle_(linkedScene(file.stem().string()), [](void*) {}) {
    if (handle_.get() == nullptr) {
        throw Error(file.string() + ": a plugin cannot be loaded in a browser");
    }
}

void* SharedLibrary::symbol(const char* /*name*/) const { return handle_.get(); }

} // namespace fulcrum::platform
