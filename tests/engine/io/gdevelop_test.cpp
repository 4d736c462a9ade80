#include "gdevelop_support.hpp"

namespace fulcrum::io_test {

TEST_CASE_METHOD(GameFolder, "GDevelop instances become bodies, with y up", "[io][import]") {
    const LoadedScene scene = with({});
    const World& world = scene.world;
    CHECK(joined(scene.warnings).empty());
    CHECK(scene.layouts == Words{"Menu", "Level"});
    CHECK(world.def().gravity == Vec2{1, -5});
    CHECK(world.def().scale == Vec2{50, 50});
    checkNear(world, "Wall.position", {1, -10});
    checkNear(world, "Crate.position", {2, -2});
    checkNear(world, "Crate_2.position", {6, -2});
    checkNear(world, "Crate_2.size", {1.6, 0.8});
    CHECK(number(world, "Crate_2.angle") == Approx(-pi / 2));
    CHECK(number(world, "Crate.mass") == Approx(2 * 0.8 * 0.4));
    CHECK(number(world, "Crate.linearDamping") == 0);
    CHECK(number(world, "Crate.canSleep") == 0);
    CHECK(number(world, "Ball.radius") == Approx(0.5));
    REQUIRE(scene.sprites.size() == 3);
    CHECK(scene.sprites[1].size == Vec2{-1.6, 0.8});
}

TEST_CASE_METHOD(GameFolder, "A tiled sprite repeats its texture", "[io][import]") {
    const LoadedScene scene = with({}, R"("width": 100,)", R"("texture": "crate", "width": 100,)");
    REQUIRE(scene.sprites.size() == 4);
    CHECK(scene.sprites[0].size == Vec2{2, 0.2});
    CHECK(scene.sprites[0].repeats == Vec2{2.5, 0.5});
    CHECK_THAT(joined(with({}, R"("width": 100,)", R"("texture": "gone", "width": 100,)").warnings),
               Catch::Contains("\"gone\" is missing"));
}

TEST_CASE_METHOD(GameFolder, "GDevelop's edges and polygons are as it makes them", "[io][import]") {
    const auto shaped = [&](const std::string& fields) {
        return with({}, R"("shape": "Box")", fields);
    };
    const World edge = shaped(R"("shape": "Edge", "shapeDimensionB": 90)").world;
    checkNear(edge, "Crate.b", {0, -0.6});
    CHECK(number(edge, "Crate.mass") == 1);

    const std::string corners = R"({"x": 0, "y": 0}, {"x": 45, "y": 0}, {"x": 20, "y": 60})";
    const std::string polygon = R"("shape": "Polygon", "polygonOrigin": "TopLeft", "vertices": [)";
    CHECK(shown(shaped(polygon + corners + "]").world, "Crate.vertices") ==
          "[[-0.4, 0.2], [0.5, 0.2], [0, -1]]");
    const LoadedScene dented = shaped(polygon + corners + R"(, {"x": 20, "y": 10}])");
    CHECK(shown(dented.world, "Crate.size") == "[0.8, 0.4]");
    CHECK_THAT(joined(dented.warnings), Contains("so it is a box"));
}

TEST_CASE_METHOD(GameFolder, "GDevelop's joint actions keep their meaning", "[io][import]") {
    const std::string second = instruction("VarObjet", {"Crate", "id", "=", "1 + 1"});
    World world =
        with({atStart(
                 {addJoint("RevoluteJoint", "Ball",
                           {"Ball.CenterX()", "Ball.CenterY()", "true", "", "30", "-10", "oui",
                            "90", "1000", "hub"})},
                 {event({second},
                        {addJoint("PrismaticJoint", "Wall",
                                  {"300", "100", "Crate", "300", "100", "90", "90", "", "10", "50",
                                   "", "", "", "", "rack"}),
                         addJoint("GearJoint", "Ball", {"Variable(hub)", "rack", "2"}),
                         addJoint("RopeJoint", "Crate",
                                  {R"x(Crate.PointX("Ho" + "ok"))x", R"x(Crate.PointY("Hook"))x",
                                   "Wall", "0", "0", "(tuning.reach + 25) * 10", "yes"})})})})
            .world;
    CHECK(number(world, "hub.limit") == 0);
    CHECK(number(world, "hub.min") == Approx(radians(-30)));
    CHECK(number(world, "hub.max") == Approx(radians(10)));
    CHECK(number(world, "rack.min") == 0);
    CHECK(number(world, "rack.max") == 1);
    checkNear(world, "rack.axis", {0, -1});
    checkNear(world, "rope.anchorA", {-0.8, 0});
    CHECK(number(world, "rope.max") == 20);
    CHECK(number(world, "rope.ignore") == 0);
    for (int i = 0; i < 20; ++i) {
        world.step();
    }
    // Clockwise on the screen at 90 degrees a second, so the rack backs up its axis at half that.
    CHECK(number(world, "Ball.angularVelocity") == Approx(-pi / 2).epsilon(0.01));
    CHECK(number(world, "Crate_2.velocity.y") == Approx(pi / 4).epsilon(0.01));
}

TEST_CASE_METHOD(GameFolder, "GDevelop's empty parameters take its defaults", "[io][import]") {
    const Words anchors{"200", "200", "Wall", "200", "500"};
    const LoadedScene scene = with({atStart(
        {addJoint("DistanceJoint", "Ball", anchors), addJoint("WeldJoint", "Ball", anchors),
         addJoint("WheelJoint", "Ball", anchors), addJoint("FrictionJoint", "Ball", anchors),
         addJoint("PulleyJoint", "Ball",
                  {"200", "200", "Crate", "100", "100", "200", "0", "100", "2 +"}),
         addJoint("MouseJoint", "Ball", {"200", "200"}),
         addJoint("MotorJoint", "Ball", {"Crate", "50", "100", "90"})})});
    const World& world = scene.world;
    CHECK(number(world, "distance.max") == 6);
    CHECK(number(world, "distance.stiff") == 1);
    CHECK(number(world, "weld.stiff") == 0);
    CHECK(number(world, "wheel.suspensionFrequency") == 10);
    CHECK(number(world, "friction.maxForce") == 0);
    CHECK(number(world, "pulley.max") == 6);
    CHECK(number(world, "mouse.maxForce") == 500);
    checkNear(world, "motor.offset", {1, -2});
    CHECK(number(world, "motor.correction") == 1);
    CHECK_THAT(joined(scene.warnings), Contains("a soft weld"));
}

TEST_CASE_METHOD(GameFolder, "GDevelop's loops and external layouts run", "[io][import]") {
    const std::string pin = addJoint("RevoluteJoint", "Loose", {"Loose.X()", "Loose.Y()"});
    const std::string count = instruction("ModVarScene", {"n", "+", "1"});
    const auto jointsFrom = [&](const Words& events) { return with(events).world.counts().joints; };
    CHECK(jointsFrom({event({}, {pin}, {}, R"(ForEach", "object": "Loose")")}) == 3);
    CHECK(jointsFrom({event({}, {pin}, {}, R"(Repeat", "repeatExpression": "2")")}) == 6);
    CHECK(jointsFrom({event({}, {pin}, {}, R"(Standard", "disabled": true)")}) == 0);
    CHECK(jointsFrom({event({}, {count, pin}, {},
                            R"(While", "whileConditions": [)" +
                                instruction("VarScene", {"n", "<", "3"}) + "]")}) == 9);
    const std::string spawn = instruction("BuiltinExternalLayouts::CreateObjectsFromExternalLayout",
                                          {"", "\"More\"", "30", "70"});
    // An event's lists are filled before its first action, and so miss what that one places.
    CHECK(jointsFrom({atStart({spawn, pin})}) == 3);
    const World more = with({atStart({spawn}), atStart({pin})}).world;
    CHECK(more.counts().joints == 4);
    checkNear(more, "Ball_2.position", {1, -2});
}

TEST_CASE_METHOD(GameFolder, "What a GDevelop import leaves out is reported", "[io][import]") {
    const std::string pin = addJoint("RevoluteJoint", "Ball", {"n", "0"});
    const auto [events, line] = GENERATE_COPY(table<Words, std::string>({
        {{event({instruction("KeyPressed", {"", "a"})}, {}, {event({}, {pin})})},
         R"(AddRevoluteJoint on "Ball": left out: only the running game can test "KeyPressed")"},
        {{event({instruction("VarScene", {"n", ">", "0"})}, {pin})}, "do not hold at the start"},
        {{atStart({instruction("ModVarScene", {"n", "=", "Random(9)"}), pin})}, "variable \"n\""},
        {{atStart({instruction("Wait", {"1"}), pin})}, "after a wait"},
        {{atStart({addJoint("MouseJoint", "Ball", {"MouseX()", "0"})})}, "evaluate \"MouseX\""},
        {{atStart({addJoint("GearJoint", "Ball", {"7", "8"})})}, "no joint with the ID 7"},
        {{atStart({instruction("Physics2::SetStatic", {"Ball", "P"})})}, "not applied"},
        {{event({}, {}, {}, R"(JsCode")")}, "JavaScript"},
        {{event({}, {}, {}, R"(Link", "target": "Loop")")}, "includes itself"},
        {{event({}, {}, {}, R"(While")")}, "stopped after 10000 rounds"},
        {{event({}, {}, {event({}, {}, {}, R"(While")")}, R"(While")")}, "limit of work"},
    }));
    const LoadedScene scene = with(events);
    CHECK_THAT(joined(scene.warnings), Contains(line));
    CHECK(scene.world.counts().joints == 0);
    CHECK(scene.world.counts().bodies == 4);
}

TEST_CASE_METHOD(GameFolder, "A missing image or an odd instance does not sink a project",
                 "[io][import]") {
    CHECK_THAT(joined(with({}, "ball.jpg", "gone.jpg").warnings),
               Contains(R"(object "Ball": the image "gone.jpg" is missing, so its size)"));
    CHECK_THAT(joined(with({}, "ball.jpg", "scheme://ball.jpg").warnings), Contains("not fetched"));
    const LoadedScene scene = with({}, R"("x": 180)", R"("x": "left")");
    CHECK_THAT(joined(scene.warnings),
               Contains(R"(instance 3 of "Ball": left out: x must be a number)"));
    CHECK(scene.world.counts().bodies == 3);
}

TEST_CASE_METHOD(GameFolder, "A layout is picked by name, in a split project too", "[io][import]") {
    std::filesystem::create_directory(folder / "layouts");
    writeFileAtomically(folder / "layouts/far.json",
                        R"({"name": "Far", "instances": [{"name": "Wall", "x": 50, "y": -5}]})");
    const std::string text =
        replaced(replaced(std::string(projectText), "EVENTS", ""), R"({"name": "Menu"})",
                 R"({"__REFERENCE_TO_SPLIT_OBJECT": true, "referenceTo": "/layouts/far"},
           {"__REFERENCE_TO_SPLIT_OBJECT": true, "referenceTo": "/../far"})");
    const LoadedScene far = parseScene(text, folder / "game.json", {.layout = "Far"});
    checkNear(far.world, "Wall.position", {1, 0});
    CHECK_THAT(joined(far.warnings), Contains("no such file in the project's folder"));
    CHECK_THROWS_WITH(parseScene(text, folder / "game.json", {.layout = "Near"}),
                      Contains("choose Far or Level"));
}

TEST_CASE_METHOD(GameFolder, "A damaged GDevelop project is refused with its place, or loads",
                 "[io][import]") {
    const std::string events =
        atStart({instruction("SetNumberVariable", {"a[1 + 1].b", "=", "max(2, -(3 / 4))"}),
                 addJoint("WheelJoint", "Crate",
                          {R"x(Crate.PointX("Hook"))x", "Crate.Distance(Ball)", "Ball",
                           "Variable(a[2].b)", "Crate.id", "90"})});
    checkMutations(replaced(std::string(projectText), "EVENTS", events), folder / "game.json", 800);
}

} // namespace fulcrum::io_test
