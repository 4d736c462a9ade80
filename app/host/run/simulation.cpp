#include "host/run/simulation.hpp"

#include "host/run/input_paths.hpp"

#include <fulcrum/scene_part.hpp>
#include <fulcrum/schema.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

#include <set>

namespace fulcrum::host {
namespace {

constexpr std::string_view scenePrefix = "scene.";

/// Of a dynamic body and all that are jointed to it, so that a ragdoll can be lifted by its hand.
double jointedMass(const World& world, BodyId first) {
    std::set<BodyId> seen{first};
    std::vector<BodyId> waiting{first};
    double mass = 0;
    while (!waiting.empty()) {
        const BodyId body = waiting.back();
        waiting.pop_back();
        const BodyState state = world.state(body);
        if (state.type != BodyType::Dynamic) {
            continue;
        }
        mass += state.mass;
        for (const JointId joint : world.jointsOf(body)) {
            const JointDef& def = world.def(joint);
            for (const BodyId other : {def.bodyA, def.bodyB}) {
                if (def.active && other != ground && seen.insert(other).second) {
                    waiting.push_back(other);
                }
            }
        }
    }
    return mass;
}

std::string unknownScenePath(std::string_view path, const Simulation& simulation) {
    std::vector<std::string> known;
    if (simulation.code()) {
        for (const SceneParameter& each : simulation.code()->parameters()) {
            known.push_back(each.field.name);
        }
    }
    for (const auto& entry : simulation.logic().names) {
        known.push_back(entry.first);
    }
    return fmt::format("{}: the scene has no such parameter; it has {}", path,
                       known.empty() ? "none" : schema::joined(known));
}

} // namespace

bool isScenePath(const Path& path) {
    return std::holds_alternative<WholeWorld>(path.subject) && path.field.starts_with(scenePrefix);
}

bool isMotion(const Path& path) {
    return std::holds_alternative<BodyId>(path.subject) &&
           (path.field == "position" || path.field == "angle" || path.field == "velocity" ||
            path.field == "speed" || path.field == "heading" || path.field == "angularVelocity" ||
            path.field == "awake");
}

double pixelsPerMetre(const World& world) {
    return std::sqrt(world.def().scale.x * world.def().scale.y);
}

Simulation::Simulation(World world, std::shared_ptr<const SceneCode> code, SceneData data)
    : world_(std::move(world)), code_(std::move(code)), data_(std::move(data)) {}

JointId Simulation::grabJoint() const {
    return grab_ && world_.contains(grab_) ? grab_ : JointId{};
}

void Simulation::setSetup(Setup setup) {
    if (setup.keys != setup_->keys) {
        boundKeys_.releaseAll(*this);
    }
    if (setup.logic != setup_->logic) {
        reactions_.change(logic(), *setup.logic, *this);
    }
    setup_ = std::make_shared<const Setup>(std::move(setup));
}

void Simulation::apply(const Command& command) {
    std::visit([this](const auto& each) { perform(each); }, command);
}

void Simulation::step() {
    const sdk::Input input = input_;
    boundKeys_.act(*this, input);
    reactions_.act(*this);
    input_.pressedKeys = 0;
    input_.clicked = false;
    input_.released = false;
    if (code_ && code_->plugin()->hooks().step != nullptr) {
        const PluginLibrary& plugin = *code_->plugin();
        plugin.call("step", [&] { plugin.hooks().step(data_.data(), world_, input); });
    }
    world_.step();
    if (code_) {
        code_->rethrowFromRows();
    }
    reactions_.foresee(*this);
}

sdk::Panel Simulation::panel() const {
    sdk::Panel panel;
    if (code_ && code_->plugin()->hooks().present != nullptr) {
        const PluginLibrary& plugin = *code_->plugin();
        SceneData data = data_;
        plugin.call("present", [&] { plugin.hooks().present(data.data(), world_, panel); });
    } else if (code_) {
        for (const SceneParameter& each : code_->parameters()) {
            if (each.role == sdk::Parameter::Role::Button) {
                panel.button(each.field.name);
            } else {
                panel.value(each.field.name);
            }
        }
    }
    return panel;
}

void Simulation::draw(sdk::Overlay& overlay) const {
    if (code_ && code_->plugin()->hooks().draw != nullptr) {
        const PluginLibrary& plugin = *code_->plugin();
        plugin.call("draw", [&] { plugin.hooks().draw(data_.data(), world_, input_, overlay); });
    }
}

Path Simulation::path(std::string_view text) const {
    if (!text.starts_with(scenePrefix)) {
        return parsePath(world_, text);
    }
    Path path{WholeWorld{}, std::string(text)};
    if (!exists(path)) {
        throw Error(unknownScenePath(text, *this));
    }
    return path;
}

std::string Simulation::pathText(const Path& path) const {
    return isScenePath(path) ? path.field : fulcrum::pathText(world_, path);
}

bool Simulation::exists(const Path& path) const {
    if (!isScenePath(path)) {
        return fulcrum::exists(world_, path);
    }
    return parameter(path) != nullptr || logic().find(path) || inputField(path.field);
}

const SceneParameter* Simulation::parameter(const Path& path) const {
    return code_ && isScenePath(path) ? code_->find(path.field) : nullptr;
}

bool Simulation::isVariable(const Path& path) const {
    const std::optional<Logic::Own> own = logic().find(path);
    return own && !own->formula;
}

bool Simulation::isSetting(const Path& path) const {
    const SceneParameter* found = parameter(path);
    return found != nullptr ? found->role == sdk::Parameter::Role::Setting : isVariable(path);
}

Field Simulation::describe(const Path& path) const {
    if (!isScenePath(path)) {
        return fulcrum::describe(world_, path);
    }
    if (const SceneParameter* found = parameter(path)) {
        return found->field;
    }
    if (const std::optional<Logic::Own> own = logic().find(path)) {
        return logic().describe(*own);
    }
    if (std::optional<Field> field = inputField(path.field)) {
        return *field;
    }
    throw Error(unknownScenePath(path.field, *this));
}

std::optional<std::string> Simulation::unitOf(const Path& path) const {
    return logic().find(path) ? std::nullopt : std::optional(describe(path).unit);
}

Value Simulation::read(const Path& path) const {
    if (!isScenePath(path)) {
        return fulcrum::read(world_, path);
    }
    if (const SceneParameter* found = parameter(path)) {
        return found->read(data_);
    }
    if (const std::optional<Logic::Own> own = logic().find(path)) {
        return reactions_.read(*this, *own);
    }
    return readInput(input_, describe(path).name);
}

double Simulation::readNumber(const Path& path) const {
    if (!isScenePath(path)) {
        return fulcrum::readNumber(world_, path);
    }
    const Value value = read(path);
    if (const auto* number = std::get_if<double>(&value)) {
        return *number;
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? 1 : 0;
    }
    const Field field = describe(path);
    if (const auto* choice = std::get_if<std::string>(&value)) {
        return static_cast<double>(std::ranges::find(field.choices, *choice) -
                                   field.choices.begin());
    }
    if (field.type == ValueType::Vector) {
        throw Error(fmt::format("{}: it is a vector; add .x or .y", path.field));
    }
    return std::numeric_limits<double>::quiet_NaN();
}

Path Simulation::numberPath(std::string_view text) const {
    Path found = path(text);
    static_cast<void>(readNumber(found));
    return found;
}

double Simulation::sample(const Path& path) const {
    return exists(path) ? readNumber(path) : std::numeric_limits<double>::quiet_NaN();
}

Value Simulation::parseValue(const Path& path, std::string_view text) const {
    if (!isScenePath(path)) {
        return fulcrum::parseValue(world_, path, text);
    }
    const Field field = describe(path);
    if (field.type == ValueType::Integer ||
        (field.type == ValueType::Number && (text != "null" || !field.optional))) {
        try {
            return parseQuantity(text, unitOf(path), pixelsPerMetre(world_));
        } catch (const Error& failure) {
            throw Error(fmt::format("{}: must be a finite number, not {}: {}", path.field,
                                    schema::cited(text), failure.what()));
        }
    }
    if (const SceneParameter* found = parameter(path)) {
        return found->parse(text);
    }
    if (text == "null") {
        return Unset{};
    }
    if (field.type == ValueType::Vector) {
        try {
            return fulcrum::parseValue(world_, {ground, "position"}, text);
        } catch (const Error&) {
            throw Error(fmt::format("{}: must be a point, such as [1, 2]", path.field));
        }
    }
    return parsePlainValue(text);
}

Value Simulation::checkedValue(const Path& path, std::string_view text) const {
    Value value = parseValue(path, text);
    if (const SceneParameter* found = parameter(path); found != nullptr && isSetting(path)) {
        SceneData scratch = data_;
        found->write(scratch, value);
    } else if (found != nullptr) {
        checkedFlag(path.field, value);
    }
    return value;
}

SetValue Simulation::parseAssignment(std::string_view text) const {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw Error(fmt::format("\"{}\" is not of the form PATH=VALUE", text));
    }
    const Path target = path(text.substr(0, equals));
    return {target, parseValue(target, text.substr(equals + 1))};
}

