#include "gdevelop/events.hpp"

#include "gdevelop/doubts.hpp"
#include "gdevelop/instructions.hpp"
#include "gdevelop/keys.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::gdevelop {
namespace {

constexpr std::size_t mostRounds = 10'000; // of one loop
constexpr std::size_t deepestEvent = 100;

std::string_view eventType(Json event) {
    const std::string_view type = event["type"].text();
    return type.substr(type.find("::") == std::string_view::npos ? 0 : type.find("::") + 2);
}

/// Whether the actions that follow it run in a later frame.
bool waits(Json action) {
    return action["type"]["value"].text() == "Wait" || flagOf(action["type"]["await"]);
}

/// A copy, with the event's own variables. They last as long as `locals` does.
Scope scopeOf(Json event, const Scope& outer, Variables& locals) {
    outer.work->spend(10 * event["variables"].size());
    Scope scope = outer.copy();
    locals.read(event["variables"]);
    scope.locals.push_back(&locals);
    return scope;
}

void setLoopIndex(Json event, const Scope& scope, std::size_t round) {
    if (const std::string key(event["loopIndexVariable"].text()); !key.empty()) {
        scope.holderOf(key).set(key, Variable::ofNumber(static_cast<double>(round)));
    }
}

/// The instances that a "for each" visits.
std::vector<Instance*> roundsOf(Json event, const Scope& scope) {
    const std::string_view name = event["object"].text();
    std::vector<Instance*> all = scope.picked(name);
    if (trimmed(event["orderBy"].text()).empty()) {
        return all;
    }
    std::multimap<double, Instance*> sorted;
    Scope one = scope;
    for (Instance* instance : all) {
        one.pickOnly(name, instance);
        const double key = evaluateNumber(event["orderBy"].text(), one);
        if (std::isnan(key)) {
            throw Error("an expression is not finite");
        }
        sorted.emplace(event["order"].text() == "desc" ? -key : key, instance);
    }
    const std::string_view limit = trimmed(event["limit"].text());
    const double most = limit.empty() ? -1 : evaluateNumber(limit, scope);
    all.clear();
    for (const auto& [key, instance] : sorted) {
        if (most < 0 || static_cast<double>(all.size() + 1) <= most) {
            all.push_back(instance);
        }
    }
    return all;
}

class FirstFrame {
public:
    FirstFrame(const Project& project, Level& level, Import& import)
        : project_(&project), level_(&level), import_(&import), joints_(import),
          doubts_(project, import) {}

    std::vector<JointOrigin> run(Json layout) {
        global_.read(project_->root()["variables"]);
        scene_.read(layout["variables"]);
        const Scope scope{.level = level_, .work = &work_, .scene = &scene_, .global = &global_};
        try {
            doubts_.ofSceneStart(layout, scope);
            runList(layout["events"], scope);
            for (const auto& [event, reason] : unmet_) {
                if (!met_.contains(event)) {
                    leaveForLater(event, reason);
                }
            }
        } catch (const OutOfWork&) {
            import_->report("events", "stopped at the limit of work; later joints are left out");
        }
        level_->finish();
        std::vector<JointOrigin> origins = joints_.finish();
        bindKeys(layout, scope);
        return origins;
    }

private:
    using Visit = std::function<void(Json)>;

    /// The events that a Link event includes.
    void visitLinked(Json link, const Visit& visit) {
        const std::string_view target = link["target"].text();
        Json owner = project_->entry("externalEvents", target);
        owner = owner ? owner : project_->entry("layouts", target);
        if (!owner || !openLinks_.insert(target).second) {
            import_->report("link to " + cited(target),
                            owner ? "it includes itself" : "there are no such events");
            return;
        }
        const Json include = link["include"];
        const double mode = include["includeConfig"].number();
        double index = 0;
        for (const Json event : owner["events"]) {
            if (mode == 0 || (mode == 1 && event["name"].text() == include["eventsGroup"].text()) ||
                (mode == 2 && index >= include["start"].number() &&
                 index <= include["end"].number())) {
                visitEvent(event, visit);
            }
            work_.spend(1);
            ++index;
        }
        openLinks_.erase(target);
    }

    /// Skips what does nothing, and puts a link's events in its place.
    void visitEvent(Json event, const Visit& visit) {
        work_.spend(5);
        if (flagOf(event["disabled"]) || eventType(event) == "Comment") {
            return;
        }
        if (++depth_ > deepestEvent) {
            throw OutOfWork{};
        }
        if (eventType(event) == "Link") {
            visitLinked(event, visit);
        } else {
            visit(event);
        }
        --depth_;
    }

