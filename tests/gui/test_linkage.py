"""Follows docs/tutorials/linkage.md."""
import math

from instruments import play_until
from tutorial import TutorialCase

HINT = "A crank and rocker. Select the crank and change its length, or ask Tune for a swing."


def swing(crank, coupler=0.12, rocker=0.08, frame=0.1):
    """The rocker turns back where the crank and the coupler are in line."""
    far, near = (math.acos((frame**2 + rocker**2 - (coupler + each)**2) / (2 * frame * rocker))
                 for each in (crank, -crank))
    return math.degrees(far - near)


class Linkage(TutorialCase):
    def test_a_four_bar_is_drawn_traced_and_solved_for(self):
        window = self.start()
        window.use("bar")
        window.click("option fixed")
        window.click(window.at(0, 0))
        self.type_size(window, "100mm;0")
        window.rename("frame")
        window.click("option fixed")
        for name, size in ("rocker", "80mm;80"), ("coupler", "120mm;200"):
            self.type_size(window, size)
            window.rename(name)
        window.move(*window.at(0, 0))
        window.xdotool("type", "40mm")
        window.picture("linkage-bars")
        window.key("Return")
        window.wait(lambda status: len(status["joints"]) == 4, "the crank, with both of its pins")
        window.rename("crank")

        window.key("Escape")
        window.click(window.at(0, 0))
        window.rename("drive")
        window.reveal("drive.motor switch")
        window.click("drive.motor switch")
        window.reveal("drive.motorSpeed box")
        window.type_into("drive.motorSpeed box", "20 rpm")
        window.use("tracer")
        x, y = window.status()["bodies"]["coupler"]["centre"]
        window.draw((x, y), (x, y + 0.03))
        window.key("Escape")

        window.click("view")
        window.click("Degrees")
        window.key("Escape")
        window.click("thing rocker")
        window.plot("rocker.angle")
        window.click("settings rocker.angle")
        window.type_into("Against", "crank.angle")
        window.key("Escape")
        readouts = play_until(window, 3.05)["readouts"]
        self.assertGreater(readouts["rocker.angle axes"][1] - readouts["rocker.angle axes"][0], 360)
        steps, left, bottom, right, top = readouts["tracer on coupler"]
        self.assertGreater(steps, 180)
        self.assertTrue(0.03 < right - left < 0.15 and 0.03 < top - bottom < 0.15)
        window.picture("linkage-trace")

        window.click("thing crank")
        window.field_menu("crank.shapes.0.length", "Tune")
        self.add_goal(window, 1, "range", "rocker.angle", value="45")
        self.assertAlmostEqual(swing(self.tune(window)[0]), 45, delta=0.1)
        window.click("apply tune")
        saved = self.save(window, "four-bar", HINT)
        self.assert_shipped(saved, ["marks", "plots", "hint"])
