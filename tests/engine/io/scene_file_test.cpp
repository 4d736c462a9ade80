#include "io_support.hpp"

namespace fulcrum::io_test {
namespace {

constexpr std::string_view pendulumText = R"({
  "fulcrum": 1,
  "world": {"gravity": [0, -10]},
  "bodies": [
    {"name": "bob", "position": [2, 0], "shapes": [{"kind": "circle", "radius": 0.25}]}
  ],
  "joints": [
    {"name": "pin", "kind": "pivot", "bodyB": "bob", "stiff": false, "frequency": 2, "anchorB": [-2, 0]}
  ]
}
)";

std::string pendulumWith(std::string_view from, std::string_view to) {
    return replaced(std::string(pendulumText), from, to);
}

Value randomValueFor(const Field& field, std::mt19937& random) {
    const auto within = [&] {
        const double share = static_cast<double>(random()) / std::mt19937::max();
        return std::lerp(field.slider.min, field.slider.max, share);
    };
    switch (field.type) {
    case ValueType::Flag:
        return random() % 2 == 0;
    case ValueType::Number:
        return within();
    case ValueType::Vector:
        return Vec2{within(), within()};
    case ValueType::Choice:
        return field.choices[random() % field.choices.size()];
    case ValueType::Text:
        return random() % 2 == 0 ? "" : "\"é\\\n\t" + std::to_string(random());
    default:
        return std::floor(within());
    }
}

/// Whether the world took the edit.
bool editAtRandom(World& world, std::mt19937& random) {
    const std::vector<Subject> subjects = subjectsOf(world);
    const Subject subject = subjects[random() % subjects.size()];
    const std::vector<Property> all = properties(world, subject);
    const Field& field = all[random() % all.size()].field;
    try {
        write(world, {.subject = subject, .field = field.name}, randomValueFor(field, random));
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

TEST_CASE("A saved scene is short, with no defaults", "[io]") {
    const std::string wordy =
        pendulumWith(R"("anchorB": [-2, 0])",
                     R"("anchor": [0, 0], "bodyA": "world", "maxForce": null, "damping": 1.0)");
    CHECK(sceneText(parseScene(wordy).world) == pendulumText);
    CHECK(parseScene(R"({"fulcrum": 1})").world.def() == WorldDef{});
}

TEST_CASE("Ordinary variants of a file give the same scene", "[io]") {
    const std::string text = GENERATE(
        "\xEF\xBB\xBF" + std::string(pendulumText), pendulumWith("\n", "\r\n"),
        pendulumWith("],\n", "], // a note\n/* and\nanother */"), pendulumWith("pivot", "revolute"),
        pendulumWith("0.25", "25E-2"), pendulumWith(R"("bodyB": "bob")", R"("bodyB": 0)"));
    const LoadedScene scene = parseScene(text);
    CHECK(sceneText(scene.world) == pendulumText);
    CHECK(scene.warnings.empty());
}

TEST_CASE("An error names the file, the place and the cause", "[io]") {
    const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
        {"0.25", "-1",
         R"(p.json:5: bodies[0].shapes[0].radius (in "bob"): must be above 0, not -1)"},
        {"0.25", "\"big\"", R"(radius (in "bob"): must be a number, not the text "big")"},
        {"0.25", "null", "must be a number, not null"},
        {"0.25", "1e999", "p.json:5:86: not valid JSON: a number is too large"},
        {"0.25", "NaN", "p.json:5:81: not valid JSON"},
        {", \"radius\": 0.25", "", R"(shapes[0] (in "bob"): "radius" is missing)"},
        {"[2, 0]", "[2, 0, 1]", "position (in \"bob\"): must be two numbers"},
        {"circle", "circel", "did you mean \"circle\"?"},
        {"pivot", "hinge", "p.json:8: joints[0].kind (in \"pin\"): must be pivot, distance,"},
        {R"("bodyB": "bob")", R"("bodyB": "bop")", R"(no body is named "bop"; did you mean "bob")"},
        {R"("bodyB": "bob")", R"("bodyB": 1)", "there is no body 1"},
        {R"("bodyB": "bob", )", "", "\"bodyB\" is missing"},
        {"\"pin\"", "\"bob\"", "p.json:8: joints[0]"},
        {"\"pin\"", "\"a.b\"", "a name may not hold"},
        {"false", "0", "stiff (in \"pin\"): must be true or false, not 0"},
        {"\"frequency\": 2", R"("frequency": 2, "frequency": 3)", "the key is given twice"},
        {"\"frequency\": 2", R"("min": 2, "max": 1)", "min (2) must not be above max (1)"},
        {"\"frequency\": 2", R"("anchor": [0, 0])", "either anchor, or anchorA and anchorB"},
        {"\"gravity\"", R"("shapes": [], "gravity")", "the world has no shapes"},
        {"\"fulcrum\": 1", "\"fulcrum\": 2", "p.json:2: fulcrum: format version 2 is newer"},
        {"\"fulcrum\": 1,", "", "\"fulcrum\": 1"},
        {"  ]\n}", "", "unexpected end of input"},
        {"]\n}", std::string("]}\0x", 4), "not valid JSON"},
    }));
    CHECK_THROWS_WITH(parseScene(pendulumWith(from, to), "p.json"), Contains(message));
}

