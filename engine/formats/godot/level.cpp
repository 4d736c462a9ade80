#include "godot/level.hpp"

#include "common/code.hpp"
#include "godot/godot.hpp"

#include <fulcrum/projects.hpp>

#include <fmt/core.h>

namespace fulcrum::formats::godot {
namespace {

constexpr std::size_t mostVertices = 8'000'000;

int versionOf(const Document& scene) {
    const std::int64_t format = scene.section("gd_scene").attribute("format").whole(3);
    if (format < 2 || format > 4) {
        throw Refusal(fmt::format("{}: the scene has format {}, and only Godot 3's and 4's, which "
                                  "are 2 to 4, can be read",
                                  scene.file().string(), format));
    }
    return format == 2 ? 3 : 4;
}

/// A resource is read again for each node that has it, so a small file can be much work.
void checkBulk(Level& level) {
    std::size_t bytes = 0;
    for (const Node* node : level.tree.nodes()) {
        const char* key = node->role == Role::Shape ? "shape" : "physics_material_override";
        try {
            const Resource resource = level.project.resource((*node)[key]);
            bytes += resource ? resource.section->source.size() : 0;
        } catch (const Error&) {
            continue; // it is reported with its body
        }
    }
    if (bytes > mostBytesOfNodes) {
        level.refuse(fmt::format("the shapes of all its nodes take more than the limit of {} bytes",
                                 mostBytesOfNodes));
    }
}

void readSettings(Level& level) {
    const Project& project = level.project;
    const auto physics = [&](std::string_view key) { return project.setting("physics", key); };
    const bool four = level.version == 4 || project.setting("", "config_version").whole() >= 5;
    level.rules = {
        .step =
            1 / physics(four ? "common/physics_ticks_per_second" : "common/physics_fps").number(60),
        .linearDamp = physics("2d/default_linear_damp").number(0.1),
        .angularDamp = physics("2d/default_angular_damp").number(1),
        .bias = physics("2d/solver/default_constraint_bias").number(0.2),
        .springPasses = std::max(
            1.0, std::ceil(physics("2d/solver/solver_iterations").number(four ? 16 : 8) / 2))};
    const Vec2 gravity =
        level.units.toMetres(physics("2d/default_gravity").number(four ? 980 : 98) *
                             physics("2d/default_gravity_vector").vector({0, 1}));
    level.import.world() =
        World(WorldDef{.gravity = gravity,
                       .timeStep = level.rules.step,
                       .scale = {level.units.pixels, level.units.pixels},
                       .sleepSpeed = std::max(0.0, physics("2d/sleep_threshold_linear").number(2)) /
                                     level.units.pixels,
                       // Godot bounces at any speed. This only lets a body rest on what it lies on.
                       .restitutionThreshold = 2 * length(gravity) * level.rules.step,
                       .frictionMixing = Mixing::Min,
                       .restitutionMixing = Mixing::Sum});
    if (!project.hasSettings()) {
        level.import.report("project.godot", "it is in no folder above the scene, so gravity, "
                                             "damping and the step are Godot's defaults");
    }
    const std::string engine = physics("2d/physics_engine").text();
    if (!engine.empty() && engine != "DEFAULT" && !engine.starts_with("GodotPhysics")) {
        level.import.report("project.godot", fmt::format("the game runs on {}, and is imported by "
                                                         "the rules of Godot's own physics",
                                                         cited(engine)));
    }
}

[[noreturn]] void refuseProject(const std::filesystem::path& file) {
    std::vector<std::string> names;
    for (const std::filesystem::path& scene : scenesOfProject(file)) {
        names.push_back(withOctalEscapes(scene.string()));
    }
    throw Error(fmt::format("{}: this is a Godot project, {}{}", file.string(),
                            names.empty() ? "with no scenes" : "so open one of its scenes:\n  ",
                            joined(names, std::identity{}, "\n  ")));
}

std::unique_ptr<Level> openLevel(const std::shared_ptr<const Document>& scene,
                                 const Project& project, const LoadOptions& options,
                                 bool pictured) {
    try {
        return std::make_unique<Level>(scene, project, options, pictured);
    } catch (const Refusal& refusal) {
        throw Error(refusal.what());
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", scene->file().string(), error.what()));
    }
}

} // namespace

Level::Level(std::shared_ptr<const Document> document, Project files, const LoadOptions& options,
             bool withPictures)
    : scene(std::move(document)), project(std::move(files)), limits(options.limits),
      units{options.pixelsPerMetre}, version(versionOf(*scene)), pictured(withPictures),
      import(SceneFormat::Godot, scene->file()), tree(*scene, version, project, limits, import) {
    checkBulk(*this);
    try {
        readSettings(*this);
    } catch (const Error& error) {
        refuse(fmt::format("project.godot: {}", error.what()));
    }
    readLooks(*this);
    readBodies(*this);
    reconcileLayers(*this);
    reconcileMaterials(*this);
    addBodies(*this);
    addJoints(*this);
    addSprites(*this);
    reportOmissions(*this);
}

void Level::attempt(const Node& node, const std::function<void()>& carry) {
    try {
        carry();
    } catch (const Error& error) {
        report(node, fmt::format("left out: {}", error.what()));
    }
}

void Level::refuse(std::string_view cause) const {
    throw Refusal(fmt::format("{}: {}", scene->file().string(), cause));
}

void Level::checkOutline(const Node& node, const Figure& figure) {
    if (figure.points.size() > limits.vertices) {
        refuse(fmt::format("{} has more than the limit of {} vertices", node.label(),
                           limits.vertices));
    }
    spend(figure.points.size());
}

void Level::spend(std::size_t moreVertices) {
    vertices += moreVertices;
    if (vertices > mostVertices) {
        refuse(fmt::format("its shapes have more than the limit of {} vertices", mostVertices));
    }
}

const Body* Level::bodyOf(const Node* node) const {
    const Body* body = node != nullptr ? bearers[node->index] : nullptr;
    return body != nullptr && body->node == node && body->id ? body : nullptr;
}

} // namespace fulcrum::formats::godot

