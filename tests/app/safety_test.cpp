// Data is only data, and no output takes the place of a user's file.
#include "program.hpp"

#include "text/unicode.hpp"

#include <fulcrum/files.hpp>

#include <nlohmann/json.hpp>

#include <sys/resource.h>

namespace fulcrum::testing {
namespace {

using Catch::Contains;

const std::string gameProject = R"({"layouts": [{"name": "Level", "instances": []}]})";
const std::string rubeLevel = "{\n\t\"allowSleep\" : true,\n\t\"body\" : []\n}";

std::string markingLibrary(const Workshop& shop) {
    return shop.read(FULCRUM_TEST_PLUGINS "/libhelper.so");
}

std::ptrdiff_t draftsIn(const Workshop& shop) {
    return std::ranges::count_if(
        std::filesystem::directory_iterator(shop.path("")),
        [](const auto& file) { return file.path().extension() == ".part"; });
}

} // namespace

TEST_CASE("a library is run only under a library's name, and never by a file's word", "[safety]") {
    Workshop shop;
    std::filesystem::create_directory(shop.path("lib"));
    shop.write("lib/mark.so", markingLibrary(shop));
    for (const char* name : {"x.json", "x", "x.so.json", "x.run"}) {
        shop.write(name, markingLibrary(shop));
        CHECK(runProgram(shop, {"run", name, "--steps", "0"}).status == 2);
    }
    std::filesystem::create_symlink("lib/mark.so", shop.path("link.json"));
    CHECK(runProgram(shop, {"run", "link.json", "--steps", "0"}).status == 2);
    shop.write("a.json", R"({"fulcrum": 1, "plugin": {"name": "lib/mark.so"}})");
    CHECK(runProgram(shop, {"run", "a.json", "--steps", "0"}).status == 0);
    REQUIRE(runProgram(shop, {"run", "pivot", "--steps", "0", "--save-run", "a.run"}).status == 0);
    for (const char* scene : {"./x.json", "lib/mark.so"}) {
        std::string run = shop.read("a.run");
        shop.write("b.run", run.replace(run.find("pivot"), 5, scene));
        CHECK(runProgram(shop, {"replay", "b.run"}).status == 2);
    }
    CHECK(shop.read("ran").empty());

    CHECK_THAT(runProgram(shop, {"run", "lib/mark.so", "--steps", "0"}).err,
               Contains("not a scene"));
    CHECK(shop.read("ran") == "ran");
}

TEST_CASE("no library is looked for in the working folder", "[safety]") {
    const Workshop shop;
    const Outcome traced = runProgram(shop, {"list"}, "LD_DEBUG=libs");
    REQUIRE_THAT(traced.err, Contains("trying file=/"));
    std::istringstream lines(traced.err);
    for (std::string line; std::getline(lines, line);) {
        if (line.find("trying file=") != std::string::npos) {
            REQUIRE_THAT(line, Contains("trying file=/"));
        }
    }
}

TEST_CASE("a plugin finds the library beside it, and needs no temporary folder", "[safety]") {
    Workshop shop;
    std::filesystem::create_directory(shop.path("mine"));
    shop.install("helped", "mine/helped");
    shop.write("mine/libhelper.so", markingLibrary(shop));
    shop.write("libhelper.so", "not this one");
    const std::string folder = GENERATE("", "nowhere");
    const Outcome outcome =
        runProgram(shop, {"run", "mine/helped.so", "--steps", "0", "--trace", "load.mass"},
                   "TMPDIR=" + shop.path(folder));
    CHECK(outcome.out == "time,load.mass\n0,7\n");
    CHECK(std::distance(std::filesystem::directory_iterator(shop.path("mine")), {}) == 2);
}

TEST_CASE("control codes are shown, and other letters are left as they are", "[safety]") {
    CHECK(text::printable("a\x1b[1m\x7f\u009b\n\t") == R"(a\u001b[1m\u007f\u009b\u000a\u0009)");
    CHECK(text::printable("Груз 車輪 ° ě \U0001F697") == "Груз 車輪 ° ě \U0001F697");
    CHECK(text::printable("é\x9b") == "é\\u009b");
    CHECK(text::printableLines("a\r\n\tb\rc") == "a\r\n\tb\\u000dc");

    Workshop shop;
    const std::string file = "\x1b[2J.json";
    shop.write(file,
               R"({"fulcrum": 1, "\u009b": 0, "bodies": [{"name": "\u001b[31m\u009b\u007fé"}]})");
    for (const Words& words :
         std::vector<Words>{{"run", file, "--steps", "0"},
                            {"run", file, "--steps", "0", "--set", "body#0.mass=-1"},
                            {"bench", file, "--steps", "1"},
                            {"export", file, "--to", "gdevelop"},
                            {"export", file, "--to", "box2d2"},
                            {"export", file, "--to", "changes", "--set", "body#0.mass=3"}}) {
        const Outcome outcome = runProgram(shop, words);
        CHECK_THAT(outcome.out + outcome.err, Contains("\\u001b") && !Contains("\x1b") &&
                                                  !Contains("\u009b") && !Contains("\x7f"));
    }
}

TEST_CASE("no command writes over what it read, or over another program's file", "[safety]") {
    Workshop shop;
    shop.install("first", "bob");
    REQUIRE(runProgram(shop, {"run", "bob", "--steps", "1", "--save-run", "a.run"}).status == 0);
    const std::map<std::string, std::string> files{
        {"a.json", fallingBall},
        {"b.json", fallingBall},
        {"game.json", gameProject},
        {"layout.json", R"({"name": "Level", "instances": []})"},
        {"newer.json", R"({"layouts": 3})"},
        {"level.json", rubeLevel},
        {"level.tscn", "[gd_scene format=3]"},
        {"a.run", shop.read("a.run")},
        {"bob.so", shop.read("bob.so")}};
    for (const auto& [name, content] : files) {
        shop.write(name, content);
    }
    std::filesystem::create_symlink("a.json", shop.path("soft.json"));
    std::filesystem::create_hard_link(shop.path("a.json"), shop.path("hard.json"));
    const auto refused = [&](const Words& words) {
        const Outcome outcome = runProgram(shop, words);
        CAPTURE(words);
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, Contains("never written over"));
    };
    for (const char* output : {"a.json", "nowhere/../a.json", "soft.json", "hard.json", "game.json",
                               "layout.json", "newer.json", "level.json", "level.tscn", "bob.so"}) {
        refused({"convert", "a.json", "-o", output});
        refused({"run", "a.json", "--steps", "1", "--save-run", output});
        refused({"export", "a.json", "--to", "rube", "-o", output});
    }
    refused({"export", "a.json", "--to", "changes", "--since", "b.json", "-o", "b.json"});
    refused({"run", "a.run", "--steps", "1", "--save-run", "a.run"});
    for (const auto& [name, content] : files) {
        CHECK((shop.read(name) == content));
    }

    for (int round = 0; round < 2; ++round) {
        CHECK(runProgram(shop, {"convert", "a.json", "-o", "c.json"}).status == 0);
        CHECK(runProgram(shop, {"export", "a.json", "--to", "rube", "-o", "d.json"}).status == 0);
        CHECK(runProgram(shop, {"run", "a.json", "--steps", "1", "--save-run", "a.run"}).status ==
              0);
    }
}

TEST_CASE("a R.U.B.E. file is replaced by who wrote it, whatever its layout", "[safety]") {
    const int indent = GENERATE(-1, 2, 4);
    Workshop shop;
    shop.write("a.json", fallingBall);
    const auto exported = [&](const char* scene, const char* output) {
        return runProgram(shop, {"export", scene, "--to", "rube", "-o", output}).status;
    };
    const std::string level = nlohmann::json::parse(rubeLevel).dump(indent);
    shop.write("level.json", level);
    CHECK(exported("a.json", "level.json") == 2);
    CHECK(shop.read("level.json") == level);

    REQUIRE(exported("level.json", "tuned.json") == 0);
    CHECK(exported("a.json", "tuned.json") == 2);

    REQUIRE(exported("a.json", "own.json") == 0);
    shop.write("own.json", nlohmann::json::parse(shop.read("own.json")).dump(indent));
    CHECK(exported("a.json", "own.json") == 0);
}

TEST_CASE("--in-place keeps the old file", "[safety]") {
    Workshop shop;
    shop.write("a.json", fallingBall);
    CHECK(runProgram(shop, {"convert", "a.json", "--in-place", "-o", "b.json"}).status == 2);
    CHECK(runProgram(shop, {"convert", "pivot", "--in-place"}).status == 2);
    CHECK(runProgram(shop, {"convert", "a.json", "--in-place", "--set", "ball.mass=5"}).status ==
          0);
    CHECK_THAT(shop.read("a.json"), Contains(R"("mass": 5)"));
    CHECK(shop.read("a.json.bak") == fallingBall);

    shop.write("game.json", gameProject);
    CHECK(runProgram(shop, {"convert", "game.json", "--in-place"}).status == 0);
    CHECK(runProgram(shop, {"convert", "game.json", "--in-place"}).status == 2);
    CHECK(shop.read("game.json.bak") == gameProject);
}

TEST_CASE("a log that is written to by its descriptor keeps what it held", "[safety]") {
    Workshop shop;
    const int log = open(shop.write("log", "old ").c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    writeFileAtomically("/dev/fd/" + std::to_string(log), "new");
    close(log);
    CHECK(shop.read("log") == "old new");
}

TEST_CASE("no draft is left behind", "[safety]") {
    Workshop shop;
    SECTION("by a write that fails") {
        shop.write("o.json", "old");
        rlimit old{};
        getrlimit(RLIMIT_FSIZE, &old);
        const rlimit small{1024, old.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const Outcome outcome = runProgram(
            shop, {"convert", FULCRUM_SOURCE_DIR "/assets/plank-bridge.json", "-o", "o.json"});
        setrlimit(RLIMIT_FSIZE, &old);
        CHECK_THAT(outcome.err, Contains("File too large"));
        CHECK(shop.read("o.json") == "old");
    }
    SECTION("by a process that was killed, though one in use is left alone") {
        const Draft inUse(shop.path(""));
        shop.write(".fulcrum-0123abcd.part", "half a scene");
        writeFileAtomically(shop.path("o.json"), "new");
        CHECK(std::filesystem::exists(inUse.path()));
    }
    CHECK(draftsIn(shop) == 0);
}

} // namespace fulcrum::testing
