// The tools that add tracers, notes, rulers and protractors.
#include "ui/dialogs/dialogs.hpp"
#include "ui/tools/marks.hpp"

#include <utility>

namespace fulcrum::ui {
namespace {

class MarkTool final : public Tool {
public:
    explicit MarkTool(host::Mark::Kind kind) : kind_(kind) {}

    void update(Context& context, const Pointer& pointer) override {
        aim_ = pointer.over || pointer.down ? std::optional(aimAt(context, pointer)) : std::nullopt;
        if (pointer.over && !pointer.down && !isGauge()) {
            if (const BodyId body = spotUnder(context, pointer).body; body != ground) {
                context.hovered = body;
            }
        }
        if (pointer.pressed) {
            begin(context, pointer);
        }
        if (!before_ || !host::isPresent(context.world(), *before_)) {
            return;
        }
        if (pointer.down && pointer.dragged && (held_ || isGauge())) {
            context.attempt([&] { drag(context, pointer); });
        } else if (pointer.released) {
            if (!held_ && !isGauge()) {
                context.attempt([&] { place(context, pointer); });
            }
            before_.reset();
        }
    }

    void draw(Context& context, const render::Stage& stage) override {
        if (aim_) {
            drawAim(stage, *aim_);
        }
        if (aim_ && before_ && !held_ && !isGauge() &&
            context.world().contains(before_->points[0].body)) {
            stage.canvas.dashes(handlesOf(context, *before_)[0], aim_->point,
                                {stage.palette.accent, 1.5});
        }
    }

    void options(Context& context) override {
        if (kind_ == host::Mark::Kind::Tracer) {
            numberOption(
                context,
                {"dotsEvery", "s", "The time between dots. Auto draws a line.", host::closestDots},
                context.toolOptions.dotsEvery);
        }
    }

    [[nodiscard]] bool holdsTime() const override { return before_.has_value(); }

private:
    [[nodiscard]] bool isGauge() const {
        return kind_ == host::Mark::Kind::Ruler || kind_ == host::Mark::Kind::Protractor;
    }

    /// Takes a handle of one that is there, or else starts a new one.
    void begin(Context& context, const Pointer& pointer) {
        const World& world = context.world();
        context.history.endEdit();
        context.settings.layers.marks = true;
        start_ = pointer.world;
        held_ = markUnder(context, pointer);
        before_ = held_ ? markAt(context, held_->index) : std::nullopt;
        if (before_ && before_->kind == kind_ && (held_->handle || !isGauge())) {
            context.selectMark(held_->index);
            label_ = "Move a mark";
            return;
        }
        held_.reset();
        label_ = "Add " + context.tool;
        const BodyId snapped = aim_->body ? aim_->body : ground;
        const BodyId body = isGauge() ? snapped : spotUnder(context, pointer).body;
        before_ = host::atScaleOf(world, {.kind = kind_});
        before_->points.assign(isGauge() ? 2 : 1,
                               {body, sketch::tidy(world.toLocal(body, aim_->point))});
    }

    static void add(Context& context, const host::Mark& mark) {
        context.editor.editMarkup(
            fmt::format("Add {}", host::markKindNames.at(static_cast<std::size_t>(mark.kind))),
            [&](host::Markup& all) { all.marks.push_back(mark); });
        context.selectMark(context.markup().marks.size() - 1);
    }

    void drag(Context& context, const Pointer& pointer) {
        context.editor.edit(label_, [&] {
            if (!held_) {
                add(context, *before_);
                held_ = {*context.mark, 1};
            }
            dragMark(context, *held_, *before_, start_, pointer);
        });
    }

    /// It rides on the body where the button went down, at the place where it came up.
    void place(Context& context, const Pointer& pointer) {
        host::Mark mark = *before_;
        host::Perch& point = mark.points[0];
        point.local =
            sketch::tidy(context.world().toLocal(point.body, aimAt(context, pointer).point));
        if (kind_ == host::Mark::Kind::Note) {
            askForText(context, "A note", "What it says", "",
                       [&context, mark](const std::string& text) {
                           host::Mark note = mark;
                           note.text = text;
                           if (!text.empty() && host::isPresent(context.world(), note)) {
                               add(context, note);
                           }
                       });
            return;
        }
        if (context.world().state(point.body).type == BodyType::Static) {
            throw Error("A tracer needs a body that can move. Click on one.");
        }
        mark.every = context.toolOptions.dotsEvery.value_or(0);
        add(context, mark);
    }

    host::Mark::Kind kind_;
    std::optional<sketch::Snapped> aim_;
    std::optional<host::Mark> before_; ///< while the button is down
    std::optional<MarkHit> held_;
    std::string label_; ///< of the drag's entry to undo
    Vec2 start_;
};

} // namespace

std::vector<ToolEntry> markTools() {
    const auto entry = [](host::Mark::Kind kind, const char* label, const char* help,
                          const char* icon) {
        return ToolEntry{std::string(host::markKindNames.at(static_cast<std::size_t>(kind))),
                         label,
                         help,
                         [kind] { return std::make_unique<MarkTool>(kind); },
                         icon,
                         ToolEntry::Family::Mark};
    };
    using Kind = host::Mark::Kind;
    return {entry(Kind::Tracer, "Tracer",
                  "Click a point of a body to draw its path. For a point beside the body, drag "
                  "from the body to there.",
                  nullptr),
            entry(Kind::Note, "Note",
                  "Click where it goes. On a body, it is a label that moves with it.", "\uf24a"),
            entry(Kind::Ruler, "Ruler",
                  "Drag to measure. An end on a centre, a corner or a pin moves with it.",
                  "\uf07e"),
            entry(Kind::Protractor, "Protractor",
                  "Drag from the vertex, then drag either arm's end.", "\uf200")};
}

} // namespace fulcrum::ui
