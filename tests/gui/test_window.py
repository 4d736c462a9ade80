import csv
import json
import math
import subprocess

from driver import PATIENCE, PROGRAM, YARD, Picture, WindowCase, is_red

GHOST = "Груз é %s##"


class WindowTest(WindowCase):
    def select_cord(self, window):
        x, y = window.status()["bodies"]["bob"]["screen"]
        self.assertEqual(window.click((x, y - window.status()["zoom"]))["selection"], "cord")

    def test_next_and_prev_page_through_the_scenes_and_wrap(self):
        listing = subprocess.check_output([PROGRAM, "list"], text=True)
        names = [line.split()[0] for line in listing.splitlines()]
        window = self.open()
        self.assertEqual(window.status()["scene"], names[0])
        self.assertEqual(window.click("next")["scene"], names[1])
        self.assertIn(names[1], window.title())
        self.assertIn("Fulcrum", window.title())
        self.assertEqual(window.click("previous")["scene"], names[0])
        self.assertEqual(window.click("previous")["scene"], names[-1])
        for key, index in ("bracketright", 0), ("Next", 1), ("bracketleft", 0), ("Prior", -1):
            self.assertEqual(window.key(key)["scene"], names[index])

        # Its space and its R are text here, not Pause and Restart.
        window.click("search")
        before = window.wait(lambda status: status["typing"] and status["steps"] > 5, "the caret")
        window.xdotool("type", "r ]")
        after = window.settle()
        self.assertEqual((after["scene"], after["paused"]), (names[-1], False))
        self.assertGreaterEqual(after["steps"], before["steps"])
        window.key("ctrl+a")
        window.xdotool("type", "PULLEY")
        self.assertNotIn("scene pivot", window.settle()["controls"])
        self.assertEqual(window.click("scene pulley")["scene"], "pulley")

    def test_ctrl_f_finds_a_scene_with_the_panels_shown_or_hidden(self):
        window = self.open("pivot")
        for keys, name in (["ctrl+f"], "pulley"), (["h", "ctrl+f"], "truss"), (["ctrl+f"], "weld"):
            for key in keys:
                window.key(key)
            window.enter(name)
            window.wait(lambda status: status["scene"] == name and not status["typing"], name)

    def test_a_slider_tunes_a_joint_and_the_value_is_kept(self):
        window = self.open("pivot")
        slider = "pin.frequency slider"
        tuned = window.drag(window.control(slider, 0.5), window.control(slider, 1.05))["tuned"]
        self.assertEqual(float(tuned["pin.frequency"]), 50)
        tuned = window.type_into("pin.damping box", "0,5")["tuned"]
        self.assertEqual(float(tuned["pin.damping"]), 0.5)

        refused = window.type_into("pin.frequency box", "-3")
        self.assertEqual(refused["tuned"], tuned)
        self.assertIn("frequency", refused["notices"][-1])
        self.assertIn("not a number", window.type_into("pin.frequency box", "x")["notices"][-1])

        self.assertTrue(window.key("space")["paused"])
        restarted = window.click("restart")
        self.assertEqual((restarted["steps"], restarted["tuned"]), (0, tuned))
        self.assertEqual(window.key("period")["steps"], 1)
        window.click("next")
        self.assertEqual(window.click("previous")["tuned"], tuned)

        window.xdotool("windowsize", window.id, 1100, 700)
        window.wait(lambda status: status["size"] == [1100, 700], "the new size")
        window.click("view")
        window.click("Light")
        window.xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(PATIENCE), 0)
        self.assertEqual(json.loads(self.settings.read_text())["theme"], "light")

        window = self.open()
        status = window.status()
        self.assertEqual((status["scene"], status["size"], status["tuned"]),
                         ("pivot", [1100, 700], tuned))
        self.assertEqual(window.click("reset")["tuned"], {})

    def test_the_mouse_pulls_bodies_and_moves_the_camera(self):
        window = self.open(YARD)
        # The second collides with nothing, and can be dragged all the same.
        for name in "crate", GHOST:
            body = window.status()["bodies"][name]
            x, y = body["screen"]
            zoom = window.move(x, y)["zoom"]
            window.xdotool("mousedown", 1)
            window.wait(lambda status: status["holding"], "a grip")
            window.move(x + zoom, y - zoom)
            goal = [body["centre"][0] + 1, body["centre"][1] + 1]
            window.wait(lambda status: math.dist(status["bodies"][name]["centre"], goal) < 0.1,
                        "the body at the pointer")
            window.xdotool("mouseup", 1)
            window.wait(lambda status: not status["holding"], "the release")
        status = window.wait(lambda status: status["bodies"]["crate"]["centre"][1] < 0.51, "a fall")
        self.assertEqual(window.click(status["bodies"][GHOST]["screen"])["selection"], GHOST)

        floor = status["bodies"]["floor"]["screen"]
        window.move(*floor)
        window.xdotool("click", 4)
        zoomed = window.settle()
        self.assertGreater(zoomed["zoom"], status["zoom"])
        self.assertLess(math.dist(zoomed["bodies"]["floor"]["screen"], floor), 1)
        panned = window.drag((400, 300), (440, 320), button=3)
        self.assertLess(math.dist(panned["bodies"]["floor"]["screen"],
                                  (floor[0] + 40, floor[1] + 20)), 1)
        self.assertLess(window.key("f")["zoom"], zoomed["zoom"])

    def test_the_inspector_edits_breaks_and_restores_a_joint(self):
        window = self.open(YARD)
        self.select_cord(window)
        window.click("view")
        window.click("Pixels")
        window.click("view")
        self.assertEqual(float(window.type_into("cord.min high", "250 px")["tuned"]["cord.max"]), 2.5)
        window.wait(lambda status: abs(status["bodies"]["bob"]["centre"][1] - 1.5) < 0.01, "a drop")
        slider = "cord.min slider"
        window.drag(window.control(slider, 0.02), window.control(slider, -0.05))
        self.assertEqual(float(window.status()["tuned"]["cord.min"]), 0)

        window.reveal("cord.maxForce box")
        window.type_into("cord.maxForce box", "50")  # the bob weighs 98 N
        window.reveal("cord.breakUnderForce switch")
        window.click("cord.breakUnderForce switch")
        window.wait(lambda status: status["bodies"]["bob"]["centre"][1] < 0.5, "the break")
        window.reveal("cord.breakUnderForce switch")
        window.click("cord.breakUnderForce switch")
        window.xdotool("click", "--repeat", 20, "--delay", 1, 4)
        window.click("Restore button")
        window.wait(lambda status: status["bodies"]["bob"]["centre"][1] > 1.45, "the bob's return")

    def test_screenshots_show_the_scene_and_never_overwrite(self):
        window = self.open(YARD)
        window.captures.mkdir()
        (window.captures / "yard-001.png").write_text("mine")
        window.click("screenshot")
        window.key("F12")
        status = window.key("shift+F12")
        self.assertEqual((window.captures / "yard-001.png").read_text(), "mine")
        self.assertIn(str(window.captures / "yard-004.png"), status["notices"][-1])

        x, y = status["bodies"]["crate"]["screen"]
        for name in "yard-002.png", "yard-003.png":
            whole = Picture(window.captures / name)
            self.assertEqual(whole.size, [1024, 640])
            self.assertTrue(is_red(whole.at(x, y)))
        (left, top), (right, bottom) = status["view"]
        bare = Picture(window.captures / "yard-004.png")
        self.assertEqual(bare.size, [right - left, bottom - top])
        self.assertTrue(is_red(bare.at(x - left, y - top)))

    def test_the_panels_are_still_drawn_at_another_size(self):
        window = self.open(YARD)
        top = window.click("view")["view"][0][1]
        window.type_into("Size box", "1,25")
        self.assertEqual(window.settle()["view"][0][1], 1.25 * top)
        window.key("F12")
        picture = Picture(window.captures / "yard-001.png")
        (left, top), (right, bottom) = window.status()["controls"]["next"]
        lettering = [picture.at(x, (top + bottom) / 2) for x in range(int(left), int(right))]
        self.assertGreater(max(map(min, lettering)), 150)

    def test_a_reading_is_plotted_and_exported(self):
        window = self.open(YARD)
        self.select_cord(window)
        window.reveal("cord.tension label")
        window.move(*window.control("cord.tension label"))
        steps = window.click("plot")["steps"]
        window.wait(lambda status: status["steps"] > steps + 10, "some samples")
        window.click("export")
        header, *rows = csv.reader((window.captures / "yard-001.csv").read_text().splitlines())
        self.assertEqual(header, ["time", "cord.tension"])
        self.assertGreater(len(rows), 10)
        self.assertAlmostEqual(float(rows[-1][1]), 98, delta=0.5)

    def test_what_cannot_be_read_or_written_is_reported(self):
        self.settings.write_text('{"width": ')
        (self.folder / "captures").write_text("a file, where the folder should be")
        window = self.open(YARD)
        self.assertEqual(self.settings.with_name("settings.json.bad").read_text(), '{"width": ')
        self.assertIn("Cannot save in", window.key("F12")["notices"][-1])
