// What all the commands that simulate have in common.
#pragma once

#include "host/document/session.hpp"

namespace fulcrum::cli {

struct SceneOptions {
    std::string scene{};
    std::string layout{};
    std::vector<std::string> set{}; ///< PATH=VALUE
    std::vector<std::string> at{};  ///< SECONDS:PATH=VALUE
    unsigned threads = 0;
};

/// Simulated seconds, or steps if they are given.
struct Duration {
    double seconds = 0;
    std::optional<std::uint64_t> steps{};

    [[nodiscard]] bool over(const World& world) const;
};

/// The simulation could not go on, though its input was well formed. Exit status 1.
class Stopped : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Runs `action`, and puts the scene and the option in front of an Error that it throws.
void inOption(std::string_view scene, std::string_view option, std::string_view value,
              const std::function<void()>& action);

/// A PATH=VALUE, and the option that it came from.
struct Setting {
    std::string_view option{};
    std::string assignment{};
};

std::vector<Setting> settingsOf(const SceneOptions& options);
/// In order, except that parameters which rebuild the scene go first: they would undo the others.
void applySettings(host::Session& session, std::string_view scene, std::vector<Setting> settings);

/// Opens the scene, applies --set and schedules --at. Throws Error for any that does not fit.
void openScene(host::Session& session, const SceneOptions& options);
/// Throws Stopped if the world diverges, and Error if a plugin throws or an edit is refused.
void stepOrThrow(host::Session& session);
/// Steps to the end in that way, printing warnings. It keeps no snapshots.
void simulate(host::Session& session, const Duration& duration,
              const std::function<void()>& afterEachStep = {});
/// Prints warnings and errors to standard error.
void printNotices(const std::vector<host::Notice>& notices);

} // namespace fulcrum::cli
