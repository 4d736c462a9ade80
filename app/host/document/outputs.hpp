// The rules for what may be written over. Every file that a user names for output passes here.
#pragma once

#include <filesystem>
#include <span>

namespace fulcrum::host {

/// What is about to be written, where that decides whether an old file may go.
enum class OutputKind : std::uint8_t {
    Other,
    Rube, ///< it may replace a R.U.B.E. file that Fulcrum has exported
};

/// Throws Error if `file` is one of `inputs`, another program's project, or a plugin.
void checkReplaceable(const std::filesystem::path& file,
                      std::span<const std::filesystem::path> inputs = {},
                      OutputKind kind = OutputKind::Other);

/// Copies a file to `NAME.bak`, which it returns. Throws Error if it cannot.
std::filesystem::path keepBackup(const std::filesystem::path& file);

} // namespace fulcrum::host
