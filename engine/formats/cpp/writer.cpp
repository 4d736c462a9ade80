// C++ for Fulcrum's own API. It is written from the property tables, so it has every field.
#include "cpp/writer.hpp"

namespace fulcrum::formats {
namespace {

std::string exactLiteral(double number) {
    if (std::isinf(number)) {
        return number > 0 ? "infinity" : "-infinity";
    }
    // Without a point or an exponent, a long one would be an integer that narrows.
    const std::string text = numberText(number);
    return std::abs(number) >= 1e15 && text.find_first_of(".e") == std::string::npos ? text + ".0"
                                                                                     : text;
}

std::string exactPoint(Vec2 point) {
    return fmt::format("{{{}, {}}}", exactLiteral(point.x), exactLiteral(point.y));
}

/// `{a, b}` on one line if it is short, and else a line for each.
std::string initialiser(std::string_view type, const std::vector<std::string>& items) {
    constexpr std::size_t longestLine = 72;
    const std::string flat = joined(items);
    if (flat.size() <= longestLine && flat.find('\n') == std::string::npos) {
        return fmt::format("{}{{{}}}", type, flat);
    }
    Code code;
    code.open();
    for (const std::string& item : items) {
        code.line("{},", item);
    }
    return fmt::format("{}{}}}", type, code.text());
}

/// Designated initialisers must be in the order of declaration, which is that of the addresses.
using Members = std::map<const void*, std::string>;

std::vector<std::string> inDeclaredOrder(const Members& members) {
    std::vector<std::string> items;
    items.reserve(members.size());
    for (const auto& [address, text] : members) {
        items.push_back(text);
    }
    return items;
}

class FulcrumWriter {
public:
    explicit FulcrumWriter(Job& job) : job_(&job) {}

    std::string write() {
        if (job_->whole()) {
            openFunction();
        }
        for (const BodyId body : job_->bodies()) {
            add("BodyId", body, bodyText(body));
        }
        for (const JointId joint : job_->joints()) {
            add("JointId", joint, jointText(joint));
        }
        if (job_->whole()) {
            code_.line("return scene;");
            code_.close();
        }
        return job_->preamble(job_->whole()
                                  ? "Call buildScene on an empty world."
                                  : "It needs `using namespace fulcrum` and a World `world`.") +
               code_.text();
    }

private:
    void openFunction() {
        code_.put("#pragma once\n\n#include <fulcrum/fulcrum.hpp>\n\n");
        code_.open("struct Scene");
        for (const BodyId body : job_->bodies()) {
            code_.line("fulcrum::BodyId {};", job_->identifier(body));
        }
        for (const JointId joint : job_->joints()) {
            code_.line("fulcrum::JointId {};", job_->identifier(joint));
        }
        code_.close(";");
        code_.blank();
        code_.open("inline Scene buildScene(fulcrum::World& world)");
        code_.line("using namespace fulcrum;");
        code_.line("world.set({});",
                   initialiser("WorldDef", inDeclaredOrder(membersOf(&job_->world().def()))));
        code_.line("Scene scene;");
    }

    template <class Id> void add(std::string_view type, Id id, const std::string& def) {
        code_.line("{}{} = world.add({});",
                   job_->whole() ? "" : fmt::format("[[maybe_unused]] const {} ", type),
                   job_->variable(id), def);
    }

    [[nodiscard]] std::string literal(const Field& field, Slot slot, const Value& value) const {
        if (const auto* number = std::get_if<double>(&value)) {
            return field.type == ValueType::Bits || field.type == ValueType::Colour
                       ? fmt::format("0x{:X}U", static_cast<std::uint32_t>(*number))
                       : exactLiteral(*number);
        }
        if (const auto* point = std::get_if<Vec2>(&value)) {
            return (std::holds_alternative<Vec2*>(slot) ? "" : "Vec2") + exactPoint(*point);
        }
        if (const auto* points = std::get_if<std::vector<Vec2>>(&value)) {
            std::vector<std::string> items;
            std::ranges::transform(*points, std::back_inserter(items), exactPoint);
            return initialiser("", items);
        }
        if (const auto* text = std::get_if<std::string>(&value)) {
            return textLiteral(slot, *text);
        }
        if (const auto* body = std::get_if<BodyId>(&value)) {
            return bodyVariable(*body);
        }
        if (const auto* joint = std::get_if<JointId>(&value)) {
            return job_->variable(*joint);
        }
        return std::get<bool>(value) ? "true" : "false";
    }

