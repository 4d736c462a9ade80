// The tools that make a whole mechanism of one drag.
#include "host/sketch/generators.hpp"
#include "ui/fields/setup_dialogs.hpp"
#include "ui/tools/aim.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

constexpr OptionSpec wholeMassOption{"mass", "kg", "Of the whole thing."};

class ChainTool : public DragTool {
    void options(Context& context) override {
        auto& plan = context.state<sketch::ChainPlan>();
        numberOption(context, {"links", {}, "How many.", 1, 1000}, plan.links);
        numberOption(context, wholeMassOption, plan.mass);
    }
    void make(Context& context, World& world, const Stroke& stroke) const override {
        sketch::addChain(world, stroke.from, stroke.to, context.state<sketch::ChainPlan>());
    }
    [[nodiscard]] std::pair<Vec2, Vec2> usualDrag(double size) const override {
        return {{}, {0, -4 * size}};
    }
    void made(Context& context, const Compound& things) const override {
        selectThings(context, things, true);
    }
};

class BridgeTool : public DragTool {
    void options(Context& context) override {
        auto& plan = context.state<sketch::BridgePlan>();
        numberOption(context, {"planks", {}, "How many.", 1, 1000}, plan.planks);
        numberOption(context, wholeMassOption, plan.mass);
        double percent = 100 * plan.sag;
        numberOption(
            context,
            {"sag", "%", "Of the span. The less it sags, the harder its hinges pull.", 0, 50},
            percent);
        plan.sag = sketch::tidy(percent / 100);
    }
    void make(Context& context, World& world, const Stroke& stroke) const override {
        sketch::addBridge(world, stroke.from, stroke.to, context.state<sketch::BridgePlan>());
    }
    [[nodiscard]] std::pair<Vec2, Vec2> usualDrag(double size) const override {
        return {{}, {10 * size, 0}};
    }
    void made(Context& context, const Compound& things) const override {
        selectThings(context, things, true);
    }
};

struct DrivingKeys {
    sdk::Key left;
    sdk::Key right;
};

/// The first pair that nothing is bound to, so that each vehicle can be driven alone.
DrivingKeys freeDrivingKeys(const host::Session& session) {
    using enum sdk::Key;
    for (const DrivingKeys pair :
         std::to_array<DrivingKeys>({{Left, Right}, {A, D}, {Q, E}, {Z, X}})) {
        if (std::ranges::none_of(session.setup().keys, [&](const host::KeyBinding& bound) {
                return (bound.key == pair.left || bound.key == pair.right) &&
                       session.simulation().exists(bound.path);
            })) {
            return pair;
        }
    }
    return {Left, Right};
}

template <bool Truck> class VehicleTool : public DragTool {
    struct Choices {
        sketch::CarPlan plan{.mass = Truck ? 2000 : 400, .truck = Truck};
        double speed = Truck ? 3 : 6;
    };

    void options(Context& context) override {
        auto& choices = context.state<Choices>();
        numberOption(context, wholeMassOption, choices.plan.mass);
        numberOption(context, {"speed", "m/s", "That its keys drive it at.", 0.001, 1000},
                     choices.speed);
    }
    void make(Context& context, World& world, const Stroke& stroke) const override {
        sketch::addCar(world, stroke.start, stroke.end, context.state<Choices>().plan);
    }
    [[nodiscard]] std::pair<Vec2, Vec2> usualDrag(double size) const override {
        const Vec2 half{(Truck ? 2 : 1.5) * size, 0};
        return {-half, half};
    }
    void made(Context& context, const Compound& things) const override {
        const World& world = context.world();
        const DrivingKeys keys = freeDrivingKeys(context.session);
        context.session.editSetup("Bind keys", [&](host::Setup& setup) {
            for (const JointId axle : things.joints) {
                const double radius = world.bounds(world.def(axle).bodyB).size().y / 2;
                const double spin = sketch::roughly(context.state<Choices>().speed / radius);
                setup.keys.push_back({keys.right, {axle, "motorSpeed"}, -spin});
                setup.keys.push_back({keys.left, {axle, "motorSpeed"}, spin});
            }
        });
        selectThings(context, things);
        if (keys.left != sdk::Key::Left) {
            context.notify(host::Notice::Level::Info,
                           fmt::format("{} and {} drive it, since the arrows are taken.",
                                       keyLabel(keys.left), keyLabel(keys.right)));
        }
    }
};

class RagdollTool : public DragTool {
    void options(Context& context) override {
        numberOption(context, wholeMassOption, context.state<sketch::RagdollPlan>().mass);
    }
    void make(Context& context, World& world, const Stroke& stroke) const override {
        sketch::addRagdoll(world, stroke.start, stroke.end, context.state<sketch::RagdollPlan>());
    }
    [[nodiscard]] std::pair<Vec2, Vec2> usualDrag(double size) const override {
        return {{}, {0, 3 * size}};
    }
};

class StackTool : public DragTool {
    void options(Context& context) override {
        auto& plan = context.state<sketch::StackPlan>();
        numberOption(context, {"rows", {}, "The boxes are as large as fits.", 1, 100}, plan.rows);
        numberOption(context, {"mass", "kg", "Of each box. Auto is 1 kg for each square metre."},
                     plan.boxMass);
        flagOption({"pyramid", {}, "Each row has one box fewer than the last."}, plan.pyramid);
    }
    void make(Context& context, World& world, const Stroke& stroke) const override {
        sketch::addStack(world, stroke.start, stroke.end, context.state<sketch::StackPlan>());
    }
    [[nodiscard]] std::pair<Vec2, Vec2> usualDrag(double size) const override {
        return {{}, {0, 3 * size}};
    }
};

template <class Made>
ToolEntry generatorEntry(const char* name, const char* label, const char* help) {
    return {name,    label,
            help,    [] { return std::make_unique<Made>(); },
            nullptr, ToolEntry::Family::Generator};
}

} // namespace

std::vector<ToolEntry> generatorTools() {
    const char* vehicleHelp =
        "Drag along the road, from tail to nose. The arrows drive it, or the next free keys.";
    return {
        generatorEntry<ChainTool>("chain", "Chain",
                                  "Drag from where it hangs to its other end. It carries the body "
                                  "that it ends on."),
        generatorEntry<BridgeTool>("bridge", "Bridge", "Drag from bank to bank."),
        generatorEntry<VehicleTool<false>>("car", "Car", vehicleHelp),
        generatorEntry<VehicleTool<true>>("truck", "Truck", vehicleHelp),
        generatorEntry<RagdollTool>("ragdoll", "Ragdoll", "Drag from its feet to its head."),
        generatorEntry<StackTool>("stack", "Stack", "Drag out the room that it fills."),
    };
}

} // namespace fulcrum::ui
