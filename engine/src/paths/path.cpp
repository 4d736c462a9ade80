// Paths: from text to a subject and a field, and back.
#include "paths/subject.hpp"

#include <fmt/core.h>

namespace fulcrum {

using namespace paths;

namespace {

template <class Id> std::optional<Id> atPlace(const std::vector<Id>& all, std::string_view text) {
    const auto place = numberFrom<std::uint32_t>(text.substr(text.find('#') + 1));
    return place && *place < all.size() ? std::optional(all[*place]) : std::nullopt;
}

template <class Id> std::string placeText(const std::vector<Id>& all, Id id, std::string_view of) {
    return fmt::format("{}#{}", of, std::ranges::find(all, id) - all.begin());
}

std::string bodyText(const World& world, BodyId body) {
    if (body == ground) {
        return "world";
    }
    return world.name(body).empty() ? placeText(world.bodies(), body, "body") : world.name(body);
}

/// Takes the text up to the next dot off the front.
std::string_view takePart(std::string_view& text) {
    const std::size_t dot = std::min(text.find('.'), text.size());
    const std::string_view part = text.substr(0, dot);
    text.remove_prefix(std::min(dot + 1, text.size()));
    return part;
}

std::uint32_t takeIndex(std::string_view& text, std::size_t count, std::string_view list) {
    const std::string_view part = takePart(text);
    const auto index = numberFrom<std::uint32_t>(part);
    if (!index || *index >= count) {
        throw Error(fmt::format("the body has no {} {}: it has {}, numbered from 0", list,
                                cited(part), count));
    }
    return *index;
}

/// A path with no field yet.
Path takeSubject(const World& world, std::string_view& text) {
    const std::string_view name = takePart(text);
    if (name == "world") {
        return {.subject = WholeWorld{}};
    }
    if (const auto joint = world.findJoint(name); joint && !name.empty()) {
        return {.subject = *joint};
    }
    if (const auto body = bodyCalled(world, name)) {
        if (text.starts_with("shapes.")) {
            takePart(text);
            return {.subject =
                        ShapeId{*body, takeIndex(text, world.shapes(*body).size(), "shape")}};
        }
        if (text.starts_with("forces.")) {
            takePart(text);
            return {.subject =
                        ForceId{*body, takeIndex(text, world.def(*body).forces.size(), "force")}};
        }
        return {.subject = *body};
    }
    if (const auto joint = jointCalled(world, name)) {
        return {.subject = *joint};
    }
    throw Error(fmt::format("no body or joint is named {}{}", cited(name),
                            suggestion(name, allNames(world))));
}

void appendNames(std::vector<std::string>& names, const Table& table) {
    for (const Entry& entry : table) {
        names.push_back(entry.field.name);
    }
}

std::string unknownField(const World& world, const Path& path) {
    std::vector<std::string> names;
    appendNames(names, subjectTable(world, path.subject));
    std::string what = "it";
    if (const auto* body = std::get_if<BodyId>(&path.subject)) {
        what = "the body";
        if (const auto shapes = world.shapes(*body); !shapes.empty()) {
            appendNames(names, tableOf(&shapes.front()));
        }
    } else if (const auto* joint = std::get_if<JointId>(&path.subject)) {
        what = fmt::format("this {} joint", jointKindText(world.def(*joint).kind));
    } else if (const auto* shape = std::get_if<ShapeId>(&path.subject)) {
        what = "this " + geometryNames()[world.shape(*shape).geometry.index()];
    } else if (std::holds_alternative<WholeWorld>(path.subject)) {
        what = "the world";
    }
    for (const CustomKind::Parameter& parameter : parametersOf(world, path.subject)) {
        names.push_back(parameter.name);
    }
    return fmt::format("{} has no field {}{}", what, cited(path.field),
                       suggestion(path.field, names));
}

std::optional<Found> findField(const World& world, const Subject& subject, std::string_view name) {
    if (const Entry* entry = findEntry(subjectTable(world, subject), name)) {
        return Found{.subject = subject, .entry = entry};
    }
    if (const auto* body = std::get_if<BodyId>(&subject)) {
        const auto shapes = world.shapes(*body);
        for (std::uint32_t i = 0; i < shapes.size(); ++i) {
            if (const Entry* entry = findEntry(tableOf(&shapes[i]), name)) {
                return Found{.subject = ShapeId{*body, i}, .entry = entry};
            }
        }
    }
    if (name.starts_with(valuesPrefix)) {
        name.remove_prefix(valuesPrefix.size());
    }
    for (const CustomKind::Parameter& parameter : parametersOf(world, subject)) {
        if (parameter.name == name) {
            return Found{.subject = subject, .parameter = &parameter};
        }
    }
    return std::nullopt;
}

bool hasComponent(const Found& found, Component component) {
    return component == Component::Whole ||
           (found.entry != nullptr && found.entry->field.type == ValueType::Vector);
}

} // namespace

std::vector<JointId> schema::savedJoints(const World& world) {
    std::vector<JointId> joints = world.joints();
    std::ranges::copy(world.removedJoints(), std::back_inserter(joints));
    return joints;
}

std::optional<BodyId> schema::bodyCalled(const World& world, std::string_view text) {
    if (text == "world") {
        return ground;
    }
    if (const auto body = world.findBody(text); body && !text.empty()) {
        return body;
    }
    return text.starts_with("body#") ? atPlace(world.bodies(), text) : std::nullopt;
}

std::optional<JointId> schema::jointCalled(const World& world, std::string_view text) {
    if (const auto joint = world.findJoint(text); joint && !text.empty()) {
        return joint;
    }
    return text.starts_with("joint#") ? atPlace(savedJoints(world), text) : std::nullopt;
}

std::vector<std::string> schema::allNames(const World& world) {
    std::vector<std::string> names{"world"};
    for (const BodyId body : world.bodies()) {
        names.push_back(world.name(body));
    }
    for (const JointId joint : savedJoints(world)) {
        names.push_back(world.name(joint));
    }
    return names;
}

const Table& paths::subjectTable(const World& world, const Subject& subject) {
    if (const auto* shape = std::get_if<ShapeId>(&subject)) {
        return tableOf(&world.shape(*shape));
    }
    if (const auto* joint = std::get_if<JointId>(&subject)) {
        return tableOf(&world.def(*joint));
    }
    if (std::holds_alternative<BodyId>(subject)) {
        return bodyTable();
    }
    return std::holds_alternative<ForceId>(subject) ? forceTable() : worldTable();
}

std::span<const CustomKind::Parameter> paths::parametersOf(const World& world,
                                                           const Subject& subject) {
    const auto* joint = std::get_if<JointId>(&subject);
    const auto* custom = joint == nullptr ? nullptr : std::get_if<Custom>(&world.def(*joint).kind);
    if (custom == nullptr) {
        return {};
    }
    const auto kind = world.customKinds()->find(custom->kind);
    if (kind == world.customKinds()->end()) {
        return {};
    }
    return kind->second.parameters;
}

Found paths::locate(const World& world, const Path& path) {
    if (!exists(world, path.subject)) {
        throw Error(fmt::format("the owner of {} no longer exists", cited(path.field)));
    }
    const auto found = findField(world, path.subject, path.field);
    if (!found) {
        throw Error(unknownField(world, path));
    }
    if (!hasComponent(*found, path.component)) {
        throw Error(fmt::format("{} is not a vector, and has no x or y", path.field));
    }
    return *found;
}

Path parsePath(const World& world, std::string_view text) {
    try {
        std::string_view rest = text;
        Path path = takeSubject(world, rest);
        if (rest.empty()) {
            throw Error("a path is NAME.field, and this one has no field");
        }
        if ((rest.ends_with(".x") || rest.ends_with(".y")) &&
            !findField(world, path.subject, rest)) {
            path.component = rest.back() == 'x' ? Component::X : Component::Y;
            rest.remove_suffix(2);
        }
        path.field = rest;
        locate(world, path);
        return path;
    } catch (const Error& error) {
        throw Error(fmt::format("path {}: {}", cited(text), error.what()));
    }
}

std::string subjectText(const World& world, const Subject& subject) {
    if (const auto* body = std::get_if<BodyId>(&subject)) {
        return bodyText(world, *body);
    }
    if (const auto* shape = std::get_if<ShapeId>(&subject)) {
        return fmt::format("{}.shapes.{}", bodyText(world, shape->body), shape->index);
    }
    if (const auto* force = std::get_if<ForceId>(&subject)) {
        return fmt::format("{}.forces.{}", bodyText(world, force->body), force->index);
    }
    if (const auto* joint = std::get_if<JointId>(&subject)) {
        const std::string& name = world.name(*joint);
        return name.empty() ? placeText(savedJoints(world), *joint, "joint") : name;
    }
    return "world";
}

std::string pathText(const World& world, const Path& path) {
    constexpr std::array suffixes{"", ".x", ".y"};
    return fmt::format("{}.{}{}", subjectText(world, path.subject), path.field,
                       suffixes.at(static_cast<std::size_t>(path.component)));
}

bool exists(const World& world, const Subject& subject) {
    if (const auto* body = std::get_if<BodyId>(&subject)) {
        return world.contains(*body);
    }
    if (const auto* shape = std::get_if<ShapeId>(&subject)) {
        return world.contains(shape->body) && shape->index < world.shapes(shape->body).size();
    }
    if (const auto* force = std::get_if<ForceId>(&subject)) {
        return world.contains(force->body) && force->index < world.def(force->body).forces.size();
    }
    const auto* joint = std::get_if<JointId>(&subject);
    return joint == nullptr || world.contains(*joint);
}

bool exists(const World& world, const Path& path) {
    if (!exists(world, path.subject)) {
        return false;
    }
    const auto found = findField(world, path.subject, path.field);
    return found && hasComponent(*found, path.component);
}

} // namespace fulcrum
