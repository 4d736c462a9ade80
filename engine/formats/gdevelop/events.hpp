// GDevelop stores no joints: events make them. This follows a layout's events through the first
// frame, as far as the files alone decide them. Whatever it does not follow makes all that it could
// have changed unknown, and reading the unknown throws, so that nothing is built on a stale value.
#pragma once

#include "gdevelop/level.hpp"

namespace fulcrum::formats::gdevelop {

struct JointOrigin {
    JointId joint{};
    Json action{};       ///< that made it
    std::string label{}; ///< of that action
};

/// Runs the events, builds the level's bodies and joints, binds its keys, and reports what it has
/// to pass over.
std::vector<JointOrigin> runFirstFrame(const Project& project, Json layout, Level& level,
                                       Import& import);

} // namespace fulcrum::formats::gdevelop
