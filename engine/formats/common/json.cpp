#include "common/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace fulcrum::formats {
namespace {

/// Whether `wanted` is within `value`. `route` gets the position of each step down to it, last
/// first, and `passed` counts the values that come before it.
bool findRoute(const JsonTree& value, const JsonTree* wanted, std::vector<std::size_t>& route,
               std::size_t& passed) {
    if (&value == wanted) {
        return true;
    }
    ++passed;
    std::size_t position = 0;
    for (auto child = value.begin(); value.is_structured() && child != value.end(); ++child) {
        if (findRoute(*child, wanted, route, passed)) {
            route.push_back(position);
            return true;
        }
        ++position;
    }
    return false;
}

} // namespace

Json JsonDocument::root() const { return {this, tree_.get()}; }

JsonType Json::type() const {
    using enum JsonType;
    // In the order of nlohmann's value_t.
    constexpr std::array types{Null, Object, List, Text, Flag, Number, Number, Number};
    return *this ? types.at(static_cast<std::size_t>(value_->type())) : Missing;
}

bool Json::flag() const { return is(JsonType::Flag) && value_->get<bool>(); }
double Json::number() const { return is(JsonType::Number) ? value_->get<double>() : 0; }
std::size_t Json::size() const { return *this && value_->is_structured() ? value_->size() : 0; }

std::string_view Json::text() const {
    return is(JsonType::Text) ? value_->get_ref<const std::string&>() : std::string_view{};
}

Json Json::at(std::size_t position) const {
    if (is(JsonType::List)) {
        return {document_, &(*value_)[position]};
    }
    const auto& [name, member] = value_->get_ref<const JsonTree::object_t&>().data()[position];
    return {document_, &member, name};
}

Json Json::operator[](std::string_view wanted) const {
    if (is(JsonType::Object)) {
        const auto& members = value_->get_ref<const JsonTree::object_t&>();
        const auto found = std::find_if(members.rbegin(), members.rend(),
                                        [&](const auto& member) { return member.first == wanted; });
        return found == members.rend() ? Json{} : Json{document_, &found->second, found->first};
    }
    return {};
}

std::string Json::place() const {
    if (document_ == nullptr) {
        return "a missing value";
    }
    constexpr std::size_t longestKey = 40;
    std::string path;
    std::string_view name;
    std::vector<std::size_t> route;
    std::size_t passed = 0;
    findRoute(*document_->tree_, value_, route, passed);
    std::ranges::reverse(route);
    Json parent = document_->root();
    for (const std::size_t position : route) {
        const Json child = parent.at(position);
        const std::string_view key = child.key();
        if (parent.is(JsonType::List)) {
            path += fmt::format("[{}]", position);
            name = name.empty() ? child["name"].text() : name;
        } else {
            const bool plain = key.size() <= longestKey && cited(key).size() == key.size() + 2;
            path += path.empty() ? "" : ".";
            path += plain ? std::string(key) : cited(key);
        }
        parent = child;
    }
    const std::uint32_t line = document_->lines_[passed];
    return fmt::format("{}:{}{}{}{}", document_->file_, line, path.empty() ? "" : ": ", path,
                       name.empty() ? "" : fmt::format(" (in {})", cited(name)));
}

void Json::refuse(std::string_view cause) const {
    throw Error(fmt::format("{}: {}", place(), cause));
}

void Json::expect(JsonType wanted, std::string_view description) const {
    if (is(wanted)) {
        return;
    }
    std::string found = "an object";
    if (is(JsonType::Text)) {
        found = "the text " + cited(text());
    } else if (is(JsonType::List)) {
        found = fmt::format("a list of {}", size());
    } else if (!is(JsonType::Object)) {
        found = dump();
    }
    refuse(fmt::format("must be {}, not {}", description, found));
}

std::string Json::dump() const {
    switch (type()) {
    case JsonType::Missing:
    case JsonType::Null:
        return "null";
    case JsonType::Flag:
        return flag() ? "true" : "false";
    case JsonType::Number:
        // A whole number that a double may round, such as a seed in a section, keeps its digits.
        return value_->is_number_integer() && std::abs(number()) >= 1e15 ? value_->dump()
                                                                         : numberText(number());
    case JsonType::Text:
        return jsonString(text());
    case JsonType::List:
    case JsonType::Object:
        break;
    }
    const bool keyed = is(JsonType::Object);
    const std::string inside = joined(*this, [&](Json item) {
        return (keyed ? jsonString(item.key()) + ": " : "") + item.dump();
    });
    return keyed ? fmt::format("{{{}}}", inside) : fmt::format("[{}]", inside);
}

} // namespace fulcrum::formats
