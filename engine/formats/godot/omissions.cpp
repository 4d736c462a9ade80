// The report of what a scene has besides physics and pictures.
#include "godot/level.hpp"

#include "common/differences.hpp"

#include <fmt/core.h>

#include <set>

namespace fulcrum::formats::godot {
namespace {

std::string_view omissionOf(const Node& node) {
    if (node.type == "AnimationPlayer" || node.type == "AnimationTree" || node.type == "Tween") {
        return "animations do not play, so what they move stands still";
    }
    if (node.type == "PhysicalBone2D" && node["simulate_physics"].source == "true") {
        return "each starts where its node is; the game first moves it to its Bone2D";
    }
    if (node.type == "RemoteTransform2D" || node.type == "PathFollow2D") {
        return "it moves nothing here";
    }
    const bool unused = node.role == Role::Other || node.role == Role::Control ||
                        (node.role == Role::Plain && node.type != "Node");
    return unused ? "left out: only bodies, joints, tiles and sprites are imported" : "";
}

} // namespace

void reportOmissions(Level& level) {
    // One line for each script and each type, since a level has hundreds of instances.
    std::map<std::string, std::set<std::string_view>> scripts;
    std::map<std::pair<std::string_view, std::string_view>, std::set<std::string_view>> others;
    for (const Node* node : level.tree.nodes()) {
        if (const Variant script = (*node)["script"]) {
            scripts[Project::pathIn(script)].insert(node->name);
        }
        if (const std::string_view reason = omissionOf(*node); !reason.empty()) {
            others[{node->type, reason}].insert(node->name);
        }
    }
    const auto listed = [](const std::set<std::string_view>& names) {
        std::vector<std::string> all;
        std::ranges::transform(names, std::back_inserter(all), cited);
        return someOf(all);
    };
    for (const auto& [path, names] : scripts) {
        level.import.report(path.empty() ? "a built-in script" : "script " + jsonString(path),
                            fmt::format("not run, on {}", listed(names)));
    }
    for (const auto& [kind, names] : others) {
        level.import.report(fmt::format("{} {}", kind.first, listed(names)), kind.second);
    }
}

} // namespace fulcrum::formats::godot
