// Godot's tile maps and sprites.
#include "engine/io/godot_support.hpp"

namespace fulcrum::godot_test {
namespace {

/// A square at 0:0, a corner in the top left at 1:0, a ledge at 2:0 and a chipped square at 3:0.
std::string tileSetOfFour(std::string_view lines = "") {
    return fmt::format(R"([ext_resource type="Texture2D" path="res://sheet.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
margins = Vector2i(1, 1)
separation = Vector2i(2, 2)
texture_region_size = Vector2i(20, 20)
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-10, -10, 10, -10, 10, 10, -10, 10)
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-10, -10, 10, -10, -10, 0)
2:0/0 = 0
2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-10, -10, 10, -10, 10, 10, -10, 10)
2:0/0/physics_layer_0/polygon_0/one_way = true
3:0/0 = 0
3:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-10, -10, 10, -10, 10, 0, -10, 10)
[sub_resource type="PhysicsMaterial" id="ice"]
friction = 0.0
[sub_resource type="TileSet" id="set"]
tile_size = Vector2i(20, 20)
physics_layer_0/physics_material = SubResource("ice")
sources/5 = SubResource("atlas")
{}
)",
                       lines);
}

std::string cell(int x, int y, int tile, int flips = 0) {
    return fmt::format("{}, {}, {}, ", y * 65536 + (x & 0xFFFF), tile * 65536 + 5, flips << 28);
}

std::string mapOf(std::string_view cells) {
    return node(
        "Map", "TileMap",
        fmt::format(
            "tile_set = SubResource(\"set\")\nformat = 2\nlayer_0/tile_data = PackedInt32Array({})",
            cells));
}

} // namespace

TEST_CASE("Godot 4's cells are flipped after they are transposed", "[godot]") {
    const Game game;
    game.putImage("sheet.png", 70, 22);
    const int flips = GENERATE(range(0, 8));
    const LoadedScene scene = game.open(four(mapOf(cell(-2, -1, 1, flips)), tileSetOfFour()));
    const auto flipped = [&](Vec2 p) {
        p = (flips & 4) != 0 ? Vec2{p.y, p.x} : p;
        return Vec2{-30 + ((flips & 1) != 0 ? -p.x : p.x), -10 + ((flips & 2) != 0 ? -p.y : p.y)};
    };
    CHECK(isSolid(scene.world, flipped({4, -9})));
    CHECK(!isSolid(scene.world, flipped({-9, 4})));
    CHECK(!isSolid(scene.world, flipped({9, -4})));
    REQUIRE(scene.sprites.size() == 1);
    const Sprite& sprite = scene.sprites[0];
    CHECK(sprite.region == Bounds{{23, 1}, {43, 21}});
    const Vec2 topRight = sprite.centre + rotate(rotation(sprite.angle), sprite.size / 2);
    CHECK(isAt({100 * topRight.x, -100 * topRight.y}, flipped({10, -10})));
}

TEST_CASE("A TileMapLayer is read from base64 or from numbers", "[godot]") {
    const Game game;
    const char* data =
        GENERATE("\"AAADAP//BQAAAAAAAAA=\"", "0, 0, 3, 0, 255, 255, 5, 0, 0, 0, 0, 0, 0, 0");
    const auto open = [&](std::string_view bytes) {
        return game.open(
            four(node("Map", "TileMapLayer",
                      fmt::format("scale = Vector2(2, 2)\ntile_set = "
                                  "SubResource(\"set\")\ntile_map_data = PackedByteArray({})",
                                  bytes)),
                 tileSetOfFour()));
    };
    const World world = open(data).world;
    CHECK(isAt(world.bounds(*world.findBody("Map")).min, {1.2, 0}));
    CHECK(isAt(world.bounds(*world.findBody("Map")).max, {1.6, 0.4}));
    CHECK_THAT(joined(open("\"AAADAP\"").warnings),
               Contains("\"Map\": left out: tile_map_data must be"));
}

TEST_CASE("Grids that are not square place their cells", "[godot]") {
    const Game game;
    const auto centre = [&](std::string_view lines) {
        const World world = game.open(four(mapOf(cell(2, 1, 0)), tileSetOfFour(lines))).world;
        const Vec2 at = world.bounds(world.bodies()[0]).centre();
        return Vec2{100 * at.x, -100 * at.y};
    };
    CHECK(isAt(centre("tile_shape = 1\ntile_layout = 5"), {20, 40}));
    CHECK(isAt(centre("tile_shape = 3"), {60, 25}));
    CHECK(isAt(centre("tile_shape = 3\ntile_offset_axis = 1\ntile_layout = 1"), {40, 40}));
    CHECK(isAt(centre("tile_shape = 2\ntile_offset_axis = 1\ntile_layout = 4"), {70, 0}));
}

