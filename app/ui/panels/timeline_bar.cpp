#include "text/numbers.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/chart.hpp"

#include <fmt/core.h>

namespace fulcrum::ui {
namespace {

struct TrackState {
    double left = 0;
    double span = 10;
};

/// A break or an edit, where it is on the screen.
struct TrackMark {
    float x = 0;
    std::uint64_t step = 0;
    const host::RecordedBreak* broke = nullptr;
    const host::Recorded* edit = nullptr;
};

float barControlHeight() { return dp(24); }

/// The track shows the whole run, or two minutes of a longer one, around the present.
void fitTrack(const Context& context, TrackState& state, bool held) {
    const double last = context.player.timeline().lastTime();
    const double now = context.world().time();
    state.span = held ? state.span : std::clamp(last, 10.0, 120.0);
    state.left =
        std::max(std::min(std::clamp(state.left, now - state.span, now), last - state.span), 0.0);
}

/// Of each kind there is at most one to a few points of the screen.
std::vector<TrackMark> marksOn(const host::Timeline& timeline, const Chart& track) {
    std::vector<TrackMark> marks;
    float taken = 0;
    const auto add = [&](double time, TrackMark mark) {
        mark.x = std::round(track.place({time, 0}).x);
        if (time >= track.data.min.x && time <= track.data.max.x && mark.x >= taken) {
            marks.push_back(mark);
            taken = mark.x + dp(4);
        }
    };
    const std::vector<host::Recorded>& commands = timeline.commands();
    const auto first =
        std::ranges::lower_bound(commands, track.data.min.x, {}, &host::Recorded::time);
    for (auto each = first; each != commands.end() && each->time <= track.data.max.x; ++each) {
        if (!host::isInput(each->command) && each->step > 0) {
            add(each->time, {.step = each->step, .edit = &*each});
        }
    }
    taken = 0;
    for (const host::RecordedBreak& each : timeline.breaks()) {
        add(timeline.timeAt(each.step), {.step = each.step, .broke = &each});
    }
    return marks;
}

void explainMark(const Context& context, const TrackMark& mark) {
    const World& world = context.world();
    if (mark.broke != nullptr) {
        const BreakEvent& event = mark.broke->event;
        const bool there = world.contains(event.joint);
        const char* unit = event.cause == BreakEvent::Cause::Error ? ""
                           : event.cause == BreakEvent::Cause::Torque ||
                                   (there && host::loadOf(world, event.joint).torque)
                               ? "N·m"
                               : "N";
        showTooltip(fmt::format("{} broke at {:.2f} s",
                                there ? displayName(world, event.joint) : "A joint", event.time),
                    fmt::format("{}, against a bound of {}", quantityText(event.load, unit),
                                quantityText(event.bound, unit)));
        return;
    }
    const host::Simulation& simulation = context.simulation();
    const auto* value = std::get_if<host::SetValue>(&mark.edit->command);
    const bool named = value != nullptr && simulation.exists(value->path);
    showTooltip(fmt::format("An edit at {:.2f} s", mark.edit->time),
                named ? simulation.pathText(value->path) : "");
}

void drawTrackMark(const TrackMark& mark, float y) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float size = dp(4);
    if (mark.broke != nullptr) {
        drawBreakMark({mark.x, y});
    } else {
        list.AddQuadFilled({mark.x - size, y}, {mark.x, y - size}, {mark.x + size, y},
                           {mark.x, y + size}, packed(theme().warning));
    }
}

void drawTrack(Context& context, const Chart& track, std::span<const TrackMark> marks) {
    const WithFont font(theme().small);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float y = toIm(track.screen.min).y + dp(8);
    const auto xOf = [&](double time) {
        return std::round(track.place({std::clamp(time, track.data.min.x, track.data.max.x), 0}).x);
    };
    const auto band = [&](double to, float top, float bottom, Colour colour) {
        list.AddRectFilled({xOf(0), y + dp(top)}, {xOf(to), y + dp(bottom)}, packed(colour), dp(2));
    };
    band(infinity, -3, 3, theme().raised);
    band(context.player.timeline().lastTime(), -3, 3, mix(theme().raised, theme().accent, 0.28));
    band(context.world().time(), -3, 3, mix(theme().raised, theme().accent, 0.7));
    if (const host::Player* pinned = context.comparison.run()) {
        band(pinned->timeline().lastTime(), -7, -5, pinnedColour());
    }
    const double step = render::roundUpNicely(track.data.size().x * dp(48) / track.screen.size().x);
    for (auto i = std::llround(std::ceil(track.data.min.x / step));; ++i) {
        const double time = static_cast<double>(i) * step;
        const std::string text = text::shortNumber(time, 6) + " s";
        if (xOf(time) + dp(3) + textSize(text).x > track.screen.max.x) {
            break;
        }
        list.AddLine({xOf(time), y + dp(5)}, {xOf(time), y + dp(11)}, packed(theme().hover));
        drawText(list, {xOf(time) + dp(3), y + dp(5)}, text, faded(theme().dim, 0.8));
    }
    for (const TrackMark& mark : marks) {
        drawTrackMark(mark, y);
    }
    if (const auto goal = context.scrub.goal) {
        const host::Timeline& timeline = context.player.timeline();
        const float x = xOf(timeline.timeAt(std::min(*goal, timeline.lastStep())));
        list.AddRect({x - dp(2), y - dp(9)}, {x + dp(2), y + dp(9)}, packed(theme().dim), dp(2));
    }
    const float head = xOf(context.world().time());
    list.AddRectFilled({head - dp(2), y - dp(9)}, {head + dp(2), y + dp(9)}, packed(theme().text),
                       dp(2));
}

void timeTrack(Context& context, TrackState& state, float width) {
    const host::Timeline& timeline = context.player.timeline();

    ImGui::InvisibleButton("track", {width, barControlHeight()});
    landmark("timeline");
    fitTrack(context, state, ImGui::IsItemActive());
    const Chart track{{fromIm(ImGui::GetItemRectMin()), fromIm(ImGui::GetItemRectMax())},
                      {{state.left, 0}, {state.left + state.span, 1}}};
    const std::vector<TrackMark> marks = marksOn(timeline, track);
    const float x = ImGui::GetIO().MousePos.x;
    const TrackMark* pointed = nullptr;
    for (const TrackMark& mark : marks) {
        const float reach = pointed == nullptr ? dp(5) : std::abs(pointed->x - x);
        pointed = std::abs(mark.x - x) <= reach ? &mark : pointed;
    }
    if (ImGui::IsItemActive()) {
        const bool onMark = pointed != nullptr && !ImGui::IsMouseDragging(0, dp(2));
        context.scrub = {onMark ? pointed->step : timeline.stepAt(track.xAt(x))};
        if (onMark && pointed->broke != nullptr && ImGui::IsItemActivated() &&
            context.world().contains(pointed->broke->event.joint)) {
            context.select(pointed->broke->event.joint);
        }
    } else if (ImGui::IsItemHovered() && pointed != nullptr) {
        explainMark(context, *pointed);
    } else {
        tooltip("Timeline", "Drag to go back. Change a value there and press Play: your keys and "
                            "drags are given again.");
    }
    drawTrack(context, track, marks);
    context.readout("timeline", std::vector{track.data.min.x, track.data.max.x});
    context.readout("run", timeline.lastTime());
    context.readout("marks", static_cast<double>(marks.size()));
}

void runMenu(Context& context) {
    for (const char* name : {"rewind", "latest", "second back", "second forward"}) {
        actionRow(context, name);
    }
    menuRule();
    actionRow(context, "save run");
    actionRow(context, "open run");
    menuRule();
    const host::Timeline& timeline = context.player.timeline();
    const auto megabytes = [](std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); };
    menuRow("Memory for going back",
            fmt::format("{:.1f} of {:.0f} MiB", megabytes(timeline.memoryUse()),
                        megabytes(timeline.budget())),
            false);
}

