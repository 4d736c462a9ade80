// Puts tuned values back into a GDevelop project's file.
#pragma once

#include "gdevelop/events.hpp"

namespace fulcrum::formats::gdevelop {

/// What is kept of an import: where in the file each body and joint came from.
struct Origins {
    std::string text{};
    std::shared_ptr<const JsonDocument> document{};
    std::filesystem::path file{};
    LoadOptions options{};
    std::optional<Project> project{};
    Json layout{};
    std::vector<Instance> instances{}; ///< those that have bodies
    std::vector<JointOrigin> joints{};
    World world{};
};

Rewritten rewrittenProject(const Origins& origins, const World& tuned);

} // namespace fulcrum::formats::gdevelop
