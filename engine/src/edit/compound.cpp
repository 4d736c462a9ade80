#include "edit/anchors.hpp"
#include "geometry/planar.hpp"

#include <fulcrum/scene_part.hpp>
#include <fulcrum/text.hpp>

#include <map>
#include <numeric>
#include <set>

namespace fulcrum::editing {
namespace {

std::vector<BodyId> bodiesHeldBy(const World& world, JointId joint) {
    std::vector<BodyId> bodies = bodiesOf(world, joint);
    std::erase(bodies, ground);
    return bodies;
}

BodyDef displaced(BodyDef def, const detail::RigidMotion& motion) {
    def.position = motion.moved(def.position);
    def.angle += motion.by.angle;
    def.velocity = rotate(motion.turn, def.velocity);
    def.awake = true;
    planar::requireFinite("a displaced body's position", def.position);
    return def;
}

/// What it holds of `ground` comes along.
JointDef displaced(JointDef def, const detail::RigidMotion& motion) {
    visitEnds(def, [&](BodyId body, Vec2* point) {
        if (body == ground && point != nullptr) {
            *point = motion.moved(*point);
        }
    });
    const auto turnShared = [&](auto& kind) {
        if constexpr (requires { kind.axis; }) {
            kind.axis = motion.turned(def.bodyA, kind.axis);
        }
        if constexpr (requires { kind.referenceAngle; }) {
            *kind.referenceAngle += motion.turnOf(def.bodyB) - motion.turnOf(def.bodyA);
        }
    };
    std::visit(turnShared, def.kind);
    if (const auto displaceOwn = detail::recordOf(def.kind).displace) {
        displaceOwn(def, motion);
    }
    return def;
}

template <class Id> void requireEachOnce(const std::vector<Id>& ids, const std::string& noun) {
    if (std::set(ids.begin(), ids.end()).size() != ids.size()) {
        throw Error("the compound lists a " + noun + " twice");
    }
}

/// A compound's defs, read before anything changes, so that a bad handle changes nothing.
struct MovedDefs {
    std::vector<BodyDef> bodies;
    std::vector<JointDef> joints;

    MovedDefs(const World& world, const Compound& compound, const Displacement& displacement) {
        planar::requireFinite("a displacement's shift", displacement.shift);
        planar::requireFinite("a displacement's angle", displacement.angle);
        planar::requireFinite("a displacement's pivot", displacement.pivot);
        const detail::RigidMotion motion{displacement};
        requireEachOnce(compound.bodies, "body");
        requireEachOnce(compound.joints, "joint");
        for (const BodyId body : compound.bodies) {
            requireNotGround(body, "part of a compound");
            bodies.push_back(displaced(world.def(body), motion));
        }
        for (const JointId joint : compound.joints) {
            joints.push_back(displaced(world.def(joint), motion));
        }
    }

