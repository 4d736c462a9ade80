// Parts for the solver's tests.
#pragma once

#include <fulcrum/world.hpp>

#include <random>

namespace fulcrum::kit {

inline World worldWith(double gravity = 10, bool sleep = false) {
    return World(WorldDef{.gravity = {0, -gravity}, .sleep = sleep});
}

/// A body that collides with nothing.
inline BodyId ghost(World& world, Vec2 at, const Geometry& geometry, double mass,
                    double angle = 0) {
    return world.add(BodyDef{.position = at,
                             .angle = angle,
                             .mass = mass,
                             .shapes = {{.geometry = geometry, .masks = 0}}});
}

inline BodyId solid(World& world, Vec2 at, const ShapeDef& shape, double mass, Vec2 velocity = {}) {
    return world.add(
        BodyDef{.position = at, .velocity = velocity, .mass = mass, .shapes = {shape}});
}

inline BodyId fixed(World& world, Vec2 at, const ShapeDef& shape) {
    return world.add(BodyDef{.type = BodyType::Static, .position = at, .shapes = {shape}});
}

/// Its top is at y = 0.
inline BodyId addFloor(World& world, double friction = 0.6) {
    return fixed(world, {0, -0.5}, {.geometry = Box{{400, 1}}, .friction = friction});
}

inline JointId pin(World& world, BodyId a, BodyId b, Vec2 at, const JointKind& kind = Pivot{}) {
    return world.add(JointDef{.kind = kind, .bodyA = a, .bodyB = b, .anchor = at, .ignore = true});
}

struct Span {
    double low = infinity;
    double high = -infinity;

    void include(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
};

template <class Watch> void runFor(World& world, double seconds, const Watch& watch) {
    for (auto steps = std::lround(seconds / world.def().timeStep); steps > 0; --steps) {
        world.step();
        watch();
    }
}

inline void runFor(World& world, double seconds) {
    runFor(world, seconds, [] {});
}

/// The range of a reading over the next `seconds`.
template <class Read> Span spanOver(World& world, double seconds, const Read& read) {
    Span span;
    runFor(world, seconds, [&] { span.include(read()); });
    return span;
}

/// The same numbers with any standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : bits_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_() >> 11U) / 9007199254740992.0;
    }
    Vec2 point(double reach) { return {between(-reach, reach), between(-reach, reach)}; }
    std::size_t below(std::size_t count) { return bits_() % count; }
    bool chance(double share) { return between(0, 1) < share; }
    template <class Items> auto pick(const Items& items) { return items[below(items.size())]; }

private:
    std::mt19937_64 bits_;
};

} // namespace fulcrum::kit
