#include "common/import.hpp"

#include <fmt/core.h>

namespace fulcrum::formats {

void Import::report(std::string_view what, std::string_view reason) {
    std::string line = fmt::format("{}: {}: {}", file_.string(), what, reason);
    if (reported_.insert(line).second) {
        scene_.warnings.push_back(std::move(line));
    }
}

void Import::attempt(std::string_view what, const std::function<void()>& carry) {
    try {
        carry();
    } catch (const Error& error) {
        report(what, fmt::format("left out: {}", error.what()));
    }
}

std::string Import::freshName(std::string_view wanted) {
    std::string stem(wanted);
    std::ranges::replace_if(
        stem, [](char c) { return c == '.' || c == ',' || c == ':' || c == '='; }, '_');
    if (stem.empty()) {
        return stem;
    }
    std::string name = stem;
    while (!nameUses_.emplace(name, 1).second) {
        name = fmt::format("{}_{}", stem, ++nameUses_[stem]);
    }
    return name;
}

JointId Import::addJoint(std::string_view what, const JointDef& def) {
    const JointId joint = world().add(def);
    if (std::holds_alternative<Weld>(def.kind) && !def.stiff) {
        report(what, "a soft weld gives at its anchor too, where the original only bends");
    }
    return joint;
}

void setSpring(JointDef& def, double frequency, double damping) {
    if (frequency > 0) {
        def.stiff = false;
        def.frequency = frequency;
        def.damping = damping;
    }
}

} // namespace fulcrum::formats