    static std::string textLiteral(Slot slot, const std::string& text) {
        if (std::holds_alternative<BodyType*>(slot)) {
            return "BodyType::" + capitalised(text);
        }
        if (std::holds_alternative<JointSolver*>(slot)) {
            return "JointSolver::" + capitalised(text);
        }
        if (std::holds_alternative<Mixing*>(slot)) {
            return "Mixing::" + capitalised(text);
        }
        return text.find('\0') == std::string::npos
                   ? stringLiteral(text)
                   : fmt::format("std::string({}, {})", stringLiteral(text), text.size());
    }

    [[nodiscard]] std::string bodyVariable(BodyId body) const {
        return body == ground ? "ground" : job_->variable(body);
    }

    /// Those that differ from their defaults, less a shape's geometry or a joint's kind itself.
    [[nodiscard]] Members membersOf(Owner def) const {
        Members members;
        for (const Entry& entry : tableOf(def)) {
            if (entry.slot == nullptr) {
                continue;
            }
            const Slot slot = entry.slot(def);
            if (std::holds_alternative<Geometry*>(slot) ||
                std::holds_alternative<JointKind*>(slot)) {
                continue;
            }
            const Value value = load(slot);
            if (value != entry.field.initial && value != Value{} && value != Value{BodyId{}}) {
                members[std::visit([](const auto* at) -> const void* { return at; }, slot)] =
                    fmt::format(".{} = {}", entry.field.name, literal(entry.field, slot, value));
            }
        }
        return members;
    }

    /// Gathers the members that lie within a variant into one initialiser of its alternative.
    template <class Variant>
    static void nest(Members& members, const Variant& variant, std::string_view name,
                     std::string_view type) {
        const auto first = members.lower_bound(&variant);
        const auto last = members.lower_bound(std::next(&variant));
        const std::string text = initialiser(type, inDeclaredOrder(Members(first, last)));
        members.erase(first, last);
        members[&variant] = fmt::format(".{} = {}", name, text);
    }

    [[nodiscard]] std::string bodyText(BodyId body) const {
        const BodyDef def = job_->world().def(body);
        Members members = membersOf(&def);
        std::vector<std::string> items;
        items.reserve(def.forces.size() + def.shapes.size());
        for (const NamedForce& force : def.forces) {
            items.push_back(initialiser("NamedForce", inDeclaredOrder(membersOf(&force))));
        }
        if (!items.empty()) {
            members[&def.forces] = ".forces = " + initialiser("", items);
        }
        items.clear();
        for (const ShapeDef& shape : def.shapes) {
            Members own = membersOf(&shape);
            nest(own, shape.geometry, "geometry",
                 capitalised(geometryNames()[shape.geometry.index()]));
            items.push_back(initialiser("ShapeDef", inDeclaredOrder(own)));
        }
        if (!items.empty()) {
            members[&def.shapes] = ".shapes = " + initialiser("", items);
        }
        return initialiser("BodyDef", inDeclaredOrder(members));
    }

    std::string jointText(JointId joint) {
        JointDef def = job_->world().def(joint);
        def.active = def.active && !job_->world().state(joint).removed;
        if (std::holds_alternative<Gear>(def.kind)) {
            def.bodyA = ground;
            def.bodyB = {};
        }
        Members members = membersOf(&def);
        const auto* custom = std::get_if<Custom>(&def.kind);
        if (custom != nullptr) {
            std::vector<std::string> values;
            values.reserve(custom->values.size());
            for (const Custom::Value& value : custom->values) {
                values.push_back(fmt::format("{{{}, {}}}", stringLiteral(value.name),
                                             exactLiteral(value.value)));
            }
            members[&custom->kind] = ".kind = " + stringLiteral(custom->kind);
            members[&custom->values] = ".values = " + initialiser("", values);
            job_->note(joint, "its kind is code of your own; put it in world.customKinds() first");
        }
        nest(members, def.kind, "kind", capitalised(std::string(kindName(def.kind))));
        return initialiser("JointDef", inDeclaredOrder(members));
    }

    Job* job_;
    Code code_;
};

} // namespace

std::string fulcrumCode(Job& job) { return FulcrumWriter(job).write(); }

} // namespace fulcrum::formats
