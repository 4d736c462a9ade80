#include "schema/table_builder.hpp"

namespace fulcrum::tables {
namespace {

template <class... Types> bool slotIs(Slot slot) {
    return (std::holds_alternative<Types*>(slot) || ...);
}

ValueType typeOfSlot(Slot slot) {
    if (slotIs<bool>(slot)) {
        return ValueType::Flag;
    }
    if (slotIs<int>(slot)) {
        return ValueType::Integer;
    }
    if (slotIs<Vec2, std::optional<Vec2>>(slot)) {
        return ValueType::Vector;
    }
    if (slotIs<std::vector<Vec2>>(slot)) {
        return ValueType::Points;
    }
    if (slotIs<std::string>(slot)) {
        return ValueType::Text;
    }
    if (slotIs<BodyId>(slot)) {
        return ValueType::Body;
    }
    return slotIs<JointId>(slot) ? ValueType::Joint : ValueType::Number;
}

} // namespace

Entry& TableBuilder::add(std::string_view name, Dimension dimension, std::string_view help) {
    Entry& entry = table_.emplace_back();
    entry.field.name = name;
    entry.field.dimension = dimension;
    entry.field.unit = unitOf(dimension);
    entry.field.help = help;
    entry.field.group = group_;
    if (dimension == Dimension::Angle) {
        entry.field.slider = {.min = -2 * pi, .max = 2 * pi};
    }
    return entry;
}

TableBuilder& TableBuilder::addStored(std::string_view name, Dimension dimension,
                                      std::string_view help, Slot (*slot)(Owner)) {
    Entry& entry = add(name, dimension, help);
    entry.slot = slot;
    const Slot sample = slot(defaults_);
    entry.field.type = typeOfSlot(sample);
    entry.field.initial = load(sample);
    entry.field.optional =
        slotIs<std::optional<double>, std::optional<Vec2>, std::optional<std::uint32_t>>(sample);
    entry.field.mirrored =
        entry.field.type == ValueType::Vector || entry.field.type == ValueType::Points;
    return *this;
}

TableBuilder& TableBuilder::reading(std::string_view name, Dimension dimension,
                                    std::string_view help, Reader reader) {
    add(name, dimension, help).field.access = Access::Reading;
    last().group = "Readings";
    return readBy(reader);
}

TableBuilder& TableBuilder::shortcut(std::string_view name, Dimension dimension,
                                     std::string_view help, Reader reader, Writer writer) {
    Entry& entry = add(name, dimension, help);
    entry.field.access = Access::Shortcut;
    entry.writer = writer;
    return readBy(reader);
}

TableBuilder& TableBuilder::type(ValueType type) {
    last().type = type;
    last().mirrored = type == ValueType::Vector;
    if (type == ValueType::Bits || type == ValueType::Colour) {
        const double most = type == ValueType::Bits ? allLayers : 0xFFFFFF;
        return range({.min = 0, .max = most}).slider(0, most);
    }
    return *this;
}

TableBuilder& TableBuilder::choices(const std::vector<std::string>& names) {
    last().choices = names;
    return type(ValueType::Choice);
}

TableBuilder& TableBuilder::range(Range range) {
    last().range = range;
    last().mirrored = last().mirrored && range.min < 0; // a size has no direction
    last().slider.min = std::max(last().slider.min, range.min);
    last().slider.max = std::min(last().slider.max, range.max);
    return *this;
}

Table TableBuilder::finish() {
    std::stable_partition(table_.begin(), table_.end(),
                          [](const Entry& entry) { return entry.field.access != Access::Reading; });
    return std::move(table_);
}

} // namespace fulcrum::tables
