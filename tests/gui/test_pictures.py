"""`shot` and `record`, with no display."""
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from driver import PATIENCE, PROGRAM, YARD, Picture, is_red


def red_pixels(picture):
    width, height = picture.size
    return [(x, y) for y in range(height) for x in range(width) if is_red(picture.at(x, y))]


class PicturesTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def fulcrum(self, *arguments):
        displays = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"}
        environment = {key: value for key, value in os.environ.items() if key not in displays}
        return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True,
                              env={**environment, "XDG_CONFIG_HOME": str(self.folder)},
                              timeout=PATIENCE, check=False)

    def shot(self, scene, *options):
        file = self.folder / "shot.png"
        done = self.fulcrum("shot", scene, "-o", file, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return Picture(file)

    def test_a_shot_is_upright_and_of_the_size_asked_for(self):
        picture = self.shot(YARD, "--seconds", 0, "--size", "321x200")
        self.assertEqual(picture.size, [321, 200])
        crate = red_pixels(picture)
        self.assertGreater(len(crate), 300)
        self.assertTrue(all(x < 160 and y > 90 for x, y in crate))

    def test_a_shot_is_of_the_time_asked_for(self):
        options = "--size", "320x200", "--at", "0.5:crate.position.x=1.5"
        self.assertLess(red_pixels(self.shot(YARD, "--seconds", 0.4, *options))[0][0], 160)
        self.assertGreater(red_pixels(self.shot(YARD, "--seconds", 0.6, *options))[0][0], 160)

    def test_panels_and_the_light_theme(self):
        options = "--seconds", 0, "--size", "1024x640"
        bare = self.shot("pivot", *options)
        self.assertNotEqual(self.shot("pivot", *options, "--ui").at(3, 3), bare.at(3, 3))
        self.assertLess(max(bare.at(3, 3)), 60)
        self.assertGreater(min(self.shot("pivot", *options, "--light").at(3, 3)), 200)

    def test_the_picture_is_the_same_far_from_the_origin(self):
        scene = json.loads(Path(YARD).read_text(encoding="utf-8"))
        for body in scene["bodies"]:
            body["position"][0] += 1e7
        scene["joints"][0]["anchorA"][0] += 1e7
        far = self.folder / "far.json"
        far.write_text(json.dumps(scene))
        options = "--seconds", 0, "--size", "320x200"
        self.assertEqual(red_pixels(self.shot(far, *options)), red_pixels(self.shot(YARD, *options)))

    def test_a_clip_has_25_frames_a_second_and_moves(self):
        clip = self.folder / "clip.gif"
        done = self.fulcrum("record", YARD, "--seconds", 0.4, "--size", "240x150", "-o", clip,
                            "--at", "0.2:crate.position.x=1.5")
        self.assertEqual(done.returncode, 0, done.stderr)
        delays = subprocess.check_output(["identify", "-format", "%T ", clip], text=True).split()
        self.assertEqual(delays, ["4"] * 11)
        subprocess.check_call(["convert", clip, "-coalesce", self.folder / "frame-%d.png"])
        for frame, on_the_right in (0, False), (10, True):
            crate = red_pixels(Picture(self.folder / f"frame-{frame}.png"))
            self.assertEqual({x > 120 for x, _ in crate}, {on_the_right})

    @unittest.skipUnless(shutil.which("ffmpeg"), "ffmpeg is not installed")
    def test_a_clip_can_be_an_mp4_of_any_name_and_size(self):
        clip = self.folder / "-a; $b 'é'.mp4"
        done = self.fulcrum("record", YARD, "--seconds", 0.4, "--size", "241x151", "-o", clip)
        self.assertEqual(done.returncode, 0, done.stderr)
        subprocess.check_call(["ffmpeg", "-v", "error", "-i", clip, self.folder / "frame-%d.png"])
        self.assertEqual(len(list(self.folder.glob("frame-*.png"))), 11)
        frame = Picture(self.folder / "frame-1.png")
        self.assertGreater(max(red - green for red, green, _ in
                               (frame.at(x, y) for x in range(120) for y in range(75, 150))), 60)

    @unittest.skipUnless(shutil.which("ffmpeg"), "ffmpeg is not installed")
    def test_an_mp4_is_converted_and_tagged_as_bt709(self):
        clip, still = self.folder / "clip.MP4", self.folder / "still.png"
        self.fulcrum("record", YARD, "--seconds", 0, "--size", "480x300", "-o", clip)
        self.fulcrum("shot", YARD, "--size", "480x300", "-o", still)
        stream, = json.loads(subprocess.check_output(
            ["ffprobe", "-v", "error", "-of", "json", "-show_streams", clip]))["streams"]
        tags = [stream[f"color_{tag}"] for tag in ("range", "space", "transfer", "primaries")]
        self.assertEqual(tags, ["tv", "bt709", "bt709", "bt709"])
        subprocess.check_call(["ffmpeg", "-v", "error", "-i", clip, self.folder / "frame.png"])
        drawn, played = Picture(still), Picture(self.folder / "frame.png")
        crate = red_pixels(drawn)
        for channel in range(3):
            errors = sorted(played.at(*place)[channel] - drawn.at(*place)[channel] for place in crate)
            self.assertLess(abs(errors[len(errors) // 2]), 6)

    @unittest.skipUnless(shutil.which("ffmpeg"), "ffmpeg is not installed")
    def test_an_interrupted_recording_leaves_nothing(self):
        recording = subprocess.Popen(
            [PROGRAM, "record", YARD, "--seconds", "1e6", "--size", "64x64", "-o", "clip.mp4"],
            cwd=self.folder, env={**os.environ, "TMPDIR": str(self.folder)})
        self.addCleanup(recording.kill)
        children = Path(f"/proc/{recording.pid}/task/{recording.pid}/children")
        while recording.poll() is None and not children.read_text():
            time.sleep(0.05)
        recording.send_signal(signal.SIGTERM)
        self.assertEqual(recording.wait(PATIENCE), -signal.SIGTERM)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_picture_is_of_the_format_that_its_name_says_and_replaces_no_input(self):
        for command, name, formats in ("shot", "x.jpg", ".png"), ("record", "x.webm", ".gif or .mp4"):
            done = self.fulcrum(command, YARD, "--seconds", 0, "-o", self.folder / name)
            self.assertEqual(done.returncode, 2)
            self.assertIn(formats, done.stderr)
            self.assertFalse((self.folder / name).exists())
        for command, name in ("shot", "scene.png"), ("record", "scene.gif"):
            scene = Path(shutil.copy(YARD, self.folder / name))
            self.assertEqual(self.fulcrum(command, scene, "--seconds", 0, "-o", scene).returncode, 2)
            self.assertEqual(scene.read_bytes(), Path(YARD).read_bytes())

    def test_names_are_drawn_in_a_font_of_the_system_that_has_them(self):
        pictures = set()
        for name in "??", "\ufffd\ufffd", "車輪", "輪車":
            scene = self.folder / "scene.json"
            scene.write_text(json.dumps({"fulcrum": 1, "bodies": [{"name": name, "type": "static"}]}))
            self.fulcrum("shot", scene, "--ui", "--size", "1024x640", "-o", self.folder / "shot.png")
            pictures.add(Picture(self.folder / "shot.png").pixels)
        self.assertEqual(len(pictures), 4)

    def test_failures_name_their_cause(self):
        missing = self.folder / "missing/shot.png"
        done = self.fulcrum("shot", YARD, "--seconds", 0, "-o", missing)
        self.assertEqual(done.returncode, 2)
        self.assertIn(str(missing), done.stderr)
        done = self.fulcrum(YARD)
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, "no display.*shot")
