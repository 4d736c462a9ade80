#include "host/sketch/bars.hpp"

#include "host/sketch/snap.hpp"

#include <set>

namespace fulcrum::sketch {
namespace {

void eachShape(const World& world, const std::vector<BodyId>& bodies,
               const std::function<void(ShapeId, std::int32_t group)>& visit) {
    for (const BodyId body : bodies) {
        for (std::uint32_t i = 0; const ShapeDef& shape : world.shapes(body)) {
            visit({body, i++}, shape.group);
        }
    }
}

void pinBar(World& world, BodyId bar, BodyId other, Vec2 point) {
    const auto moves = [&](BodyId body) { return world.state(body).type == BodyType::Dynamic; };
    if (other == ground || (!moves(bar) && !moves(other))) {
        return;
    }
    const auto [a, b] = moves(bar) ? std::pair(other, bar) : std::pair(bar, other);
    world.add(JointDef{.kind = Pivot{},
                       .bodyA = a,
                       .bodyB = b,
                       .anchorA = tidy(world.toLocal(a, point)),
                       .anchorB = tidy(world.toLocal(b, point)),
                       .ignore = true});
}

} // namespace

const Capsule* barOf(const World& world, BodyId body) {
    const std::span<const ShapeDef> shapes = world.shapes(body);
    return shapes.size() == 1 ? std::get_if<Capsule>(&shapes.front().geometry) : nullptr;
}

BodyDef barBetween(const BarPlan& plan) {
    const Vec2 span = plan.end - plan.start;
    if (tidy(span) == Vec2{}) {
        throw Error("A bar needs a length. Click one end, and then the other.");
    }
    const Vec2 half{tidy(length(span) / 2), 0};
    BodyDef def = capsuleBetween(-half, half, plan.radius, plan.options);
    def.position = tidy(lerp(plan.start, plan.end, 0.5));
    def.angle = angleOf(span);
    return def;
}

BodyId addBar(host::Editor& editor, const BarPlan& plan) {
    // A crank's angle is taken from its fixed pivot, whichever way it was drawn.
    const auto isFixed = [&](BodyId body) {
        return body != ground && editor.world().state(body).type == BodyType::Static;
    };
    if (isFixed(plan.atEnd) && !isFixed(plan.atStart)) {
        BarPlan turned = plan;
        std::swap(turned.start, turned.end);
        std::swap(turned.atStart, turned.atEnd);
        return addBar(editor, turned);
    }
    BodyId bar;
    editor.edit("Add bar", [&] {
        const auto make = [&](World& world) {
            BodyDef def = barBetween(plan);
            def.name = freeName(world, "bar");
            const BodyId added = world.add(def);
            pinBar(world, added, plan.atStart, plan.start);
            pinBar(world, added, plan.atEnd, plan.end);
        };
        bar = editor.add("Add bar", make).bodies.front();
        std::vector linked{plan.atStart, plan.atEnd, bar};
        std::erase_if(linked, [&](BodyId body) { return barOf(editor.world(), body) == nullptr; });
        if (linked.size() > 1) {
            keepFromColliding(editor, linked);
        }
        if (plan.length && tidy(*plan.length - length(plan.end - plan.start)) != 0) {
            editor.set({ShapeId{bar, 0}, "length"}, *plan.length);
        }
    });
    return bar;
}

void keepFromColliding(host::Editor& editor, const std::vector<BodyId>& bodies) {
    const World& world = editor.world();
    std::set<std::int32_t> joined;
    eachShape(world, bodies, [&](ShapeId /*shape*/, std::int32_t group) {
        if (group < 0) {
            joined.insert(group);
        }
    });
    const std::set chosen(bodies.begin(), bodies.end());
    std::set<std::int32_t> taken;
    std::vector<ShapeId> members;
    eachShape(world, world.bodies(), [&](ShapeId shape, std::int32_t group) {
        taken.insert(group);
        if (chosen.contains(shape.body) || joined.contains(group)) {
            members.push_back(shape);
        }
    });
    std::int32_t group = joined.empty() ? -1 : *joined.rbegin();
    while (joined.empty() && taken.contains(group)) {
        --group;
    }
    std::vector<host::SetValue> edits;
    for (const ShapeId shape : members) {
        if (world.shape(shape).group != group) {
            edits.push_back({{shape, "group"}, static_cast<double>(group)});
        }
    }
    editor.edit("Do not collide", [&] { editor.set(edits); });
}

void letCollide(host::Editor& editor, const std::vector<BodyId>& bodies) {
    std::vector<host::SetValue> edits;
    eachShape(editor.world(), bodies, [&](ShapeId shape, std::int32_t group) {
        if (group < 0) {
            edits.push_back({{shape, "group"}, 0.0});
        }
    });
    editor.edit("Collide", [&] { editor.set(edits); });
}

} // namespace fulcrum::sketch
