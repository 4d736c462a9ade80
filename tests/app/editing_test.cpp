#include "workshop.hpp"

#include <fulcrum/scene_part.hpp>

#include <fmt/core.h>

#include <random>

namespace fulcrum::testing {
namespace {

BodyId addBall(host::Session& session, Vec2 position, const std::string& name = {}) {
    const BodyDef def{.name = name, .position = position, .shapes = {{Circle{0.25}}}};
    return session.add("Circle", [&](World& world) { world.add(def); }).bodies.front();
}

/// A seeded user, who builds, edits, drags, scrubs and restarts.
class Tinkerer {
public:
    Tinkerer(host::Session& session, unsigned seed) : session_(&session), random_(seed) {}

    /// False if the edit was refused.
    bool edit() {
        try {
            session_->world().counts().bodies < 3 ? build() : editWhatIsThere();
            session_->endEdit();
            return true;
        } catch (const Error&) {
            return false;
        }
    }

    void passTime() {
        const auto choice = random_() % 12;
        if (choice == 0) {
            session_->restart();
        } else if (choice == 1) {
            session_->seek(random_() % (session_->timeline().lastStep() + 1));
        } else if (choice == 2) {
            session_->apply(host::SetInput{.keys = sdk::bitOf(sdk::Key::Up)});
        } else if (choice == 3 && session_->world().counts().bodies > 0) {
            const BodyState held = session_->world().state(anyBody());
            if (held.type == BodyType::Dynamic) {
                session_->apply(host::Grab{held.id, held.centre});
                session_->step();
                session_->apply(host::Release{});
            }
        }
        for (auto steps = random_() % 3 * 4; steps > 0; --steps) {
            session_->step();
        }
    }

private:
    double number(double low, double high) {
        return std::uniform_real_distribution(low, high)(random_);
    }
    Vec2 point() { return {number(-20, 20), number(-20, 20)}; }
    template <class T> T anyOf(const std::vector<T>& all) {
        if (all.empty()) {
            throw Error("there is none");
        }
        return all[random_() % all.size()];
    }
    BodyId anyBody() { return anyOf(session_->world().bodies()); }
    JointId anyJoint() { return anyOf(session_->world().joints()); }
    Compound anyMechanism() { return mechanismOf(session_->world(), anyBody()); }
    ShapeDef anyShape() { return {anyOf<Geometry>({Circle{number(0.1, 1)}, Box{}, Capsule{}})}; }

    void build() {
        session_->add("Body", [&](World& world) {
            const BodyId body = world.add(BodyDef{.position = point(), .shapes = {anyShape()}});
            if (random_() % 2 == 0) {
                world.add(JointDef{.bodyB = body, .anchor = point()});
            }
        });
    }

    void join() {
        JointDef def{.kind = anyOf<JointKind>({Pivot{}, Distance{}, Rope{}, Line{}, Prismatic{},
                                               Wheel{}, Weld{}, Angle{}, Motor{}, Pulley{}, Gear{},
                                               Mouse{}, Friction{}, Servo{}}),
                     .bodyA = anyBody(),
                     .bodyB = anyBody(),
                     .anchor = point()};
        if (auto* gear = std::get_if<Gear>(&def.kind)) {
            *gear = {anyJoint(), anyJoint()};
        }
        session_->add("Joint", [&](World& world) { world.add(def); });
    }

    void editWhatIsThere() {
        host::Session& session = *session_;
        const BodyId body = anyBody();
        const std::vector<std::function<void()>> edits{
            [&] { build(); },
            [&] { join(); },
            [&] { join(); },
            [&] { session.remove({{body}}); },
            [&] { session.remove({.joints = {anyJoint()}}); },
            [&] { session.duplicate(anyMechanism(), {.shift = point()}); },
            [&] { session.paste(session.copyText({{body}}), point()); },
            [&] { session.setShapes(body, {anyShape(), anyShape()}); },
            [&] { session.set({body, "name"}, fmt::format("thing {}", random_() % 4)); },
            [&] { session.set({anyJoint(), "anchor"}, point()); },
            [&] { session.set({{{body, "mass"}, 3.0}, {{anyBody(), "friction"}, number(-1, 2)}}); },
            [&] { session.apply(host::AddForce{body, {.name = "wind", .force = point()}}); },
            [&] { session.apply(host::Align{body}); },
            [&] {
                const Compound things = anyMechanism();
                for (int frame = 0; frame < 3; ++frame) {
                    session.move(things, {{0.5, 0.25}, number(-1, 1), point()});
                }
            },
            [&] {
                session.editSetup("Bind", [&](host::Setup& setup) {
                    setup.keys.push_back({sdk::Key::Up, {body, "force"}, point()});
                    setup.pins.push_back({{{body, "mass"}}});
                    setup.follow = body;
                });
            }};
        anyOf(edits)();
    }