TEST_CASE("Tiles are merged, and slide as one floor", "[godot]") {
    const Game game;
    std::string cells;
    for (int i = 0; i < 100; ++i) {
        const int x = i * 37 % 100;
        cells += cell(x, 1, x < 50 ? 0 : 3) + cell(x, 2, 0) + cell(x, 3, 0) + cell(x, 8, 2) +
                 cell(x, 9, 2);
    }
    const std::string text =
        four(mapOf(cells) + solid("Crate", "RigidBody2D", "\"box\"",
                                  "position = Vector2(60, -30)\nlinear_velocity = Vector2(500, 0)"),
             tileSetOfFour());
    World world = game.open(text).world;
    // The left of the top row, the two rows under it, each ledge, and the chipped ones.
    CHECK(bodyNamed(world, "Map").shapes.size() == 1 + 1 + 2 + 50);
    runFor(world, 3);
    CHECK(number(world, "Crate.velocity.x") == Approx(5).epsilon(1e-3));
    CHECK(number(world, "Crate.angle") == Approx(0).margin(1e-3));

    const World split = game.open(text, {.limits = {.shapes = 30}}).world;
    CHECK(bodyNamed(split, "Map").shapes.size() == 30);
    CHECK(bodyNamed(split, "Map_2").shapes.size() == 24);
}

TEST_CASE("Godot 3's tiles are flipped within their images", "[godot]") {
    const Game game;
    const World world = game.open(three(node("Map", "TileMap", R"(tile_set = SubResource( 3 )
cell_size = Vector2( 100, 100 )
collision_friction = 0.25
format = 1
tile_data = PoolIntArray( 0, 1073741824, 0, 3, -2147483648, 0, 7, 1, 1, 9, 1, 0 ))"),
                                        R"([sub_resource type="TileSet" id=3]
0/region = Rect2( 0, 0, 100, 300 )
0/shapes = [ { "shape": SubResource( 2 ), "shape_transform": Transform2D( 1, 0, 0, 1, 50, 50 ) } ]
1/tile_mode = 1
1/autotile/tile_size = Vector2( 100, 100 )
1/shapes = [ { "autotile_coord": Vector2( 1, 0 ), "shape": SubResource( 1 ),
"shape_transform": Transform2D( 1, 0, 0, 1, 50, 50 ) } ]
)"))
                            .world;
    CHECK(isSolid(world, {50, 250}));
    CHECK(!isSolid(world, {50, 50}));
    CHECK(isSolid(world, {350, 50}));
    CHECK(isSolid(world, {750, 50}));
    CHECK(!isSolid(world, {950, 50}));
    CHECK(number(world, "Map.shapes.0.friction") == 0.25);
}

TEST_CASE("A sprite shows its part of an image, on its body", "[godot]") {
    const Game game;
    game.putImage("sheet.png", 80, 40);
    const std::string sheet = "texture = ExtResource(\"1\")\n";
    const LoadedScene scene = game.open(four(
        node("A", "RigidBody2D", "position = Vector2(500, 0)\nrotation = 1.0\ntexture_filter = 1") +
            node("Frame", "Sprite2D",
                 sheet + "hframes = 4\nvframes = 2\nframe = 6\nflip_h = true\nposition = "
                         "Vector2(0, -30)",
                 "A") +
            node("Part", "Sprite2D",
                 sheet + "z_index = -1\ncentered = false\noffset = Vector2(5, 0)\nscale = "
                         "Vector2(2, 2)\n"
                         "region_enabled = true\nregion_rect = Rect2(10, 0, 30, 10)") +
            node("Hidden", "Node2D", "visible = false") +
            node("Inside", "Sprite2D", sheet, "Hidden") +
            node("Walker", "AnimatedSprite2D",
                 "sprite_frames = SubResource(\"frames\")\nanimation = &\"walk\"") +
            node("Lost", "Sprite2D", "texture = ExtResource(\"2\")"),
        R"([ext_resource type="Texture2D" path="res://sheet.png" id="1"]
[ext_resource type="Texture2D" path="res://lost.png" id="2"]
[sub_resource type="AtlasTexture" id="step"]
atlas = ExtResource("1")
region = Rect2(8, 8, 16, 16)
[sub_resource type="SpriteFrames" id="frames"]
animations = [{"frames": [], "name": &"idle"}, {"frames": [{"texture": SubResource("step")}], "name": &"walk"}]
)"));
    REQUIRE(scene.sprites.size() == 3);
    const Sprite& part = scene.sprites[0];
    CHECK(part.image == game.folder / "sheet.png");
    CHECK(part.body == ground);
    CHECK(part.smooth);
    CHECK(part.region == Bounds{{10, 0}, {40, 10}});
    CHECK(isAt(part.centre, {0.4, -0.1}));
    CHECK(isAt(part.size, {0.6, 0.2}));
    const Sprite& frame = scene.sprites[1];
    CHECK(frame.body == scene.world.findBody("A"));
    CHECK(!frame.smooth);
    CHECK(frame.region == Bounds{{40, 20}, {60, 40}});
    CHECK(isAt(frame.centre, {0, 0.3}));
    CHECK(isAt(frame.size, {-0.2, 0.2}));
    CHECK(frame.angle == 0);
    CHECK(scene.sprites[2].region == Bounds{{8, 8}, {24, 24}});
    CHECK_THAT(joined(scene.warnings),
               Contains("\"Lost\": not drawn: \"res://lost.png\" is missing"));
}

} // namespace fulcrum::godot_test
