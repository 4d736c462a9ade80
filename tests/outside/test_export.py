"""Exported code is compiled and run, and must do what the scene does here."""
import json
import math
import os
import unittest
from pathlib import Path

from support import BUILD, CC, CXX, FULCRUM, SOURCE, OutsideTest

EVERYTHING = SOURCE / "tests/fuzz/seeds/scene/everything.json"  # its names try to be code
CAR = SOURCE / "tests/outside/car.json"
MECHANISMS = SOURCE / "tests/outside/mechanisms.json"
SPRINGS = SOURCE / "tests/outside/springs.json"  # of the Box2Ds, only version 3 has these
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror", "-trigraphs"]
BOX2D3 = os.environ.get("FULCRUM_BOX2D3_ROOT")

NAPE = os.environ.get("FULCRUM_NAPE_ROOT")
BALL = {"name": "b", "shapes": [{"kind": "circle", "radius": 1}]}
PIN = {"kind": "pivot", "bodyB": "b"}


def box2d3_target():
    return "box2d3" if "localFrameA" in Path(BOX2D3, "include/box2d/types.h").read_text() else "box2d3.1"


def names_in(scene):
    return [body["name"] for body in json.loads(scene.read_text())["bodies"]]


def rows_of(text):
    return [[float(word) for word in line.split()] for line in text.splitlines()]


def worst(ours, theirs):
    """The greatest distance in metres, and angle in radians, between two lists of poses."""
    return (max(math.dist(a[:2], b[:2]) for a, b in zip(ours, theirs, strict=True)),
            max(abs(math.remainder(a[2] - b[2], math.tau)) for a, b in zip(ours, theirs)))


