#pragma once

namespace fulcrum::cli {

/// Runs the command that the arguments name, and returns its exit status.
int runCommand(int argc, const char* const* argv);

} // namespace fulcrum::cli
