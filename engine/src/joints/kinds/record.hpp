// All that the engine knows of a kind of joint is one record, in that kind's own file.
#pragma once

#include "state/state.hpp"

#include <fulcrum/edit.hpp>

namespace fulcrum::tables {
class TableBuilder;
} // namespace fulcrum::tables

namespace fulcrum::detail {

struct KindContext {
    const JointFrame& frame;
    const State& state;
    const Joint& joint;

    template <class Kind> [[nodiscard]] const Kind& as() const {
        return std::get<Kind>(joint.def.kind);
    }
    /// How fast a coordinate changes.
    [[nodiscard]] double rateOf(const Coordinate& coordinate) const;
    /// The mass that a coordinate moves, with the bodies taken as free.
    [[nodiscard]] double massAlong(const Coordinate& coordinate) const;
};

/// A body that a joint names, and the joint's point in that body's frame if it has one.
struct JointEnd {
    std::string_view field{};
    BodyId* body = nullptr; ///< null if the joint has no such end
    Vec2* point = nullptr;
};

/// A displacement of all a joint's bodies but `ground`.
struct RigidMotion {
    Displacement by{};
    Rotation turn = rotation(by.angle);

    [[nodiscard]] Vec2 moved(Vec2 point) const {
        return by.shift + (by.angle == 0 ? point : by.pivot + rotate(turn, point - by.pivot));
    }
    [[nodiscard]] double turnOf(BodyId body) const { return body == ground ? 0 : by.angle; }
    /// A direction in a body's frame. The ground does not turn, so what is measured against it
    /// must.
    [[nodiscard]] Vec2 turned(BodyId body, Vec2 direction) const {
        return rotate(body == ground ? turn : Rotation{}, direction);
    }
};

/// Of its functions, a kind needs only `rows`.
struct KindRecord {
    JointTraits traits{};
    /// Declares its own fields and readings.
    void (*fields)(tables::TableBuilder& t) = nullptr;
    void (*rows)(const KindContext& context, Rows& rows) = nullptr;
    /// Gives the values that were left unset those that the scene has.
    void (*fillDefaults)(JointKind& kind, const KindContext& context) = nullptr;
    /// Fills in its own readings.
    void (*read)(const KindContext& context, const Reaction& reaction, JointState& out) = nullptr;
    /// Bodies 2 and 3 of its frame.
    std::array<JointEnd, 2> (*moreEnds)(JointKind& kind) = nullptr;
    /// Follows its bodies, in what is not an end's point, `axis` or `referenceAngle`.
    void (*displace)(JointDef& def, const RigidMotion& motion) = nullptr;
    /// Follows a change of world scale, in what has no fixed dimension.
    void (*rescale)(JointDef& def, const State& state, double f) = nullptr;
    /// The row that `stiffness` speaks of. Of a point's two it is the upright one, as loads hang.
    std::size_t stiffnessRow = 0;
    bool followsError = false;  ///< the values of its Follow rows are errors
    bool allowsOneBody = false; ///< A may be B
};

namespace kinds {

extern const KindRecord pivotKind, distanceKind, ropeKind, lineKind, prismaticKind, wheelKind,
    weldKind, angleKind, motorKind, pulleyKind, gearKind, mouseKind, frictionKind, servoKind,
    customKind;

/// In the order of JointKind.
inline constexpr std::array all{&pivotKind,     &distanceKind, &ropeKind,  &lineKind,
                                &prismaticKind, &wheelKind,    &weldKind,  &angleKind,
                                &motorKind,     &pulleyKind,   &gearKind,  &mouseKind,
                                &frictionKind,  &servoKind,    &customKind};
static_assert(all.size() == std::variant_size_v<JointKind>);

} // namespace kinds

inline const KindRecord& recordOf(const JointKind& kind) { return *kinds::all[kind.index()]; }

/// The four bodies of a def, in the order of its frame.
inline std::array<JointEnd, maxJointBodies> endsOf(JointDef& def) {
    const auto more = recordOf(def.kind).moreEnds;
    const auto [c, d] = more != nullptr ? more(def.kind) : std::array<JointEnd, 2>{};
    return {JointEnd{"bodyA", &def.bodyA, def.anchorA ? &*def.anchorA : nullptr},
            JointEnd{"bodyB", &def.bodyB, def.anchorB ? &*def.anchorB : nullptr}, c, d};
}

} // namespace fulcrum::detail
