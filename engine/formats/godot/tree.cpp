#include "godot/tree.hpp"

#include <fmt/core.h>

#include <ranges>

namespace fulcrum::formats::godot {
namespace {

constexpr std::size_t mostNodes = 500'000;
constexpr std::size_t deepestNode = 1000;

Role roleOf(const Node& node) {
    using enum Role;
    static const std::map<std::string_view, Role> roles{
        {"", Frame}, // an instance whose scene could not be read
        {"Node2D", Frame},
        {"Position2D", Frame},
        {"Marker2D", Frame},
        {"YSort", Frame},
        {"Skeleton2D", Frame},
        {"Bone2D", Frame},
        {"CanvasGroup", Frame},
        {"RigidBody2D", RigidBody},
        {"PhysicalBone2D", RigidBody},
        {"RigidDynamicBody2D", RigidBody}, // its name in the previews of 4.0
        {"StaticBody2D", StaticBody},
        {"KinematicBody2D", KinematicBody},
        {"CharacterBody2D", KinematicBody},
        {"AnimatableBody2D", KinematicBody},
        {"Area2D", Area},
        {"TileMap", TileMap},
        {"TileMapLayer", TileMap},
        {"CollisionShape2D", Shape},
        {"CollisionPolygon2D", Shape},
        {"PinJoint2D", Joint},
        {"GrooveJoint2D", Joint},
        {"DampedSpringJoint2D", Joint},
        {"Sprite", Sprite},
        {"Sprite2D", Sprite},
        {"AnimatedSprite", Sprite},
        {"AnimatedSprite2D", Sprite},
        {"ParallaxLayer", Other},
        {"TouchScreenButton", Other},
        {"CanvasModulate", Other},
        {"BackBufferCopy", Other},
        {"NavigationPolygonInstance", Other}};
    if (const auto found = roles.find(node.type); found != roles.end()) {
        return found->second;
    }
    for (const char* ending : {"Control", "Container", "Rect", "Panel", "Label", "Button"}) {
        if (node.type.ends_with(ending)) {
            return Control;
        }
    }
    return node.type.ends_with("2D") ? Other : Plain;
}

/// Its anchors are shares of a window whose size only the game knows, and are taken as 0.
Affine controlPlace(const Node& node) {
    const auto either = [&](const char* four, const char* three) {
        return node[four] ? node[four] : node[three];
    };
    const Vec2 corner{either("offset_left", "margin_left").number(),
                      either("offset_top", "margin_top").number()};
    const Vec2 pivot = either("pivot_offset", "rect_pivot_offset").vector();
    const Vec2 scale = either("scale", "rect_scale").vector({1, 1});
    const double angle = node["rotation"].number(radians(node["rect_rotation"].number()));
    return rigidAt(corner + pivot, angle) * Affine{{scale.x, 0}, {0, scale.y}} * shiftBy(-pivot);
}

Affine nodePlace(const Node& node, int version) {
    const double angle = node["rotation"].number();
    const double skew = version == 4 ? node["skew"].number() : 0;
    const Vec2 scale = node["scale"].vector({1, 1});
    return {scale.x * rigidAt({}, angle).x, scale.y * rigidAt({}, angle + skew).y,
            node["position"].vector()};
}

void placeNode(Node& node, int version) {
    if (node.role == Role::Plain) {
        return;
    }
    node.local = node.role == Role::Control ? controlPlace(node) : nodePlace(node, version);
    node.placed = node.settled = node.local;
    node.turn = node["rotation"].number();
    if (node.parent != nullptr && node.parent->role != Role::Plain && !node["top_level"].flag()) {
        node.carrier = node.parent;
        node.placed = node.carrier->placed * node.local;
        node.settled = node.carrier->settled * node.local;
        node.turn =
            node.carrier->turn + (node.carrier->placed.determinant() < 0 ? -node.turn : node.turn);
    }
    if (node.role == Role::RigidBody && modeOf(node, version) == BodyType::Dynamic) {
        node.settled = rigidAt(node.placed.origin, nearestTurn(angleOf(node.placed.x), node.turn));
    }
}

/// Measures what a scene would grow to, before any of it is made.
class Survey {
public:
    struct Size {
        std::size_t nodes = 0;
        std::size_t bytes = 0;
        std::size_t depth = 0; ///< of instances within instances
    };

