"""Uses the zip from build-windows under Wine, in a folder whose name has a space and other scripts."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path
from unittest import mock

import same_bits
from driver import PATIENCE, YARD, Picture, Window, is_red, start_x_server

BUILD = Path(__file__).resolve().parents[2] / "build-windows"


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class WineWindow(Window):
    command, video = ["wine"], "windows"


class WindowsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.enterClassContext(mock.patch.dict(os.environ, LC_ALL="C.UTF-8"))
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(" мой 物理")))
        with zipfile.ZipFile(next(BUILD.glob("*.zip"))) as archive:
            archive.extractall(cls.folder)
        cls.root = next(cls.folder.iterdir())
        cls.program = on_windows(cls.root / "bin/fulcrum.exe")
        server, cls.display = start_x_server()
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.terminate)

    def fulcrum(self, *words):
        return subprocess.run(["wine", self.program, *words], capture_output=True, encoding="utf-8",
                              cwd=same_bits.ROOT, timeout=PATIENCE, env={**os.environ, "DISPLAY": self.display}, check=False)

    def open(self, scene):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        window = WineWindow(self.display, folder, self.program, scene)
        self.addCleanup(window.close)
        window.attach()
        window.move(500, 2)
        return window

    def test_commands_take_any_path_and_refuse_a_damaged_plugin(self):
        copy = self.folder / "двор 庭.json"
        for _ in "new", "replaced":
            self.assertEqual(self.fulcrum("convert", on_windows(YARD), "-o", on_windows(copy)).stderr, "")
        self.assertIn("Груз é %s##", [body["name"] for body in json.loads(copy.read_bytes())["bodies"]])
        self.assertEqual(list(self.folder.glob(".fulcrum-*")), [])
        broken = self.folder / "сломан.dll"
        broken.write_bytes(b"MZ and no more")
        refusal = self.fulcrum("run", on_windows(broken), "--steps", "1")
        self.assertEqual(refusal.returncode, 2)
        self.assertIn("сломан.dll: it cannot be loaded", refusal.stderr)
        self.assertIn("== libsdl2 ==", (self.root / "notices.txt").read_text(encoding="utf-8"))

    def test_every_scene_and_level_has_the_hashes_that_it_has_here(self):
        for words, output in same_bits.expected():
            with self.subTest(words[1]):
                self.assertEqual(self.fulcrum(*words).stdout, output)

    def test_a_new_scene_builds_against_the_zip(self):
        project = self.folder / "маятник"
        self.assertIn("build/маятник.dll", self.fulcrum("new", on_windows(project)).stdout)
        for words in (["-B", "build", "--toolchain", same_bits.ROOT / "cmake/ports/windows.cmake",
                       f"-DCMAKE_PREFIX_PATH={self.root}"], ["--build", "build"]):
            subprocess.run(["cmake", *words], cwd=project, stdout=subprocess.DEVNULL, check=True)
        table = self.fulcrum("run", on_windows(project / "build/маятник.dll"), "--steps", "1",
                             "--trace", "ball.mass")
        self.assertEqual(table.stdout.splitlines()[-1].split(",")[1], "2")

    def test_the_window_tunes_pages_and_reloads_a_scene(self):
        scenes = self.root / "lib/fulcrum/scenes"
        mine = Path(shutil.copy(scenes / "pivot.dll", self.folder / "моя сцена.dll"))
        window = self.open(on_windows(mine))
        slider = "pin.frequency slider"
        tuned = window.drag(window.control(slider, 0.5), window.control(slider, 1.05))["tuned"]
        self.assertEqual(float(tuned["pin.frequency"]), 50)
        window.picture("windows")
        shutil.copy(scenes / "pulley.dll", mine)
        window.wait(lambda status: "tackle" in status["joints"], "the reload")
        self.assertNotEqual(window.click("next")["scene"], "моя сцена")

    def test_a_scene_is_built_on_saved_and_photographed(self):
        file = Path(shutil.copy(YARD, self.folder / "двор.json"))
        window = self.open(on_windows(file))
        self.assertIn("двор", window.title())
        window.use("box")
        window.draw((-1.5, 1), (-0.5, 2))
        window.key("ctrl+s")
        window.wait(lambda status: not status["unsaved"], "the save")
        self.assertEqual(len(json.loads(file.read_bytes())["bodies"]), 5)
        window.key("F12")
        window.wait(lambda status: any("-001.png" in text for text in status["notices"]), "the picture")
        shot = Picture(next(window.captures.iterdir()))
        self.assertTrue(any(is_red(shot.at(x, y))
                            for x in range(0, shot.size[0], 8) for y in range(0, shot.size[1], 8)))
        window.xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(PATIENCE), 0)
