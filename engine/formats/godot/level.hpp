// A scene as it is imported, with what each thing was made from.
#pragma once

#include "godot/figure.hpp"

namespace fulcrum::formats::godot {

/// With more sorts of shape than this, they are not compared pair by pair.
inline constexpr std::size_t mostSorts = 1000;

/// What the project sets for every scene, in Godot's units.
struct Rules {
    double step = 1.0 / 60;
    double linearDamp = 0.1;
    double angularDamp = 1;
    double bias = 0.2; ///< of a joint that gives none
    /// A spring's damping acts anew on every second pass of Godot's solver.
    double springPasses = 1;
};

struct ShapeSource {
    const Node* node = nullptr;  ///< a collision shape, a collision polygon or a tile map
    const Node* owner = nullptr; ///< the body, area or tile map whose layers and material it has
    bool alone = true;           ///< the node made no other
};

struct Body {
    const Node* node = nullptr;
    Affine frame{}; ///< rigid, and in Godot's units
    BodyDef def{};  ///< until it is added. The friction of a rough shape is below 0, as Godot's is.
    std::vector<ShapeSource> sources{}; ///< for each shape
    std::vector<Lump> lumps{};
    BodyId id{};
};

struct Joint {
    const Node* node = nullptr;
    JointId id{};
};

/// A sprite before it has its body's handle.
struct Picture {
    Sprite sprite{};
    const Body* body = nullptr;
    double depth = 0;
    std::size_t node = 0; ///< at one depth, they are drawn in the tree's order
};

/// How a node is drawn, which it takes in part from its parent.
struct Look {
    bool shown = true;
    bool onScreen = false; ///< it keeps its place in the window, and has none in the world
    bool smooth = true;
    double depth = 0;
};

struct Level {
    /// Throws Error, or Refusal.
    Level(std::shared_ptr<const Document> document, Project files, const LoadOptions& options,
          bool withPictures);

    std::shared_ptr<const Document> scene;
    Project project;
    SceneLimits limits;
    Units units;
    int version;
    bool pictured;
    Import import;
    Tree tree;
    Rules rules{};
    std::vector<Look> looks{};    ///< by node
    std::vector<Body*> bearers{}; ///< by node: the body that it is, or moves with
    std::deque<Body> bodies{};
    std::vector<Joint> joints{};
    std::vector<Picture> pictures{};
    std::uint32_t borrowedBits = 0; ///< of layers and masks: see reconcileLayers
    std::size_t vertices = 0;

    /// Runs `carry`. If it throws Error, the node is reported as left out.
    void attempt(const Node& node, const std::function<void()>& carry);
    void report(const Node& node, std::string_view reason) { import.report(node.label(), reason); }
    [[noreturn]] void refuse(std::string_view cause) const;
    /// Counts toward the limit on all the level's outlines.
    void spend(std::size_t moreVertices);
    /// Refuses one that is too long, and spends its vertices.
    void checkOutline(const Node& node, const Figure& figure);
    /// The body that a node itself became, if any.
    [[nodiscard]] const Body* bodyOf(const Node* node) const;
};

// The stages of an import, in order.
void readLooks(Level& level);
void readBodies(Level& level);
/// Godot asks that one mask meets the other's layers, and Fulcrum that both do. Where that
/// matters, a bit that no layer uses is borrowed for the answer that is lacking.
void reconcileLayers(Level& level);
/// Sets the world's rules for mixing, and makes every friction positive.
void reconcileMaterials(Level& level);
void addBodies(Level& level);
void addJoints(Level& level);
void addSprites(Level& level);
void reportOmissions(Level& level);

/// Gives `body` the shapes and pictures of a tile map, and `model` to each where it has no say.
void readTiles(Level& level, const Node& map, Body& body, const ShapeDef& model);
/// Sets the friction and restitution that a PhysicsMaterial gives.
void readMaterial(Level& level, const Node& node, const Variant& reference, ShapeDef& shape);
/// Whether a node's type has `constant_linear_velocity`.
inline bool canBeBelt(const Node& node) {
    return node.role == Role::StaticBody || node.type == "AnimatableBody2D";
}
inline bool hasMaterial(const Node& node) {
    return node.role == Role::RigidBody || canBeBelt(node);
}
/// The way that a body's `constant_linear_velocity` must point to carry things to the right.
inline Vec2 beltDirectionOf(const Node& body) {
    return normalised(body.settled.x.x < 0 ? -body.settled.x : body.settled.x);
}
/// A part of a texture, whose centre and axes lie at `place` in a body's frame.
Sprite spriteOf(const Level& level, const Node& node, const Texture& texture, const Affine& place);

/// The scene's text with the values of `tuned`.
Rewritten rewrite(Level& opened, const World& tuned);

} // namespace fulcrum::formats::godot
