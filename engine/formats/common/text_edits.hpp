// Changes to some spans of a text, which leave every other byte as it was.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fulcrum::formats {

/// Offsets are into the text as it was given, whatever has been asked for since.
class TextEdits {
public:
    /// The text must outlive this.
    explicit TextEdits(std::string_view text) : text_(text) {}

    void replace(std::size_t offset, std::size_t length, std::string with);
    /// `span` is a view into the text itself.
    void replace(std::string_view span, std::string with);
    /// Those at one offset keep the order of the calls, and go before a span that starts there.
    void insert(std::size_t offset, std::string text) { replace(offset, 0, std::move(text)); }

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::size_t offsetOf(std::string_view span) const;
    /// The text's own: "\r\n" or "\n".
    [[nodiscard]] std::string_view newline() const;
    /// The blanks that start the line of that offset.
    [[nodiscard]] std::string_view indentAt(std::size_t offset) const;

    /// A span may be given the same text twice. Throws Error if two overlap in any other way.
    [[nodiscard]] std::string applied() const;

private:
    struct Edit {
        std::size_t offset = 0;
        std::size_t length = 0;
        std::string with{};
        friend bool operator==(const Edit&, const Edit&) = default;
    };

    std::string_view text_;
    std::vector<Edit> edits_;
};

} // namespace fulcrum::formats
