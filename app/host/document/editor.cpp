#include "host/document/editor.hpp"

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

void Editor::set(const std::vector<SetValue>& values) {
    if (values.empty()) {
        return;
    }
    // A value whose path alters what other paths mean is a change of its own.
    const auto standsAlone = [&](const SetValue& each) {
        return isScenePath(each.path) || each.path.field == "name" || each.path.field == "kind";
    };
    edit(player_.simulation().pathText(values.front().path), [&] {
        if (std::ranges::none_of(values, standsAlone)) {
            change(values);
            return;
        }
        for (const SetValue& each : values) {
            if (!isScenePath(each.path)) {
                player_.bringEditsForward();
            }
            change({&each, 1});
        }
    });
}

void Editor::assign(std::string_view text) {
    const SetValue value = player_.simulation().parseAssignment(text);
    set({value});
    player_.expectEffect(value.path);
}

void Editor::change(std::span<const SetValue> values) {
    const SetValue& first = values.front();
    if (const SceneParameter* parameter = player_.simulation().parameter(first.path);
        parameter != nullptr && parameter->rebuild && parameter->accepts(first.value)) {
        Edits edits = document_.edits();
        remember(edits, {Assignment{first.path.field, formatValue(world(), first.value)}});
        player_.begin(document_.rebuild(std::move(edits)));
        return;
    }
    // All are mapped first: once a body's position is set, it would seem to have left its start.
    const StartMapper toStart = mapper();
    std::vector<Edits> mapped;
    std::vector<JointId> anchored;
    for (const SetValue& each : values) {
        mapped.push_back(toStart.value(each));
        if (const auto* joint = std::get_if<JointId>(&each.path.subject);
            joint != nullptr && each.path.field == "anchor") {
            anchored.push_back(*joint);
        }
    }
    keepFitting(anchored, [&] {
        Edits changes;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (!player_.set(values[i])) {
                changes.insert(changes.end(), mapped[i].begin(), mapped[i].end());
            }
        }
        document_.keep(std::move(changes));
    });
}

void Editor::newEdit(const std::string& label, const std::function<void()>& changes) {
    history_.endEdit();
    edit(label, [&] {
        player_.bringEditsForward();
        changes();
    });
}

void Editor::apply(const Command& command) {
    if (const auto* value = std::get_if<SetValue>(&command)) {
        set({*value});
    } else if (!editsScene(command)) {
        player_.steer(command);
    } else if (const auto* part = std::get_if<Add>(&command)) {
        add("Add", [&](World& trial) { addPart(trial, part->part); });
    } else if (const auto* shift = std::get_if<Move>(&command)) {
        move(shift->things, shift->by);
    } else if (const auto* given = std::get_if<SetSetup>(&command)) {
        std::vector<std::string> leftOut;
        editSetup("Set up", [&](Setup& setup) {
            setup = parseSetup(player_.simulation(), given->setup, leftOut);
        });
    } else {
        if (!std::holds_alternative<SetShapes>(command)) {
            history_.endEdit();
        }
        edit(labelOfEdit(command), [&] {
            player_.bringEditsForward();
            Edits changes = mapper().edit(command);
            const auto* align = std::get_if<Align>(&command);
            const Pose before = align != nullptr ? world().state(align->body).pose : Pose{};
            player_.record(command);
            document_.keep(std::move(changes));
            if (align != nullptr && !setup().markup.marks.empty()) {
                keepMarksInPlace(align->body, before);
            }
        });
    }
}

void Editor::keepMarksInPlace(BodyId body, const Pose& before) {
    editMarkup("Align", [&](Markup& markup) {
        for (Mark& mark : markup.marks) {
            for (Perch& point : mark.points) {
                if (point.body == body) {
                    point.local = world().toLocal(body, before.toWorld(point.local));
                }
            }
        }
    });
}

Compound Editor::add(const std::string& label, const std::function<void(World&)>& make) {
    Compound part;
    newEdit(label, [&] {
        World trial = world();
        make(trial);
        part = {newIn(trial.bodies(), world()), newIn(trial.joints(), world())};
        if (part.bodies.empty() && part.joints.empty()) {
            throw Error("there is nothing to add");
        }
        Namer namer(trial, document_.start().world());
        for (const BodyId body : part.bodies) {
            namer.name(body, stemOf(trial, body));
        }
        for (const JointId joint : part.joints) {
            namer.name(joint, std::string(kindName(trial.def(joint).kind)));
        }
        player_.record(Add{partText(trial, part)});
        for (BodyId& body : part.bodies) {
            body = *world().findBody(trial.name(body));
        }
        for (JointId& joint : part.joints) {
            joint = *world().findJoint(trial.name(joint));
        }
        try {
            document_.keep(mapper().added(part));
            document_.keep(mapper().joined(part));
        } catch (const Error& failure) {
            document_.notices.warn(
                fmt::format("This lasts only until Restart: {}", failure.what()));
        }
    });
    return part;
}

