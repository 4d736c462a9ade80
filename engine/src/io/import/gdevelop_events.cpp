#include "io/import/gdevelop_events.hpp"

#include "io/import/gdevelop_instructions.hpp"
#include "io/text.hpp"

#include <fmt/core.h>

#include <set>

namespace fulcrum::io::gdevelop {
namespace {

/// Events run, instances visited and characters evaluated, in all.
constexpr std::size_t mostWork = 20'000'000;
constexpr std::size_t mostRounds = 10'000; // of one loop
constexpr std::size_t mostMade = 50'000;   // joints, and instances of external layouts
constexpr std::size_t deepestEvent = 100;

struct OutOfWork {};

std::string_view eventType(Json event) {
    const std::string_view type = event["type"].text();
    return type.substr(type.find("::") == std::string_view::npos ? 0 : type.find("::") + 2);
}

/// Whether any text in an extension names an action or a method that adds a joint.
bool mentionsJoints(Json json) {
    const std::string_view text = json.text();
    if (JointMaker::handles(text) || (text.find("Joint(") != std::string_view::npos &&
                                      text.find(".add") != std::string_view::npos)) {
        return true;
    }
    for (const Json child : json) {
        if (mentionsJoints(child)) {
            return true;
        }
    }
    return false;
}

class FirstFrame {
public:
    FirstFrame(const Project& project, Level& level, Import& import)
        : project_(&project), level_(&level), import_(&import), joints_(import) {
        for (const Json extension : project.entries("eventsFunctionsExtensions")) {
            if (mentionsJoints(extension)) {
                jointExtensions_.insert(extension["name"].text());
            }
        }
    }

    void run(Json layout) {
        readVariables(project_->root()["variables"], global_);
        readVariables(layout["variables"], scene_);
        for (const Json data : layout["behaviorsSharedData"]) {
            noteExtension(data["type"].text());
        }
        try {
            runAll(layout["events"], {.level = level_, .scene = &scene_, .global = &global_});
        } catch (const OutOfWork&) {
            import_->report("events", "stopped at the limit of work; later joints are left out");
        }
    }

private:
    void spend(std::size_t work) {
        work_ += work;
        if (work_ > mostWork || made_ > mostMade) {
            throw OutOfWork{};
        }
    }

    void spendOn(const Instruction& instruction, const Scope& scope) {
        std::size_t size = 10;
        for (const std::string_view parameter : instruction.parameters) {
            size += parameter.size() / 8;
        }
        spend(size * (1 + scope.picked(instruction[0]).size()));
    }

    void noteExtension(std::string_view type) {
        const std::string_view name = type.substr(0, type.find("::"));
        if (jointExtensions_.contains(name)) {
            import_->report("extension " + cited(name), "it can make joints, and is not run");
        }
    }

    /// The events that a Link event includes.
    std::vector<Json> linked(Json link) {
        const std::string_view target = link["target"].text();
        Json owner = project_->entry("externalEvents", target);
        owner = owner ? owner : project_->entry("layouts", target);
        if (!owner) {
            import_->report("link to " + cited(target), "there are no such events");
        }
        const Json include = link["include"];
        const double mode = include["includeConfig"].number();
        std::vector<Json> events;
        double index = 0;
        for (const Json event : owner["events"]) {
            if (mode == 0 || (mode == 1 && event["name"].text() == include["eventsGroup"].text()) ||
                (mode == 2 && index >= include["start"].number() &&
                 index <= include["end"].number())) {
                events.push_back(event);
            }
            ++index;
        }
        spend(static_cast<std::size_t>(index));
        return events;
    }

    void passOverAction(Json json, std::string_view reason) {
        const Instruction action(json);
        noteExtension(action.type);
        if (JointMaker::handles(action.type) && !flagOf(json["disabled"])) {
            import_->report(JointMaker::label(action), fmt::format("left out: {}", reason));
        }
    }

