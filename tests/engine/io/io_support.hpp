// What the tests of paths and files share.
#pragma once

#include <fulcrum/property.hpp>
#include <fulcrum/scene_file.hpp>

#include <catch2/catch.hpp>

#include <fstream>
#include <random>
#include <sstream>

namespace fulcrum::io_test {

using Catch::Contains;

inline double number(const World& world, std::string_view path) {
    return readNumber(world, parsePath(world, path));
}

inline std::string shown(const World& world, std::string_view path) {
    return formatValue(world, read(world, parsePath(world, path)));
}

inline std::string contentOf(const std::filesystem::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    return content.str();
}

inline std::string joined(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line + '\n';
    }
    return text;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

class Folder {
public:
    Folder() { std::filesystem::create_directory(path_); }
    Folder(const Folder&) = delete;
    Folder(Folder&&) = delete;
    Folder& operator=(const Folder&) = delete;
    Folder& operator=(Folder&&) = delete;
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("fulcrum-io-é-" + std::to_string(std::random_device{}()));
};

/// Holds B at a height; one of its parameters has the name of a field that every joint has.
inline std::shared_ptr<CustomKinds> shelfKinds() {
    auto kinds = std::make_shared<CustomKinds>();
    (*kinds)["shelf"] = {
        .parameters = {{.name = "height", .value = 1, .min = 0, .unit = "m", .lengthPower = 1},
                       {.name = "damping", .value = 2}},
        .rows = [](const JointFrame& frame, std::span<const double> values, Rows& rows) {
            rows.hold(frame.gap(frame.anchorA(), frame.anchorB(), {0, 1}) - values[0],
                      Measure::Length);
        }};
    return kinds;
}

/// Every kind of shape and joint.
inline constexpr std::string_view workshopText = R"({
  "fulcrum": 1,
  "world": {"gravity": [0, -10]},
  "bodies": [
    {"name": "bob", "position": [2, 0], "colour": "#ff8800",
     "forces": [{"name": "wind", "force": [1, 0], "point": [0, 0.5]}],
     "shapes": [{"kind": "circle", "radius": 0.5}, {"kind": "box", "size": [1, 2], "offset": [2, 0]}]},
    {"name": "cart", "position": [8, 1], "angle": 0.5, "mass": 3, "shapes": [
      {"kind": "polygon", "vertices": [[0, 0], [1, 0], [0, 1]]},
      {"kind": "capsule", "a": [0, 0], "b": [1, 0], "radius": 0.2}]},
    {"type": "static", "position": [0, -9], "shapes": [
      {"kind": "edge", "a": [-5, 0], "b": [5, 0]},
      {"kind": "chain", "vertices": [[6, 0], [8, 0], [7, 1]], "loop": true}]}
  ],
  "joints": [
    {"name": "cogs", "kind": "gear", "jointA": "pin", "jointB": "rack", "ratio": 2},
    {"name": "pin", "kind": "revolute", "bodyB": "bob", "anchor": [0, 0]},
    {"name": "rack", "kind": "prismatic", "bodyB": "cart", "anchor": [8, 1]},
    {"name": "rod", "kind": "distance", "bodyA": "bob", "bodyB": "cart", "active": false},
    {"name": "tie", "kind": "rope", "bodyB": "cart", "max": 20},
    {"kind": "line", "bodyA": 2, "bodyB": "cart", "min": null, "max": 30, "active": false},
    {"name": "axle", "kind": "wheel", "bodyB": "cart", "active": false},
    {"name": "seam", "kind": "weld", "bodyB": "cart", "active": false},
    {"name": "stop", "kind": "angle", "bodyA": "bob", "bodyB": "cart", "min": -9, "max": 9},
    {"name": "drive", "kind": "motor", "bodyB": "bob", "rate": 1, "maxForce": 0.5},
    {"name": "hoist", "kind": "pulley", "bodyA": "bob", "bodyB": "cart", "groundA": [2, 5],
     "groundB": [8, 5], "max": 40},
    {"name": "hand", "kind": "mouse", "bodyB": "cart", "target": [8, 1.5], "maxForce": 1},
    {"name": "drag", "kind": "friction", "bodyB": "cart", "maxForce": 1, "maxTorque": 1},
    {"name": "arm", "kind": "servo", "bodyB": "cart", "maxForce": 1, "maxTorque": 1},
    {"name": "own", "kind": "shelf", "bodyB": "cart", "values": {"height": 1.5}, "active": false}
  ]
})";

inline World workshop() {
    return parseScene(workshopText, "workshop.json", {.kinds = shelfKinds()}).world;
}

inline std::vector<Subject> subjectsOf(const World& world) {
    std::vector<Subject> all{WholeWorld{}};
    for (const BodyId body : world.bodies()) {
        all.emplace_back(body);
        for (std::uint32_t i = 0; i < world.shapes(body).size(); ++i) {
            all.emplace_back(ShapeId{body, i});
        }
        for (std::uint32_t i = 0; i < world.def(body).forces.size(); ++i) {
            all.emplace_back(ForceId{body, i});
        }
    }
    for (const JointId joint : world.joints()) {
        all.emplace_back(joint);
    }
    return all;
}

/// Damages a file at random, often so that it is still JSON.
inline std::string mutated(std::string text, std::mt19937& random) {
    constexpr std::array words{"null", "-1",     "0",     "1e308", "1e-320",      "true",
                               "[]",   "{}",     "\"\"",  "[1]",   "\"world\"",   "\"pin\"",
                               "2.5",  "[0, 0]", "1e999", "1",     "99999999999", "\"\\u0000\""};
    const std::size_t at = random() % text.size();
    const std::size_t colon = text.find(": ", at);
    const auto choice = random() % 10;
    if (choice < 7 && colon != std::string::npos) {
        const std::size_t start = colon + 2;
        const std::size_t end =
            text[start] == '[' ? text.find(']', start) + 1 : text.find_first_of(",}", start);
        return text.replace(start, end - start, words.at(random() % words.size()));
    }
    if (choice == 7) {
        return text.erase(at, 1 + random() % 30);
    }
    if (choice == 8) {
        return text.substr(0, at + 1);
    }
    text[at] = static_cast<char>(random());
    return text;
}

/// Each damaged copy must be refused with the file's name, or give a scene that can be saved.
inline void checkMutations(std::string_view text, const std::filesystem::path& file, int rounds) {
    std::mt19937 random(7);
    const LoadOptions options{.kinds = shelfKinds()};
    int loaded = 0;
    for (int round = 0; round < rounds; ++round) {
        const std::string damaged = mutated(std::string(text), random);
        INFO(damaged);
        std::optional<World> world;
        try {
            world = parseScene(damaged, file, options).world;
        } catch (const Error& error) {
            CHECK_THAT(error.what(), Contains(file.filename().string()));
            continue;
        }
        ++loaded;
        CHECK(parseScene(sceneText(*world), file, options).world.counts().joints ==
              world->counts().joints);
    }
    CHECK(loaded > rounds / 50);
    CHECK(loaded < rounds);
}

} // namespace fulcrum::io_test