    /// The joints' indices. A gear needs its joints to be in place first.
    [[nodiscard]] std::vector<std::size_t> gearsLast() const {
        std::vector<std::size_t> order(joints.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_partition(order.begin(), order.end(), [&](std::size_t i) {
            return !std::holds_alternative<Gear>(joints[i].kind);
        });
        return order;
    }
};

template <class Id> Id counterpart(const std::map<Id, Id>& copies, Id id, const JointDef& user) {
    const auto found = copies.find(id);
    if (found == copies.end()) {
        throw Error("the joint \"" + user.name +
                    "\" cannot be copied without all of the bodies and joints that it holds");
    }
    return found->second;
}

void addCopies(World& world, const Compound& original, MovedDefs defs, Compound& out) {
    std::map<BodyId, BodyId> bodies{{ground, ground}};
    for (std::size_t i = 0; i < defs.bodies.size(); ++i) {
        defs.bodies[i].name = freeName(world, defs.bodies[i].name);
        bodies[original.bodies[i]] = out.bodies.emplace_back(world.add(defs.bodies[i]));
    }
    std::map<JointId, JointId> joints;
    out.joints.resize(defs.joints.size());
    for (const std::size_t i : defs.gearsLast()) {
        JointDef& def = defs.joints[i];
        if (auto* gear = std::get_if<Gear>(&def.kind)) {
            gear->jointA = counterpart(joints, gear->jointA, def);
            gear->jointB = counterpart(joints, gear->jointB, def);
            def.bodyA = counterpart(bodies, def.bodyA, def);
            def.bodyB = counterpart(bodies, def.bodyB, def);
        }
        visitEnds(def, [&](BodyId& body, const Vec2*) { body = counterpart(bodies, body, def); });
        def.name = freeName(world, def.name);
        joints[original.joints[i]] = out.joints[i] = world.add(def);
    }
}

} // namespace
} // namespace fulcrum::editing

namespace fulcrum {

std::vector<BodyId> bodiesOf(const World& world, JointId joint) {
    std::vector joints{joint};
    if (const auto* gear = std::get_if<Gear>(&world.def(joint).kind)) {
        joints = {gear->jointA, gear->jointB};
    }
    std::vector<BodyId> bodies;
    for (const JointId each : joints) {
        JointDef def = world.def(each);
        editing::visitEnds(def, [&](BodyId body, const Vec2*) { bodies.push_back(body); });
    }
    return bodies;
}

Compound compoundOf(const World& world, std::span<const BodyId> bodies) {
    Compound compound;
    std::set<BodyId> members;
    std::set<JointId> joints;
    for (const BodyId body : bodies) {
        if (body != ground && members.insert(body).second) {
            const auto own = world.jointsOf(body);
            joints.insert(own.begin(), own.end());
            compound.bodies.push_back(body);
        }
    }
    const auto present = [&](JointId joint) { return !world.state(joint).removed; };
    for (const JointId joint : joints) {
        const auto held = editing::bodiesHeldBy(world, joint);
        const auto* gear = std::get_if<Gear>(&world.def(joint).kind);
        if (present(joint) &&
            (gear == nullptr || (present(gear->jointA) && present(gear->jointB))) &&
            std::all_of(held.begin(), held.end(), [&](BodyId b) { return members.contains(b); })) {
            compound.joints.push_back(joint);
        }
    }
    return compound;
}

Compound mechanismOf(const World& world, BodyId body) {
    std::vector bodies{body};
    std::set seen{body};
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (world.state(bodies[i]).type == BodyType::Static && i > 0) {
            continue;
        }
        for (const JointId joint : world.jointsOf(bodies[i])) {
            for (const BodyId other : editing::bodiesHeldBy(world, joint)) {
                if (!world.state(joint).removed && seen.insert(other).second) {
                    bodies.push_back(other);
                }
            }
        }
    }
    return compoundOf(world, bodies);
}

Compound copy(World& world, const World& source, const Compound& compound,
              const Displacement& displacement) {
    editing::MovedDefs defs(source, compound, displacement);
    Compound copied;
    try {
        editing::addCopies(world, compound, std::move(defs), copied);
    } catch (const Error&) {
        remove(world, copied);
        throw;
    }
    return copied;
}

void displace(World& world, const Compound& compound, const Displacement& displacement) {
    const editing::MovedDefs defs(world, compound, displacement);
    for (std::size_t i = 0; i < defs.bodies.size(); ++i) {
        world.set(compound.bodies[i], defs.bodies[i]);
    }
    for (const std::size_t i : defs.gearsLast()) {
        if (defs.joints[i] != world.def(compound.joints[i])) {
            world.set(compound.joints[i], defs.joints[i]);
        }
    }
}

void remove(World& world, const Compound& compound) {
    for (const BodyId body : compound.bodies) {
        editing::requireNotGround(body, "removed");
    }
    for (const JointId joint : compound.joints) {
        if (world.contains(joint)) {
            world.remove(joint);
        }
    }
    for (const BodyId body : compound.bodies) {
        if (world.contains(body)) {
            world.remove(body);
        }
    }
}

std::string freeName(const World& world, std::string_view name) {
    std::string candidate(name);
    const std::size_t dash = name.rfind('-');
    const auto last = dash == std::string_view::npos
                          ? std::nullopt
                          : schema::numberFrom<std::uint32_t>(name.substr(dash + 1));
    name = last ? name.substr(0, dash) : name;
    std::uint64_t number = last.value_or(1);
    while (!candidate.empty() && (world.findBody(candidate) || world.findJoint(candidate))) {
        candidate = std::string(name) + '-' + std::to_string(++number);
    }
    return candidate;
}

} // namespace fulcrum
