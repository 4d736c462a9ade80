"""Drives the real window on a private X server. It waits on conditions, never on time."""
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = os.environ["FULCRUM"]
YARD = str(Path(__file__).with_name("yard.json"))
PATIENCE = 120  # seconds; only a failure takes this long


def start_x_server(screen="1400x900"):
    """Returns the process and its display, which Xvfb chooses and names once it is ready."""
    reader, writer = os.pipe()
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{screen}x24", "-nolisten", "tcp",
         "-noreset"], pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    with os.fdopen(reader) as announcement:
        number = announcement.readline().strip()
    assert number, "Xvfb did not start"
    return server, f":{number}"


class Picture:
    def __init__(self, file):
        data = subprocess.check_output(["convert", str(file), "-depth", "8", "ppm:-"])
        _, size, _, self.pixels = data.split(b"\n", 3)
        self.size = [int(side) for side in size.split()]

    def at(self, x, y):
        start = 3 * (int(y) * self.size[0] + int(x))
        return tuple(self.pixels[start:start + 3])


def is_red(pixel):
    """The crate's colour, and not a loaded joint's orange."""
    red, green, blue = pixel
    return red > max(80, 3 * green) and green <= blue


class Window:
    command, video = [PROGRAM], "x11"

    def __init__(self, display, folder, *arguments):
        self.status_file = folder / "status.json"
        self.status_file.unlink(missing_ok=True)
        self.captures = folder / "captures"
        self.environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": self.video,
                            "XDG_CONFIG_HOME": str(folder), "FULCRUM_STATUS": str(self.status_file)}
        self.process = subprocess.Popen([*self.command, *arguments, "--captures", str(self.captures)],
                                        env=self.environment)
        self.id = None

    def attach(self):
        self.wait(lambda status: status["frame"] > 3, "the first frames")
        self.id = self.xdotool("search", "--onlyvisible", "--name", "Fulcrum").split()[0]
        self.xdotool("windowfocus", "--sync", self.id)

    def close(self):
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *map(str, words)], env=self.environment,
                                       text=True, timeout=PATIENCE)

    def title(self):
        return self.xdotool("getwindowname", self.id)

    def wait(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        status = None
        while time.monotonic() < deadline:
            assert self.process.poll() is None, f"the program ended while waiting for {what}"
            if self.status_file.exists():
                status = json.loads(self.status_file.read_text(encoding="utf-8"))
                if condition(status):
                    return status
            time.sleep(0.01)
        raise AssertionError(f"gave up waiting for {what}; the last status was {status}")

    def status(self):
        return self.wait(lambda _: True, "a status")

    def settle(self):
        """Returns once all that was sent has been seen: the pointer's nudge comes after it."""
        x, y = self.status()["pointer"]
        self.move(x + 1, y)
        return self.move(x, y)

    def move(self, x, y):
        place = [round(x), round(y)]
        self.xdotool("mousemove", "--window", self.id, *place)
        return self.wait(lambda status: status["pointer"] == place, f"the pointer at {place}")

    def control(self, name, along=0.5):
        """Waits until it stands still: a dialog or a menu takes two frames to find its place."""
        place, since = None, 0

        def still(status):
            nonlocal place, since
            if status["controls"].get(name) != place:
                place, since = status["controls"].get(name), status["frame"]
            return place and status["frame"] >= since + 2

        self.wait(still, name)
        (left, top), (right, bottom) = place
        return left + along * (right - left), (top + bottom) / 2

    def reveal(self, name):
        """Scrolls the inspector until a control can be seen."""
        if name in self.settle()["controls"]:
            return
        width, height = self.status()["size"]
        self.move(width - 20, height - 80)
        for button in 15 * [5] + 30 * [4]:
            if name in self.settle()["controls"]:
                return
            self.xdotool("click", button)
        raise AssertionError(f"the inspector has no {name}")

    def click(self, target):
        self.move(*(self.control(target) if isinstance(target, str) else target))
        self.xdotool("click", 1)
        return self.settle()

    def drag(self, start, end, button=1):
        self.move(*start)
        self.xdotool("mousedown", button)
        self.move((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.move(*end)
        self.xdotool("mouseup", button)
        return self.settle()

    def key(self, key):
        self.xdotool("key", key)
        return self.settle()

    def type_into(self, name, text):
        self.click(name)
        self.wait(lambda status: status["typing"], f"the caret in {name}")
        self.xdotool("type", "--", text)
        self.key("Return")
        return self.wait(lambda status: not status["typing"], "the end of typing")

    def enter(self, text):
        """Types where the caret is, or is about to be."""
        self.wait(lambda status: status["typing"], "the caret")
        self.xdotool("type", "--delay", 1, "--", text)
        return self.key("Return")

    def rename(self, name):
        self.key("F2")
        self.enter(name)
        return self.wait(lambda status: status["selection"] == name, f"the name {name}")

    def holding(self, key, action):
        self.xdotool("keydown", key)
        result = action()
        self.xdotool("keyup", key)
        return result

    def at(self, x, y):
        """Where a point of the world is on the screen. It must be in view."""
        status = self.status()
        (left, top), (right, bottom) = status["view"]
        place = ((left + right) / 2 + (x - status["centre"][0]) * status["zoom"],
                 (top + bottom) / 2 - (y - status["centre"][1]) * status["zoom"])
        assert left < place[0] < right and top < place[1] < bottom, f"{x}, {y} is out of view"
        return place

    def draw(self, start, end):
        """Drags between two points of the world."""
        return self.drag(self.at(*start), self.at(*end))

    def use(self, tool):
        """Takes a tool from the strip, or from the list that one of its buttons opens."""
        if f"tool {tool}" not in self.status()["controls"]:
            generators = ("chain", "bridge", "car", "truck", "ragdoll", "stack")
            marks = ("tracer", "note", "ruler", "protractor")
            self.click("generators" if tool in generators else "marks" if tool in marks else "joints")
        self.click(f"tool {tool}")
        return self.wait(lambda status: status["tool"] == tool, f"the {tool} tool")

    def pick(self, name):
        """Selects a body or a joint in the outline, by searching for it."""
        self.type_into("search things", name)
        return self.click(f"thing {name}")

    def field_menu(self, path, entry):
        """Chooses from the menu of an inspector's row."""
        self.reveal(f"{path} label")
        self.move(*self.control(f"{path} label", 0.1))
        self.click("more")
        return self.click(f"menu {entry}")

    def plot(self, path):
        self.reveal(f"{path} label")
        self.move(*self.control(f"{path} label", 0.1))
        return self.click("plot")

    def picture(self, name, after_notices=False):
        """Saves the screen for the manual, if FULCRUM_PICTURES names a folder."""
        if folder := os.environ.get("FULCRUM_PICTURES"):
            self.wait(lambda status: not (after_notices and status["notices"]), "a clear view")
            self.settle()
            subprocess.check_call(["import", "-window", self.id, f"PNG24:{folder}/{name}.png"],
                                  env=self.environment)


class WindowCase(unittest.TestCase):
    """Gives each test a folder of its own, and windows of `size` on one X server."""
    size = 1024, 640
    screen = "1400x900"

    @classmethod
    def setUpClass(cls):
        server, cls.display = start_x_server(cls.screen)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.terminate)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.settings = self.folder / "fulcrum/settings.json"
        self.settings.parent.mkdir()
        self.settings.write_text(json.dumps({"width": self.size[0], "height": self.size[1]}))

    def open(self, *arguments):
        window = Window(self.display, self.folder, *arguments)
        self.addCleanup(window.close)
        window.attach()
        window.move(500, 2)
        window.move(520, self.size[1] - 10)
        return window
