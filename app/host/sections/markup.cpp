#include "host/sections/markup.hpp"

#include "text/numbers.hpp"

#include <fmt/core.h>

namespace fulcrum::host {

std::vector<BodyId> Arrangement::groupOf(BodyId body) const {
    const auto found = std::ranges::find_if(
        groups, [&](const auto& group) { return std::ranges::count(group, body) > 0; });
    return found == groups.end() ? std::vector{body} : *found;
}

bool isPresent(const World& world, const Mark& mark) {
    return std::ranges::all_of(mark.points,
                               [&](const Perch& point) { return world.contains(point.body); });
}

Mark atScaleOf(const World& world, Mark mark) {
    const double scale = std::sqrt(world.def().scale.x * world.def().scale.y);
    if (scale != mark.scale) {
        for (Perch& point : mark.points) {
            point.local = text::tidy(mark.scale / scale * point.local);
        }
        mark.width *= mark.scale / scale;
        mark.scale = scale;
    }
    return mark;
}

void checkMark(const Mark& mark) {
    const auto require = [](bool fine, const char* name, std::string_view range, double value) {
        if (!fine) {
            throw Error(fmt::format("\"{}\" must be {}, not {}", name, range, value));
        }
    };
    constexpr double farthest = 1e9;
    for (const Perch& point : mark.points) {
        require(length(point.local) < farthest, "at", "within 1e9 m", length(point.local));
    }
    require(mark.every == 0 || (mark.every >= closestDots && mark.every < infinity), "every",
            fmt::format("0, or {} s or more", closestDots), mark.every);
    require(mark.lasts > 0, "lasts", "above 0", mark.lasts);
    require(mark.width > 0 && mark.width < farthest, "width", "above 0 and under 1e9", mark.width);
    require(std::isfinite(mark.angle), "angle", "finite", mark.angle);
    require(mark.opacity >= 0 && mark.opacity <= 1, "opacity", "from 0 to 1", mark.opacity);
}

Markup withBodies(Markup markup, const std::function<std::optional<BodyId>(BodyId)>& other) {
    for (Mark& mark : markup.marks) {
        for (Perch& point : mark.points) {
            point.body = other(point.body).value_or(BodyId{});
        }
    }
    std::erase_if(markup.marks, [](const Mark& mark) {
        return std::ranges::count(mark.points, BodyId{}, &Perch::body) > 0;
    });
    const auto convert = [&](std::vector<BodyId>& bodies) {
        for (BodyId& body : bodies) {
            body = other(body).value_or(BodyId{});
        }
        std::erase(bodies, BodyId{});
    };
    auto& [groups, locked, hidden, back, front] = markup.arrangement;
    for (std::vector<BodyId>* list : {&locked, &hidden, &back, &front}) {
        convert(*list);
    }
    std::ranges::for_each(groups, convert);
    std::erase_if(groups, [](const auto& group) { return group.size() < 2; });
    return markup;
}

} // namespace fulcrum::host
