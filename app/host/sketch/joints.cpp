#include "host/sketch/joints.hpp"

#include <fulcrum/property.hpp>

#include <fmt/core.h>

namespace fulcrum::sketch {
namespace {

bool canMove(const World& world, BodyId body) {
    return world.state(body).type == BodyType::Dynamic;
}

bool isRound(const World& world, BodyId body) {
    const std::span<const ShapeDef> shapes = world.shapes(body);
    return !shapes.empty() && std::holds_alternative<Circle>(shapes.front().geometry);
}

/// Half its narrower side, as it stands.
double radiusOf(const World& world, BodyId body) {
    const Vec2 size = world.shapes(body).empty() ? Vec2{1, 1} : world.bounds(body).size();
    return std::max(std::min(size.x, size.y) / 2, 1e-6);
}

/// Under the scene's gravity, or the Earth's where there is none.
double weightOf(const World& world, double mass) {
    const double gravity = length(world.def().gravity);
    return mass * (gravity > 0 ? gravity : 9.8);
}

/// The dynamic body nearest to a wheel, but for other wheels if there is a choice.
BodyId chassisNear(const World& world, BodyId wheel) {
    QueryFilter filter = QueryFilter::everything();
    filter.except = wheel;
    filter.staticBodies = filter.kinematicBodies = false;
    const Vec2 hub = world.state(wheel).centre;
    const double reach = 4 * radiusOf(world, wheel);
    const auto any = nearestShape(world, hub, reach, filter);
    filter.accept = [&](ShapeId shape) { return !isRound(world, shape.body); };
    const auto nearest = nearestShape(world, hub, reach, filter);
    if (!any) {
        throw Error("There is no chassis near that wheel. Drag from the chassis to the wheel.");
    }
    return nearest.value_or(*any).shape.body;
}

/// Makes one joint, by its kind.
class JointFitter {
public:
    JointFitter(const World& world, std::span<const Spot> spots, const Fitting& fitting)
        : world_(world), spots_(spots), first_(spots.front()), last_(spots.back()),
          fitting_(fitting) {}

    JointDef operator()(Pivot pivot) const {
        JointDef def = pinned(pivot);
        if (fitting_.driven) {
            pivot.motor = true;
            pivot.motorSpeed = 2;
            pivot.maxMotorTorque = roughly(10 * weightOfB(def) * sizeOfB(def));
            def.kind = pivot;
        }
        return def;
    }

    /// Any other kind is made as its traits call for.
    template <class Kind> JointDef operator()(const Kind& kind) const {
        if constexpr (requires {
                          kind.axis;
                          kind.max;
                      }) {
            return railed(kind);
        }
        const JointTraits::Anchors anchors = traitsOf(kind).anchors;
        return anchors == JointTraits::Anchors::Together ? pinned(kind)
               : anchors == JointTraits::Anchors::Apart && !traitsOf(kind).setsSpeed
                   ? stretched(kind)
                   : between(kind);
    }

    JointDef operator()(Prismatic slide) const {
        slide.limit = true;
        if (fitting_.driven) {
            slide.motor = true;
            slide.motorSpeed = 1;
            slide.maxMotorForce = roughly(10 * weightOf(world_, world_.state(first_.body).mass));
        }
        return railed(slide);
    }

    JointDef operator()(const Wheel& /*wheel*/) const {
        const bool alone = first_.body == last_.body;
        const bool backward = isRound(world_, first_.body) && !isRound(world_, last_.body);
        const BodyId wheel = backward ? first_.body : last_.body;
        if (!canMove(world_, wheel)) {
            throw Error("Click on a wheel that can move, or drag from the chassis to the wheel.");
        }
        const BodyId other = backward ? last_.body : first_.body;
        JointDef def =
            wheelJoint(world_, alone ? chassisNear(world_, wheel) : other, wheel, fitting_.driven);
        const Vec2 strut = (backward ? last_ : first_).point(world_) - world_.state(wheel).centre;
        if (!alone && tidy(strut) != Vec2{}) {
            std::get<Wheel>(def.kind).axis =
                tidy(unrotate(world_.state(other).pose.rotation, normalised(strut)));
        }
        return def;
    }

