// Writing tuned values into a Godot scene.
#include "engine/io/godot_support.hpp"

namespace fulcrum::godot_test {
namespace {

/// By way of a saved copy, whose handles are its own.
Rewritten tune(const LoadedScene& scene, std::initializer_list<std::string_view> settings) {
    World world = scene.world;
    for (const std::string_view setting : settings) {
        assign(world, setting);
    }
    return scene.rewrite(parseScene(sceneText(world)).world);
}

std::string hanging(bool old, const std::string& joint, std::string_view lines = "") {
    const std::string nodes = node("A", "StaticBody2D") +
                              solid("B", "RigidBody2D", old ? "1" : "\"ball\"", lines) + joint;
    return old ? three(nodes) : four(nodes);
}

} // namespace

TEST_CASE("Only the changed values of a Godot scene differ", "[godot]") {
    const Game game;
    const bool windows = GENERATE(false, true);
    const auto saved = [&](const std::string& text) {
        return windows ? "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n") : text;
    };
    const std::string text =
        three(solid("A", "RigidBody2D", "2",
                    "position = Vector2( 1.50, 2e-07 )\nmass = 2.0 ; heavy\n__meta__ = {\n}"));
    const LoadedScene scene = game.open(saved(text));
    std::filesystem::remove(game.folder / "project.godot");
    CHECK(tune(scene, {}).text == saved(text));
    CHECK(tune(scene, {}).notes.empty());
    CHECK(tune(scene, {"A.mass=3"}).text == saved(replaced(text, "mass = 2.0", "mass = 3.0")));
    CHECK(tune(scene, {"A.position.y=2"}).text == saved(replaced(text, "2e-07", "-200")));
    CHECK(tune(scene, {"A.angle=4"}).text ==
          saved(replaced(text, "__meta__", "rotation = -4.0\n__meta__")));
    CHECK(tune(scene, {"A.size.x=3"}).text == saved(replaced(text, "( 50, 50 )", "( 150, 50 )")));
    CHECK(tune(scene, {"A.oneWay=true"}).text == saved(text + "one_way_collision = true\n"));
}

TEST_CASE("What is tuned comes back from the written Godot scene", "[godot]") {
    const Game game;
    game.settle("2d/default_linear_damp=0.5");
    const bool old = GENERATE(true, false);
    const auto [type, setting] = GENERATE(table<std::string, std::string>({
        {"", "B.velocity.y=3"},
        {"", "B.angularVelocity=2"},
        {"", "B.gravityScale=0"},
        {"", "B.linearDamping=0.2"},
        {"", "B.linearDamping=2"},
        {"", "B.angularDamping=0"},
        {"", "B.type=kinematic"},
        {"", "B.type=static"},
        {"", "B.fixedRotation=true"},
        {"", "B.bullet=true"},
        {"", "B.canSleep=false"},
        {"", "B.force.y=4"},
        {"", "B.torque=2"},
        {"", "B.friction=0.4"},
        {"", "B.restitution=0.7"},
        {"", "B.layers=6"},
        {"", "B.masks=5"},
        {"", "B.radius=0.2"},
        {"", "B.shapes.0.angle=1"},
        {"", "B.kind=box"},
        {"Pin", "J.ignore=false"},
        {"Pin", "J.stiff=false"},
        {"DampedSpring", "J.stiffness=55"},
        {"DampedSpring", "J.damping=0.3"},
        {"DampedSpring", "J.length=0.9"},
        {"Groove", "J.max=2"},
    }));
    CAPTURE(old, setting);
    const LoadedScene scene =
        game.open(hanging(old, type.empty() ? "" : tie("J", type + "Joint2D")));
    World tuned = scene.world;
    assign(tuned, setting);
    const Rewritten written = scene.rewrite(tuned);
    INFO(written.text);
    CHECK(joined(written.notes).empty());
    const World reopened = game.open(written.text).world;
    const std::string path = setting.substr(0, setting.find('='));
    if (setting.ends_with("c") || setting.ends_with("x")) {
        CHECK(shown(reopened, path) == shown(tuned, path));
    } else {
        CHECK(number(reopened, path) == Approx(number(tuned, path)));
    }
}

TEST_CASE("A soft pin goes back as softness and bias", "[godot]") {
    const Game game;
    const std::string text = hanging(false, tie("J", "PinJoint2D", "bias = 0.4\nsoftness = 8.0"));
    const LoadedScene scene = game.open(text);
    // A quarter of the stiffness, at the same damping ratio, is half the damper.
    const Rewritten softer = tune(scene, {"J.stiffness=45"});
    CHECK(softer.text ==
          replaced(text, "bias = 0.4\nsoftness = 8.0", "bias = 0.2\nsoftness = 16.0"));
    CHECK(softer.notes.empty());
    const Rewritten lively = tune(scene, {"J.damping=0"});
    CHECK_THAT(lively.text, Contains("bias = 0.9\nsoftness = 18.0"));
    CHECK_THAT(joined(lively.notes), Contains("J.damping") && Contains("at least"));
    CHECK(tune(scene, {"J.stiff=true"}).text == replaced(text, "softness = 8.0", "softness = 0.0"));
    CHECK(tune(scene, {"J.motor=true", "J.motorSpeed=2"}).text ==
          text + "motor_enabled = true\nmotor_target_velocity = -2.0\n");
    CHECK_THAT(tune(scene, {"J.limit=true", "J.min=-1", "J.max=0.5"}).text,
               Contains("angular_limit_lower = -0.5\nangular_limit_upper = 1.0"));
    CHECK_THAT(joined(tune(scene, {"B.mass=4"}).notes),
               Contains("J.frequency") && Contains("will change too"));
}

