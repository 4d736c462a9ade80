"""A setting that has no effect says so, once all of a command's settings are made."""
from support import OutsideTest

BALL = {"name": "b", "position": [1, 0], "shapes": [{"kind": "circle", "radius": 0.5}]}
PIN = {"name": "j", "kind": "pivot", "bodyB": "b", "anchor": [0, 0]}


class SettingsTest(OutsideTest):
    def run_with(self, *words, keys=(), **fields):
        scene = self.scene(bodies=[BALL], joints=[{**PIN, **fields}], keys=keys)
        return self.warnings("run", scene, "--seconds", 1, *words)

    def test_it_is_named_with_the_reason_however_it_is_given(self):
        for field, reason in [("frequency", "The joint is stiff"), ("motorSpeed", "The motor is off"), ("max", "The limit is off")]:
            for said in [self.run_with(**{field: 2}), self.run_with("--set", f"j.{field}=2"),
                         self.run_with("--at", f"0.5:j.{field}=2"), self.run_with("--set", f"j.{field}=3", **{field: 2})]:
                self.assertEqual(said.count(f"j.{field} has no effect. {reason}"), 1, said)

    def test_a_density_says_when_it_gives_no_mass(self):
        self.assertEqual(self.run_with("--set", "b.density=2"), "")
        for setting, reason in [("b.mass=3", "The body's mass is given"), ("b.type=static", "Only a dynamic body")]:
            self.assertIn(f"b.density has no effect. {reason}", self.run_with("--set", "b.density=2", "--set", setting))

    def test_a_sweep_warns_of_what_it_varies(self):
        scene = self.scene(bodies=[BALL], joints=[PIN])
        said = self.warnings("sweep", scene, "--seconds", 0.1, "--vary", "j.frequency=1:2:2", "--measure", "final:b.angle")
        self.assertEqual(said.count("j.frequency has no effect"), 1, said)

    def test_nothing_is_said_of_a_value_that_is_put_to_use(self):
        self.assertEqual(self.run_with("--set", "j.frequency=2", "--set", "j.stiff=false"), "")
        self.assertEqual(self.run_with("--set", "j.stiff=false", frequency=2), "")
        self.assertEqual(self.run_with("--at", "0.5:j.motor=true", motorSpeed=2), "")
        self.assertEqual(self.run_with(keys=[{"key": "left", "path": "j.motor", "value": True}], motorSpeed=2), "")
