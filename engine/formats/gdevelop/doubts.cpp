#include "gdevelop/doubts.hpp"

#include "gdevelop/instructions.hpp"
#include "gdevelop/joints.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::gdevelop {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

std::string_view extensionName(std::string_view type) {
    return type.substr(0, type.find("::") == std::string_view::npos ? 0 : type.find("::"));
}

/// Those of an object or a group that an instruction may mean: the picked ones, or all if that is
/// not known.
std::vector<Instance*> candidates(std::string_view name, const Scope& scope) {
    std::vector<Instance*> all;
    for (const std::string_view object : scope.level->objectsOf(name)) {
        const auto some = scope.picks.find(object);
        const bool known = some != scope.picks.end() && some->second.doubt.empty();
        std::ranges::copy(known ? some->second.instances : scope.level->instancesOf(object),
                          std::back_inserter(all));
    }
    scope.work->spend(all.size());
    return all;
}

void doubtPicks(std::string_view name, Scope& scope, const std::string& cause) {
    for (const std::string_view object : scope.level->objectsOf(name)) {
        scope.picks[object].doubt = cause;
    }
}

void doubtCounts(std::string_view name, Scope& scope, const std::string& cause) {
    doubtPicks(name, scope, cause);
    for (const std::string_view object : scope.level->objectsOf(name)) {
        scope.level->doubtCount(object, cause);
    }
}

void doubtObjects(std::string_view name, Scope& scope, const std::string& cause) {
    for (Instance* instance : candidates(name, scope)) {
        instance->placeDoubt = cause;
        instance->variables.doubtAll(cause);
    }
    doubtCounts(name, scope, cause);
}

/// A parameter's type is not in the project, so any that could name a variable is taken to.
void doubtNamedVariables(const Instruction& instruction, const Scope& scope,
                         const std::string& cause) {
    for (const std::string_view parameter : instruction.parameters) {
        const std::string key = fixedKey(parameter);
        if (key.empty() || key.find_first_of("+-*/()\"") != std::string::npos) {
            continue;
        }
        for (Variables* variables : {&scope.holderOf(key), scope.scene, scope.global}) {
            variables->doubt(key, cause);
        }
        for (const std::string_view name : instruction.parameters) {
            for (Instance* instance : candidates(name, scope)) {
                instance->variables.doubt(key, cause);
            }
        }
    }
}

/// Whether it changes a body or the world, and nothing that later events of this frame can read
/// without Physics 2's own conditions and expressions, none of which is evaluated.
bool onlyChangesMotion(const Instruction& action) {
    return action.type.starts_with("Physics2::") || action.type.starts_with("AddForce") ||
           action.type.starts_with("Tween::");
}

bool switchesPhysics(const Instruction& action, const Level& level) {
    return std::ranges::any_of(level.objectsOf(action[0]), [&](std::string_view object) {
        return entryNamed(level.object(object)["behaviors"], action[1])["type"].text() ==
               physicsType;
    });
}

bool isBlank(Json code) {
    bool blank = trimmed(code.text()).empty();
    for (const Json line : code) {
        blank = blank && isBlank(line);
    }
    return blank;
}

void visitActions(Json events, const std::function<void(const Instruction&)>& visit) {
    for (const Json event : events) {
        if (!flagOf(event["disabled"])) {
            for (const Json action : event["actions"]) {
                visit(Instruction(action));
            }
            visitActions(event["events"], visit);
        }
    }
}

} // namespace

std::string notFollowed(const Instruction& action) {
    return fmt::format("the action {} is not followed", cited(action.type));
}

Doubts::Doubts(const Project& project, Import& import) : project_(&project), import_(&import) {
    for (const Json extension : project.entries("eventsFunctionsExtensions")) {
        findReach(extension, extensions_[extension["name"].text()]);
    }
}

