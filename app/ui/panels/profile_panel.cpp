#include "ui/panels/panels.hpp"

#include <fmt/core.h>

#include <deque>

namespace fulcrum::ui {
namespace {

struct ProfileStage {
    const char* label;
    const char* help;
    double Profile::* time;
    std::uint32_t colour;
};

constexpr std::array<ProfileStage, 7> profileStages{{
    {"Broad phase", "Finds the pairs of shapes that are near each other.", &Profile::broadPhase,
     0x5B9BD5},
    {"Narrow phase", "Finds where those pairs touch.", &Profile::narrowPhase, 0x45B5AA},
    {"Prepare", "Sorts contacts and joints for the solver.", &Profile::prepare, 0x7CB86A},
    {"Solve", "Works out the forces and moves the bodies, once in each substep.", &Profile::solve,
     0xE3AE4B},
    {"Finish", "Stores poses and forces, and makes the events.", &Profile::finish, 0xE58A52},
    {"Continuous", "Keeps fast bodies from passing through things.", &Profile::continuous,
     0xDB6B68},
    {"Sleep", "Puts what has come to rest to sleep.", &Profile::sleep, 0x9A86D6},
}};

struct ProfileLog {
    static constexpr std::size_t length = 120;

    std::deque<Profile> steps{};                    ///< the last step of each frame, oldest first
    std::pair<std::uint64_t, std::uint64_t> seen{}; ///< the scene's opening, and its step

    void note(const Context& context) {
        const std::pair now{context.document.openCount(), context.world().stepCount()};
        if (now.first != seen.first) {
            steps.clear();
        }
        if (now != seen && context.world().profile().total > 0) {
            steps.push_back(context.world().profile());
        }
        if (steps.size() > length) {
            steps.pop_front();
        }
        seen = now;
    }

    /// Over about half a second, which can be read and still follows a change.
    [[nodiscard]] double mean(double Profile::* time) const {
        const std::size_t count = std::min<std::size_t>(steps.size(), 30);
        double sum = 0;
        for (std::size_t i = steps.size() - count; i < steps.size(); ++i) {
            sum += steps[i].*time;
        }
        return count > 0 ? sum / static_cast<double>(count) : 0;
    }
};

std::string millisecondsText(double time) {
    return fmt::format("{:.{}f} ms", time, time < 1 ? 3 : 2);
}

/// A stacked bar for each step, the newest on the right.
void profileChart(const ProfileLog& log) {
    const ImVec2 size{ImGui::GetContentRegionAvail().x, dp(64)};
    ImGui::Dummy(size);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, packed(theme().world.background));

    // One slow step must not flatten all the others.
    std::vector<double> totals{1e-3};
    std::ranges::transform(log.steps, std::back_inserter(totals), &Profile::total);
    std::ranges::sort(totals);
    const double top = render::roundUpNicely(1.25 * totals[totals.size() * 9 / 10]);
    const float pitch = size.x / ProfileLog::length;
    float x = high.x - pitch * static_cast<float>(log.steps.size());
    for (const Profile& step : log.steps) {
        float y = high.y;
        for (const ProfileStage& stage : profileStages) {
            const float next =
                std::max(low.y, y - static_cast<float>(step.*stage.time / top) * size.y);
            list.AddRectFilled({x, next}, {x + pitch, y}, packed(render::rgb(stage.colour)));
            y = next;
        }
        x += pitch;
    }
    drawText(list, shifted(low, dp(4), dp(1)), fmt::format("{:g} ms", top), theme().text);
}

void profileRow(std::string_view label, std::string_view time, std::string_view share,
                std::optional<Colour> swatch = {}) {
    const ImVec2 size{ImGui::GetContentRegionAvail().x, dp(18)};
    ImGui::Dummy(size);
    const ImVec2 at = ImGui::GetItemRectMin();
    if (swatch) {
        ImGui::GetWindowDrawList()->AddRectFilled(shifted(at, 0, dp(5)), shifted(at, dp(9), dp(14)),
                                                  packed(*swatch), dp(2));
    }
    fitText(shifted(at, swatch ? dp(15) : 0, 0), size, label, theme().text);
    fitText(at, {size.x - dp(44), size.y}, time, theme().text, 1);
    fitText(at, size, share, theme().dim, 1);
}

void profileTable(const Context& context, const ProfileLog& log) {
    const double total = log.mean(&Profile::total);
    const auto percent = [](double part, double whole) {
        return whole > 0 ? fmt::format("{:.0f}%", 100 * part / whole) : std::string();
    };
    for (const ProfileStage& stage : profileStages) {
        const double time = log.mean(stage.time);
        profileRow(stage.label, millisecondsText(time), percent(time, total),
                   render::rgb(stage.colour));
        tooltip(stage.label, stage.help);
    }
    {
        const WithFont font(theme().bold);
        profileRow("Step", millisecondsText(total), {});
    }
    if (!log.steps.empty()) {
        const Profile& last = log.steps.back();
        paragraph(fmt::format("{} of real time, on {} thread{}, {} wide",
                              percent(total, 1000 * context.world().def().timeStep), last.threads,
                              last.threads == 1 ? "" : "s", last.lanes),
                  theme().dim);
    }
}

void drawProfile(Context& context, ProfileLog& log) {
    log.note(context);
    if (!context.showProfile) {
        return;
    }
    ImGui::SetNextWindowPos(toIm(context.view.camera.area.max - Vec2{dp(10), dp(44)}),
                            ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({dp(250), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(4), dp(1)});
    floating("profile", 6, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoFocusOnAppearing, [&] {
        const ImVec2 top = ImGui::GetCursorPos();
        heading("Profile");
        ImGui::SetCursorPos({ImGui::GetWindowWidth() - dp(32), top.y});
        context.showProfile = !button("close", icon::close, {.size = {dp(24), 0}, .flat = true});
        landmark("close profile");
        ImGui::Dummy({0, dp(3)});
        const WithFont font(theme().small);
        profileChart(log);
        ImGui::Dummy({0, dp(3)});
        profileTable(context, log);
    });
    ImGui::PopStyleVar();
}

} // namespace

Panel profilePanel() { return withState(drawProfile); }

} // namespace fulcrum::ui