    JointDef operator()(Motor motor) const {
        motor.rate = 2;
        JointDef def = between(motor);
        def.maxForce = roughly(10 * weightOfB(def) * sizeOfB(def));
        return def;
    }

    JointDef operator()(const Pulley& /*pulley*/) const {
        if (!canMove(world_, first_.body) && !canMove(world_, last_.body)) {
            throw Error("A pulley's rope must start or end on a body that can move.");
        }
        return {.kind = Pulley{.groundA = spots_[1].local,
                               .groundB = spots_[2].local,
                               .groundBodyA = spots_[1].body,
                               .groundBodyB = spots_[2].body},
                .bodyA = first_.body,
                .bodyB = last_.body,
                .anchorA = first_.local,
                .anchorB = last_.local};
    }

    JointDef operator()(const Gear& /*gear*/) const {
        JointId a = axleAt(first_);
        JointId b = axleAt(last_);
        if (a == b) {
            throw Error("A gear needs two joints. Drag from one wheel to another.");
        }
        if (slides(a) && !slides(b)) {
            std::swap(a, b);
        }
        return {.kind = Gear{a, b, tidy(meshingRatio(a, b))}};
    }

    JointDef operator()(const Mouse& /*mouse*/) const {
        requireMoving(first_.body);
        return {.kind = Mouse{last_.point(world_)},
                .bodyB = first_.body,
                .anchorB = first_.local,
                .frequency = 2,
                .damping = 0.7};
    }

    JointDef operator()(const Friction& friction) const {
        JointDef def = pinned(friction);
        def.ignore = false;
        def.maxForce = roughly(0.5 * weightOfB(def));
        def.maxTorque = roughly(0.25 * weightOfB(def) * sizeOfB(def));
        return def;
    }

    JointDef operator()(const Servo& servo) const {
        JointDef def = between(servo);
        def.anchorA = tidy(world_.toLocal(def.bodyA, world_.state(def.bodyB).pose.position));
        def.maxForce = roughly(10 * weightOfB(def));
        def.maxTorque = roughly(10 * weightOfB(def) * sizeOfB(def));
        return def;
    }

    JointDef operator()(const Custom& /*custom*/) const {
        throw Error("A joint of a custom kind is made by its scene's code.");
    }

private:
    [[nodiscard]] double weightOfB(const JointDef& def) const {
        return weightOf(world_, world_.state(def.bodyB).mass);
    }
    [[nodiscard]] double sizeOfB(const JointDef& def) const {
        return length(world_.bounds(def.bodyB).size()) / 2;
    }
    [[nodiscard]] bool slides(JointId joint) const {
        return traitsOf(world_.def(joint).kind).hasAxis;
    }

    void requireMoving(BodyId body) const {
        if (!canMove(world_, body)) {
            throw Error("A joint needs a body that can move. Put it on a dynamic one.");
        }
    }

    /// The bodies at the two ends of a drag, or the two under a click. B can move.
    [[nodiscard]] JointDef between(const JointKind& kind) const {
        JointDef def{.kind = kind,
                     .bodyA = first_.body == last_.body ? last_.under : first_.body,
                     .bodyB = last_.body};
        if (!canMove(world_, def.bodyB)) {
            std::swap(def.bodyA, def.bodyB);
        }
        requireMoving(def.bodyB);
        return def;
    }

    [[nodiscard]] JointDef pinned(const JointKind& kind) const {
        JointDef def = between(kind);
        def.anchorA = tidy(world_.toLocal(def.bodyA, last_.point(world_)));
        def.anchorB = tidy(world_.toLocal(def.bodyB, last_.point(world_)));
        def.ignore = def.bodyA != ground;
        return def;
    }

