// The actions that pick instances, and those that place them.
#include "gdevelop/instructions.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::gdevelop {
namespace {

/// An action that sets two is here twice.
constexpr auto attributeActions = std::to_array<AttributeRule>({
    {"MettreX", Attribute::X},
    {"SetX", Attribute::X},
    {"MettreY", Attribute::Y},
    {"SetY", Attribute::Y},
    {"MettreXY", Attribute::X},
    {"MettreXY", Attribute::Y, 3},
    {"SetXY", Attribute::X},
    {"SetXY", Attribute::Y, 3},
    {"SetCenterX", Attribute::CentreX},
    {"SetCenterY", Attribute::CentreY},
    {"SetCenter", Attribute::CentreX},
    {"SetCenter", Attribute::CentreY, 3},
    {"SetAngle", Attribute::Angle},
    {"TiledSpriteObject::Angle", Attribute::Angle},
    {"ChangeWidth", Attribute::Width},
    {"TiledSpriteObject::Width", Attribute::Width},
    {"PanelSpriteObject::Width", Attribute::Width},
    {"ResizableCapability::ResizableBehavior::SetWidth", Attribute::Width, 2},
    {"ChangeHeight", Attribute::Height},
    {"TiledSpriteObject::Height", Attribute::Height},
    {"PanelSpriteObject::Height", Attribute::Height},
    {"ResizableCapability::ResizableBehavior::SetHeight", Attribute::Height, 2},
    {"ChangeScale", Attribute::Scale},
    {"ScalableCapability::ScalableBehavior::SetValue", Attribute::Scale, 2},
    {"ChangeScaleWidth", Attribute::ScaleX},
    {"ScalableCapability::ScalableBehavior::SetX", Attribute::ScaleX, 2},
    {"ChangeScaleHeight", Attribute::ScaleY},
    {"ScalableCapability::ScalableBehavior::SetY", Attribute::ScaleY, 2},
    {"ChangeAnimation", Attribute::Animation},
    {"AnimatableCapability::AnimatableBehavior::SetIndex", Attribute::Animation, 2},
});

/// The first parameter after the object, and after the behaviour if the action has one.
std::size_t firstOperand(const Instruction& action) {
    return action.type.find("Capability::") != std::string_view::npos ? 2 : 1;
}

Vec2 pointAt(const Instruction& action, std::size_t index, const Scope& scope) {
    return {evaluateNumber(action[index], scope), evaluateNumber(action[index + 1], scope)};
}

void setAttributes(const Instruction& action, Instance& instance, const Scope& scope) {
    std::vector<std::pair<Attribute, double>> values; // all are worked out before any is set
    for (const AttributeRule& rule : attributeActions) {
        if (rule.type == action.type) {
            values.emplace_back(rule.attribute,
                                modified([&] { return instance.get(rule.attribute); },
                                         action[rule.sign],
                                         evaluateNumber(action[rule.sign + 1], scope)));
        }
    }
    for (const auto& [attribute, value] : values) {
        if (attribute == Attribute::Animation) {
            scope.level->animate(instance, value);
        } else {
            instance.set(attribute, value);
        }
    }
}

void setSize(const Instruction& action, Instance& instance, const Scope& scope) {
    const Vec2 size = pointAt(action, firstOperand(action), scope);
    instance.set(Attribute::Width, size.x);
    instance.set(Attribute::Height, size.y);
}

void flipSprite(const Instruction& action, Instance& instance, const Scope& /*scope*/) {
    if (!instance.image) {
        throw Error("only a sprite that has its image can be flipped");
    }
    (action.type.ends_with('X') ? instance.flip.x : instance.flip.y) =
        saysYes(action[firstOperand(action)]) ? -1 : 1;
}

void setAnimationName(const Instruction& action, Instance& instance, const Scope& scope) {
    const bool older = firstOperand(action) == 1;
    if (!instance.isSprite() || (!older && action[2] != "=")) {
        throw Error("only setting a sprite's animation is followed");
    }
    const std::string name = evaluateText(action[older ? 1 : 3], scope);
    double index = 0;
    for (const Json animation : instance.definition["animations"]) {
        if (!name.empty() && animation["name"].text() == name) {
            scope.level->animate(instance, index);
            return;
        }
        ++index;
    }
}

void turnToward(const Instruction& action, Instance& instance, const Scope& scope) {
    const bool toPosition = action.type == "RotateTowardPosition";
    if (evaluateNumber(action[toPosition ? 3 : 2], scope) != 0) { // 0 turns it at once
        throw Error("a turn at a speed depends on the frame's length");
    }
    if (action.type == "RotateTowardAngle") {
        instance.set(Attribute::Angle, evaluateNumber(action[1], scope));
        return;
    }
    if (const Instance* other = toPosition ? &instance : scope.first(action[1])) {
        const Vec2 span = (toPosition ? pointAt(action, 1, scope) : other->centreInScene()) -
                          instance.centreInScene();
        instance.set(Attribute::Angle, degrees(angleOf(span)));
    }
}

void putAround(const Instruction& action, Instance& instance, const Scope& scope) {
    const bool ofObject = action.isOneOf({"MettreAutour", "PutAroundObject"});
    if (const Instance* other = ofObject ? scope.first(action[1]) : &instance) {
        const auto [distance, angle] = pointAt(action, ofObject ? 2 : 3, scope);
        requireFinite(angle);
        const Vec2 place = (ofObject ? other->centreInScene() : pointAt(action, 1, scope)) +
                           rotate(rotation(radians(angle)), {distance, 0});
        instance.set(Attribute::CentreX, place.x);
        instance.set(Attribute::CentreY, place.y);
    }
}

void deleteInstance(const Instruction& /*action*/, Instance& instance, const Scope& scope) {
    scope.work->spend(scope.level->instancesOf(instance.object).size() / 16);
    scope.level->remove(instance);
}

using InstanceAction = void (*)(const Instruction&, Instance&, const Scope&);

InstanceAction instanceActionOf(std::string_view type) {
    static const std::map<std::string_view, InstanceAction> actions{
        {"Delete", deleteInstance},
        {"SetSize", setSize},
        {"TiledSpriteObject::SetSize", setSize},
        {"ResizableCapability::ResizableBehavior::SetSize", setSize},
        {"FlipX", flipSprite},
        {"FlipY", flipSprite},
        {"FlippableCapability::FlippableBehavior::FlipX", flipSprite},
        {"FlippableCapability::FlippableBehavior::FlipY", flipSprite},
        {"SetAnimationName", setAnimationName},
        {"AnimatableCapability::AnimatableBehavior::SetName", setAnimationName},
        {"RotateTowardAngle", turnToward},
        {"RotateTowardPosition", turnToward},
        {"RotateTowardObject", turnToward},
        {"MettreAutour", putAround},
        {"MettreAutourPos", putAround},
        {"PutAroundObject", putAround},
        {"PutAroundPosition", putAround}};
    if (const auto found = actions.find(type); found != actions.end()) {
        return found->second;
    }
    return std::ranges::count(attributeActions, type, &AttributeRule::type) > 0 ? setAttributes
                                                                                : nullptr;
}

void createInstance(const Instruction& action, Scope& scope) {
    const bool byName = action.type == "CreateByName";
    const auto objects = scope.level->objectsOf(action[1]);
    const auto object =
        byName ? std::ranges::find(objects, evaluateText(action[2], scope)) : objects.begin();
    if (object != objects.end()) {
        const Vec2 position = pointAt(action, byName ? 3 : 2, scope);
        requireFinite(position.x + position.y);
        scope.work->make(1);
        scope.picks[*object].instances.push_back(&scope.level->create(*object, position));
    }
}

void placeExternalLayout(const Instruction& action, const Scope& scope) {
    const std::string name = evaluateText(action[1], scope);
    const Json layout = scope.level->project().entry("externalLayouts", name);
    if (!layout) {
        throw Error("there is no external layout " + cited(name));
    }
    scope.work->make(layout["instances"].size());
    scope.level->place(layout["instances"], pointAt(action, 2, scope),
                       fmt::format("external layout {}, ", cited(name)));
}

bool pickNearest(const Instruction& instruction, Scope& scope) {
    const std::vector<Instance*> all = scope.picked(instruction[0]);
    const Vec2 point = pointAt(instruction, 1, scope);
    Instance* best = nullptr;
    double least = 0;
    for (Instance* instance : all) { // inverted, it picks the farthest, and the last of equals
        const double distance = length(instance->centreInScene() - point);
        if (best == nullptr || (distance < least) != instruction.inverted) {
            best = instance;
            least = distance;
        }
    }
    if (best != nullptr) {
        scope.pickOnly(instruction[0], best);
    }
    return best != nullptr;
}

} // namespace

