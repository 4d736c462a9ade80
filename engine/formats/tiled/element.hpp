// Tiled's files in either syntax, seen in the same way: an element is an XML element or a JSON
// object, and its values are attributes or members.
#pragma once

#include "common/json.hpp"

#include <pugixml.hpp>

namespace fulcrum::formats::tiled {

class Element;

/// A map, a tileset or a template.
class Document {
public:
    /// Throws Error with the file, the line and the cause. `parsed` saves parsing JSON again.
    Document(std::string text, std::filesystem::path file, const SceneLimits& limits,
             std::shared_ptr<const JsonDocument> parsed = {});
    Document(Document&&) = delete; // its elements point to it

    [[nodiscard]] Element root() const;
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// Of an XML element's or attribute's name, in the text.
    [[nodiscard]] std::size_t offsetOf(const char* name) const {
        return static_cast<std::size_t>(name - parsedText_.data());
    }
    [[noreturn]] void refuse(std::size_t offset, std::string_view cause) const;

private:
    std::string text_;
    std::filesystem::path file_;
    std::shared_ptr<const JsonDocument> json_;
    std::string parsedText_; ///< pugixml writes in it, and leaves each name where it was
    pugi::xml_document xml_;
};

/// It may be missing, and then so is all that is in it. Each getter refuses a value of another
/// type.
class Element {
public:
    Element() = default;
    Element(const Document* document, pugi::xml_node xml) : document_(document), xml_(xml) {}
    Element(const Document* document, Json json) : document_(document), json_(json) {}

    explicit operator bool() const { return !xml_.empty() || static_cast<bool>(json_); }
    friend bool operator==(const Element& a, const Element& b) {
        return a.xml_ == b.xml_ && a.json_ == b.json_;
    }
    friend bool operator<(const Element& a, const Element& b) {
        return a.xml_ == b.xml_ ? a.json_ < b.json_ : a.xml_ < b.xml_;
    }

    [[nodiscard]] const Document& document() const { return *document_; }
    [[nodiscard]] bool isXml() const { return !xml_.empty(); }
    [[nodiscard]] pugi::xml_node xml() const { return xml_; }
    [[nodiscard]] Json json() const { return json_; }
    /// An XML element's name, or a JSON object's `type`.
    [[nodiscard]] std::string_view kind() const;

    [[nodiscard]] bool has(const char* key) const;
    [[nodiscard]] std::string_view text(const char* key) const;
    /// Of at most 10^9 either way.
    [[nodiscard]] double number(const char* key, double missing = 0) const;
    [[nodiscard]] std::int64_t whole(const char* key, std::int64_t missing = 0) const;
    [[nodiscard]] bool flag(const char* key, bool missing = false) const;
    [[nodiscard]] Vec2 pair(const char* x, const char* y, Vec2 missing = {}) const {
        return {number(x, missing.x), number(y, missing.y)};
    }

    /// A child element, or a member that is neither false nor null.
    [[nodiscard]] Element child(const char* name) const;
    /// The child elements of one name, or the items of a member. An empty name takes them all.
    [[nodiscard]] std::vector<Element> children(std::string_view name, const char* member) const;

    [[noreturn]] void refuse(std::string_view cause) const;

private:
    [[nodiscard]] double numberUpTo(const char* key, double missing, double most) const;

    const Document* document_ = nullptr;
    pugi::xml_node xml_;
    Json json_;
};

/// A custom property. Its value is as XML would give it.
struct CustomProperty {
    std::string_view name{};
    std::string value{};
    Element element{}; ///< in the JSON of Tiled 1.1 and earlier, that is the value itself
};

/// Those in an element's `properties`.
std::vector<CustomProperty> propertiesOf(const Element& owner);
/// Those in a list of properties, or in an object of names and values.
std::vector<CustomProperty> propertiesIn(const Element& list);

} // namespace fulcrum::formats::tiled
