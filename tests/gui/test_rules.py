"""The Rules panel: completion, errors while typing, and what is saved."""
import json
import unittest

from driver import WindowCase

SCENE = {"fulcrum": 1, "world": {"gravity": [0, -10]}, "bodies": [
    {"name": "ball", "position": [0, 2.3], "mass": 2, "shapes": [{"kind": "circle", "radius": 0.5}]},
    {"name": "the floor", "type": "static", "shapes": [{"kind": "box", "size": [9, 1], "offset": [0, -0.5]}]}]}


class Rules(WindowCase):
    def test_a_rule_counts_and_pauses_and_a_mistake_is_kept(self):
        file = self.folder / "drop.json"
        file.write_text(json.dumps(SCENE))
        window = self.open(str(file))
        window.key("space")
        window.key("F10")
        window.click("add Variable")
        window.type_into("variable 1 name", "landings")

        window.click("add Formula")
        window.type_into("formula 1 name", "energy")
        window.click("formula 1 is")
        window.xdotool("type", "--", "ball.mass * 10 * ball.positon.y")
        window.control("typing fault")
        window.key("Return")
        window.wait(lambda status: "position" in status["readouts"].get("formula 1 fault", ""), "the fault")

        window.click("add Rule")
        window.click("rule 1 when")
        window.xdotool("type", "--", "touching(ba")
        window.control("complete ball")
        window.key("Tab")
        window.xdotool("type", "--", ", th")
        window.control("complete `the floor`")
        window.picture("rules")
        window.click("complete `the floor`")
        window.enter(")")
        window.click("rule 1 Pause")
        window.click("rule 1 Set")
        window.type_into("rule 1 path 1", "scene.landings")
        window.type_into("rule 1 value 1", "scene.landings + 1")

        window.click("restart")
        window.key("space")
        status = window.wait(lambda status: status["paused"] and status["time"] > 0.3, "the landing")
        self.assertAlmostEqual(status["time"], 0.6, delta=0.04)
        self.assertEqual(window.settle()["readouts"]["variable 1"], 1)
        window.picture("rules-paused")

        window.key("ctrl+s")
        window.wait(lambda status: not status["unsaved"], "the save")
        saved = json.loads(file.read_text())
        self.assertEqual(saved["variables"], {"landings": 0})
        self.assertEqual(saved["formulas"],
                         [{"name": "energy", "is": "ball.mass * 10 * ball.positon.y", "enabled": False}])
        self.assertEqual(saved["rules"], [{"when": "touching(ball, `the floor`)", "pause": True,
                                           "set": {"scene.landings": "scene.landings + 1"}}])


if __name__ == "__main__":
    unittest.main()
