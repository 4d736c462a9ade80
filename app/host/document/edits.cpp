
#include "host/document/edits.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>

namespace fulcrum::host {
namespace {

/// Finds things by name or place. It lists them once, and not for each `body#3`.
class Finder {
public:
    explicit Finder(const Simulation& simulation) : simulation_(&simulation) {}

    Subject subject(std::string_view name) {
        const std::optional<Subject> placed = atPlace(name);
        return placed ? *placed : simulation_->path(fmt::format("{}.name", name)).subject;
    }

    BodyId body(std::string_view name) {
        const Subject found = subject(name);
        if (!std::holds_alternative<BodyId>(found)) {
            throw Error(fmt::format("\"{}\" is not a body", name));
        }
        return std::get<BodyId>(found);
    }

    Path path(std::string_view text) {
        const std::size_t dot = text.find('.');
        if (const std::optional<Subject> placed = atPlace(text.substr(0, dot))) {
            if (Path plain{*placed, std::string(text.substr(dot + 1))};
                simulation_->exists(plain)) {
                return plain;
            }
        }
        return simulation_->path(text);
    }

    void forget() { *this = Finder(*simulation_); }

private:
    std::optional<Subject> atPlace(std::string_view name) {
        const World& world = simulation_->world();
        if (world.findBody(name) || world.findJoint(name)) {
            return {};
        }
        if (name.starts_with("body#")) {
            return among(bodies_.empty() ? bodies_ = world.bodies() : bodies_, name);
        }
        if (name.starts_with("joint#")) {
            return among(joints_.empty() ? joints_ = world.joints() : joints_, name);
        }
        return {};
    }

    template <class Id>
    static std::optional<Subject> among(const std::vector<Id>& all, std::string_view name) {
        std::size_t place = 0;
        const char* end = name.data() + name.size();
        const auto read = std::from_chars(name.data() + name.find('#') + 1, end, place);
        const bool fits = read.ec == std::errc{} && read.ptr == end && place < all.size();
        return fits ? std::optional<Subject>(all[place]) : std::nullopt;
    }

    const Simulation* simulation_;
    std::vector<BodyId> bodies_;
    std::vector<JointId> joints_;
};

template <class Kind> bool gives(const Edit& edit) {
    const auto* named = std::get_if<NamedCommand>(&edit);
    return named != nullptr && std::holds_alternative<Kind>(named->command);
}

Command withHandles(NamedCommand named, Finder& finder) {
    if (auto* removal = std::get_if<Remove>(&named.command)) {
        for (const std::string& name : named.names) {
            if (const Subject subject = finder.subject(name);
                std::holds_alternative<JointId>(subject)) {
                removal->things.joints.push_back(std::get<JointId>(subject));
            } else {
                removal->things.bodies.push_back(finder.body(name));
            }
        }
    } else if (BodyId* body = bodyIn(named.command)) {
        *body = finder.body(named.names.at(0));
    }
    return std::move(named.command);
}

void applyEdit(Simulation& simulation, Finder& finder, const Edit& edit) {
    bool renumbers = gives<Add>(edit) || gives<Remove>(edit);
    if (const auto* assignment = std::get_if<Assignment>(&edit)) {
        const Path path = finder.path(assignment->path);
        const Value value = simulation.parseValue(path, assignment->value);
        const SceneParameter* parameter = simulation.parameter(path);
        if (parameter == nullptr || !parameter->rebuild || !parameter->accepts(value)) {
            simulation.apply(SetValue{path, value});
        }
        renumbers = isScenePath(path);
    } else if (const auto* named = std::get_if<NamedCommand>(&edit)) {
        simulation.apply(withHandles(*named, finder));
    }
    if (renumbers) {
        finder.forget();
    }
}

/// In a row of edits of one sort, the last with each target is all that counts.
struct Merging {
    enum class Sort : std::uint8_t { Value, Drag, Repeat, Never };

