// A small GDevelop project, and a way to write its events.
#pragma once

#include "io_support.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fulcrum::io_test {

using Words = std::vector<std::string>;

inline std::string instruction(std::string_view type, const Words& parameters) {
    return fmt::format(R"({{"type": {{"value": "{}"}}, "parameters": {}}})", type, parameters);
}

inline std::string event(const Words& conditions, const Words& actions, const Words& events = {},
                         std::string_view kind = R"(Standard")") {
    return fmt::format(R"({{"type": "BuiltinCommonInstructions::{}, "conditions": [{}],
                           "actions": [{}], "events": [{}]}})",
                       kind, fmt::join(conditions, ","), fmt::join(actions, ","),
                       fmt::join(events, ","));
}

inline std::string atStart(const Words& actions, const Words& events = {}) {
    return event({instruction("DepartScene", {""})}, actions, events);
}

inline std::string addJoint(const std::string& kind, const std::string& object, Words rest) {
    rest.insert(rest.begin(), {object, "P"});
    return instruction("Physics2::Add" + kind, rest);
}

/// At 50 pixels to the metre. "Crate" is a sprite of 40 by 20 with its origin at (10, 5).
inline constexpr std::string_view projectText = R"({
  "firstLayout": "Level",
  "resources": {"resources": [{"name": "crate", "file": "art\\crate.png"},
                              {"name": "ball", "file": "ball.jpg"}]},
  "variables": [{"name": "tuning", "children": [{"name": "reach", "value": "75"}]}],
  "objects": [{"name": "Wall", "type": "TiledSpriteObject::TiledSprite", "width": 100, "height": 10,
    "behaviors": [{"name": "P", "type": "Physics2::Physics2Behavior", "bodyType": "Static"}]}],
  "externalLayouts": [{"name": "More", "instances": [{"name": "Ball", "x": 0, "y": 0}]}],
  "externalEvents": [{"name": "Loop",
    "events": [{"type": "BuiltinCommonInstructions::Link", "target": "Loop"}]}],
  "layouts": [{"name": "Menu"}, {
    "name": "Level",
    "behaviorsSharedData": [{"type": "Physics2::Physics2Behavior", "gravityX": 1, "gravityY": "5",
                             "scaleX": 25, "scaleY": 100}],
    "variables": [{"name": "n", "value": 0}, {"name": "rack", "value": 0}, {"name": "a"}],
    "objectsGroups": [{"name": "Loose", "objects": [{"name": "Crate"}, {"name": "Ball"}]}],
    "objects": [
      {"name": "Crate", "type": "Sprite", "variables": [{"name": "id", "value": 1}],
       "animations": [{"directions": [{"sprites": [{"image": "crate",
         "originPoint": {"x": 10, "y": 5}, "centerPoint": {"automatic": true},
         "points": [{"name": "Hook", "x": 40, "y": 10}]}]}]}],
       "behaviors": [{"name": "P", "type": "Physics2::Physics2Behavior", "shape": "Box",
                      "density": 2, "linearDamping": -1, "masks": 0}]},
      {"name": "Ball", "type": "Sprite",
       "animations": [{"directions": [{"sprites": [{"image": "ball"}]}]}],
       "behaviors": [{"name": "P", "type": "Physics2::Physics2Behavior", "shape": "Circle",
                      "canSleep": true, "masks": 0}]}],
    "instances": [
      {"name": "Wall", "x": 0, "y": 495},
      {"name": "Crate", "x": 90, "y": 95, "angle": 0},
      {"name": "Crate", "x": 280, "y": 90, "angle": 90, "customSize": true, "width": 80,
       "height": 40, "flippedX": true, "initialVariables": [{"name": "id", "value": "2"}]},
      {"name": "Ball", "x": 180, "y": 170}],
    "events": [EVENTS]}]
})";

/// A project's folder, with the headers of its two images.
class GameFolder {
public:
    GameFolder() {
        using namespace std::string_view_literals;
        std::filesystem::create_directory(folder / "art");
        writeFileAtomically(folder / "art/crate.png",
                            "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x28\0\0\0\x14\x08\0\0\0\0"
                            "\0\0\0\0\0\0\0\0IDAT"sv);
        writeFileAtomically(folder / "ball.jpg",
                            "\xFF\xD8\xFF\xE1\0\4xy\xFF\xC2\0\x0B\x08\0\x3C\0\x28\1\1\x11\0"sv);
    }

    [[nodiscard]] LoadedScene with(const Words& events, std::string_view from = "EVENTS",
                                   std::string_view to = "EVENTS") const {
        const std::string text = replaced(replaced(std::string(projectText), from, to), "EVENTS",
                                          fmt::format("{}", fmt::join(events, ",")));
        return parseScene(text, folder / "game.json");
    }

    Folder folder;
};

inline void checkNear(const World& world, std::string_view path, Vec2 expected) {
    INFO(path << " is " << shown(world, path));
    CHECK(length(std::get<Vec2>(read(world, parsePath(world, path))) - expected) < 1e-9);
}

} // namespace fulcrum::io_test
