#include "host/sketch/remodel.hpp"
#include "host/sketch/snap.hpp"

#include <set>
#include <utility>

namespace fulcrum::sketch {
namespace {

/// Its shapes in the frame of `whole`, at the densities that give the mass that it has.
std::vector<ShapeDef> shapesWithin(const World& world, BodyId whole, BodyId part) {
    BodyDef def = world.def(part);
    const double given = massProperties(def).mass;
    const bool weighed = std::exchange(def.mass, {}).has_value();
    const double heavier = weighed ? given / massProperties(def).mass : 1;
    const double turn = def.angle - world.state(whole).angle;
    const Vec2 origin = world.toLocal(whole, def.position);
    for (ShapeDef& shape : def.shapes) {
        shape.offset = tidy(origin / shape.scale + rotate(rotation(turn), shape.offset));
        shape.angle += turn;
        shape.density *= heavier;
    }
    return def.shapes;
}

/// What the shapes alone would not give: a typed mass, centre or inertia, and a permanent force.
std::vector<host::SetValue> totalsOf(const World& world, const std::vector<BodyId>& bodies) {
    const BodyId whole = bodies.front();
    bool weighed = false;
    bool balanced = false;
    double mass = 0;
    double inertia = 0; // about the origin
    double torque = 0;
    Vec2 moment;
    Vec2 force;
    for (const BodyId body : bodies) {
        const BodyDef def = world.def(body);
        const BodyState own = massProperties(def);
        const Vec2 centre = world.toLocal(whole, world.toWorld(body, own.centre));
        weighed = weighed || def.mass;
        balanced = balanced || def.customCentre || def.customInertia;
        mass += own.mass;
        moment += own.mass * centre;
        inertia += own.inertia + own.mass * dot(centre, centre);
        force += def.force;
        torque += def.torque;
    }
    std::vector<host::SetValue> edits{{{whole, "force"}, force}, {{whole, "torque"}, torque}};
    if (weighed) {
        edits.push_back({{whole, "mass"}, mass});
    }
    if (balanced && mass > 0) {
        edits.push_back({{whole, "customCentre"}, moment / mass});
        edits.push_back({{whole, "customInertia"}, inertia - dot(moment, moment) / mass});
    }
    std::erase_if(edits, [&](const auto& edit) { return read(world, edit.path) == edit.value; });
    return edits;
}

void takeForces(host::Editor& editor, BodyId whole, BodyId part) {
    const World& world = editor.world();
    for (NamedForce force : world.def(part).forces) {
        const Vec2 point =
            force.point ? world.toWorld(part, *force.point) : world.state(part).centre;
        force.point = tidy(world.toLocal(whole, point));
        if (force.local) {
            force.force =
                rotate(rotation(world.state(part).angle - world.state(whole).angle), force.force);
        }
        while (std::ranges::count(world.def(whole).forces, force.name, &NamedForce::name) > 0) {
            force.name += "-2";
        }
        editor.apply(host::AddForce{whole, force});
    }
}

void takeJoints(host::Editor& editor, BodyId whole, BodyId part, const std::set<BodyId>& all) {
    const World& world = editor.world();
    for (const JointId joint : world.jointsOf(part)) {
        const JointDef def = world.def(joint);
        if ((all.contains(def.bodyA) && all.contains(def.bodyB)) ||
            std::holds_alternative<Gear>(def.kind)) {
            continue; // one between them goes with the part, and a gear follows its joints
        }
        for (const auto& [field, value, idle] : properties(world, joint)) {
            if (field.access == Access::Stored && value == Value(part)) {
                editor.set({joint, field.name}, whole);
            }
        }
    }
}

void takeMarks(const World& world, BodyId whole, BodyId part, host::Markup& markup) {
    for (host::Mark& mark : markup.marks) {
        if (mark.kind == host::Mark::Kind::Image && mark.points[0].body == part) {
            mark.angle += world.state(part).angle - world.state(whole).angle;
        }
        for (host::Perch& point : mark.points) {
            if (point.body == part) {
                point = {whole, tidy(world.toLocal(whole, world.toWorld(part, point.local)))};
            }
        }
    }
}

} // namespace

void merge(host::Editor& editor, const std::vector<BodyId>& bodies) {
    if (bodies.size() < 2) {
        throw Error("Select two bodies or more to merge.");
    }
    const World& world = editor.world();
    const BodyId whole = bodies.front();
    const std::vector parts(bodies.begin() + 1, bodies.end());
    const std::set all(bodies.begin(), bodies.end());
    std::vector<ShapeDef> shapes;
    for (const BodyId body : bodies) {
        std::ranges::copy(shapesWithin(world, whole, body), std::back_inserter(shapes));
    }
    const std::vector<host::SetValue> totals = totalsOf(world, bodies);
    editor.edit("Merge", [&] {
        // The start must have them as they lie now, or its joints would be fitted to another shape.
        if (world.stepCount() > 0) {
            for (const BodyId body : bodies) {
                editor.keepPlaces(mechanismOf(world, body).bodies);
            }
        }
        for (const BodyId part : parts) {
            takeForces(editor, whole, part);
            takeJoints(editor, whole, part, all);
        }
        editor.editMarkup("Merge", [&](host::Markup& markup) {
            for (const BodyId part : parts) {
                takeMarks(world, whole, part, markup);
            }
        });
        editor.remove({parts});
        editor.setShapes(whole, shapes);
        editor.set(totals);
    });
}

} // namespace fulcrum::sketch
