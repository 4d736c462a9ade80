#include "host/document/start_mapper.hpp"

#include "host/run/reattach.hpp"
#include "text/numbers.hpp"

#include <fulcrum/scene_part.hpp>

#include <fmt/core.h>

#include <set>
#include <utility>

namespace fulcrum::host {
namespace {

template <class Id> std::vector<std::size_t> placesByIndex(const std::vector<Id>& all) {
    std::vector<std::size_t> places(std::ranges::max(all).index + 1);
    for (std::size_t place = 0; place < all.size(); ++place) {
        places[all[place].index] = place;
    }
    return places;
}

/// Whether a mechanism is tied to something that does not move with it.
bool isGrounded(const World& world, const Compound& mechanism) {
    const auto onGround = [&](JointId joint) {
        const JointDef& def = world.def(joint);
        return def.bodyA == ground || def.bodyB == ground ||
               std::holds_alternative<Pulley>(def.kind);
    };
    const auto fixed = [&](BodyId body) { return world.state(body).type == BodyType::Static; };
    return std::ranges::any_of(mechanism.joints, onGround) ||
           std::ranges::any_of(mechanism.bodies, fixed);
}

} // namespace

/// What the run began with has the same handle at the start. What was added since has the same
/// name, unless the run is now before a change of that name.
template <class Id> std::optional<Id> StartMapper::counterpart(Id id) const {
    const World& run = run_->world();
    const World& start = start_->world();
    const std::optional<Id> same = start.contains(id) ? std::optional(id) : std::nullopt;
    if (origin_->contains(id)) {
        return same;
    }
    if (!run.contains(id)) {
        return {};
    }
    std::optional<Id> named;
    if constexpr (std::is_same_v<Id, BodyId>) {
        named = start.findBody(run.name(id));
    } else if (id == run_->grabJoint()) {
        return {};
    } else {
        named = start.findJoint(run.name(id));
    }
    if (named && !origin_->contains(*named)) {
        return named;
    }
    return run_->code() ? std::nullopt : same;
}

std::optional<Subject> StartMapper::counterpart(const Subject& subject) const {
    return std::visit(
        [&]<class Id>(Id id) -> std::optional<Subject> {
            if constexpr (std::is_same_v<Id, WholeWorld>) {
                return id;
            } else if constexpr (requires { id.body; }) {
                const std::optional<BodyId> body = counterpart(id.body);
                return body ? std::optional<Subject>(Id{*body, id.index}) : std::nullopt;
            } else {
                return counterpart(id);
            }
        },
        subject);
}

std::optional<Path> StartMapper::counterpart(const Path& path) const {
    const std::optional<Subject> subject = counterpart(path.subject);
    if (!subject || !exists(start_->world(), *subject)) {
        return {};
    }
    return Path{*subject, path.field, path.component};
}

std::optional<Value> StartMapper::counterpartValue(const Value& value) const {
    if (const auto* body = std::get_if<BodyId>(&value)) {
        return counterpart(*body);
    }
    if (const auto* joint = std::get_if<JointId>(&value)) {
        return counterpart(*joint);
    }
    return value;
}

std::string StartMapper::nameOf(const Subject& counterpart) const {
    const World& start = start_->world();
    const auto* body = std::get_if<BodyId>(&counterpart);
    const auto* joint = std::get_if<JointId>(&counterpart);
    if (body != nullptr && *body != ground && start.name(*body).empty()) {
        if (bodyPlaces_.empty()) {
            bodyPlaces_ = placesByIndex(start.bodies());
        }
        return fmt::format("body#{}", bodyPlaces_[body->index]);
    }
    if (joint != nullptr && start.name(*joint).empty() && !start.state(*joint).removed) {
        if (jointPlaces_.empty()) {
            jointPlaces_ = placesByIndex(start.joints());
        }
        return fmt::format("joint#{}", jointPlaces_[joint->index]);
    }
    return subjectText(start, counterpart);
}

bool StartMapper::unmoved(BodyId body) const {
    const std::optional<BodyId> other = counterpart(body);
    return other && start_->world().state(*other).pose == run_->world().state(body).pose;
}

/// A body's motion belongs to its start only while the body has not moved from there.
bool StartMapper::lasts(const Path& path) const {
    if (!isMotion(path) || run_->world().stepCount() == 0) {
        return true;
    }
    const BodyId body = std::get<BodyId>(path.subject);
    if (run_->world().state(body).type != BodyType::Dynamic) {
        return true;
    }
    const bool places = path.field == "position" || path.field == "angle";
    return unmoved(body) && (places || !origin_->contains(body));
}

Edits StartMapper::value(const SetValue& command) const {
    const World& start = start_->world();
    if (isScenePath(command.path)) {
        if (!run_->isSetting(command.path)) {
            return {};
        }
        return {Assignment{command.path.field, formatValue(start, command.value)}};
    }
    const std::optional<Path> path = counterpart(command.path);
    const std::optional<Value> value = counterpartValue(command.value);
    if (!path || !value || !run_->exists(command.path) || !lasts(command.path)) {
        return {};
    }
    const std::string name = nameOf(path->subject);
    const auto* joint = std::get_if<JointId>(&command.path.subject);
    const auto* point = std::get_if<Vec2>(&*value);
    if (joint != nullptr && path->field == "anchor" && point != nullptr) {
        // A point of the world means something else once the bodies are back at their start.
        const World& run = run_->world();
        const JointDef& def = run.def(*joint);
        return {Assignment{name + ".anchorA", formatValue(start, run.toLocal(def.bodyA, *point))},
                Assignment{name + ".anchorB", formatValue(start, run.toLocal(def.bodyB, *point))}};
    }
    constexpr std::array suffixes{"", ".x", ".y"};
    Edits out{Assignment{fmt::format("{}.{}{}", name, path->field,
                                     suffixes.at(static_cast<std::size_t>(path->component))),
                         formatValue(start, *value)}};
    for (const SetValue& each : refitAfter(start, {*path, *value})) {
        out.emplace_back(Assignment{name + '.' + each.path.field, formatValue(start, each.value)});
    }
    return out;
}

Edits StartMapper::edit(const Command& command) const {
    NamedCommand named{command};
    const auto name = [&](auto id) {
        if (const auto other = counterpart(id)) {
            named.names.push_back(nameOf(*other));
        }
    };
    if (auto* removal = std::get_if<Remove>(&named.command)) {
        const Compound things = std::exchange(removal->things, {});
        std::ranges::for_each(things.bodies, name);
        std::ranges::for_each(things.joints, name);
    } else if (BodyId* body = bodyIn(named.command)) {
        name(std::exchange(*body, {}));
    }
    return named.names.empty() ? Edits{} : Edits{named};
}

std::vector<Path> StartMapper::counterparts(const std::vector<Path>& paths) const {
    std::vector<Path> found;
    for (const Path& path : paths) {
        if (const std::optional<Path> other = counterpart(path)) {
            found.push_back(*other);
        }
    }
    return found;
}

std::vector<Plot> StartMapper::counterparts(std::vector<Plot> plots) const {
    for (Plot& plot : plots) {
        plot.curves = counterparts(plot.curves);
        plot.against = plot.against ? counterpart(*plot.against) : std::nullopt;
    }
    return plots;
}

Edits StartMapper::setup(const Setup& setup) const {
    const auto ofSubject = [this](const Subject& subject) { return counterpart(subject); };
    Setup atStart{.logic = std::make_shared<const Logic>(withHandles(*setup.logic, ofSubject)),
                  .plots = counterparts(setup.plots),
                  .follow = counterpart(setup.follow).value_or(BodyId{}),
                  .view = setup.view,
                  .hint = setup.hint,
                  .markup =
                      withBodies(setup.markup, [this](BodyId body) { return counterpart(body); }),
                  .paused = setup.paused};
    for (const KeyBinding& binding : setup.keys) {
        const std::optional<Path> path = counterpart(binding.path);
        const std::optional<Value> value = counterpartValue(binding.value);
        if (path && value) {
            atStart.keys.push_back({binding.key, *path, *value, binding.mode});
        }
    }
    for (const PinnedControl& pin : setup.pins) {
        atStart.pins.push_back({counterparts(pin.paths), pin.label});
    }
    return replacing(atStart);
}

Edits StartMapper::view(const std::vector<Plot>& plots, BodyId follow, const Bounds& view,
                        bool chosen) const {
    Setup atStart = start_->setup();
    const BodyId followed = counterpart(follow).value_or(BodyId{});
    const bool follows = followed && run_->world().contains(follow);
    if (chosen || (follows && followed != atStart.follow)) {
        const Vec2 back =
            follows ? start_->world().state(followed).centre - run_->world().state(follow).centre
                    : Vec2{};
        const double grain = power(2, std::logb(length(view.size()) / 32));
        const auto rounded = [&](Vec2 corner) {
            return grain * Vec2{std::round(corner.x / grain), std::round(corner.y / grain)};
        };
        atStart.view = Bounds{rounded(view.min + back), rounded(view.max + back)};
    }
    atStart.plots = counterparts(plots);
    atStart.follow = followed;
    return replacing(atStart);
}

Edits StartMapper::replacing(const Setup& atStart) const {
    std::string text = setupText(*start_, atStart);
    if (text == setupText(*start_, start_->setup())) {
        return {};
    }
    return {NamedCommand{SetSetup{std::move(text)}}};
}

Edits StartMapper::added(const Compound& part) const {
    const OutsideName atStart = [&](const Subject& held) {
        const std::optional<Subject> other = counterpart(held);
        if (!other) {
            throw Error(fmt::format("the scene does not start with \"{}\"",
                                    subjectText(run_->world(), held)));
        }
        return nameOf(*other);
    };
    return {NamedCommand{Add{partText(run_->world(), part, atStart)}}};
}

void StartMapper::put(Edits& out, const Subject& subject, const std::string& field,
                      const Value& value) const {
    const std::optional<Path> path = counterpart(Path{subject, field});
    const std::optional<Value> given = counterpartValue(value);
    if (path && given && start_->exists(*path) && start_->read(*path) != *given) {
        out.emplace_back(Assignment{fmt::format("{}.{}", nameOf(path->subject), field),
                                    formatValue(start_->world(), *given), true});
    }
}

/// The body starts where it is now, as seen from `reference`.
void StartMapper::place(Edits& out, BodyId body, BodyId reference) const {
    const World& run = run_->world();
    Vec2 position = run.state(body).pose.position;
    double angle = run.state(body).angle;
    if (reference != ground) {
        const BodyId atStart = *counterpart(reference);
        position = start_->world().toWorld(atStart, run.toLocal(reference, position));
        angle += start_->world().state(atStart).angle - run.state(reference).angle;
    }
    put(out, body, "position", position);
    put(out, body, "angle", angle);
}

void StartMapper::keepSpeed(Edits& out, BodyId body) const {
    for (const char* field : {"velocity", "angularVelocity", "awake"}) {
        put(out, body, field, run_->read({body, field}));
    }
}

/// A joint made in mid-run fits its bodies as they are now, so its mechanism starts in that shape:
/// where it is if it is tied down, and else about its oldest body.
Edits StartMapper::joined(const Compound& part) const {
    const World& run = run_->world();
    Edits out;
    std::set<BodyId> seen{ground};
    for (const JointId joint : part.joints) {
        for (const BodyId held : bodiesOf(run, joint)) {
            if (seen.contains(held) || unmoved(held)) {
                continue;
            }
            Compound mechanism = mechanismOf(run, held);
            std::erase(mechanism.joints, run_->grabJoint());
            const bool tied = isGrounded(run, mechanism);
            seen.insert(mechanism.bodies.begin(), mechanism.bodies.end());
            std::erase_if(mechanism.bodies, [&](BodyId body) { return !counterpart(body); });
            const BodyId reference =
                tied || mechanism.bodies.empty() ? ground : std::ranges::min(mechanism.bodies);
            for (const BodyId body : mechanism.bodies) {
                if (body != reference) {
                    place(out, body, reference);
                }
            }
        }
    }
    return out;
}

std::vector<double> StartMapper::errors(const std::vector<JointId>& joints) const {
    std::vector<double> found;
    for (const JointId joint : joints) {
        const std::optional<JointId> other = counterpart(joint);
        found.push_back(other ? start_->world().state(*other).error : 0);
    }
    return found;
}

Edits StartMapper::refitted(const std::vector<JointId>& joints,
                            const std::vector<double>& before) const {
    constexpr double unseen = 1e-4; // m or rad
    const World& run = run_->world();
    const std::vector<double> after = errors(joints);
    Compound apart;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (run.contains(joints[i]) &&
            after[i] > std::max(before[i], run.state(joints[i]).error) + unseen) {
            apart.joints.push_back(joints[i]);
        }
    }
    return joined(apart);
}

