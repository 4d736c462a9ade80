#include "host/run/reattach.hpp"

#include "text/numbers.hpp"

namespace fulcrum::host {
namespace {

/// The fields that are in the frame of one of a joint's bodies.
struct BodyFrame {
    std::string_view body;
    const char* point;
    bool holdsDirections;
    double angleSign; ///< in the joint's angle, B's less A's
};

constexpr auto bodyFrames = std::to_array<BodyFrame>({{"bodyA", "anchorA", true, -1},
                                                      {"bodyB", "anchorB", false, 1},
                                                      {"groundBodyA", "groundA", false, 0},
                                                      {"groundBodyB", "groundB", false, 0},
                                                      {"carrier", "", false, 0}});

} // namespace

std::vector<SetValue> newLimits(const World& world, JointId joint, double min, double max) {
    const SetValue lower{{joint, "min"}, text::tidy(min)};
    const SetValue upper{{joint, "max"}, text::tidy(max)};
    return min > readNumber(world, lower.path) ? std::vector{upper, lower}
                                               : std::vector{lower, upper};
}

std::vector<SetValue> refitAfter(const World& world, const SetValue& command) {
    const auto* joint = std::get_if<JointId>(&command.path.subject);
    const auto* body = std::get_if<BodyId>(&command.value);
    const auto frame = std::ranges::find(bodyFrames, command.path.field, &BodyFrame::body);
    if (joint == nullptr || body == nullptr || frame == bodyFrames.end() ||
        !exists(world, command.path) || !world.contains(*body)) {
        return {};
    }
    const BodyId old = std::get<BodyId>(read(world, command.path));
    if (old == *body) {
        return {};
    }
    const auto acts = [&](const char* field) {
        return exists(world, Path{*joint, field}) && whyIdle(world, {*joint, field}).empty();
    };
    const auto vectorAt = [&](const char* field) {
        return std::get<Vec2>(read(world, {*joint, field}));
    };
    std::vector<SetValue> values;
    if (acts(frame->point)) {
        const Vec2 point = world.toLocal(*body, world.toWorld(old, vectorAt(frame->point)));
        values.push_back({{*joint, frame->point}, text::tidy(point)});
    }
    const double turn = world.state(*body).angle - world.state(old).angle;
    if (turn == 0) {
        return values;
    }
    for (const char* field : {"axis", "offset"}) {
        if (frame->holdsDirections && exists(world, Path{*joint, field})) {
            values.push_back(
                {{*joint, field}, text::tidy(unrotate(rotation(turn), vectorAt(field)))});
        }
    }
    for (const char* field : {"referenceAngle", "offsetAngle"}) {
        if (const Path path{*joint, field}; exists(world, path)) {
            values.push_back({path, readNumber(world, path) + frame->angleSign * turn});
        }
    }
    if (const auto* angle = std::get_if<Angle>(&world.def(*joint).kind)) {
        // It bounds ratio * (B - carrier) - (A - carrier).
        const double weight = frame->angleSign > 0   ? angle->ratio
                              : frame->angleSign < 0 ? -1
                                                     : 1 - angle->ratio;
        std::ranges::copy(
            newLimits(world, *joint, *angle->min + weight * turn, *angle->max + weight * turn),
            std::back_inserter(values));
    }
    return values;
}

} // namespace fulcrum::host
