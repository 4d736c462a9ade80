#include "rube/merge.hpp"

#include "rube/rube.hpp"

#include <fmt/core.h>

#include <bit>

namespace fulcrum::formats {
namespace {

/// Keys that the import reads as one, so that the file's value for one need not fit a new value for
/// another. For example, a stiff joint's damping ratio is not read at all.
const std::vector<std::vector<std::string_view>>& coupledKeys() {
    static const std::vector<std::vector<std::string_view>> groups{{"lowerLimit", "upperLimit"},
                                                                   {"frequency", "dampingRatio"},
                                                                   {"lengthA", "lengthB", "ratio"}};
    return groups;
}

/// Whether the file's value, which may be missing or in hex, is that number already.
bool sameFloat(Json file, Json value) {
    try {
        return value.is(JsonType::Number) &&
               static_cast<float>(std::clamp(rubeNumber(file), -1e30, 1e30)) ==
                   static_cast<float>(value.number());
    } catch (const Error&) {
        return false;
    }
}

/// A new value in the style of the file's `own`: a float in hex stays so, and one that has not
/// changed keeps its digits.
std::string spelt(Json own, Json value) {
    if (own && sameFloat(own, value)) {
        return own.dump();
    }
    if (value.is(JsonType::Number) && own.is(JsonType::Text)) {
        return fmt::format("\"{:08X}\"",
                           std::bit_cast<std::uint32_t>(static_cast<float>(value.number())));
    }
    if (own.size() == 0 || own.type() != value.type()) {
        return value.dump();
    }
    const bool keyed = value.is(JsonType::Object);
    std::size_t index = 0;
    const std::string inside = joined(value, [&](Json item) {
        return keyed ? jsonString(item.key()) + ": " + spelt(own[item.key()], item)
                     : spelt(own.at(std::min(index++, own.size() - 1)), item);
    });
    return keyed ? "{" + inside + "}" : "[" + inside + "]";
}

Json geometryIn(Json fixture) {
    for (const char* key : {"circle", "polygon", "edge", "chain", "loop"}) {
        if (fixture[key]) {
            return fixture[key];
        }
    }
    return {};
}

} // namespace

MergedObject::MergedObject(Json file) : file_(file) {
    for (const Json member : file) {
        members_.emplace_back(member.key(), member.dump());
    }
}

bool MergedObject::has(std::string_view key) const {
    return std::ranges::any_of(members_, [&](const auto& member) { return member.first == key; });
}

void MergedObject::set(std::string_view key, const std::string& value) {
    if (!has(key)) {
        members_.emplace_back(key, value);
    }
    for (auto& [name, text] : members_) {
        text = name == key ? value : text;
    }
}

void MergedObject::erase(std::string_view key) {
    std::erase_if(members_, [&](const auto& member) { return member.first == key; });
}

void MergedObject::take(Json before, Json after) {
    const Json own = file_[after.key()];
    // An outline's two lists go together, as its points may be in another order than the file's.
    if (own.is(JsonType::Object) && before.is(JsonType::Object) && after.key() != "vertices") {
        MergedObject inner(own);
        inner.merge(before, after);
        set(after.key(), inner.text());
    } else {
        set(after.key(), spelt(own, after));
    }
}

void MergedObject::merge(Json before, Json after, const std::vector<std::string_view>& apart) {
    const auto isMerged = [&](std::string_view key) { return std::ranges::count(apart, key) == 0; };
    const auto differs = [&](std::string_view key) {
        return isMerged(key) && before[key].dump() != after[key].dump();
    };
    for (const Json member : before) {
        if (isMerged(member.key()) && !after[member.key()]) {
            erase(member.key());
        }
    }
    const bool retyped = after["type"].is(JsonType::Text) && differs("type");
    for (const Json member : after) {
        const std::string_view key = member.key();
        const bool coupled = std::ranges::any_of(coupledKeys(), [&](const auto& group) {
            return std::ranges::count(group, key) > 0 && std::ranges::any_of(group, differs);
        });
        if (differs(key) || (coupled && !sameFloat(file_[key], member))) {
            take(before[key], member);
        } else if (retyped && isMerged(key) &&
                   key != "name") { // the key may mean another thing now
            set(key, spelt(file_[key], member));
        }
    }
}

void MergedObject::mergeFixture(Json before, Json after) {
    const Json own = geometryIn(file_);
    const Json was = geometryIn(before);
    const Json is = geometryIn(after);
    merge(before, after, {was.key(), is.key()});
    if (was.key() == is.key() && was.dump() == is.dump()) {
        return;
    }
    if (own.key() == was.key() && own.key() == is.key()) {
        take(was, is);
    } else {
        erase(own.key());
        set(is.key(), is.dump());
    }
}

std::string MergedObject::text() const {
    const auto entry = [](const auto& member) {
        return jsonString(member.first) + ": " + member.second;
    };
    return fmt::format("{{{}}}", joined(members_, entry));
}

} // namespace fulcrum::formats
