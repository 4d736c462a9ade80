// What the tests of Godot's scenes share.
#pragma once

#include "engine/io/io_support.hpp"

#include <fulcrum/fulcrum.hpp>

#include <fmt/core.h>

namespace fulcrum::godot_test {

using namespace io_test;

/// A project with no damping, and a gravity of 10 m/s².
class Game {
public:
    Game() {
        settle("2d/default_gravity=1000\n2d/default_linear_damp=0\n2d/default_angular_damp=0");
    }

    void settle(std::string_view physics) const {
        put("project.godot", fmt::format("; Settings\nconfig_version=4\n[physics]\n{}\n", physics));
    }

    void put(std::string_view name, std::string_view text) const {
        std::filesystem::create_directories((folder / name).parent_path());
        std::ofstream(folder / name, std::ios::binary) << text;
    }

    /// As much of a PNG file as gives its size.
    void putImage(std::string_view name, char width, char height) const {
        using namespace std::string_literals;
        put(name, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0"s + width + "\0\0\0"s + height +
                      "\x08\x06\0\0\0crc!\0\0\0\0IDAT"s);
    }

    [[nodiscard]] LoadedScene open(std::string_view text, const LoadOptions& options = {}) const {
        put("level.tscn", text);
        return loadScene(folder / "level.tscn", options);
    }

    Folder folder;
};

/// A scene of Godot 4 with a root and some resources: a circle "ball" and a square "box".
inline std::string four(std::string_view nodes, std::string_view resources = "") {
    return fmt::format(R"([gd_scene format=3]
{}
[sub_resource type="CircleShape2D" id="ball"]
radius = 50.0

[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(100, 100)

[node name="Level" type="Node2D"]
{})",
                       resources, nodes);
}

/// The same for Godot 3, in which they are 1 and 2.
inline std::string three(std::string_view nodes, std::string_view resources = "") {
    return fmt::format(R"([gd_scene format=2]
{}
[sub_resource type="CircleShape2D" id=1]
radius = 50.0

[sub_resource type="RectangleShape2D" id=2]
extents = Vector2( 50, 50 )

[node name="Level" type="Node2D"]
{})",
                       resources, nodes);
}

inline std::string node(std::string_view name, std::string_view type, std::string_view lines = "",
                        std::string_view parent = ".") {
    return fmt::format("\n[node name=\"{}\" type=\"{}\" parent=\"{}\"]\n{}{}", name, type, parent,
                       lines, lines.empty() ? "" : "\n");
}

/// A child of the root, with one shape.
inline std::string solid(std::string_view name, std::string_view type, std::string_view shape,
                         std::string_view lines = "") {
    return node(name, type, lines) +
           node("Shape", "CollisionShape2D", fmt::format("shape = SubResource({})", shape), name);
}

inline std::string tie(std::string_view name, std::string_view type, std::string_view lines = "") {
    return node(name, type,
                fmt::format("node_a = NodePath(\"../A\")\nnode_b = NodePath(\"../B\"){}{}",
                            lines.empty() ? "" : "\n", lines));
}

inline BodyDef bodyNamed(const World& world, std::string_view name) {
    REQUIRE(world.findBody(name));
    return world.def(*world.findBody(name));
}

inline bool isAt(Vec2 got, Vec2 wanted) {
    UNSCOPED_INFO("got " << got.x << ", " << got.y);
    return length(got - wanted) < 1e-5;
}

/// At a point in Godot's pixels.
inline bool isSolid(const World& world, Vec2 pixel) {
    return std::ranges::any_of(world.bodies(), [&](BodyId body) {
        return std::ranges::any_of(world.shapes(body), [&](const ShapeDef& shape) {
            return encloses(outlineOf(shape), world.toLocal(body, {pixel.x / 100, -pixel.y / 100}));
        });
    });
}

inline void runFor(World& world, double seconds) {
    while (world.time() < seconds) {
        world.step();
    }
}

} // namespace fulcrum::godot_test
