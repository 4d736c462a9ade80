// A game's own file comes back with only the tuned values changed, and opens with them.
#include "tiled_support.hpp"

#include <fulcrum/export.hpp>

namespace fulcrum::io_test {
namespace {

/// By way of a saved copy, whose handles are its own.
Rewritten tunedText(const LoadedScene& scene, const Words& settings) {
    World world = scene.world;
    for (const std::string& setting : settings) {
        assign(world, setting);
    }
    return scene.rewrite(parseScene(sceneText(world)).world);
}

/// Each is written with no note, and the new file opens with its value.
void checkRoundTrips(const std::string& text, const std::filesystem::path& file,
                     const Words& settings) {
    const LoadedScene scene = parseScene(text, file);
    for (const std::string& setting : settings) {
        INFO(setting);
        World tuned = scene.world;
        assign(tuned, setting);
        const Rewritten out = scene.rewrite(tuned);
        CHECK(joined(out.notes).empty());
        CHECK(out.text != text);
        const std::string path = setting.substr(0, setting.find('='));
        CHECK(number(parseScene(out.text, file).world, path) == Approx(number(tuned, path)));
    }
}

std::string springText(const std::string& object, const std::string& frequency) {
    return atStart({addJoint("WheelJoint", object,
                             {"Wall.X()", "495", "Wall", "20", "495", "90", frequency})});
}

std::string projectWith(const Words& events) {
    return replaced(std::string(projectText), "EVENTS", fmt::format("{}", fmt::join(events, ",")));
}

} // namespace

TEST_CASE("With nothing tuned, each format comes back byte for byte", "[io][rewrite]") {
    const std::string name =
        GENERATE("tiled/level.tmx", "tiled/infinite.tmj", "rube/level.json", "gdevelop/game.json");
    const std::string text = "\xEF\xBB\xBF" + replaced(seedOf(name), "\n", "\r\n");
    const Rewritten out = tunedText(parseScene(text), {});
    CHECK(out.text == text);
    CHECK(joined(out.notes).empty());
}

TEST_CASE("A map's values come back in pixels and degrees, with y down", "[io][rewrite]") {
    const std::string text = replaced(seedOf("tiled/level.tmx"), "\n", "\r\n");
    const LoadedScene scene = openMap(text);
    CHECK(tunedText(scene, {"ball.position.y=-1"}).text ==
          replaced(text, R"(x="70" y="0")", R"(x="70" y="85")"));
    CHECK(tunedText(scene, {"crate.density=2.5"}).text ==
          replaced(text, R"(type="int" value="2")", R"(type="float" value="2.5")"));
    CHECK(tunedText(scene, {"ramp.friction=1"}).text ==
          replaced(text, "width=\"100\" height=\"50\"/>\r\n  </objectgroup>",
                   "width=\"100\" height=\"50\">\r\n    <properties>\r\n"
                   "     <property name=\"friction\" type=\"float\" value=\"1\"/>\r\n"
                   "    </properties>\r\n   </object>\r\n  </objectgroup>"));
    checkRoundTrips(text, "level.tmx",
                    {"crate.angle=1", "crate.size.x=2", "crate.mass=7", "crate.restitution=0.5",
                     "crate.type=static", "ball.type=dynamic", "ball.radius=1", "ball.sensor=true",
                     "ramp.angle=-2", "rail.masks=0xFFFFFFFE", "rail.position.x=3",
                     "Ground.friction=0.9", "Ground.position.y=2"});
    checkRoundTrips(seedOf("tiled/infinite.tmj"), "level.tmj",
                    {"pill.angle=1", "pill.friction=0.5", "pill.type=kinematic", "bow.group=-1",
                     "Ground.restitution=0.5", "Packed.position.x=1"});
    const Rewritten renamed =
        tunedText(scene, {"rail.vertices=[[0, 0], [1, 1], [2, 0]]", "crate.name=<\"a\" & b>"});
    const World again = openMap(renamed.text).world;
    CHECK(shown(again, "rail.vertices") == "[[0, 0], [1, 1], [2, 0]]");
    CHECK(again.findBody("<\"a\" & b>"));
}

TEST_CASE("Cells share their values, and a note says how far a change goes", "[io][rewrite]") {
    const std::string text = mapOf(tileLayer(5, 1, "1,0,1,0,4"));
    const LoadedScene scene = openMap(text);
    const Rewritten one = tunedText(scene, {"Ground.shapes.0.friction=1"});
    CHECK(number(openMap(one.text).world, "Ground.shapes.1.friction") == 1);
    CHECK_THAT(joined(one.notes), Contains("Ground.shapes.1.friction: will change too"));

    const Rewritten two =
        tunedText(scene, {"Ground.shapes.0.friction=1", "Ground.shapes.1.friction=2"});
    CHECK(two.text == text);
    CHECK_THAT(joined(two.notes), Contains("tuned to several"));

    const Rewritten ice = tunedText(scene, {"Ground.shapes.2.friction=0.05"});
    CHECK(ice.text == replaced(text, "0.01", "0.05"));
    CHECK_THAT(joined(ice.notes), Contains("wherever that tile is used"));

    const Folder folder;
    writeFileAtomically(folder / "tiles.tsx", "<tileset " + std::string(tilesText));
    const std::string apart = mapOf(tileLayer(1, 1, "4"), R"(<tileset source="tiles.tsx"/>)");
    const Rewritten left = tunedText(parseScene(apart, folder / "a.tmx"), {"Ground.friction=1"});
    CHECK(left.text == apart);
    CHECK_THAT(joined(left.notes), Contains("set it in \"tiles.tsx\""));
}

TEST_CASE("What a map cannot hold is named", "[io][rewrite]") {
    const std::string text = seedOf("tiled/level.tmx");
    const LoadedScene scene = openMap(text);
    World world = scene.world;
    assign(world, "world.gravity.y=-1");
    assign(world, "crate.bullet=true");
    world.add(BodyDef{.name = "extra"});
    world.remove(*world.findBody("ball"));
    const Rewritten out = scene.rewrite(world);
    CHECK(out.text == text);
    CHECK(out.notes == Words{"world.gravity: not written: the Tiled file has no place for it",
                             "crate.bullet: not written: the Tiled file has no place for it",
                             "extra: not written: it is new, so add it in Tiled",
                             "ball: still in the file: remove it in Tiled"});
}

TEST_CASE_METHOD(GameFolder, "A GDevelop project takes its values back", "[io][rewrite]") {
    const std::string text = projectWith({springText("Ball", "3")});
    const LoadedScene scene = parseScene(text, folder / "game.json");
    CHECK(tunedText(scene, {"wheel.suspensionFrequency=1.5"}).text ==
          replaced(text, R"("90", "3")", R"("90", "1.5")"));
    CHECK(tunedText(scene, {"world.gravity.y=-2"}).text ==
          replaced(text, R"("gravityY": "5")", R"("gravityY": "2")"));
    CHECK(tunedText(scene, {"Crate.position.y=-3"}).text ==
          replaced(text, R"("y": 95)", R"("y": 145)"));
    checkRoundTrips(text, folder / "game.json",
                    {"Crate.angle=1", "Crate.size.x=2", "Crate_2.size.y=3", "Crate_2.position.x=1",
                     "Ball.radius=1", "Ball.mass=9", "Ball.type=static", "Ball.bullet=true",
                     "Ball.offset.y=0.1", "Ball.layers=6", "wheel.motorSpeed=2",
                     "wheel.ignore=false", "wheel.anchorB.x=0.5"});
    const Rewritten scaled = tunedText(scene, {"world.scale=80"});
    CHECK(scaled.text ==
          replaced(text, R"("scaleX": 25, "scaleY": 100)", R"("scaleX": 80, "scaleY": 80)"));
    CHECK(joined(scaled.notes).empty());
}

TEST_CASE_METHOD(GameFolder, "GDevelop's shared and computed values get notes", "[io][rewrite]") {
    const std::string text = projectWith({springText("Crate", "3"), springText("Ball", "1+2"),
                                          atStart({instruction("MettreX", {"Ball", "=", "7"})})});
    const LoadedScene scene = parseScene(text, folder / "game.json");
    const Rewritten shared = tunedText(scene, {"Crate.density=3", "wheel.suspensionFrequency=2"});
    CHECK(shared.text == replaced(replaced(text, R"("density": 2)", R"("density": 3)"),
                                  R"("90", "3")", R"("90", "2")"));
    CHECK_THAT(joined(shared.notes),
               Contains("Crate_2.density, wheel_2.suspensionFrequency: will change too"));
    CHECK(tunedText(scene, {"Crate.density=3", "Crate_2.density=3"}).notes.empty());

    const Rewritten left = tunedText(scene, {"Crate.density=3", "Crate_2.density=4",
                                             "wheel_3.suspensionFrequency=2", "Ball.position.x=9"});
    CHECK(left.text == text);
    CHECK_THAT(joined(left.notes),
               Contains("Crate.density, Crate_2.density: not written") &&
                   Contains("wheel_3.suspensionFrequency: not written: it comes from the "
                            "expression \"1+2\"") &&
                   Contains("Ball.position: not written: an event sets it"));

    checkRoundTrips(replaced(text, R"("angle": 0})", R"("behaviorOverridings": [{"name": "P"}]})"),
                    folder / "game.json", {"Crate.friction=0.9"});
}

TEST_CASE("A R.U.B.E. file keeps its hex floats, its spacing and its order", "[io][rewrite]") {
    const std::string text = R"({
   "body" : [
      { "position" : { "x" : 5.0, "y" : 0 } },
      {
         "fixture" : [ { "circle" : { "radius" : "3F000000" }, "friction" : 0.20 } ],
         "position" : { "x" : "3F800000", "y" : 2.50 }
      }
   ], // the level
   "gravity" : { "x" : 0, "y" : "C1200000" }
})";
    const LoadedScene scene = parseScene(text);
    CHECK(tunedText(scene, {"world.gravity.y=-2", "body#1.radius=1"}).text ==
          replaced(replaced(text, "C1200000", "C0000000"), "3F000000", "3F800000"));
    CHECK(tunedText(scene, {"body#1.linearDamping=2"}).text ==
          replaced(text, R"("position" : { "x" : "3F)",
                   "\"linearDamping\" : 2,\n         \"position\" : { \"x\" : \"3F"));
    CHECK(joined(tunedText(scene, {"world.substeps=9"}).notes) ==
          "world.substeps: not written: the R.U.B.E. file has no place for it\n");

    World fewer = scene.world; // in a saved copy, the nameless second body has the first's handle
    fewer.remove(fewer.bodies().front());
    const Rewritten out = scene.rewrite(parseScene(sceneText(fewer)).world);
    CHECK(out.text == replaced(text, "      { \"position\" : { \"x\" : 5.0, \"y\" : 0 } },\n", ""));
}

