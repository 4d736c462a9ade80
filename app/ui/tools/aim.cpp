#include "ui/tools/aim.hpp"

#include "host/sketch/arrange.hpp"
#include "text/numbers.hpp"
#include "text/unicode.hpp"
#include "ui/fields/fields.hpp"

#include <fmt/core.h>

#include <ranges>

namespace fulcrum::ui {
namespace {

void optionLabel(const OptionSpec& spec) {
    const std::string label = labelOf(spec.name);
    const ImVec2 size{textSize(label).x + dp(1), ImGui::GetFrameHeight()};
    ImGui::SameLine(0, dp(12));
    textItem(size, label, theme().dim);
    ImGui::SameLine(0, dp(5));
}

void finishOption(const OptionSpec& spec) {
    landmark(std::string("option ") + spec.name);
    tooltip(labelOf(spec.name), spec.help);
}

std::optional<std::string> optionBox(const OptionSpec& spec, std::optional<double> value) {
    optionLabel(spec);
    auto typed = textBox(spec.name, value ? text::shortNumber(*value) : "auto",
                         value ? spec.unit : "", dp(spec.unit == "kg" ? 70 : 46));
    finishOption(spec);
    return typed;
}

double optionNumber(const OptionSpec& spec, const std::string& typed) {
    const double value = typedNumber(typed, std::string(spec.unit));
    if (!(value >= spec.min && value <= spec.max)) {
        throw Error(
            fmt::format("{} must be from {:g} to {:g}.", labelOf(spec.name), spec.min, spec.max));
    }
    return value;
}

} // namespace

double pointLength(const Context& context) { return theme().scale / context.view.camera.zoom; }

double fineStep(const Context& context) {
    return power(10, std::floor(logarithm(pointLength(context)) / std::numbers::ln10));
}

double gridStep(const Context& context) { return render::fineSpacing(scaleBarOf(context).metres); }

sketch::Snapping snappingFor(Context& context, const Pointer& pointer) {
    const auto& choices = context.snapping;
    const bool on = choices.on && !pointer.control;
    return {
        .reach = 8 * pointLength(context),
        .grid = on && choices.grid ? gridStep(context) : fineStep(context),
        .centres = on && choices.centres,
        .corners = on && choices.corners,
        .passOver = [&context](BodyId body) { return context.markup().arrangement.hides(body); }};
}

sketch::Snapped aimAt(Context& context, const Pointer& pointer) {
    return sketch::snap(context.world(), pointer.world, snappingFor(context, pointer));
}

sketch::Spot spotUnder(Context& context, const Pointer& pointer) {
    return sketch::spotAt(context.world(), pointer.world, aimAt(context, pointer),
                          3 * pointLength(context), snappingFor(context, pointer).passOver);
}

std::optional<ShapeId> shapeAt(const Context& context, Vec2 point, double reach,
                               QueryFilter filter) {
    const host::Arrangement& arranged = context.markup().arrangement;
    const auto among = [&](const std::function<bool(BodyId)>& wanted, double within) {
        filter.accept = [&](ShapeId shape) {
            return !arranged.hides(shape.body) && wanted(shape.body);
        };
        return pickShape(context.world(), point, within, filter);
    };
    for (const BodyId front : std::views::reverse(arranged.front)) {
        if (const auto shape = among([&](BodyId body) { return body == front; }, 0)) {
            return shape;
        }
    }
    const auto before =
        among([&](BodyId body) { return std::ranges::count(arranged.back, body) == 0; }, reach);
    return before ? before : among([](BodyId /*body*/) { return true; }, reach);
}

Selection thingAt(const Context& context, Vec2 point) {
    const World& world = context.world();
    const double reach = 7 * pointLength(context);
    const std::optional<ShapeId> shape = shapeAt(context, point, reach / 2);
    if (context.settings.layers.joints) {
        const render::JointHit hit = render::jointNear(world, context.view.figures, point, reach);
        const bool solid = shape && world.state(shape->body).type != BodyType::Static;
        if (hit.joint && hit.joint != context.simulation().grabJoint() && (hit.onMark || !solid)) {
            return hit.joint;
        }
    }
    return shape ? Selection(shape->body) : WholeWorld{};
}

void drawAim(const render::Stage& stage, const sketch::Snapped& aim) {
    render::Canvas& canvas = stage.canvas;
    const double size = canvas.metres(6);
    const render::Paint ring{.edge = stage.palette.loaded, .edgeWidth = 1.8};
    if (aim.to == sketch::Snapped::To::Centre) {
        canvas.circle(aim.point, 1.15 * size, ring);
    } else if (aim.to == sketch::Snapped::To::Corner) {
        canvas.box({aim.point}, {size, size}, 0, ring);
    } else {
        for (const Vec2 arm : {Vec2{size, 0}, Vec2{0, size}}) {
            canvas.line(aim.point - arm, aim.point + arm, {stage.palette.accent, 1.3});
        }
    }
}

void drawNote(const render::Stage& stage, Vec2 at, std::string text) {
    const double gap = stage.canvas.metres(14);
    const bool nearEdge = at.x + stage.canvas.metres(130) > stage.canvas.visible().max.x;
    stage.canvas.label({at + Vec2{nearEdge ? -gap : gap, gap},
                        std::move(text),
                        stage.palette.ink,
                        {nearEdge ? 1.0 : 0.0, 0.5}});
}

void drawDraft(const render::Stage& stage, const std::function<void(World&)>& make) {
    World draft;
    if (!text::succeeds([&] { make(draft); })) {
        return; // the user is told if it is still so when the button is let go
    }
    std::vector<BodyState> states;
    draft.states(states);
    render::Figures figures;
    figures.update(draft, std::move(states));
    const render::Layers layers;
    const render::Stage drafted{stage.canvas, draft, figures, stage.palette, layers};
    // It lets what is being traced show through.
    for (const BodyState& body : figures.states()) {
        render::paintBody(drafted, body.id,
                          {faded(stage.palette.accent, 0.2), stage.palette.accent, 1.5});
    }
    render::drawJoints(drafted, {});
}

Compound selectedThings(const Context& context) {
    return {context.selectedBodies(), context.selectedJoints()};
}

Compound unlockedThings(const Context& context) {
    Compound things = selectedThings(context);
    std::erase_if(things.bodies,
                  [&](BodyId body) { return context.markup().arrangement.locks(body); });
    return things;
}

TypedSize readTypedSize(const Context& context, std::string_view text, bool twoLengths) {
    const double perMetre = host::pixelsPerMetre(context.world());
    const bool pixels = context.settings.units == Units::Pixels;
    const auto lengthIn = [&](std::string_view part) {
        const double metres =
            typedNumber(part, pixels ? "px" : "m", perMetre) / (pixels ? perMetre : 1);
        if (!(metres > 0 && metres < infinity)) {
            throw Error(fmt::format("A length must be above 0, not {}.", part));
        }
        return metres;
    };
    const std::size_t mark = std::min(text.find(';'), text.size());
    const std::string_view first = text.substr(0, mark);
    const std::string_view second = text.substr(std::min(mark + 1, text.size()));
    TypedSize size;
    if (!first.empty()) {
        size.first = lengthIn(first);
    }
    if (second.find_first_not_of(' ') != std::string_view::npos) {
        size.second =
            twoLengths ? lengthIn(second) : radians(pixels ? -1 : 1) * typedNumber(second, "°");
    }
    return size;
}

bool eraseTyped(std::string& text, Tool::Key key) {
    if (text.empty() || key == Tool::Key::Confirm) {
        return false;
    }
    text.resize(key == Tool::Key::Back ? text::cutTo(text, text.size() - 1).size() : 0);
    return true;
}

std::string withTyped(const std::string& note, const std::string& typed) {
    return typed.empty() ? note : fmt::format("{}|   {}", typed, note);
}

void bringToScale(Context& context, const Compound& things) {
    const Bounds bounds = sketch::boundsOf(context.world(), things);
    const double size = length(bounds.size());
    const Vec2 shown = context.view.camera.visible().size();
    if (size < 24 * pointLength(context) || bounds.size().x > shown.x ||
        bounds.size().y > shown.y) {
        context.view.show(bounds.padded(0.7 * size));
    }
}

void selectThings(Context& context, const Compound& things, bool jointFirst) {
    std::vector<Selection> all(things.bodies.begin(), things.bodies.end());
    all.insert(jointFirst ? all.begin() : all.end(), things.joints.begin(), things.joints.end());
    std::erase(all, Selection(context.simulation().grabJoint()));
    context.selectAll(std::move(all));
}

void numberOption(Context& context, const OptionSpec& spec, double& value) {
    if (const auto typed = optionBox(spec, value)) {
        context.attempt([&] { value = optionNumber(spec, *typed); });
    }
}

void numberOption(Context& context, const OptionSpec& spec, int& value) {
    double number = value;
    numberOption(context, spec, number);
    value = static_cast<int>(std::lround(number));
}

void numberOption(Context& context, const OptionSpec& spec, std::optional<double>& value) {
    if (const auto typed = optionBox(spec, value)) {
        context.attempt([&] {
            value = typed->empty() || *typed == "auto" ? std::nullopt
                                                       : std::optional(optionNumber(spec, *typed));
        });
    }
}

void colourOption(std::optional<std::uint32_t>& colour) {
    constexpr OptionSpec spec{"colour", {}, "Of each new body."};
    optionLabel(spec);
    colourPicker(spec.name, colour, dp(46));
    finishOption(spec);
}

void flagOption(const OptionSpec& spec, bool& value) {
    optionLabel(spec);
    toggle(spec.name, value);
    finishOption(spec);
}

} // namespace fulcrum::ui