    void visitEvents(Json list, const Visit& visit) {
        for (const Json event : list) {
            visitEvent(event, visit);
        }
    }

    /// Keys act later, when anything may have changed. They get the last values that were known.
    void bindKeys(Json layout, const Scope& scope) {
        level_->forgetDoubts();
        scene_.forgetDoubts();
        global_.forgetDoubts();
        work_ = {};
        depth_ = 0;
        openLinks_.clear();
        KeyBinder binder(*import_, joints_, scope);
        std::vector<Json> nest;
        const Visit visit = [&](Json event) {
            nest.push_back(event);
            binder.bindEvent(nest);
            visitEvents(event["events"], visit);
            nest.pop_back();
        };
        try {
            visitEvents(layout["events"], visit);
        } catch (const OutOfWork&) {
            import_->report("events", "stopped at the limit of work; later keys are not bound");
        }
        binder.finish();
    }

    /// Reports the joints that an event and those under it can make in a later frame.
    void leaveForLater(Json event, std::string_view reason, std::size_t firstAction = 0) {
        const std::vector<Json> actions = enabledIn(event["actions"]);
        work_.spend(10 * actions.size());
        for (std::size_t i = firstAction; i < actions.size(); ++i) {
            const Instruction action(actions[i]);
            doubts_.noteExtension(action.type);
            if (JointMaker::handles(action.type)) {
                joints_.leaveOut(action, reason);
            }
        }
        if (eventType(event) == "JsCode") {
            import_->report("a JavaScript event", "it is not run");
        }
        visitEvents(event["events"], [&](Json child) { leaveForLater(child, reason); });
    }

    void passOverAction(const Instruction& action, Scope& scope, const Error& reason) {
        scope.current = nullptr;
        work_.spend(action.parameters.size() * action.parameters.size());
        if (JointMaker::handles(action.type)) {
            joints_.passOver(action, scope, reason);
        } else {
            doubts_.ofAction(action, scope, Unknown::causeOf(reason));
        }
    }

    /// For an event that may run in this frame, any number of times and on any instances.
    void passOver(Json event, const Scope& outer, const Error& reason) {
        Variables locals;
        Scope scope = scopeOf(event, outer, locals);
        scope.picks.clear();
        const std::string cause = Unknown::causeOf(reason);
        for (const char* name : {"valueIteratorVariableName", "keyIteratorVariableName"}) {
            const std::string key = fixedKey(event[name].text());
            scope.holderOf(key).doubt(key, cause);
        }
        for (const Json condition : enabledIn(event["conditions"])) {
            doubtRaycast(Instruction(condition), scope, cause);
        }
        for (const Json action : enabledIn(event["actions"])) {
            work_.spend(10);
            passOverAction(Instruction(action), scope, reason);
        }
        if (eventType(event) == "JsCode") {
            doubts_.ofJavaScript(event, scope);
        }
        visitEvents(event["events"], [&](Json child) { passOver(child, scope, reason); });
    }

    void noteRandomPick(const Scope& scope) {
        if (!scope.pickedAtRandom.empty()) {
            import_->report("object " + cited(scope.pickedAtRandom),
                            "the game picks an instance at random, and this is the first");
        }
    }

    void act(const Instruction& action, Scope& scope) {
        work_.spend(10);
        if (doubts_.isHarmless(action)) {
            return;
        }
        noteRandomPick(scope);
        try {
            if (JointMaker::handles(action.type)) {
                joints_.run(action, scope);
            } else if (!setVariable(action, scope) && !pickInstances(action, scope) &&
                       !placeInstances(action, scope)) {
                skipAction(action, scope);
            }
        } catch (const Error& error) {
            passOverAction(action, scope, error);
        }
    }

    /// For one that runs, and is not among those that are followed.
    void skipAction(const Instruction& action, Scope& scope) {
        if (action.type.starts_with("Physics2::")) {
            bool acts = false;
            scope.forEachPicked(action[0], [&](Instance& instance) {
                if (!joints_.lacksJointFor(action, scope)) {
                    level_->makeBody(instance);
                    acts = true;
                }
            });
            if (!acts) {
                return;
            }
        }
        doubts_.ofAction(action, scope, notFollowed(action));
    }

