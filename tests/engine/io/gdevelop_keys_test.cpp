#include "gdevelop_support.hpp"

namespace fulcrum::io_test {
namespace {

std::string keyDown(const std::string& key) { return instruction("KeyPressed", {"", key}); }

std::string onBall(const std::string& action, Words rest) {
    rest.insert(rest.begin(), {"Ball", "P"});
    return instruction("Physics2::" + action, rest);
}

std::string axleAtStart() {
    return atStart(
        {addJoint("RevoluteJoint", "Ball", {"200", "200", "", "", "", "", "", "", "", "a"}),
         instruction("ModVarScene", {"n", "=", "180"})});
}

} // namespace

TEST_CASE_METHOD(GameFolder, "Keys that set a motor are bound", "[io][import]") {
    const std::string either = fmt::format(
        R"({{"type": {{"value": "BuiltinCommonInstructions::Or"}}, "subInstructions": [{}, {}]}})",
        keyDown("d"), instruction("KeyFromTextPressed", {"", "\"Right\""}));
    // A menu may change the speed later, so the key gets the one that the game starts with.
    const LoadedScene scene = with(
        {axleAtStart(),
         event({instruction("LayerVisible", {})}, {instruction("ModVarScene", {"n", "+", "9"})},
               {event({either}, {onBall("RevoluteJointMotorSpeed", {"a", "=", "n"})})}),
         event({instruction("KeyReleased", {"", "d"})},
               {onBall("RevoluteJointMotorSpeed", {"a", "=", "0"})})});
    CHECK(scene.sections.at("keys") ==
          R"([{"key": "d", "path": "a.motorSpeed", "value": -3.141592653589793}, )"
          R"({"key": "right", "path": "a.motorSpeed", "value": -3.141592653589793}])");
    CHECK_THAT(joined(scene.warnings), Contains("\"LayerVisible\" is taken to hold"));
}

TEST_CASE_METHOD(GameFolder, "Keys that push or turn a body are bound", "[io][import]") {
    const LoadedScene scene =
        with({event({keyDown("Up")}, {onBall("ApplyPolarForce", {"Ball.Angle() - 90", "5",
                                                                 "Ball.P::MassCenterX()", ""})}),
              event({keyDown("Down")}, {onBall("ApplyForce", {"1", "2", "250", "200"})}),
              event({keyDown("Left")}, {onBall("ApplyTorque", {"-3"})})});
    CHECK(scene.sections.at("keys") ==
          R"([{"key": "up", "path": "Ball.forces.0.force", "value": [0, 5]}, )"
          R"({"key": "down", "path": "Ball.forces.1.force", "value": [1, -2]}, )"
          R"({"key": "left", "path": "Ball.torque", "value": 3}])");
    CHECK(scene.world.def(*scene.world.findBody("Ball")).forces ==
          std::vector<NamedForce>{{.name = "key1", .local = true},
                                  {.name = "key2", .point = Vec2{1, 0}}});
}

TEST_CASE_METHOD(GameFolder, "Key events that cannot be bound are reported", "[io][import]") {
    const std::string turn = onBall("ApplyTorque", {"1"});
    const std::vector<std::pair<std::string, std::string>> cases{
        {event({keyDown("Space")}, {turn}), "cannot bind that key"},
        {event({keyDown("a"), keyDown("w")}, {turn}), "several keys"},
        {event({keyDown("a"), instruction("VarScene", {"n", "=", "1"})}, {turn}), "does not hold"},
        {event({keyDown("a")}, {onBall("ApplyImpulse", {"1", "0"})}), "ApplyImpulse"},
        {event({keyDown("a")}, {onBall("ApplyForce", {"Ball.X()", "0"})}), "where the body is"},
        {event({keyDown("a")}, {onBall("RevoluteJointMotorSpeed", {"a", "+", "1"})}),
         "every frame"},
        {event({keyDown("a")}, {onBall("WheelJointMotorSpeed", {"a", "=", "1"})}), "another kind"}};
    for (const auto& [text, cause] : cases) {
        const LoadedScene scene = with({axleAtStart(), text});
        CHECK(scene.sections.empty());
        CHECK_THAT(joined(scene.warnings), Contains(cause));
    }
}

} // namespace fulcrum::io_test
