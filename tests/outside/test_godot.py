"""Godot 3 itself loads what is written for it, and runs a scene as Fulcrum does."""
import json
import math

from godot_oracle import PIXELS, RESOURCES, SCENES, body, gaps, in_godot, joint, write_project
from support import FULCRUM, OutsideTest

CART = RESOURCES + body("Body", "Rigid", 1, "physics_material_override = SubResource( 5 )") + joint("Pin", "softness = 4.0")

LEVEL = """[gd_scene load_steps=2 format=2]

[ext_resource path="res://cart.tscn" type="PackedScene" id=1]

[node name="Level" type="Node2D"]

[node name="One" parent="." instance=ExtResource( 1 )]

[node name="Two" parent="." instance=ExtResource( 1 )]
position = Vector2( 500, 0 )
"""

TILES = """[gd_scene format=2]

[sub_resource type="ConvexPolygonShape2D" id=1]
points = PoolVector2Array( 0, 0, 31, 0, 0, 53 )

[sub_resource type="ImageTexture" id=2]

[sub_resource type="TileSet" id=3]
0/texture = SubResource( 2 )
0/region = Rect2( 0, 0, 40, 60 )
0/shapes = [ {{ "shape": SubResource( 1 ), "shape_transform": Transform2D( 1, 0, 0, 1, 3, 2 ) }} ]

[node name="Map" type="TileMap"]
tile_set = SubResource( 3 )
cell_size = Vector2( 80, 40 )
{}
format = 1
tile_data = PoolIntArray( {} )
"""


class GodotTest(OutsideTest):
    def written(self, scene, *settings):
        words = [word for setting in settings for word in ("--set", setting)]
        self.call(FULCRUM, "export", scene, "--to", "source", "-o", "written.tscn", *words)
        return self.folder / "written.tscn"

    def test_a_written_scene_loads_with_the_new_values_on_the_one_instance(self):
        write_project(self.folder, cart=CART, level=LEVEL)
        scene = self.written("level.tscn", "Body.mass=3", "Body.radius=0.35", "Body.friction=0.25", "Body.angle=0.5", "Joint.stiff=true")
        wanted = {"Body:mass": (3, 1), "Body/Shape:shape:radius": (35, 20), "Body:rotation": (-0.5, 0), "Joint:softness": (0, 4),
                  "Body:physics_material_override:friction": (0.25, 1), "Body:physics_material_override:bounce": (0.6, 0.6)}
        values = in_godot(scene, values=[f"{cart}/{path}" for cart in ("One", "Two") for path in wanted])["values"]
        for path, (one, two) in wanted.items():
            self.assertAlmostEqual(float(values[f"One/{path}"]), one, 5, path)
            self.assertAlmostEqual(float(values[f"Two/{path}"]), two, 5, path)

    def test_a_softened_pin_sags_in_godot_as_its_frequency_says(self):
        write_project(self.folder, cart=CART)
        rows = in_godot(self.written("cart.tscn", "Joint.frequency=1.5"), 300)["rows"]
        self.assertAlmostEqual(rows[-1]["Body"][1], 980 / (2 * math.pi * 1.5) ** 2, delta=0.1)

    def test_simple_scenes_stay_near(self):
        # In pixels. Godot's first-order step alone puts a fall half a step's travel ahead.
        bounds = {"fall": 40, "slide": 25, "roll": 3, "bounce": 15, "pendulum": 3, "soft pin": 2, "spring": 2, "groove": 12}
        write_project(self.folder, **SCENES)
        for name, bound in bounds.items():
            travel, greatest, _ = gaps(self.folder / f"{name}.tscn", 240)["Body"]
            self.assertGreater(travel, 8 * bound, name)
            self.assertLess(greatest, bound, name)

    def test_flipped_tiles_are_solid_where_godot_has_them(self):
        cells = ", ".join(f"{(flips % 4) + (flips // 4 * 3 << 16)}, {(flips << 29) - (flips >> 2 << 32)}, 0" for flips in range(8))
        points = [[x + 0.37, y + 0.61] for x in range(-180, 400, 9) for y in range(-20, 240, 9)]
        for lines in ["", "centered_textures = true", "mode = 1", "cell_half_offset = 0", "cell_half_offset = 4"]:
            write_project(self.folder, map=TILES.format(lines, cells))
            self.call(FULCRUM, "convert", "map.tscn", "-o", "map.json")
            shapes = json.loads((self.folder / "map.json").read_text())["bodies"][0]["shapes"]
            ours = [any(covers(shape, x / PIXELS, -y / PIXELS) for shape in shapes) for x, y in points]
            self.assertGreater(sum(ours), 50)
            self.assertEqual(ours, in_godot(self.folder / "map.tscn", 2, points=points)["solid"], lines)


def covers(shape, x, y):
    """Whether a convex polygon of a scene file holds a point."""
    offset = complex(*shape.get("offset", [0, 0]))
    turn = complex(math.cos(shape.get("angle", 0)), math.sin(shape.get("angle", 0)))
    corners = [offset + turn * complex(*vertex) - complex(x, y) for vertex in shape["vertices"]]
    return len({(a.conjugate() * b).imag > 0 for a, b in zip(corners, corners[1:] + corners[:1])}) == 1