    Survey(Project& project, const SceneLimits& limits) : project_(&project), limits_(limits) {}

    Size of(const Document& scene) {
        if (const auto known = sizes_.find(&scene); known != sizes_.end()) {
            return known->second;
        }
        open_.push_back(&scene);
        Size size;
        for (const Section& section : scene.sections()) {
            if (section.tag != "node") {
                continue;
            }
            const Size inner = ofInstance(scene, section);
            size = {size.nodes + std::max<std::size_t>(1, inner.nodes),
                    size.bytes + inner.bytes + section.source.size(),
                    std::max(size.depth, inner.depth + 1)};
            if (size.nodes > mostNodes) {
                refuse(scene, section,
                       fmt::format("with its instances, the scene has more than the limit of {} "
                                   "nodes",
                                   mostNodes));
            }
            if (size.bytes > mostBytesOfNodes) {
                refuse(scene, section,
                       fmt::format("with its instances, the scene's nodes take more than the limit "
                                   "of {} bytes",
                                   mostBytesOfNodes));
            }
            checkDepth(scene, section, size.depth);
        }
        open_.pop_back();
        if (size.nodes == 0) {
            throw Refusal(fmt::format("{}: the scene has no nodes", scene.file().string()));
        }
        return sizes_[&scene] = size;
    }

private:
    [[noreturn]] static void refuse(const Document& scene, const Section& section,
                                    std::string_view cause) {
        throw Refusal(fmt::format("{}: {}", scene.placeOf(section.source), cause));
    }

    void checkDepth(const Document& scene, const Section& section, std::size_t depth) const {
        if (depth > limits_.depth) {
            refuse(scene, section,
                   fmt::format("instances nest deeper than the limit of {}", limits_.depth));
        }
    }

    Size ofInstance(const Document& scene, const Section& section) {
        const Variant reference = section.attribute("instance");
        if (!reference) {
            return {};
        }
        const Document* inner = nullptr;
        try {
            inner = &project_->document(reference);
        } catch (const Error&) {
            return {}; // it is reported with its node
        }
        if (const auto first = std::ranges::find(open_, inner); first != open_.end()) {
            const auto name = [](const Document* each) { return each->file().filename().string(); };
            refuse(scene, section,
                   fmt::format("a scene holds itself, in a cycle: {} > {}",
                               joined(std::span(first, open_.end()), name, " > "), name(inner)));
        }
        checkDepth(scene, section, open_.size());
        return of(*inner);
    }

