#include "ui/widgets/widgets.hpp"

namespace fulcrum::ui {
namespace {

/// The track of the last item.
class Track {
public:
    explicit Track(const Slider& range)
        : range_(range), logarithmic_(range.logarithmic && range.min > 0),
          left_(ImGui::GetItemRectMin().x + dp(6)), right_(ImGui::GetItemRectMax().x - dp(6)),
          y_(std::round((ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2)) {}

    [[nodiscard]] float place(double value) const {
        const double inside = std::max(range_.min, std::min(value, range_.max));
        const double share = logarithmic_
                                 ? std::log(inside / range_.min) / std::log(range_.max / range_.min)
                                 : (inside - range_.min) / (range_.max - range_.min);
        return std::lerp(left_, right_, std::isfinite(share) ? static_cast<float>(share) : 0);
    }

    /// The value under the pointer, rounded to no more digits than a hand can choose.
    [[nodiscard]] double pointed() const {
        const double share = (ImGui::GetIO().MousePos.x - left_) / (right_ - left_);
        if (share <= 0 || share >= 1 || range_.min >= range_.max) {
            return share <= 0 ? range_.min : range_.max;
        }
        const double value = logarithmic_ ? range_.min * std::pow(range_.max / range_.min, share)
                                          : std::lerp(range_.min, range_.max, share);
        const double fineness = logarithmic_ ? value / 15 : (range_.max - range_.min) / 60;
        const double perUnit = std::pow(10.0, -std::floor(std::log10(fineness)));
        return std::clamp(std::round(value * perUnit) / perUnit, range_.min, range_.max);
    }

    void draw(float from, float to) const {
        bar(left_ - dp(5), right_ + dp(5), theme().hover);
        bar(std::min(from, to), std::max(from, to), theme().accent);
    }

    void handle(float x) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
            list.AddCircleFilled({x, y_}, dp(9), packed(faded(theme().accent, 0.25)), 24);
        }
        list.AddCircleFilled({x, y_}, dp(6), packed(theme().accent), 20);
        list.AddCircleFilled({x, y_}, dp(4), packed(render::rgb(0xFAFBFD)), 16);
    }

    /// Where the coloured part starts: at zero, if the range has both signs.
    [[nodiscard]] float origin() const { return range_.min < 0 ? place(0) : left_ - dp(5); }

private:
    void bar(float from, float to, Colour colour) const {
        ImGui::GetWindowDrawList()->AddRectFilled({from, y_ - dp(2)}, {to, y_ + dp(2)},
                                                  packed(colour), dp(2));
    }

    Slider range_;
    bool logarithmic_;
    float left_;
    float right_;
    float y_;
};

/// A press on the handle itself changes nothing until the pointer moves.
bool sliding(float handle) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated()) {
        return std::abs(io.MousePos.x - handle) > dp(6);
    }
    return ImGui::IsItemActive() && io.MouseDelta.x != 0;
}

} // namespace

bool slider(const char* id, double& value, const Slider& range, ImVec2 size) {
    ImGui::InvisibleButton(id, {std::max(size.x, dp(20)), size.y});
    const Track track(range);
    const double before = value;
    if (sliding(track.place(value))) {
        value = track.pointed();
    }
    track.draw(track.origin(), track.place(value));
    track.handle(track.place(value));
    return value != before;
}

bool rangeSlider(const char* id, double& low, double& high, const Slider& range, ImVec2 size) {
    enum Held : std::uint8_t { Undecided, Low, High };
    ImGui::InvisibleButton(id, {std::max(size.x, dp(20)), size.y});
    const Track track(range);
    int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(id));
    const float pointer = ImGui::GetIO().MousePos.x;
    const float left = track.place(low);
    const float right = track.place(high);
    const Held nearer = pointer < (left + right) / 2 ? Low : High;
    if (ImGui::IsItemActivated()) {
        // Of two handles in one place, the first movement says which was meant.
        held = right - left < dp(3) ? Undecided : nearer;
    }
    const Vec2 before{low, high};
    if (sliding(nearer == Low ? left : right)) {
        held = held == Undecided ? nearer : held;
        if (held == Low) {
            low = std::min(track.pointed(), high);
        } else {
            high = std::max(track.pointed(), low);
        }
    }
    track.draw(track.place(low), track.place(high));
    track.handle(track.place(low));
    track.handle(track.place(high));
    return before != Vec2{low, high};
}

} // namespace fulcrum::ui
