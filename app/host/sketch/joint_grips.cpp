#include "host/sketch/grips.hpp"

#include "host/sketch/snap.hpp"

#include <fmt/core.h>

namespace fulcrum::sketch {
namespace {

std::string placeText(Vec2 point) {
    return fmt::format("{:.4g}, {}", point.x, lengthText(point.y));
}

void moveAnchor(host::Editor& editor, JointId joint, const std::function<void()>& changes) {
    editor.edit("Anchor", [&] { editor.keepFitting({joint}, changes); });
}

/// One limit of a joint. Dragged past the other it takes that along, so a rod changes its length.
class HeldLimit {
public:
    HeldLimit(const World& world, JointId joint, bool upper)
        : own_{joint, upper ? "max" : "min"}, other_{joint, upper ? "min" : "max"}, upper_(upper) {
        if (exists(world, other_)) {
            otherAtFirst_ = readNumber(world, other_);
        }
    }

    /// It switches the limits on, and returns `value`.
    double set(host::Editor& editor, double value) const {
        const World& world = editor.world();
        std::vector<host::SetValue> edits{{own_, value}};
        if (otherAtFirst_) {
            const double wanted =
                upper_ ? std::min(value, *otherAtFirst_) : std::max(value, *otherAtFirst_);
            const double now = readNumber(world, other_);
            // The one that makes room goes first, so min never passes max.
            const bool makesRoom = upper_ ? wanted < now : wanted > now;
            if (wanted != now) {
                edits.insert(makesRoom ? edits.begin() : edits.end(), {other_, wanted});
            }
        }
        if (const Path limit{own_.subject, "limit"}; exists(world, limit)) {
            edits.push_back({limit, true});
        }
        editor.edit("Limit", [&] { editor.set(edits); });
        return value;
    }

private:
    Path own_;
    Path other_;
    bool upper_;
    std::optional<double> otherAtFirst_;
};

/// Makes one joint's grips, by its kind.
class JointGrips {
public:
    JointGrips(std::vector<Grip>& grips, const World& world, JointId joint, double unit)
        : grips_(grips), world_(world), joint_(joint), def_(world.def(joint)),
          bodyA_(world.state(def_.bodyA)), bodyB_(world.state(def_.bodyB)),
          a_(world.state(joint).anchorA), b_(world.state(joint).anchorB), unit_(unit) {}

    void operator()(const Pivot& pivot) const {
        addPin();
        addDial(a_, bodyA_.angle + pivot.referenceAngle.value_or(0), 1, pivot.limit);
    }

    void operator()(const Distance& /*distance*/) const {
        addAnchors();
        addStop(normalised(b_ - a_, {1, 0}), false, true, 0);
        addStop(normalised(b_ - a_, {1, 0}), true, true, 0);
    }

    void operator()(const Rope& /*rope*/) const {
        addAnchors();
        addStop(normalised(b_ - a_, {1, 0}), true, true, 0);
    }

    /// Any other kind has what its traits call for.
    void operator()(const auto& /*other*/) const {
        const JointTraits& traits = traitsOf(def_.kind);
        if (traits.anchors == JointTraits::Anchors::Together) {
            addPin();
        } else if (traits.anchors == JointTraits::Anchors::Apart) {
            addAnchors();
        }
        if (traits.hasAxis) {
            addRail();
        }
    }

    void operator()(const Angle& angle) const {
        if (angle.ratio != 0) {
            const double carrier = world_.state(angle.carrier).angle;
            addDial(bodyB_.centre, carrier + (bodyA_.angle - carrier) / angle.ratio, angle.ratio,
                    true);
        }
    }

    void operator()(const Pulley& pulley) const {
        addAnchors();
        addPoint("groundA", world_.state(pulley.groundBodyA).pose, pulley.groundA);
        addPoint("groundB", world_.state(pulley.groundBodyB).pose, pulley.groundB);
    }

    void operator()(const Mouse& mouse) const {
        addPoint("target", {}, *mouse.target);
        addPoint("anchorB", bodyB_.pose, *def_.anchorB);
    }

    void operator()(const Servo& servo) const {
        addPoint("offset", {a_, bodyA_.pose.rotation}, *servo.offset);
        addPoint("anchorB", bodyB_.pose, *def_.anchorB);
    }

private:
    /// A rod or a rope keeps its slack as the point moves.
    void addPoint(const char* field, const Pose& frame, Vec2 local) const {
        const auto drag = [=, joint = joint_](host::Editor& editor, const Pull& pull) {
            moveAnchor(editor, joint, [&] {
                const double before = spanOf(editor.world(), joint);
                editor.set({joint, field}, tidy(frame.toLocal(pull.point)));
                editor.set(
                    lengthened(editor.world(), joint, spanOf(editor.world(), joint) - before));
            });
            return placeText(pull.point);
        };
        grips_.push_back({field, Grip::Look::Anchor, frame.toWorld(local), {}, drag});
    }