StartMapper::Before StartMapper::before(const Compound& things) const {
    const World& run = run_->world();
    Before found;
    for (const BodyId body : things.bodies) {
        found.bodies.emplace(body, run.state(body));
    }
    for (const JointId joint : things.joints) {
        found.joints.push_back(properties(run, joint));
    }
    return found;
}

/// The body's start moves by as much as it just has, as seen from `frame`.
void StartMapper::shift(Edits& out, const BodyState& before, const BodyState& frame) const {
    const std::optional<BodyId> body = counterpart(before.id);
    if (!body) {
        return;
    }
    const BodyState now = run_->world().state(before.id);
    const BodyState first = start_->world().state(*body);
    if (first.pose == before.pose) {
        place(out, before.id, ground);
        return;
    }
    const std::optional<BodyId> frameAtStart = counterpart(frame.id);
    const double turn = frameAtStart ? start_->world().state(*frameAtStart).angle - frame.angle : 0;
    if (const Vec2 way = text::tidy(now.pose.position - before.pose.position); way != Vec2{}) {
        put(out, before.id, "position",
            text::tidy(first.pose.position + rotate(rotation(turn), way)));
    }
    if (now.angle != before.angle) {
        put(out, before.id, "angle", text::tidy(first.angle + now.angle - before.angle));
    }
}

