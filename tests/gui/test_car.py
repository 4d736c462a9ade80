"""Follows docs/tutorials/car.md. With FULCRUM_PICTURES set it leaves the pictures and the scene."""
import csv
import json
import os
import shutil
from pathlib import Path

from driver import PATIENCE, WindowCase
from instruments import play_until, scrub

SHIPPED = Path(__file__).parents[2] / "assets/car-jump.json"
ROAD = (-4, 3), (-3, 0), (12, 0), (16, 1), (19, 0)
MORE_ROAD = (42, 0), (47, 1), (51, 1), (58, 0), (80, 0), (82, 3)
CHASSIS = ((-1.6, 0.6), (1.6, 0.6), (1.6, 1), (0.8, 1.2), (0.4, 1.6), (-0.8, 1.6), (-1.2, 1.2),
           (-1.6, 1.2))
TAKE_OFF, LANDING, END = 3.0, 3.7, 5.0  # seconds
HINT = "Drive with the left and right arrows. Change the suspension, and press R to jump again."


class CarTest(WindowCase):
    size = 1280, 720

    def colour(self, window, name):
        window.click("option colour")
        window.click(f"colour {name}")

    def zoom(self, window, notches):
        window.xdotool("click", "--repeat", abs(notches), "--delay", 1, 4 if notches > 0 else 5)
        window.settle()

    def draw_the_road(self, window):
        window.click("new")
        window.use("terrain")
        self.colour(window, "Green")
        window.move(*window.at(-7, 0))
        self.zoom(window, -6)
        for point in ROAD:
            window.click(window.at(*point))
        window.move(*window.at(30, 0))
        window.picture("car-road")
        window.drag(window.at(38, -5), window.at(-7, -5), button=3)
        for point in MORE_ROAD:
            window.click(window.at(*point))
        self.assertEqual(window.key("Return")["fields"]["type"], "static")

    def draw_the_car(self, window):
        window.key("Home")
        window.move(*window.at(0, 1))
        self.zoom(window, 3)
        window.use("polygon")
        window.type_into("option mass", "400")
        self.colour(window, "Red")
        for point in CHASSIS:
            window.click(window.at(*point))
        self.assertEqual(window.key("Return")["fields"]["mass"], "400")
        window.rename("chassis")
        window.click("follow")

        window.use("circle")
        window.type_into("option mass", "20")
        self.colour(window, "Grey")
        for x in -1, 1:
            self.assertEqual(window.draw((x, 0.4), (x, 0))["fields"]["mass"], "20")
        window.use("wheel")
        for x, name in (1, "front"), (-1, "rear"):
            self.assertEqual(window.click(window.at(x, 0.4))["fields"]["bodyA"], "chassis")
            window.rename(name)
        window.picture("car-wheels")

    def bind_and_plot(self, window):
        window.plot("rear.translation")
        self.assertEqual(window.holding("ctrl", lambda: window.click("thing front"))["selected"], 2)
        window.field_menu("front.motorSpeed", "Bind keys…")
        window.type_into("key 2 value", "-25")
        window.click("dialog OK")
        window.key("Escape")
        window.move(*window.at(-3.6, 1.4))
        self.zoom(window, -5)

    def compare_landings(self, window):
        window.holding("Right", lambda: play_until(window, END))
        window.click("pin run")
        x, y = scrub(window, TAKE_OFF)["bodies"]["chassis"]["centre"]
        self.assertTrue(16 < x < 19 and y > 2, f"the car is at {x}, {y}, and not in the air")
        window.type_into("front.suspensionDamping box", "2")
        window.picture("car-preview", after_notices=True)
        play_until(window, END)
        self.assertEqual(scrub(window, 4.25)["readouts"]["ghosts"], 3)
        window.picture("car-landings", after_notices=True)

        window.click("export")
        with next(window.captures.glob("*.csv")).open() as file:
            rows = list(csv.DictReader(file))

        def travel(column, start, end):
            return [float(row[column]) for row in rows[round(60 * start):round(60 * end)]]

        damped, first = "rear.translation", "pinned rear.translation"
        self.assertEqual(travel(damped, 0, TAKE_OFF - 0.1), travel(first, 0, TAKE_OFF - 0.1))
        # The first landing hits the stop at 0.4 m and rebounds. The second does neither.
        # The hit may fall between two steps, and the spring takes back up to 3 mm by the next.
        self.assertGreater(max(travel(first, LANDING, END)), 0.397)
        self.assertLess(max(travel(first, LANDING, END)), 0.40005)
        self.assertLess(max(travel(damped, LANDING, END)), 0.395)
        self.assertGreater(min(travel(damped, 4, END)), min(travel(first, 4, END)) + 0.05)

    def save_and_quit(self, window):
        for field in "suspensionFrequency", "suspensionDamping":
            window.field_menu(f"front.{field}", "Pin to the panel")
        window.key("r")
        window.click("file")
        window.click("menu hint")
        window.enter(HINT)
        window.key("ctrl+s")
        window.enter(str(self.folder / "car-jump"))
        window.wait(lambda status: not status["unsaved"] and not status["dialog"], "the save")
        window.xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(PATIENCE), 0)
        return self.folder / "car-jump.json"

    def test_a_car_is_built_driven_tuned_and_kept(self):
        window = self.open("pivot")
        self.draw_the_road(window)
        self.draw_the_car(window)
        self.bind_and_plot(window)
        self.compare_landings(window)
        saved = self.save_and_quit(window)
        if folder := os.environ.get("FULCRUM_PICTURES"):
            shutil.copy(saved, folder)

        window = self.open()
        self.assertEqual(window.status()["scene"], "car-jump")
        status = window.holding("Right", lambda: window.wait(
            lambda status: status["bodies"]["chassis"]["centre"][0] > 30, "the jump"))
        self.assertIn("rear.translation", status["readouts"])
        self.assertGreater(status["centre"][0], 20)
        self.assertEqual(window.pick("rear")["fields"]["suspensionDamping"], "2")

        # The view depends on the panels' sizes, and on how far the camera had caught up.
        made, shipped = (json.loads(file.read_text()) for file in (saved, SHIPPED))
        self.assertEqual({**made, "camera": made["camera"]["follow"]},
                         {**shipped, "camera": shipped["camera"]["follow"]})
