#include "common/job.hpp"

#include <fulcrum/scene_part.hpp>

namespace fulcrum::formats {

Job::Job(const World& world, ExportTarget target, const ExportOptions& options)
    : world_(&world), options_(&options), target_(target) {
    const Compound chosen =
        options.selection ? *options.selection : Compound{world.bodies(), savedJoints(world)};
    for (const BodyId body : chosen.bodies) {
        takeBody(body, bodies_);
    }
    for (const JointId joint : chosen.joints) {
        takeJoint(joint);
    }
}

std::string_view Job::tool() const {
    return exportTargets()[static_cast<std::size_t>(target_)].tool;
}

void Job::takeBody(BodyId body, std::vector<BodyId>& list) {
    if (!bodyNames_.contains(body)) {
        validate(world_->def(body));
        bodyNames_[body] = freshIdentifier("body", world_->name(body), bodyNames_.size() - 1);
        list.push_back(body);
    }
}

void Job::takeJoint(JointId joint) {
    if (jointNames_.contains(joint)) {
        return;
    }
    const JointDef& def = world_->def(joint);
    if (const auto* gear = std::get_if<Gear>(&def.kind)) {
        takeJoint(gear->jointA);
        takeJoint(gear->jointB);
    }
    for (const BodyId body : bodiesOf(*world_, joint)) {
        takeBody(body, outsiders_);
    }
    jointNames_[joint] = freshIdentifier("joint", def.name, joints_.size());
    joints_.push_back(joint);
}

std::string Job::freshIdentifier(std::string_view prefix, std::string_view name,
                                 std::size_t place) {
    const std::string words = identifierWords(name);
    const std::string stem =
        fmt::format("{}_{}", prefix, words.empty() ? std::to_string(place) : words);
    std::string fresh = stem;
    while (!identifierUses_.emplace(fresh, 1).second) {
        fresh = fmt::format("{}_{}", stem, ++identifierUses_[stem]);
    }
    return fresh;
}

void Job::noteOn(const std::string& subject, std::string_view reason) {
    const std::string text = fmt::format(fmt::runtime(reason), fmt::arg("tool", tool()));
    std::vector<std::string>& subjects = subjects_[text];
    if (subjects.empty()) {
        reasons_.push_back(text);
    }
    if (subjects.empty() || subjects.back() != subject) {
        subjects.push_back(subject);
    }
}

void Job::dropNotesOf(const Job& other) {
    for (const auto& [reason, subjects] : other.subjects_) {
        const std::set<std::string_view> theirs(subjects.begin(), subjects.end());
        std::erase_if(subjects_[reason],
                      [&](const std::string& own) { return theirs.contains(own); });
    }
    std::erase_if(reasons_, [&](const std::string& reason) { return subjects_[reason].empty(); });
}

std::vector<std::string> Job::notes() const {
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> lines = options_->notes;
    for (const std::string& reason : reasons_) {
        const std::vector<std::string>& subjects = subjects_.at(reason);
        std::string line = joined(std::span(subjects).first(std::min(subjects.size(), mostNamed)));
        if (subjects.size() > mostNamed) {
            line += fmt::format(" and {} more", subjects.size() - mostNamed);
        }
        lines.push_back(fmt::format("{}: {}", line, reason));
    }
    return lines;
}

std::string Job::preamble(std::string_view usage) const {
    Code code;
    code.comment(fmt::format("{}{}, exported for {}.", whole() ? "" : "Part of ",
                             options_->title.empty() ? (whole() ? "A scene" : "a scene")
                                                     : stringLiteral(options_->title),
                             tool()));
    code.comment(usage);
    for (const BodyId body : outsiders_) {
        code.comment(fmt::format("It needs {}, as `{}`.", label(body), identifier(body)));
    }
    const std::vector<std::string> lines = notes();
    if (!lines.empty()) {
        code.comment("");
        code.comment("What is not the same:");
    }
    for (const std::string& line : lines) {
        code.comment("- " + line, "  ");
    }
    return code.text();
}

Vec2 localCentre(const World& world, BodyId body) {
    return body == ground || world.state(body).type != BodyType::Dynamic
               ? Vec2{}
               : massProperties(world.def(body)).centre;
}

double pixelScale(const World& world) {
    return std::sqrt(world.def().scale.x * world.def().scale.y);
}

Vec2 inBody(const ShapeDef& shape, Vec2 point) {
    return shape.scale * (shape.offset + rotate(rotation(shape.angle), point));
}

} // namespace fulcrum::formats
