"""The Tune panel: a goal, a fit, Cancel, and Apply as one undo."""
import json
import math
import unittest

from driver import WindowCase

SCENE = {"fulcrum": 1, "world": {"gravity": [0, -10]}, "camera": {"view": [[-1, -4], [12, 7]]}, "bodies": [
    {"name": "ball", "velocity": [3, 4], "shapes": [{"kind": "circle", "radius": 0.3}]}]}


class Tune(WindowCase):
    size = 1360, 850

    def start(self):
        self.file = self.folder / "throw.json"
        self.file.write_text(json.dumps(SCENE))
        window = self.open(str(self.file))
        window.key("space")
        window.click("restart")
        window.pick("ball")
        return window

    def saved_ball(self, window):
        window.key("ctrl+s")
        window.wait(lambda status: not status["unsaved"], "the save")
        return json.loads(self.file.read_text())["bodies"][0]

    def test_a_goal_is_met_and_applied_as_one_undo(self):
        window = self.start()
        window.field_menu("ball.speed", "Tune")
        window.type_into("vary 1 to", "72 km/h")
        window.click("add Goal")
        window.click("goal 1 measure")
        window.click("choice max")
        window.type_into("goal 1", "ball.position.y")
        window.type_into("goal 1 value", "320 cm")
        window.click("run tune")
        readouts = window.wait(lambda status: "tune" in status["readouts"], "the result")["readouts"]
        self.assertIn("Found", readouts["tune"])
        self.assertAlmostEqual(readouts["tuned"][0], 10, places=2)
        window.click("apply tune")
        self.assertAlmostEqual(self.saved_ball(window)["velocity"][1], 8, places=2)
        window.key("ctrl+z")
        self.assertEqual(self.saved_ball(window)["velocity"], [3, 4])

        window.type_into("tune seconds", "1 h")
        window.type_into("goal 1 value", "1 km")
        window.click("run tune")
        window.click("run tune")
        window.wait(lambda status: "Cancelled" in status["readouts"].get("tune", ""), "the cancelling")

    def test_measurements_are_fitted_and_the_best_run_is_a_ghost(self):
        rows = ["ball", "t;x;y"]
        for frame in range(40):
            time = frame / 25
            reach = (1 - math.exp(-0.4 * time)) / 0.4
            rows.append(f"{time:.2f};{7 * reach:.4f};{(4 + 25) * reach - 25 * time:.4f}".replace(".", ","))
        (self.folder / "video.csv").write_text("\r\n".join(rows))
        window = self.start()
        window.field_menu("ball.linearDamping", "Tune")
        window.click("add Value")
        window.type_into("vary 2", "ball.velocity.x")
        window.type_into("vary 2 to", "12")
        window.click("add Data")
        window.enter(str(self.folder / "video.csv"))
        window.click("run tune")
        readouts = window.wait(lambda status: "tune" in status["readouts"], "the result")["readouts"]
        self.assertAlmostEqual(readouts["tuned"][0], 0.4, places=2)
        self.assertAlmostEqual(readouts["tuned"][1], 7, places=1)
        window.key("space")
        window.wait(lambda status: status["time"] > 0.5 and status["readouts"].get("ghosts"), "the ghost")
        window.key("space")
        window.picture("tune")


if __name__ == "__main__":
    unittest.main()
