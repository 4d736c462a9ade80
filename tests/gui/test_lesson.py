"""Follows docs/tutorials/lesson.md. With FULCRUM_PICTURES set it leaves the pictures and the scene."""
import csv
import json
import os
import shutil
from pathlib import Path

from driver import Picture, WindowCase

SHIPPED = Path(__file__).parents[2] / "assets/atwood.json"
EARTH, MOON = 9.8, 1.62
HINT = "Masses on one rope accelerate at g (M - m) / (M + m). Change them or gravity, and press R."


class LessonTest(WindowCase):
    size = 1280, 800

    def play_and_go_to(self, window, seconds):
        window.key("space")
        window.wait(lambda status: status["time"] >= seconds + 0.05, "the fall")
        window.key("space")
        length = window.wait(lambda status: status["paused"], "the pause")["readouts"]["timeline"][1]
        window.click(window.control("timeline", seconds / length))

    def check_readings(self, window, gravity):
        wanted = {"heavy.speed slope": gravity / 3, "heavy net force": 2 * gravity / 3}
        # The plots fill in from another thread.
        window.wait(lambda status: all(abs((status["readouts"].get(name) or 0) - value) < 1e-3
                                       for name, value in wanted.items()), wanted)
        tension = window.click("thing rope")["fields"]["tension"]
        self.assertAlmostEqual(float(tension), 4 * gravity / 3, places=3)
        window.click("thing heavy")

    def build(self, window):
        window.key("ctrl+n")
        window.use("box")
        for name, mass, corner, opposite in (("light", "1", (-1.5, 1), (-0.5, 1.5)),
                                             ("heavy", "2", (0.5, 4), (1.5, 5))):
            window.type_into("option mass", mass)
            self.assertEqual(window.draw(corner, opposite)["fields"]["mass"], mass)
            window.rename(name)
        window.use("pulley")
        for point in (-1, 1.25), (-1, 7), (1, 7):
            window.click(window.at(*point))
        window.move(*window.at(1, 4.5))
        window.picture("lesson-build")
        window.click(window.at(1, 4.5))
        window.rename("rope")
        window.key("Escape")

    def keep_for_the_class(self, window):
        for name in "light", "heavy":
            window.click(f"thing {name}")
            window.field_menu(f"{name}.mass", "Pin to the panel")
        window.click("World")
        window.field_menu("world.gravity.y", "Pin to the panel")
        window.key("r")
        window.key("Home")
        window.click("file")
        window.click("menu keep view")
        window.click("file")
        window.click("menu hint")
        window.enter(HINT)
        window.key("ctrl+s")
        window.enter(str(self.folder / "atwood"))
        window.wait(lambda status: not status["unsaved"] and not status["dialog"], "the save")
        return self.folder / "atwood.json"

    def test_an_atwood_machine_is_built_measured_and_exported(self):
        window = self.open("pivot")
        self.build(window)
        window.field_menu("rope.tension", "Pin to the panel")
        window.click("thing heavy")
        status = window.click("show forces")
        self.assertEqual(status["steps"], 0)
        self.assertAlmostEqual(status["readouts"]["heavy net force"], 2 * EARTH / 3, places=3)
        window.plot("heavy.speed")
        window.click("2 s")
        window.type_into("typed speed", "0.25")
        self.play_and_go_to(window, 1)
        self.check_readings(window, EARTH)
        window.picture("lesson-earth")

        window.click("World")
        window.click("Moon")
        self.play_and_go_to(window, 1.5)
        self.check_readings(window, MOON)
        window.click("World")
        window.picture("lesson-moon")
        window.click("export")
        window.key("F12")
        window.wait(lambda _: list(window.captures.glob("*.png")), "the screenshot")
        window.settle()
        self.assertEqual(Picture(next(window.captures.glob("*.png"))).size, list(self.size))
        with next(window.captures.glob("*.csv")).open() as file:
            rows = list(csv.DictReader(file))
        for step, gravity in (30, EARTH), (85, MOON):
            before, after = (float(rows[at]["heavy.speed"]) for at in (step - 1, step))
            self.assertAlmostEqual(60 * (after - before), gravity / 3, places=3)

        window.key("ctrl+z")
        saved = self.keep_for_the_class(window)
        if folder := os.environ.get("FULCRUM_PICTURES"):
            shutil.copy(saved, folder)
        made, shipped = (json.loads(file.read_text()) for file in (saved, SHIPPED))
        # The view's corners follow the panels' sizes.
        self.assertEqual(made.pop("camera").keys(), shipped.pop("camera").keys())
        self.assertEqual(made, shipped)

    def test_every_example_is_offered_and_is_saved_as_a_copy(self):
        window = self.open("pivot")
        for file in sorted(SHIPPED.parent.glob("*.json")):
            window.click(f"example {file.stem}")
            status = window.wait(lambda status: status["scene"] == file.stem and (
                status["paused"] if "paused" in json.loads(file.read_text()) else status["steps"] > 5),
                f"{file.stem} to run or wait")
            self.assertEqual(status["notices"], [])
        self.assertEqual(window.type_into("search", "atwood")["scene"], "atwood")
        window.picture("lesson-example")
        self.assertEqual(window.key("ctrl+s")["dialog"], "file")
