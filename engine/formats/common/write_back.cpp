#include "common/write_back.hpp"

#include "common/code.hpp"

namespace fulcrum::formats {

std::string tidyNumber(double number) {
    return std::abs(number) < 1e-9 ? "0" : fmt::format("{:.10g}", number);
}

World withMassesAsDensities(const World& opened, World tuned) {
    for (const auto& [was, is] : matchBodies(opened, tuned).kept) {
        BodyDef def = tuned.def(is);
        if (!def.mass || opened.def(was).mass) {
            continue;
        }
        double weighed = 0;
        for (const ShapeDef& shape : def.shapes) {
            weighed += shape.density * momentsOf(shape).area;
        }
        if (weighed > 0) {
            for (ShapeDef& shape : def.shapes) {
                shape.density *= *def.mass / weighed;
            }
            def.mass.reset();
            tuned.set(is, def);
        }
    }
    return tuned;
}

std::optional<std::string> SharedValue::settle(Differences& differences,
                                               std::string_view holder) const {
    const std::string& text = wishes_.front().text;
    if (std::ranges::any_of(wishes_, [&](const Wish& wish) { return wish.text != text; })) {
        leave(differences,
              fmt::format("{} has one value for them, and they were tuned to several", holder));
        return std::nullopt;
    }
    for (const Wish& wish : wishes_) {
        differences.claim(wish.subject, wish.field);
    }
    return text;
}

void SharedValue::leave(Differences& differences, std::string_view reason) const {
    for (const Wish& wish : wishes_) {
        differences.leave(wish.subject, wish.field, reason);
    }
}

void checkOutcome(Differences& differences, const World& reopened) {
    constexpr double nearEnough = 1e-4; // a hundredth of a pixel, as a rule
    const Differences outcome(differences.opened(), reopened);
    std::vector<std::string> others;
    std::vector<std::string> astray;
    for (const Difference& got : outcome.all()) {
        const Difference* asked = differences.find(got.subject, got.field);
        if (!isSameValue(asked != nullptr ? asked->after : got.before, got.after, nearEnough)) {
            (asked != nullptr ? astray : others)
                .push_back(differences.pathOf(got.subject, got.field));
        }
    }
    for (const Difference& asked : differences.all()) {
        const auto* shape = std::get_if<ShapeId>(&asked.subject);
        if (differences.isWritten(asked) && (shape == nullptr || outcome.tunedOf(*shape)) &&
            outcome.find(asked.subject, asked.field) == nullptr &&
            !isSameValue(asked.before, asked.after, nearEnough)) {
            astray.push_back(differences.pathOf(asked.subject, asked.field));
        }
    }
    if (!others.empty()) {
        differences.note(someOf(others) + ": will change too, since the file ties that to what "
                                          "was tuned");
    }
    if (!astray.empty()) {
        differences.note(someOf(astray) + ": the new file does not open with just the tuned value");
    }
}

} // namespace fulcrum::formats
