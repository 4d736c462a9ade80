#include "host/sketch/grips.hpp"
#include "ui/tools/marks.hpp"

namespace fulcrum::ui {
namespace {

using sketch::Grip;

void drawGrip(const render::Stage& stage, const Grip& grip, bool lit) {
    render::Canvas& canvas = stage.canvas;
    const render::Palette& palette = stage.palette;
    const bool limit = grip.look == Grip::Look::Limit || grip.look == Grip::Look::OpenLimit;
    const Colour colour = limit ? palette.loaded : palette.accent;
    const double size = canvas.metres(lit ? 5.5 : 4.5);
    if (grip.stem && grip.look == Grip::Look::OpenLimit) {
        canvas.dashes(*grip.stem, grip.at, {faded(colour, 0.5), 1});
    } else if (grip.stem) {
        canvas.line(*grip.stem, grip.at, {faded(colour, 0.8), 1.2});
    }
    const render::Paint hollow{lit ? colour : palette.background, colour, 1.5};
    const render::Paint solid{lit ? palette.ink : colour, palette.background, 1};
    switch (grip.look) {
    case Grip::Look::Size:
        canvas.box({grip.at}, {size, size}, 0.2 * size, hollow);
        break;
    case Grip::Look::Insert:
        canvas.circle(grip.at, 0.75 * size, solid);
        break;
    case Grip::Look::Turn:
        canvas.circle(grip.at, 1.15 * size, hollow);
        break;
    case Grip::Look::Anchor:
        canvas.circle(grip.at, 1.3 * size, solid);
        break;
    case Grip::Look::Limit:
    case Grip::Look::OpenLimit:
        canvas.box({grip.at, rotation(pi / 4)}, {size, size}, 0,
                   grip.look == Grip::Look::Limit ? solid : hollow);
        break;
    }
}

class SelectTool : public Tool {
public:
    void update(Context& context, const Pointer& pointer) override {
        lit_.reset();
        if (pointer.over && (!pointer.down || pointer.pressed)) {
            hover(context, pointer);
        }
        if (pointer.pressed) {
            begin(context, pointer);
        } else if (doing_ != Doing::Nothing && pointer.down && pointer.dragged &&
                   pointer.world != last_) {
            last_ = pointer.world;
            context.attempt([&] { drag(context, pointer); });
        }
        if (pointer.released && doing_ != Doing::Nothing) {
            end(context, pointer);
        }
    }

    void draw(Context& context, const render::Stage& stage) override {
        if (doing_ == Doing::Band) {
            stage.canvas.box({band().centre()}, band().size() / 2, 0,
                             {faded(stage.palette.accent, 0.1), stage.palette.accent, 1});
        }
        grips_.clear();
        if (!context.selected.empty() && doing_ != Doing::Band) {
            grips_ =
                sketch::gripsOf(context.world(), unlockedThings(context), pointLength(context));
        }
        for (std::size_t i = 0; i < grips_.size(); ++i) {
            drawGrip(stage, grips_[i], lit_ == i);
            const Vec2 screen = context.view.camera.toScreen(grips_[i].at);
            landmarkAt("grip " + grips_[i].name, {screen, screen});
        }
        if (aim_ && aim_->to != sketch::Snapped::To::Grid) {
            drawAim(stage, *aim_);
        }
        if (!note_.empty()) {
            drawNote(stage, last_, note_);
        }
    }

    bool press(Context& context, Key key) override {
        // Delete must not take away what is being dragged.
        if (key != Key::Cancel || doing_ == Doing::Nothing) {
            return key == Key::Back && doing_ != Doing::Nothing;
        }
        context.history.cancelEdit();
        stop();
        return true;
    }

    [[nodiscard]] bool holdsTime() const override { return doing_ != Doing::Nothing; }

private:
    enum class Doing : std::uint8_t { Nothing, Band, Move, Grip, Mark };

    [[nodiscard]] Bounds band() const {
        Bounds bounds{start_, start_};
        bounds.include(last_);
        return bounds;
    }

    void hover(Context& context, const Pointer& pointer) {
        double nearest = 8 * pointLength(context);
        for (std::size_t i = 0; i < grips_.size(); ++i) {
            if (const double away = length(grips_[i].at - pointer.world); away < nearest) {
                nearest = away;
                lit_ = i;
            }
        }
        context.hovered = lit_ ? Selection{} : thingAt(context, pointer.world);
        // A mark gives way to the body or the pin that it is on, until it is selected.
        mark_ = lit_ ? std::nullopt : markUnder(context, pointer);
        const bool bare = std::holds_alternative<WholeWorld>(context.hovered);
        if (mark_ && !bare && context.mark != mark_->index) {
            mark_.reset();
        }
        if (!mark_ && !lit_ && context.mark &&
            backdropUnder(context, pointer.world) == context.mark &&
            (bare ||
             context.hovered == Selection(markAt(context, *context.mark)->points[0].body))) {
            mark_ = {*context.mark};
        }
        context.hovered = mark_ ? Selection{} : context.hovered;
        if (lit_ || mark_) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        }
    }