    [[nodiscard]] JointDef stretched(const JointKind& kind) const {
        const bool backward = !canMove(world_, last_.body);
        const Spot& a = backward ? last_ : first_;
        const Spot& b = backward ? first_ : last_;
        requireMoving(b.body);
        if (a.body == b.body) {
            throw Error("Both ends are on one body. Drag to another body, or to empty space.");
        }
        return {
            .kind = kind, .bodyA = a.body, .bodyB = b.body, .anchorA = a.local, .anchorB = b.local};
    }

    /// The body at the first spot slides as far as the last.
    template <class Kind> [[nodiscard]] JointDef railed(Kind kind) const {
        requireMoving(first_.body);
        const Vec2 start = first_.point(world_);
        const Vec2 travel = last_.point(world_) - start;
        if (travel == Vec2{}) {
            throw Error("A rail needs a direction. Drag from the body along its way.");
        }
        const Pose frame = world_.state(first_.under).pose;
        kind.axis = tidy(unrotate(frame.rotation, normalised(travel)));
        kind.min = 0;
        kind.max = tidy(length(travel));
        return {.kind = kind,
                .bodyA = first_.under,
                .bodyB = first_.body,
                .anchorA = tidy(frame.toLocal(start)),
                .anchorB = first_.local,
                .ignore = first_.under != ground};
    }

    /// The nearest pivot or prismatic joint of the body there, with those that carry it first.
    [[nodiscard]] JointId axleAt(const Spot& spot) const {
        JointId best;
        std::pair nearest{true, infinity};
        for (const JointId joint :
             spot.body == ground ? std::vector<JointId>{} : world_.jointsOf(spot.body)) {
            const JointDef& def = world_.def(joint);
            const std::pair rank{def.bodyB != spot.body,
                                 length(world_.state(joint).anchorB - spot.point(world_))};
            if (traitsOf(def.kind).gearable && rank < nearest) {
                nearest = rank;
                best = joint;
            }
        }
        if (!best) {
            throw Error("A gear couples two bodies that each have a pivot or a prismatic joint. "
                        "Add those first.");
        }
        return best;
    }

    /// Such that the rims, or the rim and the rack, move together.
    [[nodiscard]] double meshingRatio(JointId a, JointId b) const {
        if (slides(a)) {
            return 1;
        }
        const double radius = radiusOf(world_, world_.def(a).bodyB);
        const JointDef& other = world_.def(b);
        if (!slides(b)) {
            return -radiusOf(world_, other.bodyB) / radius;
        }
        const Vec2 axis = rotate(world_.state(other.bodyA).pose.rotation,
                                 std::get<Vec2>(read(world_, {b, "axis"})));
        const Vec2 toRack = world_.state(other.bodyB).centre - world_.state(a).anchorB;
        return std::copysign(1 / radius, cross(toRack, axis));
    }

