"""The timeline, plots, preview, pinned run, gauges and captures, in the real window."""
import csv
import json
import math
import subprocess

from driver import PATIENCE, PROGRAM, Picture, WindowCase
from instruments import command, play_until, readout, scrub

BOB, CORD = '@a %s##"', "-2+%n##"
# The bob is let go 1 m below its rest, on a spring of 1 Hz with a damping ratio of 0.1.
SPRING = {"fulcrum": 1, "world": {"gravity": [0, 0], "sleep": False},
          "bodies": [{"name": BOB, "position": [0, -3], "mass": 2,
                      "shapes": [{"kind": "circle", "radius": 0.3}]}],
          "joints": [{"name": CORD, "kind": "distance", "bodyB": BOB, "length": 2,
                      "stiff": False, "frequency": 1, "damping": 0.1}]}
HEIGHT = f"{BOB}.position.y"


class InstrumentsTest(WindowCase):
    def open_spring(self):
        scene = self.folder / "-50% é.json"
        scene.write_text(json.dumps(SPRING))
        window = self.open(scene)
        window.key("space")
        window.key("r")
        return window

    def test_a_run_is_plotted_scrubbed_changed_and_compared(self):
        window = self.open_spring()
        play_until(window, 6)
        command(window, "plot " + HEIGHT)
        window.wait(lambda status: abs(status["readouts"].get(f"{HEIGHT} period", 0) - 1.005) < 0.01,
                    "the damped period")
        self.assertAlmostEqual(readout(window, f"{HEIGHT} peak"), -3)
        window.key("ctrl+p")

        steps = scrub(window, 1)["steps"]
        self.assertAlmostEqual(steps, 60, delta=2)
        self.assertEqual(window.key("comma")["steps"], steps - 1)
        status = window.click(window.control("charts", 0.2))
        self.assertAlmostEqual(status["time"], 2, delta=0.15)
        self.assertEqual(status["readouts"][HEIGHT], status["bodies"][BOB]["centre"][1])

        scrub(window, 1)
        window.pick(CORD)
        before = readout(window, "preview")
        command(window, f"{CORD}.damping = 1")
        window.wait(lambda status: status["readouts"].get("preview", before) != before, "new trails")
        time, _, height = readout(window, "preview")
        self.assertAlmostEqual(height, -2, places=4)
        self.assertEqual(readout(window, "marks"), 1)

        window.key("shift+period")
        status = window.wait(lambda status: status["readouts"].get("ghosts") == 1, "a ghost")
        self.assertLess(status["readouts"][f"pinned {HEIGHT}"], status["readouts"][HEIGHT] - 0.2)
        window.picture("compare")
        window.click("export")
        with open(window.captures / "-50% é-001.csv", encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        self.assertEqual(header, ["time", f"'{HEIGHT}", "pinned time", f"pinned {HEIGHT}"])
        self.assertEqual(rows[30][1], rows[30][3])
        self.assertEqual(float(rows[round(60 * time)][1]), height)

    def test_a_held_slider_shows_the_future_while_time_passes(self):
        window = self.open_spring()
        window.pick(CORD)
        window.reveal(f"{CORD}.frequency slider")
        window.key("space")
        window.wait(lambda status: status["readouts"]["trails"] == 0, "no trails")
        window.move(*window.control(f"{CORD}.frequency slider", 0.2))
        window.xdotool("mousedown", 1)
        self.addCleanup(window.xdotool, "mouseup", 1)
        window.move(*window.control(f"{CORD}.frequency slider", 0.4))
        status = window.wait(lambda status: status["readouts"]["trails"] == 1, "trails")
        self.assertFalse(status["paused"])
        window.xdotool("mouseup", 1)
        window.wait(lambda status: status["readouts"]["trails"] == 0, "the end of the trails")

    def test_a_run_that_was_built_and_dragged_replays_in_a_new_process(self):
        window = self.open()
        window.key("ctrl+n")
        window.key("3")
        self.assertEqual(window.draw((-1, 4), (1, 5))["selection"], "box")
        window.use("pivot")
        self.assertEqual(window.click(window.at(-0.5, 4.5))["selection"], "pivot")
        play_until(window, 0.5)
        window.use("circle")
        window.draw((3, 5), (4, 5))
        command(window, "circle.gravityScale=0")
        window.key("1")
        window.key("space")
        window.draw((3, 5), (0, 3))
        window.key("space")
        scrub(window, 0.3)
        command(window, "world.gravity.x=2")
        end = window.key("End")

        command(window, "save the run")
        window.wait(lambda status: status["dialog"] == "file" and status["typing"], "the chooser")
        window.key("ctrl+a")
        window.enter(self.folder / "built.run")
        window.wait(lambda status: not status["dialog"], "the save")
        # It fails if it ends with another hash.
        trace = subprocess.check_output(
            [PROGRAM, "replay", self.folder / "built.run", "--threads", "2", "--trace",
             "box.centre.x,circle.centre.y"],
            text=True, timeout=PATIENCE)
        self.assertEqual([float(cell) for cell in trace.splitlines()[-1].split(",")],
                         [end["time"], end["bodies"]["box"]["centre"][0],
                          end["bodies"]["circle"]["centre"][1]])

    def test_gauges_measure_and_a_screenshot_has_the_chosen_size(self):
        window = self.open_spring()
        window.key("m")
        window.draw((0.02, -1.2), (0.02, -2.98))
        self.assertAlmostEqual(readout(window, "ruler"), 1.8, delta=0.05)
        window.key("shift+m")
        window.draw((0.4, -2), (1.6, -2.6))
        self.assertAlmostEqual(readout(window, "protractor"), math.atan(0.5), delta=0.03)
        window.picture("gauges")
        # The ruler's end rides on the bob.
        window.key("period")
        status = window.key("period")
        self.assertAlmostEqual(status["readouts"]["ruler"],
                               -1.2 - status["bodies"][BOB]["centre"][1], delta=0.03)

        window.click("view")
        self.assertIn("not a size", window.type_into("Picture size box", "big")["notices"][-1])
        window.type_into("Picture size box", "700x300")
        window.click("view")
        window.key("shift+F12")
        self.assertEqual(Picture(window.captures / "-50% é-001.png").size, [700, 300])
