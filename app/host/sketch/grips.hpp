// The handles by which a selection is reshaped, and what a drag of each does.
#pragma once

#include "host/sketch/arrange.hpp"

namespace fulcrum::sketch {

/// Where a handle has been dragged to.
struct Pull {
    Vec2 point{};    ///< snapped
    Vec2 free{};     ///< not snapped
    double step = 0; ///< that lengths are rounded to
    double turn = 0; ///< that angles are rounded to
};

struct Grip {
    enum class Look : std::uint8_t {
        Size,   ///< a corner, a side or a vertex
        Insert, ///< adds a vertex
        Turn,   ///< a rotation or an axis
        Anchor,
        Limit,
        OpenLimit, ///< one that is not in force until it is dragged
    };

    std::string name{};
    Look look = Look::Size;
    Vec2 at{};
    std::optional<Vec2> stem{}; ///< where a line to it starts
    /// Keep one grip for a whole drag, since it knows how things stood when it was made.
    /// Returns the new value, in words. Throws Error for a shape that cannot be.
    std::function<std::string(host::Editor&, const Pull&)> drag{};
    std::function<void(host::Editor&)> remove{}; ///< of a vertex
};

/// `unit` is the length of a screen point in metres.
std::vector<Grip> gripsOf(const World& world, const Compound& chosen, double unit);
std::vector<Grip> gripsOf(const World& world, JointId joint, double unit);

/// Follows the pointer round a centre, through any number of turns.
class Winding {
public:
    Winding(Vec2 centre, Vec2 start) : centre_(centre), last_(start - centre) {}
    /// The angle so far.
    double to(Vec2 point);

private:
    Vec2 centre_;
    Vec2 last_;
    double angle_ = 0;
};

std::string lengthText(double metres);
std::string angleText(double angle);

} // namespace fulcrum::sketch