namespace fulcrum::formats {

bool isGodot(std::string_view text, const std::filesystem::path& file) {
    const std::string_view start = godot::withoutPreamble(text);
    return start.starts_with("[gd_scene") || start.starts_with("[gd_resource") ||
           start.starts_with("config_version") || start.starts_with("RSRC") ||
           start.starts_with("RSCC") || file.filename() == "project.godot";
}

LoadedScene importGodot(std::string_view text, const std::filesystem::path& file,
                        const LoadOptions& options) {
    using namespace godot;
    const std::string_view start = withoutPreamble(text);
    if (start.starts_with("config_version") || file.filename() == "project.godot") {
        refuseProject(file);
    }
    if (!start.starts_with("[gd_scene")) {
        throw Error(fmt::format("{}: {}", file.string(),
                                start.starts_with('[')
                                    ? "this is a Godot resource; open a scene that uses it"
                                    : "this Godot file is binary; save the scene as .tscn"));
    }
    if (!(options.pixelsPerMetre > 0 && std::isfinite(options.pixelsPerMetre))) {
        throw Error(
            fmt::format("pixels per metre must be above 0, not {}", options.pixelsPerMetre));
    }
    const auto scene = std::make_shared<const Document>(std::string(text), file, options.limits);
    const LoadOptions own{.limits = options.limits, .pixelsPerMetre = options.pixelsPerMetre};
    const auto level = openLevel(scene, Project(file, own.limits), own, true);
    LoadedScene loaded = std::move(level->import.scene());
    std::ranges::transform(loaded.warnings, loaded.warnings.begin(), withOctalEscapes);
    loaded.parts = level->project.parts();
    // Importing again is cheaper than keeping a second world for every level that is only played.
    loaded.rewrite = [scene, own, project = std::move(level->project)](const World& tuned) {
        try {
            return rewrite(*openLevel(scene, project, own, false), tuned);
        } catch (const Refusal& refusal) {
            throw Error(refusal.what());
        }
    };
    return loaded;
}

} // namespace fulcrum::formats