    Project* project_;
    SceneLimits limits_;
    std::vector<const Document*> open_;
    std::map<const Document*, Size> sizes_;
};

template <class AnyNode> AnyNode* follow(AnyNode* node, std::string_view path) {
    for (const auto part : std::views::split(path, '/')) {
        const std::string_view name(part.begin(), part.end());
        if (node == nullptr || name == ".") {
            continue;
        }
        const auto child = node->childrenByName.find(name);
        const bool known = child != node->childrenByName.end();
        node = name == ".." ? node->parent : known ? child->second : nullptr;
    }
    return path.empty() ? nullptr : node;
}

} // namespace

Variant Node::operator[](std::string_view key) const {
    for (const Section* section : std::views::reverse(sections)) {
        if (const Variant value = (*section)[key]; !value.source.empty()) {
            return value;
        }
    }
    return {};
}

std::string Node::path() const {
    std::vector<std::string_view> names;
    for (const Node* node = this; node->parent != nullptr; node = node->parent) {
        names.push_back(node->name);
    }
    std::ranges::reverse(names);
    return names.empty() ? "." : joined(names, std::identity{}, "/");
}

std::string Node::label() const {
    // A message shortens a long text from its end, which is where the node's own name is.
    constexpr std::size_t longest = 40;
    std::string shown = parent == nullptr ? name : path();
    if (shown.size() > longest && depth > 2) {
        shown = fmt::format(".../{}/{}", parent->name, name);
    }
    return fmt::format("{} {}", type.empty() ? "node" : type, cited(shown));
}

const Node* Node::find(std::string_view path) const { return follow(this, path); }

Tree::Tree(const Document& scene, int version, Project& project, const SceneLimits& limits,
           Import& import)
    : scene_(&scene), project_(&project), import_(&import), store_(1) {
    Survey(project, limits).of(scene);
    store_.front().name = scene.section("node").attribute("name").text();
    instantiate(scene, store_.front());
    for (std::vector<Node*> waiting{&store_.front()}; !waiting.empty();) {
        Node& node = *order_.emplace_back(waiting.back());
        waiting.pop_back();
        waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
        node.index = order_.size() - 1;
        node.role = roleOf(node);
        try {
            placeNode(node, version);
        } catch (const Error& error) {
            throw Refusal(
                fmt::format("{}: {}: {}", scene.file().string(), node.label(), error.what()));
        }
    }
}

void Tree::instantiate(const Document& scene, Node& root) {
    for (const Section& section : scene.sections()) {
        if (section.tag != "node") {
            continue;
        }
        const auto refuse = [&](std::string_view cause) {
            throw Refusal(fmt::format("{}: {}", scene.placeOf(section.source), cause));
        };
        const std::string name = section.attribute("name").text();
        const std::string under = section.attribute("parent").text();
        if (under.empty() != (&section == &scene.section("node"))) {
            refuse("the first node, and no other, must have no parent");
        }
        if (under.empty()) {
            apply(scene, section, root);
            continue;
        }
        Node* parent = follow(&root, under);
        const bool overrides = !section.attribute("type") && !section.attribute("instance") &&
                               !section.attribute("instance_placeholder");
        if (parent == nullptr || (overrides && !parent->childrenByName.contains(name))) {
            import_->report(
                fmt::format("node {}", cited(name)),
                fmt::format("left out: there is no node {}",
                            cited(parent == nullptr ? under : fmt::format("{}/{}", under, name))));
        } else if (overrides) {
            apply(scene, section, *parent->childrenByName.at(name));
        } else if (parent->depth == deepestNode) {
            refuse(fmt::format("nodes nest deeper than the limit of {}", deepestNode));
        } else {
            Node& node = store_.emplace_back(
                Node{.name = name, .depth = parent->depth + 1, .parent = parent});
            node.instanced = static_cast<bool>(section.attribute("instance"));
            parent->children.push_back(&node);
            parent->childrenByName.emplace(node.name, &node);
            apply(scene, section, node);
        }
    }
}

void Tree::apply(const Document& scene, const Section& section, Node& node) {
    if (const Variant reference = section.attribute("instance")) {
        try {
            instantiate(project_->document(reference), node);
        } catch (const Error& error) {
            import_->report(node.label(), fmt::format("left out: {}", error.what()));
        }
    } else if (section.attribute("instance_placeholder")) {
        import_->report(node.label(), "left out: it is a placeholder, which a script loads");
    } else if (const Variant type = section.attribute("type")) {
        node.type = type.text();
    }
    node.sections.push_back(&section);
    node.own = &scene == scene_ ? &section : node.own;
}

BodyType modeOf(const Node& body, int version) {
    if (version == 3) {
        const std::int64_t mode = body["mode"].whole();
        return mode == 1 ? BodyType::Static : mode == 3 ? BodyType::Kinematic : BodyType::Dynamic;
    }
    if (body.type == "PhysicalBone2D" && !body["simulate_physics"].flag()) {
        return BodyType::Static;
    }
    if (!body["freeze"].flag()) {
        return BodyType::Dynamic;
    }
    return body["freeze_mode"].whole() == 1 ? BodyType::Kinematic : BodyType::Static;
}

} // namespace fulcrum::formats::godot
