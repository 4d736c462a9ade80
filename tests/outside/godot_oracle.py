"""Runs a Godot 3 scene in Godot and in Fulcrum, and says how far apart its bodies come.

    python3 godot_oracle.py [SCENE.tscn...]

With no scene it takes the small ones below. It is the source of the table in docs/godot.md.
"""
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support import FULCRUM

GODOT = "godot3-server"
PIXELS = 100

# It takes the scene's scripts and animations away, as an import does.
PROBE = """extends SceneTree

var request
var level
var bodies = []
var steps = 0

func strip(node):
	node.set_script(null)
	if node is RigidBody2D:
		node.custom_integrator = false
		if node.mode == 0 or node.mode == 2:
			bodies.append(node)
	for child in node.get_children():
		if child is AnimationPlayer or child is VisibilityNotifier2D:
			child.free()
		else:
			strip(child)

func _initialize():
	var file = File.new()
	file.open("res://request.json", File.READ)
	request = parse_json(file.get_as_text())
	level = load(request.scene).instance()
	strip(level)
	root.add_child(level)

func _iteration(_delta):
	var row = {}
	if steps < request.steps + 1:
		for body in bodies:
			var place = Physics2DServer.body_get_state(body.get_rid(), Physics2DServer.BODY_STATE_TRANSFORM)
			row[body.name] = [place.origin.x, place.origin.y, place.get_rotation()]
		print("row ", to_json(row))
	elif steps == request.steps + 1:
		for path in request.values:
			row[path] = var2str(level.get_node(path.split(":")[0]).get_indexed(path.split(":", true, 1)[1]))
		var solid = []
		for point in request.points:
			solid.append(not level.get_world_2d().direct_space_state.intersect_point(Vector2(point[0], point[1])).empty())
		print("end ", to_json({"values": row, "solid": solid}))
		quit()
	steps += 1
"""

SETTINGS = "config_version=4\n\n[physics]\n\n2d/default_gravity=980\n"

RESOURCES = """[gd_scene format=2]

[sub_resource type="CircleShape2D" id=1]
radius = 20.0

[sub_resource type="RectangleShape2D" id=2]
extents = Vector2( 30, 20 )

[sub_resource type="RectangleShape2D" id=3]
extents = Vector2( 2000, 50 )

[sub_resource type="PhysicsMaterial" id=4]
friction = 0.2

[sub_resource type="PhysicsMaterial" id=5]
bounce = 0.6

[node name="Level" type="Node2D"]
"""


def body(name, kind, shape, *lines):
    text = f'\n[node name="{name}" type="{kind}Body2D" parent="."]\n' + "".join(f"{line}\n" for line in lines)
    return text + (f'\n[node name="Shape" type="CollisionShape2D" parent="{name}"]\nshape = SubResource( {shape} )\n' if shape else "")


def joint(kind, *lines):
    return (body("Nail", "Static", None) + f'\n[node name="Joint" type="{kind}Joint2D" parent="."]\n'
            'node_a = NodePath("../Nail")\nnode_b = NodePath("../Body")\n' + "".join(f"{line}\n" for line in lines))


FLOOR = body("Floor", "Static", 3, "position = Vector2( 0, 70 )")
SCENES = {name: RESOURCES + text for name, text in {
    "fall": body("Body", "Rigid", 1, "linear_velocity = Vector2( 300, -400 )"),
    "slide": FLOOR + body("Body", "Rigid", 2, "linear_velocity = Vector2( 300, 0 )", "physics_material_override = SubResource( 4 )"),
    "roll": FLOOR + body("Body", "Rigid", 1, "linear_velocity = Vector2( 300, 0 )"),
    "bounce": FLOOR + body("Body", "Rigid", 1, "position = Vector2( 0, -200 )", "physics_material_override = SubResource( 5 )"),
    "pendulum": body("Body", "Rigid", 1, "position = Vector2( 100, 173 )") + joint("Pin"),
    "soft pin": body("Body", "Rigid", 1, "mass = 2.0") + joint("Pin", "softness = 16.0"),
    "spring": body("Body", "Rigid", 1, "position = Vector2( 0, 50 )") + joint("DampedSpring"),
    "groove": body("Body", "Rigid", 1, "position = Vector2( -30, 40 )")
    + joint("Groove", "rotation = 0.643501", "length = 300.0", "initial_offset = 50.0"),
}.items()}


