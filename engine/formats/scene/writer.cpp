// Writes a scene with a line for each body and joint, so that a change is a small diff.
#include "common/json.hpp"

#include <fulcrum/scene_part.hpp>

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

namespace fulcrum::formats {
namespace {

void appendMember(std::string& members, std::string_view key, std::string_view value) {
    members += fmt::format("{}\"{}\": {}", members.empty() ? "" : ", ", key, value);
}

std::string braced(std::string_view members) { return fmt::format("{{{}}}", members); }

/// A top-level list or object, with a line for each item.
template <class Items, class Text>
std::string blockOf(const Items& items, const Text& textOf, std::string_view brackets = "[]") {
    const std::string lines = joined(items, textOf, ",\n    ");
    return lines.empty() ? std::string(brackets)
                         : fmt::format("{}\n    {}\n  {}", brackets[0], lines, brackets[1]);
}

std::string sectionText(const std::string& key, std::string_view text) {
    if (key == "fulcrum" || key == "world" || key == "bodies" || key == "joints") {
        throw Error(fmt::format("a section may not be named \"{}\"", key));
    }
    SceneLimits limits;
    --limits.depth; // the file's own object is one level more
    const JsonDocument document(text, "section " + cited(key), limits);
    const Json root = document.root();
    std::string whole = root.dump();
    constexpr std::size_t lineWidth = 80;
    if (whole.size() <= lineWidth || root.size() == 0) {
        return whole;
    }
    const bool keyed = root.is(JsonType::Object);
    const auto line = [&](Json item) {
        return (keyed ? jsonString(item.key()) + ": " : "") + item.dump();
    };
    return blockOf(root, line, keyed ? "{}" : "[]");
}

class SceneWriter {
public:
    /// `outside` is empty for a whole scene.
    SceneWriter(const World& world, Compound part, OutsideName outside)
        : world_(&world), bodies_(std::move(part.bodies)), joints_(std::move(part.joints)),
          outside_(std::move(outside)) {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            bodyPlaces_.emplace(bodies_[i].id(), i);
        }
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            jointPlaces_.emplace(joints_[i].id(), i);
        }
    }

    [[nodiscard]] std::string write(const Sections& sections) const {
        std::string out = fmt::format("{{\n  \"fulcrum\": {}", sceneFileVersion);
        const auto add = [&](std::string_view key, std::string_view value) {
            out += fmt::format(",\n  {}: ", jsonString(key));
            out += value;
        };
        if (const std::string settings = membersOf(&world_->def());
            !settings.empty() && !outside_) {
            add("world", braced(settings));
        }
        add("bodies", blockOf(bodies_, [&](BodyId body) { return bodyLine(body); }));
        add("joints", blockOf(joints_, [&](JointId joint) { return jointLine(joint); }));
        for (const auto& [key, text] : sections) {
            add(key, sectionText(key, text));
        }
        return out + "\n}\n";
    }

private:
    template <class Id>
    [[nodiscard]] std::string
    referenceTo(Id id, const std::unordered_map<std::uint64_t, std::size_t>& places) const {
        if (!places.contains(id.id())) {
            return jsonString(outside_(id));
        }
        const std::string& name = world_->name(id);
        return name.empty() ? std::to_string(places.at(id.id())) : jsonString(name);
    }

    [[nodiscard]] std::string valueText(const Field& field, const Value& value) const {
        if (const auto* text = std::get_if<std::string>(&value)) {
            return jsonString(*text);
        }
        if (const auto* body = std::get_if<BodyId>(&value)) {
            return *body == ground ? "\"world\"" : referenceTo(*body, bodyPlaces_);
        }
        if (const auto* joint = std::get_if<JointId>(&value)) {
            return referenceTo(*joint, jointPlaces_);
        }
        const auto* number = std::get_if<double>(&value);
        if (number != nullptr && field.type == ValueType::Colour) {
            return fmt::format("\"#{:06x}\"", static_cast<std::uint32_t>(*number));
        }
        return number != nullptr && std::isinf(*number) ? "null" : formatValue(*world_, value);
    }

    [[nodiscard]] std::string membersOf(Owner def) const {
        std::string members;
        for (const Entry& entry : tableOf(def)) {
            if (entry.slot == nullptr) {
                continue;
            }
            const Value value = load(entry.slot(def));
            if (value != entry.field.initial && value != Value{}) {
                appendMember(members, entry.field.name, valueText(entry.field, value));
            }
        }
        return members;
    }

    template <class Def>
    void appendList(std::string& members, std::string_view key, const std::vector<Def>& all) const {
        const std::string items =
            joined(all, [&](const Def& def) { return braced(membersOf(&def)); }, ",\n      ");
        if (!all.empty()) {
            appendMember(members, key,
                         all.size() > 1 ? fmt::format("[\n      {}\n    ]", items)
                                        : fmt::format("[{}]", items));
        }
    }

    [[nodiscard]] std::string bodyLine(BodyId body) const {
        BodyDef def = world_->def(body);
        validate(def); // a body that has stopped being finite would make a file that does not load
        def.awake = def.awake || def.type == BodyType::Static;
        std::string members = membersOf(&def);
        appendList(members, "forces", def.forces);
        appendList(members, "shapes", def.shapes);
        return braced(members);
    }

    /// Leaves out what loading would work out again.
    template <class Kind> void omitDerived(JointDef& def, Kind& kind) const {
        if constexpr (requires { kind.referenceAngle; }) {
            if (kind.referenceAngle == 0.0 && !outside_ &&
                world_->state(def.bodyA).angle == world_->state(def.bodyB).angle) {
                kind.referenceAngle.reset();
            }
        }
        if constexpr (std::is_same_v<Kind, Gear>) {
            def.bodyA = ground;
            def.bodyB = {};
        }
    }

    [[nodiscard]] std::string jointLine(JointId joint) const {
        JointDef def = world_->def(joint);
        def.active = def.active && !world_->state(joint).removed;
        std::visit([&](auto& kind) { omitDerived(def, kind); }, def.kind);
        std::optional<double> rodLength;
        if (auto* rod = std::get_if<Distance>(&def.kind); rod != nullptr && rod->min == rod->max) {
            rodLength = std::exchange(*rod, {}).max;
        }
        std::string members = membersOf(&def);
        if (rodLength) {
            appendMember(members, "length", numberText(*rodLength));
        }
        if (const auto* custom = std::get_if<Custom>(&def.kind)) {
            const auto member = [](const Custom::Value& each) {
                return jsonString(each.name) + ": " + numberText(each.value);
            };
            appendMember(members, "values", braced(joined(custom->values, member)));
        }
        return braced(members);
    }

    const World* world_;
    std::vector<BodyId> bodies_;
    std::vector<JointId> joints_;
    OutsideName outside_;
    std::unordered_map<std::uint64_t, std::size_t> bodyPlaces_;
    std::unordered_map<std::uint64_t, std::size_t> jointPlaces_;
};

} // namespace
} // namespace fulcrum::formats

namespace fulcrum {

std::string sceneText(const World& world, const Sections& sections) {
    return formats::SceneWriter(world, {world.bodies(), schema::savedJoints(world)}, {})
        .write(sections);
}

std::string partText(const World& world, const Compound& part, const OutsideName& outside) {
    const OutsideName plain = [&](const Subject& subject) { return subjectText(world, subject); };
    return formats::SceneWriter(world, part, outside ? outside : plain).write({});
}

} // namespace fulcrum