void Simulation::perform(const SetValue& command) {
    if (!isScenePath(command.path)) {
        write(world_, command.path, command.value);
    } else if (const SceneParameter* found = parameter(command.path)) {
        setParameter(*found, command.value);
    } else if (const std::optional<Logic::Own> own = logic().find(command.path)) {
        text::within(command.path.field, [&] {
            if (own->formula) {
                throw Error("it is a formula, and can only be read");
            }
            reactions_.setVariable(own->index,
                                   std::get<double>(schema::checked({}, command.value)));
        });
    } else {
        perform(inputWith(input_, describe(command.path).name, command.value));
    }
}

void Simulation::setParameter(const SceneParameter& parameter, const Value& value) {
    const std::string& name = parameter.field.name;
    const PluginLibrary& plugin = *code_->plugin();
    const sdk::Plugin& hooks = plugin.hooks();
    // The hooks work on copies, so that one that throws halfway has changed nothing.
    SceneData data = data_;
    std::optional<World> world;
    if (parameter.role == sdk::Parameter::Role::Button) {
        if (checkedFlag(name, value) && hooks.press != nullptr) {
            const std::string_view button = std::string_view(name).substr(scenePrefix.size());
            plugin.call("press", [&] { hooks.press(data.data(), world.emplace(world_), button); });
        }
    } else {
        parameter.write(data, value);
        if (parameter.rebuild) {
            throw Error(
                fmt::format("{}: it rebuilds the scene, so it cannot change in mid-run", name));
        }
        if (hooks.apply != nullptr) {
            plugin.call("apply", [&] { hooks.apply(data.data(), world.emplace(world_)); });
        }
    }
    data_ = std::move(data);
    if (world) {
        world_ = std::move(*world);
    }
}

