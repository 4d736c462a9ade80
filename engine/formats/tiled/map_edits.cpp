#include "tiled/map_edits.hpp"

#include "common/write_back.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::tiled {
namespace {

std::string xmlEscaped(std::string_view text) {
    std::string out;
    for (const char letter : text) {
        const bool marked = std::string_view("&<>\"'\t\r\n").find(letter) != std::string_view::npos;
        out += marked ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return out;
}

std::string propertyJson(std::string_view type, const std::string& value) {
    return type == "string" ? jsonString(value) : value;
}

} // namespace

MapEdits::MapEdits(const Document& map) : map_(&map), edits_(map.text()) {
    if (!map.root().isXml()) {
        json_.emplace(edits_, map.root().json());
    }
}

std::string_view MapEdits::valueSpan(pugi::xml_attribute attribute) const {
    const std::string_view text = edits_.text();
    const std::size_t open = text.find_first_of("\"'", map_->offsetOf(attribute.name()));
    return text.substr(open + 1, text.find(text[open], open + 1) - open - 1);
}

std::size_t MapEdits::endOfAttributes(pugi::xml_node node) const {
    if (node.last_attribute().empty()) {
        return map_->offsetOf(node.name()) + std::string_view(node.name()).size();
    }
    const std::string_view last = valueSpan(node.last_attribute());
    return edits_.offsetOf(last) + last.size() + 1;
}

void MapEdits::setAttribute(pugi::xml_node node, const char* key, const std::string& text) {
    if (const pugi::xml_attribute old = node.attribute(key)) {
        edits_.replace(valueSpan(old), xmlEscaped(text));
    } else {
        edits_.insert(endOfAttributes(node), fmt::format(" {}=\"{}\"", key, xmlEscaped(text)));
    }
}

void MapEdits::setNumber(const Element& element, const char* key, double number) {
    if (json_) {
        json_->set(element.json(), key, tidyNumber(number));
    } else {
        setAttribute(element.xml(), key, tidyNumber(number));
    }
}

void MapEdits::setText(const Element& element, const char* key, std::string_view text) {
    if (json_) {
        json_->set(element.json(), key, jsonString(text));
    } else {
        setAttribute(element.xml(), key, std::string(text));
    }
}

void MapEdits::setPoints(const Element& object, const char* kind, const std::vector<Vec2>& was,
                         const std::vector<Vec2>& points) {
    if (!json_) {
        const auto pair = [](Vec2 at) { return tidyNumber(at.x) + ',' + tidyNumber(at.y); };
        setText(object.child(kind), "points", joined(points, pair, " "));
        return;
    }
    const std::vector<Element> listed = object.children({}, kind);
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (const auto& [key, part] : {std::pair("x", &Vec2::x), std::pair("y", &Vec2::y)}) {
            if (tidyNumber(was[i].*part) != tidyNumber(points[i].*part)) {
                setNumber(listed[i], key, points[i].*part);
            }
        }
    }
}

void MapEdits::setProperty(const Holder& holder, const char* name, std::string_view type,
                           const std::string& value) {
    if (const CustomProperty* old = holder.find(name)) {
        changeProperty(holder.element, *old, type, value);
    } else {
        added_[holder.element][name] = {type, value};
    }
}

void MapEdits::changeProperty(const Element& owner, const CustomProperty& old,
                              std::string_view type, const std::string& value) {
    const Json list = owner.json()["properties"];
    if (json_ && !list.is(JsonType::List)) {
        json_->set(list ? list : owner.json(), old.name, propertyJson(type, value));
        return;
    }
    // Tiled would drop the fraction.
    if (old.element.text("type") == "int" && !numberFrom<std::int32_t>(value)) {
        setText(old.element, "type", type);
    }
    if (json_) {
        json_->set(old.element.json(), "value", propertyJson(type, value));
    } else {
        setText(old.element, "value", value);
    }
}

void MapEdits::insertLines(pugi::xml_node parent, const std::vector<std::string>& lines) {
    const std::string_view text = edits_.text();
    const std::string lineStart =
        std::string(edits_.newline()).append(edits_.indentAt(map_->offsetOf(parent.name())));
    std::string inside;
    for (const std::string& line : lines) {
        inside.append(lineStart).append(" ").append(line);
    }
    const std::size_t end = text.find_first_of("/>", endOfAttributes(parent));
    if (text[end] == '/') {
        edits_.replace(end, 1, fmt::format(">{}{}</{}", inside, lineStart, parent.name()));
    } else {
        edits_.insert(end + 1, std::move(inside));
    }
}

void MapEdits::addXmlProperties(pugi::xml_node owner, const NewProperties& properties) {
    const pugi::xml_node list = owner.child("properties");
    std::vector<std::string> lines;
    for (const auto& [name, property] : properties) {
        const std::string type =
            property.type == "string" ? "" : fmt::format(" type=\"{}\"", property.type);
        lines.push_back(fmt::format("{}<property name=\"{}\"{} value=\"{}\"/>",
                                    list.empty() ? " " : "", name, type, property.value));
    }
    if (list.empty()) {
        lines.insert(lines.begin(), "<properties>");
        lines.emplace_back("</properties>");
    }
    insertLines(list.empty() ? owner : list, lines);
}

void MapEdits::addJsonProperties(Json owner, const NewProperties& properties) {
    const Json list = owner["properties"];
    std::vector<std::string> items;
    for (const auto& [name, property] : properties) {
        const std::string value = propertyJson(property.type, property.value);
        items.push_back(
            fmt::format(R"({{"name":"{}", "type":"{}", "value":{}}})", name, property.type, value));
        if (list.is(JsonType::Object)) {
            json_->set(list, name, value);
        } else if (list.is(JsonType::List)) {
            json_->append(list, items.back());
        }
    }
    if (!json_->holds(list)) {
        json_->set(owner, "properties", "[" + joined(items) + "]");
    }
}

std::string MapEdits::finish() {
    for (const auto& [owner, properties] : added_) {
        json_ ? addJsonProperties(owner.json(), properties)
              : addXmlProperties(owner.xml(), properties);
    }
    return edits_.applied();
}

} // namespace fulcrum::formats::tiled
