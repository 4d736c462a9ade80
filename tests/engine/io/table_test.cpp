#include "io_support.hpp"

#include "schema/table.hpp"

#include <set>

namespace fulcrum::io_test {
namespace {

struct AnyMember {
    template <class Type> operator Type() const { return {}; }
};

/// How many members an aggregate has.
template <class Def, class... Members> constexpr std::size_t memberCount() {
    if constexpr (requires { Def{Members{}..., {}}; }) {
        return memberCount<Def, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

std::size_t storedCount(const schema::Table& table) {
    return static_cast<std::size_t>(std::ranges::count_if(
        table, [](const schema::Entry& entry) { return entry.slot != nullptr; }));
}

} // namespace

TEST_CASE("Every field is described, with a slider inside its range", "[io]") {
    const World world = workshop();
    for (const Subject& subject : subjectsOf(world)) {
        std::set<std::string> names;
        std::set<std::string> groups;
        std::string group;
        for (const auto& [field, value, idle] : properties(world, subject)) {
            INFO(subjectText(world, subject) << '.' << field.name);
            CHECK(names.insert(field.name).second);
            CHECK((field.group == group || groups.insert(field.group).second));
            group = field.group;
            CHECK((field.help.ends_with('.') || field.group == "Custom"));
            CHECK(field.slider.min < field.slider.max);
            CHECK(field.slider.min >= field.range.min);
            CHECK(field.slider.max <= field.range.max);
            CHECK((!field.slider.logarithmic || field.slider.min > 0));
        }
    }
}

TEST_CASE("No member of a def is missing from its table", "[io]") {
    CHECK(storedCount(schema::worldTable()) == memberCount<WorldDef>());
    CHECK(storedCount(schema::forceTable()) == memberCount<NamedForce>());
    CHECK(storedCount(schema::bodyTable()) + 3 ==
          memberCount<BodyDef>()); // forces, shapes, userData
    const auto ownCount = []<class Part>(const Part&) { return memberCount<Part>(); };
    for (std::size_t i = 0; i < std::variant_size_v<Geometry>; ++i) {
        CHECK(storedCount(schema::shapeTable(i)) + 1 == // userData
              memberCount<ShapeDef>() + std::visit(ownCount, schema::geometryAt(i)));
    }
    for (const std::string& name : schema::jointKindNames()) {
        const JointKind kind = schema::jointKindNamed(name);
        CHECK(kindName(kind) == name);
        CHECK(storedCount(schema::jointTable(kind.index())) + 2 == // anchor, userData
              memberCount<JointDef>() + std::visit(ownCount, kind));
    }
}

TEST_CASE("Validation names the field, the range and the value", "[io]") {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK_THROWS_WITH(schema::validate(WorldDef{.substeps = 0}),
                      "world: substeps must be from 1 to 1000, not 0");
    CHECK_THROWS_WITH(schema::validate(BodyDef{.name = "a", .mass = 0}),
                      "body \"a\": mass must be above 0, not 0");
    CHECK_THROWS_WITH(schema::validate(BodyDef{.position = {0, nan}}),
                      "body: position must be finite, not nan");
    CHECK_THROWS_WITH(schema::validate(BodyDef{.shapes = {{}, {.friction = -1}}}),
                      "body: shapes.1.friction must be 0 or more, not -1");
    CHECK_THROWS_WITH(schema::validate(BodyDef{.forces = {{.name = "f"}, {.name = "f"}}}),
                      Contains("two of its forces"));
    CHECK_THROWS_WITH(schema::validate(JointDef{.kind = Line{.min = 2, .max = 1}}),
                      "joint: min (2) must not be above max (1)");
    CHECK_THROWS_WITH(schema::validate(JointDef{.kind = Line{.min = infinity}}),
                      "joint: min must be finite or -inf, not inf");
    CHECK_THROWS_WITH(schema::validate(JointDef{.kind = Wheel{.axis = {}}}), Contains("axis"));
    CHECK_THROWS_WITH(schema::validate(JointDef{.anchor = Vec2{nan, 0}}), Contains("anchor"));
    for (const char* name : {"a.b", "a,b", "a:b", "a=b", "world", "scene", "\xFF"}) {
        CHECK_THROWS_WITH(schema::validate(BodyDef{.name = name}), Contains("name"));
    }
    CHECK_NOTHROW(
        schema::validate(BodyDef{.name = "Тест é", .linearDamping = -1, .gravityScale = -2}));
    CHECK_NOTHROW(schema::validate(JointDef{.kind = Pivot{.min = 1, .max = 2}, .maxForce = 0}));
}

TEST_CASE("Rescaling multiplies lengths by f and masses by its square, and keeps forces", "[io]") {
    BodyDef body{.position = {1, 2},
                 .angle = 1,
                 .velocity = {3, 0},
                 .force = {5, 0},
                 .mass = 1,
                 .customInertia = 1,
                 .shapes = {{.geometry = Polygon{.vertices = {{1, 1}}}, .offset = {1, 0}}}};
    tables::rescale(body, 2);
    CHECK(body ==
          BodyDef{.position = {2, 4},
                  .angle = 1,
                  .velocity = {6, 0},
                  .force = {5, 0},
                  .mass = 4,
                  .customInertia = 16,
                  .shapes = {{.geometry = Polygon{.vertices = {{2, 2}}}, .offset = {2, 0}}}});

    JointDef slide{.kind = Prismatic{.max = 1, .motorSpeed = 1}, .maxForce = 1, .maxError = 1};
    tables::rescale(slide, 2);
    CHECK(slide ==
          JointDef{.kind = Prismatic{.max = 2, .motorSpeed = 2}, .maxForce = 1, .maxError = 2});

    const JointDef turning{.kind = Angle{.min = 1, .max = 2}, .maxError = 1};
    JointDef copy = turning;
    tables::rescale(copy, 2);
    CHECK(copy == turning);
}

TEST_CASE("Fields show in pixels and degrees with y down", "[io]") {
    const World world = workshop();
    const auto display = [&](std::string_view path) {
        const Display how =
            displayOf(describe(world, parsePath(world, path)), Units::Pixels, world.def());
        return std::tuple(how.unit, how.factor, how.factorY);
    };
    CHECK(display("bob.position") == std::tuple("px", 100, -100));
    CHECK(display("bob.position.y") == std::tuple("px", -100, -100));
    CHECK(display("bob.size") == std::tuple("px", 100, 100));
    CHECK(display("pin.max") == std::tuple("°", -degrees(1), -degrees(1)));
    CHECK(display("rack.max") == std::tuple("px", 100, 100));
    CHECK(display("world.gravity") == std::tuple("m/s²", 1, -1));
    CHECK(display("stop.maxForce") == std::tuple("N·m", 1, 1));
    CHECK(display("world.scale") == std::tuple("px/m", 1, 1));
}

TEST_CASE("The reference page is what the tables give", "[io][docs]") {
    const std::filesystem::path page = FULCRUM_SOURCE_DIR "/docs/reference.md";
    if (std::getenv("FULCRUM_UPDATE_DOCS") != nullptr) {
        writeFileAtomically(page, referencePage());
    }
    INFO("Run the tests with FULCRUM_UPDATE_DOCS=1 to write it again.");
    const bool current = contentOf(page) == referencePage();
    CHECK(current);
}

TEST_CASE("Fields that a file gives to no effect are named, with the reason", "[io]") {
    LoadedScene scene = parseScene(R"({"fulcrum": 1, "world": {"sleep": false, "sleepSpeed": 1},
      "bodies": [{"name": "b", "shapes": [{"kind": "circle", "radius": 1, "fluidDrag": 1},
                                          {"kind": "circle", "radius": 1, "fluid": true}]}],
      "joints": [{"name": "j", "kind": "pivot", "bodyB": "b", "frequency": 10, "damping": 0},
                 {"name": "k", "kind": "weld", "bodyB": "b", "frequency": 2}]})");
    CHECK(joined(idleWarnings(scene.world, scene.idle)) ==
          R"(world.sleepSpeed has no effect. Sleep is off.
j.damping, j.frequency and 1 more have no effect. The joint is stiff. Turn stiff off to make it a spring.
b.shapes.0.fluidDrag has no effect. The shape is not a fluid.
)");
    assign(scene.world, "j.stiff=false");
    scene.world.remove(*scene.world.findJoint("k"));
    CHECK_THAT(joined(idleWarnings(scene.world, scene.idle)), !Contains("stiff"));
    CHECK(idleWarnings(scene.world, std::array{parsePath(scene.world, "b.fluidDrag")}).empty());
}

} // namespace fulcrum::io_test
