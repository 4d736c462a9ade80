#include "ui/panels/panels.hpp"

namespace fulcrum::ui {

void gravityPresets(Context& context) {
    constexpr std::array<std::string_view, 4> names{"Earth", "Mars", "Moon", "Space"};
    constexpr std::array<Vec2, 4> gravities{{{0, -9.8}, {0, -3.71}, {0, -1.62}, {0, 0}}};
    auto place = static_cast<std::size_t>(
        std::ranges::find(gravities, context.world().def().gravity) - gravities.begin());
    if (segments("gravities", place, names, ImGui::GetContentRegionAvail().x - dp(18))) {
        context.defer([&context, gravity = gravities.at(place)] {
            context.session.set({WholeWorld{}, "gravity"}, gravity);
        });
    }
}

} // namespace fulcrum::ui
