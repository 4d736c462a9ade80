#pragma once

#include "host/run/script.hpp"

#include <fulcrum/expression.hpp>
#include <fulcrum/property.hpp>

namespace fulcrum::host {

class Simulation;

/// A script, checked and bound to a scene. It holds handles, so it outlasts a change of name. It
/// has no state: see Reactions.
struct Logic {
    /// One of `scene.NAME`, by its place in its list.
    struct Own {
        bool formula = false;
        std::size_t index = 0;
    };
    using Touch = std::array<BodyId, 2>;
    using Source = std::variant<Path, Touch, Own>;

    struct Term {
        std::string text{};
        Expression expression;
        std::vector<Source> sources{}; ///< one for each of its inputs
    };

    /// What a path is given: `value`, or else what its terms come to, of which a vector has two.
    struct Write {
        Path path{};
        Value value{};
        std::vector<Term> terms{};
    };

    /// A formula or a rule. One that is not enabled has nothing.
    struct Entry {
        std::optional<Term> term{}; ///< a named formula's value, or a rule's condition
        std::vector<Write> writes{};
    };

    Script script{}; ///< as it was given
    std::vector<Entry> formulas{};
    std::vector<Entry> rules{};
    std::map<std::string, Own, std::less<>> names{}; ///< by their whole paths
    bool readsInput = false;                         ///< the keys or the mouse

    [[nodiscard]] std::optional<Own> find(const Path& path) const;
    [[nodiscard]] Field describe(Own own) const;
};

/// A formula or a rule that does not bind.
class BadEntry : public Error {
public:
    BadEntry(bool isRule, std::size_t place, const std::string& why);

    bool rule;
    std::size_t index;
    std::string cause;
};

/// Throws Error, naming the place, for a bad expression, an unknown path or a circle of formulas.
Logic bindScript(Script script, const Simulation& simulation);

/// With the names and the variables' values that the simulation has now. What depends on something
/// that has gone is no longer enabled.
Script presentScript(const Logic& logic, const Simulation& simulation);

/// For a copy of the scene with other handles. `counterpart` gives nothing for what that lacks.
Logic withHandles(Logic logic,
                  const std::function<std::optional<Subject>(const Subject&)>& counterpart);

} // namespace fulcrum::host
