"""Follows docs/tutorials/motorbike.md."""
import shutil

from instruments import play_until
from tutorial import ASSETS, TutorialCase

HINT = "Left and Right ride. Up leans back."
OUTLINE = ((-0.8, 0.8), (-0.2, 0.6), (-0.15, 0.35), (0.25, 0.35), (0.5, 0.8), (0.35, 0.95), (-0.1, 0.8))


class Motorbike(TutorialCase):
    def trace(self, window):
        shutil.copy(ASSETS / "motorbike.png", self.folder)
        self.edit(window, "backdrop")
        window.enter(str(self.folder / "motorbike.png"))
        window.type_into("Width box", "2.4")
        window.type_into("At x", "0")
        window.type_into("At y", "0.6")
        window.key("shift+f")
        window.use("polygon")
        window.type_into("option mass", "140")
        for point in OUTLINE:
            window.click(window.at(*point))
        window.picture("motorbike-trace")
        window.key("Return")
        window.rename("frame")
        window.use("circle")
        window.type_into("option mass", "12")
        for x in -0.7, 0.7:
            self.draw_typed(window, (x, 0.3), "30cm")
        window.use("wheel")
        for name, top, hub in ("rear", (-0.6, 0.75), (-0.7, 0.3)), ("front", (0.45, 0.8), (0.7, 0.3)):
            self.assertEqual(window.draw(top, hub)["fields"]["bodyA"], "frame")
            window.rename(name)
        window.click("mark motorbike.png")
        window.click("Rides on box")
        window.click("choice frame")
        window.click(window.control("Opacity slider", 0.99))

    def seat_the_rider(self, window):
        window.key("minus")
        window.key("minus")
        window.use("ragdoll")
        window.draw((-0.2, 0), (-0.2, 1.7))
        window.key("ctrl+a")
        self.edit(window, "no collisions")
        window.use("weld")
        window.draw((0.2, 0.6), (-0.2, 0.95))
        window.key("Escape")
        for limb, place in (("doll-left-shin", (0, 0.5)), ("doll-right-shin", (0.05, 0.5)),
                            ("doll-right-forearm", (0.25, 1.1)), ("doll-left-forearm", (0.2, 1.1))):
            start = window.status()["bodies"][limb]["screen"]
            window.holding("shift", lambda: window.drag(start, window.at(*place)))
        bodies = window.pick("doll")["bodies"]
        self.head_height = bodies["doll-head"]["centre"][1] - bodies["frame"]["centre"][1]
        self.assertIn("10 pivots", self.edit(window, "hold pose")["notices"][-1])

    def test_a_motorbike_is_traced_ridden_tuned_and_crashed(self):
        window = self.start()
        self.trace(window)
        self.seat_the_rider(window)
        window.move(*window.at(1, 1))
        window.xdotool("click", "--repeat", 2, "--delay", 1, 5)
        window.use("terrain")
        window.click(window.at(-2, -1))
        self.type_size(window, "100;0")
        window.key("Return")
        window.rename("road")
        window.key("Escape")

        window.pick("rear")
        window.field_menu("rear.motorSpeed", "Bind keys…")
        window.click("dialog OK")
        window.pick("front")
        window.reveal("front.maxMotorTorque box")
        window.type_into("front.maxMotorTorque box", "0")
        window.pick("frame")
        window.reveal("follow")
        window.click("follow")

        window.pick("rear")
        window.plot("rear.translation")
        self.land(window)
        self.count_crashes(window)
        saved = self.save(window, "motorbike", HINT)
        self.crash(window)
        self.assert_shipped(saved, ["marks", "keys", "variables", "rules", "plots", "hint"])

    def land(self, window):
        window.type_into("search things", "wheel")
        for field in "rideFrequency", "suspensionDamping":
            window.field_menu(f"rear.{field}", "Tune")
        window.type_into("vary 1 to", "2")
        window.type_into("vary 2 to", "4")
        window.type_into("tune seconds", "2.5")
        self.add_goal(window, 1, "settle", "frame.position.y", "least")
        for number, joint in (2, "rear"), (3, "front"):
            self.add_goal(window, number, "max", f"{joint}.translation", "at most", "25cm")
        self.tune(window)
        window.picture("motorbike-tune")
        window.click("apply tune")
        window.key("F6")
        readouts = play_until(window, 1.5)["readouts"]
        self.assertTrue(0.1 < readouts["rear.translation peak"] < 0.2503, readouts)
        bodies = window.status()["bodies"]
        self.assertAlmostEqual(bodies["doll-head"]["centre"][1] - bodies["frame"]["centre"][1],
                               self.head_height, delta=0.03)

    def count_crashes(self, window):
        window.key("F10")
        window.click("add Variable")
        window.type_into("variable 1 name", "crashes")
        window.click("add Rule")
        window.click("rule 1 when")
        window.enter("touching(`doll-head`, road)")
        window.click("rule 1 Set")
        window.type_into("rule 1 path 1", "scene.crashes")
        window.type_into("rule 1 value 1", "scene.crashes + 1")
        window.pick("frame")
        window.field_menu("frame.torque", "Bind keys…")
        window.click("key 2 remove")
        window.click("key 1")
        window.click("choice Up")
        window.type_into("key 1 value", "1600")
        window.click("dialog OK")

    def crash(self, window):
        window.key("space")
        window.holding("Right", lambda: window.wait(
            lambda status: status["bodies"]["frame"]["centre"][0] > 5, "the ride"))
        self.assertEqual(window.status()["readouts"]["variable 1"], 0)
        window.holding("Up", lambda: window.wait(
            lambda status: status["readouts"]["variable 1"] > 0, "the crash"))
        window.key("space")
