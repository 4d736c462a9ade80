"""The package is installed and moved, and then used as someone without the checkout would."""
import os
import re
import shutil

from support import BUILD, CMAKE, CXX, SOURCE, OutsideTest

GAME = """
#include <fulcrum/fulcrum.hpp>
#include <cstdio>
int main() {
    fulcrum::World world({.gravity = {0, -10}});
    const auto ball = world.add(fulcrum::BodyDef{.shapes = {{fulcrum::Circle{0.5}}}});
    world.advance(0.1);
    std::printf("%f", world.state(ball).velocity.y / world.time());
}
"""
LOADER = """
#include <fulcrum/scene_file.hpp>
#include <cstdio>
int main(int, char** words) { std::printf("%zu", fulcrum::loadScene(words[1]).world.counts().joints); }
"""
ATWOOD = SOURCE / "assets/atwood.json"


class InstallTest(OutsideTest):
    def game(self, finding):
        folder = self.folder / "game"
        folder.mkdir()
        (folder / "main.cpp").write_text(GAME)
        (folder / "loader.cpp").write_text(LOADER)
        (folder / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.25)
            project(game CXX)
            {finding}
            add_executable(game main.cpp)
            target_link_libraries(game PRIVATE fulcrum::engine)
            add_executable(loader loader.cpp)
            target_link_libraries(loader PRIVATE fulcrum::engine)
            # As some compilers link unless they are told otherwise.
            set(CMAKE_EXE_LINKER_FLAGS -Wl,--no-as-needed)
        """, encoding="utf-8")
        return folder

    def build(self, project, *options):
        self.call(CMAKE, "-G", "Ninja", "-S", project, "-B", project / "build", *options)
        self.call(CMAKE, "--build", project / "build")

    def check_programs(self, folder):
        """Both work, and only the one that loads a file has the formats, whether shared or static."""
        self.assertAlmostEqual(float(self.call(folder / "game")), -10, 4)
        self.assertEqual(self.call(folder / "loader", ATWOOD), "1")
        for name in ["game", "loader"]:
            linked = self.call("ldd", folder / name) + self.call("nm", "-C", folder / name)
            found = re.search("libfulcrum_formats|fulcrum::formats|nlohmann", linked)
            self.assertEqual(found is not None, name == "loader", name)

    def test_one_library_name_links_all_that_a_program_calls(self):
        folder = self.game("")
        for source, name in [("main.cpp", "game"), ("loader.cpp", "loader")]:
            self.call(CXX, "-std=c++20", f"-I{SOURCE}/engine/include", source, "-o", name, "-Wl,--no-as-needed",
                      f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lfulcrum_engine", cwd=folder)
        self.check_programs(folder)

    def test_no_multiply_is_fused_with_an_add_on_any_processor(self):
        for library in ["core", "formats"]:
            code = self.call("objdump", "-d", "--no-show-raw-insn", BUILD / f"lib/libfulcrum_{library}.so")
            self.assertIn("mul", code)
            self.assertEqual(set(re.findall(r"\t(v?fn?m(?:add|sub)\w*)", code)), set())

    def test_the_libraries_export_only_what_the_headers_declare(self):
        headers = "".join(file.read_text(encoding="utf-8") for file in SOURCE.glob("engine/include/fulcrum/*"))
        declared = set(re.findall(r"\w+", re.sub("//.*", "", headers)))
        for library in ["core", "formats"]:
            symbols = self.call("nm", "-Dj", "--defined-only", BUILD / f"lib/libfulcrum_{library}.so").split()
            table = self.call("c++filt", "--no-params", *symbols)
            names = [re.sub(r"^.* for |[\[<].*", "", line) for line in table.splitlines()]
            self.assertGreater(len(names), 10)
            self.assertEqual([name for name in names if not name.startswith("fulcrum::")
                              or not declared.issuperset(re.findall(r"\w+", name))], [])

    def test_an_installed_tree_works_after_it_is_moved(self):
        self.call(CMAKE, "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved here")
        program = prefix / "bin/fulcrum"
        for file in [*prefix.glob("lib/cmake/Fulcrum/*"), program, *prefix.glob("lib/**/*.so")]:
            self.assertFalse(str(BUILD).encode() in file.read_bytes(), f"{file} names the build folder")
        self.assertIn(str(prefix), self.call("ldd", program))
        self.assertNotIn("nlohmann", self.call("nm", "-C", prefix / "lib/libfulcrum_core.so"))
        self.assertEqual(self.call(program, "list"), self.call(BUILD / "bin/fulcrum", "list"))
        self.assertEqual(self.trace("car", 30, "world.hash", program), self.trace("car", 30, "world.hash"))
        for folder in ["assets", "shaders"]:
            self.assertEqual(sorted(os.listdir(prefix / "share/fulcrum" / folder)), sorted(os.listdir(SOURCE / folder)))

        game = self.game("find_package(Fulcrum 0.1 REQUIRED)")
        self.build(game, f"-DCMAKE_PREFIX_PATH={prefix}")
        self.check_programs(game / "build")

        self.assertIn("build/my-swing.so", self.call(program, "new", "my_swing"))
        scene = self.folder / "my_swing"
        self.build(scene, "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
        heights = [row[0] for row in self.trace(scene / "build/my-swing.so", 60, "ball.position.y", program)]
        self.assertEqual(heights[0], 4)
        self.assertLess(min(heights), 2)

        (scene / "my_swing.cpp").write_text("mine")
        self.assertIn("there already", self.call(program, "new", "my_swing", status=2))
        self.assertEqual((scene / "my_swing.cpp").read_text(), "mine")
        self.assertIn("only letters", self.call(program, "new", 'a"b', status=2))

    def test_the_engine_alone_builds_from_a_git_url(self):
        # A repository of its own, so that what is tested is the checkout and not its last commit.
        origin = self.folder / "origin"
        shutil.copytree(SOURCE / "engine", origin / "engine")
        shutil.copy(SOURCE / "CMakeLists.txt", origin)
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Engine"]):
            self.call("git", "-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false",
                      *words, cwd=origin)
        game = self.game(f"""
            include(FetchContent)
            FetchContent_Declare(fulcrum GIT_REPOSITORY "{origin.as_uri()}" GIT_TAG main)
            FetchContent_MakeAvailable(fulcrum)
        """)
        absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ["PkgConfig", "CLI11", "glm", "Catch2"]]
        self.build(game, "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", *absent)
        self.check_programs(game / "build")