    host::Session* session_;
    std::mt19937 random_;
};

const std::string unnamedThings = R"({"fulcrum": 1, "bodies": [
    {"type": "static", "position": [0, -25], "shapes": [{"kind": "box", "size": [90, 1]}]},
    {"position": [1, 0], "shapes": [{"kind": "circle", "radius": 0.5}]},
    {"position": [3, 0], "shapes": [{"kind": "circle", "radius": 0.5}]}],
    "joints": [{"kind": "pivot", "bodyB": 1, "anchor": [0, 0]},
               {"kind": "rope", "bodyA": 1, "bodyB": 2}]})";

} // namespace

TEST_CASE("undoing random commands gives the first scene back, and redoing the last", "[editing]") {
    Workshop shop;
    host::Session session = shop.session();
    const unsigned seed = GENERATE(range(1U, 46U));
    CAPTURE(seed);
    if (seed % 3 == 0) {
        session.create();
    } else if (seed % 3 == 1) {
        session.open(shop.write("scene.json", unnamedThings));
    } else {
        session = shop.bobSession();
    }
    const std::uint64_t firstHash = session.world().hash();
    Tinkerer user(session, seed);
    std::vector<std::string> scenes{session.text()};
    while (scenes.size() <= 25) {
        if (user.edit()) {
            scenes.push_back(session.text());
        }
        if (session.timeline().lastStep() == 0) {
            REQUIRE(sceneText(session.world()) == sceneText(session.start().world()));
        }
        user.passTime();
        REQUIRE(session.text() == scenes.back());
    }
    CHECK_THAT(noticeText(session),
               !Catch::Contains("no longer fits") && !Catch::Contains("until Restart"));

    session.saveRun(shop.path("a.run"));
    host::Session replay = shop.session();
    replay.openRun(shop.path("a.run"));
    replay.seek(replay.timeline().lastStep());
    CHECK(replay.world().hash() == session.world().hash());
    // A run holds the scene, and not the layout of its file.
    CHECK(plainStart(replay) == plainStart(session));

    for (std::size_t left = scenes.size() - 1; left-- > 0;) {
        session.undo();
        REQUIRE(session.text() == scenes[left]);
    }
    CHECK(session.undoLabel().empty());
    CHECK_FALSE(session.unsaved());
    session.seek(0);
    CHECK(session.world().hash() == firstHash);
    for (std::size_t done = 1; done < scenes.size(); ++done) {
        session.redo();
        REQUIRE(session.text() == scenes[done]);
    }
    session.restart();
    CHECK(host::simulationText(session.source(), session.simulation()).text == scenes.back());
}

TEST_CASE("what is built while running starts where it was drawn", "[editing]") {
    host::Session session = Workshop().session();
    session.create();
    takeSteps(session, 10);
    const BodyId ball = addBall(session, {1, 5});
    session.set({ball, "position", Component::X}, 2.0);
    const BodyId another = addBall(session, {9, 9});
    CHECK(session.world().name(another) == "circle-2");
    takeSteps(session, 30);
    session.set({ball, "name"}, std::string("ball"));
    session.assign("ball.mass=7");
    session.assign("ball.position.y=100");

    session.seek(5);
    CHECK(session.world().counts().bodies == 0);
    session.seek(20);
    CHECK(session.world().name(ball) == "circle");
    session.assign("circle.friction=0.9");
    session.restart();
    CHECK(session.simulation().read(session.simulation().path("ball.position")) ==
          Value(Vec2{2, 5}));
    CHECK(numberAt(session, "ball.mass") == 7);
    CHECK(numberAt(session, "ball.friction") == 0.9);
}

