// The conditions that the files alone decide in the first frame.
#include "gdevelop/instructions.hpp"

namespace fulcrum::formats::gdevelop {
namespace {

constexpr std::array<AttributeRule, 13> attributeTests{{
    {"PosX", Attribute::X},
    {"PosY", Attribute::Y},
    {"CenterX", Attribute::CentreX},
    {"CenterY", Attribute::CentreY},
    {"Angle", Attribute::Angle},
    {"Width", Attribute::Width},
    {"Height", Attribute::Height},
    {"ScaleWidth", Attribute::ScaleX},
    {"ScaleHeight", Attribute::ScaleY},
    {"Animation", Attribute::Animation},
    {"ResizableCapability::ResizableBehavior::Width", Attribute::Width, 2},
    {"ResizableCapability::ResizableBehavior::Height", Attribute::Height, 2},
    {"AnimatableCapability::AnimatableBehavior::Index", Attribute::Animation, 2},
}};

[[noreturn]] void refuseCondition(const Instruction& condition) {
    throw Error("only the running game can test " + cited(condition.type));
}

/// With the operator at `sign` and the operand after it.
bool meets(double value, const Instruction& condition, std::size_t sign, const Scope& scope) {
    return compared(value, condition[sign], evaluateNumber(condition[sign + 1], scope));
}

std::string animationName(const Instance& instance) {
    const auto index = static_cast<std::size_t>(instance.get(Attribute::Animation));
    const Json all = instance.definition["animations"];
    return std::string(index < all.size() ? all.at(index)["name"].text() : "");
}

/// Keeps the instances of both objects that are in a pair that passes. Inverted, it keeps those of
/// the first that are in none. With no test, no pair passes.
bool narrowPairs(const Instruction& condition, Scope& scope,
                 const std::function<bool(const Instance&, const Instance&)>& passes) {
    const std::string_view second = condition[condition.type.starts_with("Physics2::") ? 2 : 1];
    const auto firsts = passes ? scope.picked(condition[0]) : std::vector<Instance*>{};
    const std::vector<Instance*> seconds = scope.picked(second);
    scope.work->spend(firsts.size() * seconds.size());
    std::set<const Instance*> paired;
    for (const Instance* one : firsts) {
        for (const Instance* other : seconds) {
            if (one != other && passes(*one, *other)) {
                paired.insert({one, other});
            }
        }
    }
    const auto isPaired = [&](const Instance& instance) { return paired.contains(&instance); };
    if (!condition.inverted) {
        for (const std::string_view object : scope.level->objectsOf(second)) {
            std::erase_if(scope.picks[object].instances,
                          [&](const Instance* instance) { return !isPaired(*instance); });
        }
    }
    return narrow(condition, scope, isPaired);
}

std::optional<bool> testPairs(const Instruction& condition, Scope& scope) {
    if (condition.type == "Distance") {
        const double reach = std::abs(evaluateNumber(condition[2], scope));
        return narrowPairs(condition, scope, [&](const Instance& a, const Instance& b) {
            return length(a.centreInScene() - b.centreInScene()) <= reach;
        });
    }
    if (condition.isOneOf({"CollisionNP", "Collision"})) { // known only of what is clearly apart
        return narrowPairs(condition, scope, [&](const Instance& a, const Instance& b) {
            if (a.bounds().overlaps(b.bounds())) {
                refuseCondition(condition);
            }
            return false;
        });
    }
    return std::nullopt;
}

std::optional<bool> testInstances(const Instruction& condition, Scope& scope) {
    const auto each = [&](const std::function<bool(const Instance&)>& passes) {
        return narrow(condition, scope, passes);
    };
    const auto test = std::ranges::find(attributeTests, condition.type, &AttributeRule::type);
    if (test != attributeTests.end()) {
        return each([&](const Instance& instance) {
            return meets(instance.get(test->attribute), condition, test->sign, scope);
        });
    }
    if (condition.isOneOf({"AnimationName", "AnimatableCapability::AnimatableBehavior::Name"})) {
        const bool older = condition.type == "AnimationName";
        return each([&](const Instance& instance) {
            return compared(animationName(instance), older ? "=" : condition[2],
                            evaluateText(condition[older ? 1 : 3], scope));
        });
    }
    // The world takes no step in the first frame, so nothing has touched or been loaded.
    if (condition.type.starts_with("Physics2::Collision")) {
        return narrowPairs(condition, scope, {});
    }
    if (condition.type.starts_with("Physics2::JointReaction")) {
        return each([&](const Instance&) { return meets(0, condition, 3, scope); });
    }
    return testPairs(condition, scope);
}

std::optional<bool> testCount(const Instruction& condition, const Scope& scope) {
    std::size_t count = 0;
    if (condition.type == "SceneInstancesCount") {
        count = Scope{.level = scope.level, .work = scope.work}.picked(condition[1]).size();
    } else if (condition.isOneOf({"NbObjet", "PickedInstancesCount"})) {
        for (const std::string_view object : scope.level->objectsOf(condition[0])) {
            count += scope.picks.contains(object) ? scope.pickedOfObject(object).size() : 0;
        }
    } else {
        return std::nullopt;
    }
    return meets(static_cast<double>(count), condition,
                 condition.type == "SceneInstancesCount" ? 2 : 1, scope);
}

/// Before it is inverted.
std::optional<bool> testScene(const Instruction& condition, const Scope& scope) {
    // "Trigger once" looks only at the frame before, so it holds all through the first.
    if (isSceneStart(condition) ||
        condition.isOneOf(
            {"Toujours", "BuiltinCommonInstructions::Always", "BuiltinCommonInstructions::Once"})) {
        return true;
    }
    if (isInput(condition) || condition.isOneOf({"SceneJustResumed", "HasGameJustResumed"})) {
        return false;
    }
    if (condition.isOneOf({"Egal", "BuiltinCommonInstructions::CompareNumbers"})) {
        return meets(evaluateNumber(condition[0], scope), condition, 1, scope);
    }
    if (condition.isOneOf({"StrEqual", "BuiltinCommonInstructions::CompareStrings"})) {
        return compared(evaluateText(condition[0], scope), condition[1],
                        evaluateText(condition[2], scope));
    }
    // A timer is at 0, or has not been started, and then fails every test.
    if ((condition.type == "Timer" && evaluateNumber(condition[1], scope) > 0) ||
        (condition.type == "CompareTimer" && condition[2] != "!=" &&
         !meets(0, condition, 2, scope))) {
        return false;
    }
    return testCount(condition, scope);
}

} // namespace

bool isInput(const Instruction& condition) {
    constexpr std::array starts{"Key",           "AnyKey",          "MouseButton",
                                "SourisBouton",  "IsMouseWheel",    "HasAnyTouch",
                                "HasTouchEnded", "PopStartedTouch", "PopEndedTouch"};
    return condition.type.find("::") == std::string_view::npos &&
           std::ranges::any_of(
               starts, [&](const char* start) { return condition.type.starts_with(start); });
}

bool isSceneStart(const Instruction& condition) {
    return condition.isOneOf({"DepartScene", "SceneJustBegins"});
}

bool narrow(const Instruction& condition, Scope& scope,
            const std::function<bool(const Instance&)>& passes) {
    std::set<const Instance*> kept;
    scope.forEachPicked(condition[0], [&](const Instance& instance) {
        if (condition.inverted != passes(instance)) {
            kept.insert(&instance);
        }
    });
    for (const std::string_view object : scope.level->objectsOf(condition[0])) {
        std::erase_if(scope.picks[object].instances,
                      [&](const Instance* instance) { return !kept.contains(instance); });
    }
    return !kept.empty();
}

bool testCondition(const Instruction& condition, Scope& scope) {
    if (const auto result = testScene(condition, scope)) {
        return *result != condition.inverted;
    }
    for (const auto test : {testVariable, testInstances, pickInstances}) {
        if (const auto result = test(condition, scope)) {
            return *result;
        }
    }
    refuseCondition(condition);
}

} // namespace fulcrum::formats::gdevelop
