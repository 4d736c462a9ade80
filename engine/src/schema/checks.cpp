#include "schema/table.hpp"

#include <fmt/core.h>

#include <set>

namespace fulcrum {

using namespace tables;

namespace {

// Whether a field is in range. These make no Value, since every added body passes through them.

template <class Type> bool fits(const Type& kept, const Range& range) {
    if constexpr (std::is_arithmetic_v<Type> && !std::is_same_v<Type, bool>) {
        return inRange(kept, range);
    } else {
        return true;
    }
}
bool fits(Vec2 kept, const Range& range) {
    return inRange(kept.x, range) && inRange(kept.y, range);
}
bool fits(const std::vector<Vec2>& kept, const Range& range) {
    return std::ranges::all_of(kept, [&](Vec2 point) { return fits(point, range); });
}
template <class Type> bool fits(const std::optional<Type>& kept, const Range& range) {
    return !kept || fits(*kept, range);
}

void checkFields(Owner owner) {
    for (const Entry& entry : tableOf(owner)) {
        if (entry.slot == nullptr || entry.field.type == ValueType::Flag) {
            continue;
        }
        const Slot slot = entry.slot(owner);
        if (!std::visit([&](const auto* kept) { return fits(*kept, entry.field.range); }, slot)) {
            try {
                checked(entry.field, load(slot));
            } catch (const Error& error) {
                throw Error(fmt::format("{} {}", entry.field.name, error.what()));
            }
        }
    }
}

template <class Def> void checkEach(const std::vector<Def>& list, std::string_view key) {
    for (std::size_t i = 0; i < list.size(); ++i) {
        try {
            checkFields(&list[i]);
        } catch (const Error& error) {
            throw Error(fmt::format("{}.{}.{}", key, i, error.what()));
        }
    }
}

void checkText(std::string_view name) {
    if (!isUtf8(name)) {
        throw Error("a name must be UTF-8 text");
    }
}

void checkName(std::string_view name) {
    checkText(name);
    if (const std::size_t at = name.find_first_of(".,:="); at != std::string_view::npos) {
        throw Error(fmt::format("a name may not hold \"{}\", which paths use", name[at]));
    }
    if (name == "world" || name == "scene") {
        throw Error(fmt::format("the name \"{}\" is reserved", name));
    }
}

void checkForceNames(const std::vector<NamedForce>& forces) {
    std::set<std::string_view> seen;
    for (const NamedForce& force : forces) {
        checkText(force.name);
        if (!force.name.empty() && !seen.insert(force.name).second) {
            throw Error("two of its forces are named " + cited(force.name));
        }
    }
}

template <class Kind> void checkKind(const Kind& kind) {
    if constexpr (requires { kind.min; }) {
        const double min = std::optional<double>(kind.min).value_or(-infinity);
        const double max = std::optional<double>(kind.max).value_or(infinity);
        if (min > max) {
            throw Error(fmt::format("min ({}) must not be above max ({})", numberText(min),
                                    numberText(max)));
        }
    }
    if constexpr (requires { kind.axis; }) {
        if (!std::isnormal(dot(kind.axis, kind.axis))) {
            throw Error(fmt::format("axis must have a direction, and [{}, {}] gives none",
                                    numberText(kind.axis.x), numberText(kind.axis.y)));
        }
    }
}

template <class Check>
void checkNamed(std::string_view what, std::string_view name, const Check& check) {
    try {
        check();
    } catch (const Error& error) {
        throw Error(name.empty() ? fmt::format("{}: {}", what, error.what())
                                 : fmt::format("{} {}: {}", what, cited(name), error.what()));
    }
}

} // namespace

void schema::validate(const WorldDef& def) {
    checkNamed("world", {}, [&] { checkFields(&def); });
}

void schema::validate(const BodyDef& def) {
    checkNamed("body", def.name, [&] {
        checkName(def.name);
        checkFields(&def);
        checkEach(def.shapes, "shapes");
        checkEach(def.forces, "forces");
        checkForceNames(def.forces);
    });
}

void schema::validate(const ShapeDef& def) {
    checkNamed("shape", {}, [&] { checkFields(&def); });
}

void schema::validate(const JointDef& def) {
    checkNamed("joint", def.name, [&] {
        checkName(def.name);
        checkFields(&def);
        if (def.anchor && !isFinite(*def.anchor)) {
            throw Error("anchor must be finite");
        }
        std::visit([](const auto& kind) { checkKind(kind); }, def.kind);
    });
}

} // namespace fulcrum