void drawTimelineBar(Context& context, TrackState& state) {
    const bool wordy = ImGui::GetWindowWidth() >= dp(1150);
    const float narrow = dp(28);
    const auto action = [&](const char* name, const char* symbol, std::string_view word = {},
                            float width = 0, bool on = false) {
        const bool worded = wordy && !word.empty();
        actionButton(context, name, worded ? fmt::format("{}  {}", symbol, word) : symbol,
                     {{worded ? dp(width) : narrow, barControlHeight()}, true, on});
        ImGui::SameLine(0, dp(2));
    };
    ImGui::SetCursorPosY(dp(6));
    action("step back", icon::stepBack);
    textItem({dp(62), barControlHeight()}, fmt::format("{:.2f} s", context.world().time()),
             theme().text, 0.5F);
    ImGui::SameLine(0, dp(2));
    if (button("forward", icon::stepForward, {{narrow, barControlHeight()}, true})) {
        request(context, actionNamed(context, "step"));
    }
    tooltip(actionNamed(context, "step").label, actionNamed(context, "step").keys);
    ImGui::SameLine(0, dp(10));

    const std::vector<DockPage> pages = dockPages();
    float buttons = (wordy ? dp(118 + 78) : 2 * narrow) + narrow + dp(28);
    for (const DockPage& page : pages) {
        buttons += (wordy ? dp(page.buttonWidth) : narrow) + dp(2);
    }
    timeTrack(context, state, std::max(ImGui::GetContentRegionAvail().x - buttons, dp(40)));
    ImGui::SameLine(0, dp(12));
    action("stop at break", icon::broken, "Stop at break", 118, context.player.pausesOnBreak());
    const bool pinned = context.comparison.run() != nullptr;
    action("pin run", icon::pinRun, pinned ? "Unpin" : "Pin run", 78, pinned);
    ImGui::SameLine(0, dp(14));
    for (const DockPage& page : pages) {
        const std::string& name = page.action.name;
        action(name.c_str(), page.icon, page.word, page.buttonWidth, context.dock == name);
    }

    if (button("run", icon::more, {{narrow, barControlHeight()}, true})) {
        ImGui::OpenPopup("run menu");
    }
    landmark("run menu");
    ImGui::SetNextWindowPos(shifted(ImGui::GetWindowPos(), ImGui::GetWindowWidth() - dp(8), -dp(2)),
                            ImGuiCond_Always, {1, 1});
    popupMenu("run menu", dp(300), [&] { runMenu(context); });
}

} // namespace

Panel timelineBar() { return withState(drawTimelineBar); }

} // namespace fulcrum::ui
