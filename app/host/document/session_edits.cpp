// A session's edits of what the scene is made of. Each is a command of the run, and also a change
// to the scene's start, which is what Restart and Save give.
#include "host/document/session.hpp"

#include "host/document/edits.hpp"

#include <fulcrum/scene_part.hpp>

#include <fmt/core.h>

namespace fulcrum::host {
namespace {

std::string labelOfEdit(const Command& command) {
    if (std::holds_alternative<Remove>(command)) {
        return "Delete";
    }
    if (std::holds_alternative<SetShapes>(command)) {
        return "Reshape";
    }
    if (std::holds_alternative<Align>(command)) {
        return "Align";
    }
    return std::holds_alternative<AddForce>(command) ? "Add force" : "Remove force";
}

/// Whether a command is a change to the scene, and not a push, a press or a key at one moment.
bool lasts(const Simulation& simulation, const Command& command) {
    const auto* value = std::get_if<SetValue>(&command);
    if (value == nullptr) {
        return editsScene(command);
    }
    if (isScenePath(value->path)) {
        const SceneParameter* parameter = simulation.parameter(value->path);
        return parameter != nullptr && parameter->role == sdk::Parameter::Role::Setting;
    }
    return !isMotion(value->path) || !simulation.exists(value->path) ||
           simulation.world().state(std::get<BodyId>(value->path.subject)).type !=
               BodyType::Dynamic;
}

template <class Id> std::vector<Id> newIn(std::vector<Id> all, const World& old) {
    std::erase_if(all, [&](Id id) { return old.contains(id); });
    return all;
}

/// Gives each new thing a name that neither the run nor the start has for anything else.
class Namer {
public:
    Namer(World& world, const World& start) : world_(&world), start_(&start) {}

    template <class Id> void name(Id id, const std::string& stem) {
        const std::string& own = world_->name(id);
        if (!own.empty() && !takenIn(*start_, own)) {
            return;
        }
        std::string& last = last_[own.empty() ? stem : own];
        std::string candidate = last.empty() ? (own.empty() ? stem : own) : last;
        while (takenIn(*world_, candidate) || takenIn(*start_, candidate)) {
            candidate = freeName(*start_, freeName(*world_, candidate));
        }
        last = candidate;
        write(*world_, {id, "name"}, candidate);
    }

private:
    static bool takenIn(const World& world, const std::string& name) {
        return world.findBody(name) || world.findJoint(name);
    }

