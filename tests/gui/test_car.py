"""Follows docs/tutorials/car.md. With FULCRUM_PICTURES set it leaves the pictures and the scene."""
import json
import os
import shutil

from driver import PATIENCE, WindowCase

TAKE_OFF, END = 3.0, 6.0  # seconds


class CarTest(WindowCase):
    size = 1280, 800

    def rename(self, window, name):
        window.key("F2")
        window.wait(lambda status: status["typing"], "the caret in the name")
        window.xdotool("type", "--delay", 1, name)
        self.assertEqual(window.key("Return")["selection"], name)

    def build(self, window):
        window.key("ctrl+n")
        for _ in range(7):
            window.key("minus")
        window.drag(window.at(18, 0), window.at(0, 0), button=3)
        window.use("terrain")
        for point in (-4, 0), (9, 0), (15, 1), (15, 0), (38, 0), (40, 4):
            window.click(window.at(*point))
        window.picture("car-road")
        window.key("Return")

        window.key("Home")
        window.use("box")
        window.type_into("option mass", "400")
        self.assertEqual(window.draw((-1.6, 0.6), (1.6, 1.2))["fields"]["mass"], "400")
        self.rename(window, "chassis")
        window.click("follow")
        window.use("circle")
        window.type_into("option mass", "20")
        for x in -1.2, 1.2:
            self.assertEqual(window.draw((x, 0.4), (x, 0))["fields"]["mass"], "20")
        window.use("wheel")
        for x, name in (-1.2, "rear"), (1.2, "front"):
            self.assertEqual(window.click(window.at(x, 0.4))["fields"]["bodyA"], "chassis")
            self.rename(window, name)

    def play_to_the_end(self, window):
        window.key("space")
        window.wait(lambda status: status["time"] >= END, "the landing")
        if not window.status()["paused"]:
            window.key("space")

    def test_a_car_is_built_driven_tuned_and_kept(self):
        window = self.open()
        self.build(window)
        window.xdotool("keydown", "ctrl")
        self.assertEqual(window.click("thing rear")["selected"], 2)
        window.xdotool("keyup", "ctrl")
        window.field_menu("rear.motorSpeed", "Bind keys…")
        window.type_into("key 2 value", "-18")
        window.picture("car-keys")
        window.click("dialog OK")
        window.reveal("rear.translation label")
        window.move(*window.control("rear.translation label", 0.1))
        window.click("plot")
        window.key("Escape")
        for _ in range(2):
            window.key("minus")

        window.xdotool("keydown", "Right")
        self.play_to_the_end(window)
        window.xdotool("keyup", "Right")
        window.key("ctrl+p")
        status = window.click(window.control(
            "timeline", TAKE_OFF / window.settle()["readouts"]["timeline"][1]))
        x, y = status["bodies"]["chassis"]["centre"]
        self.assertTrue(9 < x < 19 and y > 1.2, f"the car is at {x}, {y} and not on the ramp")

        window.reveal("rear.suspensionDamping box")
        window.type_into("rear.suspensionDamping box", "3")
        self.play_to_the_end(window)
        status = window.click(window.control(
            "timeline", 4.2 / window.settle()["readouts"]["timeline"][1]))
        window.picture("car-landings")
        print(status["readouts"], status["bodies"])
