"""Follows docs/tutorials/bridge.md. With FULCRUM_PICTURES set it leaves the pictures and the scene."""
import json
import os
import re
import shutil
import subprocess

from driver import PATIENCE, PROGRAM, WindowCase
from instruments import command, readout

WEAK, STRONG = 50_000, 160_000  # newtons


def x_of(status, name):
    return status["bodies"][name]["centre"][0]


class BridgeTest(WindowCase):
    size = 1280, 800

    def build(self, window):
        window.key("ctrl+n")
        for _ in range(3):
            window.key("minus")
        window.use("box")
        window.click("option fixed")
        window.draw((-15, 0), (-5, -3))
        window.draw((5, 0), (15, -3))
        window.use("bridge")
        self.assertEqual(window.draw((-5, 0), (5, 0))["selected"], 20 + 21)
        self.set_strength(window, WEAK)
        window.reveal("hinge-1.breakUnderForce switch")
        window.click("hinge-1.breakUnderForce switch")
        window.move(*window.at(0, 6))
        window.picture("bridge-deck")

    def set_strength(self, window, newtons):
        box = f"{window.settle()['selection']}.maxForce box"
        window.reveal(box)
        status = window.type_into(box, f"{newtons // 1000} kN")
        self.assertEqual(float(status["fields"]["maxForce"]), newtons)

    def drive(self, window, key, until):
        """Plays with a key held, up to a pause of its own or to the condition."""
        window.key("space")
        window.xdotool("keydown", key)
        status = window.wait(lambda status: status["paused"] or until(status), "the drive's end")
        window.xdotool("keyup", key)
        return status

    def broken(self, window):
        """The joint that has just stopped the run, and the load that the notice gives."""
        status = window.wait(lambda status: status["paused"], "a break")
        name, time, load = re.match(r'"(.*)" broke at (\S+) s: its force of (\S+) kN',
                                    status["notices"][-1]).groups()
        self.assertEqual((status["selection"], status["fields"]["broken"]), (name, "true"))
        self.assertAlmostEqual(float(time), status["time"], delta=0.03)
        self.assertGreaterEqual(1000 * float(load), WEAK)
        return name

    def drive_the_car(self, window):
        window.use("car")
        window.type_into("option speed", "3")
        window.draw((-9, 0), (-6, 0))
        window.key("1")
        window.click("joint table")
        window.click("stop at break")
        self.assertFalse(self.drive(window, "Right", lambda now: x_of(now, "car") > 11)["paused"])
        status = window.key("space")
        window.move(*window.at(0, 6))
        window.picture("bridge-loads")
        rows = sorted((status["controls"][name][0][1], figures[1])
                      for name, figures in status["readouts"].items() if name.startswith("load "))
        peaks = [peak for _, peak in rows]
        self.assertEqual(peaks, sorted(peaks, reverse=True))
        # The deck alone pulls with 12 kN, and statics gives about 29 kN under the car.
        self.assertTrue(25_000 < peaks[0] < WEAK, peaks)

    def send_the_truck(self, window):
        window.use("truck")
        window.draw((-14, 0), (-10, 0))
        window.key("1")
        window.move(*window.at(1, 0))
        window.xdotool("click", "--repeat", 2, "--delay", 1, 4)
        self.drive(window, "d", lambda _: False)
        first = self.broken(window)
        window.picture("bridge-break")
        self.assertEqual(window.key("comma")["fields"]["broken"], "false")
        self.set_strength(window, STRONG)
        self.drive(window, "d", lambda _: False)
        self.assertNotEqual(self.broken(window), first)

        window.key("comma")
        self.assertEqual(window.type_into("search things", "hinge")["selected"], 21)
        self.set_strength(window, STRONG)
        self.assertFalse(self.drive(window, "d", lambda now: x_of(now, "truck") > 7)["paused"])
        window.key("space")

    def sweep(self, window):
        window.pick("truck")
        window.click("sweep")
        window.type_into("sweep count", "7")
        window.click("run sweep")
        holds, breaks = readout(window, "breaking point")
        window.move(*window.at(0, 4))
        window.picture("bridge-sweep")
        self.assertTrue(1800 <= holds < breaks <= 3600, (holds, breaks))
        self.assertRegex(readout(window, "sweep"), r"It holds at .* kg\. At .* kg, hinge-\d+ breaks")

    def record(self, window):
        for _ in range(3):
            time = window.key("shift+comma")["time"]
        window.click("record")
        window.key("space")
        window.wait(lambda status: status["time"] > time + 1, "a second of the clip")
        window.click("record")
        window.key("space")
        window.wait(lambda status: any(".gif" in text for text in status["notices"]), "the clip")
        clip, = window.captures.glob("*.gif")
        self.assertGreater(len(subprocess.check_output(["identify", clip]).splitlines()), 3)

    def test_a_bridge_is_built_loaded_broken_strengthened_and_swept(self):
        window = self.open()
        self.build(window)
        self.drive_the_car(window)
        self.send_the_truck(window)
        self.sweep(window)
        self.record(window)

        command(window, "scene's hint")
        window.enter("The arrows drive the car, and A and D the truck. "
                     "F7 lists the loads. How heavy a truck does it carry?")
        window.key("ctrl+s")
        window.wait(lambda status: status["dialog"] == "file" and status["typing"], "the chooser")
        window.key("ctrl+a")
        scene = self.folder / "plank-bridge.json"
        window.enter(scene)
        window.wait(lambda status: not status["unsaved"], "the save")
        hinges = [joint for joint in json.loads(scene.read_text())["joints"]
                  if joint["name"].startswith("hinge")]
        self.assertEqual([(joint["maxForce"], joint["breakUnderForce"]) for joint in hinges],
                         21 * [(STRONG, True)])
        if folder := os.environ.get("FULCRUM_PICTURES"):
            shutil.copy(scene, folder)
