"""The page, as its users meet it."""
import gzip
import json

import same_bits
from driver import YARD, Picture, is_red
from page import SITE, PageCase, until


class PageTest(PageCase):
    def test_the_site_is_small_and_has_its_notices(self):
        self.assertLess(sum(len(gzip.compress(file.read_bytes())) for file in SITE.iterdir()), 5e6)
        notices = (SITE / "notices.txt").read_text(encoding="utf-8")
        for part in "libsdl2", "imgui", "fmtlib", "Inter", "Fork Awesome", "Emscripten":
            self.assertIn(f"== {part} ==", notices)

    def test_scenes_a_slider_a_drag_and_a_screenshot(self):
        page = self.browser()
        self.assertEqual(page.visit(self.site + "&scene=pivot")["scene"], "pivot")
        self.assertEqual(page.ask("/title", "GET"), "pivot - Fulcrum")
        page.point(page.control("pin.frequency slider", 0.5), "Down")
        page.point(page.control("pin.frequency slider", 1.05))
        self.assertEqual(float(page.point("Up")["tuned"]["pin.frequency"]), 50)
        page.picture("page")
        self.assertNotEqual(page.click("next")["scene"], "pivot")
        self.assertEqual(page.click("previous", kind="touch")["scene"], "pivot")

        page.upload(YARD)
        crate = page.settle()["bodies"]["crate"]
        page.point(crate["screen"], "Down")
        self.assertTrue(page.point((crate["screen"][0], crate["screen"][1] - 120))["holding"])
        page.wait(lambda status: status["bodies"]["crate"]["centre"][1] > 1, "the crate to rise")
        page.point("Up")
        page.press("F12")
        shot = Picture(page.downloaded("yard-001.png"))
        self.assertTrue(any(is_red(shot.at(x, y))
                            for x in range(0, shot.size[0], 8) for y in range(0, shot.size[1], 8)))

    def test_work_survives_a_reload_and_is_saved_reopened_and_shared(self):
        page = self.browser()
        page.visit(self.site + "&scene=nonesuch")
        self.assertIn('no scene named "nonesuch"', page.text("message"))
        names = set(page.upload(YARD)["bodies"])
        drawn = set(page.draw_box()["bodies"])
        self.assertEqual(len(drawn - names), 1)
        self.assertEqual(page.visit(self.site)["dialog"], "recovery")
        page.picture("page-recovery")
        self.assertEqual(set(page.click("dialog Restore")["bodies"]), drawn)

        self.assertFalse(page.press("ctrl+s")["unsaved"])
        saved = page.downloaded("yard.json")
        page.script("navigator.clipboard.writeText = async (text) => { window.copied = text; }")
        page.ask(page.element("share") + "/click")
        link = until(lambda: page.script("return window.copied"), "the link").replace("#", "?status#")

        other = self.browser()
        status = other.visit(link)
        self.assertEqual((status["scene"], set(status["bodies"])), ("yard", drawn))
        other.picture("page-link")
        other.ask("/url", url="about:blank")
        other.visit(link[:-40])
        self.assertIn("cut short", other.text("message"))
        self.assertEqual(set(other.upload(saved.rename(saved.with_stem("урок 1")))["bodies"]), drawn)

    def test_every_scene_and_level_has_the_hashes_that_it_has_here(self):
        page = self.browser()
        page.visit(self.site)
        page.press("space")
        files = {f"/{file.relative_to(same_bits.ROOT)}": list(file.read_bytes())
                 for folder in same_bits.FOLDERS for file in (same_bits.ROOT / folder).rglob("*.*")}
        page.script("""
            window.printed = "";
            window.second = await loadFulcrum({print: (line) => printed += `${line}\\n`});
            second.FS.symlink("/fulcrum/bin/fulcrum", "/proc/self/exe");
            for (const [path, bytes] of Object.entries(arguments[0])) {
              second.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
              second.FS.writeFile(path, new Uint8Array(bytes));
            }""", files)
        for words, output in same_bits.expected():
            with self.subTest(words[1]):
                self.assertEqual(
                    page.script("printed = ''; second.callMain(arguments[0]); return printed", words), output)

    def test_fingers_drag_pinch_open_a_menu_and_type(self):
        page = self.browser(touch=True)
        page.visit(self.site)
        x, y = page.upload(YARD)["bodies"]["crate"]["screen"]
        self.assertTrue(page.touch([(x, y), "Down", (x, y - 20), (x, y - 120)], keep=True)["holding"])
        page.wait(lambda status: status["bodies"]["crate"]["centre"][1] > 1, "the crate to rise")
        before = page.touch([])
        self.assertFalse(before["holding"])

        x, y = x + 100, y - 150
        after = page.touch([(x - 40, y), "Down", (x - 60, y + 25), (x - 80, y + 50)],
                           [(x + 40, y), "Down", (x + 60, y + 25), (x + 80, y + 50)])
        self.assertAlmostEqual(after["zoom"] / before["zoom"], 2, delta=0.05)
        self.assertNotEqual(after["centre"], before["centre"])

        page.visit(self.site + "&scene=pivot")
        page.click("pin.frequency box", kind="touch")
        page.wait(lambda status: status["typing"], "the caret")
        page.picture("page-touch")
        page.ask(page.element("typist input") + "/value", text="7.5\ue007")
        page.wait(lambda status: status["tuned"].get("pin.frequency") == "7.5", "the typed value")
        page.touch([(x, y), "Down"], keep=True)
        page.wait(lambda status: "menu paste" in status["controls"], "the menu of a long press")

    def test_a_sweep_leaves_the_page_alive_and_a_clip_is_downloaded(self):
        page = self.browser()
        page.visit(self.site + "&scene=Plank_Bridge")
        self.assertEqual(page.ask("/title", "GET"), "plank-bridge - Fulcrum")
        page.click("sweep")
        page.click("sweep seconds")
        page.press(*"9999", "Return")
        page.click("run sweep")
        page.picture("page-sweep")
        page.click("run sweep")
        page.press("F9")
        page.wait(lambda status: status["time"] > 1, "a second of the scene")
        page.press("F9")
        self.assertGreater(page.downloaded("plank-bridge-001.gif").read_bytes().count(b"!\xf9\x04"), 1)

    def test_the_clipboard_is_the_system_s_and_another_tab_leaves_live_work_alone(self):
        page = self.browser()
        page.visit(self.site)
        count = len(page.upload(YARD)["bodies"])
        page.draw_box()
        page.press("meta+c")
        page.new_tab()
        self.assertEqual(page.visit(self.site + "&scene=pivot")["dialog"], "")
        page.upload(YARD)
        page.press("ctrl+v")
        page.wait(lambda status: len(status["bodies"]) == count + 1, "the pasted box")

    def test_a_file_of_the_same_name_replaces_nothing(self):
        page = self.browser()
        page.visit(self.site)
        page.upload(YARD)
        other = page.downloads.with_name("yard.json")
        other.write_text(json.dumps({"fulcrum": 1, "bodies": [
            {"name": "lone", "shapes": [{"kind": "circle", "radius": 1}]}]}))
        page.upload(other)
        page.wait(lambda status: list(status["bodies"]) == ["lone"], "the other file")
        self.assertIn("crate", page.script(
            "return program.FS.readFile('/home/user/yard.json', {encoding: 'utf8'})"))
