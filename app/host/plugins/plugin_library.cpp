#include "host/plugins/plugin_library.hpp"

#include <fmt/core.h>

namespace fulcrum::host {

PluginLibrary::PluginLibrary(const std::filesystem::path& file)
    : file_(file), name_(file.stem().string()), library_(file) {
    using Entry = const sdk::Plugin* (*)();
    const auto entry = reinterpret_cast<Entry>(library_.symbol("fulcrumScene"));
    if (entry != nullptr) {
        call("fulcrumScene", [&] { hooks_ = entry(); });
    }
    if (hooks_ == nullptr) {
        throw Error(
            fmt::format("{}: it is not a scene plugin: it has no FULCRUM_SCENE", file.string()));
    }
    if (hooks_->abi != sdk::abi) {
        throw Error(fmt::format("{}: it was built for another ABI ({:x}, where this program has "
                                "{:x}); build it again with this version of Fulcrum",
                                file.string(), hooks_->abi, sdk::abi));
    }
}

void PluginLibrary::call(std::string_view hook, const std::function<void()>& code) const {
    // The exception's own code may be in the plugin, so it must not outlive this call.
    std::string cause;
    try {
        code();
        return;
    } catch (const std::exception& failure) {
        cause = failure.what();
    } catch (...) {
        cause = "it threw something that is not a std::exception";
    }
    throw Error(fmt::format("scene \"{}\" failed in {}(): {}", name_, hook, cause));
}

} // namespace fulcrum::host
