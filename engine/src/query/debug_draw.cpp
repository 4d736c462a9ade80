#include <fulcrum/debug_draw.hpp>

namespace fulcrum {
namespace {

constexpr std::uint32_t jointColour = 0xF2C14E;
constexpr std::uint32_t contactColour = 0xE5484D;
constexpr std::uint32_t boundsColour = 0x7A5C99;

std::uint32_t debugColourOf(const ShapeDef& shape, const BodyState& body) {
    if (shape.sensor || shape.fluid) {
        return shape.sensor ? 0xE08CD8 : 0x3E8EDE;
    }
    if (body.type != BodyType::Dynamic) {
        return body.type == BodyType::Static ? 0x6FBF73 : 0x5BC8C8;
    }
    return body.awake ? 0xF0F0F0 : 0x8A8F98;
}

/// Counter-clockwise from a direction.
void drawArc(DebugDraw& draw, Vec2 centre, double radius, Vec2 from, double turn,
             std::uint32_t colour) {
    const int pieces = static_cast<int>(std::ceil(turn / (pi / 12)));
    for (int i = 0; i < pieces; ++i) {
        const auto at = [&](int k) {
            return centre + radius * rotate(rotation(turn * k / pieces), from);
        };
        draw.line(at(i), at(i + 1), colour);
    }
}

void drawCross(DebugDraw& draw, Vec2 at, double size, std::uint32_t colour) {
    for (const Vec2 half : {Vec2{size / 2, 0}, Vec2{0, size / 2}}) {
        draw.line(at - half, at + half, colour);
    }
}

void drawBounds(DebugDraw& draw, const Bounds& box) {
    draw.part({{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, 4},
              boundsColour);
}

void drawParts(const World& world, DebugDraw& draw, const DebugView& view) {
    world.visitParts(view.region, [&](ShapeId id, const Convex& part) {
        const BodyState body = world.state(id.body);
        const std::uint32_t colour = debugColourOf(world.shape(id), body);
        if (view.shapes) {
            draw.part(part, colour);
        }
        // A spoke shows how a circle turns.
        if (const Vec2 centre = part.vertices[0]; view.shapes && part.count == 1) {
            draw.line(centre, centre + rotate(body.pose.rotation, {part.radius, 0}), colour);
        }
        if (view.bounds) {
            drawBounds(draw, boundsOf(part));
        }
        return true;
    });
}

void drawJoint(const World& world, JointId id, DebugDraw& draw, const DebugView& view) {
    const JointDef& def = world.def(id);
    const JointState joint = world.state(id);
    const auto centreOr = [&](BodyId body, Vec2 anchor) {
        return body == ground ? anchor : world.state(body).centre;
    };
    std::vector<Vec2> path{centreOr(def.bodyA, joint.anchorA), joint.anchorA, joint.anchorB,
                           centreOr(def.bodyB, joint.anchorB)};
    if (const auto* pulley = std::get_if<Pulley>(&def.kind)) {
        path.insert(path.begin() + 2, {world.toWorld(pulley->groundBodyA, pulley->groundA),
                                       world.toWorld(pulley->groundBodyB, pulley->groundB)});
    }
    Bounds box;
    for (const Vec2 point : path) {
        box.include(point);
    }
    if (!def.active || !box.padded(view.markSize).overlaps(view.region)) {
        return;
    }
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (path[i - 1] != path[i]) {
            draw.line(path[i - 1], path[i], jointColour);
        }
    }
    drawCross(draw, joint.anchorA, view.markSize, jointColour);
    drawCross(draw, joint.anchorB, view.markSize, jointColour);
}

void drawContacts(const World& world, DebugDraw& draw, const DebugView& view) {
    for (const Contact& contact : world.contacts()) {
        for (const ContactPoint& point : std::span(contact.points).first(contact.pointCount)) {
            const Vec2 at = point.position;
            if (view.region.padded(view.markSize).overlaps({at, at})) {
                draw.line(at, at + view.markSize * contact.normal, contactColour);
            }
        }
    }
}

} // namespace

void DebugDraw::part(const Convex& convex, std::uint32_t colour) {
    const std::span<const Vec2> core = convex.core();
    const double radius = convex.radius;
    if (core.size() == 1) {
        drawArc(*this, core[0], radius, {1, 0}, 2 * pi, colour);
        return;
    }
    const auto vertex = [&](std::size_t i) { return core[i % core.size()]; };
    const auto normal = [&](std::size_t i) { return -perp(normalised(vertex(i + 1) - vertex(i))); };
    const std::size_t sides = core.size() == 2 && radius == 0 ? 1 : core.size();
    for (std::size_t i = 0; i < sides; ++i) {
        line(vertex(i) + radius * normal(i), vertex(i + 1) + radius * normal(i), colour);
        if (radius > 0) {
            const double turn =
                std::abs(angleOf({dot(normal(i), normal(i + 1)), cross(normal(i), normal(i + 1))}));
            drawArc(*this, vertex(i + 1), radius, normal(i), turn, colour);
        }
    }
}

void debugDraw(const World& world, DebugDraw& draw, const DebugView& view) {
    if (view.shapes || view.bounds) {
        drawParts(world, draw, view);
    }
    if (view.joints) {
        for (const JointId joint : world.joints()) {
            drawJoint(world, joint, draw, view);
        }
    }
    if (view.contacts) {
        drawContacts(world, draw, view);
    }
}

} // namespace fulcrum