void Editor::move(const Compound& things, const Displacement& by) {
    moveAndKeep(things, by, by.angle == 0);
}

void Editor::adjust(const Compound& things, const Displacement& by) {
    moveAndKeep(things, by, false);
}

void Editor::moveAndKeep(const Compound& things, const Displacement& by, bool toPlace) {
    edit("Move", [&] {
        player_.bringEditsForward();
        const StartMapper::Before before = mapper().before(things);
        player_.record(Move{things, by});
        document_.keep(mapper().moved(things, before, toPlace));
    });
}

void Editor::keepFitting(const std::vector<JointId>& joints, const std::function<void()>& changes) {
    const std::vector<double> errors = mapper().errors(joints);
    changes();
    document_.keep(mapper().refitted(joints, errors));
}

void Editor::setShapes(BodyId body, const std::vector<ShapeDef>& shapes) {
    apply(SetShapes{body, shapesText(shapes)});
}

Compound Editor::copyable(const Compound& things) const {
    Compound whole = compoundOf(world(), things.bodies);
    std::erase(whole.joints, player_.simulation().grabJoint());
    if (whole.bodies.empty()) {
        throw Error("select a body: a joint is copied with the bodies that it holds");
    }
    return whole;
}

Compound Editor::duplicate(const Compound& things, const Displacement& by) {
    return add("Duplicate", [&](World& trial) { copy(trial, world(), copyable(things), by); });
}

std::string Editor::copyText(const Compound& things) const {
    return partText(world(), copyable(things));
}

Compound Editor::paste(std::string_view text, std::optional<Vec2> centre) {
    const World pasted = parseScene(text, "the clipboard", {.kinds = world().customKinds()}).world;
    const Compound all{pasted.bodies(), pasted.joints()};
    const Vec2 shift =
        centre && !all.bodies.empty() ? *centre - middleOf(pasted, all.bodies) : Vec2{};
    return add("Paste", [&](World& trial) { copy(trial, pasted, all, {.shift = shift}); });
}

void Editor::editSetup(const std::string& label, const std::function<void(Setup&)>& change) {
    Setup changed = player_.setup();
    change(changed);
    for (const KeyBinding& binding : changed.keys) {
        if (player_.simulation().exists(binding.path)) {
            checkBinding(player_.simulation(), binding);
        }
    }
    newEdit(label, [&] {
        if (changed.keys != player_.setup().keys || changed.logic != player_.setup().logic) {
            player_.record(
                SetSetup{setupText(player_.simulation(), {changed.keys, changed.logic})});
        }
        document_.keep(mapper().setup(changed));
        player_.setSetup(std::move(changed));
    });
}

void Editor::editMarkup(const std::string& label, const std::function<void(Markup&)>& change) {
    editSetup(label, [&](Setup& changed) {
        for (Mark& mark : changed.markup.marks) {
            mark = atScaleOf(world(), mark);
        }
        change(changed.markup);
        if (changed.markup.marks.size() > mostMarks) {
            throw Error(fmt::format("a scene may have at most {} marks", mostMarks));
        }
        std::ranges::for_each(changed.markup.marks, checkMark);
    });
}

void Editor::setScript(const std::string& label, const Script& script) {
    newEdit(label, [&] {
        auto logic = std::make_shared<const Logic>(bindScript(script, player_.simulation()));
        editSetup(label, [&](Setup& setup) { setup.logic = std::move(logic); });
    });
}

void Editor::keepView(const std::vector<Plot>& plots, BodyId follow, const Bounds& view,
                      bool chosen) {
    document_.keep(mapper().view(plots, follow, view, chosen));
    Setup setup = player_.setup();
    setup.plots = plots;
    setup.follow = follow;
    setup.view = document_.start().setup().view;
    player_.setSetup(std::move(setup));
}

void Editor::restart() {
    document_.notices.attempt([this] { player_.begin(document_.rebuild(document_.edits())); });
}

void Editor::reset() {
    document_.notices.attempt([this] {
        edit(History::resetLabel, [this] { player_.begin(document_.reset()); });
        history_.endEdit();
    });
}

void Editor::bringBack() {
    if (!document_.setAside().empty()) {
        history_.endEdit();
        edit("Bring back", [this] { player_.begin(document_.bringBack()); });
        history_.endEdit();
    }
}

void Editor::startFromHere() {
    newEdit("Start from here", [&] {
        document_.keep(mapper().present());
        player_.begin(document_.rebuild(document_.edits()));
    });
}

} // namespace fulcrum::host
