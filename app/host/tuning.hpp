#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace fulcrum::host {

/// A value that the user has changed, as text, which outlives the world and the plugin's code.
struct Tuned {
    std::string path{};
    std::string value{};
    friend bool operator==(const Tuned&, const Tuned&) = default;
};

/// In the order that they apply.
using Tuning = std::vector<Tuned>;
/// By the scene's key.
using Tunings = std::map<std::string, Tuning, std::less<>>;

/// Adds a value, in place of an earlier one of the same path.
void remember(Tuning& tuning, Tuned tuned);

} // namespace fulcrum::host
