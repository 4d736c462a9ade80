"""Typed sizes, the Edit menu's second column, marks and a plot's settings, in the smallest window."""
import json

from instruments import command
from tutorial import TutorialCase


class Arrange(TutorialCase):
    size = 1024, 640

    def saved(self, window):
        file = self.folder / "made.json"
        window.key("ctrl+s")
        if not file.exists():
            window.enter(str(file))
        window.wait(lambda status: not status["unsaved"] and not status["dialog"], "the save")
        return json.loads(file.read_text())

    def test_bodies_are_grouped_locked_hidden_and_merged(self):
        window = self.start()
        window.use("box")
        self.draw_typed(window, (-3, 1), "2;150cm")
        window.use("circle")
        self.draw_typed(window, (1, 2), "1/2")
        window.use("select")
        window.key("ctrl+a")
        window.click("edit")
        window.picture("edit-menu")
        window.click("menu group")
        window.key("Escape")
        bodies = window.draw((1, 2), (2, 2))["bodies"]
        self.assertEqual((bodies["box"]["centre"], bodies["circle"]["centre"]), ([-1, 1.75], [2, 2]))

        window.key("ctrl+l")
        self.assertEqual(window.draw((2, 2), (3, 3))["bodies"]["circle"]["centre"], [2, 2])
        window.click("thing circle")
        self.assertIn("locked", window.key("Delete")["notices"][-1])
        window.key("ctrl+h")
        self.assertEqual(window.click(window.at(2, 2))["selected"], 0)
        self.assertEqual(self.saved(window)["arrangement"], {
            "groups": [["box", "circle"]], "locked": ["box", "circle"], "hidden": ["circle"]})

        window.key("ctrl+z")
        window.key("ctrl+z")
        window.key("ctrl+a")
        self.edit(window, "merge")
        window.key("ctrl+m")
        scene = self.saved(window)
        self.assertNotIn("arrangement", scene)
        box, circle = scene["bodies"][0]["shapes"]
        self.assertEqual((box["size"], circle["offset"]), ([2, 1.5], [-3, 0.25]))

    def test_marks_and_plots_are_edited_and_kept(self):
        window = self.start()
        window.use("circle")
        window.click(window.at(0, 5))
        window.rename("f")
        window.key("shift+m")
        self.assertEqual(window.draw((2, 1), (5, 4))["marks"], 1)
        window.key("m")
        window.draw((-5, 1), (-2, 1))
        self.assertEqual(window.key("ctrl+z")["marks"], 1)
        self.assertEqual(window.key("ctrl+y")["marks"], 2)
        window.use("select")
        self.assertAlmostEqual(window.draw((-2, 1), (-1, 1))["readouts"]["ruler"], 4)
        window.picture("marks")
        self.assertEqual(window.key("Delete")["marks"], 1)

        self.assertEqual(command(window, "f")["selection"], "f")
        command(window, "plot f.speed")
        window.click("settings f.speed")
        window.type_into("Add a curve", "f.velocity.y")
        window.type_into("Range to", "72 km/h")
        window.picture("plot-settings")
        self.assertEqual(window.key("Escape")["readouts"]["f.speed axes"][3], 20)
        self.assertEqual(self.saved(window)["plots"],
                         [{"path": "f.speed", "also": ["f.velocity.y"], "range": [None, 20]}])
