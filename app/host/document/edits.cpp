// From changes as text to commands. start_editor.cpp goes the other way.
#include "host/document/edits.hpp"

#include <fulcrum/scene_part.hpp>

#include <fmt/core.h>

#include <charconv>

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

Compound thingsNamed(Finder& finder, std::string_view names) {
    Compound things;
    while (!names.empty()) {
        const std::string_view name = names.substr(0, names.find(','));
        const Subject subject = finder.subject(name);
        if (const auto* joint = std::get_if<JointId>(&subject)) {
            things.joints.push_back(*joint);
        } else {
            things.bodies.push_back(finder.body(name));
        }
        names.remove_prefix(std::min(name.size() + 1, names.size()));
    }
    return things;
}

NamedForce parseForce(std::string_view text) {
    World bench;
    const Compound part = addPart(bench, text);
    if (part.bodies.size() != 1 || bench.def(part.bodies.front()).forces.size() != 1) {
        throw Error("a force must be given on one body");
    }
    return bench.def(part.bodies.front()).forces.front();
}

bool setsValue(const Tuned& tuned) { return !tuned.isEdit() || tuned.path.starts_with("move:"); }

void applyChange(Simulation& simulation, Finder& finder, const Tuned& tuned) {
    const std::size_t colon = tuned.path.find(':');
    const std::string verb = tuned.path.substr(0, colon);
    const std::string target = tuned.isEdit() ? tuned.path.substr(colon + 1) : tuned.path;
    if (setsValue(tuned)) {
        const Path path = finder.path(target);
        const Value value = simulation.parseValue(path, tuned.value);
        const SceneParameter* parameter = simulation.parameter(path);
        if (parameter == nullptr || !parameter->rebuild || !parameter->accepts(value)) {
            simulation.apply(SetValue{path, value});
        }
    } else if (verb == "add") {
        simulation.apply(Add{tuned.value});
    } else if (verb == "remove") {
        simulation.apply(Remove{thingsNamed(finder, tuned.value)});
    } else if (verb == "shapes") {
        simulation.apply(SetShapes{finder.body(target), tuned.value});
    } else if (verb == "align") {
        simulation.apply(Align{finder.body(target)});
    } else if (verb == "addForce") {
        simulation.apply(AddForce{finder.body(target), parseForce(tuned.value)});
    } else if (verb == "removeForce") {
        simulation.apply(RemoveForce{finder.body(target), tuned.value});
    } else if (verb == "setup") {
        simulation.apply(SetSetup{tuned.value});
    } else if (verb != "mark") {
        throw Error("there is no such edit");
    }
    if (verb == "add" || verb == "remove" || isScenePath({WholeWorld{}, target})) {
        finder.forget();
    }
}

} // namespace

std::vector<std::string> applyTuning(Simulation& simulation, Tuning& tuning) {
    Finder finder(simulation);
    std::map<std::size_t, std::string> failures;
    std::vector<std::size_t> waiting;
    const auto attempt = [&](std::size_t i) {
        try {
            applyChange(simulation, finder, tuning[i]);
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
    for (std::size_t i = 0; i < tuning.size(); ++i) {
        if (!setsValue(tuning[i]) || tuning[i].path.ends_with(".name")) {
            retry();
        }
        attempt(i);
        if (failures.contains(i) && setsValue(tuning[i])) {
            waiting.push_back(i);
        }
    }
    retry();

    Tuning kept;
    std::vector<std::string> dropped;
    for (std::size_t i = 0; i < tuning.size(); ++i) {
        if (!failures.contains(i)) {
            kept.push_back(std::move(tuning[i]));
        } else if (tuning[i].isEdit()) {
            dropped.push_back(fmt::format("An edit no longer fits: {}", failures[i]));
        } else {
            dropped.push_back(fmt::format("The tuned value {}={} no longer fits: {}",
                                          tuning[i].path, tuning[i].value, failures[i]));
        }
    }
    tuning = std::move(kept);
    return dropped;
}

} // namespace fulcrum::host
