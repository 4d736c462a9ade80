// A joint is rows. A kind states some coordinates and what must hold for them; softness, bounds,
// breaking and readings are done for it. The built-in kinds are written this way too.
#pragma once

#include <fulcrum/joint.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <span>

namespace fulcrum {

/// A joint's bodies are numbered 0 to 3: A, B, and two more.
inline constexpr std::size_t maxJointBodies = 4;
inline constexpr std::size_t maxJointRows = 6;

/// How a coordinate changes as one body's centre of mass moves and as the body turns.
struct Gradient {
    Vec2 linear{};
    double angular = 0;
};

/// A number that depends on where the bodies are, with its Jacobian. Arithmetic carries both.
struct Coordinate {
    double value = 0;
    std::array<Gradient, maxJointBodies> gradient{};

    /// f(this), given f's value and slope here.
    [[nodiscard]] constexpr Coordinate chain(double result, double slope) const {
        Coordinate out{.value = result};
        for (std::size_t i = 0; i < maxJointBodies; ++i) {
            out.gradient[i] = {slope * gradient[i].linear, slope * gradient[i].angular};
        }
        return out;
    }
};

constexpr Coordinate operator*(double s, const Coordinate& a) { return a.chain(s * a.value, s); }
constexpr Coordinate operator+(Coordinate a, const Coordinate& b) {
    a.value += b.value;
    for (std::size_t i = 0; i < maxJointBodies; ++i) {
        a.gradient[i].linear += b.gradient[i].linear;
        a.gradient[i].angular += b.gradient[i].angular;
    }
    return a;
}
constexpr Coordinate operator-(const Coordinate& a, const Coordinate& b) { return a + -1 * b; }
constexpr Coordinate operator+(Coordinate a, double b) {
    a.value += b;
    return a;
}
constexpr Coordinate operator-(const Coordinate& a, double b) { return a + -b; }
constexpr Coordinate operator*(const Coordinate& a, const Coordinate& b) {
    return a.chain(a.value * b.value, b.value) + b.chain(0, a.value);
}

/// A point fixed in one of the joint's bodies.
struct BodyPoint {
    std::size_t body = 0;
    Vec2 position{}; ///< in the world
    Vec2 arm{};      ///< from the centre of mass
};

/// One of the joint's bodies, as a kind sees it.
struct JointBody {
    Vec2 centre{};
    Rotation rotation{};
    double angle = 0;
    Vec2 localCentre{};
};

/// Where the joint's bodies are, and the coordinates that kinds are made of.
struct JointFrame {
    std::array<JointBody, maxJointBodies> bodies{};
    Vec2 localAnchorA{};
    Vec2 localAnchorB{};

    [[nodiscard]] BodyPoint point(std::size_t body, Vec2 local) const {
        const Vec2 arm = rotate(bodies[body].rotation, local - bodies[body].localCentre);
        return {body, bodies[body].centre + arm, arm};
    }
    [[nodiscard]] BodyPoint anchorA() const { return point(0, localAnchorA); }
    [[nodiscard]] BodyPoint anchorB() const { return point(1, localAnchorB); }

    [[nodiscard]] Coordinate angle(std::size_t body) const {
        Coordinate out{.value = bodies[body].angle};
        out.gradient[body].angular = 1;
        return out;
    }

    /// From one point to another, with the digits kept however far from the origin they are.
    [[nodiscard]] Vec2 between(const BodyPoint& from, const BodyPoint& to) const {
        return (bodies[to.body].centre - bodies[from.body].centre) + (to.arm - from.arm);
    }

    /// The gap along a unit direction that is fixed in the world.
    [[nodiscard]] Coordinate gap(const BodyPoint& from, const BodyPoint& to, Vec2 direction) const {
        Coordinate out{.value = dot(between(from, to), direction)};
        out.gradient[from.body] = {-direction, -cross(from.arm, direction)};
        out.gradient[to.body].linear += direction;
        out.gradient[to.body].angular += cross(to.arm, direction);
        return out;
    }

    /// The gap along a unit axis that turns with the body of `from`.
    [[nodiscard]] Coordinate slide(const BodyPoint& from, const BodyPoint& to, Vec2 axis) const {
        const Vec2 direction = rotate(bodies[from.body].rotation, axis);
        Coordinate out = gap(from, to, direction);
        out.gradient[from.body].angular += cross(direction, between(from, to));
        return out;
    }

