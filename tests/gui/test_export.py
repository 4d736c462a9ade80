import shutil
import subprocess
from pathlib import Path

from driver import PATIENCE, PROGRAM, WindowCase

CAR = Path(__file__).parents[1] / "outside/car.json"


class ExportTest(WindowCase):
    def clipboard(self, window):
        return subprocess.check_output(["xclip", "-out", "-selection", "clipboard"], text=True,
                                       env=window.environment, timeout=PATIENCE)

    def test_tuning_is_taken_back_as_the_command_line_gives_it(self):
        car = shutil.copy(CAR, self.folder)

        def exported(*words):
            return subprocess.check_output(
                [PROGRAM, "export", car, "--set", "chassis.mass=75", *words], text=True)

        window = self.open(car)
        window.wait(lambda status: status["steps"] > 5, "the car to move")
        window.pick("chassis")
        window.type_into("chassis.mass box", "75")
        window.click("edit")
        window.click("menu copy as")
        window.click("Box2D 2.4")
        window.picture("copy-as")
        self.assertEqual(window.click("dialog Copy")["dialog"], "")
        self.assertEqual(self.clipboard(window), exported("--to", "box2d2", "--only", "chassis"))

        window.key("ctrl+shift+e")
        window.picture("changes")
        window.click("dialog Copy")
        self.assertEqual(self.clipboard(window).splitlines()[1].split(),
                         ["chassis", "mass", "60", "75", "kg"])

        window.click("file")
        window.click("menu export")
        window.click("R.U.B.E.")
        window.click("dialog Save…")
        window.wait(lambda status: status["dialog"] == "file" and status["typing"], "the chooser")
        window.key("Return")
        file = self.folder / "car-rube.json"
        window.wait(lambda _: file.exists(), "the file")
        self.assertEqual(file.read_text(encoding="utf-8"), exported("--to", "rube"))
