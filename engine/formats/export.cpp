// Chooses the writer for a target.
#include "box2d/writer.hpp"
#include "cpp/writer.hpp"
#include "gdevelop/gdevelop.hpp"
#include "nape/writer.hpp"
#include "rube/rube.hpp"

namespace fulcrum {

std::span<const ExportTargetInfo> exportTargets() {
    static constexpr std::array<ExportTargetInfo, 7> targets{{
        {ExportTarget::Fulcrum, "fulcrum", "Fulcrum", "C++", ".hpp"},
        {ExportTarget::Box2D2, "box2d2", "Box2D 2.4", "C++", ".hpp"},
        {ExportTarget::Box2D31, "box2d3.1", "Box2D 3.1", "C", ".h"},
        {ExportTarget::Box2D3, "box2d3", "Box2D 3.2", "C", ".h"},
        {ExportTarget::Rube, "rube", "R.U.B.E.", "JSON", ".json"},
        {ExportTarget::Nape, "nape", "nape", "Haxe", ".hx"},
        {ExportTarget::GDevelop, "gdevelop", "GDevelop", "values", ".txt"},
    }};
    return targets;
}

ExportTarget exportTargetNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const ExportTargetInfo& info : exportTargets()) {
        if (info.name == name) {
            return info.target;
        }
        names.emplace_back(info.name);
    }
    throw Error(fmt::format("there is no target {}; choose {}", schema::cited(name),
                            schema::alternatives(names)));
}

Exported exportScene(const World& world, ExportTarget target, const ExportOptions& options) {
    using namespace formats;
    constexpr std::array writers{fulcrumCode, box2d2Code, box2d31Code,   box2d32Code,
                                 rubeJson,    napeCode,   gdevelopValues};
    Job job(world, target, options);
    noteLimits(job);
    std::string text = target == ExportTarget::Rube && options.original
                           ? revisedRube(job)
                           : writers.at(static_cast<std::size_t>(target))(job);
    return {std::move(text), job.notes()};
}

} // namespace fulcrum
