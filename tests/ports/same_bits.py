"""Commands whose output must be the same on every system, and what they print on this one."""
import functools
import subprocess
from pathlib import Path

from driver import PROGRAM

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ["assets", *(f"tests/fuzz/seeds/{name}" for name in ("gdevelop", "godot", "image", "rube", "tiled"))]
LEVELS = ["gdevelop/game.json", "godot/cart.tscn", "godot/tiles-3.tscn", "godot/tiles-4.tscn",
          "rube/level.json", "tiled/infinite.tmj", "tiled/level.tmx"]


def here(words):
    return subprocess.run([PROGRAM, *words], cwd=ROOT, capture_output=True, encoding="utf-8",
                          check=True).stdout


@functools.cache
def expected():
    """Each command's words, with paths from the project's root, and its output."""
    scenes = [(line.split()[0], 20 if "Benchmark" in line else 180) for line in here(["list"]).splitlines()]
    scenes += [(f"assets/{file.name}", 180) for file in sorted(ROOT.glob("assets/*.json"))]
    scenes += [(f"tests/fuzz/seeds/{level}", 90) for level in LEVELS]
    commands = [["run", scene, "--steps", str(steps), "--trace", "world.hash"] for scene, steps in scenes]
    commands.append(["tune", "assets/throw.json", "--seconds", "1", "--vary", "ball.velocity.y=1:20",
                     "--vary", "ball.velocity.x=1:20", "--goal", "max:ball.position.y=4",
                     "--goal", "final:ball.position.x=7"])
    return [(words, here(words)) for words in commands]
