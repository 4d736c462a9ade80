#pragma once

#include <fulcrum/sdk/plugin.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace fulcrum::host {

/// A scene's shared library, loaded in such a way that its file may be rebuilt meanwhile.
/// Whatever holds the plugin's code holds this too.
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
    struct Close {
        void operator()(void* handle) const;
    };

    std::filesystem::path file_;
    std::string name_;
    std::unique_ptr<void, Close> handle_;
    const sdk::Plugin* hooks_ = nullptr;
};

using SharedPlugin = std::shared_ptr<const PluginLibrary>;

/// Whether a name is a library's. Any other file is data, whatever it holds.
inline bool namesLibrary(const std::filesystem::path& file) { return file.extension() == ".so"; }

} // namespace fulcrum::host
