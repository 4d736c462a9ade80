// What must hold for every scene in the catalogue.
#include "visit.hpp"

#include <random>
#include <ranges>

namespace fulcrum::test {
namespace {

using ControlKind = sdk::Control::Kind;

/// Less the benchmarks, which are too large for these tests and have their own.
std::vector<std::string> sceneNames() {
    host::Catalogue catalogue;
    std::vector<std::string> names;
    for (const host::SceneEntry& scene : catalogue.scenes()) {
        if (scene.group != "Benchmarks") {
            names.push_back(scene.name);
        }
    }
    return names;
}

Field fieldOf(const Visit& visit, const sdk::Control& control) {
    return visit.session.player.simulation().describe(
        visit.session.player.simulation().path(control.path));
}

bool restartsScene(const Visit& visit, const sdk::Control& control) {
    const host::Simulation& simulation = visit.session.player.simulation();
    const auto* parameter = control.kind == ControlKind::Value
                                ? simulation.parameter(simulation.path(control.path))
                                : nullptr;
    return parameter != nullptr && parameter->rebuild;
}

bool isSlider(const Visit& visit, const sdk::Control& control) {
    if (control.kind != ControlKind::Value) {
        return control.kind == ControlKind::Limits || control.kind == ControlKind::Bound;
    }
    const Field field = fieldOf(visit, control);
    return field.access != Access::Reading &&
           (field.type == ValueType::Number || field.type == ValueType::Integer);
}

double alongSlider(const sdk::SliderRange& range, double share) {
    return range.log ? range.min * std::pow(range.max / range.min, share)
                     : std::lerp(range.min, range.max, share);
}

/// Sets a control's path and those that go with it.
void setControl(Visit& visit, const sdk::Control& control, const char* field, double value) {
    visit.set(control.path + field, value);
    for (const std::string& path : control.also) {
        visit.set(path + field, value);
    }
}

/// Puts a slider's handle at a share of its length, and a second handle at `other`.
void moveSlider(Visit& visit, const sdk::Control& control, double share, double other) {
    double value = alongSlider(control.range, share);
    if (control.kind == ControlKind::Limits) {
        const double second = alongSlider(control.range, other);
        setControl(visit, control, ".min",
                   std::min(control.range.min, visit[control.path + ".min"]));
        setControl(visit, control, ".max", std::max(value, second));
        setControl(visit, control, ".min", std::min(value, second));
        return;
    }
    if (control.path == "scene.rows") {
        value = std::min(value, 16.0); // More rows only make the test slow.
    }
    setControl(visit, control, "",
               fieldOf(visit, control).type == ValueType::Integer ? std::round(value) : value);
}

void throwControl(Visit& visit, const sdk::Control& control, std::mt19937& random) {
    const auto share = [&] { return static_cast<double>(random() % 1001) / 1000; };
    const double first = share();
    if (isSlider(visit, control)) {
        moveSlider(visit, control, first, share());
    } else if (control.kind == ControlKind::Button && first < 0.5) {
        setControl(visit, control, "", 1);
    } else if (control.kind == ControlKind::Restore) {
        setControl(visit, control, ".active", 1);
    } else if (control.kind == ControlKind::Filter) {
        setControl(visit, control, ".masks", std::floor(3.99 * first));
    } else if (control.kind == ControlKind::Value) {
        const Field field = fieldOf(visit, control);
        if (field.access != Access::Reading && field.type == ValueType::Flag) {
            setControl(visit, control, "", std::round(first));
        } else if (field.access != Access::Reading && field.type == ValueType::Choice) {
            visit.session.editor.assign(control.path + "=" +
                                        field.choices[random() % field.choices.size()]);
        }
    }
}

void requireFinite(const host::Simulation& simulation) {
    const World& world = simulation.world();
    REQUIRE(std::ranges::all_of(world.bodies(), [&](BodyId body) {
        const BodyState state = world.state(body);
        return isFinite(state.centre) && isFinite(state.velocity) && std::isfinite(state.angle);
    }));
    sdk::Overlay overlay{.pose = [&](BodyId body) { return world.state(body).pose; },
                         .visible = {{-10, -10}, {10, 10}}};
    simulation.draw(overlay);
    REQUIRE(std::ranges::all_of(overlay.marks, [](const sdk::Mark& mark) {
        return std::ranges::all_of(mark.points, isFinite) && std::isfinite(mark.radius);
    }));
}

/// The furthest that the rim of any body is from its twin, in pixels.
double pixelsApart(const World& a, const World& b) {
    if (a.counts().bodies != b.counts().bodies) {
        return infinity;
    }
    const auto rim = [](const World& world, BodyId body, double pixels) {
        const double scale = world.def().scale.x;
        return scale * world.toWorld(body, {pixels / scale, 0});
    };
    double furthest = 0;
    for (const BodyId body : a.bodies()) {
        if (b.contains(body) && !a.shapes(body).empty()) {
            const double reach = 0.5 * a.def().scale.x * length(a.bounds(body).size());
            furthest = std::max(furthest, length(rim(a, body, reach) - rim(b, body, reach)));
        }
    }
    return furthest;
}

/// The scene as it was opened, less one body or joint, or with it changed, runs and draws.
void requireSurvives(const Visit& visit, const std::function<void(World&)>& change) {
    const host::Source& source = visit.session.document.source();
    host::SceneData data = source.data;
    World world({}, source.code->kinds());
    source.code->plugin()->hooks().build(data.data(), world);
    change(world);
    host::Simulation simulation(std::move(world), source.code, data);
    for (const host::SceneParameter& parameter : source.code->parameters()) {
        if (parameter.role == sdk::Parameter::Role::Button) {
            simulation.apply(simulation.parseAssignment(parameter.field.name + "=1"));
        } else if (parameter.role == sdk::Parameter::Role::Setting && !parameter.rebuild) {
            simulation.apply(
                host::SetValue{simulation.path(parameter.field.name), parameter.read(data)});
        }
    }
    simulation.apply(host::SetInput{
        .keys = ~0U & ~sdk::bitOf(sdk::Key::Left), .cursor = Vec2{1, 1}, .down = true});
    simulation.step();
    simulation.step();
    requireFinite(simulation);
}

TEST_CASE("The first ten scenes come first, and each group stays together", "[scenes]") {
    std::vector<std::string> names = sceneNames();
    names.resize(10);
    CHECK(names == std::vector<std::string>{"pivot", "distance", "line", "angle-ratio", "motor",
                                            "pulley", "gear", "car", "zombie-filtering",
                                            "constraints"});
    host::Catalogue catalogue;
    std::vector<std::string> groups;
    for (const host::SceneEntry& scene : catalogue.scenes()) {
        if (groups.empty() || groups.back() != scene.group) {
            CHECK(std::ranges::count(groups, scene.group) == 0);
            groups.push_back(scene.group);
        }
    }
    CHECK(catalogue.notices.take().empty());
}

TEST_CASE("Every scene opens named, explained and moving", "[scenes]") {
    const std::string name = GENERATE(from_range(sceneNames()));
    CAPTURE(name);
    Visit visit(name);
    CHECK(visit.notices().empty());
    CAPTURE(visit.world().warnings());
    CHECK(visit.world().warnings().empty());
    CHECK_FALSE(visit.session.document.source().hint.empty());
    CHECK(visit.session.document.panel().controls.size() ==
          visit.session.player.simulation().panel().controls.size());
    const auto named = [&](auto id) { return !visit.world().name(id).empty(); };
    CHECK(std::ranges::all_of(visit.world().bodies(), named));
    CHECK(std::ranges::all_of(visit.world().joints(), named));

    const World start = visit.world();
    visit.run(0.7 * visit["world.timeScale"]);
    CHECK(pixelsApart(start, visit.world()) > 10);
    const sdk::Overlay overlay = visit.session.player.overlay(visit.session.document.panel().view);
    CHECK(std::ranges::any_of(overlay.marks,
                              [](const sdk::Mark& mark) { return !mark.text.empty(); }));
}

TEST_CASE("Every scene's first slider has a visible effect", "[scenes]") {
    const std::string name = GENERATE(from_range(sceneNames()));
    CAPTURE(name);
    Visit left(name);
    Visit moved(name);
    // A newcomer takes a while to reach it.
    left.run(4);
    moved.run(4);
    const std::vector<sdk::Control> controls = moved.session.document.panel().controls;
    const auto slider = std::ranges::find_if(
        controls, [&](const auto& control) { return isSlider(moved, control); });
    REQUIRE(slider != controls.end());
    CAPTURE(slider->path);
    if (restartsScene(moved, *slider)) {
        left.session.editor.restart();
    }
    moveSlider(moved, *slider, 0.85, 0.6);
    double furthest = 0;
    for (int i = 0; i < 24 && furthest < 15; ++i) {
        left.run(0.25);
        moved.run(0.25);
        furthest = pixelsApart(left.world(), moved.world());
    }
    CHECK(furthest >= 15);
}

TEST_CASE("Every scene stays finite for a minute with its controls thrown at random", "[scenes]") {
    const std::string name = GENERATE(from_range(sceneNames()));
    CAPTURE(name);
    std::seed_seq seed(name.begin(), name.end());
    std::mt19937 random(seed);
    random.discard(Catch::rngSeed());
    Visit visit(name);
    const std::vector<sdk::Control> controls = visit.session.document.panel().controls;
    for (int round = 0; round < 6; ++round) {
        for (const sdk::Control& control : controls) {
            CAPTURE(round, control.path);
            if (round == 0 || !restartsScene(visit, control)) {
                throwControl(visit, control, random);
            }
        }
        visit.run(10);
        requireFinite(visit.session.player.simulation());
    }
    CHECK(visit.world().time() == Approx(60));
}

TEST_CASE("Every scene survives the loss or change of any body or joint", "[scenes]") {
    const std::string name = GENERATE(from_range(sceneNames()));
    const Visit visit(name);
    const World& built = visit.world();
    const std::vector bodies = built.bodies();
    const std::vector joints = built.joints();
    for (const BodyId body : bodies | std::views::take(30)) {
        CAPTURE(name, built.name(body));
        requireSurvives(visit, [&](World& world) { world.remove(body); });
        requireSurvives(visit, [&](World& world) {
            world.edit(body, [](BodyDef& def) { def.type = BodyType::Static; });
        });
    }
    for (const JointId joint : joints | std::views::take(30)) {
        CAPTURE(name, built.name(joint));
        requireSurvives(visit, [&](World& world) { world.remove(joint); });
    }
    CAPTURE(name);
    requireSurvives(visit, [](World& world) {
        std::ranges::for_each(world.bodies(), [&](BodyId body) { world.remove(body); });
    });
}

TEST_CASE("Every scene runs at another world scale", "[scenes]") {
    const std::string name = GENERATE(from_range(sceneNames()));
    const double factor = GENERATE(0.2, 5.0);
    CAPTURE(name, factor);
    Visit visit(name);
    visit.run(0.5);
    visit.set("world.scale", factor * visit["world.scale.x"]);
    visit.run(4);
    requireFinite(visit.session.player.simulation());
}

} // namespace
} // namespace fulcrum::test