    World* world_;
    const World* start_;
    std::map<std::string, std::string> last_; ///< by stem, so that naming many takes linear time
};

std::string stemOf(const World& world, BodyId body) {
    return world.shapes(body).empty()
               ? "body"
               : std::get<std::string>(read(world, {ShapeId{body, 0}, "kind"}));
}

Vec2 middleOf(const World& world, const std::vector<BodyId>& bodies) {
    Vec2 low{infinity, infinity};
    Vec2 high = -low;
    for (const BodyId body : bodies) {
        const Vec2 centre =
            world.shapes(body).empty() ? world.state(body).centre : world.bounds(body).centre();
        low = {std::min(low.x, centre.x), std::min(low.y, centre.y)};
        high = {std::max(high.x, centre.x), std::max(high.y, centre.y)};
    }
    return 0.5 * (low + high);
}

} // namespace

const Simulation& Session::start() const {
    if (!start_ && tuning_ == startTuning_) {
        return timeline_.start();
    }
    if (!start_) {
        Tuning tuning = tuning_;
        Simulation built = buildScene(source_, tuning);
        applyTuning(built, tuning);
        start_ = std::move(built);
    }
    return *start_;
}

StartEditor Session::startEditor() const {
    return {simulation_, timeline_.start().world(), start()};
}

void Session::keep(Tuning changes) {
    if (changes.empty()) {
        return;
    }
    if (const Simulation& present = start(); !start_) {
        start_ = present;
    }
    for (const std::string& problem : applyTuning(*start_, changes)) {
        notify(Notice::Level::Warning, fmt::format("This lasts only until Restart. {}", problem));
    }
    rememberAll(tuning_, changes);
    ++editCount_;
}

/// In the past, the scene lacks the edits that were made later. They are made now, before the user
/// builds on it or takes over, so that none is lost from the run.
void Session::bringEditsForward() {
    const auto later = std::span(timeline_.commands()).subspan(timeline_.given());
    const auto isEdit = [&](const Recorded& each) { return lasts(simulation_, each.command); };
    if (std::ranges::none_of(later, isEdit)) {
        return;
    }
    Timeline::Branch branch = timeline_.here(simulation_);
    const auto rest = std::ranges::stable_partition(branch.commands, isEdit);
    for (Recorded& edit : std::span(branch.commands.begin(), rest.begin())) {
        edit.step = branch.step;
        edit.time = world().time();
    }
    forgetBranchesAfter(branch.step, branch.shared);
    timeline_.take(simulation_, branch);
    timeline_.seek(simulation_, branch.step);
    jumped();
}

void Session::applyEdit(const Command& command) {
    if (const auto* part = std::get_if<Add>(&command)) {
        add("Add", [&](World& trial) { addPart(trial, part->part); });
    } else if (const auto* shift = std::get_if<Move>(&command)) {
        move(shift->things, shift->by);
    } else if (const auto* given = std::get_if<SetSetup>(&command)) {
        std::vector<std::string> leftOut;
        editSetup("Set up",
                  [&](Setup& setup) { setup = parseSetup(simulation_, given->setup, leftOut); });
    } else {
        if (!std::holds_alternative<SetShapes>(command)) {
            endEdit();
        }
        edit(labelOfEdit(command), [&] {
            bringEditsForward();
            Tuning changes = startEditor().edit(command);
            record(command);
            keep(std::move(changes));
        });
    }
}

Compound Session::add(const std::string& label, const std::function<void(World&)>& make) {
    Compound part;
    endEdit();
    edit(label, [&] {
        bringEditsForward();
        World trial = world();
        make(trial);
        part = {newIn(trial.bodies(), world()), newIn(trial.joints(), world())};
        if (part.bodies.empty() && part.joints.empty()) {
            throw Error("there is nothing to add");
        }
        Namer namer(trial, start().world());
        for (const BodyId body : part.bodies) {
            namer.name(body, stemOf(trial, body));
        }
        for (const JointId joint : part.joints) {
            namer.name(joint, std::string(kindName(trial.def(joint).kind)));
        }
        record(Add{partText(trial, part)});
        for (BodyId& body : part.bodies) {
            body = *world().findBody(trial.name(body));
        }
        for (JointId& joint : part.joints) {
            joint = *world().findJoint(trial.name(joint));
        }
        try {
            keep(startEditor().added(part));
            keep(startEditor().joined(part));
        } catch (const Error& failure) {
            notify(Notice::Level::Warning,
                   fmt::format("This lasts only until Restart: {}", failure.what()));
        }
    });
    return part;
}

void Session::move(const Compound& things, const Displacement& by) {
    moveAndKeep(things, by, by.angle == 0);
}

void Session::adjust(const Compound& things, const Displacement& by) {
    moveAndKeep(things, by, false);
}

void Session::moveAndKeep(const Compound& things, const Displacement& by, bool toPlace) {
    edit("Move", [&] {
        bringEditsForward();
        const StartEditor::Before before = startEditor().before(things);
        record(Move{things, by});
        keep(startEditor().moved(things, before, toPlace));
    });
}

void Session::keepFitting(const std::vector<JointId>& joints,
                          const std::function<void()>& changes) {
    const std::vector<double> errors = startEditor().errors(joints);
    changes();
    keep(startEditor().refitted(joints, errors));
}

void Session::setShapes(BodyId body, const std::vector<ShapeDef>& shapes) {
    apply(SetShapes{body, shapesText(shapes)});
}

Compound Session::copyable(const Compound& things) const {
    Compound whole = compoundOf(world(), things.bodies);
    std::erase(whole.joints, simulation_.grabJoint());
    if (whole.bodies.empty()) {
        throw Error("select a body: a joint is copied with the bodies that it holds");
    }
    return whole;
}

Compound Session::duplicate(const Compound& things, const Displacement& by) {
    return add("Duplicate", [&](World& trial) { copy(trial, world(), copyable(things), by); });
}

std::string Session::copyText(const Compound& things) const {
    return partText(world(), copyable(things));
}

Compound Session::paste(std::string_view text, std::optional<Vec2> centre) {
    const World pasted = parseScene(text, "the clipboard", {.kinds = world().customKinds()}).world;
    const Compound all{pasted.bodies(), pasted.joints()};
    const Vec2 shift =
        centre && !all.bodies.empty() ? *centre - middleOf(pasted, all.bodies) : Vec2{};
    return add("Paste", [&](World& trial) { copy(trial, pasted, all, {.shift = shift}); });
}

void Session::editSetup(const std::string& label, const std::function<void(Setup&)>& change) {
    Setup changed = setup_;
    change(changed);
    for (const KeyBinding& binding : changed.keys) {
        if (simulation_.exists(binding.path)) {
            checkBinding(simulation_, binding);
        }
    }
    endEdit();
    edit(label, [&] {
        bringEditsForward();
        if (changed.keys != setup_.keys) {
            record(SetSetup{setupText(simulation_, {.keys = changed.keys})});
        }
        keep(startEditor().setup(changed));
        setup_ = std::move(changed);
    });
}

void Session::startFromHere() {
    endEdit();
    edit("Start from here", [&] {
        bringEditsForward();
        keep(startEditor().present());
        begin(source_, tuning_);
    });
}

} // namespace fulcrum::host