    /// The distance. Points that coincide are taken to part along x.
    [[nodiscard]] Coordinate distance(const BodyPoint& from, const BodyPoint& to) const {
        return gap(from, to, normalised(between(from, to), {1, 0}));
    }
};

/// What a coordinate is measured in. It says whether maxForce or maxTorque bounds its row.
enum class Measure : std::uint8_t { Length, Angle };

struct Row {
    enum class Role : std::uint8_t {
        Hold,   ///< min <= value <= max, stiff or soft as the joint is
        Spring, ///< value is drawn to 0 by a spring of its own
        Motor,  ///< value changes at `speed`, with at most `effort`
        Follow, ///< value changes at `speed`, within the joint's maxForce or maxTorque
        Sway,   ///< holds nothing: see Rows::sway
    };

    Coordinate coordinate{};
    Role role = Role::Hold;
    Measure measure = Measure::Length;
    double min = 0;
    double max = 0;
    double frequency = 0;
    double damping = 0;
    double speed = 0;
    double effort = infinity;
    double curvature = 0; ///< of a Sway row: sideways stiffness for each newton of the first row
};

/// The rows of one joint. A kind must give the same rows, in the same order, wherever its bodies
/// are: only an edit of the joint may change them.
class Rows {
public:
    void hold(const Coordinate& coordinate, Measure measure, double min = 0, double max = 0) {
        Row& row = add(coordinate, Row::Role::Hold, measure);
        row.min = min;
        row.max = max;
    }
    void spring(const Coordinate& coordinate, Measure measure, double frequency, double damping) {
        Row& row = add(coordinate, Row::Role::Spring, measure);
        row.frequency = frequency;
        row.damping = damping;
    }
    void motor(const Coordinate& coordinate, Measure measure, double speed, double effort) {
        Row& row = add(coordinate, Row::Role::Motor, measure);
        row.speed = speed;
        row.effort = effort;
    }
    void follow(const Coordinate& coordinate, Measure measure, double speed) {
        add(coordinate, Row::Role::Follow, measure).speed = speed;
    }

    /// Holds two points of different bodies together, as two rows.
    void pin(const JointFrame& frame, const BodyPoint& from, const BodyPoint& to) {
        const Vec2 gap = frame.between(from, to);
        const auto along = [&](double value, Vec2 axis, double leverFrom, double leverTo) {
            Row& row = next(Row::Role::Hold, Measure::Length);
            row.coordinate = {.value = value};
            row.coordinate.gradient[from.body] = {-axis, -leverFrom};
            row.coordinate.gradient[to.body] = {axis, leverTo};
            row.min = row.max = 0;
        };
        along(gap.x, {1, 0}, -from.arm.y, -to.arm.y);
        along(gap.y, {0, 1}, from.arm.x, to.arm.x);
    }

    /// Says that the first row's force, times `share`, runs along a line between two points. Under
    /// a great load such a line shakes light bodies sideways, and the solver then steadies them.
    /// An infinite share stops all sideways motion.
    void sway(const JointFrame& frame, const BodyPoint& from, const BodyPoint& to,
              double share = 1) {
        const Vec2 line = frame.between(from, to);
        const double size = std::max(length(line), 1e-6);
        add(frame.gap(from, to, perp(line) / size), Row::Role::Sway, Measure::Length).curvature =
            share / size;
    }

    [[nodiscard]] std::span<const Row> all() const { return {rows_.data(), count_}; }
    /// Whether the kind gave more than maxJointRows, which a world refuses.
    [[nodiscard]] bool overflowed() const { return overflowed_; }
    void clear() { count_ = 0; }

private:
    Row& next(Row::Role role, Measure measure) {
        overflowed_ = overflowed_ || count_ == maxJointRows;
        count_ = std::min(count_ + 1, maxJointRows);
        Row& row = rows_[count_ - 1];
        row.role = role;
        row.measure = measure;
        return row;
    }
    Row& add(const Coordinate& coordinate, Row::Role role, Measure measure) {
        Row& row = next(role, measure);
        row.coordinate = coordinate;
        return row;
    }

    std::array<Row, maxJointRows> rows_{};
    std::size_t count_ = 0;
    bool overflowed_ = false;
};

/// A user's own kind of joint.
struct CustomKind {
    struct Parameter {
        std::string name{};
        double value = 0; ///< the default
        double min = -infinity;
        double max = infinity;
        std::string unit{};
        std::string help{};
        int lengthPower = 0; ///< a change of world scale multiplies it by f to this power
    };

    std::vector<Parameter> parameters{};
    /// Called many times a step, from any thread. `values` follow the order of `parameters`.
    std::function<void(const JointFrame& frame, std::span<const double> values, Rows& rows)> rows{};
};

/// Custom kinds by name. A world and its copies share one table, which is no part of their state:
/// when code is reloaded, replace its entry here, between steps, and every snapshot follows.
/// A joint whose kind has left the table does nothing.
using CustomKinds = std::map<std::string, CustomKind, std::less<>>;

} // namespace fulcrum
