// A GDevelop project's files and values, and the import as a whole.
#include "gdevelop/gdevelop.hpp"
#include "gdevelop/rewrite.hpp"

#include <fulcrum/property.hpp>

#include <fmt/core.h>

namespace fulcrum::formats::gdevelop {
namespace {

Json chosenLayout(const Project& project, Import& import, const std::string& wanted) {
    std::vector<std::string>& names = import.scene().layouts;
    for (const Json layout : project.entries("layouts")) {
        names.emplace_back(layout["name"].text());
    }
    const auto refuse = [&](std::string cause) {
        for (const std::string& line : import.scene().warnings) {
            cause += "\n" + line; // a split layout that could not be read
        }
        throw Error(fmt::format("{}: {}", import.file().string(), cause));
    };
    if (names.empty()) {
        refuse("the project has no layout");
    }
    const Json layout =
        project.entry("layouts", wanted.empty() ? project.root()["firstLayout"].text()
                                                : std::string_view(wanted));
    if (!layout && !wanted.empty()) {
        refuse(fmt::format("no layout is named {}; choose {}", cited(wanted), alternatives(names)));
    }
    return layout ? layout : project.entries("layouts").front();
}

} // namespace

double numberOf(Json json, double missing) {
    if (json.is(JsonType::Number)) {
        return json.number();
    }
    if (!json || json.is(JsonType::Null) || (json.is(JsonType::Text) && json.text().empty())) {
        return missing;
    }
    const auto number = parseNumber(json.text());
    if (!number || !std::isfinite(*number)) {
        throw Error(fmt::format("{} must be a number", json.key()));
    }
    return *number;
}

bool flagOf(Json json) {
    return json.flag() || json.number() != 0 || json.text() == "true" || json.text() == "1";
}

Project::Project(Json root, Import& import, const SceneLimits& limits) : root_(root) {
    root["layouts"].expect(JsonType::List, "a list");
    for (const std::string_view list :
         {"layouts", "externalLayouts", "externalEvents", "eventsFunctionsExtensions"}) {
        std::vector<Json>& entries = entries_[list];
        for (const Json json : root[list]) {
            import.attempt(fmt::format("{} {}", list, cited(json["referenceTo"].text())),
                           [&] { entries.push_back(resolved(json, import, limits)); });
        }
    }
}

Json Project::resolved(Json entry, Import& import, const SceneLimits& limits) {
    if (flagOf(entry["__REFERENCE_TO_SPLIT_OBJECT"])) {
        const std::filesystem::path relative =
            std::filesystem::path(std::string(entry["referenceTo"].text()) + ".json")
                .relative_path()
                .lexically_normal();
        const std::filesystem::path part = import.file().parent_path() / relative;
        std::error_code unreadable;
        if (*relative.begin() == ".." || !std::filesystem::is_regular_file(part, unreadable)) {
            throw Error("there is no such file in the project's folder");
        }
        if (!parts_.contains(part)) {
            parts_.try_emplace(part, readWholeFile(part, limits.bytes), part.string(), limits);
            import.scene().parts.push_back(part);
        }
        entry = parts_.at(part).root();
    }
    if (!entry.is(JsonType::Object)) {
        throw Error("it is not an object");
    }
    return entry;
}

} // namespace fulcrum::formats::gdevelop

namespace fulcrum::formats {

bool isGDevelop(Json root) { return static_cast<bool>(root["layouts"]); }

LoadedScene importGDevelop(std::string_view text, std::shared_ptr<const JsonDocument> parsed,
                           const std::filesystem::path& file, const LoadOptions& options) {
    Import import(SceneFormat::GDevelop, file);
    const auto origins = std::make_shared<gdevelop::Origins>();
    const gdevelop::Project& project =
        origins->project.emplace(parsed->root(), import, options.limits);
    const Json layout = gdevelop::chosenLayout(project, import, options.layout);
    import.scene().layout = layout["name"].text();
    gdevelop::Level level(project, layout, import);
    origins->joints = gdevelop::runFirstFrame(project, layout, level, import);
    if (import.world().counts().bodies == 0) {
        import.report("layout " + cited(layout["name"].text()),
                      "it places no object that has the Physics 2 behaviour");
    }
    origins->text = text;
    origins->document = std::move(parsed);
    origins->file = file;
    origins->options = {.layout = options.layout, .limits = options.limits};
    origins->layout = layout;
    origins->world = import.world();
    std::ranges::copy_if(
        level.instances(), std::back_inserter(origins->instances),
        [](const gdevelop::Instance& each) { return static_cast<bool>(each.body); });
    import.scene().rewrite = [origins](const World& tuned) {
        return gdevelop::rewrittenProject(*origins, tuned);
    };
    return std::move(import.scene());
}

} // namespace fulcrum::formats