    /// Reports the joints that an event and those under it would make.
    void passOver(Json event, std::string_view reason) {
        spend(10 + event["actions"].size());
        if (flagOf(event["disabled"]) || depth_ > deepestEvent) {
            return;
        }
        ++depth_;
        for (const Json action : event["actions"]) {
            passOverAction(action, reason);
        }
        for (const Json child : event["events"]) {
            passOver(child, reason);
        }
        if (eventType(event) == "Link" && passedLinks_.insert(event["target"].text()).second) {
            for (const Json child : linked(event)) {
                passOver(child, reason);
            }
        }
        if (eventType(event) == "JsCode") {
            import_->report("a JavaScript event", "it is not run");
        }
        --depth_;
    }

    bool holds(Json json, Scope& scope) {
        const Instruction condition(json);
        spendOn(condition, scope);
        const bool inverted = flagOf(json["type"]["inverted"]);
        const std::string_view type = condition.type;
        if (type == "DepartScene" || type == "SceneJustBegins" || type == "Toujours" ||
            type == "BuiltinCommonInstructions::Always") {
            return !inverted;
        }
        if (type == "BuiltinCommonInstructions::Once") {
            return triggered_.insert(json).second;
        }
        if (type == "BuiltinCommonInstructions::And" && !inverted) {
            return allHold(json["subInstructions"], scope);
        }
        if (const auto result = testVariables(condition, inverted, scope)) {
            return *result;
        }
        throw Error("only the running game can test " + cited(type));
    }

    bool allHold(Json conditions, Scope& scope) {
        for (const Json condition : conditions) {
            if (!flagOf(condition["disabled"]) && !holds(condition, scope)) {
                return false;
            }
        }
        return true;
    }

    void placeExternalLayout(const Instruction& action, const Scope& scope) {
        const std::string name = evaluateText(action[1], scope);
        const Json layout = project_->entry("externalLayouts", name);
        if (!layout) {
            throw Error("there is no external layout " + cited(name));
        }
        made_ += layout["instances"].size();
        spend(0);
        level_->place(layout["instances"],
                      {evaluateNumber(action[2], scope), evaluateNumber(action[3], scope)},
                      fmt::format("external layout {}, ", cited(name)));
    }

    /// Whether an action that is not followed would change the bodies or the world.
    [[nodiscard]] bool matters(const Instruction& action) const {
        static const std::set<std::string_view> moves{
            "Delete",      "MettreX",      "MettreY",      "MettreXY",        "SetX",
            "SetY",        "SetXY",        "SetCenter",    "SetAngle",        "ChangeScale",
            "ChangeWidth", "ChangeHeight", "FlipX",        "FlipY",           "ChangeAnimation",
            "SetCenterX",  "SetCenterY",   "MettreAutour", "ActivateBehavior"};
        if (action.type == "Create") {
            return level_->isPhysical(action[1]);
        }
        return action.type.starts_with("Physics2::") ||
               ((moves.contains(action.type) || action.type.starts_with("ResizableCapability") ||
                 action.type.starts_with("ScalableCapability")) &&
                level_->isPhysical(action[0]));
    }

    void act(const Instruction& action, Scope& scope) {
        spendOn(action, scope);
        noteExtension(action.type);
        if (JointMaker::handles(action.type)) {
            for (Instance* instance : scope.picked(action[0])) {
                ++made_;
                scope.current = instance;
                joints_.make(action, scope);
            }
            scope.current = nullptr;
        } else if (action.type == "BuiltinExternalLayouts::CreateObjectsFromExternalLayout") {
            placeExternalLayout(action, scope);
        } else if (!setVariables(action, scope) && matters(action)) {
            const std::string_view object = action[action.type == "Create" ? 1 : 0];
            import_->report(fmt::format("action {} on {}", cited(action.type), cited(object)),
                            "not applied; the layout is imported as it is placed");
        }
    }

