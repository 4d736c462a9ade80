// Sets values in the text of a map, XML or JSON, as Tiled itself would write them.
#pragma once

#include "common/json_edits.hpp"
#include "tiled/conventions.hpp"

namespace fulcrum::formats::tiled {

class MapEdits {
public:
    explicit MapEdits(const Document& map);
    MapEdits(MapEdits&&) = delete;

    /// Whether it is in the map's own file.
    [[nodiscard]] bool holds(const Element& element) const {
        return element && &element.document() == map_;
    }
    void setNumber(const Element& element, const char* key, double number);
    void setText(const Element& element, const char* key, std::string_view text);
    /// Of an object that has a polygon or a polyline of its own, with as many points.
    void setPoints(const Element& object, const char* kind, const std::vector<Vec2>& was,
                   const std::vector<Vec2>& points);
    /// `type` is Tiled's, and `value` as XML would give it.
    void setProperty(const Holder& holder, const char* name, std::string_view type,
                     const std::string& value);

    std::string finish();

private:
    struct NewProperty {
        std::string_view type{};
        std::string value{};
    };
    using NewProperties = std::map<std::string_view, NewProperty>;

    [[nodiscard]] std::string_view valueSpan(pugi::xml_attribute attribute) const;
    [[nodiscard]] std::size_t endOfAttributes(pugi::xml_node node) const;
    void setAttribute(pugi::xml_node node, const char* key, const std::string& text);
    void changeProperty(const Element& owner, const CustomProperty& old, std::string_view type,
                        const std::string& value);
    /// Puts lines inside an element, before all else.
    void insertLines(pugi::xml_node parent, const std::vector<std::string>& lines);
    void addXmlProperties(pugi::xml_node owner, const NewProperties& properties);
    void addJsonProperties(Json owner, const NewProperties& properties);

    const Document* map_;
    TextEdits edits_;
    std::optional<JsonEdits> json_;
    std::map<Element, NewProperties> added_;
};

} // namespace fulcrum::formats::tiled
