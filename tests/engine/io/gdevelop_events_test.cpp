// The first frame of GDevelop's events: what is followed, and what is reported in its place.
#include "gdevelop_support.hpp"

namespace fulcrum::io_test {
namespace {

using Places = std::vector<double>;

/// The x of each joint's first anchor, in pixels.
Places pinsOf(const World& world) {
    Places places;
    for (const JointId joint : world.joints()) {
        places.push_back(std::round(world.state(joint).anchorA.x * world.def().scale.x));
    }
    return places;
}

LoadedScene sampleProject(const std::string& name) {
    return loadScene(FULCRUM_SOURCE_DIR "/tests/engine/io/gdevelop/" + name + ".json");
}

std::string pinAt(const std::string& x, const std::string& object = "Ball") {
    return addJoint("RevoluteJoint", object, {x, "0"});
}

std::string setN(const std::string& value) {
    return instruction("SetNumberVariable", {"n", "=", value});
}

std::string logic(std::string_view word, const Words& conditions) {
    return fmt::format(
        R"({{"type": {{"value": "BuiltinCommonInstructions::{}"}}, "subInstructions": [{}]}})",
        word, fmt::join(conditions, ","));
}

std::string crateWithId(const std::string& id) {
    return instruction("VarObjet", {"Crate", "id", "=", id});
}

std::string untestable() { return instruction("LayerVisible", {"", "\"\""}); }

} // namespace

TEST_CASE("GDevelop's events give the joints of its first frame, with no note", "[io][import]") {
    const auto [name, pins] = GENERATE(table<std::string, Places>({
        {"once-in-for-each", {20, 120, 220, 320}},
        {"loop-index", {0, 10, 20}},
        {"order-and-limit", {320}},
        {"create", {520}},
        {"same-object", {}},
        {"stale-variable", {}},
        {"skipped-event", {30}},
        {"else", {30}},
        {"local-variable", {10}},
        {"turn-and-resize", {}},
        {"marker", {30}},
    }));
    INFO(name);
    const LoadedScene scene = sampleProject(name);
    CHECK(pinsOf(scene.world) == pins);
    CHECK(joined(scene.warnings).empty());
}

TEST_CASE("GDevelop's actions create, turn and resize bodies", "[io][import]") {
    CHECK(shown(sampleProject("create").world, "revolute.bodyB") == "Box_3");
    const World turned = sampleProject("turn-and-resize").world;
    checkNear(turned, "Box.size", {0.8, 0.2});
    checkNear(turned, "Box.position", {0.4, -0.1});
    CHECK(number(turned, "Box.angle") == Approx(-pi / 2));
}

TEST_CASE("A pick at random takes one instance, and says so", "[io][import]") {
    const LoadedScene scene = sampleProject("pick-random");
    CHECK(pinsOf(scene.world) == Places{20});
    CHECK_THAT(joined(scene.warnings), Contains("at random"));
}

TEST_CASE_METHOD(GameFolder, "GDevelop's picks, logic and placing are followed", "[io][import]") {
    const std::string each = pinAt("Crate.X()", "Crate");
    const std::string create = instruction("Create", {"", "Crate", "7", "0"});
    const auto [events, pins] = GENERATE_COPY(table<Words, Places>({
        {{event({logic("Or", {crateWithId("2"), crateWithId("1")})}, {each})}, {280, 90}},
        {{event({logic("Not", {crateWithId("5")})}, {pinAt("1")})}, {1}},
        {{event({logic("Or", {untestable(), instruction("Egal", {"1", "=", "1"})})}, {pinAt("1")})},
         {1}},
        {{event({untestable(), crateWithId("5")}, {setN("5")}), atStart({pinAt("n")})}, {0}},
        {{event({instruction("KeyPressed", {"", "a"})}, {setN("5")}), atStart({pinAt("n")})}, {0}},
        {{event({instruction("CollisionNP", {"Ball", "Wall"})}, {setN("5")}),
          atStart({pinAt("n")})},
         {0}},
        {{atStart({setN("Random(9)"), setN("4"), pinAt("n")})}, {4}},
        {{atStart({instruction("PickNearest", {"Crate", "300", "0"}), each})}, {280}},
        {{event({instruction("Distance", {"Crate", "Wall", "420"})}, {each})}, {90}},
        {{event({crateWithId("1")}, {create, each})}, {90, 7}},
        {{event({crateWithId("1")}, {instruction("PickAllInstances", {"", "Crate"}), each})},
         {90, 280}},
        {{atStart({each}), event({crateWithId("1")}, {instruction("Delete", {"Crate"})})}, {280}},
        {{atStart({instruction("ChangeScale", {"Ball", "*", "2"}), pinAt("Ball.Width()")})}, {80}},
        {{atStart({instruction("ChangeColor", {"Ball", "n"}), pinAt("Ball.X() + n")})}, {180}},
        {{atStart({pinAt("Loose.X()", "Wall")})}, {180}}, // a group is read from its last object
        {{atStart({}), event({}, {setN("5")}, {}, R"(Else")"), atStart({pinAt("n")})}, {0}},
    }));
    INFO(joined(events));
    const LoadedScene scene = with(events);
    CHECK(pinsOf(scene.world) == pins);
    CHECK(joined(scene.warnings).empty());
}

TEST_CASE_METHOD(GameFolder, "A body stays where it was made until the frame ends",
                 "[io][import]") {
    const std::string move = instruction("SetX", {"Ball", "+", "50"});
    checkNear(with({atStart({move, pinAt("250")})}).world, "revolute.anchorB", {0, 4});
    const World later = with({atStart({pinAt("0"), move, pinAt("250")})}).world;
    checkNear(later, "revolute_2.anchorB", {1, 4});
    checkNear(later, "Ball.position", {5, -4});
}

TEST_CASE_METHOD(GameFolder, "A joint that depends on what is not followed is reported",
                 "[io][import]") {
    const auto perhaps = [](const std::string& action) { return event({untestable()}, {action}); };
    const auto [first, x, cause] = GENERATE_COPY(table<std::string, std::string, std::string>({
        {perhaps(setN("5")), "n", "LayerVisible"},
        {perhaps(instruction("ModVarObjet", {"Crate", "id", "=", "5"})), "Crate.id",
         "LayerVisible"},
        {perhaps(instruction("SetX", {"Wall", "=", "5"})), "Wall.X()", "LayerVisible"},
        {perhaps(instruction("Create", {"", "Ball", "0", "0"})), "0", "LayerVisible"},
        {perhaps(instruction("Delete", {"Ball"})), "0", "LayerVisible"},
        {event({untestable()}, {}) + "," + event({}, {setN("5")}, {}, R"(Else")"), "n",
         "LayerVisible"},
        {event({instruction("Raycast", {"Wall", "0", "0", "90", "999", "n", "a"})}, {}), "n",
         "Raycast"},
        {event({}, {setN("5")}, {}, R"x(Repeat", "repeatExpression": "Random(1)")x"), "n",
         "Random"},
        {event({}, {}, {}, R"(ForEachChildVariable", "valueIteratorVariableName": "n")"), "n",
         "ForEachChild"},
        {event({}, {}, {}, R"(JsCode", "inlineCode": "anything")"), "0", "JavaScript"},
        {atStart({instruction("JSONToVariableStructure2", {"\"5\"", "n"})}), "n", "JSONTo"},
        {atStart({instruction("ClearVariableChildren", {"tuning"})}), "tuning.reach", "Clear"},
        {atStart({instruction("SeparateFromObjects", {"Ball", "Wall"})}), "0", "Separate"},
        {atStart({instruction("Rotate", {"Wall", "90"})}), "Wall.Angle()", "Rotate"},
        {atStart({instruction("Kit::Shuffle", {"", "Ball"})}), "0", "Kit::Shuffle"},
        {atStart({instruction("Kit::Count", {""})}), "n", "Kit::Count"},
    }));
    INFO(first);
    const std::string kit =
        fmt::format(R"("eventsFunctionsExtensions": [{{"name": "Kit", "eventsFunctions": [
                       {{"name": "Count", "events": [{}]}}]}}], "firstLayout")",
                    event({}, {instruction("ModVarScene", {"n", "+", "1"})}));
    const LoadedScene scene = with({first, atStart({pinAt(x)})}, R"("firstLayout")", kit);
    CHECK(scene.world.counts().joints == 0);
    REQUIRE(!scene.warnings.empty());
    CHECK_THAT(scene.warnings.back(),
               Contains(R"(AddRevoluteJoint on "Ball": left out)") && Contains(cause));
}

