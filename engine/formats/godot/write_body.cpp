// A body's own fields, and those of its shapes that Godot keeps on the body.
#include "godot/writer.hpp"

namespace fulcrum::formats::godot {
namespace {

void writeType(Writer& writer, const Body& body, const BodyDef& def) {
    const Node& node = *body.node;
    SceneEdits& edits = writer.edits;
    const bool dynamic = def.type == BodyType::Dynamic;
    if (writer.level.version == 3) {
        if (writer.claim(body.id, {"type", "fixedRotation"})) {
            const int moving = def.fixedRotation ? 2 : 0;
            edits.setWhole(node, "mode", dynamic ? moving : def.type == BodyType::Static ? 1 : 3);
        }
        return;
    }
    if (writer.claim(body.id, {"fixedRotation"})) {
        edits.setFlag(node, "lock_rotation", def.fixedRotation);
    }
    if (writer.claim(body.id, {"type"})) {
        edits.setFlag(node, "freeze", !dynamic);
        if (!dynamic) {
            edits.setWhole(node, "freeze_mode", def.type == BodyType::Kinematic ? 1 : 0);
        }
        if (node.type == "PhysicalBone2D") {
            edits.setFlag(node, "simulate_physics", true);
        }
    }
}

/// Godot 4 adds a body's damping to the project's, unless it is told to replace that.
void writeDamping(Writer& writer, const Node& node, const std::string& key, double total,
                  double projects) {
    if (writer.level.version == 3) {
        writer.edits.setReal(node, key, total, -1);
        return;
    }
    const bool replaces = node[key + "_mode"].whole() == 1 || total < projects;
    writer.edits.setWhole(node, key + "_mode", replaces ? 1 : 0);
    writer.edits.setReal(node, key, replaces ? total : total - projects);
}

void writeMass(Writer& writer, const Body& body, BodyId tuned, const BodyDef& def) {
    const Node& node = *body.node;
    const Units units = writer.level.units;
    const BodyState state = writer.differences.tuned().state(tuned);
    if (def.mass.value_or(state.mass) > 0 && writer.claim(body.id, {"mass"})) {
        writer.edits.setReal(node, "mass", def.mass.value_or(state.mass), 1);
    }
    if (writer.level.version == 3) {
        return;
    }
    const double inertia = def.customInertia.value_or(state.inertia);
    if (inertia > 0 && writer.claim(body.id, {"customInertia"})) {
        writer.edits.setReal(node, "inertia", inertia * units.pixels * units.pixels);
    }
    if (writer.claim(body.id, {"customCentre"})) {
        const Vec2 centre = def.customCentre.value_or(state.pose.toLocal(state.centre));
        writer.edits.setWhole(node, "center_of_mass_mode", 1);
        writer.edits.setVector(node, "center_of_mass", units.toPixels(centre));
    }
}

void writeRigidBody(Writer& writer, const Body& body, BodyId tuned) {
    const Node& node = *body.node;
    const BodyDef def = writer.differences.tuned().def(tuned);
    const Units units = writer.level.units;
    const bool three = writer.level.version == 3;
    SceneEdits& edits = writer.edits;
    const auto changed = [&](std::string_view field) { return writer.claim(body.id, {field}); };
    writeType(writer, body, def);
    writeMass(writer, body, tuned, def);
    if (changed("gravityScale")) {
        edits.setReal(node, "gravity_scale", def.gravityScale, 1);
    }
    if (changed("bullet")) {
        edits.set(node, "continuous_cd", def.bullet ? "1" : "0");
    }
    if (changed("awake")) {
        edits.setFlag(node, "sleeping", !def.awake);
    }
    if (changed("canSleep")) {
        edits.setFlag(node, "can_sleep", def.canSleep, true);
    }
    if (def.type == BodyType::Dynamic && changed("velocity")) {
        edits.setVector(node, "linear_velocity", units.toPixels(def.velocity));
    }
    if (changed("linearDamping")) {
        writeDamping(writer, node, "linear_damp", def.linearDamping, writer.level.rules.linearDamp);
    }
    if (def.type == BodyType::Dynamic && changed("angularVelocity")) {
        edits.setReal(node, "angular_velocity", -def.angularVelocity);
    }
    if (changed("angularDamping")) {
        writeDamping(writer, node, "angular_damp", def.angularDamping,
                     writer.level.rules.angularDamp);
    }
    if (changed("force")) {
        edits.setVector(node, three ? "applied_force" : "constant_force",
                        units.toPixels(def.force));
    }
    if (changed("torque")) {
        edits.setReal(node, three ? "applied_torque" : "constant_torque",
                      -def.torque * units.pixels * units.pixels);
    }
}

void writeMaterial(Writer& writer, const Node& owner, const std::string& key, double value) {
    if (owner.role == Role::TileMap) {
        writer.edits.set(owner, "collision_" + key, Style::real(value));
    } else if (writer.level.version == 3 && owner[key] &&
               !owner["physics_material_override"]) { // as Godot 3.0 saves it
        writer.edits.set(owner, key, Style::real(value));
    } else {
        writer.edits.alter(owner, "physics_material_override", "PhysicsMaterial",
                           {{key, Style::real(value)}});
    }
}

void writeSurface(Writer& writer, const Node& owner, std::string_view field, double value) {
    if (field == "friction" || field == "restitution") {
        writeMaterial(writer, owner, field == "friction" ? "friction" : "bounce", value);
    } else if (field == "surfaceSpeed") {
        const Vec2 along = beltDirectionOf(owner);
        const Vec2 old = owner["constant_linear_velocity"].vector();
        writer.edits.setVector(owner, "constant_linear_velocity",
                               old + (value * writer.level.units.pixels - dot(old, along)) * along);
    } else {
        const std::string_view key = field == "layers" ? "collision_layer" : "collision_mask";
        const std::uint32_t borrowed = writer.level.borrowedBits;
        const auto old = static_cast<std::uint32_t>(owner[key].whole(1));
        const std::uint32_t bits =
            (static_cast<std::uint32_t>(value) & ~borrowed) | (old & borrowed);
        if (bits != old) {
            writer.edits.set(owner, key, std::to_string(bits));
        }
    }
}

/// Why the file cannot take a field for a node, or nothing.
std::string obstacleTo(Level& level, const Node& owner, std::string_view field) {
    if (owner.role == Role::TileMap && level.version == 4) {
        return "it belongs to the TileSet, so set it there";
    }
    const bool material = field == "friction" || field == "restitution";
    const bool has = material ? hasMaterial(owner) || owner.role == Role::TileMap
                              : field != "surfaceSpeed" || canBeBelt(owner);
    if (!has) {
        return "a " + owner.type + " has no such property";
    }
    try {
        level.project.resource(material ? owner["physics_material_override"] : Variant{});
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// Godot has one material, and one set of layers, for all a body's shapes.
void writeSurfaces(Writer& writer, const Body& body, std::string_view field) {
    const bool filter = field == "layers" || field == "masks";
    std::map<std::size_t, SharedValue> wishes;
    for (std::uint32_t i = 0; i < body.sources.size(); ++i) {
        const ShapeId shape{body.id, i};
        const Difference* difference = writer.differences.find(shape, field);
        const Node& owner = *body.sources[i].owner;
        if (difference != nullptr && owner.role == Role::Area && !filter) {
            writer.differences.claim(shape, field); // it does nothing for a sensor, there or here
        } else if (difference != nullptr) {
            wishes[owner.index].want(shape, field, numberText(std::get<double>(difference->after)));
        }
    }
    for (const auto& [index, wish] : wishes) {
        const Node& owner = *writer.level.tree.nodes()[index];
        if (const std::string why = obstacleTo(writer.level, owner, field); !why.empty()) {
            wish.leave(writer.differences, why);
        } else if (const auto text = wish.settle(writer.differences, owner.label())) {
            writeSurface(writer, owner, field, numberFrom<double>(*text).value_or(0));
        }
    }
}

} // namespace

void writeBody(Writer& writer, const Body& body) {
    const std::optional<BodyId> tuned = writer.differences.tunedOf(body.id);
    if (!tuned) {
        return;
    }
    if (body.node->role == Role::RigidBody) {
        writeRigidBody(writer, body, *tuned);
    } else {
        writer.differences.leave(body.id, "type", "change the node's type in Godot");
    }
    for (const char* field : {"layers", "masks", "friction", "restitution", "surfaceSpeed"}) {
        writeSurfaces(writer, body, field);
    }
}

} // namespace fulcrum::formats::godot
