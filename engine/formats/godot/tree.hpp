// A scene's nodes, with the scenes that it instances or inherits put in their places.
#pragma once

#include "godot/project.hpp"

namespace fulcrum::formats::godot {

/// What a node's type makes it, to the import.
enum class Role : std::uint8_t {
    Plain, ///< it has no place, so its children start afresh
    Frame, ///< it only places its children
    Control,
    Other, ///< it has a place, and does something that is not carried over
    RigidBody,
    StaticBody,
    KinematicBody,
    Area,
    TileMap,
    Shape,
    Joint,
    Sprite,
};

struct Node {
    std::string name{};
    std::string type{};
    Role role = Role::Frame;
    std::size_t index = 0; ///< in the tree's order
    std::size_t depth = 0;
    Node* parent = nullptr;
    std::vector<Node*> children{};
    std::map<std::string_view, Node*> childrenByName{};
    /// Its entries in each file. A later one overrides those before it.
    std::vector<const Section*> sections{};
    const Section* own = nullptr; ///< the one in the opened file
    bool instanced = false;       ///< it is the root of a scene that another instances

    const Node* carrier = nullptr; ///< its parent, if it moves with that
    Affine local{};
    Affine placed{};  ///< in the world, as the editor shows it
    Affine settled{}; ///< the same, once moving bodies have lost their scales
    double turn = 0;  ///< the sum of the rotations down to it, which a mirror reverses

    /// A script's variables are saved among its properties, so ask only for those of its type.
    Variant operator[](std::string_view key) const;
    /// From the root, which is ".".
    [[nodiscard]] std::string path() const;
    /// For the report, such as `Sprite2D "Car/Body"`.
    [[nodiscard]] std::string label() const;
    /// Follows a NodePath. Null if it leads nowhere.
    [[nodiscard]] const Node* find(std::string_view path) const;
};

/// Of the entries of all a scene's nodes, and again of their shapes, counted for each instance.
inline constexpr std::size_t mostBytesOfNodes = 100'000'000;

class Tree {
public:
    /// Throws Refusal for a scene that holds itself or is too large.
    Tree(const Document& scene, int version, Project& project, const SceneLimits& limits,
         Import& import);
    Tree(Tree&&) = delete;

    /// Each before its children.
    [[nodiscard]] const std::vector<Node*>& nodes() const { return order_; }

private:
    void instantiate(const Document& scene, Node& root);
    void apply(const Document& scene, const Section& section, Node& node);

    const Document* scene_;
    Project* project_;
    Import* import_;
    std::deque<Node> store_;
    std::vector<Node*> order_;
};

/// Of a RigidBody2D.
BodyType modeOf(const Node& body, int version);

} // namespace fulcrum::formats::godot