void Simulation::perform(const Grab& command) {
    constexpr double earthGravity = 9.8;
    if (world_.state(command.body).type != BodyType::Dynamic) {
        throw Error(fmt::format("{}: only a dynamic body can be dragged",
                                subjectText(world_, command.body)));
    }
    const JointId joint = world_.add(
        JointDef{.kind = Mouse{command.point},
                 .bodyB = command.body,
                 .anchorB = world_.toLocal(command.body, command.point),
                 .stiff = false,
                 .frequency = 5,
                 .damping = 0.9,
                 .maxForce = command.strength * earthGravity * jointedMass(world_, command.body)});
    perform(Release{});
    grab_ = joint;
}

void Simulation::perform(const MoveGrab& command) {
    if (const JointId joint = grabJoint()) {
        world_.edit(joint, [&](JointDef& def) { def.kind = Mouse{command.target}; });
    }
}

void Simulation::perform(Release /*command*/) {
    if (const JointId joint = grabJoint()) {
        world_.remove(joint);
    }
    grab_ = {};
}

void Simulation::perform(const SetInput& command) {
    if (command.cursor && !isFinite(*command.cursor)) {
        throw Error("scene.cursor: must be finite");
    }
    input_.pressedKeys |= command.keys & ~input_.heldKeys;
    input_.heldKeys = command.keys;
    if (command.down && !input_.down) {
        input_.clicked = true;
        input_.clickedAt = command.cursor.value_or(input_.clickedAt);
    }
    input_.released = input_.released || (input_.down && !command.down);
    input_.down = command.down;
    input_.cursor = command.cursor;
}

void Simulation::perform(Align command) { align(world_, command.body); }

void Simulation::perform(const AddForce& command) { world_.addForce(command.body, command.force); }

void Simulation::perform(const RemoveForce& command) {
    world_.removeForce(command.body, command.name);
}

void Simulation::perform(const Add& command) { addPart(world_, command.part); }

void Simulation::perform(const Remove& command) { remove(world_, command.things); }

void Simulation::perform(const Move& command) { displace(world_, command.things, command.by); }

void Simulation::perform(const SetShapes& command) {
    world_.edit(command.body, [&](BodyDef& def) { def.shapes = parseShapes(command.shapes); });
}

void Simulation::perform(const SetSetup& command) {
    std::vector<std::string> leftOut;
    setSetup(parseSetup(*this, command.setup, leftOut));
}

} // namespace fulcrum::host
