// Bodies and areas, with the shapes of their children.
#include "godot/level.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::formats::godot {
namespace {

bool isCollisionObject(const Node* node) {
    return node != nullptr && (node->role == Role::RigidBody || node->role == Role::StaticBody ||
                               node->role == Role::KinematicBody || node->role == Role::Area);
}

/// Whether `process_mode` takes it out of the physics.
bool isSwitchedOff(const Node& body) {
    constexpr std::int64_t disabled = 4;
    const Node* node = &body;
    while (node->parent != nullptr && (*node)["process_mode"].whole() == 0) {
        node = node->parent;
    }
    return (*node)["process_mode"].whole() == disabled && body["disable_mode"].whole() == 0;
}

double dampingOf(const Level& level, const Node& node, const std::string& key, double projects) {
    if (level.version == 3) {
        const double own = node[key].number(-1);
        return std::max(0.0, own < 0 ? projects : own);
    }
    return std::max(0.0, node[key].number() + (node[key + "_mode"].whole() == 1 ? 0 : projects));
}

void readMotion(Level& level, const Node& node, BodyDef& def) {
    const Units units = level.units;
    const bool three = level.version == 3;
    def.type = modeOf(node, level.version);
    def.fixedRotation = three ? node["mode"].whole() == 2 : node["lock_rotation"].flag();
    if (def.type == BodyType::Dynamic) {
        def.velocity = units.toMetres(node["linear_velocity"].vector());
        def.angularVelocity = def.fixedRotation ? 0 : 0 - node["angular_velocity"].number();
        def.awake = !node["sleeping"].flag() || !node["can_sleep"].flag(true);
    }
    def.linearDamping = dampingOf(level, node, "linear_damp", level.rules.linearDamp);
    def.angularDamping = dampingOf(level, node, "angular_damp", level.rules.angularDamp);
    def.gravityScale = node["gravity_scale"].number(1);
    def.bullet = node["continuous_cd"].flag();
    def.canSleep = node["can_sleep"].flag(true);
    def.force = units.toMetres(node[three ? "applied_force" : "constant_force"].vector());
    def.torque = 0 - node[three ? "applied_torque" : "constant_torque"].number() /
                         (units.pixels * units.pixels);
    def.mass = node["mass"].number(1);
    if (node["custom_integrator"].flag()) {
        level.report(node,
                     "in the game its script applies gravity and damping; here the world does");
    }
}

/// A mirrored body that cannot move keeps its mirror in its shapes, and is not turned over for it.
double facingOf(const Node& node) {
    const Vec2 axis = node.settled.x;
    const bool backward = dot(axis, rigidAt({}, node.turn).x) < 0;
    const bool mirrored = node.settled.determinant() < 0;
    return nearestTurn(angleOf(mirrored && backward ? -axis : axis), node.turn);
}

Body& newBody(Level& level, const Node& node) {
    const double angle = facingOf(node);
    BodyDef def{.type = node.role == Role::KinematicBody ? BodyType::Kinematic : BodyType::Static,
                .position = level.units.toMetres(node.settled.origin),
                .angle = 0 - angle,
                .enabled = level.version == 3 || !isSwitchedOff(node)};
    if (node.role == Role::RigidBody) {
        readMotion(level, node, def);
    }
    return level.bodies.emplace_back(
        Body{.node = &node, .frame = rigidAt(node.settled.origin, angle), .def = std::move(def)});
}

/// Godot gives the surface one velocity. A belt's runs round it, and agrees along the top.
double beltSpeedOf(Level& level, const Node& node) {
    const Vec2 velocity = node["constant_linear_velocity"].vector();
    const Vec2 along = beltDirectionOf(node);
    if (std::abs(cross(along, velocity)) > 1e-3 * length(velocity)) {
        level.report(node,
                     "only the part of constant_linear_velocity along its top is carried over");
    }
    if (node["constant_angular_velocity"].number() != 0) {
        level.report(node, "constant_angular_velocity is not carried over");
    }
    return dot(velocity, along) / level.units.pixels;
}

/// What all the shapes of a body or an area have in common.
ShapeDef surfaceOf(Level& level, const Node& node) {
    const bool area = node.role == Role::Area;
    ShapeDef shape{.density = area ? 0.0 : 1.0,
                   .friction = 1,
                   .sensor = area,
                   .layers = static_cast<std::uint32_t>(node["collision_layer"].whole(1)),
                   .masks = static_cast<std::uint32_t>(node["collision_mask"].whole(1)),
                   .surfaceSpeed = canBeBelt(node) ? beltSpeedOf(level, node) : 0};
    if (level.version == 3 && hasMaterial(node)) { // as 3.0 saves them
        shape.friction = std::abs(node["friction"].number(1));
        shape.restitution = std::max(0.0, node["bounce"].number());
    }
    if (node.type == "PhysicalBone2D" && !node["simulate_physics"].flag()) {
        shape.layers = shape.masks = 0;
    }
    readMaterial(level, node, node["physics_material_override"], shape);
    return shape;
}

void readShape(Level& level, const Node& node, Body& body, ShapeDef model) {
    if (node["disabled"].flag()) {
        return;
    }
    const Figure figure = figureOf(node, level.project, level.version);
    level.checkOutline(node, figure);
    model.oneWay = node["one_way_collision"].flag() && !model.sensor;
    if (model.oneWay && node["one_way_collision_direction"].vector({0, 1}) != Vec2{0, 1}) {
        level.report(node, "one_way_collision_direction is not carried over: its top is solid");
    }
    // Not by way of the world, whose rounding would leave no offset exactly as it was typed.
    const Node& owner = *node.parent;
    const Split ownFrame(body.frame.inverse() * owner.settled);
    const Affine place = (&owner == body.node ? rigidAt({}, ownFrame.angle)
                                              : rigidAt(ownFrame.origin, ownFrame.angle)) *
                         ownFrame.stretch * node.local;
    const std::vector<ShapeDef> shapes = shapesOf(figure, place, model, level.units);
    std::ranges::for_each(shapes, convexParts); // throws for a bad outline, so only this is lost
    for (const ShapeDef& shape : shapes) {
        body.def.shapes.push_back(shape);
        body.sources.push_back({&node, &owner, shapes.size() == 1});
    }
    if (owner.role == Role::RigidBody) {
        std::ranges::copy(lumpsOf(figure, place), std::back_inserter(body.lumps));
    }
}

void readChildren(Level& level, const Node& owner, Body& body, const ShapeDef& model) {
    for (const Node* child : owner.children) {
        if (child->role == Role::Shape) {
            level.attempt(*child, [&] { readShape(level, *child, body, model); });
        }
    }
}

void reportOverrides(Level& level, const Node& area) {
    for (const char* key : {"space_override", "gravity_space_override",
                            "linear_damp_space_override", "angular_damp_space_override"}) {
        if (area[key].whole() != 0) {
            level.report(area, "it is only a sensor here: its gravity and damping are not applied");
        }
    }
}

void readNode(Level& level, const Node& node) {
    Body*& bearer = level.bearers[node.index];
    const bool riding = bearer != nullptr && bearer->def.type != BodyType::Static;
    if (node.role == Role::TileMap) {
        const bool lent = node["collision_use_parent"].flag() && isCollisionObject(node.carrier) &&
                          bearer != nullptr;
        if (lent) {
            readTiles(level, node, *bearer, surfaceOf(level, *node.carrier));
            return;
        }
        Body& body = newBody(level, node);
        level.attempt(node, [&] { readTiles(level, node, body, {}); });
        bearer = body.def.shapes.empty() ? bearer : &body;
    } else if (isCollisionObject(&node)) {
        const ShapeDef model = surfaceOf(level, node);
        // An area on a moving body goes along with it, as its sensor.
        if (node.role != Role::Area || !riding) {
            bearer = &newBody(level, node);
        }
        readChildren(level, node, *bearer, model);
        if (node.role == Role::Area) {
            reportOverrides(level, node);
        }
    } else if (node.role == Role::Shape && !isCollisionObject(node.parent)) {
        throw Error("its parent is no body or area, so Godot does not use it either");
    }
    if (riding && bearer->node == &node && bearer->def.type != BodyType::Dynamic) {
        level.report(node, "in the game it moves with the body above it; here it stays");
    }
}

/// Godot's own rule, which takes each shape for its bounding box and puts it at its origin.
/// The centre and the inertia are set only where the true ones differ, so that those stay live.
void weigh(const Level& level, Body& body, World& scales) {
    const Node& node = *body.node;
    double area = 0;
    Vec2 moment;
    for (const Lump& lump : body.lumps) {
        area += lump.area;
        moment += lump.area * lump.origin;
    }
    Vec2 centre = level.version == 4 && area > 0 ? moment / area : Vec2{};
    if (level.version == 4 && node["center_of_mass_mode"].whole() == 1) {
        centre = node["center_of_mass"].vector();
    }
    double spread = 0;
    for (const Lump& lump : body.lumps) {
        const Vec2 arm = lump.origin - centre;
        spread += area > 0 ? lump.area / area * (lump.spread + dot(arm, arm)) : 0;
    }
    const double given = level.version == 4 ? node["inertia"].number() : 0;
    const double inertia =
        (given > 0 ? given : *body.def.mass * spread) / (level.units.pixels * level.units.pixels);

    const BodyId sample = scales.add(BodyDef{.mass = body.def.mass, .shapes = body.def.shapes});
    const BodyState shaped = scales.state(sample);
    scales.remove(sample);
    constexpr double noise = 1e-9;
    if (length(shaped.centre - level.units.toMetres(centre)) > noise) {
        body.def.customCentre = level.units.toMetres(centre);
    }
    if (given > 0 || std::abs(shaped.inertia - inertia) > noise * inertia) {
        body.def.customInertia = inertia;
    }
}

/// A large map is several bodies, so that each can be saved.
void splitMap(Level& level, Body& map) {
    const auto most = static_cast<std::ptrdiff_t>(std::max<std::size_t>(1, level.limits.shapes));
    std::vector<ShapeDef> shapes = std::exchange(map.def.shapes, {});
    const std::vector<ShapeSource> sources = std::exchange(map.sources, {});
    const Body empty = map;
    for (std::ptrdiff_t first = 0; first < std::ssize(shapes); first += most) {
        const std::ptrdiff_t last = std::min(first + most, std::ssize(shapes));
        Body& piece = first == 0 ? map : level.bodies.emplace_back(empty);
        piece.def.shapes.assign(std::move_iterator(shapes.begin() + first),
                                std::move_iterator(shapes.begin() + last));
        piece.sources.assign(sources.begin() + first, sources.begin() + last);
    }
}

} // namespace