TEST_CASE("A nested Godot body is written in its parent's frame", "[godot]") {
    const Game game;
    const std::string text =
        four(node("G", "Node2D", "rotation = 0.5\nscale = Vector2(-2, 2)") +
             node("Car", "StaticBody2D", "position = Vector2(10, 20)", "G") +
             node("Head", "RigidBody2D", "position = Vector2(0, -50)", "G/Car"));
    const LoadedScene scene = game.open(text);
    const Rewritten written = tune(scene, {"Car.position=3,4", "Car.angle=1"});
    CHECK(joined(written.notes).empty());
    const World world = game.open(written.text).world;
    CHECK(isAt(bodyNamed(world, "Car").position, {3, 4}));
    CHECK(number(world, "Car.angle") == Approx(1));
    CHECK(isAt(bodyNamed(world, "Head").position, bodyNamed(scene.world, "Head").position));
}

TEST_CASE("A shared Godot resource is copied for the one node", "[godot]") {
    const Game game;
    const std::string text = three(solid("A", "RigidBody2D", "1") + solid("B", "RigidBody2D", "1"));
    const LoadedScene scene = game.open(text);
    CHECK(tune(scene, {"A.radius=0.2", "B.radius=0.2"}).text ==
          replaced(text, "radius = 50.0", "radius = 20.0"));
    const Rewritten one = tune(scene, {"B.radius=0.2"});
    CHECK(one.notes.empty());
    CHECK(one.text ==
          replaced(
              three(solid("A", "RigidBody2D", "1") + solid("B", "RigidBody2D", " 3 ")),
              "[node name=\"Level\"",
              "[sub_resource type=\"CircleShape2D\" id=3]\nradius = 20.0\n\n[node name=\"Level\""));
    const World both = game.open(tune(scene, {"A.radius=0.1", "B.radius=0.2"}).text).world;
    CHECK(number(both, "A.radius") == 0.1);
    CHECK(number(both, "B.radius") == 0.2);
}

TEST_CASE("A node of an instanced scene is overridden for the one instance", "[godot]") {
    const Game game;
    game.put("cart.tscn", three(solid("Wheel", "RigidBody2D", "1",
                                      "physics_material_override = SubResource( 3 )"),
                                "[sub_resource type=\"PhysicsMaterial\" id=3]\nbounce = 0.5\n"));
    const LoadedScene scene = game.open(R"([gd_scene format=2]

[ext_resource path="res://cart.tscn" type="PackedScene" id=1]

[node name="Level" type="Node2D"]

[node name="One" parent="." instance=ExtResource( 1 )]

[node name="Two" parent="." instance=ExtResource( 1 )])");
    const Rewritten written =
        tune(scene, {"Wheel.friction=0.25", "Wheel.radius=0.3", "Wheel.mass=5"});
    CHECK(written.notes.empty());
    CHECK_THAT(written.text, Contains("[node name=\"Wheel\" parent=\"One\"]\nmass = 5.0\n") &&
                                 Contains("[editable path=\"One\"]"));
    const World world = game.open(written.text).world;
    CHECK(number(world, "Wheel.friction") == 0.25);
    CHECK(number(world, "Wheel.restitution") == 0.5);
    CHECK(number(world, "Wheel.radius") == 0.3);
    CHECK(bodyNamed(world, "Wheel_2") == bodyNamed(scene.world, "Wheel_2"));
    // The new resource has the id that the old one has in its own file.
    CHECK(number(game.open(tune(scene, {"Wheel_2.radius=0.1"}).text).world, "Wheel_2.radius") ==
          0.1);
}

TEST_CASE("What a Godot scene cannot hold is named", "[godot]") {
    const Game game;
    game.put("b.gd", "func _ready():\n\tif gravity_scale == 1:\n\t\tmass *= 2\n");
    const std::string text = three(solid("A", "StaticBody2D", "2") +
                                       solid("B", "RigidBody2D", "1", "script = ExtResource( 1 )") +
                                       tie("J", "PinJoint2D"),
                                   "[ext_resource path=\"res://b.gd\" type=\"Script\" id=1]");
    const LoadedScene scene = game.open(text);
    for (const std::string setting : {"world.gravity=0,-1", "B.rollingFriction=0.1",
                                      "A.type=dynamic", "J.motor=true", "B.customInertia=4"}) {
        const Rewritten written = tune(scene, {setting});
        CHECK(written.text == text);
        CHECK_THAT(joined(written.notes),
                   Contains(setting.substr(0, setting.find('=')) + ": not written"));
    }
    World world = scene.world;
    world.remove(*world.findBody("A"));
    world.add(BodyDef{.name = "extra", .position = {9, 9}});
    CHECK(scene.rewrite(world).text == text);
    CHECK_THAT(joined(scene.rewrite(world).notes),
               Contains("extra: not written") && Contains("A: still in"));
    CHECK_THAT(joined(tune(scene, {"B.mass=2"}).notes), Contains("seems to set mass"));
    CHECK(tune(scene, {"B.gravityScale=2"}).notes.empty());
    CHECK_THAT(joined(tune(scene, {"B.masks=0"}).notes),
               Contains("B with A: will collide in Godot"));
}

} // namespace fulcrum::godot_test
