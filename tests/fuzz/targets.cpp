#include "targets.hpp"

#include "../../engine/src/snapshot/checksum.hpp"
#include "host/analysis/measured.hpp"
#include "host/document/run_file.hpp"
#include "host/document/source.hpp"

#include <fulcrum/export.hpp>
#include <fulcrum/property.hpp>

#include <fstream>
#include <sstream>

#include <unistd.h>

namespace fulcrum::fuzz {
namespace {

const std::filesystem::path seedFolder = FULCRUM_SOURCE_DIR "/tests/fuzz/seeds";

template <class Action> bool accepted(const Action& action) {
    try {
        action();
    } catch (const Error&) {
        return false;
    }
    return true;
}

void require(bool holds, const char* what) {
    if (!holds) {
        throw std::logic_error(what);
    }
}

/// For the parsers that read only files.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view content) {
        std::ofstream(path_, std::ios::binary) << content;
    }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("fulcrum-fuzz-" + std::to_string(getpid()));
};

std::string seedText(const std::filesystem::path& name) {
    std::ostringstream text;
    text << std::ifstream(seedFolder / name, std::ios::binary).rdbuf();
    return text.str();
}

std::string withPlaceholder(std::string text, std::string_view mark, std::string_view content) {
    return text.replace(text.find(mark), mark.size(), content);
}

/// Whatever opens can be saved and opened again, and written for every target.
bool takesScene(std::string_view input) {
    LoadedScene scene;
    // Images are looked for beside the file.
    if (!accepted([&] { scene = parseScene(input, seedFolder / "image" / "input.json"); })) {
        return false;
    }
    const World& world = scene.world;
    constexpr std::size_t mostChecked = 200;
    if (world.counts().bodies + world.counts().joints > mostChecked) {
        return true;
    }
    require(parseScene(sceneText(world)).world.counts().joints == world.counts().joints,
            "a saved scene has lost joints");
    require(!scene.rewrite || scene.rewrite(world).text == input,
            "a level that was not tuned has changed");
    const auto target = static_cast<ExportTarget>(input.size() % exportTargets().size());
    const std::string text = exportScene(world, target, {.original = scene.original}).text;
    require(target != ExportTarget::Rube || parseScene(text).format == SceneFormat::Rube,
            "R.U.B.E. output is not recognised");
    return true;
}

/// A scene file with the program's sections: keys, pins, plots and the camera. They can be saved.
bool takesDocument(std::string_view input) {
    host::Catalogue none(std::vector<std::filesystem::path>{});
    host::Source source;
    if (!accepted([&] { source = host::sourceOfText(none, input, "input"); })) {
        return false;
    }
    const auto [saved, rewritten] = host::simulationText(source, host::buildScene(source));
    require(!rewritten, "a saved scene has lost its comments");
    require(host::sourceOfText(none, saved, "saved").setup.keys.size() == source.setup.keys.size(),
            "a saved scene has lost keys");
    return true;
}

/// As a number, a text and a variable's name, in the actions of a GDevelop project.
bool takesExpression(std::string_view input) {
    static const std::string project = seedText("gdevelop/expression.json");
    std::string escaped;
    for (const char letter : input) {
        escaped += letter == '"' || letter == '\\' ? "\\" : "";
        escaped += static_cast<unsigned char>(letter) < 0x20 ? ' ' : letter;
    }
    std::string text = project;
    for (const std::string_view mark : {"VARIABLE", "TEXT", "NUMBER"}) { // from the end
        text = withPlaceholder(text, mark, escaped);
    }
    bool whole = false;
    return accepted([&] {
               whole = parseScene(text, seedFolder / "image" / "input.json").warnings.empty();
           }) &&
           whole;
}

bool takesImage(std::string_view input) {
    const ScratchFile image(input);
    const std::string scene = R"({"body": [], "image": [{"file": "NAME"}]})";
    return !parseScene(withPlaceholder(scene, "NAME", image.path().filename().string()),
                       image.path().parent_path() / "input.json")
                .sprites.empty();
}

/// `PATH=VALUE`. One that is refused leaves the world as it was.
bool takesAssignment(std::string_view input) {
    static const World original = parseScene(seedText("scene/everything.json")).world;
    static const std::string originalText = sceneText(original);
    World world = original;
    const bool taken = accepted([&] { assign(world, input); });
    const std::string text = sceneText(world);
    require(taken || text == originalText, "a refused edit has changed the world");
    return taken;
}

/// Fulcrum's own expressions: as a typed value, and as a rule's condition with any paths.
bool takesFormula(std::string_view input) {
    const Expression::Context anyPath{.resolve = [](const Expression::Input&) { return "m/s"; }};
    const bool typed =
        accepted([&] { require(!std::isnan(parseQuantity(input, "m")), "a typed value is NaN"); });
    return accepted([&] {
               const Expression expression(input, anyPath);
               static_cast<void>(expression.evaluate(std::vector(expression.inputs().size(), 1.5)));
           }) ||
           typed;
}

bool takesMeasurements(std::string_view input) {
    return accepted([&] {
        const host::Measurements table(input);
        const auto samples = table.read(0, host::Simulation(), "world.maxJointError").samples;
        require(std::ranges::is_sorted(samples, {}, &host::Sample::time),
                "samples are out of order");
    });
}

/// The checksum is made right, so that damage reaches the reader. What it takes must then step.
bool takesSnapshot(std::string_view input) {
    const auto given = std::as_bytes(std::span(input));
    std::vector<std::byte> bytes(given.begin(), given.end());
    if (std::uint64_t sum = 0; bytes.size() > sizeof sum) {
        sum = detail::checksumOf(given.first(given.size() - sizeof sum));
        std::memcpy(&bytes[bytes.size() - sizeof sum], &sum, sizeof sum);
    }
    World world;
    if (!accepted([&] { world = World::fromSnapshot(bytes); })) {
        return false;
    }
    static_cast<void>(world.contacts());
    for (int step = 0; step < 3 && world.def().substeps <= 16; ++step) {
        world.step();
    }
    for (const BodyId body : world.bodies()) {
        world.remove(body);
    }
    require(world.counts().contacts + world.counts().awake == 0, "an empty world has contacts");
    return true;
}

bool takesRun(std::string_view input) {
    const ScratchFile file(input);
    return accepted([&] { host::readRun(file.path()); });
}

} // namespace

std::span<const Target> targets() {
    static constexpr auto all = std::to_array<Target>({{"scene", takesScene},
                                                       {"document", takesDocument},
                                                       {"rube", takesScene},
                                                       {"gdevelop", takesScene},
                                                       {"godot", takesScene},
                                                       {"tiled", takesScene},
                                                       {"expression", takesExpression},
                                                       {"image", takesImage},
                                                       {"assignment", takesAssignment},
                                                       {"formula", takesFormula},
                                                       {"csv", takesMeasurements},
                                                       {"snapshot", takesSnapshot},
                                                       {"run", takesRun}});
    return all;
}

} // namespace fulcrum::fuzz
