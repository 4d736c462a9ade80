#pragma once

#include <fulcrum/error.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace fulcrum::host {

/// A sentence for the user.
struct Notice {
    enum class Level : std::uint8_t { Info, Warning, Error };

    Level level = Level::Info;
    std::string text{};
};

/// Those that have not been shown yet.
class Notices {
public:
    void inform(std::string text) { all_.push_back({Notice::Level::Info, std::move(text)}); }
    void warn(std::string text) { all_.push_back({Notice::Level::Warning, std::move(text)}); }
    void fail(std::string text) { all_.push_back({Notice::Level::Error, std::move(text)}); }
    /// Runs `action`. An Error that it throws becomes a notice, and then this returns false.
    bool attempt(const std::function<void()>& action) {
        try {
            action();
            return true;
        } catch (const Error& failure) {
            fail(failure.what());
            return false;
        }
    }
    std::vector<Notice> take() { return std::exchange(all_, {}); }

private:
    std::vector<Notice> all_;
};

} // namespace fulcrum::host
