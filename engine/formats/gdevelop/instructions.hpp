// The conditions and actions that are followed. Each function throws Error, with the cause, where
// only the running game could tell.
#pragma once

#include "gdevelop/scope.hpp"

namespace fulcrum::formats::gdevelop {

/// An instruction that tests or sets an attribute.
struct AttributeRule {
    std::string_view type;
    Attribute attribute;
    std::size_t sign = 1; ///< the parameter that holds the operator
};

/// Whether conditions hold.
struct Verdict {
    bool holds = false;
    std::optional<Error> doubt{}; ///< if there is one, they may or may not
    std::string_view input{};     ///< the condition that failed, if it waits for the player
};

/// Throws nothing for what cannot be tested: the verdict says so.
Verdict testConditions(Json conditions, Scope& scope);
/// A raycast is the one condition that sets variables, to the point that it hits.
void doubtRaycast(const Instruction& condition, const Scope& scope, const std::string& cause);

/// Whether a condition holds. One on an object narrows the scope's picks.
bool testCondition(const Instruction& condition, Scope& scope);
/// Whether it waits for the player, who has done nothing yet in the first frame.
bool isInput(const Instruction& condition);
bool isSceneStart(const Instruction& condition);
/// Keeps the picked instances of the condition's object that pass, and says whether any do.
bool narrow(const Instruction& condition, Scope& scope,
            const std::function<bool(const Instance&)>& passes);

/// Nothing if the condition is not about a variable.
std::optional<bool> testVariable(const Instruction& condition, Scope& scope);
/// Whether the action was one that sets a variable.
bool setVariable(const Instruction& action, Scope& scope);
/// The same, but it makes that variable unknown.
bool doubtVariable(const Instruction& action, const Scope& scope, const std::string& cause);

/// Whether any instance is picked, or nothing if the instruction is not one that picks.
std::optional<bool> pickInstances(const Instruction& instruction, Scope& scope);
/// Whether the action was one that creates, deletes, moves, turns, sizes or flips instances.
bool placeInstances(const Instruction& action, Scope& scope);

inline constexpr std::string_view externalLayoutAction =
    "BuiltinExternalLayouts::CreateObjectsFromExternalLayout";

} // namespace fulcrum::formats::gdevelop
