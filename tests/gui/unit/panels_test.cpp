#include "host/analysis/traces.hpp"
#include "render/scene/palette.hpp"
#include "text/unicode.hpp"
#include "ui/context/settings.hpp"
#include "ui/shell/testbed.hpp"
#include "ui/widgets/widgets.hpp"

#include <catch2/catch.hpp>

#include <fstream>
#include <unistd.h>

using namespace fulcrum;
using namespace fulcrum::ui;

TEST_CASE("no two actions share a key") {
    const std::vector<Action> actions = allActions();
    for (const Action& action : actions) {
        CHECK(std::ranges::count(actions, action.name, &Action::name) == 1);
        for (const Shortcut& key : action.shortcuts) {
            CHECK(actionFor(actions, key) == (key.scancode == 0 ? nullptr : &action));
        }
    }
}

TEST_CASE("settings come back as they were saved, and wild ones are brought into range") {
    const auto file = std::filesystem::temp_directory_path() /
                      ("fulcrum-settings-" + std::to_string(getpid()) + ".json");
    const Settings settings{.window = {1111, 777},
                            .scene = "/scènes/мост.json",
                            .light = true,
                            .units = Units::Pixels,
                            .uiSize = 1.25,
                            .layers = {.grid = false, .contacts = true},
                            .dragStrength = 7,
                            .capturePanels = false,
                            .pictureSize = {1920, 1080},
                            .clipPanels = true,
                            .mp4 = true,
                            .preview = false,
                            .previewSeconds = 5,
                            .panels = false,
                            .tunings = {{"car", {{"z.damping", "0.5"}, {"a.stiff", "false"}}}}};
    saveSettings(settings, file);
    CHECK(loadSettings(file) == settings);

    std::ofstream(file) << R"({"width": -5, "height": 1e300, "uiSize": 0})";
    CHECK(loadSettings(file).window == render::Size{smallestWindow.width, 16384});
    CHECK(loadSettings(file).uiSize == uiSizes.min);
    std::ofstream(file) << R"({"tuned": {"car": [3]}})";
    CHECK_THROWS_WITH(loadSettings(file), Catch::Contains(file.string()));
    std::filesystem::remove(file);
    CHECK(loadSettings(file) == Settings{});
}

TEST_CASE("the settings of version 0.1 keep their tuned values") {
    CHECK(loadSettings(FULCRUM_SOURCE_DIR "/tests/app/format-1/settings.json") ==
          Settings{.window = {1200, 760}, .tunings = {{"pivot", {{"pin.damping", "0.5"}}}}});
}

TEST_CASE("a search takes no heed of case, and a name is cut between its characters") {
    CHECK(matches("Большой ΩMEGA", "большой ωmega"));
    CHECK_FALSE(matches("caf\xE9", "cafe"));
    CHECK(text::cutTo("aé車", 5) == "aé");
    CHECK(text::cutTo("aé車", 6) == "aé車");
}

TEST_CASE("right-to-left names are drawn in their own order") {
    CHECK(inDrawingOrder("a \u05D0\u05D1 b") == "a \u05D1\u05D0 b");
    CHECK(inDrawingOrder("\u0628\u0627") == "\uFE8E\uFE91");
    CHECK(inDrawingOrder("Груз 車輪") == "Груз 車輪");
}

TEST_CASE("two windows each save only what they have changed") {
    const auto file = std::filesystem::temp_directory_path() /
                      ("fulcrum-shared-" + std::to_string(getpid()) + ".json");
    const Settings before{.tunings = {{"car", {{"a.mass", "1"}}}, {"rope", {{"b.mass", "2"}}}}};
    saveSettings(before, file);
    Settings first = before;
    first.light = true;
    first.tunings["pivot"] = {{"pin.damping", "3"}};
    first.tunings["car"].push_back({"c.mass", "4"});
    first.recent = {"one.json"};
    Settings second = before;
    second.uiSize = 1.5;
    second.tunings.erase("rope");
    second.tunings["car"] = {{"a.mass", "5"}};
    second.recent = {"two.json"};
    saveSettings(first, file, before);
    saveSettings(second, file, before);
    CHECK(loadSettings(file) == Settings{.light = true,
                                         .uiSize = 1.5,
                                         .tunings = {{"car", {{"c.mass", "4"}, {"a.mass", "5"}}},
                                                     {"pivot", {{"pin.damping", "3"}}}},
                                         .recent = {"two.json", "one.json"}});
    std::filesystem::remove(file);
}

TEST_CASE("plots keep a row for each step, names as text, and no future after a restart") {
    host::Session session(host::Catalogue{{}});
    session.open(FULCRUM_SOURCE_DIR "/tests/gui/yard.json");
    session.editor.assign("world.timeStep=0.25");
    session.editor.assign("crate.name=@\"crate");
    Plots plots;
    plots.toggle(session.player, session.player.simulation().path("bob.mass"));
    session.player.step();
    plots.sample(session.player);
    plots.toggle(session.player, session.player.simulation().path("@\"crate.mass"));
    plots.finish(session.player);
    CHECK(plots.csv() == "time,bob.mass,\"'@\"\"crate.mass\"\n0,10,2\n0.25,10,2\n");
    session.editor.restart();
    plots.sample(session.player);
    CHECK(plots.traces().times().size() == 1);
}

TEST_CASE("more load is darker, with red or green cones missing too") {
    // Roughly how much linear red, green and blue add to brightness, for each kind of eye.
    using Eye = std::array<double, 3>;
    const Eye eye = GENERATE(Eye{0.21, 0.72, 0.07}, Eye{0.1, 0.83, 0.07}, Eye{0.28, 0.65, 0.07});
    const render::Palette palette = GENERATE(render::darkPalette, render::lightPalette);
    const auto lightness = [&](double share) {
        const render::Colour colour = palette.load(share);
        const auto linear = [](double channel) { return std::pow(channel / 255, 2.2); };
        return 116 * std::cbrt(eye[0] * linear(colour.r) + eye[1] * linear(colour.g) +
                               eye[2] * linear(colour.b)) -
               16;
    };
    for (const double share : {0.0, 0.25, 0.5, 0.75}) {
        CHECK(lightness(share + 0.25) < lightness(share));
    }
    CHECK(lightness(0) - lightness(1) > 15);
    // The sign is told by blue against yellow, which those eyes see.
    CHECK(palette.load(-0.5).b > palette.load(-0.5).r + 60);
    CHECK(palette.load(0.5).r > palette.load(0.5).b + 60);
}
