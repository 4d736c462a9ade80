#include "render/scene/gearing.hpp"
#include "render/scene/joint_places.hpp"
#include "render/scene/loads.hpp"

#include <fulcrum/query.hpp>

namespace fulcrum::render {
namespace {

/// Pins shrink with the bodies that they hold, so that a far view is not all pins.
double pinSize(const Stage& stage, const JointDef& def) {
    const BodyFigure& b = stage.figures[def.bodyB];
    const BodyFigure& sized = b.type == BodyType::Static ? stage.figures[def.bodyA] : b;
    const double fit =
        sized.reach > 0 ? std::max(0.7 * sized.thickness(), 0.2 * sized.reach) : infinity;
    return std::clamp(fit, stage.canvas.metres(2), stage.canvas.metres(5.5));
}

/// Draws one joint, by its kind.
class JointPainter {
public:
    JointPainter(const Stage& stage, const Hardware& parts, Gearing& gearing, const JointDef& def)
        : stage_(stage), canvas_(stage.canvas), parts_(parts), gearing_(gearing), def_(def),
          bodyA_(stage.figures[def.bodyA]), bodyB_(stage.figures[def.bodyB]),
          ends_(endsOf(stage.world, stage.figures, def)), a_(ends_.a), b_(ends_.b) {}

    void operator()(const Pivot& pivot) const {
        arms();
        // An axle needs no bracket, which would only lie over its wheel.
        if (!pivot.motor && length(bodyB_.centre - b_) > 0.1 * bodyB_.reach) {
            mountIfFixed(bodyA_, a_);
        }
        if (pivot.limit && canvas_.points(dialRadius()) >= 23) {
            const double zero = bodyA_.angle + pivot.referenceAngle.value_or(0) + bearing();
            parts_.dial(a_, dialRadius(), zero + pivot.min, zero + pivot.max,
                        bodyB_.angle + bearing());
        }
        if (pivot.motor && pivot.motorSpeed != 0) { // at speed 0 it is only friction
            parts_.spin(b_, 2.5 * parts_.size, bodyB_.angle, pivot.motorSpeed);
        }
        stretch();
        parts_.pin(b_);
    }

    void operator()(const Distance& distance) const {
        const double min = distance.min.value_or(0);
        const double max = distance.max.value_or(infinity);
        if (!def_.stiff && min > 0) {
            parts_.coil(a_, b_, min);
        } else if (min == max) {
            parts_.rod(a_, b_);
        } else if (min <= 0 && std::isfinite(max)) {
            parts_.rope(a_, b_, max, -up());
        } else {
            canvas_.line(a_, b_, parts_.pen());
        }
        if (min > 0 && min < max) {
            parts_.rail(a_, normalised(b_ - a_, {1, 0}), min, max, length(b_ - a_));
        }
        endPins();
    }

    void operator()(const Rope& rope) const {
        parts_.rope(a_, b_, rope.max.value_or(0), -up());
        endPins();
    }

    void operator()(const Line& line) const {
        track(line.axis, true, line.min, line.max);
        parts_.pin(b_);
    }

    void operator()(const Prismatic& slide) const {
        const Vec2 axis = track(slide.axis, slide.limit, slide.min, slide.max);
        const double size = parts_.size;
        canvas_.box({b_, {axis.x, axis.y}}, {1.3 * size, size}, 0.3 * size,
                    {parts_.colour, stage_.palette.background, 1});
        if (slide.motor && slide.motorSpeed != 0) {
            const Vec2 ahead = std::copysign(size, slide.motorSpeed) * axis;
            const Vec2 beside = b_ + 2.4 * size * perp(axis);
            canvas_.arrow(beside - 2 * ahead, beside + 2 * ahead, parts_.pen(0.8));
        }
    }

