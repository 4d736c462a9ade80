#include "host/exporting.hpp"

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

} // namespace

Exported exportSession(const Session& session, ExportTarget target,
                       const std::optional<Compound>& chosen, const std::filesystem::path& folder) {
    const Source& source = session.source();
    const World* world = &session.start().world();
    ExportOptions options{.title = source.title, .folder = folder};
    if (source.loaded) {
        options.sprites = source.loaded->sprites;
    }
    if (chosen) {
        const World& now = session.world();
        const auto bodies = atTheStart(now, *world, chosen->bodies, &World::findBody);
        const auto joints = atTheStart(now, *world, chosen->joints, &World::findJoint);
        world = bodies && joints ? world : &now;
        options.selection =
            withJointsAmong(*world, bodies && joints ? Compound{*bodies, *joints} : *chosen);
    } else if (source.code && source.code->plugin()->hooks().step != nullptr) {
        options.notes.emplace_back("the scene's own code, which acts on each step, is left out");
    }
    return exportScene(*world, target, options);
}

SceneFormat formatOf(const Source& source) {
    return source.loaded ? source.loaded->format : SceneFormat::Fulcrum;
}

std::vector<Change> changesSinceOpening(const Session& session) {
    const Simulation& start = session.start();
    std::vector<Change> changes;
    if (const auto& code = session.source().code) {
        for (const SceneParameter& parameter : code->parameters()) {
            const Path path{WholeWorld{}, parameter.field.name};
            const Value before = parameter.read(session.source().data);
            if (parameter.role == sdk::Parameter::Role::Setting && before != start.read(path)) {
                changes.push_back({.subject = "scene",
                                   .field = parameter.field.name.substr(sizeof "scene"),
                                   .before = formatValue(start.world(), before),
                                   .after = formatValue(start.world(), start.read(path)),
                                   .unit = parameter.field.unit});
            }
        }
    }
    std::ranges::move(changesBetween(session.opened(), start.world(), formatOf(session.source())),
                      std::back_inserter(changes));
    return changes;
}

} // namespace fulcrum::host