std::optional<bool> pickInstances(const Instruction& instruction, Scope& scope) {
    if (instruction.isOneOf({"AjoutObjConcern", "PickAllInstances"})) {
        for (const std::string_view object : scope.level->objectsOf(instruction[1])) {
            scope.pickAll(object);
        }
        return !instruction.inverted;
    }
    if (instruction.isOneOf({"AjoutHasard", "PickRandomInstance"})) {
        const std::vector<Instance*> all = scope.picked(instruction[1]);
        if (all.size() > 1) {
            scope.pickOnly(instruction[1], all.front());
            scope.pickedAtRandom = instruction[1];
        }
        return all.empty() == instruction.inverted;
    }
    return instruction.type == "PickNearest" ? std::optional(pickNearest(instruction, scope))
                                             : std::nullopt;
}

bool placeInstances(const Instruction& action, Scope& scope) {
    if (action.creates()) {
        createInstance(action, scope);
    } else if (action.type == externalLayoutAction) {
        placeExternalLayout(action, scope);
    } else if (const InstanceAction apply = instanceActionOf(action.type)) {
        scope.forEachPicked(action[0], [&](Instance& instance) { apply(action, instance, scope); });
    } else {
        return false;
    }
    return true;
}

} // namespace fulcrum::formats::gdevelop
