// Code is compiled and run by tests/outside. These check values, notes and lists of changes.
#include "io_support.hpp"

#include <fulcrum/export.hpp>

namespace fulcrum::io_test {
namespace {

LoadedScene seed(std::string_view name) {
    return loadScene(std::filesystem::path(FULCRUM_SOURCE_DIR) / "tests" / name);
}

std::string notesFor(const World& world, ExportTarget target) {
    const Exported exported = exportScene(world, target);
    CHECK(!exported.notes.empty());
    return joined(exported.notes);
}

/// With each run of spaces as one.
std::string squeezed(std::string text) {
    const auto bothSpaces = [](char a, char b) { return a == ' ' && b == ' '; };
    text.erase(std::unique(text.begin(), text.end(), bothSpaces), text.end());
    return text;
}

/// At 50 pixels to the metre.
World hingeScene() {
    World world({.gravity = {1, -5}, .scale = {50, 50}});
    const BodyId post = world.add(BodyDef{.name = "post", .type = BodyType::Static});
    const BodyId arm = world.add(BodyDef{.name = "arm",
                                         .position = {2, 1},
                                         .angle = pi / 2,
                                         .shapes = {{.geometry = Box{{2, 0.5}}, .density = 10}}});
    world.add(JointDef{.name = "hinge",
                       .kind = Pivot{.limit = true,
                                     .min = -pi / 4,
                                     .max = pi / 2,
                                     .motor = true,
                                     .motorSpeed = pi,
                                     .maxMotorTorque = 3},
                       .bodyA = post,
                       .bodyB = arm,
                       .anchor = Vec2{2, 2},
                       .ignore = true});
    return world;
}

} // namespace

TEST_CASE("A R.U.B.E. scene reads back equal", "[io][export]") {
    const LoadedScene first = seed("fuzz/seeds/rube/level.json");
    const LoadedScene again = parseScene(exportScene(first.world, ExportTarget::Rube).text);
    CHECK(joined(again.warnings).empty());
    CHECK(sceneText(again.world) == sceneText(first.world));
}

TEST_CASE("R.U.B.E. output keeps a scene's images", "[io][export]") {
    const Folder folder;
    const Sprite sprite{.image = FULCRUM_SOURCE_DIR "/tests/fuzz/seeds/image/crate.png",
                        .body = {2, 1},
                        .centre = {1, 2},
                        .size = {-3, 0.5},
                        .angle = 0.25};
    const Exported out =
        exportScene(hingeScene(), ExportTarget::Rube, {.sprites = {sprite}, .folder = folder / ""});
    const LoadedScene again = parseScene(out.text, folder / "out.json");
    CHECK_THAT(out.text, Contains("glVertexPointer") && Contains("glTexCoordPointer") &&
                             Contains("glDrawElements"));
    REQUIRE(again.sprites.size() == 1);
    CHECK(std::filesystem::equivalent(again.sprites[0].image, sprite.image));
    CHECK(again.world.name(again.sprites[0].body) == "arm");
    CHECK(again.sprites[0].centre == sprite.centre);
    CHECK(length(again.sprites[0].size - sprite.size) < 1e-12);
    CHECK(again.sprites[0].angle == sprite.angle);
}

TEST_CASE("A scene of our own moves the same after R.U.B.E.", "[io][export]") {
    World world = seed(GENERATE("outside/car.json", "outside/mechanisms.json")).world;
    if (const auto rocket = world.findBody("rocket")) { // what the format cannot hold
        world.removeForce(*rocket, "thrust");
        assign(world, "joint#8.min=-inf");
    }
    World again = parseScene(exportScene(world, ExportTarget::Rube).text).world;
    REQUIRE(again.bodies() == world.bodies());
    for (int i = 0; i < 120; ++i) {
        world.step();
        again.step();
    }
    for (const BodyId body : world.bodies()) {
        INFO(world.name(body));
        CHECK(again.name(body) == world.name(body));
        CHECK(again.state(body).mass == Approx(world.state(body).mass));
        CHECK(again.state(body).inertia == Approx(world.state(body).inertia));
        CHECK(length(again.state(body).centre - world.state(body).centre) < 1e-6);
        CHECK(again.state(body).angle == Approx(world.state(body).angle).margin(1e-6));
    }
}

TEST_CASE("An export says what its target cannot do", "[io][export]") {
    const World world = seed("fuzz/seeds/scene/everything.json").world;
    CHECK(exportScene(world, ExportTarget::Fulcrum).notes.empty());
    CHECK_THAT(notesFor(world, ExportTarget::Box2D3),
               Contains(R"("cogs": left out: Box2D 3.2 has no gear joint)") &&
                   Contains(R"("hoist": left out: Box2D 3.2 has no pulley joint)") &&
                   Contains("reaction passes 500 N") && !Contains("16 layers"));
    CHECK_THAT(notesFor(world, ExportTarget::Box2D2),
               !Contains("cogs") && Contains(R"("cart": Box2D 2.4 has 16 layers)") &&
                   Contains(R"("spare": left out: it is not active)") && Contains("no fluids"));
    CHECK_THAT(notesFor(world, ExportTarget::Rube), Contains("wheel joint has no limits"));
    CHECK_THAT(notesFor(world, ExportTarget::Nape), Contains("cannot gear a sliding joint"));
    CHECK_THAT(notesFor(world, ExportTarget::GDevelop), Contains("cannot make a rigid weld"));
    for (const ExportTargetInfo& info : exportTargets().subspan(1)) {
        CHECK_THAT(exportScene(world, info.target).text, Contains("left out"));
    }
}

TEST_CASE("An export names the polygons that Box2D 2.3 would merge or abort on", "[io][export]") {
    const auto notes = [](const Geometry& geometry, ExportTarget target = ExportTarget::Rube) {
        World world;
        world.add(BodyDef{.name = "chip", .shapes = {{.geometry = geometry}}});
        return joined(exportScene(world, target).notes);
    };
    CHECK_THAT(notes(Box{{0.03, 0.03}}), Contains("\"chip\": ") && Contains("aborts Box2D 2.3"));
    CHECK_THAT(notes(Box{{2, 0.04}}), Contains("aborts"));
    CHECK_THAT(notes(Capsule{.radius = 0.01}), Contains("aborts"));
    CHECK_THAT(notes(Polygon{{{0, 0}, {1, 0}, {1, 0.02}, {0, 1}}}), Contains("merges"));
    CHECK_THAT(notes(Chain{{{0, 0}, {0.001, 0}, {1, 0}}}), Contains("under 5 mm"));
    CHECK(notes(Box{{0.06, 0.06}}).empty());
    CHECK(notes(Box{{0.03, 0.03}}, ExportTarget::Box2D2).empty());
    CHECK_THAT(notes(Box{{1e-4, 1e-4}}, ExportTarget::Box2D2), Contains("left out"));
}

TEST_CASE("An export names what passes a speed cap", "[io][export]") {
    const ExportTarget target =
        GENERATE(ExportTarget::Box2D2, ExportTarget::Rube, ExportTarget::GDevelop);
    const auto notesWith = [&](std::initializer_list<const char*> settings) {
        World world;
        const BodyId shot = world.add(BodyDef{.name = "shot", .shapes = {{Box{}}}});
        world.add(JointDef{.name = "axle", .bodyB = shot, .active = false});
        for (const char* setting : settings) {
            assign(world, setting);
        }
        return joined(exportScene(world, target).notes);
    };
    const auto speed = Catch::Matches(R"([^]*"shot": [^\n]* caps a speed at 120 m/s[^]*)");
    CHECK_THAT(notesWith({"shot.velocity.x=500"}), speed);
    CHECK_THAT(notesWith({"world.gravity.y=-980"}), speed);
    CHECK_THAT(notesWith({"shot.angularVelocity=200"}), Contains("caps a spin at 94.25 rad/s"));
    CHECK_THAT(notesWith({"axle.active=true", "axle.motor=true", "axle.motorSpeed=-200",
                          "axle.maxMotorTorque=0.001"}),
               Contains("\"axle\": ") && Contains("caps a spin"));
    CHECK_THAT(notesWith({"shot.velocity.x=100", "shot.angularVelocity=90"}), !Contains("caps"));
}

TEST_CASE("An export names the settings that its target has no place for", "[io][export]") {
    const auto [setting, target, note] = GENERATE(table<std::string, ExportTarget, std::string>({
        {"world.timeStep=1/120", ExportTarget::GDevelop, "steps of 1/60 s"},
        {"world.sleep=false", ExportTarget::Nape, "cannot turn sleep off"},
        {"world.restitutionThreshold=0", ExportTarget::Rube, "always 1 m/s"},
        {"arm.masks=0x10000", ExportTarget::Box2D2, "16 layers"},
        {"arm.position.x=2e5", ExportTarget::Box2D3, "100 km"},
        {"hinge.breakUnderForce=true", ExportTarget::Nape, "several joints"},
    }));
    World world = hingeScene();
    assign(world, "arm.restitution=0.5");
    CHECK_THAT(joined(exportScene(world, target).notes), !Contains(note));
    assign(world, setting);
    CHECK_THAT(notesFor(world, target), Contains(note));
}

TEST_CASE("nape is given nothing that it throws for", "[io][export]") {
    const auto codeWith = [](std::initializer_list<const char*> settings) {
        World world = hingeScene();
        for (const char* setting : settings) {
            assign(world, setting);
        }
        return exportScene(world, ExportTarget::Nape).text;
    };
    CHECK_THAT(codeWith({}), Contains("joint_hinge.space = space;") && !Contains(".mass"));
    CHECK_THAT(codeWith({"arm.density=0"}),
               Contains("body_arm.mass = 1;") && Contains("body_arm.inertia = "));
    CHECK_THAT(codeWith({"arm.enabled=false"}), Contains("PivotJoint") &&
                                                    !Contains("joint_hinge.space") &&
                                                    !Contains("Motor.space"));
    CHECK_THAT(codeWith({"arm.type=static", "arm.torque=1", "arm.force.x=1"}),
               Contains("\"hinge\": left out") && !Contains("PivotJoint") && !Contains(".torque") &&
                   !Contains(".force"));
    CHECK_THAT(codeWith({"arm.masks=2"}), Contains("InteractionFilter(1, 2, 1, 2, 1, 2)"));
}

TEST_CASE("A name's control codes are escaped in code and in a list of changes", "[io][export]") {
    const World before = hingeScene();
    World after = before;
    after.edit(*after.findBody("arm"), [](BodyDef& def) { def.name = "a\u009B\x7Fz"; });
    for (const std::string& text :
         {exportScene(after, ExportTarget::Box2D3).text,
          changesText(changesBetween(before, after, SceneFormat::Fulcrum), SceneFormat::Fulcrum)}) {
        CHECK_THAT(text, Contains(R"(a\302\233\177z)") && !Contains("\u009B"));
    }
}

TEST_CASE("An export warns of a chain that Box2D will stretch", "[io][export]") {
    World world;
    BodyId last = ground;
    for (int i = 0; i < 5; ++i) {
        const BodyId link = world.add(BodyDef{.position = {1.0 * i, 0}, .shapes = {{Box{}}}});
        world.add(JointDef{.bodyA = last, .bodyB = link, .anchor = Vec2{i - 0.5, 0}});
        last = link;
    }
    CHECK(exportScene(world, ExportTarget::Box2D3).notes.empty());
    world.edit(last, [](BodyDef& def) { def.mass = 200; });
    CHECK_THAT(notesFor(world, ExportTarget::Box2D3),
               Contains("will stretch") && Contains("5 bodies with masses up to 200 to 1"));
}

TEST_CASE("GDevelop's values are in pixels and degrees, with y down", "[io][export]") {
    const std::string text = squeezed(exportScene(hingeScene(), ExportTarget::GDevelop).text);
    CHECK_THAT(text, Contains(" Gravity X 1 m/s²\n Gravity Y 5 m/s²\n World scale 50 px/m\n"));
    CHECK_THAT(text, Contains(" Centre X 100 px\n Centre Y -50 px\n Angle -90 °\n"));
    CHECK_THAT(text, Contains(" Shape Box\n Width 100 px\n Height 25 px\n"));
    CHECK_THAT(text, Contains(" Density 10 kg/m²\n"));
    CHECK_THAT(text, Contains(R"(Joint "hinge"
 Action AddRevoluteJointBetweenTwoBodies
 First object "post"
 First anchor X 100 px
 First anchor Y -100 px
 Second object "arm"
 Second anchor X 100 px
 Second anchor Y -100 px
 Enable limits yes
 Reference angle -90 °
 Minimum angle -90 °
 Maximum angle 45 °
 Enable motor yes
 Motor speed -180 °/s
 Maximum motor torque 3 N·m
 Allow collision no
)"));
}

TEST_CASE("GDevelop gets back the parameters that it gave", "[io][export]") {
    const World world = seed("fuzz/seeds/gdevelop/game.json").world;
    const std::string text = squeezed(exportScene(world, ExportTarget::GDevelop).text);
    CHECK_THAT(text, Contains(" Anchor X 90 px\n Anchor Y 95 px\n"));
    CHECK_THAT(text, Contains(" Axis angle 45 °\n Reference angle 0 °\n Enable limits yes\n"
                              " Minimum translation -5 px\n Maximum translation 5 px\n"));
    CHECK_THAT(text, Contains(" First joint \"a\"\n Second joint \"b\"\n Ratio 2\n"));
    CHECK_THAT(text, Contains(" Length 50 px\n Frequency 4 Hz\n"));
    CHECK_THAT(text, Contains(" Offset X 5 px\n Offset Y 5 px\n Offset angle 0 °\n"));
    CHECK_THAT(text, Contains(" Layers 1 2\n Masks 1\n"));
}

TEST_CASE("nape's values are in pixels and radians, with y down", "[io][export]") {
    const std::string text = exportScene(hingeScene(), ExportTarget::Nape).text;
    CHECK_THAT(text, Contains("space.gravity = new Vec2(50, 250);"));
    CHECK_THAT(text, Contains("body_arm.rotation = -1.570796;"));
    CHECK_THAT(text, Contains("new Material(0, 0.3, 0.3, 4, 0);")); // 10 kg in 2500 px²
    CHECK_THAT(text,
               Contains("PivotJoint(body_post, body_arm, new Vec2(100, -100), new Vec2(50, 0))"));
    CHECK_THAT(text, Contains("AngleJoint(body_post, body_arm, -3.141593, -0.7853982, 1)"));
    CHECK_THAT(text, Contains("MotorJoint(body_post, body_arm, -3.141593, 1)"));
    CHECK_THAT(text, Contains("joint_hingeMotor.maxForce = 7500;"));
}

TEST_CASE("A selection is exported with what it needs", "[io][export]") {
    const World world = seed("outside/mechanisms.json").world;
    const ExportOptions gear{.selection = Compound{.joints = {world.joints()[4]}}};
    const World again = parseScene(exportScene(world, ExportTarget::Rube, gear).text).world;
    CHECK(again.counts().bodies == 2);
    CHECK(again.counts().joints == 3);
    CHECK_THAT(exportScene(world, ExportTarget::Box2D2, gear).text,
               Contains(R"(It needs "fan", as `body_fan`)") && !Contains("buildScene") &&
                   !Contains("door"));
    CHECK_THROWS_AS(exportScene(world, ExportTarget::Nape, {.selection = Compound{{{99, 1}}}}),
                    Error);
}

TEST_CASE("Changes are listed in the source's names, units and signs", "[io][export]") {
    const World before = hingeScene();
    World after = before;
    CHECK(changesBetween(before, after, SceneFormat::GDevelop).empty());
    assign(after, "world.gravity.y=-2");
    assign(after, "arm.mass=20");
    assign(after, "hinge.min=0");
    assign(after, "hinge.stiff=false");
    assign(after, "hinge.name=elbow");
    after.add(BodyDef{.name = "ball"});
    using Changes = std::vector<Change>;
    CHECK(changesBetween(before, after, SceneFormat::Fulcrum) ==
          Changes{{"world", "gravity", "1, -5", "1, -2", "m/s²"},
                  {"arm", "mass", "automatic", "20", "kg"},
                  {"ball", "", "", "added"},
                  {"hinge", "name", "hinge", "elbow"},
                  {"hinge", "min", "-0.7853982", "0", "rad"},
                  {"hinge", "stiff", "true", "false"}});
    const auto table = [&](SceneFormat format) {
        return squeezed(changesText(changesBetween(before, after, format), format));
    };
    CHECK(table(SceneFormat::GDevelop) == R"(of field old new unit
world Gravity Y 5 2 m/s²
arm Density 10 20 kg/m²
ball added
hinge Maximum angle 45 0 °
hinge name * hinge elbow
hinge stiff * true false

* GDevelop has no such field. The name and the unit are Fulcrum's.
)");
    CHECK_THAT(table(SceneFormat::Rube), Contains("arm massData-mass 10 20 kg\n") &&
                                             Contains("hinge lowerLimit -0.7853982 0 rad\n"));

    after = before;
    assign(after, "world.scale=100");
    CHECK(changesBetween(before, after, SceneFormat::GDevelop) ==
          Changes{{"world", "World scale", "50", "100", "px/m"}});
    after = before;
    after.remove(*after.findBody("arm"));
    CHECK(changesBetween(before, after, SceneFormat::Rube) ==
          Changes{{"arm", "", "", "removed"}, {"hinge", "", "", "removed"}});
}

} // namespace fulcrum::io_test
