// What the scenes' hooks share: labels, trails, and care for a world that the user has changed.
#pragma once

#include "kit.hpp"

#include <fulcrum/sdk.hpp>

#include <fmt/core.h>

namespace fulcrum::kit {

/// What a metre of the scene as built measures now, after any change of world scale.
inline double unitOf(const World& world, double builtScale = 100) {
    return builtScale / std::sqrt(world.def().scale.x * world.def().scale.y);
}

/// Three figures and the unit, such as "2.45 m" or "1200 kg".
inline std::string amount(double value, std::string_view unit = {}) {
    const double size = std::abs(value);
    const int decimals = static_cast<int>(size < 99.95) + static_cast<int>(size < 9.995);
    return fmt::format("{:.{}f}{}{}", size < 0.005 ? 0.0 : value, decimals, unit.empty() ? "" : " ",
                       unit);
}

/// As amount(), less the zeros that end a fraction, for a value that does not flicker.
inline std::string setting(double value, std::string_view unit = {}) {
    if (std::abs(value) >= 100) {
        return amount(value, unit);
    }
    return fmt::format("{:.3g}{}{}", value, unit.empty() ? "" : " ", unit);
}

inline std::string newtons(double force) {
    return std::abs(force) < 1000 ? amount(force, "N") : amount(force / 1000, "kN");
}

/// The unit vector at an angle from +x.
inline Vec2 toward(double angle) { return rotate(rotation(angle), {1, 0}); }

/// "plank", 1 and 3 give plank1, plank2 and plank3, each followed by `suffix`.
inline std::vector<std::string> series(std::string_view stem, int first, int last,
                                       std::string_view suffix = {}) {
    std::vector<std::string> names;
    for (int i = first; i <= last; ++i) {
        names.push_back(numbered(stem, i) + std::string(suffix));
    }
    return names;
}

/// Whether the user has hold of a body.
inline bool isHeld(const World& world, BodyId body) {
    return std::ranges::any_of(world.jointsOf(body), [&](JointId joint) {
        return std::holds_alternative<Mouse>(world.def(joint).kind);
    });
}

inline bool isAnyHeld(const World& world, const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const std::string& name) {
        const auto body = world.findBody(name);
        return body && isHeld(world, *body);
    });
}

/// Puts a body somewhere in the scene as built, unless it has gone or the user has hold of it.
inline void place(World& world, std::string_view name, Vec2 position, double angle = 0,
                  Vec2 velocity = {}) {
    const auto body = world.findBody(name);
    if (body && !isHeld(world, *body)) {
        world.teleport(*body, unitOf(world) * position, angle);
        world.setVelocity(*body, unitOf(world) * velocity);
        world.setAngularVelocity(*body, 0);
    }
}

/// Gives a body a mass, in kg of the scene as built, unless it has gone.
inline void weigh(World& world, std::string_view name, double mass) {
    if (const auto body = world.findBody(name)) {
        world.edit(*body, [&](BodyDef& def) { def.mass = mass * unitOf(world) * unitOf(world); });
    }
}

/// The way to go, -1 or 1, for something at `x` that shuttles between two ends.
inline double turnAtEnds(double heading, double x, double left, double right) {
    if (x > right) {
        return -1;
    }
    return x < left ? 1 : heading;
}

/// Where something has lately been.
template <std::size_t Length> class Trail {
public:
    void add(Vec2 point) { points_[count_++ % Length] = point; }
    void clear() { count_ = 0; }
    [[nodiscard]] std::vector<Vec2> points() const {
        std::vector<Vec2> oldestFirst;
        for (std::size_t i = count_ - std::min(count_, Length); i < count_; ++i) {
            oldestFirst.push_back(points_[i % Length]);
        }
        return oldestFirst;
    }

private:
    std::array<Vec2, Length> points_{};
    std::size_t count_ = 0;
};

namespace styles {
inline constexpr sdk::Style faint{.colour = sdk::ink::faint};
inline constexpr sdk::Style guide{
    .colour = sdk::ink::faint, .opacity = 0.55, .width = 1, .behind = true};

/// A flat colour behind the bodies.
constexpr sdk::Style wash(std::uint32_t colour, double opacity = 0.18) {
    return {.colour = colour, .opacity = opacity, .width = 0, .fill = true, .behind = true};
}
} // namespace styles

