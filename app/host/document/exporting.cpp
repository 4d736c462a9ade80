#include "host/document/exporting.hpp"

#include <fulcrum/text.hpp>

#include <set>

namespace fulcrum::host {
namespace {

Compound withJointsAmong(const World& world, const Compound& chosen) {
    Compound compound = compoundOf(world, chosen.bodies);
    const std::set among(compound.joints.begin(), compound.joints.end());
    std::ranges::copy_if(chosen.joints, std::back_inserter(compound.joints),
                         [&](JointId joint) { return !among.contains(joint); });
    return compound;
}

/// The same things at time 0, or nothing if one of them has been made by the scene's code since.
template <class Id, class Find>
std::optional<std::vector<Id>> atTheStart(const World& now, const World& start,
                                          const std::vector<Id>& ids, const Find& find) {
    std::vector<Id> found;
    for (const Id id : ids) {
        if (start.contains(id) && start.name(id) == now.name(id)) {
            found.push_back(id);
        } else if (const std::optional<Id> named = std::invoke(find, start, now.name(id))) {
            found.push_back(*named);
        } else {
            return std::nullopt;
        }
    }
    return found;
}

/// Those whose `awake` the user has set.
std::vector<BodyId> wokenBodies(const Document& document) {
    std::vector<BodyId> woken;
    for (const Edit& edit : document.edits()) {
        const Assignment* tuned = tunedValue(edit);
        if (tuned == nullptr || !tuned->path.ends_with(".awake")) {
            continue;
        }
        // It may have been removed since.
        text::succeeds([&] {
            const Subject subject = parsePath(document.start().world(), tuned->path).subject;
            if (const auto* body = std::get_if<BodyId>(&subject)) {
                woken.push_back(*body);
            }
        });
    }
    return woken;
}

bool hasBoundKeys(const Setup& setup, const std::optional<Compound>& chosen) {
    return std::ranges::any_of(setup.keys, [&](const KeyBinding& binding) {
        const Subject& subject = binding.path.subject;
        const auto* shape = std::get_if<ShapeId>(&subject);
        const auto* force = std::get_if<ForceId>(&subject);
        const auto isBody = [&](BodyId body) {
            return subject == Subject{body} || (shape != nullptr && shape->body == body) ||
                   (force != nullptr && force->body == body);
        };
        return !chosen || std::ranges::any_of(chosen->bodies, isBody) ||
               std::ranges::any_of(chosen->joints,
                                   [&](JointId id) { return subject == Subject{id}; });
    });
}

} // namespace

Exported exportSession(const Session& session, ExportTarget target,
                       const std::optional<Compound>& chosen, const std::filesystem::path& folder) {
    const Source& source = session.document.source();
    const World* world = &session.document.start().world();
    ExportOptions options{.title = source.title, .folder = folder};
    if (source.loaded) {
        options.sprites = source.loaded->sprites;
        options.original = source.loaded->original;
        options.woken = wokenBodies(session.document);
    }
    if (chosen) {
        const World& now = session.player.world();
        const auto bodies = atTheStart(now, *world, chosen->bodies, &World::findBody);
        const auto joints = atTheStart(now, *world, chosen->joints, &World::findJoint);
        world = bodies && joints ? world : &now;
        options.selection =
            withJointsAmong(*world, bodies && joints ? Compound{*bodies, *joints} : *chosen);
    } else if (source.code && source.code->plugin()->hooks().step != nullptr) {
        options.notes.emplace_back("the scene's own code, which acts on each step, is left out");
    }
    if (hasBoundKeys(session.player.setup(), options.selection)) {
        options.notes.emplace_back("the keys that are bound in the scene are left out");
    }
    if (const Logic& logic = *session.player.setup().logic;
        !logic.formulas.empty() || !logic.rules.empty()) {
        options.notes.emplace_back("the scene's formulas and rules are left out");
    }
    return exportScene(*world, target, options);
}

SceneFormat formatOf(const Source& source) {
    return source.loaded ? source.loaded->format : SceneFormat::Fulcrum;
}

std::vector<Change> changesSinceOpening(const Document& document) {
    const Simulation& start = document.start();
    std::vector<Change> changes;
    if (const auto& code = document.source().code) {
        for (const SceneParameter& parameter : code->parameters()) {
            const Path path{WholeWorld{}, parameter.field.name};
            const Value before = parameter.read(document.source().data);
            if (parameter.role == sdk::Parameter::Role::Setting && before != start.read(path)) {
                changes.push_back({.subject = "scene",
                                   .field = parameter.field.name.substr(sizeof "scene"),
                                   .before = formatValue(start.world(), before),
                                   .after = formatValue(start.world(), start.read(path)),
                                   .unit = parameter.field.unit});
            }
        }
    }
    for (const Script::Variable& variable : document.source().setup.logic->script.variables) {
        if (const double now = start.sample({WholeWorld{}, "scene." + variable.name});
            std::abs(now - variable.value) > 0) {
            changes.push_back({"scene", variable.name, schema::numberText(variable.value),
                               schema::numberText(now)});
        }
    }
    std::ranges::move(changesBetween(document.opened(), start.world(), formatOf(document.source())),
                      std::back_inserter(changes));
    for (const BodyId body : wokenBodies(document)) { // the list leaves out those that edits wake
        if (document.opened().contains(body) && !document.opened().state(body).awake &&
            start.world().state(body).awake) {
            changes.push_back({.subject = subjectText(document.opened(), body),
                               .field = "awake",
                               .before = "false",
                               .after = "true"});
        }
    }
    return changes;
}

} // namespace fulcrum::host
