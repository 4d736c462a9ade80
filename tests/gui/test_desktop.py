"""Keyboard layouts, the desktop's scale, resting, and two windows at once."""
import json
import os
import subprocess

from driver import PATIENCE, YARD, Window, WindowCase


class DesktopTest(WindowCase):
    screen = "2000x1200"

    def desktop(self, *words):
        subprocess.check_call(words, env={**os.environ, "DISPLAY": self.display})

    def use_layout(self, *layout):
        self.desktop("xdotool", "key", "Shift_L")  # its keyboard has a layout only once it is used
        self.desktop("setxkbmap", *layout)
        self.addCleanup(self.desktop, "setxkbmap", "us", "-variant", "")

    def test_shortcuts_go_by_the_letter_on_the_key(self):
        # X11's codes for the keys with A, D and Z on them, or for their places on a US keyboard.
        for layout, (a, d, z) in (("fr", (24, 40, 25)), ("de", (38, 40, 29)), ("ru", (38, 40, 52))):
            with self.subTest(layout):
                self.use_layout(layout)
                window = self.open(YARD)
                count = len(window.status()["bodies"])
                self.assertGreater(window.key(f"ctrl+{a}")["selected"], 2)
                self.assertEqual(len(window.key(f"ctrl+{d}")["bodies"]), 2 * count)
                self.assertEqual(len(window.key(f"ctrl+{z}")["bodies"]), count)
                window.close()

    def test_a_text_box_goes_by_letter_and_a_scene_by_place(self):
        self.use_layout("fr")
        scene = self.folder / "puck.json"
        scene.write_text(json.dumps({
            "fulcrum": 1, "world": {"gravity": [0, 0]}, "bodies": [{"name": "puck", "mass": 1}],
            "keys": [{"key": "a", "path": "puck.position.x", "value": -1, "mode": "set"}]}))
        window = self.open(scene)
        window.holding(38, lambda: window.wait(
            lambda status: status["bodies"]["puck"]["centre"][0] == -1, "the key at A's place"))
        window.click("search")
        window.wait(lambda status: status["typing"], "the caret")
        window.xdotool("type", "nothing")
        self.assertNotIn("scene pivot", window.settle()["controls"])
        window.key("ctrl+24")
        self.assertIn("scene pivot", window.key("BackSpace")["controls"])

    def test_the_interface_follows_xft_dpi(self):
        window = self.open(YARD)
        toolbar = window.status()["view"][0][1]
        window.close()
        self.desktop("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                     "Xft.dpi:\t192\n")
        self.addCleanup(self.desktop, "xprop", "-root", "-remove", "RESOURCE_MANAGER")
        self.settings.unlink()
        window = self.open(YARD)
        window.picture("dpi")
        self.assertEqual(window.status()["view"][0][1], 2 * toolbar)

    def test_a_paused_window_draws_nothing_until_a_file_changes_or_input_comes(self):
        scene = self.folder / "scene.json"
        scene.write_text(json.dumps({"fulcrum": 1, "bodies": [{"name": "old", "mass": 1}]}))
        window = self.open(scene)
        since = window.key("space")

        def resting(status):
            nonlocal since
            since = since if status["drawn"] == since["drawn"] else status
            return status["resting"] and status["frame"] >= since["frame"] + 5

        window.wait(resting, "rest")
        scene.write_text(json.dumps({"fulcrum": 1, "bodies": [{"name": "new", "mass": 1}]}))
        status = window.wait(lambda status: "new" in status["bodies"], "the reload")
        self.assertGreater(status["drawn"], since["drawn"])
        self.assertFalse(window.key("space")["paused"])

    def test_two_windows_keep_each_others_tuning(self):
        windows = []
        for scene in "pivot", "car":
            own = self.folder / scene
            own.mkdir()
            (own / "fulcrum").symlink_to(self.settings.parent)
            windows.append(Window(self.display, own, scene))
            self.addCleanup(windows[-1].close)
            windows[-1].status()
            windows[-1].id = windows[-1].xdotool("search", "--sync", "--name", f"{scene} - ").strip()
        for window in windows:
            window.xdotool("windowraise", window.id, "windowfocus", "--sync", window.id)
            window.move(500, 2)
            window.key("ctrl+k")
            window.enter("world.gravity.x = 1")
            window.wait(lambda status: status["tuned"], "the value")
            window.process.terminate()
            window.process.wait(PATIENCE)
        self.assertEqual(set(json.loads(self.settings.read_text())["tuned"]), {"pivot", "car"})