    void begin(Context& context, const Pointer& pointer) {
        context.history.endEdit();
        start_ = last_ = pointer.world;
        moved_ = {};
        pressedOn_ = context.hovered;
        const auto shape = shapeAt(context, start_, 3 * pointLength(context));
        held_ = shape && !context.markup().arrangement.locks(shape->body) ? shape->body : BodyId{};
        doing_ = held_ && !pointer.shift ? Doing::Move : Doing::Band;
        if (lit_ && pointer.doubled && grips_[*lit_].remove) {
            context.attempt([&] { grips_[*lit_].remove(context.editor); });
            stop();
        } else if (lit_) {
            grip_ = grips_[*lit_];
            doing_ = Doing::Grip;
        } else if (mark_ && markAt(context, mark_->index)) {
            markBefore_ = *markAt(context, mark_->index);
            context.selectMark(mark_->index);
            doing_ = Doing::Mark;
        } else if (held_ && pointer.doubled && !pointer.shift) {
            selectThings(context, mechanismOf(context.world(), held_));
            stop();
        } else if (held_) {
            // Held by a corner or its centre, it puts that point on the grid.
            sketch::Snapping own = snappingFor(context, pointer);
            own.passOver = [this](BodyId body) { return body != held_; };
            handle_ = sketch::snap(context.world(), start_, own);
            handle_.point = handle_.body ? handle_.point : context.world().state(held_).centre;
        }
    }

    void drag(Context& context, const Pointer& pointer) {
        if (doing_ == Doing::Move && !context.isSelected(held_)) {
            selectThings(context, {context.markup().arrangement.groupOf(held_)});
        }
        sketch::Snapping snapping = snappingFor(context, pointer);
        snapping.passOver = [&](BodyId body) {
            return context.isSelected(body) || context.markup().arrangement.hides(body);
        };
        if (doing_ == Doing::Mark) {
            dragMark(context, *mark_, markBefore_, start_, pointer);
        } else if (doing_ == Doing::Grip) {
            aim_ = sketch::snap(context.world(), pointer.world, snapping);
            const double turn = radians(snapping.grid == gridStep(context) ? 5 : 1);
            note_ = grip_.drag(context.editor, {aim_->point, pointer.world, snapping.grid, turn});
        } else if (doing_ == Doing::Move) {
            const Vec2 way = pointer.world - start_;
            aim_ = sketch::snap(context.world(), handle_.point + way, snapping);
            const Vec2 wanted = aim_->body || handle_.body ? aim_->point - handle_.point
                                                           : sketch::rounded(way, snapping.grid);
            if (wanted != moved_) {
                sketch::transform(context.editor, unlockedThings(context),
                                  {.shift = wanted - moved_});
                moved_ = wanted;
            }
        }
    }

    void end(Context& context, const Pointer& pointer) {
        if (doing_ == Doing::Band && pointer.dragged) {
            Compound found = sketch::enclosedBy(context.world(), band());
            const host::Arrangement& arranged = context.markup().arrangement;
            std::erase_if(found.bodies, [&](BodyId body) {
                return arranged.locks(body) || arranged.hides(body);
            });
            for (const std::vector<BodyId>& group : arranged.groups) {
                if (std::ranges::find_first_of(found.bodies, group) != found.bodies.end()) {
                    found.bodies.insert(found.bodies.end(), group.begin(), group.end());
                }
            }
            if (pointer.shift) {
                const Compound before = selectedThings(context);
                found.bodies.insert(found.bodies.end(), before.bodies.begin(), before.bodies.end());
                found.joints.insert(found.joints.end(), before.joints.begin(), before.joints.end());
            }
            selectThings(context, found);
        } else if (doing_ != Doing::Grip && doing_ != Doing::Mark && !pointer.dragged) {
            const auto backdrop = backdropUnder(context, pointer.world);
            if (backdrop && std::holds_alternative<WholeWorld>(pressedOn_) && !pointer.shift) {
                context.selectMark(*backdrop);
            } else {
                selectByClick(context, pressedOn_, pointer);
            }
        }
        stop();
    }

    void stop() {
        doing_ = Doing::Nothing;
        aim_.reset();
        note_.clear();
    }

    std::vector<Grip> grips_; ///< as they were last drawn
    std::optional<std::size_t> lit_;
    Doing doing_ = Doing::Nothing;
    Vec2 start_;
    Vec2 last_;
    Selection pressedOn_;
    BodyId held_;
    sketch::Snapped handle_; ///< the point of the held body that snaps
    Vec2 moved_;
    Grip grip_;
    std::optional<MarkHit> mark_;
    host::Mark markBefore_;
    std::optional<sketch::Snapped> aim_;
    std::string note_;
};

} // namespace

void selectByClick(Context& context, const Selection& thing, const Pointer& pointer) {
    const BodyId* body = std::get_if<BodyId>(&thing);
    std::vector<Selection> all{thing};
    if (body != nullptr) {
        std::ranges::copy(context.markup().arrangement.groupOf(*body), std::back_inserter(all));
    }
    if ((pointer.shift || pointer.control) && context.isSelected(thing)) {
        std::vector<Selection> rest = context.selected;
        std::erase_if(rest,
                      [&](const Selection& each) { return std::ranges::count(all, each) > 0; });
        all = std::move(rest);
    } else if (pointer.shift || pointer.control) {
        all.insert(all.end(), context.selected.begin(), context.selected.end());
    }
    context.selectAll(std::move(all));
}

std::unique_ptr<Tool> makeSelectTool() { return std::make_unique<SelectTool>(); }

} // namespace fulcrum::ui
