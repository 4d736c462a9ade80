"""Follows docs/tutorials/throw.md."""
import math

from tutorial import ASSETS, TutorialCase

HINT = "Press Space to throw. The dots are 0.1 s apart. Press R to start again."
ALONG, UP = 20 * math.cos(math.radians(35)), 20 * math.sin(math.radians(35))


class Throw(TutorialCase):
    def test_a_throw_is_marked_up_paused_and_fitted(self):
        window = self.start()
        window.use("circle")
        window.type_into("option mass", "2")
        self.draw_typed(window, (0, 0.5), "50cm")
        window.rename("ball")
        window.type_into("ball.speed box", "20")
        window.type_into("ball.heading box", "35deg")
        window.use("tracer")
        window.type_into("option dotsEvery", "0.1")
        window.click(window.at(0, 0.5))

        window.move(*window.at(-7, 0))
        window.xdotool("click", "--repeat", 7, "--delay", 1, 5)
        window.use("terrain")
        window.draw((-4, 0), (42, 0))
        window.rename("floor")
        window.key("f")
        window.use("ruler")
        window.draw((0, 0), (0, 0.5))
        window.use("note")
        window.click(window.at(12, 8))
        window.enter("Thrown at 20 m/s and 35 degrees. Why do the dots crowd together at the top?")
        window.key("Escape")

        window.key("F10")
        window.click("add Formula")
        window.type_into("formula 1 name", "kinetic")
        window.click("formula 1 is")
        window.enter("ball.mass * ball.speed^2 / 2")
        window.type_into("formula 1 unit", "J")
        window.click("add Rule")
        window.click("rule 1 when")
        window.enter("touching(ball, floor)")
        window.click("rule 1 Pause")
        window.click("formula 1 plot")
        window.click("World")
        window.click("Opens paused switch")

        window.key("space")
        status = window.wait(lambda status: status["paused"] and status["time"] > 0, "the landing")
        self.assertAlmostEqual(status["time"], 2 * UP / 9.8, delta=0.035)
        readouts = window.settle()["readouts"]
        self.assertEqual(readouts["tracer on ball"][0], 24)
        self.assertAlmostEqual(readouts["tracer on ball"][3], 2.3 * ALONG, places=3)
        self.assertAlmostEqual(readouts["ruler"], 2 * UP / 9.8 * ALONG, delta=0.5)
        self.assertAlmostEqual(readouts["scene.kinetic peak"], 400, places=3)
        self.assertEqual(window.key("shift+Home")["readouts"]["tracer on ball"][0], 1)

        window.click("thing ball")
        window.field_menu("ball.linearDamping", "Tune")
        window.click("add Data")
        window.enter(str(ASSETS / "throw.csv"))
        self.assertAlmostEqual(self.tune(window)[0], 0.2, places=2)
        window.picture("throw-fit")
        window.click("apply tune")
        saved = self.save(window, "throw", HINT)
        self.assert_shipped(saved, ["marks", "plots", "formulas", "rules", "paused", "hint"])