    /// Tests the conditions, and then runs the actions and sub-events.
    void runBody(Json event, Scope scope) {
        spend(10);
        for (const auto& [object, some] : scope.picks) {
            spend(1 + some.size() / 16);
        }
        if (!allHold(event["conditions"], scope)) {
            unmet_.push_back(event);
            return;
        }
        met_.insert(event);
        constexpr std::string_view later = "it comes after a wait";
        bool waiting = false;
        for (const Json json : event["actions"]) {
            const Instruction action(json);
            if (waiting) {
                passOverAction(json, later);
            } else if (!flagOf(json["disabled"])) {
                waiting = action.type == "Wait" || flagOf(json["type"]["await"]);
                import_->attempt("action " + cited(action.type), [&] { act(action, scope); });
            }
        }
        for (const Json child : event["events"]) {
            if (waiting) {
                passOver(child, later);
            } else {
                runEvent(child, scope);
            }
        }
    }

    void runForEach(Json event, const Scope& scope) {
        const std::string_view name = event["object"].text();
        Scope one = scope;
        for (Instance* instance : scope.picked(name)) {
            for (const std::string_view object : level_->objectsOf(name)) {
                one.picks[object].clear();
            }
            one.picks[instance->object] = {instance};
            runBody(event, one);
        }
    }

    void runLoop(Json event, const Scope& scope) {
        const double count = eventType(event) == "Repeat"
                                 ? evaluateNumber(event["repeatExpression"].text(), scope)
                                 : infinity;
        for (std::size_t round = 0; static_cast<double>(round) < count; ++round) {
            Scope inner = scope;
            if (!allHold(event["whileConditions"], inner)) {
                return;
            }
            if (round == mostRounds) {
                import_->report("a loop", fmt::format("stopped after {} rounds", mostRounds));
                return;
            }
            runBody(event, std::move(inner));
        }
    }

    void runLink(Json event, const Scope& scope) {
        const std::string_view target = event["target"].text();
        if (!openLinks_.insert(target).second) {
            import_->report("link to " + cited(target), "it includes itself");
            return;
        }
        for (const Json child : linked(event)) {
            runEvent(child, scope);
        }
        openLinks_.erase(target);
    }

    void runEvent(Json event, const Scope& scope) {
        const std::string_view type = eventType(event);
        spend(1);
        if (flagOf(event["disabled"]) || type == "Comment") {
            return;
        }
        if (++depth_ > deepestEvent) {
            throw OutOfWork{};
        }
        readVariables(event["variables"], scene_);
        try {
            if (type == "Standard" || type == "Group") {
                runBody(event, scope);
            } else if (type == "ForEach") {
                runForEach(event, scope);
            } else if (type == "While" || type == "Repeat") {
                runLoop(event, scope);
            } else if (type == "Link") {
                runLink(event, scope);
            } else {
                throw Error(fmt::format("events of the type {} are not followed", cited(type)));
            }
        } catch (const Error& error) {
            passOver(event, error.what());
        }
        --depth_;
    }

    void runAll(Json events, const Scope& scope) {
        for (const Json event : events) {
            runEvent(event, scope);
        }
        for (const Json event : unmet_) {
            if (met_.insert(event).second) {
                passOver(event, "its conditions do not hold at the start");
            }
        }
    }

    const Project* project_;
    Level* level_;
    Import* import_;
    JointMaker joints_;
    Variables scene_;
    Variables global_;
    std::set<std::string_view> jointExtensions_;
    std::set<std::string_view> openLinks_;
    std::set<std::string_view> passedLinks_;
    std::set<Json> triggered_; ///< the "trigger once" conditions that have been met
    std::set<Json> met_;       ///< the events whose conditions have held
    std::vector<Json> unmet_;  ///< those whose conditions have failed, in order
    std::size_t work_ = 0;
    std::size_t made_ = 0;
    std::size_t depth_ = 0;
};

} // namespace

void runFirstFrame(const Project& project, Json layout, Level& level, Import& import) {
    FirstFrame(project, level, import).run(layout);
}

} // namespace fulcrum::io::gdevelop
