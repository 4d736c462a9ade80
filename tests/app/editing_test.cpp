#include "workshop.hpp"

#include <fulcrum/scene_part.hpp>

#include <fmt/core.h>

#include <random>

namespace fulcrum::testing {
namespace {

BodyId addBall(host::Session& session, Vec2 position, const std::string& name = {}) {
    const BodyDef def{.name = name, .position = position, .shapes = {{Circle{0.25}}}};
    return session.editor.add("Circle", [&](World& world) { world.add(def); }).bodies.front();
}

/// A seeded user, who builds, edits, drags, scrubs and restarts.
class Tinkerer {
public:
    Tinkerer(host::Session& session, unsigned seed) : session_(&session), random_(seed) {}

    /// False if the edit was refused.
    bool edit() {
        try {
            session_->player.world().counts().bodies < 3 ? build() : editWhatIsThere();
            session_->history.endEdit();
            return true;
        } catch (const Error&) {
            return false;
        }
    }

    void passTime() {
        const auto choice = random_() % 12;
        if (choice == 0) {
            session_->editor.restart();
        } else if (choice == 1) {
            session_->player.seek(random_() % (session_->player.timeline().lastStep() + 1));
        } else if (choice == 2) {
            session_->player.steer(host::SetInput{.keys = sdk::bitOf(sdk::Key::Up)});
        } else if (choice == 3 && session_->player.world().counts().bodies > 0) {
            const BodyState held = session_->player.world().state(anyBody());
            if (held.type == BodyType::Dynamic) {
                session_->player.steer(host::Grab{held.id, held.centre});
                session_->player.step();
                session_->player.steer(host::Release{});
            }
        }
        for (auto steps = random_() % 3 * 4; steps > 0; --steps) {
            session_->player.step();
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
    BodyId anyBody() { return anyOf(session_->player.world().bodies()); }
    JointId anyJoint() { return anyOf(session_->player.world().joints()); }
    Compound anyMechanism() { return mechanismOf(session_->player.world(), anyBody()); }
    ShapeDef anyShape() { return {anyOf<Geometry>({Circle{number(0.1, 1)}, Box{}, Capsule{}})}; }

    void build() {
        session_->editor.add("Body", [&](World& world) {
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
        session_->editor.add("Joint", [&](World& world) { world.add(def); });
    }

    void editWhatIsThere() {
        host::Session& session = *session_;
        const BodyId body = anyBody();
        const std::vector<std::function<void()>> edits{
            [&] { build(); },
            [&] { join(); },
            [&] { join(); },
            [&] { session.editor.remove({{body}}); },
            [&] { session.editor.remove({.joints = {anyJoint()}}); },
            [&] { session.editor.duplicate(anyMechanism(), {.shift = point()}); },
            [&] { session.editor.paste(session.editor.copyText({{body}}), point()); },
            [&] { session.editor.setShapes(body, {anyShape(), anyShape()}); },
            [&] { session.editor.set({body, "name"}, fmt::format("thing {}", random_() % 4)); },
            [&] { session.editor.set({anyJoint(), "anchor"}, point()); },
            [&] {
                session.editor.set(
                    {{{body, "mass"}, 3.0}, {{anyBody(), "friction"}, number(-1, 2)}});
            },
            [&] { session.editor.apply(host::AddForce{body, {.name = "wind", .force = point()}}); },
            [&] { session.editor.apply(host::Align{body}); },
            [&] {
                const Compound things = anyMechanism();
                for (int frame = 0; frame < 3; ++frame) {
                    session.editor.move(things, {{0.5, 0.25}, number(-1, 1), point()});
                }
            },
            [&] {
                session.editor.editSetup("Bind", [&](host::Setup& setup) {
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
        shop.install("first", "bob");
        session.catalogue = host::Catalogue({shop.path("")});
        session.open("bob");
    }
    const std::uint64_t firstHash = session.player.world().hash();
    Tinkerer user(session, seed);
    std::vector<std::string> scenes{session.document.text()};
    while (scenes.size() <= 25) {
        if (user.edit()) {
            scenes.push_back(session.document.text());
        }
        if (session.player.timeline().lastStep() == 0) {
            REQUIRE(sceneText(session.player.world()) ==
                    sceneText(session.document.start().world()));
        }
        user.passTime();
        REQUIRE(session.document.text() == scenes.back());
    }
    CHECK_THAT(noticeText(session),
               !Catch::Contains("no longer fits") && !Catch::Contains("until Restart"));

    session.document.saveRun(shop.path("a.run"), session.player);
    host::Session replay = shop.session();
    replay.openRun(shop.path("a.run"));
    replay.player.seek(replay.player.timeline().lastStep());
    CHECK(replay.player.world().hash() == session.player.world().hash());
    // A run holds the scene, and not the layout of its file.
    CHECK(plainStart(replay) == plainStart(session));

    for (std::size_t left = scenes.size() - 1; left-- > 0;) {
        session.history.undo();
        REQUIRE(session.document.text() == scenes[left]);
    }
    CHECK(session.history.undoLabel().empty());
    CHECK_FALSE(session.document.unsaved());
    session.player.seek(0);
    CHECK(session.player.world().hash() == firstHash);
    for (std::size_t done = 1; done < scenes.size(); ++done) {
        session.history.redo();
        REQUIRE(session.document.text() == scenes[done]);
    }
    session.editor.restart();
    CHECK(host::simulationText(session.document.source(), session.player.simulation()).text ==
          scenes.back());
}

TEST_CASE("what is built while running starts where it was drawn", "[editing]") {
    host::Session session = Workshop().session();
    session.create();
    takeSteps(session, 10);
    const BodyId ball = addBall(session, {1, 5});
    session.editor.set({ball, "position", Component::X}, 2.0);
    const BodyId another = addBall(session, {9, 9});
    CHECK(session.player.world().name(another) == "circle-2");
    takeSteps(session, 30);
    session.editor.set({ball, "name"}, std::string("ball"));
    session.editor.assign("ball.mass=7");
    session.editor.assign("ball.position.y=100");

    session.player.seek(5);
    CHECK(session.player.world().counts().bodies == 0);
    session.player.seek(20);
    CHECK(session.player.world().name(ball) == "circle");
    session.editor.assign("circle.friction=0.9");
    session.editor.restart();
    CHECK(session.player.simulation().read(session.player.simulation().path("ball.position")) ==
          Value(Vec2{2, 5}));
    CHECK(numberAt(session, "ball.mass") == 7);
    CHECK(numberAt(session, "ball.friction") == 0.9);
}

TEST_CASE("a joint made between moving bodies fits them at the start", "[editing]") {
    host::Session session = Workshop().session();
    session.create();
    const BodyId first = addBall(session, {0, 5}, "first");
    const BodyId second = addBall(session, {2, 5}, "second");
    session.editor.assign("first.angularVelocity=1");
    session.editor.assign("second.velocity.y=4");
    takeSteps(session, 30);
    const bool tied = GENERATE(false, true);
    session.editor.add("Weld", [&](World& world) {
        const Vec2 at = world.state(second).centre;
        world.add(JointDef{.kind = Weld{}, .bodyA = first, .bodyB = second, .anchor = at});
        if (tied) {
            world.add(JointDef{.bodyB = second, .anchor = at});
        }
    });
    const double fallen = numberAt(session, "first.position.y");
    session.editor.restart();
    CHECK(session.player.world().maxJointError() < 1e-9);
    CHECK(numberAt(session, "second.angle") - numberAt(session, "first.angle") == Approx(-0.5));
    CHECK(numberAt(session, "first.position.y") == (tied ? fallen : 5));
}

TEST_CASE("a drag is one entry, and a refused group leaves nothing", "[editing]") {
    host::Session session = Workshop().session();
    session.create();
    const BodyId ball = addBall(session, {0, 0}, "ball");
    const std::string before = session.document.text();
    for (int frame = 1; frame <= 50; ++frame) {
        session.editor.edit("Resize", [&] {
            session.editor.move({{ball}}, {.shift = {1, 0}});
            session.editor.setShapes(ball, {{Circle{0.1 * frame}}});
        });
    }
    CHECK(numberAt(session, "ball.position.x") == 50);
    CHECK(session.document.edits().size() == 3);
    session.history.undo();
    CHECK(session.document.text() == before);

    CHECK_THROWS_WITH(session.editor.edit("Both",
                                          [&] {
                                              addBall(session, {5, 5});
                                              session.editor.assign("ball.mass=-1");
                                          }),
                      Catch::Contains("mass"));
    CHECK(session.document.text() == before);
    CHECK(session.player.world().counts().bodies == 1);
    CHECK(session.history.redoLabel() == "Resize");
    CHECK_THROWS_WITH(session.editor.paste("a shopping list"), Catch::Contains("the clipboard"));
    CHECK_THROWS_WITH(session.editor.copyText({}), Catch::Contains("select a body"));
}

TEST_CASE("building in the past keeps the recorded keys and the later edits", "[editing]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    takeSteps(session, 30);
    session.editor.assign("scene.keys.right=1");
    takeSteps(session, 30);
    addBall(session, {20, 20}, "late");
    session.editor.assign("late.mass=6");
    const double speed = numberAt(session, "slider.velocity.x");

    session.player.seek(10);
    addBall(session, {-20, 20}, "early");
    CHECK(numberAt(session, "late.mass") == 6);
    takeSteps(session, 50);
    CHECK(numberAt(session, "slider.velocity.x") == Approx(speed));
    session.history.undo();
    session.history.undo();
    session.history.undo();
    CHECK(session.document.edits().empty());
}

TEST_CASE("a pasted mechanism keeps its joints, under new names", "[editing]") {
    Workshop shop;
    host::Session& session = shop.bobSession();
    const std::string text = session.editor.copyText({{*session.player.world().findBody("bob")}});
    CHECK(parseScene(text).world.counts().joints == 1);
    const Compound pasted = session.editor.paste(text, Vec2{30, 0});
    REQUIRE(pasted.joints.size() == 1);
    CHECK(session.player.world().name(pasted.joints[0]) == "pin-2");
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
