#include "gdevelop/keys.hpp"

#include "common/write_back.hpp"
#include "gdevelop/instructions.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::gdevelop {
namespace {

constexpr std::size_t mostBindings = 1000;

/// Fulcrum's name for one of GDevelop's keys, or nothing if a scene cannot bind it.
std::string_view boundKeyOf(std::string_view key) {
    static const std::map<std::string_view, std::string_view> named{
        {"Left", "left"},    {"Right", "right"},  {"Up", "up"},       {"Down", "down"},
        {"Return", "enter"}, {"LShift", "shift"}, {"RShift", "shift"}};
    if (key.size() == 1 && std::string_view("wasdqezx").find(key) != std::string_view::npos) {
        return key;
    }
    return named.contains(key) ? named.at(key) : std::string_view{};
}

/// The field that an action sets, if it is one on a joint's motor.
std::string_view motorFieldOf(std::string_view type) {
    constexpr auto fields = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"JointMotor", "motor"},
         {"JointMotorSpeed", "motorSpeed"},
         {"JointMaxMotorTorque", "maxMotorTorque"},
         {"JointMaxMotorForce", "maxMotorForce"}});
    for (const auto& [ending, field] : fields) {
        if (type.ends_with(ending) && !JointMaker::handles(type)) {
            return field;
        }
    }
    return {};
}

double finiteNumber(std::string_view expression, const Scope& scope) {
    return requireFinite(evaluateNumber(expression, scope));
}

/// In newtons, with y up.
Vec2 forceOf(const Instruction& action, const Scope& scope) {
    const double first = finiteNumber(action[2], scope);
    const double second = finiteNumber(action[3], scope);
    return action.type == "Physics2::ApplyForce" ? Vec2{first, -second}
                                                 : rotate(rotation(-radians(first)), {second, 0});
}

/// The same, were the instance elsewhere and a quarter turn counter-clockwise.
Vec2 forceOnceTurned(const Instruction& action, Instance instance, Scope scope) {
    instance.angle -= 90;
    instance.position += {137, 59};
    scope.current = &instance;
    return forceOf(action, scope);
}

} // namespace

bool KeyBinder::takeKeys(const Instruction& condition, Trigger& trigger) {
    if (condition.type == "BuiltinCommonInstructions::Or") {
        bool any = false;
        for (const Json child : enabledIn(condition.children)) {
            any = takeKeys(Instruction(child), trigger) || any;
        }
        return any;
    }
    if (condition.inverted ||
        !condition.isOneOf({"KeyPressed", "KeyReleased", "KeyFromTextPressed",
                            "KeyFromTextJustPressed", "KeyFromTextReleased"})) {
        return false;
    }
    std::string key(trimmed(condition[1]));
    std::erase(key, '"');
    trigger.keys.push_back(std::move(key));
    trigger.once = trigger.once || condition.type.ends_with("JustPressed");
    trigger.released = trigger.released || condition.type.ends_with("Released");
    return true;
}

void KeyBinder::takeConditions(Json conditions, Trigger& trigger) {
    for (const Json json : enabledIn(conditions)) {
        const Instruction condition(json);
        if (condition.type == "BuiltinCommonInstructions::And") {
            takeConditions(condition.children, trigger);
        } else if (condition.type == "BuiltinCommonInstructions::Once") {
            trigger.once = true;
        } else if (takeKeys(condition, trigger)) {
            ++trigger.tests;
        } else {
            trigger.others.push_back(json);
        }
    }
}

void KeyBinder::bindEvent(std::span<const Json> nest) {
    std::optional<Trigger> trigger;
    for (const Json json : enabledIn(nest.back()["actions"])) {
        const Instruction action(json);
        start_.work->spend(10);
        if (!action.type.starts_with("Physics2::") || JointMaker::handles(action.type)) {
            continue;
        }
        if (!trigger) {
            trigger.emplace();
            for (const Json event : nest) {
                start_.work->spend(10 * event["conditions"].size());
                takeConditions(event["conditions"], *trigger);
            }
        }
        if (trigger->tests > 0) {
            bindAction(action, *trigger, nest);
        }
    }
}

/// They narrow the picks. One that only the game can test is taken to hold.
void KeyBinder::meetConditions(const Trigger& trigger, Scope& scope, std::string_view label) {
    for (const Json json : trigger.others) {
        const Instruction condition(json);
        Scope narrowed = scope.copy();
        narrowed.declare(condition);
        bool holds = true;
        try {
            holds = testCondition(condition, narrowed);
            scope = std::move(narrowed);
        } catch (const Error&) {
            import_->report(
                label, fmt::format("the condition {} is taken to hold", cited(condition.type)));
        }
        if (!holds) {
            throw Error(
                fmt::format("its condition {} does not hold at the start", cited(condition.type)));
        }
    }
}

