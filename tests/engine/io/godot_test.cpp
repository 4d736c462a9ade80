// Godot's bodies, shapes and joints.
#include "engine/io/godot_support.hpp"

namespace fulcrum::godot_test {

TEST_CASE("A Godot body has its values in metres, with y up", "[godot]") {
    const Game game;
    game.settle("common/physics_ticks_per_second=120\n2d/default_gravity=500\n"
                "2d/default_gravity_vector=Vector2(0.6, 0.8)\n2d/default_linear_damp=0.25");
    const std::string text =
        four(solid("Crate", "RigidBody2D", "\"box\"", R"(position = Vector2(100, 200)
rotation = 7.0
mass = 3.0
gravity_scale = 0.5
linear_velocity = Vector2(10, 20)
angular_velocity = 2.0
linear_damp = 0.5
angular_damp_mode = 1
angular_damp = 0.3
constant_force = Vector2(0, -300)
constant_torque = 20000.0
continuous_cd = 1
can_sleep = false
mode = "a variable of its script"
friction = 900.0)"));
    const LoadedScene scene = game.open(text);
    CHECK(scene.format == SceneFormat::Godot);
    CHECK(scene.warnings.empty());
    CHECK(scene.parts == std::vector{game.folder / "project.godot"});
    CHECK(isAt(scene.world.def().gravity, {3, -4}));
    CHECK(scene.world.def().timeStep == 1.0 / 120);
    CHECK(scene.world.def().frictionMixing == Mixing::Min);
    CHECK(scene.world.def().restitutionMixing == Mixing::Sum);
    const BodyDef crate = bodyNamed(scene.world, "Crate");
    CHECK(isAt(crate.position, {1, -2}));
    CHECK(crate.angle == -7);
    CHECK(crate.mass == 3);
    CHECK(crate.gravityScale == 0.5);
    CHECK(isAt(crate.velocity, {0.1, -0.2}));
    CHECK(crate.angularVelocity == -2);
    CHECK(crate.linearDamping == 0.75);
    CHECK(crate.angularDamping == 0.3);
    CHECK(isAt(crate.force, {0, 3}));
    CHECK(crate.torque == -2);
    CHECK(crate.bullet);
    CHECK(!crate.canSleep);
    CHECK(!crate.customInertia);
    CHECK(crate.shapes == std::vector{ShapeDef{.geometry = Box{}, .friction = 1, .masks = 1}});

    const World small = game.open(text, {.pixelsPerMetre = 50}).world;
    CHECK(isAt(bodyNamed(small, "Crate").position, {2, -4}));
    CHECK(isAt(small.def().gravity, {6, -8}));
    const std::string saved = "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n");
    CHECK(sceneText(game.open(saved).world) == sceneText(scene.world));
}

TEST_CASE("Each Godot has its own defaults and types of body", "[godot]") {
    const Game game;
    game.settle("");
    const World old = game.open(three(node("A", "RigidBody2D", "mode = 2\nlinear_damp = 0.5") +
                                      node("B", "RigidBody2D", "mode = 1") +
                                      node("C", "RigidBody2D", "mode = 3") +
                                      node("D", "KinematicBody2D") + node("a.b", "StaticBody2D")))
                          .world;
    CHECK(isAt(old.def().gravity, {0, -0.98}));
    CHECK(bodyNamed(old, "A").fixedRotation);
    CHECK(bodyNamed(old, "A").linearDamping == 0.5);
    CHECK(bodyNamed(old, "A").angularDamping == 1);
    CHECK(shown(old, "B.type") == "static");
    CHECK(shown(old, "C.type") == "kinematic");
    CHECK(shown(old, "D.type") == "kinematic");
    CHECK(shown(old, "a_b.type") == "static");

    const World world = game.open(four(node("A", "RigidBody2D", "freeze = true") +
                                       node("B", "RigidBody2D", "freeze = true\nfreeze_mode = 1") +
                                       solid("C", "PhysicalBone2D", "\"ball\"") +
                                       node("D", "PhysicalBone2D", "simulate_physics = true") +
                                       node("E", "RigidBody2D", "process_mode = 4")))
                            .world;
    CHECK(isAt(world.def().gravity, {0, -9.8}));
    CHECK(shown(world, "A.type") == "static");
    CHECK(shown(world, "B.type") == "kinematic");
    CHECK(shown(world, "C.type") == "static");
    CHECK(number(world, "C.layers") == 0);
    CHECK(shown(world, "D.type") == "dynamic");
    CHECK(!bodyNamed(world, "E").enabled);
}

TEST_CASE("Transforms compose down Godot's tree", "[godot]") {
    const Game game;
    const std::string ball = "shape = SubResource(\"ball\")";
    const std::string at = "position = Vector2(100, 0)";
    const World world =
        game.open(four(node("G", "Node2D", at + "\nrotation = 1.5707963\nscale = Vector2(2, 2)") +
                       node("Wall", "StaticBody2D", at, "G") +
                       node("S", "CollisionShape2D", ball, "G/Wall") +
                       node("Ball", "RigidBody2D", at, "G") +
                       node("S", "CollisionShape2D", ball, "G/Ball") +
                       node("Top", "RigidBody2D", at + "\ntop_level = true", "G") +
                       node("N", "Node", "", "G") + node("Free", "RigidBody2D", at, "G/N") +
                       node("C", "Control", "offset_left = 10.0\noffset_top = 20.0") +
                       node("Ball", "RigidBody2D", at, "C") +
                       node("Ramp", "StaticBody2D",
                            "position = Vector2(0, 900)\nscale = Vector2(-1, 1)") +
                       node("P", "CollisionPolygon2D",
                            "polygon = PackedVector2Array(0, 0, 100, 0, 100, -50)", "Ramp")))
            .world;
    CHECK(isAt(bodyNamed(world, "Wall").position, {1, -2}));
    CHECK(number(world, "Wall.angle") == Approx(-pi / 2));
    CHECK(number(world, "Wall.radius") == Approx(1));
    CHECK(isAt(bodyNamed(world, "Ball").position, {1, -2}));
    CHECK(number(world, "Ball.radius") == 0.5);
    CHECK(isAt(bodyNamed(world, "Top").position, {1, 0}));
    CHECK(isAt(bodyNamed(world, "Free").position, {1, 0}));
    CHECK(isAt(bodyNamed(world, "Ball_2").position, {1.1, -0.2}));
    CHECK(number(world, "Ramp.angle") == 0);
    CHECK(isSolid(world, {-90, 880}));
    CHECK(!isSolid(world, {90, 880}));
}

TEST_CASE("Every Shape2D has its size", "[godot]") {
    const Game game;
    const auto boundsOf = [&](int version, std::string_view type, std::string_view lines) {
        const std::string resource =
            fmt::format("[sub_resource type=\"{}\" id=3]\n{}\n", type, lines);
        const World world =
            game.open((version == 3 ? three : four)(solid("A", "StaticBody2D", "3"), resource))
                .world;
        REQUIRE(world.shapes(world.bodies()[0]).size() == 1);
        return world.bounds(world.bodies()[0]);
    };
    CHECK(isAt(boundsOf(4, "CircleShape2D", "").size(), {0.2, 0.2}));
    CHECK(isAt(boundsOf(3, "RectangleShape2D", "extents = Vector2( 5, 7 )").size(), {0.1, 0.14}));
    CHECK(isAt(boundsOf(4, "RectangleShape2D", "size = Vector2(50, 0)").size(), {0.5, 0}));
    CHECK(isAt(boundsOf(3, "CapsuleShape2D", "").size(), {0.2, 0.4}));
    CHECK(isAt(boundsOf(4, "CapsuleShape2D", "").size(), {0.2, 0.3}));
    CHECK(isAt(boundsOf(4, "SegmentShape2D", "").min, {0, -0.1}));
    CHECK(isAt(boundsOf(4, "SeparationRayShape2D", "length = 30.0").min, {0, -0.3}));
    CHECK(isAt(
        boundsOf(3, "ConvexPolygonShape2D", "points = PoolVector2Array( 0, 0, 9, 0, 0, 4, 0, 0 )")
            .min,
        {0, -0.04}));
    CHECK(isAt(boundsOf(4, "ConcavePolygonShape2D",
                        "segments = PackedVector2Array(0, 0, 9, 0, 9, 0, 9, -4)")
                   .max,
               {0.09, 0.04}));
    CHECK(boundsOf(4, "WorldBoundaryShape2D", "distance = 30.0").max.y == Approx(0.3));
    CHECK(boundsOf(3, "LineShape2D", "normal = Vector2( 1, 0 )\nd = -30.0").max.x == Approx(-0.3));

    const LoadedScene odd = game.open(
        four(node("A", "StaticBody2D") +
             node("Oval", "CollisionShape2D",
                  "scale = Vector2(2, 1)\nshape = SubResource(\"ball\")", "A") +
             node("Off", "CollisionShape2D", "disabled = true\nshape = SubResource(\"box\")", "A") +
             node("Flat", "CollisionShape2D", "scale = Vector2(0, 0)\nshape = SubResource(\"box\")",
                  "A") +
             node("Bow", "CollisionPolygon2D",
                  "polygon = PackedVector2Array(0, 100, 50, 200, 50, 100, 0, 200)", "A")));
    CHECK(isSolid(odd.world, {95, 0}));
    CHECK(!isSolid(odd.world, {45, 48}));
    CHECK(isSolid(odd.world, {5, 150}));
    CHECK(!isSolid(odd.world, {25, 110}));
    CHECK_THAT(joined(odd.warnings), Contains("\"A/Flat\": left out: it has no size"));
}

TEST_CASE("A Godot body is weighed by its shapes' boxes and origins", "[godot]") {
    const Game game;
    const auto pair = [](std::string_view ball, std::string_view box, std::string_view lines = "") {
        return solid("A", "RigidBody2D", ball, fmt::format("mass = 2.0\n{}", lines)) +
               node("Far", "CollisionShape2D",
                    fmt::format("position = Vector2(200, 0)\nshape = SubResource({})", box), "A");
    };
    const double own = 0.125 + 1.0 / 6;
    const World old = game.open(three(pair("1", "2"))).world;
    CHECK(number(old, "A.centre.x") == 0);
    CHECK(number(old, "A.inertia") == Approx(own + 4));
    const World world = game.open(four(pair("\"ball\"", "\"box\""))).world;
    CHECK(number(world, "A.centre.x") == Approx(1));
    CHECK(number(world, "A.inertia") == Approx(own + 2));
    const World given =
        game
            .open(four(
                pair("\"ball\"", "\"box\"",
                     "center_of_mass_mode = 1\ncenter_of_mass = Vector2(0, 30)\ninertia = 5000.0")))
            .world;
    CHECK(number(given, "A.centre.y") == Approx(-0.3));
    CHECK(number(given, "A.inertia") == Approx(0.5));
}

TEST_CASE("Layers meet by Godot's rules", "[godot]") {
    const Game game;
    const bool old = GENERATE(true, false);
    std::string nodes;
    for (unsigned i = 0; i < 32; ++i) {
        nodes += solid(
            fmt::format("B{}", i), i < 16 ? "RigidBody2D" : "StaticBody2D", old ? "1" : "\"ball\"",
            fmt::format("collision_layer = {}\ncollision_mask = {}", i & 3U, i >> 2U & 3U));
    }
    const World world = game.open(old ? three(nodes) : four(nodes)).world;
    const std::vector<BodyId> bodies = world.bodies();
    for (unsigned a = 0; a < 16; ++a) {
        for (unsigned b = 0; b < 32; ++b) {
            const bool seeks = (a >> 2U & b & 3U) != 0;
            const bool sought = (b >> 2U & a & 3U) != 0 && (old || b < 16);
            CAPTURE(old, a, b);
            CHECK(filtersMeet(world.shapes(bodies[a])[0], world.shapes(bodies[b])[0]) ==
                  (seeks || sought));
        }
    }
}

TEST_CASE("Materials, belts, ledges and areas act as in Godot", "[godot]") {
    const Game game;
    const std::string material = "physics_material_override = SubResource(\"m\")";
    const auto slide = [&](std::string_view lines, std::string_view floor = "") {
        World world =
            game
                .open(four(
                    solid("Floor", "StaticBody2D", "\"box\"",
                          fmt::format("position = Vector2(0, 100)\nscale = Vector2(90, 1)\n{}",
                                      floor)) +
                        solid("A", "RigidBody2D", "\"box\"",
                              material +
                                  "\nlock_rotation = true\nlinear_velocity = Vector2(1000, 0)"),
                    fmt::format("[sub_resource type=\"PhysicsMaterial\" id=\"m\"]\n{}\n", lines)))
                .world;
        runFor(world, 0.249);
        return number(world, "A.velocity.x");
    };
    CHECK(slide("friction = 0.2") == Approx(9.5).margin(0.02));
    CHECK(slide("friction = 2.0") == Approx(7.5).margin(0.05));
    CHECK(slide("friction = 2.0\nrough = true") == Approx(5).margin(0.1));
    CHECK(slide("", "constant_linear_velocity = Vector2(1100, 0)") == Approx(11).margin(0.02));

    const LoadedScene scene =
        game.open(four(node("Ledge", "StaticBody2D") +
                       node("S", "CollisionShape2D",
                            "shape = SubResource(\"box\")\none_way_collision = true", "Ledge") +
                       solid("Pool", "Area2D", "\"box\"", "gravity_space_override = 1") +
                       solid("Car", "RigidBody2D", "\"ball\"") +
                       node("Reach", "Area2D", "position = Vector2(0, -70)", "Car") +
                       node("S", "CollisionShape2D", "shape = SubResource(\"box\")", "Car/Reach")));
    CHECK(bodyNamed(scene.world, "Ledge").shapes[0].oneWay);
    CHECK(bodyNamed(scene.world, "Pool").shapes[0].sensor);
    CHECK_THAT(joined(scene.warnings), Contains("\"Pool\": it is only a sensor"));
    const BodyDef car = bodyNamed(scene.world, "Car");
    REQUIRE(car.shapes.size() == 2);
    CHECK(car.shapes[1].sensor);
    CHECK(isAt(car.shapes[1].offset, {0, 0.7}));
    CHECK(number(scene.world, "Car.inertia") == Approx(0.125));
}

TEST_CASE("Godot's joints hold as they do there", "[godot]") {
    const Game game;
    const auto hung = [&](const std::string& joint, std::string_view at) {
        World world =
            game.open(four(joint + node("A", "StaticBody2D") +
                           solid("B", "RigidBody2D", "\"ball\"",
                                 fmt::format(
                                     "mass = 2.0\ncan_sleep = false\nposition = Vector2({})", at))))
                .world;
        runFor(world, 10);
        return world;
    };
    const World pin = hung(tie("J", "PinJoint2D", "softness = 8.0\nbias = 0.4"), "0, 0");
    CHECK(number(pin, "J.stiffness") == Approx(0.4 * 3600 / 8));
    CHECK(number(pin, "B.position.y") == Approx(-20.0 / 180));
    CHECK(2 * number(pin, "J.damping") * std::sqrt(180.0 * 2) == Approx(60.0 / 8));
    CHECK(shown(pin, "J.ignore") == "true");

    const World motor =
        hung(tie("J", "PinJoint2D", "motor_enabled = true\nmotor_target_velocity = 3.0"), "0, 0");
    CHECK(number(motor, "B.angularVelocity") == Approx(-3));
    const World limit =
        hung(tie("J", "PinJoint2D", "angular_limit_enabled = true\nangular_limit_upper = 0.5"),
             "100, 0");
    CHECK(number(limit, "B.angle") == Approx(-0.5).margin(1e-3));

    const World spring =
        hung(tie("J", "DampedSpringJoint2D", "rest_length = 30.0\nstiffness = 40.0"), "0, 50");
    CHECK(number(spring, "B.position.y") == Approx(-0.8));
    CHECK(2 * number(spring, "J.damping") * std::sqrt(40.0 * 2) == Approx(8));

    const World groove =
        hung(tie("J", "GrooveJoint2D", "rotation = 0.643501\nlength = 100.0"), "-15, 20");
    CHECK(length(bodyNamed(groove, "B").position - Vec2{-0.6, -0.8}) < 1e-3);

    CHECK_THAT(joined(game.open(four(tie("J", "PinJoint2D") + node("A", "StaticBody2D"))).warnings),
               Contains("PinJoint2D \"J\": left out: node_b is \"../B\", which is no body"));
}

} // namespace fulcrum::godot_test
