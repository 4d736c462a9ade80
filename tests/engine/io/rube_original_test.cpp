// A R.U.B.E. file that goes in and out keeps every key and value but those that were changed.
#include "io_support.hpp"

#include <fulcrum/export.hpp>

#include <nlohmann/json.hpp>

namespace fulcrum::io_test {
namespace {

constexpr std::string_view editorsText = R"({
  "gravity": {"x": 0, "y": "C1200000"}, "allowSleep": true, "velocityIterations": 12,
  "warmStarting": false, "collisionbitplanes": {"names": ["a"]},
  "customProperties": [{"name": "level", "int": 3}],
  "body": [
    {"name": "floor", "fixture": [
      {"name": "unread", "polygon": {"vertices": {"x": [0], "y": [0]}}},
      {"name": "hill", "chain": {"vertices": {"x": [0, 1, 2], "y": [0, 0, 1]},
                                 "hasPrevVertex": true, "prevVertex": {"x": -1, "y": 0}}},
      {"name": "rim", "loop": {"vertices": {"x": [30, 32, 31], "y": [0, 0, 1]}}}]},
    {"name": "odd", "position": "here"},
    {"name": "cog", "type": 2, "position": {"x": "40A00000", "y": 5}, "massData-mass": 0.7853982,
     "massData-I": 0.09817477, "fixture": [
       {"name": "disc", "density": 1, "circle": {"center": 0, "radius": 0.5}}]},
    {"name": "cog", "type": 2, "position": {"x": 8, "y": 5}, "massData-mass": 1, "massData-I": 1,
     "customProperties": [{"name": "score", "float": 0.1}]},
    {"name": "a.b", "type": 2, "position": {"x": 12, "y": 5}, "massData-mass": 1, "massData-I": 1}],
  "joint": [
    {"name": "mesh", "type": "gear", "bodyA": 3, "bodyB": 4, "joint1": 1, "joint2": 2, "ratio": 2},
    {"name": "rod", "type": "distance", "bodyA": 2, "bodyB": 3, "length": 3, "dampingRatio": 0},
    {"name": "pin", "type": "revolute", "bodyB": 3, "anchorA": {"x": 8, "y": 5}, "jointSpeed": 0},
    {"name": "pin", "type": "revolute", "bodyB": 4, "anchorA": {"x": 12, "y": 5}},
    {"name": "hand", "type": "mouse", "bodyA": 0, "bodyB": 4, "frequency": 1},
    {"name": "strange", "type": "spring", "bodyA": 0, "bodyB": 4}],
  "image": [{"name": "face", "file": "absent.png", "body": 2, "opacity": 0.5, "glDrawElements": [0]},
            {"file": "absent.png", "body": 4}, {"file": "sky.png", "body": -1}]
})";

struct RoundTrip {
    [[nodiscard]] nlohmann::json back() const {
        return nlohmann::json::parse(exportScene(world, ExportTarget::Rube, options).text);
    }
    /// Each difference from the file, as "place=value", or the place alone if it has gone.
    [[nodiscard]] std::string differences() const {
        std::string all;
        for (const auto& change : nlohmann::json::diff(file, back())) {
            all += (all.empty() ? "" : " ") + change["path"].get<std::string>() +
                   (change.contains("value") ? "=" + change["value"].dump() : "");
        }
        return all;
    }

    nlohmann::json file = nlohmann::json::parse(editorsText);
    LoadedScene scene = parseScene(editorsText);
    World world = scene.world;
    ExportOptions options{.original = scene.original};
};

} // namespace

TEST_CASE_METHOD(RoundTrip, "A R.U.B.E. file comes back whole, with no note", "[io][export]") {
    CHECK(back() == file);
    CHECK(joined(exportScene(world, ExportTarget::Rube, options).notes).empty());
}

