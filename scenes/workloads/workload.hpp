// A benchmark scene as plain data, which any engine can be given.
#pragma once

#include <fulcrum/world.hpp>

#include <functional>
#include <span>

namespace fulcrum::workloads {

/// Bodies are known by their slots, which count from 0.
using Slot = std::size_t;

/// A joint. A distance or rope joint runs between the two bodies' origins, and has no anchor.
struct Link {
    std::optional<Slot> a{}; ///< the ground if unset
    Slot b = 0;
    Vec2 anchor{}; ///< in the world
    std::variant<Pivot, Distance, Rope, Weld, Wheel> kind{};
    bool ignore = true; ///< the two bodies do not collide

    [[nodiscard]] bool joinsOrigins() const {
        return std::holds_alternative<Distance>(kind) || std::holds_alternative<Rope>(kind);
    }
};

/// Bodies, all at angle 0, for the slots from `first` on. Each replaces what is in its slot.
struct Batch {
    Slot first = 0;
    std::vector<BodyDef> bodies{};
    std::vector<Link> links{}; ///< between these bodies

    Slot add(BodyDef body) {
        bodies.push_back(std::move(body));
        return first + bodies.size() - 1;
    }
    [[nodiscard]] const BodyDef& at(Slot slot) const { return bodies.at(slot - first); }
};

struct Drive {
    Slot body = 0;
    Vec2 velocity{};
};

/// What is done to a scene before a step.
struct Change {
    Batch batch{};
    std::optional<Drive> drive{};
};

struct Workload {
    WorldDef world{.gravity = {0, -10}};
    int steps = 500;      ///< with the untimed ones
    int untimedSteps = 1; ///< the first step finds every pair, and counts as loading
    Batch start{};
    std::function<Change(int step)> change{};
    bool hitEvents = false;
    bool standsStill = false;                   ///< so any motion is an error
    std::function<bool(Vec2 position)> holds{}; ///< false for a body that went through a wall
};

/// `size` multiplies the number of moving bodies, roughly. It is 1 in a benchmark, and only
/// manyPyramids and mixedShapes have room for more.
using Maker = Workload (*)(double size);

/// Workload::change, for whoever cannot keep a Workload.
using Script = Change (*)(double size, int step);

struct Entry {
    std::string_view name;
    std::function<Workload()> make;
};

// The benchmarks of Box2D, by Erin Catto.
Workload largePyramid(double size);
Workload manyPyramids(double size);
Workload jointGrid(double size);
Workload tumbler(double size);
Workload smash(double size);
Workload compounds(double size);
Workload spinner(double size);
Workload washer(double size);
Workload junkyard(double size);
Workload rain(double size);
Change junkyardScript(double size, int step);
Change rainScript(double size, int step);
std::vector<Entry> box2dSuite();

// Scenes unlike those, which show whether a gain is general.
Workload mixedShapes(double size);
Workload sand(double size);
Workload shortChains(double size);
Workload levelChains(double size);
Workload sparseWorld(double size);
Workload tenLoose(double size);
Workload tenJointed(double size);
std::vector<Entry> variedSuite();

/// The jointed scenes of everyday.hpp, awake throughout, with every step timed.
std::vector<Entry> everydaySuite(std::uint64_t seed);

JointDef jointOf(const Link& link, BodyId a, BodyId b);

} // namespace fulcrum::workloads