void KeyBinder::bindAction(const Instruction& action, const Trigger& trigger,
                           std::span<const Json> nest) {
    std::vector<std::string> keys;
    std::ranges::transform(trigger.keys, std::back_inserter(keys), cited);
    const std::string keyLabel = "key " + alternatives(keys);
    const std::string label =
        fmt::format("{}: action {} on {}", keyLabel, cited(action.type), cited(action[0]));
    import_->attempt(label, [&] {
        const bool motor = !motorFieldOf(action.type).empty();
        if (!motor && !action.isOneOf({"Physics2::ApplyForce", "Physics2::ApplyPolarForce",
                                       "Physics2::ApplyTorque"})) {
            throw Error("only motors, torques and forces of a given direction are bound to keys");
        }
        if (trigger.tests > 1) {
            throw Error("it needs several keys at once");
        }
        if (std::ranges::all_of(trigger.keys, &std::string_view::empty, boundKeyOf)) {
            throw Error("a scene cannot bind that key");
        }
        if (!motor && (trigger.once || trigger.released)) {
            throw Error("it pushes for only one frame");
        }
        Scope scope = start_.copy();
        Variables locals;
        scope.locals.push_back(&locals);
        for (const Json event : nest) {
            locals.read(event["variables"]);
            if (event["repeatExpression"] || event["whileConditions"]) {
                throw Error("it is in a loop");
            }
        }
        meetConditions(trigger, scope, keyLabel);
        scope.declare(action);
        scope.forEachPicked(action[0], [&](Instance& instance) {
            if (held_.size() + released_.size() >= mostBindings) {
                throw Error(fmt::format("it is past the limit of {} bindings", mostBindings));
            }
            if (!instance.body) {
                return;
            }
            const Setting setting =
                motor ? motorSetting(action, scope) : forceSetting(action, instance, scope);
            for (const std::string& key : trigger.keys) {
                if (!boundKeyOf(key).empty()) {
                    (trigger.released ? released_ : held_)
                        .push_back(
                            {std::string(boundKeyOf(key)), setting.first, setting.second, label});
                }
            }
        });
    });
}

KeyBinder::Setting KeyBinder::motorSetting(const Instruction& action, const Scope& scope) const {
    Scope ids = scope.copy();
    ids.wantsJointId = true;
    const JointId joint = joints_->at(joints_->placeOf(evaluateNumber(action[2], ids))).made;
    if (!joint) {
        throw Error("its joint was left out");
    }
    const World& world = import_->world();
    const JointKind& kind = world.def(joint).kind;
    const std::string_view word = std::holds_alternative<Pivot>(kind)   ? "Revolute"
                                  : std::holds_alternative<Wheel>(kind) ? "Wheel"
                                                                        : "Prismatic";
    const Path path{joint, std::string(motorFieldOf(action.type))};
    if (action.type.find(word) == std::string_view::npos || !exists(world, path)) {
        throw Error("its joint is of another kind, so it does nothing");
    }
    if (path.field == "motor") {
        return {pathText(world, path), saysYes(action[3]) ? "true" : "false"};
    }
    if (action[3] != "=") {
        throw Error("it changes the value again in every frame");
    }
    double value = finiteNumber(action[4], scope);
    if (path.field == "motorSpeed") {
        value = word == "Prismatic" ? scope.level->metres(value) : 0 - radians(value);
    } else if (value < 0) {
        throw Error("its value is below 0, so it does nothing");
    }
    return {pathText(world, path), numberText(value)};
}

/// A force gets a place of its own on the body, so that those of two keys add up.
KeyBinder::Setting KeyBinder::forceSetting(const Instruction& action, Instance& instance,
                                           const Scope& scope) {
    World& world = import_->world();
    const BodyId body = instance.body;
    if (action.type == "Physics2::ApplyTorque") {
        return {pathText(world, {body, "torque"}), numberText(0 - finiteNumber(action[2], scope))};
    }
    Vec2 force = forceOf(action, scope);
    const Vec2 turned = forceOnceTurned(action, instance, scope);
    const auto index = static_cast<std::uint32_t>(world.def(body).forces.size());
    NamedForce named{.name = fmt::format("key{}", index + 1), .local = !isSameValue(force, turned)};
    if (named.local && !isSameValue(perp(force), turned, 1e-9)) {
        throw Error("its force depends on where the body is");
    }
    if (action[4].find("MassCenter") == std::string_view::npos) {
        const Vec2 point{finiteNumber(action[4], scope), finiteNumber(action[5], scope)};
        named.point = world.toLocal(body, scope.level->metres(point));
    }
    if (named.local) {
        force = unrotate(world.state(body).pose.rotation, force);
    }
    world.addForce(body, named);
    return {pathText(world, {ForceId{body, index}, "force"}),
            fmt::format("[{}, {}]", tidyNumber(force.x), tidyNumber(force.y))};
}

void KeyBinder::finish() {
    // A bound key puts the value back by itself.
    for (const Binding& release : released_) {
        if (std::ranges::none_of(held_, [&](const Binding& each) {
                return each.key == release.key && each.path == release.path;
            })) {
            import_->report(release.label, "left out: it waits for the key's release");
        }
    }
    std::vector<std::string> entries;
    for (const Binding& each : held_) {
        std::string entry = fmt::format(R"({{"key": "{}", "path": {}, "value": {}}})", each.key,
                                        jsonString(each.path), each.value);
        std::erase(entries, entry); // the later of two wins
        entries.push_back(std::move(entry));
    }
    if (!entries.empty()) {
        import_->scene().sections["keys"] = "[" + joined(entries) + "]";
    }
}

} // namespace fulcrum::formats::gdevelop
