// One tool for each kind of joint. All gather spots, by clicks or by drags.
#include "host/sketch/joints.hpp"
#include "ui/fields/row.hpp"
#include "ui/tools/aim.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::ui {
namespace {

class JointTool : public Tool {
public:
    explicit JointTool(const sketch::JointRecipe& recipe) : recipe_(&recipe) {}

    void update(Context& context, const Pointer& pointer) override {
        forgetIfGone(context.world());
        aim_.reset();
        if (!pointer.over && !pointer.down && !pointer.released) {
            return;
        }
        aim_ = aimAt(context, pointer);
        const sketch::Spot spot = spotUnder(context, pointer);
        if (spot.body != ground) {
            context.hovered = spot.body;
        }
        if (pointer.pressed || (pointer.released && pointer.dragged && !spots_.empty())) {
            spots_.push_back(spot);
            spots_.resize(std::min(spots_.size(), recipe_->most));
        }
        if (pointer.released && spots_.size() >= recipe_->fewest) {
            const std::vector<sketch::Spot> spots = std::exchange(spots_, {});
            context.attempt([&] {
                const JointDef def =
                    sketch::jointThrough(context.world(), recipe_->kind, spots, fitting(context));
                selectThings(context, context.editor.add("Add " + context.tool + " joint",
                                                         [&](World& world) { world.add(def); }));
            });
        }
    }

    void draw(Context& context, const render::Stage& stage) override {
        forgetIfGone(context.world());
        const render::Pen pen{stage.palette.accent, 1.8};
        for (std::size_t i = 0; i < spots_.size(); ++i) {
            const auto shown = [&](const sketch::Spot& spot) {
                return stage.figures[spot.body].pose.toWorld(spot.local);
            };
            const Vec2 point = shown(spots_[i]);
            if (spots_[i].body != ground) {
                render::paintBody(stage, spots_[i].body, {{}, pen.colour, pen.width});
            }
            if (i + 1 < spots_.size()) {
                stage.canvas.line(point, shown(spots_[i + 1]), pen);
            } else if (aim_) {
                stage.canvas.dashes(point, aim_->point, pen);
            }
            stage.canvas.circle(point, stage.canvas.metres(4.5),
                                {stage.palette.background, stage.palette.accent, 2});
        }
        if (aim_) {
            drawAim(stage, *aim_);
        }
    }

    void options(Context& context) override {
        const JointTraits& traits = traitsOf(recipe_->kind);
        if (traits.hasMotor) {
            flagOption({"motor", {}, "Switches its motor on, with a strength to suit the bodies."},
                       fitting(context).driven);
        }
        if (!traits.capped() && !hasSuspension()) {
            flagOption({"spring", {}, "A soft joint, of 2 Hz."}, fitting(context).soft);
        }
    }

    [[nodiscard]] std::string prompt() const override {
        constexpr std::array pulley{"Click where the first wheel goes.",
                                    "Click where the second wheel goes.", "Click the second body."};
        if (recipe_->most == 4 && !spots_.empty()) {
            return pulley[std::min(spots_.size(), pulley.size()) - 1];
        }
        return fmt::format("{} {}", recipe_->purpose, recipe_->gesture);
    }

    bool press(Context& /*context*/, Key key) override {
        if (spots_.empty() || key == Key::Confirm) {
            return false;
        }
        spots_.resize(key == Key::Back ? spots_.size() - 1 : 0);
        return true;
    }

private:
    [[nodiscard]] bool hasSuspension() const {
        return traitsOf(recipe_->kind).axle && traitsOf(recipe_->kind).hasAxis;
    }

    [[nodiscard]] sketch::Fitting& fitting(Context& context) const {
        const sketch::Fitting usual{.driven = hasSuspension()};
        return context.toolOptions.joints.try_emplace(context.tool, usual).first->second;
    }

    void forgetIfGone(const World& world) {
        if (!std::ranges::all_of(spots_, [&](const sketch::Spot& spot) {
                return world.contains(spot.body) && world.contains(spot.under);
            })) {
            spots_.clear();
        }
    }

    const sketch::JointRecipe* recipe_;
    std::optional<sketch::Snapped> aim_;
    std::vector<sketch::Spot> spots_;
};

} // namespace

std::vector<ToolEntry> jointTools() {
    std::vector<ToolEntry> all;
    for (const sketch::JointRecipe& recipe : sketch::jointRecipes()) {
        const std::string name(kindName(recipe.kind));
        all.push_back({name, labelOf(name), std::string(recipe.purpose),
                       [&recipe] { return std::make_unique<JointTool>(recipe); }, icon::joint,
                       ToolEntry::Family::Joint});
    }
    return all;
}

} // namespace fulcrum::ui
