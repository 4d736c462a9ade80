// An edit that is made after things have moved changes in the start only what it says.
#include "workshop.hpp"

#include "host/sketch/grips.hpp"

namespace fulcrum::testing {
namespace {

struct DrivenCar {
    host::Session session{host::Catalogue{{}}};
    const World& world = session.player.world();

    DrivenCar() { session.open(FULCRUM_SOURCE_DIR "/assets/car-jump.json"); }

    void drive() {
        session.editor.assign("scene.keys.right=1");
        takeSteps(session, 150);
        session.editor.assign("scene.keys.right=0");
        REQUIRE(numberAt(session, "chassis.position.x") > 5);
    }

    [[nodiscard]] BodyId body(const char* name) const { return *world.findBody(name); }

    void checkAt(const char* name, Vec2 position, double angle = 0) const {
        CAPTURE(name);
        const BodyState state = world.state(body(name));
        CHECK(length(state.pose.position - position) < 1e-6);
        CHECK(state.angle == Approx(angle).margin(1e-6));
    }
};

void pullGrip(host::Session& session, const Compound& chosen, const std::string& name, Vec2 way) {
    std::vector<sketch::Grip> grips = sketch::gripsOf(session.player.world(), chosen, 0.02);
    const auto grip = std::ranges::find(grips, name, &sketch::Grip::name);
    REQUIRE(grip != grips.end());
    grip->drag(session.editor, {grip->at + way, grip->at + way, 0.01, 0.01});
}

} // namespace

TEST_CASE_METHOD(DrivenCar, "a car that is edited on the road starts where it did", "[mid-run]") {
    drive();
    const Rotation tilt = world.state(body("chassis")).pose.rotation;
    SECTION("with a wheel dragged") {
        sketch::transform(session.editor, {{body("circle")}}, {.shift = rotate(tilt, {-0.2, 0})});
        session.editor.restart();
        checkAt("circle", {-1.2, 0.4});
        checkAt("circle-2", {1, 0.4});
        CHECK(numberAt(session, "rear.anchorA.x") == Approx(-1.2));
    }
    SECTION("with a wheel turned and enlarged") {
        const Vec2 hub = world.state(body("circle")).centre;
        sketch::transform(session.editor, {{body("circle")}}, {.angle = 0.5, .pivot = hub});
        sketch::transform(session.editor, {{body("circle")}}, {.pivot = hub}, 2);
        session.editor.restart();
        checkAt("circle", {-1, 0.4}, 0.5);
        checkAt("circle-2", {1, 0.4});
    }
    SECTION("with an axle put off centre") {
        const Vec2 hub = world.state(body("circle")).centre;
        session.editor.set({*world.findJoint("rear"), "anchor"}, hub + Vec2{0.1, 0.1});
        session.editor.restart();
    }
    checkAt("chassis", {0, 1.1});
    CHECK(world.maxJointError() < 1e-3);
}

TEST_CASE_METHOD(DrivenCar, "a whole car starts where it is put", "[mid-run]") {
    drive();
    const Vec2 way = Vec2{3, 4} - world.state(body("chassis")).pose.position;
    sketch::transform(session.editor, mechanismOf(world, body("chassis")), {.shift = way});
    const double angle = numberAt(session, "chassis.angle");
    session.editor.restart();
    checkAt("chassis", {3, 4}, angle);
}

TEST_CASE_METHOD(DrivenCar, "a joint that is given another body stays where it is", "[mid-run]") {
    if (GENERATE(false, true)) {
        drive();
    }
    const JointId rear = *world.findJoint("rear");
    const JointState before = world.state(rear);
    session.editor.assign("rear.bodyA=circle-2");
    CHECK(length(world.state(rear).anchorA - before.anchorA) < 1e-6);
    CHECK(world.state(rear).translation == Approx(before.translation).margin(1e-6));
    CHECK(world.state(rear).error == Approx(before.error).margin(1e-6));
    session.editor.restart();
    CHECK(length(world.state(rear).anchorA - Vec2{-1, 0.4}) < 1e-6);
    CHECK(world.maxJointError() < 1e-6);
}

TEST_CASE("a joint of any kind holds as it did with another body", "[mid-run]") {
    const JointKind kind =
        GENERATE(values<JointKind>({Weld{}, Prismatic{}, Distance{}, Angle{.ratio = 2}, Servo{},
                                    Pulley{.groundA = {0, 9}, .groundB = {3, 9}}}));
    host::Session session{host::Catalogue{{}}};
    session.create();
    session.editor.add("Parts", [&](World& world) {
        const auto part = [&](const char* name, double x) {
            return world.add(
                BodyDef{.name = name, .position = {x, x}, .angle = x, .shapes = {{Circle{0.1}}}});
        };
        part("c", 3);
        world.add(JointDef{.name = "j",
                           .kind = kind,
                           .bodyA = part("a", 1),
                           .bodyB = part("b", 2),
                           .anchor = Vec2{1, 2}});
    });
    session.editor.assign("world.gravity.y=0");
    const std::string change = GENERATE("j.bodyA=c", "j.bodyB=c");
    CAPTURE(kindName(kind), change);
    session.editor.assign(change);
    takeSteps(session, 5);
    CHECK(numberAt(session, "c.position.x") == Approx(3));
    CHECK(numberAt(session, "c.angle") == Approx(3));
}

TEST_CASE_METHOD(DrivenCar, "keys for a motor's speed switch it on while they are held",
                 "[mid-run]") {
    session.editor.assign("rear.motor=false");
    session.editor.assign("front.motor=false");
    SECTION("unless the switch has a key of its own") {
        session.editor.editSetup("Keys", [&](host::Setup& setup) {
            for (const JointId axle : world.joints()) {
                setup.keys.push_back({sdk::Key::E, {axle, "motor"}, true});
            }
        });
        session.editor.assign("scene.keys.right=1");
        takeSteps(session, 30);
        CHECK(numberAt(session, "chassis.position.x") < 0.01);
    }
    SECTION("and it coasts afterwards") {
        drive();
        takeSteps(session, 1);
    }
    CHECK(numberAt(session, "rear.motor") == 0);
}

TEST_CASE("a box that has fallen is resized, and starts as high as it did", "[mid-run]") {
    host::Session session{host::Catalogue{{}}};
    session.create();
    const Compound box = session.editor.add("Box", [](World& world) {
        world.add(BodyDef{.name = "box", .position = {0, 5}, .shapes = {{Box{{1, 1}}}}});
    });
    takeSteps(session, 60);
    pullGrip(session, box, "size 1 0", {1, 0});
    session.editor.restart();
    CHECK(length(session.player.world().state(box.bodies[0]).pose.position - Vec2{0.5, 5}) < 1e-6);
}

TEST_CASE("an arm that is added in mid-run and posed starts in that pose", "[mid-run]") {
    host::Session session{host::Catalogue{{}}};
    session.create();
    takeSteps(session, 5);
    const BodyId arm = session.editor
                           .add("Arm",
                                [](World& world) {
                                    const BodyId made = world.add(
                                        BodyDef{.position = {1, 0}, .shapes = {{Box{{2, 0.2}}}}});
                                    world.add(JointDef{.bodyB = made, .anchor = Vec2{}});
                                })
                           .bodies[0];
    sketch::pose(session.editor, arm, {1, 0}, {1.4, 1.4});
    const double angle = session.player.world().state(arm).angle;
    REQUIRE(angle > 0.5);
    session.editor.restart();
    CHECK(session.player.world().state(arm).angle == Approx(angle));
}

TEST_CASE("Restart gives what Save wrote, in whatever order values were set", "[mid-run]") {
    DrivenCar car;
    for (const char* value :
         {"rear.stiff=false", "circle.mass=50", "rear.stiffness=900", "circle.mass=5",
          "rear.bodyA=circle-2", "rear.bodyB=chassis", "rear.bodyA=circle"}) {
        car.session.editor.assign(value);
    }
    const std::string saved = car.session.document.text();
    car.session.editor.restart();
    CHECK(car.session.document.text() == saved);
}

TEST_CASE("giving up a drag that has changed nothing undoes nothing", "[mid-run]") {
    DrivenCar car;
    car.session.editor.assign("circle.mass=50");
    car.session.history.endEdit();
    car.session.editor.restart();
    car.session.history.cancelEdit();
    CHECK(numberAt(car.session, "circle.mass") == 50);
}

} // namespace fulcrum::testing
