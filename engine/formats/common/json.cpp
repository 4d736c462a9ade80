#include "common/json.hpp"

#include <fmt/core.h>

#include <cstring>

namespace fulcrum::formats {

Json JsonDocument::root() const { return {this, 0}; }

std::uint32_t JsonDocument::keep(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    const std::size_t offset = strings_.size();
    const auto size = static_cast<std::uint32_t>(text.size());
    strings_.resize(offset + sizeof size);
    std::memcpy(&strings_[offset], &size, sizeof size);
    strings_ += text;
    return static_cast<std::uint32_t>(offset);
}

std::string_view JsonDocument::kept(std::uint32_t offset) const {
    std::uint32_t size = 0;
    std::memcpy(&size, &strings_[offset], sizeof size);
    return std::string_view(strings_).substr(offset + sizeof size, size);
}

JsonType Json::type() const { return document_ == nullptr ? JsonType::Missing : node().type; }
bool Json::flag() const { return is(JsonType::Flag) && node().number != 0; }
double Json::number() const { return is(JsonType::Number) ? node().number : 0; }

std::string_view Json::text() const {
    return is(JsonType::Text) ? document_->kept(node().text) : std::string_view{};
}

std::string_view Json::key() const {
    return document_ == nullptr ? std::string_view{} : document_->kept(node().key);
}

Json::Iterator Json::begin() const { return {document_, document_ == nullptr ? 0 : index_ + 1}; }
Json::Iterator Json::end() const { return {document_, document_ == nullptr ? 0 : node().end}; }

std::size_t Json::size() const {
    std::size_t count = 0;
    for (Iterator item = begin(); item != end(); ++item) {
        ++count;
    }
    return count;
}

Json Json::operator[](std::string_view wanted) const {
    Json found;
    if (is(JsonType::Object)) {
        for (const Json member : *this) {
            if (member.key() == wanted) {
                found = member;
            }
        }
    }
    return found;
}

std::string Json::place() const {
    if (document_ == nullptr) {
        return "a missing value";
    }
    constexpr std::size_t longestKey = 40;
    std::string path;
    std::string_view name;
    for (Json parent = document_->root(); parent.index_ != index_;) {
        std::size_t position = 0;
        Iterator child = parent.begin();
        for (; (*child).node().end <= index_; ++child) {
            ++position;
        }
        const std::string_view key = (*child).key();
        if (parent.is(JsonType::List)) {
            path += fmt::format("[{}]", position);
            name = name.empty() ? (*child)["name"].text() : name;
        } else {
            const bool plain = key.size() <= longestKey && cited(key).size() == key.size() + 2;
            path += path.empty() ? "" : ".";
            path += plain ? std::string(key) : cited(key);
        }
        parent = *child;
    }
    const std::uint32_t line = node().line;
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
        return node().text != 0 ? std::string(document_->kept(node().text)) : numberText(number());
    case JsonType::Text:
        return jsonString(text());
    case JsonType::List:
    case JsonType::Object:
        break;
    }
    std::string inside;
    for (const Json item : *this) {
        inside += inside.empty() ? "" : ", ";
        inside += is(JsonType::Object) ? jsonString(item.key()) + ": " : "";
        inside += item.dump();
    }
    return is(JsonType::List) ? fmt::format("[{}]", inside) : fmt::format("{{{}}}", inside);
}

} // namespace fulcrum::formats
