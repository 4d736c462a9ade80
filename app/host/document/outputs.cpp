#include "host/document/outputs.hpp"

#include "platform/files.hpp"
#include "platform/shared_library.hpp"

#include <fulcrum/files.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace fulcrum::host {
namespace {

/// Only an export from scratch writes this key. One of a user's own file adds none.
bool isOwnRubeExport(const std::filesystem::path& file) {
    const auto root = nlohmann::json::parse(readFile(file), nullptr, false);
    return root.contains("writtenBy") && root["writtenBy"] == "Fulcrum";
}

} // namespace

void checkReplaceable(const std::filesystem::path& file,
                      std::span<const std::filesystem::path> inputs, OutputKind kind) {
    std::error_code absent;
    // As the write will find it, for which "nowhere/../a.json" is "a.json".
    const std::filesystem::path target = std::filesystem::weakly_canonical(file, absent);
    if (!std::filesystem::is_regular_file(target, absent)) {
        return;
    }
    const auto refuse = [&](std::string_view what) {
        throw Error(fmt::format(
            "{}: the output would replace {}, which is never written over; choose another name",
            file.string(), what));
    };
    if (std::ranges::any_of(inputs,
                            [&](const auto& input) { return platform::sameFile(target, input); })) {
        refuse("the scene itself or a file that was read with it");
    }
    if (platform::namesLibrary(target)) {
        refuse("a library");
    }
    const std::string_view owner = foreignOwner(target);
    if (!owner.empty() &&
        !(kind == OutputKind::Rube && owner == "R.U.B.E." && isOwnRubeExport(target))) {
        refuse(fmt::format("a {} file", owner));
    }
}

std::filesystem::path keepBackup(const std::filesystem::path& file) {
    std::filesystem::path backup = file.string() + ".bak";
    checkReplaceable(backup, {&file, 1});
    writeFileAtomically(backup, readFile(file));
    std::error_code unsupported;
    std::filesystem::permissions(backup, std::filesystem::status(file).permissions(), unsupported);
    return backup;
}

} // namespace fulcrum::host
