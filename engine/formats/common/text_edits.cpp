#include "common/text_edits.hpp"

#include <fulcrum/error.hpp>

#include <algorithm>

namespace fulcrum::formats {

void TextEdits::replace(std::size_t offset, std::size_t length, std::string with) {
    edits_.push_back({offset, length, std::move(with)});
}

void TextEdits::replace(std::string_view span, std::string with) {
    replace(offsetOf(span), span.size(), std::move(with));
}

std::size_t TextEdits::offsetOf(std::string_view span) const {
    return static_cast<std::size_t>(span.data() - text_.data());
}

std::string_view TextEdits::newline() const {
    return text_.substr(0, text_.find('\n')).ends_with('\r') ? "\r\n" : "\n";
}

std::string_view TextEdits::indentAt(std::size_t offset) const {
    const std::string_view line = text_.substr(text_.substr(0, offset).rfind('\n') + 1);
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::string TextEdits::applied() const {
    std::vector<Edit> edits = edits_;
    std::ranges::stable_sort(edits, {},
                             [](const Edit& edit) { return std::pair(edit.offset, edit.length); });
    std::string out;
    std::size_t done = 0;
    const Edit* last = nullptr;
    for (const Edit& edit : edits) {
        if (last != nullptr && edit.length > 0 && edit == *last) {
            continue;
        }
        if (edit.offset < done || edit.offset + edit.length > text_.size()) {
            throw Error("two changes fall on the same part of the file");
        }
        out.append(text_.substr(done, edit.offset - done)).append(edit.with);
        done = edit.offset + edit.length;
        last = &edit;
    }
    return out.append(text_.substr(done));
}

} // namespace fulcrum::formats
