"""A map that Fulcrum has written loads in Tiled itself, with the new values."""
import json
import os
import shutil
import unittest

from support import FULCRUM, SOURCE, OutsideTest

TILED = shutil.which("tiled")


@unittest.skipUnless(TILED, "Tiled is not installed")
class WrittenMaps(OutsideTest):
    def through_tiled(self, source, target):
        private = {key: str(self.folder) for key in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
        self.call(TILED, "--export-map", "json", source, target, env={**os.environ, **private, "QT_QPA_PLATFORM": "offscreen"})
        return json.loads((self.folder / target).read_text(encoding="utf-8"))

    def check_tuning(self, level, tuned):
        settings = ["crate.density=2.5", "ramp.friction=0.75", "ball.position.y=-1", "Ground.restitution=0.5"]
        self.call(FULCRUM, "export", level, "--to", "source", "-o", tuned, *[word for each in settings for word in ("--set", each)])
        ground, group = self.through_tiled(tuned, "read.json")["layers"]
        objects = {each["name"]: each for each in group["layers"][0]["objects"]}
        self.assertIn({"name": "density", "type": "float", "value": 2.5}, objects["crate"]["properties"])
        self.assertEqual(objects["ramp"]["properties"], [{"name": "friction", "type": "float", "value": 0.75}])
        self.assertEqual((objects["ball"]["x"], objects["ball"]["y"]), (70, 85))
        self.assertEqual(ground["properties"], [{"name": "restitution", "type": "float", "value": 0.5}])

    def setUp(self):
        super().setUp()
        shutil.copy(SOURCE / "tests/fuzz/seeds/tiled/level.tmx", self.folder)

    def test_xml(self):
        self.check_tuning("level.tmx", "tuned.tmx")

    def test_json_that_tiled_wrote(self):
        self.through_tiled("level.tmx", "level.json")
        self.check_tuning("level.json", "tuned.json")