    void runActions(Json event, Scope& scope) {
        const std::vector<Json> actions = enabledIn(event["actions"]);
        for (const Json json : actions) { // GDevelop fills its lists before the first action
            scope.declare(Instruction(json));
        }
        for (std::size_t i = 0; i < actions.size(); ++i) {
            act(Instruction(actions[i]), scope);
            if (waits(actions[i])) {
                leaveForLater(event, "it comes after a wait", i + 1);
                return;
            }
        }
        runList(event["events"], scope);
    }

    void noteUnmet(Json event, const Scope& scope, const Verdict& verdict) {
        noteRandomPick(scope);
        if (!scope.onlyAtStart && failed_.insert(event).second) {
            unmet_.emplace_back(event,
                                verdict.input.empty()
                                    ? "its conditions do not hold at the start"
                                    : "only the running game can test " + cited(verdict.input));
        }
    }

    /// Tests the conditions, and then runs the actions and sub-events.
    Verdict runBody(Json event, const Scope& outer) {
        Scope scope = outer.copy();
        for (const Json json : enabledIn(event["conditions"])) {
            const Instruction condition(json);
            scope.onlyAtStart =
                scope.onlyAtStart || (isSceneStart(condition) && !condition.inverted);
        }
        Verdict verdict = testConditions(event["conditions"], scope);
        if (verdict.doubt) {
            met_.insert(event);
            passOver(event, scope, *verdict.doubt);
        } else if (verdict.holds) {
            met_.insert(event);
            runActions(event, scope);
        } else {
            noteUnmet(event, scope, verdict);
        }
        return verdict;
    }

    void runForEach(Json event, Scope& scope) {
        const std::string_view name = event["object"].text();
        scope.declare(name);
        std::size_t round = 0;
        for (Instance* instance : roundsOf(event, scope)) {
            scope.pickOnly(name, instance);
            setLoopIndex(event, scope, round++);
            runBody(event, scope);
        }
    }

    void runLoop(Json event, Scope& scope) {
        const std::string_view times = event["repeatExpression"].text();
        scope.declare(times);
        const double count = eventType(event) == "Repeat" ? evaluateNumber(times, scope) : infinity;
        for (std::size_t round = 0; static_cast<double>(round) < count; ++round) {
            Scope inner = scope.copy();
            setLoopIndex(event, inner, round);
            const Verdict verdict = testConditions(event["whileConditions"], inner);
            if (verdict.doubt) {
                throw Error(*verdict.doubt);
            }
            if (!verdict.holds) {
                noteUnmet(event, inner, verdict);
                return;
            }
            if (round == mostRounds) {
                import_->report("a loop", fmt::format("stopped after {} rounds", mostRounds));
                throw Error("a loop is too long to follow");
            }
            runBody(event, inner);
        }
    }

    /// `chain` is whether an Else that follows is ruled out. Returns the same for the next event.
    Verdict runEvent(Json event, const Scope& outer, const Verdict& chain) {
        const std::string_view type = eventType(event);
        if (type == "Else" && chain.holds) {
            noteUnmet(event, outer, {});
            return chain;
        }
        if (type == "Else" && chain.doubt) {
            passOver(event, outer, *chain.doubt);
            return chain;
        }
        Variables locals;
        Scope scope = scopeOf(event, outer, locals);
        try {
            if (type == "Standard" || type == "Else") {
                return runBody(event, scope);
            }
            if (type == "Group") {
                runList(event["events"], scope);
            } else if (type == "ForEach") {
                runForEach(event, scope);
            } else if (type == "While" || type == "Repeat") {
                runLoop(event, scope);
            } else {
                throw Error(fmt::format("events of the type {} are not followed", cited(type)));
            }
        } catch (const Error& error) {
            passOver(event, outer, error);
        }
        return {};
    }

    void runList(Json events, const Scope& scope) {
        Verdict chain;
        visitEvents(events, [&](Json event) { chain = runEvent(event, scope, chain); });
    }

    const Project* project_;
    Level* level_;
    Import* import_;
    JointMaker joints_;
    Doubts doubts_;
    Work work_;
    Variables scene_;
    Variables global_;
    std::set<std::string_view> openLinks_;
    std::set<Json> met_;    ///< the events whose conditions have held, or may have
    std::set<Json> failed_; ///< those that have failed and may hold later
    std::vector<std::pair<Json, std::string>> unmet_; ///< the same in turn, and why
    std::size_t depth_ = 0;
};

} // namespace

std::vector<JointOrigin> runFirstFrame(const Project& project, Json layout, Level& level,
                                       Import& import) {
    return FirstFrame(project, level, import).run(layout);
}

} // namespace fulcrum::formats::gdevelop
