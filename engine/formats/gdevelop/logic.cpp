// Lists of conditions, and "and", "or" and "not". Each holds, fails or is in doubt.
#include "gdevelop/instructions.hpp"

namespace fulcrum::formats::gdevelop {
namespace {

Verdict testOne(Json json, Scope& scope);

/// Picks all of each object that a condition names, at any depth.
void declareWithin(Json json, Scope& scope) {
    const Instruction condition(json);
    scope.declare(condition);
    for (const Json child : enabledIn(condition.children)) {
        declareWithin(child, scope);
    }
}

/// Each alternative starts from the same picks, and those that hold pool what they keep.
Verdict testAny(Json alternatives, Scope& scope) {
    Verdict any;
    std::map<std::string_view, Picks> pooled;
    for (const Json json : enabledIn(alternatives)) {
        Scope named{.level = scope.level, .work = scope.work};
        declareWithin(json, named);
        Scope own = scope.copy();
        const Verdict one = testOne(json, own);
        any.holds = any.holds || one.holds;
        any.doubt = one.doubt ? one.doubt : any.doubt;
        scope.pickedAtRandom = own.pickedAtRandom;
        for (const auto& [object, all] : named.picks) {
            Picks& pool = pooled[object];
            const Picks& kept = own.picks[object];
            if (one.doubt || (one.holds && !kept.doubt.empty())) {
                pool.doubt = one.doubt ? Unknown::causeOf(*one.doubt) : kept.doubt;
            }
            const std::set<Instance*> present(pool.instances.begin(), pool.instances.end());
            std::ranges::copy_if(
                kept.instances, std::back_inserter(pool.instances),
                [&](Instance* each) { return one.holds && !present.contains(each); });
        }
    }
    for (auto& [object, pool] : pooled) {
        scope.picks[object] = std::move(pool);
    }
    return any.holds ? Verdict{.holds = true} : any;
}

Verdict testOne(Json json, Scope& scope) {
    const Instruction condition(json);
    scope.work->spend(10);
    if (condition.type == "BuiltinCommonInstructions::Or") {
        return testAny(condition.children, scope);
    }
    if (condition.type == "BuiltinCommonInstructions::And") {
        return testConditions(condition.children, scope);
    }
    if (condition.type == "BuiltinCommonInstructions::Not") {
        declareWithin(json, scope);
        const Verdict all = testConditions(condition.children, scope);
        return {.holds = !all.holds && !all.doubt, .doubt = all.doubt};
    }
    scope.declare(condition);
    try {
        return {.holds = testCondition(condition, scope),
                .input = isInput(condition) ? condition.type : std::string_view{}};
    } catch (const Error& error) {
        scope.current = nullptr;
        doubtRaycast(condition, scope, Unknown::causeOf(error));
        return {.doubt = Error(Unknown::causeOf(error))};
    }
}

} // namespace

/// One that cannot be tested would only narrow the picks, so a later one can still rule out all.
Verdict testConditions(Json conditions, Scope& scope) {
    std::optional<Error> doubt;
    for (const Json json : enabledIn(conditions)) {
        const Verdict one = testOne(json, scope);
        const bool choosy =
            Instruction(json).isOneOf({"PickNearest", "AjoutHasard", "PickRandomInstance",
                                       "NbObjet", "PickedInstancesCount"});
        if (doubt && choosy) { // these depend on just which are picked
            break;
        }
        if (!one.holds && !one.doubt) {
            if (doubt) { // the game may have stopped at that one, which matters after a "not"
                for (auto& [object, some] : scope.picks) {
                    some.doubt = doubt->what();
                }
            }
            return one;
        }
        doubt = doubt ? doubt : one.doubt;
    }
    return {.holds = !doubt, .doubt = doubt};
}

void doubtRaycast(const Instruction& condition, const Scope& scope, const std::string& cause) {
    if (condition.type.starts_with("Raycast")) {
        for (const std::size_t index : {5U, 6U}) {
            const std::string key = fixedKey(condition[index]);
            scope.holderOf(key).doubt(key, cause);
            scope.scene->doubt(key, cause);
        }
    }
}

} // namespace fulcrum::formats::gdevelop
