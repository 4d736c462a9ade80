#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace fulcrum::host {

/// A change that the user has made to a scene's start, as text, which outlives the world and the
/// plugin's code. It is a value at a path or, with `VERB:SUBJECT` for its path, an edit: see
/// edits.hpp. Things go by the names that they have after the changes before it.
struct Tuned {
    std::string path{};
    std::string value{};

    [[nodiscard]] bool isEdit() const { return path.find(':') != std::string::npos; }
    friend bool operator==(const Tuned&, const Tuned&) = default;
};

/// In the order that they apply.
using Tuning = std::vector<Tuned>;
/// By the scene's key.
using Tunings = std::map<std::string, Tuning, std::less<>>;

/// Adds changes, in place of the earlier ones that they outdate.
void rememberAll(Tuning& tuning, const Tuning& changes);
void remember(Tuning& tuning, Tuned tuned);

/// `theirs`, with the values that have changed from `before` to `mine`.
Tunings mergedTunings(Tunings before, Tunings mine, Tunings theirs);

} // namespace fulcrum::host