    void addAnchors() const {
        addPoint("anchorA", bodyA_.pose, *def_.anchorA);
        addPoint("anchorB", bodyB_.pose, *def_.anchorB);
    }

    /// Anchors that lie together move together.
    void addPin() const {
        if (length(b_ - a_) > 8 * unit_) {
            addAnchors();
            return;
        }
        const auto drag = [joint = joint_, a = bodyA_.pose, b = bodyB_.pose](host::Editor& editor,
                                                                             const Pull& pull) {
            moveAnchor(editor, joint, [&] {
                editor.set({{{joint, "anchorA"}, tidy(a.toLocal(pull.point))},
                            {{joint, "anchorB"}, tidy(b.toLocal(pull.point))}});
            });
            return placeText(pull.point);
        };
        grips_.push_back({"anchor", Grip::Look::Anchor, b_, {}, drag});
    }

    void addRail() const {
        const Rotation frame = bodyA_.pose.rotation;
        const Vec2 axis = rotate(frame, normalised(std::get<Vec2>(read(world_, {joint_, "axis"}))));
        const auto drag = [=, joint = joint_, a = a_](host::Editor& editor, const Pull& pull) {
            const Vec2 arm = pull.free - a;
            const double angle = rounded(angleOf(arm), pull.turn);
            const Vec2 along = unrotate(frame, rotate(rotation(angle), {1, 0}));
            editor.set({joint, "axis"}, rounded(along, 1e-6));
            return angleText(angle);
        };
        grips_.push_back({"axis", Grip::Look::Turn, a_ + 70 * unit_ * axis, a_, drag});
        if (const Path limit{joint_, "limit"}; traitsOf(def_.kind).hasLimits) {
            const bool limited = !exists(world_, limit) || read(world_, limit) == Value(true);
            addStop(axis, false, limited, -infinity);
            addStop(axis, true, limited, -infinity);
        }
    }

    /// A limit along an axis. Its grip stands to one side, clear of the anchors and the other's.
    void addStop(Vec2 axis, bool upper, bool limited, double least) const {
        const double value = readNumber(world_, {joint_, upper ? "max" : "min"});
        const double sign = upper ? 1 : -1;
        const Vec2 stop = std::isfinite(value) ? a_ + value * axis : b_ + sign * 40 * unit_ * axis;
        const auto drag = [=, limit = HeldLimit(world_, joint_, upper),
                           a = a_](host::Editor& editor, const Pull& pull) {
            const double wanted = std::max(rounded(dot(pull.free - a, axis), pull.step / 2), least);
            return lengthText(limit.set(editor, wanted));
        };
        grips_.push_back(
            {upper ? "max" : "min",
             limited && std::isfinite(value) ? Grip::Look::Limit : Grip::Look::OpenLimit,
             stop + sign * 20 * unit_ * perp(axis), stop, drag});
    }

    /// The limits of an angle, for which B stands at `zero + limit / ratio`.
    void addDial(Vec2 centre, double zero, double ratio, bool limited) const {
        const Vec2 arm = unrotate(bodyB_.pose.rotation, bodyB_.centre - centre);
        const double bearing = length(arm) > 2 * unit_ ? angleOf(arm) : 0;
        for (const bool upper : {false, true}) {
            const double value = readNumber(world_, {joint_, upper ? "max" : "min"});
            const double start = std::isfinite(value)
                                     ? value
                                     : ratio * (bodyB_.angle - zero) + (upper ? pi : -pi) / 4;
            const Vec2 at = centre + rotate(rotation(zero + bearing + start / ratio),
                                            {(upper ? 66 : 50) * unit_, 0});
            const auto drag = [=, limit = HeldLimit(world_, joint_, upper),
                               winding = Winding(centre, at)](host::Editor& editor,
                                                              const Pull& pull) mutable {
                const double wanted = rounded(start + ratio * winding.to(pull.free), pull.turn);
                return angleText(limit.set(editor, wanted));
            };
            grips_.push_back(
                {upper ? "max" : "min",
                 limited && std::isfinite(value) ? Grip::Look::Limit : Grip::Look::OpenLimit, at,
                 centre, drag});
        }
    }

    std::vector<Grip>& grips_;
    const World& world_;
    JointId joint_;
    const JointDef& def_;
    BodyState bodyA_;
    BodyState bodyB_;
    Vec2 a_;
    Vec2 b_;
    double unit_;
};

} // namespace

std::vector<Grip> gripsOf(const World& world, JointId joint, double unit) {
    std::vector<Grip> grips;
    std::visit(JointGrips(grips, world, joint, unit), world.def(joint).kind);
    return grips;
}

} // namespace fulcrum::sketch
