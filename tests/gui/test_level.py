"""Follows docs/tutorials/level.md. With FULCRUM_PICTURES set it leaves the pictures."""
import shutil
import unittest
from pathlib import Path

from driver import WindowCase

BUGGY = Path(__file__).parents[2] / "docs/tutorials/buggy"


class Level(WindowCase):
    size = 1280, 720

    def test_a_godot_car_is_driven_softened_and_written_back(self):
        project = shutil.copytree(BUGGY, self.folder / "game")
        scene = project / "buggy.tscn"
        before = scene.read_text()
        window = self.open(str(project))
        window.control("project scene")
        window.click("add floor")
        window.picture("level-report", after_notices=True)
        window.click("bind arrows")
        window.click("dialog Close")
        window.holding("Right", lambda: window.wait(
            lambda status: status["centre"][0] > 2, "the car to drive"))

        window.click("restart")
        for spring in "RearSpring", "FrontSpring":
            window.pick(spring)
            window.reveal(f"{spring}.frequency box")
            window.type_into(f"{spring}.frequency box", "4 Hz")
        window.key("ctrl+shift+a")
        window.control("dialog Apply")
        window.picture("level-apply")
        window.click("dialog Apply")
        window.wait(lambda _: scene.read_text() != before, "the new file")
        self.assertEqual((project / "buggy.tscn.bak").read_text(), before)
        changed = set(scene.read_text().splitlines()) - set(before.splitlines())
        self.assertLessEqual({line.split()[0] for line in changed}, {"softness", "bias"})

        window.close()
        window = self.open(str(scene))
        window.click("dialog Close")
        self.assertAlmostEqual(float(window.pick("RearSpring")["fields"]["frequency"]), 4, places=3)


if __name__ == "__main__":
    unittest.main()
