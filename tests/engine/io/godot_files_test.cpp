// Godot's files: syntax, instances, projects and limits.
#include "engine/io/godot_support.hpp"

#include <fulcrum/projects.hpp>

namespace fulcrum::godot_test {
namespace {

std::string instancesOf(std::string_view file, int count) {
    std::string nodes;
    for (int i = 0; i < count; ++i) {
        nodes += fmt::format("[node name=\"N{}\" parent=\".\" instance=ExtResource(\"1\")]\n", i);
    }
    return four(nodes, fmt::format("[ext_resource path=\"res://{}\" id=\"1\"]", file));
}

} // namespace

TEST_CASE("Instances and inherited scenes take their overrides", "[godot]") {
    const Game game;
    game.put("parts/soft.tres",
             "[gd_resource type=\"PhysicsMaterial\" format=3]\n[resource]\nbounce = 0.5");
    game.put("parts/ball.tscn", R"([gd_scene format=3]
[ext_resource type="PhysicsMaterial" path="soft.tres" id="1"]
[sub_resource type="CircleShape2D" id="ball"]
radius = 20.0
[node name="Ball" type="RigidBody2D"]
mass = 2.0
physics_material_override = ExtResource("1")
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("ball")
)");
    game.put("parts/heavy.tscn", R"([gd_scene format=3]
[ext_resource type="PackedScene" path="res://parts/ball.tscn" id="1"]
[node name="Heavy" instance=ExtResource("1")]
mass = 9.0
)");
    const LoadedScene scene =
        game.open(four(R"(
[node name="A" parent="." instance=ExtResource("1")]
[node name="B" parent="." groups=[
"a ] group",
] instance=ExtResource("2")]
text = "two
[node name=\"lines\"]"
table = Dictionary[String, Array]({ "a": Array[int]([1, 2]), &"b": null }) ; a remark
physics_material_override = null
script = ExtResource("4")
[node name="Shape" parent="B" index="0"]
shape = SubResource("ball")
[node name="Lost" parent="." instance=ExtResource("3")]
[node name="Mover" type="AnimationPlayer" parent="."]
)",
                       R"([ext_resource type="PackedScene" path="res://parts/ball.tscn" id="1"]
[ext_resource type="PackedScene" path="res://parts/heavy.tscn" id="2"]
[ext_resource type="PackedScene" path="res://gone.tscn" id="3"]
[ext_resource type="Script" path="res://b.gd" id="4"])"));
    CHECK(scene.world.counts().bodies == 2);
    CHECK(number(scene.world, "A.mass") == 2);
    CHECK(number(scene.world, "A.radius") == 0.2);
    CHECK(number(scene.world, "A.restitution") == 0.5);
    CHECK(number(scene.world, "B.mass") == 9);
    CHECK(number(scene.world, "B.radius") == 0.5);
    CHECK(number(scene.world, "B.restitution") == 0);
    CHECK(scene.parts == std::vector{game.folder / "project.godot", game.folder / "parts/ball.tscn",
                                     game.folder / "parts/heavy.tscn",
                                     game.folder / "parts/soft.tres"});
    CHECK_THAT(joined(scene.warnings),
               Contains("\"Lost\": left out: \"res://gone.tscn\" is missing") &&
                   Contains("\"res://b.gd\": not run, on \"B\"") &&
                   Contains("AnimationPlayer \"Mover\""));
}

TEST_CASE("A scene opens without its project", "[godot]") {
    const Game game;
    std::filesystem::remove(game.folder / "project.godot");
    game.put("a/ball.tscn", four(node("Ball", "RigidBody2D")));
    game.put("b/level.tscn", instancesOf("a/ball.tscn", 2));
    const LoadedScene scene = loadScene(game.folder / "b/level.tscn");
    CHECK(scene.world.counts().bodies == 2);
    CHECK_THAT(joined(scene.warnings), Contains("Godot's defaults"));
}

TEST_CASE("A mangled Godot file is refused with its place", "[godot]") {
    const Game game;
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"[gd_scene format=3]\n[node name=\"A", "level.tscn:2: a string is never closed"},
        {"[gd_scene format=3]\n[node name=\"A\"", "level.tscn:2: expected a key"},
        {four("a = [1, (2]"), "expected \")\", not \"]\""},
        {four("a = Vector2(1, 2"), "is never closed"},
        {four("<<<<<<< HEAD\na = 1"), "level.tscn:10: expected a key"},
        {four("a = " + std::string(9000, '[')), "deeper than the limit of 64"},
        {four("position = Vector2(nan, 0)"), "position must be a finite number"},
        {four("[node name=\"Second\" type=\"Node\"]"), "must have no parent"},
        {"[gd_scene format=3]", "no nodes"},
        {"[gd_scene format=1]", "format 1"},
        {"[gd_resource type=\"TileSet\"]", "a Godot resource"},
        {"RSRC", "binary"},
    }));
    CHECK_THROWS_WITH(game.open(text), Contains(cause));
}