TEST_CASE("An unknown key warns with the nearest name", "[io]") {
    const LoadedScene scene = parseScene(pendulumWith("frequency", "Freqency"), "p.json");
    CHECK(joined(scene.warnings) == "p.json:8: joints[0].Freqency (in \"pin\"): unknown key, "
                                    "ignored; did you mean \"frequency\"?\n");
    CHECK(number(scene.world, "pin.frequency") == 10);
    CHECK_THAT(joined(parseScene(pendulumWith("joints", "joint")).warnings),
               Contains("did you mean \"joints\"?"));
    CHECK_THAT(joined(parseScene(pendulumWith("position", "friction")).warnings),
               Contains("belongs in one of the body's shapes"));
}

TEST_CASE("A file past a limit is refused", "[io]") {
    const auto loadWith = [](const SceneLimits& limits) {
        parseScene(workshopText, "w.json", {.kinds = shelfKinds(), .limits = limits});
    };
    CHECK_THROWS_WITH(loadWith({.bytes = 100}), Contains("limit of 100 bytes"));
    CHECK_THROWS_WITH(loadWith({.values = 50}), Contains("limit of 50 values"));
    CHECK_THROWS_WITH(loadWith({.bodies = 2}), Contains("bodies: has 3 items, and the limit is 2"));
    CHECK_THROWS_WITH(loadWith({.joints = 2}), Contains("joints: has 15 items"));
    CHECK_THROWS_WITH(loadWith({.shapes = 1}), Contains("the limit is 1"));
    CHECK_THROWS_WITH(loadWith({.vertices = 2}), Contains("the limit is 2"));
    CHECK_THROWS_WITH(parseScene(std::string(100'000, '[')), Contains("limit of 64 levels"));
}

TEST_CASE("A large file loads, and its warnings stay few", "[io]") {
    std::string text = R"({"fulcrum": 1, "bodies": [{})";
    for (int i = 1; i < 20'000; ++i) {
        text += R"(, {"tint": 1, "position": [)" + std::to_string(i) +
                R"(, 0], "shapes": [{"kind": "circle", "radius": 0.25}]})";
    }
    const LoadedScene scene = parseScene(text + "]}");
    CHECK(scene.world.counts().bodies == 20'000);
    REQUIRE(scene.warnings.size() == 101);
    CHECK_THAT(scene.warnings.back(), Contains("and 19899 more"));
}

TEST_CASE("Sections are carried through a file, and may supply joint kinds", "[io]") {
    const Sections sections{{"plugin", R"({"name": "shop", "seed": 18446744073709551615})"}};
    const std::string text = sceneText(workshop(), sections);
    CHECK_THROWS_WITH(parseScene(text), Contains("not \"shelf\""));

    const auto kinds = std::make_shared<CustomKinds>();
    const auto supply = [&](const Sections& found) {
        CHECK(found == sections);
        *kinds = *shelfKinds();
    };
    const LoadedScene scene =
        parseScene(text, "s", {.kinds = kinds, .sections = {"plugin"}, .beforeBuild = supply});
    CHECK(scene.warnings.empty());
    CHECK(sceneText(scene.world, scene.sections) == text);
    CHECK_THROWS_AS(sceneText(World(), {{"panel", "{"}}), Error);
    CHECK_THROWS_AS(sceneText(World(), {{"bodies", "[]"}}), Error);
}

TEST_CASE("Saving replaces a file whole, or leaves it as it was", "[io]") {
    namespace fs = std::filesystem;
    const Folder folder;
    const World world = parseScene(pendulumText).world;
    saveScene(World(), folder / "a.json");
    fs::create_symlink("a.json", folder / "link.json");
    saveScene(world, folder / "link.json");
    CHECK(fs::is_symlink(folder / "link.json"));
    CHECK(sceneText(loadScene(folder / "a.json").world) == pendulumText);

    CHECK_THROWS_AS(saveScene(World(), folder / "a.json", {{"panel", "{"}}), Error);
    CHECK(contentOf(folder / "a.json") == pendulumText);
    CHECK_THROWS_WITH(saveScene(world, folder / "no/b.json"),
                      Contains("b.json: cannot be written"));
    CHECK(std::distance(fs::directory_iterator(folder / ""), {}) == 2);

    CHECK_THROWS_WITH(loadScene(folder / "none.json"), Contains("none.json: cannot be opened"));
    CHECK_THROWS_WITH(loadScene(folder / ""), Contains("a folder"));
    CHECK_THROWS_WITH(loadScene(folder / "a.json", {.limits = {.bytes = 9}}), Contains("limit"));
}

TEST_CASE("After random edits, every stored field survives a save and a load", "[io]") {
    std::mt19937 random(GENERATE(range(1U, 9U)));
    World world = workshop();
    int accepted = 0;
    for (int i = 0; i < 300; ++i) {
        accepted += editAtRandom(world, random) ? 1 : 0;
    }
    CHECK(accepted > 100);
    const std::string text = sceneText(world);
    const LoadedScene again = parseScene(text, "again", {.kinds = shelfKinds()});
    CHECK(again.warnings.empty());
    for (const Subject& subject : subjectsOf(world)) {
        for (const auto& [field, value, idle] : properties(world, subject)) {
            const std::string path = pathText(world, {.subject = subject, .field = field.name});
            INFO(path);
            if (field.access != Access::Stored) {
                continue;
            }
            if (field.type == ValueType::Vector && value != Value{}) {
                // An origin is worked out from the centre of mass, which may cost its last bit.
                const Vec2 loaded = std::get<Vec2>(read(again.world, parsePath(again.world, path)));
                CHECK(length(loaded - std::get<Vec2>(value)) < 1e-12);
            } else {
                CHECK(shown(again.world, path) == formatValue(world, value));
            }
        }
    }
}

TEST_CASE("A damaged scene file is refused with its place, or loads", "[io]") {
    checkMutations(workshopText, "workshop.json", 1500);
}

TEST_CASE("The scene file page's example loads", "[io][docs]") {
    const std::string page = contentOf(FULCRUM_SOURCE_DIR "/docs/scene-file.md");
    const std::size_t start = page.find("```json\n") + 8;
    const LoadedScene scene = parseScene(page.substr(start, page.find("```", start) - start));
    CHECK(scene.warnings.empty());
    CHECK(number(scene.world, "pin.frequency") == 2);
}

} // namespace fulcrum::io_test
