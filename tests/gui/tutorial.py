"""What the tests that follow a tutorial share."""
import json
import os
import shutil
from pathlib import Path

from driver import WindowCase

ASSETS = Path(__file__).parents[2] / "assets"


class TutorialCase(WindowCase):
    size = 1360, 850

    def start(self):
        window = self.open(str(ASSETS / "atwood.json"))
        window.key("ctrl+n")
        return window

    def type_size(self, window, text):
        """Types while something is being drawn."""
        window.xdotool("type", "--delay", 1, "--", text)
        return window.key("Return")

    def draw_typed(self, window, start, text):
        x, y = window.at(*start)
        window.move(x, y)
        window.xdotool("mousedown", 1)
        window.move(x + 20, y)
        status = self.type_size(window, text)
        window.xdotool("mouseup", 1)
        window.settle()
        return status

    def edit(self, window, entry):
        window.click("edit")
        return window.click(f"menu {entry}")

    def add_goal(self, window, number, measure, path, kind=None, value=None):
        window.click("add Goal")
        window.click(f"goal {number} measure")
        window.click(f"choice {measure}")
        window.type_into(f"goal {number}", path)
        if kind:
            window.click(f"goal {number} kind")
            window.click(f"choice {kind}")
        if value:
            window.type_into(f"goal {number} value", value)

    def tune(self, window):
        window.click("run tune")
        readouts = window.wait(lambda status: "tune" in status["readouts"], "the result")["readouts"]
        self.assertIn("Found", readouts["tune"])
        return readouts["tuned"]

    def save(self, window, name, hint):
        """FULCRUM_PICTURES gets a copy."""
        window.click("file")
        window.click("menu keep view")
        window.click("file")
        window.click("menu hint")
        window.enter(hint)
        window.key("ctrl+s")
        window.enter(str(self.folder / name))
        window.wait(lambda status: not status["unsaved"] and not status["dialog"], "the save")
        saved = self.folder / f"{name}.json"
        if folder := os.environ.get("FULCRUM_PICTURES"):
            shutil.copy(saved, folder)
        return saved

    def assert_shipped(self, saved, sections):
        made, shipped = (json.loads(file.read_text()) for file in (saved, ASSETS / saved.name))
        for section in sections:
            self.assertEqual(made[section], shipped[section], section)
