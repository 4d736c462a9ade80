"""What the tests that build outside programs share."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FULCRUM_BUILD", SOURCE / "build")).resolve()
FULCRUM = BUILD / "bin" / "fulcrum"
CMAKE = os.environ.get("CMAKE", "cmake")
CC = os.environ.get("CC", "cc")
CXX = os.environ.get("CXX", "c++")


class OutsideTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="fulcrum é ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, *words, status=0, **options):
        options.setdefault("cwd", self.folder)
        done = subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}")
        return done.stdout if status == 0 else done.stderr

    def warnings(self, *words):
        done = subprocess.run([FULCRUM, *map(str, words)], capture_output=True, text=True, cwd=self.folder)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def scene(self, name="scene.json", **sections):
        (self.folder / name).write_text(json.dumps({"fulcrum": 1, **sections}))
        return self.folder / name

    def trace(self, scene, steps, paths, program=FULCRUM):
        """A row of numbers for each step from 0, less the time."""
        text = self.call(program, "run", scene, "--steps", steps, "--trace", paths)
        return [[float(cell) for cell in line.split(",")[1:]] for line in text.splitlines()[1:]]
