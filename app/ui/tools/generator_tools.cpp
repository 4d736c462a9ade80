// The tools that make a whole mechanism of one drag.
#include "host/sketch/generators.hpp"
#include "ui/fields/fields.hpp"
#include "ui/tools/aim.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

constexpr OptionSpec wholeMassOption{"mass", "kg", "Of the whole thing."};

void chainOptions(Context& context) {
    auto& plan = context.toolOptions.chain;
    numberOption(context, {"links", {}, "How many.", 1, 1000}, plan.links);
    numberOption(context, wholeMassOption, plan.mass);
}

void makeChain(Context& context, World& world, const Stroke& stroke) {
    sketch::addChain(world, stroke.from, stroke.to, context.toolOptions.chain);
}

void bridgeOptions(Context& context) {
    auto& plan = context.toolOptions.bridge;
    numberOption(context, {"planks", {}, "How many.", 1, 1000}, plan.planks);
    numberOption(context, wholeMassOption, plan.mass);
    double percent = 100 * plan.sag;
    numberOption(context,
                 {"sag", "%", "Of the span. The less it sags, the harder its hinges pull.", 0, 50},
                 percent);
    plan.sag = sketch::tidy(percent / 100);
}

void makeBridge(Context& context, World& world, const Stroke& stroke) {
    sketch::addBridge(world, stroke.from, stroke.to, context.toolOptions.bridge);
}

struct DrivingKeys {
    sdk::Key left;
    sdk::Key right;
};

/// The first pair that nothing is bound to, so that each vehicle can be driven alone.
DrivingKeys freeDrivingKeys(const host::Session& session) {
    using enum sdk::Key;
    for (const DrivingKeys pair :
         std::to_array<DrivingKeys>({{Left, Right}, {A, D}, {Q, E}, {Z, X}})) {
        if (std::ranges::none_of(session.player.setup().keys, [&](const host::KeyBinding& bound) {
                return (bound.key == pair.left || bound.key == pair.right) &&
                       session.player.simulation().exists(bound.path);
            })) {
            return pair;
        }
    }
    return {Left, Right};
}

template <bool Truck> ToolOptions::Vehicle& choicesIn(Context& context) {
    return Truck ? context.toolOptions.truck : context.toolOptions.car;
}

template <bool Truck> void vehicleOptions(Context& context) {
    auto& choices = choicesIn<Truck>(context);
    numberOption(context, wholeMassOption, choices.plan.mass);
    numberOption(context, {"speed", "m/s", "That its keys drive it at.", 0.001, 1000},
                 choices.speed);
}

template <bool Truck> void makeVehicle(Context& context, World& world, const Stroke& stroke) {
    sketch::addCar(world, stroke.start, stroke.end, choicesIn<Truck>(context).plan);
}

template <bool Truck> void bindDrivingKeys(Context& context, const Compound& things) {
    const World& world = context.world();
    const DrivingKeys keys = freeDrivingKeys(context.session);
    context.editor.editSetup("Bind keys", [&](host::Setup& setup) {
        for (const JointId axle : things.joints) {
            const double radius = world.bounds(world.def(axle).bodyB).size().y / 2;
            const double spin = sketch::roughly(choicesIn<Truck>(context).speed / radius);
            setup.keys.push_back({keys.right, {axle, "motorSpeed"}, -spin});
            setup.keys.push_back({keys.left, {axle, "motorSpeed"}, spin});
        }
    });
    selectThings(context, things);
    if (keys.left != sdk::Key::Left) {
        context.inform(fmt::format("{} and {} drive it, since the arrows are taken.",
                                   keyLabel(keys.left), keyLabel(keys.right)));
    }
}

void ragdollOptions(Context& context) {
    numberOption(context, wholeMassOption, context.toolOptions.ragdoll.mass);
}

void makeRagdoll(Context& context, World& world, const Stroke& stroke) {
    sketch::addRagdoll(world, stroke.start, stroke.end, context.toolOptions.ragdoll);
}

void stackOptions(Context& context) {
    auto& plan = context.toolOptions.stack;
    numberOption(context, {"rows", {}, "The boxes are as large as fits.", 1, 100}, plan.rows);
    numberOption(context, {"mass", "kg", "Of each box. Auto is 1 kg for each square metre."},
                 plan.boxMass);
    flagOption({"pyramid", {}, "Each row has one box fewer than the last."}, plan.pyramid);
}

void makeStack(Context& context, World& world, const Stroke& stroke) {
    sketch::addStack(world, stroke.start, stroke.end, context.toolOptions.stack);
}

void selectJointFirst(Context& context, const Compound& things) {
    selectThings(context, things, true);
}

template <bool Truck> DragRecipe vehicleRecipe(double half) {
    return {{-half, 0},         {half, 0}, vehicleOptions<Truck>,
            makeVehicle<Truck>, nullptr,   bindDrivingKeys<Truck>};
}

} // namespace

std::vector<ToolEntry> generatorTools() {
    const char* vehicleHelp =
        "Drag along the road, from tail to nose. The arrows drive it, or the next free keys.";
    const auto entry = [](const char* name, const char* label, const char* help,
                          const DragRecipe& recipe) {
        return ToolEntry{
            name, label, help, dragTool(recipe), nullptr, ToolEntry::Family::Generator};
    };
    return {
        entry("chain", "Chain",
              "Drag from where it hangs to its other end. It carries the body that it ends on.",
              {{}, {0, -4}, chainOptions, makeChain, nullptr, selectJointFirst}),
        entry("bridge", "Bridge", "Drag from bank to bank.",
              {{}, {10, 0}, bridgeOptions, makeBridge, nullptr, selectJointFirst}),
        entry("car", "Car", vehicleHelp, vehicleRecipe<false>(1.5)),
        entry("truck", "Truck", vehicleHelp, vehicleRecipe<true>(2)),
        entry("ragdoll", "Ragdoll", "Drag from its feet to its head.",
              {{}, {0, 3}, ragdollOptions, makeRagdoll}),
        entry("stack", "Stack", "Drag out the room that it fills.",
              {{}, {0, 3}, stackOptions, makeStack}),
    };
}

} // namespace fulcrum::ui