void readMaterial(Level& level, const Node& node, const Variant& reference, ShapeDef& shape) {
    try {
        const Resource material = level.project.resource(reference);
        const double friction = std::abs(material["friction"].number(shape.friction));
        const double bounce = std::max(0.0, material["bounce"].number(shape.restitution));
        const bool absorbent = material["absorbent"].flag();
        shape.friction = material["rough"].flag() ? -friction : friction;
        shape.restitution = absorbent ? 0 : bounce;
        if (absorbent && bounce > 0) {
            level.report(node, "its material is absorbent, but here takes no bounce from others");
        }
    } catch (const Error& error) {
        level.report(node, fmt::format("its material is left out: {}", error.what()));
    }
}

void readBodies(Level& level) {
    level.bearers.resize(level.tree.nodes().size());
    for (const Node* node : level.tree.nodes()) {
        if (node->carrier != nullptr) {
            level.bearers[node->index] = level.bearers[node->carrier->index];
        }
        level.attempt(*node, [&] { readNode(level, *node); });
    }
    for (std::size_t i = 0; i < level.bodies.size(); ++i) {
        if (Body& body = level.bodies[i]; body.def.shapes.size() > level.limits.shapes) {
            if (body.node->role != Role::TileMap) {
                level.refuse(fmt::format("{} has more than the limit of {} shapes",
                                         body.node->label(), level.limits.shapes));
            }
            splitMap(level, body);
        }
    }
    if (level.bodies.size() > level.limits.bodies) {
        level.refuse(fmt::format("it has more than the limit of {} bodies", level.limits.bodies));
    }
}

void addBodies(Level& level) {
    World scales;
    for (Body& body : level.bodies) {
        if (body.node->role == Role::TileMap && body.def.shapes.empty()) {
            continue;
        }
        level.attempt(*body.node, [&] {
            if (body.node->role == Role::RigidBody) {
                weigh(level, body, scales);
            }
            body.def.name = level.import.freshName(body.node->name);
            body.id = level.import.world().add(std::exchange(body.def, {}));
        });
    }
}

} // namespace fulcrum::formats::godot
