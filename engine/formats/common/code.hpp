// Writing source code, in which a user's name is only ever text.
#pragma once

#include <fulcrum/schema.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

namespace fulcrum::formats {

using namespace schema;

class Code {
public:
    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        put(fmt::format(format, std::forward<Arguments>(arguments)...));
    }
    /// One line, or several, as they are.
    void put(std::string_view lines);
    void blank() { text_ += '\n'; }
    /// `head {`, and what follows is indented until close().
    void open(std::string_view head = {});
    void close(std::string_view tail = {});
    /// Wrapped, with `hang` before the later lines. No text can end it or carry it on.
    void comment(std::string_view text, std::string_view hang = {});

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    std::size_t depth_ = 0;
};

/// With control codes, and whatever else is not safe in a line of code, as `\033`.
std::string withOctalEscapes(std::string_view text);
/// For C and C++, and good inside a comment too.
std::string stringLiteral(std::string_view text);
/// A name's ASCII letters and digits, with one underscore for each gap. It may be empty.
std::string identifierWords(std::string_view name);
/// Of a word in lower case.
std::string capitalised(std::string word);
/// To seven figures, which is more than the tools that people type into can use.
std::string roundedText(double number);
/// Its width in a fixed font, near enough: the number of characters.
std::size_t columnsOf(std::string_view text);
std::string padded(std::string_view text, std::size_t columns);

} // namespace fulcrum::formats
