import json
import shutil

from driver import YARD, WindowCase


class SandboxTest(WindowCase):
    def open_yard(self):
        window = self.open(shutil.copy(YARD, self.folder))
        window.key("space")
        window.key("r")
        return window

    def assert_at(self, status, name, x, y):
        for found, wanted in zip(status["bodies"][name]["centre"], (x, y)):
            self.assertAlmostEqual(found, wanted, 6, f"{name} is not at {x}, {y}")

    def test_what_is_drawn_can_be_arranged_and_all_of_it_undone(self):
        window = self.open_yard()
        before = window.status()["bodies"].keys()
        window.key("3")
        window.type_into("option mass", "0")
        self.assertIn("Mass must be", window.status()["notices"][0])
        window.type_into("option mass", "12 kg")
        status = window.draw((-2.05, 1.95), (-1.04, 3.03))
        self.assertEqual((status["selection"], status["fields"]["mass"]), ("box", "12"))
        self.assert_at(status, "box", -1.5, 2.5)

        window.use("select")
        self.assert_at(window.draw((-1.75, 2.75), (-2.7, 2.7)), "box", -2.5, 2.5)
        status = window.drag(window.control("grip size 1 0"), window.at(-1, 2.4))
        self.assert_at(status, "box", -2, 2.5)
        status = window.drag(window.control("grip rotate"), window.at(-4, 2.5))
        self.assertAlmostEqual(float(status["fields"]["angle"]), 1.570796, 5)
        self.assertEqual(window.key("ctrl+z")["fields"]["angle"], "0")
        self.assert_at(window.key("ctrl+z"), "box", -2.5, 2.5)
        self.assert_at(window.key("ctrl+y"), "box", -2, 2.5)

        window.key("F2")
        window.wait(lambda status: status["typing"], "the caret in the name")
        window.xdotool("type", "50%s##")
        self.assertEqual(window.key("Return")["selection"], "50%s##")

        window.move(*window.at(1, 1))
        window.key("ctrl+c")
        self.assert_at(window.key("ctrl+v"), "50%s##-2", 1, 1)
        self.assertEqual(window.key("ctrl+d")["selection"], "50%s##-3")
        self.assertNotIn("50%s##-3", window.key("Delete")["bodies"])

        self.assertEqual(window.draw((-4.5, 2.5), (-2.5, 0.5))["selected"], 2)
        window.type_into("crate.mass box", "7")
        self.assertEqual(window.pick("50%s##")["fields"]["mass"], "7")
        self.assertIn("50%s##-2", window.key("r")["bodies"])
        for _ in range(8):
            status = window.key("ctrl+z")
        self.assertEqual((status["bodies"].keys(), status["tuned"]), (before, {}))

    def test_joints_and_generators_work_paused_and_running(self):
        window = self.open_yard()
        status = window.draw((3, 2), (4.5, 4))
        self.assertGreater(status["bodies"]["bob"]["centre"][0], 4.3)
        self.assertEqual(status["time"], 0)

        window.use("polygon")
        for corner in (-4, 2), (-2, 2), (-2, 3.5), (-3, 3.5), (-3, 2.5), (-4, 2.5), (-4, 2):
            status = window.click(window.at(*corner))
        self.assertEqual(status["fields"]["mass"], "2")
        window.use("pivot")
        self.assertIn("can move", window.click(window.at(-1, 1))["notices"][0])
        self.assertEqual(window.click(window.at(-2.5, 3))["selection"], "pivot")
        window.use("select")
        status = window.drag(window.control("grip max"), window.at(-2.5, 1))
        self.assertEqual(status["fields"]["limit"], "true")
        status = window.drag(window.control("grip anchor"), window.at(-2.02, 3.46))
        self.assertEqual(json.loads(status["fields"]["anchorA"]), [-2, 3.5])

        window.key("space")
        window.use("bridge")
        window.type_into("option planks", "5")
        status = window.draw((-1, 1.5), (1.5, 1.5))
        self.assertEqual((status["selected"], status["paused"]), (11, False))
        window.type_into("hinge-1.springFrequency box", "3")
        self.assertEqual(window.pick("hinge-6")["fields"]["springFrequency"], "3")
        self.assertEqual(window.key("Escape")["tool"], "hand")