TEST_CASE("a joint made between moving bodies fits them at the start", "[editing]") {
    host::Session session = Workshop().session();
    session.create();
    const BodyId first = addBall(session, {0, 5}, "first");
    const BodyId second = addBall(session, {2, 5}, "second");
    session.assign("first.angularVelocity=1");
    session.assign("second.velocity.y=4");
    takeSteps(session, 30);
    const bool tied = GENERATE(false, true);
    session.add("Weld", [&](World& world) {
        const Vec2 at = world.state(second).centre;
        world.add(JointDef{.kind = Weld{}, .bodyA = first, .bodyB = second, .anchor = at});
        if (tied) {
            world.add(JointDef{.bodyB = second, .anchor = at});
        }
    });
    const double fallen = numberAt(session, "first.position.y");
    session.restart();
    CHECK(session.world().maxJointError() < 1e-9);
    CHECK(numberAt(session, "second.angle") - numberAt(session, "first.angle") == Approx(-0.5));
    CHECK(numberAt(session, "first.position.y") == (tied ? fallen : 5));
}

TEST_CASE("a drag is one entry, and a refused group leaves nothing", "[editing]") {
    host::Session session = Workshop().session();
    session.create();
    const BodyId ball = addBall(session, {0, 0}, "ball");
    const std::string before = session.text();
    for (int frame = 1; frame <= 50; ++frame) {
        session.edit("Resize", [&] {
            session.move({{ball}}, {.shift = {1, 0}});
            session.setShapes(ball, {{Circle{0.1 * frame}}});
        });
    }
    CHECK(numberAt(session, "ball.position.x") == 50);
    CHECK(session.tuning().size() == 3);
    session.undo();
    CHECK(session.text() == before);

    CHECK_THROWS_WITH(session.edit("Both",
                                   [&] {
                                       addBall(session, {5, 5});
                                       session.assign("ball.mass=-1");
                                   }),
                      Catch::Contains("mass"));
    CHECK(session.text() == before);
    CHECK(session.world().counts().bodies == 1);
    CHECK(session.redoLabel() == "Resize");
    CHECK_THROWS_WITH(session.paste("a shopping list"), Catch::Contains("the clipboard"));
    CHECK_THROWS_WITH(session.copyText({}), Catch::Contains("select a body"));
}

TEST_CASE("building in the past keeps the recorded keys and the later edits", "[editing]") {
    Workshop shop;
    host::Session session = shop.bobSession();
    takeSteps(session, 30);
    session.assign("scene.keys.right=1");
    takeSteps(session, 30);
    addBall(session, {20, 20}, "late");
    session.assign("late.mass=6");
    const double speed = numberAt(session, "slider.velocity.x");

    session.seek(10);
    addBall(session, {-20, 20}, "early");
    CHECK(numberAt(session, "late.mass") == 6);
    takeSteps(session, 50);
    CHECK(numberAt(session, "slider.velocity.x") == Approx(speed));
    session.undo();
    session.undo();
    session.undo();
    CHECK(session.tuning().empty());
}

TEST_CASE("a pasted mechanism keeps its joints, under new names", "[editing]") {
    Workshop shop;
    host::Session session = shop.bobSession();
    const std::string text = session.copyText({{*session.world().findBody("bob")}});
    CHECK(parseScene(text).world.counts().joints == 1);
    const Compound pasted = session.paste(text, Vec2{30, 0});
    REQUIRE(pasted.joints.size() == 1);
    CHECK(session.world().name(pasted.joints[0]) == "pin-2");
    CHECK(numberAt(session, "bob-2.position.x") == Approx(30));
    CHECK(numberAt(session, "pin-2.error") < 1e-9);
}

TEST_CASE("a part that does not fit adds nothing", "[editing]") {
    World world;
    CHECK_THROWS_WITH(addPart(world, R"({"bodies": [{"name": "a"}],
        "joints": [{"kind": "pivot", "bodyA": "a", "bodyB": "b"}]})"),
                      Catch::Contains("no body is named \"b\""));
    CHECK(world.counts().bodies == 0);
}

} // namespace fulcrum::testing
