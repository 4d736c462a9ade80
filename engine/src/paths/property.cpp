// Reading, writing and describing what a path leads to.
#include "paths/subject.hpp"

#include <fmt/core.h>

#include <set>

namespace fulcrum {

using namespace paths;

namespace {

/// A subject's def. A world keeps no BodyDef, so `spare` holds one for a body or a named force.
Owner ownerOf(const World& world, const Subject& subject, BodyDef& spare) {
    if (const auto* body = std::get_if<BodyId>(&subject)) {
        spare = world.def(*body);
        return &spare;
    }
    if (const auto* force = std::get_if<ForceId>(&subject)) {
        spare = world.def(force->body);
        return &spare.forces.at(force->index);
    }
    if (const auto* shape = std::get_if<ShapeId>(&subject)) {
        return &world.shape(*shape);
    }
    if (const auto* joint = std::get_if<JointId>(&subject)) {
        return &world.def(*joint);
    }
    return &world.def();
}

/// A gear is measured as its first joint is, and the table lists it as if that were a pivot.
bool isRackFirst(const World& world, const Subject& subject) {
    const auto* joint = std::get_if<JointId>(&subject);
    const auto* gear = joint == nullptr ? nullptr : std::get_if<Gear>(&world.def(*joint).kind);
    return gear != nullptr && world.contains(gear->jointA) &&
           std::holds_alternative<Prismatic>(world.def(gear->jointA).kind);
}

void makeLinear(Field& field) {
    if (field.dimension == Dimension::Angle) {
        field.dimension = Dimension::Length;
        field.mirrored = false;
    } else if (field.dimension == Dimension::TurningStiffness) {
        field.dimension = Dimension::Stiffness;
    } else if (field.dimension == Dimension::Inertia) {
        field.dimension = Dimension::Mass;
    } else if (field.name == "maxForce") {
        field.dimension = Dimension::Force;
    }
    field.unit = unitOf(field.dimension);
}

Field fieldOf(const World& world, const Found& found) {
    if (found.entry == nullptr) {
        Field field = parameterField(*found.parameter);
        if (findEntry(subjectTable(world, found.subject), field.name) != nullptr) {
            field.name.insert(0, valuesPrefix);
        }
        return field;
    }
    Field field = found.entry->field;
    if (field.name == "kind" && std::holds_alternative<JointId>(found.subject)) {
        field.choices = kindChoices(world);
    }
    if (isRackFirst(world, found.subject)) {
        makeLinear(field);
    }
    return field;
}

Value valueOf(const World& world, const Found& found) {
    if (found.entry == nullptr) {
        const auto& custom = std::get<Custom>(world.def(std::get<JointId>(found.subject)).kind);
        const auto kept =
            std::ranges::find(custom.values, found.parameter->name, &Custom::Value::name);
        return kept == custom.values.end() ? found.parameter->value : kept->value;
    }
    if (found.entry->reader != nullptr) {
        return found.entry->reader(world, found.subject);
    }
    BodyDef spare;
    return load(found.entry->slot(ownerOf(world, found.subject, spare)));
}

Value componentOf(Value value, Component component) {
    const Vec2* vector = std::get_if<Vec2>(&value);
    if (vector == nullptr || component == Component::Whole) {
        return value;
    }
    return component == Component::X ? vector->x : vector->y;
}

/// The whole field's value once `given` has replaced the component.
Value merged(const Value& old, Component component, const Value& given) {
    if (component == Component::Whole) {
        return given;
    }
    Vec2 vector = std::holds_alternative<Vec2>(old) ? std::get<Vec2>(old) : Vec2{};
    (component == Component::X ? vector.x : vector.y) = std::get<double>(given);
    return vector;
}

template <class Def> void storeField(Def& def, const Path& path, const Value& value) {
    if (const Entry* entry = findEntry(tableOf(&def), path.field)) {
        const Slot slot = entry->slot(&def);
        store(slot, merged(load(slot), path.component, value));
    }
}

void storeParameter(JointDef& def, const std::string& name, double number) {
    auto& values = std::get<Custom>(def.kind).values;
    std::erase_if(values, [&](const Custom::Value& kept) { return kept.name == name; });
    values.push_back({.name = name, .value = number});
}

void writeStored(World& world, const Path& path, const Found& found, const Value& value) {
    if (const auto* body = std::get_if<BodyId>(&path.subject)) {
        world.edit(*body, [&](BodyDef& def) {
            if (std::holds_alternative<BodyId>(found.subject)) {
                storeField(def, path, value);
                return;
            }
            for (ShapeDef& shape : def.shapes) {
                storeField(shape, path, value);
            }
        });
    } else if (const auto* shape = std::get_if<ShapeId>(&path.subject)) {
        world.edit(shape->body,
                   [&](BodyDef& def) { storeField(def.shapes.at(shape->index), path, value); });
    } else if (const auto* force = std::get_if<ForceId>(&path.subject)) {
        world.edit(force->body,
                   [&](BodyDef& def) { storeField(def.forces.at(force->index), path, value); });
    } else if (const auto* joint = std::get_if<JointId>(&path.subject)) {
        world.edit(*joint, [&](JointDef& def) {
            if (found.entry == nullptr) {
                storeParameter(def, found.parameter->name, std::get<double>(value));
            } else {
                storeField(def, path, value);
            }
        });
    } else {
        WorldDef def = world.def();
        storeField(def, path, value);
        world.set(def);
    }
}

/// A shape's field on a body is set on all its shapes, and is idle only if it is on each.
std::string_view whyAllIdle(const World& world, const Path& path) {
    const auto* body = std::get_if<BodyId>(&path.subject);
    if (body != nullptr && std::holds_alternative<ShapeId>(locate(world, path).subject)) {
        for (std::uint32_t i = 0; i < world.shapes(*body).size(); ++i) {
            const Path own{ShapeId{*body, i}, path.field};
            if (exists(world, own) && whyIdle(world, own).empty()) {
                return {};
            }
        }
    }
    return whyIdle(world, path);
}

/// Names each field once, on the first thing that has it.
std::string idleLine(const World& world, const std::set<std::pair<Subject, std::string>>& idle,
                     std::string_view reason) {
    std::set<std::string_view> fields;
    std::string line;
    for (const auto& [subject, field] : idle) {
        if (fields.insert(field).second) {
            line += (line.empty() ? "" : ", ") + pathText(world, {subject, field});
        }
    }
    if (idle.size() > fields.size()) {
        line += fmt::format(" and {} more", idle.size() - fields.size());
    }
    return fmt::format("{} {} no effect. {}", line, idle.size() == 1 ? "has" : "have", reason);
}

} // namespace

// A shape's density is the one field whose effect depends on more than its own def.
std::string_view schema::idleReason(const World& world, const Subject& subject, const Entry& entry,
                                    Owner def) {
    const std::string_view own = entry.idle != nullptr ? entry.idle(def) : std::string_view{};
    const auto* shape = std::get_if<ShapeId>(&subject);
    if (!own.empty() || shape == nullptr || entry.field.name != "density") {
        return own;
    }
    if (world.state(shape->body).type != BodyType::Dynamic) {
        return "Only a dynamic body has mass and feels forces.";
    }
    return world.shapes(shape->body).size() == 1 && world.def(shape->body).mass
               ? "The body's mass is given."
               : "";
}

std::vector<std::string> schema::kindChoices(const World& world) {
    std::vector<std::string> choices = jointKindNames();
    for (const auto& [name, kind] : *world.customKinds()) {
        choices.push_back(jointKindText(Custom{.kind = name}));
    }
    return choices;
}

Field schema::parameterField(const CustomKind::Parameter& parameter) {
    const double reach = parameter.value == 0 ? 10 : 4 * std::abs(parameter.value);
    const bool bounded = std::isfinite(parameter.min) && std::isfinite(parameter.max);
    Field field{.name = parameter.name,
                .unit = parameter.unit,
                .range = {.min = parameter.min, .max = parameter.max},
                .slider = {.min = bounded ? parameter.min : std::max(parameter.min, -reach),
                           .max = bounded ? parameter.max : std::min(parameter.max, reach)},
                .help = parameter.help,
                .group = "Custom",
                .initial = parameter.value};
    for (const Dimension known :
         {Dimension::Length, Dimension::Speed, Dimension::Angle, Dimension::Spin}) {
        if (parameter.unit == unitOf(known)) {
            field.dimension = known;
        }
    }
    return field;
}

Field describe(const World& world, const Path& path) {
    Field field = fieldOf(world, locate(world, path));
    if (path.component != Component::Whole) {
        field.type = ValueType::Number;
        field.initial = componentOf(field.initial, path.component);
        field.mirrored = field.mirrored && path.component == Component::Y;
        field.optional = false;
    }
    return field;
}

std::string_view whyIdle(const World& world, const Path& path) {
    const Found found = locate(world, path);
    if (found.entry == nullptr || found.entry->idle == nullptr) {
        return {};
    }
    BodyDef spare;
    return idleReason(world, found.subject, *found.entry, ownerOf(world, found.subject, spare));
}

std::vector<std::string> idleWarnings(const World& world, std::span<const Path> given) {
    std::map<std::string_view, std::set<std::pair<Subject, std::string>>> byReason;
    for (const Path& path : given) {
        if (const auto reason = exists(world, path) ? whyAllIdle(world, path) : "";
            !reason.empty()) {
            byReason[reason].emplace(path.subject, path.field);
        }
    }
    std::vector<std::string> lines;
    lines.reserve(byReason.size());
    for (const auto& [reason, idle] : byReason) {
        lines.push_back(idleLine(world, idle, reason));
    }
    return lines;
}

Value read(const World& world, const Path& path) {
    return componentOf(valueOf(world, locate(world, path)), path.component);
}

double readNumber(const World& world, const Path& path) {
    const Value value = read(world, path);
    if (const double* number = std::get_if<double>(&value)) {
        return *number;
    }
    if (const bool* flag = std::get_if<bool>(&value)) {
        return *flag ? 1 : 0;
    }
    const Field field = describe(world, path);
    if (field.type == ValueType::Choice) {
        const auto found = std::ranges::find(field.choices, std::get<std::string>(value));
        return static_cast<double>(found - field.choices.begin());
    }
    if (field.type == ValueType::Vector) {
        // The one vector that is also written as one number is read as one: S = sqrt(x y).
        if (field.dimension == Dimension::Resolution) {
            return std::sqrt(std::get<Vec2>(value).x * std::get<Vec2>(value).y);
        }
        throw Error(fmt::format("{} is a vector: add .x or .y", pathText(world, path)));
    }
    if (std::holds_alternative<Unset>(value)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    throw Error(fmt::format("{} is not a number", pathText(world, path)));
}

void write(World& world, const Path& path, const Value& value) {
    const Found found = locate(world, path);
    const Field field = describe(world, path);
    Value accepted;
    try {
        if (field.access == Access::Reading) {
            throw Error("is read-only");
        }
        accepted = checked(field, value);
    } catch (const Error& error) {
        throw Error(fmt::format("{} {}", pathText(world, path), error.what()));
    }
    if (field.access == Access::Shortcut) {
        found.entry->writer(world, found.subject,
                            merged(valueOf(world, found), path.component, accepted));
    } else {
        writeStored(world, path, found, accepted);
    }
}

std::vector<Property> properties(const World& world, const Subject& subject) {
    if (!exists(world, subject)) {
        throw Error("what was asked for no longer exists");
    }
    BodyDef spare;
    const Owner owner = ownerOf(world, subject, spare);
    std::vector<Property> all;
    for (const Entry& entry : tableOf(owner)) {
        all.push_back({.field = fieldOf(world, {.subject = subject, .entry = &entry}),
                       .value = entry.reader != nullptr ? entry.reader(world, subject)
                                                        : load(entry.slot(owner)),
                       .idle = idleReason(world, subject, entry, owner)});
    }
    auto place = std::ranges::find_if(
        all, [](const Property& property) { return property.field.group == "Custom"; });
    for (const CustomKind::Parameter& parameter : parametersOf(world, subject)) {
        const Found found{.subject = subject, .parameter = &parameter};
        place = std::next(
            all.insert(place, {.field = fieldOf(world, found), .value = valueOf(world, found)}));
    }
    return all;
}

} // namespace fulcrum