def in_godot(scene, steps=0, values=(), points=()):
    """Each body's x, y and angle after each step; properties as Godot loaded them; whether points are solid."""
    root = next(folder for folder in scene.resolve().parents if (folder / "project.godot").exists())
    with tempfile.TemporaryDirectory() as home:
        project = shutil.copytree(root, Path(home) / "project", copy_function=shutil.copyfile)
        for path in [project, *project.rglob("*")]:
            path.chmod(0o700)
        stand_in_for_media(project)
        (project / "probe.gd").write_text(PROBE)
        (project / "request.json").write_text(json.dumps({
            "scene": f"res://{scene.resolve().relative_to(root)}", "steps": steps, "values": values, "points": points}))
        done = subprocess.run([GODOT, "--path", project, "--fixed-fps", "60", "-s", "probe.gd"], capture_output=True, text=True,
                              timeout=120, env={"HOME": home, "PATH": "/usr/bin:/bin"})
    lines = [line.split(" ", 1) for line in done.stdout.splitlines()]
    ends = [json.loads(line[1]) for line in lines if line[0] == "end"]
    assert ends, done.stdout + done.stderr
    return {"rows": [json.loads(line[1]) for line in lines if line[0] == "row"], **ends[0]}


def stand_in_for_media(project):
    """Only the editor imports images and sounds, and a scene does not load without them."""
    kinds = {"Texture": "ImageTexture", "AudioStream": "AudioStreamSample", "Script": "GDScript"}
    for file in [*project.rglob("*.tscn"), *project.rglob("*.tres")]:
        text = file.read_bytes().decode()
        for kind, blank in kinds.items():
            text = re.sub(f'path="[^"]*" type="{kind}"', f'path="res://{blank}.tres" type="{kind}"', text)
        file.write_bytes(text.encode())
    for blank in kinds.values():
        (project / f"{blank}.tres").write_text(f'[gd_resource type="{blank}" format=2]\n\n[resource]\n')


def in_fulcrum(scene, steps, names):
    paths = ",".join(f"{name}.{field}" for name in names for field in ("position.x", "position.y", "angle"))
    text = subprocess.run([FULCRUM, "run", scene, "--steps", str(steps), "--trace", paths], capture_output=True, text=True, check=True).stdout
    rows = [[float(cell) for cell in line.split(",")[1:]] for line in text.splitlines()[1:]]
    return [{name: [PIXELS * row[3 * i], -PIXELS * row[3 * i + 1], -row[3 * i + 2]] for i, name in enumerate(names)} for row in rows]


def gaps(scene, steps):
    """For each body, in pixels: how far it gets from its start in Godot, and the greatest and the last gap."""
    theirs = in_godot(scene, steps)["rows"]
    ours = in_fulcrum(scene, steps, list(theirs[0]))
    found = {}
    for name in theirs[0]:
        apart = [math.dist(a[name][:2], b[name][:2]) for a, b in zip(theirs, ours, strict=True)]
        found[name] = (max(math.dist(row[name][:2], theirs[0][name][:2]) for row in theirs), max(apart), apart[-1])
    return found


def write_project(folder, **files):
    (folder / "project.godot").write_text(SETTINGS)
    for name, text in files.items():
        (folder / f"{name}.tscn").write_text(text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        write_project(Path(temporary), **SCENES)
        for each in [Path(word) for word in sys.argv[1:]] or [Path(temporary) / f"{name}.tscn" for name in SCENES]:
            for who, (travel, greatest, last) in gaps(each, 240).items():
                print(f"{each.stem:12} {who:10} travels {travel:7.1f}   greatest gap {greatest:6.2f}   last gap {last:6.2f}")
