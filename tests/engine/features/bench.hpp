// A test bench: short ways to fill a world, run it and compare what it says.
#pragma once

#include "../geometry/samples.hpp"

#include <fulcrum/fulcrum.hpp>

namespace fulcrum {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << '(' << v.x << ", " << v.y << ')';
}

} // namespace fulcrum

namespace fulcrum::samples {

inline constexpr double g = 9.8;

inline World weightless() { return World({.gravity = {}}); }

inline BodyId put(World& world, Vec2 position, const ShapeDef& shape, BodyDef like = {}) {
    like.position = position;
    like.shapes.push_back(shape);
    return world.add(like);
}

inline BodyId fix(World& world, Vec2 position, const ShapeDef& shape) {
    return put(world, position, shape, {.type = BodyType::Static});
}

/// Its top is at y = 0.
inline BodyId layFloor(World& world, ShapeDef like = {}) {
    like.geometry = Box{{400, 1}};
    return fix(world, {0, -0.5}, like);
}

/// Returns all the events of that time.
inline Events runFor(World& world, double seconds) {
    Events all;
    const auto gather = [&](auto list) {
        const auto& fresh = world.events().*list;
        (all.*list).insert((all.*list).end(), fresh.begin(), fresh.end());
    };
    for (long steps = std::lround(seconds / world.def().timeStep); steps > 0; --steps) {
        world.step();
        gather(&Events::contactBegins);
        gather(&Events::contactEnds);
        gather(&Events::hits);
        gather(&Events::sensorEnters);
        gather(&Events::sensorLeaves);
        gather(&Events::sleeps);
        gather(&Events::wakes);
        gather(&Events::breaks);
    }
    return all;
}

inline Vec2 placeOf(const World& world, BodyId body) { return world.state(body).pose.position; }

/// What an optional holds. The test ends if that is nothing.
template <class T> T held(const std::optional<T>& value) {
    if (!value) {
        throw Error("the optional is empty");
    }
    return *value;
}

/// For `CHECK(position == Near{{1, 2}, 0.01})`.
struct Near {
    Vec2 point{};
    double margin = 1e-9;

    friend bool operator==(Vec2 value, const Near& near) {
        return length(value - near.point) <= near.margin;
    }
    friend std::ostream& operator<<(std::ostream& out, const Near& near) {
        return out << near.point << " within " << near.margin;
    }
};

} // namespace fulcrum::samples