TEST_CASE("A Godot body with a bad value is left out, and named", "[godot]") {
    const Game game;
    const char* lines = GENERATE("mass = 0.0", "mass = \"heavy\"", "collision_mask = 1.5",
                                 "center_of_mass_mode = 1\ncenter_of_mass = Vector2(1e300, 0)");
    const LoadedScene scene = game.open(four(solid("A", "RigidBody2D", "\"ball\"", lines) +
                                             node("B", "RigidBody2D") + tie("J", "PinJoint2D")));
    CHECK(scene.world.counts().bodies == 1);
    CHECK_THAT(joined(scene.warnings), Contains("\"A\": left out") && Contains("\"J\": left out"));
}

TEST_CASE("Cycles and floods of instances are refused", "[godot]") {
    const Game game;
    game.put("other.tscn", instancesOf("level.tscn", 1));
    CHECK_THROWS_WITH(game.open(instancesOf("other.tscn", 1)),
                      Contains("cycle: other.tscn > level.tscn > other.tscn"));
    game.put("0.tscn", four(""));
    game.put("deep0.tscn", four(""));
    for (int i = 1; i < 70; ++i) {
        game.put(fmt::format("{}.tscn", i), instancesOf(fmt::format("{}.tscn", i - 1), 10));
        game.put(fmt::format("deep{}.tscn", i), instancesOf(fmt::format("deep{}.tscn", i - 1), 1));
    }
    CHECK_THROWS_WITH(game.open(instancesOf("30.tscn", 1)), Contains("limit of 500000 nodes"));
    CHECK_THROWS_WITH(game.open(instancesOf("deep69.tscn", 1)), Contains("limit of 64"));
    game.put("0.tscn", four("text = \"" + std::string(100'000, 'a') + "\""));
    CHECK_THROWS_WITH(game.open(instancesOf("3.tscn", 2)), Contains("limit of 100000000 bytes"));
    game.put("0.tscn", four("a = ("));
    CHECK_THROWS_WITH(game.open(instancesOf("0.tscn", 1)), Contains("0.tscn:10"));
    CHECK_THROWS_WITH(game.open(four(node("A", "RigidBody2D") + node("B", "RigidBody2D")),
                                {.limits = {.bodies = 1}}),
                      Contains("limit of 1 bodies"));
}

TEST_CASE("A Godot project lists its scenes, the main one first", "[godot]") {
    const Game game;
    for (const char* name :
         {"a.tscn", "z/b.tscn", ".godot/c.tscn", "old/d.tscn", "old/.gdignore"}) {
        game.put(name, "[gd_scene format=3]");
    }
    game.put("z/main.tscn", "[gd_scene format=3 uid=\"uid://abc\"]");
    const std::vector scenes{game.folder / "z/main.tscn", game.folder / "a.tscn",
                             game.folder / "z/b.tscn"};
    game.settle(fmt::format("[application]\nrun/main_scene=\"{}\"",
                            GENERATE("res://z/main.tscn", "uid://abc")));
    CHECK(scenesOfProject(game.folder / "") == scenes);
    CHECK(scenesOfProject(game.folder / "project.godot") == scenes);
    CHECK(scenesOfProject(game.folder / "z").empty());
    CHECK(scenesOfProject(game.folder / "a.tscn").empty());
    CHECK_THROWS_WITH(loadScene(game.folder / "project.godot"),
                      Contains("main.tscn") && Contains("b.tscn"));
}

} // namespace fulcrum::godot_test
