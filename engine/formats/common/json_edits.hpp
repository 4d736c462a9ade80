// Sets values in the text of a JSON document, in the style that their neighbours have.
#pragma once

#include "common/json.hpp"
#include "common/json_layout.hpp"
#include "common/text_edits.hpp"

namespace fulcrum::formats {

/// Values are JSON text. A member that is added cannot be edited further.
class JsonEdits {
public:
    /// `root` is that of the text of `edits`.
    JsonEdits(TextEdits& edits, Json root);

    /// Whether a list or an object is in this text, and not in another file's.
    [[nodiscard]] bool holds(Json parent) const { return spans_.contains(parent); }
    /// Adds the member if it is missing. A number that the file has in quotes stays in quotes.
    void set(Json object, std::string_view key, std::string value);
    void setItem(Json list, std::size_t index, std::string value);
    void append(Json list, std::string_view value);

private:
    void findSpans(Json value, std::string_view span);
    const JsonLayout& layoutAt(Json parent);
    void add(Json parent, std::size_t before, std::string_view entry);

    TextEdits* edits_;
    std::map<Json, std::string_view> spans_; ///< of each list and object
    std::map<Json, JsonLayout> layouts_;
    std::map<Json, std::size_t> added_;
};

} // namespace fulcrum::formats
