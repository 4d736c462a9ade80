import json
import subprocess
import sys
from pathlib import Path

from driver import PATIENCE, WindowCase

WHEEL = {"fulcrum": 1,
         "bodies": [{"name": "wheel", "shapes": [{"kind": "circle", "radius": 1}]}],
         "joints": [{"name": "axle", "kind": "pivot", "bodyB": "wheel"}]}
WALL = {"name": "Wall", "type": "TiledSpriteObject::TiledSprite", "width": 100, "height": 10,
        "behaviors": [{"name": "P", "type": "Physics2::Physics2Behavior", "bodyType": "Static"}]}
GAME = {"firstLayout": "Two walls", "objects": [WALL], "layouts": [
    {"name": "One wall", "instances": [{"name": "Wall", "x": 0, "y": 0}]},
    {"name": "Two walls", "instances": [{"name": "Wall", "x": 0, "y": y} for y in (0, 50)]}]}


class DocumentTest(WindowCase):
    def write(self, name, content):
        (self.folder / name).write_text(json.dumps(content))
        return self.folder / name

    def answer(self, window, dialog, label):
        window.wait(lambda status: status["dialog"] == dialog, f"the {dialog} dialog")
        return window.click(f"dialog {label}")

    def type_name(self, window, text):
        window.wait(lambda status: status["dialog"] == "file" and status["typing"], "the chooser")
        return window.enter(text)

    def test_keys_and_pins_are_saved_and_come_back(self):
        window = self.open(self.write("wheel.json", WHEEL))
        window.pick("axle")
        window.field_menu("axle.motorSpeed", "Bind keys…")
        window.type_into("key 2 value", "-7")
        window.picture("keys")
        self.answer(window, "keys", "OK")
        window.field_menu("axle.speed", "Pin to the panel")
        window.pick("wheel")
        window.click("follow")
        self.assertIn("wheel*", window.title())

        window.key("ctrl+shift+s")
        self.type_name(window, "nowhere/toy")
        self.assertTrue(window.settle()["unsaved"])
        window.key("ctrl+a")
        self.type_name(window, "toy 100%s")
        window.wait(lambda status: not status["unsaved"] and not status["dialog"], "the save")
        saved = json.loads((self.folder / "toy 100%s.json").read_text())
        self.assertIn({"key": "right", "path": "axle.motorSpeed", "value": -7}, saved["keys"])
        self.assertEqual((saved["pins"], saved["camera"]["follow"]), (["axle.speed"], "wheel"))
        self.assertNotIn("keys", json.loads((self.folder / "wheel.json").read_text()))
        window.xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(PATIENCE), 0)

        window = self.open()
        self.assertEqual(window.status()["scene"], "toy 100%s")
        window.move(*window.control("axle.speed label", 0.1))
        window.click("plot")
        window.xdotool("keydown", "Right")
        steps = window.settle()["steps"]
        window.wait(lambda status: status["steps"] > steps + 2, "the motor's start")
        window.xdotool("keyup", "Right")
        window.click("export")
        last = next(window.captures.glob("*.csv")).read_text().splitlines()[-1]
        self.assertAlmostEqual(float(last.split(",")[1]), -7, places=3)
        window.click("file")
        self.assertEqual(window.click("menu wheel.json")["scene"], "wheel")

    def test_unsaved_work_is_asked_about_and_outlasts_a_crash(self):
        file = self.write("wheel.json", WHEEL)
        window = self.open(file)
        window.click("Moon")
        window.key("ctrl+q")
        window.picture("unsaved")
        self.assertTrue(self.answer(window, "unsaved", "Cancel")["unsaved"])
        window.click("next")
        self.assertEqual(window.key("Escape")["scene"], "wheel")
        window.wait(lambda _: list(self.folder.glob("fulcrum/unsaved/*.json")), "the copy")
        window.close()

        window = self.open("pivot")
        window.picture("recovery")
        status = self.answer(window, "recovery", "Restore")
        self.assertEqual((status["scene"], status["unsaved"]), ("wheel", True))
        window.key("ctrl+n")
        self.assertEqual(self.answer(window, "unsaved", "Save")["scene"], "untitled")
        self.assertEqual(json.loads(file.read_text())["world"], {"gravity": [0, -1.62]})

        window.click("Mars")
        window.key("ctrl+q")
        window.move(*window.control("dialog Don't save"))
        window.xdotool("click", 1)
        self.assertEqual(window.process.wait(PATIENCE), 0)
        self.assertEqual(list(self.folder.glob("fulcrum/unsaved/*")), [])

    def test_files_are_dropped_opened_imported_and_reloaded(self):
        game = self.write("game.json", GAME)
        self.write("wheel.json", WHEEL)
        window = self.open("pivot")
        subprocess.run([sys.executable, Path(__file__).with_name("drop.py"), window.id, game],
                       env=window.environment, check=True, timeout=PATIENCE)
        status = window.wait(lambda status: status["dialog"] == "import", "the report")
        self.assertEqual(len(status["bodies"]), 2)
        window.click("layout")
        self.assertEqual(len(window.click("choice One wall")["bodies"]), 1)
        self.answer(window, "import", "Close")

        window.key("ctrl+s")
        self.type_name(window, "game")
        window.click("dialog Replace")
        window.picture("chooser")
        self.answer(window, "file", "Cancel")
        self.assertEqual(json.loads(game.read_text()), GAME)

        window.key("ctrl+o")
        window.click("file wheel.json")
        self.assertEqual(self.answer(window, "file", "Open")["scene"], "wheel")
        self.write("wheel.json", {"fulcrum": 1, "bodies": [{"name": "other"}]})
        window.wait(lambda status: "other" in status["bodies"], "the reload")

        window.click("thing other")
        self.assertEqual(window.key("Delete")["bodies"], {})
        self.write("wheel.json", WHEEL)
        window.wait(lambda status: status["dialog"] == "changed", "the question")
        window.picture("changed")
        self.assertIn("wheel", window.click("dialog Reload it")["bodies"])

    def test_save_asks_before_it_replaces_what_another_program_wrote(self):
        file = self.write("wheel.json", WHEEL)
        window = self.open(file)
        window.click("Moon")
        unfinished = json.dumps({**WHEEL, "hint": "theirs"})[:-1]
        file.write_text(unfinished)
        window.key("ctrl+s")
        window.picture("replace")
        self.assertTrue(self.answer(window, "replace", "Cancel")["unsaved"])
        self.assertEqual(file.read_text(), unfinished)
        window.key("ctrl+s")
        self.assertFalse(self.answer(window, "replace", "Replace")["unsaved"])
        self.assertEqual(json.loads(file.read_text())["world"], {"gravity": [0, -1.62]})

    def test_work_that_reset_took_away_is_asked_about_and_keeps_its_copy(self):
        window = self.open(self.write("wheel.json", WHEEL))
        window.key("ctrl+a")
        self.assertEqual(len(window.key("ctrl+d")["bodies"]), 2)
        self.assertEqual(len(window.key("ctrl+r")["bodies"]), 1)
        window.key("bracketright")
        window.picture("reset")
        window.wait(lambda _: list(self.folder.glob("fulcrum/unsaved/*.json")), "the copy")
        status = self.answer(window, "unsaved", "Bring back")
        self.assertEqual((status["scene"], len(status["bodies"]), status["unsaved"]),
                         ("wheel", 2, True))
        window.key("ctrl+r")
        window.key("ctrl+q")
        window.move(*window.control("dialog Don't save"))
        window.xdotool("click", 1)
        self.assertEqual(window.process.wait(PATIENCE), 0)
        self.assertEqual(list(self.folder.glob("fulcrum/unsaved/*")), [])