Edits StartMapper::moved(const Compound& things, const Before& before, bool toPlace) const {
    const World& run = run_->world();
    // A joint to the rest of the scene takes up the move in the frame of its first body.
    std::optional<BodyState> frame;
    const auto stays = [&](BodyId body) { return !before.bodies.contains(body); };
    for (const BodyId body : things.bodies) {
        for (const JointId joint : run.jointsOf(body)) {
            const JointDef& def = run.def(joint);
            if (!frame && joint != run_->grabJoint() && (stays(def.bodyA) || stays(def.bodyB))) {
                frame = stays(def.bodyA) ? run.state(def.bodyA) : before.bodies.at(def.bodyA);
            }
        }
    }
    Edits out;
    for (const BodyId body : things.bodies) {
        if (run.stepCount() == 0 || (toPlace && !frame)) {
            place(out, body, ground);
        } else {
            shift(out, before.bodies.at(body), frame.value_or(before.bodies.begin()->second));
        }
        if (run.stepCount() == 0) {
            keepSpeed(out, body);
        }
    }
    for (std::size_t i = 0; i < things.joints.size(); ++i) {
        const std::vector<Property> after = properties(run, things.joints[i]);
        for (std::size_t k = 0; k < after.size(); ++k) {
            if (after[k].field.access == Access::Stored &&
                after[k].value != before.joints[i][k].value) {
                put(out, things.joints[i], after[k].field.name, after[k].value);
            }
        }
    }
    return out;
}

Edits StartMapper::placed(const std::vector<BodyId>& bodies) const {
    Edits out;
    for (const BodyId body : bodies) {
        place(out, body, ground);
    }
    return out;
}

Edits StartMapper::present() const {
    Edits out;
    for (const BodyId body : run_->world().bodies()) {
        place(out, body, ground);
        keepSpeed(out, body);
    }
    return out;
}

} // namespace fulcrum::host