TEST_CASE("Changes to a Godot scene or a Tiled map are listed in pixels", "[io][rewrite]") {
    const World before = openMap(seedOf("tiled/level.tmx")).world;
    World after = before;
    for (const char* setting : {"ball.position=[1, 2]", "ball.restitution=1", "ball.torque=2"}) {
        assign(after, setting);
    }
    CHECK(changesBetween(before, after, SceneFormat::Godot) ==
          std::vector<Change>{{"ball", "position", "95, 15", "100, -200", "px"},
                              {"ball", "torque", "0", "2", "N·m", true},
                              {"ball", "bounce", "0", "1"}});
    CHECK_THAT(changesText(changesBetween(before, after, SceneFormat::Tiled), SceneFormat::Tiled),
               Contains("restitution") && Contains("* Tiled has no such field"));
}

TEST_CASE("An export notes the rules for mixing that its target lacks", "[io][rewrite]") {
    World world({.frictionMixing = Mixing::Min, .restitutionMixing = Mixing::Mean});
    world.add(BodyDef{.shapes = {{.restitution = 0.5}}});
    CHECK_THAT(joined(exportScene(world, ExportTarget::Box2D2).notes),
               Contains("frictionMixing") && Contains("restitutionMixing"));
    CHECK_THAT(joined(exportScene(world, ExportTarget::Nape).notes),
               Contains("frictionMixing") && !Contains("restitutionMixing"));
    CHECK(exportScene(world, ExportTarget::Fulcrum).notes.empty());
}

} // namespace fulcrum::io_test