class ExportTest(OutsideTest):
    def include(self, scene, target, space):
        """Several scenes go into one program, each in a namespace."""
        self.call(FULCRUM, "export", scene, "--to", target, "-o", f"{space}.hpp")
        return f'namespace {space} {{\n#include "{space}.hpp"\n}}\n'

    def build_and_run(self, source, *options):
        (self.folder / "main.cpp").write_text("#include <cstdio>\n#include <initializer_list>\n" + source, encoding="utf-8")
        self.call(CXX, "-std=c++20", *STRICT, "main.cpp", "-o", "main", *options)
        return rows_of(self.call("./main"))

    def without_code(self, plugin):
        file = self.folder / f"{plugin}.json"
        self.call(FULCRUM, "convert", plugin, "-o", file)
        scene = json.loads(file.read_text(encoding="utf-8"))
        del scene["plugin"]
        file.write_text(json.dumps(scene), encoding="utf-8")
        return file

    def assert_car_follows(self, theirs, metres):
        apart, turned = worst(self.poses(CAR, ["chassis"], len(theirs)), theirs)
        print(f"the car, over {theirs[-1][0]:.1f} m: {apart:.3f} m, {turned:.3f} rad")
        self.assertGreater(theirs[-1][0], 35)
        self.assertLess(apart, metres)
        self.assertLess(turned, 0.05)

    def assert_all_follow(self, scene, theirs, lacking=()):
        names = names_in(scene)
        ours = self.poses(scene, names, len(theirs))
        for i, name in enumerate(names):
            if name not in lacking:
                with self.subTest(name):
                    here, there = ([row[3 * i : 3 * i + 3] for row in rows] for rows in (ours, theirs))
                    self.assertGreater(max(math.dist(row, there[0]) for row in there), 0.3, "it must move")
                    self.assertLess(max(worst(here, there)), 0.1)

    def poses(self, scene, bodies, steps):
        paths = [f"{body}.position.x,{body}.position.y,{body}.angle" for body in bodies]
        return self.trace(scene, steps, ",".join(paths))[1:]

    def test_fulcrum_code_gives_the_same_hash_at_step_600(self):
        scenes = [EVERYTHING, CAR, MECHANISMS, *map(self.without_code, ["constraints", "gearbox", "ragdoll"])]
        source = "#include <fulcrum/fulcrum.hpp>\n"
        source += "".join(self.include(scene, "fulcrum", f"s{i}") for i, scene in enumerate(scenes))
        part = self.call(FULCRUM, "export", CAR, "--to", "fulcrum", "--only", "road,chassis,rear,front")
        source += f"""
            void pasted(fulcrum::World& world) {{
                using namespace fulcrum;
                {part}
            }}
            template <class Build> void run(Build build) {{
                fulcrum::World world;
                build(world);
                while (world.stepCount() < 600) world.step();
                std::printf("%.0f\\n", static_cast<double>(world.hash()));
            }}
            int main() {{ {"".join(f"run(s{i}::buildScene);" for i in range(len(scenes)))} run(pasted); }}
        """
        hashes = self.build_and_run(source, f"-I{SOURCE}/engine/include",
                                    f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lfulcrum_engine")
        self.assertEqual(hashes, [self.trace(scene, 600, "world.hash")[-1] for scene in [*scenes, CAR]])

    def test_box2d_code_follows_the_same_paths(self):
        runs = [(CAR, ["chassis"], 600), (MECHANISMS, names_in(MECHANISMS), 60), (EVERYTHING, ["bob"], 60)]
        source = "#include <box2d/box2d.h>\n"
        main = ""
        for i, (scene, bodies, steps) in enumerate(runs):
            source += self.include(scene, "box2d2", f"s{i}")
            main += f"""{{
                b2World world({{0, 0}});
                const auto scene = s{i}::buildScene(world);
                for (int step = 0; step < {steps}; ++step) {{
                    s{i}::stepScene(world, scene);
                    for (const b2Body* body : {{{", ".join(f"scene.body_{name}" for name in bodies)}}})
                        std::printf("%f %f %f ", body->GetPosition().x, body->GetPosition().y, body->GetAngle());
                    std::puts("");
                }}
            }}"""
        part = self.call(FULCRUM, "export", CAR, "--to", "box2d2", "--only", "drive")
        source += f"void pasted(b2World& world, b2Body* body_chassis, b2Body* body_rear) {{\n{part} (void)joint_drive; }}"
        theirs = self.build_and_run(f"{source}\nint main() {{ {main} }}", "-lbox2d")

        self.assert_car_follows(theirs[:600], 0.25)
        self.assert_all_follow(MECHANISMS, theirs[600:660])
        self.assertTrue(all(math.isfinite(value) for row in theirs[660:] for value in row))

    def test_box2d_takes_a_far_speck_and_a_spring_that_moves_nothing(self):
        speck = {"shapes": [{"kind": "circle", "radius": 0.0002, "offset": [2, 3]}]}
        scene = self.scene(bodies=[speck, {**BALL, "customInertia": 1e-9, "customCentre": [2, 3]},
                                   {"name": "lift", "type": "kinematic", "position": [9, 0], "velocity": [60, 0]}],
                           joints=[{"kind": "distance", "bodyB": "lift", "stiff": False}])
        rows = self.build_and_run("#include <box2d/box2d.h>\n" + self.include(scene, "box2d2", "s") + """
            int main() {
                b2World world({0, 0});
                const auto scene = s::buildScene(world);
                s::stepScene(world, scene);
                std::printf("%g %g %g", scene.body_0->GetMass(), scene.body_b->GetMass(), scene.body_lift->GetPosition().x);
            }""", "-lbox2d")
        self.assertAlmostEqual(rows[0][0] / (math.pi * 0.0002**2), 1, places=3)
        self.assertAlmostEqual(rows[0][1], math.pi, places=3)
        self.assertAlmostEqual(rows[0][2], 10, places=3)

    def run_in_box2d3(self, scene, bodies, steps, more=""):
        root = Path(BOX2D3).resolve()
        self.call(FULCRUM, "export", scene, "--to", box2d3_target(), "-o", "scene.h")
        (self.folder / "main.c").write_text(f"""
            #include "scene.h"
            #include <stdio.h>
            int main(void) {{
                const b2WorldDef def = b2DefaultWorldDef();
                const b2WorldId world = b2CreateWorld(&def);
                const Scene scene = buildScene(world);
                const b2BodyId bodies[] = {{{", ".join(f"scene.body_{name}" for name in bodies)}}};
                for (int step = 0; step < {steps}; ++step) {{
                    stepScene(world, &scene);
                    for (int i = 0; i < {len(bodies)}; ++i) {{
                        const b2Rot turn = b2Body_GetRotation(bodies[i]);
                        printf("%f %f %f ", b2Body_GetPosition(bodies[i]).x, b2Body_GetPosition(bodies[i]).y,
                               atan2(turn.s, turn.c));
                    }}
                    {more}
                    puts("");
                }}
            }}
        """)
        self.call(CC, "-std=c17", *STRICT, "main.c", "-o", "main", "-isystem", root / "include",
                  f"-L{root}/lib", f"-Wl,-rpath,{root}/lib", "-lbox2d", "-lm")
        return rows_of(self.call("./main"))

    @unittest.skipUnless(BOX2D3, "Debian has no Box2D 3; set FULCRUM_BOX2D3_ROOT")
    def test_box2d3_code_follows_the_same_paths(self):
        # Its soft contacts let the wheels sink by some millimetres, and it falls behind by 1%.
        self.assert_car_follows(self.run_in_box2d3(CAR, ["chassis"], 600), 0.6)
        self.assert_all_follow(MECHANISMS, self.run_in_box2d3(MECHANISMS, names_in(MECHANISMS), 60),
                               lacking=["fan", "cog", "light", "heavy"])  # the gear and the pulley
        self.assert_all_follow(SPRINGS, self.run_in_box2d3(SPRINGS, names_in(SPRINGS), 60),
                               lacking=["sagging", "bungee"] if box2d3_target() == "box2d3.1" else [])
        self.assertTrue(all(map(math.isfinite, self.run_in_box2d3(EVERYTHING, ["bob"], 60)[-1])))

    @unittest.skipUnless(BOX2D3, "Debian has no Box2D 3; set FULCRUM_BOX2D3_ROOT")
    def test_a_box2d3_sensor_sees_what_falls_through(self):
        gate = {"type": "static", "shapes": [{"kind": "box", "size": [4, 1], "sensor": True}]}
        scene = self.scene(bodies=[gate, {**BALL, "position": [0, 2]}])
        rows = self.run_in_box2d3(scene, ["b"], 120, 'printf("%d", b2World_GetSensorEvents(world).beginCount);')
        self.assertEqual(sum(row[-1] for row in rows), 1)

    @unittest.skipUnless(BOX2D3, "Debian has no Box2D 3; set FULCRUM_BOX2D3_ROOT")
    def test_box2d3_code_lifts_the_speed_caps(self):
        scene = self.scene(bodies=[{"name": "shot", "velocity": [500, 0], "angularVelocity": 200,
                                    "shapes": [{"kind": "box", "size": [1, 1]}]}])
        x, _, _, spin = self.run_in_box2d3(scene, ["shot"], 60, 'printf("%f", b2Body_GetAngularVelocity(bodies[0]));')[-1]
        self.assertAlmostEqual(x, 500, delta=0.1)
        self.assertAlmostEqual(spin, 200, delta=0.1)

    @unittest.skipUnless(NAPE, "no distribution has nape; install haxe and set FULCRUM_NAPE_ROOT")
    def test_nape_code_runs(self):
        changes = [{}, {"shapes": [{"kind": "circle", "radius": 1, "density": 0}]}, {"shapes": []}, {"enabled": False},
                   {"type": "static", "velocity": [1, 0], "torque": 1}, {"type": "kinematic", "force": [1, 0]}]
        scenes = [self.scene(f"{i}.json", bodies=[{**BALL, **change}], joints=[PIN]) for i, change in enumerate(changes)]
        scenes += [EVERYTHING, CAR, MECHANISMS, SPRINGS]
        blocks = "".join(f"""(function() {{
            var space = new nape.space.Space();
            {self.call(FULCRUM, "export", scene, "--to", "nape")}
            for (step in 0...60) space.step(1 / 60);
            Sys.println(space.bodies.length);
        }})();""" for scene in scenes)
        imports = "".join(f"import nape.{package}.*;" for package in ["constraint", "dynamics", "geom", "phys", "shape"])
        (self.folder / "Main.hx").write_text(f"{imports} class Main {{ static function main() {{ {blocks} }} }}", encoding="utf-8")
        counts = self.call("haxe", "-cp", NAPE, "--run", "Main").split()
        self.assertEqual(counts[:6], ["1", "1", "1", "0", "1", "1"])
        self.assertEqual(len(counts), len(scenes))

    def test_bound_keys_are_noted_for_every_target(self):
        scene = self.scene(bodies=[BALL, {**BALL, "name": "c"}], keys=[{"key": "left", "path": "b.torque", "value": 20}])
        for target in ["fulcrum", "box2d2", "box2d3", "box2d3.1", "rube", "nape", "gdevelop"]:
            self.assertIn("keys that are bound", self.call(FULCRUM, "export", scene, "--to", target))
            self.assertIn("keys that are bound", self.call(FULCRUM, "export", scene, "--to", target, "--only", "b"))
            self.assertNotIn("keys", self.call(FULCRUM, "export", scene, "--to", target, "--only", "c"))

    def test_an_edit_wakes_nothing_in_a_rube_file(self):
        level = {"allowSleep": True, "body": [{"name": "part", "type": 2}, {"name": "part", "type": 2}],
                 "joint": [{"type": "revolute", "bodyA": 0, "bodyB": 1}]}
        (self.folder / "level.json").write_text(json.dumps(level))
        for key, value in [("linearDamping", 1), ("awake", True)]:
            words = [FULCRUM, "export", "level.json", "--set", f"part.{key}={json.dumps(value)}", "--to"]
            changed = {**level, "body": [{**level["body"][0], key: value}, level["body"][1]]}
            self.assertEqual(json.loads(self.call(*words, "rube")), changed)
            self.assertEqual([row.split()[:2] for row in self.call(*words, "changes").splitlines()[1:]], [["part", key]])

    def test_a_change_is_listed_in_the_sources_units(self):
        game = SOURCE / "tests/fuzz/seeds/gdevelop/expression.json"
        self.call(FULCRUM, "convert", game, "--set", "revolute.motorSpeed=3.14159265", "-o", "tuned.json")
        for words in ([game, "--set", "revolute.motorSpeed=3.14159265"], ["tuned.json", "--since", game]):
            rows = self.call(FULCRUM, "export", *words, "--to", "changes").splitlines()
            self.assertEqual([row.split() for row in rows[1:]], ["revolute Motor speed 0 -180 °/s".split()])

    def test_bad_requests_are_refused_with_the_cause(self):
        (self.folder / "car.json").write_bytes(CAR.read_bytes())
        for words, cause in [(["--to", "havok"], "choose fulcrum, box2d2"),
                             (["--to", "rube", "--only", "chasis"], "chassis"),
                             (["--to", "rube", "-o", "./car.json"], "replace the scene itself"),
                             (["--to", "rube", "-o", "absent/out.json"], "absent/out.json"),
                             ([], "--to")]:
            self.assertIn(cause, self.call(FULCRUM, "export", "car.json", *words, status=2))
        self.assertEqual((self.folder / "car.json").read_bytes(), CAR.read_bytes())

    def test_a_truncated_file_is_refused_with_the_cause(self):
        for seed in ["scene/everything.json", "rube/level.json", "gdevelop/game.json"]:
            (self.folder / "cut.json").write_bytes((SOURCE / "tests/fuzz/seeds" / seed).read_bytes()[:900])
            message = self.call(FULCRUM, "export", "cut.json", "--to", "rube", status=2)
            self.assertRegex(message, r"cut\.json:\d+:\d+: not valid JSON: .")