    void operator()(const Wheel& wheel) const {
        // The strut stands on the side of the body that it carries.
        Vec2 axis = worldAxis(wheel.axis);
        axis = dot(axis, bodyA_.centre - a_) < 0 ? -axis : axis;
        const double rest = std::max(1.8 * bodyB_.thickness(), 5 * parts_.size);
        if (wheel.suspensionFrequency <= 0) {
            track(wheel.axis, wheel.limit, wheel.min, wheel.max);
            parts_.pin(b_);
            return;
        }
        Hardware strut = parts_;
        strut.size *= 0.75;
        strut.coil(a_ + rest * axis, b_ + strut.size * axis, 0);
        strut.pin(a_ + rest * axis, 0.8);
        strut.pin(b_);
        for (const double stop : {wheel.min, wheel.max}) {
            if (wheel.limit && std::isfinite(stop)) {
                const Vec2 at = a_ + stop * worldAxis(wheel.axis);
                const Vec2 side = strut.size * perp(axis);
                canvas_.line(at + 1.7 * side, at + 2.5 * side, strut.pen(0.8));
                canvas_.line(at - 1.7 * side, at - 2.5 * side, strut.pen(0.8));
            }
        }
    }

    void operator()(const Weld& /*weld*/) const {
        arms();
        stretch();
        const Pose plate{b_, bodyB_.pose.rotation};
        const double size = parts_.size;
        canvas_.box(plate, {1.15 * size, 1.15 * size}, 0.25 * size,
                    {parts_.colour, stage_.palette.background, 1});
        for (const Vec2 arm : {Vec2{0.45, 0.45}, Vec2{0.45, -0.45}}) {
            canvas_.line(plate.toWorld(size * arm), plate.toWorld(-size * arm),
                         {stage_.palette.background, 1.2});
        }
    }

    void operator()(const Angle& angle) const {
        const double min = angle.min.value_or(-infinity);
        const double max = angle.max.value_or(infinity);
        if (min == max && length(b_ - a_) > parts_.size) {
            gearing_.couple(parts_, {def_.bodyA, a_}, {def_.bodyB, b_}, angle.ratio);
            return;
        }
        canvas_.dashes(a_, b_, {faded(parts_.colour, 0.6), 1.2});
        if (angle.ratio != 0) {
            // The range that is left to B, with A where it is.
            const double carrier = stage_.figures[angle.carrier].angle;
            const auto angleB = [&](double value) {
                return carrier + (value + bodyA_.angle - carrier) / angle.ratio + bearing();
            };
            parts_.dial(b_, dialRadius(), std::min(angleB(min), angleB(max)),
                        std::max(angleB(min), angleB(max)), bodyB_.angle + bearing());
        }
    }

    void operator()(const Motor& motor) const {
        canvas_.dashes(a_, b_, {faded(parts_.colour, 0.6), 1.2});
        parts_.spin(b_, std::max(2.5 * parts_.size, 0.55 * bodyB_.thickness()), bodyB_.angle,
                    motor.rate * motor.ratio);
    }

    void operator()(const Pulley& pulley) const {
        const Vec2 topA = stage_.figures[pulley.groundBodyA].pose.toWorld(pulley.groundA);
        const Vec2 topB = stage_.figures[pulley.groundBodyB].pose.toWorld(pulley.groundB);
        const double lengthA = length(a_ - topA);
        const double used = lengthA + pulley.ratio * length(b_ - topB);
        const double slack = std::clamp(pulley.max.value_or(used) - used, 0.0, used);
        const double span = length(topB - topA);
        const double radius = span > 0 ? std::min(3.2 * parts_.size, span / 4) : parts_.size;
        // Each wheel stands inward of its point, so that the rope leaves from its rim.
        const Vec2 inward = radius * normalised(topB - topA);
        const Vec2 over = dot(perp(inward), topA - a_) < 0 ? -perp(inward) : perp(inward);
        parts_.sheave(topA + inward, radius, (inward.x < 0 ? -lengthA : lengthA) / radius);
        parts_.sheave(topB - inward, radius, (inward.x < 0 ? 1 : -1) * length(b_ - topB) / radius);
        parts_.rope(topA + inward + over, topB - inward + over, span - 2 * radius + slack, -up());
        const auto fall = [&](Vec2 top, Vec2 toAxle, Vec2 end) {
            const double start = angleOf(-toAxle);
            canvas_.arc(top + toAxle, radius, start,
                        start + std::copysign(pi / 2, cross(over, toAxle)), parts_.pen());
            canvas_.line(top, end, parts_.pen());
            parts_.pin(end, 0.75);
        };
        fall(topA, inward, a_);
        fall(topB, -inward, b_);
    }