    Sort sort = Sort::Never;
    std::string_view target{};
};

Merging mergingOf(const Edit& edit) {
    using Sort = Merging::Sort;
    if (gives<SetShapes>(edit)) {
        return {Sort::Drag, std::get<NamedCommand>(edit).names.at(0)};
    }
    const auto* assignment = std::get_if<Assignment>(&edit);
    if (assignment == nullptr) {
        return {gives<SetSetup>(edit) ? Sort::Repeat : Sort::Never};
    }
    const std::string_view path = assignment->path;
    if (assignment->placed) {
        return {Sort::Drag, path};
    }
    // What these set depends on the values before them: a stiffness, on the masses.
    constexpr std::array derived{".stiffness", ".length",        ".speed",
                                 ".heading",   ".rideFrequency", ".sag"};
    if (path.starts_with("world.scale") ||
        std::ranges::any_of(derived, [&](const char* field) { return path.ends_with(field); })) {
        return {Sort::Repeat, path};
    }
    // These alter what the paths before them mean or allow, so nothing is moved across one.
    const bool bars = path.ends_with(".name") || path.ends_with(".kind") ||
                      path.ends_with(".bodyA") || path.ends_with(".bodyB");
    return {bars ? Sort::Never : Sort::Value, path};
}

} // namespace

const Assignment* tunedValue(const Edit& edit) {
    const auto* assignment = std::get_if<Assignment>(&edit);
    return assignment != nullptr && !assignment->placed ? assignment : nullptr;
}

bool changesWorld(const Edit& edit) {
    if (const auto* assignment = std::get_if<Assignment>(&edit)) {
        return !assignment->path.starts_with("scene.");
    }
    return std::holds_alternative<NamedCommand>(edit) && !gives<SetSetup>(edit);
}

bool onlyTuned(const Edits& edits) { return std::ranges::all_of(edits, tunedValue); }

Tuning tuningIn(const Edits& edits) {
    Tuning tuning;
    std::ranges::transform(edits.begin(), std::ranges::find_if_not(edits, tunedValue),
                           std::back_inserter(tuning),
                           [](const Edit& edit) { return *tunedValue(edit); });
    return tuning;
}

void remember(Edits& edits, const Edits& added) {
    const Merging first = added.empty() ? Merging{} : mergingOf(added.front());
    const auto differs = [&](const Edit& edit) {
        const auto [sort, target] = mergingOf(edit);
        return sort != first.sort || (sort == Merging::Sort::Repeat && target != first.target);
    };
    if (first.sort != Merging::Sort::Never && std::ranges::none_of(added, differs)) {
        std::set<std::string_view> targets;
        for (const Edit& edit : added) {
            targets.insert(mergingOf(edit).target);
        }
        const auto outdated = [&](const Edit& old) {
            return targets.contains(mergingOf(old).target);
        };
        const auto alike = std::find_if(edits.rbegin(), edits.rend(), differs).base();
        edits.erase(std::remove_if(alike, edits.end(), outdated), edits.end());
    }
    edits.insert(edits.end(), added.begin(), added.end());
}

Tunings mergedTunings(Tunings before, Tunings mine, Tunings theirs) {
    for (const auto& [scene, tuning] : before) {
        mine.try_emplace(scene);
    }
    for (const auto& [scene, now] : mine) {
        const Tuning& old = before[scene];
        Tuning& merged = theirs[scene];
        if (merged == old) {
            merged = now;
            continue;
        }
        std::erase_if(merged, [&](const Assignment& tuned) {
            return std::ranges::count(old, tuned) > 0 && std::ranges::count(now, tuned) == 0;
        });
        Edits all(merged.begin(), merged.end());
        for (const Assignment& tuned : now) {
            if (std::ranges::count(old, tuned) == 0) {
                remember(all, {tuned});
            }
        }
        merged = tuningIn(all);
    }
    std::erase_if(theirs, [](const auto& entry) { return entry.second.empty(); });
    return theirs;
}

std::vector<std::string> applyEdits(Simulation& simulation, Edits& edits) {
    Finder finder(simulation);
    std::map<std::size_t, std::string> failures;
    std::vector<std::size_t> waiting;
    const auto attempt = [&](std::size_t i) {
        try {
            applyEdit(simulation, finder, edits[i]);
            failures.erase(i);
        } catch (const Error& failure) {
            failures[i] = failure.what();
        }
    };
    // A lower limit may have had to wait for the upper one.
    const auto retry = [&] {
        std::ranges::for_each(waiting, attempt);
        waiting.clear();
    };
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const auto* assignment = std::get_if<Assignment>(&edits[i]);
        if (assignment == nullptr || assignment->path.ends_with(".name")) {
            retry();
        }
        attempt(i);
        if (failures.contains(i) && assignment != nullptr) {
            waiting.push_back(i);
        }
    }
    retry();

    Edits kept;
    std::vector<std::string> dropped;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        if (!failures.contains(i)) {
            kept.push_back(std::move(edits[i]));
        } else if (const Assignment* tuned = tunedValue(edits[i])) {
            dropped.push_back(fmt::format("The tuned value {}={} no longer fits: {}", tuned->path,
                                          tuned->value, failures[i]));
        } else {
            dropped.push_back(fmt::format("An edit no longer fits: {}", failures[i]));
        }
    }
    edits = std::move(kept);
    return dropped;
}

} // namespace fulcrum::host