TEST_CASE_METHOD(RoundTrip, "Only what was set differs in a R.U.B.E. file", "[io][export]") {
    const auto [setting, expected] = GENERATE(table<std::string, std::string>({
        {"world.gravity.x=1", "/gravity/x=1"},
        {"cog.linearDamping=1", "/body/2/linearDamping=1"}, // which wakes it, and all that it holds
        {"cog.position.y=6", "/body/2/position/y=6"},
        {"cog.type=static", "/body/2/type=0"},
        {"cog.fixedRotation=true", "/body/2/fixedRotation=true"},
        {"cog_2.name=wheel", "/body/3/name=\"wheel\""},
        {"floor.shapes.0.friction=0.5", "/body/0/fixture/1/friction=0.5"},
        {"floor.shapes.1.sensor=true", "/body/0/fixture/2/sensor=true"},
        {"floor.shapes.0.offset.y=1", "/body/0/fixture/1/chain/vertices/y/0=1 "
                                      "/body/0/fixture/1/chain/vertices/y/1=1 "
                                      "/body/0/fixture/1/chain/vertices/y/2=2"},
        {"pin.motorSpeed=2", "/joint/2/motorSpeed=2"},
        {"mesh.ratio=3", "/joint/0/ratio=-3"},
        {"rod.bodyA=floor", "/joint/1/bodyA=0"},
        {"rod.stiff=false", "/joint/1/dampingRatio=1 /joint/1/frequency=10"},
    }));
    assign(world, setting);
    CHECK(differences() == expected);
}

TEST_CASE_METHOD(RoundTrip, "A body that the user wakes is awake in the file", "[io][export]") {
    assign(world, "cog.awake=true");
    options.woken = {*world.findBody("cog")};
    CHECK(differences() == "/body/2/awake=true");
}

TEST_CASE_METHOD(RoundTrip, "A R.U.B.E. file's indices follow what is removed and added",
                 "[io][export]") {
    world.remove(*world.findBody("cog"));
    const BodyId ball = world.add(BodyDef{.name = "ball", .shapes = {{}}});
    world.add(JointDef{.name = "hook", .bodyB = ball});
    world.edit(*world.findBody("floor"),
               [](BodyDef& def) { def.shapes.erase(def.shapes.begin()); });
    const nlohmann::json out = back();
    CHECK(out["body"][0]["fixture"] ==
          nlohmann::json{file["body"][0]["fixture"][0], file["body"][0]["fixture"][2]});
    CHECK(out["body"][2] == file["body"][3]);
    CHECK(out["image"] == nlohmann::json{{{"file", "absent.png"}, {"body", 3}}, file["image"][2]});
    CHECK(out["joint"][4]["bodyB"] == 3); // of the joint that was not read

    const World again = parseScene(out.dump()).world;
    CHECK(shown(again, "mesh.jointA") == "pin");
    CHECK(shown(again, "mesh.jointB") == "pin_2");
    CHECK(shown(again, "pin_2.bodyB") == "a_b");
    CHECK(shown(again, "hook.bodyA") == "world");
    CHECK(shown(again, "hook.bodyB") == "ball");
}

TEST_CASE_METHOD(RoundTrip, "A change that R.U.B.E. cannot hold is noted, outside the file",
                 "[io][export]") {
    assign(world, "cog.oneWay=true");
    CHECK(back() == file);
    CHECK_THAT(joined(exportScene(world, ExportTarget::Rube, options).notes), Contains("one-way"));
}

TEST_CASE_METHOD(RoundTrip, "A selection from a R.U.B.E. file keeps its keys", "[io][export]") {
    options.selection = Compound{.joints = {*world.findJoint("rod")}};
    const nlohmann::json out = back();
    CHECK(out["body"] == nlohmann::json{file["body"][2], file["body"][3]});
    REQUIRE(out["joint"].size() == 1);
    CHECK(out["joint"][0]["bodyA"] == 0);
    CHECK(out["joint"][0]["bodyB"] == 1);
    CHECK(out["image"].size() == 1);
}

TEST_CASE("Whatever loads of a damaged R.U.B.E. file comes back as it was", "[io][export]") {
    std::mt19937 random(3);
    int loaded = 0;
    for (int round = 0; round < 300; ++round) {
        const std::string damaged = mutated(std::string(editorsText), random);
        INFO(damaged);
        LoadedScene scene;
        try {
            scene = parseScene(damaged);
        } catch (const Error&) {
            continue;
        }
        ++loaded;
        const Exported out =
            exportScene(scene.world, ExportTarget::Rube, {.original = scene.original});
        CHECK(nlohmann::json::diff(nlohmann::json::parse(damaged), nlohmann::json::parse(out.text))
                  .dump() == "[]");
    }
    CHECK(loaded > 100);
}

} // namespace fulcrum::io_test
