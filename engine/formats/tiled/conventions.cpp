#include "tiled/conventions.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::tiled {
namespace {

constexpr std::array solidMarks{"collidable", "collides"};

bool isSet(const CustomProperty* property) {
    return property != nullptr && (property->value == "true" || property->value == "1");
}

Value conventionValue(const Convention& convention, const CustomProperty& property) {
    if (convention.type == "bool") {
        return isSet(&property);
    }
    const std::optional<double> number = parseNumber(property.value);
    if (!number) {
        throw Error("must be a number, not " + cited(property.value));
    }
    // Tiled's integers have a sign, so the top bit of a mask makes it negative.
    const bool bits = convention.field == "layers" || convention.field == "masks";
    return bits && *number < 0 ? *number + allLayers + 1 : *number;
}

} // namespace

bool isConvention(std::string_view property) {
    const auto isIt = [&](const char* name) { return property == name; };
    return property == "bodyType" || std::ranges::any_of(solidMarks, isIt) ||
           std::ranges::any_of(bodyTypeNames, isIt) ||
           std::ranges::any_of(conventions, isIt, &Convention::property);
}

Holder::Holder(Element owner, std::string name, std::vector<CustomProperty> all)
    : element(owner), label(std::move(name)), properties(std::move(all)) {
    std::erase_if(properties, [](const CustomProperty& each) { return !isConvention(each.name); });
}

const CustomProperty* Holder::find(std::string_view name) const {
    const auto found =
        std::ranges::find(properties.rbegin(), properties.rend(), name, &CustomProperty::name);
    return found == properties.rend() ? nullptr : &*found;
}

std::optional<BodyType> bodyTypeOf(const Holder& holder) {
    const CustomProperty* named = holder.find("bodyType");
    for (std::size_t i = 0; named != nullptr && i < bodyTypeNames.size(); ++i) {
        if (named->value == bodyTypeNames.at(i)) {
            return static_cast<BodyType>(i);
        }
    }
    return std::nullopt;
}

Holders Holders::then(const Holder* holder) const {
    Holders longer = *this;
    if (holder != nullptr && !holder->properties.empty()) {
        longer.all_.push_back(holder);
    }
    return longer;
}

Holders Holders::then(const Holders& weaker) const {
    Holders longer = *this;
    longer.all_.insert(longer.all_.end(), weaker.all_.begin(), weaker.all_.end());
    return longer;
}

const Holder* Holders::deciderOf(std::string_view name) const {
    const auto found = std::ranges::find_if(
        all_, [&](const Holder* holder) { return holder->find(name) != nullptr; });
    return found == all_.end() ? nullptr : *found;
}

bool Holders::marksSolid() const {
    const Holder* typed = deciderOf("bodyType");
    return (typed != nullptr && bodyTypeOf(*typed)) ||
           std::ranges::any_of(solidMarks, [&](const char* name) {
               const Holder* decider = deciderOf(name);
               return decider != nullptr && isSet(decider->find(name));
           });
}

BodyType Holders::bodyType() const {
    for (const Holder* holder : all_) {
        if (const std::optional<BodyType> named = bodyTypeOf(*holder)) {
            return *named;
        }
        for (std::size_t i = 0; i < bodyTypeNames.size(); ++i) {
            const char* name = bodyTypeNames.at(i);
            if (isSet(holder->find(name)) && deciderOf(name) == holder) {
                return static_cast<BodyType>(i);
            }
        }
    }
    return BodyType::Static;
}

ShapeDef Holders::surface(Import& import) const {
    ShapeDef shape{.friction = 0.2}; // Box2D's, on which these conventions rest
    for (const Convention& convention : conventions) {
        const Holder* decider = deciderOf(convention.property);
        if (decider == nullptr) {
            continue;
        }
        const Entry& entry = *findEntry(tableOf(&shape), convention.field);
        try {
            const CustomProperty& property = *decider->find(convention.property);
            store(entry.slot(&shape), checked(entry.field, conventionValue(convention, property)));
        } catch (const Error& error) {
            import.report(decider->label, fmt::format("its {} is left out: it {}",
                                                      convention.property, error.what()));
        }
    }
    return shape;
}

} // namespace fulcrum::formats::tiled