    void operator()(const Gear& gear) const {
        const JointDef& first = stage_.world.def(gear.jointA);
        const JointDef& second = stage_.world.def(gear.jointB);
        const auto* slideA = std::get_if<Prismatic>(&first.kind);
        const auto* slideB = std::get_if<Prismatic>(&second.kind);
        const auto axisOf = [&](const JointDef& def, const Prismatic& slide) {
            return rotate(stage_.figures[def.bodyA].pose.rotation, normalised(slide.axis));
        };
        if (slideA == nullptr && slideB == nullptr) {
            gearing_.couple(parts_, {first.bodyB, a_}, {second.bodyB, b_}, gear.ratio);
        } else if (slideA == nullptr) {
            gearing_.rack(parts_, {first.bodyB, a_}, 1 / std::abs(gear.ratio), second.bodyB,
                          axisOf(second, *slideB));
        } else if (slideB == nullptr) {
            gearing_.rack(parts_, {second.bodyB, b_}, std::abs(gear.ratio), first.bodyB,
                          axisOf(first, *slideA));
        } else {
            canvas_.dashes(a_, b_, parts_.pen(0.8));
        }
    }

    void operator()(const Mouse& /*mouse*/) const {
        canvas_.line(a_, b_, parts_.pen(0.8));
        parts_.crosshair(a_);
        parts_.pin(b_, 0.75);
    }

    void operator()(const Friction& /*friction*/) const {
        for (int i = 0; i < 6; ++i) {
            canvas_.circle(b_ + parts_.size * heading(bodyB_.angle + i * pi / 3),
                           0.22 * parts_.size, {.fill = parts_.colour});
        }
    }

    void operator()(const Servo& servo) const {
        const Vec2 goal = a_ + rotate(bodyA_.pose.rotation, servo.offset.value_or(Vec2{}));
        canvas_.dashes(goal, b_, parts_.pen(0.8));
        parts_.crosshair(goal);
        parts_.pin(b_, 0.6);
    }

    /// A kind that has no picture of its own.
    void operator()(const auto& /*other*/) const {
        canvas_.dashes(a_, b_, parts_.pen(0.8));
        for (const Vec2 end : {a_, b_}) {
            canvas_.box({end, rotation(pi / 4)}, {parts_.size, parts_.size}, 0,
                        {parts_.colour, stage_.palette.background, 1});
        }
    }

    /// An inactive joint is an empty ring at each end, and a broken one a cross.
    void idle(bool broken) const {
        for (const Vec2 end : {a_, b_}) {
            const double size = 0.75 * parts_.size;
            if (broken) {
                const Pen pen{stage_.palette.overloaded, 1.6};
                canvas_.line(end - Vec2{size, size}, end + Vec2{size, size}, pen);
                canvas_.line(end - Vec2{size, -size}, end + Vec2{size, -size}, pen);
            } else {
                canvas_.circle(end, parts_.size, {.edge = stage_.palette.faint, .edgeWidth = 1.3});
            }
        }
    }

private:
    [[nodiscard]] Vec2 up() const { return normalised(-stage_.world.def().gravity, {0, 1}); }
    [[nodiscard]] Vec2 worldAxis(Vec2 axis) const {
        return rotate(bodyA_.pose.rotation, normalised(axis, {1, 0}));
    }
    [[nodiscard]] double dialRadius() const {
        return std::min(0.5 * bodyB_.reach, 8 * parts_.size);
    }
    /// The direction from B's anchor to its centre, in its own frame.
    [[nodiscard]] double bearing() const {
        const Vec2 arm = unrotate(bodyB_.pose.rotation, bodyB_.centre - b_);
        return length(arm) > 0.05 * bodyB_.reach ? angleOf(arm) : 0;
    }

    /// Joins an anchor that lies outside its body to that body.
    void arms() const {
        const auto arm = [&](const BodyFigure& body, Vec2 anchor) {
            const Vec2 local = body.pose.toLocal(anchor);
            const Bounds& box = body.localBounds;
            if (body.type != BodyType::Static && !box.empty() &&
                !box.padded(parts_.size).overlaps({local, local})) {
                canvas_.line(anchor, body.centre,
                             {stage_.figures.colourOf(body.id, stage_.palette), 2});
            }
        };
        arm(bodyA_, a_);
        arm(bodyB_, b_);
    }

    /// A soft joint that has opened shows as a spring.
    void stretch() const {
        if (length(b_ - a_) > 1.5 * parts_.size) {
            parts_.coil(a_, b_, 0);
            parts_.pin(a_, 0.75);
        }
    }

