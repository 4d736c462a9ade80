#include "ui/context/tracers.hpp"

namespace fulcrum::ui {

void Tracers::sample(const host::Player& player) {
    std::vector<BodyId> wanted;
    for (const host::Mark& mark : player.setup().markup.marks) {
        if (mark.kind == host::Mark::Kind::Tracer && mark.points[0].body != ground &&
            std::ranges::count(wanted, mark.points[0].body) == 0) {
            wanted.push_back(mark.points[0].body);
        }
    }
    if (wanted != bodies_) {
        bodies_ = std::move(wanted);
        traces_ = {};
        for (const BodyId body : bodies_) {
            traces_.add({body, "position", Component::X});
            traces_.add({body, "position", Component::Y});
            traces_.add({body, "angle"});
        }
    }
    traces_.note(player.timeline(), player.simulation());
}

void Tracers::update(const host::Player& player, bool wait) {
    sample(player);
    wait ? traces_.finish(player.timeline()) : traces_.update(player.timeline());
}

std::vector<Vec2> Tracers::placesOf(const host::Player& player, const host::Mark& tracer) const {
    const host::Perch& point = tracer.points[0];
    const auto known = std::ranges::find(bodies_, point.body);
    const std::deque<double>& times = traces_.times();
    if (known == bodies_.end() || times.empty()) {
        return {};
    }
    const auto first = 3 * static_cast<std::size_t>(known - bodies_.begin());
    const auto placeAt = [&](std::size_t row) {
        const Vec2 origin{traces_.values(first)[row], traces_.values(first + 1)[row]};
        const double angle = traces_.values(first + 2)[row];
        return std::isfinite(angle) ? origin + rotate(rotation(angle), point.local) : origin;
    };
    const auto rowAt = [&](double time) {
        return static_cast<std::size_t>(std::ranges::lower_bound(times, time) - times.begin());
    };
    const double now =
        std::min(player.world().time() - player.lag(), times.back()) + host::timeTolerance;
    const double since = std::max(now - tracer.lasts, times.front()) - 2 * host::timeTolerance;
    std::vector<Vec2> places;
    if (tracer.every == 0) {
        for (std::size_t row = rowAt(since), end = rowAt(now); row < end; ++row) {
            places.push_back(placeAt(row));
        }
        places.push_back(player.pose(point.body).toWorld(point.local));
        return places;
    }
    constexpr double mostDots = 20'000; // the latest
    const double last = std::floor(now / tracer.every);
    const double count = std::min(last - std::ceil(since / tracer.every) + 1, mostDots);
    for (int i = static_cast<int>(std::max(count, 0.0)); i-- > 0;) {
        const double time = (last - i) * tracer.every;
        const std::size_t row = std::min(rowAt(time - host::timeTolerance), times.size() - 1);
        const bool onStep = row == 0 || times[row] - time < host::timeTolerance;
        places.push_back(onStep ? placeAt(row)
                                : lerp(placeAt(row - 1), placeAt(row),
                                       (time - times[row - 1]) / (times[row] - times[row - 1])));
    }
    return places;
}

} // namespace fulcrum::ui
