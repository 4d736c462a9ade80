"""Drives build-web/site in headless Chromium, from a plain file server on this machine."""
import base64
import functools
import http.server
import json
import os
import re
import subprocess
import tempfile
import threading
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

from driver import PATIENCE, Window

SITE = Path(__file__).resolve().parents[2] / "build-web/site"
KEYS = {"ctrl": "\ue009", "meta": "\ue03d", "F9": "\ue039", "Return": "\ue006", "F12": "\ue03c", "space": " "}
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.05)
    return result


class Page:
    """A browser with a profile of its own, by the WebDriver protocol."""
    control = Window.control

    def __init__(self, driver, folder, touch):
        self.downloads = folder / "downloads"
        self.address = f"{driver}/session"
        flags = ["--headless", "--window-size=1200,860", "--use-angle=swiftshader",
                 "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run", "--disable-sync",
                 "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
                 f"--user-data-dir={folder / 'profile'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        settings = {"download.default_directory": str(self.downloads),
                    "profile.default_content_setting_values.automatic_downloads": 1}
        wanted = {"goog:chromeOptions": {"args": flags, "prefs": settings},
                  "timeouts": {"script": 1000 * PATIENCE}}
        if touch:
            wanted["goog:chromeOptions"]["mobileEmulation"] = {
                "deviceMetrics": {"width": 1080, "height": 760, "pixelRatio": 1.5, "touch": True}}
        self.address += "/" + self.ask("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def ask(self, path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        try:
            with direct.open(urllib.request.Request(self.address + path, data, method=method)) as answer:
                return json.load(answer)["value"]
        except urllib.error.HTTPError as failure:
            raise AssertionError(json.load(failure)["value"]["message"]) from None

    def script(self, code, *arguments):
        return self.ask("/execute/sync", script=code, args=arguments)

    def new_tab(self):
        self.ask("/window", handle=self.ask("/window/new", type="tab")["handle"])

    def text(self, name):
        return self.script(f"return document.getElementById('{name}').textContent")

    def element(self, name):
        found = self.ask("/element", using="css selector", value=f"#{name}")
        return "/element/" + next(iter(found.values()))

    def visit(self, address):
        self.ask("/url", url=address)
        until(lambda: self.script("return document.getElementById('curtain').hidden"),
              lambda: f"the program; the page says: {self.text('state')}")
        self.top = self.script("return document.getElementById('canvas').getBoundingClientRect().top")
        return self.wait(lambda status: status["frame"] > 3, "the first frames")

    def wait(self, condition, what):
        status = None

        def met():
            nonlocal status
            status = json.loads(self.script(
                "const file = '/dev/shm/status.json';"
                "return exists(file) ? program.FS.readFile(file, {encoding: 'utf8'}) : 'null'"))
            return status and condition(status)

        until(met, lambda: f"{what}; the page says {self.text('state')!r}, with the status {status}")
        return status

    def settle(self):
        frame = self.wait(bool, "a status")["frame"]
        return self.wait(lambda status: status["frame"] > frame + 3, "some frames")

    def point(self, *steps, kind="mouse"):
        """Each step is a place in the canvas, or "Down" or "Up"."""
        actions = [{"type": f"pointer{step}", "button": 0} if isinstance(step, str) else
                   {"type": "pointerMove", "x": round(step[0]), "y": round(step[1] + self.top)}
                   for step in steps]
        self.ask("/actions", actions=[
            {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions}])
        return self.settle()

    def touch(self, *fingers, keep=False):
        """Each finger is a place, "Down", and more places. They then lift, unless they are kept."""
        def send(kind, step):
            self.ask("/goog/cdp/execute", cmd="Input.dispatchTouchEvent", params={
                "type": kind, "touchPoints": [{"id": i, "x": finger[step][0], "y": finger[step][1] + self.top}
                                              for i, finger in enumerate(fingers) if kind != "touchEnd"]})

        if fingers[0]:
            send("touchStart", 0)
        for step in range(2, len(fingers[0])):
            send("touchMove", step)
            self.settle()
        if not keep:
            send("touchEnd", 0)
        return self.settle()

    def click(self, name, kind="mouse"):
        return self.point(self.control(name), "Down", "Up", kind=kind)

    def press(self, *chords):
        actions = []
        for chord in chords:
            keys = [KEYS.get(key, key) for key in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.ask("/actions", actions=[{"type": "key", "id": "keys", "actions": actions}])
        return self.settle()

    def upload(self, file):
        self.ask(self.element("files") + "/value", text=str(file))
        return self.wait(lambda status: status["scene"] == Path(file).stem, "the uploaded scene")

    def downloaded(self, pattern):
        return until(lambda: next(self.downloads.glob(pattern), None), f"the download {pattern}")

    def picture(self, name):
        if folder := os.environ.get("FULCRUM_PICTURES"):
            Path(folder, f"{name}.png").write_bytes(base64.b64decode(self.ask("/screenshot", "GET")))

    def draw_box(self):
        self.click("tool box")
        (left, top), (right, _) = self.settle()["view"]
        x = (left + right) / 2
        self.point((x - 120, top + 110), "Down")
        self.point((x - 60, top + 160))
        self.point("Up")
        return self.wait(lambda status: status["unsaved"], "the new box")


class PageCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(QuietFiles, directory=SITE))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        cls.site = f"http://127.0.0.1:{server.server_port}/index.html?status"
        driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        cls.addClassCleanup(driver.communicate)
        cls.addClassCleanup(driver.terminate)
        ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
        cls.driver = f"http://127.0.0.1:{next(filter(None, ports))[1]}"

    def browser(self, touch=False):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(folder.cleanup)
        page = Page(self.driver, Path(folder.name), touch)
        self.addCleanup(page.ask, "", "DELETE")
        return page