    /// A point of the world gets a bracket, unless it lies on scenery that seems to hold it.
    void mountIfFixed(const BodyFigure& body, Vec2 at) const {
        QueryFilter scenery = QueryFilter::everything();
        scenery.dynamicBodies = scenery.sensors = scenery.fluids = false;
        if (body.id == ground && isFinite(at) &&
            !pickShape(stage_.world, at, parts_.size, scenery)) {
            parts_.mount(at, up());
        }
    }

    void endPins() const {
        mountIfFixed(bodyA_, a_);
        mountIfFixed(bodyB_, b_);
        parts_.pin(a_, 0.8);
        parts_.pin(b_, 0.8);
    }

    Vec2 track(Vec2 localAxis, bool limit, double min, double max) const {
        const Vec2 axis = worldAxis(localAxis);
        parts_.rail(a_, axis, limit ? min : -infinity, limit ? max : infinity, dot(b_ - a_, axis));
        return axis;
    }

    const Stage& stage_;
    Canvas& canvas_;
    const Hardware& parts_;
    Gearing& gearing_;
    const JointDef& def_;
    const BodyFigure& bodyA_;
    const BodyFigure& bodyB_;
    JointEnds ends_;
    Vec2 a_;
    Vec2 b_;
};

Colour jointColour(const Stage& stage, JointId joint, const Loads& loads) {
    const std::optional<Colour> tint = stage.figures.tintOf(joint);
    return tint ? *tint : stage.palette.load(loads.share(joint));
}

bool nearView(const Stage& stage, const JointDef& def) {
    Bounds bounds;
    const JointEnds ends = endsOf(stage.world, stage.figures, def);
    bounds.include(ends.a);
    bounds.include(ends.b);
    // Rails, ropes and wheels reach well past the anchors.
    return std::holds_alternative<Pulley>(def.kind) ||
           bounds.padded(0.5 * length(stage.canvas.visible().size()))
               .overlaps(stage.canvas.visible());
}

/// A pin between bodies of a few pixels is a dot, or in a crowd it would hide them.
bool drawAsDot(const Stage& stage, JointId joint, const JointDef& def, const Loads& loads) {
    constexpr double smallBody = 4; // points
    const BodyFigure& body = stage.figures[def.bodyB];
    if (!def.active || !def.stiff || !std::holds_alternative<Pivot>(def.kind) || body.reach <= 0 ||
        def.bodyA == ground || body.reach > stage.canvas.metres(smallBody) ||
        loads.reading(joint).conflicting) {
        return false;
    }
    const Vec2 at = body.pose.toWorld(def.anchorB.value_or(Vec2{}));
    const double radius = 0.45 * body.reach;
    if (radius > stage.canvas.metres(0.25) && stage.canvas.visible().overlaps({at, at})) {
        stage.canvas.smallBox({at}, {radius, radius}, radius,
                              {.fill = jointColour(stage, joint, loads)});
    }
    return true;
}

} // namespace

void drawJoints(const Stage& stage, const Loads& loads) {
    Gearing gearing(stage);
    const auto draw = [&](JointId joint) {
        const JointDef& def = stage.world.def(joint);
        const Hardware parts{stage.canvas, stage.palette, jointColour(stage, joint, loads),
                             pinSize(stage, def)};
        const JointPainter painter(stage, parts, gearing, def);
        if (def.active) {
            std::visit(painter, def.kind);
        } else {
            painter.idle(stage.world.state(joint).broken);
        }
        if (loads.reading(joint).conflicting) {
            stage.canvas.circle(endsOf(stage.world, stage.figures, def).b, 3 * parts.size,
                                {.edge = stage.palette.overloaded, .edgeWidth = 2});
        }
    };
    // Toothed wheels lie under the rest.
    std::vector<JointId> rest;
    for (const JointId joint : stage.figures.joints()) {
        const JointDef& def = stage.world.def(joint);
        if (stage.figures.hides(def) || drawAsDot(stage, joint, def, loads) ||
            !nearView(stage, def)) {
            continue;
        }
        if (const JointTraits& traits = traitsOf(def.kind); traits.angular && !traits.setsSpeed) {
            draw(joint);
        } else {
            rest.push_back(joint);
        }
    }
    gearing.finish();
    std::ranges::for_each(rest, draw);
}

} // namespace fulcrum::render
