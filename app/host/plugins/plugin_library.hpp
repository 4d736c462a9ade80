#pragma once

#include "platform/shared_library.hpp"

#include <fulcrum/sdk/plugin.hpp>

#include <functional>

namespace fulcrum::host {

/// A scene's shared library. Whatever holds the plugin's code holds this too.
class PluginLibrary {
public:
    /// Throws Error for a file that is missing, is no plugin, or was built for another ABI.
    explicit PluginLibrary(const std::filesystem::path& file);

    [[nodiscard]] const sdk::Plugin& hooks() const { return *hooks_; }
    /// The file's name, less its extension.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

    /// Runs the plugin's code. Whatever that throws becomes an Error that names scene and hook.
    void call(std::string_view hook, const std::function<void()>& code) const;

private:
    std::filesystem::path file_;
    std::string name_;
    platform::SharedLibrary library_;
    const sdk::Plugin* hooks_ = nullptr;
};

using SharedPlugin = std::shared_ptr<const PluginLibrary>;

} // namespace fulcrum::host
