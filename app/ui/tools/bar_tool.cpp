// Draws a linkage: each bar starts where the last one ended, pinned to it.
#include "host/sketch/bars.hpp"
#include "host/sketch/grips.hpp"
#include "ui/tools/aim.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

class BarTool final : public Tool {
public:
    void update(Context& context, const Pointer& pointer) override {
        if (start_ && !context.world().contains(start_->body)) {
            stop();
        }
        over_ = pointer.over || pointer.down || pointer.released;
        if (!over_) {
            return;
        }
        aim_ = aimAt(context, pointer);
        end_ = spotUnder(context, pointer);
        if (aim_.body) {
            end_ = {aim_.body, sketch::tidy(context.world().toLocal(aim_.body, aim_.point))};
        }
        if (end_.body != ground && context.toolOptions.pinsBars) {
            context.hovered = end_.body;
        }
        if (pointer.pressed && !start_) {
            start_ = end_;
        } else if (pointer.pressed && pointer.doubled) {
            stop();
        } else if (start_ &&
                   (pointer.pressed || (pointer.released && pointer.dragged && typed_.empty()))) {
            finish(context, pointer.pressed);
        }
    }

    void draw(Context& context, const render::Stage& stage) override {
        if (start_ && context.world().contains(start_->body) &&
            context.world().contains(end_.body)) {
            sketch::BarPlan bar = plan(context, {});
            text::succeeds([&] { bar = plan(context, readTypedSize(context, typed_)); });
            drawDraft(stage, [&](World& world) { world.add(sketch::barBetween(bar)); });
            const Vec2 span = bar.end - bar.start;
            const std::string size = sketch::lengthText(bar.length.value_or(length(span)));
            drawNote(stage, aim_.point,
                     withTyped(bar.length ? size + ", closing the linkage"
                                          : fmt::format("{} at {}", size,
                                                        sketch::angleText(angleOf(span))),
                               typed_));
        }
        if (over_) {
            drawAim(stage, aim_);
        }
    }

    void options(Context& context) override {
        sketch::BodyOptions& options = context.toolOptions.bodies[context.tool];
        numberOption(context,
                     {"mass", "kg", "Of each new bar. Auto is 1 kg for each square metre."},
                     options.mass);
        flagOption({"fixed", {}, "A static bar, such as a linkage's frame."}, options.fixed);
        flagOption({"pin", {}, "Pins each end to the body that it lies on."},
                   context.toolOptions.pinsBars);
        colourOption(options.colour);
    }

    [[nodiscard]] std::string prompt() const override {
        return !start_
                   ? ""
                   : "Click its other end, or type a length, as 40mm, or 40mm;30 with an angle, "
                     "and press Enter. Esc ends the chain.";
    }

    bool press(Context& context, Key key) override {
        if (!start_ || eraseTyped(typed_, key)) {
            return start_.has_value();
        }
        typed_.empty() ? stop() : finish(context, true);
        return true;
    }

    std::string* typedSize() override { return start_ ? &typed_ : nullptr; }
    [[nodiscard]] bool holdsTime() const override { return start_.has_value(); }

private:
    void stop() {
        start_.reset();
        typed_.clear();
    }

    /// A length that is typed with the pointer on a pin or an end still reaches there.
    [[nodiscard]] sketch::BarPlan plan(Context& context, const TypedSize& typed) const {
        const World& world = context.world();
        const bool pins = context.toolOptions.pinsBars;
        sketch::BarPlan bar{.start = start_->point(world),
                            .end = end_.point(world),
                            .atStart = pins ? start_->body : ground,
                            .atEnd = pins && end_.body != start_->body ? end_.body : ground,
                            .options = context.toolOptions.bodies[context.tool]};
        const Vec2 way = bar.end - bar.start;
        if (typed.first && !typed.second && aim_.body && bar.atEnd != ground &&
            sketch::tidy(way) != Vec2{}) {
            bar.length = typed.first;
        } else if (typed.first || typed.second) {
            const Rotation turn = rotation(typed.second.value_or(angleOf(sketch::tidy(way))));
            bar.end = bar.start + rotate(turn, {typed.first.value_or(length(way)), 0});
            const sketch::Snapped met =
                sketch::snap(world, bar.end, {.reach = 1e-6 * length(bar.end - bar.start)});
            bar.atEnd = pins && met.body && met.body != start_->body ? met.body : ground;
        }
        const double size = bar.length.value_or(length(bar.end - bar.start));
        const Capsule* last = sketch::barOf(world, start_->body);
        bar.radius = last != nullptr ? std::min(last->radius, sketch::roughly(size / 4))
                     : typed.first   ? sketch::roughly(size / 25)
                                   : sketch::roughly(std::min(7 * pointLength(context), size / 8));
        return bar;
    }

    void finish(Context& context, bool goesOn) {
        context.attempt([&] {
            const sketch::BarPlan bar = plan(context, readTypedSize(context, typed_));
            if (sketch::tidy(bar.end - bar.start) == Vec2{}) {
                stop();
                return;
            }
            context.history.endEdit();
            const BodyId made = sketch::addBar(context.editor, bar);
            context.history.endEdit();
            context.select(made);
            if (!typed_.empty()) {
                bringToScale(context, {{made}});
            }
            stop();
            if (goesOn && bar.atEnd == ground) {
                start_ = {made, sketch::barOf(context.world(), made)->b};
            }
        });
    }

    sketch::Snapped aim_;
    bool over_ = false;
    std::optional<sketch::Spot> start_;
    sketch::Spot end_;
    std::string typed_;
};

} // namespace

std::unique_ptr<Tool> makeBarTool() { return std::make_unique<BarTool>(); }

} // namespace fulcrum::ui
