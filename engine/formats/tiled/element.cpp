#include "tiled/element.hpp"

#include "tiled/tiled.hpp"

#include <fmt/core.h>

namespace fulcrum::formats {

bool looksLikeXml(std::string_view text) {
    constexpr std::string_view leading = "\xEF\xBB\xBF \t\r\n";
    return text.substr(std::min(text.find_first_not_of(leading), text.size())).starts_with('<');
}

} // namespace fulcrum::formats

namespace fulcrum::formats::tiled {

Document::Document(std::string text, std::filesystem::path file, const SceneLimits& limits,
                   std::shared_ptr<const JsonDocument> parsed)
    : text_(std::move(text)), file_(std::move(file)), json_(std::move(parsed)) {
    if (!looksLikeXml(text_)) {
        json_ = json_ ? json_ : std::make_shared<JsonDocument>(text_, file_.string(), limits);
        json_->root().expect(JsonType::Object, "an object");
        return;
    }
    if (text_.size() > limits.bytes) {
        refuse(0, fmt::format("the file is larger than the limit of {} bytes", limits.bytes));
    }
    const auto marks = std::ranges::count(text_, '<') + std::ranges::count(text_, '=');
    if (static_cast<std::size_t>(marks) > limits.values) {
        refuse(0, fmt::format("the file holds more than the limit of {} values", limits.values));
    }
    if (!isUtf8(text_) || text_.find('\0') != std::string::npos) {
        refuse(0, "the file is not UTF-8 text; save it again with Tiled");
    }
    parsedText_ = text_;
    const pugi::xml_parse_result result = xml_.load_buffer_inplace(
        parsedText_.data(), parsedText_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        refuse(static_cast<std::size_t>(result.offset),
               fmt::format("not valid XML: {}", result.description()));
    }
}

Element Document::root() const {
    return json_ ? Element(this, json_->root()) : Element(this, xml_.document_element());
}

void Document::refuse(std::size_t offset, std::string_view cause) const {
    const auto line = std::ranges::count(std::string_view(text_).substr(0, offset), '\n') + 1;
    throw Error(fmt::format("{}:{}: {}", file_.string(), line, cause));
}

std::string_view Element::kind() const { return isXml() ? xml_.name() : json_["type"].text(); }

bool Element::has(const char* key) const {
    return isXml() ? !xml_.attribute(key).empty() : json_[key] && !json_[key].is(JsonType::Null);
}

std::string_view Element::text(const char* key) const {
    return isXml() ? xml_.attribute(key).value() : json_[key].text();
}

double Element::numberUpTo(const char* key, double missing, double most) const {
    if (!has(key)) {
        return missing;
    }
    const std::optional<double> number = json_[key].is(JsonType::Number)
                                             ? json_[key].number()
                                             : numberFrom<double>(trimmed(text(key)));
    if (!number || !(std::abs(*number) <= most)) {
        refuse(fmt::format("{} must be a number within ±{:.0f}, not {}", key, most,
                           cited(isXml() ? std::string(text(key)) : json_[key].dump())));
    }
    return *number;
}

double Element::number(const char* key, double missing) const {
    return numberUpTo(key, missing, 1e9);
}

std::int64_t Element::whole(const char* key, std::int64_t missing) const {
    const double number = numberUpTo(key, static_cast<double>(missing), allLayers);
    if (number != std::floor(number)) {
        refuse(fmt::format("{} must be a whole number, not {}", key, numberText(number)));
    }
    return static_cast<std::int64_t>(number);
}

bool Element::flag(const char* key, bool missing) const {
    if (json_[key].is(JsonType::Flag) || text(key) == "true" || text(key) == "false") {
        return json_[key].flag() || text(key) == "true";
    }
    return number(key, missing ? 1 : 0) != 0;
}

Element Element::child(const char* name) const {
    if (isXml()) {
        return {document_, xml_.child(name)};
    }
    const Json member = json_[name];
    const bool absent = member.is(JsonType::Null) || (member.is(JsonType::Flag) && !member.flag());
    return {document_, absent ? Json{} : member};
}

std::vector<Element> Element::children(std::string_view name, const char* member) const {
    std::vector<Element> all;
    for (const pugi::xml_node node : xml_) {
        if (node.type() == pugi::node_element && (name.empty() || name == node.name())) {
            all.emplace_back(document_, node);
        }
    }
    if (const Json list = json_[member]; list && !list.is(JsonType::Null)) {
        if (!list.is(JsonType::Object)) { // Tiled 1.1 keeps tiles by their ids
            list.expect(JsonType::List, "a list");
        }
        for (const Json item : list) {
            item.expect(JsonType::Object, "an object");
            all.emplace_back(document_, item);
        }
    }
    return all;
}

void Element::refuse(std::string_view cause) const {
    if (!isXml()) {
        json_.refuse(cause);
    }
    const std::string_view name = text("name");
    document_->refuse(
        document_->offsetOf(xml_.name()),
        fmt::format("<{}>{}: {}", xml_.name(), name.empty() ? "" : " " + cited(name), cause));
}

std::vector<CustomProperty> propertiesIn(const Element& list) {
    std::vector<CustomProperty> all;
    for (const pugi::xml_node node : list.xml().children("property")) {
        const pugi::xml_attribute value = node.attribute("value");
        all.push_back({node.attribute("name").value(),
                       value.empty() ? node.child_value() : value.value(),
                       {&list.document(), node}});
    }
    const Json items = list.json();
    for (const Json item : items) {
        const bool listed = items.is(JsonType::List);
        const Json value = listed ? item["value"] : item;
        all.push_back({listed ? item["name"].text() : item.key(),
                       value.is(JsonType::Text) ? std::string(value.text()) : value.dump(),
                       {&list.document(), item}});
    }
    return all;
}

std::vector<CustomProperty> propertiesOf(const Element& owner) {
    return propertiesIn(owner.child("properties"));
}

} // namespace fulcrum::formats::tiled