void Doubts::findReach(Json json, Reach& reach) {
    const std::string_view text = json.text();
    reach.joints = reach.joints || JointMaker::handles(text) ||
                   (mentions(text, {"Joint("}) && mentions(text, {".add"}));
    reach.allVariables = reach.allVariables || mentions(text, {".getVariables("});
    reach.allObjects = reach.allObjects || mentions(text, {"cene.getObjects(", "cene.createObject(",
                                                           "getAdhocListOfAllInstances"});
    if (json.key() == "actions") { // only the older actions see the scene's own variables
        for (const Json each : json) {
            const Instruction action(each);
            if (mentions(action.type,
                         {"VarScene", "VarGlobal", "SceneVariable", "GlobalVariable"})) {
                reach.variables.insert(fixedKey(action[0]));
            }
        }
    }
    for (const Json child : json) {
        findReach(child, reach);
    }
}

void Doubts::apply(const Reach& reach, Scope& scope, const std::string& cause) {
    scope.work->spend(reach.variables.size());
    for (Variables* variables : {scope.scene, scope.global}) {
        for (const std::string& key : reach.variables) {
            variables->doubt(key, cause);
        }
        if (reach.allVariables) {
            variables->doubtAll(cause);
        }
    }
    if (reach.allObjects) {
        scope.work->spend(scope.level->objects().size());
        scope.picks.clear();
        for (const auto& [object, definition] : scope.level->objects()) {
            doubtObjects(object, scope, cause);
        }
    }
}

const Doubts::Reach* Doubts::extensionOf(std::string_view type) const {
    const auto found = extensions_.find(extensionName(type));
    return found == extensions_.end() || found->first.empty() ? nullptr : &found->second;
}

void Doubts::noteExtension(std::string_view type) {
    if (const Reach* reach = extensionOf(type); reach != nullptr && reach->joints) {
        import_->report("extension " + cited(extensionName(type)),
                        "it can make joints, and is not run");
    }
}

bool Doubts::isHarmless(const Instruction& action) const {
    if (extensionOf(action.type) != nullptr || action.type.starts_with("Physics") ||
        mentions(action.type, {"Variable"})) {
        return false;
    }
    return action.isOneOf({"", "Cache", "Montre", "Hide", "Show", "ChangePlan", "SetZOrder",
                           "Scene", "PushScene", "PopScene", "Quit", "SceneBackground",
                           "SetFullScreen", "LaunchFile", "ClearForces", "Arreter", "Wait"}) ||
           mentions(action.type,
                    {"Camera", "Layer", "Window", "Resolution", "Effect", "Opacity", "Color",
                     "BlendMode", "Cursor", "Souris", "PauseAnimation", "PlayAnimation",
                     "SpeedScale", "Object::XOffset", "Object::YOffset", "SetImageFromResource"}) ||
           mentions(action.type,
                    {"Sound", "Music", "Audio", "Volume", "Timer", "EcrireFichier",
                     "DebuggerTools::", "LinkedObjects::Link", "LinkedObjects::Remove"});
}

void Doubts::report(const Instruction& action, std::string_view object, const std::string& cause) {
    import_->report(fmt::format("action {}{}", cited(action.type),
                                object.empty() ? "" : " on " + cited(object)),
                    cause == notFollowed(action) ? "not applied" : "not applied: " + cause);
}

void Doubts::ofExternalLayout(const Instruction& action, Scope& scope, const std::string& cause) {
    const std::string_view wanted = trimmed(action[1]);
    const bool plain =
        std::ranges::count(wanted, '"') == 2 && wanted.starts_with('"') && wanted.ends_with('"');
    for (const Json layout : project_->entries("externalLayouts")) {
        if (!plain || wanted.substr(1, wanted.size() - 2) == layout["name"].text()) {
            scope.work->spend(layout["instances"].size());
            for (const Json instance : layout["instances"]) {
                for (const std::string_view object :
                     scope.level->objectsOf(instance["name"].text())) {
                    scope.level->doubtCount(object, cause);
                }
            }
        }
    }
    report(action, {}, cause);
}

