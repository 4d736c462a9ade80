// Bars, mirroring, merging and holding a pose, judged by how the scene then moves.
#include "host/sketch/arrange.hpp"
#include "host/sketch/bars.hpp"
#include "host/sketch/generators.hpp"
#include "host/sketch/joints.hpp"
#include "host/sketch/remodel.hpp"
#include "workshop.hpp"

namespace fulcrum::testing {
namespace {

struct Bench {
    host::Session session{host::Catalogue{{}}};
    host::Editor& editor = session.editor;
    const World& world = session.player.world();

    Bench() { session.create(); }
    [[nodiscard]] BodyId body(const char* name) const { return world.findBody(name).value(); }

    /// Of 100, 80, 120 and 40 mm, in that order, with its crank driven.
    void addFourBar() {
        const auto bar = [&](sketch::BarPlan plan) {
            plan.radius = 0.004;
            session.history.endEdit();
            return sketch::addBar(editor, plan);
        };
        const BodyId frame = bar({.end = {0.1, 0}, .options = {.fixed = true}});
        const BodyId rocker = bar({.start = {0.1, 0}, .end = {0.1, 0.08}, .atStart = frame});
        const BodyId coupler = bar({.start = {0.1, 0.08}, .end = {-0.02, 0.08}, .atStart = rocker});
        bar({.start = {-0.02, 0.08}, .atStart = coupler, .atEnd = frame, .length = 0.04});
        editor.assign("pivot-4.motor=true");
        editor.assign("pivot-4.motorSpeed=60 rpm");
    }
};

TEST_CASE("a four-bar of typed lengths closes, turns, and is one undo a bar", "[remodel]") {
    Bench bench;
    bench.addFourBar();
    bench.editor.restart();
    CHECK(numberAt(bench.session, "bar-4.length") == Approx(0.04));
    const double first = numberAt(bench.session, "bar-4.angle");
    for (int i = 0; i < 120; ++i) {
        takeSteps(bench.session, 1);
        REQUIRE(bench.world.maxJointError() < 1e-5);
    }
    CHECK(numberAt(bench.session, "bar-4.angle") - first == Approx(4 * pi).epsilon(0.01));
    for (int i = 0; i < 3; ++i) {
        bench.session.history.undo();
    }
    CHECK(bench.world.bodies().size() == 3);
    CHECK(bench.world.joints().size() == 2);
}

TEST_CASE("a mirrored mechanism moves as its mirror image", "[remodel]") {
    const int kind = GENERATE(0, 1, 2);
    const auto build = [&](Bench& bench) {
        if (kind == 0) {
            bench.addFourBar();
            return;
        }
        bench.editor.add("figure", [&](World& world) {
            kind == 1 ? sketch::addRagdoll(world, {1, 0}, {2, 1.5}, {})
                      : sketch::addCar(world, {1, 0}, {4, 1}, {});
            const BodyId post = world.add(BodyDef{.type = BodyType::Static, .angle = 0.4});
            world.add(JointDef{.kind = Pivot{.limit = true, .min = -0.2, .max = 0.1},
                               .bodyA = post,
                               .bodyB = world.bodies().front(),
                               .anchor = Vec2{1.5, 1}});
        });
        if (kind == 2) {
            bench.editor.assign("car-rear.motorSpeed=3");
        }
    };
    Bench plain;
    Bench mirrored;
    build(plain);
    build(mirrored);
    const std::string before = plainStart(mirrored.session);
    std::vector<BodyId> bodies = mirrored.world.bodies();
    std::erase_if(bodies, [&](BodyId body) { return mirrored.world.shapes(body).empty(); });
    const double axis = sketch::boundsOf(mirrored.world, {bodies}).centre().x;
    sketch::mirror(mirrored.editor, bodies);
    mirrored.editor.restart();
    takeSteps(plain.session, 30);
    takeSteps(mirrored.session, 30);
    for (const BodyId body : bodies) {
        const BodyState a = plain.world.state(body);
        const BodyState b = mirrored.world.state(body);
        CHECK(length(Vec2{2 * axis - a.centre.x, a.centre.y} - b.centre) < 1e-4);
        CHECK(b.angle == Approx(-a.angle).margin(1e-3));
    }
    mirrored.session.history.undo();
    CHECK(plainStart(mirrored.session) == before);
}

TEST_CASE("merged bodies keep their mass, their joints and their marks", "[remodel]") {
    Bench bench;
    bench.editor.add("pair", [](World& world) {
        const BodyId a = world.add(
            BodyDef{.name = "a", .angle = 0.3, .mass = 3, .shapes = {{.geometry = Box{}}}});
        const BodyId b = world.add(BodyDef{.name = "b",
                                           .position = {2, 0},
                                           .angle = 1,
                                           .mass = 1,
                                           .shapes = {{.geometry = Box{}, .scale = 2}}});
        world.add(JointDef{.kind = Weld{}, .bodyA = a, .bodyB = b, .anchor = Vec2{1, 0}});
        world.add(JointDef{.name = "pin", .kind = Pivot{}, .bodyB = b, .anchor = Vec2{2, 1}});
    });
    bench.editor.editMarkup("mark", [&](host::Markup& all) {
        all.marks.push_back({host::Mark::Kind::Tracer, {{bench.body("b"), {1, 0}}}});
    });
    takeSteps(bench.session, GENERATE(0, 20));
    const Vec2 centre = lerp(bench.world.state(bench.body("a")).centre,
                             bench.world.state(bench.body("b")).centre, 0.25);
    const Vec2 traced = bench.world.toWorld(bench.body("b"), {1, 0});
    sketch::merge(bench.editor, {bench.body("a"), bench.body("b")});
    bench.editor.restart();
    REQUIRE(bench.world.bodies().size() == 1);
    REQUIRE(bench.world.joints().size() == 1);
    CHECK(bench.world.state(bench.body("a")).mass == Approx(4));
    CHECK(length(bench.world.state(bench.body("a")).centre - centre) < 1e-6);
    CHECK(bench.world.maxJointError() < 1e-4);
    const host::Perch point = bench.editor.setup().markup.marks.at(0).points[0];
    CHECK(length(bench.world.toWorld(point.body, point.local) - traced) < 1e-6);
}

TEST_CASE("a figure of any size holds the pose that it was given", "[remodel]") {
    const double height = GENERATE(0.1, 1.8);
    const auto holding = GENERATE(sketch::Holding::Springs, sketch::Holding::Motors);
    Bench bench;
    const Compound doll = bench.editor.add("doll", [&](World& world) {
        sketch::addRagdoll(world, {}, {0, height}, {20 * height});
        world.add(JointDef{
            .kind = Weld{}, .bodyB = world.bodies().front(), .anchor = Vec2{0, height / 2}});
    });
    sketch::pose(bench.editor, doll.bodies.back(), {}, {0.4 * height, 0.5 * height});
    std::vector<BodyState> posed;
    bench.world.states(posed);
    CHECK(posed.back().centre.x > 0.2 * height);
    sketch::holdPose(bench.editor, {{doll.bodies.front()}}, holding);
    bench.editor.restart();
    takeSteps(bench.session, 180);
    for (const BodyState& state : posed) {
        CHECK(length(bench.world.state(state.id).centre - state.centre) < 0.02 * height);
    }
}

TEST_CASE("a wheel's strut lies along the drag, and else upright", "[remodel]") {
    World world;
    const BodyId frame =
        world.add(BodyDef{.position = {0, 1}, .angle = 1, .shapes = {{.geometry = Box{}}}});
    const BodyId wheel = world.add(sketch::circleAbout({1, 0}, 0.3, {}));
    const auto axisOf = [&](const std::vector<sketch::Spot>& spots) {
        return rotate(rotation(1),
                      std::get<Wheel>(sketch::jointThrough(world, Wheel{}, spots).kind).axis);
    };
    CHECK(length(axisOf({{frame}, {wheel}}) - normalised({-1, 1})) < 1e-6);
    CHECK(length(axisOf({{wheel}}) - Vec2{0, 1}) < 1e-6);
}

} // namespace
} // namespace fulcrum::testing
