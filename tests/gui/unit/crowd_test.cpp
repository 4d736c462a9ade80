// Drawing many bodies, and a level's images.
#include "render/pictures/image.hpp"
#include "render/scene/loads.hpp"
#include "render/scene/sprites.hpp"

#include <catch2/catch.hpp>

#include <unistd.h>

namespace fulcrum::render {
namespace {

struct Easel {
    World world{};
    Canvas canvas{};
    Figures figures{};
    Layers layers{};

    Stage begin(double zoom = 50) {
        std::vector<BodyState> states = figures.recycle();
        world.states(states);
        figures.update(world, std::move(states));
        canvas.begin({.zoom = zoom});
        return {canvas, world, figures, darkPalette, layers};
    }
};

class ImageFolder {
public:
    ImageFolder() { std::filesystem::create_directories(path_); }
    ImageFolder(const ImageFolder&) = delete;
    ~ImageFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::filesystem::path write(const std::string& name,
                                              std::string_view bytes) const {
        writeFileAtomically(path_ / name, bytes);
        return path_ / name;
    }
    [[nodiscard]] std::filesystem::path grey(const std::string& name, Size size,
                                             std::uint8_t level) const {
        return write(
            name, encodePng({size, std::vector(std::size_t{3} * size.width * size.height, level)}));
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("fulcrum-images-" + std::to_string(getpid()));
};

TEST_CASE("a stamp puts a shape where its outline is drawn") {
    Easel easel;
    const Geometry geometry = GENERATE(Geometry{Box{{2, 1}, 0.1}}, Geometry{Circle{0.04}},
                                       Geometry{Capsule{{0, 1}, {2, 0}, 0.3}});
    const BodyId body = easel.world.add(
        BodyDef{.position = {1, 2},
                .angle = 0.4,
                .shapes = {{.geometry = geometry, .offset = {0.5, -1}, .angle = 1, .scale = 1.5}}});
    const Stage stage = easel.begin();
    drawBodies(stage);
    paintBody(stage, body, {.edgeWidth = 1.5});
    const std::span drawn = easel.canvas.instances();
    REQUIRE(drawn.size() == 2);
    for (const std::size_t i : {0, 1, 4, 5, 6}) {
        CHECK(drawn[0].numbers[i] == Approx(drawn[1].numbers[i]));
    }
    if (!std::holds_alternative<Circle>(geometry)) {
        CHECK(drawn[0].numbers[3] == Approx(drawn[1].numbers[3]));
    }
}

TEST_CASE("figures follow a body that is reshaped, removed or replaced") {
    Easel easel;
    const BodyId first =
        easel.world.add(BodyDef{.colour = 0x112233, .shapes = {{.geometry = Circle{1}}}});
    easel.begin();
    easel.world.edit(first, [](BodyDef& def) { def.shapes[0].scale = 2; });
    easel.begin();
    CHECK(easel.figures[first].localBounds.max.x == 2);

    easel.world.remove(first);
    const ShapeDef triangle{.geometry = Polygon{{{0, 0}, {1, 0}, {0, 1}}}};
    const BodyId second = easel.world.add(BodyDef{.shapes = {triangle}});
    drawBodies(easel.begin(5));
    CHECK_FALSE(easel.figures[second].colour);
    CHECK(std::ranges::count(easel.canvas.instances(), Instance::Form::Wedge, &Instance::form) ==
          3);
}

TEST_CASE("every joint of a crowd has its load read within a few updates") {
    Easel easel;
    std::vector<JointId> joints;
    for (int i = 0; i < 2500; ++i) {
        const Vec2 at{2.0 * i, 0};
        const BodyId body = easel.world.add(BodyDef{.position = at, .mass = 1, .shapes = {{}}});
        joints.push_back(easel.world.add(JointDef{.kind = Pivot{}, .bodyB = body, .anchor = at}));
    }
    Loads loads;
    loads.update(easel.world, easel.begin().figures, 1);
    easel.world.step();
    for (int i = 0; i < 3; ++i) {
        loads.update(easel.world, easel.figures, 1);
    }
    CHECK(std::ranges::all_of(
        joints, [&](JointId joint) { return std::abs(loads.reading(joint).load - 9.8) < 0.1; }));
}

TEST_CASE("an atlas shrinks what does not fit, and names what it cannot read") {
    const ImageFolder folder;
    const auto wide = folder.grey("wide.png", {300, 40}, 200);
    const auto small = folder.grey("small.png", {5, 7}, 90);
    const auto broken = folder.write("broken.png", "\x89PNG\r\n\x1a\n");
    const Atlas atlas({Cutout{wide}, Cutout{small}, Cutout{broken}}, 128);
    const auto levelAt = [&](Vec2 at) {
        return atlas.texels()[static_cast<int>(at.y) * atlas.side() + static_cast<int>(at.x)].g;
    };
    CHECK(atlas.regionOf({wide})->size() == Vec2{75, 10});
    CHECK(atlas.regionOf({small})->size() == Vec2{5, 7});
    CHECK(levelAt(atlas.regionOf({wide})->centre()) == 200);
    CHECK(levelAt(atlas.regionOf({small})->min) == 90);
    CHECK_FALSE(atlas.regionOf({broken}));
    REQUIRE(atlas.failures().size() == 1);
    CHECK_THAT(atlas.failures()[0], Catch::Contains("broken.png"));
}

TEST_CASE("a tile has room of its own, and a large map is culled and thinned") {
    const ImageFolder folder;
    const auto sheet = folder.grey("sheet.png", {40, 20}, 200);
    const Atlas atlas(
        {{sheet, {0, 0, 10, 10}}, {sheet, {10, 0, 20, 10}}, {sheet, {50, 0, 60, 10}}});
    const Bounds first = *atlas.regionOf({sheet, {0, 0, 10, 10}});
    CHECK(first.size() == Vec2{10, 10});
    CHECK_FALSE(first.padded(3).overlaps(*atlas.regionOf({sheet, {10, 0, 20, 10}})));
    CHECK_THAT(atlas.failures().at(0), Catch::Contains("outside"));

    LoadedScene level;
    const BodyId map = level.world.add(BodyDef{.type = BodyType::Static});
    for (int row = -100; row < 100; ++row) {
        for (int column = -100; column < 100; ++column) {
            level.sprites.push_back({.image = sheet,
                                     .body = map,
                                     .centre = {column + 0.5, row + 0.5},
                                     .size = {1, 1},
                                     .region = {{10, 0}, {20, 10}}});
        }
    }
    const Sprites sprites(level);
    Easel easel{level.world};
    sprites.draw(easel.begin(50), easel.figures);
    const Vec2 seen = easel.canvas.visible().size();
    CHECK(static_cast<double>(easel.canvas.sprites().size()) ==
          Approx(seen.x * seen.y).epsilon(0.4));
    sprites.draw(easel.begin(0.5), easel.figures);
    CHECK(easel.canvas.sprites().size() < 2000);
    double covered = 0;
    for (const SpriteInstance& each : easel.canvas.sprites()) {
        covered += 4 * each.extent[0] * each.extent[1];
    }
    CHECK(covered == Approx(2 * 100 * 100)); // the hindmost and the foremost each cover the map
}

TEST_CASE("a sprite follows its body through a change of scale, and goes with it") {
    const ImageFolder folder;
    LoadedScene level;
    const BodyId body = level.world.add(
        BodyDef{.position = {2, 0}, .angle = pi / 2, .shapes = {{.geometry = Box{}}}});
    level.sprites = {{folder.grey("crate.png", {8, 8}, 50), body, {1, 0}, {-1, 2}}};
    const Sprites sprites(level);
    Easel easel{level.world};
    easel.world.set({.scale = {50, 50}});

    const Stage stage = easel.begin(10);
    sprites.draw(stage, easel.figures);
    drawBodies(stage);
    REQUIRE(easel.canvas.sprites().size() == 1);
    const SpriteInstance& drawn = easel.canvas.sprites()[0];
    CHECK(drawn.place[0] == Approx(40));
    CHECK(drawn.place[1] == Approx(20));
    CHECK(drawn.extent == std::array<float, 4>{-10, 20, 1, 1});
    CHECK(easel.canvas.spriteRuns()[0].behind == 1); // a dark image has paper behind it
    CHECK(easel.canvas.instances().back().fill.a == 0);

    easel.world.remove(body);
    sprites.draw(easel.begin(), easel.figures);
    CHECK(easel.canvas.sprites().empty());
}

} // namespace
} // namespace fulcrum::render