void Doubts::ofAction(const Instruction& action, Scope& scope, const std::string& cause) {
    noteExtension(action.type);
    const Level& level = *scope.level;
    if (isHarmless(action) || doubtVariable(action, scope, cause) ||
        (action.type == "ActivateBehavior" && !switchesPhysics(action, level))) {
        return;
    }
    const Reach* extension = extensionOf(action.type);
    std::vector<std::string_view> changed; // the objects whose bodies it may change
    if (extension != nullptr) {
        changed = action.parameters;
        doubtNamedVariables(action, scope, cause);
        for (const std::string_view name : changed) {
            doubtObjects(name, scope, cause);
        }
        apply(*extension, scope, cause);
    } else if (action.type == externalLayoutAction) {
        ofExternalLayout(action, scope, cause);
    } else if (action.type == "ChangeTimeScale" || action.type.starts_with("SaveState::Restore")) {
        report(action, {}, cause);
    } else if (action.creates() || action.isOneOf({"Delete", "ActivateBehavior"})) {
        changed = {action[action.creates() ? 1 : 0]};
        doubtCounts(changed.front(), scope, cause);
    } else if (onlyChangesMotion(action)) {
        changed = {action[0]};
        if (action.type.starts_with("Physics2::") && cause != notFollowed(action)) {
            scope.mayMakeBodies(action[0], cause);
        }
    } else if (level.objectsOf(action[0]).empty() || mentions(action.type, {"Variable", "Pick"})) {
        doubtNamedVariables(action, scope, cause);
        if (!mentions(action.type, {"Variable"})) {
            for (const std::string_view name : action.parameters) {
                doubtPicks(name, scope, cause);
            }
        }
    } else {
        changed = {action[0]};
        for (Instance* instance : candidates(action[0], scope)) {
            instance->placeDoubt = cause;
        }
    }
    const auto body = std::ranges::find_if(
        changed, [&](std::string_view name) { return level.isPhysical(name); });
    if (body != changed.end() || (extension != nullptr && extension->allObjects)) {
        report(action, body != changed.end() ? *body : "", cause);
    }
}

void Doubts::ofJavaScript(Json event, Scope& scope) {
    import_->report("a JavaScript event", "it is not run");
    if (!isBlank(event["inlineCode"])) {
        const std::string cause = "a JavaScript event is not run";
        apply({.allVariables = true, .allObjects = true}, scope, cause);
        for (Variables* variables : scope.locals) {
            variables->doubtAll(cause);
        }
    }
}

/// A behaviour's onCreated runs before the scene's events, and calls its owner "Object".
void Doubts::ofBehaviour(std::string_view object, Json behaviour, Scope& scope) {
    const std::string_view type = behaviour["type"].text();
    if (extensionOf(type) == nullptr) {
        return;
    }
    noteExtension(type);
    const Json extension = project_->entry("eventsFunctionsExtensions", extensionName(type));
    const Json definition =
        entryNamed(extension["eventsBasedBehaviors"], type.substr(type.find("::") + 2));
    const std::string cause = fmt::format("the behaviour {} is not run", cited(type));
    visitActions(entryNamed(definition["eventsFunctions"], "onCreated")["events"],
                 [&](Instruction action) {
                     if (action[0] == "Object" && extensionOf(action.type) == nullptr) {
                         action.parameters[0] = object;
                         ofAction(action, scope, cause);
                     }
                 });
}

void Doubts::ofSceneStart(Json layout, const Scope& scope) {
    Scope own = scope;
    for (const Json data : layout["behaviorsSharedData"]) {
        noteExtension(data["type"].text());
    }
    for (const Json extension : project_->entries("eventsFunctionsExtensions")) {
        Reach reach;
        for (const char* name : {"onFirstSceneLoaded", "onSceneLoaded", "onScenePreEvents"}) {
            findReach(entryNamed(extension["eventsFunctions"], name), reach);
        }
        const std::string label = "extension " + cited(extension["name"].text());
        apply(reach, own, fmt::format("the {} is not run", label));
        if (reach.allObjects || reach.joints) {
            import_->report(label, "it can change bodies as the scene starts, and is not run");
        }
    }
    for (const auto& [object, definition] : scope.level->objects()) {
        if (!scope.level->instancesOf(object).empty()) {
            for (const Json behaviour : definition["behaviors"]) {
                ofBehaviour(object, behaviour, own);
            }
        }
    }
}

} // namespace fulcrum::formats::gdevelop
