#include "ui/shell/hud.hpp"

#include "text/numbers.hpp"
#include "ui/tools/marks.hpp"

#include <fmt/core.h>

#include <ranges>

namespace fulcrum::ui {
namespace {

ImDrawList& hudList() { return *ImGui::GetBackgroundDrawList(); }
float hudMargin() { return dp(16); }

/// Keeps text readable over whatever is drawn there.
void backdrop(ImVec2 at, ImVec2 size, float padding, double opacity = 0.78) {
    hudList().AddRectFilled(shifted(at, -padding, -padding / 2),
                            shifted(at, size.x + padding, size.y + padding / 2),
                            packed(faded(theme().world.background, opacity)), dp(5));
}

/// Returns the height that it took.
float plateText(ImVec2 at, std::string_view text, Colour colour, float wrap) {
    const ImVec2 size = textSize(text, wrap);
    backdrop(at, size, dp(5));
    drawText(hudList(), at, text, colour, wrap);
    return size.y + dp(5);
}

float hudWrap(const Bounds& area) {
    return std::min(static_cast<float>(area.size().x) - 2 * hudMargin(), dp(760));
}

/// Each label's place on the screen. One that would cover an earlier one steps down from it.
std::vector<Bounds> placeLabels(const render::Canvas& canvas) {
    constexpr std::size_t mostToSpread = 200; // every pair is compared
    const int tries = canvas.labels().size() <= mostToSpread ? 2 : 0;
    std::vector<Bounds> places;
    for (const render::Label& label : canvas.labels()) {
        const Vec2 size = fromIm(textSize(label.text));
        Vec2 corner = canvas.camera().toScreen(label.position) -
                      Vec2{size.x * label.pivot.x, size.y * label.pivot.y};
        corner = {std::round(corner.x), std::round(corner.y)};
        for (int i = 0; i < tries; ++i) {
            const Bounds wanted = Bounds{corner, corner + size}.padded(-1.5);
            const auto covered = std::ranges::find_if(
                places, [&](const Bounds& place) { return place.overlaps(wanted); });
            corner.y = covered == places.end() ? corner.y : covered->max.y;
        }
        places.push_back(label.text.empty() || label.note ? Bounds{}
                                                          : Bounds{corner, corner + size});
    }
    return places;
}

void drawNoteCard(const render::Canvas& canvas, const render::Label& note) {
    const Bounds card = cardOf(canvas.camera(), note.position, note.text);
    const WithFont font(theme().regular);
    hudList().AddRectFilled(toIm(card.min), toIm(card.max), packed(faded(theme().panel, 0.92)),
                            dp(5));
    hudList().AddRect(toIm(card.min), toIm(card.max), packed(faded(note.colour, 0.35)), dp(5));
    drawText(hudList(), shifted(toIm(card.min), dp(8), dp(5)), note.text, note.colour, dp(280));
}

std::string legendTop(const render::Loads& loads) {
    std::string text;
    const auto add = [&](const std::string& part) { text += text.empty() ? part : ", " + part; };
    if (loads.force() > 0) {
        add(text::withPrefix(loads.force(), "N"));
    }
    if (loads.torque() > 0) {
        add(text::withPrefix(loads.torque(), "N·m"));
    }
    if (loads.anyBounded()) {
        text += text.empty() ? "its bound" : ", or its bound";
    }
    return text;
}

} // namespace

float hintBottom(const Context& context, const Bounds& area) {
    const host::Source& source = context.document.source();
    const float hint = context.session.hint().empty()
                           ? 0
                           : textSize(context.session.hint(), hudWrap(area)).y + dp(5);
    const WithFont font(theme().title);
    return static_cast<float>(area.min.y) + dp(12) + textSize(source.title, hudWrap(area)).y +
           dp(5) + hint;
}

void drawHint(const Context& context, const Bounds& area) {
    const host::Source& source = context.document.source();
    ImVec2 at = shifted(toIm(area.min), hudMargin(), dp(12));
    {
        const WithFont font(theme().title);
        at.y += plateText(at, source.title, theme().text, hudWrap(area));
    }
    if (!context.session.hint().empty()) {
        plateText(at, context.session.hint(), theme().dim, hudWrap(area));
    }
}

void drawCaptions(const Context& context, std::span<const sdk::Caption> captions, float top) {
    constexpr std::size_t mostWarnings = 2;
    const Bounds& area = context.view.camera.area;
    ImVec2 at{static_cast<float>(area.min.x) + hudMargin(), top + dp(4)};
    const auto line = [&](const std::string& text, bool warning) {
        at.y += plateText(at, warning ? fmt::format("{}  {}", icon::warning, text) : text,
                          warning ? theme().warning : theme().text, hudWrap(area));
    };
    for (const sdk::Caption& caption : captions) {
        line(caption.text, caption.warning);
    }
    for (std::size_t i = 0; i < std::min(context.warnings.size(), mostWarnings); ++i) {
        line(context.warnings[i], true);
    }
    if (context.warnings.size() > mostWarnings) {
        line(fmt::format("{} more, under World.", context.warnings.size() - mostWarnings), true);
    }
}

void drawLabels(const render::Canvas& canvas) {
    const WithFont font(theme().small);
    const std::vector<Bounds> places = placeLabels(canvas);
    // All the backdrops first, so that none dims a neighbour's text.
    for (const Bounds& place : places) {
        if (!place.empty()) {
            backdrop(toIm(place.min), toIm(place.size()), dp(2));
        }
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        const render::Label& label = canvas.labels()[i];
        if (label.note) {
            drawNoteCard(canvas, label);
        } else {
            drawText(hudList(), toIm(places[i].min), label.text, label.colour);
        }
    }
}

void drawScaleBar(const Context& context, const ScaleBar& bar) {
    const render::Camera& camera = context.view.camera;
    const WithFont font(theme().small);
    const auto width = static_cast<float>(std::round(bar.metres * camera.zoom * camera.stretch.x));
    const ImVec2 left = shifted(toIm({camera.area.min.x, camera.area.max.y}), hudMargin(), -dp(14));
    const ImU32 colour = packed(theme().dim);
    backdrop(shifted(left, 0, -dp(19)), {width, dp(21)}, dp(6));
    hudList().AddRectFilled(left, shifted(left, width, dp(1)), colour);
    for (const float x : {0.0F, width - dp(1)}) {
        hudList().AddRectFilled(shifted(left, x, -dp(5)), shifted(left, x + dp(1), 0), colour);
    }
    drawText(hudList(), shifted(left, std::round((width - textSize(bar.label).x) / 2), -dp(18)),
             bar.label, theme().dim);
}

void drawLegend(const Context& context) {
    const render::Loads& loads = context.view.loads;
    const std::string top = legendTop(loads);
    if (!context.settings.layers.joints || top.empty()) {
        return;
    }
    const WithFont font(theme().small);
    const bool signedLoad = loads.anyStrut();
    const std::string low = signedLoad ? "Compression" : "Joint load  0";
    const std::string high = signedLoad ? "Tension, to " + top : top;
    const float width = std::max(dp(170), textSize(low).x + textSize(high).x + dp(24));
    const ImVec2 left = shifted(toIm(context.view.camera.area.max), -hudMargin() - width, -dp(17));
    backdrop(shifted(left, 0, -dp(17)), {width, dp(22)}, dp(6));
    constexpr int bands = 12;
    const auto shade = [&](int band) {
        return packed(
            theme().world.load(std::lerp(signedLoad ? -1.0 : 0.0, 1.0, 1.0 * band / bands)));
    };
    const auto edge = [&](int band) {
        return std::round(width * static_cast<float>(band) / bands);
    };
    for (int i = 0; i < bands; ++i) {
        hudList().AddRectFilledMultiColor(shifted(left, edge(i), 0),
                                          shifted(left, edge(i + 1), dp(4)), shade(i), shade(i + 1),
                                          shade(i + 1), shade(i));
    }
    drawText(hudList(), shifted(left, 0, -dp(17)), low, theme().dim);
    drawText(hudList(), shifted(left, width - textSize(high).x, -dp(17)), high, theme().dim);
}

void drawToasts(Context& context, double seconds, float top) {
    const Bounds& area = context.view.camera.area;
    const float wrap = std::min(static_cast<float>(area.size().x) - dp(90), dp(420));
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    for (Toast& toast : std::views::reverse(context.toasts)) {
        const auto level = static_cast<std::size_t>(toast.notice.level);
        const Colour colour = std::array{theme().accent, theme().warning, theme().error}[level];
        const ImVec2 size = shifted(textSize(toast.notice.text, wrap), dp(46), dp(16));
        const ImVec2 at{std::round(static_cast<float>(area.max.x) - dp(10) - size.x), top};
        const ImVec2 end = shifted(at, size.x, size.y);
        // It stays while the pointer is on it, to be read.
        toast.secondsLeft -= ImGui::IsMouseHoveringRect(at, end, false) ? 0 : seconds;
        const double opacity = toast.secondsLeft / 0.3;
        list.AddRectFilled(at, end, packed(faded(theme().panel, opacity)), dp(6));
        list.AddRect(at, end, packed(faded(faded(colour, 0.6), opacity)), dp(6));
        drawText(list, shifted(at, dp(12), dp(8)), level == 0 ? icon::info : icon::warning,
                 faded(colour, opacity));
        drawText(list, shifted(at, dp(33), dp(8)), toast.notice.text, faded(theme().text, opacity),
                 wrap);
        top = end.y + dp(6);
    }
    std::erase_if(context.toasts, [](const Toast& toast) { return toast.secondsLeft <= 0; });
}

} // namespace fulcrum::ui