TEST_CASE_METHOD(GameFolder, "An action on a body that is not applied is reported",
                 "[io][import]") {
    const auto report = [&](const std::string& each) { return joined(with({each}).warnings); };
    CHECK_THAT(report(atStart({instruction("SeparateFromObjects", {"Ball", "Wall"})})),
               Contains(R"(action "SeparateFromObjects" on "Ball": not applied)"));
    CHECK_THAT(report(atStart({instruction("SetX", {"Ball", "=", "Random(9)"})})),
               Contains(R"(action "SetX" on "Ball": not applied: only the running game)"));
    CHECK_THAT(report(event({untestable()}, {instruction("Physics2::SetStatic", {"Ball", "P"})})),
               Contains("not applied") && Contains("LayerVisible"));
    CHECK_THAT(report(atStart({pinAt("undeclared")})), Contains("it is not declared"));
}

TEST_CASE_METHOD(GameFolder, "After a joint that may exist, IDs work only through variables",
                 "[io][import]") {
    const Words rest{"0", "0", "", "", "", "", "", "", ""};
    const auto named = [&](const std::string& object, const std::string& variable) {
        Words parameters = rest;
        parameters.push_back(variable);
        return addJoint("RevoluteJoint", object, parameters);
    };
    const auto jointsWith = [&](const Words& ids) {
        return with({event({untestable()}, {pinAt("0")}),
                     event({crateWithId("1")}, {named("Ball", "n"), named("Crate", "rack"),
                                                addJoint("GearJoint", "Ball", ids)})})
            .world.counts()
            .joints;
    };
    CHECK(jointsWith({"n", "rack"}) == 3);
    CHECK(jointsWith({"1", "2"}) == 2);
    CHECK(with({event({untestable()}, {pinAt("0")}), atStart({named("Ball", "n"), pinAt("n")})})
              .world.counts()
              .joints == 1);
}

} // namespace fulcrum::io_test
