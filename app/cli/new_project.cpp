// `fulcrum new`: a CMake project with one scene, which builds against this very Fulcrum.
#include "cli/commands.hpp"
#include "platform/shared_library.hpp"
#include "platform/system.hpp"

#include <fulcrum/scene_file.hpp>

#include <fmt/core.h>

namespace fulcrum::cli {
namespace {

constexpr std::string_view projectTemplate = R"cmake(cmake_minimum_required(VERSION 3.25)
project(scene LANGUAGES CXX)

# If Fulcrum has moved, put its bin folder on PATH, or set CMAKE_PREFIX_PATH.
find_package(Fulcrum REQUIRED HINTS {prefix})

fulcrum_add_scene(scene {name}.cpp ${{PROJECT_BINARY_DIR}})
)cmake";

constexpr std::string_view sceneTemplate =
    R"cpp(// Leave the testbed open, edit this file, and build again: the scene reloads.
#include <fulcrum/sdk.hpp>

namespace {{

using namespace fulcrum;

struct Scene {{
    static constexpr sdk::Info info{{.title = "{name}",
                                    .group = "My scenes",
                                    .hint = "Drag the ball, or push it with the arrow keys."}};

    double height = 4;
    double push = 20;
    BodyId ball{{}};

    void declare(sdk::Parameters& parameters) {{
        parameters.add("height", height, {{.unit = "m", .min = 2, .max = 8, .rebuild = true}});
        parameters.add("push", push, {{.unit = "N", .min = 0, .max = 100}});
    }}

    void build(World& world) {{
        world.add(BodyDef{{.name = "floor",
                          .type = BodyType::Static,
                          .position = {{0, -0.25}},
                          .shapes = {{{{Box{{{{12, 0.5}}}}}}}}}});
        for (int i = 0; i < 4; ++i) {{
            world.add(BodyDef{{.position = {{1, 0.25 + 0.5 * i}}, .shapes = {{{{Box{{{{0.5, 0.5}}}}}}}}}});
        }}
        ball = world.add(BodyDef{{.name = "ball",
                                 .position = {{1 - height, height}},
                                 .mass = 2,
                                 .shapes = {{{{Circle{{0.3}}}}}}}});
        world.add(
            JointDef{{.name = "rod", .kind = Distance{{}}, .bodyB = ball, .anchorA = Vec2{{0, height}}}});
    }}

    static void present(const World& /*world*/, sdk::Panel& panel) {{
        panel.value("scene.height", "Height");
        panel.value("scene.push", "Push");
        panel.section("The rod");
        panel.softness("rod");
    }}

    void step(World& world, const sdk::Input& input) const {{
        const double right = input.held(sdk::Key::Right) ? push : 0;
        const double left = input.held(sdk::Key::Left) ? push : 0;
        world.applyForce(ball, {{right - left, 0}});
    }}
}};

}} // namespace

FULCRUM_SCENE(Scene)
)cpp";

/// It becomes a file's name, a word in CMake and a string in C++, with no quoting.
bool isPlainName(std::string_view name) {
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '-' || c == '_' || static_cast<unsigned char>(c) >= 0x80;
    };
    return !name.empty() && name.front() != '-' && std::ranges::all_of(name, plain);
}

std::string quotedFor(std::string_view text, std::string_view special) {
    std::string out = "\"";
    for (const char letter : text) {
        out += special.find(letter) != std::string_view::npos ? "\\" : "";
        out += letter;
    }
    return out + '"';
}

std::string shellWord(const std::string& text) {
    const bool plain = text.find_first_of(" \t\n\"'\\$`&|;<>()*?[]#~!{}") == std::string::npos;
    return plain ? text : quotedFor(text, "\"\\$`");
}

} // namespace

int newProject(const std::filesystem::path& folder) {
    const std::filesystem::path place = folder.has_filename() ? folder : folder.parent_path();
    const std::string name = place.filename().string();
    if (!isPlainName(name)) {
        throw Error(fmt::format("{}: a scene's name may hold only letters, digits, - and _",
                                folder.string()));
    }
    std::error_code failure;
    const bool existed = std::filesystem::exists(place, failure);
    if (existed && !(std::filesystem::is_directory(place, failure) &&
                     std::filesystem::is_empty(place, failure))) {
        throw Error(fmt::format("{}: it is there already, and is left as it is", place.string()));
    }
    if (std::filesystem::create_directories(place, failure); failure) {
        throw Error(fmt::format("{}: {}", place.string(), failure.message()));
    }
    const std::filesystem::path prefix = platform::installedAt();
    const std::array<std::pair<std::string, std::string>, 3> files{{
        {"CMakeLists.txt",
         fmt::format(projectTemplate, fmt::arg("name", name),
                     fmt::arg("prefix", quotedFor(prefix.generic_string(), "\"\\$;")))},
        {name + ".cpp", fmt::format(sceneTemplate, fmt::arg("name", name))},
        {".gitignore", "build/\n"},
    }};
    try {
        for (const auto& [file, text] : files) {
            writeFileAtomically(place / file, text);
        }
    } catch (const Error&) {
        for (const auto& [file, text] : files) {
            std::filesystem::remove(place / file, failure);
        }
        if (!existed) {
            std::filesystem::remove(place, failure);
        }
        throw;
    }
    std::string library = name;
    std::ranges::replace(library, '_', '-');
    fmt::print("The scene is {}. To build it and open it:\n\n"
               "  cd {}\n  cmake -B build && cmake --build build\n  {} build/{}{}{}\n\n"
               "After an edit, `cmake --build build` reloads it in the open window.\n",
               (place / (name + ".cpp")).string(), shellWord(place.generic_string()),
               shellWord((prefix / "bin" / "fulcrum").generic_string()), library,
               platform::libraryExtension, platform::onWindows ? "" : " &");
    return 0;
}

} // namespace fulcrum::cli
