#include "io_support.hpp"

namespace fulcrum::io_test {
namespace {

constexpr std::string_view rubeText = R"({
  "gravity": {"x": 0, "y": "C1200000"}, "allowSleep": true, "stepsPerSecond": 120,
  "body": [
    {"name": "world", "type": 0, "position": 0, "fixture": [
      {"edge": {"vertex1": {"x": -9, "y": -9}, "vertex2": {"x": 9, "y": -9}}},
      {"chain": {"vertices": {"x": [20, 22, 21, 20], "y": [0, 0, 1, 0]},
                 "hasPrevVertex": true, "hasNextVertex": true}},
      {"loop": {"vertices": {"x": [30, 32, 31], "y": [0, 0, 1]}}, "sensor": true},
      {"polygon": {"vertices": {"x": [40, 41], "y": [0, 0]}}},
      {"polygon": {"vertices": {"x": [50], "y": [0]}}}]},
    {"name": "cog", "type": 2, "awake": true, "position": 0, "massData-mass": 2, "massData-I": 1,
     "fixture": [{"density": 1, "circle": {"center": 0, "radius": "3F000000"},
                  "filter-groupIndex": -2}]},
    {"name": "cog", "type": 2, "awake": true, "position": {"x": 3, "y": 0},
     "massData-mass": 1, "massData-I": 0.1666667, "fixture": [{"density": 1,
       "polygon": {"vertices": {"x": [-0.5, 0.5, 0.5, -0.5], "y": [-0.5, -0.5, 0.5, 0.5]}}}]},
    {"name": "a.b", "type": 2, "position": {"x": 6, "y": 0}, "massData-mass": 1,
     "customProperties": [{"name": "score", "int": 3}]},
    {"name": "top", "type": 2, "awake": true, "position": {"x": 0, "y": 9}, "angularVelocity": 2,
     "massData-mass": 2, "massData-center": {"x": 1, "y": 0}, "massData-I": 5},
    {"name": "odd", "type": 2, "position": "here"}
  ],
  "joint": [
    {"name": "mesh", "type": "gear", "joint1": 0, "joint2": 1, "ratio": 2},
    {"name": "drive", "type": "revolute", "bodyA": 0, "bodyB": 1, "anchorA": 0, "anchorB": 0,
     "enableMotor": true, "motorSpeed": 1, "maxMotorTorque": 100},
    {"type": "revolute", "bodyA": 0, "bodyB": 2, "anchorA": {"x": 3, "y": 0}},
    {"name": "rod", "type": "distance", "bodyA": 0, "bodyB": 3, "length": 6, "frequency": 3,
     "dampingRatio": 0.5, "collideConnected": true},
    {"name": "hoist", "type": "pulley", "bodyA": 3, "bodyB": 4, "groundAnchorA": {"x": 6, "y": 2},
     "groundAnchorB": {"x": 0, "y": 12}, "lengthA": 2, "lengthB": 3, "ratio": 2},
    {"name": "hand", "type": "mouse", "bodyA": 0, "bodyB": 4, "anchorB": {"x": 1, "y": 9},
     "target": {"x": 2, "y": 9}, "maxForce": 7, "frequency": 5, "dampingRatio": 0.7},
    {"name": "arm", "type": "motor", "bodyA": 0, "bodyB": 4, "anchorA": {"x": 0, "y": 9},
     "refAngle": 1, "correctionFactor": 0.2},
    {"name": "rail", "type": "prismatic", "bodyA": 0, "bodyB": 3, "localAxis1": {"x": 1, "y": 0},
     "enableLimit": true, "lowerLimit": -1, "upperLimit": 8},
    {"name": "lost", "type": "weld", "bodyA": 0, "bodyB": 5},
    {"name": "strange", "type": "spring", "bodyA": 0, "bodyB": 1}
  ],
  "image": [{"file": "absent.png", "body": 1}]
})";

} // namespace

TEST_CASE("R.U.B.E. bodies keep their shapes, defaults and stored masses", "[io][import]") {
    const LoadedScene scene = parseScene(rubeText, "level.json");
    const World& world = scene.world;
    CHECK(scene.format == SceneFormat::Rube);
    CHECK(world.def().gravity == Vec2{0, -10});
    CHECK(world.def().timeStep == 1.0 / 120);
    CHECK(shown(world, "world_2.shapes.0.kind") == "edge");
    CHECK(shown(world, "world_2.shapes.1.vertices") == "[[20, 0], [22, 0], [21, 1]]");
    CHECK(number(world, "world_2.shapes.1.loop") == 1);
    CHECK(number(world, "world_2.shapes.2.sensor") == 1);
    CHECK(shown(world, "world_2.shapes.3.kind") == "edge");

    CHECK(number(world, "cog.radius") == 0.5);
    CHECK(number(world, "cog.friction") == 0);
    CHECK(number(world, "cog.masks") == 65535);
    CHECK(number(world, "cog.group") == -2);
    CHECK(number(world, "cog.mass") == Approx(2));
    CHECK(number(world, "cog.inertia") == Approx(1));
    CHECK(shown(world, "cog_2.customInertia") == "null");
    CHECK(number(world, "top.inertia") == Approx(3));
    CHECK(shown(world, "top.centre") == "[1, 9]");
    CHECK(shown(world, "top.velocity") == "[0, 2]");
    CHECK(number(parseScene(R"({"allowSleep": true, "body": [{"type": 2}]})").world,
                 "body#0.awake") == 0);
}

TEST_CASE("R.U.B.E. joints mean what they do in Box2D", "[io][import]") {
    World world = parseScene(rubeText).world;
    CHECK(number(world, "drive.ignore") == 1);
    CHECK(number(world, "rod.ignore") == 0);
    CHECK(number(world, "rod.stiff") == 0);
    CHECK(number(world, "rod.frequency") == 3);
    CHECK(number(world, "hoist.max") == 8);
    CHECK(shown(world, "hand.anchorB") == "[1, 0]");
    CHECK(shown(world, "arm.offset") == "[0, 9]");
    CHECK(shown(world, "arm.anchorA") == "[0, 0]");
    CHECK(number(world, "rail.max") == 8);
    for (int i = 0; i < 30; ++i) {
        world.step();
    }
    CHECK(number(world, "cog.angularVelocity") == Approx(1).epsilon(0.01));
    CHECK(number(world, "cog_2.angularVelocity") == Approx(-0.5).epsilon(0.01));
}

TEST_CASE("What a R.U.B.E. import leaves out is reported", "[io][import]") {
    CHECK(joined(parseScene(rubeText, "l").warnings) ==
          R"(l: body 0 "world", fixture 4: left out: Box2D takes polygons of 3 to 8 vertices, not 1
l: body 3 "a.b": the custom property "score" is kept only by an export to R.U.B.E.
l: body 5 "odd": left out: position must be an object with x and y, or 0
l: joint 8 "lost": left out: bodyB is 5, which was not imported
l: joint 9 "strange": left out: the type "spring" is unknown
l: image 0: left out: the image "absent.png" is missing
)");
    CHECK_THROWS_WITH(parseScene(R"({"gravity": {"x": 0}, "body": 3})"),
                      Contains("must be a list"));
    CHECK_THROWS_WITH(parseScene(R"({"metaworld": {}})"), Contains("export"));
}

TEST_CASE("A damaged R.U.B.E. file is refused with its place, or loads", "[io][import]") {
    checkMutations(rubeText, "level.json", 800);
}

} // namespace fulcrum::io_test
