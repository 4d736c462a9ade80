// Where the values of a JSON text lie, with the blanks and comments between them, so that some can
// be changed and the rest left as they were typed. The text must be valid.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fulcrum::formats {

/// An item of a list or a member of an object. Its parts are in the order of the text.
struct JsonItem {
    std::string_view lead{};  ///< blanks and comments
    std::string_view label{}; ///< a member's key and colon
    std::string_view value{};
    std::string_view trail{};  ///< between the value and its comma
    std::string_view remark{}; ///< a comment that ends the line
};

struct JsonLayout {
    std::vector<JsonItem> items{};
    std::string_view tail{}; ///< before the closing bracket
};

/// The root value, without what comes before and after it.
std::string_view rootValue(std::string_view text);
/// Of a list or an object. Any other value has no items.
JsonLayout layoutOf(std::string_view value);
/// The label for a new member, spaced as its neighbour's is.
std::string labelLike(const JsonItem& neighbour, std::string_view key);

/// Writes a list or an object again, item by item, in the style that it had.
class JsonRewriter {
public:
    JsonRewriter(std::string_view value, const JsonLayout& layout, std::string_view newline);

    void keep(const JsonItem& item, std::string_view value);
    /// Its comments stay, but for those inside it.
    void drop(const JsonItem& item);
    void add(std::string_view label, std::string_view value);
    /// Whether it has neither items nor comments.
    [[nodiscard]] bool bare() const { return count_ == 0 && !commented_; }
    std::string finish();

private:
    void separate();
    void putBlanks(std::string_view blanks);

    const JsonLayout* layout_;
    std::string_view newline_;
    std::string gap_; ///< before a new item
    char closer_;
    std::string out_;
    std::size_t commaAt_ = 0; ///< where the last item's comma goes, if another follows
    std::size_t count_ = 0;
    bool commented_ = false;
    bool lineTaken_ = false; ///< by a comment, so that what follows needs a new one
};

} // namespace fulcrum::formats
