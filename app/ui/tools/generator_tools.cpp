// The tools that make a whole mechanism of one drag.
#include "host/sketch/generators.hpp"
#include "ui/tools/aim.hpp"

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

class CarTool : public DragTool {
    struct Driving {
        double speed = 6;
    };

    void options(Context& context) override {
        numberOption(context, wholeMassOption, context.state<sketch::CarPlan>().mass);
        numberOption(context, {"speed", "m/s", "That the arrow keys drive it at.", 0.001, 1000},
                     context.state<Driving>().speed);
    }
    void make(Context& context, World& world, const Stroke& stroke) const override {
        sketch::addCar(world, stroke.start, stroke.end, context.state<sketch::CarPlan>());
    }
    [[nodiscard]] std::pair<Vec2, Vec2> usualDrag(double size) const override {
        return {{-1.5 * size, 0}, {1.5 * size, 0}};
    }
    void made(Context& context, const Compound& things) const override {
        const World& world = context.world();
        context.session.editSetup("Bind keys", [&](host::Setup& setup) {
            for (const JointId axle : things.joints) {
                const double radius = world.bounds(world.def(axle).bodyB).size().y / 2;
                const double spin = sketch::roughly(context.state<Driving>().speed / radius);
                setup.keys.push_back({sdk::Key::Right, {axle, "motorSpeed"}, -spin});
                setup.keys.push_back({sdk::Key::Left, {axle, "motorSpeed"}, spin});
            }
        });
        selectThings(context, things);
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
    return {
        generatorEntry<ChainTool>("chain", "Chain",
                                  "Drag from where it hangs to its other end. It carries the body "
                                  "that it ends on."),
        generatorEntry<BridgeTool>("bridge", "Bridge", "Drag from bank to bank."),
        generatorEntry<CarTool>("car", "Car",
                                "Drag along the road, from tail to nose. The arrow keys drive it."),
        generatorEntry<RagdollTool>("ragdoll", "Ragdoll", "Drag from its feet to its head."),
        generatorEntry<StackTool>("stack", "Stack", "Drag out the room that it fills."),
    };
}

} // namespace fulcrum::ui
