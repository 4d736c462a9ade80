// The notation in which the tables are written.
#pragma once

#include "schema/table.hpp"

#include <type_traits>

namespace fulcrum::tables {

inline constexpr Range positive{.min = 0, .aboveMin = true};
inline constexpr Range notNegative{.min = 0};
inline constexpr Range upperBound{.min = 0, .open = infinity};

template <class Part, class Variant> inline constexpr bool isAlternative = false;
template <class Part, class... All>
inline constexpr bool isAlternative<Part, std::variant<All...>> =
    (std::is_same_v<Part, All> || ...);

/// A def itself, or its geometry or kind.
template <class Part> const Part& partOf(Owner owner) {
    if constexpr (isAlternative<Part, Geometry>) {
        return std::get<Part>(as<ShapeDef>(owner).geometry);
    } else if constexpr (isAlternative<Part, JointKind>) {
        return std::get<Part>(as<JointDef>(owner).kind);
    } else {
        return as<Part>(owner);
    }
}

template <class Part, class Type> Slot slotOf(Owner owner, Type Part::* member) {
    // One accessor serves reading and writing. Only those who own a def store through its slots.
    return const_cast<Type*>(&(partOf<Part>(owner).*member));
}

/// Adds entries to a table. The calls that follow an entry refine it.
class TableBuilder {
public:
    /// Types and defaults are taken from `defaults`, so that they stand in the def alone.
    explicit TableBuilder(Owner defaults) : defaults_(defaults) {}

    void group(std::string_view heading) { group_ = heading; }

    template <auto Member>
    TableBuilder& stored(std::string_view name, Dimension dimension, std::string_view help) {
        return addStored(name, dimension, help, [](Owner owner) { return slotOf(owner, Member); });
    }
    template <auto Member> TableBuilder& stored(std::string_view name, std::string_view help) {
        return stored<Member>(name, Dimension::None, help);
    }
    TableBuilder& reading(std::string_view name, Dimension dimension, std::string_view help,
                          Reader reader);
    TableBuilder& shortcut(std::string_view name, Dimension dimension, std::string_view help,
                           Reader reader, Writer writer);

    TableBuilder& type(ValueType type);
    TableBuilder& choices(const std::vector<std::string>& names);
    TableBuilder& range(Range range);
    TableBuilder& slider(double min, double max) { return set(last().slider, {min, max}); }
    TableBuilder& logSlider(double min, double max) { return set(last().slider, {min, max, true}); }
    TableBuilder& initial(Value value) { return set(last().initial, std::move(value)); }
    TableBuilder& mirrored() { return set(last().mirrored, true); }
    TableBuilder& required() { return set(table_.back().required, true).initial(Unset{}); }
    TableBuilder& idle(Idle why) { return set(table_.back().idle, why); }
    TableBuilder& readBy(Reader reader) { return set(table_.back().reader, reader); }

    /// The readings come last, in a group of their own.
    [[nodiscard]] Table finish();

private:
    Entry& add(std::string_view name, Dimension dimension, std::string_view help);
    TableBuilder& addStored(std::string_view name, Dimension dimension, std::string_view help,
                            Slot (*slot)(Owner));
    Field& last() { return table_.back().field; }
    template <class Type> TableBuilder& set(Type& member, Type value) {
        member = std::move(value);
        return *this;
    }

    Owner defaults_;
    std::string_view group_;
    Table table_;
};

/// The table that `parts` fill, in turn.
template <class Def, class... Parts> Table tableFrom(const Def& defaults, const Parts&... parts) {
    TableBuilder t(&defaults);
    (parts(t), ...);
    return t.finish();
}

/// The alternative at `index`, with its defaults.
template <class Variant, std::size_t First = 0> Variant alternativeAt(std::size_t index) {
    if constexpr (First + 1 < std::variant_size_v<Variant>) {
        if (index != First) {
            return alternativeAt<Variant, First + 1>(index);
        }
    }
    return Variant(std::in_place_index<First>);
}

/// One for each alternative, made from its index.
template <class Variant> auto tablesFor(Table (*make)(std::size_t index)) {
    std::array<Table, std::variant_size_v<Variant>> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = make(i);
    }
    return all;
}

constexpr std::string_view reasonIf(bool idle, std::string_view reason) {
    return idle ? reason : std::string_view{};
}

} // namespace fulcrum::tables
