#include "host/document/edits.hpp"

#include "host/run/reattach.hpp"
#include "host/sketch/snap.hpp"

#include <fulcrum/scene_part.hpp>

#include <fmt/core.h>

#include <set>

namespace fulcrum::host {
namespace {

std::string forceText(const NamedForce& force) {
    World bench;
    return partText(bench, {{bench.add(BodyDef{.forces = {force}})}});
}

template <class Id> std::vector<std::size_t> placesByIndex(const std::vector<Id>& all) {
    std::vector<std::size_t> places(std::ranges::max(all).index + 1);
    for (std::size_t place = 0; place < all.size(); ++place) {
        places[all[place].index] = place;
    }
    return places;
}

/// Whether a mechanism is tied to something that does not move with it.
bool isTied(const World& world, const Compound& mechanism) {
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
template <class Id> std::optional<Id> StartEditor::twin(Id id) const {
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

std::optional<Subject> StartEditor::twin(const Subject& subject) const {
    return std::visit(
        [&]<class Id>(Id id) -> std::optional<Subject> {
            if constexpr (std::is_same_v<Id, WholeWorld>) {
                return id;
            } else if constexpr (requires { id.body; }) {
                const std::optional<BodyId> body = twin(id.body);
                return body ? std::optional<Subject>(Id{*body, id.index}) : std::nullopt;
            } else {
                return twin(id);
            }
        },
        subject);
}

std::optional<Path> StartEditor::twin(const Path& path) const {
    const std::optional<Subject> subject = twin(path.subject);
    if (!subject || !exists(start_->world(), *subject)) {
        return {};
    }
    return Path{*subject, path.field, path.component};
}

std::optional<Value> StartEditor::twinValue(const Value& value) const {
    if (const auto* body = std::get_if<BodyId>(&value)) {
        return twin(*body);
    }
    if (const auto* joint = std::get_if<JointId>(&value)) {
        return twin(*joint);
    }
    return value;
}

std::string StartEditor::nameOf(const Subject& twin) const {
    const World& start = start_->world();
    const auto* body = std::get_if<BodyId>(&twin);
    const auto* joint = std::get_if<JointId>(&twin);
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
    return subjectText(start, twin);
}

bool StartEditor::unmoved(BodyId body) const {
    const std::optional<BodyId> other = twin(body);
    return other && start_->world().state(*other).pose == run_->world().state(body).pose;
}

/// A body's motion belongs to its start only while the body has not moved from there.
bool StartEditor::lasts(const Path& path) const {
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

Tuning StartEditor::value(const SetValue& command) const {
    const World& start = start_->world();
    if (isScenePath(command.path)) {
        const SceneParameter* parameter = run_->parameter(command.path);
        if (parameter == nullptr || parameter->role != sdk::Parameter::Role::Setting) {
            return {};
        }
        return {{command.path.field, formatValue(start, command.value)}};
    }
    const std::optional<Path> path = twin(command.path);
    const std::optional<Value> value = twinValue(command.value);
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
        return {{name + ".anchorA", formatValue(start, run.toLocal(def.bodyA, *point))},
                {name + ".anchorB", formatValue(start, run.toLocal(def.bodyB, *point))}};
    }
    constexpr std::array suffixes{"", ".x", ".y"};
    Tuning out{{fmt::format("{}.{}{}", name, path->field,
                            suffixes.at(static_cast<std::size_t>(path->component))),
                formatValue(start, *value)}};
    for (const SetValue& each : refitAfter(start, {*path, *value})) {
        out.push_back({name + '.' + each.path.field, formatValue(start, each.value)});
    }
    return out;
}

Tuning StartEditor::edit(const Command& command) const {
    const auto onBody = [&](std::string_view verb, BodyId body, std::string text) -> Tuning {
        const std::optional<BodyId> other = twin(body);
        if (!other) {
            return {};
        }
        return {{fmt::format("{}:{}", verb, nameOf(*other)), std::move(text)}};
    };
    if (const auto* shapes = std::get_if<SetShapes>(&command)) {
        return onBody("shapes", shapes->body, shapes->shapes);
    }
    if (const auto* align = std::get_if<Align>(&command)) {
        return onBody("align", align->body, {});
    }
    if (const auto* force = std::get_if<AddForce>(&command)) {
        return onBody("addForce", force->body, forceText(force->force));
    }
    if (const auto* force = std::get_if<RemoveForce>(&command)) {
        return onBody("removeForce", force->body, force->name);
    }
    std::string names;
    const auto list = [&](const auto& ids) {
        for (const auto id : ids) {
            if (const auto other = twin(id)) {
                names += (names.empty() ? "" : ",") + nameOf(*other);
            }
        }
    };
    list(std::get<Remove>(command).things.bodies);
    list(std::get<Remove>(command).things.joints);
    return names.empty() ? Tuning{} : Tuning{{"remove:", names}};
}

std::vector<Path> StartEditor::twins(const std::vector<Path>& paths) const {
    std::vector<Path> found;
    for (const Path& path : paths) {
        if (const std::optional<Path> other = twin(path)) {
            found.push_back(*other);
        }
    }
    return found;
}

Tuning StartEditor::setup(const Setup& setup) const {
    Setup atStart{.plots = twins(setup.plots),
                  .follow = twin(setup.follow).value_or(BodyId{}),
                  .view = setup.view,
                  .hint = setup.hint};
    for (const KeyBinding& binding : setup.keys) {
        const std::optional<Path> path = twin(binding.path);
        const std::optional<Value> value = twinValue(binding.value);
        if (path && value) {
            atStart.keys.push_back({binding.key, *path, *value, binding.mode});
        }
    }
    for (const Pin& pin : setup.pins) {
        atStart.pins.push_back({twins(pin.paths), pin.label});
    }
    return replacing(atStart);
}

Tuning StartEditor::view(const std::vector<Path>& plots, BodyId follow, const Bounds& view,
                         bool chosen) const {
    Setup atStart = start_->setup();
    const BodyId followed = twin(follow).value_or(BodyId{});
    const bool follows = followed && run_->world().contains(follow);
    if (chosen || (follows && followed != atStart.follow)) {
        const Vec2 back =
            follows ? start_->world().state(followed).centre - run_->world().state(follow).centre
                    : Vec2{};
        const double grain = std::exp2(std::floor(std::log2(length(view.size()) / 32)));
        const auto rounded = [&](Vec2 corner) {
            return grain * Vec2{std::round(corner.x / grain), std::round(corner.y / grain)};
        };
        atStart.view = Bounds{rounded(view.min + back), rounded(view.max + back)};
    }
    atStart.plots = twins(plots);
    atStart.follow = followed;
    return replacing(atStart);
}

Tuning StartEditor::replacing(const Setup& atStart) const {
    std::string text = setupText(*start_, atStart);
    if (text == setupText(*start_, start_->setup())) {
        return {};
    }
    return {{"setup:", std::move(text)}};
}

Tuning StartEditor::added(const Compound& part) const {
    const OutsideName atStart = [&](const Subject& held) {
        const std::optional<Subject> other = twin(held);
        if (!other) {
            throw Error(fmt::format("the scene does not start with \"{}\"",
                                    subjectText(run_->world(), held)));
        }
        return nameOf(*other);
    };
    return {{"add:", partText(run_->world(), part, atStart)}};
}

void StartEditor::put(Tuning& out, const Subject& subject, const std::string& field,
                      const Value& value) const {
    const std::optional<Path> path = twin(Path{subject, field});
    const std::optional<Value> given = twinValue(value);
    if (path && given && start_->exists(*path) && start_->read(*path) != *given) {
        out.push_back({fmt::format("move:{}.{}", nameOf(path->subject), field),
                       formatValue(start_->world(), *given)});
    }
}

/// The body starts where it is now, as seen from `reference`.
void StartEditor::place(Tuning& out, BodyId body, BodyId reference) const {
    const World& run = run_->world();
    Vec2 position = run.state(body).pose.position;
    double angle = run.state(body).angle;
    if (reference != ground) {
        const BodyId atStart = *twin(reference);
        position = start_->world().toWorld(atStart, run.toLocal(reference, position));
        angle += start_->world().state(atStart).angle - run.state(reference).angle;
    }
    put(out, body, "position", position);
    put(out, body, "angle", angle);
}

void StartEditor::keepSpeed(Tuning& out, BodyId body) const {
    for (const char* field : {"velocity", "angularVelocity", "awake"}) {
        put(out, body, field, run_->read({body, field}));
    }
}

/// A joint made in mid-run fits its bodies as they are now, so its mechanism starts in that shape:
/// where it is if it is tied down, and else about its oldest body.
Tuning StartEditor::joined(const Compound& part) const {
    const World& run = run_->world();
    Tuning out;
    std::set<BodyId> seen{ground};
    for (const JointId joint : part.joints) {
        for (const BodyId held : bodiesOf(run, joint)) {
            if (seen.contains(held) || unmoved(held)) {
                continue;
            }
            Compound mechanism = mechanismOf(run, held);
            std::erase(mechanism.joints, run_->grabJoint());
            const bool tied = isTied(run, mechanism);
            seen.insert(mechanism.bodies.begin(), mechanism.bodies.end());
            std::erase_if(mechanism.bodies, [&](BodyId body) { return !twin(body); });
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

std::vector<double> StartEditor::errors(const std::vector<JointId>& joints) const {
    std::vector<double> found;
    for (const JointId joint : joints) {
        const std::optional<JointId> other = twin(joint);
        found.push_back(other ? start_->world().state(*other).error : 0);
    }
    return found;
}

Tuning StartEditor::refitted(const std::vector<JointId>& joints,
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

StartEditor::Before StartEditor::before(const Compound& things) const {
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
void StartEditor::shift(Tuning& out, const BodyState& before, const BodyState& frame) const {
    const std::optional<BodyId> body = twin(before.id);
    if (!body) {
        return;
    }
    const BodyState now = run_->world().state(before.id);
    const BodyState first = start_->world().state(*body);
    if (first.pose == before.pose) {
        place(out, before.id, ground);
        return;
    }
    const std::optional<BodyId> frameAtStart = twin(frame.id);
    const double turn = frameAtStart ? start_->world().state(*frameAtStart).angle - frame.angle : 0;
    if (const Vec2 way = sketch::tidy(now.pose.position - before.pose.position); way != Vec2{}) {
        put(out, before.id, "position",
            sketch::tidy(first.pose.position + rotate(rotation(turn), way)));
    }
    if (now.angle != before.angle) {
        put(out, before.id, "angle", sketch::tidy(first.angle + now.angle - before.angle));
    }
}

Tuning StartEditor::moved(const Compound& things, const Before& before, bool toPlace) const {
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
    Tuning out;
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

Tuning StartEditor::present() const {
    Tuning out;
    for (const BodyId body : run_->world().bodies()) {
        place(out, body, ground);
        keepSpeed(out, body);
    }
    return out;
}

} // namespace fulcrum::host
