// Levels of other programs: saved copies, reloading, and writing values back.
#include "program.hpp"

namespace fulcrum::testing {
namespace {

using Catch::Contains;

/// Returns the text of its main scene.
std::string installBuggy(Workshop& shop) {
    for (const std::string name : {"project.godot", "buggy.tscn", "wheel.tscn"}) {
        shop.write(name, shop.read(FULCRUM_SOURCE_DIR "/docs/tutorials/buggy/" + name));
    }
    return shop.read("buggy.tscn");
}

std::string replacedOnce(std::string text, std::string_view from, std::string_view to) {
    REQUIRE_THAT(text, Contains(std::string(from)));
    return text.replace(text.find(from), from.size(), to);
}

void tuneValue(host::Session& session, const std::string& path, double value) {
    session.editor.set(session.player.simulation().path(path), value);
}

} // namespace

TEST_CASE("A level goes out as it came in, but for the lines that were tuned", "[level]") {
    Workshop shop;
    const std::string level = installBuggy(shop);
    const std::string heavier = replacedOnce(level, "mass = 4.0", "mass = 6.5");
    CHECK(runProgram(shop, {"export", "buggy.tscn", "--to", "source"}).out == level);
    const Words tuned{"export", "buggy.tscn", "--to", "source", "--set", "Buggy.mass=6.5"};
    CHECK(runProgram(shop, tuned).out == heavier);

    Words over = tuned;
    over.insert(over.end(), {"-o", "./buggy.tscn"});
    CHECK(runProgram(shop, over).status == 2);
    CHECK(shop.read("buggy.tscn") == level);
    over.emplace_back("--in-place");
    CHECK(runProgram(shop, over).status == 0);
    CHECK(shop.read("buggy.tscn") == heavier);
    CHECK(shop.read("buggy.tscn.bak") == level);
}

TEST_CASE("A saved copy's changes are written into its level", "[level]") {
    Workshop shop;
    const std::string level = installBuggy(shop);
    REQUIRE(runProgram(shop, {"convert", "buggy.tscn", "--set", "Buggy.mass=6.5", "--set",
                              "world.gravity.y=-3", "-o", "copy.json"})
                .status == 0);
    const Outcome outcome =
        runProgram(shop, {"export", "copy.json", "--since", "buggy.tscn", "--to", "source"});
    CHECK(outcome.out == replacedOnce(level, "mass = 4.0", "mass = 6.5"));
    CHECK_THAT(outcome.err, Contains("gravity"));
}

TEST_CASE("A level, or a saved copy of it, follows its files with the tuning on top", "[level]") {
    Workshop shop;
    installBuggy(shop);
    host::Session* session = &shop.open(shop.path("buggy.tscn"));
    tuneValue(*session, "Buggy.mass", 9);
    if (GENERATE(false, true)) {
        session->document.saveAs(shop.path("copy.json"));
        session = &shop.open(shop.path("copy.json"));
    }
    shop.write("wheel.tscn", replacedOnce(shop.read("wheel.tscn"), "38.0", "50.0"));
    settle(*session);
    CHECK(numberAt(*session, "Rear.shapes.0.radius") == 0.5);
    CHECK(numberAt(*session, "Buggy.mass") == 9);
}

TEST_CASE("A level that has changed since it was read is not written", "[level]") {
    Workshop shop;
    const std::string level = installBuggy(shop);
    host::Session& session = shop.open(shop.path("buggy.tscn"));
    tuneValue(session, "Buggy.mass", 9);
    const host::Level opened = session.document.source().level.value();
    const host::WriteBack plan = host::planWriteBack(opened, session.document.start().world());
    shop.write("buggy.tscn", level + "\n");
    CHECK_THROWS_WITH(host::writeBack(opened, plan), Contains("changed"));
    CHECK(shop.read("buggy.tscn") == level + "\n");
}

TEST_CASE("A project opens the first of its scenes in which something moves", "[level]") {
    Workshop shop;
    installBuggy(shop);
    shop.write("menu.tscn", "[gd_scene format=2]\n\n[node name=\"Menu\" type=\"Control\"]\n");
    shop.write("project.godot",
               replacedOnce(shop.read("project.godot"), "buggy.tscn", "menu.tscn"));
    const host::Session& session = shop.open(shop.path(GENERATE("", "project.godot")));
    CHECK(session.document.source().name == "buggy");
    CHECK(host::scenesBeside(session.document.source().file).size() == 3);
}

} // namespace fulcrum::testing
