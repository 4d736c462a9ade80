// Variables, formulas and rules as they are typed and saved. docs/rules.md gives their meaning.
#pragma once

#include <string>
#include <vector>

namespace fulcrum::host {

/// An entry that is not `enabled` is only kept: it may hold anything, and does nothing.
struct Script {
    static constexpr std::size_t mostEntries = 1000; ///< of each kind, and in one rule's `set`

    struct Variable {
        std::string name{};
        double value = 0;
        bool operator==(const Variable&) const = default;
    };

    /// It has a name or a path.
    struct Formula {
        std::string name{};
        std::string path{};
        std::string is{};
        std::string unit{}; ///< of a named one: only a label
        bool enabled = true;
        bool operator==(const Formula&) const = default;
    };

    struct Setting {
        std::string path{};
        std::string value{};
        bool operator==(const Setting&) const = default;
    };

    struct Rule {
        std::string when{};
        std::vector<Setting> set{};
        bool once = false;
        bool pause = false;
        bool enabled = true;
        bool operator==(const Rule&) const = default;
    };

    std::vector<Variable> variables{};
    std::vector<Formula> formulas{};
    std::vector<Rule> rules{};

    bool operator==(const Script&) const = default;
};

} // namespace fulcrum::host
