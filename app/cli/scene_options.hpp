// What all the commands that simulate have in common.
#pragma once

#include "host/document/session.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"
#include "text/csv.hpp"
#include "text/unicode.hpp"

namespace fulcrum::cli {

struct SceneOptions {
    std::string scene{};
    host::ImportChoices choices{};
    std::vector<std::string> set{}; ///< PATH=VALUE
    std::vector<std::string> at{};  ///< SECONDS:PATH=VALUE
    unsigned threads = 0;
};

using host::Duration;

/// The command could not go on, though its input was well formed. Exit status 1.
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

/// A time as it is typed, in seconds. Throws Error unless it is finite, and 0 or more.
double parseTime(std::string_view text);

/// Where a command is to save the scene: in a new file, over its own, or nowhere.
struct Destination {
    std::filesystem::path file{};
    bool inPlace = false;

    /// Throws Error if it may not be written.
    void check(const host::Session& session) const;
    void save(host::Session& session) const;
};

/// Opens the scene, applies --set and schedules --at. Throws Error for any that does not fit.
void openScene(host::Session& session, const SceneOptions& options);
/// Steps to the end, printing warnings. It keeps no snapshots, and throws as Player::stepOrThrow.
void simulate(host::Session& session, const Duration& duration,
              const std::function<void()>& afterEachStep = {});
/// Prints warnings and errors to standard error.
void printNotices(const std::vector<host::Notice>& notices);
inline void printCsv(const text::CsvRow& row) {
    std::fputs(text::printableLines(text::csvLine(row, "nan")).c_str(), stdout);
}

} // namespace fulcrum::cli