/// Draws in the coordinates of the scene as built, so marks keep their place at any world scale.
class Sheet {
public:
    Sheet(const World& world, sdk::Overlay& overlay, double builtScale = 100)
        : world_(&world), overlay_(&overlay), unit_(unitOf(world, builtScale)) {}

    /// Where a body is drawn, unless it has gone.
    [[nodiscard]] std::optional<Pose> pose(std::string_view name) const {
        const auto body = world_->findBody(name);
        if (!body) {
            return std::nullopt;
        }
        const Pose drawn = overlay_->pose ? overlay_->pose(*body) : world_->state(*body).pose;
        return Pose{drawn.position / unit_, drawn.rotation};
    }
    [[nodiscard]] Bounds visible() const {
        return {overlay_->visible.min / unit_, overlay_->visible.max / unit_};
    }

    void label(Vec2 at, std::string text, sdk::Style style = {}) const {
        overlay_->label(unit_ * at, std::move(text), style);
    }
    /// An exhibit's name, with a dim line under it.
    void heading(Vec2 at, std::string title, std::string detail) const {
        const double lineHeight = overlay_->visible.empty() ? 0.3 : visible().size().y / 32;
        label(at, std::move(title));
        label(at - Vec2{0, lineHeight}, std::move(detail), styles::faint);
    }
    /// How many joints there are, and how well they hold.
    void census(Vec2 at) const {
        heading(at, fmt::format("{} joints", world_->counts().joints),
                "widest gap " + amount(1000 * world_->maxJointError(), "mm"));
    }
    /// A label that follows a body, and does not turn with it.
    void tag(std::string_view body, Vec2 offset, std::string text, sdk::Style style = {}) const {
        if (const auto at = pose(body)) {
            label(at->position + offset, std::move(text), style);
        }
    }
    void tagMass(std::string_view body, Vec2 offset = {}) const {
        if (const auto state = bodyNamed(*world_, body)) {
            tag(body, offset, setting(state->mass, "kg"));
        }
    }

    void line(std::vector<Vec2> points, sdk::Style style = styles::guide) const {
        if (points.size() > 1) {
            overlay_->polyline(scaled(std::move(points)), style);
        }
    }
    void arrow(Vec2 from, Vec2 to, std::string text, std::uint32_t colour) const {
        overlay_->arrow(unit_ * from, unit_ * to, std::move(text), {.colour = colour});
    }
    void circle(Vec2 centre, double radius, sdk::Style style = styles::guide) const {
        overlay_->circle(unit_ * centre, unit_ * radius, style);
    }
    void polygon(std::vector<Vec2> points, sdk::Style style) const {
        overlay_->polygon(scaled(std::move(points)), style);
    }
    void rectangle(Vec2 low, Vec2 high, sdk::Style style) const {
        polygon({low, {high.x, low.y}, high, {low.x, high.y}}, style);
    }
    /// A ring of twelve ticks.
    void dial(Vec2 centre, double radius) const {
        for (int i = 0; i < 12; ++i) {
            const Vec2 out = toward(i * pi / 6);
            line({centre + radius * out, centre + (i % 3 == 0 ? 1.16 : 1.08) * radius * out});
        }
    }

private:
    [[nodiscard]] std::vector<Vec2> scaled(std::vector<Vec2> points) const {
        for (Vec2& point : points) {
            point *= unit_;
        }
        return points;
    }

    const World* world_;
    sdk::Overlay* overlay_;
    double unit_;
};

/// A vehicle's speed, at some height over it.
inline void tagSpeed(const World& world, const Sheet& sheet, const std::string& name,
                     double height) {
    if (const auto body = bodyNamed(world, name)) {
        sheet.tag(name, {0, height}, amount(3.6 * length(body->velocity), "km/h"));
    }
}

/// The whole metres of a road from `start` to `finish` that are in view, and a few more.
inline std::pair<int, int> metresInView(const Sheet& sheet, double start, double finish) {
    const Bounds seen = sheet.visible().padded(3);
    return {static_cast<int>(std::clamp(seen.min.x, start, finish)),
            static_cast<int>(std::clamp(seen.max.x, start, finish))};
}

} // namespace fulcrum::kit