    const World& world_;
    std::span<const Spot> spots_;
    Spot first_;
    Spot last_;
    Fitting fitting_;
};

/// The gesture that its traits call for.
JointRecipe recipeOf(const JointKind& kind, std::string_view purpose = {}) {
    const JointTraits& traits = traitsOf(kind);
    if (traits.hasAxis) {
        return {kind, 2, 2, purpose, "Drag from a body to the far end of its travel."};
    }
    if (traits.anchors == JointTraits::Anchors::Together) {
        return {kind, 1, 2, purpose,
                "Click where two bodies overlap, or on one to fix it to the world. Or drag from "
                "one body to the place on another."};
    }
    if (traits.anchors == JointTraits::Anchors::Apart && !traits.setsSpeed) {
        return {kind, 2, 2, purpose,
                "Drag from one anchor to the other. An end in empty space is fixed to the world."};
    }
    return {kind, 1, 2, purpose,
            "Drag from one body to another, or click one to hold it against what is behind it."};
}

template <class... Kinds>
std::vector<JointRecipe> listRecipes(const std::variant<Kinds...>& /*all*/) {
    std::vector<JointRecipe> all{
        recipeOf(Pivot{}, "A hinge or an axle."),
        recipeOf(Weld{}, "Makes two bodies one, until it breaks."),
        recipeOf(Distance{}, "A rod or a spring."),
        recipeOf(Rope{}, "Pulls, and goes slack."),
        {Wheel{}, 1, 2, "An axle with suspension and a motor.",
         "Click a wheel to join it to the nearest chassis, or drag from the chassis to the wheel "
         "along its strut."},
        recipeOf(Prismatic{}, "Slides without turning, as a piston does."),
        recipeOf(Line{}, "Slides and turns, as a pin in a slot does."),
        {Pulley{}, 4, 4, "One rope over two wheels.",
         "Click along the rope: a body, the wheel above it, the other wheel, the other body."},
        {Gear{}, 2, 2, "Couples two axles, or an axle and a rack.",
         "Drag from one body to another. Each needs a pivot or a prismatic joint first."},
        recipeOf(Motor{}, "Keeps one body spinning against another."),
        recipeOf(Angle{}, "Ties or limits the angle between two bodies."),
        recipeOf(Servo{}, "Drives a body to a place and an angle."),
        {Mouse{}, 1, 2, "Draws a body softly to a point.", "Drag from a body to its target."},
        recipeOf(Friction{}, "Resists motion, as a floor seen from above does."),
    };
    for (const JointKind& kind : {JointKind(Kinds{})...}) {
        const auto isThis = [&](const JointRecipe& each) {
            return each.kind.index() == kind.index();
        };
        if (!std::holds_alternative<Custom>(kind) && std::ranges::none_of(all, isThis)) {
            all.push_back(recipeOf(kind));
        }
    }
    return all;
}

} // namespace

std::span<const JointRecipe> jointRecipes() {
    static const std::vector<JointRecipe> all = listRecipes(JointKind{});
    return all;
}

JointDef jointThrough(const World& world, const JointKind& kind, std::span<const Spot> spots,
                      const Fitting& fitting) {
    const auto recipe = std::ranges::find(jointRecipes(), kind.index(),
                                          [](const JointRecipe& r) { return r.kind.index(); });
    const std::size_t fewest = recipe == jointRecipes().end() ? 1 : recipe->fewest;
    if (spots.size() < fewest) {
        throw Error(fmt::format("A {} joint needs {} points.", kindName(kind), fewest));
    }
    JointDef def = std::visit(JointFitter(world, spots, fitting), kind);
    if (fitting.soft) {
        def.stiff = false;
        def.frequency = 2;
        def.damping = 0.2;
    }
    return def;
}

JointDef wheelJoint(const World& world, BodyId chassis, BodyId wheel, bool driven) {
    const BodyState hub = world.state(wheel);
    const BodyState frame = world.state(chassis);
    const double radius = radiusOf(world, wheel);
    Wheel kind{.axis = tidy(unrotate(frame.pose.rotation, {0, 1})),
               .limit = true,
               .min = -roughly(0.5 * radius),
               .max = roughly(radius)};
    if (frame.mass > 0) {
        // The spring's mass is the pair's reduced one, and half the chassis sags it by r / 3.
        const double stiffness = weightOf(world, frame.mass / 2) / (radius / 3);
        const double reduced = hub.mass * frame.mass / (hub.mass + frame.mass);
        kind.suspensionFrequency = roughly(std::sqrt(stiffness / reduced) / (2 * pi));
    }
    kind.motor = driven;
    // Two such wheels give half a g.
    kind.maxMotorTorque = roughly(weightOf(world, frame.mass + 2 * hub.mass) * radius / 4);
    return {.kind = kind,
            .bodyA = chassis,
            .bodyB = wheel,
            .anchorA = tidy(frame.pose.toLocal(hub.centre)),
            .anchorB = tidy(hub.pose.toLocal(hub.centre)),
            .ignore = true};
}

} // namespace fulcrum::sketch
